use crate::pack::Limit;
use leeway_plan::Id;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
    Info,
}

/// A tool call that resolves a finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub tool: String,
    pub args: Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub rule: String,
    pub severity: Severity,
    pub message: String,
    pub measured: i32,
    pub required: i32,
    pub unit: String,
    /// The one at fault comes first.
    pub entities: Vec<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clause: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
}

impl Finding {
    /// Something of which there should be one, and there is none.
    pub(crate) fn new(rule: &str, severity: Severity, message: String, entities: Vec<Id>) -> Self {
        let (rule, unit) = (rule.to_owned(), "count".to_owned());
        Self { rule, severity, message, measured: 0, required: 1, unit, entities, clause: None, fix: None }
    }

    /// Something that should not overlap at all, and does by `depth`.
    pub(crate) fn overlapping(self, depth: i32) -> Self {
        Self { measured: depth, required: 0, unit: "mm".to_owned(), ..self }
    }

    pub(crate) fn short_of(self, limit: &Limit, measured: i32) -> Self {
        Self {
            measured,
            required: limit.mm,
            unit: "mm".to_owned(),
            clause: Some(limit.clause.clone()),
            ..self
        }
    }

    pub(crate) fn fixed_by(self, tool: &str, args: Option<Value>) -> Self {
        Self { fix: args.map(|args| Fix { tool: tool.to_owned(), args }), ..self }
    }

    /// A few words for the top of its card.
    pub fn title(&self) -> String {
        let title = match self.rule.as_str() {
            "door_clear_width" => "Doorway too narrow",
            "route_width" => "Way too narrow",
            "room_no_door" => "No way in",
            "item_overlap" => "Furniture overlaps",
            "item_in_wall" => "Furniture in a wall",
            "item_too_tall" => "Too tall",
            rule => rule,
        };
        leeway_plan::words::title(title)
    }

    /// What makes it the same finding before and after an edit.
    pub(crate) fn identity(&self) -> (&str, &[Id]) {
        (&self.rule, &self.entities)
    }
}
