//! The way from the entrance to each room.

use super::Level;
use super::rooms::joined_to_entrance;
use crate::judge::{Judge, Measure};
use crate::rule::{Allowance, Test};
use crate::{Finding, Severity};
use leeway_measure::route::{self, Grading, Pinch, Route, Widths};
use leeway_plan::Order;
use leeway_plan::doubt::MOST_DOUBT;
use leeway_plan::order::set_of;
use leeway_plan::{Id, Room, RoomKind, words};
use std::collections::{BTreeMap, HashSet};

#[derive(Clone, Copy)]
struct Limits {
    full: f64,
    pinch: Option<Allowance>,
}

/// What a gap is held to.
enum Held {
    Width(Measure),
    /// It is wide enough for a pinch, and so must be short enough.
    Length(Measure),
}

impl Limits {
    fn least(self) -> f64 {
        self.pinch.map_or(self.full, |pinch| pinch.min)
    }

    fn hold(self, level: &Level, gap: &Pinch) -> Held {
        let faces = || gap.between.iter().copied().cycle().take(2);
        let width = |limit| Measure::at_least(gap.width(), limit).between(level.home, faces());
        let Some(allowed) = self.pinch.filter(|_| !gap.at_goal && !width(self.full).is_clear()) else {
            return Held::Width(width(if gap.width() < self.least() { self.least() } else { self.full }));
        };
        let length = Measure::at_most(gap.length(), allowed.longest);
        match width(allowed.min) {
            narrow if narrow.spare() < 0.0 || (length.is_clear() && !narrow.is_clear()) => {
                Held::Width(narrow)
            }
            _ if length.is_clear() || width(self.full).spare() < 0.0 => Held::Length(length),
            _ => Held::Width(width(self.full)),
        }
    }

    /// A breach counts as its width. Above all those come a close call, a lawful pinch and a clear way.
    fn grade(self, level: &Level, gap: &Pinch) -> f64 {
        match self.hold(level, gap) {
            Held::Width(measure) | Held::Length(measure) if measure.spare() < 0.0 => gap.width(),
            Held::Width(measure) if measure.is_clear() => f64::INFINITY,
            Held::Width(_) => self.full + 0.2,
            Held::Length(_) => self.full + 0.4,
        }
    }
}

/// "between Sofa and Wall 2".
pub fn place(home: &leeway_plan::Home, between: &[Id]) -> String {
    let name = |id: &Id| home.name(*id).unwrap_or_default();
    match between {
        [one, other] => format!("between {} and {}", name(one), name(other)),
        _ => format!("at {}", words::listed(between.iter().map(name), 2)),
    }
}

/// Items sort after walls and doors, and are the likelier thing to move.
fn at_fault(gap: &Pinch) -> Vec<Id> {
    gap.between.iter().rev().copied().collect()
}

/// One finding for one pinch, however many rooms lie behind it.
fn narrow(level: &Level, judge: &mut Judge, limits: Limits, route: &Route, rooms: &[&Room]) {
    let names = words::listed(rooms.iter().map(|room| &room.name), 4);
    let Some(gap) = &route.pinch else {
        return judge.weigh(Measure::at_least(0.0, limits.least()), |width| {
            Finding::seen(
                format!("The way from the entrance to {names} is blocked: it is {width} wide"),
                vec![rooms[0].id],
            )
        });
    };
    let place = place(level.home, &gap.between);
    let of = if level.floor.rooms.iter().any(|room| room.id == rooms[0].id) { "of" } else { "before" };
    // A pinch inside the one room that it holds up is that room's own fault.
    let here = level.floor.room_at(gap.ends[0].midpoint(gap.ends[1])).map(|room| room.id);
    let own = here.filter(|here| rooms.iter().all(|room| room.id == *here));
    match limits.hold(level, gap) {
        Held::Width(measure) => judge.weigh(measure, |width| {
            match gap.at_goal {
                true => Finding::seen(format!("The free floor {of} {names} is at most {width} wide"), vec![rooms[0].id]),
                false => Finding::seen(format!("The way to {names} narrows to {width} {place}"), at_fault(gap)),
            }
            .across(gap.ends).within(own)
        }),
        Held::Length(measure) if !measure.is_clear() => judge.weigh(Measure::at_least(gap.width(), limits.full), |width| {
            let (length, most) = (measure.value, measure.limit);
            let says = format!("The way to {names} is {width} wide {place} for {length} mm, more than the {most} mm allowed for a pinch");
            Finding { rule: "pinch_length".to_owned(), ..Finding::seen(says, at_fault(gap)) }.across(gap.ends).within(own)
        }),
        Held::Length(_) => {}
    }
}

/// Two lawful pinches with too little full width between them.
fn crowded(level: &Level, judge: &mut Judge, limits: Limits, route: &Route, seen: &mut HashSet<Option<Id>>) {
    let Some(allowed) = limits.pinch else { return };
    let pinches: Vec<&Pinch> = route.gaps.iter().filter(|gap| gap.width() + 0.05 < limits.full).collect();
    for [later, earlier] in pinches.array_windows() {
        let pairs = later.stretch.into_iter().flat_map(|a| earlier.stretch.map(|b| [a, b]));
        let Some(ends) = pairs.min_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1]))) else {
            continue;
        };
        // Several sides of one pinch are crossed.
        let middle = earlier.ends[0].midpoint(earlier.ends[1]);
        let is_same = leeway_plan::geometry::nearest_on_segment(middle, later.stretch[0], later.stretch[1])
            .distance(middle)
            < 50.0;
        let mut entities = [at_fault(later), at_fault(earlier)].concat();
        entities.order_by(|a, b| b.cmp(a));
        entities.dedup();
        if !is_same && later.between != earlier.between && seen.insert(entities.first().copied()) {
            judge.weigh(Measure::at_least(ends[0].distance(ends[1]) + 0.5, allowed.apart), |apart| {
                let [one, other] = [earlier, later].map(|gap| place(level.home, &gap.between));
                let says = format!(
                    "The way pinches {one} and again {other}. It has its full width for {apart} in between"
                );
                Finding { rule: "pinch_spacing".to_owned(), ..Finding::seen(says, entities) }.across(ends)
            });
        }
    }
}

/// The doors that cannot open with what stops them, and the rooms that need a way: each with its position,
/// and whether doors that do open lead to it.
fn ways_needed<'a>(level: &'a Level) -> (Vec<Id>, impl Iterator<Item = (usize, &'a Room, bool)>) {
    let stops_a_door = |finding: &&Finding| {
        finding.severity == Severity::Error
            && ["door_swing_blocked", "door_hits_wall"].contains(&&*finding.rule)
    };
    let shut =
        set_of(level.unsound.iter().filter(stops_a_door).flat_map(|finding| &finding.entities).copied());
    let usable = joined_to_entrance(level, |link| !shut.contains(&link.via), |_| true);
    // A cupboard is reached into, not entered.
    let rooms = level.floor.rooms.iter().enumerate().filter(|(_, room)| room.kind != Some(RoomKind::Storage));
    (
        shut.into_iter().rev().collect(),
        rooms.map(move |(position, room)| (position, room, usable[position].is_some())),
    )
}

/// The report names the cause instead, such as a door that cannot open. The gate needs each room.
pub fn with_no_way(level: &Level, required: f64) -> Vec<Finding> {
    let (shut, rooms) = ways_needed(level);
    let blocked = |room: &Room| {
        let says = format!("No way leads from the entrance to {}.", room.name);
        let entities = shut.iter().take(100).copied().chain([room.id]).collect();
        let (rule, unit) = ("route_width".to_owned(), "mm".to_owned());
        Finding { rule, required, unit, behind: vec![room.id], ..Finding::seen(says, entities) }
    };
    rooms.filter(|(_, room, has_way)| room.counts && !has_way).map(|(_, room, _)| blocked(room)).collect()
}

/// The floor before each lift and ramp that leads on from here, as a room of its name.
fn landings(level: &Level) -> Vec<(Vec<leeway_plan::Vec2>, Room)> {
    let leads_on = |(id, item): &&(Id, &leeway_plan::Item)| {
        item.to.is_some()
            && level.is_entered()
            && level.ways_here.iter().all(|(way, _)| way != id)
            && crate::climbs::fault(level.home, item, level.pack).is_none()
    };
    let landing = |&(id, item): &(Id, &leeway_plan::Item)| {
        // Several places, since any one of them may happen to lie by the edge of an open door.
        let (far, mouth) =
            (leeway_measure::climbs::approach(&level.obstacles, id, item), item.mouth(level.floor.level));
        let places = [0.0, 0.2, 0.4].map(|share| far.lerp(mouth.centre, share));
        (places.to_vec(), Room::standing_for(id, item, level.floor.level))
    };
    level.obstacles.items.iter().filter(leads_on).map(landing).collect()
}

pub fn widths(level: &Level, judge: &mut Judge, full: f64, pinch: Option<Allowance>) {
    // A door that cannot open has an error of its own, which is the cause for all that lies behind it.
    let landings = landings(level);
    let (hearts, goals): (Vec<_>, Vec<&Room>) = (ways_needed(level).1)
        .filter(|(.., has_way)| *has_way)
        .map(|(position, room, _)| (level.heart(position).0.clone(), room))
        .chain(landings.iter().map(|(at, place)| (at.clone(), place)))
        .unzip();
    if goals.is_empty() {
        return;
    }
    let limits = Limits { full, pinch };
    let door_limits = level.pack.rules.iter().filter_map(|rule| match rule.test {
        Test::DoorWidth { min, .. } => Some(min),
        _ => None,
    });
    let grade = |gap: &Pinch| limits.grade(level, gap);
    let grading = Grading { widths: limits.least() - 0.05..full + MOST_DOUBT, full, grade: &grade };
    let widths = Widths { enough: full + 1.0, door: door_limits.reduce(f64::min), grading: Some(&grading) };
    let routes = route::from_entrances(&level.obstacles, &hearts, widths);

    let mut by_cause: BTreeMap<Vec<Id>, (&Route, Vec<&Room>)> = BTreeMap::new();
    let mut seen = HashSet::new();
    for (room, route) in goals.into_iter().zip(&routes).filter(|(_, route)| route.width < widths.enough) {
        let cause = match &route.pinch {
            Some(pinch) if pinch.at_goal => vec![room.id],
            pinch => pinch.iter().flat_map(|pinch| pinch.between.clone()).collect(),
        };
        let (narrowest, rooms) = by_cause.entry(cause).or_insert((route, Vec::new()));
        if route.width < narrowest.width {
            *narrowest = route;
        }
        rooms.push(room);
        if route.width + 0.05 >= full {
            crowded(level, judge, limits, route, &mut seen);
        }
    }
    for (route, rooms) in by_cause.values() {
        let known = judge.findings.len();
        narrow(level, judge, limits, route, rooms);
        if let Some(finding) = judge.findings.get_mut(known) {
            finding.behind = rooms.iter().map(|room| room.id).collect();
        }
    }
}

pub fn not_through(level: &Level, judge: &mut Judge, kinds: &[RoomKind]) {
    let rooms = &level.floor.rooms;
    let is_private = |room: usize| rooms[room].kind.is_some_and(|kind| kinds.contains(&kind));
    if !(0..rooms.len()).any(is_private) {
        return;
    }
    let joined = joined_to_entrance(level, |_| true, |_| true);
    let freely = joined_to_entrance(level, |_| true, |room| !is_private(room));
    // The room just behind is named, and stands for those behind it.
    let ways_on = level.floor.links.iter().flat_map(|link| [link.sides, [link.sides[1], link.sides[0]]]);
    let mut behind: Vec<[usize; 2]> = (ways_on.filter_map(|[from, to]| Some([to?, from?])))
        .filter(|&[to, from]| {
            freely[from].is_some() && joined[to].is_some() && freely[to].is_none() && !is_private(to)
        })
        .collect();
    behind.order();
    behind.dedup_by_key(|[to, _]| *to);
    for [to, from] in behind.into_iter().map(|pair| pair.map(|room| &rooms[room])) {
        let message = format!("The only way to {} is through {}.", to.name, from.name);
        judge.report(Finding::new("", Severity::Error, message, vec![to.id, from.id]));
    }
}
