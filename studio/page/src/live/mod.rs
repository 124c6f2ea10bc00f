//! A plan that a server keeps: joining it, keeping the line to it, and leaving it.

mod company;
mod outbox;
mod owner;

pub use company::follow_plan;
pub use outbox::send_edit;

use crate::page::Page;
use crate::preferences::By;
use crate::{dom, net, plans};
use futures::StreamExt;
use futures::channel::oneshot;
use futures::future::{AbortHandle, FutureExt, abortable};
use gloo::timers::future::TimeoutFuture;
use gloo::utils::{document, window};
use leeway_tools::live::{News, Other, Replica, ToPage, ToServer};
use leeway_tools::view::ToView;
use leeway_tools::{Caller, Key};
use serde_json::{Value, json};
use shared_protocol::web::within;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, WebSocket};

/// The server beats every ten seconds.
const SILENCE_MS: u32 = 35_000;
const LONGEST_PAUSE_MS: u32 = 4000;

/// It is closed when it is dropped.
struct Line(WebSocket);

impl Drop for Line {
    fn drop(&mut self) {
        let _ = self.0.close();
    }
}

#[derive(Default)]
pub struct Live {
    /// The server's id and name for the plan that is open, and what keeps its line up.
    plan: RefCell<Option<(String, String)>>,
    keeping: RefCell<Option<AbortHandle>>,
    /// Only while the page has caught up.
    socket: RefCell<Option<WebSocket>>,
    /// The calls that wait to hear what became of a change, by its mark.
    waiters: RefCell<HashMap<String, oneshot::Sender<Option<String>>>>,
    others: RefCell<BTreeMap<u32, Other>>,
    followed: Cell<Option<u32>>,
    company: RefCell<company::Company>,
}

impl Live {
    /// Says whether there was a line to send it on.
    fn send(&self, message: &ToServer) -> bool {
        self.socket
            .borrow()
            .as_ref()
            .is_some_and(|socket| socket.send_with_str(&json!(message).to_string()).is_ok())
    }

    fn hang_up(&self, page: &'static Page) {
        self.socket.take();
        page.studio.borrow_mut().replica.iter_mut().for_each(|replica| replica.is_cut_off = true);
        self.waiters.take();
        self.others.take();
        company::show(page);
    }
}

/// The browser's key for what it keeps of a server's plan.
fn stored_as(plan: &str) -> String {
    format!("{}{plan}", crate::storage::LIVE)
}

/// Under this the browser remembers the plan that a secret last opened, for when it no longer does.
fn known_as(secret: &str) -> String {
    format!("opened-{}", secret.chars().rev().take(8).collect::<String>())
}

/// Takes the place of the plan that was open, with any edits from an earlier visit that never reached the server.
async fn enter(page: &'static Page, session: &Value) -> Result<(), String> {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let (plan, mut storage) = (text(&session["plan"]["id"]), page.storage.lock().await);
    if !storage.holds(page.studio.borrow().rev()) {
        return Err(
            "The plan that is open has changes that could not be stored. Download it, then reload the page."
                .to_owned(),
        );
    }
    let (state, pending) = storage.turn_to_live(stored_as(&plan)).await;
    let mut studio = page.studio.borrow_mut();
    studio.switch(Default::default(), state.as_deref(), dom::today());
    studio.replica =
        Some(Replica::new(text(&session["name"]), session["grant"] != "read", dom::fresh_tag(), pending));
    document().set_title(&format!("{} · Leeway", text(&session["plan"]["name"])));
    page.live.plan.replace(Some((plan, text(&session["plan"]["name"]))));
    page.offer.take();
    page.renderer.borrow().send(&ToView::Switched);
    dom::element("welcome").set_hidden(true);
    Ok(())
}

fn catch_up(page: &'static Page, news: News) -> Result<(), String> {
    page.studio.borrow_mut().hear(news, dom::today()).map_err(|refusal| refusal.to_string())?;
    page.refresh();
    Ok(())
}

fn answer(page: &'static Page, number: u32, key: Key, tool: String, args: Value) {
    let (plan, line) = (page.studio.borrow().plan_number(), page.live.socket.borrow().clone());
    spawn_local(async move {
        let result = page
            .see_through(
                Some(plan),
                |studio| studio.call(Caller::Agent, &tool, args, dom::today()).with_key(Some(key)),
                None,
                false,
            )
            .await;
        if *page.live.socket.borrow() == line {
            page.live.send(&ToServer::Answer { number, result });
        }
    });
}

/// One connection, until it drops. `joined` is told once the plan is on screen. An error ends the session.
async fn converse(
    page: &'static Page,
    secret: &str,
    session: &Value,
    joined: &mut Option<oneshot::Sender<()>>,
) -> Result<(), String> {
    let address = format!(
        "{}/api/live?plan={}",
        window().location().origin().unwrap_or_default().replacen("http", "ws", 1),
        session["plan"]["id"].as_str().unwrap_or_default()
    );
    let Ok(line) =
        WebSocket::new_with_str_sequence(&address, &js_sys::Array::of2(&"leeway".into(), &secret.into()))
            .map(Line)
    else {
        return Ok(());
    };
    let (mut heard, _listeners) = dom::messages(&line.0, "close");
    By::Browser
        .remember(&known_as(secret), &json!([session["plan"]["id"], session["plan"]["name"]]).to_string());
    let (mut ids, live) = (None, &page.live);
    // The first news is the whole plan, which may take a slow line long.
    while let Some(Some(text)) = within(
        if live.socket.borrow().is_some() { SILENCE_MS } else { 8 * SILENCE_MS },
        heard.next().map(|data| data??.as_string()),
    )
    .await
    {
        match leeway_plan::json::read(&text)
            .map_err(|_| "The server runs another version of Leeway. Reload the page.")?
        {
            ToPage::Ids(lent) => ids = Some(lent),
            ToPage::News(news) if live.socket.borrow().is_some() => catch_up(page, news)?,
            ToPage::News(news) => {
                if joined.is_some() {
                    enter(page, session).await?;
                }
                // Even one that the server has already is sent again, so that it is settled like any other.
                let unsent = outbox::pending(page);
                catch_up(page, news)?;
                live.socket.replace(Some(line.0.clone()));
                page.studio.borrow_mut().replica.iter_mut().for_each(|replica| replica.is_cut_off = false);
                unsent.into_iter().for_each(|change| _ = live.send(&ToServer::Change(change.into())));
                company::announce(page);
                company::show(page);
                joined.take().map(|joined| joined.send(()));
            }
            ToPage::Settled { origin, refusal } => outbox::settle(page, &origin, refusal),
            ToPage::Here(other) => company::meet(page, other),
            ToPage::Gone(number) => company::part(page, number),
            ToPage::Ask { number, key, tool, args } => answer(page, number, key, tool, args),
            ToPage::Refused(why) if joined.is_some() => return Err(why),
            // A page that was in already keeps trying.
            ToPage::Refused(_) => break,
            ToPage::Beat => company::announce(page),
        }
        if let Some(replica) = page.studio.borrow_mut().replica.as_mut().filter(|_| joined.is_none()) {
            ids.take().into_iter().for_each(|lent| replica.ids = lent);
        }
    }
    Ok(())
}

/// Connects again and again, and gives the reason why it stopped.
async fn keep_up(
    page: &'static Page,
    plan: Option<String>,
    secret: String,
    joined: &mut Option<oneshot::Sender<()>>,
) -> String {
    let (address, mut pause) =
        (format!("api/session{}", plan.as_ref().map_or_default(|plan| format!("?plan={plan}"))), 250);
    loop {
        match net::fetch(("GET", &address), &secret, None, None).await {
            Ok(answer) if answer.status == 200 => {
                if let Err(why) = converse(page, &secret, &answer.body, joined).await {
                    return why;
                }
            }
            Ok(answer) if answer.status < 500 && answer.body["message"].is_string() => {
                let known = By::Browser
                    .recall(&known_as(&secret))
                    .and_then(|text| leeway_plan::json::read(&text).ok());
                let known =
                    known.filter(|(id, _): &(String, String)| plan.as_ref().is_none_or(|plan| plan == id));
                let kept = if outbox::keep_unsent(page, known).await {
                    " Your edits that were not sent are kept under Plans."
                } else {
                    ""
                };
                return format!("{}{kept}", answer.body["message"].as_str().unwrap_or_default());
            }
            _ => {}
        }
        if joined.is_some() {
            return "The server cannot be reached.".to_owned();
        }
        pause = if page.live.socket.borrow().is_some() { 250 } else { LONGEST_PAUSE_MS.min(2 * pause) };
        page.live.hang_up(page);
        TimeoutFuture::new(pause).await;
    }
}

/// Opens a server's plan: the owner's by its id, or the one that a link is for. Returns once that has gone either way.
pub async fn join(page: &'static Page, plan: Option<String>, secret: String) {
    let (joined, outcome) = oneshot::channel();
    let (keeping, handle) = abortable(async move {
        let mut joined = Some(joined);
        let why = keep_up(page, plan, secret, &mut joined).await;
        dom::set_text("conflict-text", &format!("The shared plan is not open. {why}"));
        page.live.keeping.take();
        if page.live.plan.borrow().is_some() {
            plans::return_to_own(page).await;
        }
    });
    page.live.keeping.replace(Some(handle)).into_iter().for_each(|earlier| earlier.abort());
    page.live.hang_up(page);
    spawn_local(keeping.map(drop));
    let _ = outcome.await;
}

/// So that a reload comes back to the same plan. The owner's secret is not copied, so that signing out ends it.
async fn join_and_stay(page: &'static Page, plan: Option<String>, secret: String) {
    By::Tab.remember("live", &json!([plan, plan.is_none().then_some(&secret)]).to_string());
    join(page, plan, secret).await;
}

/// Another plan has been opened in this tab.
pub fn leave(page: &'static Page) {
    By::Tab.remember("live", "");
    page.live.keeping.take().into_iter().for_each(|keeping| keeping.abort());
    page.live.plan.take();
    page.live.hang_up(page);
}

/// Acts on a sign-in link or a shared one in the address. Says whether there was one.
async fn follow_link(page: &'static Page) -> bool {
    let fragment = dom::fragment();
    let Some((kind @ ("#signin" | "#join"), secret)) = fragment.split_once('=') else { return false };
    dom::forget_fragment();
    let secret = secret.trim_end_matches(|letter: char| !letter.is_ascii_alphanumeric()).to_owned();
    if kind == "#join" {
        join_and_stay(page, None, secret).await
    } else {
        owner::sign_in(page, secret).await
    }
    true
}

pub fn connect(page: &'static Page) {
    owner::connect(page);
    dom::on(&window(), "beforeunload", move |event: &Event| {
        if page.studio.borrow().replica.as_ref().is_some_and(|replica| !replica.pending.is_empty()) {
            event.prevent_default();
        }
    });
}

/// Whether this tab had a server's plan open before it was reloaded.
pub fn was_open() -> bool {
    By::Tab.recall("live").is_some_and(|text| !text.is_empty())
}

pub async fn follow_address(page: &'static Page) {
    let earlier: Option<(_, Option<String>)> =
        By::Tab.recall("live").and_then(|text| leeway_plan::json::read(&text).ok());
    if !follow_link(page).await
        && page.live.keeping.borrow().is_none()
        && let Some((plan, secret)) = earlier
        && let Some(secret) = secret.or(Some(owner::secret())).filter(|secret| !secret.is_empty())
    {
        join(page, plan, secret).await;
    }
}
