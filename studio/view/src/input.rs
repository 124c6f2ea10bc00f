//! The pointer, the fingers and the keys, in the order that they happened.
//!
//! On slow graphics one frame can hold a whole gesture. egui gets such a frame's keys apart from its
//! clicks, and with the modifiers as they were at its end, so Ctrl+Z would arrive as a plain Z.

use bevy::input::keyboard::Key as Logical;
use bevy::input::touch::TouchPhase;
use bevy::window::WindowEvent;
use bevy::{ecs as bevy_ecs, prelude::*};
use bevy_egui::egui::{self, Event, Key, Modifiers, Pos2, pos2};
use bevy_egui::helpers::bevy_to_egui_key;
use bevy_egui::{EguiInput, EguiPreUpdateSet};

#[derive(Clone, Copy, Debug)]
pub enum Happening {
    Moved(Pos2),
    Left,
    Pressed(Pos2),
    Released,
    /// The press has ended with no release: the window lost it, or a second finger came down.
    Lost,
    /// Two fingers: where their middle is, how far it moved, and by what factor they spread.
    Pinched(Pos2, egui::Vec2, f32),
    /// With the letter that it types.
    Key(Option<Key>, Option<char>),
}

#[derive(Resource, Default)]
pub struct Input {
    /// This frame's, each with the modifiers that were down at the time.
    pub happenings: Vec<(Happening, Modifiers)>,
    pub modifiers: Modifiers,
    pub is_space_down: bool,
    /// The last press was a finger's.
    pub is_touch: bool,
    /// The keys belong to a text field.
    pub typing: bool,
    pointer: Pos2,
    fingers: Vec<(u64, Pos2)>,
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
        if let Happening::Key(key, _) = happening { Some(((*key)?, *held)) } else { None }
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
    corrected.extend(crate::clipboard::take_events());
    egui.events = corrected;
}

impl Input {
    /// Marks the canvas too, so that the page leaves Tab and the clipboard to the field.
    pub fn set_typing(&mut self, typing: bool) {
        if std::mem::replace(&mut self.typing, typing) != typing {
            let _ =
                crate::link::canvas().map(|canvas| canvas.toggle_attribute_with_force("data-typing", typing));
        }
    }

    fn touch(&mut self, touch: &TouchInput) -> Option<Happening> {
        let (at, before) = (pos2(touch.position.x, touch.position.y), self.fingers.clone());
        self.is_touch = true;
        match touch.phase {
            TouchPhase::Started => self.fingers.push((touch.id, at)),
            TouchPhase::Moved => {
                self.fingers.iter_mut().filter(|(id, _)| *id == touch.id).for_each(|finger| finger.1 = at)
            }
            TouchPhase::Ended | TouchPhase::Canceled => self.fingers.retain(|(id, _)| *id != touch.id),
        }
        Some(match (touch.phase, &before[..], &self.fingers[..]) {
            (TouchPhase::Started, [], _) => Happening::Pressed(at),
            (TouchPhase::Moved, [_], _) => Happening::Moved(at),
            (TouchPhase::Ended, [_], _) => Happening::Released,
            (TouchPhase::Moved, [(_, a), (_, b)], [(_, c), (_, d)]) => Happening::Pinched(
                c.lerp(*d, 0.5),
                c.lerp(*d, 0.5) - a.lerp(*b, 0.5),
                c.distance(*d).max(1.0) / a.distance(*b).max(1.0),
            ),
            _ => Happening::Lost,
        })
    }

    fn note(&mut self, event: &WindowEvent) -> Option<Happening> {
        match event {
            WindowEvent::CursorMoved(moved) => {
                self.pointer = pos2(moved.position.x, moved.position.y);
                return Some(Happening::Moved(self.pointer));
            }
            WindowEvent::CursorLeft(_) => return Some(Happening::Left),
            WindowEvent::TouchInput(touch) => return self.touch(touch),
            WindowEvent::MouseButtonInput(click) if click.button == MouseButton::Left => {
                self.is_touch = false;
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
                (other, down) => {
                    self.is_space_down = if *other == Logical::Space { down } else { self.is_space_down };
                    let letter = match other {
                        Logical::Character(text) => text.chars().next(),
                        Logical::Space => Some(' '),
                        Logical::Tab => Some('\t'),
                        Logical::Backspace => Some('\u{8}'),
                        _ => None,
                    };
                    return down.then(|| Happening::Key(bevy_to_egui_key(other), letter));
                }
            },
            WindowEvent::WindowFocused(focus) if !focus.focused => {
                (self.modifiers, self.is_space_down) = (Modifiers::NONE, false);
                return Some(Happening::Lost);
            }
            _ => {}
        }
        None
    }
}
