//! The sorts of work that a repair takes, the finishes, and what the person has been quoted for each.

use crate::Order;
use crate::words::word;
use crate::{FloorFinish, Refusal, WallFinish};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

words! {
    /// From the least disruptive to the most.
    Work: MoveFurniture, RemoveFurniture, RehangDoor, LevelThreshold, OffsetHinges, SlidingDoor, WidenDoor, MoveDoor,
    MoveFixture, MoveWall
}

impl Work {
    /// How disruptive it is, where moving a chair is 1. It is a judgement, for putting options in order.
    pub fn effort(self) -> u32 {
        [1, 3, 4, 5, 6, 10, 20, 25, 40, 80][self as usize]
    }

    /// Whether it cuts into a wall, or hangs a load on one.
    pub fn needs_a_builder(self) -> bool {
        self.effort() >= Self::SlidingDoor.effort()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prices {
    pub currency: String,
    /// For doing it once.
    pub each: Vec<(Work, f64)>,
    /// For a square metre of each of [`finishes`], or a metre of skirting.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub finishes: BTreeMap<String, f64>,
}

/// All that a schedule prices by quantity.
pub fn finishes() -> Vec<String> {
    let floors = FloorFinish::ALL.iter().map(|finish| format!("floor_{}", word(finish)));
    let walls = WallFinish::ALL.iter().map(|finish| format!("wall_{}", word(finish)));
    floors.chain(walls).chain(["ceiling", "skirting"].map(str::to_owned)).collect()
}

impl Prices {
    pub fn of(&self, work: Work) -> Option<f64> {
        self.each.iter().find(|(known, _)| *known == work).map(|(_, price)| *price)
    }

    /// With no price, it goes back to blank.
    pub fn set(&mut self, work: Work, price: Option<f64>) {
        self.each.retain(|(known, _)| *known != work);
        self.each.extend(price.map(|price| (work, price)));
        self.each.order_by_key(|(work, _)| work.effort());
    }

    pub(crate) fn check(&self) -> Result<(), Refusal> {
        let is_a_code =
            self.currency.len() <= 3 && self.currency.bytes().all(|letter| letter.is_ascii_uppercase());
        if is_a_code
            && self.each.len() <= Work::ALL.len()
            && self
                .each
                .iter()
                .map(|(_, price)| price)
                .chain(self.finishes.values())
                .all(|price| (0.0..=1e9).contains(price))
            && self.finishes.keys().all(|finish| finishes().contains(finish))
        {
            return Ok(());
        }
        Err(Refusal::invalid(
            "A price or its currency cannot be right.",
            "Give prices from 0 to 1,000,000,000, and a code such as GBP.",
        ))
    }
}
