//! Runs long searches in web workers: one for the verdict, and one for calls that ask.

use crate::dom;
use crate::page::Page;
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
    pub async fn run(&self, job: &Job) -> Option<Done> {
        let mut idle = self.0.lock().await;
        let worker = idle.take().or_else(|| {
            let options = WorkerOptions::new();
            options.set_type(WorkerType::Module);
            Worker::new_with_options("worker.js", &options).ok().map(Hired)
        })?;
        let ((answer, answered), (fault, failed)) = (oneshot::channel(), oneshot::channel());
        let _listeners = [("message", answer), ("error", fault)].map(|(event, sender)| {
            EventListener::once(&worker.0, event, move |event| {
                drop(
                    sender
                        .send(event.dyn_ref::<MessageEvent>().and_then(|message| message.data().as_string())),
                );
            })
        });
        worker.0.post_message(&serde_json::to_string(job).ok()?.into()).ok()?;
        let text = futures::future::select(answered, failed).await.factor_first().0.ok()??;
        *idle = Some(worker);
        serde_json::from_str(&text).ok()
    }
}

/// The state of the plan to search and, if there is no renderer, the level to draw and its units.
type Wanted = (u64, Option<(leeway_plan::Id, leeway_plan::Units)>);

#[derive(Default)]
pub struct Jobs {
    pub asked: Queue,
    background: Queue,
    under_way: RefCell<Option<(Wanted, AbortHandle)>>,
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
            && let Some(done) = page.jobs.background.run(&job).await
        {
            // The writer has escaped every name.
            dom::element("drawing").set_inner_html(done.svg().unwrap_or_default());
        }
        let Some(job) = page.studio.borrow().review_job() else { return };
        match page.jobs.background.run(&job).await {
            Some(done) => page.studio.borrow_mut().keep(done),
            None => dom::notify("The chair search could not be run. Save the plan and reload the page."),
        }
        page.refresh();
    });
    under_way.replace((edition, handle)).into_iter().for_each(|(_, earlier)| earlier.abort());
    spawn_local(search.map(drop));
}
