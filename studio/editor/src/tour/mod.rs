//! Going through the home, on foot or in the person's own aid.

mod riding;

pub use riding::Scrape;

use leeway_measure::{Obstacles, walk};
use leeway_plan::geometry::direction;
use leeway_plan::{Bounds, Climb, Home, Id, Item, Plan, Vec2};

/// Millimetres a second.
const PACE: f64 = 1600.0;
/// Degrees a second.
const TURN_RATE: f64 = 110.0;
/// A door opens for a walker who is this near.
const WELCOME: f64 = 1900.0;

/// Each from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    pub ahead: f64,
    pub left: f64,
    pub turn: f64,
}

#[derive(Clone, Debug)]
pub struct Tour {
    /// The walker, or the centre of the aid's axle.
    pub at: Vec2,
    pub heading: f64,
    pub level: Id,
    /// The doors that stand open.
    pub open: Vec<Id>,
    /// The corners that are still to be walked to, the next one first.
    pub way: Vec<Vec2>,
    pub scrape: Option<Scrape>,
}

impl Tour {
    pub fn new(level: Id, at: Vec2, heading: f64) -> Self {
        Self { at, heading, level, open: Vec::new(), way: Vec::new(), scrape: None }
    }

    /// The stair or ramp at a point, and how far up it that is.
    fn on<'a>(&self, plan: &'a Plan, at: Vec2) -> Option<(&'a Item, f64)> {
        plan.items_at(self.level).find_map(|(_, item)| Some((item, item.height_at(at)?)))
    }

    /// Of the floor underfoot, above the entrance level's.
    pub fn elevation(&self, home: &Home) -> f64 {
        let plan = home.plan();
        // A ramp up to a doorway ends level with the floor.
        let on = self.on(plan, self.at).filter(|(item, _)| item.to.is_some());
        on.map_or(plan.elevation(self.level).into(), |(item, height)| {
            f64::from(plan.elevation(item.level)) + height
        })
    }

    /// The level changes half way up.
    fn climb(&mut self, plan: &Plan, at: Vec2) {
        if let Some((item @ Item { to: Some(to), .. }, height)) = self.on(plan, at) {
            self.level = if 2.0 * height > item.height.into() { *to } else { item.level };
        }
    }

    /// The level that the lift which they are in would take them to, up (1) or down (-1).
    pub fn lift_to(&self, home: &Home, way: isize, is_riding: bool) -> Option<Id> {
        let (plan, corners) = (home.plan(), if is_riding { self.rect(home).corners() } else { [self.at; 4] });
        let holds = |item: &Item| {
            item.climb() == Some(Climb::Lift)
                && corners.iter().all(|corner| item.rect().distance(*corner) < 0.0)
        };
        let (_, lift) = plan.items_at(self.level).find(|(_, item)| holds(item))?;
        plan.next_level(self.level, way).filter(|next| plan.serves(lift, *next))
    }

    pub fn go_to(&mut self, home: &Home, to: Vec2) {
        self.way = walk::way(&Obstacles::on_foot(home.plan(), &home.floor_of(self.level)), self.at, to);
    }

    /// Steers along the way, unless the person takes over.
    fn follow(&mut self, controls: Controls, seconds: f64) -> Vec2 {
        if controls != Controls::default() {
            self.way.clear();
        }
        self.heading += controls.turn * TURN_RATE * seconds;
        let Some(&next) = self.way.first() else {
            return direction(self.heading)
                .rotate(Vec2::new(controls.ahead, controls.left).clamp_length_max(1.0))
                * PACE
                * seconds;
        };
        let stride = (next - self.at).clamp_length_max(PACE * seconds);
        if next.distance(self.at) <= PACE * seconds {
            self.way.remove(0);
        }
        if stride.length() > 1.0 {
            let most = 1.5 * TURN_RATE * seconds;
            self.heading += direction(self.heading).angle_to(stride).to_degrees().clamp(-most, most);
        }
        stride
    }

    pub fn walk(&mut self, home: &Home, controls: Controls, seconds: f64) {
        // In short strides, so that the turn of a stair is not stepped over.
        let (stride, plan) = (self.follow(controls, seconds), home.plan());
        let parts = (stride.length() / 150.0).ceil();
        for _ in 0..parts as u32 {
            let reached =
                walk::walk(&Obstacles::on_foot(plan, &home.floor_of(self.level)), self.at, stride / parts);
            if std::mem::replace(&mut self.at, reached) == reached && stride.length() > 1.0 {
                self.way.clear();
            }
            self.climb(plan, reached);
        }
        let floor = home.floor_of(self.level);
        let near = floor
            .apertures_near(Bounds::at(self.at).grown(WELCOME))
            .filter(|way| way.is_door() && way.rect.distance(self.at) < WELCOME);
        (self.open, self.scrape) = (near.map(|door| door.id).collect(), None);
    }
}
