//! The plan as an architect would draw it, in millimetres on the plan.
//! A level is four layers, from the bottom up: floors, furniture, walls and notes.

mod building;
mod furniture;
mod notes;

pub use building::{floors, walls};
pub use furniture::{furniture, item_marks};
pub use notes::notes;

use crate::Colour;
use leeway_plan::{Bounds, Id, Vec2};

/// What a mark depicts. Whoever shows the sheet chooses the colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Wall,
    /// Door leaves, frames and furniture.
    Detail,
    /// Swings, dividers and what hangs overhead.
    Faint,
    Glass,
    /// A hint of its finish.
    Floor(Colour),
    /// An item's own colour.
    Finish(Colour),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Area {
        triangles: Vec<[Vec2; 3]>,
        ink: Ink,
    },
    /// A convex shape with a fine outline.
    Shape {
        outline: Vec<Vec2>,
        fill: Ink,
    },
    Line {
        points: Vec<Vec2>,
        closed: bool,
        dashed: bool,
        ink: Ink,
    },
    /// A room's name and area, with `space` millimetres of width to fit in.
    Label {
        at: Vec2,
        title: String,
        area_m2: f64,
        space: f64,
    },
    /// The distance between two points, written a little way off on their left.
    Dimension {
        from: Vec2,
        to: Vec2,
    },
}

impl Mark {
    fn line(points: impl IntoIterator<Item = Vec2>, ink: Ink) -> Self {
        Self::Line { points: points.into_iter().collect(), closed: false, dashed: false, ink }
    }

    fn dashes(points: impl IntoIterator<Item = Vec2>, closed: bool) -> Self {
        Self::Line { points: points.into_iter().collect(), closed, dashed: true, ink: Ink::Faint }
    }
}

/// Marks that belong together, with the floor that they cover, so that those out of sight can be skipped.
#[derive(Clone, Debug)]
pub struct Group {
    pub bounds: Bounds,
    /// What it depicts, if that is one thing.
    pub id: Option<Id>,
    pub marks: Vec<Mark>,
}
