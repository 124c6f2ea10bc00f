//! Each rule, at the millimetre where it turns.

use crate::{Agent, figures};
use leeway_rules::Pack;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// A room of a kind, entered from the south by an archway at its west end.
fn room(kind: &str, width: i32, depth: i32) -> Agent {
    let mut agent = Agent::in_room(width, depth);
    agent.ok("edit_room", json!({"room": "Room", "kind": kind}));
    agent.ok(
        "add_opening",
        json!({"kind": "archway", "at": [600, -50], "width": 1200, "entrance": true, "step": 0}),
    );
    agent
}

impl Agent {
    /// An item whose size is beyond doubt, by its south-west and north-east corners.
    fn put(
        &mut self,
        kind: &str,
        [west, south]: [i32; 2],
        [east, north]: [i32; 2],
        rotation: i32,
    ) -> &mut Self {
        assert!((west + east) % 2 == 0 && (south + north) % 2 == 0, "a centre is a whole millimetre");
        let (at, size) = ([(west + east) / 2, (south + north) / 2], [east - west, north - south]);
        let [width, depth] = if rotation % 180 == 0 { size } else { [size[1], size[0]] };
        self.ok(
            "add_item",
            json!({"kind": kind, "at": at, "width": width, "depth": depth, "rotation": rotation}),
        );
        self
    }

    fn under(&mut self, pack: &str, rule: &str) -> Vec<Value> {
        let report = leeway_rules::Report::new(self.0.home(), Pack::find(pack).unwrap());
        report.findings.iter().filter(|finding| finding.rule == rule).map(|finding| json!(finding)).collect()
    }
}

/// `build` makes a plan in which the size in question is as given: that passes, and one less does not.
#[track_caller]
fn turns_at(pack: &str, rule: &str, least: i32, build: impl Fn(i32) -> Agent) {
    assert_eq!(build(least).under(pack, rule), [] as [Value; 0]);
    assert_eq!(figures(&build(least - 1).under(pack, rule)), json!([[rule, least - 1, least]]));
}

/// A wall from west to east whose north face is at `y`.
fn barrier(agent: &mut Agent, [west, east]: [i32; 2], y: i32) {
    agent.walls(100, &[[west, y - 50], [east, y - 50]]);
}

/// A wall from south to north whose west face is at `x`.
fn partition(agent: &mut Agent, x: i32, [south, north]: [i32; 2]) {
    agent.walls(100, &[[x + 50, south], [x + 50, north]]);
}

/// A hall with a second entrance in its north wall, from x = 2000 to 3000 and hinged at the west.
fn hall_with_door(opens_into: &str) -> Agent {
    let mut agent = room("hall", 6000, 5000);
    let door = json!({"kind": "door", "name": "Door", "at": [2500, 5050], "width": 1000, "entrance": true, "opens_into": opens_into, "hinge_near": [0, 5000]});
    agent.ok("add_opening", door);
    agent
}

#[test]
fn there_are_six_packs_and_over_thirty_rules_each_with_a_title_and_real_kinds() {
    let names: Vec<&str> = Pack::all().iter().map(|pack| &*pack.name).collect();
    assert_eq!(names, ["ada", "part-m4-2", "part-m4-3", "din-18040-2", "iso-21542", "assembly"]);
    let rules: BTreeSet<&str> =
        Pack::all().iter().flat_map(|pack| &pack.rules).map(|rule| &*rule.rule).collect();
    assert!(rules.len() >= 30, "{}", rules.len());
    for rule in Pack::all().iter().flat_map(|pack| &pack.rules) {
        assert_ne!(leeway_rules::title(&rule.rule), leeway_plan::words::title(&rule.rule));
        assert!(rule.unless.iter().all(|other| rules.contains(&**other)), "{rule:?}");
        for kind in format!("{:?}", rule.test).split('"').skip(1).step_by(2) {
            leeway_plan::catalogue::find(kind).unwrap();
        }
    }
}

#[test]
fn each_pack_has_its_own_door_width_and_shows_how_well_that_is_known() {
    let with_door = |clear: i32| {
        let mut agent = hall_with_door("Room");
        agent.ok("edit_opening", json!({"opening": "Door", "clear_width": clear}));
        agent
    };
    for (pack, least) in
        [("ada", 813), ("part-m4-2", 850), ("part-m4-3", 850), ("din-18040-2", 900), ("iso-21542", 800)]
    {
        turns_at(pack, "door_clear_width", least, with_door);
    }
    let found = &with_door(700).under("part-m4-3", "door_clear_width")[0];
    assert_eq!(
        (&found["mark"], &found["clause"]),
        (&json!("second_hand"), &json!("M4(3) 3.22, 3.24 (second-hand figure)"))
    );
    assert!(
        room("study", 1400, 3000).under("iso-21542", "turning_space")[0]["clause"]
            .as_str()
            .unwrap()
            .contains("recalled")
    );
}

#[test]
fn a_narrow_back_door_or_a_second_entrance_with_a_step_only_warns() {
    let mut agent = Agent::bungalow();
    agent.ok(
        "add_opening",
        json!({"kind": "door", "at": [4900, 9600], "width": 700, "opens_into": "outside"}),
    );
    agent.ok("add_opening", json!({"kind": "door", "at": [0, 3600], "width": 1050, "entrance": true, "step": 150, "opens_into": "outside"}));
    for rule in ["door_clear_width", "threshold"] {
        assert_eq!(agent.under("ada", rule)[0]["severity"], "warning");
    }
    agent.ok("edit_opening", json!({"opening": "Front door", "step": 14}));
    assert_eq!(
        agent.under("ada", "threshold").iter().filter(|found| found["severity"] == "error").count(),
        2
    );
}

#[test]
fn a_deep_doorway_must_be_wider() {
    turns_at("ada", "door_clear_width", 914, |clear| {
        let mut agent = Agent::blank();
        agent.ok("add_room", json!({"at": [0, 0], "width": 4000, "depth": 4000, "thickness": 612}));
        agent.ok("add_opening", json!({"kind": "archway", "at": [0, -2300], "width": clear}));
        agent
    });
}

#[test]
fn steps_headroom_and_ceilings() {
    for (pack, most) in [("ada", 13), ("part-m4-2", 15), ("din-18040-2", 20)] {
        let mut agent = hall_with_door("Room");
        agent.ok("edit_opening", json!({"opening": "Door", "step": most}));
        assert_eq!(agent.under(pack, "threshold").len(), 0);
        agent.ok("edit_opening", json!({"opening": "Door", "step": most + 1}));
        assert_eq!(figures(&agent.under(pack, "threshold")), json!([["threshold", most + 1, most]]));
    }
    let changed = |tool: &'static str, field: &'static str, args: Value| {
        move |value: i32| {
            let (mut agent, mut args) = (hall_with_door("Room"), args.clone());
            args[field] = json!(value);
            agent.ok(tool, args);
            agent
        }
    };
    turns_at("din-18040-2", "headroom", 2050, changed("edit_opening", "height", json!({"opening": "Door"})));
    turns_at("ada", "ceiling_height", 2134, changed("edit_level", "height", json!({})));
    turns_at("part-m4-2", "ceiling_height", 2300, changed("edit_level", "height", json!({})));
}

#[test]
fn a_door_needs_floor_beside_its_latch_and_before_it() {
    let beside = |opens_into: &'static str| {
        move |gap: i32| {
            let mut agent = hall_with_door(opens_into);
            partition(&mut agent, 3000 + gap, [2000, 5000]);
            agent
        }
    };
    turns_at("ada", "door_pull_space", 457, beside("Room"));
    turns_at("part-m4-2", "door_nib", 300, beside("Room"));
    turns_at("part-m4-3", "door_nib", 200, beside("outside"));
    turns_at("iso-21542", "door_pull_space", 600, beside("Room"));
    let before = |opens_into: &'static str| {
        move |gap: i32| {
            let mut agent = hall_with_door(opens_into);
            barrier(&mut agent, [1300, 5000], 5000 - gap);
            agent
        }
    };
    turns_at("ada", "door_pull_space", 1219, before("Room"));
    turns_at("ada", "door_push_space", 1067, before("outside"));
    turns_at("part-m4-2", "hall_at_door", 900, before("outside"));
    turns_at("part-m4-3", "entrance_turning", 1500, before("outside"));
    turns_at("part-m4-2", "entrance_landing", 1200, |gap| {
        let mut agent = hall_with_door("Room");
        barrier(&mut agent, [1000, 4000], 5200 + gap);
        agent
    });
    turns_at("ada", "archway_space", 1067, |gap| {
        let mut agent = before("Room")(gap);
        agent.ok("edit_opening", json!({"opening": "Door", "kind": "archway", "width": 900}));
        agent
    });
}

#[test]
fn doors_in_series_need_room_for_the_leaf_that_swings_between_them() {
    turns_at("ada", "doors_in_series", 1219 + 1000, |length| {
        let mut agent = Agent::blank();
        agent.walls(100, &[[0, -50], [2000, -50], [2000, 6000], [0, 6000], [0, -50]]);
        barrier(&mut agent, [0, 2000], length + 100);
        agent.ok("add_opening", json!({"kind": "archway", "at": [2000, 900], "width": 1000}));
        agent.ok("add_opening", json!({"kind": "door", "at": [900, -50], "width": 1000, "entrance": true}));
        agent.ok(
            "add_opening",
            json!({"kind": "door", "at": [900, length + 50], "width": 1000, "opens_into": [900, 5000]}),
        );
        agent
    });
}

#[test]
fn pinches_must_be_far_enough_apart_and_other_packs_allow_longer_ones() {
    let corridor = |width: i32| {
        let mut agent = room("hall", width, 8000);
        agent.ok(
            "add_room",
            json!({"name": "Far", "beside": "Room", "side": "north", "width": 4000, "depth": 4000}),
        );
        agent.ok("add_opening", json!({"kind": "archway", "at": [600, 8050], "width": 1200}));
        agent
    };
    turns_at("ada", "pinch_spacing", 1219, |apart| {
        let mut agent = corridor(1300);
        agent.put("box", [850, 2000], [1300, 2400], 0).put(
            "box",
            [850, 2400 + apart],
            [1300, 2800 + apart],
            0,
        );
        agent
    });
    for (length, found) in [(2000, 0), (2002, 1)] {
        let mut agent = corridor(1300);
        agent.put("box", [750, 2000], [1300, 2000 + length], 0);
        assert_eq!(agent.under("part-m4-2", "pinch_length").len(), found);
    }
    turns_at("din-18040-2", "route_width", 1200, |gap| {
        let mut agent = corridor(1300);
        agent.walls(10, &[[gap, 3000], [1300, 3000]]);
        agent.walls(10, &[[gap, 3010], [1400, 3010]]);
        agent
    });
}

#[test]
fn a_room_needs_a_circle_or_a_t_and_may_borrow_it_through_a_wide_archway() {
    let narrow = |width: i32| {
        let mut agent = room("study", 3000, 4000);
        partition(&mut agent, width, [0, 4000]);
        agent.ok("edit_room", json!({"room": [500, 2000], "kind": "study"}));
        agent.ok("edit_room", json!({"room": [2900, 2000], "kind": "hall"}));
        agent
    };
    turns_at("ada", "turning_space", 1524, narrow);
    turns_at("din-18040-2", "turning_space", 1500, narrow);
    for (archway, found) in [(1399, 1), (1400, 0)] {
        let mut agent = narrow(1200);
        agent.ok("add_opening", json!({"kind": "archway", "at": [1250, 2000], "width": archway}));
        assert_eq!(
            (agent.under("ada", "turning_space").len(), agent.under("ada", "room_area").len()),
            (found, found)
        );
    }
    for (stem, found) in [(914, 0), (912, 1)] {
        let mut agent = room("study", 3000, 2000);
        agent.put("box", [0, 914], [1000, 2000], 0).put("box", [1000 + stem, 914], [3000, 2000], 0);
        assert_eq!(
            (agent.under("ada", "turning_space").len(), agent.under("iso-21542", "turning_space").len()),
            (found, 1)
        );
    }
}

#[test]
fn a_kitchens_aisle_is_wider_where_it_is_closed_on_three_sides() {
    let galley = |aisle: i32| {
        let mut agent = room("kitchen", 6000, 4000);
        agent.put("cooker", [3000, 0], [6000, 600], 180).put(
            "kitchen_counter",
            [3000, 600 + aisle],
            [6000, 1200 + aisle],
            0,
        );
        agent
    };
    turns_at("ada", "kitchen_aisle", 1524, |aisle| {
        let mut agent = galley(aisle);
        agent.ok("add_opening", json!({"kind": "archway", "at": [1000, 4050], "width": 1000}));
        agent
    });
    turns_at("part-m4-2", "kitchen_aisle", 1200, galley);
    turns_at("ada", "kitchen_aisle", 1016, |aisle| {
        let mut agent = galley(aisle);
        agent.ok("add_opening", json!({"kind": "archway", "at": [6050, 1100], "width": 1000}));
        agent
    });
}

#[test]
fn fixtures_need_their_clear_floor() {
    let bathroom = |kind: &'static str, [width, depth]: [i32; 2]| {
        move |gap: i32| {
            let mut agent = room("bathroom", 6000, 5000);
            agent.put(kind, [5750 - width, 5000 - depth], [5750, 5000], 0);
            barrier(&mut agent, [3000, 6000], 5000 - depth - gap);
            agent
        }
    };
    turns_at("ada", "basin_clear_floor", 1219, bathroom("basin", [600, 450]));
    turns_at("ada", "bath_clear_floor", 762, bathroom("bath", [1700, 750]));
    turns_at("ada", "shower_clear_floor", 762, bathroom("shower", [900, 900]));
    turns_at("ada", "appliance_clear_floor", 762, bathroom("washing_machine", [600, 600]));
    turns_at("ada", "storage_clear_floor", 762, bathroom("wardrobe", [1200, 600]));
    turns_at("part-m4-2", "wc_clear_floor", 1100, bathroom("toilet", [400, 680]));
    turns_at("iso-21542", "fixture_front", 533, bathroom("toilet", [400, 680]));
    turns_at("ada", "wc_clear_floor", 1422, |depth| bathroom("toilet", [400, 680])(depth - 680));
    turns_at("ada", "wc_clear_floor", 1524, |width| {
        let mut agent = bathroom("toilet", [400, 680])(1500);
        partition(&mut agent, 5900 - width, [3000, 5000]);
        agent
    });
    turns_at("ada", "basin_clear_floor", 1219, |depth| {
        let mut agent = bathroom("basin", [600, 450])(depth - 432);
        agent.ok("edit_item", json!({"item": "Basin", "elevation": 686, "height": 160}));
        agent
    });
    let mut agent = room("bathroom", 6000, 5000);
    agent.put("toilet", [5342, 4320], [5742, 5000], 0);
    assert_eq!(figures(&agent.under("ada", "wc_side_wall")), json!([["wc_side_wall", 458, 457]]));
}

#[test]
fn one_bathroom_that_works_is_enough() {
    let mut agent = Agent::bungalow();
    agent.ok(
        "add_room",
        json!({"name": "Cloakroom", "kind": "wc", "at": [13_650, 2800], "width": 1000, "depth": 1600}),
    );
    agent.put("toilet", [13_450, 2920], [13_850, 3600], 0);
    assert_eq!(agent.under("ada", "wc_clear_floor").len(), 0);
    agent.ok("soft_delete", json!({"entities": ["Toilet"]}));
    assert_eq!(agent.under("ada", "wc_clear_floor").len(), 1);
}

#[test]
fn a_bathroom_is_no_passage_and_its_door_may_have_to_open_outwards() {
    let mut agent = Agent::flat();
    assert_eq!(
        (
            agent.under("ada", "bathroom_door_swing").len(),
            agent.under("din-18040-2", "bathroom_door_swing").len()
        ),
        (0, 1)
    );
    agent.ok("edit_room", json!({"room": "Hall", "kind": "bathroom"}));
    assert_eq!(agent.under("ada", "route_through_bathroom").len(), 3);
}

#[test]
fn beds_need_their_sides_but_not_where_the_bedside_table_stands() {
    let bedroom = |gap: i32| {
        let mut agent = room("bedroom", 6000, 5000);
        agent.put("double_bed", [4500 - gap, 3000], [6000 - gap, 5000], 0).put(
            "bedside_table",
            [5550, 4600],
            [6000, 5000],
            0,
        );
        agent
    };
    turns_at("ada", "bed_sides", 762, bedroom);
    turns_at("part-m4-2", "main_bed_sides", 750, bedroom);
    turns_at("din-18040-2", "main_bed_sides", 1200, bedroom);
}

#[test]
fn a_coffee_table_does_not_spoil_its_sofas_floor_but_is_in_the_way_of_a_turn() {
    for (kind, found) in [("coffee_table", 0), ("box", 1)] {
        let mut agent = room("living", 6000, 5000);
        agent.put("sofa", [2000, 4100], [4100, 5000], 0).put(kind, [2500, 3200], [3600, 3750], 0);
        assert_eq!(agent.under("ada", "seat_clear_floor").len(), found);
    }
    let mut agent = room("living", 2200, 2200);
    agent.put("coffee_table", [800, 900], [1400, 1300], 0);
    assert_eq!(agent.under("ada", "turning_space").len(), 1);
}

#[test]
fn habitable_rooms_need_area_width_and_daylight_and_pool_them_over_a_divider() {
    assert_eq!(
        figures(&room("bedroom", 2500, 2598).under("ada", "room_area")),
        json!([["room_area", 6.49, 6.5]])
    );
    assert_eq!(room("bedroom", 2500, 2600).under("ada", "room_area").len(), 0);
    assert_eq!(room("bedroom", 3000, 4400).under("part-m4-3", "main_bedroom_area")[0]["required"], 13.5);
    assert_eq!(
        figures(&room("living", 2132, 4000).under("ada", "room_width")),
        json!([["room_width", 2132, 2134]])
    );
    let mut agent = room("living", 5000, 4000);
    agent.ok("add_wall", json!({"from": [3000, 0], "to": [3000, 4000], "kind": "divider"}));
    agent.ok("edit_room", json!({"room": [4000, 2000], "kind": "dining"}));
    agent.ok(
        "add_opening",
        json!({"kind": "window", "name": "Window", "at": [5050, 2000], "width": 1590, "height": 1000}),
    );
    assert_eq!(figures(&agent.under("ada", "daylight")), json!([["daylight", 1.59, 1.6]]));
    agent.ok("edit_opening", json!({"opening": "Window", "width": 1600}));
    assert_eq!((agent.under("ada", "daylight").len(), agent.under("din-18040-2", "daylight").len()), (0, 1));
}

#[test]
fn one_piece_of_furniture_in_the_way_of_several_things_is_one_finding_with_one_fix() {
    let mut agent = Agent::bungalow();
    agent.put("box", [7200, 7900], [7800, 8500], 0);
    let check = agent.ok("check_plan", json!({}));
    let about_the_box = check["findings"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|finding| finding["message"].as_str().unwrap().contains("Box"));
    assert_eq!(about_the_box.count(), 1, "{}", check["findings"]);
    agent.ok("fix_violation", json!({"entity": "Box"}));
    assert_eq!(agent.ok("check_plan", json!({}))["errors"], 0);
}
