use super::{Bounds, Polygon, Rect, Vec2};
use std::collections::BinaryHeap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    pub centre: Vec2,
    pub radius: f64,
}

/// The largest circle inside `region` and clear of `obstacles`. Its radius is never too large, and
/// at most `precision` too small.
///
/// Clearance changes by no more than the distance moved, which bounds what a square can hold, so
/// squares are split best first until none can beat the best centre found.
pub fn largest_circle(region: &Polygon, obstacles: &[Rect], precision: f64) -> Circle {
    let circle_at = |centre: Vec2| {
        let clearances = obstacles.iter().map(|obstacle| obstacle.distance(centre));
        Circle { centre, radius: clearances.fold(region.depth(centre), f64::min) }
    };
    let bounds = region.bounds();
    let mut best = circle_at(bounds.centre());
    let mut squares = vec![(bounds.centre(), bounds.size().max_element() / 2.0)];
    let mut open = BinaryHeap::from([(i64::MAX, 0)]);
    while let Some((most_micrometres, position)) = open.pop() {
        if most_micrometres as f64 / 1000.0 <= best.radius.max(0.0) + precision {
            break;
        }
        let (centre, half) = squares[position];
        for quarter in Bounds::at(centre).grown(half / 2.0).corners() {
            let circle = circle_at(quarter);
            if circle.radius > best.radius + 1e-6 {
                best = circle;
            }
            let most = circle.radius + half * std::f64::consts::FRAC_1_SQRT_2;
            if most > best.radius.max(0.0) + precision {
                open.push(((most * 1000.0).ceil() as i64, squares.len()));
                squares.push((quarter, half / 2.0));
            }
        }
    }
    Circle { radius: best.radius.max(0.0), ..best }
}
