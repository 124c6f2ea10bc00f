//! The plan as an architect would draw it, in millimetres on the plan.

mod building;
mod furniture;
mod notes;

pub use building::opening_marks;
pub use furniture::item_marks;
pub use notes::wall_dimension;

use crate::Colour;
use leeway_plan::{Bounds, FLAT_HEIGHT, Floor, Item, Plan, RoomKind, Vec2};

/// What a mark depicts. Whoever shows the sheet chooses the colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Wall,
    /// Door leaves, frames and furniture.
    Detail,
    /// Swings, dividers and what hangs overhead.
    Faint,
    Glass,
    Floor(Option<RoomKind>),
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
        figure: String,
        space: f64,
    },
    /// The distance between two points, written a little way off on their left.
    Dimension {
        from: Vec2,
        to: Vec2,
        text: String,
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
    pub marks: Vec<Mark>,
}

/// One level, in layers from the bottom up.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// With the rugs on them.
    pub floors: Vec<Group>,
    pub furniture: Vec<Group>,
    pub walls: Vec<Group>,
    pub notes: Vec<Group>,
}

impl Sheet {
    pub fn new(plan: &Plan, floor: &Floor) -> Self {
        let mut items: Vec<&Item> = plan.on_level(floor.level).map(|(_, item)| item).collect();
        // Seats go before the tables that they are pushed under.
        items.sort_by_key(|item| (item.model().tuck != Some(leeway_plan::catalogue::Tuck::Seat), item.top()));
        let group = |item: &&Item| Group { bounds: item.rect().bounds(), marks: item_marks(item) };
        let (flat, standing): (Vec<&Item>, Vec<&Item>) =
            items.iter().partition(|item| item.top() <= FLAT_HEIGHT);
        Self {
            floors: building::floors(floor).into_iter().chain(flat.iter().map(group)).collect(),
            furniture: standing.iter().map(group).collect(),
            walls: building::walls(plan, floor),
            notes: notes::all(floor, &items),
        }
    }
}
