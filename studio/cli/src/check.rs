//! `leeway check`.

use crate::call;
use crate::convert::Source;
use anyhow::{Result, ensure};
use leeway_tools::{Attendance, Studio};
use serde_json::{Value, json};
use std::io::Write;
use std::process::ExitCode;

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn for_people(result: &Value) -> String {
    let list = |field: &str| result[field].as_array().into_iter().flatten();
    let finding = |finding: &Value| {
        let clause = finding["clause"].as_str().map_or_default(|clause| format!(" ({clause})"));
        format!("  {:<12} {}{clause}\n", text(&finding["severity"]), text(&finding["message"]))
    };
    let task = |task: &Value| {
        format!(
            "  {:<12} {}. {}
",
            text(&task["status"]).replace('_', " "),
            text(&task["title"]),
            text(&task["why"])
        )
    };
    format!(
        "{}
Score {} of 100 under {}.
{}{}{}{}% of the free floor can be reached from the entrance.
Not checked: {}.",
        text(&result["summary"]),
        result["score"],
        text(&result["pack"]),
        list("findings").map(finding).collect::<String>(),
        list("tasks").filter(|task| task["status"] != "passes").map(task).collect::<String>(),
        list("missing")
            .map(|missing| format!(
                "  {:<12} {}
",
                "to do",
                text(&missing["message"])
            ))
            .collect::<String>(),
        result["reachable_percent"],
        list("not_checked").map(text).collect::<Vec<_>>().join("; "),
    )
}

pub fn run(source: &Source, pack: Option<String>, as_json: bool) -> Result<ExitCode> {
    let imported = source.read()?;
    let mut studio = Studio::new(imported.document, Attendance::Token);
    let mut result = call::answer(&mut studio, "check_plan", json!({"pack": pack, "limit": 10_000}))?;
    ensure!(result["ok"] == true, "{} {}", text(&result["message"]), text(&result["next_step"]));
    imported.account.into_iter().for_each(|account| result["import"] = json!(account));
    writeln!(std::io::stdout(), "{}", if as_json { result.to_string() } else { for_people(&result) })?;
    Ok(if result["verdict"] != "fails" { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
