//! The tools, called as an agent calls them.
#![cfg(test)]

mod aids;
mod arranging;
mod checks;
mod door_styles;
mod every_tool;
mod forms;
mod gate;
mod guards;
mod live;
mod log;
mod openings;
mod properties;
mod reference;
mod rooms;
mod searches;
mod sources;
mod standards;
mod storeys;
mod venues;
mod verdicts;

use leeway_plan::file::Document;
use leeway_tools::{Attendance, Caller, Outcome, Studio};
use serde_json::{Value, json};

/// `[rule, measured, required]` of each finding.
fn figures(findings: &[Value]) -> Value {
    findings
        .iter()
        .map(|finding| json!([finding["rule"], finding["measured"], finding["required"]]))
        .collect()
}

struct Agent(Studio);

impl Agent {
    fn blank() -> Self {
        Self(Studio::new(Document::default(), Attendance::Approved))
    }

    fn flat() -> Self {
        Self(Studio::new(Studio::sample(), Attendance::Approved))
    }

    fn bungalow() -> Self {
        let mut agent = Self::blank();
        agent.ok("apply_template", json!({"name": "bungalow"}));
        agent
    }

    /// A room called Room whose inside runs from the origin to `[width, depth]`.
    fn in_room(width: i32, depth: i32) -> Self {
        let mut agent = Self::blank();
        agent.ok(
            "add_room",
            json!({"name": "Room", "width": width, "depth": depth, "at": [width / 2, depth / 2]}),
        );
        agent
    }

    fn run(&mut self, tool: &str, args: Value) -> Outcome {
        let mut call = self.0.call(Caller::Agent, tool, args, 0.0);
        self.0.run_here(&mut call)
    }

    /// The person's own call, which they confirm if they are asked.
    #[track_caller]
    fn person(&mut self, tool: &str, args: Value) -> Value {
        let mut call = self.0.call(Caller::Person, tool, args, 0.0);
        let outcome = self.0.run_here(&mut call);
        self.approved(outcome)
    }

    #[track_caller]
    fn approved(&mut self, outcome: Outcome) -> Value {
        match outcome {
            Outcome::Done(result) => result,
            Outcome::Waiting(id) => {
                let mut call = self.0.requests.approve(id).unwrap();
                let outcome = self.0.run_here(&mut call);
                let result = self.approved(outcome);
                self.0.requests.settle(id, result.clone());
                result
            }
            other => panic!("{other:?}"),
        }
    }

    fn call(&mut self, tool: &str, args: Value) -> Value {
        match self.run(tool, args) {
            Outcome::Done(result) => result,
            other => panic!("{tool} gave {other:?}"),
        }
    }

    #[track_caller]
    fn ok(&mut self, tool: &str, args: Value) -> Value {
        let result = self.call(tool, args);
        assert_eq!(result["ok"], true, "{tool}: {result}");
        result
    }

    /// The refusal's message and next step. Nothing may have changed.
    #[track_caller]
    fn refused(&mut self, code: &str, tool: &str, args: Value) -> String {
        let before = self.0.to_file();
        let result = self.call(tool, args);
        assert_eq!(result["code"], code, "{tool}: {result}");
        assert_eq!(self.0.to_file(), before);
        format!("{} {}", result["message"].as_str().unwrap(), result["next_step"].as_str().unwrap())
    }

    fn walls(&mut self, thickness: i32, corners: &[[i32; 2]]) {
        for [from, to] in corners.array_windows() {
            self.ok("add_wall", json!({"from": from, "to": to, "thickness": thickness}));
        }
    }

    /// One field of each entry in one of `get_plan`'s lists.
    fn each(&mut self, list: &str, field: &str) -> Value {
        self.ok("get_plan", json!({}))[list]
            .as_array()
            .unwrap()
            .iter()
            .map(|entry| entry[field].clone())
            .collect()
    }

    fn findings(&mut self, rule: &str) -> Vec<Value> {
        let all = self.ok("check_plan", json!({}))["findings"].as_array().unwrap().clone();
        all.into_iter().filter(|finding| finding["rule"] == rule).collect()
    }
}
