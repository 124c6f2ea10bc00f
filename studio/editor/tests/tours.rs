//! Walking and riding, with no window.
#![cfg(test)]

use leeway_editor::tour::{Controls, Tour};
use leeway_plan::geometry::vec;
use leeway_plan::{Home, Item, Vec2};
use leeway_tools::{Attendance, Caller, Outcome, Studio};
use serde_json::{Value, json};

const AHEAD: Controls = Controls { ahead: 1.0, left: 0.0, turn: 0.0 };

fn built(template: &str, calls: &[(&str, Value)]) -> Home {
    let mut studio = Studio::new(Studio::template(template), Attendance::Approved);
    for (tool, args) in calls {
        let outcome = studio.run(&mut studio.call(Caller::Person, tool, args.clone(), 0.0));
        std::assert_matches!(&outcome, Outcome::Done(result) if result["ok"] == true);
    }
    studio.home().clone()
}

fn two_storeys(elevation: i32, item: Value) -> Home {
    built(
        "blank",
        &[
            ("add_room", json!({"at": [0, 0], "width": 12_000, "depth": 12_000})),
            ("add_level", json!({"name": "Up", "elevation": elevation, "outer_walls": true})),
            ("add_item", item),
        ],
    )
}

fn tour(home: &Home, at: [i32; 2], heading: f64) -> Tour {
    Tour::new(home.plan().entrance_level(), vec(at), heading)
}

#[test]
fn each_shape_of_stair_is_walked_up_and_down_at_any_turn_and_hand() {
    for (kind, rotation) in ["stairs", "l_stairs", "u_stairs"]
        .into_iter()
        .flat_map(|kind| [0, 37, 270].map(|rotation| (kind, rotation)))
    {
        let home = two_storeys(2800, json!({"kind": kind, "at": [0, 0], "rotation": rotation}));
        let (_, stair) = home.plan().all::<Item>().next().unwrap();
        let ends =
            [stair.mouth(stair.level), stair.head()].map(|mouth| mouth.plan_from_local(Vec2::Y * 600.0));
        let turns = stair.flights().into_iter().filter(|flight| flight.treads > 0).flat_map(|flight| {
            [-1.0, 1.0].map(|end| flight.rect.centre + flight.rect.axis * end * (flight.rect.half.x + 450.0))
        });
        let (mut walker, up): (_, Vec<Vec2>) =
            (Tour::new(stair.level, ends[0], 0.0), turns.chain([ends[1]]).collect());
        for (way, level, elevation) in [
            (up.clone(), stair.to.unwrap(), 2800.0),
            (up.into_iter().rev().chain([ends[0]]).collect(), stair.level, 0.0),
        ] {
            walker.way = way;
            for _ in 0..200 {
                let before = walker.elevation(&home);
                walker.walk(&home, Controls::default(), 0.05);
                assert!((walker.elevation(&home) - before).abs() < 200.0, "{kind} at {rotation}");
            }
            assert_eq!((walker.level, walker.elevation(&home)), (level, elevation), "{kind} at {rotation}");
        }
    }
}

#[test]
fn no_stride_goes_through_a_corner_however_slow_the_frame() {
    let home =
        built("blank", &[("add_room", json!({"corners": [[0, 0], [6000, 0], [0, 1500]], "thickness": 10}))]);
    for heading in 0..120 {
        let mut walker = tour(&home, [700, 600], f64::from(heading) * 3.0);
        (0..4).for_each(|_| walker.walk(&home, AHEAD, 2.0));
        assert!(home.rooms().next().unwrap().shape.depth(walker.at) > 199.0, "{heading}");
    }
}

#[test]
fn a_click_walks_round_to_another_room_and_doors_open_on_the_way() {
    let home = built("flat", &[]);
    let (mut walker, mut opened) = (tour(&home, [3500, 5000], 0.0), std::collections::BTreeSet::new());
    walker.go_to(&home, vec([7000, 6000]));
    for _ in 0..200 {
        walker.walk(&home, Controls::default(), 0.05);
        opened.extend(walker.open.iter().map(|id| home.name(*id).unwrap()));
    }
    assert!(
        walker.at.distance(vec([7000, 6000])) < 200.0
            && opened.contains("Bedroom door")
            && walker.open.is_empty()
    );
}

#[test]
fn the_chair_scrapes_where_the_verdict_says_that_it_does_not_fit() {
    for (clear_width, passes) in [(759, false), (763, true)] {
        let home = built(
            "flat",
            &[("edit_opening", json!({"opening": "Bathroom door", "clear_width": clear_width}))],
        );
        let door = home
            .entrance_floor()
            .apertures
            .iter()
            .find(|way| way.opening.name == "Bathroom door")
            .unwrap()
            .clone();
        let mut rider = Tour::new(
            home.plan().entrance_level(),
            door.clear_span().into_iter().sum::<Vec2>() / 2.0 - Vec2::X * 2400.0,
            0.0,
        );
        (0..35).for_each(|_| rider.ride(&home, AHEAD, 0.1));
        assert_eq!((rider.at.x > 7500.0, rider.scrape.is_none()), (passes, passes));
        assert!(
            rider
                .scrape
                .iter()
                .all(|scrape| door.rect.distance(scrape.at) < 5.0 && scrape.words.contains("at the front"))
        );
    }
}

#[test]
fn a_scooter_turns_only_as_it_rolls_and_a_chair_on_the_spot() {
    for (preset, spins) in [("manual", true), ("scooter", false)] {
        let home = built("shell", &[("set_aid", json!({"preset": preset}))]);
        let mut rider = Tour::new(
            home.plan().entrance_level(),
            home.plan().bounds(home.plan().entrance_level()).centre(),
            0.0,
        );
        let start = rider.at;
        rider.ride(&home, Controls { turn: 1.0, ..Controls::default() }, 0.5);
        assert_eq!((rider.at, rider.heading > 10.0), (start, spins));
    }
}

#[test]
fn a_rider_takes_a_lawful_ramp_or_a_lift_and_never_a_stair() {
    let ramp = |depth| json!({"kind": "ramp", "at": [0, 0], "depth": depth, "to_level": "Up"});
    for (elevation, item, arrives) in [
        (300, ramp(3600), true),
        (60, ramp(720), true),
        (300, ramp(3000), false),
        (2800, json!({"kind": "stairs", "at": [0, 0]}), false),
        (2800, json!({"kind": "lift", "at": [0, 0]}), true),
    ] {
        let home = two_storeys(elevation, item.clone());
        let mut rider = tour(&home, [0, -4000], 90.0);
        (0..100).for_each(|_| rider.ride(&home, AHEAD, 0.1));
        let level = rider.lift_to(&home, 1, true).unwrap_or(rider.level);
        assert_eq!(home.name(level) == Some("Up"), arrives, "{item}");
    }
}
