//! Where the person approves or rejects, oldest request first.

use crate::dom;
use crate::page::Page;
use leeway_tools::{Caller, Studio};
use web_sys::MouseEvent;

pub fn connect(page: &'static Page) {
    for (button, approves) in [("approve", true), ("reject", false)] {
        dom::on(&dom::element(button), "click", move |event: &MouseEvent| {
            let first = page.studio.borrow().requests.waiting().first().map(|request| request.id);
            // The second half of a double click would answer the next request unread.
            match first.filter(|_| event.detail() <= 1) {
                Some(id) if approves => page.approve(id),
                Some(id) => {
                    page.studio.borrow_mut().requests.reject(id);
                    page.refresh();
                }
                None => {}
            }
        });
    }
}

pub fn show(studio: &Studio) {
    let (bar, waiting) = (dom::element("request"), studio.requests.waiting());
    bar.set_hidden(waiting.is_empty());
    let Some(request) = waiting.first() else { return };
    let who = if request.caller() == Caller::Agent { "An agent asks" } else { "Please confirm" };
    let queue = if waiting.len() > 1 { format!(" · 1 of {}", waiting.len()) } else { String::new() };
    dom::set_text("request-who", &format!("{who}{queue}"));
    dom::set_text("request-title", &request.card.title);
    dom::set_text("request-detail", &request.card.detail);
    bar.set_class_name(if request.card.consequential { "consequential" } else { "" });
}
