//! The tool rail, the view switch and the other controls that float over the view.

use super::{Page, Side};
use crate::client::Client;
use crate::theme::palette;
use crate::widgets::{floating, gap, icon_button};
use crate::{canvas, scene, theme};
use bevy_egui::egui::{self, Align2, Key, Rect, RichText, Ui, vec2};
use egui_phosphor::regular as icons;
use leeway_editor::Tool;
use leeway_plan::{OpeningKind, WallKind};
use leeway_tools::view::{Mode, Overlay};
use serde_json::json;

pub const TOOLS: [(Tool, &str, &str, Key); 10] = [
    (Tool::Select, icons::CURSOR, "Select", Key::V),
    (Tool::Pan, icons::HAND, "Pan", Key::H),
    (Tool::Room, icons::RECTANGLE, "Room", Key::B),
    (Tool::Outline, icons::POLYGON, "Room of any shape", Key::P),
    (Tool::Wall(WallKind::Wall), icons::WALL, "Wall", Key::W),
    (Tool::Wall(WallKind::Divider), icons::SPLIT_HORIZONTAL, "Divider", Key::L),
    (Tool::Opening(OpeningKind::Door), icons::DOOR_OPEN, "Door", Key::D),
    (Tool::Opening(OpeningKind::Window), icons::SQUARE_SPLIT_HORIZONTAL, "Window", Key::N),
    (Tool::Opening(OpeningKind::Archway), icons::COLUMNS, "Archway", Key::A),
    (Tool::Tape, icons::RULER, "Tape", Key::T),
];

pub const MODES: [(Mode, &str, &str, Key); 5] = [
    (Mode::Plan, icons::BLUEPRINT, "Plan", Key::Num1),
    (Mode::Split, icons::SQUARE_HALF, "Both", Key::Num4),
    (Mode::Orbit, icons::CUBE, "3D", Key::Num2),
    (Mode::Walk, icons::PERSON_SIMPLE_WALK, "Walk", Key::Num3),
    (Mode::Ride, icons::WHEELCHAIR_MOTION, "Ride", Key::Num5),
];

impl Side {
    pub(super) fn choose(&mut self, client: &mut Client, tool: Tool, browsing: bool) {
        client.editor.choose(tool);
        self.browsing = browsing;
    }
}

fn rail(ui: &mut Ui, client: &mut Client, side: &mut Side) {
    for (tool, icon, name, key) in TOOLS {
        let chosen = *client.editor.tool() == tool && !side.browsing;
        if icon_button(ui, icon, "", chosen).on_hover_text(format!("{name} ({})", key.name())).clicked() {
            side.choose(client, tool, false);
        }
    }
    if icon_button(ui, icons::ARMCHAIR, "", side.browsing).on_hover_text("Furniture (F)").clicked() {
        side.choose(client, Tool::Select, !side.browsing);
    }
    let scaling = *client.editor.tool() == Tool::Scale;
    if client.underlay().is_some()
        && icon_button(ui, icons::IMAGE, "", scaling).on_hover_text("Set the picture's scale").clicked()
    {
        side.choose(client, Tool::Scale, false);
    }
}

fn history(ui: &mut Ui, client: &mut Client) {
    let history = [
        ("undo", icons::ARROW_U_UP_LEFT, client.shown.undo.clone()),
        ("redo", icons::ARROW_U_UP_RIGHT, client.shown.redo.clone()),
    ];
    for (tool, icon, step) in history {
        let button = ui.add_enabled_ui(step.is_some(), |ui| icon_button(ui, icon, "", false)).inner;
        if button
            .on_hover_text(format!(
                "{}: {}",
                leeway_plan::words::title(tool),
                theme::worded(step.unwrap_or_default())
            ))
            .clicked()
        {
            client.call(tool, json!({}));
        }
    }
}

/// Chooses what the side panel shows. The one that is open shuts it.
fn pages(ui: &mut Ui, client: &Client, side: &mut Side) {
    let pages = [
        (Page::Check, icons::LIST_CHECKS, "Verdict and properties"),
        (Page::Rulebook, icons::SHIELD_CHECK, "Rulebook"),
        (Page::Activity, icons::CLOCK_COUNTER_CLOCKWISE, "Activity"),
        (Page::Tools, icons::WRENCH, "Tools"),
    ];
    for (page, icon, name) in pages {
        let is_shown = side.is_open && !side.browsing && side.page == page;
        let button = icon_button(ui, icon, "", is_shown).on_hover_text(name);
        if button.clicked() {
            (side.open, side.page, side.browsing) = (Some(!is_shown), page, false);
        }
        if let (Page::Activity, unread @ 1..) = (page, super::activity::unread(client)) {
            let at = button.rect.right_top() + vec2(-7.0, 7.0);
            ui.painter().circle_filled(at, 8.0, palette().proposal);
            ui.painter().text(
                at,
                Align2::CENTER_CENTER,
                unread.min(99),
                theme::strong(10.0),
                palette().panel,
            );
        }
    }
}

fn plan_controls(ui: &mut Ui, client: &mut Client, is_roomy: bool) {
    history(ui, client);
    gap(ui, vec2(7.0, 34.0));
    let camera = &mut client.editor.camera;
    for (icon, name, factor) in [(icons::MINUS, "Zoom out", 0.75), (icons::PLUS, "Zoom in", 1.0 / 0.75)] {
        if icon_button(ui, icon, "", false).on_hover_text(name).clicked() {
            camera.zoom(factor, camera.viewport.centre());
        }
    }
    if icon_button(ui, icons::CORNERS_OUT, "", false).on_hover_text("Show it all (0)").clicked() {
        client.framing += 1;
    }
    gap(ui, vec2(7.0, 34.0));
    for (overlay, icon, name) in
        [(Overlay::Reachable, icons::WHEELCHAIR, "Reach"), (Overlay::Heatmap, icons::GRADIENT, "Clearance")]
    {
        let chosen = client.shown.view.overlay == overlay;
        if icon_button(ui, icon, if is_roomy { name } else { "" }, chosen).on_hover_text(name).clicked() {
            client.call("set_view", json!({"overlay": if chosen { Overlay::None } else { overlay }}));
        }
    }
    for (colour, meaning) in canvas::legend(client) {
        let (swatch, _) = ui.allocate_exact_size(vec2(22.0, 34.0), egui::Sense::hover());
        ui.painter().circle_filled(swatch.center() + vec2(2.0, 0.0), 6.0, colour);
        ui.label(RichText::new(theme::worded(meaning) + " ").size(11.5).color(palette().soft));
    }
}

/// The storeys from the top down, and a button that adds one.
fn storeys(ui: &mut Ui, client: &mut Client) {
    let (levels, here) = (client.home.plan().levels(), client.level());
    ui.vertical(|ui| {
        if icon_button(ui, icons::STACK_PLUS, "", false).on_hover_text("Add a storey").clicked() {
            client.call("add_level", json!({"outer_walls": true}));
        }
        let first = levels.iter().position(|level| *level == here).unwrap_or(0).saturating_sub(2);
        for level in levels.iter().skip(first).take(5).rev().filter(|_| levels.len() > 1) {
            let name = leeway_plan::words::shortened(client.home.name(*level).unwrap_or_default(), 16);
            if icon_button(ui, icons::STACK_SIMPLE, &name, *level == here).clicked() {
                client.call("set_view", json!({"level": level}));
            }
        }
    });
}

pub(super) fn hint(client: &Client) -> &'static str {
    let (editor, drawing) = (&client.editor, client.editor.anchor().is_some());
    match (client.mode(), editor.tool()) {
        _ if client.playing.is_some() => "",
        (Mode::Orbit, _) => "Drag to turn, right-drag to move, scroll to zoom. Drag furniture to move it.",
        (Mode::Walk, _) => "Click where to go, or walk with W A S D. Drag to look around.",
        (Mode::Ride, _) => "W and S roll, A and D steer. Hold Shift to inch along.",
        _ if editor.entry().is_some_and(|entry| entry.dimension.is_some()) => {
            "Type the true length, then Enter."
        }
        (_, Tool::Select) if client.home.plan().design().next().is_none() => {
            "Press B and type a room's inside size, such as 4.2m x 3.6m. Or drop a picture of a plan here."
        }
        (_, Tool::Select | Tool::Pan) => "",
        (_, Tool::Wall(_)) if drawing => {
            "Click the next corner, or type a length and press an arrow. Esc finishes."
        }
        (_, Tool::Wall(WallKind::Wall)) => {
            "Click where the middle of a wall starts. Hold Alt to stop snapping."
        }
        (_, Tool::Wall(WallKind::Divider)) => "Click across an open space to split it into rooms.",
        (_, Tool::Room) => "Drag between inside corners, or point at one and type width x depth.",
        (_, Tool::Outline) if drawing => {
            "Click the next inside corner, or type a length and press an arrow. Enter closes the room."
        }
        (_, Tool::Outline) => "Click the room's first inside corner.",
        (_, Tool::Opening(OpeningKind::Door)) => {
            "Type the clear width, then click a wall. Or drag from jamb to jamb."
        }
        (_, Tool::Opening(_)) => "Type the width, then click a wall. Or drag from jamb to jamb.",
        (_, Tool::Place(_)) => "Click to place it. R turns it. Esc puts it back.",
        (_, Tool::Tape) if editor.measured.is_some() => "Click the figure to correct it.",
        (_, Tool::Tape) => "Click both ends.",
        (_, Tool::Scale) if editor.measured.is_some() => "Now type its true length, on the right.",
        (_, Tool::Scale) => "Set the scale: click both ends of a distance that you know.",
    }
}

/// `plan` is the part of `area` that shows the plan.
pub fn toolbars(ui: &Ui, area: Rect, plan: Option<Rect>, client: &mut Client, side: &mut Side) {
    let (inner, mode) = (area.shrink(12.0), client.mode());
    let corner = |pivot: Align2| (pivot, pivot.pos_in_rect(&inner));
    let in_a_row = |name, pivot, add: &mut dyn FnMut(&mut Ui)| {
        floating(ui, name, corner(pivot), |ui| drop(ui.horizontal(add)))
    };
    in_a_row("modes", Align2::CENTER_TOP, &mut |ui| {
        for (wanted, icon, name, key) in MODES {
            let label = if inner.width() > 520.0 || wanted == mode { name } else { "" };
            if icon_button(ui, icon, label, wanted == mode)
                .on_hover_text(format!("{name} ({})", key.name()))
                .clicked()
            {
                client.call("set_view", json!({"mode": wanted}));
            }
        }
    });
    floating(ui, "pages", corner(Align2::RIGHT_TOP), |ui| pages(ui, client, side));
    if plan.is_some() {
        floating(ui, "rail", corner(Align2::LEFT_TOP), |ui| rail(ui, client, side));
        in_a_row("plan controls", Align2::LEFT_BOTTOM, &mut |ui| {
            plan_controls(ui, client, inner.width() > 620.0)
        });
    } else if mode == Mode::Orbit {
        in_a_row("history", Align2::LEFT_BOTTOM, &mut |ui| history(ui, client));
    } else if !client.editor.is_touch {
        in_a_row("look", Align2::LEFT_TOP, &mut |ui| {
            if icon_button(ui, icons::MOUSE, "", false)
                .on_hover_text("Look without dragging. Esc gives the pointer back")
                .clicked()
            {
                scene::capture_pointer();
            }
        });
    }
    if !mode.is_inside() {
        floating(ui, "storeys", corner(Align2::RIGHT_BOTTOM), |ui| storeys(ui, client));
    }
    super::trips::playing(ui, area, client);
    side.menu(ui, client);
    let scrape = client.tour.as_ref().and_then(|tour| tour.scrape.as_ref());
    let (text, fill) = scrape
        .map_or((hint(client).to_owned(), palette().ink.gamma_multiply(0.88)), |scrape| {
            (theme::worded(&scrape.words), palette().danger)
        });
    let words = ui.painter().layout(text, theme::text(12.0), palette().panel, inner.width() - 130.0);
    if !words.text().is_empty() {
        let tab = Align2::CENTER_TOP.anchor_size(inner.center_top() + vec2(0.0, 52.0), words.size());
        ui.painter().rect_filled(tab.expand2(vec2(10.0, 4.0)), 11.0, fill);
        ui.painter().galley(tab.min, words, palette().panel);
    }
}
