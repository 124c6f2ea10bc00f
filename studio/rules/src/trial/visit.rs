//! One room's tasks.

use super::attempt::{LONGEST_BACKING, Learnt, Outcome, Worlds, is_easy};
use super::places::{Alongside, BehindTheDoor, Place};
use super::reasons::{self, Reason, figures};
use super::washing::AtTheWater;
use super::way_in::Origin;
use super::{Answer, Status, Stop, Task, bed_rank};
use crate::checks::item_face;
use crate::rule::At;
use leeway_measure::Obstacles;
use leeway_measure::chair::{Effort, Inside, Path, Pose, Trip, World, has_detours};
use leeway_measure::route::Route;
use leeway_measure::zone::Zone;
use leeway_plan::Order;
use leeway_plan::catalogue::Role;
use leeway_plan::geometry::{point, round_down, vec};
use leeway_plan::profile::TransferSide;
use leeway_plan::{Aperture, Home, Id, Item, Profile, Room, RoomKind};

/// In one room, of each.
const MOST_OF_A_ROLE: usize = 4;

pub struct Visit<'a> {
    pub home: &'a Home,
    pub profile: &'a Profile,
    pub obstacles: &'a Obstacles<'a>,
    pub origin: Origin<'a>,
    pub room: &'a Room,
    pub inside: &'a Inside,
    /// The widest disc's, which says which doors are open.
    pub route: &'a Route,
    pub learnt: &'a Learnt,
    pub with_paths: bool,
}

impl Visit<'_> {
    pub(super) fn doors_on_the_way(&self) -> Vec<Id> {
        [&self.route.doorways[..], &[self.origin.id()]].concat()
    }

    pub(super) fn leave(&self, worlds: &Worlds, entered: &Outcome, way_in: &Path) -> Outcome {
        let outside = &worlds.outside;
        let world = if entered.roomy { &worlds.roomy } else { &worlds.bare };
        // The way in, run backwards, is always a way out. It turns in the room or, failing that, just outside it.
        let back = way_in.retraced();
        let is_out = |pose: Pose| {
            !self.room.shape.contains(pose.at) && self.inside.clears_doorways(&world.body.rect(pose))
        };
        let turning_after = |count: usize| {
            let backed = Path { start: back.start, moves: back.moves[..count].to_vec() };
            let trip = self.trip(world, &|_| vec![backed.end()], outside, Effort::Forwards)?;
            Some(Trip { path: backed.then(&trip.path), ..trip }).filter(is_easy)
        };
        let found = [Some(0), back.poses().position(is_out)].into_iter().flatten().find_map(turning_after);
        let path = found.map_or_else(|| back.clone(), |trip| trip.path);
        let (status, why) = match path.backing() {
            far if far > LONGEST_BACKING => (
                Status::Tight,
                format!("No place to turn was found, so it backs out for {:.1} m.", far / 1000.0),
            ),
            _ if entered.status != Status::Passes => return Outcome { path: Some(path), ..entered.clone() },
            far @ 1500.0.. => (Status::Passes, format!("It backs out for {:.1} m.", far / 1000.0)),
            _ => (Status::Passes, "It turns round and leaves forwards.".to_owned()),
        };
        Outcome { status, reason: (why, None), path: Some(path), ..*entered }
    }

    /// A task that starts where the aid stands once it is in the room.
    fn go_on(
        &self,
        worlds: &Worlds,
        entered: &Outcome,
        place: &dyn Place,
        nowhere: impl FnOnce() -> Reason,
    ) -> Outcome {
        let Some(way_in) = entered.path.as_ref().filter(|_| entered.status <= Status::Tight) else {
            return entered.clone();
        };
        let tight = (!entered.roomy).then(|| entered.reason.clone());
        let search = |world: &World| {
            let onwards = self.trip(world, &|_| vec![way_in.end()], place, Effort::Everyday)?;
            let onwards = Trip { path: way_in.then(&onwards.path), ..onwards };
            let out = (!is_easy(&onwards))
                .then(|| self.trip(world, &|world| place.examples(world), &worlds.outside, Effort::Retraced))
                .flatten();
            let afresh =
                out.filter(|trip| trip.arrived).map(|trip| Trip { path: trip.path.retraced(), ..trip });
            [Some(onwards), afresh].into_iter().flatten().min_by_key(|trip| (!trip.arrived, !is_easy(trip)))
        };
        let why_not = || match place.examples(&worlds.bare).first() {
            Some(pose) => {
                let (words, stop) = reasons::spot(self.home, &worlds.bare, *pose);
                (
                    format!("There is a place for the aid {words}, but every way to it is too narrow."),
                    Some(stop),
                )
            }
            None => nowhere(),
        };
        self.attempt(worlds, search, tight)
            .unwrap_or_else(|| Outcome::stopped(why_not(), Some(way_in.clone())))
    }

    fn shut_door(&self, worlds: &Worlds, entered: &Outcome, door: &Aperture) -> Outcome {
        let (room, inside) = (self.room, self.inside);
        let place = BehindTheDoor { room, inside, swing: door.swings().collect() };
        self.go_on(worlds, entered, &place, || {
            let why = format!(
                "No place was found in {} where the aid is clear of the swing of {}.",
                room.name, door.opening.name
            );
            (why, Some(Stop { at: door.opening.at, between: vec![door.id], ..Stop::default() }))
        })
    }

    fn transfer(&self, worlds: &Worlds, entered: &Outcome, id: Id, item: &Item) -> Outcome {
        let (aid, side) = (&self.profile.aid, self.profile.transfer_side);
        let place = Alongside {
            id,
            plan: self.home.plan(),
            item,
            body: self.body(),
            margin: self.profile.margin.into(),
            side,
        };
        let mut outcome = self.go_on(worlds, entered, &place, || {
            let beside = |[_, side]: [f64; 2]| {
                let face = item_face(
                    item,
                    if side > 0.0 { At::Right } else { At::Left },
                    f64::from(item.depth) / 3.0,
                );
                let zone = Zone { face, depth: aid.width.into(), beyond: [0.0; 2], width: 0.0, proud: 1.0 };
                zone.measure(self.obstacles, |other| other == id).first().copied()
            };
            let widest = place.stances().filter_map(beside).max_by(|a, b| a.measured.total_cmp(&b.measured));
            let at_item = Stop { at: item.at, between: vec![id], ..Stop::default() };
            match widest.filter(|span| span.measured < f64::from(aid.width + 3)) {
                Some(span) => {
                    let (free, by) = (
                        round_down(span.measured),
                        span.between[0].and_then(|id| self.home.name(id)).unwrap_or_default(),
                    );
                    let why = format!(
                        "Beside {} there are {free} mm, up to {by}, and the aid is {} mm wide.",
                        item.name, aid.width
                    );
                    (
                        why,
                        Some(Stop {
                            figures: figures("width", free, aid.width),
                            dimension: Some(span.ends.map(point)),
                            ..at_item
                        }),
                    )
                }
                None => (
                    format!(
                        "No place was found beside {} that is long enough for the aid's {} mm.",
                        item.name, aid.length
                    ),
                    Some(at_item),
                ),
            }
        });
        let is_its_own = outcome.reason.0 != entered.reason.0;
        match (outcome.status, &outcome.path) {
            (Status::Passes, Some(path)) => {
                let (gap, side) = place.gap(path.end());
                outcome.reason.0 =
                    format!("It stands {gap:.0} mm from {}, which is on the person's {side}.", item.name);
            }
            (Status::NoneFound, _) if is_its_own && side != TransferSide::Either => {
                outcome.reason.0 +=
                    &format!(" It must be on the person's {}.", leeway_plan::words::word(side));
            }
            _ => {}
        }
        outcome
    }

    fn wash(&self, worlds: &Worlds, entered: &Outcome, id: Id, item: &Item) -> Outcome {
        let place = AtTheWater { id, plan: self.home.plan(), item, margin: self.profile.margin.into() };
        let mut outcome = self.go_on(worlds, entered, &place, || {
            let why = format!("No place was found for the aid at {}, with a way in of 500 mm.", item.name);
            (why, Some(Stop { at: item.at, between: vec![id], ..Stop::default() }))
        });
        if outcome.status == Status::Passes {
            outcome.reason.0 = "It stands right by it. Getting in and out is not checked.".to_owned();
        }
        outcome
    }

    pub(super) fn answer(&self, task: Task, target: Id, title: String, outcome: Outcome) -> Answer {
        let Outcome { status, reason: (why, stop), path, .. } = outcome;
        let reversals = path.as_ref().filter(|_| status <= Status::Tight).map_or(0, Path::reversals);
        let path = path.filter(|_| self.with_paths).map_or_else(Vec::new, |path| path.samples());
        Answer {
            task,
            target,
            room: self.room.id,
            level: self.room.level,
            title,
            status,
            why,
            reversals,
            needed: true,
            stop,
            path,
        }
    }

    pub fn answers(&self) -> Vec<Answer> {
        let (floor, room) = (self.obstacles.floor, self.room);
        let entering =
            |outcome| self.answer(Task::Enter, room.id, format!("Get into {}", room.name), outcome);
        let on_the_way = self.route.doorways.iter().filter_map(|id| floor.aperture(*id));

        if self.learnt.effort.get() == 0 {
            let reason = (
                "The plan is too large to search whole. Ask about one room with show_route.".to_owned(),
                None,
            );
            return vec![entering(Outcome { status: Status::NotFinished, ..Outcome::stopped(reason, None) })];
        }
        let mut worlds = self.worlds(self.doors_on_the_way());
        let mut entered = self.enter(&worlds, self.inside);
        let is_stuck = |outcome: &Outcome| {
            outcome.status == Status::NoneFound
                && outcome.reason.1.as_ref().is_some_and(|stop| stop.figures.is_none())
        };
        if is_stuck(&entered) && has_detours(self.obstacles) {
            let all_open = self.worlds(floor.apertures.iter().map(|way| way.id).collect());
            let detour = self.enter(&all_open, self.inside);
            if detour.status < entered.status {
                (worlds, entered) = (all_open, detour);
            }
        }
        if let Some((longest, stop)) =
            is_stuck(&entered).then(|| self.longest(&worlds)).flatten().zip(entered.reason.1.as_mut())
        {
            stop.figures = figures("length", longest, self.profile.aid.length);
            entered.reason.0 += &format!(
                " One of {longest} mm would get in; this one is {} mm long.",
                self.profile.aid.length
            );
        }

        let mut answers = vec![entering(entered.clone())];
        if let Some(way_in) = entered.path.as_ref().filter(|_| entered.status <= Status::Tight) {
            let outcome = self.leave(&worlds, &entered, way_in);
            answers.push(self.answer(Task::Leave, room.id, format!("Get out of {}", room.name), outcome));
        }
        let is_private = matches!(room.kind, Some(RoomKind::Bathroom | RoomKind::Wc));
        let own = floor.apertures_near(room.shape.bounds().grown(50.0)).filter(|way| {
            way.is_way()
                && floor.rooms_beside(way).iter().flatten().any(|side| floor.rooms[*side].id == room.id)
        });
        let way_in = on_the_way.clone().next().or_else(|| own.min_by_key(|way| way.opening.at));
        if let Some(door) = way_in.filter(|door| is_private && door.is_door()) {
            let mut outcome = self.shut_door(&worlds, &entered, door);
            if outcome.status == Status::Passes {
                outcome.reason.0 =
                    "It stands clear of the door. Whether the handle is in reach is not checked.".to_owned();
            }
            answers.push(self.answer(
                Task::ShutDoor,
                room.id,
                format!("Shut {} from inside", door.opening.name),
                outcome,
            ));
        }
        let mut items: Vec<(Id, &Item)> = self.obstacles.items_near(room.shape.bounds()).collect();
        items.retain(|(_, item)| room.shape.contains(vec(item.at)));
        items.order_by_key(|(_, item)| (bed_rank(item), item.at));
        let those =
            |role: Role| items.iter().copied().filter(move |(_, item)| item.is(role)).take(MOST_OF_A_ROLE);
        for (id, item) in those(Role::Wc).chain(those(Role::Bed)) {
            let outcome = self.transfer(&worlds, &entered, id, item);
            answers.push(self.answer(Task::Transfer, id, format!("Come alongside {}", item.name), outcome));
        }
        for (id, item) in those(Role::Washing) {
            let outcome = self.wash(&worlds, &entered, id, item);
            answers.push(self.answer(Task::Wash, id, format!("Get to {}", item.name), outcome));
        }
        answers
    }
}
