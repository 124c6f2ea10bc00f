//! Web workers, and the progress bar that shows while the person waits for one.

use crate::dom;
use futures::StreamExt;
use futures::channel::oneshot;
use futures::future::FutureExt;
use futures::lock::Mutex;
use gloo::events::EventListener;
use std::cell::Cell;
use wasm_bindgen::JsValue;
use web_sys::{Worker, WorkerOptions, WorkerType};

/// A worker that is stopped when it is dropped, as it is with a job that nobody waits for.
struct Hired(Worker);

impl Drop for Hired {
    fn drop(&mut self) {
        self.0.terminate();
    }
}

/// Messages take turns on one worker, which is loaded when it is first needed.
pub struct Queue {
    /// The id of the element that names its script.
    script: &'static str,
    idle: Mutex<Option<Hired>>,
}

thread_local!(static WAITING: Cell<u32> = const { Cell::new(0) });

/// Keeps the progress bar up for as long as it lives.
struct Shown;

impl Drop for Shown {
    fn drop(&mut self) {
        WAITING.set(WAITING.get() - 1);
        dom::element("working").set_hidden(WAITING.get() == 0);
    }
}

/// The person pressed Cancel.
pub struct Cancelled;

impl Queue {
    pub fn new(script: &'static str) -> Self {
        Self { script, idle: Mutex::default() }
    }

    /// A worker sends numbers for its progress, then its answer, or null if it has failed.
    pub async fn run(&self, message: &JsValue, progress: impl Fn(f64)) -> Option<JsValue> {
        let mut idle = self.idle.lock().await;
        let worker = idle.take().or_else(|| {
            let options = WorkerOptions::new();
            options.set_type(WorkerType::Module);
            Worker::new_with_options(&dom::element(self.script).get_attribute("content")?, &options)
                .ok()
                .map(Hired)
        })?;
        let (mut heard, _listeners) = dom::messages(&worker.0, "error");
        worker.0.post_message(message).ok()?;
        loop {
            let data = heard.next().await?.filter(|data| !data.is_null_or_undefined())?;
            let Some(share) = data.as_f64() else {
                *idle = Some(worker);
                return Some(data);
            };
            progress(share);
        }
    }

    /// The same, with a progress bar and a Cancel button.
    pub async fn show(&self, doing: &str, message: &JsValue) -> Result<Option<JsValue>, Cancelled> {
        let (bar, (cancel, cancelled)) = (dom::element("progress"), oneshot::channel());
        let _listener = EventListener::once(&dom::element("cancel"), "click", move |_| {
            cancel.send(()).unwrap_or_default()
        });
        WAITING.set(WAITING.get() + 1);
        let _shown = Shown;
        let _ = bar.remove_attribute("value");
        dom::set_text("doing", doing);
        dom::element("working").set_hidden(false);
        futures::select_biased! {
            done = self.run(message, |share| dom::set(&bar, "value", &share.to_string())).fuse() => Ok(done),
            _ = cancelled.fuse() => Err(Cancelled),
        }
    }
}
