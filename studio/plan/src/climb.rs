//! Stairs, ramps and lifts. They are items, whose foot or door is at their front.

use crate::Order;
use crate::geometry::edges;
use crate::{Bounds, Id, Item, Level, Plan, Rect, Vec2};
use serde::Deserialize;

/// A ramp's kerb, and the wall of a lift's car.
pub const KERB: f64 = 50.0;
/// The level top of a ramp that has one (60 in).
const RAMP_LANDING: f64 = 1525.0;
const HIGHEST_RISER: f64 = 180.0;
/// Of the flights of an L-shaped stair, where it is large enough.
const FLIGHT_WIDTH: f64 = 950.0;
const USUAL_LIFT_DOOR: i32 = 915;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Climb {
    Stair,
    LStair,
    UStair,
    Ramp,
    RampWithLanding,
    Lift,
}

impl Climb {
    pub fn is_stair(self) -> bool {
        matches!(self, Self::Stair | Self::LStair | Self::UStair)
    }

    pub fn is_ramp(self) -> bool {
        matches!(self, Self::Ramp | Self::RampWithLanding)
    }
}

/// A run of steps, a slope or a landing.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    /// Its axis points uphill.
    pub rect: Rect,
    /// Its height at either end.
    pub rise: [f64; 2],
    /// One fewer than its risers; 0 if it has none.
    pub treads: u32,
}

impl Item {
    pub fn climb(&self) -> Option<Climb> {
        self.model().climb
    }

    /// From the foot up. A lift and furniture have none.
    pub fn flights(&self) -> Vec<Flight> {
        let Some(climb) = self.climb() else { return Vec::new() };
        let (frame, height) = (self.rect(), f64::from(self.height));
        let Vec2 { x, y } = frame.half;
        let run = |from: [f64; 2], to: [f64; 2], width: f64| {
            let [from, to] = [from, to].map(|end| frame.plan_from_local(Vec2::from(end) * self.handedness()));
            Rect::along(from, to, width)
        };
        let smooth = |rect, rise| Flight { rect, rise, treads: 0 };
        let risers = (height / HIGHEST_RISER).ceil();
        let turning = |first: Rect, landing: Rect, second: Rect| {
            let treads = (risers - 2.0).max(2.0);
            let below =
                (treads * first.half.x / (first.half.x + second.half.x)).round().clamp(1.0, treads - 1.0);
            let middle = height * (below + 1.0) / (treads + 2.0);
            vec![
                Flight { rect: first, rise: [0.0, middle], treads: below as u32 },
                smooth(landing, [middle; 2]),
                Flight { rect: second, rise: [middle, height], treads: (treads - below) as u32 },
            ]
        };
        let whole = run([0.0, -y], [0.0, y], 2.0 * x);
        match climb {
            Climb::Lift => Vec::new(),
            Climb::Stair => {
                vec![Flight { rect: whole, rise: [0.0, height], treads: (risers as u32).max(2) - 1 }]
            }
            Climb::Ramp => vec![smooth(whole, [0.0, height])],
            Climb::RampWithLanding => {
                let top = y - RAMP_LANDING.min(1.8 * y);
                vec![
                    smooth(run([0.0, -y], [0.0, top], 2.0 * x), [0.0, height]),
                    smooth(run([0.0, top], [0.0, y], 2.0 * x), [height; 2]),
                ]
            }
            Climb::LStair => {
                let width = FLIGHT_WIDTH.min(1.6 * x.min(y));
                let (left, back) = (width / 2.0 - x, y - width / 2.0);
                turning(
                    run([left, -y], [left, y - width], width),
                    run([left, y - width], [left, y], width),
                    run([width - x, back], [x, back], width),
                )
            }
            Climb::UStair => {
                let turn = y - x.min(y);
                turning(
                    run([-x / 2.0, -y], [-x / 2.0, turn], x),
                    run([0.0, turn], [0.0, y], 2.0 * x),
                    run([x / 2.0, turn], [x / 2.0, -y], x),
                )
            }
        }
    }

    /// The edge by which it is left for a level, as a box of no depth whose y points away from it.
    pub fn mouth(&self, level: Id) -> Rect {
        let (flights, rect) = (self.flights(), self.rect());
        let (centre, outward, half) = match (flights.first(), flights.last()) {
            (Some(Flight { rect, .. }), _) if level == self.level => {
                (rect.centre - rect.axis * rect.half.x, -rect.axis, rect.half.y)
            }
            (_, Some(Flight { rect, .. })) => (rect.centre + rect.axis * rect.half.x, rect.axis, rect.half.y),
            _ => {
                (rect.plan_from_local(Vec2::NEG_Y * rect.half.y), -rect.axis.perp(), self.clear_width() / 2.0)
            }
        };
        Rect { centre, axis: -outward.perp(), half: Vec2::X * half }
    }

    /// The top edge of its last flight, in the same form.
    pub fn head(&self) -> Rect {
        self.mouth(crate::profile::PROFILE)
    }

    /// Between a ramp's kerbs, across a stair, or through a lift's door.
    pub fn clear_width(&self) -> f64 {
        let inside = (f64::from(self.width) - 2.0 * KERB).max(0.0);
        match self.climb() {
            Some(Climb::Lift) => inside.min(self.door.unwrap_or(USUAL_LIFT_DOOR).into()),
            Some(climb) if climb.is_ramp() => inside,
            _ => self.flights().first().map_or(0.0, |flight| 2.0 * flight.rect.half.y),
        }
    }

    /// What holds someone on it: a lift's walls, or the kerbs or banisters of its flights.
    pub fn sides(&self) -> Vec<Rect> {
        let (flights, rect) = (self.flights(), self.rect());
        if self.climb() == Some(Climb::Lift) {
            let (Vec2 { x, y }, door) = (rect.half, self.clear_width() / 2.0);
            let one_side = [[[x - KERB, -y], [x, y]], [[door, -y], [x, KERB - y]]];
            let both = one_side.into_iter().flat_map(|corners| [corners, corners.map(|[x, y]| [-x, y])]);
            return both
                .chain([[[-x, y - KERB], [x, y]]])
                .map(|corners| rect.part(Bounds::of(corners.map(Vec2::from))))
                .collect();
        }
        let mut sides = Vec::new();
        for (index, flight) in flights.iter().enumerate() {
            for (a, b) in edges(&flight.rect.corners()) {
                let (middle, inward) = (a.midpoint(b), (b - a).normalize().perp());
                let is_open = |other: &Flight| other.rect.distance(middle - inward * 2.0) < 0.5;
                let is_an_end = (index == 0 && inward.dot(flight.rect.axis) > 0.9)
                    || (index + 1 == flights.len() && inward.dot(flight.rect.axis) < -0.9);
                let mut neighbours =
                    [index.wrapping_sub(1), index + 1].into_iter().filter_map(|next| flights.get(next));
                if !is_an_end && !neighbours.any(is_open) {
                    sides.push(Rect::along(a + inward * KERB / 2.0, b + inward * KERB / 2.0, KERB));
                }
            }
        }
        sides
    }

    /// How high someone stands who is on one of its flights.
    pub fn height_at(&self, position: Vec2) -> Option<f64> {
        let Flight { rect, rise: [low, high], .. } =
            self.flights().into_iter().find(|flight| flight.rect.distance(position) <= 0.01)?;
        Some(low + (high - low) * (rect.local_from_plan(position).x / rect.half.x + 1.0) / 2.0)
    }
}

impl Plan {
    pub fn elevation(&self, level: Id) -> i32 {
        self.get::<Level>(level).map_or(0, |level| level.elevation)
    }

    /// From the lowest up.
    pub fn levels(&self) -> Vec<Id> {
        let mut levels: Vec<Id> = self.all::<Level>().map(|(id, _)| id).collect();
        levels.order_by_key(|level| self.elevation(*level));
        levels
    }

    /// The next level up (1) or down (-1).
    pub fn next_level(&self, level: Id, way: isize) -> Option<Id> {
        let levels = self.levels();
        levels.get(levels.iter().position(|each| *each == level)?.checked_add_signed(way)?).copied()
    }

    /// Whether an item stands on a level or comes up to it. A lift stops at each one on its way.
    pub fn serves(&self, item: &Item, level: Id) -> bool {
        let comes_up = |to: Id| {
            let passes = || (self.elevation(item.level)..self.elevation(to)).contains(&self.elevation(level));
            to == level || (item.climb() == Some(Climb::Lift) && passes())
        };
        item.level == level || item.to.is_some_and(comes_up)
    }

    /// A level's items, with the stairs, ramps and lifts that come up to it.
    pub fn items_at(&self, level: Id) -> impl Iterator<Item = (Id, &Item)> {
        self.all::<Item>().filter(move |(_, item)| self.serves(item, level))
    }
}
