//! The pointer and the keys, in the order that they happened.
//!
//! On slow graphics one frame can hold a whole gesture. egui gets such a frame's keys apart from its
//! clicks, and with the modifiers as they were at its end, so Ctrl+Z would arrive as a plain Z.

use bevy::input::keyboard::Key as Logical;
use bevy::window::WindowEvent;
use bevy::{ecs as bevy_ecs, prelude::*};
use bevy_egui::egui::{Event, Key, Modifiers, Pos2, pos2};
use bevy_egui::helpers::bevy_to_egui_key;
use bevy_egui::{EguiInput, EguiPreUpdateSet};

#[derive(Clone, Copy, Debug)]
pub enum Happening {
    Moved(Pos2),
    Left,
    Pressed(Pos2),
    Released,
    Key(Key),
}

#[derive(Resource, Default)]
pub struct Input {
    /// This frame's, each with the modifiers that were down at the time.
    pub happenings: Vec<(Happening, Modifiers)>,
    pub modifiers: Modifiers,
    /// The keys belong to a text field.
    pub typing: bool,
    pointer: Pos2,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Input>().add_systems(
        PreUpdate,
        (gather, correct_egui)
            .chain()
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

fn gather(mut input: ResMut<Input>, mut events: MessageReader<WindowEvent>) {
    input.happenings =
        events.read().filter_map(|event| Some((input.note(event)?, input.modifiers))).collect();
}

/// Gives egui's keys the modifiers that they really had, and keeps Tab for the browser outside a field.
fn correct_egui(input: Res<Input>, mut egui: Single<&mut EguiInput>) {
    let mut keys = input.happenings.iter().filter_map(|(happening, held)| {
        if let Happening::Key(key) = happening { Some((*key, *held)) } else { None }
    });
    let mut corrected = Vec::new();
    for mut event in std::mem::take(&mut egui.events) {
        if let Event::Key { key, pressed: true, modifiers, .. } = &mut event {
            if let Some((_, held)) =
                keys.find(|(pressed, _)| pressed == key).filter(|(_, held)| *held != Modifiers::NONE)
            {
                *modifiers |= held;
                corrected.pop_if(|last| held.command && !held.alt && matches!(last, Event::Text(_)));
            }
            if *key == Key::Tab && !input.typing {
                continue;
            }
        }
        corrected.push(event);
    }
    egui.events = corrected;
}

impl Input {
    /// Marks the canvas too, so that the page leaves Tab and Ctrl+A to the field.
    pub fn set_typing(&mut self, typing: bool) {
        if std::mem::replace(&mut self.typing, typing) != typing {
            let _ =
                crate::link::canvas().map(|canvas| canvas.toggle_attribute_with_force("data-typing", typing));
        }
    }

    fn note(&mut self, event: &WindowEvent) -> Option<Happening> {
        match event {
            WindowEvent::CursorMoved(moved) => {
                self.pointer = pos2(moved.position.x, moved.position.y);
                return Some(Happening::Moved(self.pointer));
            }
            WindowEvent::CursorLeft(_) => return Some(Happening::Left),
            WindowEvent::MouseButtonInput(click) if click.button == MouseButton::Left => {
                return Some(if click.state.is_pressed() {
                    Happening::Pressed(self.pointer)
                } else {
                    Happening::Released
                });
            }
            WindowEvent::KeyboardInput(key) => match (&key.logical_key, key.state.is_pressed()) {
                (Logical::Control | Logical::Super | Logical::Meta, down) => self.modifiers.command = down,
                (Logical::Shift, down) => self.modifiers.shift = down,
                (Logical::Alt, down) => self.modifiers.alt = down,
                (other, down) => return bevy_to_egui_key(other).filter(|_| down).map(Happening::Key),
            },
            WindowEvent::WindowFocused(_) => self.modifiers = Modifiers::NONE,
            _ => {}
        }
        None
    }
}
