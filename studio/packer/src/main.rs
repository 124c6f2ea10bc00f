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
fn mentions(name: &str) -> [String; 5] {
    // With a colon after it, "./name" is a key that a wasm module asks for, and must stay.
    ["\"NAME\"", "'NAME'", "'./NAME'", "from \"./NAME\"", "(\"./NAME\""]
        .map(|form| form.replace("NAME", name))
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

/// A file, and all that it names, directly or not. Two scripts may name each other.
fn with_all_named<'a>(files: &'a Files, first: &'a str) -> Vec<&'a str> {
    let (mut found, mut read) = (vec![first], 0);
    while let Some(name) = found.get(read) {
        let text = text_of(name, &files[*name]).unwrap_or_default();
        for other in files.keys().filter(|other| !UNHASHED.contains(&other.as_str())) {
            if !found.contains(&other.as_str())
                && mentions(other).iter().any(|mention| text.contains(mention))
            {
                found.push(other);
            }
        }
        read += 1;
    }
    found
}

fn hashed(mut files: Files) -> Files {
    let own: BTreeMap<&str, String> =
        files.iter().map(|(name, bytes)| (name.as_str(), hash(bytes))).collect();
    let renamed = |name: &String| {
        let hashes: String = with_all_named(&files, name).iter().map(|named| own[named].as_str()).collect();
        (name.clone(), name.replacen('.', &format!("-{}.", hash(hashes.as_bytes())), 1))
    };
    let names: BTreeMap<_, _> =
        files.keys().filter(|name| !UNHASHED.contains(&name.as_str())).map(renamed).collect();
    for (name, new) in &names {
        mentions(name).iter().zip(mentions(new)).for_each(|(from, to)| rewrite(&mut files, from, &to));
        let size = files[name].len().to_string();
        rewrite(&mut files, &format!("SIZE OF {name}"), &size);
    }
    let version = hash(files.get("index.html").map_or(&[], Vec::as_slice));
    rewrite(&mut files, "ALL FILES", &names.values().cloned().collect::<Vec<_>>().join(" "));
    rewrite(&mut files, "THIS VERSION", &version);
    files.into_iter().map(|(name, bytes)| (names.get(&name).cloned().unwrap_or(name), bytes)).collect()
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
