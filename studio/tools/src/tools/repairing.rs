//! Tools that find and offer ways to make a home work.

use crate::Tool;
use crate::call::Reply;
use crate::job::{Ask, Found};
use crate::tool::Offered;
use leeway_layout::{Remedy, Repair};
use leeway_plan::prices::{Prices, Work};
use leeway_plan::words::{self, count};
use leeway_plan::{Code, Refusal};
use leeway_rules::{Fix, Pack};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

const BUILDER: &str = "A builder must check the structure, and any pipes and cables, before this is done.";

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Goal {
    Pack,
    Aid,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SuggestRepairs {
    /// Default: the plan's own.
    pack: Option<String>,
    /// Default: the pack's errors or, if it has none, the tasks of the person's aid.
    r#for: Option<Goal>,
    /// Only if the person has said that furniture may go.
    may_remove_furniture: Option<bool>,
}

fn option(remedy: &Remedy, prices: &Prices) -> Value {
    let works = || remedy.steps.iter().map(|step| step.work);
    let step = |step: &leeway_layout::Step| json!({"work": step.work, "says": step.says, "cost": prices.of(step.work)});
    let is_built = works().any(Work::needs_a_builder);
    json!({
        "summary": remedy.summary(), "effort": remedy.effort(),
        "cost": works().map(|work| prices.of(work)).sum::<Option<f64>>(),
        "steps": remedy.steps.iter().map(step).collect::<Value>(), "builder": is_built.then_some(BUILDER),
        "resolves": remedy.resolves, "remains": remedy.remains, "warnings": remedy.warnings,
        "tasks_left": remedy.tasks_left, "calls": remedy.calls(),
    })
}

pub fn suggest_repairs() -> Tool {
    let description = "Find up to three different ways to make this home work, the least disruptive first: move furniture, \
        rehang a door, offset hinges, a sliding door, widen it, move a fixture, move an inner wall. Each was tried on a \
        copy and brings no new error; it lists what it resolves and what remains. Send its calls to apply_batch. cost is \
        null until the person has entered their prices. Seconds on a flat, longer on a floor.";
    Tool::query("suggest_repairs", description, |studio, call, args: SuggestRepairs| {
        let pack = args.pack.as_deref().map_or(Ok(Pack::of(studio.home().plan())), Pack::find)?;
        let repair = Repair {
            pack: pack.name.clone(),
            is_for_the_aid: args.r#for.map(|goal| goal == Goal::Aid),
            may_remove: args.may_remove_furniture == Some(true),
        };
        let Found::Remedies(found) = &call.work(studio, Ask::Repair(repair))?.found else { return Err(call.lost().into()) };
        let (noun, goal) = if found.is_for_the_aid { ("hindrance", "aid") } else { ("error", "pack") };
        let summary = match (found.faults.first(), found.options.first()) {
            (None, _) => format!("Nothing needs repair: there is no {noun}. check_plan says whether anything is missing."),
            (Some(fault), None) => {
                let next_step = "A repair adds nothing new, and leaves outside walls, locks and the rulebook alone. Change it with the edit tools.";
                let message = format!("No repair was found that brings no new error. What binds: {fault}");
                return Err(Refusal::new(Code::DoesNotFit, message, next_step).with("options", json!([])).into());
            }
            (_, Some(first)) => format!(
                "Found {}. The least work resolves {} of {}: {}",
                count(found.options.len(), "option"),
                first.resolves.len(),
                count(found.faults.len(), noun),
                first.summary()
            ),
        };
        let prices = &studio.home().plan().profile().prices;
        Ok(Reply::new(summary)
            .with("pack", &pack.name)
            .with("for", goal)
            .with("currency", Some(&prices.currency).filter(|code| !code.is_empty()))
            .with_json("options", found.options.iter().map(|remedy| option(remedy, prices)).collect()))
    })
    .untrusted()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct PreviewRepair {
    summary: String,
    builder: Option<String>,
    #[schemars(with = "Vec<Value>")]
    calls: Vec<Fix>,
}

pub fn preview_repair() -> Tool {
    Tool::edit("preview_repair", "Show one option on the plan, and ask.", |edit, args: PreviewRepair| {
        (edit.is_found, edit.is_macro) = (true, true);
        super::batch::run_found(edit, &args.calls)?;
        Ok(Reply::new(words::shortened(&args.summary, 300)).with("notes", Vec::from_iter(args.builder)))
    })
    .offered(Offered::ToThePerson)
    .never_in_a_batch()
}
