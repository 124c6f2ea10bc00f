//! The figures of a standard, read from `assets/packs.json`.

use leeway_measure::route::Widths;
use leeway_plan::{Refusal, words};
use serde::Deserialize;
use std::sync::LazyLock;

#[derive(Debug, Deserialize)]
pub struct Limit {
    pub mm: i32,
    pub clause: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    pub name: String,
    pub title: String,
    pub door_clear_width: Limit,
    pub route_width: Limit,
    /// What a route may narrow to for a short way.
    pub route_pinch: Limit,
}

static PACKS: LazyLock<Vec<Pack>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../assets/packs.json")).expect("the packs are well formed")
});

impl Pack {
    pub fn standard() -> &'static Self {
        &PACKS[0]
    }

    pub fn widths(&self) -> Widths {
        Widths { route: self.route_width.mm.into(), door: self.door_clear_width.mm.into() }
    }

    pub fn find(name: &str) -> Result<&'static Self, Refusal> {
        PACKS.iter().find(|pack| words::same_name(&pack.name, name.trim())).ok_or_else(|| {
            let names = words::listed(PACKS.iter().map(|pack| &pack.name), 20);
            Refusal::invalid(
                format!("There is no rule pack {}.", words::quoted(name)),
                format!("The packs are: {names}."),
            )
        })
    }
}
