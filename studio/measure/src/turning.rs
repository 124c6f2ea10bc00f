//! The largest circle that a room has space for.

use crate::Obstacles;
use leeway_plan::geometry::{Circle, largest_circle};
use leeway_plan::{Rect, Room};

/// Inside the wall faces and clear of items. The diameter is at most half a millimetre too small.
pub fn turning_circle(obstacles: &Obstacles, room: &Room) -> Circle {
    let items: Vec<Rect> = obstacles.blocking_boxes(room.shape.bounds()).collect();
    largest_circle(&room.shape, &items, 0.25)
}
