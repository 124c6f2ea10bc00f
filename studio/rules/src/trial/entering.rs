//! Getting into a room and, where the aid cannot, how far it does get.

use super::Stop;
use super::attempt::{Outcome, Worlds};
use super::places::{Outside, Place};
use super::reasons;
use super::visit::Visit;
use leeway_measure::chair::{Body, Effort, Goal, Path, Pose, World};
use leeway_plan::Vec2;
use leeway_plan::geometry::vec;

impl Visit<'_> {
    /// The way to a place that it cannot pass, so that it can be shown stopping there.
    pub(super) fn as_far_as(&self, world: &World, outside: &Outside, ends: [Vec2; 2]) -> Option<Path> {
        let (middle, along, body) =
            (ends[0].midpoint(ends[1]), (ends[1] - ends[0]).normalize_or(Vec2::X).perp(), world.body);
        let examples = [along, -along]
            .map(|facing| body.centred(middle - facing * (body.length / 2.0 + 60.0), facing))
            .to_vec();
        let nose = |pose: Pose| body.rect(pose).plan_from_local(Vec2::X * body.length / 2.0);
        let accepts = |pose: Pose| nose(pose).distance(middle) < 260.0 && pose.facing.dot(along).abs() > 0.99;
        let goal = Goal::Where { examples, lines: 1, accepts: &accepts };
        let path =
            self.with_paths.then(|| world.trip(&outside.starts(world), &goal, Effort::Everyday))??.path;
        Some(world.run_on(path, 300.0))
    }

    /// The longest aid, otherwise the same, that is found to get in.
    pub(super) fn longest(&self, worlds: &Worlds) -> Option<i32> {
        let outside = &worlds.outside;
        let lengths = [0.7, 0.8, 0.9].map(|share| (self.body().length * share / 10.0).round() * 10.0);
        let gets_in = |length: &f64| {
            let body = Body { length: *length, pivot: self.body().pivot.min(length / 2.0), ..self.body() };
            let world = self.world(&worlds.open, outside.door, body, false);
            self.trip(&world, &|world| outside.starts(world), self.inside, Effort::Everyday)
                .is_some_and(|trip| trip.arrived)
        };
        lengths.into_iter().take_while(gets_in).last().map(|length| length as i32)
    }

    pub(super) fn enter(&self, worlds: &Worlds, place: &dyn Place) -> Outcome {
        let outside = &worlds.outside;
        let (floor, aid, route) = (self.obstacles.floor, &self.profile.aid, self.route);
        let mut ways = route.doorways.iter().rev().filter_map(|id| floor.aperture(*id));
        if let Some(way) = ways.find(|way| super::way_in::is_too_high(self.obstacles, way, self.profile)) {
            return Outcome::stopped(
                reasons::step(self.obstacles, self.profile, way),
                self.as_far_as(&worlds.bare, outside, way.clear_span()),
            );
        }
        let gap = route.pinch.as_ref().map(|pinch| reasons::gap(self.home, floor, self.profile, pinch));
        if route.width < self.body().girth() + 1.0 {
            let reason = gap
                .unwrap_or_else(|| (format!("No way leads from the entrance to {}.", self.room.name), None));
            let ends = reason.1.as_ref().and_then(|stop| stop.dimension);
            return Outcome::stopped(
                reason,
                ends.and_then(|ends| self.as_far_as(&worlds.bare, outside, ends.map(vec))),
            );
        }
        let tight = gap.filter(|_| route.width < worlds.roomy.body.girth() + 1.0);
        let cramped = || {
            if !place.examples(&worlds.bare).is_empty() {
                return Outcome::stopped(
                    (format!("No way was found from {} to {}.", self.origin.name(), self.room.name), None),
                    None,
                );
            }
            let why = format!(
                "No place was found in {} that holds the aid, which is {} × {} mm.",
                self.room.name, aid.width, aid.length
            );
            let stop = Stop { at: self.room.at, between: vec![self.room.id], ..Stop::default() };
            let door = route.doorways.first().and_then(|id| floor.aperture(*id));
            Outcome::stopped(
                (why, Some(stop)),
                door.and_then(|door| self.as_far_as(&worlds.bare, outside, door.clear_span())),
            )
        };
        let search =
            |world: &World| self.trip(world, &|world| outside.starts(world), place, Effort::Everyday);
        self.attempt(worlds, search, tight).unwrap_or_else(cramped)
    }
}
