//! Text that the typeface has no letters for, such as Chinese or Arabic. The browser draws those lines
//! instead, with the system's fonts and its own shaping, and they are shown as pictures.

use bevy_egui::egui::epaint::TextShape;
use bevy_egui::egui::layers::ShapeIdx;
use bevy_egui::egui::{
    Color32, ColorImage, Context, FontFamily, FontId, LayerId, Pos2, Rect, Shape, TextureHandle,
    TextureOptions, pos2, vec2,
};
use std::collections::HashMap;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

/// Those that were in the last frame, by their CSS font and their text.
#[derive(Default)]
pub struct Lines(HashMap<(String, String), TextureHandle>);

fn paint(font: &str, text: &str, height: f32) -> Option<ColorImage> {
    let canvas: HtmlCanvasElement =
        web_sys::window()?.document()?.create_element("canvas").ok()?.unchecked_into();
    let pen: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    pen.set_font(font);
    let size = [pen.measure_text(text).ok()?.width().ceil().clamp(1.0, 2048.0), height.ceil().into()];
    canvas.set_width(size[0] as u32);
    canvas.set_height(size[1] as u32);
    pen.set_font(font);
    pen.set_text_baseline("middle");
    pen.fill_text(text, 0.0, size[1] * 0.54).ok()?;
    let pixels = pen.get_image_data(0.0, 0.0, size[0], size[1]).ok()?.data();
    Some(ColorImage::new(
        size.map(|side| side as usize),
        pixels.chunks(4).map(|pixel| Color32::from_white_alpha(pixel[3])).collect(),
    ))
}

/// Some text with room for its square letters, such as Chinese ones, which egui takes for half as wide.
pub fn padded(text: &str) -> String {
    text.chars().chain(text.chars().filter(|letter| *letter >= '\u{2e80}').map(|_| '\u{2002}')).collect()
}

fn font_of(text: &TextShape) -> Option<(&FontId, Color32)> {
    let format = &text.galley.job.sections.first()?.format;
    Some((
        &format.font_id,
        text.override_text_color.unwrap_or(if format.color == Color32::PLACEHOLDER {
            text.fallback_color
        } else {
            format.color
        }),
    ))
}

impl Lines {
    fn redrawn(&mut self, context: &Context, old: &mut Self, text: &TextShape) -> Option<Shape> {
        let ((font, colour), ratio) = (font_of(text)?, context.pixels_per_point());
        if context.fonts_mut(|fonts| {
            text.galley.text().chars().all(|letter| letter < '\u{250}' || fonts.has_glyph(font, letter))
        }) {
            return None;
        }
        let css = format!(
            "{} {}px Inter, system-ui, sans-serif",
            if font.family == FontFamily::Proportional { 430 } else { 620 },
            font.size * ratio
        );
        let line = |row: &bevy_egui::egui::epaint::text::PlacedRow| {
            let (key, place) =
                ((css.clone(), row.text().trim_end().to_owned()), row.rect().translate(text.pos.to_vec2()));
            let known = self.0.get(&key).cloned().or_else(|| old.0.remove(&key));
            let texture = known.or_else(|| {
                Some(context.load_texture(
                    "line",
                    paint(&key.0, &key.1, place.height() * ratio)?,
                    TextureOptions::LINEAR,
                ))
            })?;
            // The room for it was reckoned without its letters, so it may have to be squeezed.
            let slack = if text.galley.rows.len() == 1 { 2.0 * font.size } else { 0.0 };
            let size = (texture.size_vec2() / ratio).min(vec2(place.width() * 1.12 + slack, f32::MAX));
            let corner = (place.min * ratio).round() / ratio;
            let shape = Shape::image(
                texture.id(),
                Rect::from_min_size(corner, size),
                Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                colour,
            );
            self.0.insert(key, texture);
            Some(shape)
        };
        Some(Shape::Vec(text.galley.rows.iter().filter_map(line).collect()))
    }

    /// Call it once all of a frame has been painted.
    pub fn redraw(&mut self, context: &Context) {
        let mut old = std::mem::take(self);
        let layers: Vec<LayerId> =
            context.memory(|memory| memory.layer_ids().chain([LayerId::background()]).collect());
        for layer in layers {
            let texts: Vec<(usize, TextShape)> = context.graphics(|graphics| {
                let shapes = graphics.get(layer).into_iter().flat_map(|list| list.all_entries().enumerate());
                shapes
                    .filter_map(|(index, clipped)| match &clipped.shape {
                        Shape::Text(text) if !text.galley.text().is_ascii() => Some((index, text.clone())),
                        _ => None,
                    })
                    .collect()
            });
            for (index, shape) in texts
                .into_iter()
                .filter_map(|(index, text)| Some((index, self.redrawn(context, &mut old, &text)?)))
            {
                context.graphics_mut(|graphics| {
                    graphics.entry(layer).mutate_shape(ShapeIdx(index), |clipped| clipped.shape = shape)
                });
            }
        }
    }
}
