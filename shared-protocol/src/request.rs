use crate::{LARGEST_MESSAGE, Line, Order, Product};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fmt;

/// The calls that a shop answers. Each is also a WebMCP tool of that name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "tool", content = "args", deny_unknown_fields)]
pub enum ShopRequest {
    #[serde(rename = "shop_search")]
    Search {
        #[serde(default)]
        query: String,
    },
    /// Unknown SKUs are left out of the answer.
    #[serde(rename = "shop_lookup")]
    Lookup { skus: Vec<String> },
    #[serde(rename = "shop_set_basket")]
    SetBasket { lines: Vec<Line> },
    /// The shop refuses if `total` is not its own price for the lines: that sum is what the person approved.
    #[serde(rename = "shop_place_order")]
    PlaceOrder { lines: Vec<Line>, total: f64, currency: String },
}

/// A shop's answer, once it has been checked.
#[derive(Clone, Debug, PartialEq)]
pub enum ShopReply {
    Products(Vec<Product>),
    BasketSet,
    Ordered(Order),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Via {
    WebMcp,
    PostMessage,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ShopError {
    NotConfigured(String),
    Unreachable,
    TimedOut,
    /// The request was sent, and failed on the way.
    Dropped,
    Nonsense(String),
    /// The shop's own words.
    Refused(String),
}

impl fmt::Display for ShopError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotConfigured(why) => write!(out, "No shop is set up: {why}."),
            Self::Unreachable => write!(out, "The shop could not be reached."),
            Self::TimedOut => write!(out, "The shop took too long to answer."),
            Self::Dropped => write!(out, "The shop broke off without answering."),
            Self::Nonsense(why) => write!(out, "The shop's answer made no sense: {why}."),
            Self::Refused(words) => write!(out, "The shop refused, saying: \"{words}\""),
        }
    }
}

/// A way to reach a shop.
pub trait ShopTransport {
    fn via(&self) -> Via;

    /// Delivers a request and gives back the shop's JSON, unchecked.
    fn send<'a>(
        &'a self,
        request: &'a ShopRequest,
    ) -> std::pin::Pin<Box<dyn Future<Output = Result<String, ShopError>> + 'a>>;
}

#[derive(Deserialize)]
struct RawReply {
    ok: bool,
    message: Option<String>,
    products: Option<Vec<Product>>,
    order: Option<Order>,
}

/// A stranger's text, short and on one line.
fn excerpt(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(200).collect()
}

impl ShopRequest {
    pub const TOOLS: [&str; 4] = ["shop_search", "shop_lookup", "shop_set_basket", "shop_place_order"];

    /// The WebMCP tool that takes this request, and its arguments.
    pub fn as_tool_call(&self) -> (String, Value) {
        let mut call = serde_json::json!(self);
        (call["tool"].as_str().unwrap_or_default().to_owned(), call["args"].take())
    }

    /// Checks a shop's answer to this request. Nothing from a shop is used before it has passed here.
    pub fn read_reply(&self, json: &str) -> Result<ShopReply, ShopError> {
        let nonsense = |why: &str| ShopError::Nonsense(excerpt(why));
        if json.len() > LARGEST_MESSAGE {
            return Err(nonsense("it is larger than 2 MB"));
        }
        let reply: RawReply = serde_json::from_str(json).map_err(|error| nonsense(&error.to_string()))?;
        if !reply.ok {
            return Err(ShopError::Refused(excerpt(reply.message.as_deref().unwrap_or("no reason given"))));
        }
        match self {
            Self::Search { .. } | Self::Lookup { .. } => {
                let products = reply.products.ok_or_else(|| nonsense("it lists no products"))?;
                let mut skus = std::collections::BTreeSet::new();
                for (product, number) in products.iter().zip(1..) {
                    product.check().map_err(|fault| nonsense(&format!("in product {number}, {fault}")))?;
                    if !skus.insert(&product.sku) {
                        return Err(nonsense(&format!("product {number} repeats an earlier sku")));
                    }
                }
                Ok(ShopReply::Products(products))
            }
            Self::SetBasket { .. } => Ok(ShopReply::BasketSet),
            Self::PlaceOrder { .. } => {
                let order = reply.order.ok_or_else(|| nonsense("it names no order"))?;
                order.check().map_err(|fault| nonsense(&fault))?;
                Ok(ShopReply::Ordered(order))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn search(reply: &Value) -> Result<ShopReply, ShopError> {
        ShopRequest::Search { query: String::new() }.read_reply(&reply.to_string())
    }

    fn bed() -> Value {
        json!({"sku": "B1", "name": "Bed", "width": 900, "depth": 2000, "height": 500, "price": 99.5, "currency": "GBP"})
    }

    #[test]
    fn a_sound_product_is_read() {
        let reply = search(&json!({"ok": true, "products": [bed()]}));
        std::assert_matches!(reply, Ok(ShopReply::Products(products)) if products[0].cents(2) == 19_900);
    }

    #[test]
    fn each_unsound_field_is_nonsense() {
        let faults = [
            ("width", json!(-5)),
            ("width", json!(0.9)),
            ("depth", json!(2)),
            ("height", json!("tall")),
            ("price", json!(-1)),
            ("currency", json!("pounds")),
            ("name", json!("two\nlines")),
            ("sku", json!("")),
            ("colour", json!("red")),
        ];
        for (field, value) in faults {
            let mut product = bed();
            product[field] = value;
            let reply = search(&json!({"ok": true, "products": [product]}));
            std::assert_matches!(reply, Err(ShopError::Nonsense(_)), "{field}");
        }
        for reply in [json!(7), json!({"ok": true}), json!({"ok": true, "products": [bed(), bed()]})] {
            std::assert_matches!(search(&reply), Err(ShopError::Nonsense(_)), "{reply}");
        }
    }
}
