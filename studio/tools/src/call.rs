//! A call on its way through the gate.

use crate::Studio;
use crate::job::{Ask, Done, Job};
use crate::requests::{Card, RequestId};
use leeway_plan::{Caller, Code, Id, Refusal};
use serde::Serialize;
use serde_json::{Map, Value, json};
use shared_protocol::{ShopError, ShopReply, ShopRequest, Via};
use std::ops::Range;

pub type ShopAnswer = Result<(Via, ShopReply), ShopError>;

/// Made by [`Studio::call`](crate::Studio::call). It may be run more than once: again with the
/// shop's answer, and again when the person has approved it.
#[derive(Clone, Debug)]
pub struct Call {
    pub(crate) caller: Caller,
    /// An agent on a server has one.
    pub(crate) key: Option<crate::Key>,
    pub(crate) tool: String,
    pub(crate) args: Value,
    /// Milliseconds since 1970.
    pub(crate) now: f64,
    /// What "the selected wall" and "the last change" meant when the call was made.
    pub(crate) selection: Vec<Id>,
    pub(crate) rev: u32,
    pub(crate) reserved: Range<u32>,
    /// It has been run before, and so has been counted against its caller's pace.
    pub(crate) is_counted: bool,
    /// How many searches it has asked for, and the plan that the last was on, if it is to be answered for that.
    pub(crate) searches: u32,
    pub(crate) frozen: Option<Frozen>,
    /// The card that the person said yes to.
    pub(crate) approved: Option<Box<Card>>,
    /// The answer to an [`Outcome::Fetch`]. A call asks the shop at most once.
    pub shop: Option<ShopAnswer>,
    /// The answer to an [`Outcome::Work`]: `Some(None)` if the job could not be run.
    pub worked: Option<Option<Done>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Frozen {
    pub plan: leeway_plan::Plan,
    pub rev: u32,
    pub edition: u64,
}

#[derive(Debug)]
pub enum Outcome {
    /// The result, whether a success or a failure.
    Done(Value),
    /// Ask the shop this, put its answer in [`Call::shop`], and run the call again.
    Fetch(ShopRequest),
    /// Run this, put what it found in [`Call::worked`], and run the call again.
    Work(Box<Job>),
    /// The call now waits for the person.
    Waiting(RequestId),
}

/// Why a handler did not finish.
#[derive(Debug)]
pub(crate) enum Stop {
    Refused(Refusal),
    Fetch(ShopRequest),
    Work(Box<Job>),
    Ask(Box<Card>),
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Call {
    pub fn with_key(self, key: Option<crate::Key>) -> Self {
        Self { key, ..self }
    }

    /// What a long search found, once it has been run on the plan as it is now.
    pub(crate) fn work(&self, studio: &Studio, ask: Ask) -> Result<&Done, Stop> {
        self.work_on(studio, studio.home().plan(), ask)
    }

    /// The same, on a draft of that plan.
    pub(crate) fn work_on(&self, studio: &Studio, plan: &leeway_plan::Plan, ask: Ask) -> Result<&Done, Stop> {
        match &self.worked {
            Some(Some(done)) if done.edition == studio.edition() => Ok(done),
            Some(None) => Err(self.lost().into()),
            _ => Err(Stop::Work(Box::new(studio.job_on(plan, ask)))),
        }
    }

    pub(crate) fn lost(&self) -> Refusal {
        let message = format!("The search that {} needs could not be run, so there is no answer.", self.tool);
        Refusal::new(
            Code::SearchFailed,
            message,
            "Try again. If it still fails, save the plan and reload the page.",
        )
    }

    /// The shop's answer, once there is one.
    pub(crate) fn ask_shop(&self, request: impl FnOnce() -> ShopRequest) -> Result<(Via, &ShopReply), Stop> {
        match &self.shop {
            None => Err(Stop::Fetch(request())),
            Some(Ok((via, reply))) => Ok((*via, reply)),
            Some(Err(error)) => {
                let next_step = match (request(), error) {
                    (
                        ShopRequest::PlaceOrder { .. },
                        ShopError::TimedOut | ShopError::Dropped | ShopError::Nonsense(_),
                    ) => "The order may have gone through all the same. Ask the shop before ordering again.",
                    _ => {
                        "The plan is unchanged and can still be edited. Try the shop again later, or use add_item."
                    }
                };
                Err(Refusal::new(Code::ShopUnavailable, error.to_string(), next_step).into())
            }
        }
    }
}

/// A handler's success.
pub(crate) struct Reply {
    pub summary: String,
    pub fields: Map<String, Value>,
    /// An entity to describe in the result, as it stands once the edit is finished.
    pub subject: Option<Id>,
}

pub(crate) type Handled = Result<Reply, Stop>;

impl Reply {
    pub fn new(summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), fields: Map::new(), subject: None }
    }

    pub fn with(mut self, field: &str, value: impl Serialize) -> Self {
        self.fields.insert(field.to_owned(), json!(value));
        self
    }

    pub fn with_json(mut self, field: &str, value: Value) -> Self {
        self.fields.insert(field.to_owned(), value);
        self
    }

    pub fn about(self, subject: Id) -> Self {
        Self { subject: Some(subject), ..self }
    }

    pub fn into_json(self, rev: u32) -> Value {
        let head = [("ok", json!(true)), ("summary", json!(self.summary)), ("rev", json!(rev))];
        Value::Object(
            head.into_iter().map(|(field, value)| (field.to_owned(), value)).chain(self.fields).collect(),
        )
    }
}
