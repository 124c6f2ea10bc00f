//! What shows why: a finding's dimension and the floor that it needs, and an aid on its way.

use super::Pen;
use crate::ride::Playing;
use crate::theme;
use crate::theme::palette;
use bevy_egui::egui::{Color32, Stroke, vec2};
use leeway_draw::sheet;
use leeway_plan::geometry::{direction, vec};
use leeway_plan::{Point, Vec2};
use leeway_rules::{Finding, Needs};

/// A line with arrowheads right across a gap, and its figures beside it.
fn span(pen: &Pen, ends: [Point; 2], text: &str, colour: Color32) {
    let [from, to] = ends.map(|end| pen.at(vec(end)));
    let along = Some((to - from).normalized()).filter(|along| along.length() > 0.5).unwrap_or(vec2(1.0, 0.0));
    for stroke in [Stroke::new(5.0, palette().panel), Stroke::new(2.0, colour)] {
        pen.painter.line_segment([from, to], stroke);
        for (end, inward) in [(from, along), (to, -along)] {
            pen.painter.line(
                vec![end + inward * 8.0 + along.rot90() * 5.0, end, end + inward * 8.0 - along.rot90() * 5.0],
                stroke,
            );
        }
    }
    let above = if along.x.abs() > 0.7 { 20.0 } else { 18.0 + from.distance(to) / 2.0 };
    pen.tag(from.lerp(to, 0.5) - vec2(0.0, above), text, colour);
}

pub fn finding(pen: &Pen, finding: &Finding) {
    let (colour, _) = theme::severity(finding.severity);
    let needed: Vec<Vec2> = match finding.needs {
        Some(Needs::Zone(corners)) => corners.map(vec).to_vec(),
        Some(Needs::Circle { at, diameter }) => (0..72)
            .map(|step| vec(at) + direction(f64::from(step) * 5.0) * f64::from(diameter) / 2.0)
            .collect(),
        None => Vec::new(),
    };
    if !needed.is_empty() {
        pen.convex(&needed, colour.gamma_multiply(0.12), Stroke::NONE);
        pen.line(&needed, true, true, Stroke::new(1.5, colour));
    }
    if let Some(ends) = finding.dimension {
        let verb =
            if finding.measured > finding.required && finding.about.is_none() { "at most" } else { "needs" };
        span(pen, ends, &format!("{} mm · {verb} {} mm", finding.measured, finding.required), colour);
    }
}

/// Under the furniture and walls, as a solid tint, so that overlaps do not darken it.
pub fn swept(pen: &Pen, playing: &Playing) {
    let rects = playing.playback.iter().flat_map(|playback| playback.swept(playing.second));
    let triangles: Vec<[Vec2; 3]> =
        rects.map(|rect| rect.corners()).flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    pen.fill(&triangles, palette().selected.lerp_to_gamma(palette().panel, 0.8));
}

pub fn ride(pen: &Pen, playing: &Playing) {
    let colour = playing.colour();
    if let Some(playback) = &playing.playback {
        pen.line(&playback.track(playing.second), false, false, Stroke::new(1.5, palette().selected));
        let outline = playback.rect_at(playing.second).corners();
        pen.convex(&outline, palette().panel.gamma_multiply(0.7), Stroke::NONE);
        pen.marks(&sheet::item_marks(&playback.figure_at(playing.second)));
        pen.convex(
            &outline,
            colour.gamma_multiply(if colour == palette().accent { 0.06 } else { 0.4 }),
            Stroke::new(2.0, colour),
        );
    }
    if let Some((stop, figures)) = playing.ride.answer.stop.as_ref().zip(playing.figures()) {
        match stop.dimension {
            Some(ends) => span(pen, ends, &figures, colour),
            None => pen.tag(pen.at(vec(stop.at)), &figures, colour),
        }
    }
}
