//! Locks, the rulebook, and an agent's pace.

use crate::Agent;
use leeway_tools::{Access, Attendance, Caller, Outcome};
use serde_json::{Value, json};

fn ruled(mut rule: Value) -> Agent {
    let mut agent = Agent::flat();
    (rule["name"], rule["why"]) = (json!("Mine"), json!("She needs it"));
    assert_eq!(agent.person("add_rule", rule)["ok"], true);
    agent
}

fn locking(name: &str) -> Agent {
    let mut agent = Agent::flat();
    assert_eq!(agent.person("set_lock", json!({"entities": [name], "locked": true}))["ok"], true);
    agent
}

fn crate_at(at: [i32; 2]) -> Value {
    json!({"kind": "box", "at": at, "width": 400, "depth": 400})
}

#[test]
fn a_locked_thing_is_changed_by_no_road() {
    let moved = json!({"wall": "Bathroom wall", "from": [7500, 0], "to": [7500, 2900]});
    for (locked, tool, args) in [
        ("Sofa", "edit_item", json!({"item": "Sofa", "name": "Settee"})),
        ("Sofa", "soft_delete", json!({"entities": ["Sofa"]})),
        ("Sofa", "clear_design", json!({})),
        ("Sofa", "undo", json!({})),
        ("Bathroom door", "edit_wall", moved.clone()),
        ("Bathroom door", "edit_wall", json!({"wall": "Bathroom wall", "thickness": 200})),
        ("Bathroom door", "soft_delete", json!({"entities": ["Bathroom wall"]})),
        (
            "Bathroom wall",
            "edit_wall",
            json!({"wall": "Bedroom door wall", "from": [5600, 3100], "to": [10_200, 3100]}),
        ),
        ("Bathroom wall", "edit_opening", json!({"opening": "Bathroom door", "width": 900})),
        ("Bathroom wall", "add_opening", json!({"kind": "window", "at": [7400, 700], "width": 500})),
        ("Bathroom wall", "edit_level", json!({"height": 2600})),
        ("Bathroom", "edit_wall", moved),
        ("Bathroom", "add_wall", json!({"from": [9000, 0], "to": [9000, 900]})),
    ] {
        assert!(locking(locked).refused("LOCKED", tool, args).contains(locked), "{locked} by {tool}");
    }
    let mut agent = locking("Bathroom wall");
    agent.ok("edit_opening", json!({"opening": "Bathroom door", "hinge": "left"}));
    agent.refused("FORBIDDEN", "set_lock", json!({"entities": ["Bathroom wall"], "locked": false}));
    assert_eq!(agent.person("soft_delete", json!({"entities": ["Bathroom wall"]}))["code"], "LOCKED");
    locking("Bathroom").ok("add_wall", json!({"from": [0, 0], "to": [0, -900]}));
}

#[test]
fn each_sort_of_rule_refuses_with_the_offender_and_the_shortfall() {
    for (rule, tool, args, shortfall) in [
        (
            json!({"type": "keep_clear", "at": [3500, 5000], "width": 1000, "depth": 1000}),
            "add_item",
            crate_at([4130, 5000]),
            70,
        ),
        (
            json!({"type": "keep_clear", "at": [3500, 5000], "width": 1000, "depth": 1000}),
            "add_wall",
            json!({"from": [3020, 4800], "to": [3020, 5200], "thickness": 100}),
            70,
        ),
        (
            json!({"type": "keep_apart", "kinds": ["box"], "from_kinds": ["double bed"], "distance": 900}),
            "add_item",
            crate_at([7000, 5400]),
            55,
        ),
        (
            json!({"type": "at_most", "kinds": ["chair"], "count": 2, "room": "Living room"}),
            "add_item",
            json!({"kind": "chair", "at": [3500, 5000]}),
            1,
        ),
        (
            json!({"type": "keep_route", "from": "Hall", "to": "Kitchen", "width": 1000}),
            "edit_opening",
            json!({"opening": "Kitchen archway", "width": 950}),
            50,
        ),
        (
            json!({"type": "enforce", "rule": "door_clear_width"}),
            "edit_opening",
            json!({"opening": "Bedroom door", "clear_width": 800}),
            13,
        ),
        (
            json!({"type": "enforce", "rule": "door_clear_width", "pack": "din-18040-2"}),
            "edit_opening",
            json!({"opening": "Bedroom door", "clear_width": 880}),
            20,
        ),
        (json!({"type": "enforce", "rule": "item_in_wall"}), "add_item", crate_at([5400, 4100]), 50),
    ] {
        let mut agent = ruled(rule.clone());
        assert!(agent.refused("RULE_VIOLATION", tool, args.clone()).contains("She needs it"));
        let refusal = agent.call(tool, args.clone());
        assert_eq!(
            (&refusal["shortfall"], &refusal["rule"]["name"]),
            (&json!(shortfall), &json!("Mine")),
            "{rule}"
        );
        assert!(refusal["offender"].is_string());
        assert!(
            agent.person(tool, args)["warning"].as_str().unwrap().contains("Mine"),
            "the person is only warned"
        );
    }
}

#[test]
fn an_old_violation_blocks_no_improvement_and_excuses_nothing_new() {
    let mut agent = ruled(json!({"type": "enforce", "rule": "door_clear_width"}));
    let clear = |width: i32| json!({"opening": "Bathroom door", "clear_width": width});
    agent.ok("edit_item", json!({"item": "Plant", "rotation": 5}));
    agent.ok("edit_opening", clear(780));
    agent.refused("RULE_VIOLATION", "edit_opening", clear(779));
    agent.refused("RULE_VIOLATION", "undo", json!({}));

    let mut agent = ruled(json!({"type": "enforce", "rule": "item_overlap"}));
    agent.person("add_item", crate_at([8200, 5000]));
    agent.refused("RULE_VIOLATION", "add_item", crate_at([7900, 5800]));
}

#[test]
fn a_breach_that_another_finding_hides_is_refused_all_the_same() {
    let mut agent = ruled(json!({"type": "enforce", "rule": "route_width"}));
    agent.refused(
        "RULE_VIOLATION",
        "add_item",
        json!({"kind": "box", "at": [6400, 3300], "width": 1000, "depth": 300}),
    );
    let mut agent = ruled(json!({"type": "enforce", "rule": "appliance_clear_floor"}));
    agent.refused("RULE_VIOLATION", "add_item", crate_at([2650, 1000]));
}

#[test]
fn an_agent_only_proposes_and_no_undo_or_checkpoint_changes_what_the_person_adopted() {
    let mut agent = Agent::flat();
    agent.ok("create_checkpoint", json!({"name": "Before"}));
    agent.ok(
        "propose_rule",
        json!({"name": "Mine", "type": "keep_clear", "at": [3500, 5000], "width": 1000, "depth": 1000}),
    );
    agent.ok("add_item", crate_at([3500, 5000]));
    agent.refused("FORBIDDEN", "edit_rule", json!({"rule": "Mine", "adopted": true}));
    assert_eq!(
        agent.person("edit_rule", json!({"rule": "Mine", "adopted": true}))["issues"]["introduced"][0]["rule"],
        "keep_clear"
    );
    agent.refused("LOCKED", "undo", json!({}));
    agent.refused("NOT_FOUND", "soft_delete", json!({"entities": ["Mine"]}));
    agent.ok("restore_checkpoint", json!({"checkpoint": "before"}));
    agent.ok("apply_template", json!({"name": "shell"}));
    let rule = &agent.ok("get_rulebook", json!({}))["rules"][0];
    assert_eq!(
        json!([rule["by"], rule["adopted"], rule["made_at"]]),
        json!(["agent", true, "1970-01-01T00:00:00Z"])
    );
    agent.person("edit_rule", json!({"rule": "Mine", "enforced": false}));
    assert_eq!(
        agent.ok("add_item", crate_at([3500, 5000]))["issues"]["introduced"][0]["severity"],
        "warning"
    );
}

#[test]
fn a_waiting_proposal_is_refused_once_the_person_locks_what_it_changes() {
    let mut agent = Agent::flat();
    agent.0.attendance = Attendance::Page(Access::Ask);
    let Outcome::Waiting(id) = agent.run("soft_delete", json!({"entities": ["Sofa"]})) else {
        panic!("it did not ask")
    };
    agent.person("set_lock", json!({"entities": ["Sofa"], "locked": true}));
    assert_eq!(agent.0.requests.result(id).unwrap()["code"], "LOCKED");
}

#[test]
fn each_rule_that_a_rejection_suggests_would_have_refused_it() {
    let (proposal, mut sorts) = (json!({"kind": "armchair", "at": [6300, 2000]}), Vec::new());
    let rejecting = || {
        let mut agent = Agent::flat();
        agent.0.attendance = Attendance::Page(Access::Ask);
        let Outcome::Waiting(id) = agent.run("add_item", proposal.clone()) else { panic!("it did not ask") };
        let card = agent.0.requests.reject(id).unwrap();
        (agent.0.suggest_rules(&card), agent)
    };
    for mut suggestion in rejecting().0 {
        let mut agent = rejecting().1;
        sorts.push(suggestion.args["type"].clone());
        suggestion.args["name"] = json!(suggestion.name);
        assert_eq!(agent.person("add_rule", suggestion.args)["ok"], true);
        agent.refused("RULE_VIOLATION", "add_item", proposal.clone());
    }
    assert_eq!(json!(sorts), json!(["keep_clear", "keep_apart", "at_most", "keep_route", "enforce"]));
}

#[test]
fn placing_by_room_and_fixes_keep_to_the_rulebook_and_explain_placement_says_why() {
    let mut agent = ruled(
        json!({"type": "keep_clear", "at": [7000, 5500], "width": 2000, "depth": 2600, "kinds": ["box"]}),
    );
    agent.ok("add_item", json!({"kind": "box", "room": "Bedroom"}));
    let explained =
        agent.ok("explain_placement", json!({"kind": "box", "at": [7000, 6700], "width": 300, "depth": 300}));
    assert_eq!((&explained["allowed"], &explained["refusal"]["shortfall"]), (&json!(false), &json!(250)));
    let placed =
        agent.ok("add_item", json!({"kind": "box", "at": explained["nearest"], "width": 300, "depth": 300}));
    assert_eq!(placed["issues"]["introduced"], json!([]));
    assert_eq!(agent.ok("explain_placement", json!({"item": "Plant"}))["allowed"], true);
    assert_eq!(
        locking("Plant").ok("explain_placement", json!({"item": "Plant", "at": [900, 6900]}))["refusal"]["code"],
        "LOCKED"
    );
    locking("Kitchen table").refused("DOES_NOT_FIT", "fix_violation", json!({"rule": "turning_space"}));
}

#[test]
fn an_agent_at_the_page_gets_300_calls_and_60_edits_a_minute() {
    let mut agent = Agent::blank();
    agent.0.attendance = Attendance::Page(Access::Trust);
    let mut code = |caller, tool: &str, args: Value, now: f64| {
        let mut call = agent.0.call(caller, tool, args, now);
        let outcome = agent.0.run(&mut call);
        let result = agent.approved(outcome);
        (result["code"].clone(), result["retry_after_ms"].clone())
    };
    let (step, fine) = (json!({"tool": "add_item", "args": crate_at([0, 0])}), (Value::Null, Value::Null));
    assert!((0..60).all(|_| code(Caller::Agent, "apply_batch", json!({"calls": [step, step]}), 0.0) == fine));
    assert_eq!(
        code(Caller::Agent, "add_item", crate_at([0, 0]), 20_000.0),
        (json!("RATE_LIMITED"), json!(40_000))
    );
    assert_eq!(code(Caller::Agent, "undo", json!({"dry_run": true}), 20_000.0), fine);
    assert!((62..300).all(|_| code(Caller::Agent, "get_rulebook", json!({}), 30_000.0) == fine));
    assert_eq!(code(Caller::Agent, "get_rulebook", json!({}), 30_000.0).0, "RATE_LIMITED");
    assert_eq!(code(Caller::Person, "undo", json!({}), 30_000.0), fine);
    assert_eq!(code(Caller::Agent, "undo", json!({}), 60_000.0), fine);
}

#[test]
fn a_neighbours_opening_cannot_be_grown_through_a_locked_wall() {
    let mut agent = locking("South wall");
    agent.ok(
        "add_wall",
        json!({"name": "Screen", "from": [5000, -300], "to": [7000, -300], "thickness": 100}),
    );
    agent.ok("add_opening", json!({"kind": "archway", "at": [6000, -300], "width": 900}));
    agent.refused("LOCKED", "edit_wall", json!({"wall": "Screen", "thickness": 600}));
}

#[test]
fn an_enforced_route_is_held_room_by_room() {
    let enforcing = || ruled(json!({"type": "enforce", "rule": "route_width"}));
    let step = |tool: &str, args: Value| json!({"tool": tool, "args": args});
    let in_the_kitchen =
        step("add_item", json!({"kind": "box", "at": [3500, 1500], "width": 1200, "depth": 1200}));
    let in_the_doorway =
        json!({"kind": "box", "name": "Stop", "at": [6400, 3300], "width": 1000, "depth": 300});
    for first in [
        step("edit_opening", json!({"opening": "Front door", "entrance": false})),
        step("edit_room", json!({"room": "Kitchen", "kind": "storage"})),
    ] {
        enforcing().refused("RULE_VIOLATION", "apply_batch", json!({"calls": [first, in_the_kitchen]}));
    }
    enforcing().refused("RULE_VIOLATION", "soft_delete", json!({"entities": ["Bedroom door"]}));
    enforcing().refused(
        "RULE_VIOLATION",
        "edit_opening",
        json!({"opening": "Kitchen archway", "width": 300}),
    );

    let mut agent = enforcing();
    agent.person("add_item", in_the_doorway);
    let freeing = step("soft_delete", json!({"entities": ["Stop"]}));
    agent.refused("RULE_VIOLATION", "apply_batch", json!({"calls": [freeing, in_the_kitchen]}));
    agent.person("apply_batch", json!({"calls": [in_the_kitchen]}));
    agent.person("edit_opening", json!({"opening": "Front door", "entrance": false}));
    agent.ok("edit_opening", json!({"opening": "Front door", "entrance": true}));
    agent.ok("apply_batch", json!({"calls": [freeing]}));
}

#[test]
fn a_rule_follows_a_room_whatever_it_is_called() {
    let mut agent = ruled(json!({"type": "at_most", "kinds": ["double_bed"], "count": 1, "room": "Bedroom"}));
    agent.ok("soft_delete", json!({"entities": ["Bedroom"]}));
    agent.refused("RULE_VIOLATION", "add_item", json!({"kind": "double_bed", "at": [6600, 5500]}));

    let mut agent = Agent::blank();
    for (from, to) in
        [([0, 0], [1400, 0]), ([1400, 0], [1400, 3000]), ([1400, 3000], [0, 3000]), ([0, 3000], [0, 0])]
    {
        agent.ok("add_wall", json!({"from": from, "to": to, "thickness": 100}));
    }
    agent.ok("add_opening", json!({"kind": "door", "at": [700, 0], "width": 900, "entrance": true}));
    agent.person("add_rule", json!({"name": "Mine", "type": "enforce", "rule": "turning_space"}));
    let west_at = |x: i32| json!({"wall": "Wall 4", "from": [x, 3000], "to": [x, 0]});
    agent.refused("RULE_VIOLATION", "edit_wall", west_at(50));
    agent.ok("edit_wall", json!({"wall": "Wall 4", "thickness": 50}));
    agent.ok("edit_room", json!({"room": [700, 1500], "name": "Den", "kind": "living"}));
}

#[test]
fn distances_and_zones_hold_in_a_crowd() {
    let mut agent = Agent::blank();
    let chair = |x: i32, y: i32| json!({"kind": "chair", "at": [x, y], "width": 50, "depth": 50});
    let crowd = (0..100)
        .map(|n| json!({"tool": "add_item", "args": chair(2600 + 60 * (n % 10), 2600 + 60 * (n / 10))}));
    agent.ok("apply_batch", json!({"calls": crowd.collect::<Vec<_>>()}));
    agent.ok("add_item", json!({"kind": "sofa", "at": [0, 0]}));
    agent.person("add_rule", json!({"name": "Far", "type": "keep_apart", "kinds": ["sofa"], "from_kinds": ["chair"], "distance": 3000}));
    agent.refused("RULE_VIOLATION", "add_item", chair(0, 1000));
    agent.refused("RULE_VIOLATION", "add_item", chair(0, -3300));
    agent.ok("soft_delete", json!({"entities": ["Chair"]}));

    agent.ok("add_item", json!({"kind": "box", "at": [0, -9000], "width": 200, "depth": 200}));
    agent.person(
        "add_rule",
        json!({"name": "Clear", "type": "keep_clear", "at": [0, -10_000], "width": 4000, "depth": 2000}),
    );
    agent.refused("RULE_VIOLATION", "edit_item", json!({"item": "Box", "width": 4000}));
    agent.ok("edit_item", json!({"item": "Box", "width": 100}));
}

#[test]
fn a_retry_gets_its_stored_result_while_another_proposal_waits() {
    let (mut agent, keyed) =
        (Agent::flat(), json!({"item": "Plant", "rotation": 5, "idempotency_key": "once"}));
    let first = agent.ok("edit_item", keyed.clone());
    agent.0.attendance = Attendance::Page(Access::Ask);
    std::assert_matches!(agent.run("add_item", crate_at([3500, 5000])), Outcome::Waiting(_));
    assert_eq!(agent.ok("edit_item", keyed), first);
}
