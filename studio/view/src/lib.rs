//! The renderer: the 2D editor, the 3D views and the panels. It holds a copy of the plan, and
//! changes the real one only by sending tool calls to the page.
#![cfg(target_arch = "wasm32")]

mod blending;
mod canvas;
mod client;
mod clipboard;
mod frames;
mod input;
mod interface;
mod link;
mod panels;
mod ride;
mod scene;
mod scripts;
mod theme;
mod widgets;

use bevy::{ecs as bevy_ecs, prelude::*};
use wasm_bindgen::prelude::*;

/// The order of a frame's work. The interface runs after these, in egui's own pass.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    Receive,
    Move,
    Build,
}

/// `port` leads to the page.
#[wasm_bindgen]
pub fn start(port: web_sys::MessagePort) {
    let window = Window {
        title: "Leeway".to_owned(),
        canvas: Some("#view".to_owned()),
        fit_canvas_to_parent: true,
        // Reload, find and the browser's other keys stay the browser's.
        prevent_default_event_handling: false,
        ..default()
    };
    // The text agent reports every touch outside a text field as an error.
    let filter = "bevy_egui::text_agent=off".to_owned();
    let logging = bevy::log::LogPlugin { level: bevy::log::Level::ERROR, filter, ..default() };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }).set(logging),
    )
    .configure_sets(Update, (Step::Receive, Step::Move, Step::Build).chain())
    .add_plugins((
        frames::plugin,
        client::plugin,
        input::plugin,
        interface::plugin,
        blending::plugin,
        ride::plugin,
        scene::plugin,
    ));
    link::open(port, app.world().resource::<bevy::winit::EventLoopProxyWrapper>());
    clipboard::listen();
    app.run();
}
