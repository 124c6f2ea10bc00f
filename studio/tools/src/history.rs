//! The changes that can be undone and redone.

use leeway_plan::{Code, Diff, Id, Refusal, words};
use std::collections::VecDeque;

const MOST_KEPT: usize = 1000;

/// What a commit does to the history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Edit,
    /// Takes back the transaction of this revision.
    Undo(u32),
    Redo(u32),
}

pub struct Transaction {
    /// The revision that it made.
    pub rev: u32,
    pub summary: String,
    pub diff: Diff,
    step: Step,
    undone: bool,
}

impl Transaction {
    pub fn tx(&self) -> String {
        format!("t{}", self.rev)
    }
}

pub struct History {
    log: VecDeque<Transaction>,
    /// The revision that the log starts from.
    start: u32,
    /// The revisions undone since the last edit, latest last.
    redoable: Vec<u32>,
}

impl History {
    pub fn since(start: u32) -> Self {
        Self { log: VecDeque::new(), start, redoable: Vec::new() }
    }

    /// Gives the new transaction's `tx`.
    pub fn record(&mut self, rev: u32, summary: String, diff: Diff, step: Step) -> String {
        match step {
            Step::Edit => self.redoable.clear(),
            Step::Undo(target) => self.redoable.push(target),
            Step::Redo(target) => self.redoable.retain(|rev| *rev != target),
        }
        if let Step::Undo(target) | Step::Redo(target) = step {
            self.log
                .iter_mut()
                .filter(|entry| entry.rev == target)
                .for_each(|entry| entry.undone = step == Step::Undo(target));
        }
        if self.log.len() == MOST_KEPT {
            self.start = self.log.pop_front().map_or(self.start, |oldest| oldest.rev);
        }
        let entry = Transaction { rev, summary, diff, step, undone: false };
        let tx = entry.tx();
        self.log.push_back(entry);
        tx
    }

    /// The last edit that stands, of those made up to `rev`.
    pub fn to_undo(&self, rev: u32) -> Option<&Transaction> {
        self.log.iter().rfind(|entry| entry.rev <= rev && entry.step == Step::Edit && !entry.undone)
    }

    pub fn to_redo(&self) -> Option<&Transaction> {
        self.log.iter().rfind(|entry| Some(&entry.rev) == self.redoable.last())
    }

    /// The edit that undoing or redoing `tx` comes down to, and whether it is to be undone: to undo an
    /// undo is to redo its edit.
    pub fn find(&self, tx: &str, undoing: bool) -> Result<(&Transaction, bool), Refusal> {
        let entry =
            self.log.iter().find(|entry| words::same_name(&entry.tx(), tx.trim())).ok_or_else(|| {
                let recent = words::listed(
                    self.log.iter().rev().map(|entry| format!("{} ({})", entry.tx(), entry.summary)),
                    5,
                );
                let next_step = if recent.is_empty() {
                    "No change is on record.".to_owned()
                } else {
                    format!("The latest are: {recent}.")
                };
                Refusal::new(
                    Code::NotFound,
                    format!("There is no transaction {}.", words::quoted(tx)),
                    next_step,
                )
            })?;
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
        if shared.is_empty() { Ok(()) } else { Err(self.conflict(expected, &shared, &next_step)) }
    }
}
