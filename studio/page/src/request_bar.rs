//! Where the person approves or rejects, oldest request first.

use crate::dom;
use crate::page::Page;
use gloo::timers::callback::Timeout;
use leeway_tools::requests::Card;
use leeway_tools::{Caller, Studio};
use web_sys::MouseEvent;

/// How long Approve rests after its card has changed under the person's hand.
const READING_MS: u32 = 700;

#[derive(Default)]
pub struct RequestBar {
    /// The card on show, unless the person has just answered it.
    card: Option<Card>,
    rest: Option<Timeout>,
}

pub fn connect(page: &'static Page) {
    for (button, approves) in [("approve", true), ("reject", false)] {
        dom::on(&dom::element(button), "click", move |event: &MouseEvent| {
            let first = page.studio.borrow().requests.waiting().first().map(|request| request.id);
            // The second half of a double click would answer the next request unread.
            let Some(id) = first.filter(|_| event.detail() <= 1) else { return };
            page.request_bar.borrow_mut().card = None;
            if approves {
                page.approve(id);
            } else {
                let rejected = page.studio.borrow_mut().requests.reject(id);
                let suggestions = rejected.map(|card| page.studio.borrow().suggest_rules(&card));
                page.offer.borrow_mut().suggest(suggestions.unwrap_or_default());
                page.refresh();
            }
        });
    }
}

impl RequestBar {
    pub fn show(&mut self, studio: &Studio) {
        let (bar, waiting) = (dom::element("request"), studio.requests.waiting());
        let card = waiting.first().map(|request| &request.card);
        if self.card.as_ref() != card && std::mem::replace(&mut self.card, card.cloned()).is_some() {
            dom::set_disabled("approve", true);
            self.rest = Some(Timeout::new(READING_MS, || dom::set_disabled("approve", false)));
        }
        bar.set_hidden(waiting.is_empty());
        let Some(request) = waiting.first() else { return };
        let who = match request.key() {
            Some(key) => format!("The agent {} asks", key.name),
            None => {
                if request.caller() == Caller::Agent { "An agent asks" } else { "Please confirm" }.to_owned()
            }
        };
        let queue = if waiting.len() > 1 { format!(" · 1 of {}", waiting.len()) } else { String::new() };
        dom::set_text("request-who", &format!("{who}{queue}"));
        dom::say("request-title", &request.card.title);
        dom::say("request-detail", &request.card.detail);
        bar.set_class_name(if request.card.consequential { "consequential" } else { "" });
    }
}
