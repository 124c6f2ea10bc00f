//! How far doors open, and the room that they then take.

use crate::Obstacles;
use crate::contact::{FLUSH, box_with_outline};
use leeway_plan::floor::Leaf;
use leeway_plan::{Aperture, Bounds, Convex, DoorStyle, Floor, Id, Rect};

/// The first of `things` that a leaf meets as it opens, and the whole degrees that it opens to.
fn first_met(leaf: &Leaf, things: impl Iterator<Item = (Id, Convex)>) -> Option<(Id, i32)> {
    let cuts =
        |rect: &Rect, outline: &Convex| box_with_outline(rect, outline).is_some_and(|hit| hit.depth > FLUSH);
    let things: Vec<(Id, Convex)> = things.filter(|(_, outline)| cuts(&leaf.sweep(), outline)).collect();
    (1..=90).take_while(|_| !things.is_empty()).find_map(|degrees| {
        let face = Rect::along(leaf.hinge, leaf.edge_at(degrees.into()), 0.1);
        things.iter().filter(|(_, outline)| cuts(&face, outline)).map(|(id, _)| (*id, degrees - 1)).min()
    })
}

fn walls_by<'a>(floor: &'a Floor, door: &'a Aperture) -> impl Iterator<Item = (Id, Convex)> + use<'a> {
    let others =
        floor.pieces_near(door.reach()).filter(|piece| piece.blocks() && !door.walls.contains(&piece.wall));
    others.map(|piece| (piece.wall, piece.outline.clone()))
}

/// The wall that stops a door short of 90°, and the whole degrees that it opens to.
pub fn door_stop(floor: &Floor, door: &Aperture) -> Option<(Id, i32)> {
    door.leaves()
        .filter_map(|leaf| first_met(&leaf, walls_by(floor, door)))
        .min_by_key(|(_, degrees)| *degrees)
}

/// What stops a sliding leaf, and how far short: one of `things` or, in a pocket, the end of the wall or another opening.
fn first_on_track(
    floor: &Floor,
    door: &Aperture,
    things: impl Iterator<Item = (Id, Convex)>,
) -> Option<(Id, f64)> {
    let (open, is_pocket) = (door.slid(door.travel())?, door.opening.style == DoorStyle::Pocket);
    let end = door.run[usize::from(door.to_latch().dot(door.rect.axis) < 0.0)].abs();
    let wall_end = (
        door.opening.wall,
        if door.is_in_a_curve { door.travel() } else { door.rect.half.x + door.travel() - end },
    );
    let others = floor.apertures_near(open.bounds().grown(100.0)).filter(|other| other.id != door.id);
    let things = things.chain(others.filter_map(|other| {
        Some((other.id, if is_pocket { other.rect } else { other.slid(0.0)? }.outline()))
    }));
    let short_of = |(id, outline): (Id, Convex)| {
        let within = outline.slice(open.centre, open.axis.perp(), [-open.half.y, open.half.y])?;
        let Bounds { min, max } = open.extent_of(within.0);
        (min.x < open.half.x - door.opening.loss() as f64).then_some((id, max.x + open.half.x))
    };
    let stops = things.filter_map(short_of).chain([wall_end]).filter(|(_, short)| *short > FLUSH);
    stops
        .max_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)))
        .map(|(id, short)| (id, short.min(door.travel())))
}

/// What in the building stops a sliding door, and by how much it then stays shut.
pub fn slide_stop(floor: &Floor, door: &Aperture) -> Option<(Id, f64)> {
    first_on_track(floor, door, walls_by(floor, door))
}

/// A door's leaves, as far open as walls and items let them go.
pub fn open_leaves(obstacles: &Obstacles, door: &Aperture) -> Vec<Rect> {
    let things = || {
        walls_by(obstacles.floor, door)
            .chain(obstacles.standing_near(door.reach()).map(|(id, rect)| (id, rect.outline())))
    };
    if door.opening.door().is_some_and(DoorStyle::slides) {
        let short = first_on_track(obstacles.floor, door, things()).map_or(0.0, |(_, short)| short);
        return door.slid(door.travel() - short).into_iter().chain(door.heels(short)).collect();
    }
    let standing = |leaf: Leaf| match first_met(&leaf, things()) {
        // Panels that cannot fold right back leave no way that can be relied on.
        Some(_) if leaf.style == DoorStyle::Folding => door.rect,
        stop => leaf.standing_at(stop.map_or(90, |(_, degrees)| degrees).into()),
    };
    door.leaves().map(standing).collect()
}
