//! One try at a task: without the margin, and then with it and with the doubt in every size.

use super::Status;
use super::places::{Outside, Place};
use super::reasons::{self, Reason};
use super::visit::Visit;
use leeway_measure::chair::{Body, Effort, Goal, MOST_REVERSALS, Path, Pose, Setting, Trip, World};
use leeway_plan::{Id, Vec2};
use std::cell::{Cell, RefCell};

/// Backing farther than this is never a plain pass.
pub(super) const LONGEST_BACKING: f64 = 5000.0;

/// What the rooms of one trial share.
pub struct Learnt {
    /// The poses that may still be tried.
    pub effort: Cell<usize>,
    /// Where the margin was not kept.
    pub squeezes: RefCell<Vec<(Vec2, Reason)>>,
}

#[derive(Clone)]
pub(super) struct Outcome {
    pub status: Status,
    pub reason: Reason,
    pub path: Option<Path>,
    /// The path keeps the margin.
    pub roomy: bool,
}

impl Outcome {
    pub(super) fn stopped(reason: Reason, path: Option<Path>) -> Self {
        Self { status: Status::NoneFound, reason, path, roomy: false }
    }
}

/// The floor with one set of doors open, for the aid with its margin and without.
pub(super) struct Worlds<'a> {
    pub roomy: World<'a>,
    pub bare: World<'a>,
    pub open: Vec<Id>,
    pub outside: Outside<'a>,
}

pub(super) fn is_easy(trip: &Trip) -> bool {
    trip.arrived && trip.path.most_reversals() <= MOST_REVERSALS && trip.path.backing() <= LONGEST_BACKING
}

pub(super) type Starts<'a> = &'a dyn Fn(&World) -> Vec<Pose>;

impl<'a> Visit<'a> {
    pub(super) fn body(&self) -> Body {
        Body::from(&self.profile.aid)
    }

    pub(super) fn world(&self, open: &[Id], frame: Pose, body: Body, cautious: bool) -> World<'a> {
        World::new(self.obstacles, Setting { open: open.to_vec(), cautious }, frame, body)
    }

    pub(super) fn worlds(&self, open: Vec<Id>) -> Worlds<'a> {
        let outside = Outside::new(self.obstacles, self.origin);
        let frame = outside.door;
        let roomy = self.world(&open, frame, self.body().grown(self.profile.margin.into()), true);
        Worlds { roomy, bare: self.world(&open, frame, self.body(), false), open, outside }
    }

    pub(super) fn trip(
        &self,
        world: &World,
        starts: Starts,
        place: &dyn Place,
        effort: Effort,
    ) -> Option<Trip> {
        let (examples, accepts) = (place.examples(world), |pose| place.accepts(world, pose));
        let trip = world.trip(
            &starts(world),
            &Goal::Where { lines: examples.len().min(40), examples, accepts: &accepts },
            effort,
        )?;
        self.learnt.effort.set(self.learnt.effort.get().saturating_sub(trip.tried + 2000));
        Some(trip)
    }

    /// `None` if there is no place for the aid there at all. `tight` is why the margin cannot be kept, if
    /// that is known already.
    pub(super) fn attempt(
        &self,
        worlds: &Worlds,
        search: impl Fn(&World) -> Option<Trip>,
        tight: Option<Reason>,
    ) -> Option<Outcome> {
        let bare = search(&worlds.bare)?;
        // A place that left no margin on the way to one room leaves none on the way to the next.
        let goes_past = |at: Vec2| {
            bare.path.end().at.distance(at) > 2000.0
                && bare.path.samples().iter().any(|[x, y, _]| at.distance(Vec2::new(*x, *y)) < 400.0)
        };
        let tight = tight.or_else(|| {
            self.learnt
                .squeezes
                .borrow()
                .iter()
                .find(|(at, _)| goes_past(*at))
                .map(|(_, reason)| reason.clone())
        });
        let roomy = (bare.arrived && tight.is_none()).then(|| search(&worlds.roomy)).flatten();
        if let Some(trip) = roomy.as_ref().filter(|trip| is_easy(trip)) {
            return Some(Outcome {
                status: Status::Passes,
                reason: Default::default(),
                path: Some(trip.path.clone()),
                roomy: true,
            });
        }
        let held_at = |trip: &Trip| {
            trip.path.worst_turn().filter(|_| trip.arrived).map_or(trip.path.end(), |(_, pose)| pose)
        };
        let squeeze = roomy.as_ref().map(|trip| {
            (held_at(trip), reasons::no_margin(self.home, self.profile, &worlds.bare, held_at(trip)))
        });
        let far_short = squeeze.clone().filter(|_| roomy.as_ref().is_some_and(|trip| trip.left > 1500.0));
        self.learnt.squeezes.borrow_mut().extend(far_short.map(|(pose, reason)| (pose.at, reason)));
        let trips = [Some(bare), roomy.filter(|trip| trip.arrived)];
        let trip = trips
            .into_iter()
            .flatten()
            .min_by_key(|trip| (!trip.arrived, !is_easy(trip), trip.path.most_reversals()))?;
        let (words, stop) = reasons::spot(self.home, &worlds.bare, held_at(&trip));
        let reason = match trip.path.most_reversals() {
            _ if !trip.arrived => {
                let why = format!(
                    "No way was found. It comes to a stop {words}, about {:.1} m short.",
                    (trip.left / 1000.0).max(0.1)
                );
                return Some(Outcome::stopped((why, Some(stop)), Some(trip.path)));
            }
            ..=MOST_REVERSALS if !is_easy(&trip) => (
                format!("No place to turn was found, so it backs for {:.1} m.", trip.path.backing() / 1000.0),
                None,
            ),
            ..=MOST_REVERSALS => (tight.or(squeeze.map(|(_, reason)| reason))).unwrap_or_else(|| {
                reasons::no_margin(self.home, self.profile, &worlds.bare, trip.path.end())
            }),
            count => (format!("It takes {count} reversals {words}."), Some(stop)),
        };
        Some(Outcome { status: Status::Tight, reason, path: Some(trip.path), roomy: false })
    }
}
