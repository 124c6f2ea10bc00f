//! Requests that carry JSON and a secret.

use gloo::utils::window;
use serde_json::Value;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, Headers, RequestCredentials, RequestInit, RequestRedirect, Response};

pub struct Answer {
    pub status: u16,
    /// Null if it is not JSON.
    pub body: Value,
    /// In seconds.
    pub retry_after: Option<f64>,
}

/// It follows no redirect, so the secret goes only where it was meant to.
pub async fn fetch(
    (method, url): (&str, &str),
    secret: &str,
    body: Option<&Value>,
    signal: Option<&AbortSignal>,
) -> Result<Answer, JsValue> {
    let (request, headers) = (RequestInit::new(), Headers::new()?);
    if !secret.is_empty() {
        headers.set("authorization", &format!("Bearer {secret}"))?;
    }
    if let Some(body) = body {
        headers.set("content-type", "application/json")?;
        request.set_body(&body.to_string().into());
    }
    request.set_method(method);
    request.set_headers(&headers);
    request.set_signal(signal);
    request.set_redirect(RequestRedirect::Error);
    request.set_credentials(RequestCredentials::Omit);
    let response: Response =
        JsFuture::from(window().fetch_with_str_and_init(url, &request)).await?.dyn_into()?;
    let text = JsFuture::from(response.text()?).await?.as_string().unwrap_or_default();
    let retry_after = response.headers().get("retry-after")?.and_then(|seconds| seconds.parse().ok());
    Ok(Answer {
        status: response.status(),
        body: serde_json::from_str(&text).unwrap_or_default(),
        retry_after,
    })
}
