//! Makes a furnished home from a brief: draws many sketches by lot, builds the best few, and lets the checker choose.

mod build;
mod sketch;

use crate::furnish::Furnisher;
use crate::search::{Bench, Impossible, Proposal, Referee, adding};
use build::Lie;
use fastrand::Rng;
use leeway_plan::Order;
use leeway_plan::{Home, Room, RoomKind, words};
use leeway_rules::trial::Status;
use leeway_rules::{Fix, Pack, Trial};
use serde::{Deserialize, Serialize};
use sketch::{Programme, Sketch};

const SKETCHES: usize = 4000;
/// How many sketches are built and furnished before the best so far is taken.
const MOST_BUILT: usize = 5;
/// The chair search is the dearest part, so fewer are built for its sake alone.
const MOST_BUILT_FOR_THE_AID: usize = 3;
/// With a little to spare over the 1500 mm that is promised.
const TURNING_CIRCLE: f64 = 1530.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Brief {
    pub bedrooms: u32,
    pub wheelchair: bool,
    /// The outer width and depth.
    pub size: [Option<i32>; 2],
    pub seed: u64,
}

struct Built {
    calls: Vec<Fix>,
    size: [i32; 2],
    area_m2: f64,
    /// Its errors.
    faults: Vec<String>,
    /// The tasks that the person's own aid does not plainly pass, if the home is for a wheelchair.
    hindrances: Vec<String>,
}

impl Brief {
    /// The best first, give or take the seed's whim.
    fn sketches(&self, is_roomy: bool, count: usize, random: &mut Rng) -> Vec<(Sketch, Lie)> {
        let programme = Programme { bedrooms: self.bedrooms, is_roomy };
        let draw = |_| {
            let lie = Lie { runs_north: random.bool(), flips: [random.bool(), random.bool()] };
            let size = if lie.runs_north { [self.size[1], self.size[0]] } else { self.size };
            let sketch = Sketch::draw(programme, size, random)?;
            Some((Sketch { flaws: sketch.flaws + 2.5 * random.f64(), ..sketch }, lie))
        };
        let mut all: Vec<_> = (0..count).filter_map(draw).take(400).collect();
        all.order_by_number(|each| each.0.flaws);
        all
    }

    fn build(
        &self,
        site: &Home,
        (sketch, lie): &(Sketch, Lie),
        packs: &[&Pack],
        bench: Bench,
        random: &mut Rng,
    ) -> Result<Built, String> {
        let mut calls = build::calls(sketch, *lie, if self.wheelchair { 1000 } else { 900 }, random);
        let mut home = (bench.apply)(site, &calls).ok_or("Its walls could not be built.")?;
        let mut rooms: Vec<Room> = home.rooms().filter(|room| room.counts).cloned().collect();
        rooms.order_by_key(|room| (room.kind == Some(RoomKind::Hall), room.kind == Some(RoomKind::Living)));
        let mut faults = Vec::new();
        for room in &rooms {
            let circle =
                if self.wheelchair && room.kind == Some(RoomKind::Bedroom) { TURNING_CIRCLE } else { 0.0 };
            let done = Furnisher::new(&home, room, packs, self.wheelchair, random.u64(..))
                .leaving(circle)
                .run(&home);
            faults.extend(
                done.left_out.iter().map(|piece| format!("{} has no place for a {piece}.", room.name)),
            );
            calls.extend(done.items.iter().map(adding));
            home = done.home;
        }
        let errors = Referee::new(site, packs).harm(&home).map_err(|breach| breach.message)?.errors;
        let is_adas = |clause: &String| packs[0].rules.iter().any(|rule| rule.cited() == *clause);
        let barred = errors
            .iter()
            .find(|error| error.clause.as_ref().is_none_or(|clause| self.wheelchair && is_adas(clause)));
        if let Some(fault) = faults.first().or(barred.map(|error| &error.message)) {
            return Err(fault.clone());
        }
        faults.extend(errors.into_iter().map(|error| error.message));
        let size = if lie.runs_north { [sketch.size[1], sketch.size[0]] } else { sketch.size };
        let trial = self.wheelchair.then(|| Trial::new(&home, home.plan().profile()));
        let held = trial
            .iter()
            .flat_map(|trial| &trial.answers)
            .filter(|answer| answer.needed && answer.status != Status::Passes);
        let hindrances = held.map(|answer| answer.title.to_lowercase()).collect();
        Ok(Built { calls, hindrances, size, area_m2: rooms.iter().map(Room::area_m2).sum(), faults })
    }

    /// The nearest size, and the most bedrooms, for which a sketch is found.
    fn instead(&self, random: &mut Rng) -> String {
        let mut works = |brief: &Self| brief.sketches(self.wheelchair, SKETCHES / 2, random).len() >= 5;
        let grown = (1..=60).flat_map(|step| {
            [[1, 0], [0, 1], [1, 1]]
                .map(|way| [0, 1].map(|axis| self.size[axis].map(|side| side + 300 * step * way[axis])))
        });
        let larger = { grown }.find(|size| works(&Self { size: *size, ..*self })).map(|size| {
            let sides = ["width", "depth"]
                .into_iter()
                .zip(size)
                .filter_map(|(side, size)| Some(format!("a {side} of {} mm", size?)));
            sides.collect::<Vec<_>>().join(" and ")
        });
        let fewer = (1..self.bedrooms).rev().find(|bedrooms| works(&Self { bedrooms: *bedrooms, ..*self }));
        let ways = larger
            .into_iter()
            .chain(fewer.map(|bedrooms| words::count(bedrooms as usize, "bedroom")))
            .chain(["no size".to_owned()]);
        format!("Try {}.", ways.collect::<Vec<_>>().join(", or "))
    }

    /// `site` is the plan with its design cleared away.
    pub fn run(&self, site: &Home, bench: Bench) -> Result<Proposal, Impossible> {
        let (mut random, own) = (Rng::with_seed(self.seed), Pack::of(site.plan()));
        let ada = &Pack::all()[0];
        let packs = if self.wheelchair && own.name != ada.name { vec![ada, own] } else { vec![own] };
        let mut sketches = self.sketches(true, SKETCHES, &mut random);
        sketches.truncate(MOST_BUILT);
        if !self.wheelchair {
            let lacking = MOST_BUILT - sketches.len();
            sketches.extend(
                self.sketches(false, SKETCHES * lacking.min(1), &mut random).into_iter().take(lacking),
            );
        }
        let (mut best, mut hitch): (Option<Built>, _) = (None, None);
        for (done, sketch) in sketches.iter().enumerate() {
            match self.build(site, sketch, &packs, bench, &mut random) {
                Ok(built) => {
                    best = best
                        .into_iter()
                        .chain([built])
                        .min_by_key(|built| (built.faults.len(), built.hindrances.len()))
                }
                Err(why) => hitch = hitch.or(Some(why)),
            }
            if best.as_ref().is_some_and(|best| {
                best.faults.is_empty() && (best.hindrances.is_empty() || done + 1 >= MOST_BUILT_FOR_THE_AID)
            }) {
                break;
            }
            (bench.progress)((done + 1) as f64 / MOST_BUILT as f64);
        }
        let wanted = format!(
            "{}{}",
            words::count(self.bedrooms as usize, "bedroom"),
            if self.wheelchair { " for a wheelchair" } else { "" }
        );
        let Some(Built { calls, size: [width, depth], area_m2, faults, hindrances }) = best else {
            let least = Programme { bedrooms: self.bedrooms, is_roomy: self.wheelchair }.least_area();
            return Err(match hitch {
                Some(hitch) => Impossible::new(
                    format!("No home with {wanted} was found. In the nearest: {hitch}"),
                    "Try another seed, or a larger size.",
                ),
                None => Impossible::new(
                    format!(
                        "A home with {wanted} does not fit that size: its rooms take at least {least:.0} m² besides the hall and the walls, and each needs an outer wall."
                    ),
                    self.instead(&mut random),
                ),
            });
        };
        let notes = faults.first().map(|first| {
            format!("It has {} under {}, first: {first}", words::count(faults.len(), "error"), own.title)
        });
        let summary = format!(
            "Generated a home with {wanted}: {width} × {depth} mm outside, and {area_m2:.1} m² of floor."
        );
        let tight = (!hindrances.is_empty()).then(|| {
            format!("The person's own aid does not plainly pass these: {}.", words::listed(&hindrances, 4))
        });
        Ok(Proposal { summary, calls, notes: notes.into_iter().chain(tight).collect() })
    }
}
