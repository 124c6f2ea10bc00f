use crate::Agent;
use serde_json::json;

const BOX: [[i32; 2]; 5] = [[0, 0], [6100, 0], [6100, 4100], [0, 4100], [0, 0]];

#[test]
fn a_t_junction_splits_a_room_even_if_it_stops_at_the_face() {
    let mut agent = Agent::blank();
    agent.walls(100, &BOX);
    agent.walls(200, &[[2150, 50], [2150, 4050]]);
    assert_eq!(agent.each("rooms", "area_m2"), json!([8.0, 15.2]));
}

#[test]
fn gaps_close_up_to_20_mm_and_no_further() {
    for (gap, rooms) in [(0, 2), (20, 2), (21, 1)] {
        let mut agent = Agent::blank();
        agent.walls(100, &BOX);
        agent.walls(100, &[[3000, 0], [3000, 4050 - gap]]);
        assert_eq!(agent.each("rooms", "id").as_array().unwrap().len(), rooms, "a gap of {gap}");
    }
}

#[test]
fn an_island_is_taken_from_the_room_round_it_and_a_shaft_counts_in_no_total() {
    let mut agent = Agent::in_room(6000, 4000);
    agent.walls(100, &[[500, 500], [1500, 500], [1500, 1500], [500, 1500], [500, 500]]);
    assert_eq!(agent.each("rooms", "area_m2"), json!([22.79, 0.81]));
    assert_eq!(agent.ok("get_plan", json!({}))["area_m2"], 22.79);
    assert_eq!(agent.findings("closed_space")[0]["severity"], "info");
}

#[test]
fn a_divider_takes_no_floor_and_blocks_nobody() {
    let mut agent = Agent::in_room(6000, 4000);
    agent.ok("add_opening", json!({"kind": "archway", "at": [1000, -50], "width": 1200, "entrance": true}));
    let whole = agent.ok("check_plan", json!({}))["reachable_percent"].clone();
    agent.ok("add_wall", json!({"from": [2025, 0], "to": [2025, 4000], "kind": "divider"}));
    assert_eq!(agent.each("rooms", "area_m2"), json!([8.1, 15.9]));
    let check = agent.ok("check_plan", json!({}));
    assert_eq!((&check["reachable_percent"], &check["findings"]), (&whole, &json!([])));
}

#[test]
fn corners_are_mitred_without_spikes() {
    let mut agent = Agent::blank();
    agent.walls(400, &[[0, 0], [5000, 0]]);
    agent.walls(100, &[[0, 0], [5000, 1060]]);
    agent.walls(100, &[[5000, 0], [5000, -3000]]);
    let floor = agent.0.home().entrance_floor();
    let solid = |x: f64, y: f64| floor.pieces.iter().any(|piece| piece.outline.contains([x, y].into()));
    assert!(solid(5045.0, 195.0), "the outside of a square corner is filled");
    assert!(!solid(5.0, 150.0), "the thick wall does not poke through the thin one");
    assert!(solid(-700.0, -140.0) && !solid(-900.0, -170.0), "a sharp mitre is cut off");
}

#[test]
fn rooms_beside_one_another_share_walls_and_keep_their_sizes() {
    let mut agent = Agent::blank();
    agent.ok(
        "add_room",
        json!({"name": "Hall", "width": 3001, "depth": 2503, "at": [-7, 3], "thickness": 175}),
    );
    for (side, width, depth) in
        [("north", 4111, 2001), ("east", 2777, 2503), ("south", 1500, 1999), ("west", 3333, 1234)]
    {
        let added =
            agent.ok("add_room", json!({"beside": "hall", "side": side, "width": width, "depth": depth}));
        let [min, max] =
            [0, 1].map(|corner| [0, 1].map(|axis| added["room"]["bounds"][corner][axis].as_i64().unwrap()));
        assert_eq!([max[0] - min[0], max[1] - min[1]], [width, depth], "{side}");
        assert!(added["created"].as_array().unwrap().len() <= 5, "{added}");
    }
    assert_eq!(agent.ok("measure_room", json!({"room": "Hall"}))["area_m2"], 7.512);
    assert_eq!(agent.each("rooms", "id").as_array().unwrap().len(), 5);
}

#[test]
fn on_a_merge_the_larger_room_keeps_its_name_and_the_other_wakes_later() {
    let mut agent = Agent::in_room(2000, 3000);
    agent.ok(
        "add_room",
        json!({"name": "Big", "beside": "Room", "side": "east", "width": 5000, "depth": 3000}),
    );
    agent.ok("soft_delete", json!({"entities": ["Wall 2"]}));
    assert_eq!(agent.each("rooms", "name"), json!(["Big"]));
    agent.walls(100, &[[2500, 0], [2500, 3000]]);
    assert_eq!(agent.each("rooms", "name"), json!(["Room", "Big"]));
}

#[test]
fn a_room_keeps_its_name_when_a_wall_passes_over_its_middle() {
    let mut agent = Agent::in_room(4000, 3000);
    agent.ok(
        "add_room",
        json!({"name": "Next", "beside": "Room", "side": "east", "width": 3000, "depth": 3000}),
    );
    agent.ok("edit_wall", json!({"wall": "Wall 2", "from": [1050, -50], "to": [1050, 3050]}));
    assert_eq!(agent.each("rooms", "name"), json!(["Room", "Next"]));
    assert_eq!(agent.each("rooms", "area_m2"), json!([3.0, 18.0]));
}

#[test]
fn the_turning_circle_rounds_down_and_ignores_what_is_flat_or_overhead() {
    let mut agent = Agent::in_room(3000, 1523);
    agent.ok("add_item", json!({"kind": "rug", "at": [1500, 760]}));
    agent.ok("add_item", json!({"kind": "box", "at": [1500, 760], "elevation": 2032, "height": 300}));
    assert_eq!(agent.ok("measure_room", json!({"room": "Room"}))["turning_mm"], 1523);
    agent.ok("add_item", json!({"kind": "wall_cabinet", "at": [1500, 1353], "width": 3000}));
    assert_eq!(agent.ok("measure_room", json!({"room": "Room"}))["turning_mm"], 1183);
}

#[test]
fn a_stroke_doubled_along_a_thick_wall_takes_nothing_from_it() {
    let mut agent = Agent::blank();
    agent.walls(400, &BOX);
    let before = agent.ok("measure_room", json!({"room": [3000, 2000]}));
    for stub in [[[0, 0], [500, 3]], [[0, 0], [500, -3]], [[6100, 0], [100, -20]]] {
        agent.walls(100, &stub);
    }
    let after = agent.ok("measure_room", json!({"room": [3000, 2000]}));
    assert_eq!((&after["area_m2"], &after["turning_mm"]), (&before["area_m2"], &json!(3700)));
}

#[test]
fn an_unnamed_rooms_id_is_not_handed_to_another() {
    let mut agent = Agent::blank();
    agent.walls(100, &BOX);
    let first = agent.each("rooms", "id")[0].clone();
    agent.walls(100, &BOX.map(|[x, y]| [x, y + 9000]));
    assert_eq!(agent.ok("measure_room", json!({"room": first}))["room"]["at"], json!([3050, 2050]));
}

#[test]
fn a_result_says_what_an_edit_did_to_other_rooms() {
    let mut agent = Agent::in_room(4000, 4000);
    let overlapping = agent
        .ok("add_room", json!({"name": "B", "at": [5000, 2000], "width": 4000, "depth": 4000}))["summary"]
        .to_string();
    assert!(
        overlapping.contains("because Wall 2 runs through it")
            && overlapping.contains("Room goes from 16.00 to 11.60 m²"),
        "{overlapping}"
    );
    let opened = agent.ok("soft_delete", json!({"entities": ["Wall 4"]}))["summary"].to_string();
    assert!(opened.contains("Room is no longer a room"), "{opened}");
}
