//! Each style of door, and what it really leaves to go through.

use crate::Agent;
use serde_json::{Value, json};

/// Two rooms, 4 m square, with a door between them.
fn with_door(mut door: Value) -> Agent {
    let mut agent = Agent::in_room(4000, 4000);
    agent.ok(
        "add_room",
        json!({"name": "Other", "beside": "Room", "side": "east", "width": 4000, "depth": 4000}),
    );
    for (field, value) in
        [("kind", "door"), ("name", "Door"), ("room", "Room"), ("to", "Other"), ("opens_into", "Other")]
    {
        door[field] = json!(value);
    }
    agent.ok("add_opening", door);
    agent
}

fn width(agent: &mut Agent) -> Value {
    agent.ok("measure_route", json!({"from": [1500, 2000], "to": [6800, 2000]}))["width_mm"].clone()
}

#[test]
fn a_disc_and_a_chair_get_just_the_clear_width_that_is_reported() {
    for (style, clear) in
        [("hinged", 949), ("double", 898), ("sliding", 900), ("pocket", 900), ("folding", 870)]
    {
        let mut agent = with_door(json!({"style": style, "width": 1000}));
        assert_eq!(
            (agent.each("openings", "clear_width"), width(&mut agent)),
            (json!([clear]), json!(clear)),
            "{style}"
        );
        for (width, passes) in [(clear - 30, true), (clear + 1, false)] {
            let trip = json!({"from": [1500, 2000], "to": [6800, 2000], "body": {"width": width, "length": 1200, "pivot": 300}});
            assert_eq!(agent.ok("measure_route", trip)["passes"], passes, "{style} {width}");
        }
        assert_eq!(
            with_door(json!({"style": style, "clear_width": 850})).each("openings", "clear_width"),
            json!([850])
        );
    }
}

#[test]
fn a_leaf_that_cannot_slide_right_back_narrows_its_doorway() {
    for style in ["sliding", "pocket"] {
        let mut agent = with_door(json!({"style": style, "width": 1000, "offset": 500}));
        assert_eq!(
            (width(&mut agent), agent.findings("door_hits_wall").len()),
            (json!(900), 0),
            "it slides to where there is wall"
        );
        agent.ok("edit_opening", json!({"opening": "Door", "hinge_near": [4050, 0]}));
        assert_eq!(
            (width(&mut agent), &agent.findings("door_hits_wall")[0]["measured"]),
            (json!(500), &json!(400)),
            "{style}"
        );
    }
}

#[test]
fn furniture_blocks_a_sliding_leaf_but_not_a_pocket_and_neither_swings() {
    for (style, blocked) in [("sliding", 1), ("pocket", 0)] {
        let mut agent = with_door(json!({"style": style, "width": 1000, "hinge_near": [4050, 4000]}));
        agent.ok("add_item", json!({"kind": "box", "at": [4400, 3300], "width": 600, "depth": 600}));
        assert_eq!(
            (agent.findings("door_swing_blocked").len(), width(&mut agent)),
            (blocked, json!(if blocked == 1 { 500 } else { 900 }))
        );
        assert!(agent.findings("door_pull_space").is_empty());
    }
}

#[test]
fn a_pair_is_held_to_one_leaf() {
    let mut agent = with_door(json!({"style": "double", "width": 1400}));
    assert_eq!(agent.findings("door_clear_width")[0]["measured"], 649);
    agent.ok("fix_violation", json!({"rule": "door_clear_width"}));
    assert_eq!(agent.each("openings", "width"), json!([1728]));
}
