//! The log of changes, by the person and by agents. Undo and redo work from it.

use crate::checkpoints::{Checkpoint, Checkpoints};
use leeway_plan::{Caller, Code, Diff, Entity, Id, Refusal, words};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::VecDeque;

const LIFE_MS: u64 = 90 * 24 * 3_600_000;
const MOST_KEPT: usize = 10_000;
/// About how many bytes the diffs may take in all.
const MOST_BYTES: usize = 100_000_000;

/// What a commit does to the history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Edit,
    /// Takes back the transaction of this revision.
    Undo(u32),
    Redo(u32),
}

/// An idempotency key, a digest of the arguments that came with it, and the result that they got.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Keyed {
    pub key: String,
    pub digest: String,
    pub result: Value,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Transaction {
    /// The revision that it made.
    pub rev: u32,
    /// Milliseconds since 1970.
    pub at: u64,
    pub by: Caller,
    /// On a server: of the person, or of the agent's key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The mark of the page's change that it came as.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<String>,
    pub tool: String,
    pub summary: String,
    pub diff: Diff,
    pub step: Step,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub keyed: Option<Keyed>,
    #[serde(skip)]
    pub undone: bool,
}

impl Transaction {
    pub fn tx(&self) -> String {
        format!("t{}", self.rev)
    }

    fn is_by(&self, name: Option<&str>) -> bool {
        name.is_none() || self.name.as_deref() == name
    }

    fn bytes(&self) -> usize {
        let slots = self.diff.0.values().flat_map(|change| change.before.iter().chain(&change.after));
        slots
            .map(|slot| {
                250 + if let Entity::Underlay(underlay) = &*slot.entity { underlay.picture.len() } else { 0 }
            })
            .sum()
    }
}

pub struct History {
    /// One for each revision after `start`.
    log: VecDeque<Transaction>,
    start: u32,
    bytes: usize,
    /// The revisions undone since the last edit, latest last.
    redoable: Vec<u32>,
    pub checkpoints: Checkpoints,
    /// The revision up to which the log has been stored, and whether anything has not.
    pub saved: u32,
    pub is_unsaved: bool,
    /// How often something has come up to be stored.
    pub touches: u64,
}

impl History {
    pub fn since(start: u32) -> Self {
        let (log, redoable, checkpoints) = Default::default();
        Self { log, start, bytes: 0, redoable, checkpoints, saved: start, is_unsaved: false, touches: 0 }
    }

    pub fn start(&self) -> u32 {
        self.start
    }

    /// Notes that there is something new to store.
    pub fn touch(&mut self) {
        (self.is_unsaved, self.touches) = (true, self.touches + 1);
    }

    pub fn rev_of(&self, origin: &str) -> Option<u32> {
        self.log.iter().rfind(|entry| entry.origin.as_deref() == Some(origin)).map(|entry| entry.rev)
    }

    pub fn end(&self) -> u32 {
        self.start + self.log.len() as u32
    }

    pub fn after(&self, rev: u32) -> impl DoubleEndedIterator<Item = &Transaction> {
        self.log.range((rev.saturating_sub(self.start) as usize).min(self.log.len())..)
    }

    /// Adds the next revision.
    pub fn record(&mut self, entry: Transaction) {
        match entry.step {
            Step::Edit => self.redoable.clear(),
            Step::Undo(target) => self.redoable.push(target),
            Step::Redo(target) => self.redoable.retain(|rev| *rev != target),
        }
        if let Step::Undo(target) | Step::Redo(target) = entry.step
            && let Some(edit) =
                target.checked_sub(self.start + 1).and_then(|position| self.log.get_mut(position as usize))
        {
            edit.undone = entry.step == Step::Undo(target);
        }
        self.bytes += entry.bytes();
        self.touch();
        self.log.push_back(Transaction { undone: false, ..entry });
    }

    /// Adds a stored revision, in place of any from there on.
    pub fn replay(&mut self, entry: Transaction) {
        if let Some(before) = entry.rev.checked_sub(1) {
            self.end_at(before);
            self.record(entry);
        }
    }

    pub fn forget_after(&mut self, rev: u32) {
        if rev < self.end() {
            let kept: Vec<Transaction> =
                std::mem::take(&mut self.log).into_iter().take_while(|entry| entry.rev <= rev).collect();
            (self.start, self.bytes, self.redoable) = (self.start.min(rev), 0, Vec::new());
            kept.into_iter().for_each(|entry| self.record(entry));
        }
    }

    /// Makes the log end at a revision. If it does not reach that far, it starts again there.
    pub fn end_at(&mut self, rev: u32) {
        self.forget_after(rev);
        if self.end() < rev {
            *self = Self { checkpoints: std::mem::take(&mut self.checkpoints), ..Self::since(rev) };
        }
    }

    /// Lets go of what is too old or too much. However large it is, the latest change stays.
    pub fn expire(&mut self, now: u64) {
        loop {
            let is_too_much = self.log.len() > MOST_KEPT || (self.bytes > MOST_BYTES && self.log.len() > 1);
            let Some(oldest) =
                self.log.pop_front_if(|oldest| is_too_much || oldest.at.saturating_add(LIFE_MS) <= now)
            else {
                break;
            };
            (self.start, self.bytes) = (oldest.rev, self.bytes - oldest.bytes());
        }
        self.is_unsaved |= self.checkpoints.expire(now, self.start..=self.end());
    }

    /// Gives the new one, and any that made way for it.
    pub fn checkpoint(
        &mut self,
        name: String,
        rev: u32,
        now: u64,
        by: Option<Caller>,
    ) -> (Checkpoint, Option<Checkpoint>) {
        self.touch();
        self.checkpoints.add(name, rev, now, by)
    }

    pub fn checkpoint_before(&mut self, entry: &Transaction) {
        let name = words::shortened(&format!("Before: {}", entry.summary.trim_end_matches('.')), 100);
        self.checkpoint(name, entry.rev - 1, entry.at, None);
    }

    pub fn entry(&self, tx: &str) -> Result<&Transaction, Refusal> {
        self.log.iter().rfind(|entry| words::same_name(&entry.tx(), tx.trim())).ok_or_else(|| {
            let recent = words::listed(
                self.log
                    .iter()
                    .rev()
                    .take(5)
                    .map(|entry| format!("{} ({})", entry.tx(), entry.summary.trim_end_matches('.'))),
                5,
            );
            let next_step = if recent.is_empty() {
                "No change is on record.".to_owned()
            } else {
                format!("The latest are: {recent}.")
            };
            Refusal::new(Code::NotFound, format!("There is no transaction {}.", words::quoted(tx)), next_step)
        })
    }

    /// The last edit that stands, of those made up to `rev`, and under `name` if there is one.
    pub fn to_undo(&self, rev: u32, name: Option<&str>) -> Option<&Transaction> {
        self.log
            .iter()
            .rfind(|entry| entry.rev <= rev && entry.step == Step::Edit && !entry.undone && entry.is_by(name))
    }

    pub fn to_redo(&self, name: Option<&str>) -> Option<&Transaction> {
        let entry = |rev: &u32| self.after(rev.saturating_sub(1)).next().filter(|entry| entry.rev == *rev);
        self.redoable.iter().rev().map_while(entry).find(|entry| entry.is_by(name))
    }

    /// The edit that undoing or redoing `tx` comes down to, and whether it is to be undone: to undo an
    /// undo is to redo its edit.
    pub fn find(&self, tx: &str, undoing: bool) -> Result<(&Transaction, bool), Refusal> {
        let entry = self.entry(tx)?;
        let (rev, undoing) = match entry.step {
            Step::Edit => (entry.rev, undoing),
            Step::Undo(target) => (target, !undoing),
            Step::Redo(target) => (target, undoing),
        };
        let edit =
            self.log.iter().find(|edit| edit.rev == rev && edit.undone != undoing).ok_or_else(|| {
                let message = format!(
                    "t{rev} is {} undone, or no longer on record.",
                    if undoing { "already" } else { "not" }
                );
                Refusal::new(Code::Conflict, message, "Call get_plan to see how things stand.")
            })?;
        Ok((edit, undoing))
    }

    /// The refusal for a change that overlaps transactions after `rev`, on the entities `shared`.
    pub fn conflict(&self, rev: u32, shared: &[Id], next_step: &str) -> Refusal {
        let touches =
            |entry: &&Transaction| entry.rev > rev && shared.iter().any(|id| entry.diff.0.contains_key(id));
        let later: Vec<&Transaction> = self.log.iter().filter(touches).collect();
        let name = |id: &Id| {
            let entity = later.iter().find_map(|entry| entry.diff.0.get(id)?.entity());
            entity.map_or(id.to_string(), |entity| format!("{} ({id})", entity.name()))
        };
        let changes =
            words::listed(later.iter().map(|entry| format!("{} ({})", entry.tx(), entry.summary)), 5);
        let message = format!(
            "{} changed after revision {rev}, in {changes}.",
            words::listed(shared.iter().map(name), 5)
        );
        Refusal::new(Code::Conflict, message, next_step)
            .with("conflicts", later.iter().map(|entry| entry.tx()).collect::<Vec<_>>())
    }

    /// Refuses `diff` if anything that it touches has changed since `expected`.
    pub fn check_no_overlap(&self, expected: u32, current: u32, diff: &Diff) -> Result<(), Refusal> {
        let next_step = format!("Call get_plan, then try again with expected_rev {current}.");
        if !(self.start..=current).contains(&expected) {
            let message = format!(
                "The plan is at revision {current}, and what changed since {expected} is not on record."
            );
            return Err(Refusal::new(Code::Conflict, message, next_step));
        }
        let later: Vec<&Transaction> = self.log.iter().filter(|entry| entry.rev > expected).collect();
        let shared: Vec<Id> = diff
            .0
            .keys()
            .copied()
            .filter(|id| later.iter().any(|entry| entry.diff.0.contains_key(id)))
            .collect();
        shared.is_empty().ok_or_else(|| self.conflict(expected, &shared, &next_step))
    }
}
