//! What goes with a gesture: handles, dimensions, guides, collisions and what is being typed.

use super::Pen;
use crate::client::Client;
use crate::theme::palette;
use crate::{theme, widgets};
use bevy_egui::egui::{self, Align2, Color32, Pos2, Stroke, StrokeKind, Ui, pos2, vec2};
use leeway_draw::sheet;
use leeway_editor::{Dimension, Editor, Grip, Scene, Tool, handles};
use leeway_measure::Obstacles;
use leeway_measure::contact::contacts;
use leeway_plan::geometry::{tidy_degrees, vec};
use leeway_plan::{Class, Id, Item, Vec2};

fn position(pixel: Vec2) -> Pos2 {
    pos2(pixel.x as f32, pixel.y as f32)
}

/// A figure in a frame, which says that it can be clicked.
fn chip(pen: &Pen, at: Pos2, text: String, colour: Color32) {
    let words = pen.painter.layout_no_wrap(text, theme::strong(11.5), colour);
    let frame = egui::Rect::from_center_size(at, words.size() + vec2(10.0, 5.0));
    pen.painter.rect(frame, 5.0, palette().panel, (1.0, colour), StrokeKind::Inside);
    pen.painter.galley(at - words.size() / 2.0, words, colour);
}

fn dimensions(pen: &Pen, dimensions: &[Dimension]) {
    for dimension in dimensions {
        match dimension.is_beside() {
            true => pen.dimension(dimension.ends, None, palette().accent),
            false => pen.line(&dimension.ends, false, true, Stroke::new(1.2, palette().accent)),
        }
    }
    for dimension in dimensions {
        chip(
            pen,
            position(dimension.label(&pen.camera)),
            theme::preferences().units.figure(dimension.length.into()),
            palette().accent,
        );
    }
}

/// Says at once how near an item in hand is to things, and when it runs into one.
fn in_hand(pen: &Pen, editor: &Editor, scene: &Scene, id: Option<Id>, item: &Item) {
    let floor = scene.floor();
    let obstacles = Obstacles::new(scene.home.plan(), &floor);
    let deepest =
        contacts(&obstacles, id, item).into_iter().map(|contact| contact.overlap.depth).reduce(f64::max);
    let colour = if deepest.is_some() { palette().danger } else { palette().selected };
    item.footprint()
        .for_each(|rect| pen.convex(&rect.corners(), colour.gamma_multiply(0.14), Stroke::new(1.8, colour)));
    match deepest {
        Some(depth) => pen.tag(pen.at(vec(item.at)), &format!("{depth:.0} mm in"), palette().danger),
        None => dimensions(pen, &editor.gaps_round(&obstacles, id.unwrap_or(scene.level), item)),
    }
}

/// The fields that sizes are typed into, by the pointer or over the dimension.
fn entry(pen: &Pen, editor: &Editor) {
    let (Some(entry), units) = (editor.entry(), theme::preferences().units) else { return };
    let by_the_pointer =
        || editor.pointer().map_or(pen.painter.clip_rect().center(), |at| pen.at(at)) + vec2(22.0, 22.0);
    let corner = entry
        .dimension
        .as_ref()
        .map_or_else(by_the_pointer, |dimension| position(dimension.label(&pen.camera)) - vec2(62.0, 30.0));
    let (fields, within) = (editor.fields(), pen.painter.clip_rect());
    let fault = entry
        .fault
        .as_ref()
        .map(|fault| pen.painter.layout(fault.clone(), theme::text(12.0), palette().danger, 226.0));
    let size = vec2(118.0 * fields.len() as f32 + 6.0, 52.0)
        .max(fault.as_ref().map_or(egui::Vec2::ZERO, |fault| fault.size() + vec2(16.0, 58.0)));
    let card = egui::Rect::from_min_size(corner.min(within.max - size).max(within.min), size);
    pen.painter.add(theme::SHADOW.as_shape(card, 9));
    pen.painter.rect(card, 9.0, palette().panel, (1.0, palette().line), StrokeKind::Inside);
    for (index, (label, text)) in fields.iter().zip(&entry.texts).enumerate() {
        let field =
            egui::Rect::from_min_size(card.min + vec2(6.0 + 118.0 * index as f32, 20.0), vec2(112.0, 26.0));
        let (is_open, inside) = (index == entry.field, pen.painter.with_clip_rect(field));
        pen.painter.text(
            field.min + vec2(2.0, -2.0),
            Align2::LEFT_BOTTOM,
            label,
            theme::text(10.5),
            palette().soft,
        );
        pen.painter.rect_stroke(
            field,
            6.0,
            if is_open { (2.0, palette().accent) } else { (1.0, palette().edge) },
            StrokeKind::Inside,
        );
        let was = entry
            .dimension
            .as_ref()
            .filter(|_| text.is_empty())
            .map(|dimension| units.figure(dimension.length.into()));
        let (shown, colour) = was.map_or((text.clone(), palette().ink), |was| (was, palette().soft));
        let written = inside.text(
            field.left_center() + vec2(7.0, 0.0),
            Align2::LEFT_CENTER,
            shown,
            theme::text(13.0),
            colour,
        );
        if is_open && !text.is_empty() {
            inside.vline(written.right() + 1.0, written.y_range(), (1.5, palette().accent));
        }
    }
    fault
        .into_iter()
        .for_each(|fault| pen.painter.galley(card.min + vec2(8.0, 51.0), fault, palette().danger));
}

/// A tablet shows its keys only for the browser's own fields.
pub fn ask_by_touch(ui: &Ui, client: &mut Client) {
    let Some(dimension) = client.editor.entry().and_then(|entry| entry.dimension.clone()) else { return };
    if let Some(text) =
        widgets::ask_by_touch(ui, "Length", &client.preferences.units.figure(dimension.length.into()))
    {
        client.gesture(|editor, scene| {
            text.chars().for_each(|letter| _ = editor.type_letter(scene, letter));
            editor.enter(scene)
        });
    }
}

fn drawing(pen: &Pen, editor: &Editor, scene: &Scene) {
    let (target, units) = (editor.target(scene), theme::preferences().units);
    let end = target.as_ref().map(|target| target.at);
    let corners: Vec<Vec2> =
        editor.measured.map_or_else(|| editor.chain().iter().copied().chain(end).collect(), Vec::from);
    if matches!(editor.tool(), Tool::Scale | Tool::Tape | Tool::Outline) {
        pen.line(&corners, false, false, Stroke::new(2.0, palette().proposal));
    }
    target
        .iter()
        .flat_map(|target| &target.guides)
        .for_each(|guide| pen.line(guide, false, true, Stroke::new(1.0, palette().selected)));
    corners.iter().for_each(|corner| {
        _ = pen.painter.circle(pen.at(*corner), 3.5, palette().selected, Stroke::new(1.5, palette().panel))
    });
    if let Some((from, to)) =
        editor.anchor().zip(end).filter(|(from, to)| from != to && editor.fields().contains(&"Angle"))
    {
        let angle = (tidy_degrees((to - from).to_angle().to_degrees()) * 10.0).round() / 10.0;
        chip(
            pen,
            pen.at(from.midpoint(to)) - vec2(0.0, 22.0),
            format!("{} · {angle}°", units.figure(from.distance(to))),
            palette().accent,
        );
    }
    if let Some(target) = target.filter(|target| !target.name.is_empty()) {
        pen.painter.circle_stroke(pen.at(target.at), 7.5, (1.5, palette().selected));
        pen.tag(pen.at(target.at) + vec2(-32.0, -20.0), target.name, palette().accent);
    }
    // The arrow keys move a pointer that the browser does not draw.
    if let Some(at) = editor.pointer().filter(|_| matches!(editor.tool(), Tool::Opening(_))) {
        pen.painter.circle_filled(pen.at(at), 3.0, palette().selected);
    }
}

pub fn show(pen: &Pen, client: &Client) {
    let (editor, scene) = (&client.editor, Scene { home: client.drawn(), ..client.scene() });
    let dragged = scene
        .selection
        .iter()
        .filter(|_| client.preview.is_some())
        .filter_map(|id| Some((*id, scene.home.plan().get::<Item>(*id)?)));
    match (scene.selection, dragged.take(1).next()) {
        ([_], Some((id, item))) => in_hand(pen, editor, &scene, Some(id), item),
        _ => dimensions(pen, &editor.dimensions(&scene)),
    }
    for (_, grip, at) in
        handles(&scene, editor.reach()).into_iter().filter(|_| *editor.tool() == Tool::Select)
    {
        let (at, edge) = (pen.at(at), Stroke::new(2.0, palette().selected));
        match grip {
            Grip::Bulge => {
                _ = pen.painter.add(egui::Shape::convex_polygon(
                    [[0.0, -6.5], [6.5, 0.0], [0.0, 6.5], [-6.5, 0.0]].map(|by| at + by.into()).to_vec(),
                    palette().panel,
                    edge,
                ))
            }
            _ => _ = pen.painter.circle(at, 5.5, palette().panel, edge),
        }
    }
    let added = client.preview.iter().flat_map(|preview| preview.plan().design()).map(|(id, _)| id);
    // A new room shows its inside sizes, not those of its walls.
    added
        .filter(|id| id.class != Class::Wall && !client.home.plan().slots.contains_key(id))
        .for_each(|id| dimensions(pen, &editor.dimensions_of(&scene, id)));
    if let Some(item) = editor.carried(&scene) {
        pen.marks(&sheet::item_marks(&item));
        in_hand(pen, editor, &scene, None, &item);
    }
    if let Some(bounds) = editor.marquee() {
        pen.convex(
            &bounds.corners(),
            palette().selected.gamma_multiply(0.1),
            Stroke::new(1.0, palette().selected),
        );
    }
    drawing(pen, editor, &client.scene());
    entry(pen, editor);
}
