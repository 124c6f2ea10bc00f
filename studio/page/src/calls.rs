//! Takes a call through the studio: fetching from the shop, searching, waiting for the person, and saving.

use crate::dom;
use crate::page::Page;
use crate::storage::Saved;
use futures::channel::oneshot;
use futures::future::{FutureExt, pending};
use gloo::events::EventListener;
use gloo::timers::future::TimeoutFuture;
use leeway_plan::{Code, Refusal};
use leeway_tools::requests::{PATIENCE_MS, RequestId, Requests};
use leeway_tools::{Call, Caller, Outcome, Studio};
use serde_json::{Value, json};
use wasm_bindgen_futures::spawn_local;
use web_sys::AbortSignal;

/// The calls that wait for a request's result.
#[derive(Default)]
pub struct Waiters(Vec<(RequestId, oneshot::Sender<Value>)>);

impl Waiters {
    pub fn wake(&mut self, studio: &Studio) {
        for (id, waiter) in std::mem::take(&mut self.0) {
            match studio.requests.result(id) {
                Some(result) => drop(waiter.send(result.clone())),
                None if waiter.is_canceled() => {}
                None => self.0.push((id, waiter)),
            }
        }
    }
}

pub async fn aborted(signal: Option<&AbortSignal>) {
    let Some(signal) = signal else { return pending().await };
    let (sender, receiver) = oneshot::channel();
    let _listener = EventListener::once(signal, "abort", move |_| sender.send(()).unwrap_or_default());
    if !signal.aborted() {
        let _ = receiver.await;
    }
}

impl Page {
    pub async fn call(
        &'static self,
        caller: Caller,
        tool: &str,
        args: Value,
        signal: Option<AbortSignal>,
    ) -> Value {
        self.see_through(
            None,
            |studio| studio.call(caller, tool, args, dom::today()),
            signal,
            caller == Caller::Person,
        )
        .await
    }

    /// With a `plan`, the call is refused unless the plan of that number is still open. Unless it `is_patient`, it answers PENDING
    /// when the person takes long.
    pub async fn see_through(
        &'static self,
        plan: Option<u32>,
        make: impl FnOnce(&Studio) -> Call,
        signal: Option<AbortSignal>,
        is_patient: bool,
    ) -> Value {
        let started = dom::now();
        let id = match self.drive(plan, make, signal.as_ref()).await {
            Ok(result) => return result,
            Err(id) => id,
        };
        let (sender, mut result) = oneshot::channel();
        self.waiters.borrow_mut().0.push((id, sender));
        self.refresh();
        let patience = async {
            match is_patient {
                false => TimeoutFuture::new(PATIENCE_MS.saturating_sub((dom::now() - started) as u32)).await,
                true => pending().await,
            }
        };
        futures::select_biased! {
            result = result => result.unwrap_or_default(),
            () = aborted(signal.as_ref()).fuse() => {
                let result = self.studio.borrow_mut().requests.release(id);
                self.refresh();
                result
            }
            () = patience.fuse() => Requests::pending(id).to_json(),
        }
    }

    /// A call of the person's own. If it is refused, they are told why.
    pub async fn call_for_person(&'static self, tool: &str, args: Value) -> Value {
        let result = self.call(Caller::Person, tool, args, None).await;
        match result["message"].as_str() {
            Some(message) if result["code"] != "DECLINED" => dom::notify(message),
            None if tool == "checkout" => dom::notify(result["summary"].as_str().unwrap_or_default()),
            _ => result["warning"]
                .as_str()
                .filter(|_| result["saved"] != false)
                .into_iter()
                .for_each(dom::notify),
        }
        self.follow_up(tool, &result).await;
        result
    }

    /// Selects what the person has just made, and shows a storey that they have added.
    pub async fn follow_up(&'static self, tool: &str, result: &Value) {
        let made = |noun: &str| json!([result[noun]["id"]]);
        let (tool, args) = match tool {
            _ if result["tx"].is_null() => return self.refresh(),
            _ if result["copies"].is_array() => ("select", json!({"entities": result["copies"]})),
            "add_room" | "add_opening" | "add_item" => ("select", json!({"entities": made(&tool[4..])})),
            "add_level" => ("set_view", json!({"level": result["level"]["id"]})),
            _ => return self.refresh(),
        };
        self.call(Caller::Person, tool, args, None).await;
    }

    pub fn act(&'static self, tool: &str, args: Value) {
        let tool = tool.to_owned();
        spawn_local(async move { drop(self.call_for_person(&tool, args).await) });
    }

    pub fn approve(&'static self, id: RequestId) {
        let Some(call) = self.studio.borrow_mut().requests.approve(id) else { return };
        let plan = self.studio.borrow().plan_number();
        self.refresh();
        spawn_local(async move {
            if let Ok(result) = self.drive(Some(plan), |_| call, None).await {
                // The caller may have stopped waiting, so the person hears of a failure too.
                result["message"].as_str().into_iter().for_each(dom::notify);
                self.studio.borrow_mut().requests.settle(id, result);
                self.refresh();
            }
        });
    }

    /// Runs a call until it has a result, or has become a request.
    async fn drive(
        &'static self,
        plan: Option<u32>,
        make: impl FnOnce(&Studio) -> Call,
        signal: Option<&AbortSignal>,
    ) -> Result<Value, RequestId> {
        let mut storage = self.storage.lock().await;
        let (mut call, plan) =
            (make(&self.studio.borrow()), plan.unwrap_or(self.studio.borrow().plan_number()));
        loop {
            if self.studio.borrow().plan_number() != plan {
                return Ok(Studio::switched().to_json());
            }
            if signal.is_some_and(AbortSignal::aborted) {
                return Ok(
                    Refusal::new(Code::Declined, "The caller gave up.", "Nothing was changed.").to_json()
                );
            }
            let known = self.studio.borrow().touches();
            let outcome = self.studio.borrow_mut().run(&mut call);
            let mut result = match (outcome, self.rest.get()) {
                // The lock is kept, so that later calls do not overtake this one.
                (Outcome::Done(result), None) if result["code"] == "NOT_LOADED" => match self.rest().await {
                    Some(_) => continue,
                    None => result,
                },
                (Outcome::Done(result), _) => result,
                (Outcome::Waiting(id), _) => return Err(id),
                (Outcome::Work(_) | Outcome::Fetch(_), None) => {
                    unreachable!("those tools come with the rest")
                }
                (Outcome::Work(job), Some(rest)) => {
                    drop(storage);
                    call.worked = futures::select_biased! {
                        done = rest.work(&job).fuse() => match done {
                            Ok(done) => Some(done),
                            Err(_) => return Ok(Refusal::new(Code::Declined, "The person cancelled the search.", "Nothing was changed.").to_json()),
                        },
                        () = aborted(signal).fuse() => None,
                    };
                    storage = self.storage.lock().await;
                    continue;
                }
                (Outcome::Fetch(request), Some(rest)) => {
                    // A slow shop must not hold up other calls.
                    drop(storage);
                    call.shop = Some(rest.ask_shop(&request).await);
                    storage = self.storage.lock().await;
                    continue;
                }
            };
            self.refresh();
            if let Some(rest) =
                self.rest.get().filter(|_| storage.is_live() && self.studio.borrow().touches() != known)
            {
                return Ok(rest.send_edit(&storage, result).await);
            }
            let (text, new_rev, journal) = match self.studio.borrow() {
                studio if studio.touches() == known => return Ok(result),
                studio => (studio.to_file(), studio.rev(), studio.unsaved()),
            };
            let Some(journal) = journal else { return Ok(result) };
            match storage.save(&text, new_rev, journal).await {
                Saved::Yes => self.studio.borrow_mut().mark_saved(new_rev),
                Saved::No => {
                    result["saved"] = json!(false);
                    result["warning"] = json!(
                        "The browser did not store this edit. Ask the person to save the plan to a file."
                    );
                }
                Saved::Overtaken(stored) => {
                    stored.hand_to(&mut self.studio.borrow_mut());
                    self.refresh();
                    // The shop has the order, whatever became of the note of it.
                    if result["order"].is_object() {
                        return Ok(result);
                    }
                    let message =
                        "Another tab changed the plan at the same moment, so this edit was not made.";
                    result =
                        Refusal::new(Code::Conflict, message, "Call get_plan, then try again.").to_json();
                }
            }
            return Ok(result);
        }
    }
}
