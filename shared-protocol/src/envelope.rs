use serde::{Deserialize, Serialize};
use serde_json::Value;

const PROTOCOL: &str = "leeway-shop/1";
/// In bytes of JSON.
pub const LARGEST_MESSAGE: usize = 2_000_000;

/// What travels by `postMessage`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    /// Shop to studio, once it can answer. `webmcp` says that it has registered its tools too.
    Ready { webmcp: bool },
    /// Studio to shop: a [`ShopRequest`](crate::ShopRequest).
    Request { id: u32, call: Value },
    /// Shop to studio.
    Reply { id: u32, result: Value },
    /// Shop to studio: the person has chosen a product, and will click where it goes.
    Pick { sku: String },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Envelope {
    protocol: String,
    message: Message,
}

impl Envelope {
    pub fn seal(message: Message) -> String {
        serde_json::to_string(&Self { protocol: PROTOCOL.to_owned(), message }).unwrap_or_default()
    }

    /// `None` for anything that is not a message of this protocol.
    pub fn open(json: &str) -> Option<Message> {
        let envelope: Self = serde_json::from_str(json).ok()?;
        (envelope.protocol == PROTOCOL).then_some(envelope.message)
    }
}
