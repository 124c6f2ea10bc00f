//! Thins the rules' findings out, so that one cause is counted once.

use super::Level;
use crate::finding::{Needs, TOO_CLOSE};
use crate::judge::Judge;
use crate::rule::Rule;
use crate::{Finding, Severity};
use leeway_plan::Order;
use leeway_plan::catalogue::{Role, with_role};
use leeway_plan::{Id, Item};
use std::collections::{HashMap, HashSet};

/// The room with a WC that best meets the rules that only one bathroom must: if it can be, one to wash in.
fn best_bathroom(level: &Level, judges: &[Judge]) -> Option<Id> {
    let washing: HashSet<Id> =
        level.items(&with_role(Role::Washing)).into_iter().map(|(.., room)| room.id).collect();
    let mut faults: HashMap<Option<Id>, f64> = HashMap::new();
    for finding in judges.iter().filter(|judge| judge.rule.one_bathroom).flat_map(|judge| &judge.findings) {
        *faults.entry(finding.room).or_default() +=
            finding.shortfall() + if finding.severity == Severity::Error { 10.0 } else { 0.1 };
    }
    let rank =
        |room: &Id| faults.get(&Some(*room)).unwrap_or(&0.0) + if washing.contains(room) { 0.0 } else { 1e3 };
    let with_a_wc = level.items(&with_role(Role::Wc)).into_iter().map(|(.., room)| room.id);
    with_a_wc.min_by(|a, b| rank(a).total_cmp(&rank(b)).then(a.cmp(b)))
}

/// Where it is enough that one bed or one bathroom meets a rule, drops what was found about the others.
pub fn spare_the_others(level: &Level, judges: &mut [Judge]) {
    // With no WC in it, or nowhere to wash, one room cannot stand for the others.
    let holds = |room: Option<Id>, kinds: &[&str]| {
        level.items(kinds).iter().any(|(.., other)| Some(other.id) == room)
    };
    let bathroom = best_bathroom(level, judges);
    let washing = with_role(Role::Washing);
    let stands_for_all =
        bathroom.is_some() && (holds(bathroom, &washing) || level.items(&washing).is_empty());
    for judge in judges {
        if judge.rule.one_bathroom && stands_for_all {
            judge.findings.retain(|finding| finding.room == bathroom);
        }
        if judge.rule.one {
            judge.findings.order_by_number(|each| each.shortfall());
            judge.findings.truncate(usize::from(judge.passes == 0));
        }
    }
}

pub fn distinct(level: &Level, judges: Vec<Judge>) -> Vec<Finding> {
    let mut all: Vec<(&Rule, Finding)> = judges
        .into_iter()
        .flat_map(|judge| judge.findings.into_iter().map(move |finding| (judge.rule, finding)))
        .collect();
    let breaches = all.iter().filter(|(_, finding)| finding.rule != TOO_CLOSE && finding.room.is_some());
    let mut broken: HashMap<(String, Option<Id>), Severity> = HashMap::new();
    for (_, finding) in breaches {
        let worst = broken.entry((finding.rule.clone(), finding.room)).or_insert(finding.severity);
        *worst = finding.severity.min(*worst);
    }
    all.retain(|(rule, finding)| {
        !rule.unless.iter().any(|other| {
            broken.get(&(other.clone(), finding.room)).is_some_and(|worst| *worst <= finding.severity)
        })
    });

    // A piece of furniture that is in the way of several things is named for the gravest.
    all.order_by_key(|(_, finding)| (finding.severity, matches!(finding.needs, Some(Needs::Zone(_)))));
    let culprit = |finding: &Finding| {
        let is_loose = |id: &Id| level.home.plan().get::<Item>(*id).is_some_and(|item| !item.model().fitted);
        finding.entities.first().copied().filter(|id| finding.rule != TOO_CLOSE && is_loose(id))
    };
    let blocks_a_door = level.unsound.iter().filter(|finding| finding.rule == "door_swing_blocked");
    let blocked: HashSet<&[Id]> = blocks_a_door.map(|finding| &finding.entities[..]).collect();
    let (mut kept, mut named, mut seen): (Vec<Finding>, HashMap<Id, usize>, HashSet<_>) = Default::default();
    for (_, finding) in all {
        let mut pair = finding.entities.clone();
        pair.order_by(|a, b| b.cmp(a));
        if blocked.contains(&pair[..])
            || !seen.insert((finding.rule.clone(), finding.about.clone(), pair, finding.room))
        {
            continue;
        }
        match culprit(&finding).map(|item| *named.entry(item).or_insert(kept.len())) {
            Some(first) if first < kept.len() && matches!(finding.needs, Some(Needs::Zone(_))) => {
                let also = format!(" It also means: {}.", finding.title().to_lowercase().replace("wc", "WC"));
                if !kept[first].message.contains(&also) {
                    kept[first].message += &also;
                }
            }
            _ => kept.push(finding),
        }
    }
    kept
}
