//! Copy, cut and paste in the panels' text fields. The page does the same for parts of the plan.

use bevy_egui::egui::{Context, Event, OutputCommand};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::ClipboardEvent;

thread_local!(static EVENTS: RefCell<Vec<Event>> = const { RefCell::new(Vec::new()) });

pub fn listen() -> Option<()> {
    let hear = Closure::<dyn Fn(ClipboardEvent)>::new(|event: ClipboardEvent| {
        let text =
            || event.clipboard_data().and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
        if crate::link::canvas().is_some_and(|canvas| canvas.matches("[data-typing]:focus") == Ok(true)) {
            EVENTS.with_borrow_mut(|events| {
                events.push(match &*event.type_() {
                    "copy" => Event::Copy,
                    "cut" => Event::Cut,
                    _ => Event::Paste(text()),
                })
            });
        }
    })
    .into_js_value();
    let document = web_sys::window()?.document()?;
    ["copy", "cut", "paste"]
        .into_iter()
        .try_for_each(|name| document.add_event_listener_with_callback(name, hear.unchecked_ref()).ok())
}

pub fn take_events() -> Vec<Event> {
    EVENTS.take()
}

/// Hands on what a field has copied in this frame.
pub fn flush(context: &Context) {
    let is_text = |command: &mut OutputCommand| matches!(command, OutputCommand::CopyText(_));
    if let (Some(OutputCommand::CopyText(text)), Some(window)) =
        (context.output_mut(|output| output.commands.extract_if(.., is_text).last()), web_sys::window())
    {
        // A page that is not served securely has no clipboard.
        let clipboard = window.navigator().clipboard();
        let _ = (!clipboard.is_undefined()).then(|| clipboard.write_text(&text));
    }
}
