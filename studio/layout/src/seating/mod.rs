//! Adds seats to a hall. Lattices offer places, geometry weeds them, and the assembly pack has the last word.

mod lattice;
mod units;

pub use units::Style;

use crate::place::{Doorways, is_allowed, is_within};
use crate::search::{Bench, Impossible, Proposal, Referee, adding, next_number, with_items};
use leeway_measure::Obstacles;
use leeway_plan::catalogue::Tuck;
use leeway_plan::{Bounds, Class, Home, Id, Item, Rect, Room, Vec2, words};
use leeway_rules::venue::{self, PLACE};
use leeway_rules::{Finding, Pack};
use serde::{Deserialize, Serialize};
use units::{Unit, usual};

const LATTICES: usize = 90;
/// How many of the fullest lattices are put to the checker.
const TRIED: usize = 3;
/// A check costs about as much as the hall has square metres. This much may be spent on one lattice.
const EFFORT: f64 = 45_000.0;
const MOST_PLACES_TRIED: usize = 50;
/// Kept free before each door, the stage, a bar and a booth.
const FORECOURT: f64 = 1500.0;
/// Errors that say how many, and not where: once one binds, no other place will do either.
const CEILINGS: [&str; 4] = ["free_floor", "exit_count", "exit_capacity", "at_most"];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seating {
    pub room: Id,
    /// With none, as many as fit.
    pub seats: Option<usize>,
    /// With none, that of what is there.
    pub style: Option<Style>,
    pub seed: u64,
}

struct Hall<'a> {
    home: &'a Home,
    room: &'a Room,
    obstacles: &'a Obstacles<'a>,
    referee: Referee<'a>,
    kept_free: Vec<Rect>,
    stage: Option<Rect>,
}

/// The units taken so far, each with its pieces.
#[derive(Clone, Default)]
struct Filling {
    units: Vec<(Unit, Vec<Item>)>,
    checks: usize,
    /// The last thing that the checker held against a unit.
    binds: Option<String>,
    is_full: bool,
}

fn is_chair(item: &Item) -> bool {
    item.model().tuck == Some(Tuck::Seat)
}

impl Filling {
    fn items(&self) -> Vec<Item> {
        self.units.iter().flat_map(|(_, pieces)| pieces.clone()).collect()
    }

    fn seats(&self) -> usize {
        self.units.iter().flat_map(|(_, pieces)| pieces).filter(|piece| is_chair(piece)).count()
    }

    fn is_clear_of(&self, unit: &Unit, gap: f64) -> bool {
        self.units.iter().all(|(other, _)| match unit.style {
            Style::Rounds => other.frame.centre.distance(unit.frame.centre) >= 2.0 * unit.half().x + gap,
            _ => !other.frame.touches(&Rect { half: unit.half() + Vec2::new(-2.0, gap - 2.0), ..unit.frame }),
        })
    }
}

impl Hall<'_> {
    fn has_room_for(&self, piece: &Item) -> bool {
        let rect = piece.rect();
        is_within(&self.room.shape, &rect)
            && !self.kept_free.iter().any(|kept| kept.touches(&rect))
            && self.obstacles.standing_near(rect.bounds()).all(|(_, other)| !other.touches(&rect.grown(-2.0)))
            && (piece.model().tuck == Some(Tuck::Table)
                || self
                    .stage
                    .is_none_or(|stage| venue::in_sight(self.obstacles, rect.centre, &stage).is_none()))
    }

    fn takes(&self, unit: &Unit) -> bool {
        self.room.shape.contains(unit.frame.centre)
            && unit.pieces().iter().all(|piece| self.has_room_for(piece))
    }

    /// The first thing that the checker holds against a filling. Wheelchair places may be left for later.
    fn objection(&self, filling: &mut Filling, counts_places: bool) -> Option<Finding> {
        filling.checks += 1;
        match self.referee.harm(&with_items(self.home, &filling.items())) {
            Err(breach) if counts_places || breach.rule != "wheelchair_places" => Some(*breach),
            Err(_) => None,
            Ok(harm) => {
                harm.errors.into_iter().find(|error| counts_places || error.rule != "wheelchair_places")
            }
        }
    }

    /// Takes as many of some units as the checker allows: all at once, or else each half in turn.
    fn take(&self, filling: &mut Filling, units: &[Unit], wanted: usize) {
        let most_checks = (EFFORT / self.room.area_m2()).clamp(24.0, 150.0) as usize;
        if units.is_empty() || filling.is_full || filling.seats() >= wanted || filling.checks >= most_checks {
            return;
        }
        let (before, mut lacking) = (filling.units.len(), wanted - filling.seats());
        let mut tried = 0;
        for unit in units {
            let mut pieces = unit.pieces();
            pieces.truncate(unit.table.iter().len().saturating_add(lacking));
            tried += 1;
            if filling.is_clear_of(unit, 0.0) && pieces.iter().all(|piece| is_allowed(self.obstacles, piece))
            {
                lacking -= pieces.iter().filter(|piece| is_chair(piece)).count();
                filling.units.push((unit.clone(), pieces));
            }
            if lacking == 0 {
                break;
            }
        }
        if filling.units.len() == before {
            return;
        }
        let Some(objection) = self.objection(filling, false) else { return };
        // The checker names the seats that are badly off, and it is quicker to drop those than to halve.
        let mut number = next_number(self.home);
        let mut is_named = |pieces: &[Item]| {
            let own = number..number + pieces.len() as u32;
            number = own.end;
            objection.entities.iter().any(|id| id.class == Class::Item && own.contains(&id.number))
        };
        let named: Vec<Vec2> = filling
            .units
            .iter()
            .filter(|(_, pieces)| is_named(pieces))
            .map(|(unit, _)| unit.frame.centre)
            .collect();
        filling.units.truncate(before);
        let rest: Vec<Unit> =
            units.iter().filter(|unit| !named.contains(&unit.frame.centre)).cloned().collect();
        if rest.len() < units.len() && (2 * named.len() <= tried || tried == 1) {
            filling.binds = Some(objection.message);
            return self.take(filling, &rest, wanted);
        }
        filling.is_full = tried == 1 && CEILINGS.contains(&&*objection.rule);
        filling.binds = Some(objection.message);
        let half = if tried == 1 { 0 } else { tried / 2 };
        self.take(filling, &units[..half], wanted);
        self.take(filling, &units[half.max(1)..], wanted);
    }

    /// Gives one unit a wheelchair place that has free floor behind it, if the checker agrees. `tried` are spent.
    fn add_place(&self, filling: &mut Filling, position: usize, tried: &mut Vec<Vec2>) -> bool {
        let (unit, plain) = filling.units[position].clone();
        let is_free = |filling: &Filling, rect: Rect| {
            let near =
                filling.units.iter().enumerate().filter(|(other, (near, _))| {
                    *other != position && near.frame.grown(1400.0).touches(&rect)
                });
            is_within(&self.room.shape, &rect)
                && near.flat_map(|(_, (_, pieces))| pieces).all(|piece| !piece.rect().touches(&rect))
        };
        for pieces in unit.with_a_place().into_iter().filter(|pieces| pieces.len() == plain.len() + 1) {
            let place = pieces[plain.len()].rect();
            let with_a_way_in =
                place.part(Bounds { min: -place.half, max: place.half + Vec2::Y * 930.0 }).grown(-2.0);
            let fits = || {
                is_free(filling, with_a_way_in)
                    && pieces
                        .iter()
                        .all(|piece| self.has_room_for(piece) && is_allowed(self.obstacles, piece))
            };
            if tried.len() >= MOST_PLACES_TRIED
                || tried.contains(&place.centre)
                || plain.iter().any(|piece| piece.kind == PLACE)
                || !fits()
            {
                continue;
            }
            tried.push(place.centre);
            filling.units[position].1 = pieces;
            if self.objection(filling, false).is_none() {
                return true;
            }
            filling.units[position].1.clone_from(&plain);
        }
        false
    }

    /// Adds the wheelchair places that the seats call for, giving up the last units to make room for them.
    fn add_places(&self, filling: &mut Filling, standing: [usize; 2]) {
        let mut tried = Vec::new();
        let lacks = |filling: &Filling| {
            let added = filling
                .units
                .iter()
                .filter(|(_, pieces)| pieces.last().is_some_and(|last| last.kind == PLACE))
                .count();
            venue::places_for(standing[0] + filling.seats() + added) > standing[1] + added
        };
        while lacks(filling) && !filling.units.is_empty() {
            // Spread over the hall, and not all in one corner.
            let count = filling.units.len();
            for position in (0..7).flat_map(|first| (first..count).step_by(7)) {
                if self.add_place(filling, position, &mut tried) && !lacks(filling) {
                    break;
                }
            }
            if lacks(filling) {
                let spare = filling
                    .units
                    .iter()
                    .rposition(|(_, pieces)| pieces.last().is_some_and(|last| last.kind != PLACE));
                filling.units.remove(spare.unwrap_or(count - 1));
                filling.binds = Some("More seats need another wheelchair place, and no floor with a route to it was found for one.".to_owned());
            }
        }
        // A place may have leant on a seat that has just gone.
        while !filling.units.is_empty() && self.objection(filling, true).is_some() {
            filling.units.truncate(filling.units.len() - filling.units.len().div_ceil(8));
        }
    }
}

/// The unit to repeat, and the centres and the axis of those that are there.
fn pattern(items: &[&Item], level: Id, style: Option<Style>) -> (Unit, Vec<Vec2>, Option<Vec2>) {
    let tables: Vec<Rect> = items
        .iter()
        .filter(|item| item.model().tuck == Some(Tuck::Table))
        .map(|table| table.rect().grown(400.0))
        .collect();
    let of = |style: Style| -> Vec<&Item> {
        let is_in_a_row = |item: &Item| {
            style == Style::Theatre
                && is_chair(item)
                && !tables.iter().any(|table| table.touches(&item.rect()))
        };
        items
            .iter()
            .copied()
            .filter(|item| style.tables().contains(&&*item.kind) || is_in_a_row(item))
            .collect()
    };
    let style = style
        .or([Style::Theatre, Style::Banquet, Style::Rounds].into_iter().max_by_key(|style| of(*style).len()))
        .unwrap_or_default();
    let (known, like) = (of(style), |item: &Item| Item {
        width: item.width,
        depth: item.depth,
        height: item.height,
        ..usual(&item.kind, level)
    });
    let table =
        style.tables().first().map(|kind| known.first().map_or(usual(kind, level), |table| like(table)));
    let chair =
        items.iter().find(|item| item.kind == "chair").map_or(usual("chair", level), |chair| like(chair));
    let centres: Vec<Vec2> = known.iter().map(|item| item.rect().centre).collect();
    let frame = Bounds::at(Vec2::ZERO).rect();
    (Unit { style, table, chair, frame }, centres, known.first().map(|first| first.rect().axis))
}

impl Seating {
    pub fn run(&self, home: &Home, bench: Bench) -> Result<Proposal, Impossible> {
        let room = home.room(self.room).ok_or(Impossible::new("That room has gone.", "Call get_plan."))?;
        let floor = home.floor_of(room.level);
        let obstacles = Obstacles::new(home.plan(), &floor);
        if venue::exits(&floor).next().is_none() {
            return Err(Impossible::new(
                format!("{} has no exit on its level, so no seat has a way out.", room.name),
                "Add a door to the outside.",
            ));
        }
        let items: Vec<&Item> = obstacles
            .items
            .iter()
            .map(|(_, item)| *item)
            .filter(|item| room.shape.contains(item.rect().centre))
            .collect();
        let stage = items.iter().find(|item| item.kind == "stage").map(|stage| stage.rect());
        let forecourt = |item: &&Item| {
            let half = item.rect().half;
            match &*item.kind {
                "stage" | "bar" | "booth" => {
                    Some(item.rect().part(Bounds::of([-half, Vec2::new(half.x, -half.y - FORECOURT)])))
                }
                PLACE => Some(item.rect()),
                _ => None,
            }
        };
        let kept_free = Doorways::new(&obstacles, room, FORECOURT)
            .approaches
            .into_iter()
            .chain(items.iter().filter_map(forecourt))
            .collect();
        let hall = Hall {
            home,
            room,
            obstacles: &obstacles,
            referee: Referee::new(home, &[venue::pack()]),
            kept_free,
            stage,
        };
        let (unit, standing, their_axis) = pattern(&items, room.level, self.style);
        let (grain, mut random) = (room.shape.grain(), fastrand::Rng::with_seed(self.seed));
        // Rows face the stage, and banquet tables run towards it or across it.
        let ahead = stage.map_or(grain, |stage| -stage.axis);
        let axes = their_axis.map_or(
            if unit.style == Style::Banquet { vec![ahead.perp(), ahead] } else { vec![ahead] },
            |axis| vec![axis],
        );
        let focus = if standing.is_empty() {
            stage.map_or(room.shape.bounds().centre(), |stage| stage.centre)
        } else {
            Bounds::of(standing.iter().copied()).centre()
        };
        let weeded = |centres: Vec<Vec2>, axis: Vec2| {
            let mut units: Vec<Unit> = centres
                .into_iter()
                .map(|centre| unit.at(centre, axis))
                .filter(|unit| hall.takes(unit))
                .collect();
            // Rows fill one after the other; tables spread outwards.
            let away = |unit: &Unit| {
                let seen = unit.frame.local_from_plan(focus).abs();
                if unit.style == Style::Theatre { seen.y * 100.0 + seen.x } else { seen.length() }
            };
            units.sort_by(|a, b| away(a).total_cmp(&away(b)));
            units
        };
        let (wanted, mut start) = (self.seats.unwrap_or(usize::MAX), Filling::default());
        if !standing.is_empty() {
            hall.take(
                &mut start,
                &weeded(lattice::in_step(&unit, &room.shape, axes[0], &standing), axes[0]),
                wanted,
            );
        }
        let in_step = start.units.len();
        let count = (LATTICES * 400 / room.area_m2().max(400.0) as usize).max(6) / axes.len();
        let mut lattices: Vec<Vec<Unit>> = Vec::new();
        for axis in axes.iter().filter(|_| {
            standing.is_empty() || (self.seats.is_some() && start.seats() < wanted && !start.is_full)
        }) {
            lattices.extend(
                lattice::fresh(&unit, &room.shape, *axis, count, &mut random)
                    .into_iter()
                    .map(|centres| weeded(centres, *axis)),
            );
        }
        lattices.iter_mut().for_each(|units| units.retain(|unit| start.is_clear_of(unit, lattice::WAY)));
        lattices.sort_by_key(|units| std::cmp::Reverse(units.len()));
        let seated = venue::headcount(home);
        let mut best = start.clone();
        hall.add_places(&mut best, seated);
        for (done, units) in lattices.iter().take(TRIED).enumerate() {
            let mut filling = Filling { checks: 0, ..start.clone() };
            hall.take(&mut filling, units, wanted);
            // Odd corners may take a table that is out of step.
            for others in lattices.iter().filter(|_| unit.style != Style::Theatre) {
                let free: Vec<Unit> =
                    others.iter().filter(|other| filling.is_clear_of(other, lattice::WAY)).cloned().collect();
                hall.take(&mut filling, &free, wanted);
            }
            hall.add_places(&mut filling, seated);
            let is_enough = filling.seats() >= wanted || (filling.is_full && self.seats.is_some());
            best = if filling.seats() > best.seats() || best.binds.is_none() && best.units.is_empty() {
                filling
            } else {
                best
            };
            if is_enough {
                break;
            }
            (bench.progress)((done + 1) as f64 / TRIED as f64);
        }
        let (seats, style) = (best.seats(), words::word(unit.style));
        let binds = best.binds.clone().unwrap_or(
            "No more floor is free of doors, the stage and what stands there, and in sight of the stage."
                .to_owned(),
        );
        if seats == 0 || self.seats.is_some_and(|wanted| seats < wanted) {
            let instead = match seats {
                0 => "Make room, or try another style.".to_owned(),
                _ => format!("Ask for {seats}, or try another style."),
            };
            return Err(Impossible::new(
                format!(
                    "Room was found for only {} as {style}. With more: {binds}",
                    words::count(seats, "seat")
                ),
                instead,
            ));
        }
        let items = best.items();
        let places = items.iter().filter(|item| item.kind == PLACE).count();
        let places = if places > 0 {
            format!(", and {}", words::count(places, "wheelchair place"))
        } else {
            String::new()
        };
        let mut notes: Vec<String> =
            self.seats.is_none().then(|| format!("With more: {binds}")).into_iter().collect();
        notes.extend(
            (!standing.is_empty() && best.units.len() > in_step)
                .then(|| "Some of them had to be out of step with what is there.".to_owned()),
        );
        notes.extend(
            (!Pack::of(home.plan()).is_for_venues)
                .then(|| "They were held to the assembly pack, which is not the plan's own.".to_owned()),
        );
        let summary = format!("Added {} as {style}{places} in {}.", words::count(seats, "seat"), room.name);
        Ok(Proposal { summary, calls: items.iter().map(adding).collect(), notes })
    }
}

/// The calls that add round tables with their chairs, each at its centre and with a wheelchair place or without.
pub fn rounds(level: Id, tables: impl Iterator<Item = (Vec2, Option<usize>)>) -> Vec<leeway_rules::Fix> {
    let unit = pattern(&[], level, Some(Style::Rounds)).0;
    let pieces = tables.flat_map(|(centre, place)| {
        let unit = unit.at(centre, Vec2::X);
        place.map_or_else(|| unit.pieces(), |eighth| unit.with_a_place().swap_remove(eighth))
    });
    pieces.map(|piece| adding(&piece)).collect()
}
