//! Many edits as one.

use crate::Tool;
use crate::arguments::check_count;
use crate::call::{Reply, Stop};
use crate::edit::Edit;
use leeway_plan::words;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

/// A batch's summary tells this many of its steps, so that the log says which batch it was.
const MOST_TOLD: usize = 3;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Step {
    tool: String,
    #[serde(default)]
    args: Map<String, Value>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ApplyBatch {
    calls: Vec<Step>,
}

/// Runs the steps on one draft and gives their summaries. A failure names its step.
pub(super) fn run(edit: &mut Edit, steps: Vec<Step>) -> Result<Vec<String>, Stop> {
    let run_one =
        |(Step { tool, args }, number): (Step, usize)| match edit.run_step(&tool, Value::Object(args)) {
            Ok(reply) => Ok(reply.summary),
            Err(Stop::Refused(mut refusal)) => {
                let tool = words::shortened(&tool, 40);
                refusal.message =
                    format!("Step {number} ({tool}) failed, so no step was applied. {}", refusal.message);
                Err(refusal.with("step", number).into())
            }
            Err(stop) => Err(stop),
        };
    steps.into_iter().zip(1..).map(run_one).collect()
}

pub(super) fn run_found(edit: &mut Edit, calls: &[leeway_rules::Fix]) -> Result<Vec<String>, Stop> {
    let step = |call: &leeway_rules::Fix| Step {
        tool: call.tool.clone(),
        args: call.args.as_object().cloned().unwrap_or_default(),
    };
    run(edit, calls.iter().map(step).collect())
}

pub fn apply_batch() -> Tool {
    let description = "Prefer this for more than one change. Up to 10,000 edits as one: all or nothing, one approval and one undo step. Each call is \
        {tool, args} for any edit tool but undo, redo, restore_checkpoint, the searches and those on the selection. Later steps refer to earlier ones by the name that \
        you gave them. A failure names its step. Mind get_rulebook.";
    Tool::edit("apply_batch", description, |edit, args: ApplyBatch| {
        check_count("calls", args.calls.len())?;
        let products = args.calls.iter().filter(|step| step.tool == "place_supplier_product");
        edit.skus = products.filter_map(|step| Some(step.args.get("sku")?.as_str()?.to_owned())).collect();
        edit.is_macro = args.calls.len() > 1;
        let summaries = run(edit, args.calls)?;
        let summary = match &summaries[..] {
            [] => "Applied no step.".to_owned(),
            [only] => only.clone(),
            steps => {
                let each = steps.iter().map(|summary| words::shortened(summary.trim_end_matches('.'), 80));
                let first: Vec<String> = each.take(MOST_TOLD).collect();
                let more = if steps.len() > MOST_TOLD { "; …" } else { "." };
                format!("Applied {}: {}{more}", words::count(steps.len(), "step"), first.join("; "))
            }
        };
        Ok(Reply::new(summary).with("steps", summaries.len()))
    })
    .places_things()
    .never_in_a_batch()
}
