//! `leeway serve`.

use anyhow::{Context, Result, ensure};
use leeway_server::{Files, Server};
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

pub fn run(port: u16, sites: Option<PathBuf>) -> Result<ExitCode> {
    let files: Files = match sites {
        Some(folder) => Arc::new(move |path| std::fs::read(folder.join(path)).ok().map(Into::into)),
        None => built_in(),
    };
    ensure!(
        files("studio/index.html").is_some(),
        "there is no built studio to serve; use ./dev run, or --sites with the folder dist"
    );
    let server = Server::bind(port, files)
        .with_context(|| format!("cannot listen on port {port} (choose another with --port)"))?;
    let [studio, shop] = server.addresses();
    println!("Leeway:    {studio}\nBirchline: {shop}\nPress Ctrl+C to stop.");
    server.run()?;
    Ok(ExitCode::SUCCESS)
}
