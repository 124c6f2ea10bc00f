//! Turns JSON into typed arguments, or into a refusal that says how to put them right.

use crate::table;
use leeway_plan::{Code, Refusal, json, words};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub const LONGEST_LIST: usize = 10_000;
const DEFAULT_PAGE: usize = 200;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

/// The arguments that every edit takes.
#[derive(Default, Deserialize)]
pub struct Shared {
    pub dry_run: Option<bool>,
    pub expected_rev: Option<u32>,
    pub idempotency_key: Option<String>,
    pub confirm: Option<String>,
}

impl Shared {
    /// Takes them out of `args`, leaving the tool's own.
    pub fn split_from(tool: &str, args: &mut Value) -> Result<Self, Refusal> {
        let Some(args) = args.as_object_mut() else { return Ok(Self::default()) };
        let fields = ["dry_run", "expected_rev", "idempotency_key", "confirm"];
        let shared: Self = parse(
            tool,
            Value::Object(fields.iter().filter_map(|field| args.shift_remove_entry(*field)).collect()),
        )?;
        if shared.idempotency_key.as_ref().is_some_and(|key| key.len() > 200) {
            return Err(Refusal::new(
                Code::TooLarge,
                "idempotency_key is over 200 bytes.",
                "Use a shorter one.",
            ));
        }
        Ok(shared)
    }
}

/// The reader takes `900.0` for 900, but not within an argument that can be a name or a point.
fn whole_numbers(value: &mut Value) {
    match value {
        Value::Array(values) => values.iter_mut().for_each(whole_numbers),
        Value::Object(fields) => fields.values_mut().for_each(whole_numbers),
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) = number.as_f64().filter(|float| float.fract() == 0.0 && float.abs() < 1e15) {
                *value = (whole as i64).into();
            }
        }
        _ => {}
    }
}

/// Kept apart from [`parse`], so that it is compiled once.
fn as_text(tool: &str, mut args: Value) -> Result<String, Refusal> {
    whole_numbers(&mut args);
    match args {
        Value::Null => Ok("{}".to_owned()),
        Value::Object(_) => Ok(args.to_string()),
        _ => Err(explain(tool, "", "the arguments must be a JSON object")),
    }
}

pub fn parse<Args: DeserializeOwned>(tool: &str, args: Value) -> Result<Args, Refusal> {
    json::read(&as_text(tool, args)?).map_err(|fault| explain(tool, fault.path(), fault.message()))
}

fn explain(tool: &str, path: &str, fault: &str) -> Refusal {
    let schema = table::find(tool).map_or_default(|tool| tool.own_arguments());
    let names: Vec<&str> =
        schema["properties"].as_object().into_iter().flatten().map(|(name, _)| name.as_str()).collect();
    let is_required = |name: &str| {
        schema["required"].as_array().is_some_and(|required| required.iter().any(|entry| entry == name))
    };
    let accepted = names
        .iter()
        .map(|name| if is_required(name) { format!("{name} (required)") } else { (*name).to_owned() });
    let takes = match names.len() {
        0 => format!("{tool} takes no arguments of its own."),
        _ => format!("{tool} takes: {}.", words::listed(accepted, 20)),
    };
    // Serde puts the wrong word, and then the accepted ones, between backticks.
    let mut ticked = fault.split('`').skip(1).step_by(2);
    let (word, path) = (ticked.next().unwrap_or_default(), words::shortened(path, 80));
    let (hint, word) = (words::did_you_mean(word, ticked.clone()), words::shortened(word, 80));
    let (message, next_step) = match fault {
        _ if fault.starts_with("unknown field") => (format!("{tool} has no argument {path}."), hint + &takes),
        _ if fault.starts_with("missing field") && path.is_empty() => {
            (format!("{tool} needs the argument {word}."), takes)
        }
        _ if fault.starts_with("unknown variant") => (
            format!("{path} cannot be \"{word}\"."),
            format!("{hint}Use one of: {}.", words::listed(ticked, 30)),
        ),
        _ if fault.contains("floating point") && fault.ends_with("i32") => {
            let nearest = word.parse::<f64>().unwrap_or_default();
            let next_step =
                format!("Use {:.0}, or {:.0} if that was in metres.", nearest.round(), nearest * 1000.0);
            (format!("{path} is {word}, and lengths are whole millimetres."), next_step)
        }
        _ => {
            let plain = [
                ("i32", "a whole number of millimetres"),
                ("u32", "a whole number"),
                ("f64", "a number"),
                ("an array of length 2", "a pair [x, y]"),
            ];
            let fault = plain
                .iter()
                .fold(words::shortened(fault, 200), |fault, (rust, plain)| fault.replace(rust, plain));
            (format!("{} is wrong: {fault}.", if path.is_empty() { "The call" } else { &path }), takes)
        }
    };
    Refusal::invalid(message, next_step)
}

pub fn check_count(what: &str, count: usize) -> Result<(), Refusal> {
    match count {
        0 => Err(Refusal::invalid(format!("{what} is empty."), "Give at least one.")),
        1..=LONGEST_LIST => Ok(()),
        _ => Err(Refusal::new(
            Code::TooLarge,
            format!("{what} has {count} entries."),
            "Send at most 10000 at a time.",
        )),
    }
}

/// The stretch of each long list that a result shows.
pub struct Page {
    start: usize,
    limit: usize,
    more: bool,
}

impl Page {
    pub fn new(limit: Option<u32>, cursor: Option<&str>) -> Result<Self, Refusal> {
        let limit = limit.map_or(DEFAULT_PAGE, |limit| limit as usize);
        if !(1..=LONGEST_LIST).contains(&limit) {
            return Err(Refusal::invalid(format!("limit is {limit}."), "Use a limit from 1 to 10000."));
        }
        let start = cursor.map_or(Ok(0), str::parse::<u32>).map_err(|_| {
            Refusal::invalid(
                "That is not a cursor.",
                "Pass the next_cursor of the previous result, or leave it out.",
            )
        })?;
        Ok(Self { start: start as usize, limit, more: false })
    }

    pub fn of<T>(&mut self, list: impl IntoIterator<Item = T>, describe: impl Fn(T) -> Value) -> Value {
        let mut rest = list.into_iter().skip(self.start);
        let shown = rest.by_ref().take(self.limit).map(describe).collect();
        self.more |= rest.next().is_some();
        shown
    }

    /// Adds `next_cursor` if any list went on.
    pub fn finish(self, mut reply: crate::call::Reply) -> crate::call::Reply {
        if !self.more {
            return reply;
        }
        reply.summary += " There is more: pass next_cursor as cursor, or a higher limit.";
        reply.with("next_cursor", (self.start + self.limit).to_string())
    }
}
