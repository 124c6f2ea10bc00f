//! The person's own rules.

use super::Level;
use crate::Finding;
use crate::judge::{Judge, Measure};
use leeway_measure::contact::{box_with_box, box_with_outline};
use leeway_measure::route;
use leeway_plan::Order;
use leeway_plan::geometry::{direction, vec};
use leeway_plan::rulebook::Demand;
use leeway_plan::{Bounds, Entity, Id, Item, Rect, Vec2, words};
use std::collections::BTreeMap;

/// Things that are set flush can overlap by this much.
const FLUSH: f64 = 1.0;

pub fn zone(demand: &Demand) -> Option<Rect> {
    let &Demand::KeepClear { at, width, depth, rotation, .. } = demand else { return None };
    Some(Rect { centre: vec(at), axis: direction(rotation), half: vec([width, depth]) / 2.0 })
}

fn is_among(kinds: &[String], item: &Item) -> bool {
    if kinds.is_empty() { item.blocks() } else { kinds.contains(&item.kind) }
}

/// The shortest line between two items; of no length if they overlap.
pub fn gap(one: &Item, other: &Item) -> [Vec2; 2] {
    let between = |a: Rect, b: Rect| {
        let from = |a: Rect, b: Rect| a.corners().map(|corner| [corner, b.outline().nearest_on_edge(corner)]);
        let lines = from(a, b).into_iter().chain(from(b, a));
        let touching = a.touches(&b).then_some([a.centre; 2]);
        lines.chain(touching)
    };
    let lines = one.footprint().flat_map(|a| other.footprint().flat_map(move |b| between(a, b)));
    lines.min_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1]))).unwrap_or_default()
}

fn depth_in(zone: &Rect, item: &Item) -> f64 {
    item.footprint()
        .filter_map(|rect| box_with_box(&rect, zone))
        .map(|overlap| overlap.depth)
        .fold(0.0, f64::max)
}

/// Whether a spot would break a rule about zones or distances. `others` are the items near some bounds.
pub fn forbids<'a, Others: Iterator<Item = &'a Item>>(
    demand: &Demand,
    item: &Item,
    others: impl Fn(Bounds) -> Others,
) -> bool {
    match demand {
        Demand::KeepClear { kinds, .. } => {
            is_among(kinds, item) && zone(demand).is_some_and(|zone| depth_in(&zone, item) > FLUSH)
        }
        Demand::KeepApart { kinds, from_kinds, distance } => {
            others(item.rect().bounds().grown((*distance).into())).any(|other| {
                let are_a_pair = [(item, other), (other, item)]
                    .iter()
                    .any(|(a, b)| is_among(kinds, a) && is_among(from_kinds, b));
                are_a_pair && {
                    let [a, b] = gap(item, other);
                    a.distance(b) + 0.05 < f64::from(*distance)
                }
            })
        }
        _ => false,
    }
}

/// The part of a zone that the box round some corners covers, in mm².
fn spread_in(zone: &Rect, corners: impl IntoIterator<Item = Vec2>) -> f64 {
    let extent = zone.extent_of(corners);
    (extent.max.min(zone.half) - extent.min.max(-zone.half)).max(Vec2::ZERO).element_product()
}

fn keep_clear(level: &Level, judge: &mut Judge, zone: Rect, kinds: &[String]) {
    let items = level.obstacles.items_near(zone.bounds()).filter(|(_, item)| is_among(kinds, item));
    let items = items.map(|(id, item)| (id, depth_in(&zone, item), spread_in(&zone, item.rect().corners())));
    let walls = level.floor.pieces_near(zone.bounds()).filter(|piece| kinds.is_empty() && piece.blocks());
    let walls = walls.filter_map(|piece| {
        let spread = spread_in(&zone, piece.outline.0.iter().copied());
        Some((piece.wall, box_with_outline(&zone, &piece.outline)?.depth, spread))
    });
    let mut inside: BTreeMap<Id, (f64, f64)> = BTreeMap::new();
    for (id, depth, spread) in items.chain(walls).filter(|(_, depth, _)| *depth > FLUSH) {
        let known = inside.entry(id).or_default();
        *known = (known.0.max(depth), known.1 + spread);
    }
    for (id, (depth, spread)) in inside {
        let says = format!("{} stands {depth:.0} mm into floor that is to be kept clear.", level.name(id));
        judge.report(
            Finding { spread, ..Finding::seen(says, vec![id]) }
                .overlapping(depth.round() as i32)
                .needing(zone),
        );
    }
}

/// The nearest item of some kinds, if one is within `reach`. It looks close by first, to stay quick in a crowd.
fn nearest(level: &Level, (id, item): (Id, &Item), kinds: &[String], reach: f64) -> Option<(Id, [Vec2; 2])> {
    let (bounds, length) = (item.rect().bounds(), |ends: &[Vec2; 2]| ends[0].distance(ends[1]));
    let at_least = |them: &Item| {
        let theirs = them.rect().bounds();
        (theirs.min - bounds.max).max(bounds.min - theirs.max).max(Vec2::ZERO).length()
    };
    let within = |radius: f64| {
        let near = level.obstacles.items_near(bounds.grown(radius));
        let near = near.filter(|(other, them)| *other != id && is_among(kinds, them));
        let mut near: Vec<_> = near.map(|(other, them)| (at_least(them), other, them)).collect();
        near.order_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut best: Option<(Id, [Vec2; 2])> = None;
        for (least, other, them) in near {
            let to_beat = best.map_or(radius, |(_, ends)| length(&ends));
            if least >= to_beat {
                break;
            }
            best = Some((other, gap(item, them))).filter(|(_, ends)| length(ends) < to_beat).or(best);
        }
        best
    };
    [16.0, 4.0, 1.0].into_iter().find_map(|share| within(reach / share))
}

/// Each item is held to its nearest neighbour of the other kinds.
fn keep_apart(level: &Level, judge: &mut Judge, [kinds, from_kinds]: [&[String]; 2], distance: f64) {
    let mut pairs = BTreeMap::new();
    for (own, theirs) in [(kinds, from_kinds), (from_kinds, kinds)] {
        for &(id, item) in level.obstacles.items.iter().filter(|(_, item)| is_among(own, item)) {
            if let Some((other, ends)) = nearest(level, (id, item), theirs, distance) {
                pairs.entry((id.min(other), id.max(other))).or_insert(([id, other], ends));
            }
        }
    }
    for ([id, other], ends) in pairs.into_values() {
        judge.weigh(Measure::at_least(ends[0].distance(ends[1]), distance), |apart| {
            Finding::seen(
                format!("{} is {apart} from {}", level.name(id), level.name(other)),
                vec![id, other],
            )
            .across(ends)
        });
    }
}

fn at_most(level: &Level, judge: &mut Judge, kinds: &[String], count: u32, room: Option<Id>) {
    let room_at = |at| level.floor.room_at(vec(at)).map(|room| room.id);
    // It is the place that counts: the room's name may be in the trash.
    let room = room.map(|id| match level.home.plan().slots.get(&id).map(|slot| &*slot.entity) {
        Some(Entity::Room(anchor)) => room_at(anchor.at),
        _ => None,
    });
    let is_there = |item: &Item| room.is_none_or(|room| room.is_some() && room_at(item.at) == room);
    let items = level.obstacles.items.iter().filter(|(_, item)| is_among(kinds, item) && is_there(item));
    let found: Vec<Id> = items.rev().map(|(id, _)| *id).collect();
    if found.len() > count as usize {
        let names = words::listed(found.iter().map(|id| level.name(*id)), 4);
        let says = format!("There may be at most {count}, and there are {}: {names}.", found.len());
        let (measured, required, unit) = (found.len() as f64, count.into(), "count".to_owned());
        judge.report(Finding { measured, required, unit, ..Finding::seen(says, found) });
    }
}

fn keep_route(level: &Level, judge: &mut Judge, [from, to]: [Vec2; 2], width: f64) {
    // A rule may outlive the plan that it was made on, and lie far from the next.
    let site = level.home.plan().bounds(level.floor.level).grown(50_000.0);
    if !site.encloses(Bounds::of([from, to])) {
        return;
    }
    let found = route::widest(&level.obstacles, &vec![from], vec![to], width);
    judge.weigh(Measure::at_least(found.width, width), |width| match &found.pinch {
        Some(pinch) => {
            let says =
                format!("The way narrows to {width} {}", super::place_between(level.home, &pinch.between));
            Finding::seen(says, pinch.between.iter().rev().copied().collect()).across(pinch.ends)
        }
        None => Finding::seen(format!("The way is blocked: it is {width} wide"), Vec::new()),
    });
}

pub fn apply(level: &Level, judge: &mut Judge, demand: &Demand) {
    match demand {
        Demand::KeepClear { kinds, .. } => {
            zone(demand).into_iter().for_each(|zone| keep_clear(level, judge, zone, kinds))
        }
        Demand::KeepApart { kinds, from_kinds, distance } => {
            keep_apart(level, judge, [kinds, from_kinds], (*distance).into())
        }
        Demand::AtMost { kinds, count, room } => at_most(level, judge, kinds, *count, *room),
        Demand::KeepRoute { from, to, width } => {
            keep_route(level, judge, [vec(*from), vec(*to)], (*width).into())
        }
        Demand::Enforce { .. } => {}
    }
}
