//! The pointer in 3D: turning the camera, picking and dragging things, and what is drawn over the picture.

use super::Viewpoint;
use crate::canvas::{Pen, is_over};
use crate::client::Client;
use crate::input::Happening;
use crate::theme::palette;
use crate::widgets;
use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::{self, Color32, Pos2, Stroke, Ui, pos2};
use leeway_draw::marked::blocks;
use leeway_editor::{Editor, Grip, Ray, Tool};
use leeway_plan::geometry::{edges, vec};
use leeway_plan::{Class, Id, Item};
use leeway_tools::view::Mode;

#[derive(Clone, Copy)]
pub struct Press {
    from: Pos2,
    last: Pos2,
    pub is_drag: bool,
    /// What it came down on.
    on: Option<(Id, glam::DVec3)>,
    /// It moves that, and not the camera.
    holds: bool,
}

impl Viewpoint {
    fn ray(&self, pane: egui::Rect, at: Pos2) -> Ray {
        let off = (at - pane.center()) * (self.field_of_view / 2.0).tan() / (pane.height() / 2.0);
        let [from, along] = [self.eye.translation, self.eye.rotation * Vec3::new(off.x, -off.y, -1.0)]
            .map(|world| glam::DVec3::new(world.x.into(), (-world.z).into(), world.y.into()));
        Ray { from: from * 1000.0 + self.origin.extend(-self.floor), along }
    }

    /// `None` if it is behind the eye.
    fn on_screen(&self, pane: egui::Rect, position: leeway_plan::Vec2, height: f64) -> Option<Pos2> {
        let seen =
            self.eye.rotation.inverse() * (self.world_from_plan(position, height) - self.eye.translation);
        (seen.z < -0.05).then(|| {
            pane.center()
                + egui::vec2(seen.x, -seen.y) / -seen.z / (self.field_of_view / 2.0).tan() * pane.height()
                    / 2.0
        })
    }

    fn turn(&mut self, client: &mut Client, by: egui::Vec2, pans: bool, zoom: f32) {
        match client.mode() {
            mode if mode.is_inside() => self.walker.look(client, Vec2::new(by.x, by.y)),
            _ => self.orbit.steer(Vec2::new(by.x, by.y), pans, zoom),
        }
    }
}

/// The factor by which the wheel or a touchpad's pinch zooms in this frame.
pub fn wheel_zoom(ui: &Ui) -> f32 {
    let factor = |event: &egui::Event| match *event {
        egui::Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, .. } => (delta.y * 0.002).exp(),
        egui::Event::MouseWheel { delta, .. } => (delta.y * 0.1).exp(),
        egui::Event::Zoom(factor) => factor,
        _ => 1.0,
    };
    ui.input(|input| input.events.iter().map(factor).product())
}

/// Says whether it was for the 3D view.
pub fn point(ui: &Ui, client: &mut Client, viewpoint: &mut Viewpoint, happening: Happening) -> bool {
    let Some(pane) = viewpoint.pane else { return false };
    // The editor is handed the point of its own sheet that lies under the pointer.
    let on_the_sheet = |client: &Client, at: leeway_plan::Vec2| client.editor.camera.screen_from_plan(at);
    match (happening, viewpoint.press) {
        (Happening::Pressed(at), _) if is_over(ui, pane, at) => {
            let is_outside = client.tour.is_none();
            let on = viewpoint.ray(pane, at).pick(&client.scene(), |id| {
                if is_outside {
                    viewpoint.top_of(id)
                } else if id.class == Class::Opening {
                    0.0
                } else {
                    f64::MAX
                }
            });
            let is_loose = |id: Id| {
                client.home.plan().get::<Item>(id).is_some_and(|item| item.blocks() && !item.model().fitted)
            };
            let held = on.filter(|(id, _)| {
                is_outside
                    && !matches!(id.class, Class::Room | Class::UnnamedRoom)
                    && (is_loose(*id) || client.shown.selection.contains(id))
            });
            if let Some((id, hit)) = held {
                let pixel = on_the_sheet(client, hit.truncate());
                client.editor.choose(Tool::Select);
                client.gesture(|editor, scene| editor.take_hold(scene, pixel, Some((id, Grip::Whole))));
            }
            viewpoint.press = Some(Press { from: at, last: at, is_drag: false, on, holds: held.is_some() });
        }
        (Happening::Moved(at), Some(press)) => {
            let is_drag = press.is_drag || press.from.distance(at) > 5.0;
            viewpoint.press = Some(Press { last: at, is_drag, ..press });
            match press.on.filter(|_| press.holds).map(|(_, hit)| viewpoint.ray(pane, at).at_height(hit.z)) {
                Some(Some(to)) if is_drag => client.editor.moved(Some(on_the_sheet(client, to))),
                None if is_drag => viewpoint.turn(client, at - press.last, client.modifiers.shift, 1.0),
                _ => {}
            }
        }
        (Happening::Released, Some(press)) => {
            viewpoint.press = None;
            match (client.mode(), press.on) {
                _ if press.holds => client.gesture(Editor::released),
                _ if press.is_drag => {}
                (Mode::Walk, on) => {
                    let to =
                        on.map(|(_, hit)| hit.truncate()).or(viewpoint.ray(pane, press.from).at_height(0.0));
                    client.tour.iter_mut().zip(to).for_each(|(tour, to)| tour.go_to(&client.home, to));
                }
                (Mode::Ride, _) => {}
                (_, on) => client.gesture(|_, scene| scene.clicked(on.map(|(id, _)| id))),
            }
        }
        (Happening::Lost, Some(_)) => {
            viewpoint.press = None;
            client.editor.abandon();
        }
        (Happening::Pinched(middle, moved, factor), _) if pane.contains(middle) => {
            viewpoint.turn(client, moved, true, factor)
        }
        _ => return false,
    }
    true
}

pub fn show(ui: &mut Ui, pane: egui::Rect, client: &mut Client, viewpoint: &mut Viewpoint) {
    let (response, painter) = (ui.allocate_rect(pane, egui::Sense::DRAG), ui.painter_at(pane));
    painter.image(
        viewpoint.picture.1,
        pane,
        egui::Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
        Color32::from_gray(255),
    );
    let (zoom, pans) = (
        if response.hovered() { wheel_zoom(ui) } else { 1.0 },
        response.dragged() && !response.dragged_by(egui::PointerButton::Primary),
    );
    if zoom != 1.0 || (pans && response.drag_delta() != egui::Vec2::ZERO) {
        viewpoint.turn(client, if pans { response.drag_delta() } else { egui::Vec2::ZERO }, true, zoom);
        ui.ctx().request_repaint();
    }
    if client.mode() == Mode::Split {
        painter.rect_stroke(pane.expand(0.5), 0.0, (2.0, palette().line), egui::StrokeKind::Inside);
    }
    let selected =
        client.shown.selection.iter().filter(|id| client.tour.is_none() && client.is_here(**id)).take(200);
    for (id, (rect, [bottom, top])) in
        selected.flat_map(|id| blocks(client.drawn(), *id).into_iter().map(move |block| (*id, block)))
    {
        let (corners, top) = (rect.corners(), top.min(viewpoint.top_of(id)).max(bottom));
        for ends in edges(&corners)
            .flat_map(|(a, b)| [[(a, bottom), (b, bottom)], [(a, top), (b, top)], [(a, bottom), (a, top)]])
        {
            if let [Some(from), Some(to)] = ends.map(|(at, height)| viewpoint.on_screen(pane, at, height)) {
                painter.line_segment([from, to], Stroke::new(1.8, palette().selected));
            }
        }
    }
    let pen = Pen { painter, camera: client.editor.camera, opacity: 1.0 };
    let stop = client.playing.as_ref().and_then(|playing| {
        Some((
            viewpoint.on_screen(pane, vec(playing.ride.answer.stop.as_ref()?.at), 1700.0)?,
            playing.figures()?,
            playing.colour(),
        ))
    });
    stop.into_iter().for_each(|(at, figures, colour)| pen.tag(at, &figures, colour));
    if let Some(scrape) = client.tour.as_ref().and_then(|tour| tour.scrape.as_ref()) {
        viewpoint
            .on_screen(pane, scrape.at, 450.0)
            .into_iter()
            .for_each(|at| widgets::burst(&pen.painter, at, 20.0));
    }
    if client.tour.is_some() {
        super::walker::controls(ui, pane, client, &mut viewpoint.walker);
    }
}
