//! What the plan crate reads: files, typed lengths and the catalogue.
#![cfg(test)]

use leeway_plan::{Home, Item, Order, Units, catalogue, file, json};
use proptest::prelude::*;

/// Holds every kind of entity. It stands for what people have stored, so it is never edited.
const VERSION_1: &str = include_str!("../../../tests/samples/format-1.json");

/// Reads a file, and checks that writing it again gives the same JSON.
fn opened_whole(text: &str) -> file::Document {
    let document = file::read(text).unwrap();
    let parse = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(parse(&file::write(&document.plan, document.rev, document.last_id)), parse(text));
    document
}

#[test]
fn a_stored_version_1_file_with_an_aid_a_step_and_a_measured_item_opens_whole() {
    let text = include_str!("../../../tests/samples/format-1-with-aid.json");
    let document = opened_whole(text);
    assert_eq!((document.plan.profile().aid.width, &*document.plan.profile().pack), (705, "part-m4-3"));
}

#[test]
fn a_stored_version_1_file_with_rules_a_note_a_kind_and_a_lock_opens_whole() {
    let text = include_str!("../../../tests/samples/format-1-with-rules.json");
    let document = opened_whole(text);
    assert_eq!(document.plan.all::<leeway_plan::Rule>().count(), 5);
}

#[test]
fn a_stored_version_1_file_with_storeys_a_curve_door_styles_and_finishes_opens_whole() {
    let text = include_str!("../../../tests/samples/format-1-with-storeys.json");
    assert_eq!(opened_whole(text).plan.all::<leeway_plan::Level>().count(), 2);
}

#[test]
fn a_stored_version_1_file_opens_whole() {
    let document = opened_whole(VERSION_1);
    let home = Home::new(document.plan);
    assert_eq!(
        home.rooms().map(|room| (&*room.name, room.area_m2())).collect::<Vec<_>>(),
        [("Room 1", 3.0), ("Study", 9.0)]
    );
}

#[test]
fn a_file_saved_by_a_windows_editor_is_the_same_plan() {
    assert_eq!(file::read(&format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"))), file::read(VERSION_1));
}

#[test]
fn whole_numbers_with_a_point_and_words_in_capitals_are_the_same_plan() {
    let typed =
        VERSION_1.replace("\"thickness\": 100", "\"thickness\": 100.0").replace("\"door\"", "\" Door\"");
    assert!(typed.contains("100.0") && typed.contains(" Door\""));
    assert_eq!(file::read(&typed), file::read(VERSION_1));
}

#[test]
fn a_damaged_file_is_refused_with_the_cause() {
    for (old, new, cause) in [
        ("\"version\": 1", "\"version\": 2", "format version 2"),
        ("Study", "\\u001b[2J", "\"\u{fffd}[2J\" cannot be a name"),
        ("\"thickness\": 100", "\"thickness\": [1]", "entities.w1.wall.thickness: invalid type: a list"),
        ("leeway-plan", "other", "does not say"),
        ("\"thickness\": 100", "\"thickness\": -4", "w1: The wall's thickness is -4 mm"),
        ("\"thickness\": 100", "\"thickness\": \"thin\"", "entities.w1"),
        ("\"wall\": \"w1\"", "\"wall\": \"w99\"", "without its wall"),
        ("\"w2\": {", "\"i2\": {", "i2 is not the id of a wall"),
    ] {
        let refusal = file::read(&VERSION_1.replacen(old, new, 1)).unwrap_err();
        assert!(refusal.message.contains(cause), "{}", refusal.message);
    }
}

#[test]
fn lengths_are_read_as_people_type_them() {
    for typed in [
        "3200",
        " 3200 mm",
        "3.2m",
        "3,2 m",
        "3,200 m",
        "320cm",
        "3 m 20 cm",
        "10' 6\"",
        "10’6”",
        "10 ft 6 in",
        "126in",
        "10'6",
        "10'-6\"",
        "10′ 5 63/64″",
        "10 feet 6 inches",
        "3.2\u{a0}m",
        "10' 6''",
    ] {
        assert_eq!(Units::Metric.parse(typed), Ok(3200), "{typed}");
    }
    assert_eq!(Units::Metric.parse("-1.5 m"), Ok(-1500));
    for ambiguous in ["3.2", "3,200", "3.200 mm"] {
        assert!(Units::Metric.parse(ambiguous).unwrap_err().contains("more than one way"), "{ambiguous}");
    }
    for unreadable in ["2,5 m10' 6\"", "", "wide", "3 m 20", "2 m 2 m", "1e9", "99999999 m"] {
        assert!(Units::Metric.parse(unreadable).unwrap_err().contains("not a length"), "{unreadable}");
    }
}

#[test]
fn every_kind_is_a_sound_item_whose_parts_lie_within_it() {
    assert!(catalogue::kinds().count() >= 40);
    for kind in catalogue::kinds() {
        assert_eq!(catalogue::find(&kind.name).unwrap().kind, kind.kind);
        leeway_plan::invariants::check_entity(
            &Item::of_kind(kind, Home::default().plan().entrance_level()).into(),
        )
        .unwrap();
        for part in kind.parts() {
            assert!(
                catalogue::finish(if part.finish == "main" { &kind.main } else { &part.finish }).is_some(),
                "{}",
                kind.kind
            );
            let within = |[near, far]: [f64; 2]| 0.0 <= near && near < far && far <= 100.0;
            assert!(within(part.x) && within(part.y) && part.z[0] < part.z[1], "{}: {part:?}", kind.kind);
        }
    }
}

type Mixed =
    (Option<String>, [i32; 2], std::collections::BTreeMap<String, (bool, u64)>, Result<f64, Vec<u8>>);

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn feet_and_inches_come_back_as_they_were_typed(sixteenths in 0..100_000) {
        let shown = Units::Imperial.figure(f64::from(sixteenths) * 25.4 / 16.0);
        prop_assert_eq!(Units::Imperial.figure(Units::Imperial.parse(&shown).unwrap().into()), shown);
    }

    #[test]
    fn a_typed_length_comes_back_the_same(millimetres in 0..300_000) {
        prop_assert_eq!(Units::Metric.parse(&format!("{} m", f64::from(millimetres) / 1000.0)), Ok(millimetres));
    }

    #[test]
    fn any_typing_is_read_or_refused(typed in "[0-9 .,/'\"’″½mcftin\\-+e\\u{a0}é]{0,16}") {
        for units in [Units::Metric, Units::Imperial] {
            if let Ok(length) = units.parse(&typed) {
                prop_assert_eq!(units.parse(&format!("{length} mm")), Ok(length));
            }
            units.reword(&typed);
        }
    }

    #[test]
    fn ordering_is_the_standard_stable_sort(mut pairs: Vec<(bool, u8)>) {
        let mut sorted = pairs.clone();
        sorted.sort_by_key(|(_, number)| number % 8);
        pairs.order_by_key(|(_, number)| number % 8);
        prop_assert_eq!(pairs, sorted);
    }

    #[test]
    fn json_is_read_as_serde_json_reads_it(sound: Mixed, place: prop::sample::Index, slip in "[\\[\\]{}\",:\\\\0-9 -]{0,2}") {
        let mut text = serde_json::to_string_pretty(&sound).unwrap();
        prop_assert_eq!(json::read::<Mixed>(&text).ok(), Some(sound));
        let at = text.floor_char_boundary(place.index(text.len()));
        text.replace_range(at..text.ceil_char_boundary(at + 1), &slip);
        prop_assert_eq!(json::read::<Mixed>(&text).ok(), serde_json::from_str(&text).ok(), "{}", text);
    }

    #[test]
    fn a_file_cut_short_is_never_read(length in 0..VERSION_1.trim_end().len()) {
        prop_assert!(file::read(&VERSION_1[..VERSION_1.floor_char_boundary(length)]).is_err());
    }
}

#[test]
fn in_feet_and_inches_a_bare_number_is_ambiguous_and_sentences_are_reworded() {
    assert!(Units::Imperial.parse("32").unwrap_err().ends_with("32' or 32\"."));
    assert_eq!(
        ["0", "32½\"", "3/4in", "3.2m"].map(|typed| Units::Imperial.parse(typed)),
        [0, 826, 19, 3200].map(Ok)
    );
    assert_eq!(
        Units::Imperial.reword("Door 2 is 749 mm clear (760 × 1220 mm), in 10.00 m². It backs 1.5 m."),
        "Door 2 is 29 1/2\" clear (29 15/16\" × 4' 0 1/16\"), in 108 ft². It backs 4' 11 1/16\"."
    );
}
