//! Forms that change what is there. Only the fields that the person changes are sent.

use super::{Form, Input};
use leeway_plan::profile::TransferSide;
use leeway_plan::{
    Aid, Climb, DoorStyle, Entity, FloorFinish, Home, Id, Item, Level, Opening, OpeningKind, Room, RoomKind,
    Source, Units, Wall, WallFinish, words,
};
use serde_json::json;

fn wall(form: Form, wall: &Wall) -> Form {
    let mut form = form.length("Length", "length", wall.length().round() as i32);
    if wall.is_solid() {
        form = form
            .length("Thickness", "thickness", wall.thickness)
            .length("Height", "height", wall.height)
            .length("Curve", "bulge", wall.bulge);
    }
    form.point(["Starts east", "Starts north"], "from", wall.from).point(
        ["Ends east", "Ends north"],
        "to",
        wall.to,
    )
}

fn opening(form: Form, opening: &Opening) -> Form {
    let mut form = form.choice("Kind", "kind", OpeningKind::ALL, Some(opening.kind));
    if opening.door().is_some() {
        form = form.choice("Style", "style", DoorStyle::ALL, opening.door()).length(
            "Clear width",
            "clear_width",
            opening.clear_width(),
        );
    }
    form = form.length("Width", "width", opening.width).length("Height", "height", opening.height);
    let form = match opening.kind {
        OpeningKind::Window => form.length("Sill", "sill", opening.sill),
        _ => form.with("Entrance", "entrance", Input::Switch, opening.entrance).length(
            "Step",
            "step",
            opening.step,
        ),
    };
    form.point(["East", "North"], "at", opening.at)
}

fn levels(home: &Home) -> impl Iterator<Item = (String, String)> + '_ {
    home.plan().levels().into_iter().map(|id| (id.to_string(), home.name(id).unwrap_or_default().to_owned()))
}

fn item(form: Form, home: &Home, item: &Item) -> Form {
    let mut form = match &item.product {
        Some(product) => {
            let price = shared_protocol::money(product.cents(1), &product.currency);
            form.noting(format!(
                "{} × {} × {} mm, as the shop gives it. {}, {price}.",
                item.width, item.depth, item.height, product.sku
            ))
        }
        None => form.length("Width", "width", item.width).length("Depth", "depth", item.depth),
    };
    if item.product.is_none() && item.to.is_none() {
        form = form.length(if item.climb().is_some() { "Rise" } else { "Height" }, "height", item.height);
    }
    form = form.with("Rotation", "rotation", Input::Angle, item.rotation).point(
        ["East", "North"],
        "at",
        item.at,
    );
    let Some(climb) = item.climb() else { return form.length("Elevation", "elevation", item.elevation) };
    if climb == Climb::Lift {
        form = form.length("Door, clear", "clear_width", item.clear_width() as i32);
    }
    let others = levels(home).filter(|(id, _)| *id != item.level.to_string()).collect();
    form.with("Goes up to", "to_level", Input::Choice(others), item.to.map_or_default(|to| to.to_string()))
}

fn room(form: Form, room: &Room) -> Form {
    let [width, depth] = (room.shape.frame().half * 2.0).to_array().map(leeway_plan::geometry::round_down);
    form.choice("Kind", "kind", RoomKind::ALL, room.kind)
        .length("Inside width", "width", width)
        .length("Inside depth", "depth", depth)
        .choice("Floor", "floor_finish", FloorFinish::ALL, room.finishes.floor)
        .choice("Walls", "wall_finish", WallFinish::ALL, room.finishes.walls)
        .noting(format!("{:.2} m² inside the wall faces.", room.area_m2()))
}

/// `None` for what has no fields.
pub fn properties(home: &Home, id: Id, units: Units) -> Option<Form> {
    let (name, entity) = (home.name(id)?, home.plan().entity(id));
    let named = |noun: &str, tool| {
        Form::new(noun, tool, json!({id.class.noun(): id}), units).with("Name", "name", Input::Text, name)
    };
    let form = match (home.room(id), entity) {
        (Some(found), _) => room(named("room", "edit_room"), found),
        (_, Some(Entity::Wall(found))) => wall(named(&words::word(found.kind), "edit_wall"), found),
        (_, Some(Entity::Opening(found))) => opening(named(&words::word(found.kind), "edit_opening"), found),
        (_, Some(Entity::Item(found))) => item(named("item", "edit_item"), home, found),
        _ => return level(home, id, units),
    };
    Some(match home.plan().source(id) {
        Source::Typed => form,
        Source::Default => form.noting("Its size is a default, so a near miss is too close to call."),
        source => {
            form.noting(format!("Its size was {}, so a near miss is too close to call.", words::word(source)))
        }
    })
}

pub fn level(home: &Home, id: Id, units: Units) -> Option<Form> {
    let Level { name, elevation, height } = home.plan().get(id)?;
    let form = Form::new("this storey", "edit_level", json!({"level": id}), units)
        .with("Name", "name", Input::Text, name)
        .length("Ceiling", "height", *height);
    Some(if id == home.plan().entrance_level() {
        form
    } else {
        form.length("Floor at", "elevation", *elevation)
    })
}

/// The person's aid, and then the standard.
pub fn aid(home: &Home, units: Units) -> [Form; 2] {
    let (profile, aid) = (home.plan().profile(), &home.plan().profile().aid);
    let presets = Aid::presets().iter().map(|aid| (words::word(aid.preset), aid.name.clone())).collect();
    let note = match aid.measured {
        true => "Choosing another kind replaces these sizes. Compare tries the others and keeps them.",
        false => "These sizes are typical, not measured. Measure it occupied, with hands, feet and bags.",
    };
    let own = Form::new("their aid", "set_aid", json!({}), units)
        .with("Kind", "preset", Input::Choice(presets), words::word(aid.preset))
        .length("Width", "width", aid.width)
        .length("Length", "length", aid.length)
        .length("Back to axle", "pivot", aid.pivot)
        .length("Steering radius", "steering_radius", aid.steering_radius)
        .length("Highest step", "step", aid.step)
        .length("Margin a side", "margin", profile.margin)
        .choice("Transfers to", "transfer_side", TransferSide::ALL, Some(profile.transfer_side))
        .noting(format!("{note} A steering radius of 0 means that it can spin on the spot."));
    let packs =
        leeway_rules::Pack::all().iter().map(|pack| (pack.name.clone(), pack.title.clone())).collect();
    [
        own,
        Form::new("the standard", "set_pack", json!({}), units).with(
            "Standard",
            "pack",
            Input::Choice(packs),
            &profile.pack,
        ),
    ]
}
