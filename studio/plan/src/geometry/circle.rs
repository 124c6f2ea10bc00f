use super::{Bounds, Polygon, Rect, Vec2};
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    pub centre: Vec2,
    pub radius: f64,
}

/// How many of the nearest things bound a square's clearance.
const PAIRED: usize = 4;

/// A square that may hold a better centre, with the edges and obstacles that can be nearest within it.
#[derive(Default)]
struct Square<'a> {
    centre: Vec2,
    half: f64,
    near: Vec<&'a Rect>,
}

/// The largest circle inside `region` and clear of `obstacles`. Its radius is never too large, and
/// at most `precision` too small. Squares are split, best first, until none can beat the best centre.
pub fn largest_circle(region: &Polygon, obstacles: &[Rect], precision: f64) -> Circle {
    let edges: Vec<Rect> = region.edges().map(|(a, b)| Rect::along(a, b, 0.0)).collect();
    let (centre, half) = (region.bounds().centre(), region.bounds().size().max_element() / 2.0);
    let clearances = obstacles.iter().map(|obstacle| obstacle.distance(centre));
    let mut best = Circle { centre, radius: clearances.fold(region.depth(centre), f64::min) };
    let mut squares = vec![Square { centre, half, near: edges.iter().chain(obstacles).collect() }];
    let mut open = BinaryHeap::from([(i64::MAX, 0)]);
    let mut near: Vec<(f64, &Rect)> = Vec::new();
    while let Some((most_micrometres, position)) = open.pop() {
        if most_micrometres as f64 / 1000.0 <= best.radius.max(0.0) + precision {
            break;
        }
        let parent = std::mem::take(&mut squares[position]);
        let half = parent.half / 2.0;
        for centre in Bounds::at(parent.centre).grown(half).corners() {
            near.clear();
            near.extend(parent.near.iter().map(|rect| (rect.distance(centre), *rect)));
            for rank in 0..near.len().min(PAIRED) {
                let least = (rank..near.len()).reduce(|a, b| if near[b].0 < near[a].0 { b } else { a });
                near.swap(rank, least.unwrap_or(rank));
            }
            let Some(&(nearest, first)) = near.first() else { continue };
            let radius = if region.contains(centre) { nearest } else { region.depth(centre) };
            if radius > best.radius + 1e-6 {
                best = Circle { centre, radius };
            }
            // Clearance changes by no more than the distance moved. It is also at most the mean distance
            // to any two things, which is greatest at a corner; that settles a corridor at once.
            if radius + half * SQRT_2 <= best.radius.max(0.0) + precision {
                continue;
            }
            let corners =
                Bounds::at(centre).grown(half).corners().map(|corner| (corner, first.distance(corner)));
            let mean_with = |(_, second): &(f64, &Rect)| {
                corners
                    .iter()
                    .map(|(corner, own)| (own + second.distance(*corner)) / 2.0)
                    .fold(f64::MIN, f64::max)
            };
            let most = near.iter().take(PAIRED).map(mean_with).fold(radius + half * SQRT_2, f64::min);
            if most > best.radius.max(0.0) + precision {
                let in_reach = near.iter().filter(|(distance, _)| *distance <= nearest + 2.0 * half * SQRT_2);
                open.push(((most * 1000.0).ceil() as i64, squares.len()));
                squares.push(Square { centre, half, near: in_reach.map(|(_, rect)| *rect).collect() });
            }
        }
    }
    Circle { radius: best.radius.max(0.0), ..best }
}
