//! The verdict is never surer than the facts.

use crate::{Agent, figures};
use leeway_tools::link::{self, Private};
use leeway_tools::{Attendance, Studio};
use leeway_tools::{Caller, Outcome};
use serde_json::{Value, json};

/// The verdict, and what it says is missing.
fn verdict(agent: &mut Agent) -> Value {
    let check = agent.ok("check_plan", json!({}));
    json!([
        check["verdict"],
        check["missing"].as_array().unwrap().iter().map(|missing| &missing["what"]).collect::<Vec<_>>()
    ])
}

#[test]
fn the_bungalow_works_and_scores_100() {
    let check = Agent::bungalow().ok("check_plan", json!({}));
    assert_eq!(
        (&check["verdict"], &check["score"], &check["findings"]),
        (&json!("works"), &json!(100), &json!([]))
    );
    assert!(check["not_checked"].as_array().unwrap().len() > 5);
}

#[test]
fn the_flat_hides_two_faults_and_works_once_each_is_fixed() {
    let mut agent = Agent::flat();
    let check = agent.ok("check_plan", json!({}));
    assert_eq!(
        figures(check["findings"].as_array().unwrap()),
        json!([["door_clear_width", 749, 813], ["turning_space", 1215, 1524]])
    );
    assert_eq!(
        check["findings"][0]["message"],
        "The door between Bathroom and Hall is 749 mm clear, and needs 813 mm."
    );
    let items = agent.each("items", "id");
    agent.refused("NOT_FOUND", "fix_violation", json!({"rule": "daylight"}));
    for rule in ["turning_space", "door_clear_width"] {
        assert_eq!(agent.ok("fix_violation", json!({"rule": rule}))["issues"]["resolved"][0]["rule"], rule);
    }
    assert_eq!((verdict(&mut agent), agent.each("items", "id")), (json!(["works", []]), items));
}

#[test]
fn each_missing_fact_makes_it_incomplete_and_is_named() {
    let door =
        json!({"kind": "door", "at": [6700, 0], "width": 1050, "entrance": true, "hinge_near": [0, 0]});
    for (what, calls) in [
        ("entrance", json!([{"tool": "edit_opening", "args": {"opening": "Front door", "entrance": false}}])),
        (
            "step",
            json!([{"tool": "soft_delete", "args": {"entities": ["Front door"]}}, {"tool": "add_opening", "args": door}]),
        ),
        ("room_kind", json!([{"tool": "soft_delete", "args": {"entities": ["Second bedroom"]}}])),
        ("washing", json!([{"tool": "soft_delete", "args": {"entities": ["Level-access shower"]}}])),
        ("bed", json!([{"tool": "soft_delete", "args": {"entities": ["Double bed", "Single bed"]}}])),
        (
            "wc",
            json!([{"tool": "edit_room", "args": {"room": "Bathroom", "kind": "storage"}}, {"tool": "add_item", "args": {"kind": "level_shower", "at": [3500, 2000]}}]),
        ),
        (
            "entrance",
            json!([{"tool": "edit_opening", "args": {"opening": "Front door", "entrance": false}}, {"tool": "edit_opening", "args": {"opening": "Kitchen archway", "entrance": true, "step": 0}}]),
        ),
        ("wc", json!([{"tool": "soft_delete", "args": {"entities": ["Toilet"]}}])),
    ] {
        let mut agent = Agent::bungalow();
        agent.ok("apply_batch", json!({"calls": calls}));
        assert_eq!(verdict(&mut agent), json!(["incomplete", [what]]));
    }
    assert_eq!(verdict(&mut Agent::blank()), json!(["incomplete", ["rooms"]]));
}

#[test]
fn it_is_incomplete_until_the_search_for_this_very_plan_has_finished() {
    let mut agent = Agent::bungalow();
    let stale = agent.0.review_job().unwrap().run(&|_| {});
    let mut call = agent.0.call(Caller::Agent, "check_plan", json!({}), 0.0);
    agent.ok("add_item", json!({"kind": "box", "at": [7000, 2000], "width": 2900}));
    agent.0.keep(stale.clone());
    assert!(agent.0.review().is_none());
    call.worked = Some(Some(stale));
    std::assert_matches!(agent.0.run(&mut call), Outcome::Work(_));
    call.worked = Some(None);
    std::assert_matches!(agent.0.run(&mut call), Outcome::Done(result) if result["code"] == "SEARCH_FAILED");
    let (verdict, missing) = Agent::bungalow().0.report().verdict_with(None);
    assert_eq!((verdict, &*missing[0].what), (leeway_rules::Verdict::Incomplete, "search"));
}

#[test]
fn a_pass_within_the_doubt_of_a_size_is_too_close_to_call_and_says_what_to_measure() {
    for (source, doubt) in [("traced", 120), ("assumed", 50), ("imported", 20), ("default", 150)] {
        for (clear, found) in
            [(812, "door_clear_width"), (812 + doubt, "too_close_to_call"), (813 + doubt, "")]
        {
            let mut agent = Agent::bungalow();
            agent.ok(
                "edit_opening",
                json!({"opening": "Bathroom door", "clear_width": clear, "source": source}),
            );
            let first = &agent.ok("check_plan", json!({}))["findings"][0];
            assert_eq!(first["rule"].as_str().unwrap_or_default(), found, "{source} {clear}");
            if found == "too_close_to_call" {
                assert!(first["message"].as_str().unwrap().contains("measure Bathroom door"));
                assert_eq!(verdict(&mut agent)[0], "incomplete");
            }
        }
    }
}

#[test]
fn furniture_of_a_usual_size_is_in_doubt_until_it_has_been_measured() {
    let mut agent = Agent::bungalow();
    agent.ok("add_item", json!({"kind": "box", "at": [7625, 2000], "width": 1650, "depth": 200}));
    agent
        .ok("add_item", json!({"kind": "shoe_cabinet", "name": "Shoes", "at": [5825, 2000], "rotation": 90}));
    agent.ok("edit_item", json!({"item": "Box", "at": [7700, 2000], "width": 1500}));
    agent.ok("edit_item", json!({"item": "Shoes", "at": [5990, 2000]}));
    agent.ok("soft_delete", json!({"entities": ["Console table"]}));
    assert_eq!(figures(&agent.findings("too_close_to_call")), json!([["too_close_to_call", 820, 813]]));
    agent.ok("edit_item", json!({"item": "Shoes", "width": 800, "depth": 280}));
    assert_eq!(agent.findings("too_close_to_call").len(), 0);
}

fn missing(agent: &mut Agent) -> Vec<Value> {
    agent.ok("check_plan", json!({}))["missing"]
        .as_array()
        .unwrap()
        .iter()
        .map(|each| each["what"].clone())
        .collect()
}

#[test]
fn an_entrance_that_is_indoors_does_not_spare_the_aid_the_front_door() {
    let mut agent = Agent::bungalow();
    agent.ok("set_aid", json!({"width": 860}));
    agent.ok("edit_opening", json!({"opening": "Front door", "clear_width": 830}));
    agent.ok("edit_opening", json!({"opening": "Kitchen archway", "entrance": true, "step": 0}));
    assert_eq!(verdict(&mut agent)[0], "fails");
}

#[test]
fn an_entrance_that_is_indoors_does_not_spare_a_route_the_hall() {
    let mut agent = Agent::in_room(5000, 4000);
    agent.ok("add_wall", json!({"from": [-50, 2000], "to": [5050, 2000]}));
    agent.ok("add_opening", json!({"kind": "archway", "at": [2500, 2000], "width": 1200, "entrance": true}));
    for x in [1050, 3950] {
        agent.ok("add_item", json!({"kind": "box", "at": [x, 300], "width": 2100, "depth": 200}));
    }
    assert_eq!(agent.findings("route_width").len(), 0);
    assert!(agent.findings("entrance_indoors")[0]["message"].as_str().unwrap().ends_with("not checked."));
    let door = json!({"kind": "door", "at": [2500, -50], "clear_width": 950, "entrance": true, "opens_into": "outside"});
    agent.ok("add_opening", door);
    assert_eq!(agent.findings("route_width")[0]["measured"], 800);
}

#[test]
fn an_enforced_rule_of_another_pack_holds_the_spare_entrance_too() {
    let mut agent = Agent::in_room(5000, 4000);
    let door =
        |at, clear| json!({"kind": "door", "at": at, "clear_width": clear, "entrance": true, "step": 0});
    agent.ok("add_opening", door([2500, -50], 830));
    agent.ok("add_opening", door([2500, 4050], 950));
    let rule = json!({"name": "Wide", "type": "enforce", "pack": "din-18040-2", "rule": "door_clear_width"});
    assert_eq!(agent.person("add_rule", rule)["ok"], true);
    let found = agent.findings("door_clear_width");
    assert_eq!(
        (found.len(), &found[0]["measured"], &found[0]["severity"]),
        (1, &json!(830), &json!("error"))
    );
}

#[test]
fn a_narrow_entrance_and_a_stepped_one_do_not_excuse_each_other() {
    let mut agent = Agent::in_room(5000, 4000);
    let door = |at, clear, step| json!({"kind": "door", "at": at, "clear_width": clear, "entrance": true, "step": step});
    agent.ok("add_opening", door([2500, -50], 900, 90));
    agent.ok("add_opening", door([2500, 4050], 790, 0));
    let errors = |agent: &mut Agent| {
        agent.ok("check_plan", json!({}))["findings"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|each| each["severity"] == "error")
            .count()
    };
    assert_eq!(errors(&mut agent), 2);
    agent.ok("edit_opening", json!({"opening": "Door 1", "step": 0}));
    assert_eq!(errors(&mut agent), 0);
}

#[test]
fn a_shower_must_be_got_to() {
    let fares = |gap: i32| {
        let mut agent = Agent::in_room(4000, 3000);
        agent.ok(
            "add_opening",
            json!({"kind": "door", "at": [1200, -50], "width": 1100, "entrance": true, "step": 0}),
        );
        agent.ok(
            "add_item",
            json!({"kind": "level_shower", "at": [3500, 1500], "width": 1000, "depth": 3000}),
        );
        agent.walls(20, &[[2980, 0], [2980, 3000 - gap]]);
        let tasks = agent.ok("check_plan", json!({}))["tasks"].as_array().unwrap().clone();
        let wash = tasks.into_iter().find(|task| task["task"] == "wash").unwrap();
        (wash["status"].clone(), wash["needed"] != false)
    };
    assert_eq!(fares(400), (json!("none_found"), true));
    assert_eq!(fares(1400), (json!("passes"), true));
}

#[test]
fn a_lifts_door_is_not_guessed() {
    let mut agent = Agent::bungalow();
    agent.ok("add_level", json!({"name": "Upstairs"}));
    agent.ok(
        "add_item",
        json!({"kind": "lift", "at": [-3000, 0], "width": 1200, "depth": 1600, "to_level": "Upstairs"}),
    );
    assert!(missing(&mut agent).contains(&json!("lift")));
    agent.ok("edit_item", json!({"item": "Lift", "clear_width": 900}));
    assert!(!missing(&mut agent).contains(&json!("lift")));
}

#[test]
fn a_link_without_the_persons_aid_cannot_say_that_it_works() {
    let shared = |agent: &Agent, included: &[Private]| {
        let link = link::write("", agent.0.home().plan(), included).unwrap();
        Agent(Studio::new(link::read(&link).unwrap(), Attendance::Approved))
    };
    let mut agent = Agent::bungalow();
    assert_eq!(verdict(&mut shared(&agent, &[]))[0], "works");
    agent.ok("set_aid", json!({"width": 1020}));
    assert_eq!(verdict(&mut shared(&agent, &[Private::Aid]))[0], "fails");
    let mut reader = shared(&shared(&agent, &[]), &[Private::Aid]);
    assert_eq!(missing(&mut reader), ["aid"]);
    reader.ok("set_aid", json!({"preset": "manual"}));
    assert_eq!(verdict(&mut reader)[0], "works");
}

#[test]
fn a_shower_that_is_filled_is_no_place_to_wash() {
    let mut agent = Agent::bungalow();
    agent.ok("soft_delete", json!({"entities": ["Shower seat"]}));
    agent.ok("add_item", json!({"kind": "bookcase", "at": [6100, 9100], "width": 1100, "depth": 700}));
    assert_eq!(verdict(&mut agent)[0], "fails");
}

#[test]
fn a_bath_is_got_to_wherever_the_gap_before_it_lies() {
    for x in [880, 1000, 1060, 1120] {
        let mut agent = Agent::in_room(2050, 3600);
        agent.ok(
            "add_opening",
            json!({"kind": "archway", "at": [1100, -50], "width": 1200, "entrance": true, "step": 0}),
        );
        agent.ok("add_item", json!({"kind": "toilet", "at": [340, 2550], "rotation": 90}));
        agent.ok("add_item", json!({"kind": "basin", "at": [1825, 2550], "rotation": 270, "depth": 450}));
        agent.ok("add_item", json!({"kind": "bath", "at": [x, 3225]}));
        let tasks = agent.ok("check_plan", json!({}))["tasks"].as_array().unwrap().clone();
        let wash = tasks.iter().find(|task| task["task"] == "wash").unwrap();
        assert!(wash["status"] == "passes" || wash["status"] == "tight", "{x}: {wash}");
    }
}

#[test]
fn the_door_of_the_only_room_to_wash_in_is_needed_though_its_wc_is_not() {
    let mut agent = Agent::bungalow();
    agent.ok("soft_delete", json!({"entities": ["Shower seat"]}));
    let shower = agent
        .0
        .home()
        .plan()
        .all::<leeway_plan::Item>()
        .find(|(_, item)| item.kind == "level_shower")
        .unwrap()
        .0;
    agent.ok("soft_delete", json!({"entities": [shower, "Garden window"]}));
    agent.ok(
        "add_room",
        json!({"name": "Annexe", "kind": "bathroom", "width": 2000, "depth": 1500, "at": [3600, 10_500]}),
    );
    agent.ok("add_opening", json!({"kind": "door", "name": "Annexe door", "at": [3600, 9600], "width": 1000, "opens_into": "Annexe"}));
    agent.ok("add_item", json!({"kind": "level_shower", "at": [3100, 10_700], "width": 900, "depth": 900}));
    agent.ok("add_item", json!({"kind": "toilet", "at": [4380, 10_900]}));
    let tasks = agent.ok("check_plan", json!({}))["tasks"].as_array().unwrap().clone();
    let shut = tasks.iter().find(|task| task["title"] == "Shut Annexe door from inside").unwrap();
    assert!(shut["status"] == "none_found" && shut["needed"] != false, "{shut}");
}
