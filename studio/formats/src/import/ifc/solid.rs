//! An element's triangles, and what they cover on the plan.

use glam::DVec3;
use leeway_plan::{Bounds, Polygon, Rect, Vec2};

pub struct Solid {
    triangles: Vec<[DVec3; 3]>,
    /// Its lowest and its highest.
    pub z: [f64; 2],
}

impl Solid {
    /// None if it is empty, or larger than any part of a building.
    pub fn new(triangles: Vec<[DVec3; 3]>) -> Option<Self> {
        let corners = || triangles.iter().flatten().copied();
        let (low, high) = (corners().reduce(DVec3::min)?, corners().reduce(DVec3::max)?);
        (corners().all(DVec3::is_finite) && (high - low).max_element() < 1e6)
            .then_some(Self { z: [low.z, high.z], triangles })
    }

    fn corners(&self) -> impl Iterator<Item = Vec2> + '_ {
        self.triangles.iter().flatten().map(|corner| corner.truncate())
    }

    /// Its shadow from straight above.
    pub fn footprint(&self) -> Vec<Polygon> {
        let flat = self.triangles.iter().filter_map(|corners| {
            let [a, b, c] = corners.map(DVec3::truncate);
            let area = (b - a).perp_dot(c - a);
            (area.abs() > 1.0).then_some(if area > 0.0 { [a, b, c] } else { [a, c, b] })
        });
        let shadows: Vec<Polygon> = flat.map(|corners| Polygon { rings: vec![corners.to_vec()] }).collect();
        crate::import::boxes::union(&shadows, &[])
    }

    pub fn rect_along(&self, axis: Vec2) -> Rect {
        let frame = Rect { centre: self.triangles[0][0].truncate(), axis, half: Vec2::ZERO };
        frame.part(frame.extent_of(self.corners()))
    }

    /// The smallest of the boxes that lie along one of its longest edges.
    pub fn rect(&self) -> Rect {
        let mut edges: Vec<Vec2> = self
            .triangles
            .iter()
            .flat_map(|[a, b, c]| [*b - *a, *c - *b, *a - *c])
            .map(DVec3::truncate)
            .collect();
        edges.sort_by(|a, b| b.length_squared().total_cmp(&a.length_squared()));
        let mut axes = vec![Vec2::X];
        for axis in edges.into_iter().filter_map(Vec2::try_normalize) {
            if axes.len() < 10
                && axes.iter().all(|known| (known.dot(axis) * known.perp_dot(axis)).abs() > 1e-3)
            {
                axes.push(axis);
            }
        }
        let area = |rect: &Rect| (rect.half + 1.0).element_product();
        axes.into_iter()
            .map(|axis| self.rect_along(axis))
            .min_by(|a, b| area(a).total_cmp(&area(b)))
            .unwrap_or(Bounds::of(self.corners()).rect())
    }

    /// In every direction it is broader than it is high, and than a window in a wall is deep.
    pub fn lies_flat(&self) -> bool {
        (self.z[1] - self.z[0]).max(600.0) < 2.0 * self.rect().half.min_element()
    }

    /// Of the four directions of a box round it, the one in which it rises.
    pub fn uphill(&self, rect: &Rect) -> Vec2 {
        let middle = self.z[0].midpoint(self.z[1]);
        let lean: Vec2 = self
            .triangles
            .iter()
            .flatten()
            .map(|corner| rect.local_from_plan(corner.truncate()) * (corner.z - middle))
            .sum();
        if lean.x.abs() > lean.y.abs() {
            rect.axis * lean.x.signum()
        } else {
            rect.axis.perp() * lean.y.signum()
        }
    }
}
