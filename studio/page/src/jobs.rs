//! Runs long searches in web workers: one for the verdict, and one for calls that ask.

use crate::dom;
use crate::page::Page;
use futures::StreamExt;
use futures::channel::oneshot;
use futures::future::{AbortHandle, FutureExt, abortable};
use futures::lock::Mutex;
use gloo::events::EventListener;
use gloo::timers::future::TimeoutFuture;
use leeway_tools::job::{Done, Job};
use std::cell::RefCell;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};

/// A run of edits is searched once, when it pauses for this long.
const PAUSE_MS: u32 = 120;

/// A worker that is stopped when it is dropped, as it is with a job that nobody waits for.
struct Hired(Worker);

impl Drop for Hired {
    fn drop(&mut self) {
        self.0.terminate();
    }
}

/// Jobs take turns on one worker, which is loaded when it is first needed.
#[derive(Default)]
pub struct Queue(Mutex<Option<Hired>>);

impl Queue {
    pub async fn run(&self, job: &Job, progress: impl Fn(f64)) -> Option<Done> {
        let mut idle = self.0.lock().await;
        let worker = idle.take().or_else(|| {
            let options = WorkerOptions::new();
            options.set_type(WorkerType::Module);
            Worker::new_with_options("worker.js", &options).ok().map(Hired)
        })?;
        let (sender, mut heard) = futures::channel::mpsc::unbounded();
        let _listeners = ["message", "error"].map(|event| {
            let sender = sender.clone();
            EventListener::new(&worker.0, event, move |event| {
                drop(sender.unbounded_send(event.dyn_ref::<MessageEvent>().map(MessageEvent::data)));
            })
        });
        worker.0.post_message(&serde_json::to_string(job).ok()?.into()).ok()?;
        let text = loop {
            let data = heard.next().await??;
            match data.as_f64() {
                Some(share) => progress(share),
                None => break data.as_string()?,
            }
        };
        *idle = Some(worker);
        serde_json::from_str(&text).ok()
    }
}

/// The state of the plan to search and, if there is no renderer, the level to draw and its units.
type Wanted = (u64, Option<(leeway_plan::Id, leeway_plan::Units)>);

#[derive(Default)]
pub struct Jobs {
    asked: Queue,
    /// How many asked jobs are running or waiting their turn.
    waiting: std::cell::Cell<u32>,
    background: Queue,
    under_way: RefCell<Option<(Wanted, AbortHandle)>>,
}

/// Keeps the progress bar up for as long as it lives.
struct Shown<'a>(&'a std::cell::Cell<u32>);

impl Drop for Shown<'_> {
    fn drop(&mut self) {
        self.0.set(self.0.get() - 1);
        dom::element("working").set_hidden(self.0.get() == 0);
    }
}

/// The person pressed Cancel.
pub struct Cancelled;

impl Jobs {
    /// Runs a call's job, with a progress bar and a Cancel button.
    pub async fn ask(&self, job: &Job) -> Result<Option<Done>, Cancelled> {
        let (bar, (cancel, cancelled)) = (dom::element("progress"), oneshot::channel());
        let _listener = EventListener::once(&dom::element("cancel"), "click", move |_| {
            cancel.send(()).unwrap_or_default()
        });
        self.waiting.set(self.waiting.get() + 1);
        let _shown = Shown(&self.waiting);
        let _ = bar.remove_attribute("value");
        dom::element("working").set_hidden(false);
        futures::select_biased! {
            done = self.asked.run(job, |share| dom::set(&bar, "value", &share.to_string())).fuse() => Ok(done),
            _ = cancelled.fuse() => Err(Cancelled),
        }
    }
}

/// Starts the search that the verdict waits for, in place of any for an earlier state of the plan.
pub fn follow_plan(page: &'static Page) {
    let (studio, mut under_way) = (page.studio.borrow(), page.jobs.under_way.borrow_mut());
    let drawing = page
        .renderer
        .borrow()
        .is_lost
        .then(|| (studio.view.level(studio.home()), crate::preferences::units()));
    let edition = (studio.edition(), drawing);
    if under_way.as_ref().is_some_and(|(known, _)| *known == edition) {
        return;
    }
    let (search, handle) = abortable(async move {
        TimeoutFuture::new(PAUSE_MS).await;
        let sketch = drawing.map(|(_, units)| page.studio.borrow().drawing_job(units));
        if let Some(job) = sketch
            && let Some(done) = page.jobs.background.run(&job, drop).await
        {
            // The writer has escaped every name.
            dom::element("drawing").set_inner_html(done.svg().unwrap_or_default());
        }
        let Some(job) = page.studio.borrow().review_job() else { return };
        match page.jobs.background.run(&job, drop).await {
            Some(done) => page.studio.borrow_mut().keep(done),
            None => dom::notify("The chair search could not be run. Save the plan and reload the page."),
        }
        page.refresh();
    });
    under_way.replace((edition, handle)).into_iter().for_each(|(_, earlier)| earlier.abort());
    spawn_local(search.map(drop));
}
