//! The shop's frame: finding a way to talk to it, and keeping its basket in step with the plan.

mod transports;

use crate::dom;
use crate::page::Page;
use gloo::timers::future::TimeoutFuture;
use leeway_tools::ShopAnswer;
use leeway_tools::basket::Basket;
use leeway_tools::view::ToView;
use serde_json::json;
use shared_protocol::web::{ModelContext, Partner, within};
use shared_protocol::{Line, Message, ShopError, ShopReply, ShopRequest, ShopTransport, Via};
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use transports::{Mailbox, PostMessage, WebMcp};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlIFrameElement;

/// For a whole request, connecting included: its error must reach the caller within 5 s.
const DEADLINE_MS: u32 = 4200;
/// How long after a shop says that it has registered its tools they may take to be listed.
const LISTING_MS: f64 = 800.0;
const POLL_MS: u32 = 25;

#[derive(Default)]
pub struct Shop {
    partner: OnceCell<Result<Partner, String>>,
    /// When the frame said that it is ready, and whether it has WebMCP tools.
    ready: Cell<Option<(f64, bool)>>,
    transport: RefCell<Option<Rc<dyn ShopTransport>>>,
    /// Set when the frame has failed, so that the next request loads it afresh.
    failed: Cell<bool>,
    mailbox: Rc<Mailbox>,
    /// The basket that the shop was last sent; `None` if it is to be sent again.
    sent: RefCell<Option<Vec<Line>>>,
    sending: Cell<bool>,
}

fn frame() -> HtmlIFrameElement {
    dom::typed("shop-frame")
}

pub fn connect(page: &'static Page) {
    let toggle = move || {
        let opens = dom::element("shop").hidden();
        dom::element("shop").set_hidden(!opens);
        dom::set(&dom::element("shop-toggle"), "aria-expanded", &opens.to_string());
        if opens && page.shop.failed.get() {
            page.shop.sent.take();
            follow_plan(page);
        }
    };
    dom::on_click("shop-toggle", toggle);
    dom::on_click("checkout", || page.act("checkout", json!({})));
    spawn_local(async move {
        let loaded = Partner::load().await;
        if let Ok(partner) = page.shop.partner.get_or_init(|| loaded) {
            partner.listen(|| frame().content_window(), move |message| hear(page, message)).forget();
            dom::set(&frame(), "allow", &format!("tools {}", partner.origin));
            frame().set_src(&partner.url);
        }
    });
}

fn hear(page: &'static Page, message: Option<Message>) {
    match message {
        // The frame has loaded, perhaps anew: its tools and its basket start again.
        Some(Message::Ready { webmcp }) => {
            page.shop.ready.set(Some((dom::now(), webmcp)));
            page.shop.failed.set(false);
            page.shop.transport.take();
            page.shop.sent.take();
            follow_plan(page);
        }
        Some(Message::Reply { id, result }) => page.shop.mailbox.deliver(id, result.to_string()),
        // A shop that the person is not looking at has no business starting a gesture.
        Some(Message::Pick { sku }) if !dom::element("shop").hidden() => spawn_local(pick(page, sku)),
        Some(_) => {}
        None => page.shop.mailbox.note_garbage(),
    }
}

async fn pick(page: &'static Page, sku: String) {
    match page.shop.ask(&ShopRequest::Lookup { skus: vec![sku] }).await {
        Ok((_, ShopReply::Products(products))) => {
            page.call_for_person("set_view", json!({"mode": "plan"})).await;
            let Some(product) = products.into_iter().next() else { return };
            let instead = format!(
                "There is no canvas to click. Under Add or change, place the supplier product {}.",
                product.sku
            );
            match page.renderer.borrow().send(&ToView::Place(product)) {
                true => drop(dom::element("view").focus()),
                false => dom::notify(&instead),
            }
        }
        Ok(_) => {}
        Err(error) => dom::notify(&error.to_string()),
    }
}

/// Shows the basket, and sends it to the shop if it has changed. No edit waits for that.
pub fn follow_plan(page: &'static Page) {
    let lines = {
        let studio = page.studio.borrow();
        let basket = Basket::of(studio.home().plan());
        dom::set_text(
            "basket-count",
            &if basket.rows.is_empty() { String::new() } else { basket.pieces().to_string() },
        );
        dom::set_text("basket-summary", &format!("In the plan: {}", basket.summary()));
        dom::set_disabled("checkout", basket.rows.is_empty());
        basket.lines()
    };
    if page.shop.sent.borrow().as_ref() == Some(&lines) || page.shop.sending.replace(true) {
        return;
    }
    page.shop.sent.replace(Some(lines.clone()));
    spawn_local(async move {
        // A failure shows in the shop's panel. The basket is sent again when the shop is next ready.
        let _ = page.shop.ask(&ShopRequest::SetBasket { lines }).await;
        page.shop.sending.set(false);
        follow_plan(page);
    });
}

impl Shop {
    pub async fn ask(&self, request: &ShopRequest) -> ShopAnswer {
        if let (true, Some(Ok(partner))) = (self.failed.take(), self.partner.get()) {
            self.ready.take();
            self.transport.take();
            frame().set_src(&partner.url);
        }
        let (connected, garbage) = (Cell::new(false), self.mailbox.garbage());
        let exchange = async {
            let transport = self.find_transport().await?;
            connected.set(true);
            Ok((transport.via(), request.read_reply(&transport.send(request).await?)?))
        };
        let answer = within(DEADLINE_MS, exchange).await.unwrap_or_else(|| match connected.get() {
            _ if self.mailbox.garbage() > garbage => {
                Err(ShopError::Nonsense("it does not follow the protocol, or is over 2 MB".to_owned()))
            }
            true => Err(ShopError::TimedOut),
            false => Err(ShopError::Unreachable),
        });
        self.failed
            .set(matches!(answer, Err(ShopError::Unreachable | ShopError::TimedOut | ShopError::Dropped)));
        dom::set_text(
            "shop-state",
            &match &answer {
                Ok((Via::WebMcp, _)) => "Connected by WebMCP".to_owned(),
                Ok((Via::PostMessage, _)) => "Connected by postMessage".to_owned(),
                Err(error) => error.to_string(),
            },
        );
        dom::set(&dom::element("shop-state"), "data-live", &answer.is_ok().to_string());
        answer
    }

    /// Waits until the frame can be reached: by WebMCP if both ends have it, else by `postMessage`.
    async fn find_transport(&self) -> Result<Rc<dyn ShopTransport>, ShopError> {
        let context = ModelContext::find().filter(ModelContext::can_call_other_frames);
        loop {
            if let Some(transport) = self.transport.borrow().clone() {
                return Ok(transport);
            }
            if let Some(partner) = self.partner.get() {
                let partner = partner.clone().map_err(ShopError::NotConfigured)?;
                let webmcp = match &context {
                    // Some runtimes have been seen to hang here.
                    Some(context) => within(500, WebMcp::find(context, &partner.origin)).await.flatten(),
                    None => None,
                };
                let worth_waiting = |(since, has_tools): (f64, bool)| {
                    has_tools && context.is_some() && dom::now() < since + LISTING_MS
                };
                let found: Option<Rc<dyn ShopTransport>> = match (webmcp, self.ready.get()) {
                    (Some(webmcp), _) => Some(Rc::new(webmcp)),
                    (None, Some(ready)) if !worth_waiting(ready) => {
                        Some(Rc::new(PostMessage { partner, frame: frame(), mailbox: self.mailbox.clone() }))
                    }
                    _ => None,
                };
                if let Some(found) = found {
                    return Ok(self.transport.borrow_mut().insert(found).clone());
                }
            }
            TimeoutFuture::new(POLL_MS).await;
        }
    }
}
