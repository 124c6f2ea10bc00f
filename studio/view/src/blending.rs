//! Makes egui's see-through colours and smoothed edges come out as they do in a browser.
//!
//! egui's colours are premultiplied in gamma space. bevy_egui converts them to linear light as they
//! are, which darkens everything that is not opaque and puts a grey fringe round pale shapes.

use bevy::prelude::*;
use bevy::shader::Source;
use bevy_egui::render::EGUI_SHADER_HANDLE;

const STOCK: &str = "return vec4<f32>(linear_from_gamma_rgb(color_gamma.rgb), color_gamma.a);";
/// Dark ink gets the coverage that gamma blending would give it on white, so that text keeps its weight.
const OURS: &str = "
    let colour = min(color_gamma.rgb / max(color_gamma.a, 0.002), vec3(1.0));
    let inked = 1.0 - pow(max(1.0 - color_gamma.a, 0.0001), 2.2);
    let alpha = mix(inked, color_gamma.a, dot(colour, vec3(0.3, 0.6, 0.1)));
    return vec4<f32>(linear_from_gamma_rgb(colour) * alpha, alpha);";

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, patch);
}

fn patch(mut shaders: ResMut<Assets<Shader>>) -> Result {
    let mut shader = shaders.get_mut(&EGUI_SHADER_HANDLE).ok_or("bevy_egui has no shader")?;
    match &mut shader.source {
        Source::Wesl(source) if source.contains(STOCK) => *source = source.replace(STOCK, OURS).into(),
        _ => error!("bevy_egui's shader has changed, so its blending was left as it is"),
    }
    Ok(())
}
