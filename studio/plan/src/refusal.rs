//! Why something was not done, in words that a person or an agent can act on.

use serde::Serialize;
use serde_json::{Map, Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Code {
    InvalidArgument,
    NotFound,
    DoesNotFit,
    Locked,
    RuleViolation,
    RateLimited,
    Conflict,
    InvariantViolation,
    ConfirmationRequired,
    Pending,
    Declined,
    Forbidden,
    TooLarge,
    ShopUnavailable,
    SearchFailed,
    NotLoaded,
    NotSaved,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub code: Code,
    pub message: String,
    pub next_step: String,
    pub details: Vec<(&'static str, Value)>,
}

impl Refusal {
    pub fn new(code: Code, message: impl Into<String>, next_step: impl Into<String>) -> Self {
        Self { code, message: message.into(), next_step: next_step.into(), details: Vec::new() }
    }

    pub fn invalid(message: impl Into<String>, next_step: impl Into<String>) -> Self {
        Self::new(Code::InvalidArgument, message, next_step)
    }

    /// Adds a field for programs to read.
    pub fn with(mut self, field: &'static str, value: impl Serialize) -> Self {
        self.details.push((field, json!(value)));
        self
    }

    /// The failure as a tool's result.
    pub fn to_json(&self) -> Value {
        let fixed = [
            ("ok", json!(false)),
            ("isError", json!(true)),
            ("code", json!(self.code)),
            ("message", json!(self.message)),
            ("next_step", json!(self.next_step)),
        ];
        let fields = fixed.into_iter().chain(self.details.iter().cloned());
        Value::Object(fields.map(|(field, value)| (field.to_owned(), value)).collect::<Map<_, _>>())
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} {}", self.message, self.next_step)
    }
}

impl std::error::Error for Refusal {}
