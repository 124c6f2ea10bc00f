//! Lays out one frame of the interface.

use crate::canvas::{self, Canvas};
use crate::client::Client;
use crate::frames::Frames;
use crate::input::{Happening, Input};
use crate::scene::{self, Viewpoint};
use crate::{clipboard, link, panels, scripts, theme, widgets};
use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext, egui,
};
use leeway_tools::view::{FromView, Mode};

#[derive(Default)]
struct Interface {
    /// Counts the first frames, during which fonts and shaders become ready.
    age: u32,
    canvas: Canvas,
    side: panels::Side,
    lines: scripts::Lines,
}

const READY_AT: u32 = 4;

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default()).add_systems(EguiPrimaryContextPass, show);
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    app.add_systems(PreStartup, |mut commands: Commands| {
        _ = commands.spawn((Camera2d, Msaa::Off, PrimaryEguiContext))
    });
}

/// The plan's part of the view, and that of 3D.
fn panes(area: egui::Rect, mode: Mode) -> [Option<egui::Rect>; 2] {
    match mode {
        Mode::Plan => [Some(area), None],
        Mode::Split if area.aspect_ratio() > 0.9 => {
            <[_; 2]>::from(area.split_left_right_at_x(area.center().x.round())).map(Some)
        }
        Mode::Split => <[_; 2]>::from(area.split_top_bottom_at_y(area.center().y.round())).map(Some),
        Mode::Orbit | Mode::Walk | Mode::Ride => [None, Some(area)],
    }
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
    if state.age == 0 || client.preferences != theme::preferences() {
        theme::apply(context, client.preferences);
        frames.restage();
    }
    if state.age <= READY_AT {
        frames.settle();
        match state.age {
            0 => theme::set_up(context),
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
    client.editor.is_touch = input.is_touch;
    widgets::set_touch(context, input.is_touch);
    state.side.show(&mut ui, client);
    let area = ui.available_rect_before_wrap();
    let [plan, stage] = panes(area, client.mode());
    state.canvas.frame(plan.unwrap_or(area), client);
    if std::mem::replace(&mut viewpoint.pane, stage) != stage {
        frames.restage();
    }
    for &(happening, modifiers) in &input.happenings {
        client.modifiers = modifiers;
        match happening {
            Happening::Key(key, letter) if !typing => panels::shortcut(client, &mut state.side, key, letter),
            Happening::Pressed(at) if state.side.closes_menu(&ui, at) => {}
            _ if scene::point(&ui, client, &mut viewpoint, happening) => frames.settle(),
            _ => plan
                .into_iter()
                .for_each(|pane| canvas::point(&ui, pane, client, happening, input.is_space_down)),
        }
    }
    client.modifiers = input.modifiers;
    if client.follow_gesture() && stage.is_some() {
        frames.settle();
    }
    if let Some(asked) = plan.and_then(|pane| state.canvas.show(&mut ui, pane, client)) {
        state.side.open_menu(client, asked);
    }
    if let Some(pane) = stage {
        scene::show(&mut ui, pane, client, &mut viewpoint);
        state.canvas.minimap(&ui, pane, client);
    }
    panels::toolbars(&ui, area, plan, client, &mut state.side);
    input.set_typing(context.text_edit_focused());
    clipboard::flush(context);
    state.lines.redraw(context);
    Ok(())
}
