//! Halls: the assembly pack, the template, and seating.

use crate::{Agent, figures};
use leeway_tools::{Access, Attendance, Outcome};
use serde_json::{Value, json};

fn hall() -> Agent {
    let mut agent = Agent::blank();
    agent.ok("apply_template", json!({"name": "hall"}));
    agent
}

fn count(agent: &mut Agent, kind: &str) -> usize {
    let plan = agent.ok("get_plan", json!({"limit": 1000}));
    plan["items"].as_array().unwrap().iter().filter(|item| item["kind"] == kind).count()
}

fn faults(agent: &mut Agent) -> Value {
    figures(agent.ok("check_plan", json!({}))["findings"].as_array().unwrap())
}

/// A bare room under the assembly pack, with one exit that opens outwards.
fn bare(width: i32, depth: i32) -> Agent {
    let mut agent = Agent::in_room(width, depth);
    agent.ok("set_pack", json!({"pack": "assembly"}));
    agent.ok("edit_room", json!({"room": "Room", "kind": "assembly"}));
    agent.ok("add_opening", json!({"kind": "door", "name": "Exit", "at": [1000, 0], "clear_width": 900, "entrance": true, "step": 0, "opens_into": "outside"}));
    agent
}

fn add(agent: &mut Agent, kind: &str, at: [i32; 2], [width, depth]: [i32; 2]) {
    agent.ok("add_item", json!({"kind": kind, "at": at, "width": width, "depth": depth}));
}

#[test]
fn the_hall_works_and_its_rules_and_locks_hold_an_agent() {
    let mut agent = hall();
    assert_eq!((count(&mut agent, "chair"), faults(&mut agent)), (96, json!([])));
    assert_eq!(agent.ok("check_plan", json!({}))["verdict"], "works");
    agent.refused("LOCKED", "edit_item", json!({"item": "Stage", "at": [13000, 19000]}));
    for (at, size, rule) in
        [([400, 16200], 600, "Exits kept clear"), ([22_800, 8000], 6300, "A short way out")]
    {
        let said = agent.refused(
            "RULE_VIOLATION",
            "add_item",
            json!({"kind": "box", "at": at, "width": size, "depth": size * 2}),
        );
        assert!(said.contains(rule), "{said}");
    }
    // A template's right to bring locks and a standard goes no further than itself.
    Agent::blank().refused(
        "FORBIDDEN",
        "apply_batch",
        json!({"calls": [{"tool": "apply_template", "args": {"name": "hall"}}]}),
    );
}

#[test]
fn forty_more_seats_stand_in_step_and_obey_the_rule_that_a_rejection_became() {
    let mut agent = hall();
    agent.0.attendance = Attendance::Page(Access::Ask);
    let Outcome::Waiting(id) = agent.run("optimise_layout", json!({"seats": 40})) else { panic!("it asks") };
    let card = agent.0.requests.reject(id).unwrap();
    let table = card.diff.0.values().find_map(|change| change.entity()).unwrap().bounds().centre();
    agent.person("add_rule", json!({"name": "Dance floor", "type": "keep_clear", "at": [table.x as i32, table.y as i32], "width": 3000, "depth": 3000}));
    agent.0.attendance = Attendance::Approved;
    let added = agent.ok("optimise_layout", json!({"seats": 40}));
    assert_eq!(
        (count(&mut agent, "chair"), faults(&mut agent), &added["notes"]),
        (136, json!([]), &json!([]))
    );
    let plan = agent.ok("get_plan", json!({"limit": 1000}));
    for table in plan["items"].as_array().unwrap().iter().filter(|item| item["kind"] == "banquet_round") {
        assert_eq!(
            [(0, 7525), (1, 14_200)]
                .map(|(axis, first)| (table["at"][axis].as_i64().unwrap() - first) % 3650),
            [0, 0]
        );
    }
}

#[test]
fn too_many_seats_are_refused_with_a_number_that_fits() {
    let mut agent = hall();
    let said = agent.refused("DOES_NOT_FIT", "optimise_layout", json!({"seats": 900}));
    let fits: usize = said.split("Ask for ").nth(1).unwrap().split(',').next().unwrap().parse().unwrap();
    agent.ok("optimise_layout", json!({"seats": fits}));
    assert_eq!(
        (count(&mut agent, "chair"), agent.ok("check_plan", json!({}))["errors"].clone()),
        (96 + fits, json!(0))
    );
}

#[test]
fn one_exit_seats_no_more_than_49_in_any_style() {
    for style in ["rounds", "banquet", "theatre"] {
        let mut agent = bare(14_000, 12_000);
        let added = agent.ok("optimise_layout", json!({"style": style}));
        let seats = count(&mut agent, "chair") + count(&mut agent, "wheelchair_place");
        assert!((40..=49).contains(&seats), "{style}: {seats} {}", added["notes"]);
        assert_eq!(faults(&mut agent), json!([]), "{style}");
    }
}

#[test]
fn a_room_with_seats_keeps_seven_tenths_of_its_floor_free() {
    let mut agent = bare(10_000, 10_000);
    add(&mut agent, "box", [5000, 8500], [10_000, 3000]);
    assert_eq!(agent.findings("free_floor"), [] as [Value; 0]);
    add(&mut agent, "chair", [5000, 3000], [500, 500]);
    assert_eq!(faults(&mut agent), json!([["free_floor", 69.75, 70]]));
}

#[test]
fn exits_are_counted_measured_and_must_open_outwards() {
    let mut agent = bare(21_000, 20_000);
    add(&mut agent, "bench", [10_000, 10_000], [18_280, 400]);
    assert_eq!(faults(&mut agent), json!([["wheelchair_places", 0, 2]]));
    for y in [12_000, 14_000, 16_000, 18_000] {
        add(&mut agent, "bench", [10_000, y], [18_280, 400]);
    }
    assert_eq!(
        faults(&mut agent),
        json!([["exit_capacity", 900, 1020], ["exit_count", 1, 2], ["wheelchair_places", 0, 5]])
    );
    agent.ok(
        "add_opening",
        json!({"kind": "door", "at": [5000, 0], "clear_width": 900, "opens_into": "Room"}),
    );
    assert_eq!(
        faults(&mut agent),
        json!([["exit_separation", 4000, 14_500], ["exit_swing", 0, 1], ["wheelchair_places", 0, 5]])
    );
}

#[test]
fn a_seats_walk_goes_round_the_furniture_and_never_through_a_gap_that_is_too_narrow() {
    // A seat far behind a barrier, which leaves a gap at its east end.
    let behind = |gap: i32| {
        let mut agent = bare(40_000, 12_000);
        add(&mut agent, "box", [(40_000 - gap) / 2, 3000], [40_000 - gap, 200]);
        add(&mut agent, "chair", [1000, 9000], [450, 500]);
        ["exit_distance", "aisle_width"].map(|rule| {
            agent
                .findings(rule)
                .first()
                .map(|found| (found["unit"] == "mm", found["measured"].as_i64().unwrap()))
        })
    };
    assert_eq!(behind(304), [Some((false, 1)); 2]);
    let [Some((true, walk)), Some((true, _))] = behind(912) else { panic!("{:?}", behind(912)) };
    // The shortest way is 76.5 m, and a walk on the grid is up to 8% longer.
    assert!((76_000..82_600).contains(&walk), "{walk}");
    assert_eq!(behind(990)[1], None);
}

#[test]
fn a_wheelchair_place_needs_a_companion_a_route_and_like_any_seat_a_view() {
    let mut agent = bare(10_000, 10_000);
    add(&mut agent, "stage", [5000, 9000], [4000, 2000]);
    add(&mut agent, "wheelchair_place", [5000, 5000], [915, 1220]);
    assert_eq!(faults(&mut agent), json!([["companion_seat", 0, 1]]));
    add(&mut agent, "chair", [5750, 5000], [450, 500]);
    add(&mut agent, "column", [5000, 7000], [300, 300]);
    assert_eq!(faults(&mut agent), json!([["stage_sight", 1, 0]]));
    add(&mut agent, "box", [4600, 3000], [9200, 200]);
    assert_eq!(figures(&agent.findings("wheelchair_route")), json!([["wheelchair_route", 800, 914]]));
}

#[test]
fn an_exit_that_is_narrow_fenced_off_or_in_a_shed_is_no_exit() {
    let second = |clear: i32| {
        let mut agent = bare(16_000, 12_000);
        [4000, 6000].into_iter().for_each(|y| add(&mut agent, "bench", [8000, y], [12_000, 400]));
        agent
            .ok("add_opening", json!({"kind": "archway", "at": [14_500, 12_000], "width": clear, "step": 0}));
        agent
    };
    let mut agent = second(900);
    assert_eq!(agent.findings("exit_count"), [] as [Value; 0]);
    add(&mut agent, "box", [14_500, 12_500], [1000, 600]);
    assert_eq!(agent.findings("exit_clear").len(), 1);
    add(&mut agent, "box", [7750, 10_000], [15_500, 100]);
    for mut agent in [agent, second(400)] {
        agent.ok("add_room", json!({"name": "Shed", "at": [25_000, 9000], "width": 3000, "depth": 3000}));
        agent.ok(
            "add_opening",
            json!({"kind": "door", "room": "Shed", "side": "north", "width": 1000, "opens_into": "outside"}),
        );
        add(&mut agent, "wheelchair_place", [20_000, 0], [915, 1220]);
        assert_eq!(
            figures(&[agent.findings("exit_count"), agent.findings("wheelchair_places")].concat()),
            json!([["exit_count", 1, 2], ["wheelchair_places", 0, 4]])
        );
        assert!(
            agent.refused("DOES_NOT_FIT", "optimise_layout", json!({})).contains("too many seats already")
        );
    }
}

#[test]
fn nobody_leaves_a_seat_through_a_screen_or_over_its_back() {
    for screens in [&[([5000, 4720], [600, 50]), ([5000, 5280], [600, 50])][..], &[([5000, 4720], [600, 50])]]
    {
        let mut agent = bare(10_000, 10_000);
        add(&mut agent, "chair", [5000, 5000], [450, 500]);
        [4745, 5255].into_iter().for_each(|x| add(&mut agent, "box", [x, 5000], [50, 500]));
        screens.iter().for_each(|(at, size)| add(&mut agent, "box", *at, *size));
        assert_eq!(figures(&agent.findings("exit_distance")), json!([["exit_distance", 1, 0]]));
    }
}

#[test]
fn a_seats_walk_never_ends_at_an_opening_too_narrow_to_be_an_exit() {
    let mut agent = bare(6000, 90_000);
    add(&mut agent, "chair", [3000, 88_000], [450, 500]);
    let before = faults(&mut agent);
    assert!(before.to_string().contains("exit_distance"), "{before}");
    agent.ok(
        "add_opening",
        json!({"kind": "door", "at": [1000, 90_000], "clear_width": 780, "step": 0, "opens_into": "outside"}),
    );
    assert!(faults(&mut agent).to_string().contains("exit_distance"));
}

#[test]
fn a_skewed_hall_is_seated_without_a_fault() {
    let mut agent = Agent::blank();
    agent.ok("set_pack", json!({"pack": "assembly"}));
    agent.ok(
        "add_room",
        json!({"kind": "assembly", "corners": [[0, 0], [8000, 6000], [2000, 14_000], [-6000, 8000]]}),
    );
    agent.ok("add_opening", json!({"kind": "door", "at": [4000, 3000], "clear_width": 1000, "entrance": true, "step": 0, "opens_into": "outside"}));
    agent.ok("optimise_layout", json!({"seats": 24}));
    assert_eq!((count(&mut agent, "chair"), faults(&mut agent)), (24, json!([])));
}
