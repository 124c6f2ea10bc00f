//! The picture under the plan is decoded by the browser, so that the renderer carries no decoder.

use crate::dom;
use gloo::utils::window;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, CanvasRenderingContext2d, HtmlCanvasElement, ImageBitmap, ImageData};

/// In pixels: a texture that nearly every graphics chip can hold.
const LONGEST_SIDE: f64 = 4096.0;

pub fn blob(url: &str) -> Option<Blob> {
    let (bytes, _) = data_url::DataUrl::process(url).ok()?.decode_to_vec().ok()?;
    Some(gloo::file::Blob::new(&bytes[..]).into())
}

/// On white, and no larger than [`LONGEST_SIDE`].
pub async fn pixels(data_url: &str) -> Result<ImageData, JsValue> {
    let bitmap: ImageBitmap =
        JsFuture::from(window().create_image_bitmap_with_blob(&blob(data_url).ok_or(JsValue::NULL)?)?)
            .await?
            .dyn_into()?;
    let size = [bitmap.width(), bitmap.height()].map(f64::from);
    let [width, height] =
        size.map(|side| (side * (LONGEST_SIDE / size[0].max(size[1])).min(1.0)).round().max(1.0));
    let canvas: HtmlCanvasElement = dom::create("canvas");
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let pen: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.dyn_into()?;
    pen.set_fill_style_str("#fff");
    pen.fill_rect(0.0, 0.0, width, height);
    pen.draw_image_with_image_bitmap_and_dw_and_dh(&bitmap, 0.0, 0.0, width, height)?;
    pen.get_image_data(0.0, 0.0, width, height)
}
