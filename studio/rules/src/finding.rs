use crate::rule::Mark;
use leeway_plan::geometry::point;
use leeway_plan::{Id, Point, Rect, Vec2};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

/// The rule of a pass that lies within the doubt of a size.
pub const TOO_CLOSE: &str = "too_close_to_call";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    #[default]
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

/// The floor that would have to be clear.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Needs {
    Zone([Point; 4]),
    Circle { at: Point, diameter: i32 },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub rule: String,
    pub severity: Severity,
    pub message: String,
    #[serde(serialize_with = "plain")]
    pub measured: f64,
    #[serde(serialize_with = "plain")]
    pub required: f64,
    pub unit: String,
    /// The one at fault comes first.
    pub entities: Vec<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clause: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
    /// The rule in the rulebook that it breaks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rulebook: Option<Id>,
    /// The rule that is too close to call.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<Id>,
    /// The two ends of what was measured.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dimension: Option<[Point; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub needs: Option<Needs>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    /// For the gate: the rooms whose way it narrows.
    #[serde(skip)]
    pub behind: Vec<Id>,
    /// For the gate: how much of a zone it covers, in mm².
    #[serde(skip)]
    pub spread: f64,
}

/// 813 rather than 813.0.
fn plain<Out: Serializer>(value: &f64, out: Out) -> Result<Out::Ok, Out::Error> {
    if value.fract() == 0.0 { out.serialize_i64(*value as i64) } else { out.serialize_f64(*value) }
}

impl Finding {
    /// What was seen, for a rule to judge. `says` is the first half of its message.
    pub(crate) fn seen(says: String, entities: Vec<Id>) -> Self {
        Self { message: says, entities, ..Self::default() }
    }

    /// Something of which there should be one, and there is none.
    pub(crate) fn new(rule: &str, severity: Severity, message: String, entities: Vec<Id>) -> Self {
        let (rule, unit) = (rule.to_owned(), "count".to_owned());
        Self { rule, severity, required: 1.0, unit, ..Self::seen(message, entities) }
    }

    /// An error in how many there are of something: those found, and those required.
    pub(crate) fn counting([found, required]: [usize; 2], message: String, entities: Vec<Id>) -> Self {
        Self {
            measured: found as f64,
            required: required as f64,
            ..Self::new("", Severity::Error, message, entities)
        }
    }

    /// Something that should not overlap at all, and does by `depth`.
    pub(crate) fn overlapping(self, depth: i32) -> Self {
        Self { measured: depth.into(), required: 0.0, unit: "mm".to_owned(), ..self }
    }

    pub(crate) fn across(self, ends: [Vec2; 2]) -> Self {
        Self { dimension: Some(ends.map(point)), ..self }
    }

    pub(crate) fn needing(self, zone: Rect) -> Self {
        Self { needs: Some(Needs::Zone(zone.corners().map(point))), ..self }
    }

    pub(crate) fn within(self, room: Option<Id>) -> Self {
        Self { room, ..self }
    }

    pub(crate) fn fixed_by(self, tool: &str, args: Option<Value>) -> Self {
        Self { fix: args.map(|args| Fix { tool: tool.to_owned(), args }), ..self }
    }

    /// What its fix would do.
    pub fn fix_in_words(&self, home: &leeway_plan::Home) -> Option<String> {
        let fix = self.fix.as_ref()?;
        let args = fix.args["calls"].get(0).map_or(&fix.args, |first| &first["args"]);
        let id = Id::parse(args["item"].as_str().or(args["opening"].as_str())?)?;
        let (name, size) = (home.name(id)?, |field: &str| args[field].as_i64());
        let to = leeway_plan::json::convert(&args["at"]).ok().map(leeway_plan::geometry::vec);
        let by = to.map(|to| to.distance(home.bounds_of(id).centre()));
        Some(match (size("clear_width"), size("height"), by) {
            (Some(clear), ..) => format!("Widen {name} to {clear} mm clear"),
            (_, Some(height), _) => format!("Make {name} {height} mm high"),
            _ if size("step").is_some() => format!("Make the threshold of {name} level"),
            (.., Some(..1.0)) => format!("Turn {name} round"),
            (.., Some(by)) => format!("Move {name} by {by:.0} mm"),
            _ => format!("Rehang {name}"),
        })
    }

    pub fn level(&self, home: &leeway_plan::Home) -> Option<Id> {
        self.room.iter().chain(&self.entities).find_map(|id| home.level_of(*id))
    }

    /// A few words for the top of its card.
    pub fn title(&self) -> String {
        crate::pack::title(&self.rule)
    }

    /// By how much it misses, as a share of what is required.
    pub(crate) fn shortfall(&self) -> f64 {
        if self.rule == TOO_CLOSE {
            0.0
        } else {
            (self.required - self.measured).abs() / self.required.max(1.0)
        }
    }

    /// What makes it the same finding before and after an edit.
    pub fn identity(&self) -> (&str, Option<&str>, &[Id], [Option<Id>; 2]) {
        (&self.rule, self.about.as_deref(), &self.entities, [self.room, self.rulebook])
    }
}
