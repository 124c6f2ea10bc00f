//! What the studio and a shop both speak. `docs/shop-protocol.md` describes it for shop authors.

mod envelope;
mod product;
mod request;
#[cfg(feature = "web")]
pub mod web;

pub use envelope::{Envelope, LARGEST_MESSAGE, Message};
pub use product::{Line, Order, Product, money, rgb};
pub use request::{ShopError, ShopReply, ShopRequest, ShopTransport, Via};
