//! Tools that hand a plan on: as a schedule, or as a link.

use crate::arguments::Page;
use crate::call::Reply;
use crate::link::{self, Private};
use crate::schedule::Schedule;
use crate::{Caller, Tool};
use leeway_plan::{Code, Refusal, words};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct GetSchedule {
    /// Give all of it as one CSV text instead.
    csv: Option<bool>,
    limit: Option<u32>,
    cursor: Option<String>,
}

pub fn get_schedule() -> Tool {
    let description = "List the rooms, doors, windows, furniture, shopping and finishes. Quantities are net of openings. \
        A finish's cost is null until the person has given its price to set_price.";
    Tool::query("get_schedule", description, |studio, _, args: GetSchedule| {
        let (schedule, mut page) =
            (Schedule::of(studio.home()), Page::new(args.limit, args.cursor.as_deref())?);
        let counts = schedule.tables.iter().map(|(name, rows)| format!("{name} {}", rows.len()));
        let mut reply = Reply::new(format!("Rows: {}.", words::listed(counts, 6)))
            .with("finishes_cost", schedule.finishes_cost);
        if args.csv == Some(true) {
            return Ok(reply.with("csv", schedule.csv()));
        }
        for (name, rows) in schedule.tables {
            reply = reply.with_json(name, page.of(rows, |row| row));
        }
        Ok(page.finish(reply))
    })
    .untrusted()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ExportPlan {
    #[schemars(skip)]
    #[serde(default)]
    include: Vec<Private>,
}

pub fn export_plan() -> Tool {
    let description = "Get a link that carries the plan in itself; nothing is uploaded. It leaves out the history, the \
        picture, the client, the aid, notes and the reasons of rules. For those, and for files and the report, the \
        person uses Export.";
    Tool::query("export_plan", description, |studio, call, args: ExportPlan| {
        if call.caller != Caller::Person && !args.include.is_empty() {
            return Err(Refusal::new(
                Code::Forbidden,
                "Only the person can put private details in a link.",
                "Ask them to tick those under Export.",
            )
            .into());
        }
        let url = link::write(&studio.address, studio.home().plan(), &args.include)?;
        let left_out: Vec<Private> =
            Private::ALL.into_iter().filter(|part| !args.include.contains(part)).collect();
        let aid = if left_out.contains(&Private::Aid) {
            " It leaves out the person's aid, so its reader has to choose one."
        } else {
            ""
        };
        Ok(Reply::new(format!("Made a link of {} characters.{aid}", url.len()))
            .with("url", url)
            .with("left_out", left_out))
    })
}
