//! Finds one small change that resolves a finding, by trying it on a copy of the plan.

use crate::moves::{call, candidates};
use leeway_plan::geometry::vec;
use leeway_plan::{Entity, Home, Id, Item, Opening, Source};
use leeway_rules::{Finding, Fix, Pack, Report, Severity, TOO_CLOSE};
use serde_json::{Value, json};
use std::collections::HashMap;

/// A try costs about as much as the plan has entities, and more for crowded rooms. This much may be spent on one report.
const EFFORT: usize = 150_000;
/// A check of the whole plan costs about this many tries of one rule.
const WHOLE_CHECK: usize = 8;
const MOST_WHOLE_CHECKS: usize = 12;

/// Spends a fixed effort, however many findings it is asked about.
pub struct Fixer<'a> {
    home: &'a Home,
    pack: &'a Pack,
    report: &'a Report,
    tries: usize,
}

impl<'a> Fixer<'a> {
    pub fn new(home: &'a Home, pack: &'a Pack, report: &'a Report) -> Self {
        let mut crowds = HashMap::new();
        home.plan().all::<Item>().for_each(|(_, item)| {
            *crowds
                .entry((item.level, home.floor_of(item.level).room_position(vec(item.at))))
                .or_insert(0_usize) += 1
        });
        let cost = home.plan().slots.len() + crowds.values().map(|items| items * items / 16).sum::<usize>();
        Self { home, pack, report, tries: (EFFORT / cost).max(2 * WHOLE_CHECK) }
    }

    fn after(&self, changes: &[(Id, Entity)]) -> Home {
        crate::search::changed(self.home, changes.iter().cloned())
    }

    /// A door that is being widened may as well be as wide as the route, or give the person's own aid
    /// its margin, if that brings no new finding.
    fn wider(&mut self, finding: &Finding, fix: &Fix) -> Option<Fix> {
        let door = self
            .home
            .aperture(*finding.entities.first().filter(|_| finding.rule == "door_clear_width")?)
            .filter(|door| door.opening.leaves() == 1)?;
        let (profile, least) = (self.home.plan().profile(), finding.required as i32);
        let for_the_aid = profile.aid.width + 2 * profile.margin + 10;
        let as_the_route =
            Some(self.pack.route_width() as i32).filter(|route| (for_the_aid..least + 150).contains(route));
        let at = leeway_plan::json::convert(&fix.args["at"]).ok()?;
        let clear =
            as_the_route.into_iter().chain([for_the_aid]).filter(|clear| *clear > least).find(|clear| {
                self.tries = self.tries.saturating_sub(WHOLE_CHECK);
                let opening = Opening {
                    at,
                    width: clear + door.opening.loss(),
                    source: Source::Typed,
                    ..door.opening.clone()
                };
                Report::new(&self.after(&[(door.id, opening.into())]), self.pack)
                    .beyond(self.report)
                    .is_empty()
            })?;
        let mut wider = fix.clone();
        wider.args["clear_width"] = json!(clear);
        Some(wider)
    }

    /// The least trouble that resolves it and brings no new finding or, failing that, no new error.
    pub fn fix(&mut self, finding: &Finding) -> Option<Fix> {
        match &finding.fix {
            Some(_) if finding.entities.first().is_some_and(|id| self.home.plan().is_locked(*id)) => {}
            known if finding.rule == TOO_CLOSE || self.tries < WHOLE_CHECK => return known.clone(),
            // The shortest way out of a collision may be into somebody's way, so that is tried like any move.
            Some(known) if finding.clause.is_some() || known.tool != "edit_item" => {
                return self.wider(finding, known).or(Some(known.clone()));
            }
            _ => {}
        }
        self.tries -= WHOLE_CHECK;
        let (home, mut best, mut whole_checks) = (self.home, None, 0..MOST_WHOLE_CHECKS);
        let by_its_rule =
            |home: &Home| finding.clause.as_ref().map(|clause| Report::breaches(home, self.pack, clause).0);
        let before = by_its_rule(home);
        for candidate in candidates(home, finding, false) {
            let Some(left) = self.tries.checked_sub(1) else { break };
            self.tries = left;
            let changed = self.after(&candidate.changes);
            if before.is_some() && by_its_rule(&changed) >= before {
                continue;
            }
            if whole_checks.next().is_none() {
                break;
            }
            self.tries = self.tries.saturating_sub(WHOLE_CHECK);
            let after = Report::new(&changed, self.pack);
            let introduced = after.beyond(self.report);
            let is_no_better = |new: &&Finding| new.severity == Severity::Error || new.rule == finding.rule;
            if after.findings.iter().all(|other| other.identity() != finding.identity())
                && !introduced.iter().any(is_no_better)
                && after.worsened(self.report, [self.home, &changed]).is_empty()
            {
                if introduced.is_empty() || best.is_none() {
                    best = Some(candidate);
                }
                if introduced.is_empty() {
                    break;
                }
            }
        }
        let mut calls: Vec<Fix> =
            best?.changes.iter().map(|(id, entity)| call(home, *id, entity)).collect::<Option<_>>()?;
        match calls.len() {
            1 => calls.pop(),
            _ => Some(Fix {
                tool: "apply_batch".to_owned(),
                args: Value::from_iter([("calls", json!(calls))]),
            }),
        }
    }
}
