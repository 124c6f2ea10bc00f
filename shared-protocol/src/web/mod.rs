//! The browser side of the protocol, used by the studio and by the sample shop.

mod model_context;
mod partner;

pub use model_context::{ModelContext, Registration, RemoteTool};
pub use partner::Partner;

use futures::future::{Either, select};
use gloo::timers::future::TimeoutFuture;
use wasm_bindgen::JsValue;

/// The work's result, or `None` once the time is up.
pub async fn within<T>(milliseconds: u32, work: impl Future<Output = T>) -> Option<T> {
    match select(std::pin::pin!(work), TimeoutFuture::new(milliseconds)).await {
        Either::Left((result, _)) => Some(result),
        Either::Right(_) => None,
    }
}

/// Plain objects only: WebMCP turns a JavaScript `Map` into `{}`.
fn js_from_json(json: &str) -> JsValue {
    js_sys::JSON::parse(json).unwrap_or(JsValue::NULL)
}

/// `None` for what JSON cannot hold.
fn json_from_js(value: &JsValue) -> Option<String> {
    js_sys::JSON::stringify(value).ok()?.as_string()
}
