//! Takes a trial through the home, level by level, by the lifts and lawful ramps.

use super::attempt::Learnt;
use super::boarding::Aboard;
use super::visit::Visit;
use super::way_in::{Origin, WayIn};
use super::{Answer, Status, Stop, Task};
use crate::{Pack, climbs};
use leeway_measure::Obstacles;
use leeway_measure::chair::Inside;
use leeway_measure::climbs::approach;
use leeway_plan::Order;
use leeway_plan::geometry::point;
use leeway_plan::{Climb, Floor, Home, Id, Item, Profile, Room};
use std::collections::BTreeMap;

/// The poses that one trial may try. Rooms that are left over are reported as not finished.
const EFFORT: usize = 2_000_000;
/// From one level.
const MOST_WAYS_ON: usize = 6;

/// One way to a level.
#[derive(Clone)]
struct Arrival<'a> {
    aboard: Aboard<'a>,
    /// The tasks of taking it.
    answers: Vec<Answer>,
    /// The one that fares worst, of those and of all before them.
    worst: Answer,
}

/// A level's own answers, and each other level that its lifts and ramps lead to.
type Visited<'a> = (Vec<Answer>, Vec<(Id, Arrival<'a>)>);

struct Tour<'a> {
    home: &'a Home,
    profile: &'a Profile,
    only: Option<Id>,
    learnt: Learnt,
}

/// What is held up on the way to a level fares no better on it.
fn held_up(answer: Answer, earlier: Option<&Answer>) -> Answer {
    match earlier.filter(|earlier| earlier.status > answer.status).cloned() {
        Some(Answer { level, status, why, stop, path, .. }) => {
            Answer { level, status, why, stop, path, ..answer }
        }
        None => answer,
    }
}

impl<'a> Tour<'a> {
    fn rooms<'floor>(&self, floor: &'floor Floor) -> Vec<&'floor Room> {
        floor.rooms.iter().filter(|room| room.is_lived_in() || self.only == Some(room.id)).collect()
    }

    fn visit(
        &self,
        floor: &'a Floor,
        origins: Vec<Origin<'a>>,
        earlier: Option<&Answer>,
    ) -> Option<Visited<'a>> {
        let (home, plan, profile, rooms) = (self.home, self.home.plan(), self.profile, self.rooms(floor));
        let open_floor = Obstacles::new(plan, floor);
        let leads_on = |(id, item): &(Id, &Item)| {
            item.to.is_some()
                && origins.iter().all(|origin| origin.id() != *id)
                && climbs::fault(home, item, Pack::of(plan)).is_none()
        };
        let ways_on: Vec<(Id, &Item)> =
            open_floor.items.iter().copied().filter(leads_on).take(MOST_WAYS_ON).collect();
        let landings = ways_on.iter().map(|(id, item)| Inside::at(approach(&open_floor, *id, item)));
        let insides: Vec<Inside> =
            rooms.iter().map(|room| Inside::new(&open_floor, room)).chain(landings).collect();
        let WayIn { origin, obstacles, routes } = WayIn::best(home, floor, profile, &insides, origins)?;
        self.learnt.squeezes.take();
        let as_rooms: Vec<Room> =
            ways_on.iter().map(|(id, item)| Room::standing_for(*id, item, floor.level)).collect();
        let places: Vec<&Room> = rooms.iter().copied().chain(&as_rooms).collect();
        let visit = |place: usize| {
            let (obstacles, room, inside, route) =
                (&obstacles, places[place], &insides[place], &routes[place]);
            Visit {
                home,
                profile,
                obstacles,
                origin,
                room,
                inside,
                route,
                learnt: &self.learnt,
                with_paths: self.only.is_some(),
            }
        };
        let mut arrivals = Vec::new();
        for (&(id, item), place) in ways_on.iter().zip(rooms.len()..) {
            // A ramp is driven up forwards. A lift may be backed into.
            let facing = (item.climb() != Some(Climb::Lift)).then_some(-1.0);
            let (answers, facing) =
                visit(place).board(Aboard { id, item, mouth: item.mouth(floor.level), facing });
            let worst = answers.iter().rev().chain(earlier).max_by_key(|answer| answer.status)?.clone();
            for level in plan.levels().into_iter().filter(|level| plan.serves(item, *level)) {
                let aboard = Aboard { id, item, mouth: item.mouth(level), facing: Some(facing) };
                arrivals.push((level, Arrival { aboard, answers: answers.clone(), worst: worst.clone() }));
            }
        }
        let mut order: Vec<usize> =
            (0..rooms.len()).filter(|room| self.only.is_none_or(|id| id == rooms[*room].id)).collect();
        order.order_by_key(|room| routes[*room].doorways.len());
        Some((
            order
                .into_iter()
                .flat_map(|room| visit(room).answers())
                .map(|answer| held_up(answer, earlier))
                .collect(),
            arrivals,
        ))
    }

    /// For a level that the aid does not get to. `blocked` is the task that stops it, if one was tried.
    fn unreached(&self, floor: &Floor, blocked: Option<&Answer>) -> Vec<Answer> {
        let (home, name) = (self.home, self.home.name(floor.level).unwrap_or_default());
        let fault = |(id, item): (Id, &Item)| {
            let stop =
                Stop { at: point(item.mouth(item.level).centre), between: vec![id], ..Stop::default() };
            Some((climbs::fault(home, item, Pack::of(home.plan()))?, item.level, Some(stop)))
        };
        let (fault, level, stop) = climbs::ways_to(home, floor.level, None)
            .into_iter()
            .find_map(fault)
            .unwrap_or((String::new(), floor.level, None));
        let why = format!("The aid does not get to {name}. {fault}").trim_end().to_owned();
        let answer = |room: &Room| {
            let (task, target, title) = (Task::Enter, room.id, format!("Get into {}", room.name));
            let (status, why, stop) = (Status::NoneFound, why.clone(), stop.clone());
            let own = Answer {
                task,
                target,
                room: target,
                level,
                title,
                status,
                why,
                reversals: 0,
                needed: true,
                stop,
                path: Vec::new(),
            };
            if blocked.is_some() { held_up(Answer { status: Status::Passes, ..own }, blocked) } else { own }
        };
        self.rooms(floor)
            .into_iter()
            .filter(|room| self.only.is_none_or(|id| id == room.id))
            .map(answer)
            .collect()
    }
}

pub fn answers(home: &Home, profile: &Profile, only: Option<Id>) -> Vec<Answer> {
    let tour =
        Tour { home, profile, only, learnt: Learnt { effort: EFFORT.into(), squeezes: Default::default() } };
    let mut floors: BTreeMap<Id, &Floor> = home.floors().map(|floor| (floor.level, &**floor)).collect();
    let first = floors.remove(&home.plan().entrance_level());
    let Some((mut answers, mut arrivals)) =
        first.and_then(|floor| tour.visit(floor, Origin::entrances(floor), None))
    else {
        return Vec::new();
    };
    let mut reported = Vec::new();
    // The best way that is known to a level not yet seen is taken next.
    while let Some((level, arrival)) = arrivals
        .iter()
        .filter(|(level, _)| floors.contains_key(level))
        .min_by_key(|(_, arrival)| arrival.worst.status)
        .cloned()
    {
        let Some(floor) = floors.remove(&level) else { break };
        if !reported.contains(&arrival.aboard.id) && only.is_none_or(|id| id == arrival.aboard.id) {
            reported.push(arrival.aboard.id);
            answers.extend(arrival.answers);
        }
        let visited = (arrival.worst.status <= Status::Tight)
            .then(|| tour.visit(floor, vec![Origin::Aboard(arrival.aboard)], Some(&arrival.worst)));
        let (own, onwards) =
            visited.flatten().unwrap_or_else(|| (tour.unreached(floor, Some(&arrival.worst)), Vec::new()));
        answers.extend(own);
        arrivals.extend(onwards);
    }
    answers.extend(floors.into_values().flat_map(|floor| tour.unreached(floor, None)));
    answers
}
