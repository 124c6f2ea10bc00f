//! Adds seats to a hall. Lattices offer places, geometry weeds them, and the assembly pack has the last word.

mod filling;
mod lattice;
mod units;

pub use units::Style;

use crate::place::Doorways;
use crate::search::{Bench, Impossible, Proposal, Referee, adding};
use filling::{CEILINGS, Filling, Hall, is_chair};
use leeway_measure::Obstacles;
use leeway_plan::Order;
use leeway_plan::catalogue::Tuck;
use leeway_plan::{Bounds, Home, Id, Item, Rect, Vec2, words};
use leeway_rules::Pack;
use leeway_rules::venue::{self, PLACE};
use serde::{Deserialize, Serialize};
use units::Unit;

const LATTICES: usize = 90;
/// How many of the fullest lattices are put to the checker.
const TRIED: usize = 3;
/// Kept free before each door, the stage, a bar and a booth.
const FORECOURT: f64 = 1500.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seating {
    pub room: Id,
    /// With none, as many as fit.
    pub seats: Option<usize>,
    /// With none, that of what is there.
    pub style: Option<Style>,
    pub seed: u64,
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
        ..Item::usual(&item.kind, level)
    });
    let table = style
        .tables()
        .first()
        .map(|kind| known.first().map_or(Item::usual(kind, level), |table| like(table)));
    let chair = items
        .iter()
        .find(|item| item.kind == "chair")
        .map_or(Item::usual("chair", level), |chair| like(chair));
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
        let (unit, standing, their_axis) = pattern(&items, room.level, self.style);
        let mut kept_free = Doorways::new(&obstacles, room, FORECOURT).approaches;
        if unit.style == Style::Theatre && standing.is_empty() {
            // Rows wall a door in, unless an aisle runs from it across the hall. Nobody sits beside the stage.
            let far = room.shape.bounds().size().length();
            let aisles =
                kept_free.iter().map(|door| Rect { half: Vec2::new(lattice::AISLE / 2.0, far), ..*door });
            let apron = stage.map(|stage| Rect { half: Vec2::new(far, stage.half.y + FORECOURT), ..stage });
            // With no stage there is no apron to join the aisles, so one crosses the middle.
            let across = Rect {
                centre: room.shape.bounds().centre(),
                axis: room.shape.grain(),
                half: Vec2::new(far, lattice::AISLE / 2.0),
            };
            kept_free = aisles.chain(apron.or(Some(across))).chain(kept_free.clone()).collect();
        }
        kept_free.extend(items.iter().filter_map(forecourt));
        let hall = Hall {
            home,
            room,
            obstacles: &obstacles,
            referee: Referee::new(home, &[venue::pack()]),
            kept_free,
            stage,
        };
        if let Some(full) = hall.referee.known().find(|finding| {
            CEILINGS.contains(&&*finding.rule) && finding.room.is_none_or(|its| its == room.id)
        }) {
            return Err(Impossible::new(
                format!("There are too many seats already. {}", full.message),
                "Resolve that first.",
            ));
        }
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
            units.order_by_number(|each| away(each));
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
        let packed = |filling: &Filling, corner: usize| {
            hall.packed(
                filling,
                lattice::scan(&room.shape, axes[0], corner)
                    .into_iter()
                    .map(|centre| unit.at(centre, axes[0])),
            )
        };
        lattices.order_by_key(|units| std::cmp::Reverse(units.len()));
        let seated = venue::headcount(home);
        let mut best = start.clone();
        hall.add_places(&mut best, seated);
        // Round tables nest closer than any lattice has them. A lattice is tidier, so it wins a tie.
        let nests = unit.style == Style::Rounds && standing.is_empty() && self.seats.is_none();
        let nested = (0..4).filter(|_| nests).map(|corner| packed(&start, corner)).max_by_key(Vec::len);
        let fullest = lattices.iter().take(if room.area_m2() > 800.0 { 1 } else { TRIED });
        for (done, units) in fullest.chain(&nested).enumerate() {
            let mut filling = Filling { checks: 0, ..start.clone() };
            hall.take(&mut filling, units, wanted);
            // Odd corners may take a table that is out of step.
            for others in lattices.iter().filter(|_| unit.style != Style::Theatre) {
                let free: Vec<Unit> =
                    others.iter().filter(|other| filling.is_clear_of(other, lattice::WAY)).cloned().collect();
                hall.take(&mut filling, &free, wanted);
            }
            if unit.style == Style::Rounds && !filling.is_full {
                let gaps = packed(&filling, done);
                filling.checks /= 2;
                hall.take(&mut filling, &gaps, wanted);
            }
            let taken = filling.seats();
            hall.add_places(&mut filling, seated);
            let is_enough = filling.seats() >= wanted
                || (filling.is_full && (self.seats.is_some() || filling.seats() == taken));
            best = if filling.seats() > best.seats() || best.binds.is_none() && best.units.is_empty() {
                filling
            } else {
                best
            };
            if is_enough {
                break;
            }
            (bench.progress)((done + 1) as f64 / (TRIED + 1) as f64);
        }
        let (seats, style) = (best.seats(), words::word(unit.style));
        let binds = best
            .binds
            .clone()
            .unwrap_or("The rest of the floor is taken, kept free, or too small for one more.".to_owned());
        if seats == 0 || self.seats.is_some_and(|wanted| seats < wanted) {
            return Err(match seats {
                0 => Impossible::new(
                    format!("No room was found for a seat as {style}. {binds}"),
                    "Make room, or try another style.",
                ),
                _ => Impossible::new(
                    format!(
                        "Room was found for only {} as {style}. With more: {binds}",
                        words::count(seats, "seat")
                    ),
                    format!("Ask for {seats}, or try another style."),
                ),
            });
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
