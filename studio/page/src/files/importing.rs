//! Takes in what is chosen, dropped or linked to, and shows what an import took, guessed and left out.

use super::{convert, dialog};
use crate::page::Page;
use crate::{dom, plans};
use gloo::file::File;
use gloo::utils::document;
use leeway_plan::{file, words};
use leeway_tools::link;
use serde_json::{Value, json};
use wasm_bindgen_futures::spawn_local;
use web_sys::{DragEvent, Element, Event, FileList, HtmlInputElement, HtmlSelectElement};

/// The file whose account is on show, to be read again with other choices.
#[derive(Clone)]
pub struct Last {
    file: File,
    layers: Vec<String>,
    /// The stored plan that it became.
    key: Option<String>,
}

const ROLES: [(&str, &str, &str); 2] =
    [("is_walls", "wall_layers", "Walls"), ("is_openings", "opening_layers", "Doors and windows")];

fn show(name: &str, account: &Value) -> Vec<String> {
    let list = |field: &str| account[field].as_array().into_iter().flatten();
    dom::set_text("import-title", name);
    for part in ["took", "guessed", "left_out"] {
        let lines = dom::emptied(&format!("import-{part}"));
        list(part).filter_map(Value::as_str).for_each(|line| drop(dom::add::<Element>(&lines, "li", line)));
    }
    let (is_a_drawing, has_pages) = (account["unit"].is_string(), account["pages"].as_u64() > Some(1));
    for (id, is_shown) in [
        ("import-drawing", is_a_drawing),
        ("import-pages", has_pages),
        ("import-again", is_a_drawing || has_pages),
    ] {
        dom::element(id).set_hidden(!is_shown);
    }
    dom::typed::<HtmlSelectElement>("import-unit").set_value(account["unit"].as_str().unwrap_or("mm"));
    let rows = dom::emptied("import-layers");
    let row = |(position, layer): (usize, &Value)| {
        let (row, name): (Element, _) =
            (dom::add(&rows, "tr", ""), layer["name"].as_str().unwrap_or_default());
        dom::add::<Element>(&row, "th", name);
        dom::add::<Element>(&row, "td", &layer["lines"].to_string());
        for (role, _, words) in ROLES {
            let tick: HtmlInputElement = dom::add(&dom::add(&row, "td", ""), "input", "");
            tick.set_type("checkbox");
            tick.set_id(&format!("{role}-{position}"));
            tick.set_checked(layer[role] == true);
            dom::set(&tick, "aria-label", &format!("{words} on {name}"));
        }
        name.to_owned()
    };
    let layers = list("layers").enumerate().map(row).collect();
    dom::show_sheet("import");
    layers
}

fn chosen(layers: &[String]) -> Value {
    let page = dom::value("import-page").parse::<usize>().ok();
    let mut choices = json!({"page": page, "unit": dom::value("import-unit")});
    for (role, field, _) in ROLES {
        let is_ticked = |(position, _): &(usize, &String)| {
            dom::typed::<HtmlInputElement>(&format!("{role}-{position}")).checked()
        };
        choices[field] = layers.iter().enumerate().filter(is_ticked).map(|(_, name)| json!(name)).collect();
    }
    choices
}

/// A picture goes under the open plan, and anything else becomes a new one, in place of the untouched plan `earlier`.
pub async fn import(
    page: &'static Page,
    file: File,
    choices: Value,
    earlier: Option<String>,
) -> Result<(), String> {
    let name = file.name();
    let order = json!({"do": "import", "name": name, "choices": choices});
    let answer = super::json(&convert(page, "Reading…", order, file.as_ref()).await?);
    let document =
        file::read(answer["text"].as_str().unwrap_or_default()).map_err(|refusal| refusal.to_string())?;
    let (account, mut key) = (&answer["account"], None);
    match document.plan.underlay(document.plan.entrance_level()).filter(|_| account["pages"].is_u64()) {
        Some((_, underlay)) => {
            let level = page.studio.borrow().view.level(page.studio.borrow().home());
            page.call_for_person(
                "set_underlay",
                json!({"name": name, "picture": underlay.picture, "level": level}),
            )
            .await;
            page.call_for_person("set_view", json!({"mode": "plan"})).await;
        }
        None => {
            let stem = words::shortened(name.rsplit_once('.').map_or(&name, |(stem, _)| stem), 60);
            key =
                plans::open_new(page, &stem, &document, earlier).await.map_err(|error| error.to_string())?;
        }
    }
    if account.is_object() && account["pages"] != 1 {
        dom::typed::<HtmlInputElement>("import-page")
            .set_value(&choices["page"].as_u64().unwrap_or(1).to_string());
        page.files.last.replace(Some(Last { layers: show(&name, account), file, key }));
    }
    Ok(())
}

async fn open(page: &'static Page, file: File) -> Result<(), String> {
    if !file.name().to_lowercase().ends_with(".json") {
        return import(page, file, json!({}), None).await;
    }
    file::check_size(file.size()).map_err(|refusal| refusal.to_string())?;
    let text = gloo::file::futures::read_as_text(&file).await.map_err(|error| error.to_string())?;
    file::read(&text).map_err(|refusal| refusal.to_string())?;
    dom::element("welcome").set_hidden(true);
    page.call_for_person("open_plan", json!({"name": file.name(), "text": text})).await;
    Ok(())
}

fn attempt(name: String, work: impl Future<Output = Result<(), String>> + 'static) {
    spawn_local(async move {
        work.await.unwrap_or_else(|why| dom::notify(&format!("{name} was not opened. {why}")))
    });
}

pub fn take(page: &'static Page, file: Option<web_sys::File>) {
    let Some(file) = file.map(File::from) else { return };
    attempt(file.name(), open(page, file));
}

/// Opens the plan in the address, if there is one, beside the reader's own.
pub async fn follow_link(page: &'static Page) {
    let fragment = dom::fragment();
    if !fragment.starts_with(link::MARKER) {
        return;
    }
    let opened = match link::read(&fragment) {
        Ok(document) => plans::open_new(page, "Shared plan", &document, None).await,
        Err(refusal) => Err(refusal.into()),
    };
    if let Err(why) = opened {
        return dom::notify(&format!("The link was not opened. {why}"));
    }
    // Or a reload would open another copy.
    dom::forget_fragment();
}

pub fn connect(page: &'static Page) {
    dom::on_click("import-done", || dialog("import").close());
    dom::on_click("import-again", move || {
        let Some(Last { file, layers, key }) = page.files.last.borrow().clone() else { return };
        attempt(file.name(), import(page, file, chosen(&layers), key));
    });
    for (button, accept) in [("open", ".json,.ifc,.dxf,.dwg,.sh3d,.pdf,image/*"), ("trace", ".pdf,image/*")] {
        dom::on_click(button, move || {
            let chooser: HtmlInputElement = dom::typed("chooser");
            chooser.set_accept(accept);
            chooser.click();
        });
    }
}

pub fn listen_for_files(page: &'static Page) {
    let take = move |files: Option<FileList>| {
        let file = files.and_then(|files| files.get(0));
        page.with_rest(|rest| rest.take(file));
    };
    dom::on(&dom::element("chooser"), "change", move |_: &Event| {
        let chooser: HtmlInputElement = dom::typed("chooser");
        take(chooser.files());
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
        take(event.data_transfer().and_then(|dropped| dropped.files()));
    });
}
