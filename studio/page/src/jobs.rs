//! Runs long searches in web workers: one for the verdict, and one for calls that ask.

use crate::dom;
use crate::page::Page;
use crate::workers::{Cancelled, Queue};
use futures::future::{AbortHandle, FutureExt, abortable};
use gloo::timers::future::TimeoutFuture;
use leeway_tools::job::{Done, Job};
use std::cell::RefCell;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

/// A run of edits is searched once, when it pauses for this long.
const PAUSE_MS: u32 = 120;

/// The state of the plan to search and, while there is no renderer, the level to draw and its units.
type Wanted = (u64, Option<(leeway_plan::Id, leeway_plan::Units)>);

pub struct Jobs {
    asked: Queue,
    background: Queue,
    under_way: RefCell<Option<(Wanted, AbortHandle)>>,
}

fn packed(job: &Job) -> JsValue {
    serde_json::to_string(job).unwrap_or_default().into()
}

fn unpacked(answer: Option<JsValue>) -> Option<Done> {
    leeway_plan::json::read(&answer?.as_string()?).ok()
}

impl Default for Jobs {
    fn default() -> Self {
        Self { asked: Queue::new("worker"), background: Queue::new("worker"), under_way: RefCell::default() }
    }
}

impl Jobs {
    /// Runs a call's job, with a progress bar and a Cancel button.
    pub async fn ask(&self, job: &Job) -> Result<Option<Done>, Cancelled> {
        self.asked.show("Searching…", &packed(job)).await.map(unpacked)
    }

    async fn run(&self, job: &Job) -> Option<Done> {
        unpacked(self.background.run(&packed(job), drop).await)
    }
}

/// Starts the search that the verdict waits for, in place of any for an earlier state of the plan.
pub fn follow_plan(page: &'static Page) {
    let (studio, mut under_way) = (page.studio.borrow(), page.jobs.under_way.borrow_mut());
    let drawing = (!dom::element("drawing").hidden())
        .then(|| (studio.view.level(studio.home()), crate::preferences::units()));
    let edition = (studio.edition(), drawing);
    if under_way
        .as_ref()
        .is_some_and(|(known, _)| *known == edition || (known.0 == edition.0 && drawing.is_none()))
    {
        return;
    }
    let is_an_edit = under_way.is_some();
    let (search, handle) = abortable(async move {
        if is_an_edit {
            TimeoutFuture::new(PAUSE_MS).await;
        }
        let sketch = drawing.map(|(_, units)| page.studio.borrow().drawing_job(units));
        if let Some(job) = sketch
            && let Some(done) = page.jobs.run(&job).await
        {
            // The writer has escaped every name.
            dom::element("drawing").set_inner_html(done.svg().unwrap_or_default());
        }
        let Some(job) = page.studio.borrow().review_job() else { return };
        match page.jobs.run(&job).await {
            Some(done) => page.studio.borrow_mut().keep(done),
            None => dom::notify("The chair search could not be run. Save the plan and reload the page."),
        }
        page.refresh();
    });
    under_way.replace((edition, handle)).into_iter().for_each(|(_, earlier)| earlier.abort());
    spawn_local(search.map(drop));
}
