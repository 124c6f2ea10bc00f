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
    /// The middle of what was framed.
    pub home: leeway_plan::Vec2,
    /// The walls and doors that are cut down.
    pub cut: Vec<leeway_plan::Id>,
    centre: leeway_plan::Vec2,
    /// The way that the camera faces.
    heading: f64,
    pitch: f64,
    distance: f64,
    /// Half the home's diagonal.
    radius: f64,
    /// What was framed, and in a pane of what shape. It is framed again until the person moves it.
    framing: Option<u32>,
    fitted: Option<f32>,
    edition: Option<(u32, leeway_plan::Id)>,
    focus: Option<(Point, u32)>,
}

impl Orbit {
    /// Frames a plan that is new to it, and centres on a point that it was asked to.
    pub fn follow(&mut self, client: &Client, shape: f32) {
        let is_new = self.framing.replace(client.framing) != Some(client.framing);
        let is_edited = self.edition.replace((client.version, client.level())) != self.edition;
        if is_new || is_edited || self.fitted.is_some_and(|fitted| fitted != shape) {
            let bounds = client.bounds();
            (self.home, self.radius) = (bounds.centre(), (bounds.size().length() / 2.0).max(2500.0));
            if is_new {
                (self.heading, self.pitch) = (62.0, 44.0);
            }
            if is_new || self.fitted.is_some() {
                let half_view = (FIELD_OF_VIEW / 2.0).to_radians().tan() * shape.min(1.25);
                (self.centre, self.distance, self.fitted) =
                    (self.home, 1.12 * self.radius / f64::from(half_view), Some(shape));
            }
        }
        if let Some((at, _)) =
            client.shown.view.focus.filter(|focus| self.focus.replace(*focus) != Some(*focus))
        {
            (self.centre, self.fitted) = (vec(at), None);
        }
    }

    pub fn ahead(&self) -> leeway_plan::Vec2 {
        direction(self.heading)
    }

    pub fn steer(&mut self, drag: Vec2, pans: bool, zoom: f32) {
        self.fitted.take_if(|_| zoom != 1.0 || (pans && drag != Vec2::ZERO));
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
        const TARGET_HEIGHT: f64 = 500.0;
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
