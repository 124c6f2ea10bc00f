//! Calls that wait for the person's yes or no. Only the page answers them; no tool does.

use crate::edit::Drafted;
use crate::{Call, Caller, Studio, describe};
use leeway_plan::diff::Effect;
use leeway_plan::profile::PROFILE;
use leeway_plan::{Code, Diff, Refusal, words};
use leeway_rules::{Report, Severity};
use serde_json::Value;
use std::collections::VecDeque;

/// The findings of each sort that a card spells out.
const MOST_NAMED: usize = 3;
/// More things than this are counted, not named.
const MOST_NAMED_THINGS: usize = 6;
const MOST_SETTLED: usize = 100;
/// Agents give up on a call at about 30 s.
pub const PATIENCE_MS: u32 = 25_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RequestId(u32);

impl std::fmt::Display for RequestId {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "q{}", self.0)
    }
}

/// What the person is shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub title: String,
    pub detail: String,
    /// Whether it loses work or spends money.
    pub consequential: bool,
    pub diff: Diff,
}

impl Card {
    /// Refuses if a change has slipped in between the person's yes and the call's turn.
    pub(crate) fn check_still(&self, now: &Self) -> Result<(), Refusal> {
        let message = "The plan changed just as the request was approved, so it was not carried out.";
        (self == now).ok_or_else(|| Refusal::new(Code::Conflict, message, "Send it again."))
    }

    pub(crate) fn for_edit(drafted: &Drafted, studio: &Studio, after: &Report) -> Self {
        let before = studio.report();
        let diff = drafted.finished.diff.clone();
        let gone = if drafted.destroys.is_some() { "You would lose" } else { "Removes" };
        let tallies = [(gone, Effect::Deleted), ("Adds", Effect::Created), ("Changes", Effect::Updated)].map(
            |(verb, effect)| {
                let things = diff
                    .with_effect(effect)
                    .filter(|(id, _)| *id != PROFILE)
                    .filter_map(|(_, change)| change.entity());
                let is_few = diff.0.len() <= MOST_NAMED_THINGS && drafted.destroys.is_none();
                (
                    verb,
                    if is_few {
                        words::listed(things.map(|thing| thing.name()), MOST_NAMED_THINGS)
                    } else {
                        diff.tally(effect)
                    },
                )
            },
        );
        let mut sentences: Vec<String> = tallies
            .iter()
            .filter(|(_, tally)| !tally.is_empty())
            .map(|(verb, tally)| format!("{verb} {tally}."))
            .collect();
        sentences.extend(describe::profile_changed(
            studio.home().plan().profile(),
            drafted.finished.home.plan().profile(),
        ));
        sentences.extend(describe::rooms_changed(studio.home(), &drafted.finished.home));
        for (verb, findings) in [("Resolves", before.beyond(after)), ("Introduces", after.beyond(before))] {
            let findings: Vec<_> =
                findings.into_iter().filter(|finding| finding.severity != Severity::Info).collect();
            if !findings.is_empty() && drafted.destroys.is_none() {
                let messages: Vec<&str> =
                    findings.iter().take(MOST_NAMED).map(|finding| finding.message.as_str()).collect();
                let more = if findings.len() > MOST_NAMED { " …" } else { "" };
                sentences.push(format!(
                    "
{verb} {}: {}{more}",
                    words::count(findings.len(), "finding"),
                    messages.join(" ")
                ));
            }
        }
        let notes = drafted.reply.fields.get("notes").and_then(Value::as_array).into_iter().flatten();
        sentences.extend(notes.filter_map(Value::as_str).map(|note| format!("\n{note}")));
        let title = drafted.destroys.clone().unwrap_or_else(|| as_proposal(&drafted.reply.summary));
        Self { title, detail: sentences.join(" "), consequential: drafted.destroys.is_some(), diff }
    }
}

/// A summary says what was done ("Added Sofa."); a card asks for it ("Add Sofa").
fn as_proposal(summary: &str) -> String {
    const VERBS: [(&str, &str); 21] = [
        ("Traced", "Trace"),
        ("Furnished", "Furnish"),
        ("Generated", "Generate"),
        ("Aligned", "Align"),
        ("Copied", "Copy"),
        ("Joined", "Join"),
        ("Mirrored", "Mirror"),
        ("Turned", "Turn"),
        ("Renamed", "Rename"),
        ("Named", "Name"),
        ("Added", "Add"),
        ("Applied", "Apply"),
        ("Changed", "Change"),
        ("Extended", "Extend"),
        ("Moved", "Move"),
        ("Placed", "Place"),
        ("Redid", "Redo"),
        ("Restored", "Restore"),
        ("Scaled", "Scale"),
        ("Shortened", "Shorten"),
        ("Undid", "Undo"),
    ];
    // The card's detail says what a batch does.
    let batch = summary.split_once(':').filter(|_| summary.starts_with("Applied"));
    let summary = batch.map_or(summary, |(steps, _)| steps).trim_end_matches('.');
    let asked = VERBS.iter().find_map(|(done, wish)| Some(format!("{wish}{}", summary.strip_prefix(done)?)));
    asked.unwrap_or_else(|| summary.to_owned())
}

pub struct Request {
    pub id: RequestId,
    pub card: Card,
    call: Call,
    /// The calls that still want it. A resent call joins the card that is already there.
    holders: u32,
}

impl Request {
    pub fn caller(&self) -> Caller {
        self.call.caller
    }

    pub fn key(&self) -> Option<&crate::Key> {
        self.call.key.as_ref()
    }
}

#[derive(Default)]
pub struct Requests {
    last: u32,
    waiting: Vec<Request>,
    /// Those that have left the bar, with their caller's key, and their result once they have one.
    answered: VecDeque<(RequestId, Option<crate::Key>, Option<Value>)>,
}

impl Requests {
    /// Oldest first.
    pub fn waiting(&self) -> &[Request] {
        &self.waiting
    }

    /// The one that an agent has waiting.
    pub(crate) fn agents(&self) -> Option<&Request> {
        self.waiting.iter().find(|request| request.caller() == Caller::Agent)
    }

    pub(crate) fn same_as(&self, call: &Call) -> Option<usize> {
        self.waiting.iter().position(|Request { call: other, .. }| {
            (other.caller, &other.key, &other.tool, &other.args, &other.selection)
                == (call.caller, &call.key, &call.tool, &call.args, &call.selection)
        })
    }

    /// An agent makes one proposal at a time. Sending that one again is no second.
    pub(crate) fn check_turn(&self, call: &Call) -> Result<(), Refusal> {
        let Some(first) =
            self.agents().filter(|_| call.caller == Caller::Agent && self.same_as(call).is_none())
        else {
            return Ok(());
        };
        let message = format!(
            "Nothing else can be changed while a proposal waits for the person: {}.",
            first.card.title
        );
        let next_step = format!(
            "Call check_proposal with \"{}\" until it is answered. Several changes can go in one apply_batch.",
            first.id
        );
        Err(Refusal::new(Code::Conflict, message, next_step).with("waiting", first.id.to_string()))
    }

    pub(crate) fn open(&mut self, call: &Call, card: Card) -> Result<RequestId, Refusal> {
        if let Some(position) = self.same_as(call) {
            self.waiting[position].holders += 1;
            return Ok(self.waiting[position].id);
        }
        self.check_turn(call)?;
        self.last += 1;
        self.waiting.push(Request { id: RequestId(self.last), card, call: call.clone(), holders: 1 });
        Ok(RequestId(self.last))
    }

    fn take(&mut self, id: RequestId) -> Option<Request> {
        let position = self.waiting.iter().position(|request| request.id == id)?;
        if self.answered.len() == MOST_SETTLED {
            self.answered.pop_front();
        }
        self.answered.push_back((id, self.waiting[position].call.key.clone(), None));
        Some(self.waiting.remove(position))
    }

    /// Gives the approved call. Run it, then [`settle`](Self::settle) the request with its result.
    pub fn approve(&mut self, id: RequestId) -> Option<Call> {
        self.take(id).map(|request| Call { approved: Some(Box::new(request.card)), ..request.call })
    }

    /// Gives the card that was rejected.
    pub fn reject(&mut self, id: RequestId) -> Option<Card> {
        let card = self.take(id)?.card;
        let message = format!("The person rejected the request: {}.", card.title);
        let next_step = "Nothing was changed. Ask them what they would prefer, and do not send it again as it is. They may keep their reason as a rule: see get_rulebook.";
        self.settle(id, Refusal::new(Code::Declined, message, next_step).to_json());
        Some(card)
    }

    /// One caller has aborted. The request goes when the last one has.
    pub fn release(&mut self, id: RequestId) -> Value {
        let result = Refusal::new(
            Code::Declined,
            "The caller withdrew the request.",
            "Send it again if it is still wanted.",
        )
        .to_json();
        if let Some(request) = self.waiting.iter_mut().find(|request| request.id == id) {
            request.holders -= 1;
            if request.holders == 0 {
                self.settle(id, result.clone());
            }
        }
        result
    }

    pub fn settle(&mut self, id: RequestId, result: Value) {
        self.take(id);
        if let Some((.., slot)) = self.answered.iter_mut().find(|(answered, ..)| *answered == id) {
            *slot = Some(result);
        }
    }

    pub fn result(&self, id: RequestId) -> Option<&Value> {
        self.answered.iter().find(|(answered, ..)| *answered == id)?.2.as_ref()
    }

    /// What a call answers when it has waited as long as it can.
    pub fn pending(id: RequestId) -> Refusal {
        let next_step = format!(
            "Do not send it again. Tell the person that it waits in the request bar, then call check_proposal with \"{id}\"."
        );
        Refusal::new(Code::Pending, "The person has not answered yet.", next_step)
            .with("proposal", id.to_string())
    }

    /// Among those that were made with the same key, or with none.
    pub(crate) fn find(&self, name: &str, call: &Call) -> Option<RequestId> {
        let waiting = self.waiting.iter().map(|request| (request.id, &request.call.key));
        let mut all = waiting.chain(self.answered.iter().map(|(id, key, _)| (*id, key)));
        all.find(|(id, key)| **key == call.key && words::same_name(&id.to_string(), name.trim()))
            .map(|(id, _)| id)
    }

    /// One that is being carried out still needs its place.
    pub(crate) fn forget_answers(&mut self) {
        self.answered.retain(|(.., result)| result.is_none());
    }

    pub(crate) fn waiting_calls(&self) -> Vec<(RequestId, Call)> {
        self.waiting.iter().map(|request| (request.id, request.call.clone())).collect()
    }

    pub(crate) fn revise(&mut self, id: RequestId, card: Card) {
        if let Some(request) = self.waiting.iter_mut().find(|request| request.id == id) {
            request.card = card;
        }
    }
}
