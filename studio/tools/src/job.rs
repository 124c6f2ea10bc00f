//! Searches that take too long for the page's own thread. A job carries its plan with it, so it can
//! run anywhere.

use crate::Studio;
use leeway_layout::{Bench, Brief, Fixer, Furnish, Impossible, Proposal, Remedies, Repair, Seating};
use leeway_measure::Obstacles;
use leeway_measure::chair::{self, Body, Spot};
use leeway_plan::geometry::vec;
use leeway_plan::order::map_of;
use leeway_plan::plan::Slot;
use leeway_plan::{Aid, Entity, Home, Id, Plan, Point, Profile, Underlay};
use leeway_rules::trial::{Answer, Status};
use leeway_rules::{Pack, Report, Severity, Trial, Verdict};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum End {
    Point(Point),
    Room(Id),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Ask {
    /// With the trial, if that is known already.
    Review {
        pack: String,
        trial: Option<Trial>,
    },
    Trip {
        level: Id,
        ends: [End; 2],
        body: Body,
    },
    /// One room's tasks with their paths: with no room, those of the room that fares worst.
    Visit {
        profile: Profile,
        room: Option<Id>,
    },
    Compare,
    /// The good spot nearest to a bad one.
    Nearest(crate::tools::explaining::ExplainPlacement),
    Repair(Repair),
    Furnish(Furnish),
    Generate(Brief),
    Seat(Seating),
    /// For a page that has no renderer.
    Drawing(Id, leeway_plan::Units),
}

/// All that is known of a plan: its findings with their fixes, and how the person's aid fares.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub pack: String,
    pub report: Report,
    pub trial: Trial,
    pub reachable_percent: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Trip {
    pub passes: bool,
    pub reversals: usize,
    pub most_at_one_turn: usize,
    pub path: Vec<[f64; 3]>,
    pub short_by: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub pack: String,
    pub title: String,
    pub verdict: Verdict,
    pub score: u32,
    pub errors: usize,
    pub first_error: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// The person's own aid comes first.
    pub aids: Vec<(Verdict, Trial)>,
    pub packs: Vec<Standing>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Found {
    Review(Review),
    Trip(Trip),
    Visit(Vec<Answer>),
    Compare(Comparison),
    Nearest(Option<Point>),
    Remedies(Remedies),
    Proposal(Result<Proposal, Impossible>),
    Drawing(String),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Job {
    edition: u64,
    slots: BTreeMap<Id, Slot>,
    ask: Ask,
}

/// What a job found, and which state of the plan that is true of.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Done {
    pub(crate) edition: u64,
    pub(crate) found: Found,
}

impl Done {
    pub fn svg(&self) -> Option<&str> {
        if let Found::Drawing(svg) = &self.found { Some(svg) } else { None }
    }
}

impl Studio {
    pub(crate) fn job(&self, ask: Ask) -> Job {
        self.job_on(self.home.plan(), ask)
    }

    pub(crate) fn job_on(&self, plan: &Plan, ask: Ask) -> Job {
        let light = |(id, slot): (&Id, &Slot)| match slot.live()? {
            Entity::Underlay(underlay) => Some((
                *id,
                Slot::new(Underlay { picture: "".into(), snaps: Default::default(), ..underlay.clone() }),
            )),
            _ => Some((*id, slot.clone())),
        };
        Job { edition: self.edition(), slots: map_of(plan.slots.iter().filter_map(light)), ask }
    }

    /// The job that the verdict is waiting for, if it is.
    pub fn review_job(&self) -> Option<Job> {
        let pack = Pack::of(self.home.plan()).name.clone();
        self.review.is_none().then(|| self.job(Ask::Review { pack, trial: None }))
    }

    /// Draws the level that is on screen.
    pub fn drawing_job(&self, units: leeway_plan::Units) -> Job {
        self.job(Ask::Drawing(self.view.level(&self.home), units))
    }

    /// Keeps a review, unless the plan has changed since it was begun.
    pub fn keep(&mut self, done: Done) {
        if let Found::Review(review) = done.found
            && done.edition == self.edition()
            && review.pack == Pack::of(self.home.plan()).name
        {
            self.review = Some(review);
        }
    }
}

fn review(home: &Home, pack: &Pack, trial: Option<Trial>) -> Review {
    let found = Report::new(home, pack);
    let (mut report, mut fixer) = (found.clone(), Fixer::new(home, pack, &found));
    report.findings.iter_mut().for_each(|finding| finding.fix = fixer.fix(finding));
    let trial = trial.unwrap_or_else(|| Trial::new(home, home.plan().profile()));
    Review {
        pack: pack.name.clone(),
        report,
        trial,
        reachable_percent: leeway_rules::reachable_percent(home, pack),
    }
}

fn trip(home: &Home, level: Id, ends: [End; 2], body: Body) -> Option<Trip> {
    let [from, to] = ends.map(|end| match end {
        End::Point(at) => Some(Spot::Point(vec(at))),
        End::Room(id) => home.room(id).map(Spot::Room),
    });
    let chair::Trip { path, arrived, left, .. } =
        chair::between(&Obstacles::new(home.plan(), &home.floor_of(level)), from?, to?, body)?;
    Some(Trip {
        passes: arrived,
        reversals: path.reversals(),
        most_at_one_turn: path.most_reversals(),
        path: path.samples(),
        short_by: (!arrived).then_some(left as i32),
    })
}

fn compare(home: &Home) -> Comparison {
    let packs = Pack::all().iter().filter(|pack| pack.is_for_venues == Pack::of(home.plan()).is_for_venues);
    let (profile, reports) = (home.plan().profile(), packs.map(|pack| (pack, Report::new(home, pack))));
    let reports: Vec<(&Pack, Report)> = reports.collect();
    let facts = reports.first().map_or(&[][..], |(_, report)| report.missing_facts());
    let fares = |aid: &Aid| {
        let trial = Trial::new(home, &Profile { aid: aid.clone(), ..profile.clone() });
        (Verdict::of(trial.fails(), &[facts, &trial.missing()].concat()), trial)
    };
    let standing = |(pack, report): &(&Pack, Report)| Standing {
        pack: pack.name.clone(),
        title: pack.title.clone(),
        verdict: report.verdict(),
        score: report.score,
        errors: report.count(Severity::Error),
        first_error: report
            .findings
            .first()
            .filter(|first| first.severity == Severity::Error)
            .map(|first| first.message.clone()),
    };
    let others = Aid::presets().iter().filter(|aid| **aid != profile.aid);
    Comparison {
        aids: [&profile.aid].into_iter().chain(others).map(fares).collect(),
        packs: reports.iter().map(standing).collect(),
    }
}

impl Job {
    /// `progress` hears how much of a long search is done, from 0 to 1.
    pub fn run(self, progress: &dyn Fn(f64)) -> Done {
        let bench = Bench { apply: &crate::edit::applied, progress };
        let home = Home::new(Plan { slots: self.slots });
        let found = match self.ask {
            Ask::Review { pack, trial } => {
                Found::Review(review(&home, Pack::find(&pack).unwrap_or(Pack::of(home.plan())), trial))
            }
            Ask::Trip { level, ends, body } => {
                Found::Trip(trip(&home, level, ends, body).unwrap_or_default())
            }
            Ask::Visit { profile, room } => {
                let worst = || {
                    let answers = Trial::new(&home, &profile)
                        .answers
                        .into_iter()
                        .filter(|answer| answer.status != Status::NotFinished);
                    answers
                        .rev()
                        .max_by_key(|answer| (answer.needed, answer.status))
                        .map(|answer| answer.room)
                };
                Found::Visit(
                    room.or_else(worst)
                        .map_or_else(Vec::new, |room| Trial::of_rooms(&home, &profile, Some(room)).answers),
                )
            }
            Ask::Drawing(level, units) => {
                Found::Drawing(leeway_draw::svg::svg(home.plan(), &home.floor_of(level), units))
            }
            Ask::Nearest(asked) => {
                Found::Nearest(asked.nearest(&Studio::around(&home, home.plan().next_number())))
            }
            Ask::Compare => Found::Compare(compare(&home)),
            Ask::Repair(repair) => Found::Remedies(repair.run(&home, bench)),
            Ask::Furnish(furnish) => Found::Proposal(furnish.run(&home, bench)),
            Ask::Generate(brief) => Found::Proposal(brief.run(&home, bench)),
            Ask::Seat(seating) => Found::Proposal(seating.run(&home, bench)),
        };
        Done { edition: self.edition, found }
    }
}
