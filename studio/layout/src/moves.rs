//! The small changes that might resolve a finding: moving or turning a piece, and rehanging or moving a door.

use crate::place::{distinct, places};
use leeway_measure::Obstacles;
use leeway_measure::contact::contacts;
use leeway_plan::Order;
use leeway_plan::catalogue::Tuck;
use leeway_plan::geometry::{point, tidy_degrees, vec};
use leeway_plan::{Aperture, Bounds, Entity, Home, Id, Item, Opening, Vec2};
use leeway_rules::{Finding, Fix, Needs};
use serde_json::json;

const SHIFTS: [f64; 12] =
    [30.0, 60.0, 100.0, 150.0, 200.0, 300.0, 400.0, 550.0, 750.0, 1000.0, 1400.0, 2000.0];

pub struct Candidate {
    /// About how much trouble it is, in millimetres that a chair could be moved for the same.
    trouble: f64,
    pub changes: Vec<(Id, Entity)>,
}

fn item_moves(obstacles: &Obstacles, id: Id, item: &Item, is_thorough: bool) -> Vec<Candidate> {
    let (floor, rect, model) = (obstacles.floor, item.rect(), item.model());
    let Some(room) = floor.room_at(rect.centre).filter(|_| item.kind != "column" && item.climb().is_none())
    else {
        return Vec::new();
    };
    // A table takes its chairs along.
    let is_at_it = |other: &Item| {
        model.tuck == Some(Tuck::Table)
            && other.model().tuck == Some(Tuck::Seat)
            && other.rect().touches(&rect.grown(150.0))
    };
    let mut group: Vec<(Id, &Item)> =
        obstacles.items_near(rect.bounds().grown(300.0)).filter(|(_, other)| is_at_it(other)).collect();
    group.order_by_key(|(id, _)| *id);
    group.insert(0, (id, item));
    let is_free = |(id, moved): &(Id, Item)| {
        room.shape.contains(vec(moved.at))
            && contacts(obstacles, Some(*id), moved)
                .iter()
                .all(|contact| group.iter().any(|(own, _)| *own == contact.other))
    };
    let candidate = |moved: Vec<(Id, Item)>| {
        let trouble = vec(moved[0].1.at).distance(rect.centre) + if model.fitted { 5000.0 } else { 0.0 };
        moved.iter().all(is_free).then(|| Candidate {
            trouble,
            changes: moved.into_iter().map(|(id, item)| (id, item.into())).collect(),
        })
    };
    let shifted = |by: Vec2| -> Vec<(Id, Item)> {
        group
            .iter()
            .map(|(id, item)| (*id, Item { at: point(vec(item.at) + by), ..(*item).clone() }))
            .collect()
    };
    // What stands against a wall slides along it.
    let ways = (0..8)
        .step_by(if model.against_wall { 4 } else { 1 })
        .map(|eighth| leeway_plan::geometry::direction(item.rotation + 45.0 * f64::from(eighth)));
    let pushed = |from: Vec2, way: Vec2| {
        let farther = |by: Vec2, stride: f64| {
            let next = std::iter::successors(Some(by + way * stride), |by| Some(*by + way * stride)).take(30);
            next.take_while(|by| shifted(*by).iter().all(is_free)).last().unwrap_or(by)
        };
        [200.0, 40.0, 10.0].into_iter().fold(from, farther)
    };
    // As far as it goes, and from there into either corner.
    let aside = |way: Vec2| {
        let first = pushed(Vec2::ZERO, way);
        [first].into_iter().chain(
            [way.perp(), -way.perp()]
                .into_iter()
                .filter(|_| !model.against_wall)
                .map(move |turn| pushed(first, turn)),
        )
    };
    let slides = ways
        .clone()
        .flat_map(|way| SHIFTS.map(|by| way * by))
        .chain(ways.step_by(if model.against_wall { 1 } else { 2 }).flat_map(aside));
    let slides = slides.filter(|by| *by != Vec2::ZERO).map(shifted);
    let is_astray =
        model.against_wall && room.shape.depth(rect.plan_from_local(Vec2::Y * (rect.half.y + 100.0))) > 0.0;
    let mut plan = obstacles.plan.clone();
    plan.slots.remove(&id);
    let wanted = if is_thorough { 8 } else { usize::from(!model.fitted) };
    let elsewhere: Vec<Item> = match group.len() == 1 && wanted > 0 {
        true => distinct(places(&Obstacles::new(&plan, floor), room, item, false)).take(wanted).collect(),
        false => Vec::new(),
    };
    // It may only be facing the wrong way.
    let turned = |by: f64| vec![(id, Item { rotation: tidy_degrees(item.rotation + by), ..item.clone() })];
    let turns = [180.0, 90.0, 270.0].into_iter().filter(|_| group.len() == 1 && is_astray).map(turned);
    slides
        .chain(turns)
        .chain(elsewhere.into_iter().map(|moved| vec![(id, moved)]))
        .filter_map(candidate)
        .collect()
}

fn door_changes(door: &Aperture) -> Vec<Candidate> {
    let Opening { swing, hinge, entrance, .. } = door.opening;
    let changed = |trouble, opening: Opening| Candidate { trouble, changes: vec![(door.id, opening.into())] };
    let hangings = [
        (3000.0, swing, hinge.other()),
        (3100.0, swing.other(), hinge.other()),
        (3200.0, swing.other(), hinge),
    ];
    let rehung = (hangings.into_iter().filter(|(_, to, _)| door.is_door() && (*to == swing || !entrance)))
        .map(|(trouble, swing, hinge)| changed(trouble, Opening { swing, hinge, ..door.opening.clone() }));
    let slid = SHIFTS[..9]
        .iter()
        .flat_map(|by| [*by, -by])
        .filter(|by| (door.run[0]..=door.run[1]).contains(&(by + door.rect.half.x.copysign(*by))));
    let moved =
        |by: f64| Opening { at: point(vec(door.opening.at) + door.rect.axis * by), ..door.opening.clone() };
    rehung.chain(slid.map(|by| changed(10_000.0 + by.abs(), moved(by)))).collect()
}

/// The least trouble first. A thorough search also tries fixtures, and several places, elsewhere in the room.
pub fn candidates(home: &Home, finding: &Finding, is_thorough: bool) -> Vec<Candidate> {
    let level = finding.room.iter().chain(&finding.entities).find_map(|id| home.level_of(*id));
    let floor = home.floor_of(level.unwrap_or(home.plan().entrance_level()));
    let obstacles = Obstacles::new(home.plan(), &floor);
    let mut suspects = finding.entities.clone();
    // What is in the way of a turning space is whatever stands near the best place for one.
    if let Some(needs) = finding.needs.filter(|_| finding.entities.first() == finding.room.as_ref()) {
        let bounds = match needs {
            Needs::Circle { at, diameter } => Bounds::at(vec(at)).grown(f64::from(diameter) * 0.75),
            Needs::Zone(corners) => Bounds::of(corners.map(vec)).grown(300.0),
        };
        let mut near: Vec<Id> = obstacles.standing_near(bounds).map(|(id, _)| id).collect();
        near.order();
        near.dedup();
        suspects.extend(near.into_iter().take(12));
    }
    let changes = |id: Id| match (home.plan().get(id), floor.aperture(id)) {
        (Some(item), _) => item_moves(&obstacles, id, item, is_thorough),
        (_, Some(door)) if door.is_way() => door_changes(door),
        _ => Vec::new(),
    };
    let known = finding.fix.as_ref().zip(finding.entities.first()).and_then(|(fix, id)| {
        let item = Item {
            at: leeway_plan::json::convert(&fix.args["at"]).ok()?,
            ..home.plan().get::<Item>(*id)?.clone()
        };
        Some(Candidate { trouble: 0.0, changes: vec![(*id, item.into())] })
    });
    let mut all: Vec<Candidate> = suspects.into_iter().flat_map(changes).chain(known).collect();
    all.retain(|candidate| candidate.changes.iter().all(|(id, _)| !home.plan().is_locked(*id)));
    all.order_by_number(|each| each.trouble);
    all
}

pub fn call(home: &Home, id: Id, entity: &Entity) -> Option<Fix> {
    let (tool, args) = match (entity, home.aperture(id)) {
        (Entity::Item(item), _) => {
            ("edit_item", json!({"item": id, "at": item.at, "rotation": item.rotation}))
        }
        (Entity::Opening(opening), Some(old)) if opening.at != old.opening.at => {
            ("edit_opening", json!({"opening": id, "at": opening.at}))
        }
        (Entity::Opening(opening), Some(old)) => {
            let side = old.rect.plan_from_local(Vec2::Y * (old.rect.half.y + 40.0) * opening.swing.sign());
            ("edit_opening", json!({"opening": id, "opens_into": point(side), "hinge": opening.hinge}))
        }
        _ => return None,
    };
    Some(Fix { tool: tool.to_owned(), args })
}
