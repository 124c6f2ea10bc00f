//! The person's forms, each of which fills in one tool call. The panel and the page's dialog both show them.

mod adding;
mod editing;
mod searching;

pub use adding::adding;
pub use editing::{aid, level, properties};

pub use searching::searching;

use leeway_plan::{Point, Units, words};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Text,
    Length,
    /// One axis of a point.
    Coordinate(Point, usize),
    Angle,
    Number,
    /// Each value with its words.
    Choice(Vec<(String, String)>),
    /// Its value is "true" or "false".
    Switch,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub label: &'static str,
    argument: &'static str,
    pub input: Input,
    /// As the person would type it.
    pub value: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    pub title: String,
    pub tool: &'static str,
    pub fields: Vec<Field>,
    pub note: String,
    /// It starts a search, whose answer comes later.
    pub is_a_search: bool,
    fixed: Value,
    units: Units,
}

/// "wc" as "WC", and "living_room" as "Living room".
fn titled(word: String) -> (String, String) {
    let title = if word == "wc" { "WC".to_owned() } else { words::title(&word) };
    (word, title)
}

/// A count or a sum of money.
fn number(text: &str) -> Result<Value, String> {
    let text = text.trim();
    if text.rsplit_once(['.', ',']).is_some_and(|(_, decimals)| decimals.len() == 3) {
        return Err(format!(
            "{} could be read in more than one way. Write it with no mark between thousands.",
            words::quoted(text)
        ));
    }
    let number = text.replace(',', ".").parse::<serde_json::Number>();
    number.map(Value::Number).map_err(|_| format!("{} is not a number.", words::quoted(text)))
}

impl Form {
    fn new(title: &str, tool: &'static str, fixed: Value, units: Units) -> Self {
        Self {
            title: words::title(title),
            tool,
            fields: Vec::new(),
            note: String::new(),
            is_a_search: false,
            fixed,
            units,
        }
    }

    fn with(
        mut self,
        label: &'static str,
        argument: &'static str,
        input: Input,
        value: impl ToString,
    ) -> Self {
        self.fields.push(Field { label, argument, input, value: value.to_string() });
        self
    }

    fn noting(self, note: impl AsRef<str>) -> Self {
        Self { note: self.units.reword(note.as_ref()), ..self }
    }

    fn length(self, label: &'static str, argument: &'static str, value: impl Into<Option<i32>>) -> Self {
        let figure = value.into().map_or_default(|value| self.units.figure(value.into()));
        self.with(label, argument, Input::Length, figure)
    }

    fn point(self, labels: [&'static str; 2], argument: &'static str, at: Point) -> Self {
        (0..2).fold(self, |form, axis| {
            let figure = form.units.figure(at[axis].into());
            form.with(labels[axis], argument, Input::Coordinate(at, axis), figure)
        })
    }

    fn choice<Word: Serialize>(
        self,
        label: &'static str,
        argument: &'static str,
        all: &[Word],
        now: Option<Word>,
    ) -> Self {
        let options = all.iter().map(|each| titled(words::word(each))).collect();
        self.with(label, argument, Input::Choice(options), now.map_or_default(words::word))
    }

    /// What follows a field's value.
    pub fn unit(&self, field: &Field) -> &'static str {
        match field.input {
            Input::Length | Input::Coordinate(..) => self.units.suffix(),
            Input::Angle => "°",
            _ => "",
        }
    }

    /// The tool's arguments, given some fields by their position with what was typed in each.
    /// A refusal is the field at fault and why.
    pub fn arguments<'a>(
        &self,
        typed: impl IntoIterator<Item = (usize, &'a str)>,
    ) -> Result<Value, (usize, String)> {
        let mut args = self.fixed.clone();
        for (position, text) in typed.into_iter().filter(|(_, text)| !text.trim().is_empty()) {
            let Some(Field { argument, input, .. }) = self.fields.get(position) else { continue };
            let (at_fault, slot) = (|why| (position, why), &mut args[*argument]);
            match input {
                Input::Text | Input::Choice(_) => *slot = json!(text),
                Input::Number => *slot = number(text).map_err(at_fault)?,
                Input::Switch => *slot = json!(text == "true"),
                Input::Length => *slot = json!(self.units.parse(text).map_err(at_fault)?),
                Input::Angle => *slot = json!(leeway_plan::units::parse_angle(text).map_err(at_fault)?),
                Input::Coordinate(at, axis) => {
                    if slot.is_null() {
                        *slot = json!(at);
                    }
                    slot[*axis] = json!(self.units.parse(text).map_err(at_fault)?);
                }
            }
        }
        Ok(args)
    }
}
