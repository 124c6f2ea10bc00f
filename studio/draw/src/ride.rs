//! An aid's trip as it is played: where the aid is at each moment, and the floor that it has swept.

use crate::Colour;
use crate::model::{Mesh, Paint};
use leeway_plan::geometry::{direction, point};
use leeway_plan::profile::Preset;
use leeway_plan::{Aid, Item, Plan, Rect, Vec2};

const MM_A_SECOND: f64 = 1500.0;
const DEGREES_A_SECOND: f64 = 110.0;
/// A longer trip is played faster.
const LONGEST_SECONDS: f64 = 12.0;

/// An aid and its person, as an item to draw. At rotation 0 they face south.
pub fn figure(aid: &Aid) -> Item {
    let kind = match aid.preset {
        Preset::Frame | Preset::Rollator => "figure_walker",
        Preset::Manual => "figure_manual",
        Preset::PowerMid | Preset::PowerRear => "figure_power",
        Preset::Scooter => "figure_scooter",
    };
    Item { width: aid.width, depth: aid.length, ..Item::usual(kind, Plan::default().entrance_level()) }
}

pub struct Playback {
    aid: Aid,
    /// The axle's centre, the heading, and the second at which the aid is there.
    stops: Vec<(Vec2, f64, f64)>,
}

impl Playback {
    /// `path` is `[x, y, heading]`. `None` if it is empty.
    pub fn new(aid: &Aid, path: &[[f64; 3]]) -> Option<Self> {
        let [x, y, heading] = *path.first()?;
        let onwards = |last: &mut (Vec2, f64, f64), &[x, y, heading]: &[f64; 3]| {
            let (at, turn) = (Vec2::new(x, y), (heading - last.1 + 180.0).rem_euclid(360.0) - 180.0);
            *last = (
                at,
                last.1 + turn,
                last.2 + (at.distance(last.0) / MM_A_SECOND).max(turn.abs() / DEGREES_A_SECOND),
            );
            Some(*last)
        };
        let mut stops: Vec<_> = path.iter().scan((Vec2::new(x, y), heading, 0.0), onwards).collect();
        let haste = (stops.last()?.2 / LONGEST_SECONDS).max(1.0);
        stops.iter_mut().for_each(|stop| stop.2 /= haste);
        Some(Self { aid: aid.clone(), stops })
    }

    pub fn seconds(&self) -> f64 {
        self.stops.last().map_or(0.0, |stop| stop.2)
    }

    fn rect(&self, at: Vec2, heading: f64) -> Rect {
        let [width, length, pivot] = [self.aid.width, self.aid.length, self.aid.pivot].map(f64::from);
        let axis = direction(heading);
        Rect { centre: at + axis * (length / 2.0 - pivot), axis, half: Vec2::new(length, width) / 2.0 }
    }

    fn pose_at(&self, second: f64) -> (Vec2, f64) {
        let next = self.stops.partition_point(|stop| stop.2 < second).min(self.stops.len() - 1);
        let (from, to) = (self.stops[next.saturating_sub(1)], self.stops[next]);
        let share = if to.2 > from.2 { ((second - from.2) / (to.2 - from.2)).clamp(0.0, 1.0) } else { 1.0 };
        (from.0.lerp(to.0, share), from.1 + (to.1 - from.1) * share)
    }

    /// The aid's true outline.
    pub fn rect_at(&self, second: f64) -> Rect {
        let (at, heading) = self.pose_at(second);
        self.rect(at, heading)
    }

    /// The aid and its person, as an item to draw.
    pub fn figure_at(&self, second: f64) -> Item {
        let (at, rotation) = (point(self.rect_at(second).centre), self.pose_at(second).1 + 90.0);
        Item { at, rotation, ..figure(&self.aid) }
    }

    /// Where its axle has been.
    pub fn track(&self, second: f64) -> Vec<Vec2> {
        let passed = self.stops.iter().take_while(|stop| stop.2 < second).map(|stop| stop.0);
        passed.chain([self.pose_at(second).0]).collect()
    }

    /// Outlines that together cover the floor that it has swept.
    pub fn swept(&self, second: f64) -> impl Iterator<Item = Rect> + '_ {
        self.stops.iter().take_while(move |stop| stop.2 <= second).map(|stop| self.rect(stop.0, stop.1))
    }

    /// The whole swept floor, to lie just above any rug.
    pub fn swept_mesh(&self, origin: Vec2, colour: Colour) -> Mesh {
        let mut mesh = Mesh::at(origin);
        for shape in leeway_plan::Polygon::covering(self.swept(f64::INFINITY)) {
            crate::triangles(&shape).iter().for_each(|triangle| {
                mesh.facing_up(triangle, 20.0, Paint { colour, light: 1.0, opacity: 0.55 })
            });
        }
        mesh
    }
}
