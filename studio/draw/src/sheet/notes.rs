//! Room labels and dimensions.

use super::{Group, Mark};
use leeway_plan::geometry::{Index, largest_circle, vec};
use leeway_plan::{Bounds, Floor, Plan, Polygon, Rect, Room, Vec2};

/// A label is about this many times as wide as it is high.
const LABEL_SHAPE: f64 = 2.0;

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
    let free = (!in_the_way.is_empty())
        .then(|| largest_circle(&squeezed, &in_the_way, bounds.size().min_element() / 40.0));
    let at = free.filter(|free| free.radius > 150.0).map_or(vec(room.at), |free| free.centre / squeeze);
    let (title, area_m2) = (room.name.clone(), room.area_m2());
    Group {
        bounds,
        id: Some(room.id),
        marks: vec![Mark::Label { at, title, area_m2, space: bounds.size().x }],
    }
}

/// With `in_haste`, labels do not look for free floor.
pub fn notes(plan: &Plan, floor: &Floor, in_haste: bool) -> Vec<Group> {
    let swings =
        floor.apertures.iter().flat_map(|aperture| aperture.leaves()).map(|leaf| leaf.sweep().bounds());
    let items = plan.items_at(floor.level).map(|(_, item)| item).filter(|item| item.blocks());
    let standing: Vec<Bounds> =
        items.map(|item| item.rect().bounds()).chain(swings).take_while(|_| !in_haste).collect();
    let index = Index::new(standing.iter().copied());
    let mut notes: Vec<Group> = floor
        .rooms
        .iter()
        .map(|room| label(room, index.pick(&standing, room.shape.bounds()).copied()))
        .collect();

    let outside = floor.pieces.iter().map(|piece| piece.outline.bounds()).fold(Bounds::EMPTY, Bounds::join);
    if !floor.rooms.is_empty() && !outside.is_empty() {
        let [south_west, _, north_east, north_west] = outside.corners();
        let marks = vec![
            Mark::Dimension { from: south_west, to: north_west },
            Mark::Dimension { from: north_west, to: north_east },
        ];
        notes.push(Group { bounds: outside.grown(2000.0), id: None, marks });
    }
    notes
}
