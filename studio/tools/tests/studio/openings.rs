use crate::Agent;
use serde_json::json;

fn with_door() -> Agent {
    let mut agent = Agent::in_room(4000, 3000);
    agent.ok("add_opening", json!({"kind": "door", "name": "Door", "at": [1000, 0], "clear_width": 813}));
    agent
}

#[test]
fn a_door_loses_51_mm_and_opens_indoors_from_the_nearer_corner() {
    let door = with_door().ok("get_plan", json!({}))["openings"][0].clone();
    assert_eq!((&door["width"], &door["at"]), (&json!(864), &json!([1000, -50])));
    assert_eq!((&door["opens_into"], &door["hinge_at"]), (&json!("Room"), &json!([568, 0])));
}

#[test]
fn a_door_can_be_rehung() {
    let mut agent = with_door();
    let mut rehang = |change: (&str, serde_json::Value)| {
        agent.ok("edit_opening", json!({"opening": "door", change.0: change.1}))["opening"]["hinge_at"]
            .clone()
    };
    assert_eq!(rehang(("opens_into", json!("outside"))), json!([568, -100]));
    assert_eq!(rehang(("hinge", json!("right"))), json!([1432, -100]));
    assert_eq!(rehang(("hinge_near", json!([0, 0]))), json!([568, -100]));
}

#[test]
fn a_door_travels_with_its_wall_stays_put_when_it_stretches_and_shares_its_trash() {
    let mut agent = with_door();
    agent.ok("edit_wall", json!({"wall": "Wall 1", "from": [-50, -550], "to": [4050, -550]}));
    assert_eq!(agent.each("openings", "at"), json!([[1000, -550]]));
    assert_eq!(agent.each("rooms", "area_m2"), json!([14.0]));
    agent.ok("edit_wall", json!({"wall": "Wall 1", "from": [-2000, -550], "keep_joined": false}));
    assert_eq!(agent.each("openings", "at"), json!([[1000, -550]]));

    let ids = agent.ok("soft_delete", json!({"entities": ["Wall 1"]}))["deleted"].clone();
    assert!(
        agent
            .refused("INVARIANT_VIOLATION", "restore_trash", json!({"entities": ["Door"]}))
            .contains("without its wall")
    );
    assert_eq!(agent.ok("restore_trash", json!({"entities": ["wall 1"]}))["created"], ids);
}

#[test]
fn an_opening_goes_through_a_lining_wall_too() {
    let mut agent = with_door();
    agent.walls(80, &[[0, 45], [4000, 45]]);
    assert_eq!(agent.each("openings", "between"), json!([["Room", "outside"]]));
    assert_eq!(agent.findings("opening_does_not_fit").len(), 0);
}

#[test]
fn a_refusal_names_the_nearest_thing_that_would_work() {
    let mut agent = with_door();
    let too_wide = agent.refused(
        "DOES_NOT_FIT",
        "add_opening",
        json!({"kind": "window", "at": [4050, 100], "width": 3500}),
    );
    assert!(too_wide.contains("The widest that fits is 3100 mm, at [4050, 1500]"), "{too_wide}");
    let off_the_wall = agent.refused("NOT_FOUND", "add_opening", json!({"kind": "door", "at": [2000, 2500]}));
    assert!(off_the_wall.contains("[2000, 3050]"), "{off_the_wall}");
}

#[test]
fn one_that_is_badly_placed_is_a_finding_whose_fix_resolves_it() {
    let mut agent = with_door();
    let findings =
        agent.ok("edit_opening", json!({"opening": "Door", "at": [200, -50]}))["issues"]["introduced"]
            .clone();
    assert_eq!(
        (&findings[0]["rule"], &findings[0]["measured"]),
        (&json!("opening_does_not_fit"), &json!(182))
    );
    assert_eq!(
        agent.ok("edit_opening", findings[0]["fix"]["args"].clone())["issues"],
        json!({"resolved": findings, "introduced": []})
    );

    agent.walls(100, &[[700, 0], [700, 1000]]);
    assert_eq!(
        agent.findings("opening_does_not_fit")[0]["message"],
        "Door does not fit: it runs 214 mm into Wall 5."
    );
    agent.ok("add_opening", json!({"kind": "window", "at": [1400, -50], "width": 1200}));
    assert_eq!(agent.findings("openings_overlap")[0]["measured"], 64);
}
