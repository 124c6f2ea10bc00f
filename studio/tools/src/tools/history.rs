//! Undo and redo. Each is an edit like any other, so the gate judges it too.

use crate::Tool;
use crate::call::{Handled, Reply};
use crate::edit::Edit;
use crate::history::Step;
use leeway_plan::{Code, Refusal};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Which {
    /// The tx that an edit answered with. Default: the latest.
    tx: Option<String>,
}

fn replay(edit: &mut Edit, tx: Option<String>, undoing: bool) -> Handled {
    let history = &edit.studio.history;
    let name = edit.call.key.as_ref().map(|key| &*key.name).or(edit.studio.own_name());
    let (entry, undoing) = match tx {
        Some(tx) => history.find(&tx, undoing)?,
        None => {
            let (latest, verb) = if undoing {
                (history.to_undo(edit.call.rev, name), "undo")
            } else {
                (history.to_redo(name), "redo")
            };
            let nothing = || {
                Refusal::new(
                    Code::NotFound,
                    format!("There is nothing to {verb}."),
                    "Call get_plan to see how things stand.",
                )
            };
            (latest.ok_or_else(nothing)?, undoing)
        }
    };
    let (diff, step, verb) = match undoing {
        true => (entry.diff.reversed(), Step::Undo(entry.rev), "Undid"),
        false => (entry.diff.clone(), Step::Redo(entry.rev), "Redid"),
    };
    let stale = diff.stale(edit.draft.plan());
    if !stale.is_empty() {
        return Err(history
            .conflict(entry.rev, &stale, "Undo those first, or make the change with an edit tool.")
            .into());
    }
    edit.draft.apply(&diff);
    edit.step = step;
    Ok(Reply::new(format!("{verb} \"{}\".", entry.summary.trim_end_matches('.'))))
}

pub fn undo() -> Tool {
    let description = "Take back the last change, whoever made it (on a server, your own last), or the one with a given tx if nothing later \
        touched the same things.";
    Tool::edit("undo", description, |edit, args: Which| replay(edit, args.tx, true)).never_in_a_batch()
}

pub fn redo() -> Tool {
    let description = "Bring back the change that was last undone, or the one with a given tx.";
    Tool::edit("redo", description, |edit, args: Which| replay(edit, args.tx, false)).never_in_a_batch()
}
