use crate::Agent;
use leeway_tools::{Access, Attendance, Outcome, table};
use serde_json::{Value, json};

fn wall(y: i32) -> Value {
    json!({"from": [0, y], "to": [3000, y]})
}

fn with(mut args: Value, field: &str, value: impl Into<Value>) -> Value {
    args[field] = value.into();
    args
}

#[test]
fn a_batch_is_all_or_nothing_and_names_the_step_that_failed() {
    let mut agent = Agent::blank();
    let step = |tool: &str, args| json!({"tool": tool, "args": args});
    let mut calls = vec![
        step("add_wall", with(wall(0), "name", "Back")),
        step("edit_wall", json!({"wall": "BACK", "thickness": 5})),
    ];
    assert_eq!(agent.call("apply_batch", json!({"calls": calls}))["step"], 2);
    assert_eq!(agent.each("walls", "id"), json!([]));
    calls[1]["args"]["thickness"] = json!(250);
    assert_eq!(agent.ok("apply_batch", json!({"calls": calls}))["rev"], 1);
    assert_eq!(agent.each("walls", "thickness"), json!([250]));
    for tool in ["undo", "apply_batch", "get_plan"] {
        agent.refused("INVALID_ARGUMENT", "apply_batch", json!({"calls": [step(tool, json!({}))]}));
    }
    agent.refused("FORBIDDEN", "apply_batch", json!({"calls": [step("set_underlay", json!({}))]}));
}

#[test]
fn ids_are_never_given_out_twice() {
    let mut agent = Agent::blank();
    let first = agent.ok("add_wall", wall(0))["created"].clone();
    agent.ok("undo", json!({}));
    assert_eq!(agent.ok("redo", json!({}))["created"], first);
    agent.ok("undo", json!({}));
    assert_ne!(agent.ok("add_wall", wall(0))["created"], first);
    agent.refused("NOT_FOUND", "redo", json!({}));
}

#[test]
fn an_old_change_can_be_undone_unless_later_work_touched_it() {
    let mut agent = Agent::blank();
    let [first, second] = [0, 1000].map(|y| agent.ok("add_wall", wall(y))["tx"].clone());
    agent.ok("edit_wall", json!({"wall": "Wall 2", "thickness": 300}));
    assert!(agent.refused("CONFLICT", "undo", json!({"tx": second})).contains("Changed Wall 2"));
    agent.ok("undo", json!({"tx": first}));
    assert_eq!(agent.each("walls", "name"), json!(["Wall 2"]));
}

#[test]
fn expected_rev_conflicts_only_with_changes_to_the_same_things() {
    let mut agent = Agent::flat();
    agent.ok("edit_item", json!({"item": "Sofa", "at": [700, 4900]}));
    agent.refused("CONFLICT", "edit_item", json!({"item": "Sofa", "rotation": 0, "expected_rev": 0}));
    agent.ok("edit_item", json!({"item": "Plant", "rotation": 10, "expected_rev": 0}));
    agent.refused("CONFLICT", "add_wall", with(wall(-900), "expected_rev", 99));
}

#[test]
fn a_key_makes_a_retry_harmless_and_a_dry_run_saves_nothing() {
    let mut agent = Agent::blank();
    let keyed = with(wall(0), "idempotency_key", "once");
    assert_eq!(agent.ok("add_wall", with(keyed.clone(), "dry_run", true))["rev"], 0);
    assert_eq!(agent.ok("add_wall", keyed.clone()), agent.ok("add_wall", keyed));
    assert_eq!(agent.0.rev(), 1);
    agent.refused("CONFLICT", "add_wall", with(wall(500), "idempotency_key", "once"));
}

#[test]
fn refusals_say_what_was_wrong_and_what_is_accepted() {
    let mut agent = Agent::flat();
    agent.ok("edit_item", json!({"item": "Chair 2", "name": "chair"}));
    let cases = [
        ("add_wall", with(wall(0), "thicknes", 90), "Did you mean \"thickness\"?"),
        ("add_wall", json!({"from": [0, 0]}), "needs the argument to"),
        ("add_wall", json!({"from": [0, 0], "to": [3.2, 0]}), "3200 if that was in metres"),
        ("add_wall", json!({"from": [0, 0], "to": [20, 0]}), "The nearest that works is 50"),
        ("add_wall", json!({"from": "here", "to": [20, 0]}), "a pair [x, y]"),
        ("add_opening", json!({"kind": "gate", "at": [0, 0]}), "door, window, archway"),
        ("add_item", json!({"kind": "couch sofa", "at": [0, 0]}), "Did you mean \"sofa\"?"),
        ("edit_item", json!({"item": "Chair"}), "Chair (i33), chair (i34)"),
        ("edit_room", json!({"room": "Hall", "name": "two\nlines"}), "on one line"),
        ("get_plan", json!([1]), "must be a JSON object"),
    ];
    for (tool, args, expected) in cases {
        let said = agent.refused("INVALID_ARGUMENT", tool, args);
        assert!(said.contains(expected), "{said}");
    }
    agent.ok("add_wall", json!({"from": [0.0, -900.0], "to": [900.0, -900.0], "name": null}));
}

#[test]
fn input_past_a_limit_is_too_large() {
    let mut agent = Agent::flat();
    agent.refused("TOO_LARGE", "add_item", json!({"kind": "box", "at": [400_000, 0]}));
    agent.refused("TOO_LARGE", "add_item", json!({"kind": "box", "at": [i32::MIN, 0]}));
    agent.refused("TOO_LARGE", "apply_batch", json!({"calls": vec![json!({"tool": "add_wall"}); 10_001]}));
    let star =
        (0..500).map(|ray| json!({"tool": "add_wall", "args": {"from": [0, 0], "to": [50_000, ray * 100]}}));
    agent.refused("TOO_LARGE", "apply_batch", json!({"calls": star.collect::<Vec<_>>()}));
    let lattice = (0..600).map(|line| {
        let (offset, flip) = (line / 2 * 300, |[x, y]: [i32; 2]| if line % 2 == 0 { [x, y] } else { [y, x] });
        json!({"tool": "add_wall", "args": {"from": flip([-100, offset]), "to": flip([100_000, offset])}})
    });
    agent.refused("TOO_LARGE", "apply_batch", json!({"calls": lattice.collect::<Vec<_>>()}));
}

#[test]
fn long_lists_are_paged() {
    let mut agent = Agent::flat();
    let first = agent.ok("get_plan", json!({"limit": 20}));
    let second = agent.ok("get_plan", json!({"limit": 20, "cursor": first["next_cursor"]}));
    let both =
        [&first, &second].map(|page| page["items"].as_array().unwrap().iter().map(|item| item["id"].clone()));
    assert_eq!(both.into_iter().flatten().collect::<Value>(), agent.each("items", "id"));
    assert_eq!(second["next_cursor"], Value::Null);
}

#[test]
fn review_refuses_every_tool_that_is_not_read_only() {
    let mut agent = Agent::flat();
    agent.0.attendance = Attendance::Page(Access::Review);
    let changing: Vec<_> = table::for_agents().filter(|tool| !tool.is_read_only()).collect();
    assert!(changing.len() > 15);
    for tool in changing {
        agent.refused("FORBIDDEN", tool.name, json!({}));
    }
    agent.refused("FORBIDDEN", "select", json!({"entities": []}));
}

#[test]
fn a_request_keeps_its_ids_and_its_meaning_while_the_person_works() {
    let mut agent = Agent::flat();
    agent.0.attendance = Attendance::Page(Access::Ask);
    let proposed = agent.ok("add_wall", with(wall(-900), "dry_run", true))["created"].clone();
    let adding = agent.run("add_wall", wall(-900));
    assert_ne!(agent.person("add_wall", wall(-1900))["created"], proposed);
    assert_eq!(agent.approved(adding)["created"], proposed);
    agent.person("edit_item", json!({"item": "Sofa", "name": "Settee"}));
    let undoing = agent.run("undo", json!({}));
    agent.person("add_wall", wall(-2900));
    assert_eq!(agent.approved(undoing)["summary"], "Undid \"Renamed Sofa to Settee\".");
}

#[test]
fn while_a_proposal_waits_no_other_edit_is_listed_or_let_through() {
    let mut agent = Agent::flat();
    agent.0.attendance = Attendance::Page(Access::Ask);
    let Outcome::Waiting(id) = agent.run("add_wall", wall(-900)) else { panic!("it did not ask") };
    assert!(agent.0.listed().all(|(tool, _)| tool.is_read_only()));
    std::assert_matches!(agent.run("add_wall", wall(-900)), Outcome::Waiting(same) if same == id);
    agent.0.attendance = Attendance::Page(Access::Trust);
    assert!(agent.refused("CONFLICT", "add_wall", wall(-1900)).contains("check_proposal"));
    agent.0.requests.reject(id);
    agent.ok("add_wall", wall(-1900));
}

#[test]
fn to_undo_an_undo_is_to_redo() {
    let mut agent = Agent::blank();
    [0, 1000].into_iter().for_each(|y| drop(agent.ok("add_wall", wall(y))));
    let tx = agent.ok("undo", json!({}))["tx"].clone();
    agent.ok("undo", json!({"tx": tx}));
    agent.ok("undo", json!({}));
    assert_eq!(agent.each("walls", "name"), json!(["Wall 1"]));
}

#[test]
fn an_approval_holds_only_for_the_card_that_was_shown() {
    let mut agent = Agent::flat();
    agent.0.attendance = Attendance::Page(Access::Trust);
    agent.ok("soft_delete", json!({"entities": ["Rug"]}));
    let calls = json!([{"tool": "clear_design"}, {"tool": "empty_trash"}]);
    let Outcome::Waiting(id) = agent.run("apply_batch", json!({"calls": calls})) else {
        panic!("it did not ask")
    };
    assert_eq!(agent.0.requests.waiting()[0].card.title, "Clear the plan. Empty the trash");
    let mut approved = agent.0.requests.approve(id).unwrap();
    agent.person("add_wall", wall(-900));
    std::assert_matches!(agent.0.run(&mut approved), Outcome::Done(result) if result["code"] == "CONFLICT");
}

#[test]
fn a_request_never_takes_an_id_that_another_tab_has_used() {
    let (mut agent, mut other_tab) = (Agent::blank(), Agent::blank());
    agent.0.attendance = Attendance::Page(Access::Ask);
    let Outcome::Waiting(id) = agent.run("add_wall", wall(0)) else { panic!("it did not ask") };
    other_tab.ok("add_wall", wall(900));
    agent.0.adopt(leeway_plan::file::read(&other_tab.0.to_file()).unwrap(), [], 0.0);
    let mut approved = agent.0.requests.approve(id).unwrap();
    agent.0.run(&mut approved);
    assert_eq!(agent.each("walls", "from"), json!([[0, 900], [0, 0]]));
}

#[test]
fn another_tabs_plan_of_the_same_revision_is_a_new_edition() {
    let (mut agent, mut other_tab) = (Agent::blank(), Agent::blank());
    agent.ok("add_wall", wall(0));
    other_tab.ok("add_wall", wall(900));
    let edition = agent.0.edition();
    agent.0.adopt(leeway_plan::file::read(&other_tab.0.to_file()).unwrap(), [], 0.0);
    assert_eq!(agent.0.rev(), 1);
    assert_ne!(agent.0.edition(), edition);
}
