//! Finds up to three ways to make a home work, each the least work within its own limits.

mod goal;
mod steps;

pub use steps::Step;

use crate::search::{Bench, Referee};
use goal::{State, TASK};
use leeway_plan::Order;
use leeway_plan::prices::Work;
use leeway_plan::{Diff, Home, Id, Wall, words};
use leeway_rules::{Finding, Fix, Pack, Report, Severity};
use serde::{Deserialize, Serialize};

/// A check costs about as much as the plan has entities. This much may be spent on one option.
const EFFORT: usize = 110_000;
/// The chair search costs about this many checks.
const TRIAL: usize = 25;
/// How many steps of one sort of work are tried on one fault, and how many of them are followed up.
const MOST_TRIED: usize = 60;
const MOST_FOLLOWED: usize = 4;
const MOST_FAULTS: usize = 60;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Repair {
    pub pack: String,
    /// Unless it is said, the aid's turn comes once the pack has no error.
    pub is_for_the_aid: Option<bool>,
    pub may_remove: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remedy {
    pub steps: Vec<Step>,
    pub resolves: Vec<String>,
    pub remains: Vec<String>,
    /// The warnings that it brings. It brings no error.
    pub warnings: Vec<String>,
    /// The tasks that the person's aid still does not plainly pass.
    pub tasks_left: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Remedies {
    pub is_for_the_aid: bool,
    pub faults: Vec<String>,
    /// The least work first.
    pub options: Vec<Remedy>,
}

impl Remedy {
    pub fn effort(&self) -> u32 {
        effort(&self.steps)
    }

    pub fn calls(&self) -> Vec<Fix> {
        self.steps.iter().flat_map(|step| step.calls.clone()).collect()
    }

    pub fn summary(&self) -> String {
        let more = if self.steps.len() > 6 {
            format!(", and {}", words::count(self.steps.len() - 6, "more step"))
        } else {
            String::new()
        };
        self.steps.iter().take(6).map(|step| &*step.says).collect::<Vec<_>>().join(". ") + &more + "."
    }
}

fn effort(steps: &[Step]) -> u32 {
    steps.iter().map(|step| step.work.effort()).sum()
}

/// Some steps, and where they lead.
type Way = (Vec<Step>, State);

struct Mender<'a> {
    bench: Bench<'a>,
    pack: &'a Pack,
    start: &'a State,
    /// Of the plan's own pack, if the repair is for another.
    own: Option<&'a Referee<'a>>,
    is_for_the_aid: bool,
    door_widths: Vec<i32>,
    allows: &'a dyn Fn(&Step) -> bool,
    checks: usize,
}

impl Mender<'_> {
    fn spend(&mut self, checks: usize) -> Option<()> {
        self.checks = self.checks.checked_sub(checks)?;
        Some(())
    }

    fn applied(&mut self, home: &Home, step: &Step) -> Option<Home> {
        self.spend(1)?;
        let after = (self.bench.apply)(home, &step.calls)?;
        // A wall takes its neighbours' ends along, and can open one room into another.
        let moves_the_outside = || {
            let walls = Diff::between(home.plan(), after.plan())
                .0
                .into_keys()
                .filter_map(|id| home.plan().get::<Wall>(id));
            { walls }.any(|wall| steps::is_outside(&home.floor_of(wall.level), wall))
        };
        (step.work != Work::MoveWall
            || (home.rooms().count() == after.rooms().count() && !moves_the_outside()))
        .then_some(after)
    }

    /// Nothing, if it breaks a rule of the person's or the effort is spent.
    fn judged(&mut self, home: Home, before: &State) -> Option<State> {
        self.spend(2)?;
        let state = State::new(home, self.pack);
        if !state.report.worsened(&self.start.report, [&self.start.home, &state.home]).is_empty() {
            return None;
        }
        if self.own.is_some_and(|own| !own.harm(&state.home).is_ok_and(|harm| harm.errors.is_empty())) {
            return None;
        }
        if !self.is_for_the_aid {
            return Some(state);
        }
        // The chair search is too dear to spend on what brings an error anyway.
        state.beyond(before).is_empty().then_some(())?;
        self.spend(TRIAL)?;
        Some(state.with_the_aid())
    }

    /// Mends the faults that `way` has brought beyond those of `before`.
    fn clear_up(&mut self, mut way: Way, before: &State, target: &Finding, depth: usize) -> Option<Way> {
        for _ in 0..3 {
            let Some(next) = way.1.same_as(target).cloned().or(way.1.beyond(before).into_iter().next())
            else {
                return Some(way);
            };
            let (steps, state) = self.mend(&way.1, &next, depth)?;
            way = ([way.0, steps].concat(), state);
        }
        (way.1.same_as(target).is_none() && way.1.beyond(before).is_empty()).then_some(way)
    }

    /// The least work found that resolves one fault and brings no other. With `depth`, a step may bring
    /// faults, or only help, if further steps make up for it.
    fn mend(&mut self, state: &State, fault: &Finding, depth: usize) -> Option<Way> {
        let mut steps = steps::steps(&state.home, fault, &self.door_widths);
        steps.retain(self.allows);
        let by_its_rule =
            |home: &Home, pack| fault.clause.as_ref().map(|clause| Report::breaches(home, pack, clause));
        let (before, mut best): (_, Option<Way>) = (by_its_rule(&state.home, self.pack), None);
        for sort in steps.chunk_by(|a, b| a.work == b.work) {
            if best.as_ref().is_some_and(|(known, _)| effort(known) <= sort[0].work.effort()) {
                break;
            }
            let mut partly: Vec<((usize, usize, i64), Way)> = Vec::new();
            // Each try of a task is dear, so its tries are spread over the small moves and the large.
            let most = if fault.rule == TASK { 8 } else { MOST_TRIED };
            for step in sort.iter().step_by(sort.len().div_ceil(most)) {
                let Some(home) = self.applied(&state.home, step) else { continue };
                if before.is_some() && by_its_rule(&home, self.pack) >= before {
                    continue;
                }
                let Some(after) = self.judged(home, state) else { continue };
                let left = after.same_as(fault).map(|same| (same.required - same.measured).abs() as i64);
                let faults = after.beyond(state).len() + usize::from(left.is_some());
                let warnings = after
                    .report
                    .beyond(&state.report)
                    .iter()
                    .filter(|new| new.severity == Severity::Warning)
                    .count();
                if faults <= 2 && (left.is_none() || fault.rule != TASK) {
                    partly.push((
                        (faults, if faults == 0 { warnings } else { 0 }, left.unwrap_or(0)),
                        (vec![step.clone()], after),
                    ));
                }
                if faults + warnings == 0 || partly.iter().filter(|(rank, _)| rank.0 == 0).count() >= 6 {
                    break;
                }
            }
            partly.order_by_key(|(rank, _)| *rank);
            let followed =
                partly.into_iter().take(MOST_FOLLOWED).filter(|(rank, _)| rank.0 == 0 || depth > 0);
            let found =
                { followed }.find_map(|(_, way)| self.clear_up(way, state, fault, depth.saturating_sub(1)));
            best = best.into_iter().chain(found).min_by_key(|(steps, _)| effort(steps));
        }
        best
    }

    fn replayed(&mut self, steps: &[Step]) -> Option<State> {
        let home = steps.iter().try_fold(self.start.home.clone(), |home, step| self.applied(&home, step))?;
        self.judged(home, self.start)
    }

    /// Goes over the faults with single steps, and then with more.
    fn run(&mut self, mut way: Way, heard: &dyn Fn(f64)) -> Way {
        let checks = self.checks;
        for depth in [0, 1] {
            let mut faults: Vec<Finding> = way
                .1
                .faults
                .iter()
                .filter(|fault| (fault.rule == TASK) == self.is_for_the_aid)
                .cloned()
                .collect();
            // A door's width decides its swing, and so what else has to move.
            faults.order_by_key(|fault| fault.rule != "door_clear_width");
            faults.truncate(MOST_FAULTS);
            for (done, fault) in faults.iter().enumerate() {
                let Some(fault) = way.1.same_as(fault).cloned() else { continue };
                // No one fault may use up what the others need.
                let kept = self.checks - (2 * self.checks / (faults.len() - done + 1)).min(self.checks);
                self.checks -= kept;
                // A door that wants widening often wants rehanging too, which is still less work than most.
                if let Some((steps, state)) =
                    self.mend(&way.1, &fault, depth.max(usize::from(faults.len() <= 6)))
                {
                    way = ([way.0, steps].concat(), state);
                }
                self.checks += kept;
                heard(1.0 - self.checks as f64 / checks as f64);
            }
        }
        way
    }

    /// Drops each step that later ones have made needless.
    fn pruned(&mut self, (mut steps, mut state): Way) -> Way {
        self.checks = if self.is_for_the_aid { 8 * TRIAL } else { 600 };
        for position in (0..steps.len()).rev() {
            let fewer = [&steps[..position], &steps[position + 1..]].concat();
            if let Some(without) = self.replayed(&fewer).filter(|without| without.beyond(&state).is_empty()) {
                (steps, state) = (fewer, without);
            }
        }
        (steps, state)
    }
}

fn messages<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Vec<String> {
    findings.into_iter().take(100).map(|finding| finding.message.clone()).collect()
}

/// What makes two options really different: not how far a thing goes, but what is done to which.
fn gist(steps: &[Step]) -> std::collections::BTreeSet<(u32, Id)> {
    steps.iter().map(|step| (step.work as u32, step.entity)).collect()
}

impl Repair {
    pub fn run(&self, home: &Home, bench: Bench) -> Remedies {
        let pack = Pack::find(&self.pack).unwrap_or(Pack::of(home.plan()));
        let mut start = State::new(home.clone(), pack);
        let is_for_the_aid = self.is_for_the_aid.unwrap_or(start.faults.is_empty());
        if is_for_the_aid {
            start = start.with_the_aid();
        }
        let own = Some(Pack::of(home.plan()))
            .filter(|own| own.name != pack.name)
            .map(|own| Referee::new(home, &[own]));
        let profile = home.plan().profile();
        let mut door_widths = vec![
            pack.route_width() as i32,
            profile.aid.width + 2 * profile.margin + 10,
            profile.aid.width + 250,
        ];
        door_widths.order();
        let checks = (EFFORT / home.plan().slots.len().max(40)).max(60);
        let wanted = |state: &State| -> Vec<Finding> {
            state.faults.iter().filter(|fault| (fault.rule == TASK) == is_for_the_aid).cloned().collect()
        };
        let may = |step: &Step| self.may_remove || step.work != Work::RemoveFurniture;
        let mut ways: Vec<Way> = Vec::new();
        // The least work; then with no builder; then, twice, without the gravest step of those before.
        for round in 0..4 {
            let gravest = |(steps, _): &Way| {
                steps.iter().rev().max_by_key(|step| step.work.effort()).map(|step| (step.work, step.entity))
            };
            let barred: Vec<(Work, Id)> = match round {
                2 => ways.first().and_then(gravest).into_iter().collect(),
                3 => ways
                    .iter()
                    .take(1)
                    .flat_map(|(steps, _)| steps)
                    .map(|step| (step.work, step.entity))
                    .collect(),
                _ => Vec::new(),
            };
            let is_needless = match (round, ways.first()) {
                (0, _) => wanted(&start).is_empty(),
                (_, None) => true,
                (1, Some((steps, _))) => !steps.iter().any(|step| step.work.needs_a_builder()),
                _ => ways.len() >= 3 && !wanted(&ways[0].1).is_empty(),
            };
            if is_needless {
                continue;
            }
            let allows = |step: &Step| {
                may(step)
                    && !(round == 1 && step.work.needs_a_builder())
                    && !barred.contains(&(step.work, step.entity))
            };
            let mut mender = Mender {
                bench,
                pack,
                start: &start,
                own: own.as_ref(),
                is_for_the_aid,
                door_widths: door_widths.clone(),
                allows: &allows,
                checks,
            };
            let heard = |share: f64| (bench.progress)((f64::from(round) + share) / 4.0);
            let mut way = mender.run((Vec::new(), start.clone()), &heard);
            if round == 3 {
                (mender.allows, mender.checks) = (&may, checks / 2);
                way = mender.run(way, &|_| {});
            }
            let way = mender.pruned(way);
            if !way.0.is_empty()
                && way.1.beyond(&start).is_empty()
                && ways.iter().all(|known| gist(&known.0) != gist(&way.0))
            {
                ways.push(way);
            }
        }
        // Half a repair is offered only where no whole one was found.
        if ways.iter().any(|(_, state)| wanted(state).is_empty()) {
            ways.retain(|(_, state)| wanted(state).is_empty());
        }
        ways.order_by_key(|(steps, _)| effort(steps));
        let remedy = |(steps, state): Way| {
            let resolved =
                wanted(&start).into_iter().filter(|fault| state.same_as(fault).is_none()).collect::<Vec<_>>();
            let tasks = if is_for_the_aid { wanted(&state) } else { goal::hindrances(&state.home) };
            Remedy {
                steps,
                resolves: messages(&resolved),
                remains: messages(state.faults.iter().filter(|fault| fault.rule != TASK)),
                warnings: messages(
                    state
                        .report
                        .beyond(&start.report)
                        .into_iter()
                        .filter(|new| new.severity == Severity::Warning),
                ),
                tasks_left: messages(&tasks),
            }
        };
        Remedies {
            is_for_the_aid,
            faults: messages(&wanted(&start)),
            options: ways.into_iter().take(3).map(remedy).collect(),
        }
    }
}
