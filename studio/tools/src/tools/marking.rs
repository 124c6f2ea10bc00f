//! Pointing things out to the person: for now, or with a note that stays.

use crate::Tool;
use crate::call::Reply;
use crate::tool::Offered;
use crate::view::Highlight;
use leeway_plan::geometry::point;
use leeway_plan::lookup::{Place, choose};
use leeway_plan::{Bounds, Home, Id, Note, Refusal, words};
use schemars::JsonSchema;
use serde::Deserialize;

const MOST_HIGHLIGHTED: usize = 500;

/// Anything that has a place on the plan.
fn find(home: &Home, wanted: &str) -> Result<Id, Refusal> {
    let stored = home
        .plan()
        .entities()
        .filter(|(id, entity)| id.class != leeway_plan::Class::Room && !entity.bounds().is_empty());
    let named = stored
        .map(|(id, entity)| (id, entity.name()))
        .chain(home.rooms().map(|room| (room.id, room.name.as_str())));
    choose("entity", wanted, named)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Marks {
    /// Names or ids. An empty list clears it.
    entities: Vec<String>,
    /// A few words to show with them.
    message: Option<String>,
}

pub fn highlight() -> Tool {
    let description = "Show the person which things you mean: they light up in the plan and in 3D, until the next \
        highlight or Esc. It selects and changes nothing.";
    Tool::query("highlight", description, |studio, _, args: Marks| {
        if args.entities.len() > MOST_HIGHLIGHTED {
            let message = format!("At most {MOST_HIGHLIGHTED} things can be highlighted.");
            return Err(Refusal::new(leeway_plan::Code::TooLarge, message, "Name their room instead.").into());
        }
        let entities =
            args.entities.iter().map(|name| find(studio.home(), name)).collect::<Result<Vec<_>, _>>()?;
        let summary = match words::listed(entities.iter().filter_map(|id| studio.home().name(*id)), 4) {
            none if none.is_empty() => "Nothing is highlighted.".to_owned(),
            names => format!("Highlighted {names}."),
        };
        let reply = Reply::new(summary).with("entities", &entities);
        let message = words::shortened(args.message.unwrap_or_default().trim(), 120);
        studio.view.show_level_of(&studio.home, &entities);
        studio.view.highlight = Highlight { entities, message, number: studio.view.highlight.number + 1 };
        Ok(reply)
    })
    .offered(Offered::OnThePage)
    .untrusted()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct LeaveNote {
    text: String,
    /// A point, or the name of what it is about.
    at: Place,
    level: Option<String>,
}

pub fn leave_note() -> Tool {
    let description = "Pin a note to a spot on the plan, such as a question or something to measure. It is saved with \
        the plan and shows in the person's Activity panel. soft_delete removes it.";
    Tool::edit("leave_note", description, |edit, args: LeaveNote| {
        let home = edit.draft.home()?;
        let mut level = home.plan().find_level(args.level.as_deref())?;
        let at = match &args.at {
            Place::Point(at) => *at,
            Place::Name(name) => {
                let id = find(home, name)?;
                level = home.level_of(id).unwrap_or(level);
                home.room(id).map_or_else(|| point(Bounds::centre(home.bounds_of(id))), |room| room.at)
            }
        };
        let text = args.text.trim().replace("\r\n", "\n").replace('\t', " ");
        let name = words::shortened(text.lines().next().unwrap_or_default(), 40);
        if name.is_empty() {
            return Err(Refusal::invalid("The note is empty.", "Give its text.").into());
        }
        let reply = Reply::new(format!("Left the note {} at {}.", words::quoted(&name), words::place(at)));
        Ok(reply.about(edit.draft.add(Note {
            name,
            level,
            at,
            text,
            by: edit.call.caller,
            made_at: edit.call.now as u64,
            unsettled: false,
        })?))
    })
}
