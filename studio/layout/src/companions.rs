//! The places that a piece has by another: a chair at a table, a sofa facing the television.

use crate::furnish::SOFAS;
use leeway_plan::catalogue::Role;
use leeway_plan::catalogue::Tuck;
use leeway_plan::geometry::tidy_degrees;
use leeway_plan::{Item, Rect, Vec2};

fn is_kitchen_unit(item: &Item) -> bool {
    item.model().group == "Kitchen" && item.model().against_wall && item.elevation == 0
}

/// Centres and rotations for `item` that go with `other`, the best first.
pub fn places_by(item: &Item, other: &Item) -> Vec<(Vec2, f64)> {
    let (own, rect) = (item.rect().half, other.rect());
    let pose = |x: f64, y: f64, turn: f64| {
        (rect.plan_from_local(Vec2::new(x, y)), tidy_degrees(other.rotation + turn))
    };
    let beside = |gap: f64| {
        [-1.0, 1.0].map(|way| pose(way * (rect.half.x + own.x + gap), rect.half.y - own.y, 0.0)).to_vec()
    };
    let is_sofa = SOFAS.contains(&&*other.kind);
    match &*item.kind {
        "bedside_table" if other.is(Role::Bed) => beside(10.0),
        "side_table" | "floor_lamp" if is_sofa => beside(30.0),
        "coffee_table" if is_sofa => vec![pose(0.0, -rect.half.y - 400.0 - own.y, 0.0)],
        _ if is_kitchen_unit(item) && is_kitchen_unit(other) => beside(0.0),
        _ if (item.model().tuck, other.model().tuck) == (Some(Tuck::Seat), Some(Tuck::Table)) => {
            let seats = (rect.half.x / 300.0).floor().clamp(1.0, 20.0);
            let along =
                (0..seats as u32).map(|seat| rect.half.x * ((2.0 * f64::from(seat) + 1.0) / seats - 1.0));
            let out = rect.half + own.y - 100.0;
            let sides = along.flat_map(|x| [pose(x, -out.y, 180.0), pose(x, out.y, 0.0)]);
            let ends = [pose(out.x, 0.0, 270.0), pose(-out.x, 0.0, 90.0)];
            sides
                .chain(ends)
                .step_by(if other.model().against_wall { 2 } else { 1 })
                .take(if other.model().against_wall { 1 } else { 42 })
                .collect()
        }
        _ => Vec::new(),
    }
}

/// Whether the two are a sofa and a television, which should face one another.
pub fn watch_together(one: &Item, other: &Item) -> bool {
    [(one, other), (other, one)].iter().any(|(seat, screen)| {
        SOFAS.contains(&&*seat.kind) && ["tv_unit", "television"].contains(&&*screen.kind)
    })
}

/// How far two things are from facing one another squarely, in millimetres.
pub fn askance(one: &Rect, other: &Rect) -> f64 {
    let seen = one.local_from_plan(other.centre);
    if one.axis.dot(other.axis) < -0.9 && seen.y < -1500.0 { seen.x.abs() } else { f64::INFINITY }
}
