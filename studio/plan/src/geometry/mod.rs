//! Plane geometry in millimetres: x east, y north.

mod bounds;
mod circle;
mod convex;
mod index;
mod polygon;
mod rect;

pub use bounds::Bounds;
pub use circle::{Circle, largest_circle};
pub use convex::Convex;
pub use index::Index;
pub use polygon::Polygon;
pub use rect::Rect;

/// A stored position, in whole millimetres.
pub type Point = [i32; 2];
/// A computed position or direction.
pub type Vec2 = glam::DVec2;

pub fn vec(point: Point) -> Vec2 {
    Vec2::new(point[0].into(), point[1].into())
}

/// The nearest stored position. Halves always go up, so that moving a plan never changes a rounding.
pub fn point(position: Vec2) -> Point {
    (position + 0.5).floor().to_array().map(|value| value as i32)
}

/// The stored position so far along a direction whose distance reads back as `length`.
pub fn point_towards(from: Point, along: Vec2, length: f64) -> Point {
    let exact = vec(from) + along * length;
    let [x, y] = point(exact);
    let miss = |near: &Point| {
        vec(*near).distance(exact)
            + if (vec(*near).distance(vec(from)) - length).abs() < 0.5 { 0.0 } else { 9.0 }
    };
    let around = (-1..=1).flat_map(|east: i32| {
        (-1..=1).map(move |north: i32| [x.saturating_add(east), y.saturating_add(north)])
    });
    around.min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or([x, y])
}

/// A measured length as it is reported: rounded down, forgiving only the noise of the arithmetic.
pub fn round_down(millimetres: f64) -> i32 {
    (millimetres + 0.05).floor() as i32
}

/// The unit vector at `degrees` anticlockwise from east.
pub fn direction(degrees: f64) -> Vec2 {
    Vec2::from_angle(degrees.to_radians())
}

/// An angle from 0 up to 360, to a thousandth of a degree.
pub fn tidy_degrees(degrees: f64) -> f64 {
    ((degrees.rem_euclid(360.0) * 1000.0).round() / 1000.0).rem_euclid(360.0) + 0.0
}

pub fn nearest_on_segment(position: Vec2, from: Vec2, to: Vec2) -> Vec2 {
    let run = to - from;
    let share = (position - from).dot(run) / run.length_squared().max(f64::MIN_POSITIVE);
    from + run * share.clamp(0.0, 1.0)
}

/// Where two lines, each a point and a direction, meet. Nearly parallel lines do not.
pub fn crossing((a, along_a): (Vec2, Vec2), (b, along_b): (Vec2, Vec2)) -> Option<Vec2> {
    let sine = along_a.perp_dot(along_b);
    (sine.abs() > 1e-6).then(|| a + along_a * ((b - a).perp_dot(along_b) / sine))
}

/// The edges of a closed ring.
pub fn edges(ring: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Positive for an anticlockwise ring.
pub fn signed_area(ring: &[Vec2]) -> f64 {
    let Some(&origin) = ring.first() else { return 0.0 };
    edges(ring).map(|(a, b)| (a - origin).perp_dot(b - origin)).sum::<f64>() / 2.0
}
