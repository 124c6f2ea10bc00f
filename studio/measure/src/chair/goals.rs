//! What it is for an aid to be in a room, and trips between points and rooms.

use super::{Body, Effort, Goal, Pose, Setting, Trip, World};
use crate::route::{self, End};
use crate::turning::heart;
use crate::{Obstacles, pools};
use leeway_plan::{Bounds, Id, Rect, Room, Vec2};

/// A disc's route is the aid's too unless another is wider by this much.
pub const SPARE: f64 = 250.0;

#[derive(Clone, Copy)]
pub enum Spot<'a> {
    Point(Vec2),
    Room(&'a Room),
}

/// Being in a room is covering the middle of its free floor, with nothing left in a doorway.
pub struct Inside {
    hearts: End,
    doorways: Vec<Rect>,
}

impl Inside {
    pub fn new(obstacles: &Obstacles, room: &Room) -> Self {
        let ways = obstacles.floor.apertures_near(room.shape.bounds().grown(50.0));
        let narrow = ways.filter(|way| way.is_way() && !pools::is_wide(way));
        Self { hearts: heart(obstacles, room).0, doorways: narrow.map(|way| way.rect).collect() }
    }

    /// For a place that is no room, and whose routes end at a point.
    pub fn at(point: Vec2) -> Self {
        Self { hearts: vec![point], doorways: Vec::new() }
    }

    pub fn hearts(&self) -> &End {
        &self.hearts
    }

    pub fn clears_doorways(&self, rect: &Rect) -> bool {
        !self.doorways.iter().any(|doorway| doorway.touches(rect))
    }

    pub fn accepts(&self, rect: &Rect) -> bool {
        self.hearts.iter().any(|heart| rect.distance(*heart) < 0.0) && self.clears_doorways(rect)
    }

    /// Some poses that it accepts.
    pub fn examples(&self, world: &World) -> Vec<Pose> {
        let body = world.body;
        let shifted = |share: f64| {
            let around = self
                .hearts
                .iter()
                .flat_map(|heart| world.headings(*heart, 16).into_iter().map(move |facing| (*heart, facing)));
            let shifts = |(heart, facing): (Vec2, Vec2)| {
                [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
                    .map(|side| body.centred(heart + facing.rotate(side * share * body.half()), facing))
            };
            let mut poses: Vec<Pose> = around.flat_map(shifts).collect();
            poses.dedup();
            poses.retain(|pose| self.accepts(&body.rect(*pose)) && world.holds(*pose));
            poses
        };
        [0.0, 0.15, 0.3, 0.5, 0.7, 0.9]
            .into_iter()
            .map(shifted)
            .find(|poses| !poses.is_empty())
            .unwrap_or_default()
    }
}

/// Whether there is more than one way between some two spaces.
pub fn has_detours(obstacles: &Obstacles) -> bool {
    obstacles.floor.links.len() > obstacles.floor.rooms.iter().filter(|room| room.counts).count()
}

/// The aid's trip with the doors that the widest disc passes open or, failing that, with all of them.
pub fn between(obstacles: &Obstacles, from: Spot, to: Spot, body: Body) -> Option<Trip> {
    let [(from_points, from_room), (to_points, to_room)] = [from, to].map(|spot| match spot {
        Spot::Point(at) => (vec![at], None),
        Spot::Room(room) => {
            let inside = Inside::new(obstacles, room);
            (inside.hearts.clone(), Some(inside))
        }
    });
    let (first, last) = (*from_points.first()?, *to_points.first()?);
    let mut open = route::widest(obstacles, &from_points, to_points, body.width + SPARE).doorways;
    // An aid that starts or ends in a doorway has that door open.
    let by_an_end = [first, last]
        .into_iter()
        .flat_map(|at| obstacles.doors_near(Bounds::at(at)).map(move |door| (door, at)));
    open.extend(
        by_an_end.filter(|(door, at)| door.rect.distance(*at) < body.girth() / 2.0).map(|(door, _)| door.id),
    );
    let frame =
        Pose { at: first, facing: obstacles.floor.room_at(first).map_or(Vec2::X, |room| room.shape.grain()) };
    let attempt = |open: Vec<Id>, effort| {
        let world = World::new(obstacles, Setting { open, cautious: false }, frame, body);
        let starts = from_room.as_ref().map_or_else(|| world.stands_at(first), |room| room.examples(&world));
        match &to_room {
            None => world.trip(&starts, &Goal::Point(last), effort),
            Some(room) => {
                let accepts = |pose| room.accepts(&body.rect(pose));
                world.trip(
                    &starts,
                    &Goal::Where { examples: room.examples(&world), lines: 2, accepts: &accepts },
                    effort,
                )
            }
        }
    };
    let doors: Vec<Id> =
        obstacles.floor.apertures.iter().filter(|way| way.is_door()).map(|door| door.id).collect();
    let may_help = has_detours(obstacles) && doors.iter().any(|door| !open.contains(door));
    match attempt(open, Effort::Utmost) {
        direct if !may_help || direct.as_ref().is_some_and(|trip| trip.arrived) => direct,
        direct => attempt(doors, Effort::Everyday).filter(|trip| trip.arrived).or(direct),
    }
}
