//! A page's side: the server's plan, with the page's own unconfirmed changes on top.

use super::{Change, LENT_IDS, MOST_SELECTED, News, Presence};
use crate::history::{History, Step, Transaction};
use crate::view::Mode;
use crate::{Access, Attendance, Call, Studio};
use leeway_plan::{Diff, Plan, Point, Refusal, file};
use std::cell::OnceCell;
use std::ops::Range;

#[derive(Default)]
pub struct Replica {
    /// What the others know this page's person by.
    pub name: String,
    pub may_edit: bool,
    /// The line to the server is down.
    pub is_cut_off: bool,
    /// The id numbers that it has been lent.
    pub ids: Range<u32>,
    /// Oldest first.
    pub pending: Vec<Change>,
    /// Starts the marks of its changes, and is unlike any other page's.
    tag: String,
    made: u32,
    confirmed: (u32, Plan),
}

impl Replica {
    pub fn new(name: String, may_edit: bool, tag: String, pending: Vec<Change>) -> Self {
        Self { name, may_edit, is_cut_off: false, tag, pending, ..Self::default() }
    }

    /// Sets aside the lent numbers that a diff has used, and gives them.
    pub(crate) fn spend(&mut self, diff: &Diff) -> Range<u32> {
        let used = diff.0.keys().map(|id| id.number).filter(|number| self.ids.contains(number));
        let end = used.max().map_or(self.ids.start, |last| last + 1);
        std::mem::replace(&mut self.ids.start, end)..end
    }

    /// Queues what has just been committed here, and marks it.
    pub(crate) fn queue(
        &mut self,
        (call, log): (&Call, &History),
        entry: &mut Transaction,
        destroys: bool,
        wants_checkpoint: bool,
    ) {
        self.spend(&entry.diff);
        self.made += 1;
        let origin = entry.origin.insert(format!("{}-{:08}", self.tag, self.made)).clone();
        entry.name.get_or_insert_with(|| self.name.clone());
        let Transaction { by, tool, summary, diff, step, keyed, .. } = entry.clone();
        let target = match step {
            Step::Undo(target) | Step::Redo(target) if target > self.confirmed.0 => {
                log.after(target - 1).next().and_then(|edit| edit.origin.clone())
            }
            _ => None,
        };
        let (key, wants_ids) =
            (call.key.as_ref().map(|key| key.id.clone()), self.ids.len() < LENT_IDS as usize / 2);
        self.pending.push(Change {
            origin,
            base: self.confirmed.0,
            by,
            key,
            summary,
            tool,
            diff,
            step,
            target,
            keyed,
            destroys,
            wants_checkpoint,
            wants_ids,
        });
    }
}

impl Studio {
    pub fn hear(&mut self, News { whole, log, checkpoints, last_id }: News, now: f64) -> Result<(), Refusal> {
        let Some(replica) = &mut self.replica else { return Ok(()) };
        match whole {
            Some(text) => {
                let document = file::read(&text)?;
                self.history = History::since(document.rev.saturating_sub(log.len() as u32));
                replica.confirmed = (document.rev, document.plan);
            }
            None => {
                self.history.forget_after(replica.confirmed.0);
                log.iter().for_each(|entry| entry.diff.apply(&mut replica.confirmed.1));
                replica.confirmed.0 += log.len() as u32;
            }
        }
        for entry in log {
            replica.pending.retain(|change| entry.origin.as_ref() != Some(&change.origin));
            self.history.record(entry);
        }
        (self.history.checkpoints, self.last_id) = (checkpoints, self.last_id.max(last_id));
        self.rebase(now);
        Ok(())
    }

    /// Drops a change that the server has answered for, and gives it if it was still pending.
    pub fn settle(&mut self, origin: &str, now: f64) -> Option<Change> {
        let pending = &mut self.replica.as_mut()?.pending;
        let change = pending.remove(pending.iter().position(|change| change.origin == origin)?);
        self.rebase(now);
        Some(change)
    }

    /// A pending change that no longer fits is left off, and stays pending: only the server turns one down.
    fn rebase(&mut self, now: f64) {
        let Some(Replica { confirmed: (rev, plan), pending, name, .. }) = &self.replica else { return };
        self.history.forget_after(*rev);
        let (mut rev, mut home) = (*rev, self.home.after(&Diff::between(self.home.plan(), plan)));
        for change in pending {
            if let Some(finished) =
                change.diff.stale(home.plan()).is_empty().then(|| change.on(&home).ok()).flatten()
            {
                (rev, home) = (rev + 1, finished.home);
                self.history.record(change.as_entry(&self.history, now as u64, name));
            }
        }
        self.history.expire(now as u64);
        match Diff::between(self.home.plan(), home.plan()).is_empty() {
            true => self.rev = rev,
            false => self.replace_home(home, OnceCell::new(), rev),
        }
    }

    pub fn presence(&self, pointer: Option<Point>) -> Presence {
        Presence {
            level: self.view.level(&self.home),
            mode: self.view.mode,
            pointer: pointer.filter(|at| {
                self.view.mode.shows_plan() && leeway_plan::invariants::check_point(*at).is_ok()
            }),
            selection: self.selection.iter().copied().take(MOST_SELECTED).collect(),
            walker: self.view.mode.is_inside().then(|| self.view.walker_in(&self.home)),
            access: if let Attendance::Page(access) = self.attendance { access } else { Access::Ask },
        }
    }

    /// Shows what someone else sees. A rider is followed on foot, since the aid might not fit where they are put.
    pub fn follow(&mut self, other: &Presence) {
        self.view.go_to(&self.home, other.level);
        self.view.mode = if other.mode == Mode::Ride { Mode::Walk } else { other.mode };
        if other.walker.is_some() && other.walker != self.view.walker {
            self.view.place(other.walker);
        }
    }
}
