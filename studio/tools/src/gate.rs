//! The one way through: admit the caller, draft the edit, judge its diff, ask if need be, commit.

use crate::arguments::Shared;
use crate::call::{Frozen, Reply, Stop};
use crate::edit::{self, Drafted};
use crate::history::{Keyed, Transaction};
use crate::job::Job;
use crate::memory::KEY_LIFE_MS;
use crate::requests::Card;
use crate::tool::{Handler, Offered};
use crate::{Access, Attendance, Call, Caller, Grant, Outcome, Studio, Tool, describe, guards, table};
use leeway_plan::diff::Effect;
use leeway_plan::profile::PROFILE;
use leeway_plan::{Class, Code, Refusal, words};
use leeway_rules::{Finding, Pack, Report};
use serde_json::{Value, json};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// An edit's result lists this many resolved and introduced findings; `check_plan` pages through all.
const MOST_ISSUES: usize = 100;
const MOST_SEARCHES: u32 = 3;

/// Stands for a tool with its own arguments, in whatever order their fields came.
fn digest(tool: &str, args: &Value) -> String {
    let mut args = args.clone();
    args.sort_all_objects();
    format!("{tool} {:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(args.to_string()))
}

/// Whether this caller, here, may use the tool at all.
pub(crate) fn admit_place(attendance: Attendance, caller: Caller, tool: &Tool) -> Result<(), Refusal> {
    let forbid =
        |why: &str, next_step| Err(Refusal::new(Code::Forbidden, format!("{} {why}.", tool.name), next_step));
    match (tool.offered, attendance) {
        (Offered::ToThePerson, _) if caller == Caller::Agent => {
            forbid("is for the person alone", "Ask them to do it.")
        }
        (
            Offered::OnThePage | Offered::WhileOneWallIsSelected | Offered::WhileSomethingIsSelected,
            Attendance::Token | Attendance::Approved,
        ) => forbid("needs the studio's page", "Run `leeway serve` and call it there."),
        _ => Ok(()),
    }
}

pub(crate) fn admit(attendance: Attendance, caller: Caller, tool: &Tool) -> Result<(), Refusal> {
    if caller == Caller::Agent && attendance == Attendance::Page(Access::Review) && !tool.is_read_only() {
        let message = format!("Agent access is set to Review, so {} is not allowed.", tool.name);
        return Err(Refusal::new(
            Code::Forbidden,
            message,
            "Say what you would change, or ask the person to choose Ask or Trust.",
        ));
    }
    admit_place(attendance, caller, tool)
}

/// A call that has come as far as it can without changing anything.
enum Judged {
    Answered(Value),
    Ready { drafted: Box<Drafted>, report: Report, shared: Shared, digest: String },
}

impl Studio {
    pub fn run(&mut self, call: &mut Call) -> Outcome {
        let mut result = match self.pass(call) {
            Ok(result) => result,
            Err(Stop::Refused(refusal)) => refusal.to_json(),
            Err(Stop::Fetch(request)) => return Outcome::Fetch(request),
            Err(Stop::Work(job)) => return self.search_again(call, job),
            Err(Stop::Ask(card)) => match self.requests.open(call, *card) {
                Ok(id) => return Outcome::Waiting(id),
                Err(refusal) => refusal.to_json(),
            },
        };
        let plan = self.home.plan();
        if plan.all::<leeway_plan::Underlay>().any(|(_, picture)| !picture.calibrated) {
            let field = if result["ok"] == true { "summary" } else { "message" };
            let said = result[field].as_str().unwrap_or_default();
            result[field] = json!(format!(
                "{said} The picture's scale is unknown, so no size traced from it can be trusted."
            ));
            result["scale"] = json!("unknown");
        }
        Outcome::Done(result)
    }

    /// A search that a change has overtaken is run again, but not for ever. A question is then answered for the
    /// revision that it names, and an edit is refused.
    fn search_again(&self, call: &mut Call, job: Box<Job>) -> Outcome {
        call.searches += 1;
        if let Some(frozen) = call.frozen.take() {
            return self.thawed(frozen).run(call);
        }
        if call.searches > MOST_SEARCHES {
            return Outcome::Done(
                Refusal::new(
                    Code::Conflict,
                    "The plan kept changing while the search ran.",
                    "Try again when the others pause.",
                )
                .to_json(),
            );
        }
        if call.searches > 1 && table::find(&call.tool).is_ok_and(Tool::is_read_only) {
            call.frozen =
                Some(Frozen { plan: self.home.plan().clone(), rev: self.rev, edition: self.edition() });
        }
        Outcome::Work(job)
    }

    fn pass(&mut self, call: &mut Call) -> Result<Value, Stop> {
        // The server counts a key's calls, over all its plans.
        let is_paced = call.caller == Caller::Agent
            && call.key.is_none()
            && matches!(self.attendance, Attendance::Page(_));
        if is_paced && !std::mem::replace(&mut call.is_counted, true) {
            self.pace.call(call.now)?;
        }
        let tool = table::find(&call.tool)?;
        // The person's yes stands, whatever the switch has been set to since.
        if call.approved.is_none() {
            admit(self.attendance, call.caller, tool)?;
            call.key.iter().try_for_each(|key| key.grant.check(Grant::needed_for(tool), tool.name))?;
            if self.is_only_for_viewing() && !tool.is_read_only() {
                return Err(Refusal::new(
                    Code::Forbidden,
                    "This plan was shared with you to view, not to edit.",
                    "Ask its owner for a link to edit, or save a copy.",
                )
                .into());
            }
            self.history.expire(call.now as u64);
            let is_a_retry =
                call.args["idempotency_key"].as_str().is_some_and(|key| self.earlier(call, key).is_some());
            if !tool.is_read_only() && call.args["dry_run"] != true && !is_a_retry {
                self.requests.check_turn(call)?;
            }
        }
        let (drafted, report, shared, digest) = match self.judge(call)? {
            Judged::Answered(result) => return Ok(result),
            Judged::Ready { drafted, report, shared, digest } => (drafted, report, shared, digest),
        };
        if is_paced && call.approved.is_none() && self.requests.same_as(call).is_none() {
            self.pace.edit(call.now)?;
        }
        self.seek_consent(call, &drafted, &report, shared.confirm.as_deref(), &digest)?;
        let keyed = shared.idempotency_key.map(|key| Keyed {
            key: self.scoped(call, &key),
            digest,
            result: Value::Null,
        });
        Ok(self.commit(call, *drafted, report, keyed))
    }

    /// Runs a call, and any search that it needs, on this thread.
    pub fn run_here(&mut self, call: &mut Call) -> Outcome {
        loop {
            match self.run(call) {
                Outcome::Work(job) => call.worked = Some(Some(job.run(&|_| {}))),
                other => return other,
            }
        }
    }

    fn judge(&mut self, call: &Call) -> Result<Judged, Stop> {
        let tool = table::find(&call.tool)?;
        let mut args = call.args.clone();
        let handler = match tool.handler()? {
            Handler::Query(handler) => {
                return Ok(Judged::Answered(handler(self, call, args)?.into_json(self.rev)));
            }
            Handler::Edit(handler) => handler,
        };
        let shared = Shared::split_from(tool.name, &mut args)?;
        let dry_run = shared.dry_run == Some(true);
        let digest = if dry_run { String::new() } else { digest(tool.name, &args) };
        if let Some(earlier) =
            shared.idempotency_key.as_deref().filter(|_| !dry_run).and_then(|key| self.earlier(call, key))
        {
            if earlier.digest != digest {
                let message = "That idempotency_key was already used for a different call.";
                return Err(Refusal::new(Code::Conflict, message, "Use a new key for each new edit.").into());
            }
            return Ok(Judged::Answered(earlier.result.clone()));
        }
        let mut drafted = edit::draft(self, call, handler, args)?;
        if let Some((key, question)) = call.key.as_ref().zip(drafted.destroys.as_ref()) {
            key.grant.check(Grant::Full, &words::quoted(question))?;
        }
        guards::check_locks(call.caller, &self.home, &drafted)?;
        leeway_plan::file::check_counters(self.rev + 1, drafted.finished.last_id)?;
        if let Some(expected) = shared.expected_rev {
            self.history.check_no_overlap(expected, self.rev, &drafted.finished.diff)?;
        }
        let report = Report::new(&drafted.finished.home, Pack::of(drafted.finished.home.plan()));
        match guards::check_rules(self, &report, &drafted) {
            Err(refusal) if call.caller == Caller::Agent => return Err(refusal.into()),
            Err(refusal) => drop(drafted.reply.fields.insert("warning".to_owned(), json!(refusal.message))),
            Ok(()) => {}
        }
        if dry_run {
            let mut reply = self.edit_reply(drafted.reply, &drafted.finished, &report).with("dry_run", true);
            reply.summary = format!("Dry run, nothing saved: {}", reply.summary);
            return Ok(Judged::Answered(reply.with("tx", ()).into_json(self.rev)));
        }
        Ok(Judged::Ready { drafted: Box::new(drafted), report, shared, digest })
    }

    fn earlier(&self, call: &Call, key: &str) -> Option<&Keyed> {
        let key = self.scoped(call, key);
        let logged = self
            .history
            .after(0)
            .rev()
            .filter_map(|entry| Some((entry.by, entry.at as f64, entry.keyed.as_ref()?)));
        let mut all = self.memory.keys().chain(logged);
        all.find(|(by, at, keyed)| *by == call.caller && call.now < at + KEY_LIFE_MS && keyed.key == key)
            .map(|(.., keyed)| keyed)
    }

    fn seek_consent(
        &mut self,
        call: &mut Call,
        drafted: &Drafted,
        report: &Report,
        token: Option<&str>,
        digest: &str,
    ) -> Result<(), Stop> {
        let watched = call.caller == Caller::Agent && self.attendance == Attendance::Page(Access::Ask);
        // A note or a proposed rule changes nothing about the home.
        let only_talk = drafted
            .finished
            .diff
            .0
            .iter()
            .all(|(id, change)| matches!(id.class, Class::Note | Class::Rule) && change.before.is_none());
        // Another aid or standard could make any plan pass.
        let moves_the_goal = call.caller == Caller::Agent
            && !drafted.is_ready_made
            && drafted.finished.diff.0.contains_key(&PROFILE);
        // The person has not seen what a search found for them.
        let is_unseen = call.caller == Caller::Person && drafted.is_found;
        let needs_a_yes =
            drafted.destroys.is_some() || moves_the_goal || is_unseen || (watched && !only_talk);
        if let Some(approved) = &call.approved {
            return Ok(approved.check_still(&Card::for_edit(drafted, self, report))?);
        }
        if !needs_a_yes || self.attendance == Attendance::Approved {
            return Ok(());
        }
        let card = Card::for_edit(drafted, self, report);
        if let Attendance::Page(_) = self.attendance {
            call.reserved = match &mut self.replica {
                Some(replica) => replica.spend(&drafted.finished.diff),
                None => self.last_id + 1..drafted.finished.last_id + 1,
            };
            self.last_id = drafted.finished.last_id;
            return Err(Stop::Ask(Box::new(card)));
        }
        let identity = (call.caller, self.scoped(call, digest), self.rev);
        self.history.touch();
        if token.is_some_and(|word| self.memory.redeem(word, &identity, call.now)) {
            return Ok(());
        }
        let word = self.memory.issue(identity, call.now);
        let stale = if token.is_some() {
            "That token is used, expired, or for another call or revision. "
        } else {
            ""
        };
        let next_step = format!(
            "To go ahead, send the same call again within five minutes with \"confirm\": \"{word}\"."
        );
        let refusal = Refusal::new(
            Code::ConfirmationRequired,
            format!("{stale}{}: {}", card.title, card.detail),
            next_step,
        );
        Err(refusal.with("confirm", &word).with("impact", &card.detail).into())
    }

    fn edit_reply(
        &self,
        mut reply: Reply,
        finished: &leeway_plan::draft::Finished,
        report: &Report,
    ) -> Reply {
        if let Some((id, subject)) =
            reply.subject.and_then(|id| Some((id, describe::entity(&finished.home, id)?)))
        {
            reply = reply.with_json(id.class.noun(), subject);
        }
        for (field, effect) in
            [("created", Effect::Created), ("updated", Effect::Updated), ("deleted", Effect::Deleted)]
        {
            reply =
                reply.with(field, finished.diff.with_effect(effect).map(|(id, _)| id).collect::<Vec<_>>());
        }
        if let Some(changes) = describe::rooms_changed(&self.home, &finished.home) {
            reply.summary += &format!(" {changes}");
        }
        let (resolved, introduced) = (self.report().beyond(report), report.beyond(self.report()));
        let shown = |findings: &[&Finding]| json!(findings[..findings.len().min(MOST_ISSUES)]);
        if let Some(first) = introduced.first().filter(|first| first.severity != leeway_rules::Severity::Info)
        {
            reply.summary += &format!(
                " It introduces {}, first: {}",
                words::count(introduced.len(), "finding"),
                first.message
            );
        }
        reply
            .with_json("issues", json!({"resolved": shown(&resolved), "introduced": shown(&introduced)}))
            .with("score", report.score)
    }

    fn commit(&mut self, call: &Call, drafted: Drafted, report: Report, keyed: Option<Keyed>) -> Value {
        let Drafted { finished, reply, step, destroys, is_macro, .. } = drafted;
        let (summary, at, rev) = (reply.summary.clone(), call.now as u64, self.rev + 1);
        let reply = self.edit_reply(reply, &finished, &report);
        if finished.diff.is_empty() {
            let summary = "Nothing changed: the plan was already so.".to_owned();
            let result = Reply { summary, ..reply }.with("tx", ()).into_json(self.rev);
            if let Some(keyed) = keyed {
                self.memory.keep(call.caller, call.now, Keyed { result: result.clone(), ..keyed });
                self.history.touch();
            }
            return result;
        }
        let result = reply.with("tx", format!("t{rev}")).into_json(rev);
        let (by, tool, keyed) =
            (call.caller, call.tool.clone(), keyed.map(|keyed| Keyed { result: result.clone(), ..keyed }));
        let name = call.key.as_ref().map(|key| key.name.clone());
        let mut entry = Transaction {
            rev,
            at,
            by,
            name,
            origin: None,
            tool,
            summary,
            diff: finished.diff,
            step,
            keyed,
            undone: false,
        };
        let wants_checkpoint = destroys.is_some() || (is_macro && self.home.plan().design().next().is_some());
        if wants_checkpoint {
            self.history.checkpoint_before(&entry);
        }
        self.replica.iter_mut().for_each(|replica| {
            replica.queue((call, &self.history), &mut entry, destroys.is_some(), wants_checkpoint)
        });
        self.history.record(entry);
        self.history.expire(at);
        self.last_id = finished.last_id;
        self.replace_home(finished.home, report.into(), rev);
        result
    }

    /// Keeps each waiting card true to the plan, so that the person approves what will really happen.
    pub(crate) fn reassess_requests(&mut self) {
        for (id, call) in self.requests.waiting_calls() {
            match self.judge(&call) {
                Ok(Judged::Ready { drafted, report, .. }) => {
                    let card = Card::for_edit(&drafted, self, &report);
                    self.requests.revise(id, card);
                }
                Err(Stop::Ask(card)) => self.requests.revise(id, *card),
                Ok(Judged::Answered(result)) => self.requests.settle(id, result),
                Err(Stop::Refused(refusal)) => {
                    let message = format!("The plan changed while the request waited. {}", refusal.message);
                    let is_a_guard = matches!(refusal.code, Code::Locked | Code::RuleViolation);
                    let code = if is_a_guard { refusal.code } else { Code::Conflict };
                    self.requests.settle(id, Refusal { code, message, ..refusal }.to_json());
                }
                // A call that waits has had its answer from the shop already, and needs no search.
                Err(Stop::Fetch(_) | Stop::Work(_)) => {}
            }
        }
    }
}
