//! Levels, and the stairs, ramps and lifts between them.

use crate::Agent;
use serde_json::{Value, json};

/// A hall of 8 × 8 m with a bedroom over it, and no way between them.
fn house(elevation: i32) -> Agent {
    let mut agent = Agent::in_room(8000, 8000);
    agent.ok("add_opening", json!({"kind": "door", "name": "Front door", "at": [1500, 0], "width": 1000, "entrance": true, "step": 0}));
    agent.ok("add_level", json!({"name": "Up", "elevation": elevation, "outer_walls": true}));
    agent.ok("edit_room", json!({"room": [1000, 1000], "level": "Up", "name": "Loft", "kind": "hall"}));
    agent
}

fn task(agent: &mut Agent, title: &str) -> (String, String) {
    let tasks = agent.ok("check_plan", json!({}))["tasks"].clone();
    let found = tasks
        .as_array()
        .unwrap()
        .iter()
        .find(|task| task["title"] == title)
        .unwrap_or_else(|| panic!("{tasks}"));
    ["status", "why"].map(|field| found[field].as_str().unwrap_or_default().to_owned()).into()
}

fn upstairs(agent: &mut Agent) -> Value {
    agent.ok("measure_route", json!({"from": "Room", "to": "Loft"}))["width_mm"].clone()
}

#[test]
fn a_chair_takes_a_lift_and_never_a_stair() {
    let mut agent = house(2800);
    assert_eq!(
        (agent.findings("level_cut_off").len(), task(&mut agent, "Get into Loft").0),
        (1, "none_found".to_owned())
    );
    let stairs = agent.ok("add_item", json!({"kind": "stairs", "at": [7500, 4000]}))["item"].clone();
    assert_eq!((&stairs["height"], stairs["to_level"].is_string()), (&json!(2800), true));
    assert!(task(&mut agent, "Get into Loft").1.contains("never takes a stair"));
    assert_eq!(
        (
            agent.findings("level_cut_off").len(),
            agent.findings("step_free_level").len(),
            upstairs(&mut agent)
        ),
        (0, 1, json!(0))
    );
    agent.ok("add_item", json!({"kind": "lift", "at": [4000, 7250], "width": 1300, "depth": 1500}));
    for title in ["Get into Lift", "Get into Loft", "Get out of Loft", "Get out of Lift and back"] {
        assert_eq!(task(&mut agent, title).0, "passes", "{title}: {:?}", task(&mut agent, title));
    }
    assert_eq!((agent.findings("step_free_level").len(), upstairs(&mut agent)), (0, json!(915)));
}

#[test]
fn a_post_that_can_be_gone_round_does_not_block_the_way_to_a_lift() {
    let mut agent = house(2800);
    agent.ok("add_item", json!({"kind": "lift", "at": [4000, 7250], "width": 1300, "depth": 1500}));
    agent.ok("add_item", json!({"kind": "box", "at": [4120, 5450], "width": 100, "depth": 100}));
    assert_eq!(agent.findings("route_width"), [] as [Value; 0]);
}

#[test]
fn a_lift_is_no_use_if_the_chair_does_not_fit_it_or_cannot_get_to_or_from_it() {
    let blocker = |level: &str| {
        ("add_item", json!({"kind": "box", "at": [4000, 5700], "width": 5000, "depth": 600, "level": level}))
    };
    let changes = [
        ("edit_item", json!({"item": "Lift", "depth": 1300})),
        ("edit_item", json!({"item": "Lift", "clear_width": 750})),
        blocker("Entrance level"),
        blocker("Up"),
    ];
    for (tool, args) in changes {
        let mut agent = house(2800);
        agent.ok("add_item", json!({"kind": "lift", "at": [4000, 7250], "width": 1300, "depth": 1500}));
        agent.ok(tool, args.clone());
        assert_eq!(task(&mut agent, "Get into Loft").0, "none_found", "{args}");
        assert!(agent.findings("lift").len() + agent.findings("route_width").len() > 0, "{args}");
    }
}

#[test]
fn a_ramp_between_levels_must_be_lawful() {
    for (depth, width, status) in
        [(3600, 1300, "passes"), (3599, 1300, "none_found"), (3600, 1013, "none_found")]
    {
        let mut agent = house(300);
        agent.ok(
            "add_item",
            json!({"kind": "ramp", "at": [6500, 4000], "depth": depth, "width": width, "to_level": "Up"}),
        );
        assert_eq!(
            (task(&mut agent, "Get into Loft").0.as_str(), agent.findings("ramp").is_empty()),
            (status, status == "passes"),
            "{depth} × {width}"
        );
    }
}

#[test]
fn a_lawful_ramp_with_a_landing_takes_away_the_step_at_a_door() {
    for (kind, depth, height, gap, passes) in [
        ("ramp_with_landing", 3925, 200, 0, true),
        ("ramp_with_landing", 3325, 200, 0, false),
        ("ramp", 2400, 200, 0, false),
        ("ramp_with_landing", 3925, 150, 0, false),
        ("ramp_with_landing", 3925, 200, 200, false),
    ] {
        let mut agent = Agent::in_room(5000, 5000);
        agent.ok(
            "add_opening",
            json!({"kind": "door", "at": [2500, 0], "width": 1000, "entrance": true, "step": 200}),
        );
        agent.ok("add_item", json!({"kind": kind, "at": [2500, -101 - gap - depth / 2], "width": 1600, "depth": depth, "height": height}));
        let (status, why) = task(&mut agent, "Get into Room");
        assert_eq!(
            (status == "passes", agent.findings("threshold").is_empty()),
            (passes, passes),
            "{kind} {depth} {height} {gap}: {why}"
        );
    }
}

#[test]
fn a_stairwell_is_no_floor_and_a_stair_follows_its_level() {
    let mut agent = house(2800);
    agent.ok("add_item", json!({"kind": "u_stairs", "name": "Stairs", "at": [4000, 4000]}));
    let placed = agent.ok("add_item", json!({"kind": "wall_cabinet", "at": [4000, 4000], "level": "Up"}));
    assert_eq!(placed["issues"]["introduced"][0]["rule"], "item_overlap");
    agent.ok("edit_level", json!({"level": "Up", "elevation": 3000}));
    assert_eq!(agent.each("items", "height")[0], 3000);
    let before = agent.ok("get_plan", json!({}));
    agent.ok("soft_delete", json!({"entities": ["Up"]}));
    assert_eq!((agent.each("rooms", "name"), agent.each("items", "to_level")), (json!(["Room"]), json!([])));
    agent.ok("restore_trash", json!({"entities": ["Up"]}));
    assert!(
        ["walls", "rooms", "items"].iter().all(|list| agent.ok("get_plan", json!({}))[list] == before[list])
    );
    agent.refused("INVALID_ARGUMENT", "soft_delete", json!({"entities": ["Entrance level"]}));
    agent.refused("INVARIANT_VIOLATION", "add_level", json!({"elevation": 3000}));
    agent.ok("clear_design", json!({}));
    assert_eq!(agent.each("levels", "name"), json!(["Entrance level"]));
}

#[test]
fn whatever_stands_on_a_ramp_stops_the_chair() {
    let on_it = [
        ("add_item", json!({"kind": "box", "at": [6500, 5400], "elevation": 300})),
        ("add_wall", json!({"from": [5500, 4000], "to": [7500, 4000], "level": "Up"})),
    ];
    for (tool, args) in on_it {
        let mut agent = house(300);
        agent.ok("add_item", json!({"kind": "ramp", "at": [6500, 4000], "depth": 3600, "to_level": "Up"}));
        agent.ok(tool, args);
        assert_eq!(
            (task(&mut agent, "Get into Loft").0.as_str(), upstairs(&mut agent)),
            ("none_found", json!(0)),
            "{tool}"
        );
    }
}

#[test]
fn a_ramp_indoors_is_no_help_at_the_front_door_and_a_steep_one_is_a_step() {
    let mut agent = Agent::bungalow();
    agent.ok("edit_opening", json!({"opening": "Front door", "step": 75, "opens_into": "outside"}));
    agent.ok(
        "add_item",
        json!({"kind": "ramp", "at": [6700, 600], "rotation": 180, "depth": 900, "height": 75}),
    );
    assert_eq!(agent.findings("threshold")[0]["measured"], 75);
    let mut agent = Agent::bungalow();
    agent.ok("add_item", json!({"kind": "ramp", "at": [5850, 3000], "rotation": 90, "depth": 600, "height": 400, "width": 1400}));
    assert_eq!(agent.findings("threshold")[0]["measured"], 400);
}

#[test]
fn a_route_by_lift_goes_through_its_car_and_never_through_the_air() {
    let outside = [
        ("edit_item", json!({"item": "Lift", "at": [14_000, 4000]})),
        ("add_opening", json!({"kind": "door", "at": [8050, 4000], "level": "Up"})),
    ];
    for (changes, width) in
        [(&[("edit_item", json!({"item": "Lift", "depth": 400}))][..], 300), (&outside, 0)]
    {
        let mut agent = house(2800);
        agent.ok("add_item", json!({"kind": "lift", "at": [4000, 7250]}));
        changes.iter().for_each(|(tool, args)| drop(agent.ok(tool, args.clone())));
        assert_eq!(upstairs(&mut agent), width);
    }
}

#[test]
fn an_enforced_route_keeps_the_only_lift() {
    for rule in ["route_width", "step_free_level"] {
        let mut agent = house(2800);
        agent.ok("add_item", json!({"kind": "lift", "at": [4000, 7250]}));
        agent.person("add_rule", json!({"name": "Keep", "type": "enforce", "rule": rule}));
        agent.refused("RULE_VIOLATION", "soft_delete", json!({"entities": ["Lift"]}));
        agent.refused(
            "RULE_VIOLATION",
            "edit_item",
            json!({"item": "Lift", "kind": "stairs", "depth": 3900, "at": [4000, 4000]}),
        );
    }
}
