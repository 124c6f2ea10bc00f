//! How deep an item cuts into other items, walls and door swings, by the separating-axis test.

use crate::Obstacles;
use leeway_plan::Order;
use leeway_plan::catalogue::Tuck;
use leeway_plan::floor::Role;
use leeway_plan::{Climb, Convex, DoorStyle, FLAT_HEIGHT, HEAD_HEIGHT, Id, Item, Rect, Vec2};
use parry2d::math::{Pose, Vector};
use parry2d::query::sat;
use parry2d::shape::{ConvexPolygon, Cuboid};

/// Positions are whole millimetres, so things set flush at an angle can overlap by this much.
pub(crate) const FLUSH: f64 = 1.0;
/// An item is reported against no more than this many others, so that a heap costs no more than a row.
const MOST_ITEM_CONTACTS: usize = 4;

/// The shortest move that parts two shapes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlap {
    pub depth: f64,
    /// The unit direction in which to move the first shape.
    pub way_out: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Against {
    Item,
    Wall,
    DoorSwing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub against: Against,
    pub other: Id,
    pub overlap: Overlap,
}

fn narrow(vector: Vec2) -> Vector {
    Vector::new(vector.x as f32, vector.y as f32)
}

/// From the best separating axis of each shape, both pointing from `rect` to the other in its frame.
fn overlap(rect: &Rect, candidates: [(f32, Vector); 2]) -> Option<Overlap> {
    let [first, second] = candidates;
    let (separation, axis) = if first.0 >= second.0 { first } else { second };
    let way_out = -rect.axis.rotate(Vec2::new(axis.x.into(), axis.y.into()));
    (separation < 0.0).then_some(Overlap { depth: (-separation).into(), way_out })
}

/// Everything is moved into the first box's frame, so single precision holds anywhere on the plan.
pub fn box_with_box(a: &Rect, b: &Rect) -> Option<Overlap> {
    let a_from_b = Pose::new(narrow(a.local_from_plan(b.centre)), a.axis.angle_to(b.axis) as f32);
    let (first, second) = (Cuboid::new(narrow(a.half)), Cuboid::new(narrow(b.half)));
    let by_first = sat::cuboid_cuboid_find_local_separating_normal_oneway(&first, &second, &a_from_b);
    let by_second =
        sat::cuboid_cuboid_find_local_separating_normal_oneway(&second, &first, &a_from_b.inverse());
    overlap(a, [by_first, (by_second.0, a_from_b.rotation * -by_second.1)])
}

pub fn box_with_outline(rect: &Rect, outline: &Convex) -> Option<Overlap> {
    let corners = outline.0.iter().map(|corner| narrow(rect.local_from_plan(*corner))).collect();
    let (cuboid, polygon) =
        (Cuboid::new(narrow(rect.half)), ConvexPolygon::from_convex_polyline_unmodified(corners)?);
    let by_box =
        sat::cuboid_support_map_find_local_separating_normal_oneway(&cuboid, &polygon, &Pose::IDENTITY);
    let along = |axis| {
        (sat::support_map_support_map_compute_separation(&cuboid, &polygon, &Pose::IDENTITY, axis), axis)
    };
    let by_polygon =
        polygon.normals().iter().map(|normal| along(-*normal)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    overlap(rect, [by_box, by_polygon])
}

fn deepest(overlaps: impl Iterator<Item = Overlap>) -> Option<Overlap> {
    overlaps.filter(|overlap| overlap.depth > FLUSH).max_by(|a, b| a.depth.total_cmp(&b.depth))
}

/// The boxes of `item` that `other` must keep out of. The front of a seat goes under a table that clears it.
fn boxes_facing(item: &Item, other: &Item) -> Vec<Rect> {
    const FRONT: f64 = 70.0;
    const TABLE_TOP: f64 = 50.0;
    let tucks = (item.model().tuck, other.model().tuck) == (Some(Tuck::Seat), Some(Tuck::Table)) && {
        let seat =
            item.model().parts().filter(|part| part.y[0] < FRONT).map(|part| part.z[1]).fold(0.0, f64::max);
        f64::from(item.elevation) + f64::from(item.height) * seat / 100.0
            <= f64::from(other.top()) - TABLE_TOP
    };
    if tucks { vec![item.portion([0.0, 100.0], [FRONT, 100.0])] } else { item.footprint().collect() }
}

fn item_with_item(a: &Item, b: &Item) -> Option<Overlap> {
    // Whoever is on a ramp needs the room above it.
    let top =
        |item: &Item| item.top() + if item.climb().is_some_and(Climb::is_ramp) { HEAD_HEIGHT } else { 0 };
    // What comes up from below leaves a hole in the floor, whatever its height.
    if b.top() <= FLAT_HEIGHT || (a.level == b.level && (a.elevation >= top(b) || b.elevation >= top(a))) {
        return None;
    }
    let theirs = boxes_facing(b, a);
    deepest(
        boxes_facing(a, b)
            .iter()
            .flat_map(|ours| theirs.iter().filter_map(|other| box_with_box(ours, other))),
    )
}

/// What `item` runs into, the deepest contact with each. `id` is its own, if it is in the plan already.
pub fn contacts(obstacles: &Obstacles, id: Option<Id>, item: &Item) -> Vec<Contact> {
    let bounds = item.rect().bounds();
    let with =
        |outline: &Convex| deepest(item.footprint().filter_map(|rect| box_with_outline(&rect, outline)));
    let contact =
        |against, other, overlap: Option<Overlap>| Some(Contact { against, other, overlap: overlap? });

    let items = (obstacles
        .items_near(bounds)
        .take_while(|_| item.top() > FLAT_HEIGHT)
        .filter(|(other, _)| Some(*other) != id))
    .filter_map(|(other, them)| contact(Against::Item, other, item_with_item(item, them)))
    .take(MOST_ITEM_CONTACTS);
    let walls = (obstacles.floor.pieces_near(bounds))
        .filter(|piece| piece.role == Role::Sill || (item.elevation < piece.top && item.top() > piece.bottom))
        .filter_map(|piece| contact(Against::Wall, piece.wall, with(&piece.outline)));
    let swings = (obstacles.doors_near(bounds))
        .filter(|door| item.top() > FLAT_HEIGHT && item.elevation < door.opening.height)
        // A door opens over the ramp that leads up to it.
        .filter(|door| crate::climbs::doorway_of(obstacles.floor, item).is_none_or(|own| own.id != door.id))
        .filter_map(|door| {
            let track = [0.0, door.travel()]
                .into_iter()
                .filter_map(|by| door.slid(by))
                .filter(|_| door.opening.style == DoorStyle::Sliding);
            let swept = door.swings().chain(track.map(|leaf| leaf.outline()));
            contact(Against::DoorSwing, door.id, deepest(swept.filter_map(|outline| with(&outline))))
        });

    let mut found: Vec<Contact> = items.chain(walls).chain(swings).collect();
    found.order_by(|a, b| {
        (a.against, a.other).cmp(&(b.against, b.other)).then(b.overlap.depth.total_cmp(&a.overlap.depth))
    });
    found.dedup_by_key(|contact| contact.other);
    found
}
