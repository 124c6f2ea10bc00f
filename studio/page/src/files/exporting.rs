//! The Export sheet: the report, drawings, models, the schedule and a link.

use super::{convert, download, own_file};
use crate::page::Page;
use crate::{dom, preferences};
use gloo::file::Blob;
use gloo::utils::window;
use leeway_plan::words;
use leeway_tools::link::Private;
use serde_json::{Value, json};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Element, Event, HtmlInputElement, HtmlSelectElement};

const CLIENT: [&str; 5] = ["name", "address", "assessor", "visited", "goals"];

fn field(id: &str) -> HtmlInputElement {
    dom::typed(id)
}

fn open(page: &Page) {
    let studio = page.studio.borrow();
    let (home, list) = (studio.home(), dom::emptied("export-level"));
    let client = json!(home.plan().profile().client);
    CLIENT.iter().for_each(|part| {
        field(&format!("client-{part}")).set_value(client[part].as_str().unwrap_or_default())
    });
    for level in home.plan().levels() {
        dom::set(
            &dom::add(&list, "option", home.name(level).unwrap_or_default()),
            "value",
            &level.to_string(),
        );
    }
    list.unchecked_ref::<HtmlSelectElement>().set_value(&studio.view.level(home).to_string());
    dom::emptied("export-result");
    field("link").set_hidden(true);
    dom::show_sheet("export");
}

async fn export(page: &'static Page, name: String) {
    // A detail that has just been typed is saved first.
    drop(page.storage.lock().await);
    let options = json!({
        "report": name.starts_with("report"), "level": dom::value("export-level"), "scale": dom::value("export-scale").parse::<u32>().ok(),
        "units": preferences::units(), "now": dom::today() as u64,
    });
    let (name, plan) = (format!("leeway-{name}"), own_file(page));
    let made =
        convert(page, "Writing…", json!({"do": "export", "name": name, "options": options}), plan.as_ref())
            .await;
    let said = made.map(|bytes| {
        download(&name, Blob::new(bytes.unchecked_into::<js_sys::Uint8Array>().buffer()));
        format!("Saved {name}.")
    });
    dom::set_text("export-result", &said.unwrap_or_else(|why| format!("Nothing was saved. {why}")));
}

async fn copy_link(page: &'static Page) {
    let include: Vec<Private> = Private::ALL
        .into_iter()
        .filter(|part| field(&format!("link-{}", words::word(part))).checked())
        .collect();
    let result = page.call_for_person("export_plan", json!({"include": include})).await;
    let Some(url) = result["url"].as_str() else { return };
    field("link").set_value(url);
    field("link").set_hidden(false);
    field("link").select();
    let is_copied = window().is_secure_context()
        && JsFuture::from(window().navigator().clipboard().write_text(url)).await.is_ok();
    let how = if is_copied { "It is on the clipboard." } else { "Copy it from the box." };
    dom::set_text("export-result", &format!("{} {how}", result["summary"].as_str().unwrap_or_default()));
}

pub fn connect(page: &'static Page) {
    dom::on_click("export-button", move || open(page));
    dom::on_click("copy-link", move || spawn_local(copy_link(page)));
    for part in CLIENT {
        let input = field(&format!("client-{part}"));
        dom::on(&input.clone(), "change", move |_: &Event| {
            page.act("set_client", Value::from_iter([(part, input.value())]))
        });
    }
    dom::on(&dom::element("export"), "click", move |event: &Event| {
        let name =
            event.target().and_then(|target| target.unchecked_into::<Element>().get_attribute("data-file"));
        name.into_iter().for_each(|name| spawn_local(export(page, name)));
    });
}
