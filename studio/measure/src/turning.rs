//! The largest circle that a room has space for.

use crate::Obstacles;
use crate::contact::open_leaf;
use leeway_plan::geometry::{Circle, largest_circle};
use leeway_plan::{Rect, Room, Vec2};

/// Inside the wall faces and clear of items. The diameter is at most half a millimetre too small.
pub fn turning_circle(obstacles: &Obstacles, room: &Room) -> Circle {
    let items: Vec<Rect> = obstacles.blocking_boxes(room.shape.bounds()).collect();
    largest_circle(&room.shape, &items, 0.25)
}

/// Where a trip to a room ends: the middle of its widest free floor, with its doors open.
pub fn heart(obstacles: &Obstacles, room: &Room) -> Vec2 {
    let bounds = room.shape.bounds();
    let leaves = obstacles.doors_near(bounds).filter_map(|(door, _)| open_leaf(obstacles, door));
    let in_the_way: Vec<Rect> = obstacles.blocking_boxes(bounds).chain(leaves).collect();
    // Only where the space itself may be the pinch does the last millimetre matter.
    let rough = largest_circle(&room.shape, &in_the_way, 25.0);
    if rough.radius > 800.0 { rough.centre } else { largest_circle(&room.shape, &in_the_way, 0.25).centre }
}
