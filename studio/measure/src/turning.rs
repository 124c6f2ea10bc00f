//! The largest circle that a room has space for.

use crate::Obstacles;
use crate::doors::open_leaves;
use crate::route::End;
use leeway_plan::geometry::{Circle, largest_circle};
use leeway_plan::{Rect, Room};

/// What stands in a room. Nobody turns in a lift or on a ramp, so they count whole.
pub fn in_the_way(obstacles: &Obstacles, bounds: leeway_plan::Bounds) -> Vec<Rect> {
    let entered =
        obstacles.items_near(bounds).filter(|(_, item)| crate::climbs::is_entered(obstacles.floor, item));
    obstacles.blocking_boxes(bounds).chain(entered.map(|(_, item)| item.rect())).collect()
}

/// Inside the wall faces and clear of items. The diameter is at most half a millimetre too small.
pub fn turning_circle(obstacles: &Obstacles, room: &Room) -> Circle {
    let items: Vec<Rect> = in_the_way(obstacles, room.shape.bounds());
    largest_circle(&room.shape, &items, 0.25)
}

/// Where a trip to a room ends: the middle of its widest free floor with its doors open or, in a small
/// room, with them shut, since only the one that is passed stands open. With it comes a circle that
/// is free: the largest, unless it is over 1600 mm across.
pub fn heart(obstacles: &Obstacles, room: &Room) -> (End, Circle) {
    let bounds = room.shape.bounds();
    let items: Vec<Rect> = in_the_way(obstacles, bounds);
    let leaves = obstacles.doors_near(bounds).flat_map(|door| open_leaves(obstacles, door));
    let with_leaves: Vec<Rect> = items.iter().copied().chain(leaves).collect();
    // Only where the space itself may be the pinch does the last millimetre matter.
    match largest_circle(&room.shape, &with_leaves, 25.0) {
        roomy if roomy.radius > 800.0 => (vec![roomy.centre], roomy),
        _ => {
            let [open, shut] =
                [with_leaves, items].map(|in_the_way| largest_circle(&room.shape, &in_the_way, 0.25));
            (vec![open.centre, shut.centre], shut)
        }
    }
}
