//! Edits on their way to the server. Each is stored in the browser until it is saved there or shown as a conflict.

use super::{company, stored_as};
use crate::dom;
use crate::page::Page;
use crate::storage::Storage;
use futures::channel::oneshot;
use leeway_plan::{Code, Refusal, words};
use leeway_tools::Caller;
use leeway_tools::live::{Change, ToServer, number};
use serde_json::{Value, json};
use shared_protocol::web::within;

/// How long a call waits to hear that its edit is saved.
const PATIENCE_MS: u32 = 5000;

pub fn pending(page: &Page) -> Vec<Change> {
    page.studio.borrow().replica.as_ref().map_or_default(|replica| replica.pending.clone())
}

/// Sends what a call has just left to be stored, and makes its result say what became of that.
pub async fn send_edit(page: &'static Page, storage: &Storage, mut result: Value) -> Value {
    let change = page.studio.borrow().replica.as_ref().and_then(|replica| replica.pending.last().cloned());
    let Some(change) = change.filter(|_| result["tx"].is_string()) else {
        let state = page.studio.borrow().journal(u32::MAX).checkpoints;
        let checkpoint = page.studio.borrow().checkpoints().last().cloned();
        if let Some(new) = checkpoint.filter(|_| result["checkpoint"].is_object()) {
            let by = if new.by_person { Caller::Person } else { Caller::Agent };
            page.live.send(&ToServer::Checkpoint { name: new.name, by });
        }
        let _ = storage.keep_state(state).await;
        return result;
    };
    let text = page.studio.borrow().to_file();
    let (origin, (waiter, settled)) = (change.origin.clone(), oneshot::channel());
    page.live.waiters.borrow_mut().insert(origin.clone(), waiter);
    let is_kept = storage.post(&change, text).await.is_ok();
    let heard = if page.live.send(&ToServer::Change(change.into())) {
        within(PATIENCE_MS, settled).await
    } else {
        None
    };
    match heard {
        Some(Ok(Some(why))) => {
            return Refusal::new(
                Code::Conflict,
                format!("The edit was not applied. {why}"),
                "Call get_plan, then try again.",
            )
            .to_json();
        }
        Some(Ok(None)) => {
            page.studio.borrow().rev_of(&origin).into_iter().for_each(|rev| number(&mut result, rev))
        }
        _ => {
            let place = if is_kept { "this browser" } else { "this tab, which must stay open" };
            (result["saved"], result["warning"]) = (
                json!(false),
                json!(format!(
                    "The server has not confirmed this edit. It is kept in {place}, and is sent when the server is back."
                )),
            );
        }
    }
    company::show(page);
    result
}

/// Given a plan's id and name: its key here, and what to call a version of it.
fn for_a_copy((plan, name): (String, String)) -> (String, String) {
    (stored_as(&plan), format!("{}, my version", words::shortened(&name, 80)))
}

pub fn settle(page: &'static Page, origin: &str, refusal: Option<String>) {
    let change = page.studio.borrow_mut().settle(origin, dom::today());
    page.live.waiters.borrow_mut().remove(origin).map(|waiter| waiter.send(refusal.clone()));
    let (origin, (plan, name)) =
        (origin.to_owned(), for_a_copy(page.live.plan.borrow().clone().unwrap_or_default()));
    page.refresh();
    company::show(page);
    wasm_bindgen_futures::spawn_local(async move {
        let storage = page.storage.lock().await;
        let Some((change, why)) = change.zip(refusal) else {
            return drop(storage.unpost(&plan, &origin).await);
        };
        let kept = match storage.keep_version(&plan, &change, &name).await {
            Ok(()) => format!(" The plan as you had it is under Plans, as {}.", words::quoted(&name)),
            Err(_) => String::new(),
        };
        let earlier = dom::element("conflict-text").text_content().unwrap_or_default();
        dom::say("conflict-text", format!("{earlier}\nNot applied: {} {why}{kept}", change.summary).trim());
    });
}

/// The session is over, so what was not sent becomes a plan of the browser's own. Says whether there was any.
pub async fn keep_unsent(page: &'static Page, plan: Option<(String, String)>) -> bool {
    let (Some((plan, name)), storage) = (plan.map(for_a_copy), page.storage.lock().await) else {
        return false;
    };
    let unsent = storage.unsent(&plan).await.unwrap_or_default();
    let mut is_kept = false;
    for change in &unsent {
        is_kept = storage.keep_version(&plan, change, &name).await.is_ok();
    }
    is_kept
}
