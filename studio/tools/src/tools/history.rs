//! Undo and redo. Each is an edit like any other, so the gate judges it too.

use crate::Tool;
use crate::call::{Handled, Reply};
use crate::edit::Edit;
use crate::history::{Step, Transaction};
use leeway_plan::{Code, Diff, Refusal};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Which {
    /// The tx that an edit answered with. Default: the latest.
    tx: Option<String>,
}

fn replay(edit: &mut Edit, entry: &Transaction, diff: &Diff, step: Step, verb: &str) -> Handled {
    let stale = diff.stale(edit.draft.plan());
    if !stale.is_empty() {
        return Err(edit
            .studio
            .history
            .conflict(entry.rev, &stale, "Undo those first, or make the change with an edit tool.")
            .into());
    }
    edit.draft.apply(diff);
    edit.step = step;
    Ok(Reply::new(format!("{verb} \"{}\".", entry.summary.trim_end_matches('.'))))
}

fn nothing_to(verb: &str) -> Refusal {
    Refusal::new(
        Code::NotFound,
        format!("There is nothing to {verb}."),
        "Call get_plan to see how things stand.",
    )
}

pub fn undo() -> Tool {
    let description = "Take back the last change, whoever made it, or the one with a given tx if nothing later \
        touched the same things.";
    Tool::edit("undo", description, |edit, args: Which| {
        let history = &edit.studio.history;
        let entry = match args.tx {
            Some(tx) => history.find(&tx, false)?,
            None => history.to_undo(edit.call.rev).ok_or_else(|| nothing_to("undo"))?,
        };
        replay(edit, entry, &entry.diff.reversed(), Step::Undo(entry.rev), "Undid")
    })
    .never_in_a_batch()
}

pub fn redo() -> Tool {
    Tool::edit(
        "redo",
        "Bring back the change that was last undone, or the one with a given tx.",
        |edit, args: Which| {
            let history = &edit.studio.history;
            let entry = match args.tx {
                Some(tx) => history.find(&tx, true)?,
                None => history.to_redo().ok_or_else(|| nothing_to("redo"))?,
            };
            replay(edit, entry, &entry.diff, Step::Redo(entry.rev), "Redid")
        },
    )
    .never_in_a_batch()
}
