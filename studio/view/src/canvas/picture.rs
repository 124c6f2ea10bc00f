//! The picture under the plan, at several sizes, so that its thin lines survive zooming out.

use super::Pen;
use bevy_egui::egui::{Color32, ColorImage, Context, TextureHandle, TextureOptions};
use leeway_plan::Bounds;

/// Largest first, each half the one before.
#[derive(Default)]
pub struct Picture(Vec<TextureHandle>);

fn halved(image: &ColorImage) -> ColorImage {
    let [width, height] = image.size.map(|side| side / 2);
    let mean = |x: usize, y: usize| {
        let pair = |y: usize| image[(2 * x, y)].lerp_to_gamma(image[(2 * x + 1, y)], 0.5);
        pair(2 * y).lerp_to_gamma(pair(2 * y + 1), 0.5)
    };
    ColorImage::new(
        [width, height],
        (0..width * height).map(|index| mean(index % width, index / width)).collect(),
    )
}

impl Picture {
    pub fn new(context: &Context, pixels: ColorImage) -> Self {
        let sizes = std::iter::successors(Some(pixels), |image| {
            (image.width().min(image.height()) > 256).then(|| halved(image))
        });
        Self(sizes.map(|image| context.load_texture("picture", image, TextureOptions::LINEAR)).collect())
    }

    pub fn show(&self, pen: &Pen, bounds: Bounds) {
        let on_screen = bounds.size().x * pen.camera.scale * f64::from(pen.painter.pixels_per_point());
        let sharp_enough = self.0.iter().rfind(|texture| texture.size()[0] as f64 >= on_screen * 0.9);
        if let Some(texture) = sharp_enough.or(self.0.first()) {
            pen.image(texture.id(), bounds, Color32::from_white_alpha(150));
        }
    }
}
