//! Changes whatever the person has selected.

use crate::Tool;
use crate::call::Reply;
use crate::tool::Offered;
use leeway_plan::{Class, Code, Entity, Point, Refusal, words};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct EditSelection {
    /// [east, north], in millimetres.
    move_by: Option<Point>,
    /// Degrees anticlockwise, for an item.
    rotate_by: Option<f64>,
    /// Of an item or an opening.
    width: Option<i32>,
    depth: Option<i32>,
    height: Option<i32>,
    name: Option<String>,
    /// Move it to the trash.
    delete: Option<bool>,
}

pub fn edit_selection() -> Tool {
    let description = "Move, turn, resize, rename or delete what the person has selected: what they mean by \"this\". \
        It exists only while something is selected. For other changes, take its id from get_selection.";
    Tool::edit("edit_selection", description, |edit, args: EditSelection| {
        let selection = edit.call.selection.clone();
        if selection.is_empty() {
            let next_step =
                "Ask the person to select something, or name it to edit_item, edit_wall or edit_opening.";
            return Err(Refusal::new(Code::NotFound, "Nothing is selected.", next_step).into());
        }
        if args.delete == Some(true) {
            return edit.run_step("soft_delete", json!({"entities": selection}));
        }
        let is_only_a_move = args.width.or(args.depth).or(args.height).is_none() && args.name.is_none();
        if selection.len() > 1 && is_only_a_move {
            return edit.run_step(
                "arrange",
                json!({"entities": selection, "move_by": args.move_by, "rotate_by": args.rotate_by}),
            );
        }
        let moved = |at: Point| {
            args.move_by.map(|[east, north]| [at[0].saturating_add(east), at[1].saturating_add(north)])
        };
        let mut replies = Vec::new();
        for id in selection {
            let (mut fields, takes): (Value, &[&str]) = match edit.studio.home.plan().entity(id) {
                Some(Entity::Item(item)) => {
                    let rotation = args.rotate_by.map(|by| item.rotation + by);
                    (
                        json!({"at": moved(item.at), "rotation": rotation}),
                        &["move_by", "rotate_by", "width", "depth", "height"],
                    )
                }
                Some(Entity::Opening(opening)) => {
                    (json!({"at": moved(opening.at)}), &["move_by", "width", "height"])
                }
                Some(Entity::Wall(wall)) => {
                    (json!({"from": moved(wall.from), "to": moved(wall.to)}), &["move_by", "height"])
                }
                _ if matches!(id.class, Class::Room | Class::UnnamedRoom) => (json!({}), &[]),
                _ => {
                    return Err(Refusal::invalid(
                        "What is selected can only be deleted.",
                        "Give delete, or nothing.",
                    )
                    .into());
                }
            };
            let sizes = [("width", args.width), ("depth", args.depth), ("height", args.height)];
            let given = [("move_by", args.move_by.is_some()), ("rotate_by", args.rotate_by.is_some())]
                .into_iter()
                .chain(sizes.map(|(field, size)| (field, size.is_some())));
            if let Some((field, _)) =
                given.into_iter().find(|(field, is_given)| *is_given && !takes.contains(field))
            {
                let next_step =
                    format!("It takes: {}.", words::listed(takes.iter().chain(&["name", "delete"]), 9));
                return Err(Refusal::invalid(
                    format!("The selected {} has no {field}.", id.class.noun()),
                    next_step,
                )
                .into());
            }
            sizes
                .into_iter()
                .filter(|(_, size)| size.is_some())
                .for_each(|(field, size)| fields[field] = json!(size));
            (fields[id.class.noun()], fields["name"]) = (json!(id), json!(args.name));
            replies.push(edit.run_step(&format!("edit_{}", id.class.noun()), fields)?);
        }
        Ok(if replies.len() == 1 {
            replies.remove(0)
        } else {
            Reply::new(format!("Changed {}.", words::count(replies.len(), "selected thing")))
        })
    })
    .offered(Offered::WhileSomethingIsSelected)
    .never_in_a_batch()
}
