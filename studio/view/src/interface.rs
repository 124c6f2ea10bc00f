//! Lays out one frame of the interface.

use crate::canvas::{self, Canvas};
use crate::client::Client;
use crate::frames::Frames;
use crate::input::{Happening, Input};
use crate::scene::{self, Viewpoint};
use crate::{link, panels, theme};
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};
use leeway_tools::view::{FromView, Mode};

#[derive(Default)]
struct Interface {
    /// Counts the first frames, during which fonts and shaders become ready.
    age: u32,
    canvas: Canvas,
    side: panels::Side,
}

const READY_AT: u32 = 4;

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default()).add_systems(EguiPrimaryContextPass, show);
}

fn show(
    mut contexts: EguiContexts,
    mut state: Local<Interface>,
    mut client: ResMut<Client>,
    mut viewpoint: ResMut<Viewpoint>,
    mut frames: ResMut<Frames>,
    mut input: ResMut<Input>,
) -> Result {
    let (context, state, client) = (contexts.ctx_mut()?, &mut *state, &mut *client);
    if state.age <= READY_AT {
        frames.settle();
        match state.age {
            0 => theme::apply(context),
            READY_AT => link::send(&FromView::Drawn),
            _ => {}
        }
        state.age += u32::from(state.age == 0 || client.version > 0);
        // New fonts take effect in the next frame.
        if state.age <= 1 {
            return Ok(());
        }
    }
    let whole =
        egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    let mut ui = egui::Ui::new(context.clone(), "interface".into(), whole);
    // A field that is open when a key comes keeps it, even the Enter or Escape that closes it.
    let typing = input.typing;
    state.side.show(&mut ui, client);
    let area = ui.available_rect_before_wrap();
    viewpoint.share = area.width() / context.viewport_rect().width();
    state.canvas.frame(area, client);
    for &(happening, modifiers) in &input.happenings {
        match happening {
            Happening::Key(key) if !typing => panels::shortcut(client, &mut state.side, key, modifiers),
            _ if client.shown.view.mode == Mode::Plan => {
                canvas::point(&ui, area, client, happening, modifiers.alt)
            }
            _ => {}
        }
    }
    match client.shown.view.mode {
        Mode::Plan => state.canvas.show(&mut ui, area, client, input.modifiers.alt),
        Mode::Orbit | Mode::Walk => scene::steer(&mut ui, area, client, &mut viewpoint),
    }
    panels::toolbars(&ui, area, client, &mut state.side);
    input.set_typing(context.text_edit_focused());
    Ok(())
}
