//! Plans on disk.

use anyhow::{Context, Result};
use leeway_plan::file;
use leeway_server::now;
use leeway_tools::Studio;
use leeway_tools::journal::Unsaved;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

fn text_of(path: &Path) -> Result<String> {
    file::check_size(fs::metadata(path)?.len())?;
    Ok(fs::read_to_string(path)?)
}

/// Saving replaces a file, so the lock is on its folder.
fn locked(folder: &Path) -> std::io::Result<File> {
    File::open(folder).and_then(|lock| lock.lock().map(|()| lock))
}

/// A file that a studio works on, and that other programs may be working on too.
pub struct PlanFile {
    path: PathBuf,
    /// What it held when it was last read or written.
    known: String,
    /// The log and the checkpoints, one JSON record a line, and its length when last seen.
    journal: (PathBuf, u64),
    /// The revision in the file, and whether the journal holds a snapshot.
    stored: (u32, bool),
}

impl PlanFile {
    pub fn new(path: &Path) -> Result<Self> {
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        Ok(Self {
            journal: (path.with_added_extension("history"), 0),
            path,
            known: String::new(),
            stored: (0, false),
        })
    }

    /// Runs `work` on the file's latest plan, and saves what it changed. No other `leeway` can write
    /// in between.
    pub fn update<T>(&mut self, studio: &mut Studio, work: impl FnOnce(&mut Studio) -> T) -> Result<T> {
        let failed = |verb| format!("cannot {verb} {}", self.path.display());
        let folder = self.path.parent().unwrap_or(&self.path);
        let _lock = locked(folder).with_context(|| failed("find the folder of"))?;
        let journal_length = |path: &Path| fs::metadata(path).map_or(0, |file| file.len());
        if self.path.exists() {
            let text = text_of(&self.path).with_context(|| failed("read"))?;
            if text != self.known || text.is_empty() || journal_length(&self.journal.0) != self.journal.1 {
                let (document, lines) = (
                    file::read(&text).with_context(|| failed("read"))?,
                    fs::read(&self.journal.0).unwrap_or_default(),
                );
                let lines = String::from_utf8_lossy(&lines);
                self.stored = (document.rev, studio.adopt(document, lines.lines(), now()));
                // Lines that have expired or been replaced are cleared out once they are most of the file.
                let is_mostly_stale = lines.lines().count() > 4 * studio.changes_on_record() + 100;
                if is_mostly_stale && studio.rev() == self.stored.0 {
                    replace(&self.journal.0, folder, as_lines(studio.journal(0), Some(studio.snapshot())))
                        .with_context(|| failed("save the history of"))?;
                }
                self.known = text;
            }
        }
        let result = work(studio);
        if let Some(unsaved) = studio.unsaved() {
            if !self.path.exists() && self.known.is_empty() && self.journal.0.exists() {
                // It belongs to a plan that is gone.
                fs::rename(&self.journal.0, aside(&self.journal.0))
                    .with_context(|| failed("start the history of"))?;
            }
            let snapshot = (!self.stored.1).then(|| studio.snapshot());
            // The log goes first: a line for a revision that the plan never reached is ignored.
            append(&self.journal.0, &as_lines(unsaved, snapshot))
                .with_context(|| failed("save the history of"))?;
            if studio.rev() != self.stored.0 || !self.path.exists() {
                self.known = studio.to_file();
                replace(&self.path, folder, &self.known).with_context(|| failed("save"))?;
            }
            studio.mark_saved(studio.rev());
            self.stored = (studio.rev(), true);
        }
        self.journal.1 = journal_length(&self.journal.0);
        Ok(result)
    }
}

/// The first free name of `NAME.1`, `NAME.2` and so on, where a file is kept before it is started afresh.
fn aside(path: &Path) -> PathBuf {
    let free =
        (1..).map(|number| path.with_added_extension(format!("{number}"))).find(|other| !other.exists());
    free.inspect(|free| eprintln!("The earlier {} is now {}.", path.display(), free.display()))
        .unwrap_or_default()
}

/// Writes an export. Another plan that has its name is kept beside it, with its history.
pub fn write_over(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    let _lock = locked(folder)?;
    if text_of(path).is_ok_and(|old| old.as_bytes() != bytes && old.contains("\"leeway-plan\"")) {
        let kept = aside(path);
        fs::copy(path, &kept)?;
        let [history, new] = [path, &kept].map(|plan| plan.with_added_extension("history"));
        if history.exists() {
            fs::rename(history, new)?;
        }
    }
    replace(path, folder, bytes)
}

/// Each line starts with its line break, so that one that a crash cut short spoils no other.
fn as_lines(unsaved: Unsaved, snapshot: Option<String>) -> String {
    unsaved
        .changes
        .into_iter()
        .map(|(_, line)| line)
        .chain(snapshot)
        .chain([unsaved.checkpoints])
        .map(|line| format!("\n{line}"))
        .collect()
}

fn append(path: &Path, text: &str) -> Result<()> {
    let mut options = File::options();
    // It holds all that the plan ever did, so it is as private as a new plan file is.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.create(true).append(true).open(path)?;
    file.write_all(text.as_bytes())?;
    Ok(file.sync_data()?)
}

/// Writes beside the file and renames, so that a crash leaves the old plan or the new, never half of one.
fn replace(path: &Path, folder: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    if let Ok(old) = fs::metadata(path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(contents.as_ref())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
