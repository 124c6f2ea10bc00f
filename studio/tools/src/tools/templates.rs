//! Tools that replace the whole plan.

use super::batch;
use crate::arguments::Nothing;
use crate::call::{Reply, Stop};
use crate::edit::Edit;
use crate::tool::Offered;
use crate::{Caller, Tool};
use leeway_plan::{Class, Id, Vec2, file, words};
use leeway_rules::Pack;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    Nothing,
    /// For tracing.
    Picture,
    Rules,
}

/// Removes the design. What is in the trash stays, and for an agent the rulebook.
pub(super) fn clear(edit: &mut Edit, keep: Keep, question: &str) {
    let plan = edit.draft.plan();
    let goes = |id: &Id| match id.class {
        Class::Profile | Class::Kind => false,
        // What lies in the trash may still need its level.
        Class::Level => {
            *id != plan.entrance_level()
                && plan.trash().all(|(_, slot)| plan.level_of(&slot.entity) != Some(*id))
        }
        Class::Rule => edit.call.caller == Caller::Person && keep != Keep::Rules,
        Class::Underlay => {
            keep != Keep::Picture || plan.underlay(plan.entrance_level()).is_none_or(|(kept, _)| kept != *id)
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

/// A home that takes a hall's place is not to be checked as one.
pub(super) fn leave_venue(edit: &mut Edit) -> Result<(), Stop> {
    if Pack::of(edit.draft.plan()).is_for_venues {
        edit.run_step("set_pack", serde_json::json!({"pack": Pack::all()[0].name}))?;
    }
    Ok(())
}

/// Three rows of four tables. Each corner table has a wheelchair place, on its outer side.
fn hall_tables() -> impl Iterator<Item = (Vec2, Option<usize>)> {
    let place = |at| {
        [((0, 0), 3), ((3, 0), 1), ((0, 2), 5), ((3, 2), 7)]
            .into_iter()
            .find(|(corner, _)| *corner == at)
            .map(|(_, eighth)| eighth)
    };
    let all = (0..3).flat_map(|row| (0..4).map(move |column| (column, row)));
    all.map(move |(column, row)| {
        (
            Vec2::new(7525.0 + 3650.0 * f64::from(column), 14_200.0 - 3650.0 * f64::from(row)),
            place((column, row)),
        )
    })
}

pub fn clear_design() -> Tool {
    let description = "Remove every wall, opening, room and item. A picture to trace stays. The person is always \
        asked first, unless the plan is empty. It can be undone.";
    Tool::edit("clear_design", description, |edit, _: Nothing| {
        clear(edit, Keep::Picture, "Clear the plan");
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
    Hall,
}

impl Template {
    fn steps(self) -> &'static str {
        match self {
            Self::Blank => "[]",
            Self::Hall => include_str!("../../../../assets/templates/hall.json"),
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
        one-bedroom flat with hidden faults), bungalow (two bedrooms, step-free) or hall (96 seats, with locks and enforced rules). The person is always asked first, unless the plan is empty. It can be undone.";
    Tool::edit("apply_template", description, |edit, args: ApplyTemplate| {
        let name = words::word(args.name);
        let keep = if args.name == Template::Blank { Keep::Picture } else { Keep::Nothing };
        clear(edit, keep, &format!("Replace the plan with the {name} template"));
        edit.is_ready_made = edit.call.tool == "apply_template";
        if matches!(args.name, Template::Flat | Template::Bungalow) {
            leave_venue(edit)?;
        }
        batch::run(edit, leeway_plan::json::read(args.name.steps()).expect("the templates are well formed"))?;
        if args.name == Template::Hall {
            batch::run_found(
                edit,
                &leeway_layout::rounds(edit.draft.plan().entrance_level(), hall_tables()),
            )?;
        }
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
