//! Tools that replace the whole plan.

use super::batch;
use crate::arguments::Nothing;
use crate::call::Reply;
use crate::edit::Edit;
use crate::tool::Offered;
use crate::{Caller, Tool};
use leeway_plan::{Class, Id, file, words};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Removes the design, and the picture too unless it is kept for tracing. What is in the trash stays, and
/// for an agent the rulebook.
fn clear(edit: &mut Edit, keep_picture: bool, question: &str) {
    let plan = edit.draft.plan();
    let goes = |id: &Id| match id.class {
        Class::Profile | Class::Kind => false,
        // What lies in the trash may still need its level.
        Class::Level => {
            *id != plan.entrance_level()
                && plan.trash().all(|(_, slot)| plan.level_of(&slot.entity) != Some(*id))
        }
        Class::Rule => edit.call.caller == Caller::Person,
        Class::Underlay => {
            !keep_picture || plan.underlay(plan.entrance_level()).is_none_or(|(kept, _)| kept != *id)
        }
        _ => true,
    };
    let ids: Vec<Id> = edit.draft.plan().entities().map(|(id, _)| id).filter(goes).collect();
    // Clearing what this same batch has just added loses nobody's work.
    if ids.iter().any(|id| edit.studio.home.plan().slots.contains_key(id)) {
        edit.destroy(question);
    }
    ids.into_iter().for_each(|id| edit.draft.erase(id));
}

pub fn clear_design() -> Tool {
    let description = "Remove every wall, opening, room and item. A picture to trace stays. The person is always \
        asked first, unless the plan is empty. It can be undone.";
    Tool::edit("clear_design", description, |edit, _: Nothing| {
        clear(edit, true, "Clear the plan");
        Ok(Reply::new("Cleared the plan."))
    })
    .consequential()
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Template {
    Blank,
    Shell,
    Flat,
    Bungalow,
}

impl Template {
    fn steps(self) -> &'static str {
        match self {
            Self::Blank => "[]",
            Self::Shell => include_str!("../../../../assets/templates/shell.json"),
            Self::Flat => include_str!("../../../../assets/templates/flat.json"),
            Self::Bungalow => include_str!("../../../../assets/templates/bungalow.json"),
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ApplyTemplate {
    name: Template,
}

pub fn apply_template() -> Tool {
    let description = "Replace the plan with a template: blank, shell (outer walls only), flat (a furnished \
        one-bedroom flat with hidden faults) or bungalow (two bedrooms, step-free). The person is always asked first, unless the plan is empty. It can be undone.";
    Tool::edit("apply_template", description, |edit, args: ApplyTemplate| {
        let name = words::word(args.name);
        clear(edit, args.name == Template::Blank, &format!("Replace the plan with the {name} template"));
        batch::run(edit, serde_json::from_str(args.name.steps()).expect("the templates are well formed"))?;
        Ok(Reply::new(format!("Applied the {name} template.")))
    })
    .consequential()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct OpenPlan {
    name: String,
    text: String,
}

pub fn open_plan() -> Tool {
    Tool::edit("open_plan", "Replace the plan with the contents of a file.", |edit, args: OpenPlan| {
        let (document, name) = (file::read(&args.text)?, words::shortened(&args.name, 60));
        let has_work = edit.studio.rev > 0 && edit.draft.plan().design().next().is_some();
        if has_work && *edit.draft.plan() != document.plan {
            edit.destroy(&format!("Replace the plan with {name}"));
        }
        edit.is_macro = true;
        edit.draft.replace(document.plan, document.last_id);
        Ok(Reply::new(format!("Opened {name}.")))
    })
    .offered(Offered::ToThePerson)
    .never_in_a_batch()
}
