//! A tool's schema as a form, and what was typed into it as arguments.

use serde_json::{Value, json};
use std::collections::BTreeMap;

pub struct Field {
    pub name: String,
    pub description: String,
    pub is_required: bool,
    /// If there are none, it is typed.
    pub choices: Vec<String>,
    pub hint: &'static str,
}

pub fn fields(descriptor: &Value) -> Vec<Field> {
    let schema = &descriptor["inputSchema"];
    let field = |(name, argument): (&String, &Value)| {
        let words = argument["enum"].as_array().into_iter().flatten().filter_map(|word| word.as_str());
        let switch = ["true", "false"].into_iter().filter(|_| argument["type"] == "boolean");
        let hint = match argument["type"].as_str() {
            Some("array") if argument["maxItems"] == 2 => "x, y",
            Some("array") if argument["items"]["type"] == "string" => "one, another",
            Some("array" | "object") => "JSON",
            Some("integer" | "number") => "number",
            _ => "",
        };
        Field {
            name: name.clone(),
            description: argument["description"].as_str().unwrap_or_default().to_owned(),
            is_required: schema["required"]
                .as_array()
                .is_some_and(|required| required.iter().any(|entry| entry == name)),
            choices: words.chain(switch).map(str::to_owned).collect(),
            hint,
        }
    };
    schema["properties"].as_object().into_iter().flatten().map(field).collect()
}

/// Empty fields are left out. What cannot be read as its type is sent as text, for the tool to refuse.
pub fn arguments(descriptor: &Value, typed: &BTreeMap<String, String>) -> Value {
    let value = |name: &str, text: &str| {
        let argument = &descriptor["inputSchema"]["properties"][name];
        let as_json = serde_json::from_str(text).or_else(|_| serde_json::from_str(&format!("[{text}]")));
        match (argument["type"].as_str(), as_json) {
            (Some("string"), _) => json!(text),
            (Some("array"), Ok(list @ Value::Array(_))) => list,
            (Some("array"), _) if argument["items"]["type"] == "string" => {
                text.split(',').map(str::trim).collect()
            }
            (_, parsed) => parsed.unwrap_or_else(|_| json!(text)),
        }
    };
    let filled = typed.iter().map(|(name, text)| (name, text.trim())).filter(|(_, text)| !text.is_empty());
    Value::Object(filled.map(|(name, text)| (name.clone(), value(name, text))).collect())
}
