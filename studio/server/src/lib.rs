//! Serves the studio and the shop on two origins, on loopback only.

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use std::borrow::Cow;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

/// Gives the bytes of a built file, such as `studio/index.html`.
pub type Files = Arc<dyn Fn(&str) -> Option<Cow<'static, [u8]>> + Send + Sync>;

#[derive(Clone)]
struct Site {
    folder: &'static str,
    /// With its port.
    host: String,
    partner: String,
    files: Files,
}

pub struct Server {
    sites: [(TcpListener, Site); 2],
}

impl Server {
    /// The studio takes `port` (any free one for 0). The shop takes the next, or any if that is in use.
    pub fn bind(port: u16, files: Files) -> io::Result<Self> {
        let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let studio = listen(port)?;
        let port = studio.local_addr()?.port();
        let shop = listen(port.wrapping_add(1)).or_else(|_| listen(0))?;
        // Two host names, not only two ports: browsers then treat them as the strangers they stand for.
        let hosts = [format!("localhost:{port}"), format!("127.0.0.1:{}", shop.local_addr()?.port())];
        let site = |folder, [host, partner]: [&String; 2]| Site {
            folder,
            host: host.clone(),
            partner: format!("http://{partner}/"),
            files: files.clone(),
        };
        let [ours, theirs] = hosts.each_ref();
        Ok(Self { sites: [(studio, site("studio", [ours, theirs])), (shop, site("shop", [theirs, ours]))] })
    }

    /// Of the studio, then of the shop.
    pub fn addresses(&self) -> [String; 2] {
        self.sites.each_ref().map(|(_, site)| format!("http://{}", site.host))
    }

    /// Serves until the process ends.
    pub fn run(self) -> io::Result<()> {
        let serve = |(listener, site): (TcpListener, Site)| async move {
            listener.set_nonblocking(true)?;
            axum::serve(
                tokio::net::TcpListener::from_std(listener)?,
                Router::new().fallback(answer).with_state(site),
            )
            .await
        };
        let [studio, shop] = self.sites;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async { tokio::try_join!(serve(studio), serve(shop)).map(|_| ()) })
    }
}

async fn answer(State(site): State<Site>, request: Request) -> Response {
    if ![Method::GET, Method::HEAD].contains(request.method()) {
        return StatusCode::METHOD_NOT_ALLOWED.into_response();
    }
    // Under any other name a site would be another origin, with another stored plan and no shop.
    if request.headers().get(header::HOST).is_none_or(|host| host != site.host.trim_end_matches(":80")) {
        return Redirect::temporary(&format!("http://{}{}", site.host, request.uri().path())).into_response();
    }
    let name = match request.uri().path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let is_plain = !name.starts_with('.')
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "._-".contains(letter));
    let body = match name {
        "partner.json" => Some(serde_json::json!({"url": site.partner}).to_string().into_bytes().into()),
        _ if is_plain => (site.files)(&format!("{}/{name}", site.folder)),
        _ => None,
    };
    let Some(body) = body else { return (StatusCode::NOT_FOUND, "There is no such file.").into_response() };
    let kind = mime_guess::from_path(name).first_or_octet_stream();
    let headers = [
        (header::CONTENT_TYPE, kind.as_ref()),
        (header::CACHE_CONTROL, "no-cache"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, body).into_response()
}
