//! Moves a person on foot: a disc that slides along what it meets.

use crate::Obstacles;
use leeway_plan::geometry::direction;
use leeway_plan::{Bounds, Convex, Vec2};

use std::collections::hash_map::Entry;

pub const RADIUS: f64 = 200.0;
/// Far less than the radius, so that no stride can carry the centre across even the thinnest wall.
const STRIDE: f64 = 40.0;
/// How far into an obstacle a stride may end, to leave room for rounding.
const GIVE: f64 = 0.5;

/// Walls, items, and every door leaf standing open.
fn outlines_near(obstacles: &Obstacles, bounds: Bounds) -> Vec<Convex> {
    let walls = obstacles.floor.pieces_near(bounds).filter(|piece| piece.blocks());
    let leaves = obstacles.doors_near(bounds).flat_map(|door| door.leaves()).map(|leaf| leaf.standing_open());
    let standing = obstacles.blocking_boxes(bounds);
    walls
        .map(|piece| piece.outline.clone())
        .chain(standing.chain(leaves).map(|rect| rect.outline()))
        .collect()
}

pub fn is_free(obstacles: &Obstacles, at: Vec2) -> bool {
    outlines_near(obstacles, Bounds::at(at).grown(RADIUS))
        .iter()
        .all(|outline| outline.distance(at) >= RADIUS - GIVE)
}

/// Where one stride ends once the walker has been pushed clear, or `None` if they would be wedged.
fn stride(near: &[Convex], mut at: Vec2) -> Option<Vec2> {
    for _ in 0..12 {
        let nearest =
            near.iter().map(|outline| (outline.distance(at), outline)).min_by(|a, b| a.0.total_cmp(&b.0));
        match nearest {
            Some((distance, _)) if distance <= 0.0 => return None,
            Some((distance, outline)) if distance < RADIUS - GIVE => {
                let touch = outline.nearest_on_edge(at);
                at = touch + (at - touch) / distance * RADIUS;
            }
            _ => return Some(at),
        }
    }
    None
}

/// Where a walker who stands free at `from` ends after trying to go `by`, however long that is.
pub fn walk(obstacles: &Obstacles, from: Vec2, by: Vec2) -> Vec2 {
    let strides = (by.length() / STRIDE).ceil();
    let mut at = from;
    for _ in 0..strides as usize {
        let near = outlines_near(obstacles, Bounds::at(at).grown(RADIUS + 2.0 * STRIDE));
        match stride(&near, at + by / strides).filter(|next| next.distance(at) <= 2.0 * STRIDE) {
            Some(next) if next.distance(at) > 1e-3 => at = next,
            _ => break,
        }
    }
    at
}

/// The nearest place to stand, in the same room as `wanted` if there is one.
pub fn free_spot(obstacles: &Obstacles, wanted: Vec2) -> Option<Vec2> {
    let around = |ring: u32| {
        let count = (ring * 8).max(1);
        (0..count).map(move |step| {
            wanted + direction(360.0 * f64::from(step) / f64::from(count)) * 100.0 * f64::from(ring)
        })
    };
    let mut free = (0..=40).flat_map(around).filter(|spot| is_free(obstacles, *spot));
    let room = obstacles.floor.room_position(wanted);
    let same_room = |spot: &Vec2| room.is_none() || obstacles.floor.room_position(*spot) == room;
    let nearest = free.next()?;
    Some(Some(nearest).filter(same_room).or_else(|| free.find(same_room)).unwrap_or(nearest))
}

/// Corners to walk by, from the next to the last, that end as near to `to` as a way was found.
pub fn way(obstacles: &Obstacles, from: Vec2, to: Vec2) -> Vec<Vec2> {
    const CELL: f64 = 150.0;
    const MOST_CELLS: usize = 6000;
    let at = |[x, y]: [i32; 2]| from + Vec2::new(x.into(), y.into()) * CELL;
    let left = |cell| at(cell).distance(to) as u32;
    let mut came_from = rustc_hash::FxHashMap::from_iter([([0, 0], None)]);
    let (mut open, mut nearest) =
        (std::collections::BinaryHeap::from([(std::cmp::Reverse(0), 0, [0, 0])]), [0, 0]);
    while let Some((_, gone, cell @ [x, y])) =
        open.pop().filter(|_| came_from.len() < MOST_CELLS && f64::from(left(nearest)) > CELL)
    {
        nearest = if left(cell) < left(nearest) { cell } else { nearest };
        for next in [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]] {
            if let Entry::Vacant(unseen) = came_from.entry(next)
                && unseen.insert(Some(cell)).is_some()
                && is_free(obstacles, at(next))
            {
                open.push((std::cmp::Reverse(gone + 2 * left(next)), gone + CELL as u32, next));
            }
        }
    }
    let mut cells: Vec<Vec2> = std::iter::successors(Some(nearest), |cell| came_from[cell]).map(at).collect();
    let in_sight = |a: Vec2, b: Vec2| {
        (1..(a.distance(b) / 60.0) as u32)
            .all(|step| is_free(obstacles, a.move_towards(b, f64::from(step) * 60.0)))
    };
    let (mut corners, mut here) = (Vec::new(), from);
    while let Some(next) = cells.pop() {
        if cells.last().is_none_or(|after| !in_sight(here, *after)) {
            corners.push(next);
            here = next;
        }
    }
    corners
}
