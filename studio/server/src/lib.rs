//! Serves the studio and the shop on two origins. With a store, it also keeps plans, for MCP agents and live sessions.

mod api;
pub mod credentials;
mod desk;
mod hub;
mod keyed;
mod live;
pub mod mcp;
mod sites;
mod store;

pub use sites::Files;
pub use store::Store;

use axum::Router;
use axum::serve::ListenerExt;
use sites::Site;
use std::io;
use std::net::{IpAddr, TcpListener};
use std::time::SystemTime;

/// Milliseconds since 1970.
pub fn now() -> f64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs_f64() * 1000.0
}

pub struct Server {
    sites: [(TcpListener, Site); 2],
}

impl Server {
    /// The studio takes `port` (any free one for 0). The shop takes the next, or any if that is in use.
    /// `origins` are where people reach the two, if that is not on this computer.
    pub fn bind(address: IpAddr, port: u16, origins: [Option<String>; 2], files: Files) -> io::Result<Self> {
        let listen = |port| TcpListener::bind((address, port));
        let studio = listen(port)?;
        let port = studio.local_addr()?.port();
        let shop = listen(port.wrapping_add(1)).or_else(|_| listen(0))?;
        // Two host names, not only two ports: browsers then treat them as the strangers they stand for.
        let ([ours, theirs], shop_port) = (origins, shop.local_addr()?.port());
        let ours = ours.unwrap_or(format!("http://localhost:{port}").trim_end_matches(":80").to_owned());
        let theirs = theirs.unwrap_or(format!("http://127.0.0.1:{shop_port}"));
        let site = |folder, origin: &String, partner: &String| Site {
            folder,
            origin: origin.clone(),
            partner: partner.clone(),
            files: files.clone(),
        };
        Ok(Self { sites: [(studio, site("studio", &ours, &theirs)), (shop, site("shop", &theirs, &ours))] })
    }

    /// Of the studio, then of the shop.
    pub fn addresses(&self) -> [&str; 2] {
        self.sites.each_ref().map(|(_, site)| &*site.origin)
    }

    /// Serves until the process ends.
    pub fn run(self, store: Option<Store>) -> io::Result<()> {
        let serve = |(listener, site): (TcpListener, Site), routes: Router| async move {
            listener.set_nonblocking(true)?;
            let listener =
                tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
            axum::serve(listener, routes.merge(Router::new().fallback(sites::answer).with_state(site))).await
        };
        let [studio, shop] = self.sites;
        tokio::runtime::Runtime::new()?.block_on(async {
            let routes = store.map(|store| api::routes(hub::Hub::start(store, studio.1.origin.clone())));
            tokio::try_join!(serve(studio, routes.unwrap_or_default()), serve(shop, Router::new())).map(drop)
        })
    }
}
