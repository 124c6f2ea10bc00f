use super::{Rect, Vec2};

/// An upright box. The empty one contains nothing and joins with anything.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    pub fn of(positions: impl IntoIterator<Item = Vec2>) -> Self {
        positions.into_iter().map(Self::at).fold(Self::EMPTY, Self::join)
    }

    pub fn at(position: Vec2) -> Self {
        Self { min: position, max: position }
    }

    pub fn is_empty(self) -> bool {
        self.min.x > self.max.x
    }

    pub fn join(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn size(self) -> Vec2 {
        (self.max - self.min).max(Vec2::ZERO)
    }

    pub fn centre(self) -> Vec2 {
        if self.is_empty() { Vec2::ZERO } else { (self.min + self.max) / 2.0 }
    }

    pub fn touches(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn encloses(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    pub fn rect(self) -> Rect {
        Rect { centre: self.centre(), axis: Vec2::X, half: self.size() / 2.0 }
    }

    /// Anticlockwise from the south-west.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }
}
