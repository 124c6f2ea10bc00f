//! The state that tools work on.

use crate::call::Frozen;
use crate::history::History;
use crate::job::{Comparison, Review};
use crate::memory::Memory;
use crate::pace::Pace;
use crate::requests::Requests;
use crate::tool::Offered;
use crate::view::{Ride, View};
use crate::{Call, Caller, table};
use leeway_plan::file::{self, Document};
use leeway_plan::{Class, Code, Home, Id, Plan, Refusal};
use leeway_rules::{Pack, Report};
use serde_json::Value;
use std::cell::OnceCell;
use std::sync::Arc;

/// How far the person lets agents go, the strictest first. No tool changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Access {
    /// Read only.
    Review,
    /// Every edit waits for the person.
    Ask,
    /// Reversible edits apply at once.
    Trust,
}

/// Who answers when a call needs a yes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attendance {
    /// A person at the page.
    Page(Access),
    /// Nobody: the caller confirms by sending back a token.
    Token,
    /// Nobody, and whoever started the program said yes in advance.
    Approved,
}

pub struct Studio {
    pub(crate) home: Home,
    pub(crate) rev: u32,
    edition: u64,
    plan_number: u32,
    pub(crate) last_id: u32,
    /// Worked out when first wanted, so that tools can go live before a large plan is checked.
    pub(crate) report: OnceCell<Report>,
    /// These three are true of the plan as it is, and go when it changes.
    pub(crate) review: Option<Review>,
    pub(crate) comparison: Option<Arc<Comparison>>,
    pub(crate) ride: Option<Arc<Ride>>,
    pub(crate) history: History,
    pub(crate) selection: Vec<Id>,
    pub(crate) memory: Memory,
    pub(crate) pace: Pace,
    pub requests: Requests,
    pub view: View,
    pub attendance: Attendance,
    /// Where the studio is served, for links.
    pub address: String,
    /// While the plan is one that a server keeps.
    pub replica: Option<crate::live::Replica>,
}

impl Studio {
    pub fn new(document: Document, attendance: Attendance) -> Self {
        Self {
            home: Home::new(document.plan),
            rev: document.rev,
            edition: 0,
            plan_number: 0,
            last_id: document.last_id,
            report: OnceCell::new(),
            review: None,
            comparison: None,
            ride: None,
            history: History::since(document.rev),
            selection: Vec::new(),
            memory: Memory::default(),
            pace: Pace::default(),
            requests: Requests::default(),
            view: View::default(),
            attendance,
            address: crate::link::USUAL_ADDRESS.to_owned(),
            replica: None,
        }
    }

    /// One to try edits in.
    pub(crate) fn around(home: &Home, last_id: u32) -> Self {
        Self { home: home.clone(), last_id, ..Self::new(Document::default(), Attendance::Approved) }
    }

    pub fn sample() -> Document {
        Self::template("flat")
    }

    /// A template's plan, with nothing to undo.
    pub fn template(name: &str) -> Document {
        // No check is run, since a first visit waits for this.
        let made =
            crate::edit::tried(&Home::default(), 0, "apply_template", serde_json::json!({"name": name}));
        made.map_or_default(|made| Document { plan: made.home.plan().clone(), rev: 0, last_id: made.last_id })
    }

    /// Takes up a plan that someone else has saved, with the lines of their journal that are new here.
    /// Says whether those hold a [`Self::snapshot`] that leads to it.
    pub fn adopt<'a>(
        &mut self,
        document: Document,
        journal: impl IntoIterator<Item = &'a str>,
        now: f64,
    ) -> bool {
        self.memory = Memory::default();
        self.last_id = self.last_id.max(document.last_id);
        self.history.forget_after(self.history.saved);
        self.rev = document.rev;
        let has_snapshot = self.take_in(journal, &document.plan, now);
        self.replace_home(Home::new(document.plan), OnceCell::new(), self.rev);
        has_snapshot
    }

    /// Leaves this plan for another, with its own log. What waits for an answer is dropped.
    pub fn switch<'a>(&mut self, document: Document, journal: impl IntoIterator<Item = &'a str>, now: f64) {
        self.requests.forget_answers();
        for (id, _) in self.requests.waiting_calls() {
            self.requests.settle(id, Self::switched().to_json());
        }
        let old = std::mem::replace(self, Self::new(document, self.attendance));
        (self.requests, self.pace, self.edition) = (old.requests, old.pace, old.edition + 1);
        (self.address, self.plan_number) = (old.address, old.plan_number + 1);
        (self.view.placings, self.view.screen) = (old.view.placings + 1, old.view.screen);
        self.read_journal(journal, now);
    }

    pub fn switched() -> Refusal {
        Refusal::new(Code::Conflict, "The person has opened another plan.", "Call get_plan to see it.")
    }

    pub(crate) fn replace_home(&mut self, home: Home, report: OnceCell<Report>, rev: u32) {
        // An unnamed room's id changes with its shape, so the selection follows the place instead.
        let follow = |id: &Id| match self.home.room(*id).filter(|_| id.class == Class::UnnamedRoom) {
            Some(room) => Some(home.room_in_place_of(room)?.id),
            None => home.name(*id).map(|_| *id),
        };
        self.selection = self.selection.iter().filter_map(follow).collect();
        (self.home, self.report, self.rev) = (home, report, rev);
        (self.review, self.comparison, self.ride) = (None, None, None);
        self.view.highlight.entities.retain(|id| self.home.name(*id).is_some());
        self.edition += 1;
        self.view.keep_walker_free(&self.home);
        self.reassess_requests();
    }

    /// `now` is in milliseconds.
    pub fn call(&self, caller: Caller, tool: &str, args: Value, now: f64) -> Call {
        let uses_selection = table::find(tool).is_ok_and(|tool| {
            matches!(tool.offered, Offered::WhileOneWallIsSelected | Offered::WhileSomethingIsSelected)
        });
        let (tool, selection, rev) =
            (tool.to_owned(), if uses_selection { self.selection.clone() } else { Vec::new() }, self.rev);
        Call {
            caller,
            tool,
            args,
            now,
            selection,
            rev,
            reserved: 0..0,
            is_counted: false,
            searches: 0,
            frozen: None,
            key: None,
            approved: None,
            shop: None,
            worked: None,
        }
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    pub fn rev(&self) -> u32 {
        self.rev
    }

    /// Changes whenever the plan does. The revision may not: another tab's plan can have the same one.
    pub fn edition(&self) -> u64 {
        self.edition
    }

    pub fn report(&self) -> &Report {
        self.report.get_or_init(|| Report::new(&self.home, Pack::of(self.home.plan())))
    }

    /// `None` until its job has been run.
    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }

    pub fn selection(&self) -> &[Id] {
        &self.selection
    }

    pub fn document(&self) -> Document {
        Document { plan: self.home.plan().clone(), rev: self.rev, last_id: self.last_id }
    }

    pub(crate) fn thawed(&self, Frozen { plan, rev, edition }: Frozen) -> Self {
        Self { edition, ..Self::new(Document { plan, rev, last_id: self.last_id }, self.attendance) }
    }

    /// Differs for each plan that has been switched to.
    pub fn plan_number(&self) -> u32 {
        self.plan_number
    }

    /// So that one key's or one person's tokens and idempotency keys are not another's.
    pub(crate) fn scoped(&self, call: &Call, word: &str) -> String {
        call.key
            .as_ref()
            .map(|key| &*key.id)
            .or(self.own_name())
            .map_or(word.to_owned(), |scope| format!("{scope} {word}"))
    }

    /// Among several people, a plain undo or redo keeps to the changes under this name.
    pub(crate) fn own_name(&self) -> Option<&str> {
        self.replica.as_ref().map(|replica| &*replica.name)
    }

    /// The plan in Leeway's own format.
    pub fn to_file(&self) -> String {
        file::write(self.home.plan(), self.rev, self.last_id)
    }

    /// The plan as it was at a revision, by running the log backwards.
    pub(crate) fn plan_at(&self, rev: u32) -> Result<Plan, Refusal> {
        let not_on_record = || {
            let next_step = format!("The log runs from revision {} to {}.", self.history.start(), self.rev);
            Refusal::new(
                Code::NotFound,
                format!("The plan as of revision {rev} is not on record."),
                next_step,
            )
        };
        (self.history.start()..=self.rev).contains(&rev).ok_or_else(not_on_record)?;
        let mut plan = self.home.plan().clone();
        for back in self.history.after(rev).rev().map(|entry| entry.diff.reversed()) {
            // The file was changed by hand since.
            if !back.stale(&plan).is_empty() {
                return Err(not_on_record());
            }
            back.apply(&mut plan);
        }
        Ok(plan)
    }
}
