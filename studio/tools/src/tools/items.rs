//! Tools for furniture and fixtures.

use super::{trimmed, update};
use crate::Tool;
use crate::arguments::Nothing;
use crate::call::Reply;
use crate::edit::Edit;
use leeway_plan::geometry::tidy_degrees;
use leeway_plan::lookup::Place;
use leeway_plan::shape::Solid;
use leeway_plan::{Class, Code, Id, Item, OwnKind, Point, Refusal, Source, catalogue, invariants, words};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

pub fn get_item_kinds() -> Tool {
    let description = "List the kinds that add_item takes, each with its usual width, depth and height.";
    Tool::query("get_item_kinds", description, |studio, _, _: Nothing| {
        let own = studio
            .home()
            .plan()
            .all::<OwnKind>()
            .map(|(_, kind)| (kind.name.clone(), json!(kind.parts.model().size)));
        let kinds: serde_json::Map<_, _> =
            catalogue::kinds().map(|kind| (kind.kind.clone(), json!(kind.size))).chain(own).collect();
        Ok(Reply::new(format!("{}, each as [width, depth, height].", words::count(kinds.len(), "kind")))
            .with("kinds", kinds))
    })
}

/// Sets what only stairs, ramps and lifts have.
fn lead(edit: &Edit, item: &mut Item, to: Option<&str>, door: Option<i32>) -> Result<(), Refusal> {
    if (to.is_some() && item.climb().is_none())
        || (door.is_some() && item.climb() != Some(leeway_plan::Climb::Lift))
    {
        return Err(Refusal::invalid(
            "Only a stair, a ramp or a lift has to_level, and only a lift clear_width.",
            "Leave it out.",
        ));
    }
    item.door = door.or(item.door);
    if to.is_some() {
        item.to = Some(edit.draft.plan().find_level(to)?);
    }
    Ok(())
}

/// Where a new item goes.
pub(super) struct Placing {
    pub at: Option<Point>,
    pub room: Option<Place>,
    pub rotation: Option<f64>,
    pub name: Option<String>,
    pub level: Option<String>,
}

/// Adds `item` at a point, or wherever it fits in a room. Gives its id, and words for what went where.
pub(super) fn place(edit: &mut Edit, mut item: Item, placing: Placing) -> Result<(Id, String), Refusal> {
    item.level = edit.draft.plan().find_level(placing.level.as_deref())?;
    item.rotation = tidy_degrees(placing.rotation.unwrap_or(0.0));
    item.name = edit.draft.name(placing.name, &item.name, Class::Item);
    match (placing.at, &placing.room) {
        (Some(at), None) => item.at = at,
        (None, Some(room)) => {
            invariants::check_entity(&item.clone().into())?;
            let home = edit.draft.home()?;
            let room = home.find_room(room, placing.level.as_deref())?;
            item.level = room.level;
            let ceiling = home.plan().ceiling(room.level);
            if item.top() > ceiling && item.climb().is_none() {
                let message =
                    format!("{} reaches {} mm, and the ceiling is at {ceiling} mm.", item.name, item.top());
                return Err(Refusal::new(Code::DoesNotFit, message, "Choose something lower."));
            }
            item = leeway_layout::place_in_room(home, room, &item, placing.rotation.is_some()).ok_or_else(|| {
                let (name, size) = (&item.name, format!("{} × {} mm", item.width, item.depth));
                let message = format!("No place was found in {} for {name} ({size}) clear of walls, furniture, door swings, 914 mm in front of each doorway and what the rulebook keeps clear.", room.name);
let next_step = "Choose something smaller, move furniture to make room, or give at to put it somewhere regardless.";
                Refusal::new(Code::DoesNotFit, message, next_step)
            })?;
        }
        _ => {
            return Err(Refusal::invalid(
                "The item needs one place.",
                "Give either at (its centre) or room.",
            ));
        }
    }
    let room = edit
        .studio
        .home
        .floor(item.level)
        .and_then(|floor| floor.room_at(leeway_plan::geometry::vec(item.at)));
    let place =
        room.map_or_else(|| format!("at {}", words::place(item.at)), |room| format!("in {}", room.name));
    let placed = format!("{} ({} × {} mm) {place}", item.name, item.width, item.depth);
    Ok((edit.draft.add(item)?, placed))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct AddItem {
    /// Such as sofa, double_bed, toilet or box. get_item_kinds lists them.
    kind: String,
    /// Its centre.
    at: Option<Point>,
    /// Instead of at: a room in which to find it a free place.
    room: Option<Place>,
    /// At 0 its front faces south, at 90 east, at 180 north, at 270 west.
    rotation: Option<f64>,
    width: Option<i32>,
    depth: Option<i32>,
    height: Option<i32>,
    /// The level that a stair, ramp or lift goes up to. A ramp without one leads up to the doorway at its back, by height.
    to_level: Option<String>,
    /// A lift's door.
    clear_width: Option<i32>,
    /// Of its underside above the floor.
    elevation: Option<i32>,
    name: Option<String>,
    level: Option<String>,
}

pub fn add_item() -> Tool {
    let description = "Add a piece of furniture or a fixture, at its kind's usual size unless you give one. At \
        rotation 0 its width runs along x and its back is to the north. With at it goes exactly there, and \
        any overlap is reported under issues. To buy a real piece, use place_supplier_product. Mind get_rulebook.";
    Tool::edit("add_item", description, |edit, args: AddItem| {
        let mut item = edit.draft.plan().item_of_kind(&args.kind)?;
        update!(item from args: width, depth, height, elevation);
        item.measured = args.width.is_some() && args.depth.is_some();
        let level = edit.draft.plan().find_level(args.level.as_deref())?;
        item.traced = args.at.is_some() && edit.source(None, level) == Source::Traced;
        lead(edit, &mut item, args.to_level.as_deref(), args.clear_width)?;
        let AddItem { at, room, rotation, name, level, .. } = args;
        let (id, placed) = place(edit, item, Placing { at, room, rotation, name, level })?;
        Ok(Reply::new(format!("Added {placed}.")).about(id))
    })
    .places_things()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct EditItem {
    item: String,
    kind: Option<String>,
    at: Option<Point>,
    rotation: Option<f64>,
    width: Option<i32>,
    depth: Option<i32>,
    height: Option<i32>,
    elevation: Option<i32>,
    /// Of a stair, ramp or lift.
    to_level: Option<String>,
    /// A lift's door.
    clear_width: Option<i32>,
    name: Option<String>,
    level: Option<String>,
}

pub fn edit_item() -> Tool {
    let description = "Move, turn, resize or rename an item. A product from the shop keeps its true size and kind. Mind get_rulebook.";
    Tool::edit("edit_item", description, |edit, args: EditItem| {
        let (id, old) = edit.draft.find::<Item>(&args.item)?;
        let mut item = old.clone();
        update!(item from args: at, rotation, width, depth, height, elevation);
        if args.width.is_some() && args.depth.is_some() {
            (item.measured, item.traced) = (true, false);
        }
        (item.name, item.rotation) = (trimmed(args.name, item.name), tidy_degrees(item.rotation));
        if let Some(kind) = args.kind {
            let usual = edit.draft.plan().item_of_kind(&kind)?;
            (item.kind, item.parts) = (usual.kind, usual.parts);
        }
        if item.product.is_some() && item.kind != old.kind {
            return Err(Refusal::invalid(
                format!("{} is a shop's product and keeps its kind.", old.name),
                "Choose another product.",
            )
            .into());
        }
        if args.level.is_some() {
            item.level = edit.draft.plan().find_level(args.level.as_deref())?;
        }
        lead(edit, &mut item, args.to_level.as_deref(), args.clear_width)?;
        let summary = match item.at != old.at {
            true => format!("Moved {} to {}.", item.name, words::place(item.at)),
            false if item.name != old.name => format!("Renamed {} to {}.", old.name, item.name),
            false => format!("Changed {}.", item.name),
        };
        edit.draft.put(id, item)?;
        Ok(Reply::new(summary).about(id))
    })
    .places_things()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct DefineKind {
    /// Such as l_shaped_desk.
    kind: String,
    parts: Vec<Solid>,
}

pub fn define_item_kind() -> Tool {
    let description = "Make a new kind of item from up to 24 parts, such as an L-shaped sofa, for add_item to place. The \
        parts give its plan symbol, its 3D model and what it collides with; each collides as its box. Defining it again \
        leaves the items that are already placed as they are.";
    Tool::edit("define_item_kind", description, |edit, args: DefineKind| {
        let kind = OwnKind { name: catalogue::key(&args.kind), parts: args.parts.try_into()? };
        let known =
            edit.draft.plan().all::<OwnKind>().find(|(_, old)| old.name == kind.name).map(|(id, _)| id);
        if let Some(taken) = catalogue::find(&args.kind).ok().filter(|_| known.is_none()) {
            let message = format!("The catalogue already has the kind {}.", taken.kind);
            return Err(Refusal::invalid(
                message,
                "Use it with your own width and depth, or choose another name.",
            )
            .into());
        }
        let [width, depth, height] = kind.parts.model().size;
        let reply = Reply::new(format!("Added the kind {}, {width} × {depth} × {height} mm.", kind.name));
        Ok(reply.about(match known {
            Some(id) => edit.draft.put(id, kind).map(|()| id)?,
            None => edit.draft.add(kind)?,
        }))
    })
}
