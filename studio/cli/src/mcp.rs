//! `leeway mcp`.

use crate::plan_file::PlanFile;
use anyhow::Result;
use leeway_plan::{Code, Refusal};
use leeway_server::mcp::{Keeper, serve_stdio};
use leeway_tools::{Attendance, Studio};
use std::cell::RefCell;
use std::path::PathBuf;
use std::process::ExitCode;

struct Kept {
    path: Option<PathBuf>,
    /// The file is read afresh after a failure, so that an edit that was not saved is not made either.
    open: RefCell<(Studio, Option<PlanFile>)>,
}

impl Keeper for Kept {
    fn with<T>(&self, work: impl FnOnce(&mut Studio) -> T) -> Result<T, Refusal> {
        let (studio, known) = &mut *self.open.borrow_mut();
        let Some(path) = &self.path else { return Ok(work(studio)) };
        let update = || -> Result<T> {
            if known.is_none() {
                studio.switch(Default::default(), [], 0.0);
            }
            let mut file = known.take().map_or_else(|| PlanFile::new(path), Ok)?;
            file.update(studio, work).inspect(|_| *known = Some(file))
        };
        update().map_err(|error| {
            Refusal::new(
                Code::NotSaved,
                format!("Leeway {error:#}"),
                "Nothing was changed. Ask the person to put the file right.",
            )
        })
    }
}

pub fn run(path: Option<PathBuf>) -> Result<ExitCode> {
    let kept = Kept { path, open: (Studio::new(Default::default(), Attendance::Token), None).into() };
    // A file that cannot be read is reported before any input is taken.
    kept.with(|_| ())
        .map_err(|refusal| anyhow::anyhow!("{}", refusal.message.trim_start_matches("Leeway ")))?;
    serve_stdio(kept)?;
    Ok(ExitCode::SUCCESS)
}
