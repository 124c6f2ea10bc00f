//! `leeway serve`.

use anyhow::{Context, Result, ensure};
use clap::Args;
use leeway_server::{Files, Server, Store};
use std::net::IpAddr;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

#[cfg(feature = "embed")]
fn built_in() -> Files {
    static SITES: include_dir::Dir = include_dir::include_dir!("$LEEWAY_SITES");
    Arc::new(|path| SITES.get_file(path).map(|file| file.contents().into()))
}

#[cfg(not(feature = "embed"))]
fn built_in() -> Files {
    Arc::new(|_| None)
}

#[derive(Args)]
pub struct Serve {
    /// The studio's port; 0 takes any free one. The shop takes the next
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// Keep plans in this folder, for MCP agents and live sessions
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The IP address to listen on
    #[arg(long, default_value = "127.0.0.1", value_name = "IP")]
    listen: IpAddr,
    /// Where people reach the studio, such as https://plans.example.org behind a proxy
    #[arg(long, value_parser = origin)]
    url: Option<String>,
    /// The same for the sample shop
    #[arg(long, value_name = "URL", value_parser = origin)]
    shop_url: Option<String>,
    /// A folder that holds the built sites `studio` and `shop`, in place of those built in
    #[arg(long, value_name = "DIR")]
    sites: Option<PathBuf>,
}

/// As a browser writes it.
pub fn origin(text: &str) -> Result<String> {
    let url = url::Url::parse(text)?;
    ensure!(
        url.scheme().starts_with("http") && url.path() == "/",
        "give http or https and a host, with no path"
    );
    Ok(url.origin().ascii_serialization())
}

pub fn run(Serve { port, data, listen, url, shop_url, sites }: Serve) -> Result<ExitCode> {
    ensure!(
        listen.is_loopback() || url.is_some(),
        "with --listen, say with --url where people will reach the studio"
    );
    let files: Files = match sites {
        Some(folder) => Arc::new(move |path| std::fs::read(folder.join(path)).ok().map(Into::into)),
        None => built_in(),
    };
    ensure!(
        files("studio/index.html").is_some(),
        "there is no built studio to serve; use ./dev run, or --sites with the folder dist"
    );
    let server = Server::bind(listen, port, [url, shop_url], files)
        .with_context(|| format!("cannot listen on port {port} (choose another with --port)"))?;
    let (store, [studio, shop]) =
        (data.map(|folder| Store::open(&folder, true)).transpose()?, server.addresses());
    println!("Leeway:    {studio}\nBirchline: {shop}");
    if let Some(store) = &store {
        println!("MCP:       {studio}/mcp");
        if store.has_an_owner()? {
            println!("For a new sign-in link, run: leeway key owner --data DIR --url {studio}");
        } else {
            store.create("My home", &Default::default())?;
            println!(
                "Sign in:   {studio}{}\nThat link is the owner's password, and is not shown again.",
                store.new_sign_in()?
            );
        }
    }
    println!("Press Ctrl+C to stop.");
    server.run(store)?;
    Ok(ExitCode::SUCCESS)
}
