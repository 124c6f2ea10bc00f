//! `leeway call`.

use crate::plan_file::PlanFile;
use anyhow::{Result, bail};
use leeway_plan::{Code, Refusal, file, words};
use leeway_server::now;
use leeway_tools::{Attendance, Caller, Outcome, Studio};
use serde::Deserialize;
use serde_json::Value;
use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    tool: String,
    #[serde(default)]
    args: Value,
}

/// Runs a call to its end. With no page, the gate never sends one to the shop or to a person.
pub fn answer(studio: &mut Studio, tool: &str, args: Value) -> Result<Value> {
    let mut call = studio.call(Caller::Agent, tool, args, now());
    match studio.run_here(&mut call) {
        Outcome::Done(result) => Ok(result),
        other => bail!("{tool} wanted the page: {other:?}"),
    }
}

fn parse(line: &[u8]) -> Result<Line, Refusal> {
    let next_step = r#"Send one object a line, such as {"tool": "get_plan", "args": {}}."#;
    if line.len() > file::LARGEST_FILE {
        return Err(Refusal::new(Code::TooLarge, "The line is over 50 MB.", "Split the batch."));
    }
    serde_json::from_slice(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line)).map_err(|error| {
        Refusal::invalid(
            format!("The line is not a tool call: {}.", words::shortened(&error.to_string(), 200)),
            next_step,
        )
    })
}

pub fn run(yes: bool, plan: Option<PathBuf>) -> Result<ExitCode> {
    let mut studio =
        Studio::new(Default::default(), if yes { Attendance::Approved } else { Attendance::Token });
    let mut file = plan.as_deref().map(PlanFile::new).transpose()?;
    // A file that cannot be read is reported before any input is taken.
    file.as_mut().map(|file| file.update(&mut studio, |_| ())).transpose()?;

    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(file::LARGEST_FILE as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(ExitCode::SUCCESS);
        }
        if line.len() > file::LARGEST_FILE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        if line.trim_ascii().is_empty() {
            continue;
        }
        let work = |studio: &mut Studio| match parse(&line) {
            Ok(Line { tool, args }) => answer(studio, &tool, args),
            Err(refusal) => Ok(refusal.to_json()),
        };
        let result = match &mut file {
            Some(file) => file.update(&mut studio, work)??,
            None => work(&mut studio)?,
        };
        output.write_all(format!("{result}\n").as_bytes())?;
    }
}
