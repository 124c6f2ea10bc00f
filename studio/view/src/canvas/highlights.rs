//! What is drawn over the plan: findings and the selection.

use super::{Pen, annotations, evidence};
use crate::client::Client;
use crate::theme;
use crate::theme::palette;
use bevy_egui::egui::{Color32, Stroke, vec2};
use leeway_draw::marked::blocks;
use leeway_plan::geometry::vec;
use leeway_plan::{Class, Home, Id};

/// The findings that get a number on the plan.
const MOST_NUMBERED: usize = 99;

fn outline(pen: &Pen, home: &Home, id: Id, colour: Color32, fill: f32) {
    if let Some(room) = home.room(id) {
        pen.fill(&leeway_draw::triangles(&room.shape), colour.gamma_multiply(fill / 2.0));
        room.shape.rings.iter().for_each(|ring| pen.line(ring, true, false, Stroke::new(1.8, colour)));
    }
    let fill = colour.gamma_multiply(if id.class == Class::Wall { fill * 4.0 } else { fill });
    blocks(home, id).iter().for_each(|(rect, _)| pen.convex(&rect.corners(), fill, Stroke::new(1.8, colour)));
}

fn findings(pen: &Pen, client: &Client) {
    let mut badges = std::collections::HashMap::new();
    for (finding, number) in client.report.findings.iter().take(MOST_NUMBERED).zip(1..) {
        let Some(&id) =
            finding.entities.first().filter(|id| id.class != Class::Underlay && client.is_here(**id))
        else {
            continue;
        };
        let (colour, _) = theme::severity(finding.severity);
        let at = match client.home.room(id) {
            Some(room) => pen.at(vec(room.at)) - vec2(0.0, 30.0),
            None => {
                outline(pen, &client.home, id, colour, 0.15);
                pen.at(client.home.bounds_of(id).centre())
            }
        };
        let earlier: &mut f32 = badges.entry(id).or_default();
        pen.tag(at + vec2(std::mem::replace(earlier, *earlier + 22.0), 0.0), &number.to_string(), colour);
    }
}

/// The pointers, selections and walkers of the others in a live session.
fn others(pen: &Pen, client: &Client) {
    for other in client.others.iter().filter(|other| other.presence.level == client.level()) {
        let ([red, green, blue], seen) = (leeway_tools::live::COLOURS[other.colour()], &other.presence);
        let colour = Color32::from_rgb(red, green, blue);
        seen.selection
            .iter()
            .filter(|id| client.is_here(**id))
            .for_each(|id| outline(pen, &client.home, *id, colour, 0.08));
        let pointer = seen.pointer.map(|at| (at, 125.0, 17.0 / pen.camera.scale));
        let Some((at, heading, size)) =
            seen.walker.map(|walker| (walker.at, walker.heading, 450.0)).or(pointer)
        else {
            continue;
        };
        let (tip, back) = (vec(at), -leeway_plan::geometry::direction(heading) * size);
        pen.convex(
            &[tip, tip + back + back.perp() * 0.4, tip + back - back.perp() * 0.4],
            colour,
            Stroke::new(1.0, Color32::WHITE),
        );
        pen.tag(pen.at(tip) + vec2(24.0, 28.0), &leeway_plan::words::shortened(&other.name, 24), colour);
    }
}

pub fn show(pen: &Pen, client: &Client) {
    let home = client.drawn();
    match (&client.playing, &client.inspected) {
        _ if client.preview.is_some() => {}
        (Some(playing), _) if playing.ride.answer.level == client.level() => evidence::ride(pen, playing),
        (_, Some(finding)) if finding.room.iter().chain(&finding.entities).any(|id| client.is_here(*id)) => {
            let at_fault =
                finding.entities.iter().filter(|id| matches!(id.class, Class::Item | Class::Opening));
            at_fault.for_each(|id| outline(pen, home, *id, theme::severity(finding.severity).0, 0.15));
            evidence::finding(pen, finding);
        }
        _ => findings(pen, client),
    }
    annotations::show(pen, client);
    others(pen, client);
    if let Some(id) = client
        .editor
        .hovered(&client.scene())
        .filter(|id| !matches!(id.class, Class::Room | Class::UnnamedRoom))
    {
        outline(pen, home, id, palette().selected.gamma_multiply(0.6), 0.05);
    }
    client
        .shown
        .selection
        .iter()
        .filter(|id| client.is_here(**id))
        .for_each(|id| outline(pen, home, *id, palette().selected, 0.14));
}
