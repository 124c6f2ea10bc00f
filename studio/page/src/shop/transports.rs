//! The two ways to a shop.

use futures::FutureExt;
use futures::channel::oneshot;
use futures::future::LocalBoxFuture;
use shared_protocol::web::{ModelContext, Partner, RemoteTool};
use shared_protocol::{Message, ShopError, ShopRequest, ShopTransport, Via};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use web_sys::HtmlIFrameElement;

pub struct WebMcp {
    context: ModelContext,
    tools: Vec<RemoteTool>,
}

impl WebMcp {
    /// `None` until the shop has exposed all of the protocol's tools.
    pub async fn find(context: &ModelContext, origin: &str) -> Option<Self> {
        let tools = context.tools_from(origin).await;
        let complete = ShopRequest::TOOLS.iter().all(|name| tools.iter().any(|tool| tool.name == *name));
        complete.then(|| Self { context: context.clone(), tools })
    }
}

impl ShopTransport for WebMcp {
    fn via(&self) -> Via {
        Via::WebMcp
    }

    fn send<'a>(&'a self, request: &'a ShopRequest) -> LocalBoxFuture<'a, Result<String, ShopError>> {
        async {
            let (name, args) = request.as_tool_call();
            let tool = self.tools.iter().find(|tool| tool.name == name).ok_or(ShopError::Unreachable)?;
            self.context.execute(tool, &args).await.ok_or(ShopError::Dropped)
        }
        .boxed_local()
    }
}

/// Matches replies to the requests that wait for them.
#[derive(Default)]
pub struct Mailbox {
    last_id: Cell<u32>,
    waiting: RefCell<HashMap<u32, oneshot::Sender<String>>>,
    garbage: Cell<u32>,
}

impl Mailbox {
    pub fn deliver(&self, id: u32, json: String) {
        let _ = self.waiting.borrow_mut().remove(&id).map(|waiter| waiter.send(json));
    }

    pub fn note_garbage(&self) {
        self.garbage.set(self.garbage.get().saturating_add(1));
    }

    /// How many messages from the shop were not of the protocol.
    pub fn garbage(&self) -> u32 {
        self.garbage.get()
    }

    fn expect_reply(&self) -> (u32, oneshot::Receiver<String>) {
        let (sender, receiver) = oneshot::channel();
        self.last_id.set(self.last_id.get() + 1);
        let mut waiting = self.waiting.borrow_mut();
        waiting.retain(|_, waiter| !waiter.is_canceled());
        waiting.insert(self.last_id.get(), sender);
        (self.last_id.get(), receiver)
    }
}

pub struct PostMessage {
    pub partner: Partner,
    pub frame: HtmlIFrameElement,
    pub mailbox: Rc<Mailbox>,
}

impl ShopTransport for PostMessage {
    fn via(&self) -> Via {
        Via::PostMessage
    }

    fn send<'a>(&'a self, request: &'a ShopRequest) -> LocalBoxFuture<'a, Result<String, ShopError>> {
        async move {
            let (id, reply) = self.mailbox.expect_reply();
            let window = self.frame.content_window().ok_or(ShopError::Unreachable)?;
            let message = Message::Request { id, call: serde_json::json!(request) };
            self.partner.post(&window, message).map_err(|_| ShopError::Unreachable)?;
            reply.await.map_err(|_| ShopError::Unreachable)
        }
        .boxed_local()
    }
}
