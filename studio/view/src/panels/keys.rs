//! Keyboard shortcuts. The page's help sheet lists them.

use super::Side;
use super::toolbars::{MODES, TOOLS, hint};
use crate::client::Client;
use crate::link;
use bevy_egui::egui::Key;
use leeway_editor::{Editor, Tool};
use leeway_plan::{Class, Vec2};
use leeway_tools::actions::actions;
use leeway_tools::view::{FromView, Mode};
use serde_json::json;

/// Does whichever of the selection's actions has these keys.
fn act(client: &mut Client, keys: &str) {
    let found =
        actions(&client.home, &client.shown.selection, None).into_iter().find(|action| action.keys == keys);
    found.into_iter().for_each(|action| client.call(action.tool, action.args));
}

fn change_level(client: &mut Client, way: isize) {
    let is_riding = client.mode() == Mode::Ride;
    match &mut client.tour {
        Some(tour) => tour.level = tour.lift_to(&client.home, way, is_riding).unwrap_or(tour.level),
        None => client
            .home
            .plan()
            .next_level(client.level(), way)
            .into_iter()
            .for_each(|level| client.call("set_view", json!({"level": level}))),
    }
}

pub fn shortcut(client: &mut Client, side: &mut Side, key: Option<Key>, letter: Option<char>) {
    let (modifiers, mut is_taken) = (client.modifiers, false);
    if let Some(letter) = letter.filter(|_| !modifiers.command && client.mode().shows_plan()) {
        client.gesture(|editor, scene| {
            is_taken = editor.type_letter(scene, letter);
            None
        });
    }
    let Some(key) = key.filter(|_| !is_taken) else { return };
    let mode = MODES.iter().find(|(.., shortcut)| *shortcut == key).map(|(mode, ..)| *mode);
    match (key, modifiers.command, mode) {
        (Key::Z, true, _) => {
            client.editor.choose(client.editor.tool().clone());
            client.call(if modifiers.shift { "redo" } else { "undo" }, json!({}));
        }
        (Key::Y, true, _) => client.call("redo", json!({})),
        (Key::D, true, _) => act(client, "Ctrl+D"),
        (Key::A, true, _) => {
            let all: Vec<_> = client
                .home
                .plan()
                .design()
                .map(|(id, _)| id)
                .filter(|id| client.home.level_of(*id) == Some(client.level()))
                .collect();
            client.call("select", json!({"entities": all}));
        }
        (_, true, _) => {}
        (_, _, Some(mode)) => client.call("set_view", json!({"mode": mode})),
        (Key::Num0, ..) => client.framing += 1,
        (Key::Questionmark, ..) => link::send(&FromView::Open("help".to_owned())),
        (Key::PageUp, ..) => change_level(client, 1),
        (Key::PageDown, ..) => change_level(client, -1),
        (Key::Escape, ..) if side.menu.take().is_some() => {}
        (Key::Escape, ..) if client.playing.is_some() => client.call("hide_route", json!({})),
        (Key::Escape, ..) if !client.shown.view.highlight.entities.is_empty() => {
            client.call("highlight", json!({"entities": []}))
        }
        (Key::Escape, ..) => {
            client.inspected = None;
            side.browsing &= *client.editor.tool() != Tool::Select;
            client.gesture(Editor::escape);
        }
        _ if !client.mode().is_inside() => editing(client, side, key),
        _ => {}
    }
}

fn editing(client: &mut Client, side: &mut Side, key: Key) {
    let arrows = [
        (Key::ArrowRight, Vec2::X),
        (Key::ArrowLeft, Vec2::NEG_X),
        (Key::ArrowUp, Vec2::Y),
        (Key::ArrowDown, Vec2::NEG_Y),
    ];
    let (shift, is_selecting) =
        (client.modifiers.shift, *client.editor.tool() == Tool::Select && client.editor.entry().is_none());
    if let Some((tool, _, name, _)) =
        TOOLS.into_iter().find(|(.., shortcut)| *shortcut == key && client.mode().shows_plan())
    {
        side.choose(client, tool, false);
        client.say(format!("{name}. {}", hint(client)));
    } else if let Some((_, way)) = arrows.into_iter().find(|(arrow, _)| *arrow == key) {
        client.gesture(|editor, scene| editor.arrow(scene, way, shift));
    }
    let camera = &mut client.editor.camera;
    match key {
        Key::F => side.choose(client, Tool::Select, !side.browsing),
        Key::Plus | Key::Equals => camera.zoom(1.0 / 0.75, camera.viewport.centre()),
        Key::Minus => camera.zoom(0.75, camera.viewport.centre()),
        Key::E => link::send(&FromView::Open("edit".to_owned())),
        Key::Enter if is_selecting => link::send(&FromView::Open("edit".to_owned())),
        Key::Enter => client.gesture(Editor::enter),
        Key::R if is_selecting && client.shown.selection.iter().all(|id| id.class == Class::Opening) => {
            act(client, "R")
        }
        Key::R => client.gesture(|editor, scene| editor.turn(scene, if shift { 15.0 } else { 90.0 })),
        Key::M => act(client, if shift { "Shift+M" } else { "M" }),
        Key::S | Key::J => act(client, key.name()),
        Key::Delete | Key::Backspace if is_selecting || key == Key::Delete => act(client, "Delete"),
        _ => {}
    }
    client
        .editor
        .entry()
        .and_then(|entry| entry.fault.clone())
        .into_iter()
        .for_each(|fault| client.say(fault));
}
