//! Saving to a file, and taking in plans and pictures that are chosen or dropped.

use crate::page::Page;
use crate::{dom, picture};
use gloo::file::{Blob, File, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use serde_json::json;
use wasm_bindgen_futures::spawn_local;
use web_sys::{DragEvent, Event, FileList, HtmlAnchorElement, HtmlInputElement};

pub fn connect(page: &'static Page) {
    ["save", "rescue"].into_iter().for_each(|button| dom::on_click(button, || save(page)));
    for (button, accept) in [("open", ".json,application/json,image/*"), ("trace", "image/*")] {
        dom::on_click(button, move || {
            let chooser: HtmlInputElement = dom::typed("chooser");
            chooser.set_accept(accept);
            chooser.click();
        });
    }
    dom::on(&dom::element("chooser"), "change", move |_: &Event| {
        let chooser: HtmlInputElement = dom::typed("chooser");
        take(page, chooser.files());
        // Without this, choosing the same file again would do nothing.
        chooser.set_value("");
    });
    let show_target = |shown: bool| dom::element("drop-target").set_hidden(!shown);
    dom::on(&document(), "dragover", move |event: &DragEvent| {
        event.prevent_default();
        show_target(true);
    });
    dom::on(&document(), "dragleave", move |_: &DragEvent| show_target(false));
    dom::on(&document(), "drop", move |event: &DragEvent| {
        event.prevent_default();
        show_target(false);
        take(page, event.data_transfer().and_then(|dropped| dropped.files()));
    });
}

fn save(page: &Page) {
    let url = ObjectUrl::from(Blob::new_with_options(
        page.studio.borrow().to_file().as_str(),
        Some("application/json"),
    ));
    let link: HtmlAnchorElement = dom::create("a");
    link.set_href(&url);
    link.set_download("leeway-plan.json");
    link.click();
    Timeout::new(60_000, move || drop(url)).forget();
}

pub fn take(page: &'static Page, files: Option<FileList>) {
    let Some(file) = files.and_then(|files| files.get(0)).map(File::from) else { return };
    spawn_local(async move {
        if let Err(why) = open(page, &file).await {
            dom::notify(&format!("{} was not opened. {why}", file.name()));
        }
    });
}

async fn open(page: &'static Page, file: &File) -> Result<(), String> {
    leeway_plan::file::check_size(file.size()).map_err(|refusal| refusal.to_string())?;
    if file.raw_mime_type().starts_with("image/") {
        let picture = picture::prepare(file)
            .await
            .map_err(|_| "The browser cannot read it as a picture. Use PNG, JPEG or WebP.")?;
        let level = page.studio.borrow().view.level(page.studio.borrow().home());
        page.call_for_person(
            "set_underlay",
            json!({"name": file.name(), "picture": picture, "level": level}),
        )
        .await;
        page.call_for_person("set_view", json!({"mode": "plan"})).await;
    } else {
        let text = gloo::file::futures::read_as_text(file).await.map_err(|error| error.to_string())?;
        leeway_plan::file::read(&text).map_err(|refusal| refusal.to_string())?;
        crate::dom::element("welcome").set_hidden(true);
        page.call_for_person("open_plan", json!({"name": file.name(), "text": text})).await;
    }
    Ok(())
}
