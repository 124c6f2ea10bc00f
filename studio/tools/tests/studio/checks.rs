use crate::Agent;
use serde_json::{Value, json};

fn crate_at(agent: &mut Agent, at: [i32; 2], rotation: i32) -> Value {
    let args = json!({"kind": "box", "at": at, "width": 1000, "depth": 1000, "rotation": rotation});
    agent.ok("add_item", args)["issues"]["introduced"].clone()
}

fn with_entrance(kind: &str, width: i32) -> Agent {
    let mut agent = Agent::in_room(6000, 4000);
    agent.ok("add_opening", json!({"kind": kind, "at": [1000, -50], "width": width, "entrance": true}));
    agent
}

#[test]
fn overlaps_are_measured_in_millimetres_and_touching_is_not_one() {
    let mut agent = with_entrance("door", 1000);
    assert_eq!(crate_at(&mut agent, [5500, 3500], 0), json!([]));
    assert_eq!(crate_at(&mut agent, [4500, 3500], 0), json!([]));
    for (at, rotation, rule, depth) in [
        ([3400, 3200], 45, "item_overlap", 107),
        ([5537, 1500], 0, "item_in_wall", 37),
        ([1900, 500], 0, "door_swing_blocked", 100),
    ] {
        let found = crate_at(&mut agent, at, rotation);
        assert_eq!(
            (&found[0]["rule"], &found[0]["measured"], &found[1]),
            (&json!(rule), &json!(depth), &Value::Null)
        );
        assert_eq!(agent.ok("edit_item", found[0]["fix"]["args"].clone())["issues"]["resolved"], found);
    }
}

#[test]
fn things_may_share_floor_where_they_really_can() {
    let mut agent = with_entrance("door", 1000);
    let mut introduced = |kind: &str, at: [i32; 2]| {
        agent.ok("add_item", json!({"kind": kind, "at": at}))["issues"]["introduced"][0]["rule"].clone()
    };
    for (kind, at) in [
        ("rug", [1100, 800]),
        ("dining_table", [4000, 1000]),
        ("chair", [4000, 1400]),
        ("kitchen_counter", [600, 3700]),
        ("wall_cabinet", [600, 3830]),
    ] {
        assert_eq!(introduced(kind, at), Value::Null, "{kind}");
    }
    assert_eq!(introduced("chair", [3500, 1000]), "item_overlap");
    assert_eq!(introduced("corner_sofa", [4700, 3200]), Value::Null);
    assert_eq!(introduced("footstool", [4000, 2700]), Value::Null, "in the crook of the L");
}

#[test]
fn no_plan_is_said_to_work_while_something_is_not_checked() {
    let mut agent = Agent::flat();
    let check = agent.ok("check_plan", json!({}));
    assert_eq!((&check["verdict"], &check["score"]), (&json!("fails"), &json!(59)));
    agent.ok("edit_opening", check["findings"][0]["fix"]["args"].clone());
    let check = agent.ok("check_plan", json!({}));
    assert_eq!((&check["verdict"], &check["findings"]), (&json!("incomplete"), &json!([])));
    assert_ne!(check["not_checked"], json!([]));
}

#[test]
fn a_door_of_exactly_32_inches_passes() {
    assert_eq!(with_entrance("door", 864).findings("door_clear_width").len(), 0);
    assert_eq!(with_entrance("door", 863).findings("door_clear_width")[0]["measured"], 812);
}

#[test]
fn a_room_needs_a_door_and_a_way_from_the_entrance() {
    let mut agent = with_entrance("door", 1100);
    agent.ok(
        "add_room",
        json!({"name": "Annex", "beside": "Room", "side": "east", "width": 3000, "depth": 4000}),
    );
    assert_eq!(agent.findings("room_no_door")[0]["message"], "Annex has no door or archway.");
    agent.ok("add_opening", json!({"kind": "door", "at": [7500, -50], "width": 1100}));
    assert_eq!(agent.findings("room_cut_off").len(), 1);
    let percent = agent.ok("check_plan", json!({}))["reachable_percent"].as_f64().unwrap();
    assert!((65.0..66.7).contains(&percent), "the way round by the back door must not count: {percent}");
}

#[test]
fn an_entrance_that_is_blocked_on_either_side_is_noticed() {
    for y in [900, -1000] {
        let mut agent = with_entrance("archway", 1100);
        agent.ok("add_item", json!({"kind": "box", "at": [1200, y], "width": 2400, "depth": 1000}));
        assert_eq!(agent.ok("check_plan", json!({}))["reachable_percent"], 0.0);
        assert_eq!(agent.findings("room_unreachable").len(), 1);
    }
}

#[test]
fn placing_by_room_fills_it_without_a_collision_and_then_refuses() {
    let mut agent = with_entrance("door", 1000);
    let mut placed = 0;
    while agent.call("add_item", json!({"kind": "double_bed", "room": "Room"}))["ok"] == true {
        placed += 1;
    }
    assert!(placed >= 3, "{placed}");
    assert_eq!(agent.ok("check_plan", json!({}))["errors"], 0);
    assert!(
        agent
            .refused("DOES_NOT_FIT", "add_item", json!({"kind": "double_bed", "room": "Room"}))
            .contains("largest free circle")
    );
}

#[test]
fn heights_count_too() {
    let mut agent = with_entrance("door", 1000);
    agent.refused("DOES_NOT_FIT", "add_item", json!({"kind": "wardrobe", "room": "Room", "height": 2501}));
    agent.ok("add_item", json!({"kind": "wardrobe", "at": [3000, 3700], "height": 2530}));
    assert_eq!(agent.findings("item_too_tall")[0]["measured"], 30);
    agent.ok("add_item", json!({"kind": "dining_table", "at": [4000, 1000], "height": 400}));
    agent.ok("add_item", json!({"kind": "chair", "at": [4000, 1400]}));
    assert_eq!(agent.findings("item_overlap")[0]["measured"], 275);
}

#[test]
fn a_door_that_hits_a_wall_is_reported_with_how_far_it_opens() {
    let mut agent = with_entrance("door", 1000);
    agent.walls(100, &[[450, 0], [450, 2000]]);
    assert_eq!(agent.findings("door_hits_wall").len(), 0, "it may lie flat against one");
    agent.walls(100, &[[450, 560], [3000, 560]]);
    assert_eq!(agent.findings("door_hits_wall")[0]["measured"], 30);
}
