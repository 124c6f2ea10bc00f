//! Room labels and dimensions.

use super::{Group, Mark};
use leeway_plan::geometry::{Index, largest_circle, vec};
use leeway_plan::{Bounds, Floor, Item, Polygon, Rect, Room, Vec2, Wall};

/// A label is about this many times as wide as it is high.
const LABEL_SHAPE: f64 = 2.0;

fn dimension(from: Vec2, to: Vec2) -> Mark {
    Mark::Dimension { from, to, text: format!("{:.0}", from.distance(to)) }
}

/// A wall's length, beside its face.
pub fn wall_dimension(wall: &Wall) -> Mark {
    let rect = wall.rect();
    let face = rect.axis.perp() * rect.half.y;
    dimension(vec(wall.from) + face, vec(wall.to) + face)
}

/// In the widest free space: the largest circle, sought with the room squeezed to a label's shape.
fn label(room: &Room, standing: impl Iterator<Item = Bounds>) -> Group {
    let squeeze = Vec2::new(1.0 / LABEL_SHAPE, 1.0);
    let squeezed = Polygon {
        rings: room
            .shape
            .rings
            .iter()
            .map(|ring| ring.iter().map(|corner| *corner * squeeze).collect())
            .collect(),
    };
    let in_the_way: Vec<Rect> = standing
        .take(100)
        .map(|bounds| Bounds::of([bounds.min * squeeze, bounds.max * squeeze]).rect())
        .collect();
    let bounds = room.shape.bounds();
    let free = largest_circle(&squeezed, &in_the_way, bounds.size().min_element() / 40.0);
    let at = if free.radius > 150.0 { free.centre / squeeze } else { vec(room.at) };
    let (title, figure) = (room.name.clone(), format!("{:.1} m²", room.area_m2()));
    Group { bounds, marks: vec![Mark::Label { at, title, figure, space: bounds.size().x }] }
}

pub fn all(floor: &Floor, items: &[&Item]) -> Vec<Group> {
    let swings = floor.apertures.iter().filter_map(|aperture| Some(aperture.leaf()?.swing()?.bounds()));
    let standing: Vec<Bounds> =
        items.iter().filter(|item| item.blocks()).map(|item| item.rect().bounds()).chain(swings).collect();
    let index = Index::new(standing.iter().copied());
    let mut notes: Vec<Group> = floor
        .rooms
        .iter()
        .map(|room| label(room, index.pick(&standing, room.shape.bounds()).copied()))
        .collect();

    let outside = floor.pieces.iter().map(|piece| piece.outline.bounds()).fold(Bounds::EMPTY, Bounds::join);
    if !floor.rooms.is_empty() && !outside.is_empty() {
        let [south_west, _, north_east, north_west] = outside.corners();
        let marks = vec![dimension(south_west, north_west), dimension(north_west, north_east)];
        notes.push(Group { bounds: outside.grown(2000.0), marks });
    }
    notes
}
