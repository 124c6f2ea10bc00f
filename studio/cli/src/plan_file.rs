//! Reads and writes plans on disk.

use anyhow::{Context, Result};
use leeway_plan::file::{self, Document};
use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::SystemTime;

pub fn read(path: &Path) -> Result<Document> {
    let read = || {
        file::check_size(fs::metadata(path)?.len())?;
        anyhow::Ok(file::read(&fs::read_to_string(path)?)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Writes beside the file and renames, so that a crash leaves the old plan or the new, never half of one.
pub fn write(path: &Path, text: &str) -> Result<()> {
    let write = || {
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
        if let Ok(old) = fs::metadata(&path) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(&path)?;
        anyhow::Ok(())
    };
    write().with_context(|| format!("cannot save {}", path.display()))
}

/// Changes whenever anyone writes the file. `None` if there is none.
pub fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let about = fs::metadata(path).ok()?;
    Some((about.modified().ok()?, about.len()))
}
