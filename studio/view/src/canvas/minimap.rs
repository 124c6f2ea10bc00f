//! The plan in a corner of the walkthrough, with the walker or the aid on it.

use super::{Canvas, Pen, vector};
use crate::client::Client;
use crate::theme::palette;
use crate::widgets;
use bevy_egui::egui::{self, Align2, Sense, Stroke, Ui, vec2};
use leeway_editor::Camera;
use leeway_plan::geometry::direction;
use leeway_plan::{Bounds, Vec2};
use leeway_tools::view::Mode;

impl Canvas {
    pub fn minimap(&mut self, ui: &Ui, pane: egui::Rect, client: &mut Client) {
        let (Some(tour), is_riding) = (client.tour.clone(), client.mode() == Mode::Ride) else { return };
        self.layers.follow(client);
        let size = vec2(1.25, 1.0)
            * (pane.size().min_elem() * if is_riding { 0.34 } else { 0.26 }).clamp(120.0, 420.0).round();
        widgets::floating(ui, "minimap", (Align2::RIGHT_BOTTOM, pane.max - vec2(12.0, 12.0)), |ui| {
            let (area, response) = ui.allocate_exact_size(size, Sense::CLICK);
            let viewport = Bounds { min: vector(area.min), max: vector(area.max) };
            // A rider needs to see the millimetres round them, and a walker the whole home.
            let walls = self
                .layers
                .walls
                .groups
                .iter()
                .filter(|group| group.id.is_none())
                .map(|group| group.bounds)
                .fold(Bounds::EMPTY, Bounds::join)
                .grown(400.0);
            let is_whole =
                !is_riding && walls.size().max_element() < 20_000.0 && walls.encloses(Bounds::at(tour.at));
            let (centre, span) = if is_whole {
                (walls.centre(), walls.size())
            } else {
                (tour.at, Vec2::splat(if is_riding { 3800.0 } else { 12_000.0 }))
            };
            let pen = Pen {
                painter: ui.painter_at(area),
                camera: Camera { centre, scale: (viewport.size() / span).min_element(), viewport },
                opacity: 1.0,
            };
            pen.painter.rect_filled(area, 8.0, palette().paper);
            [&mut self.layers.floors, &mut self.layers.furniture, &mut self.layers.walls]
                .into_iter()
                .for_each(|layer| layer.show(&pen));
            if is_riding {
                let (rect, aid) = (tour.rect(&client.home), &client.home.plan().profile().aid);
                let colour = if tour.scrape.is_some() { palette().danger } else { palette().accent };
                pen.convex(&rect.corners(), palette().panel, Stroke::new(2.0, colour));
                let figure = leeway_plan::Item {
                    at: leeway_plan::geometry::point(rect.centre),
                    rotation: tour.heading + 90.0,
                    ..leeway_draw::ride::figure(aid)
                };
                pen.marks(&leeway_draw::sheet::item_marks(&figure));
                tour.scrape.iter().for_each(|scrape| widgets::burst(&pen.painter, pen.at(scrape.at), 9.0));
                return;
            }
            let sight = [-35.0, 0.0, 35.0]
                .map(|turn| tour.at + direction(tour.heading + turn) * 30.0 / pen.camera.scale);
            pen.convex(
                &[&[tour.at], &sight[..]].concat(),
                palette().selected.gamma_multiply(0.35),
                Stroke::NONE,
            );
            pen.line(&[&[tour.at], &tour.way[..]].concat(), false, true, Stroke::new(1.5, palette().accent));
            pen.painter.circle(pen.at(tour.at), 5.0, palette().accent, Stroke::new(1.5, palette().panel));
            if let Some((at, tour)) =
                response.interact_pointer_pos().filter(|_| response.clicked()).zip(client.tour.as_mut())
            {
                tour.go_to(&client.home, pen.camera.plan_from_screen(vector(at)));
            }
        });
    }
}
