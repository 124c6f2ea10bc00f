//! Honest tracing, and kinds that a plan defines.

use crate::Agent;
use crate::every_tool::PICTURE;
use serde_json::{Value, json};

#[test]
fn until_the_picture_is_calibrated_every_result_says_that_the_scale_is_unknown() {
    let mut agent = Agent::blank();
    agent.person("set_underlay", json!({"name": "plan.png", "picture": PICTURE}));
    for (tool, args) in [
        ("get_plan", json!({})),
        ("check_plan", json!({})),
        ("add_wall", json!({"from": [0, 0], "to": [900, 0]})),
        ("redo", json!({})),
    ] {
        let result = agent.call(tool, args);
        assert!(result["scale"] == "unknown" && result.to_string().contains("scale is unknown"), "{result}");
    }
    agent.ok("calibrate_underlay", json!({"from": [0, 0], "to": [1, 0], "length": 9000}));
    let checked = agent
        .ok("check_against_source", json!({"lengths": [{"from": [0, 0.5], "to": [0, 1], "length": 4000}]}));
    assert_eq!((&checked["scale"], &checked["figures"][0]["off"]), (&Value::Null, &json!(500)));
}

#[test]
fn printed_figures_tell_which_room_is_wrong_or_that_the_scale_is() {
    let mut agent = Agent::flat();
    let rooms = |hall: f64, kitchen: f64| json!({"rooms": [{"room": "Hall", "area_m2": hall}, {"room": "Kitchen", "area_m2": kitchen}]});
    assert_eq!(agent.ok("check_against_source", rooms(10.3, 8.9))["agrees"], true);
    assert_eq!(
        agent.ok("check_against_source", rooms(10.3, 9.9))["summary"],
        "1 of 2 disagree: Kitchen's area is 0.99 m² (10%) too small."
    );
    assert!(
        agent.ok("check_against_source", rooms(12.41, 10.78))["summary"]
            .as_str()
            .unwrap()
            .contains("1.100 times")
    );
    let sides = agent
        .ok("check_against_source", json!({"rooms": [{"room": "Kitchen", "width": 3300, "depth": 2600}]}));
    assert_eq!(json!([sides["figures"][0]["agrees"], sides["figures"][1]["off"]]), json!([true, 100]));
}

#[test]
fn what_is_read_off_a_picture_is_in_doubt_until_it_is_measured() {
    let mut agent = Agent::in_room(800, 820);
    agent.person("set_underlay", json!({"name": "plan.png", "picture": PICTURE}));
    let sized = json!({"kind": "toilet", "name": "WC", "at": [400, 400], "width": 390, "depth": 650});
    assert_eq!(agent.ok("add_item", sized)["item"]["source"], "traced");
    let measured = agent.ok("edit_item", json!({"item": "WC", "width": 390, "depth": 650}));
    assert_eq!(measured["item"]["source"], "typed");
    let printed = json!({"rooms": [{"room": [400, 400], "area_m2": 0.7}]});
    assert_eq!(agent.ok("check_against_source", printed)["agrees"], true, "0.66 is printed as 0.7");
}

#[test]
fn an_item_may_share_its_name_with_its_kind() {
    let mut agent = Agent::blank();
    agent.ok(
        "define_item_kind",
        json!({"kind": "plinth", "parts": [{"at": [0, 0], "width": 300, "depth": 300, "height": 900}]}),
    );
    let added = agent.ok("add_item", json!({"kind": "plinth", "at": [0, 0]}));
    assert_eq!(agent.ok("soft_delete", json!({"entities": ["Plinth"]}))["deleted"], added["created"]);
}

#[test]
fn a_kind_from_parts_collides_as_those_parts_and_its_items_keep_their_shape() {
    let mut agent = Agent::in_room(6000, 5000);
    let part = |at: [i32; 2], width: i32, depth: i32| json!({"at": at, "width": width, "depth": depth, "height": 450});
    agent.ok(
        "define_item_kind",
        json!({"kind": "L sofa", "parts": [part([0, 0], 2000, 800), part([600, -900], 800, 1000)]}),
    );
    let sofa = agent.ok("add_item", json!({"kind": "l-sofa", "at": [3000, 3000]}))["item"].clone();
    assert_eq!(json!([sofa["width"], sofa["depth"], sofa["name"]]), json!([2000, 1800, "L sofa"]));
    agent.ok("define_item_kind", json!({"kind": "L sofa", "parts": [part([0, 0], 100, 100)]}));
    for (x, overlap) in [(3000, Value::Null), (3030, json!(30))] {
        let placed = agent.ok(
            "add_item",
            json!({"kind": "box", "at": [x, 2500], "width": 400, "depth": 400, "dry_run": true}),
        );
        assert_eq!(placed["issues"]["introduced"][0]["measured"], overlap);
    }
    agent.refused(
        "INVALID_ARGUMENT",
        "define_item_kind",
        json!({"kind": "Sofa", "parts": [part([0, 0], 100, 100)]}),
    );
    agent.refused(
        "INVALID_ARGUMENT",
        "define_item_kind",
        json!({"kind": "flat", "parts": [part([0, 0], 0, 100)]}),
    );
}

#[test]
fn a_scale_that_changes_after_tracing_keeps_the_verdict_open() {
    let mut agent = Agent::blank();
    agent.person("set_underlay", json!({"name": "plan.png", "picture": PICTURE}));
    let scale = |agent: &mut Agent, length| {
        agent.ok("calibrate_underlay", json!({"from": [0, 0], "to": [1, 0], "length": length}));
        agent.ok("check_plan", json!({}))["missing"].to_string().contains("scale changed by -40.0%")
    };
    assert!(!scale(&mut agent, 15_000));
    agent.walls(100, &[[0, 0], [4000, 0], [4000, 3000], [0, 3000], [0, 0]]);
    agent.ok("add_opening", json!({"kind": "door", "at": [2000, 0], "width": 1000}));
    assert!(!scale(&mut agent, 15_010));
    assert!(scale(&mut agent, 9006));
}
