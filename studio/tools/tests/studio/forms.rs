//! The person's forms and actions make calls that the tools take.

use crate::Agent;
use leeway_plan::{Id, Units};
use leeway_tools::actions::actions;
use leeway_tools::forms::{self, Form};
use serde_json::{Value, json};

fn filled(form: &Form, typed: &[(&str, &str)]) -> Value {
    let text = |field: &'_ forms::Field| {
        typed
            .iter()
            .find(|(label, _)| field.label.starts_with(label))
            .map_or(field.value.clone(), |(_, text)| (*text).to_owned())
    };
    let texts: Vec<String> = form.fields.iter().map(text).collect();
    form.arguments(texts.iter().map(String::as_str).enumerate()).unwrap()
}

#[test]
fn each_field_sent_back_as_it_is_shown_keeps_its_value_and_each_action_works() {
    let mut agent = Agent::flat();
    agent.0.attendance = leeway_tools::Attendance::Page(leeway_tools::Access::Trust);
    let home = agent.0.home().clone();
    let ids: Vec<Id> = home.plan().design().map(|(id, _)| id).step_by(3).collect();
    for (&id, units) in ids.iter().zip([Units::Metric, Units::Imperial].into_iter().cycle()) {
        let form = forms::properties(agent.0.home(), id, units).unwrap();
        for (position, field) in form.fields.iter().enumerate() {
            assert_eq!(
                agent.person(form.tool, form.arguments([(position, &*field.value)]).unwrap())["ok"],
                true,
                "{}",
                field.label
            );
            assert_eq!(
                forms::properties(agent.0.home(), id, units).unwrap().fields[position].value,
                field.value,
                "{}",
                field.label
            );
        }
        for mut action in actions(agent.0.home(), &[id], None) {
            action.args["dry_run"] = json!(true);
            let result = agent.person(action.tool, action.args);
            assert!(
                result["ok"] == true
                    || ((action.label == "Split" || home.room(id).is_some())
                        && result["code"] == "DOES_NOT_FIT"),
                "{}: {result}",
                action.label
            );
        }
    }
}

#[test]
fn each_adding_form_adds_its_thing() {
    let mut agent = Agent::blank();
    let size = [("Inside width", "4m"), ("Inside depth", "12'")];
    let steps: [(usize, &[(&str, &str)]); 7] = [
        (0, &size),
        (1, &[("Or in", "south"), ("Clear", "32\"")]),
        (2, &[]),
        (3, &[("Or in", "west")]),
        (4, &[("Kind", "hoist")]),
        (5, &[("Ends east", "-2 m")]),
        (6, &[]),
    ];
    for (index, typed) in steps {
        let form = forms::adding(agent.0.home(), agent.0.home().plan().entrance_level(), None, Units::Metric)
            .remove(index);
        let result = agent.person(form.tool, filled(&form, typed));
        assert!(!result["created"].as_array().unwrap_or_else(|| panic!("{result}")).is_empty());
    }
    assert_eq!(agent.each("openings", "clear_width")[0], 813);
}
