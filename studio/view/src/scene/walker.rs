//! Walking in first person.

use super::Viewpoint;
use crate::client::Client;
use crate::frames::Frames;
use crate::input::Input;
use crate::link;
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use leeway_measure::Obstacles;
use leeway_plan::geometry::{direction, point, tidy_degrees, vec};
use leeway_tools::view::{FromView, Mode, Walker};

const EYE_HEIGHT: f64 = 1500.0;
/// Millimetres a second.
const PACE: f64 = 1600.0;
/// Degrees a second.
const TURN_RATE: f64 = 110.0;
/// The longest that one frame counts for, in seconds, so that a stall does not end in a leap.
const LONGEST_FRAME: f64 = 0.6;
/// What the first frame of a key press counts for: the time before it was spent standing still.
const FIRST_FRAME: f64 = 0.03;

#[derive(Default)]
pub struct Walking {
    at: leeway_plan::Vec2,
    heading: f64,
    pitch: f64,
    placings: Option<u32>,
    reported: Walker,
    moving: bool,
}

impl Walking {
    pub fn look(&mut self, pixels: Vec2) {
        self.heading -= f64::from(pixels.x) * 0.2;
        self.pitch = (self.pitch - f64::from(pixels.y) * 0.2).clamp(-80.0, 80.0);
    }

    pub fn eye(&self, viewpoint: &Viewpoint) -> Transform {
        let (turn, tilt) = ((self.heading - 90.0).to_radians() as f32, self.pitch.to_radians() as f32);
        Transform::from_translation(viewpoint.world_from_plan(self.at, EYE_HEIGHT))
            .with_rotation(Quat::from_euler(EulerRot::YXZ, turn, tilt, 0.0))
    }
}

pub fn capture_pointer() {
    if let Some(canvas) = link::canvas() {
        canvas.request_pointer_lock();
    }
}

pub fn walk(
    client: Res<Client>,
    mut viewpoint: ResMut<Viewpoint>,
    mut frames: ResMut<Frames>,
    input: Res<Input>,
    (keys, mouse, time): (Res<ButtonInput<KeyCode>>, Res<AccumulatedMouseMotion>, Res<Time<Real>>),
) {
    let (view, typing, walking) = (&client.shown.view, input.typing, &mut viewpoint.walker);
    if let Some(document) = link::canvas()
        .and_then(|canvas| canvas.owner_document())
        .filter(|document| document.pointer_lock_element().is_some())
    {
        // The person needs the pointer back to answer a request.
        if view.mode != Mode::Walk || client.shown.proposed.is_some() {
            document.exit_pointer_lock();
        }
        walking.look(mouse.delta);
        frames.settle();
    }
    if view.mode != Mode::Walk {
        return;
    }
    if walking.placings.replace(view.placings) != Some(view.placings) {
        let placed = view.walker_in(&client.home);
        (walking.at, walking.heading, walking.pitch, walking.reported) =
            (vec(placed.at), placed.heading, -8.0, placed);
    }

    // A tap counts even if it began and ended between two slow frames.
    let held = |codes: &[KeyCode]| {
        f64::from(!typing && codes.iter().any(|code| keys.pressed(*code) || keys.just_released(*code)))
    };
    let ahead = held(&[KeyCode::KeyW, KeyCode::ArrowUp]) - held(&[KeyCode::KeyS, KeyCode::ArrowDown]);
    let left = held(&[KeyCode::KeyA]) - held(&[KeyCode::KeyD]);
    let turn = held(&[KeyCode::ArrowLeft]) - held(&[KeyCode::ArrowRight]);
    let moving = [ahead, left, turn] != [0.0; 3];
    let seconds = if std::mem::replace(&mut walking.moving, moving) {
        time.delta_secs_f64().min(LONGEST_FRAME)
    } else {
        FIRST_FRAME
    };
    if moving {
        walking.heading += turn * TURN_RATE * seconds;
        let stride = direction(walking.heading)
            .rotate(leeway_plan::Vec2::new(ahead, left).normalize_or_zero())
            * PACE
            * seconds;
        let floor = client.home.entrance_floor();
        walking.at =
            leeway_measure::walk::walk(&Obstacles::new(client.home.plan(), &floor), walking.at, stride);
        frames.settle();
    }
    let walker = Walker { at: point(walking.at), heading: tidy_degrees(walking.heading) };
    if std::mem::replace(&mut walking.reported, walker) != walker {
        link::send(&FromView::Walked { placings: view.placings, walker });
    }
}
