//! Keeps the time of the trip that is being played.

use crate::Step;
use crate::client::Client;
use crate::frames::Frames;
use crate::theme;
use bevy::prelude::*;
use bevy_egui::egui::Color32;
use leeway_draw::ride::Playback;
use leeway_rules::trial::Status;
use leeway_tools::view::Ride;
use std::sync::Arc;

pub struct Playing {
    pub ride: Arc<Ride>,
    pub playback: Option<Playback>,
    pub second: f64,
}

impl Playing {
    pub fn is_over(&self) -> bool {
        self.playback.as_ref().is_none_or(|playback| self.second >= playback.seconds())
    }

    /// It shows how it fared only once it has stopped.
    pub fn colour(&self) -> Color32 {
        theme::status(if self.is_over() { self.ride.answer.status } else { Status::Passes }).0
    }

    /// What there is against what it takes.
    pub fn figures(&self) -> Option<String> {
        let figures = self.ride.answer.stop.as_ref()?.figures.as_ref().filter(|_| self.is_over())?;
        let (there_is, it_takes) = (figures.measured, figures.required);
        Some(match figures.of.as_str() {
            "step" => format!("{there_is} mm step · takes {it_takes} mm"),
            "length" => format!("room for {there_is} mm · is {it_takes} mm long"),
            _ => format!("{there_is} mm · needs {it_takes} mm"),
        })
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, play.in_set(Step::Move));
}

fn play(mut client: ResMut<Client>, time: Res<Time<Real>>, mut frames: ResMut<Frames>) {
    let client = &mut *client;
    match (&client.shown.ride, &mut client.playing) {
        (None, playing) => *playing = None,
        (Some(ride), Some(playing)) if playing.ride.number == ride.number => {
            if !playing.is_over() {
                playing.second += time.delta_secs_f64();
                frames.settle();
            }
        }
        (Some(ride), playing) => {
            let second = if theme::is_still() { f64::MAX } else { 0.0 };
            let playback = Playback::new(&ride.aid, &ride.answer.path);
            let swept = playback.iter().flat_map(|playback| playback.swept(f64::INFINITY));
            let bounds =
                swept.map(|rect| rect.bounds()).fold(leeway_plan::Bounds::EMPTY, leeway_plan::Bounds::join);
            *playing = Some(Playing { ride: ride.clone(), playback, second });
            client.inspected = None;
            if !bounds.is_empty() && !client.editor.camera.visible().encloses(bounds) {
                client.editor.camera.fit(bounds.join(client.bounds()));
            }
            frames.load();
        }
    }
}
