//! What the person and agents have said about the plan: zones, locks, notes, a highlight and a proposal.

use super::Pen;
use crate::client::{Client, Proposal};
use crate::theme;
use crate::theme::palette;
use bevy_egui::egui::{Align2, Color32, Stroke, vec2};
use egui_phosphor::regular as icons;
use leeway_draw::marked::{AMBER, Block, blocks};
use leeway_draw::sheet;
use leeway_plan::geometry::vec;
use leeway_plan::{Bounds, Note, Rule, words};

fn boxes(pen: &Pen, blocks: &[Block], colour: Color32, width: f32) {
    blocks.iter().for_each(|(rect, _)| {
        pen.convex(&rect.corners(), colour.gamma_multiply(0.25), Stroke::new(width, colour))
    });
}

fn badge(pen: &Pen, at: leeway_plan::Vec2, icon: &str, colour: Color32) {
    pen.painter.circle(pen.at(at), 9.5, colour, Stroke::new(1.5, palette().panel));
    pen.painter.text(pen.at(at), Align2::CENTER_CENTER, icon, theme::icon(12.0), palette().panel);
}

/// Violet for what comes or moves, red for what goes, and arrows for travel.
fn proposal(pen: &Pen, proposal: &Proposal) {
    let sheer = Pen { opacity: 0.7, ..pen.clone() };
    proposal.items.iter().for_each(|item| sheer.marks(&sheet::item_marks(item)));
    boxes(pen, &proposal.marked.going, palette().danger, 1.8);
    // A cross tells what goes apart without the colour.
    for [a, b, c, d] in proposal.marked.going.iter().map(|(rect, _)| rect.corners()) {
        [[a, c], [b, d]]
            .iter()
            .for_each(|ends| pen.line(ends, false, false, Stroke::new(1.2, palette().danger)));
    }
    boxes(pen, &proposal.marked.coming, palette().proposal, 1.8);
    proposal.swings.iter().for_each(|arc| pen.line(arc, false, true, Stroke::new(1.4, palette().proposal)));
    for [from, to] in proposal.marked.travel.iter().map(|ends| ends.map(|end| pen.at(end))) {
        let back = (from - to).normalized() * 11.0;
        for stroke in [Stroke::new(5.0, palette().panel), Stroke::new(2.2, palette().proposal)] {
            pen.painter.line_segment([from, to], stroke);
            pen.painter
                .line(vec![to + back + back.rot90() * 0.55, to, to + back - back.rot90() * 0.55], stroke);
        }
    }
    proposal.names.iter().for_each(|(at, name)| pen.tag(pen.at(*at), name, palette().proposal));
}

pub fn show(pen: &Pen, client: &Client) {
    let (home, plan) = (&client.home, client.home.plan());
    for (zone, rule) in plan
        .on_level::<Rule>(client.level())
        .filter_map(|(_, rule)| Some((leeway_rules::rulebook::zone(&rule.demand)?, rule)))
    {
        let colour = if rule.adopted { palette().accent } else { palette().proposal };
        pen.convex(&zone.corners(), colour.gamma_multiply(0.07), Stroke::NONE);
        pen.line(&zone.corners(), true, true, Stroke::new(1.3, colour));
        badge(pen, zone.corners()[3], icons::SHIELD_CHECK, colour);
    }
    for (id, _) in plan.entities().filter(|(id, _)| plan.is_locked(*id) && client.is_here(*id)) {
        let at = home.room(id).map_or(home.bounds_of(id).centre(), |room| {
            vec(room.at) - leeway_plan::Vec2::Y * 36.0 / pen.camera.scale
        });
        badge(pen, at, icons::LOCK_SIMPLE, palette().soft);
    }
    let pointer = pen.painter.ctx().pointer_hover_pos();
    for (_, note) in plan.on_level::<Note>(client.level()) {
        // The pin stands off its spot, so that it hides nothing there.
        let head = vec(note.at) + 18.0 / pen.camera.scale;
        let at = pen.at(head);
        pen.line(&[vec(note.at), head], false, false, Stroke::new(1.5, palette().warning));
        badge(pen, head, icons::NOTE, palette().warning);
        if pointer.is_some_and(|pointer| pointer.distance(at) < 12.0) {
            let text = pen.painter.layout(note.text.clone(), theme::text(12.5), palette().ink, 240.0);
            let place = Align2::CENTER_TOP.anchor_size(at + vec2(0.0, 22.0), text.size());
            pen.painter.rect(
                place.expand(8.0),
                8.0,
                palette().panel,
                (1.0, palette().edge),
                bevy_egui::egui::StrokeKind::Outside,
            );
            pen.painter.galley(place.min, text, palette().ink);
        }
    }
    let (highlight, amber) = (&client.shown.view.highlight, Color32::from_rgb(AMBER[0], AMBER[1], AMBER[2]));
    for id in highlight.entities.iter().filter(|id| client.is_here(**id)) {
        boxes(pen, &blocks(home, *id), amber, 3.0);
        if let Some(room) = home.room(*id) {
            pen.fill(&leeway_draw::triangles(&room.shape), amber.gamma_multiply(0.15));
            room.shape.rings.iter().for_each(|ring| pen.line(ring, true, false, Stroke::new(3.0, amber)));
        } else if let Some(note) = plan.get::<Note>(*id) {
            pen.painter.circle_stroke(pen.at(vec(note.at)), 15.0, Stroke::new(3.0, amber));
        }
    }
    let lit = highlight.entities.iter().map(|id| home.bounds_of(*id)).fold(Bounds::EMPTY, Bounds::join);
    if !lit.is_empty() && !highlight.message.is_empty() {
        pen.tag(
            pen.at(lit.centre().with_y(lit.max.y)) - vec2(0.0, 18.0),
            &words::shortened(&highlight.message, 120),
            palette().warning,
        );
    }
    client.proposal.iter().for_each(|proposed| proposal(pen, proposed));
}
