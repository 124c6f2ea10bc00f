//! Runs the rulebook beside the pack, and lists the breaches of what is enforced.

use super::Level;
use crate::judge::Judge;
use crate::rule::{Mark, Rule, Test};
use crate::{Breach, Finding, Pack, Severity};
use leeway_plan::rulebook::Demand;
use leeway_plan::{Id, Plan, RoomKind, words};

fn adopted<'a>(level: &Level<'a>) -> impl Iterator<Item = (Id, &'a leeway_plan::Rule)> + use<'a> {
    let here = level.floor.level;
    let holds =
        move |rule: &leeway_plan::Rule| rule.level == here || matches!(rule.demand, Demand::Enforce { .. });
    level.home.plan().all::<leeway_plan::Rule>().filter(move |(_, rule)| rule.adopted && holds(rule))
}

/// The person's rules in the form that a pack's have.
pub fn own_rules<'a>(level: &Level<'a>) -> impl Iterator<Item = (Id, Rule)> + use<'a> {
    adopted(level).filter_map(|(id, own)| {
        let rule = match own.demand {
            Demand::KeepClear { .. } => "keep_clear",
            Demand::KeepApart { .. } => "keep_apart",
            Demand::AtMost { .. } => "at_most",
            Demand::KeepRoute { .. } => "keep_route",
            Demand::Enforce { .. } => return None,
        };
        let rule = Rule {
            rule: rule.to_owned(),
            clause: format!("The rule {}", words::quoted(&own.name)),
            mark: Mark::Read,
            severity: if own.enforced { Severity::Error } else { Severity::Warning },
            rooms: Vec::new(),
            one: false,
            one_bathroom: false,
            unless: Vec::new(),
            test: Test::Own(own.demand.clone()),
        };
        Some((id, rule))
    })
}

/// The enforced rule, if any, that holds a room of one kind and would let go of it as another.
pub fn lifted(plan: &Plan, from: RoomKind, to: Option<RoomKind>) -> Option<Id> {
    let holds = |each: &Rule, kind| match each.test {
        Test::Route { .. } => kind != Some(RoomKind::Storage),
        _ => each.rooms.contains(&kind),
    };
    let lets_go = |own: &leeway_plan::Rule| {
        let Demand::Enforce { pack, rule } = &own.demand else { return false };
        let rules =
            || Pack::find(pack).into_iter().flat_map(|pack| &pack.rules).filter(|each| each.rule == *rule);
        rules().any(|each| holds(each, Some(from))) && !rules().any(|each| holds(each, to))
    };
    plan.all::<leeway_plan::Rule>()
        .find(|(_, own)| own.adopted && own.enforced && lets_go(own))
        .map(|(id, _)| id)
}

/// The findings that the rulebook adds to those of the pack, which `judges` hold.
pub fn rulebook(level: &Level, judges: &[Judge], breaches: &mut Vec<Breach>) -> Vec<Finding> {
    let mut added = Vec::new();
    for (id, rule) in own_rules(level) {
        let found = level.judge([&rule].into_iter()).into_iter().flat_map(|judge| judge.findings);
        added.extend(found.map(|finding| Finding { rulebook: Some(id), mark: None, ..finding }));
    }
    let enforced = added.iter().filter(|finding| finding.severity == Severity::Error);
    breaches.extend(
        enforced.filter_map(|finding| Some(Breach { rule: finding.rulebook?, finding: finding.clone() })),
    );

    for (id, own) in adopted(level) {
        let Demand::Enforce { pack, rule } = &own.demand else { continue };
        // A route leaves its doorways, lifts and ramps to their own rules, but is no wider than they are.
        let is_held = |each: &Rule| {
            each.rule == *rule
                || (rule == "route_width"
                    && matches!(
                        each.test,
                        Test::DoorWidth { .. } | Test::Lift { .. } | Test::Ramp(_) | Test::StepFree {}
                    ))
        };
        let of = |judges: &[Judge]| -> Vec<Finding> {
            let found = judges.iter().filter(|judge| is_held(judge.rule)).flat_map(|judge| &judge.findings);
            found.filter(|finding| finding.about.is_none()).cloned().collect()
        };
        let mut found = match Pack::find(pack).ok().filter(|other| other.name != level.pack.name) {
            None => of(judges),
            Some(other) => {
                let found = of(&level.judge(other.rules.iter().filter(|each| is_held(each))));
                let severity = if own.enforced { Severity::Error } else { Severity::Warning };
                added.extend(found.iter().map(|finding| Finding {
                    rulebook: Some(id),
                    severity,
                    ..finding.clone()
                }));
                found
            }
        };
        let needs_a_way = ["route_width", "step_free_level"].contains(&&**rule);
        found.extend(
            level
                .unsound
                .iter()
                .filter(|finding| finding.rule == *rule || (needs_a_way && finding.rule == "level_cut_off"))
                .cloned(),
        );
        for each in Pack::find(pack).iter().flat_map(|pack| &pack.rules).filter(|each| each.rule == *rule) {
            if let Test::Route { min, .. } = each.test {
                found.extend(super::routes::with_no_way(level, min));
            }
        }
        breaches
            .extend(found.into_iter().filter(|_| own.enforced).map(|finding| Breach { rule: id, finding }));
    }
    added
}
