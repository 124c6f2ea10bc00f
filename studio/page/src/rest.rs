//! The module's second download: the other tools, the dialogs, the shop, the workers and the line to a server.
//!
//! The build puts there whatever is reached only through [`Rest`]. A direct call from the first part pulls code back
//! into it, which the test of sizes notices.

use crate::page::Page;
use crate::storage::Storage;
use crate::workers::Cancelled;
use crate::{
    assistant, clipboard, dom, edit_dialog, files, findings, jobs, keys, live, plans, renderer, shop,
};
use futures::future::{FutureExt, LocalBoxFuture};
use leeway_tools::ShopAnswer;
use leeway_tools::job::{Done, Job};
use serde_json::Value;
use shared_protocol::ShopRequest;
use wasm_split_helpers::{SplitLoaderError, wasm_split};
use web_sys::File;

pub const NOT_LOADED: &str =
    "Part of Leeway could not be loaded. Check the connection, then reload the page.";

pub trait Rest {
    fn connect(&'static self);
    fn follow_plan(&'static self);
    /// Opens the plan that the address names, or the server's plan that this tab had open.
    fn follow_address(&'static self) -> LocalBoxFuture<'static, ()>;
    fn work<'a>(&'a self, job: &'a Job) -> LocalBoxFuture<'a, Result<Option<Done>, Cancelled>>;
    fn ask_shop<'a>(&'a self, request: &'a ShopRequest) -> LocalBoxFuture<'a, ShopAnswer>;
    fn send_edit<'a>(&'static self, storage: &'a Storage, result: Value) -> LocalBoxFuture<'a, Value>;
    fn open(&'static self, what: &str);
    fn take(&'static self, file: Option<File>);
}

impl Rest for Page {
    fn connect(&'static self) {
        leeway_tools::table::complete();
        plans::connect(self);
        edit_dialog::connect(self);
        findings::connect(self);
        clipboard::connect(self);
        files::connect(self);
        renderer::connect(self);
        assistant::connect(self);
        live::connect(self);
        shop::connect(self);
        dom::all("[data-later]").for_each(|control| drop(control.remove_attribute("disabled")));
    }

    fn follow_plan(&'static self) {
        self.renderer.borrow_mut().show(&self.studio.borrow());
        self.findings.borrow_mut().show(self);
        self.edit_dialog.borrow_mut().show(self);
        jobs::follow_plan(self);
        files::follow_plan(self);
        live::follow_plan(self);
        shop::follow_plan(self);
    }

    fn follow_address(&'static self) -> LocalBoxFuture<'static, ()> {
        live::follow_address(self).then(move |()| files::follow_link(self)).boxed_local()
    }

    fn work<'a>(&'a self, job: &'a Job) -> LocalBoxFuture<'a, Result<Option<Done>, Cancelled>> {
        self.jobs.ask(job).boxed_local()
    }

    fn ask_shop<'a>(&'a self, request: &'a ShopRequest) -> LocalBoxFuture<'a, ShopAnswer> {
        self.shop.ask(request).boxed_local()
    }

    fn send_edit<'a>(&'static self, storage: &'a Storage, result: Value) -> LocalBoxFuture<'a, Value> {
        live::send_edit(self, storage, result).boxed_local()
    }

    fn open(&'static self, what: &str) {
        keys::open(self, what);
    }

    fn take(&'static self, file: Option<File>) {
        files::take(self, file);
    }
}

#[wasm_split(leeway_page, fallible)]
fn load(page: &'static Page) -> Result<&'static dyn Rest, SplitLoaderError> {
    Ok(page)
}

impl Page {
    /// Waits for the download if need be. After a failure it is tried again.
    pub async fn rest(&'static self) -> Option<&'static dyn Rest> {
        let rest = load(self).await.ok()?;
        if self.rest.set(rest).is_ok() {
            rest.connect();
            self.refresh();
        }
        Some(rest)
    }

    /// For what the person does, who is told if it cannot be done.
    pub fn with_rest(&'static self, act: impl FnOnce(&'static dyn Rest) + 'static) {
        wasm_bindgen_futures::spawn_local(async move {
            self.rest().await.map_or_else(|| dom::notify(NOT_LOADED), act)
        });
    }
}
