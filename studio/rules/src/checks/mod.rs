//! The checks. A new one is a function and a line in [`CHECKS`].

mod collisions;
mod openings;
mod rooms;
mod routes;

use crate::{Finding, Pack};
use leeway_measure::Obstacles;
use leeway_plan::{Floor, Home, Id};

/// What a check looks at.
pub struct Level<'a> {
    pub home: &'a Home,
    pub floor: &'a Floor,
    pub obstacles: &'a Obstacles<'a>,
    pub pack: &'a Pack,
}

impl Level<'_> {
    fn name(&self, id: Id) -> &str {
        self.home.name(id).unwrap_or_default()
    }
}

pub const CHECKS: &[fn(&Level, &mut Vec<Finding>)] = &[
    collisions::items,
    collisions::ceiling,
    openings::fit,
    openings::swings,
    openings::overlaps,
    openings::clear_widths,
    rooms::doors,
    rooms::entrance,
    rooms::scale,
    // Last, so that it can leave out what lies behind a door that cannot open.
    routes::widths,
];
