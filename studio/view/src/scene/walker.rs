//! Walking and riding in first person, by the keys or the stick.

use super::Viewpoint;
use crate::client::Client;
use crate::frames::Frames;
use crate::input::Input;
use crate::theme::palette;
use crate::{link, theme, widgets};
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Sense, Ui, vec2};
use egui_phosphor::regular as icons;
use leeway_editor::tour::{Controls, Tour};
use leeway_plan::geometry::{point, tidy_degrees, vec};
use leeway_plan::profile::Preset;
use leeway_tools::view::{FromView, Mode, Walker};

const STANDING_EYES: f64 = 1500.0;
const SEATED_EYES: f64 = 1200.0;
/// The longest that one frame counts for, in seconds, so that a stall does not end in a leap.
const LONGEST_FRAME: f64 = 0.6;
/// What the first frame of a key press counts for: the time before it was spent standing still.
const FIRST_FRAME: f64 = 0.03;

#[derive(Default)]
pub struct Walking {
    pitch: f64,
    /// How far a rider has turned their head.
    glance: f64,
    stick: Controls,
    reported: Option<(Walker, leeway_plan::Id)>,
    /// The plan's version that the aid was last found a place in.
    mounted: Option<u32>,
    said: Option<leeway_plan::Id>,
    pub is_moving: bool,
}

impl Walking {
    pub fn look(&mut self, client: &mut Client, pixels: Vec2) {
        let (is_riding, turn) = (client.mode() == Mode::Ride, f64::from(pixels.x) * -0.2);
        match &mut client.tour {
            Some(tour) if !is_riding => tour.heading += turn,
            _ => self.glance = (self.glance + turn).clamp(-150.0, 150.0),
        }
        self.pitch = (self.pitch - f64::from(pixels.y) * 0.2).clamp(-80.0, 80.0);
    }

    pub fn eye(&self, viewpoint: &Viewpoint, client: &Client, tour: &Tour) -> Transform {
        let (aid, rect) = (&client.home.plan().profile().aid, tour.rect(&client.home));
        let over_the_seat = rect.centre - rect.axis * rect.half.x * 0.55;
        let (at, height) = match (client.mode(), aid.preset) {
            (Mode::Ride, Preset::Frame | Preset::Rollator) => (over_the_seat, STANDING_EYES),
            (Mode::Ride, _) => (over_the_seat, SEATED_EYES),
            _ => (tour.at, STANDING_EYES),
        };
        let (turn, tilt) =
            ((tour.heading + self.glance - 90.0).to_radians() as f32, self.pitch.to_radians() as f32);
        Transform::from_translation(
            viewpoint.world_from_plan(at, tour.elevation(&client.home) - viewpoint.floor + height),
        )
        .with_rotation(Quat::from_euler(EulerRot::YXZ, turn, tilt, 0.0))
    }
}

pub fn capture_pointer() {
    if let Some(canvas) = link::canvas() {
        canvas.request_pointer_lock();
    }
}

/// The stick, and a lift's buttons.
pub fn controls(ui: &Ui, pane: egui::Rect, client: &mut Client, walking: &mut Walking) {
    const REACH: f32 = 34.0;
    egui::Area::new("stick".into())
        .pivot(Align2::LEFT_BOTTOM)
        .fixed_pos(pane.left_bottom() + vec2(16.0, -16.0))
        .fade_in(false)
        .show(ui.ctx(), |ui| {
            let (rect, response) = ui.allocate_exact_size(vec2(112.0, 112.0), Sense::DRAG);
            let push = response
                .interact_pointer_pos()
                .filter(|_| response.is_pointer_button_down_on())
                .map_or(egui::Vec2::ZERO, |at| (at - rect.center()) / REACH);
            let push = push / push.length().max(1.0);
            ui.painter().circle(
                rect.center(),
                55.0,
                palette().panel.gamma_multiply(0.72),
                (1.0, palette().edge),
            );
            ui.painter().circle_filled(rect.center() + push * REACH, 21.0, palette().accent);
            ui.painter().text(
                rect.center() + push * REACH,
                Align2::CENTER_CENTER,
                icons::ARROWS_OUT_CARDINAL,
                theme::icon(20.0),
                palette().panel,
            );
            let [turn, ahead] = [push.x, push.y].map(|by| if by.abs() < 0.2 { 0.0 } else { f64::from(-by) });
            if std::mem::replace(&mut walking.stick, Controls { ahead, turn, left: 0.0 }) != walking.stick {
                ui.ctx().request_repaint();
            }
        });
    let is_riding = client.mode() == Mode::Ride;
    let stops = [(1, icons::ARROW_UP), (-1, icons::ARROW_DOWN)]
        .into_iter()
        .filter_map(|(way, icon)| Some((client.tour.as_ref()?.lift_to(&client.home, way, is_riding)?, icon)));
    let stops: Vec<_> = stops.collect();
    if stops.is_empty() {
        return;
    }
    widgets::floating(ui, "lift", (Align2::CENTER_BOTTOM, pane.center_bottom() - vec2(0.0, 16.0)), |ui| {
        for (level, icon) in stops {
            if widgets::icon_button(ui, icon, client.home.name(level).unwrap_or_default(), false).clicked() {
                client.tour.iter_mut().for_each(|tour| tour.level = level);
            }
        }
    });
}

pub fn walk(
    mut client: ResMut<Client>,
    mut viewpoint: ResMut<Viewpoint>,
    mut frames: ResMut<Frames>,
    input: Res<Input>,
    (keys, mouse, time): (Res<ButtonInput<KeyCode>>, Res<AccumulatedMouseMotion>, Res<Time<Real>>),
) {
    let (client, walking) = (&mut *client, &mut viewpoint.walker);
    if let Some(document) = link::canvas()
        .and_then(|canvas| canvas.owner_document())
        .filter(|document| document.pointer_lock_element().is_some())
    {
        // The person needs the pointer back to answer a request.
        if !client.mode().is_inside() || client.shown.proposed.is_some() {
            document.exit_pointer_lock();
        }
        walking.look(client, mouse.delta);
        frames.settle();
    }
    let (home, view, is_riding) = (&client.home, &client.shown.view, client.mode() == Mode::Ride);
    if !view.mode.is_inside() {
        return walking.is_moving = false;
    }
    let tour = client.tour.get_or_insert_with(|| {
        let placed = view.walker_in(home);
        *walking = Walking { pitch: if is_riding { -20.0 } else { -8.0 }, ..default() };
        Tour::new(view.level(home), vec(placed.at), placed.heading)
    });
    if is_riding && walking.mounted.replace(client.version) != Some(client.version) && !tour.mount(home) {
        link::send(&FromView::Say("There is no place near here that holds the aid.".to_owned()));
    }
    // A tap counts even if it began and ended between two slow frames.
    let held = |codes: &[KeyCode]| {
        f64::from(
            !input.typing
                && !input.modifiers.command
                && codes.iter().any(|code| keys.pressed(*code) || keys.just_released(*code)),
        )
    };
    let controls = Controls {
        ahead: held(&[KeyCode::KeyW, KeyCode::ArrowUp]) - held(&[KeyCode::KeyS, KeyCode::ArrowDown])
            + walking.stick.ahead,
        left: held(&[KeyCode::KeyA]) - held(&[KeyCode::KeyD]),
        turn: held(&[KeyCode::ArrowLeft]) - held(&[KeyCode::ArrowRight]) + walking.stick.turn,
    };
    if let Some(end) = tour.way.last().copied().filter(|_| theme::is_still()) {
        (tour.at, tour.way) = (end, Vec::new());
    }
    let is_moving = controls != Controls::default() || !tour.way.is_empty();
    let seconds = if std::mem::replace(&mut walking.is_moving, is_moving) {
        time.delta_secs_f64().min(LONGEST_FRAME)
    } else {
        FIRST_FRAME
    };
    match is_riding {
        true => tour.ride(home, controls, seconds * if input.modifiers.shift { 0.25 } else { 1.0 }),
        false => tour.walk(home, controls, seconds),
    }
    if is_moving {
        walking.glance *= (1.0 - 2.0 * seconds).max(0.0);
        frames.settle();
    }
    if std::mem::replace(&mut walking.said, tour.scrape.as_ref().map(|scrape| scrape.with)) != walking.said {
        tour.scrape.iter().for_each(|scrape| link::send(&FromView::Say(scrape.words.clone())));
    }
    let (walker, level) = (Walker { at: point(tour.at), heading: tidy_degrees(tour.heading) }, tour.level);
    if walking.reported.replace((walker, level)) != Some((walker, level)) {
        link::send(&FromView::Walked { placings: view.placings, walker, level });
    }
}
