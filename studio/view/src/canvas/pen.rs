//! Paints marks through a camera.

use crate::theme;
use crate::theme::palette;
use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::epaint::TextShape;
use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Shape, Stroke, TextureId, pos2, vec2};
use leeway_draw::sheet::{Group, Ink, Mark};
use leeway_editor::Camera;
use leeway_plan::{Bounds, Vec2};

#[derive(Clone)]
pub struct Pen {
    pub painter: Painter,
    pub camera: Camera,
    pub opacity: f32,
}

impl Pen {
    pub fn at(&self, position: Vec2) -> Pos2 {
        let pixel = self.camera.screen_from_plan(position);
        pos2(pixel.x as f32, pixel.y as f32)
    }

    fn path(&self, points: &[Vec2]) -> Vec<Pos2> {
        points.iter().map(|point| self.at(*point)).collect()
    }

    fn colour(&self, ink: Ink) -> Color32 {
        theme::ink(ink).gamma_multiply(self.opacity)
    }

    pub fn groups(&self, groups: &[Group]) {
        let visible = self.camera.visible().grown(60.0 / self.camera.scale);
        groups
            .iter()
            .filter(|group| group.bounds.touches(visible))
            .for_each(|group| self.marks(&group.marks));
    }

    /// A mark that has no words.
    pub fn shape(&self, mark: &Mark) -> Shape {
        match mark {
            Mark::Area { triangles, ink } => self.filled(triangles, self.colour(*ink)),
            Mark::Shape { outline, fill } => match Bounds::of(outline.iter().copied()).size()
                * self.camera.scale
            {
                size if size.max_element() <= 2.5 => Shape::Noop,
                // A line round something hardly wider than the line would only blot it.
                size if size.min_element() <= 1.5 => self.polygon(outline, self.colour(*fill), Stroke::NONE),
                _ => self.polygon(outline, self.colour(*fill), Stroke::new(0.8, self.colour(Ink::Detail))),
            },
            Mark::Line { points, closed, dashed, ink } => {
                self.stroked(points, *closed, *dashed, Stroke::new(0.9, self.colour(*ink)))
            }
            Mark::Label { .. } | Mark::Dimension { .. } => Shape::Noop,
        }
    }

    pub fn marks(&self, marks: &[Mark]) {
        let units = theme::preferences().units;
        for mark in marks {
            match mark {
                Mark::Label { at, title, area_m2, space } => {
                    self.label(*at, title, &units.area(*area_m2), *space)
                }
                Mark::Dimension { from, to } => {
                    self.dimension([*from, *to], Some(&units.figure(from.distance(*to))), palette().soft)
                }
                other => _ = self.painter.add(self.shape(other)),
            }
        }
    }

    fn polygon(&self, outline: &[Vec2], fill: Color32, edge: Stroke) -> Shape {
        // The screen's y runs down, and egui smooths only clockwise outlines.
        Shape::convex_polygon(self.path(outline).into_iter().rev().collect(), fill, edge)
    }

    fn filled(&self, triangles: &[[Vec2; 3]], colour: Color32) -> Shape {
        let mut mesh = egui::Mesh::default();
        triangles.iter().flatten().for_each(|corner| mesh.colored_vertex(self.at(*corner), colour));
        mesh.indices = (0..mesh.vertices.len() as u32).collect();
        mesh.into()
    }

    fn stroked(&self, points: &[Vec2], closed: bool, dashed: bool, stroke: Stroke) -> Shape {
        let mut path = self.path(points);
        // Left open midway along a side: egui gives the sharp corners of a closed line endless points.
        if let (true, &[first, .., last]) = (closed, &path[..]) {
            let seam = first.lerp(last, 0.5);
            path = [seam].into_iter().chain(path).chain([seam]).collect();
        }
        if dashed { Shape::dashed_line(&path, stroke, 5.0, 3.5).into() } else { Shape::line(path, stroke) }
    }

    pub fn convex(&self, outline: &[Vec2], fill: Color32, edge: Stroke) {
        self.painter.add(self.polygon(outline, fill, edge));
    }

    pub fn fill(&self, triangles: &[[Vec2; 3]], colour: Color32) {
        self.painter.add(self.filled(triangles, colour));
    }

    pub fn line(&self, points: &[Vec2], closed: bool, dashed: bool, stroke: Stroke) {
        self.painter.add(self.stroked(points, closed, dashed, stroke));
    }

    pub fn image(&self, texture: TextureId, bounds: Bounds, tint: Color32) {
        let whole = egui::Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        self.painter.image(
            texture,
            egui::Rect::from_two_pos(self.at(bounds.min), self.at(bounds.max)),
            whole,
            tint,
        );
    }

    /// A line each metre or yard, or each ten from far away.
    pub fn grid(&self) {
        let unit = if theme::preferences().units == leeway_plan::Units::Metric { 1000.0 } else { 914.4 };
        let step = if self.camera.scale > 0.012 { unit } else { 10.0 * unit };
        let (area, visible) =
            (self.painter.clip_rect(), self.camera.visible().grown(60.0 / self.camera.scale));
        let stroke = Stroke::new(1.0, palette().line.gamma_multiply(0.55));
        let lines = |axis: usize| {
            ((visible.min[axis] / step).ceil() as i64..=(visible.max[axis] / step) as i64)
                .map(|line| self.at(Vec2::splat(line as f64 * step)))
        };
        lines(0).for_each(|at| _ = self.painter.vline(at.x, area.y_range(), stroke));
        lines(1).for_each(|at| _ = self.painter.hline(area.x_range(), at.y, stroke));
    }

    fn label(&self, at: Vec2, title: &str, figure: &str, space: f64) {
        let (at, space) = (self.at(at), (space * self.camera.scale) as f32);
        let size = (self.camera.scale as f32 * 200.0).clamp(10.5, 14.0).round();
        if space < 40.0 {
            return;
        }
        let title =
            self.painter.layout_no_wrap(crate::scripts::padded(title), theme::strong(size), palette().ink);
        if title.size().x < space {
            self.painter.galley(at - vec2(title.size().x / 2.0, title.size().y), title, palette().ink);
        }
        self.painter.text(
            at + vec2(0.0, 1.0),
            Align2::CENTER_TOP,
            figure,
            theme::text(size - 1.0),
            palette().soft,
        );
    }

    /// A dimension line with slashed ends, on the left of two points.
    pub fn dimension(&self, ends: [Vec2; 2], text: Option<&str>, colour: Color32) {
        let [from, to] = ends.map(|end| self.at(end));
        let (along, stroke) = ((to - from).normalized(), Stroke::new(0.9, colour));
        let out = vec2(along.y, -along.x);
        for end in [from, to] {
            let (foot, slash) = (end + out * 20.0, (along + out) * 3.0);
            self.painter.line_segment([end + out * 6.0, end + out * 25.0], stroke);
            self.painter.line_segment([foot - slash, foot + slash], Stroke::new(1.5, colour));
        }
        self.painter.line_segment([from + out * 20.0 - along * 5.0, to + out * 20.0 + along * 5.0], stroke);
        let Some(text) = text else { return };
        // Text reads from the bottom of the sheet or from its right.
        let reading = if along.x > 0.01 || (along.x > -0.01 && along.y < 0.0) { along } else { -along };
        let words = self.painter.layout_no_wrap(text.to_owned(), theme::text(12.0), colour);
        let corner =
            from.lerp(to, 0.5) + out * 30.0 - Rot2::from_angle(reading.angle()) * (words.size() / 2.0);
        self.painter.add(TextShape::new(corner, words, colour).with_angle(reading.angle()));
    }

    /// Words on a coloured tab.
    pub fn tag(&self, at: Pos2, text: &str, colour: Color32) {
        let words = self.painter.layout_no_wrap(theme::worded(text), theme::strong(11.0), palette().panel);
        let tab = egui::Rect::from_center_size(at, (words.size() + vec2(11.0, 5.0)).max(vec2(18.0, 18.0)));
        self.painter.rect(tab, 9.0, colour, Stroke::new(1.5, palette().panel), egui::StrokeKind::Outside);
        self.painter.galley(at - words.size() / 2.0, words, palette().panel);
    }
}
