//! Offers the till to the studio, as WebMCP tools and by `postMessage`.

use crate::storefront::Storefront;
use gloo::utils::window;
use serde_json::{Value, json};
use shared_protocol::Message;
use shared_protocol::web::{ModelContext, Partner, within};
use web_sys::Window;

pub struct Studio {
    partner: Partner,
    window: Window,
}

impl Studio {
    fn post(&self, message: Message) {
        // If another origin has framed the shop, the browser drops the message, as it should.
        let _ = self.partner.post(&self.window, message);
    }

    pub fn pick(&self, sku: &str) {
        self.post(Message::Pick { sku: sku.to_owned() });
    }
}

fn descriptors(framed: bool) -> Vec<Value> {
    let line =
        json!({"type": "object", "properties": {"sku": {"type": "string"}, "quantity": {"type": "integer"}}});
    let lines = json!({"type": "array", "items": line});
    let tool = |name, description, properties: Value, hint: Value| json!({"name": name, "description": description, "inputSchema": {"type": "object", "properties": properties}, "annotations": hint});
    let reads = json!({"readOnlyHint": true});
    let mut tools = vec![
        tool(
            "shop_search",
            "Search Birchline's furniture. Sizes are in millimetres.",
            json!({"query": {"type": "string"}}),
            reads.clone(),
        ),
        tool(
            "shop_lookup",
            "Get products by SKU.",
            json!({"skus": {"type": "array", "items": {"type": "string"}}}),
            reads,
        ),
        tool("shop_set_basket", "Replace the basket's contents.", json!({"lines": lines}), json!({})),
    ];
    // The studio asks the person before it orders. With no studio, only the checkout button orders.
    if framed {
        let properties = json!({"lines": lines, "total": {"type": "number"}, "currency": {"type": "string"}});
        let description =
            "For the studio alone, once the person has approved. Agents use the studio's checkout tool.";
        tools.push(tool("shop_place_order", description, properties, json!({"consequentialHint": true})));
    }
    tools
}

pub async fn open(shop: &'static Storefront) {
    let answer = |call: Value| {
        let result = shop.till.borrow_mut().answer(call);
        shop.show_basket();
        result
    };
    // With no studio named, Birchline is still a shop.
    let Ok(partner) = Partner::load().await else { return };
    let context = ModelContext::find();
    let mut webmcp = context.is_some();
    for (context, descriptor) in context
        .iter()
        .flat_map(|context| descriptors(shop.framed).into_iter().map(move |tool| (context, tool)))
    {
        let name = descriptor["name"].clone();
        let execute = move |args, _| std::future::ready(answer(json!({"tool": name, "args": args})));
        let registration = context
            .register(&descriptor, Some(&partner.origin), execute)
            .map(|kept| &*Box::leak(Box::new(kept)));
        webmcp = webmcp
            && matches!(registration, Ok(registration) if within(500, registration.accepted()).await == Some(true));
    }
    let Some(parent) = window().parent().ok().flatten().filter(|_| shop.framed) else { return };
    let studio = shop.studio.get_or_init(|| Studio { partner, window: parent });
    let hear = move |message| {
        if let Some(Message::Request { id, call }) = message {
            studio.post(Message::Reply { id, result: answer(call) });
        }
    };
    studio.partner.listen(|| Some(studio.window.clone()), hear).forget();
    studio.post(Message::Ready { webmcp });
}
