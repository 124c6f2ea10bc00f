//! Each tool in the table, in each access mode. A new one fails here until it has good arguments.

use crate::Agent;
use leeway_tools::{Access, Attendance, Caller, Outcome, table};
use serde_json::{Value, json};
use shared_protocol::{ShopReply, ShopRequest, Via};

/// A white picture, 100 pixels square.
pub const PICTURE: &str = "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAGQAAABkAQAAAABYmaj5AAAAE0lEQVR42mP4jwQ+MIzyRnm04wEAn0QJDzVxV/4AAAAASUVORK5CYII=";

/// Runs a call to its end, with a shop that has one stool. Says whether it had to ask.
fn drive(agent: &mut Agent, tool: &str, args: Value) -> (Value, bool) {
    let stool = json!({"sku": "S1", "name": "Stool", "kind": "stool", "width": 300, "depth": 300, "height": 450, "price": 20, "currency": "GBP"});
    let (mut call, mut asked) = (agent.0.call(Caller::Agent, tool, args, 0.0), false);
    loop {
        let reply = match agent.0.run_here(&mut call) {
            Outcome::Done(result) => return (result, asked),
            Outcome::Waiting(id) => {
                (call, asked) = (agent.0.requests.approve(id).unwrap(), true);
                continue;
            }
            Outcome::Fetch(ShopRequest::PlaceOrder { .. }) => ShopReply::Ordered(
                serde_json::from_value(
                    json!({"reference": "A1", "total": 20, "currency": "GBP", "sample": true}),
                )
                .unwrap(),
            ),
            _ => ShopReply::Products(vec![serde_json::from_value(stool.clone()).unwrap()]),
        };
        call.shop = Some(Ok((Via::PostMessage, reply)));
    }
}

/// The flat with something for each tool to work on, and a wall selected.
pub fn prepared() -> Agent {
    let mut agent = Agent::flat();
    agent.0.attendance = Attendance::Page(Access::Trust);
    agent.ok("add_room", json!({"name": "Annexe", "at": [20_000, 4000], "width": 6000, "depth": 6000}));
    agent.ok(
        "add_opening",
        json!({"kind": "door", "room": "Annexe", "side": "south", "width": 1000, "entrance": true}),
    );
    agent.ok("create_checkpoint", json!({"name": "Start"}));
    agent.ok("soft_delete", json!({"entities": ["Rug"]}));
    agent.person("set_underlay", json!({"name": "plan.png", "picture": PICTURE}));
    drive(&mut agent, "place_supplier_product", json!({"sku": "S1", "at": [7000, 7000]}));
    drive(&mut agent, "set_aid", json!({"margin": 40}));
    agent.ok("edit_item", json!({"item": "Plant", "rotation": 5}));
    agent.ok("edit_item", json!({"item": "Plant", "rotation": 10}));
    agent.ok("undo", json!({}));
    agent.person("select", json!({"entities": ["w5"]}));
    agent
}

pub fn good_arguments(tool: &str) -> Value {
    match tool {
        "furnish_room" => json!({"room": "Bedroom"}),
        "generate_layout" => json!({"bedrooms": 1}),
        "optimise_layout" => json!({"seats": 1, "style": "theatre", "room": "Annexe"}),
        "set_price" => json!({"work": "widen_door", "price": 400}),
        "get_plan"
        | "suggest_repairs"
        | "check_plan"
        | "compare_standards"
        | "get_standards"
        | "fix_violation"
        | "get_item_kinds"
        | "get_rulebook"
        | "get_history"
        | "diff"
        | "undo"
        | "redo"
        | "empty_trash"
        | "clear_design"
        | "get_tracing_image"
        | "get_view"
        | "show_route"
        | "get_selection"
        | "get_supplier_catalog"
        | "get_basket"
        | "get_schedule"
        | "export_plan"
        | "checkout" => json!({}),
        "set_aid" => json!({"preset": "rollator"}),
        "set_pack" => json!({"pack": "iso-21542"}),
        "measure_room" => json!({"room": "Hall"}),
        "measure_route" => json!({"from": "Hall", "to": "Kitchen"}),
        "check_proposal" => json!({"proposal": "q1"}),
        "add_wall" => json!({"from": [0, 0], "to": [0, -900]}),
        "edit_wall" => json!({"wall": "w5", "thickness": 120}),
        "extend_selected_wall" => json!({"by": 10}),
        "edit_selection" => json!({"move_by": [0, 20]}),
        "add_room" => json!({"at": [-3000, 0], "width": 2000, "depth": 2000}),
        "edit_room" => json!({"room": "Hall", "name": "Lobby"}),
        "add_level" => json!({"outer_walls": true}),
        "split_wall" => json!({"wall": "Bedroom wall"}),
        "join_walls" => json!({"wall": "Kitchen wall", "with": "North wall"}),
        "arrange" => json!({"entities": ["Sofa", "Plant"], "move_by": [50, 0]}),
        "stretch_plan" => json!({"from": [150, 5000], "to": [5550, 5000], "length": 5500}),
        "edit_level" => json!({"height": 2600}),
        "add_opening" => json!({"kind": "window", "at": [9000, 0]}),
        "edit_opening" => json!({"opening": "Front door", "step": 0}),
        "add_item" => json!({"kind": "box", "room": "Bedroom"}),
        "edit_item" => json!({"item": "Sofa", "name": "Settee"}),
        "define_item_kind" => {
            json!({"kind": "plinth", "parts": [{"at": [0, 0], "width": 300, "depth": 300, "height": 900}]})
        }
        "apply_batch" => json!({"calls": [{"tool": "edit_item", "args": good_arguments("edit_item")}]}),
        "propose_rule" => {
            json!({"name": "Free", "type": "keep_clear", "at": [0, 0], "width": 900, "depth": 900})
        }
        "explain_placement" => json!({"item": "Plant", "at": [3000, 5000]}),
        "create_checkpoint" => json!({"name": "Now"}),
        "restore_checkpoint" => json!({"checkpoint": "Start"}),
        "soft_delete" => json!({"entities": ["Sofa"]}),
        "restore_trash" => json!({"entities": ["Rug"]}),
        "apply_template" => json!({"name": "shell"}),
        "calibrate_underlay" => json!({"from": [0, 0], "to": [1, 0], "length": 9000}),
        "check_against_source" => json!({"rooms": [{"room": "Hall", "area_m2": 10}]}),
        "highlight" => json!({"entities": ["Hall", "Sofa"]}),
        "leave_note" => json!({"text": "Ask a builder", "at": "Bathroom door"}),
        "set_view" => json!({"mode": "walk"}),
        "place_supplier_product" => json!({"sku": "S1", "room": "Bedroom"}),
        new => panic!("give {new} good arguments"),
    }
}

#[test]
fn each_tool_works_asks_or_is_forbidden_as_the_access_mode_says() {
    const ALWAYS_ASK: [&str; 9] = [
        "set_price",
        "generate_layout",
        "clear_design",
        "apply_template",
        "empty_trash",
        "restore_checkpoint",
        "checkout",
        "set_aid",
        "set_pack",
    ];
    const ONLY_TALK: [&str; 2] = ["leave_note", "propose_rule"];
    for tool in table::for_agents() {
        for access in [Access::Review, Access::Ask, Access::Trust] {
            let (mut agent, name) = (prepared(), tool.name);
            agent.0.attendance = Attendance::Page(access);
            let (before, is_allowed) = (agent.0.rev(), access != Access::Review || tool.is_read_only());
            assert_eq!(agent.0.listed().any(|(listed, _)| listed.name == name), is_allowed, "{name}");
            let refusal = drive(&mut agent, name, json!({"nonsense": 1})).0;
            assert_eq!(refusal["code"], if is_allowed { "INVALID_ARGUMENT" } else { "FORBIDDEN" }, "{name}");
            if tool.is_edit() && is_allowed {
                let mut args = good_arguments(name);
                args["dry_run"] = json!(true);
                assert!(
                    matches!(drive(&mut agent, name, args), (result, false) if result["ok"] == true),
                    "{name}"
                );
            }
            assert_eq!(agent.0.rev(), before);

            let (result, asked) = drive(&mut agent, name, good_arguments(name));
            let should_ask = ALWAYS_ASK.contains(&name)
                || (access == Access::Ask && tool.is_edit() && !ONLY_TALK.contains(&name));
            assert_eq!(
                (result["ok"] == true, asked),
                (is_allowed, is_allowed && should_ask),
                "{name} in {access:?}: {result}"
            );
            assert_eq!(agent.0.rev() - before, u32::from(is_allowed && tool.is_edit()), "{name}");
        }
    }
}

#[test]
fn the_tool_set_and_its_words_follow_the_selection_the_findings_and_the_rulebook() {
    let described = |agent: &Agent, name: &str| {
        agent
            .0
            .listed()
            .find(|(tool, _)| tool.name == name)
            .map(|(tool, variant)| tool.descriptor_as(&variant))
    };
    let mut agent = Agent::flat();
    agent.0.attendance = Attendance::Page(Access::Trust);
    assert_eq!(described(&agent, "edit_selection"), None);
    agent.refused("NOT_FOUND", "edit_selection", json!({"name": "This"}));
    agent.person("select", json!({"entities": ["i26"]}));
    assert_eq!(
        agent.ok("edit_selection", json!({"move_by": [10, 0], "rotate_by": -90}))["item"]["rotation"],
        0
    );
    agent.ok("undo", json!({}));

    let rules = |agent: &Agent| {
        described(agent, "fix_violation")
            .map(|tool| tool["inputSchema"]["properties"]["rule"]["enum"].clone())
    };
    assert_eq!(rules(&agent), Some(json!(["door_clear_width", "turning_space"])));
    (0..2).for_each(|_| drop(agent.ok("fix_violation", json!({}))));
    assert_eq!(rules(&agent), None);

    for _ in 0..30 {
        agent.person("add_rule", json!({"name": "n".repeat(120), "type": "at_most", "count": 99}));
    }
    for name in ["add_item", "edit_item", "place_supplier_product", "apply_batch"] {
        let description = described(&agent, name).unwrap()["description"].as_str().unwrap().to_owned();
        assert!(
            description.contains("and 28 more")
                && description.contains("get_rulebook")
                && description.chars().count() <= 500,
            "{description}"
        );
    }
}

#[test]
fn a_form_gives_each_argument_its_type() {
    let typed = [
        ("room", "Hall"),
        ("at", "10, -20"),
        ("name", "42"),
        ("width", "900"),
        ("dry_run", "true"),
        ("depth", " "),
    ];
    let typed = typed.map(|(name, text)| (name.to_owned(), text.to_owned())).into();
    let args = leeway_tools::schema_form::arguments(&table::find("add_item").unwrap().descriptor(), &typed);
    assert_eq!(args, json!({"room": "Hall", "at": [10, -20], "name": "42", "width": 900, "dry_run": true}));
}
