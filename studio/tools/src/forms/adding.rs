//! Forms that add something with no pointing. Each field that has a value is sent.

use super::{Form, Input};
use leeway_plan::Order;
use leeway_plan::{DoorStyle, Home, Id, OwnKind, RoomKind, Units, WallKind, catalogue};
use serde_json::json;

const SIDES: [&str; 4] = ["north", "east", "south", "west"];

/// A level's rooms to choose from, and the one to offer first: that of what is selected.
pub(super) fn rooms(home: &Home, level: Id, near: Option<Id>) -> (Input, String) {
    let floor = home.floor_of(level);
    let all = floor.rooms.iter().take(500).map(|room| (room.id.to_string(), room.name.clone()));
    let selected = near.and_then(|id| {
        floor.rooms.iter().find(|room| room.id == id).or(floor.room_at(home.bounds_of(id).centre()))
    });
    (
        Input::Choice(all.collect()),
        selected.or(floor.rooms.first()).map_or_default(|room| room.id.to_string()),
    )
}

/// `near` is what is selected.
pub fn adding(home: &Home, level: Id, near: Option<Id>, units: Units) -> Vec<Form> {
    let (rooms, here) = rooms(home, level, near);
    let rooms = || rooms.clone();
    let form = |title, tool, mut fixed: serde_json::Value| {
        fixed["level"] = json!(level);
        Form::new(title, tool, fixed, units)
    };
    let room = form("room", "add_room", if here.is_empty() { json!({"at": [0, 0]}) } else { json!({}) })
        .choice("Kind", "kind", RoomKind::ALL, None)
        .length("Inside width, west to east", "width", None)
        .length("Inside depth, south to north", "depth", None);
    let room = if here.is_empty() {
        room
    } else {
        room.with("Beside", "beside", rooms(), &here).choice("On its", "side", &SIDES, Some("east"))
    };
    let in_a_wall = |title, kind: &str| {
        form(title, "add_opening", json!({"kind": kind})).with("In", "room", rooms(), &here)
    };
    let way = |title, kind| {
        in_a_wall(title, kind)
            .with("Leading to", "to", rooms(), "")
            .choice("Or in its wall to the", "side", &SIDES, None)
            .length("Clear width", "clear_width", None)
    };
    let placed = |form: Form| {
        form.length("From the south or west corner", "offset", None)
            .noting("With no distance from the corner, it goes in the middle.")
    };
    let entrance = |form: Form| {
        placed(form).with("Entrance", "entrance", Input::Switch, false).length("Step", "step", None)
    };
    let own = home.plan().all::<OwnKind>().map(|(_, kind)| super::titled(kind.name.clone()));
    let mut kinds: Vec<(String, String)> =
        catalogue::kinds().map(|kind| (kind.kind.clone(), kind.name.clone())).chain(own).collect();
    kinds.order_by(|a, b| a.1.cmp(&b.1));
    vec![
        room.with("Name", "name", Input::Text, "").length("Wall thickness", "thickness", 100),
        entrance(way("door", "door").choice("Style", "style", DoorStyle::ALL, Some(DoorStyle::Hinged))),
        placed(
            in_a_wall("window", "window")
                .choice("In its wall to the", "side", &SIDES, Some("north"))
                .length("Width", "width", None),
        ),
        entrance(way("archway", "archway")),
        form("furniture, stairs, ramp or lift", "add_item", json!({}))
            .with("Kind", "kind", Input::Choice(kinds), "")
            .with("In", "room", rooms(), &here)
            .length("Width", "width", None)
            .length("Depth", "depth", None)
            .noting("It goes where it fits, at its usual size unless you give one."),
        form("wall", "add_wall", json!({}))
            .choice("Kind", "kind", WallKind::ALL, Some(WallKind::Wall))
            .point(["Starts east", "Starts north"], "from", [0, 0])
            .point(["Ends east", "Ends north"], "to", [0, 0])
            .length("Thickness", "thickness", 100)
            .length("Curve", "bulge", None),
        Form::new("storey", "add_level", json!({}), units)
            .with("Name", "name", Input::Text, "")
            .length("Floor at", "elevation", None)
            .with("Copy the outer walls", "outer_walls", Input::Switch, true)
            .noting("With no height, it goes on top."),
    ]
}
