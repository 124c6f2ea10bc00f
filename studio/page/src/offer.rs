//! Offers a rule to keep: the reason for a rejection, or one that an agent has proposed. It blocks nothing.

use crate::dom;
use crate::page::Page;
use leeway_plan::{Id, Rule};
use leeway_tools::{Studio, Suggestion};
use serde_json::json;
use std::collections::HashSet;
use web_sys::{Event, HtmlElement, HtmlInputElement, HtmlSelectElement};

#[derive(Default)]
pub struct Offer {
    /// From the last rejection. These come before any proposed rule.
    suggestions: Vec<Suggestion>,
    proposed: Option<Id>,
    /// Proposals that the person has put off. They stay in the rulebook panel.
    put_off: HashSet<Id>,
}

fn field(id: &str) -> HtmlInputElement {
    dom::typed(id)
}

fn chosen() -> usize {
    dom::typed::<HtmlSelectElement>("offer-rule").selected_index().max(0) as usize
}

fn fill(title: &str, options: impl Iterator<Item = String>, name: &str, why: &str) {
    dom::set_text("offer-title", title);
    let list = dom::emptied("offer-rule");
    options.for_each(|words| {
        drop(dom::add::<HtmlElement>(&list, "option", &crate::preferences::units().reword(&words)))
    });
    field("offer-name").set_value(name);
    field("offer-why").set_value(why);
}

impl Offer {
    pub fn suggest(&mut self, suggestions: Vec<Suggestion>) {
        if let Some(first) = suggestions.first() {
            fill(
                "Keep your reason as a rule?",
                suggestions.iter().map(|each| each.words.clone()),
                &first.name,
                "",
            );
        }
        (self.suggestions, self.proposed) = (suggestions, None);
    }

    pub fn show(&mut self, studio: &Studio) {
        let mut rules = studio.home().plan().all::<Rule>();
        let waiting = rules
            .find(|(id, rule)| !rule.adopted && !self.put_off.contains(id))
            .filter(|_| self.suggestions.is_empty());
        let before = std::mem::replace(&mut self.proposed, waiting.map(|(id, _)| id));
        if let Some((_, rule)) = waiting.filter(|_| before != self.proposed) {
            fill(
                "An agent suggests a rule",
                [rule.demand.words(studio.home(), rule.level)].into_iter(),
                &rule.name,
                &rule.why,
            );
        }
        dom::element("offer").set_hidden(self.suggestions.is_empty() && self.proposed.is_none());
    }

    fn close(&mut self) {
        self.suggestions.clear();
        self.put_off.extend(self.proposed.take());
    }
}

pub fn connect(page: &'static Page) {
    dom::on(&dom::element("offer-rule"), "change", move |_: &Event| {
        page.offer
            .borrow()
            .suggestions
            .get(chosen())
            .into_iter()
            .for_each(|each| field("offer-name").set_value(&each.name));
    });
    dom::on_click("offer-no", move || {
        page.offer.borrow_mut().close();
        page.refresh();
    });
    dom::on(&dom::element("offer"), "submit", move |event: &Event| {
        event.prevent_default();
        let (tool, mut args) = match &*page.offer.borrow() {
            Offer { proposed: Some(id), .. } => ("edit_rule", json!({"rule": id, "adopted": true})),
            Offer { suggestions, .. } => {
                ("add_rule", suggestions.get(chosen()).map_or(json!({}), |each| each.args.clone()))
            }
        };
        (args["name"], args["why"]) = (json!(field("offer-name").value()), json!(field("offer-why").value()));
        wasm_bindgen_futures::spawn_local(async move {
            let result = page.call_for_person(tool, args).await;
            if let Some(summary) = result["summary"].as_str() {
                dom::notify(summary);
                page.offer.borrow_mut().suggestions.clear();
                page.refresh();
            }
        });
    });
}
