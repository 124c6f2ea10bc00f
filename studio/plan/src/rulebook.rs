//! The person's own rules, and notes pinned to the plan.

use crate::invariants::{ITEM_SIZE, WIDEST_LEVEL, check_point, within};
use crate::{Id, Point, Refusal, words};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub const MOST_RULES: usize = 100;
/// Each of these costs a search of the floor at every edit.
pub const MOST_ROUTE_RULES: usize = 10;
const LONGEST_TEXT: usize = 1000;
const MOST_KINDS: usize = 30;

words! {
    /// Who does something. The entry point sets it, never an argument.
    Caller: Person, Agent
}

/// What a rule asks. An empty list of kinds means anything that stands on the floor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Demand {
    /// With no kinds, walls must keep out too.
    KeepClear {
        at: Point,
        width: i32,
        depth: i32,
        rotation: f64,
        kinds: Vec<String>,
    },
    KeepApart {
        kinds: Vec<String>,
        from_kinds: Vec<String>,
        distance: i32,
    },
    AtMost {
        kinds: Vec<String>,
        count: u32,
        room: Option<Id>,
    },
    KeepRoute {
        from: Point,
        to: Point,
        width: i32,
    },
    /// One rule of a pack, or of those that hold under every pack.
    Enforce {
        pack: String,
        rule: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub name: String,
    pub level: Id,
    pub demand: Demand,
    /// Until the person adopts it, it is only a proposal and does nothing.
    pub adopted: bool,
    /// Breaking it is an error, and is refused to agents. Otherwise it is a warning.
    pub enforced: bool,
    pub by: Caller,
    /// Milliseconds since 1970.
    pub made_at: u64,
    pub why: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Note {
    /// The start of its text.
    pub name: String,
    pub level: Id,
    pub at: Point,
    pub text: String,
    pub by: Caller,
    pub made_at: u64,
    /// Leeway left it, on something that no verdict can be sure of until the person has seen to it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unsettled: bool,
}

impl Note {
    pub fn unsettled(name: &str, what: &str, level: Id, at: Point) -> Self {
        const LAST: &str = "Then delete this note.";
        let text = format!("{} {LAST}", words::shortened(what, LONGEST_TEXT - LAST.len() - 2));
        Self { name: name.to_owned(), level, at, text, by: Caller::Person, made_at: 0, unsettled: true }
    }
}

pub(crate) fn check_text(what: &str, text: &str) -> Result<(), Refusal> {
    if text.chars().count() <= LONGEST_TEXT
        && !text.contains(|letter: char| letter.is_control() && letter != '\n')
    {
        return Ok(());
    }
    Err(Refusal::invalid(
        format!("{what} is too long, or is not plain text."),
        format!("Use up to {LONGEST_TEXT} characters."),
    ))
}

fn called(kinds: &[String]) -> String {
    if kinds.is_empty() {
        "anything".to_owned()
    } else {
        words::listed(kinds.iter().map(|kind| kind.replace('_', " ")), 4)
    }
}

impl Demand {
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        let lists = |lists: &[&Vec<String>]| match lists.iter().all(|kinds| kinds.len() <= MOST_KINDS) {
            true => lists.iter().copied().flatten().try_for_each(|kind| crate::invariants::check_name(kind)),
            false => Err(Refusal::invalid(
                format!("A rule names at most {MOST_KINDS} kinds."),
                "Name fewer, or none for all.",
            )),
        };
        match self {
            Self::KeepClear { at, width, depth, kinds, .. } => {
                check_point(*at)?;
                within("The zone's width", *width, ITEM_SIZE)?;
                within("The zone's depth", *depth, ITEM_SIZE)?;
                lists(&[kinds])
            }
            Self::KeepApart { kinds, from_kinds, distance } => {
                within("The distance", *distance, 1..=WIDEST_LEVEL)?;
                lists(&[kinds, from_kinds])
            }
            Self::AtMost { kinds, .. } => lists(&[kinds]),
            Self::KeepRoute { from, to, width } => {
                check_point(*from)?;
                check_point(*to)?;
                within("The route's width", *width, 1..=10_000)
            }
            Self::Enforce { pack, rule } => {
                [pack, rule].into_iter().try_for_each(|name| crate::invariants::check_name(name))
            }
        }
    }

    /// As a sentence, with no full stop.
    pub fn words(&self, home: &crate::Home, level: Id) -> String {
        let place = |at: &Point| {
            let room = home.floor_of(level).room_at(crate::geometry::vec(*at)).map(|room| room.name.clone());
            room.unwrap_or_else(|| "outside".to_owned())
        };
        match self {
            Self::KeepClear { at, width, depth, kinds, .. } => {
                let of = if kinds.is_empty() { String::new() } else { format!(" of {}", called(kinds)) };
                format!("Keep {width} × {depth} mm at {} ({}) clear{of}", words::place(*at), place(at))
            }
            Self::KeepApart { kinds, from_kinds, distance } => {
                format!("Keep {} {distance} mm from {}", called(kinds), called(from_kinds))
            }
            Self::AtMost { kinds, count, room } => {
                let room =
                    room.map(|room| format!(" in {}", home.name(room).unwrap_or("a room that is gone")));
                format!("No more than {count} of {}{}", called(kinds), room.unwrap_or_default())
            }
            Self::KeepRoute { from, to, width } => {
                format!("Keep the way from {} to {} {width} mm wide", place(from), place(to))
            }
            Self::Enforce { pack, rule } => format!("Hold to {} of {pack}", rule.replace('_', " ")),
        }
    }
}
