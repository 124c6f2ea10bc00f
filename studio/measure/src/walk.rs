//! Moves a person on foot: a disc that slides along what it meets.

use crate::Obstacles;
use leeway_plan::geometry::direction;
use leeway_plan::{Bounds, Convex, Vec2};

pub const RADIUS: f64 = 200.0;
/// Far less than the radius, so that no stride can carry the centre across even the thinnest wall.
const STRIDE: f64 = 40.0;
/// How far into an obstacle a stride may end, to leave room for rounding.
const GIVE: f64 = 0.5;

/// Walls, items, and every door leaf standing open.
fn outlines_near(obstacles: &Obstacles, bounds: Bounds) -> Vec<Convex> {
    let walls = obstacles.floor.pieces_near(bounds).filter(|piece| piece.blocks());
    let leaves = obstacles.doors_near(bounds).map(|(_, leaf)| leaf.standing_open());
    let boxes = obstacles.blocking_boxes(bounds).chain(leaves).map(|rect| rect.outline());
    walls.map(|piece| piece.outline.clone()).chain(boxes).collect()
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
