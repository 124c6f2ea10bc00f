//! `leeway-packer [--compress] OUT FOLDER...` gathers a site's files, and names each by a hash of its contents.
//! So a browser can keep them for good, and an update never mixes two versions.

use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

/// These are asked for by name, and whoever hosts the site may edit the first two.
const UNHASHED: [&str; 3] = ["index.html", "partner.json", OFFLINE];
const OFFLINE: &str = "offline.js";

type Files = BTreeMap<String, Vec<u8>>;

fn hash(bytes: &[u8]) -> String {
    hex::encode(&Sha256::digest(bytes)[..6])
}

/// The ways in which a page or a script names a file.
fn mentions(name: &str) -> [String; 3] {
    [format!("\"{name}\""), format!("'{name}'"), format!("'./{name}'")]
}

fn text_of<'a>(name: &str, bytes: &'a [u8]) -> Option<&'a str> {
    str::from_utf8(bytes).ok().filter(|_| !name.ends_with(".wasm"))
}

fn rewrite(files: &mut Files, from: &str, to: &str) {
    for (name, bytes) in files {
        if let Some(text) = text_of(name, bytes) {
            *bytes = text.replace(from, to).into();
        }
    }
}

/// A file is hashed only once all that it names have been.
fn hashed(mut files: Files) -> Files {
    let mut done = Files::new();
    loop {
        let waiting = || files.iter().filter(|(name, _)| !UNHASHED.contains(&name.as_str()));
        let names_another = |text: &str| {
            waiting().flat_map(|(name, _)| mentions(name)).any(|mention| text.contains(&mention))
        };
        let ready = waiting()
            .find(|(name, bytes)| !text_of(name, bytes).is_some_and(names_another))
            .map(|(name, _)| name.clone());
        let Some((name, bytes)) = ready.and_then(|name| files.remove_entry(&name)) else { break };
        let new = name.replacen('.', &format!("-{}.", hash(&bytes)), 1);
        mentions(&name).iter().zip(mentions(&new)).for_each(|(from, to)| rewrite(&mut files, from, &to));
        rewrite(&mut files, &format!("SIZE OF {name}"), &bytes.len().to_string());
        done.insert(new, bytes);
    }
    let version = hash(files.get("index.html").map_or(&[], Vec::as_slice));
    rewrite(&mut files, "ALL FILES", &done.keys().cloned().collect::<Vec<_>>().join(" "));
    rewrite(&mut files, "THIS VERSION", &version);
    done.append(&mut files);
    done
}

fn compress(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (mut packed, settings) =
        (Vec::new(), brotli::enc::BrotliEncoderParams { lgwin: 24, ..Default::default() });
    brotli::BrotliCompress(&mut &*bytes, &mut packed, &settings)?;
    fs::write(path.with_added_extension("br"), packed)
}

fn main() -> io::Result<()> {
    let (flags, paths): (Vec<String>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word == "--compress");
    let (out, folders) =
        paths.split_first().ok_or(io::Error::other("usage: leeway-packer [--compress] OUT FOLDER..."))?;
    let mut files = Files::new();
    for folder in folders {
        for entry in fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()? {
            files.insert(entry.file_name().to_string_lossy().into(), fs::read(entry.path())?);
        }
    }
    let (out, files) = (Path::new(out), hashed(files));
    fs::create_dir_all(out)?;
    files.iter().try_for_each(|(name, bytes)| fs::write(out.join(name), bytes))?;
    let wanted = files.iter().filter(|(name, _)| !flags.is_empty() && !UNHASHED.contains(&name.as_str()));
    std::thread::scope(|scope| {
        let threads: Vec<_> =
            wanted.map(|(name, bytes)| scope.spawn(|| compress(&out.join(name.as_str()), bytes))).collect();
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().map_err(|_| io::Error::other("compressing failed"))?)
    })
}
