//! Who else has the plan open, where they are, and following one of them.

use crate::dom;
use crate::page::Page;
use crate::rows::Rows;
use gloo::timers::callback::Timeout;
use leeway_plan::words;
use leeway_tools::live::{Other, Presence, ToServer};
use leeway_tools::view::ToView;

/// The others hear where this page is no more often than this.
const PAUSE_MS: u32 = 50;

#[derive(Default)]
pub struct Company {
    said: Option<Presence>,
    is_pausing: bool,
    /// Who is listed, and who of them is followed.
    listed: (Vec<u32>, Option<u32>),
}

fn presence(page: &Page) -> Presence {
    page.studio.borrow().presence(page.clipboard.borrow().pointer)
}

pub fn announce(page: &'static Page) {
    let here = presence(page);
    page.live.send(&ToServer::Here(here.clone()));
    page.live.company.borrow_mut().said = Some(here);
}

/// Tells the others if this page has moved.
pub fn follow_plan(page: &'static Page) {
    let mut company = page.live.company.borrow_mut();
    if company.is_pausing || page.live.socket.borrow().is_none() || company.said == Some(presence(page)) {
        return;
    }
    company.is_pausing = true;
    drop(company);
    announce(page);
    let resume = move || {
        page.live.company.borrow_mut().is_pausing = false;
        follow_plan(page);
    };
    Timeout::new(PAUSE_MS, resume).forget();
}

fn go_after(page: &'static Page) {
    let followed =
        page.live.followed.get().and_then(|number| page.live.others.borrow().get(&number).cloned());
    if let Some(other) = followed {
        page.studio.borrow_mut().follow(&other.presence);
        page.refresh();
    }
}

pub fn meet(page: &'static Page, other: Other) {
    let is_followed = page.live.followed.get() == Some(other.number);
    page.live.others.borrow_mut().insert(other.number, other);
    if is_followed {
        go_after(page);
    }
    show(page);
}

pub fn part(page: &'static Page, number: u32) {
    page.live.others.borrow_mut().remove(&number);
    show(page);
}

pub fn show(page: &'static Page) {
    let (live, others) = (&page.live, page.live.others.borrow());
    let state = page.studio.borrow().replica.as_ref().map(|replica| {
        match (live.socket.borrow().is_some(), replica.pending.len()) {
            (true, _) if !replica.may_edit => format!("Live as {}, to view", replica.name),
            (true, _) => format!("Live as {}", replica.name),
            (false, 0) => "Not connected. Trying again…".to_owned(),
            (false, unsent) => format!("Not connected. {} to send.", words::count(unsent, "edit")),
        }
    });
    dom::set_text("live-state", &state.filter(|_| live.plan.borrow().is_some()).unwrap_or_default());
    dom::set(&dom::element("live-state"), "data-live", &live.socket.borrow().is_some().to_string());
    // Whoever is followed would stand in the follower's eye.
    let drawn = others
        .values()
        .filter(|other| Some(other.number) != live.followed.get() || other.presence.walker.is_none());
    page.renderer.borrow().send(&ToView::Others(drawn.cloned().collect()));
    let (listed, mut company) =
        ((others.keys().copied().collect(), live.followed.get()), live.company.borrow_mut());
    if company.listed == listed {
        return;
    }
    let mut rows = Rows::of("others");
    for other in others.values() {
        let number = other.number;
        let row = rows.add(&format!("{number} {}", other.name), &|row| {
            dom::set(&dom::add(row, "span", &other.name), "data-colour", &other.colour().to_string());
            let toggle = move || {
                page.live.followed.set((page.live.followed.get() != Some(number)).then_some(number));
                go_after(page);
                show(page);
            };
            vec![dom::button(row, "", toggle).1]
        });
        let verb = if listed.1 == Some(number) { "Stop following" } else { "Follow" };
        if let Some(button) = row.last_element_child() {
            button.set_text_content(Some(verb));
            dom::set(&button, "aria-label", &format!("{verb} {}", other.name));
        }
    }
    company.listed = listed;
}
