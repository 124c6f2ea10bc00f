//! The agent-access switch and the menu of new plans.

use crate::dom;
use crate::page::Page;
use leeway_tools::{Access, Attendance};
use serde_json::json;
use web_sys::{Event, HtmlSelectElement};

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
    for name in ["blank", "shell", "flat"] {
        dom::on_click(&format!("new-{name}"), move || page.act("apply_template", json!({"name": name})));
    }
}
