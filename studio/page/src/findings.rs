//! The findings as a list that a keyboard and a screen reader can use, with or without the renderer.

use crate::page::Page;
use crate::{dom, preferences};
use gloo::events::EventListener;
use leeway_plan::{Units, words};
use web_sys::{Element, Event, HtmlDetailsElement};

const MOST_LISTED: usize = 50;

#[derive(Default)]
pub struct Findings {
    /// The state of the plan that is listed, whether its chair search had finished, and the units.
    of: Option<(u64, bool, Units)>,
    buttons: Vec<EventListener>,
}

impl Findings {
    pub fn show(&mut self, page: &'static Page) {
        let (studio, units) = (page.studio.borrow(), preferences::units());
        let state = Some((studio.edition(), studio.review().is_some(), units));
        if !dom::typed::<HtmlDetailsElement>("findings").open()
            || std::mem::replace(&mut self.of, state) == state
        {
            return;
        }
        let (list, report) =
            (dom::emptied("finding-list"), studio.review().map_or(studio.report(), |review| &review.report));
        let line = |label: &str, text: &str| {
            dom::add::<Element>(&list, "li", &units.reword(&format!("{label}: {text}")))
        };
        self.buttons.clear();
        for finding in report.findings.iter().take(MOST_LISTED) {
            let entry = line(&words::title(&words::word(finding.severity)), &finding.message);
            if let Some((fix, words)) = finding.fix.clone().zip(finding.fix_in_words(studio.home())) {
                let apply = move || {
                    // The button is about to go, and the focus must not go with it.
                    let _ = dom::element("finding-list").focus();
                    page.act(&fix.tool, fix.args.clone());
                };
                self.buttons.push(dom::button(&entry, &units.reword(&words), apply).1);
            }
        }
        for held in studio.review().iter().flat_map(|review| review.trial.hindrances()).take(MOST_LISTED) {
            line(held.first().status.words(), &format!("{}. {}", held.titles(), held.first().why));
        }
        report.missing_facts().iter().for_each(|missing| drop(line("To add", &missing.message)));
        if list.child_element_count() == 0 {
            line("Nothing", "all that Leeway checks is in order.");
        }
    }
}

pub fn connect(page: &'static Page) {
    dom::on(&dom::element("findings"), "toggle", move |_: &Event| page.refresh());
}
