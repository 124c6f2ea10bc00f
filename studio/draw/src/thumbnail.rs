//! A small picture of an item's model, for the catalogue.

use crate::model::item_model;
use glam::{Mat3, Vec2, Vec3, Vec4};
use leeway_plan::Item;

/// `side` × `side` pixels of sRGB and opacity, from the top left.
pub fn thumbnail(item: &Item, side: usize) -> Vec<[u8; 4]> {
    let model = item_model(item);
    let view = Mat3::from_rotation_x(0.48) * Mat3::from_rotation_y(-0.55);
    let seen = || model.solid.positions.iter().map(|position| (view * Vec3::from(*position)).truncate());
    let (min, max) = (seen().fold(Vec2::MAX, Vec2::min), seen().fold(Vec2::MIN, Vec2::max));
    let scale = (side as f32 - 2.0) / (max - min).max_element();
    let (mut pixels, mut depths) = (vec![[0; 4]; side * side], vec![f32::MIN; side * side]);
    let mesh = &model.solid;
    for triangle in
        mesh.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|corner| corner as usize))
    {
        let corners = triangle.map(|corner| view * Vec3::from(mesh.positions[corner]));
        let [a, b, c] = corners.map(|corner| {
            (corner.truncate() - (min + max) / 2.0) * Vec2::new(scale, -scale) + side as f32 / 2.0
        });
        let colours = triangle.map(|corner| {
            Vec4::from(mesh.colours[corner])
                * (0.92 + 0.3 * Vec3::from(mesh.normals[corner]).dot(Vec3::new(-0.5, 0.6, 0.5)))
        });
        let (low, high, area) = (a.min(b).min(c), a.max(b).max(c), (b - a).perp_dot(c - a));
        let within = |low: f32, high: f32| low as usize..(high as usize + 1).min(side);
        for (x, y) in within(low.y, high.y).flat_map(|y| within(low.x, high.x).map(move |x| (x, y))) {
            let at = Vec2::new(x as f32, y as f32) + 0.5;
            let shares =
                Vec3::new((b - at).perp_dot(c - at), (c - at).perp_dot(a - at), (a - at).perp_dot(b - at))
                    / area;
            let depth = shares.dot(Vec3::from(corners.map(|corner| corner.z)));
            if area < 0.0 && shares.min_element() >= -1e-4 && depth > depths[y * side + x] {
                let colour = colours[0] * shares.x + colours[1] * shares.y + colours[2] * shares.z;
                (depths[y * side + x], pixels[y * side + x]) = (
                    depth,
                    colour.powf(1.0 / 2.2).with_w(1.0).to_array().map(|channel| (channel * 255.0) as u8),
                );
            }
        }
    }
    pixels
}
