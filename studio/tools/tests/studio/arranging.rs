//! Curves, splits and joins, and moving or copying several things.

use crate::Agent;
use proptest::prelude::*;
use serde_json::{Value, json};

fn area(agent: &mut Agent, room: &str) -> f64 {
    agent.ok("measure_room", json!({"room": room}))["area_m2"].as_f64().unwrap()
}

fn doors(agent: &mut Agent) -> [Value; 3] {
    ["at", "hinge_at", "opens_into"].map(|field| agent.each("openings", field))
}

#[test]
fn a_door_stays_in_its_wall_through_a_split_a_join_a_move_and_the_trash() {
    let mut agent = Agent::flat();
    let (before, areas) = (doors(&mut agent), agent.each("rooms", "area_m2"));
    assert!(
        agent
            .refused("DOES_NOT_FIT", "split_wall", json!({"wall": "North wall", "at": [2800, 7400]}))
            .contains("Living room window")
    );
    let half = agent.ok("split_wall", json!({"wall": "South wall", "at": [3200, 0]}))["wall"]["id"].clone();
    assert_eq!(
        (doors(&mut agent), agent.each("rooms", "area_m2"), &agent.each("openings", "wall")[0]),
        (before.clone(), areas, &half)
    );
    agent.ok("join_walls", json!({"wall": half, "with": "South wall"}));
    assert_eq!((doors(&mut agent), agent.each("walls", "id").as_array().unwrap().len()), (before.clone(), 9));
    agent.ok("edit_wall", json!({"wall": half, "from": [0, -300], "to": [10_200, -300]}));
    assert_eq!(agent.each("openings", "at")[0][1], -300);
    agent.ok("soft_delete", json!({"entities": [half]}));
    assert!(!agent.each("openings", "name").as_array().unwrap().contains(&json!("Front door")));
}

#[test]
fn a_wall_that_shrinks_past_its_door_takes_it_along() {
    let mut agent = Agent::blank();
    agent.walls(100, &[[0, 0], [5000, 0]]);
    agent.ok("add_opening", json!({"kind": "door", "at": [4000, 0], "width": 900}));
    agent.ok("edit_wall", json!({"wall": "Wall 1", "length": 2000}));
    assert_eq!(agent.each("openings", "at"), json!([[1550, 0]]));
}

#[test]
fn walls_that_fall_short_are_joined_at_their_corner() {
    let mut agent = Agent::blank();
    agent.walls(100, &[[0, 0], [2500, 0]]);
    agent.walls(100, &[[3000, 400], [3000, 2000]]);
    agent.ok("join_walls", json!({"wall": "Wall 1", "with": "Wall 2"}));
    assert_eq!([&agent.each("walls", "to")[0], &agent.each("walls", "from")[1]], [&json!([3000, 0]); 2]);
}

#[test]
fn a_mirrored_or_turned_flat_has_the_same_findings() {
    for change in [
        json!({"mirror": "east_west"}),
        json!({"mirror": "north_south"}),
        json!({"rotate_by": 90}),
        json!({"move_by": [777, -5]}),
    ] {
        let (mut agent, mut args) = (Agent::flat(), change);
        let found = |agent: &mut Agent| {
            crate::figures(agent.ok("check_plan", json!({}))["findings"].as_array().unwrap())
        };
        let (before, into) = (found(&mut agent), agent.each("openings", "opens_into"));
        args["entities"] = agent.each("rooms", "id");
        agent.ok("arrange", args.clone());
        assert_eq!((found(&mut agent), agent.each("openings", "opens_into")), (before, into), "{args}");
    }
}

#[test]
fn a_copied_room_brings_its_walls_doors_and_furniture_and_pastes_into_another_plan() {
    let mut agent = Agent::in_room(3000, 2000);
    agent.ok(
        "add_opening",
        json!({"kind": "door", "room": "Room", "side": "south", "offset": 200, "width": 900}),
    );
    agent.ok("add_item", json!({"kind": "chair", "at": [2500, 1500]}));
    agent.ok("arrange", json!({"entities": ["Room"], "copy": true, "move_by": [5000, 0]}));
    assert_eq!(
        (agent.each("rooms", "area_m2"), agent.each("openings", "at")),
        (json!([6.0, 6.0]), json!([[650, -50], [5650, -50]]))
    );
    let room = agent.each("rooms", "id")[1].clone();
    agent.person("select", json!({"entities": [room]}));
    let mut other = Agent::blank();
    other.person("paste", json!({"text": agent.0.clip()}));
    assert_eq!(
        (other.each("rooms", "area_m2"), other.each("items", "at")),
        (json!([6.0]), json!([[7500, 1500]]))
    );
    assert_eq!(other.person("paste", json!({"text": "a shopping list"}))["code"], "INVALID_ARGUMENT");
}

#[test]
fn items_line_up_by_their_edges() {
    let mut agent = Agent::blank();
    for (name, at, width) in [("A", [0, 0], 600), ("B", [900, 1000], 1000)] {
        agent.ok("add_item", json!({"kind": "box", "name": name, "at": at, "width": width}));
    }
    agent.ok("arrange", json!({"entities": ["A", "B"], "align": "west"}));
    assert_eq!(agent.each("items", "at"), json!([[0, 0], [200, 1000]]));
}

#[test]
fn no_edit_of_one_room_wrecks_the_others() {
    let mut agent = Agent::bungalow();
    let areas = agent.each("rooms", "area_m2");
    agent.refused("DOES_NOT_FIT", "arrange", json!({"entities": ["Bathroom"], "mirror": "east_west"}));
    agent.refused("DOES_NOT_FIT", "edit_room", json!({"room": "Hall", "depth": 1500}));
    agent.refused(
        "DOES_NOT_FIT",
        "add_opening",
        json!({"kind": "door", "room": "Hall", "side": "south", "offset": 4500}),
    );
    agent.ok("join_walls", json!({"wall": "w7", "with": "w5"}));
    assert_eq!(agent.each("rooms", "area_m2"), areas);
    agent.ok("stretch_plan", json!({"from": [5560, 2000], "to": [8510, 2100], "length": 3200}));
    let [near, _, far, _] = serde_json::from_value::<[[i32; 2]; 4]>(
        agent.ok("measure_room", json!({"room": "Hall"}))["outline"].clone(),
    )
    .unwrap();
    assert_eq!(far[0].abs_diff(near[0]), 3200);
    let bathroom = area(&mut agent, "Bathroom");
    agent.ok("arrange", json!({"entities": ["Bathroom"], "copy": true, "move_by": [20_000, 0]}));
    assert_eq!(area(&mut agent, "Bathroom 2"), bathroom);
}

#[test]
fn corners_that_cross_are_refused() {
    Agent::blank().refused(
        "INVALID_ARGUMENT",
        "add_room",
        json!({"corners": [[0, 0], [3000, 3000], [3000, 0], [0, 2000]]}),
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_round_room_is_never_larger_than_it_is_and_its_door_has_its_width(radius in 1500..9000_i32, degrees in 0.0..360.0_f64, style in 0..3_usize) {
        let (mut agent, at) = (Agent::blank(), leeway_plan::geometry::direction(degrees) * f64::from(radius));
        for side in [-radius, radius] { agent.ok("add_wall", json!({"from": [side, 0], "to": [-side, 0], "bulge": radius, "thickness": 200})); }
        agent.ok("edit_room", json!({"room": [0, 0], "name": "Round"}));
        let (inside, found) = (f64::from(radius - 100), agent.ok("measure_room", json!({"room": "Round"})));
        let lost = std::f64::consts::PI * inside * inside / 1e6 - found["area_m2"].as_f64().unwrap();
        prop_assert!((-0.001..inside * 6e-6).contains(&lost), "{lost}");
        prop_assert!((2.0 * inside - 3.0..=2.0 * inside).contains(&found["turning_mm"].as_f64().unwrap()), "{}", found["turning_mm"]);
        prop_assume!(at.y.abs() > 600.0);
        let style = ["hinged", "double", "folding"][style];
        agent.ok("add_opening", json!({"kind": "door", "style": style, "at": leeway_plan::geometry::point(at), "clear_width": 800}));
        let width = agent.ok("measure_route", json!({"from": [0, 0], "to": [20_000, 0]}))["width_mm"].clone();
        prop_assert!(width == 800 || width == 799, "{width}");
    }

    #[test]
    fn a_room_takes_the_size_that_is_typed_and_the_next_keeps_its_own(width in 600..9000_i32, depth in 600..9000_i32) {
        let mut agent = Agent::in_room(4000, 3000);
        agent.ok("add_room", json!({"name": "Next", "beside": "Room", "side": "east", "width": 2000, "depth": 3000}));
        agent.ok("edit_room", json!({"room": "Room", "width": width, "depth": depth}));
        prop_assert!((area(&mut agent, "Room") - f64::from(width * depth) / 1e6).abs() < 0.001);
        prop_assert!((area(&mut agent, "Next") - f64::from(2000 * depth) / 1e6).abs() < 0.001);
    }
}
