//! The camera that circles the home.

use super::Viewpoint;
use crate::client::Client;
use bevy::prelude::*;
use leeway_plan::Point;
use leeway_plan::geometry::{direction, vec};

/// In degrees, from top to bottom. A narrow one keeps walls from leaning.
pub const FIELD_OF_VIEW: f32 = 30.0;

/// Lengths are millimetres and angles degrees, as on the plan.
#[derive(Default)]
pub struct Orbit {
    centre: leeway_plan::Vec2,
    /// The way that the camera faces.
    heading: f64,
    pitch: f64,
    distance: f64,
    /// Half the home's diagonal.
    radius: f64,
    framing: Option<u32>,
    focus: Option<(Point, u32)>,
}

impl Orbit {
    /// Frames a plan that is new to it, and centres on a point that it was asked to.
    pub fn follow(&mut self, client: &Client, viewport: Vec2) {
        if client.shown.view.mode != leeway_tools::view::Mode::Orbit {
            return;
        }
        let bounds = client.bounds();
        self.radius = (bounds.size().length() / 2.0).max(2500.0);
        if self.framing.replace(client.framing) != Some(client.framing) {
            let half_view = (FIELD_OF_VIEW / 2.0).to_radians().tan() * (viewport.x / viewport.y).min(1.15);
            (self.centre, self.heading, self.pitch) = (bounds.centre(), 72.0, 60.0);
            self.distance = 1.3 * self.radius / f64::from(half_view);
        }
        if let Some((at, _)) =
            client.shown.view.focus.filter(|focus| self.focus.replace(*focus) != Some(*focus))
        {
            self.centre = vec(at);
        }
    }

    pub fn steer(&mut self, drag: Vec2, pans: bool, zoom: f32) {
        let (drag, ahead) = (drag.as_dvec2(), direction(self.heading));
        if pans {
            self.centre += (ahead.perp() * drag.x + ahead * drag.y) * self.distance * 0.0008;
        } else {
            self.heading -= drag.x * 0.35;
            self.pitch = (self.pitch + drag.y * 0.3).clamp(5.0, 89.0);
        }
        self.distance = (self.distance / f64::from(zoom)).clamp(2000.0, 1_500_000.0);
    }

    pub fn eye(&self, viewpoint: &Viewpoint) -> Transform {
        const TARGET_HEIGHT: f64 = 900.0;
        let rise = direction(self.pitch) * self.distance.max(1.0);
        let eye =
            viewpoint.world_from_plan(self.centre - direction(self.heading) * rise.x, TARGET_HEIGHT + rise.y);
        Transform::from_translation(eye)
            .looking_at(viewpoint.world_from_plan(self.centre, TARGET_HEIGHT), Vec3::Y)
    }

    /// The stretch in front of the camera that holds the home, in metres.
    pub fn depths(&self) -> [f32; 2] {
        let reach = self.radius + 3000.0;
        [(self.distance - reach).max(100.0), self.distance + reach].map(|depth| depth as f32 / 1000.0)
    }
}
