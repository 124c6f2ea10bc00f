//! Takes units into a hall for as long as the checker agrees, and gives them their wheelchair places.

use super::lattice::WAY;
use super::units::{Style, Unit};
use crate::place::{is_allowed, is_within};
use crate::search::{Referee, with_items};
use leeway_measure::Obstacles;
use leeway_plan::Order;
use leeway_plan::catalogue::Tuck;
use leeway_plan::{Bounds, Class, Home, Item, Rect, Room, Vec2};
use leeway_rules::Finding;
use leeway_rules::venue::{self, PLACE};

/// A check costs about as much as the hall has square metres. This much may be spent on one lattice.
const EFFORT: f64 = 45_000.0;
const MOST_PLACES_TRIED: usize = 50;
/// Errors that say how many, and not where: once one binds, no other place will do either.
pub const CEILINGS: [&str; 4] = ["free_floor", "exit_count", "exit_capacity", "at_most"];

pub struct Hall<'a> {
    pub home: &'a Home,
    pub room: &'a Room,
    pub obstacles: &'a Obstacles<'a>,
    pub referee: Referee<'a>,
    pub kept_free: Vec<Rect>,
    pub stage: Option<Rect>,
}

/// The units taken so far, each with its pieces.
#[derive(Clone, Default)]
pub struct Filling {
    pub units: Vec<(Unit, Vec<Item>)>,
    pub checks: usize,
    /// The last thing that the checker held against a unit.
    pub binds: Option<String>,
    pub is_full: bool,
    pub ceilings_met: usize,
}

pub fn is_chair(item: &Item) -> bool {
    item.model().tuck == Some(Tuck::Seat)
}

impl Filling {
    pub fn items(&self) -> Vec<Item> {
        self.units.iter().flat_map(|(_, pieces)| pieces.clone()).collect()
    }

    pub fn seats(&self) -> usize {
        self.units.iter().flat_map(|(_, pieces)| pieces).filter(|piece| is_chair(piece)).count()
    }

    pub fn is_clear_of(&self, unit: &Unit, gap: f64) -> bool {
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

    pub fn takes(&self, unit: &Unit) -> bool {
        self.room.shape.contains(unit.frame.centre)
            && unit.pieces().iter().all(|piece| self.has_room_for(piece))
    }

    /// Units at the first of some places that are free, each a way's width from the others.
    pub fn packed(&self, filling: &Filling, places: impl Iterator<Item = Unit>) -> Vec<Unit> {
        let mut packing = Filling {
            units: filling.units.iter().map(|(unit, _)| (unit.clone(), Vec::new())).collect(),
            ..Filling::default()
        };
        for unit in places {
            if packing.is_clear_of(&unit, WAY) && self.takes(&unit) {
                packing.units.push((unit, Vec::new()));
            }
        }
        packing.units.into_iter().skip(filling.units.len()).map(|(unit, _)| unit).collect()
    }

    /// The first thing that the checker holds against a filling. Wheelchair places may be left for later.
    fn objection(&self, filling: &mut Filling, counts_places: bool) -> Option<Finding> {
        filling.checks += 1;
        match self.referee.harm(&with_items(self.home, &filling.items())) {
            Err(breach) if counts_places || breach.rule != "wheelchair_places" => Some(*breach),
            Err(_) => None,
            Ok(harm) => {
                let errors = harm
                    .errors
                    .into_iter()
                    .filter(|error| counts_places || error.rule != "wheelchair_places");
                errors.min_by_key(|error| !CEILINGS.contains(&&*error.rule))
            }
        }
    }

    /// Takes as many of some units as the checker allows: all at once, or else each half in turn.
    pub fn take(&self, filling: &mut Filling, units: &[Unit], wanted: usize) {
        let most_checks = (EFFORT / self.room.area_m2()).clamp(36.0, 150.0) as usize;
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
        let mut number = self.home.plan().next_number();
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
        // One unit can also cut an exit off, so the exits are believed only when they bind again and again.
        let is_a_ceiling = tried == 1 && CEILINGS.contains(&&*objection.rule);
        filling.ceilings_met += usize::from(is_a_ceiling);
        filling.is_full = is_a_ceiling && (!objection.rule.starts_with("exit") || filling.ceilings_met > 5);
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
            let not_an_aisle = place.part(Bounds {
                min: Vec2::new(-700.0, place.half.y),
                max: Vec2::new(700.0, place.half.y + 930.0),
            });
            let fits = || {
                is_free(filling, with_a_way_in)
                    && (unit.style != Style::Theatre || is_free(filling, not_an_aisle))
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
    pub fn add_places(&self, filling: &mut Filling, standing: [usize; 2]) {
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
            // From the back, where they are in no aisle, and spread out.
            let count = filling.units.len();
            let mut order: Vec<usize> = (0..count).collect();
            order.order_by_key(|position| ((count - position) / 35, position % 7));
            for position in order {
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
