//! The findings as a list that a keyboard and a screen reader can use, with or without the renderer.

use crate::page::Page;
use crate::rows::Rows;
use crate::{dom, preferences};
use leeway_plan::{Units, words};
use leeway_rules::Fix;
use web_sys::{Event, HtmlDetailsElement};

const MOST_LISTED: usize = 50;

#[derive(Default)]
pub struct Findings {
    /// The state of the plan that is listed, whether its chair search had finished, and the units.
    of: Option<(u64, bool, Units)>,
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
        let (mut rows, report) =
            (Rows::of("finding-list"), studio.review().map_or(studio.report(), |review| &review.report));
        let line = |rows: &mut Rows, label: &str, text: &str, fix: Option<(&Fix, String)>| {
            let text = units.reword(&format!("{label}: {text}"));
            let key = fix.iter().fold(text.clone(), |key, (fix, _)| format!("{key}{}{}", fix.tool, fix.args));
            rows.add(&key, &|row| {
                row.set_text_content(Some(&text));
                let button = |(fix, words): &(&Fix, String)| {
                    let fix = Fix::clone(fix);
                    let apply = move || {
                        // The button is about to go, and the focus must not go with it.
                        let _ = dom::element("finding-list").focus();
                        page.act(&fix.tool, fix.args.clone());
                    };
                    dom::button(row, &units.reword(words), apply).1
                };
                fix.iter().map(button).collect()
            });
        };
        for finding in report.findings.iter().take(MOST_LISTED) {
            let fix = finding.fix.as_ref().zip(finding.fix_in_words(studio.home()));
            line(&mut rows, &words::title(&words::word(finding.severity)), &finding.message, fix);
        }
        for held in studio.review().iter().flat_map(|review| review.trial.hindrances()).take(MOST_LISTED) {
            line(
                &mut rows,
                held.first().status.words(),
                &format!("{}. {}", held.titles(), held.first().why),
                None,
            );
        }
        report.missing_facts().iter().for_each(|missing| line(&mut rows, "To add", &missing.message, None));
        if rows.is_empty() {
            line(&mut rows, "Nothing", "all that Leeway checks is in order.", None);
        }
    }
}

pub fn connect(page: &'static Page) {
    dom::on_click("verdict", move || {
        if !page.renderer.borrow().send(&leeway_tools::view::ToView::OpenFindings) {
            dom::typed::<HtmlDetailsElement>("findings").set_open(true);
        }
    });
    dom::on(&dom::element("findings"), "toggle", move |_: &Event| page.refresh());
}
