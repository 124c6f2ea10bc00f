//! The studio, and everything on the page that mirrors it.

use crate::{
    agents, calls, clipboard, edit_dialog, files, findings, jobs, offer, outline, renderer, request_bar,
    shop, storage, top_bar,
};
use leeway_tools::Studio;
use std::cell::{OnceCell, RefCell};
use web_sys::MessagePort;

/// It lives as long as the tab, so handlers hold a plain `&'static Page`.
pub struct Page {
    /// Never borrowed across an `await`.
    pub studio: RefCell<Studio>,
    /// Held from running a call until it is saved, so that calls take turns.
    pub storage: futures::lock::Mutex<storage::Storage>,
    pub waiters: RefCell<calls::Waiters>,
    pub agents: RefCell<agents::Registered>,
    pub request_bar: RefCell<request_bar::RequestBar>,
    pub offer: RefCell<offer::Offer>,
    pub outline: RefCell<outline::Outline>,
    pub renderer: RefCell<renderer::Renderer>,
    pub edit_dialog: RefCell<edit_dialog::EditDialog>,
    pub findings: RefCell<findings::Findings>,
    pub clipboard: RefCell<clipboard::Clipboard>,
    pub shop: shop::Shop,
    pub files: files::Files,
    pub live: crate::live::Live,
    pub assistant: crate::assistant::Assistant,
    pub jobs: jobs::Jobs,
    pub verdict: RefCell<top_bar::ShownVerdict>,
    /// Once it has been loaded.
    pub rest: OnceCell<&'static dyn crate::rest::Rest>,
}

impl Page {
    pub fn new(studio: Studio, storage: storage::Storage, port: MessagePort) -> &'static Self {
        Box::leak(Box::new(Self {
            studio: studio.into(),
            storage: storage.into(),
            waiters: RefCell::default(),
            agents: RefCell::default(),
            request_bar: RefCell::default(),
            offer: RefCell::default(),
            outline: RefCell::default(),
            renderer: renderer::Renderer::new(port).into(),
            edit_dialog: RefCell::default(),
            findings: RefCell::default(),
            clipboard: RefCell::default(),
            shop: shop::Shop::default(),
            files: files::Files::default(),
            live: Default::default(),
            assistant: Default::default(),
            jobs: jobs::Jobs::default(),
            verdict: RefCell::default(),
            rest: OnceCell::new(),
        }))
    }

    /// Brings everything up to date with the studio. Each part does nothing if nothing changed for it.
    pub fn refresh(&'static self) {
        {
            let studio = self.studio.borrow();
            self.verdict.borrow_mut().show(&studio);
            self.outline.borrow_mut().show(&studio);
            self.waiters.borrow_mut().wake(&studio);
            self.request_bar.borrow_mut().show(&studio);
            self.offer.borrow_mut().show(&studio);
        }
        self.rest.get().into_iter().for_each(|rest| rest.follow_plan());
        agents::follow_state(self);
    }
}
