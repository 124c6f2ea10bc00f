//! Stairs, ramps and lifts, and whether each level is reached.

use super::Level;
use super::clear_floor::{SKIRTING, Tightest};
use crate::climbs::{fault, ramp_sizes, ways_to};
use crate::judge::{Judge, Measure};
use crate::rule::Ramp;
use crate::{Finding, Severity};
use leeway_measure::climbs::doorway_of;
use leeway_measure::zone::Zone;
use leeway_plan::climb::KERB;
use leeway_plan::{Climb, Id, Item};

impl<'a> Level<'a> {
    /// Those that stand on this level or come up to it.
    fn climbs(&self, is_one: fn(Climb) -> bool) -> impl Iterator<Item = (Id, &'a Item)> + '_ {
        self.obstacles.items.iter().copied().filter(move |(_, item)| item.climb().is_some_and(is_one))
    }

    /// Whether someone can get on to it at all, if only on foot.
    pub(super) fn is_entered(&self) -> bool {
        self.floor.has_entrance() || !self.ways_here.is_empty()
    }

    fn is_another_storey(&self) -> bool {
        self.floor.level != self.home.plan().entrance_level()
            && !self.floor.has_entrance()
            && self.floor.rooms.iter().any(|room| room.counts)
    }
}

pub fn lead_somewhere(level: &Level, findings: &mut Vec<Finding>) {
    if level.is_another_storey() && !level.is_entered() {
        let message = format!("No stair, ramp or lift leads to {}.", level.name(level.floor.level));
        findings.push(Finding::new("level_cut_off", Severity::Error, message, vec![level.floor.level]));
    }
    let ramps = level
        .climbs(Climb::is_ramp)
        .filter(|(_, ramp)| ramp.to.is_none() && doorway_of(level.floor, ramp).is_none());
    for (id, ramp) in ramps {
        let message = format!(
            "{} leads to no other level, and its top is not across a doorway. It counts as an obstacle.",
            ramp.name
        );
        findings.push(Finding::new("ramp_leads_nowhere", Severity::Warning, message, vec![id]));
    }
}

pub fn step_free(level: &Level, judge: &mut Judge) {
    let is_cut_off =
        level.is_another_storey() && ways_to(level.home, level.floor.level, Some(level.pack)).is_empty();
    if let Some((id, item)) = level.ways_here.first().filter(|_| is_cut_off) {
        let why = fault(level.home, item, level.pack).unwrap_or_default();
        let message = format!(
            "No lift or lawful ramp leads to {} from the entrance. {why}",
            level.name(level.floor.level)
        );
        judge.report(Finding::new(
            "",
            Severity::Error,
            message.trim_end().to_owned(),
            vec![*id, level.floor.level],
        ));
    }
}

fn landing(level: &Level, judge: &mut Judge, (id, item): (Id, &Item), depth: f64) {
    let mouth = item.mouth(level.floor.level);
    let face = leeway_plan::Rect { half: mouth.half.with_x(item.clear_width() / 2.0), ..mouth };
    let zone = Zone { face, depth, beyond: [0.0; 2], width: 0.0, proud: SKIRTING };
    if let Some(tightest) = Tightest::of(level, zone, [Some(id), None], |other| other == id) {
        let room = level.floor.room_at(zone.rect().centre).map(|room| room.id);
        tightest.weigh(level, judge, id, room, |_| {
            format!("before {} on {}", item.name, level.name(level.floor.level))
        });
    }
}

fn weigh(
    level: &Level,
    judge: &mut Judge,
    (id, item): (Id, &Item),
    sizes: impl IntoIterator<Item = (String, Measure)>,
) {
    // The first that misses stands for the rest, and only the level that it stands on reports it.
    let worst = sizes
        .into_iter()
        .min_by_key(|(_, size)| size.spare() >= 0.0)
        .filter(|_| item.level == level.floor.level);
    if let Some((words, size)) = worst {
        judge.weigh(size, |size| Finding::seen(words.replacen("{}", size, 1), vec![id]));
    }
}

pub fn ramps(level: &Level, judge: &mut Judge, limits: &Ramp) {
    for ramp in level.climbs(Climb::is_ramp) {
        weigh(level, judge, ramp, ramp_sizes(level.floor, ramp.1, limits));
        if ramp.1.to.is_some() || doorway_of(level.floor, ramp.1).is_some() {
            landing(level, judge, ramp, limits.landing);
        }
    }
}

pub fn stairs(level: &Level, judge: &mut Judge, width: f64, tread: f64) {
    for (id, stair) in level.climbs(Climb::is_stair) {
        let stepped = stair.flights().into_iter().filter(|flight| flight.treads > 0);
        let going = stepped
            .map(|flight| 2.0 * flight.rect.half.x / f64::from(flight.treads))
            .fold(f64::MAX, f64::min);
        weigh(
            level,
            judge,
            (id, stair),
            [
                (format!("{} is {{}} wide", stair.name), Measure::at_least(stair.clear_width(), width)),
                (format!("A tread of {} is {{}} deep", stair.name), Measure::at_least(going, tread)),
            ],
        );
        landing(level, judge, (id, stair), width);
    }
}

pub fn lifts(level: &Level, judge: &mut Judge, car: [f64; 2], door: f64, before: f64) {
    for (id, lift) in level.climbs(|climb| climb == Climb::Lift) {
        let [width, depth] = [lift.width, lift.depth].map(|outer| f64::from(outer) - 2.0 * KERB);
        weigh(
            level,
            judge,
            (id, lift),
            [
                (format!("The car of {} is {{}} wide", lift.name), Measure::at_least(width, car[0])),
                (format!("The car of {} is {{}} deep", lift.name), Measure::at_least(depth, car[1])),
                (
                    format!("The door of {} is {{}} clear", lift.name),
                    Measure::at_least(lift.clear_width(), door),
                ),
            ],
        );
        landing(level, judge, (id, lift), before);
    }
}
