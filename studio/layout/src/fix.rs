//! Finds one small change that resolves a finding, by trying it on a copy of the plan.

use crate::place_in_room;
use leeway_measure::Obstacles;
use leeway_measure::contact::contacts;
use leeway_plan::catalogue::Tuck;
use leeway_plan::diff::Change;
use leeway_plan::geometry::{point, tidy_degrees, vec};
use leeway_plan::plan::Slot;
use leeway_plan::{Aperture, Bounds, Diff, Entity, Home, Id, Item, Opening, Source, Vec2};
use leeway_rules::{Finding, Fix, Needs, Pack, Report, Severity, TOO_CLOSE};
use serde_json::{Value, json};
use std::collections::HashMap;

/// A try costs about as much as the plan has entities, and more for crowded rooms. This much may be spent on one report.
const EFFORT: usize = 150_000;
/// A check of the whole plan costs about this many tries of one rule.
const WHOLE_CHECK: usize = 8;
const MOST_WHOLE_CHECKS: usize = 12;
const SHIFTS: [f64; 12] =
    [30.0, 60.0, 100.0, 150.0, 200.0, 300.0, 400.0, 550.0, 750.0, 1000.0, 1400.0, 2000.0];

struct Candidate {
    /// About how much trouble it is, in millimetres that a chair could be moved for the same.
    trouble: f64,
    changes: Vec<(Id, Entity)>,
}

fn item_moves(obstacles: &Obstacles, id: Id, item: &Item) -> Vec<Candidate> {
    let (floor, rect, model) = (obstacles.floor, item.rect(), item.model());
    let Some(room) = floor.room_at(rect.centre).filter(|_| item.kind != "column" && item.climb().is_none())
    else {
        return Vec::new();
    };
    // A table takes its chairs along.
    let is_at_it = |other: &Item| {
        model.tuck == Some(Tuck::Table)
            && other.model().tuck == Some(Tuck::Seat)
            && other.rect().touches(&rect.grown(150.0))
    };
    let mut group: Vec<(Id, &Item)> =
        obstacles.items_near(rect.bounds().grown(300.0)).filter(|(_, other)| is_at_it(other)).collect();
    group.sort_by_key(|(id, _)| *id);
    group.insert(0, (id, item));
    let is_free = |(id, moved): &(Id, Item)| {
        room.shape.contains(vec(moved.at))
            && contacts(obstacles, Some(*id), moved)
                .iter()
                .all(|contact| group.iter().any(|(own, _)| *own == contact.other))
    };
    let candidate = |moved: Vec<(Id, Item)>| {
        let trouble = vec(moved[0].1.at).distance(rect.centre) + if model.fitted { 5000.0 } else { 0.0 };
        moved.iter().all(is_free).then(|| Candidate {
            trouble,
            changes: moved.into_iter().map(|(id, item)| (id, item.into())).collect(),
        })
    };
    let shifted = |by: Vec2| -> Vec<(Id, Item)> {
        group
            .iter()
            .map(|(id, item)| (*id, Item { at: point(vec(item.at) + by), ..(*item).clone() }))
            .collect()
    };
    // What stands against a wall slides along it.
    let ways = (0..8)
        .step_by(if model.against_wall { 4 } else { 1 })
        .map(|eighth| leeway_plan::geometry::direction(item.rotation + 45.0 * f64::from(eighth)));
    let pushed = |from: Vec2, way: Vec2| {
        let farther = |by: Vec2, stride: f64| {
            let next = std::iter::successors(Some(by + way * stride), |by| Some(*by + way * stride)).take(30);
            next.take_while(|by| shifted(*by).iter().all(is_free)).last().unwrap_or(by)
        };
        [200.0, 40.0, 10.0].into_iter().fold(from, farther)
    };
    // As far as it goes, and from there into either corner.
    let aside = |way: Vec2| {
        let first = pushed(Vec2::ZERO, way);
        [first].into_iter().chain(
            [way.perp(), -way.perp()]
                .into_iter()
                .filter(|_| !model.against_wall)
                .map(move |turn| pushed(first, turn)),
        )
    };
    let slides = ways
        .clone()
        .flat_map(|way| SHIFTS.map(|by| way * by))
        .chain(ways.step_by(if model.against_wall { 1 } else { 2 }).flat_map(aside));
    let slides = slides.filter(|by| *by != Vec2::ZERO).map(shifted);
    let is_astray =
        model.against_wall && room.shape.depth(rect.plan_from_local(Vec2::Y * (rect.half.y + 100.0))) > 0.0;
    let mut plan = obstacles.plan.clone();
    plan.slots.remove(&id);
    let elsewhere = (group.len() == 1 && !model.fitted)
        .then(|| place_in_room(&Obstacles::new(&plan, floor), room, item, false))
        .flatten();
    // It may only be facing the wrong way.
    let turned = |by: f64| vec![(id, Item { rotation: tidy_degrees(item.rotation + by), ..item.clone() })];
    let turns = [180.0, 90.0, 270.0].into_iter().filter(|_| group.len() == 1 && is_astray).map(turned);
    slides.chain(turns).chain(elsewhere.map(|moved| vec![(id, moved)])).filter_map(candidate).collect()
}

fn door_changes(door: &Aperture) -> Vec<Candidate> {
    let Opening { swing, hinge, entrance, .. } = door.opening;
    let changed = |trouble, opening: Opening| Candidate { trouble, changes: vec![(door.id, opening.into())] };
    let hangings = [
        (3000.0, swing, hinge.other()),
        (3100.0, swing.other(), hinge.other()),
        (3200.0, swing.other(), hinge),
    ];
    let rehung = (hangings.into_iter().filter(|(_, to, _)| door.is_door() && (*to == swing || !entrance)))
        .map(|(trouble, swing, hinge)| changed(trouble, Opening { swing, hinge, ..door.opening.clone() }));
    let slid = SHIFTS[..9]
        .iter()
        .flat_map(|by| [*by, -by])
        .filter(|by| (door.run[0]..=door.run[1]).contains(&(by + door.rect.half.x.copysign(*by))));
    let moved =
        |by: f64| Opening { at: point(vec(door.opening.at) + door.rect.axis * by), ..door.opening.clone() };
    rehung.chain(slid.map(|by| changed(10_000.0 + by.abs(), moved(by)))).collect()
}

fn candidates(home: &Home, finding: &Finding) -> Vec<Candidate> {
    let level = finding.room.iter().chain(&finding.entities).find_map(|id| home.level_of(*id));
    let floor = home.floor_of(level.unwrap_or(home.plan().entrance_level()));
    let obstacles = Obstacles::new(home.plan(), &floor);
    let mut suspects = finding.entities.clone();
    // What is in the way of a turning space is whatever stands near the best place for one.
    if let Some(needs) = finding.needs.filter(|_| finding.entities.first() == finding.room.as_ref()) {
        let bounds = match needs {
            Needs::Circle { at, diameter } => Bounds::at(vec(at)).grown(f64::from(diameter) * 0.75),
            Needs::Zone(corners) => Bounds::of(corners.map(vec)).grown(300.0),
        };
        let mut near: Vec<Id> = obstacles.standing_near(bounds).map(|(id, _)| id).collect();
        near.sort_unstable();
        near.dedup();
        suspects.extend(near.into_iter().take(12));
    }
    let changes = |id: Id| match (home.plan().get(id), floor.aperture(id)) {
        (Some(item), _) => item_moves(&obstacles, id, item),
        (_, Some(door)) if door.is_way() => door_changes(door),
        _ => Vec::new(),
    };
    let known = finding.fix.as_ref().zip(finding.entities.first()).and_then(|(fix, id)| {
        let item = Item {
            at: serde_json::from_value(fix.args["at"].clone()).ok()?,
            ..home.plan().get::<Item>(*id)?.clone()
        };
        Some(Candidate { trouble: 0.0, changes: vec![(*id, item.into())] })
    });
    let mut all: Vec<Candidate> = suspects.into_iter().flat_map(changes).chain(known).collect();
    all.retain(|candidate| candidate.changes.iter().all(|(id, _)| !home.plan().is_locked(*id)));
    all.sort_by(|a, b| a.trouble.total_cmp(&b.trouble));
    all
}

fn call(home: &Home, id: Id, entity: &Entity) -> Option<Fix> {
    let (tool, args) = match (entity, home.aperture(id)) {
        (Entity::Item(item), _) => {
            ("edit_item", json!({"item": id, "at": item.at, "rotation": item.rotation}))
        }
        (Entity::Opening(opening), Some(old)) if opening.at != old.opening.at => {
            ("edit_opening", json!({"opening": id, "at": opening.at}))
        }
        (Entity::Opening(opening), Some(old)) => {
            let side = old.rect.plan_from_local(Vec2::Y * (old.rect.half.y + 40.0) * opening.swing.sign());
            ("edit_opening", json!({"opening": id, "opens_into": point(side), "hinge": opening.hinge}))
        }
        _ => return None,
    };
    Some(Fix { tool: tool.to_owned(), args })
}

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
        let change = |(id, entity): &(Id, Entity)| {
            (*id, Change { before: None, after: Some(Slot::new(entity.clone())) })
        };
        self.home.after(&Diff(changes.iter().map(change).collect()))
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
        let at = serde_json::from_value(fix.args["at"].clone()).ok()?;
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
            |home: &Home| finding.clause.as_ref().map(|clause| Report::breaches(home, self.pack, clause));
        let before = by_its_rule(home);
        for candidate in candidates(home, finding) {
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
