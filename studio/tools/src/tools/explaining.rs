//! Why a spot is, or is not, allowed.

use crate::call::{Reply, Stop};
use crate::edit::{self, Drafted, Edit};
use crate::job::{Ask, Found};
use crate::{Call, Caller, Studio, Tool, guards};
use leeway_measure::Obstacles;
use leeway_measure::contact::contacts;
use leeway_plan::geometry::{direction, point, vec};
use leeway_plan::{Item, Point, Refusal, Rule, words};
use leeway_rules::{Finding, Pack, Report, Severity, rulebook};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// Whole checks cost about as much as the plan has entities. This much is spent on finding a better spot.
const EFFORT: usize = 4000;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExplainPlacement {
    /// An item to move there. Or give kind, for a new one.
    item: Option<String>,
    kind: Option<String>,
    /// Its centre. Default: where the item is.
    at: Option<Point>,
    rotation: Option<f64>,
    width: Option<i32>,
    depth: Option<i32>,
}

struct Tried {
    drafted: Drafted,
    refusal: Option<Refusal>,
    introduced: Vec<Finding>,
    /// Those about the item itself, new or not.
    own: Vec<Finding>,
}

impl ExplainPlacement {
    fn draft_at(&self, studio: &Studio, call: &Call, at: Option<Point>) -> Result<Drafted, Stop> {
        let mut args = json!({"at": at, "rotation": self.rotation, "width": self.width, "depth": self.depth});
        let (tool, field, value) = match (&self.item, &self.kind) {
            (Some(item), None) => ("edit_item", "item", item),
            (None, Some(kind)) if at.is_some() => ("add_item", "kind", kind),
            _ => {
                return Err(Refusal::invalid(
                    "explain_placement needs one thing and a place.",
                    "Give either item, or kind with at.",
                )
                .into());
            }
        };
        args[field] = json!(value);
        edit::draft(studio, call, &|edit: &mut Edit, args: Value| edit.run_step(tool, args), args)
    }

    fn try_at(&self, studio: &Studio, call: &Call, at: Option<Point>) -> Result<Tried, Stop> {
        let drafted = self.draft_at(studio, call, at)?;
        let report = Report::new(&drafted.finished.home, Pack::of(studio.home().plan()));
        let refusal = guards::check_locks(Caller::Agent, studio.home(), &drafted)
            .and_then(|()| guards::check_rules(studio, &report, &drafted))
            .err();
        let is_own =
            |finding: &&Finding| drafted.reply.subject.is_some_and(|id| finding.entities.contains(&id));
        let (introduced, own) = (
            report.beyond(studio.report()).into_iter().cloned().collect(),
            report.findings.iter().filter(is_own).cloned().collect(),
        );
        Ok(Tried { drafted, refusal, introduced, own })
    }

    /// In the same room, where it is allowed and brings no error.
    pub(crate) fn nearest(&self, studio: &Studio) -> Option<Point> {
        let call = &studio.call(Caller::Agent, "explain_placement", Value::Null, 0.0);
        let asked = self.draft_at(studio, call, self.at).ok()?;
        let id = asked.reply.subject?;
        let item = asked.finished.home.plan().get::<Item>(id)?;
        let (plan, floor) = (studio.home().plan(), studio.home().floor_of(item.level));
        let (obstacles, room) = (Obstacles::new(plan, &floor), floor.room_position(vec(item.at)));
        let ring = |step: u32| {
            (0..16).map(move |way| {
                direction(item.rotation + 22.5 * f64::from(way)) * f64::from(step * (40 + 4 * step))
            })
        };
        let others = |bounds| {
            obstacles.items_near(bounds).filter(move |(other, _)| *other != id).map(|(_, other)| other)
        };
        let may_do = |at: &Point| {
            let moved = Item { at: *at, ..item.clone() };
            floor.room_position(vec(*at)) == room
                && contacts(&obstacles, Some(id), &moved).is_empty()
                && !plan
                    .all::<Rule>()
                    .any(|(_, rule)| rule.adopted && rulebook::forbids(&rule.demand, &moved, others))
        };
        // Half of the tries go on the nearest spots, and the rest are spread further out.
        let tries = (EFFORT / plan.slots.len()).max(2);
        let mut spots = (1..30)
            .flat_map(ring)
            .map(|offset| point(vec(item.at) + offset))
            .filter(may_do)
            .enumerate()
            .filter_map(|(number, at)| (number < tries / 2 || number % 7 == 0).then_some(at))
            .take(tries);
        spots.find(|at| {
            self.try_at(studio, call, Some(*at))
                .is_ok_and(|tried| tried.refusal.is_none() && !tried.has_errors())
        })
    }
}

impl Tried {
    fn has_errors(&self) -> bool {
        self.introduced.iter().chain(&self.own).any(|finding| finding.severity == Severity::Error)
    }
}

pub fn explain_placement() -> Tool {
    let description = "Ask whether an item may stand at a spot, and why: the lock or rule that would refuse it, and the \
        findings that it would bring. If it is not a good spot, nearest is the closest one that is. Nothing is changed.";
    Tool::query("explain_placement", description, |studio, call, args: ExplainPlacement| {
        let tried = args.try_at(studio, call, args.at)?;
        let is_locked = tried.drafted.reply.subject.is_some_and(|id| studio.home().plan().is_locked(id));
        let is_bad = !is_locked && (tried.refusal.is_some() || tried.has_errors());
        let nearest = match is_bad
            .then(|| call.work(studio, Ask::Nearest(args)))
            .transpose()?
            .map(|done| &done.found)
        {
            Some(Found::Nearest(at)) => *at,
            _ => None,
        };
        let findings: Vec<&Finding> = tried
            .own
            .iter()
            .chain(tried.introduced.iter().filter(|finding| !tried.own.contains(finding)))
            .take(20)
            .collect();
        let summary = match (&tried.refusal, findings.first()) {
            (Some(refusal), _) => format!("Not allowed. {}", refusal.message),
            (None, Some(first)) => {
                format!("Allowed, but with {}: {}", words::count(findings.len(), "finding"), first.message)
            }
            (None, None) => "Allowed: no lock or rule is in the way, and it brings no finding.".to_owned(),
        };
        let instead = nearest.map_or_default(|at| format!(" The nearest good spot is {}.", words::place(at)));
        Ok(Reply::new(summary + &instead)
            .with("allowed", tried.refusal.is_none())
            .with("refusal", tried.refusal.as_ref().map(Refusal::to_json))
            .with("findings", findings)
            .with("nearest", nearest))
    })
    .untrusted()
}
