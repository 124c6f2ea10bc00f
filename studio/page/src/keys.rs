//! Keys outside the canvas, and which of the canvas's keys the browser must leave alone.

use crate::page::Page;
use crate::{dom, edit_dialog};
use gloo::utils::document;
use serde_json::json;
use std::cell::Cell;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement, KeyboardEvent};

/// Opens what the renderer, a button or a key asks for.
pub fn open(page: &'static Page, what: &str) {
    match what {
        "edit" => edit_dialog::open(page, false),
        "repairs" => {
            edit_dialog::open(page, true);
            dom::element("edit-apply").click();
        }
        "shop" => dom::element("shop-toggle").click(),
        _ => drop(dom::typed::<HtmlDialogElement>("help").show_modal()),
    }
}

pub fn connect(page: &'static Page) {
    let open = move |what| page.with_rest(move |rest| rest.open(what));
    dom::on_click("help-button", move || open("help"));
    // The canvas has keys of its own, which also cancel and undo gestures.
    dom::on(&document(), "keydown", move |event: &KeyboardEvent| {
        let target: Option<Element> = event.target().and_then(|target| target.dyn_into().ok());
        if target.is_some_and(|target| target.matches("input, select, canvas, dialog, dialog *") == Ok(true))
        {
            return;
        }
        match (event.key().to_lowercase().as_str(), event.ctrl_key() || event.meta_key()) {
            ("escape", _) => return page.act("select", json!({"entities": []})),
            ("z", true) => page.act(if event.shift_key() { "redo" } else { "undo" }, json!({})),
            ("y", true) => page.act("redo", json!({})),
            ("e", false) if !event.alt_key() => open("edit"),
            ("?", false) => open("help"),
            _ => return,
        }
        event.prevent_default();
    });
    // A slow renderer cannot say in time that a size is being typed, so that is told from the keys.
    let (canvas, is_in_a_size) = (dom::element("view"), Cell::new(false));
    dom::on(&canvas, "keydown", move |event: &KeyboardEvent| {
        let (key, command) = (event.key(), event.ctrl_key() || event.meta_key());
        let is_ours = match &*key {
            "a" | "d" | "y" => command,
            "Tab" => is_in_a_size.get() || dom::element("view").has_attribute("data-typing"),
            // Some browsers start a search on these.
            "'" | "/" => !command,
            _ => false,
        };
        is_in_a_size.set(
            key.starts_with(|letter: char| letter.is_ascii_digit())
                || (is_in_a_size.get() && !["Enter", "Escape", "Tab"].contains(&&*key)),
        );
        if is_ours {
            event.prevent_default();
        }
    });
    // On the canvas these pan and zoom the plan.
    for gesture in ["contextmenu", "wheel"] {
        dom::on(&canvas, gesture, web_sys::Event::prevent_default);
    }
}
