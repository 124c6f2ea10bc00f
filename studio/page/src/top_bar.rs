//! The verdict and the agent-access switch.

use crate::dom;
use crate::page::Page;
use leeway_tools::{Access, Attendance, Studio};

use web_sys::{Event, HtmlSelectElement};

/// The state of the plan that the verdict was shown for, and whether its chair search had finished.
#[derive(Default)]
pub struct ShownVerdict(Option<(u64, bool)>);

impl ShownVerdict {
    pub fn show(&mut self, studio: &Studio) {
        let trial = studio.review().map(|review| &review.trial);
        let state = (studio.edition(), trial.is_some());
        if self.0.replace(state) != Some(state) {
            let (chip, (verdict, missing)) = (dom::element("verdict"), studio.report().verdict_with(trial));
            chip.set_text_content(Some(&studio.report().headline(trial)));
            dom::set(&chip, "data-verdict", &leeway_plan::words::word(verdict));
            dom::set(&chip, "aria-busy", &trial.is_none().to_string());
            dom::set(
                &chip,
                "title",
                &missing.iter().map(|missing| &*missing.message).take(8).collect::<Vec<_>>().join("\n"),
            );
        }
    }
}

/// What the switch shows. Each visit starts at Ask.
pub fn access() -> Access {
    match dom::typed::<HtmlSelectElement>("access").value().as_str() {
        "Review" => Access::Review,
        "Trust" => Access::Trust,
        _ => Access::Ask,
    }
}

pub fn connect(page: &'static Page) {
    dom::on(&dom::element("access"), "change", move |_: &Event| {
        page.studio.borrow_mut().attendance = Attendance::Page(access());
        page.refresh();
    });
}
