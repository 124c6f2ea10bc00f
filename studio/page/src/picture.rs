//! Pictures are decoded by the browser, so that neither module carries a decoder.

use crate::dom;
use gloo::utils::window;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, CanvasRenderingContext2d, HtmlCanvasElement, ImageBitmap, ImageData, Response};

/// The longest side that is kept, in pixels: a texture that nearly every graphics chip can hold.
const LONGEST_SIDE: f64 = 4096.0;
/// A PNG larger than this is a photograph, which JPEG suits better.
const LARGEST_PNG: usize = 1_500_000;

/// The picture upright, on white, and no larger than [`LONGEST_SIDE`].
async fn paint(picture: &Blob) -> Result<(HtmlCanvasElement, CanvasRenderingContext2d), JsValue> {
    let bitmap: ImageBitmap =
        JsFuture::from(window().create_image_bitmap_with_blob(picture)?).await?.dyn_into()?;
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
    Ok((canvas, pen))
}

/// The data URL to store. Drawing the picture afresh also drops a photo's metadata, such as where it was taken.
pub async fn prepare(file: &gloo::file::File) -> Result<String, JsValue> {
    let (canvas, _) = paint(file.as_ref()).await?;
    match canvas.to_data_url()? {
        png if png.len() <= LARGEST_PNG => Ok(png),
        _ => canvas.to_data_url_with_type("image/jpeg"),
    }
}

pub async fn pixels(data_url: &str) -> Result<ImageData, JsValue> {
    let response: Response = JsFuture::from(window().fetch_with_str(data_url)).await?.dyn_into()?;
    let (canvas, pen) = paint(&JsFuture::from(response.blob()?).await?.dyn_into()?).await?;
    pen.get_image_data(0.0, 0.0, canvas.width().into(), canvas.height().into())
}
