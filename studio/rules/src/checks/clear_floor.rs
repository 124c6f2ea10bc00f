//! The floor that must stay clear at fixtures, beds and furniture.

use super::Level;
use crate::Finding;
use crate::judge::{Judge, Measure};
use crate::rule::{At, ClearFloor, Floor};
use leeway_measure::zone::{Extent, Span, Zone};
use leeway_plan::Order;
use leeway_plan::{Id, Item, Rect, Vec2, words};

/// Skirting, pipes and the like.
pub const SKIRTING: f64 = 25.0;
/// What hangs this high has room for knees under it (27 in).
const KNEES: i32 = 686;

/// The size that decides whether a zone is clear.
pub struct Tightest {
    pub measure: Measure,
    pub span: Span,
    pub zone: Zone,
}

impl Tightest {
    /// `own` is what the zone is measured from: first for its depth, then for its sides.
    pub fn of(level: &Level, zone: Zone, own: [Option<Id>; 2], ignores: impl Fn(Id) -> bool) -> Option<Self> {
        let held = |span: Span| {
            let own = match span.extent {
                Extent::Depth => own[0],
                Extent::Beyond(_) => own[1],
                Extent::Width => None,
            };
            // Where nothing is near, no doubt can matter.
            let faces = span.between.into_iter().chain([own.filter(|_| span.between[0].is_some())]).flatten();
            Self {
                measure: Measure::at_least(span.measured, span.required).between(level.home, faces),
                span,
                zone,
            }
        };
        Self::worst(zone.measure(&level.obstacles, ignores).into_iter().map(held))
    }

    pub fn worst(all: impl Iterator<Item = Self>) -> Option<Self> {
        all.min_by(|a, b| a.measure.standing().total_cmp(&b.measure.standing()))
    }

    /// The first option that is clear, or else the one that comes nearest.
    pub fn best(options: impl Iterator<Item = Self>) -> Option<Self> {
        let mut best: Option<Self> = None;
        for option in options {
            if option.measure.is_clear() {
                return Some(option);
            }
            best = best.filter(|best| best.measure.standing() >= option.measure.standing()).or(Some(option));
        }
        best
    }

    /// `place` follows "The floor".
    pub fn weigh(
        self,
        level: &Level,
        judge: &mut Judge,
        subject: Id,
        room: Option<Id>,
        place: impl FnOnce(&Self) -> String,
    ) {
        judge.weigh(self.measure.clone(), |size| {
            let mut entities: Vec<Id> =
                self.span.between.into_iter().flatten().filter(|id| *id != subject).collect();
            entities.dedup();
            let names = words::listed(entities.iter().map(|id| level.name(*id)), 2).replace(", ", " and ");
            entities.insert(0, subject);
            // Loose furniture is what is at fault.
            entities.order_by_key(|id| {
                level.home.plan().get::<Item>(*id).is_none_or(|item| *id == subject || item.model().fitted)
            });
            let how = if self.span.extent == Extent::Depth { "deep" } else { "wide" };
            Finding::seen(format!("The floor {} is {size} {how}, up to {names}", place(&self)), entities)
                .across(self.span.ends)
                .needing(self.zone.rect())
                .within(room)
        });
    }
}

/// A face of an item as a box of no depth, with its y pointing away from the item.
pub fn face(item: &Item, at: At, skip: f64) -> Rect {
    let rect = item.rect();
    let side = (rect.half.y - skip / 2.0).max(0.0);
    let (centre, outward, half) = match at {
        At::Front => (Vec2::NEG_Y * rect.half.y, Vec2::NEG_Y, rect.half.x),
        At::Around => (Vec2::Y * rect.half.y, Vec2::NEG_Y, rect.half.x),
        At::Left => (Vec2::new(-rect.half.x, side - rect.half.y), Vec2::NEG_X, side),
        At::Right => (Vec2::new(rect.half.x, side - rect.half.y), Vec2::X, side),
    };
    Rect {
        centre: rect.plan_from_local(centre),
        axis: -rect.axis.rotate(outward).perp(),
        half: Vec2::X * half,
    }
}

fn zone(item: &Item, floor: &Floor, mirrored: bool) -> Zone {
    let at = match floor.at {
        At::Left if mirrored => At::Right,
        At::Right if mirrored => At::Left,
        at => at,
    };
    let mut face = face(item, at, floor.skip);
    if item.elevation >= KNEES {
        face.centre -= face.axis.perp() * floor.knee_room.min(item.depth.into());
    }
    face.half.x *= f64::from(floor.whole);
    let beyond = if mirrored { [floor.beyond[1], floor.beyond[0]] } else { floor.beyond };
    Zone { face, depth: floor.depth, beyond, width: floor.width, proud: SKIRTING }
}

pub fn at_items(level: &Level, judge: &mut Judge, asked: &ClearFloor) {
    for (id, item, room) in level.items(&asked.kinds) {
        let tightest = |floor: &Floor, mirrored: bool| {
            // Rails are there to be reached from this floor.
            let belongs = |other: &Item| {
                other.kind == "grab_rail"
                    || asked.allow.iter().chain(&floor.allow).any(|kind| *kind == other.kind)
            };
            let ignores = |other: Id| other == id || level.home.plan().get(other).is_some_and(belongs);
            let own = [(floor.at != At::Around).then_some(id), floor.whole.then_some(id)];
            Tightest::of(level, zone(item, floor, mirrored), own, ignores)
        };
        let both_ways = asked.options.iter().flat_map(|floors| [(floors, false), (floors, true)]);
        let options = both_ways.filter_map(|(floors, mirrored)| {
            Tightest::worst(floors.iter().filter_map(|floor| tightest(floor, mirrored)))
        });
        let Some(best) = Tightest::best(options) else { continue };
        best.weigh(level, judge, id, Some(room.id), |best| {
            let (rect, face) = (item.rect(), best.zone.face);
            let place = match best.span.extent {
                Extent::Beyond(_) => "to one side of the middle of",
                _ if face.axis.dot(rect.axis).abs() < 0.5 => "beside",
                _ if rect.local_from_plan(face.centre).y >= rect.half.y - 1.0 => "round",
                _ => "in front of",
            };
            format!("{place} {}", item.name)
        });
    }
}
