//! Leeway's own format: one JSON document, the same in a file and in the browser's storage.

use crate::plan::Slot;
use crate::{Code, Entity, Id, Plan, Refusal, invariants, words};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;

const FORMAT: &str = "leeway-plan";
pub const VERSION: u32 = 1;
pub const HIGHEST_COUNT: u32 = 2_000_000_000;
pub const LARGEST_FILE: usize = 50_000_000;

/// A plan with the counters that must outlive a reload.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub plan: Plan,
    pub rev: u32,
    /// The highest number that any id has had.
    pub last_id: u32,
}

#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents<'a> {
    format: String,
    version: u32,
    rev: u32,
    last_id: u32,
    entities: Cow<'a, BTreeMap<Id, Slot>>,
}

pub fn write(plan: &Plan, rev: u32, last_id: u32) -> String {
    let entities = Cow::Borrowed(&plan.slots);
    let contents = Contents { format: FORMAT.to_owned(), version: VERSION, rev, last_id, entities };
    serde_json::to_string(&contents).expect("a plan has only string keys")
}

pub fn check_size(bytes: u64) -> Result<(), Refusal> {
    if bytes <= LARGEST_FILE as u64 {
        return Ok(());
    }
    let message = format!("The file has {} MB, and Leeway reads at most 50 MB.", bytes / 1_000_000);
    Err(Refusal::new(Code::TooLarge, message, "Choose a smaller file."))
}

/// Refuses a plan whose file could be too large to read back. Counting every character as escaped
/// errs on the safe side.
pub(crate) fn check_fits(plan: &Plan) -> Result<(), Refusal> {
    let bytes = |slot: &Slot| {
        let more = match &*slot.entity {
            Entity::Underlay(underlay) => underlay.picture.len() + 26 * underlay.snaps.len(),
            Entity::Item(item) => {
                2 * item.kind.len()
                    + item.product.as_ref().map_or(0, |_| 1100)
                    + item.parts.as_ref().map_or(0, |_| 3600)
            }
            Entity::Note(note) => 2 * note.text.len(),
            Entity::Rule(_) | Entity::Kind(_) | Entity::Profile(_) => 30_000,
            _ => 0,
        };
        300 + 2 * slot.entity.name().len() + more
    };
    if plan.slots.values().map(bytes).sum::<usize>() < LARGEST_FILE {
        return Ok(());
    }
    Err(Refusal::new(
        Code::TooLarge,
        "The plan would be over 50 MB.",
        "Empty the trash, or use a smaller picture.",
    ))
}

/// Refuses counters that could run over.
pub fn check_counters(rev: u32, last_id: u32) -> Result<(), Refusal> {
    if rev.max(last_id) <= HIGHEST_COUNT {
        return Ok(());
    }
    Err(Refusal::new(
        Code::TooLarge,
        "The plan's rev or last_id is out of range.",
        "Lower it in the plan's file.",
    ))
}

pub fn read(text: &str) -> Result<Document, Refusal> {
    check_size(text.len() as u64)?;
    let text = text.trim_start_matches('\u{feff}');
    let unreadable = |why: String| {
        let message = format!("This is not a readable Leeway plan: {}.", words::shortened(&why, 300));
        Refusal::invalid(message, "Choose a .json file that Leeway saved.")
    };
    let header: Header = crate::json::read(text).map_err(|error| unreadable(error.to_string()))?;
    match (header.format.as_deref(), header.version) {
        (Some(FORMAT), Some(VERSION)) => {}
        (Some(FORMAT), Some(newer)) if newer > VERSION => {
            let message = format!(
                "This plan has format version {newer}, and this Leeway reads up to version {VERSION}."
            );
            return Err(Refusal::invalid(message, "Open it in a newer Leeway."));
        }
        _ => return Err(unreadable(format!("it does not say \"format\": \"{FORMAT}\" with a version"))),
    }
    let contents: Contents = crate::json::read(text).map_err(|error| unreadable(error.to_string()))?;
    let plan = Plan { slots: contents.entities.into_owned() };
    for (id, slot) in &plan.slots {
        invariants::check_slot(*id, slot)
            .map_err(|refusal| unreadable(refusal.message.trim_end_matches('.').to_owned()))?;
    }
    invariants::check_whole(&plan)?;
    let last_id = plan.slots.keys().map(|id| id.number).fold(contents.last_id, u32::max);
    check_counters(contents.rev, last_id)?;
    Ok(Document { plan, rev: contents.rev, last_id })
}
