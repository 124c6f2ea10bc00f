//! Serves one site's built files.

use axum::extract::{Request, State};
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use std::borrow::Cow;
use std::sync::Arc;

/// Gives the bytes of a built file, such as `studio/index.html`.
pub type Files = Arc<dyn Fn(&str) -> Option<Cow<'static, [u8]>> + Send + Sync>;

#[derive(Clone)]
pub struct Site {
    pub folder: &'static str,
    /// Such as `http://localhost:8080`.
    pub origin: String,
    pub partner: String,
    pub files: Files,
}

/// With its port, unless that is the usual one.
pub fn host_of(origin: &str) -> &str {
    origin.split_once("://").map_or(origin, |(_, host)| host)
}

pub async fn answer(State(site): State<Site>, request: Request) -> Response {
    if ![Method::GET, Method::HEAD].contains(request.method()) {
        return StatusCode::METHOD_NOT_ALLOWED.into_response();
    }
    // Under any other name a site would be another origin, with another stored plan and no shop.
    if request.headers().get(header::HOST).is_none_or(|host| host != host_of(&site.origin)) {
        return Redirect::temporary(&format!("{}{}", site.origin, request.uri().path())).into_response();
    }
    let name = match request.uri().path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let is_plain = !name.starts_with('.')
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "._-".contains(letter));
    let read =
        |suffix: &str| is_plain.then(|| (site.files)(&format!("{}/{name}{suffix}", site.folder))).flatten();
    let encodings = request
        .headers()
        .get(header::ACCEPT_ENCODING)
        .and_then(|said| said.to_str().ok())
        .unwrap_or_default();
    let packed = encodings.split(',').any(|encoding| encoding.trim() == "br").then(|| read(".br")).flatten();
    let encoding = packed.is_some().then_some([(header::CONTENT_ENCODING, "br")]);
    let body = match name {
        "partner.json" => {
            Some(serde_json::json!({"url": format!("{}/", site.partner)}).to_string().into_bytes().into())
        }
        _ => packed.or_else(|| read("")),
    };
    let Some(body) = body else { return (StatusCode::NOT_FOUND, "There is no such file.").into_response() };
    let kind = mime_guess::from_path(name).first_or_octet_stream();
    let headers = [
        (header::CONTENT_TYPE, kind.as_ref()),
        // A hash follows the hyphen.
        (header::CACHE_CONTROL, if name.contains('-') { "max-age=31536000, immutable" } else { "no-cache" }),
        (header::VARY, "accept-encoding"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, encoding, body).into_response()
}
