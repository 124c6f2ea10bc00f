//! Deleting and restoring.

use crate::Tool;
use crate::arguments::{Nothing, check_count};
use crate::call::Reply;
use leeway_plan::edit::trash;
use leeway_plan::{Id, Plan, Refusal, lookup, words};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Entities {
    /// Names or ids.
    entities: Vec<String>,
}

impl Entities {
    /// Their ids, and their names as a list.
    fn find(
        &self,
        plan: &Plan,
        find: impl Fn(&str) -> Result<Id, Refusal>,
    ) -> Result<(Vec<Id>, String), Refusal> {
        check_count("entities", self.entities.len())?;
        let ids = self.entities.iter().map(|name| find(name)).collect::<Result<Vec<_>, _>>()?;
        let names = words::listed(ids.iter().filter_map(|id| Some(plan.slots.get(id)?.entity.name())), 4);
        Ok((ids, names))
    }
}

pub fn soft_delete() -> Tool {
    let description = "Move walls, openings, items or levels to the trash, from which restore_trash brings them back. A wall \
        takes its doors and windows along. For a room this removes only its name: delete its walls to remove it.";
    Tool::edit("soft_delete", description, |edit, args: Entities| {
        let plan = edit.draft.plan();
        let (ids, names) = args.find(plan, |name| edit.draft.find_any(name))?;
        if ids.contains(&plan.entrance_level()) {
            return Err(Refusal::invalid(
                "The entrance level cannot be deleted.",
                "clear_design empties the plan.",
            )
            .into());
        }
        trash::put_in(&mut edit.draft, &ids);
        Ok(Reply::new(format!("Moved {names} to the trash.")))
    })
}

pub fn restore_trash() -> Tool {
    let description =
        "Bring things back from the trash, with the ids that they had. get_plan lists the trash.";
    Tool::edit("restore_trash", description, |edit, args: Entities| {
        let plan = edit.draft.plan();
        let trashed = || plan.trash().map(|(id, slot)| (id, slot.entity.name()));
        let (ids, names) = args.find(plan, |name| lookup::choose("entity in the trash", name, trashed()))?;
        trash::take_out(&mut edit.draft, &ids);
        Ok(Reply::new(format!("Restored {names}.")))
    })
}

pub fn empty_trash() -> Tool {
    Tool::edit(
        "empty_trash",
        "Throw away everything in the trash. The person is always asked first.",
        |edit, _: Nothing| {
            let ids: Vec<Id> = edit.draft.plan().trash().map(|(id, _)| id).collect();
            if !ids.is_empty() {
                edit.destroy("Empty the trash");
            }
            ids.into_iter().for_each(|id| edit.draft.erase(id));
            Ok(Reply::new("Emptied the trash."))
        },
    )
    .consequential()
}
