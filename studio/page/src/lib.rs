//! The small module that owns the `Studio` in the browser. Its tools are live before the renderer
//! has loaded, and go on answering when no frames are drawn.
#![cfg(target_arch = "wasm32")]

mod agents;
mod assistant;
mod calls;
mod clipboard;
mod dom;
mod edit_dialog;
mod files;
mod findings;
mod jobs;
mod keys;
mod live;
mod net;
mod offer;
mod outline;
mod page;
mod picture;
mod plans;
mod preferences;
mod renderer;
mod repairs;
mod request_bar;
mod rest;
mod rows;
mod shop;
mod storage;
mod top_bar;
mod workers;

use leeway_tools::{Attendance, Studio};
use page::Page;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::MessagePort;

const RETRY_MS: u32 = 5000;

thread_local!(static PAGE: std::cell::Cell<Option<&'static Page>> = const { std::cell::Cell::new(None) });

/// The renderer could not be started.
#[wasm_bindgen(js_name = withoutRenderer)]
pub fn without_renderer(why: &str) {
    PAGE.get().into_iter().for_each(|page| renderer::give_up(page, why));
}

async fn follow_address(page: &'static Page) {
    match page.rest().await {
        Some(rest) => rest.follow_address().await,
        None => dom::set_text("conflict-text", &format!("The shared plan is not open. {}", rest::NOT_LOADED)),
    }
}

/// Loads the stored plan and registers the tools. `port` leads to the renderer.
#[wasm_bindgen]
pub async fn start(port: MessagePort) {
    console_error_panic_hook::set_once();
    let (storage, stored) = storage::Storage::open(plans::last_key()).await;
    plans::keep_to(&storage.key);
    let (document, journal) =
        stored.map_or_else(|| (Studio::sample(), Vec::new()), |stored| (stored.document, stored.journal));
    let mut studio = Studio::new(document, Attendance::Page(top_bar::access()));
    studio.read_journal(journal.iter().map(String::as_str), dom::today());
    studio.address = dom::address();
    let page = Page::new(studio, storage, port);
    PAGE.set(Some(page));
    dom::connect_sheets();
    preferences::connect(page);
    top_bar::connect(page);
    keys::connect(page);
    files::connect_early(page);
    outline::connect(page);
    request_bar::connect(page);
    offer::connect(page);
    storage::watch_other_tabs(page);
    dom::on_click("conflict-close", || dom::set_text("conflict-text", ""));
    dom::on(&gloo::utils::window(), "hashchange", move |_: &web_sys::Event| {
        spawn_local(follow_address(page))
    });
    // No agent may be given the stored plan when another is meant.
    if !dom::fragment().is_empty() || live::was_open() {
        follow_address(page).await;
    }
    agents::register_all(page).await;
    page.refresh();
    dom::mark("tools-ready");
}

/// Loads the rest of the page, and tries again until it is there.
#[wasm_bindgen]
pub async fn finish() {
    let Some(page) = PAGE.get() else { return };
    while page.rest().await.is_none() {
        dom::notify(rest::NOT_LOADED);
        gloo::timers::future::TimeoutFuture::new(RETRY_MS).await;
    }
    dom::mark("page-ready");
}
