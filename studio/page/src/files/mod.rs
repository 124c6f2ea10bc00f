//! Files and links, in and out. All but Leeway's own format are read and written by the converter, in a worker.

mod exporting;
mod importing;
mod tracing;

pub use importing::{follow_link, take};
pub use tracing::follow_plan;

use crate::dom;
use crate::page::Page;
use crate::workers::Queue;
use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use serde_json::Value;
use std::cell::RefCell;
use wasm_bindgen::JsValue;
use web_sys::{HtmlAnchorElement, HtmlDialogElement};

pub struct Files {
    converter: Queue,
    last: RefCell<Option<importing::Last>>,
}

impl Default for Files {
    fn default() -> Self {
        Self { converter: Queue::new("converter"), last: RefCell::default() }
    }
}

fn json(answer: &JsValue) -> Value {
    answer.as_string().and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
}

/// A failure is the words to tell the person.
async fn convert(page: &Page, doing: &str, order: Value, file: &web_sys::Blob) -> Result<JsValue, String> {
    let message = js_sys::Array::of2(&order.to_string().into(), file);
    let answer = page.files.converter.show(doing, &message).await.map_err(|_| "You cancelled it.")?;
    let answer = answer.ok_or(
        "The converter could not be loaded, or it gave up on this file. Try again, or try a smaller one.",
    )?;
    match answer.as_string().filter(|text| text.starts_with(r#"{"ok":false"#)) {
        Some(_) => Err(["message", "next_step"]
            .map(|part| json(&answer)[part].as_str().unwrap_or_default().to_owned())
            .join(" ")),
        None => Ok(answer),
    }
}

fn own_file(page: &Page) -> Blob {
    Blob::new_with_options(page.studio.borrow().to_file().as_str(), Some("application/json"))
}

fn download(name: &str, contents: Blob) {
    let (url, link) = (ObjectUrl::from(contents), dom::create::<HtmlAnchorElement>("a"));
    link.set_href(&url);
    link.set_download(name);
    link.click();
    Timeout::new(60_000, move || drop(url)).forget();
}

fn dialog(id: &str) -> HtmlDialogElement {
    dom::typed(id)
}

/// Saving must work even if the rest of the page never loads, and a dropped file must not replace the page.
pub fn connect_early(page: &'static Page) {
    for button in ["save", "rescue"] {
        dom::on_click(button, || download("leeway-plan.json", own_file(page)));
    }
    importing::listen_for_files(page);
}

pub fn connect(page: &'static Page) {
    importing::connect(page);
    exporting::connect(page);
    tracing::connect(page);
}
