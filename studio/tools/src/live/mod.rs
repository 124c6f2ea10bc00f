//! Several people on one plan. Each page takes an edit through its own gate, and sends the diff. The server puts
//! the diffs in order, and takes one only if all that it touches is still as it was.

mod accepting;
mod replica;

pub use replica::Replica;

use crate::checkpoints::Checkpoints;
use crate::history::{History, Keyed, Step, Transaction};
use crate::view::{Mode, Walker};
use crate::{Access, Caller, Key};
use leeway_plan::draft::{Finished, Numbers};
use leeway_plan::{Diff, Draft, Home, Id, Point, Refusal, invariants};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::ops::Range;

/// The page's style sheet has the same.
pub const COLOURS: [leeway_draw::Colour; 4] =
    [[0xc2, 0x25, 0x7c], [0x1c, 0x64, 0xd8], [0xb4, 0x53, 0x09], [0x3f, 0x7d, 0x14]];
const MOST_SELECTED: usize = 200;
/// How many id numbers a page is lent at a time, so that two never give out the same one.
const LENT_IDS: u32 = 1000;

/// An edit that a page has made, on its way to the server.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    /// Its own mark, by which it is taken only once. Marks sort in the order of making.
    pub origin: String,
    /// The server's revision that the page had heard of.
    pub base: u32,
    pub by: Caller,
    /// The id of the key whose call it was.
    pub key: Option<String>,
    pub summary: String,
    tool: String,
    diff: Diff,
    step: Step,
    /// The mark of the change that its step takes back or brings back, if that had no revision of the server's yet.
    target: Option<String>,
    keyed: Option<Keyed>,
    destroys: bool,
    wants_checkpoint: bool,
    wants_ids: bool,
}

/// Where someone is, and what they point at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Presence {
    pub level: Id,
    pub mode: Mode,
    pub pointer: Option<Point>,
    pub selection: Vec<Id>,
    pub walker: Option<Walker>,
    pub access: Access,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Other {
    pub number: u32,
    pub name: String,
    pub presence: Presence,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToServer {
    Change(Box<Change>),
    Checkpoint {
        name: String,
        by: Caller,
    },
    Here(Presence),
    /// To a [`ToPage::Ask`].
    Answer {
        number: u32,
        result: Value,
    },
}

/// What has been saved.
#[derive(Debug, Serialize, Deserialize)]
pub struct News {
    /// The plan's text, for a page that has just connected. The log then leads up to it.
    whole: Option<String>,
    log: Vec<Transaction>,
    checkpoints: Checkpoints,
    last_id: u32,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToPage {
    News(News),
    Ids(Range<u32>),
    /// A change is saved, or why it is not.
    Settled {
        origin: String,
        refusal: Option<String>,
    },
    Here(Other),
    Gone(u32),
    /// A key's call, for the owner's own gate.
    Ask {
        number: u32,
        key: Key,
        tool: String,
        args: Value,
    },
    /// Why the page cannot join. The line is then closed.
    Refused(String),
    /// Shows that the line is alive, and is answered with [`ToServer::Here`].
    Beat,
}

impl Other {
    /// Which of [`COLOURS`] is theirs.
    pub fn colour(&self) -> usize {
        self.name.bytes().map(usize::from).sum::<usize>() % COLOURS.len()
    }
}

impl Presence {
    pub fn is_sound(&self) -> bool {
        let mut points = self.pointer.into_iter().chain(self.walker.map(|walker| walker.at));
        self.selection.len() <= MOST_SELECTED && points.all(|at| invariants::check_point(at).is_ok())
    }
}

impl Change {
    /// What it makes of a plan in which nothing that it touches has moved on.
    fn on(&self, home: &Home) -> Result<Finished, Refusal> {
        let mut draft = Draft::new(home, Numbers::default());
        draft.apply(&self.diff);
        draft.finish()
    }

    /// As the next entry of a log.
    fn as_entry(&self, log: &History, at: u64, name: &str) -> Transaction {
        let (Self { origin, by, summary, tool, diff, step, target, mut keyed, .. }, rev) =
            (self.clone(), log.end() + 1);
        let step = match (step, target.map(|target| log.rev_of(&target))) {
            (_, None) => step,
            (Step::Undo(_), Some(Some(target))) => Step::Undo(target),
            (Step::Redo(_), Some(Some(target))) => Step::Redo(target),
            _ => Step::Edit,
        };
        keyed.iter_mut().for_each(|keyed| number(&mut keyed.result, rev));
        Transaction {
            rev,
            at,
            by,
            name: Some(name.to_owned()),
            origin: Some(origin),
            tool,
            summary,
            diff,
            step,
            keyed,
            undone: false,
        }
    }
}

/// Gives an edit's result the revision that the server gave the edit.
pub fn number(result: &mut Value, rev: u32) {
    if result.is_object() {
        (result["rev"], result["tx"]) = (rev.into(), format!("t{rev}").into());
    }
}
