//! Repairs, furnishing and generated homes.

use crate::Agent;
use leeway_tools::{Access, Attendance, Caller, Outcome};
use serde_json::{Value, json};
use shared_protocol::{ShopReply, Via};

fn errors(agent: &mut Agent) -> Value {
    agent.ok("check_plan", json!({}))["errors"].clone()
}

fn item(agent: &mut Agent, kind: &str) -> Value {
    let plan = agent.ok("get_plan", json!({}));
    plan["items"]
        .as_array()
        .unwrap()
        .iter()
        .rfind(|item| item["kind"] == kind)
        .unwrap_or_else(|| panic!("no {kind}"))
        .clone()
}

fn works(options: &Value) -> Vec<String> {
    let steps = options.as_array().unwrap().iter().flat_map(|option| option["steps"].as_array().unwrap());
    steps.map(|step| step["work"].as_str().unwrap().to_owned()).collect()
}

/// A room of some kind with its entrance in the south wall and a window in the north one.
fn room(kind: &str, [width, depth]: [i32; 2], clear: i32) -> Agent {
    let mut agent = Agent::in_room(width, depth);
    agent.ok("edit_room", json!({"room": "Room", "kind": kind}));
    agent.ok("add_opening", json!({"kind": "door", "name": "Door", "at": [600, 0], "clear_width": clear, "entrance": true, "step": 0}));
    agent.ok(
        "add_opening",
        json!({"kind": "window", "at": [width / 2, depth], "width": (width - 200).min(2000)}),
    );
    agent
}

#[test]
fn each_repair_of_the_sample_flat_leaves_no_error_and_loses_no_furniture() {
    let mut agent = Agent::flat();
    let (items, options) =
        (agent.each("items", "id"), agent.ok("suggest_repairs", json!({}))["options"].clone());
    assert_eq!(agent.ok("suggest_repairs", json!({}))["options"], options);
    let options = options.as_array().unwrap();
    assert!(
        options.len() >= 2 && options.is_sorted_by_key(|option| option["effort"].as_u64()),
        "{options:?}"
    );
    for option in options {
        assert!(option["cost"].is_null() && option["builder"].is_string());
        agent.ok("apply_batch", json!({"calls": option["calls"]}));
        assert_eq!((errors(&mut agent), agent.each("items", "id")), (json!(0), items.clone()), "{option}");
        agent.ok("undo", json!({}));
    }
}

#[test]
fn a_repair_leaves_locked_things_alone_and_is_costed_only_by_the_persons_prices() {
    let mut agent = Agent::flat();
    agent.person("set_lock", json!({"entities": ["Bathroom door"], "locked": true}));
    agent.ok("set_price", json!({"work": "move_furniture", "price": 12.5, "currency": "gbp"}));
    let found = agent.ok("suggest_repairs", json!({}));
    let first = &found["options"][0];
    assert_eq!((&first["cost"], &found["currency"]), (&json!(12.5), &json!("GBP")), "{first}");
    assert!(first["remains"][0].as_str().unwrap().contains("749 mm clear"));
    assert_eq!(agent.ok("apply_batch", json!({"calls": first["calls"]}))["issues"]["introduced"], json!([]));
    assert!(agent.refused("DOES_NOT_FIT", "suggest_repairs", json!({})).contains("749 mm clear"));
}

#[test]
fn offset_hinges_come_before_widening_and_an_entrance_never_slides() {
    let options = room("living", [4000, 4000], 790).ok("suggest_repairs", json!({}))["options"].clone();
    assert_eq!(works(&options), ["offset_hinges", "widen_door"]);
    assert!(options[0]["builder"].is_null());
}

#[test]
fn only_inner_walls_move_and_furniture_goes_only_if_it_may() {
    let mut agent = room("living", [6000, 4000], 900);
    agent.ok("add_wall", json!({"name": "Inner", "from": [4650, -50], "to": [4650, 4050]}));
    agent.ok("edit_room", json!({"room": [5300, 2000], "kind": "utility"}));
    agent.ok("add_opening", json!({"kind": "archway", "at": [4650, 800], "width": 900}));
    let options = agent.ok("suggest_repairs", json!({}))["options"].clone();
    assert!(works(&options).contains(&"move_wall".to_owned()), "{options}");
    let moved = options.as_array().unwrap().iter().flat_map(|option| option["steps"].as_array().unwrap());
    assert!(
        { moved }.all(|step| step["work"] != "move_wall" || step["says"].as_str().unwrap().contains("Inner"))
    );

    let mut agent = room("study", [2600, 2600], 900);
    agent.ok(
        "add_item",
        json!({"kind": "box", "at": [1600, 1900], "width": 2000, "depth": 1400, "height": 500}),
    );
    agent.refused("DOES_NOT_FIT", "suggest_repairs", json!({}));
    assert_eq!(
        works(&agent.ok("suggest_repairs", json!({"may_remove_furniture": true}))["options"]),
        ["remove_furniture"]
    );
}

#[test]
fn a_home_that_meets_the_pack_is_repaired_for_a_wider_chair() {
    let mut agent = room("living", [4000, 4000], 820);
    agent.ok("set_aid", json!({"width": 860, "length": 1200}));
    let found = agent.ok("suggest_repairs", json!({}));
    assert_eq!((&found["for"], &found["options"][0]["tasks_left"]), (&json!("aid"), &json!([])), "{found}");
    agent.ok("apply_batch", json!({"calls": found["options"][0]["calls"]}));
    assert_eq!(agent.ok("check_plan", json!({}))["tasks"][0]["status"], "passes");
}

#[test]
fn a_furnished_room_has_what_its_kind_needs_and_no_error() {
    for (kind, size, needs) in [
        ("bedroom", [4200, 4000], &["double_bed", "bedside_table", "wardrobe"][..]),
        ("living", [4400, 6000], &["sofa", "tv_unit", "coffee_table", "chair"]),
        ("kitchen", [3400, 4200], &["fridge", "kitchen_sink", "cooker"]),
        ("bathroom", [2800, 3000], &["toilet", "basin", "level_shower"]),
        ("study", [3000, 3000], &["desk", "office_chair"]),
    ] {
        let mut agent = room(kind, size, 900);
        agent.ok("furnish_room", json!({"room": "Room"}));
        needs.iter().for_each(|kind| drop(item(&mut agent, kind)));
        assert_eq!(errors(&mut agent), 0, "{kind}");
        agent.ok("undo", json!({}));
        assert_eq!(agent.each("items", "id"), json!([]));
    }
}

#[test]
fn furnishing_obeys_the_rulebook_and_says_what_binds() {
    let mut agent = room("bedroom", [4200, 4000], 900);
    agent.person(
        "add_rule",
        json!({"name": "East", "type": "keep_clear", "at": [3700, 2000], "width": 1000, "depth": 4000}),
    );
    agent.ok("furnish_room", json!({"room": "Room"}));
    assert_eq!(agent.findings("keep_clear"), [] as [Value; 0]);
    assert!(
        room("bedroom", [1500, 1500], 800)
            .refused("DOES_NOT_FIT", "furnish_room", json!({"room": "Room"}))
            .contains("no place for a bed")
    );
    assert!(
        Agent::in_room(4000, 4000)
            .refused("DOES_NOT_FIT", "furnish_room", json!({"room": "Room"}))
            .contains("Give it a kind")
    );
}

#[test]
fn a_piece_placed_by_room_joins_the_piece_that_it_belongs_with() {
    let mut agent = room("living", [6000, 4000], 900);
    agent.ok("add_item", json!({"kind": "tv_unit", "at": [4000, 200], "rotation": 180}));
    agent.ok("add_item", json!({"kind": "small_table", "at": [1000, 3000]}));
    agent.ok("add_item", json!({"kind": "cooker", "at": [5700, 1500], "rotation": 270}));
    for (kind, at, rotation) in [("chair", [1000, 2475], 180), ("fridge", [5675, 2100], 270)] {
        let placed = agent.ok("add_item", json!({"kind": kind, "room": "Room"}))["item"].clone();
        assert_eq!((&placed["at"], &placed["rotation"]), (&json!(at), &json!(rotation)), "{kind}");
    }
    let sofa = agent.ok("add_item", json!({"kind": "sofa", "room": "Room"}))["item"].clone();
    assert!(sofa["rotation"] == 0 && (sofa["at"][0].as_i64().unwrap() - 4000).abs() < 300, "{sofa}");
}

/// A call on the page, with a shop that sells a bed, a wardrobe and a very long sofa.
fn shopping(agent: &mut Agent, tool: &str, args: Value) -> Value {
    let product = |kind: &str, [width, depth, height]: [i32; 3], price: i32| json!({"sku": kind, "name": kind, "kind": kind, "width": width, "depth": depth, "height": height, "price": price, "currency": "GBP"});
    let stock = json!([
        product("single_bed", [950, 2000, 600], 200),
        product("wardrobe", [1000, 600, 2000], 150),
        product("bedside_table", [400, 400, 500], 40),
        product("sofa", [3400, 1000, 700], 900),
        product("corner_sofa", [2500, 1600, 950], 900),
        product("bookcase", [700, 600, 2450], 900),
        product("box", [700, 700, 2100], 900),
    ]);
    agent.0.attendance = Attendance::Page(Access::Trust);
    let mut call = agent.0.call(Caller::Agent, tool, args, 0.0);
    call.shop = Some(Ok((Via::PostMessage, ShopReply::Products(serde_json::from_value(stock).unwrap()))));
    let Outcome::Done(result) = agent.0.run_here(&mut call) else { panic!("{tool} did not finish") };
    result
}

#[test]
fn the_shop_furnishes_within_a_budget_or_says_what_it_takes() {
    let mut agent = room("bedroom", [3300, 3400], 900);
    let poor = shopping(&mut agent, "furnish_room", json!({"room": "Room", "budget": 300}));
    assert!(poor["next_step"].as_str().unwrap().contains("350"), "{poor}");
    assert_eq!(shopping(&mut agent, "furnish_room", json!({"room": "Room", "budget": 360}))["ok"], true);
    assert_eq!(agent.ok("get_basket", json!({}))["totals"]["GBP"], 350.0);
    let fitting =
        shopping(&mut agent, "get_supplier_catalog", json!({"fits": "Room"}))["products"].to_string();
    assert!(fitting.contains("bedside_table") && !fitting.contains("sofa"), "{fitting}");
}

#[test]
fn a_bought_piece_is_carried_in_or_stopped_by_a_named_door_or_turn() {
    let mut agent = room("hall", [1200, 6000], 850);
    agent.ok(
        "add_room",
        json!({"name": "Lounge", "width": 5000, "depth": 6000, "beside": "Room", "side": "east"}),
    );
    agent.ok(
        "add_opening",
        json!({"kind": "door", "name": "Lounge door", "at": [1250, 3500], "clear_width": 850}),
    );
    for (sku, says) in [
        ("wardrobe", "can be carried into Lounge upright"),
        ("corner_sofa", "Door"),
        ("sofa", "the turn at Lounge door"),
    ] {
        let delivery = shopping(
            &mut agent,
            "place_supplier_product",
            json!({"sku": sku, "at": [4000, 3000]}),
        )["delivery"]
            .clone();
        assert!(
            delivery["says"].as_str().unwrap().contains(says) && delivery["goes_in"] == (sku == "wardrobe"),
            "{delivery}"
        );
    }
}

#[test]
fn a_seed_always_gives_the_same_home_and_another_seed_another() {
    let home = |seed: u32| {
        let mut agent = Agent::blank();
        agent.ok("generate_layout", json!({"bedrooms": 2, "wheelchair": true, "seed": seed}));
        assert_eq!(errors(&mut agent), 0);
        agent.ok("get_plan", json!({}))
    };
    assert_eq!(home(1), home(1));
    assert_ne!(home(1)["walls"], home(2)["walls"]);
}

#[test]
fn a_brief_that_cannot_be_met_is_refused_with_one_that_can() {
    let mut agent = Agent::flat();
    let said = agent.refused(
        "DOES_NOT_FIT",
        "generate_layout",
        json!({"bedrooms": 4, "wheelchair": true, "width": 8000, "depth": 9000}),
    );
    let size = |side: &str| {
        said.split(&format!("{side} of ")).nth(1).unwrap().split(' ').next().unwrap().parse::<i32>().unwrap()
    };
    agent.ok(
        "generate_layout",
        json!({"bedrooms": 4, "wheelchair": true, "width": size("width"), "depth": size("depth")}),
    );
    agent.person("set_lock", json!({"entities": ["Front door"], "locked": true}));
    agent.refused("LOCKED", "generate_layout", json!({"bedrooms": 1}));
    agent.refused("INVALID_ARGUMENT", "generate_layout", json!({"bedrooms": 5}));
}

#[test]
fn a_repair_for_another_pack_brings_no_error_of_the_plans_own() {
    let mut agent = Agent::flat();
    for option in agent.ok("suggest_repairs", json!({"pack": "din-18040-2"}))["options"].as_array().unwrap() {
        let introduced = agent.ok("apply_batch", json!({"calls": option["calls"], "dry_run": true}))["issues"]["introduced"].clone();
        assert!(
            introduced.as_array().unwrap().iter().all(|finding| finding["severity"] != "error"),
            "{introduced}"
        );
    }
}

#[test]
fn a_piece_must_pass_under_the_door_and_be_stood_up_under_the_ceiling() {
    for (sku, ceiling, says) in [
        ("bookcase", 2500, "could not be stood up under the ceiling"),
        ("bookcase", 3000, "can be carried into Room on"),
        ("box", 3000, "can be carried into Room on its side"),
    ] {
        let mut agent = room("living", [5000, 6000], 850);
        agent.ok("edit_level", json!({"level": "Entrance level", "height": ceiling}));
        let result = shopping(&mut agent, "place_supplier_product", json!({"sku": sku, "at": [3000, 4000]}));
        assert!(result["delivery"]["says"].as_str().unwrap().contains(says), "{}", result["delivery"]);
    }
}
