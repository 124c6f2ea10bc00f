use super::{Bounds, Convex, Vec2};

/// A box at any angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub centre: Vec2,
    /// The unit direction of the box's own x.
    pub axis: Vec2,
    pub half: Vec2,
}

impl Rect {
    /// The box of a given thickness around a line.
    pub fn along(from: Vec2, to: Vec2, thickness: f64) -> Self {
        let axis = (to - from).normalize_or(Vec2::X);
        Self { centre: (from + to) / 2.0, axis, half: Vec2::new(from.distance(to), thickness) / 2.0 }
    }

    pub fn plan_from_local(&self, local: Vec2) -> Vec2 {
        self.centre + self.axis.rotate(local)
    }

    pub fn local_from_plan(&self, position: Vec2) -> Vec2 {
        let offset = position - self.centre;
        Vec2::new(offset.dot(self.axis), offset.dot(self.axis.perp()))
    }

    /// The part of this box's frame that `local` covers.
    pub fn part(&self, local: Bounds) -> Self {
        Self { centre: self.plan_from_local(local.centre()), axis: self.axis, half: local.size() / 2.0 }
    }

    /// How far `positions` reach in this box's frame.
    pub fn extent_of(&self, positions: impl IntoIterator<Item = Vec2>) -> Bounds {
        Bounds::of(positions.into_iter().map(|position| self.local_from_plan(position)))
    }

    /// The same box, with its frame turned a quarter.
    pub fn turned(&self) -> Self {
        Self { axis: self.axis.perp(), half: Vec2::new(self.half.y, self.half.x), ..*self }
    }

    /// The same box four times, with its y pointing out of each side in turn.
    pub fn ways_round(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::successors(Some(*self), |rect| Some(rect.turned())).take(4)
    }

    pub fn grown(&self, by: f64) -> Self {
        Self { half: self.half + by, ..*self }
    }

    pub fn corners(&self) -> [Vec2; 4] {
        Bounds { min: -self.half, max: self.half }.corners().map(|corner| self.plan_from_local(corner))
    }

    pub fn outline(&self) -> Convex {
        Convex(self.corners().to_vec())
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.corners())
    }

    pub fn touches(&self, other: &Self) -> bool {
        let reaches =
            |a: &Self, b: &Self| a.extent_of(b.corners()).touches(Bounds { min: -a.half, max: a.half });
        reaches(self, other) && reaches(other, self)
    }

    /// Negative inside.
    pub fn distance(&self, position: Vec2) -> f64 {
        let beyond = self.local_from_plan(position).abs() - self.half;
        beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0)
    }
}
