//! How finely 3D is drawn. Slow graphics get no smoothing, and fewer pixels while anything moves.

use super::Viewpoint;
use crate::client::Client;
use crate::frames::Frames;
use bevy::light::DirectionalLightShadowMap;
use bevy::prelude::*;
use bevy::render::render_resource::Extent3d;
use bevy::render::renderer::RenderAdapterInfo;

/// So many frames in a row that each take longer than this mark the graphics as slow.
const SLOW: (u32, f64) = (12, 0.05);
/// The most pixels: finely, roughly at rest, and roughly while moving.
const PIXELS: [f32; 3] = [8e6, 1.5e6, 1.6e5];

#[derive(Default)]
pub struct Tier {
    slow_frames: u32,
    is_fine: Option<bool>,
}

pub fn follow(
    (client, viewpoint, window): (Res<Client>, Res<Viewpoint>, Single<&Window>),
    (adapter, time): (Res<RenderAdapterInfo>, Res<Time<Real>>),
    (mut frames, mut images, mut shadows): (
        ResMut<Frames>,
        ResMut<Assets<Image>>,
        ResMut<DirectionalLightShadowMap>,
    ),
    camera: Single<(&mut Camera, &mut Msaa), With<Camera3d>>,
    mut tier: Local<Tier>,
) {
    let (mut camera, mut msaa) = camera.into_inner();
    // A frame that drew 3D asks for the next at once, so the time between them is what it cost.
    if tier.slow_frames < SLOW.0 && camera.is_active {
        tier.slow_frames = if time.delta_secs_f64() > SLOW.1 { tier.slow_frames + 1 } else { 0 };
    }
    let is_software =
        ["SwiftShader", "llvmpipe", "Basic Render"].iter().any(|name| adapter.name.contains(name));
    let is_fine = client.preferences.is_fine.unwrap_or(!is_software && tier.slow_frames < SLOW.0);
    if tier.is_fine.replace(is_fine) != Some(is_fine) {
        (*msaa, shadows.size) = if is_fine { (Msaa::Sample4, 2048) } else { (Msaa::Off, 1024) };
        let _ = crate::link::canvas()
            .map(|canvas| canvas.set_attribute("data-quality", if is_fine { "high" } else { "low" }));
        frames.load();
    }
    let Some(pane) = viewpoint.pane else { return camera.is_active = false };
    let is_moving = viewpoint.walker.is_moving
        || viewpoint.press.is_some_and(|press| press.is_drag)
        || client.editor.is_dragging()
        || client.playing.as_ref().is_some_and(|playing| !playing.is_over());
    let scale = (PIXELS[if is_fine { 0 } else { 1 + usize::from(is_moving) }] / pane.area())
        .sqrt()
        .min(window.scale_factor());
    let size = Extent3d {
        width: ((pane.width() * scale).round() as u32).max(1),
        height: ((pane.height() * scale).round() as u32).max(1),
        ..default()
    };
    if images.get(&viewpoint.picture.0).is_some_and(|image| image.texture_descriptor.size != size)
        && let Some(mut image) = images.get_mut(&viewpoint.picture.0)
    {
        image.resize(size);
        frames.restage();
    }
    // The picture is kept while only the interface changes.
    camera.is_active = frames.take_restaging();
}
