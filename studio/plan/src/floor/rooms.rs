//! Rooms are the holes in the union of the walls' footprints.

use super::Piece;
use crate::Order;
use crate::geometry::{Index, largest_circle, point, vec};
use crate::{Anchor, Bounds, Class, Convex, Id, Level, Plan, Point, Polygon, RoomKind, Vec2, Wall};
use std::collections::HashSet;

/// Walls grow by this much while rooms are sought, which closes gaps of up to 20 mm.
const GROWTH: f64 = 10.05;
/// Smaller holes are slivers between walls (200 mm square).
const SMALLEST_AREA: f64 = 40_000.0;
/// Each level has this many ids for its unnamed rooms.
const NUMBERS_PER_LEVEL: u32 = 1_000_000;

#[derive(Clone, Debug)]
pub struct Room {
    pub id: Id,
    pub level: Id,
    pub name: String,
    pub kind: Option<RoomKind>,
    /// A point inside it.
    pub at: Point,
    /// Inside the wall faces.
    pub shape: Polygon,
    /// False for a hole with no opening and no name, such as a shaft: it is in no total.
    pub counts: bool,
    pub finishes: crate::Finishes,
}

impl Room {
    /// Whether the person has to get into it, as they do not into a store or a shaft.
    pub fn is_lived_in(&self) -> bool {
        self.counts && self.kind != Some(RoomKind::Storage)
    }

    /// To a thousandth of a square metre.
    pub fn area_m2(&self) -> f64 {
        (self.shape.area() / 1000.0).round() / 1000.0
    }

    /// A lift or a ramp, as a place that trips go to.
    pub fn standing_for(id: Id, item: &crate::Item, level: Id) -> Self {
        let shape = Polygon { rings: vec![item.rect().corners().to_vec()] };
        Self {
            id,
            level,
            name: item.name.clone(),
            kind: None,
            at: item.at,
            shape,
            counts: false,
            finishes: Default::default(),
        }
    }

    /// A point well inside a shape.
    pub fn middle(shape: &Polygon) -> Point {
        let precision = (shape.bounds().size().min_element() / 10.0).min(shape.area().sqrt() / 20.0);
        let circle = largest_circle(shape, &[], precision);
        point(if circle.radius > 1.0 { circle.centre } else { largest_circle(shape, &[], 1.0).centre })
    }
}

/// The enclosed spaces, from north to south and then from west to east.
pub fn shapes(walls: &[(Id, &Wall)], footprints: &[Piece]) -> Vec<Polygon> {
    let dividers = walls.iter().filter(|(_, wall)| !wall.is_solid());
    let grown: Vec<Convex> = (footprints.iter().map(|piece| piece.outline.grown(GROWTH, 90.0)))
        .chain(dividers.map(|(_, divider)| divider.rect().grown(GROWTH).outline()))
        .collect();
    if grown.is_empty() {
        return Vec::new();
    }
    let site = grown.iter().map(Convex::bounds).fold(Bounds::EMPTY, Bounds::join);
    let free = Polygon::combine([&site.grown(100.0).corners()[..]], grown.iter().map(|wall| &wall.0[..]));
    let index = Index::new(footprints.iter().map(|piece| piece.outline.bounds()));
    // Each hole grows back to the wall faces. Taking the true walls away again means that it can
    // never come out larger than it is.
    let restore = |hole: &Polygon| {
        let rings = hole.grown_rings(GROWTH);
        let near = index.pick(footprints, hole.bounds().grown(500.0));
        let parts = Polygon::combine(rings.iter().map(Vec::as_slice), near.map(|piece| &piece.outline.0[..]));
        parts.into_iter().max_by(|a, b| a.area().total_cmp(&b.area())).map(without_noise)
    };
    let holes = free.iter().filter(|space| site.encloses(space.bounds()));
    let shapes: Vec<Polygon> =
        holes.filter_map(restore).filter(|shape| shape.area() >= SMALLEST_AREA).collect();
    let corner = |bounds: crate::Bounds| point(Vec2::new(-bounds.max.y, bounds.min.x));
    let mut placed: Vec<_> = shapes.into_iter().map(|shape| (corner(shape.bounds()), shape)).collect();
    placed.order_by_key(|(corner, _)| *corner);
    placed.into_iter().map(|(_, shape)| shape).collect()
}

/// Drops the hairline islands and the kinks that rounding leaves along a straight face.
fn without_noise(shape: Polygon) -> Polygon {
    const NOISE: f64 = 0.02;
    let is_kink = |before: Vec2, corner: Vec2, after: Vec2| {
        (after - before).perp_dot(corner - before).abs()
            <= NOISE * before.distance(after).max(before.distance(corner))
    };
    let tidy = |ring: Vec<Vec2>| {
        let mut kept: Vec<Vec2> = Vec::new();
        for corner in ring {
            while matches!(kept[..], [.., before, last] if is_kink(before, last, corner)) {
                kept.pop();
            }
            kept.push(corner);
        }
        loop {
            match kept[..] {
                [first, .., before, last] if is_kink(before, last, first) => kept.pop(),
                [first, second, .., last] if is_kink(last, first, second) => Some(kept.remove(0)),
                _ => return kept,
            };
        }
    };
    let real = |ring: &Vec<Vec2>| crate::geometry::signed_area(ring).abs() > 50.0;
    Polygon { rings: shape.rings.into_iter().map(tidy).filter(real).collect() }
}

/// Gives each shape the name of the anchor in it: one that is awake if there is one, else the oldest.
pub fn named(plan: &Plan, level: Id, shapes: Vec<Polygon>) -> Vec<Room> {
    let site = shapes.iter().map(Polygon::bounds).fold(Bounds::EMPTY, Bounds::join);
    let anchors: Vec<(Id, &Anchor)> = plan
        .on_level::<Anchor>(level)
        .filter(|(_, anchor)| site.encloses(Bounds::at(vec(anchor.at))))
        .collect();
    let index = Index::new(anchors.iter().map(|(_, anchor)| Bounds::at(vec(anchor.at))));
    let levels_before = plan.all::<Level>().take_while(|(id, _)| *id != level).count() as u32;
    let mut taken = HashSet::new();
    let room = |(shape, number): (Polygon, u32)| {
        let inside =
            index.pick(&anchors, shape.bounds()).filter(|(_, anchor)| shape.contains(vec(anchor.at)));
        match inside.min_by_key(|(id, anchor)| (anchor.asleep, *id)) {
            Some(&(id, Anchor { name, kind, at, finishes, .. })) => Room {
                id,
                level,
                name: name.clone(),
                kind: *kind,
                at: *at,
                shape,
                counts: true,
                finishes: *finishes,
            },
            None => {
                // The id follows from where the room is, so that drawing another never hands it on.
                let [x, y] = point(shape.bounds().min).map(|value| value as u32);
                let spot = (x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca6b)) % 99_991;
                let free = (spot..).find(|free| taken.insert(*free)).unwrap_or(spot);
                let id = Id { class: Class::UnnamedRoom, number: levels_before * NUMBERS_PER_LEVEL + free };
                let at = Room::middle(&shape);
                Room {
                    id,
                    level,
                    name: format!("Room {number}"),
                    kind: None,
                    at,
                    shape,
                    counts: false,
                    finishes: Default::default(),
                }
            }
        }
    };
    shapes.into_iter().zip(1..).map(room).collect()
}
