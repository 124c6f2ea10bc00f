//! The server's side: judging a page's change, and telling the pages what has been saved.

use super::{Change, LENT_IDS, News};
use crate::call::Reply;
use crate::edit::Drafted;
use crate::history::{Step, Transaction};
use crate::{Caller, Studio, guards};
use leeway_plan::draft::Finished;
use leeway_plan::{Code, Id, Refusal, file, invariants, words};
use leeway_rules::{Pack, Report};
use std::cell::OnceCell;
use std::ops::Range;

/// A whole log would be megabytes for each page that connects.
const LATEST_CHANGES: u32 = 500;

impl Studio {
    /// What has come after a revision or, with none, the whole plan with its latest changes and all since its
    /// oldest checkpoint.
    pub fn news(&self, after: Option<u32>) -> News {
        let start = self
            .checkpoints()
            .iter()
            .map(|checkpoint| checkpoint.rev)
            .fold(self.rev.saturating_sub(LATEST_CHANGES), u32::min);
        let log = self.history.after(after.unwrap_or(start)).cloned().collect();
        News {
            whole: after.is_none().then(|| self.to_file()),
            log,
            checkpoints: self.history.checkpoints.clone(),
            last_id: self.last_id,
        }
    }

    pub fn lend_ids(&mut self) -> Result<Range<u32>, Refusal> {
        file::check_counters(self.rev, self.last_id + LENT_IDS)?;
        self.last_id += LENT_IDS;
        self.history.touch();
        Ok(self.last_id + 1 - LENT_IDS..self.last_id + 1)
    }

    fn overtaken(&self, change: &Change, stale: &[Id]) -> Refusal {
        let things = words::listed(
            stale.iter().filter_map(|id| {
                change
                    .diff
                    .0
                    .get(id)
                    .and_then(|each| each.before.as_ref().or(each.after.as_ref()))
                    .map(|slot| slot.entity.name())
            }),
            4,
        );
        let later = self
            .history
            .after(change.base)
            .rfind(|entry| stale.iter().any(|id| entry.diff.0.contains_key(id)));
        let message = match later {
            Some(entry) => {
                format!("{} changed {things} meanwhile.", entry.name.as_deref().unwrap_or("Someone"))
            }
            None => format!("It builds on an edit to {things} that was not applied."),
        };
        Refusal::new(Code::Conflict, message, "Look at the plan as it is now, and try again.")
    }

    /// Commits a page's change under a name, unless that has been done before. Says if the page needs more ids.
    pub fn accept(&mut self, change: &Change, name: &str, now: f64) -> Result<bool, Refusal> {
        let is_its_retry = |entry: &Transaction| {
            entry
                .keyed
                .as_ref()
                .zip(change.keyed.as_ref())
                .is_some_and(|(old, new)| (&old.key, &old.digest) == (&new.key, &new.digest))
        };
        if self.rev_of(&change.origin).is_some() || self.history.after(change.base).any(is_its_retry) {
            return Ok(change.wants_ids);
        }
        let stale = change.diff.stale(self.home.plan());
        if !stale.is_empty() {
            return Err(self.overtaken(change, &stale));
        }
        change
            .diff
            .0
            .iter()
            .filter_map(|(id, each)| Some((*id, each.after.as_ref()?)))
            .try_for_each(|(id, slot)| invariants::check_slot(id, slot))?;
        let (rev, last_id) =
            (self.rev + 1, change.diff.0.keys().map(|id| id.number).fold(self.last_id, u32::max));
        file::check_counters(rev, last_id)?;
        // A lock or a rule may have come since the page's own gate saw it.
        let drafted = Drafted {
            finished: Finished {
                verbatim: change.step != Step::Edit || change.tool == "open_plan",
                ..change.on(&self.home)?
            },
            reply: Reply::new(""),
            destroys: change.destroys.then(String::new),
            is_macro: false,
            is_found: false,
            is_ready_made: change.tool == "apply_template",
            step: change.step,
        };
        guards::check_locks(change.by, &self.home, &drafted)?;
        let (home, report) = (&drafted.finished.home, OnceCell::new());
        if change.by == Caller::Agent {
            guards::check_rules(
                self,
                report.get_or_init(|| Report::new(home, Pack::of(home.plan()))),
                &drafted,
            )?;
        }
        let mut entry = change.as_entry(&self.history, now as u64, name);
        entry.summary = words::shortened(&entry.summary, 2000);
        if change.wants_checkpoint {
            self.history.checkpoint_before(&entry);
        }
        self.history.record(entry);
        self.history.expire(now as u64);
        self.last_id = last_id;
        self.replace_home(drafted.finished.home, report, rev);
        Ok(change.wants_ids)
    }

    /// The revision that a page's change became.
    pub fn rev_of(&self, origin: &str) -> Option<u32> {
        self.history.rev_of(origin)
    }
}
