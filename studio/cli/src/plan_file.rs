//! Plans on disk.

use anyhow::{Context, Result};
use leeway_plan::file::{self, Document};
use leeway_tools::Studio;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

fn text_of(path: &Path) -> Result<String> {
    file::check_size(fs::metadata(path)?.len())?;
    Ok(fs::read_to_string(path)?)
}

pub fn read(path: &Path) -> Result<Document> {
    text_of(path)
        .and_then(|text| Ok(file::read(&text)?))
        .with_context(|| format!("cannot read {}", path.display()))
}

/// A file that a studio works on, and that other programs may be working on too.
pub struct PlanFile {
    path: PathBuf,
    /// What it held when it was last read or written.
    known: String,
}

impl PlanFile {
    pub fn new(path: &Path) -> Result<Self> {
        Ok(Self {
            path: fs::canonicalize(path).or_else(|_| std::path::absolute(path))?,
            known: String::new(),
        })
    }

    /// Runs `work` on the file's latest plan, and saves what it changed. No other `leeway` can write
    /// in between.
    pub fn update<T>(&mut self, studio: &mut Studio, work: impl FnOnce(&mut Studio) -> T) -> Result<T> {
        let failed = |verb| format!("cannot {verb} {}", self.path.display());
        let folder = self.path.parent().unwrap_or(&self.path);
        // Saving replaces the file, so the lock is on its folder.
        let lock = File::open(folder).with_context(|| failed("find the folder of"))?;
        lock.lock()?;
        if self.path.exists() {
            let text = text_of(&self.path).with_context(|| failed("read"))?;
            if text != self.known || text.is_empty() {
                studio.adopt(file::read(&text).with_context(|| failed("read"))?);
                self.known = text;
            }
        }
        let (rev, result) = (studio.rev(), work(studio));
        if studio.rev() != rev {
            let text = studio.to_file();
            replace(&self.path, folder, &text).with_context(|| failed("save"))?;
            self.known = text;
        }
        Ok(result)
    }
}

/// Writes beside the file and renames, so that a crash leaves the old plan or the new, never half of one.
fn replace(path: &Path, folder: &Path, text: &str) -> Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    if let Ok(old) = fs::metadata(path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
