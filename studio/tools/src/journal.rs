//! The log and the checkpoints as lines of text, for whoever stores them beside the plan.

use crate::checkpoints::Checkpoints;
use crate::history::{Step, Transaction};
use crate::memory::Memory;
use crate::{Caller, Studio};
use leeway_plan::plan::Slot;
use leeway_plan::{Diff, Id, Plan};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// A log that is further behind its plan than this starts again.
const MOST_MISSED: u32 = 100;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Record<'a> {
    Change(Cow<'a, Transaction>),
    /// What stands beside the changes. Each such record replaces the last.
    State {
        checkpoints: Cow<'a, Checkpoints>,
        memory: Cow<'a, Memory>,
    },
    Snapshot {
        rev: u32,
        entities: Cow<'a, BTreeMap<Id, Slot>>,
    },
}

/// What has not been stored yet.
pub struct Unsaved {
    /// Each with its revision, oldest first.
    pub changes: Vec<(u32, String)>,
    pub checkpoints: String,
    /// Changes up to this revision are no longer kept.
    pub start: u32,
}

fn line(record: &Record) -> String {
    serde_json::to_string(record).expect("a record has only string keys")
}

impl Studio {
    /// Changes whenever a call leaves something to store.
    pub fn touches(&self) -> u64 {
        self.history.touches
    }

    /// `None` if all is stored. Call [`Self::mark_saved`] once it is.
    pub fn unsaved(&self) -> Option<Unsaved> {
        self.history.is_unsaved.then(|| self.journal(self.history.saved))
    }

    pub fn changes_on_record(&self) -> usize {
        self.history.after(0).count()
    }

    /// All that is on record after a revision.
    pub fn journal(&self, after: u32) -> Unsaved {
        let changes =
            self.history.after(after).map(|entry| (entry.rev, line(&Record::Change(Cow::Borrowed(entry)))));
        let checkpoints = line(&Record::State {
            checkpoints: Cow::Borrowed(&self.history.checkpoints),
            memory: Cow::Borrowed(&self.memory),
        });
        Unsaved { changes: changes.collect(), checkpoints, start: self.history.start() }
    }

    pub fn mark_saved(&mut self, rev: u32) {
        (self.history.saved, self.history.is_unsaved) = (rev, rev != self.rev);
    }

    /// A line that holds the whole plan. With one in the journal, a change that was made to the plan's file
    /// by other means can be told, and is logged.
    pub fn snapshot(&self) -> String {
        line(&Record::Snapshot { rev: self.rev, entities: Cow::Borrowed(&self.home.plan().slots) })
    }

    /// Takes in stored lines, oldest first.
    pub fn read_journal<'a>(&mut self, lines: impl IntoIterator<Item = &'a str>, now: f64) {
        self.take_in(lines, &self.home.plan().clone(), now);
    }

    /// A later line for a revision replaces an earlier one. Says whether a snapshot leads to `plan`.
    pub(crate) fn take_in<'a>(
        &mut self,
        lines: impl IntoIterator<Item = &'a str>,
        plan: &Plan,
        now: f64,
    ) -> bool {
        // The plan that the log has come to, from its last snapshot on.
        let mut logged: Option<(u32, Plan)> = None;
        for record in lines.into_iter().filter_map(|line| leeway_plan::json::read(line).ok()) {
            match record {
                Record::Change(entry) if entry.rev <= self.rev => {
                    let is_next = |rev: u32| entry.rev == rev + 1;
                    let replaces_one = |rev: u32| (self.history.start() + 1..=rev).contains(&entry.rev);
                    logged = logged.filter(|(rev, _)| is_next(*rev) || replaces_one(*rev));
                    if let Some((rev, plan)) = &mut logged {
                        let replaced = self.history.after(entry.rev - 1).rev().filter(|old| old.rev <= *rev);
                        replaced.for_each(|old| old.diff.reversed().apply(plan));
                        entry.diff.apply(plan);
                        *rev = entry.rev;
                    }
                    self.history.replay(entry.into_owned());
                }
                Record::Snapshot { rev, entities } if rev <= self.rev => {
                    logged = Some((rev, Plan { slots: entities.into_owned() }))
                }
                Record::Change(_) | Record::Snapshot { .. } => {}
                Record::State { checkpoints, memory } => {
                    (self.history.checkpoints, self.memory) = (checkpoints.into_owned(), memory.into_owned());
                }
            }
        }
        let logged = logged.filter(|(rev, _)| self.rev - rev <= MOST_MISSED);
        let stored = logged.as_ref().map_or(self.rev, |(rev, _)| *rev);
        self.history.end_at(stored);
        if let Some((_, old)) = &logged {
            self.log_the_rest(Diff::between(old, plan), stored, now as u64);
        }
        self.history.expire(now as u64);
        // What was made up here is stored with the next change, so that reading writes nothing.
        (self.history.saved, self.history.is_unsaved) = (stored, false);
        logged.is_some()
    }

    /// The file was edited by hand, or the log's last lines were lost.
    fn log_the_rest(&mut self, mut diff: Diff, stored: u32, at: u64) {
        self.rev = self.rev.max(stored.saturating_add((!diff.is_empty()).into()));
        for rev in stored + 1..=self.rev {
            self.history.record(Transaction {
                rev,
                at,
                by: Caller::Person,
                name: None,
                origin: None,
                tool: "open_plan".to_owned(),
                summary: "Changed the file in a way that was not logged.".to_owned(),
                diff: std::mem::take(&mut diff),
                step: Step::Edit,
                keyed: None,
                undone: false,
            });
        }
    }
}
