//! Driving the person's aid by hand, among the same obstacles and by the same moves as the chair search.

use super::{Controls, Tour};
use leeway_measure::Obstacles;
use leeway_measure::chair::{Body, Move, Pose, Setting, World};
use leeway_plan::geometry::direction;
use leeway_plan::{Bounds, Floor, Home, Id, Rect, Vec2};
use leeway_rules::{Pack, climbs, trial};

/// Millimetres a second, and radians a second on the spot.
const SPEED: f64 = 850.0;
const SPIN: f64 = 0.9;
/// A door ahead opens from this far, and any shuts again a little farther off.
const OPENS_AT: f64 = 2600.0;

/// Where the aid has been stopped.
#[derive(Clone, Debug, PartialEq)]
pub struct Scrape {
    pub at: Vec2,
    pub with: Id,
    pub words: String,
}

fn body(home: &Home) -> Body {
    Body::from(&home.plan().profile().aid)
}

impl Tour {
    fn pose(&self) -> Pose {
        Pose { at: self.at, facing: direction(self.heading) }
    }

    /// The aid's true outline.
    pub fn rect(&self, home: &Home) -> Rect {
        body(home).rect(self.pose())
    }

    fn obstacles<'a>(&self, home: &'a Home, floor: &'a Floor) -> Obstacles<'a> {
        let plan = home.plan();
        let lawful = Obstacles::new(plan, floor)
            .taking(Some(self.rect(home)), |item| climbs::unlawful(floor, item, Pack::of(plan)).is_none());
        trial::without_steps(lawful, plan.profile(), |_| false)
    }

    fn world<'a>(&self, obstacles: &'a Obstacles<'a>, open: Vec<Id>) -> World<'a> {
        World::new(
            obstacles,
            Setting { open, cautious: false },
            self.pose(),
            Body::from(&obstacles.plan.profile().aid),
        )
    }

    /// Moves to the nearest place that holds the aid, in the same room if there is one. Says whether there was any.
    pub fn mount(&mut self, home: &Home) -> bool {
        let floor = home.floor_of(self.level);
        let obstacles = self.obstacles(home, &floor);
        let (world, here, room) =
            (self.world(&obstacles, self.open.clone()), self.pose(), floor.room_position(self.at));
        let ring = |ring: u32| {
            (0..(ring * 6).max(1)).map(move |step| {
                here.at + direction(60.0 * f64::from(step) / f64::from(ring.max(1))) * 100.0 * f64::from(ring)
            })
        };
        let poses = (0..=30).flat_map(ring).flat_map(|at| {
            [0.0, 90.0, -90.0, 180.0].map(|turn| Pose { at, facing: direction(turn).rotate(here.facing) })
        });
        let free = poses.filter(|pose| world.holds(*pose)).take(200);
        let astray = |pose: &Pose| {
            pose.at.distance(here.at)
                + 400.0 * (1.0 - pose.facing.dot(here.facing))
                + if floor.room_position(pose.at) == room { 0.0 } else { 1e4 }
        };
        let Some(pose) = free.min_by(|a, b| astray(a).total_cmp(&astray(b))) else { return false };
        (self.at, self.heading, self.scrape) = (pose.at, pose.facing.to_angle().to_degrees(), None);
        true
    }

    /// A leaf moves only if it would not end up where the aid is.
    fn work_doors(&mut self, obstacles: &Obstacles, way: f64) {
        let (pose, floor) = (self.pose(), obstacles.floor);
        let distance = |id: &Id| floor.aperture(*id).map_or(f64::MAX, |door| door.rect.distance(pose.at));
        self.open.retain(|id| distance(id) < OPENS_AT + 600.0);
        for door in obstacles
            .doors_near(Bounds::at(pose.at).grown(OPENS_AT))
            .filter(|door| distance(&door.id) < OPENS_AT)
        {
            let is_ahead = (door.rect.centre - pose.at).normalize_or_zero().dot(pose.facing) * way > 0.6;
            let with_it = [&self.open[..], &[door.id]].concat();
            if is_ahead && !self.open.contains(&door.id) && self.world(obstacles, with_it.clone()).holds(pose)
            {
                self.open = with_it;
            }
        }
    }

    fn scrape(&self, home: &Home, obstacles: &Obstacles, world: &World, blocked: Pose) -> Option<Scrape> {
        let rect = world.body.rect(blocked);
        let outlines = world.outlines(rect.bounds().grown(20.0));
        let touches = outlines.iter().flat_map(|(id, outline)| {
            let theirs = outline.0.iter().map(|corner| (rect.distance(*corner), *corner, *id));
            theirs.chain(rect.corners().map(|corner| (outline.distance(corner), corner, *id)))
        });
        let touches: Vec<_> = touches.collect();
        let &(least, first, with) = touches.iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
        // Square on to a face, two corners touch at once.
        let at = touches
            .iter()
            .rfind(|(distance, _, id)| *id == with && *distance < least + 0.05)
            .map_or(first, |(_, last, _)| last.midpoint(first));
        let Vec2 { x, y } = rect.local_from_plan(at) / rect.half;
        let part = [
            if x > 0.6 {
                "front "
            } else if x < -0.6 {
                "back "
            } else {
                ""
            },
            if y > 0.6 {
                "left"
            } else if y < -0.6 {
                "right"
            } else {
                ""
            },
        ]
        .concat();
        let (name, plan) = (home.name(with).unwrap_or_default(), home.plan());
        let step = obstacles
            .floor
            .aperture(with)
            .filter(|_| obstacles.barred.iter().any(|(id, _)| *id == with))
            .and_then(|way| climbs::step_at(obstacles, way, Pack::of(plan)));
        let words = match (
            step,
            plan.get(with).and_then(|item| climbs::unlawful(obstacles.floor, item, Pack::of(plan))),
        ) {
            (Some(step), _) => {
                format!("{name} has a step of {step} mm, and the aid takes {} mm.", plan.profile().aid.step)
            }
            (_, Some(fault)) => fault,
            _ => format!("Scraping {name}, at the {}.", part.trim()),
        };
        Some(Scrape { at, with, words })
    }

    pub fn ride(&mut self, home: &Home, controls: Controls, seconds: f64) {
        let (floor, body, pose) = (home.floor_of(self.level), body(home), self.pose());
        let obstacles = self.obstacles(home, &floor);
        self.work_doors(&obstacles, if controls.ahead < 0.0 { -1.0 } else { 1.0 });
        let (distance, steer) =
            (controls.ahead * SPEED * seconds, (controls.turn + controls.left).clamp(-1.0, 1.0));
        // One that steers by its front wheels turns only as it rolls.
        let step = Move {
            distance,
            turn: steer
                * if body.steering_radius > 0.0 { distance / body.steering_radius } else { SPIN * seconds },
        };
        if step == Move::default() {
            return;
        }
        let world = self.world(&obstacles, self.open.clone());
        let farther = |share: f64, more: f64| {
            share + if share < 1.0 && world.allows(pose, step.scaled(share + more)) { more } else { 0.0 }
        };
        let share = (0..11).map(|halvings| 0.5_f64.powi(halvings)).fold(0.0, farther);
        let end = pose.after(step.scaled(share));
        let nudge = step.scaled(2.0 / (step.distance.abs() + step.turn.abs() * body.length));
        self.scrape =
            (share < 1.0).then(|| self.scrape(home, &obstacles, &world, end.after(nudge))).flatten();
        (self.at, self.heading) = (end.at, self.heading + (step.turn * share).to_degrees());
        self.climb(home.plan(), body.rect(end).centre);
    }
}
