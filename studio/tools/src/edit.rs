//! Runs an edit tool on a draft.

use crate::call::{Handled, Reply, Stop};
use crate::history::Step;
use crate::tool::Handler;
use crate::{Call, Caller, Studio, gate, table};
use leeway_plan::draft::{Finished, Numbers};
use leeway_plan::{Draft, Home, Id, Refusal, Source};
use serde_json::Value;

/// What an edit tool's handler works with.
pub(crate) struct Edit<'a> {
    pub draft: Draft<'a>,
    pub studio: &'a Studio,
    pub call: &'a Call,
    destroys: Option<String>,
    /// It does many things at once, so a checkpoint is saved first.
    pub is_macro: bool,
    /// A search came up with it, so the person sees it first even if they asked.
    pub is_found: bool,
    /// It is a template and nothing else, which may bring its own standard, rules and locks.
    pub is_ready_made: bool,
    pub step: Step,
    /// Every SKU that the call names, so that the shop is asked once.
    pub skus: Vec<String>,
}

impl<'a> Edit<'a> {
    pub fn new(studio: &'a Studio, call: &'a Call) -> Self {
        let lent = studio.replica.as_ref().filter(|_| call.reserved.is_empty()).map(|replica| &replica.ids);
        let draft = Draft::new(
            &studio.home,
            Numbers { reserved: lent.unwrap_or(&call.reserved).clone(), last: studio.last_id },
        );
        Self {
            draft,
            studio,
            call,
            destroys: None,
            is_macro: false,
            is_found: false,
            is_ready_made: false,
            step: Step::Edit,
            skus: Vec::new(),
        }
    }

    /// Marks the edit as one that throws work away, with what to ask.
    pub fn destroy(&mut self, question: &str) {
        self.destroys = Some(
            self.destroys.take().map_or(question.to_owned(), |earlier| format!("{earlier}. {question}")),
        );
    }

    /// Runs one step of a batch or a template.
    pub fn run_step(&mut self, name: &str, args: Value) -> Handled {
        let tool = table::find(name)?;
        gate::admit_place(
            self.studio.attendance,
            if self.is_ready_made { Caller::Person } else { self.call.caller },
            tool,
        )?;
        match tool.handler()? {
            Handler::Edit(handler) if tool.batchable => handler(self, args),
            _ => {
                Err(Refusal::invalid(format!("{name} cannot be a step of a batch."), "Call it by itself.")
                    .into())
            }
        }
    }

    /// Where a size comes from if the caller does not say: a picture, if there is one to trace.
    pub fn source(&self, given: Option<Source>, level: Id) -> Source {
        given.unwrap_or(if self.draft.plan().underlay(level).is_some() {
            Source::Traced
        } else {
            Source::Typed
        })
    }
}

/// A finished draft, before the gate has judged it.
pub(crate) struct Drafted {
    pub finished: Finished,
    pub reply: Reply,
    pub destroys: Option<String>,
    pub is_macro: bool,
    pub is_found: bool,
    pub is_ready_made: bool,
    pub step: Step,
}

pub(crate) fn draft(
    studio: &Studio,
    call: &Call,
    handler: &dyn Fn(&mut Edit, Value) -> Handled,
    args: Value,
) -> Result<Drafted, Stop> {
    let mut edit = Edit::new(studio, call);
    let reply = handler(&mut edit, args)?;
    Ok(Drafted {
        finished: edit.draft.finish()?,
        reply,
        destroys: edit.destroys,
        is_macro: edit.is_macro,
        is_found: edit.is_found,
        is_ready_made: edit.is_ready_made,
        step: edit.step,
    })
}

pub(crate) fn tried(home: &Home, last_id: u32, tool: &str, args: Value) -> Option<Finished> {
    let studio = Studio::around(home, last_id);
    let Handler::Edit(handler) = table::find(tool).and_then(crate::Tool::handler).ok()? else { return None };
    let call = studio.call(Caller::Person, tool, Value::Null, 0.0);
    Some(draft(&studio, &call, handler, args).ok()?.finished)
}

/// `home` as it would be after a person's edit: what a drag shows before it is dropped.
pub fn preview(home: &Home, tool: &str, args: Value) -> Option<Home> {
    Some(tried(home, leeway_plan::file::HIGHEST_COUNT, tool, args)?.home)
}

/// `home` after some calls that a search is trying, unless they disturb something locked.
pub fn applied(home: &Home, calls: &[leeway_rules::Fix]) -> Option<Home> {
    let last_id = home.plan().next_number() - 1;
    let done = tried(home, last_id, "apply_batch", serde_json::json!({"calls": calls}))?;
    leeway_plan::locks::first_disturbed(home, &done.home, &done.diff).is_none().then_some(done.home)
}
