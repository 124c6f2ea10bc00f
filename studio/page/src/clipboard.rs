//! Copy, cut and paste for parts of the plan. They travel as text, so they go between plans and tabs.

use crate::dom;
use crate::page::Page;
use gloo::utils::{document, window};
use leeway_plan::Point;
use serde_json::json;
use web_sys::ClipboardEvent;

#[derive(Default)]
pub struct Clipboard {
    /// The context menu may not read the system's clipboard, and pastes this.
    copied: String,
    pub pointer: Option<Point>,
}

fn copy(page: &Page) -> Option<String> {
    let text = page.studio.borrow().clip()?;
    page.clipboard.borrow_mut().copied.clone_from(&text);
    dom::say("status", "Copied.");
    Some(text)
}

pub fn copy_from_menu(page: &Page) {
    // A page that is not served securely has no clipboard.
    let clipboard = window().navigator().clipboard();
    let _ = copy(page).filter(|_| !clipboard.is_undefined()).map(|text| clipboard.write_text(&text));
}

pub fn paste(page: &'static Page, text: Option<String>) {
    let args = {
        let (clipboard, studio) = (page.clipboard.borrow(), page.studio.borrow());
        json!({"text": text.as_ref().unwrap_or(&clipboard.copied), "at": clipboard.pointer, "level": studio.view.level(studio.home())})
    };
    page.act("paste", args);
}

pub fn connect(page: &'static Page) {
    for name in ["copy", "cut", "paste"] {
        dom::on(&document(), name, move |event: &ClipboardEvent| {
            let is_typing = document()
                .active_element()
                .is_some_and(|focus| focus.matches("input, [data-typing]") == Ok(true));
            let has_words = name != "paste"
                && window().get_selection().ok().flatten().is_some_and(|words| !words.is_collapsed());
            let Some(data) = event.clipboard_data().filter(|_| !is_typing && !has_words) else { return };
            event.prevent_default();
            match (name, data.files().filter(|files| files.length() > 0)) {
                ("paste", Some(files)) => crate::files::take(page, files.get(0)),
                ("paste", None) => paste(page, data.get_data("text/plain").ok()),
                _ if copy(page).is_some_and(|text| data.set_data("text/plain", &text).is_ok())
                    && name == "cut" =>
                {
                    let ids = page.studio.borrow().selection().to_vec();
                    page.act("soft_delete", json!({"entities": ids}));
                }
                _ => {}
            }
        });
    }
}
