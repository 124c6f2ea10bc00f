//! Shows the options that `suggest_repairs` found, each with a button that draws it on the plan.

use crate::page::Page;
use crate::{dom, preferences};
use gloo::events::EventListener;
use leeway_plan::words::count;
use serde_json::{Value, json};
use web_sys::Element;

pub fn list(page: &'static Page, options: &[Value], currency: &str) -> Vec<EventListener> {
    let (list, units) = (dom::emptied("edit-options"), preferences::units());
    let card = |(option, number): (&Value, usize)| {
        let card: Element = dom::add(&list, "section", "");
        let line = |parent: &Element, tag, text: &str| dom::add::<Element>(parent, tag, &units.reword(text));
        let texts = |field: &str| {
            option[field].as_array().into_iter().flatten().filter_map(Value::as_str).collect::<Vec<_>>()
        };
        let cost = option["cost"].as_f64().map_or_default(|cost| format!(" · {cost} {currency}"));
        line(&card, "h3", &format!("Option {number}{cost}"));
        let steps = line(&card, "ol", "");
        for step in option["steps"].as_array().into_iter().flatten() {
            line(&steps, "li", step["says"].as_str().unwrap_or_default());
        }
        line(&card, "p", &format!("It resolves {}.", count(texts("resolves").len(), "problem")));
        for (field, noun, verb) in [
            ("remains", "error", "leaves"),
            ("tasks_left", "task", "does not clear"),
            ("warnings", "warning", "brings"),
        ] {
            texts(field).first().map(|first| {
                line(&card, "p", &format!("It {verb} {}: {first}", count(texts(field).len(), noun)))
            });
        }
        option["builder"].as_str().map(|builder| line(&card, "p", builder));
        let args =
            json!({"summary": option["summary"], "builder": option["builder"], "calls": option["calls"]});
        dom::button(&card, &format!("Show option {number}"), move || page.act("preview_repair", args.clone()))
            .1
    };
    options.iter().zip(1..).map(card).collect()
}
