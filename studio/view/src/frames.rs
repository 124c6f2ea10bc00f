//! Draws only when something has changed.

use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy::{ecs as bevy_ecs, prelude::*};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};
use std::time::Duration;

/// How many more frames are owed, and how many of them must draw the 3D picture again.
#[derive(Resource, Default)]
pub struct Frames(u32, u32);

impl Frames {
    /// A change made in one frame's interface shows in the next.
    pub fn settle(&mut self) {
        self.0 = self.0.max(2);
    }

    /// New meshes and shaders take a few frames to reach the screen.
    pub fn load(&mut self) {
        (self.0, self.1) = (self.0.max(6), self.1.max(6));
    }

    /// Something in 3D has moved, or has a new mesh.
    pub fn restage(&mut self) {
        (self.0, self.1) = (self.0.max(3), self.1.max(2));
    }

    pub fn take_restaging(&mut self) -> bool {
        let owed = self.1;
        self.1 = owed.saturating_sub(1);
        owed > 0
    }
}

pub fn plugin(app: &mut App) {
    let idle = UpdateMode::reactive_low_power(Duration::MAX);
    app.insert_resource(WinitSettings { focused_mode: idle, unfocused_mode: idle })
        .init_resource::<Frames>()
        .add_systems(
            PreUpdate,
            drop_repeats.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(Last, request);
    // With `?timing` in the address, each frame's own work shows in the browser's performance timeline.
    if web_sys::window()
        .and_then(|window| window.location().search().ok())
        .is_some_and(|query| query.contains("timing"))
    {
        let clock = || web_sys::window().and_then(|window| window.performance());
        app.add_systems(First, move || drop(clock().map(|clock| clock.mark("frame-start"))))
            .add_systems(Last, move || {
                drop(clock().map(|clock| clock.measure_with_start_mark("frame", "frame-start")))
            });
    }
}

fn request(
    mut frames: ResMut<Frames>,
    mut events: MessageReader<WindowEvent>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let lasting = |event: &&WindowEvent| {
        !matches!(
            event,
            WindowEvent::RequestRedraw(_) | WindowEvent::MouseMotion(_) | WindowEvent::CursorMoved(_)
        )
    };
    if events.read().filter(lasting).count() > 0 {
        frames.settle();
    }
    if frames.0 > 0 {
        frames.0 -= 1;
        redraw.write(RequestRedraw);
    }
}

/// bevy_egui reports the modifier keys in every frame, and egui asks for another frame after any report.
fn drop_repeats(mut input: Single<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, *now) != *now,
        _ => true,
    });
}
