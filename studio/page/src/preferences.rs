//! Units, theme and 3D quality, and other small things that this browser remembers.

use crate::dom;
use crate::page::Page;
use gloo::utils::{document_element, window};
use leeway_plan::Units;
use leeway_tools::view::Preferences;
use web_sys::{Event, HtmlSelectElement, MediaQueryList};

/// Who remembers something.
#[derive(Clone, Copy)]
pub enum By {
    Browser,
    Tab,
}

impl By {
    fn store(self) -> Option<web_sys::Storage> {
        match self {
            Self::Browser => window().local_storage().ok()?,
            Self::Tab => window().session_storage().ok()?,
        }
    }

    pub fn recall(self, key: &str) -> Option<String> {
        self.store()?.get_item(&format!("leeway-{key}")).ok()?
    }

    /// If the browser refuses, it is only forgotten.
    pub fn remember(self, key: &str, value: &str) {
        let _ = self.store().map(|store| store.set_item(&format!("leeway-{key}"), value));
    }
}

fn dark_system() -> Option<MediaQueryList> {
    window().match_media("(prefers-color-scheme: dark)").ok()?
}

pub fn units() -> Units {
    if dom::value("units") == "imperial" { Units::Imperial } else { Units::Metric }
}

pub fn current() -> Preferences {
    let (theme, graphics) = (dom::value("theme"), dom::value("graphics"));
    let is_dark =
        theme == "dark" || (theme == "system" && dark_system().is_some_and(|query| query.matches()));
    Preferences { units: units(), is_dark, is_fine: (graphics != "auto").then_some(graphics == "high") }
}

pub fn connect(page: &'static Page) {
    let follow = || dom::set(&document_element(), "data-theme", &dom::value("theme"));
    for id in ["units", "theme", "graphics"] {
        By::Browser
            .recall(id)
            .into_iter()
            .for_each(|value| dom::typed::<HtmlSelectElement>(id).set_value(&value));
        dom::on(&dom::element(id), "change", move |_: &Event| {
            By::Browser.remember(id, &dom::value(id));
            follow();
            page.refresh();
        });
    }
    follow();
    dark_system().into_iter().for_each(|query| dom::on(&query, "change", move |_: &Event| page.refresh()));
}
