//! The page's end of the line to the renderer, which is one more client: it sends calls and gets diffs.

use crate::page::Page;
use crate::{clipboard, dom, keys, picture, preferences};
use leeway_plan::{Diff, Plan};
use leeway_tools::Studio;
use leeway_tools::view::{FromView, Preferences, Shown, ToView};
use std::sync::Arc;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{MessageEvent, MessagePort};

pub struct Renderer {
    port: MessagePort,
    /// What it has been sent; `None` until it has started.
    has: Option<(Plan, Option<u64>, Shown)>,
    /// The state of the plan whose review it has been sent.
    reviewed: Option<u64>,
    /// The same for the log, with the last checkpoint.
    logged: Option<(u64, Option<u32>)>,
    picture: Option<Arc<str>>,
    preferences: Option<Preferences>,
}

impl Renderer {
    pub fn new(port: MessagePort) -> Self {
        Self { port, has: None, reviewed: None, logged: None, picture: None, preferences: None }
    }

    /// Whether there was a renderer to send it to.
    pub fn send(&self, message: &ToView) -> bool {
        self.has.is_some()
            && serde_json::to_string(message).is_ok_and(|json| self.port.post_message(&json.into()).is_ok())
    }

    pub fn show(&mut self, studio: &Studio) {
        let Some((plan, edition, shown)) = &mut self.has else { return };
        let liked = preferences::current();
        let mut news = Vec::from_iter(
            (self.preferences.replace(liked) != Some(liked)).then_some(ToView::Preferences(liked)),
        );
        if edition.replace(studio.edition()) != Some(studio.edition()) {
            let diff = Diff::between(plan, studio.home().plan());
            diff.apply(plan);
            news.push(ToView::Changed { diff, report: studio.report().clone() });
        }
        if let Some(review) =
            studio.review().filter(|_| self.reviewed.replace(studio.edition()) != Some(studio.edition()))
        {
            news.push(ToView::Reviewed(review.clone()));
        }
        let now = studio.shown();
        if *shown != now {
            *shown = now.clone();
            news.push(ToView::Shown(now.into()));
        }
        let logged = Some((studio.edition(), studio.checkpoints().last().map(|last| last.number)));
        if std::mem::replace(&mut self.logged, logged) != logged {
            news.push(ToView::Activity(studio.activity()));
        }
        let picture =
            plan.underlay(studio.view.level(studio.home())).map(|(_, underlay)| underlay.picture.clone());
        for message in &news {
            self.send(message);
        }
        if let Some(url) = picture.filter(|url| self.picture.as_ref() != Some(url)) {
            let port = self.port.clone();
            self.picture = Some(url.clone());
            spawn_local(async move {
                if picture::pixels(&url).await.and_then(|pixels| port.post_message(&pixels)).is_err() {
                    dom::notify("The picture under the plan cannot be shown.");
                }
            });
        }
    }
}

pub fn connect(page: &'static Page) {
    let port = page.renderer.borrow().port.clone();
    dom::on(&port, "message", move |event: &MessageEvent| {
        let Some(message) = event.data().as_string().and_then(|json| leeway_plan::json::read(&json).ok())
        else {
            return;
        };
        match message {
            FromView::Started => {
                page.renderer.borrow_mut().has = Some((Plan::default(), None, Shown::default()));
                page.refresh();
            }
            FromView::Drawn => {
                ["loading", "drawing"].into_iter().for_each(|id| dom::element(id).set_hidden(true));
                dom::mark("first-frame");
            }
            FromView::Call { tool, args } => spawn_local(async move {
                page.call_for_person(&tool, args).await;
                page.renderer.borrow().send(&ToView::Answered);
            }),
            FromView::CallAsAgent { tool, args } => spawn_local(async move {
                let result = page.call(leeway_tools::Caller::Agent, &tool, args, None).await;
                page.renderer.borrow().send(&ToView::Ran(result));
            }),
            FromView::Walked { placings, walker, level } => {
                let is_elsewhere = level != page.studio.borrow().view.level(page.studio.borrow().home());
                page.studio.borrow_mut().view.walked(placings, walker, level);
                if is_elsewhere {
                    page.refresh();
                }
                crate::live::follow_plan(page);
            }
            FromView::Say(sentence) => dom::say("status", &sentence),
            FromView::Open(what) => keys::open(page, &what),
            FromView::Pointed(at) => {
                page.clipboard.borrow_mut().pointer = at;
                crate::live::follow_plan(page);
            }
            FromView::Copy => clipboard::copy_from_menu(page),
            FromView::Paste => clipboard::paste(page, None),
            FromView::Framed(screen) => page.studio.borrow_mut().view.screen = Some(screen),
        }
    });
    port.start();
    dom::on(&dom::element("view"), "webglcontextlost", move |_: &web_sys::Event| {
        give_up(page, "the browser has lost its WebGL context, which a reload brings back")
    });
    dom::on(&dom::element("drawing"), "click", move |event: &web_sys::Event| {
        let group = event
            .target()
            .and_then(|target| target.unchecked_into::<web_sys::Element>().closest("[data-id]").ok()?);
        page.act("select", serde_json::json!({"entities": Vec::from_iter(group.and_then(|group| group.get_attribute("data-id")))}));
    });
}

/// Shows the plan as SVG from now on.
pub fn give_up(page: &'static Page, why: &str) {
    page.renderer.borrow_mut().has = None;
    dom::set_text(
        "loading",
        &format!(
            "There is no 3D or drawing by hand: {why}. You can still edit with Add or change, check and save."
        ),
    );
    dom::element("loading").set_class_name("failed");
    [("loading", false), ("drawing", false), ("stage", true)]
        .into_iter()
        .for_each(|(id, hidden)| dom::element(id).set_hidden(hidden));
    dom::typed::<web_sys::HtmlDetailsElement>("findings").set_open(true);
    page.refresh();
}
