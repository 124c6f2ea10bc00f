//! Pictures and PDF pages, as underlays: upright, on white, and straightened if they were photographed.

use super::{cut_off, ends_hold, too_large};
use base64::prelude::{BASE64_STANDARD, Engine};
use hayro::hayro_syntax::Pdf;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgb, RgbImage};
use imageproc::geometric_transformations::{Border, Interpolation, Projection, warp_into};
use leeway_plan::{Plan, Refusal, Underlay, Vec2, words};
use std::io::Cursor;

const LONGEST_SIDE: u32 = 4096;
const MOST_PIXELS: u64 = 120_000_000;
/// A larger PNG is a photograph, which JPEG suits better.
const LARGEST_PNG: usize = 1_100_000;

fn is_pdf(bytes: &[u8]) -> bool {
    ends_hold(&bytes[..bytes.len().min(1024)], true, b"%PDF-")
}

pub(super) fn is_one(bytes: &[u8]) -> bool {
    is_pdf(bytes) || image::guess_format(bytes).is_ok()
}

/// One page, counted from 1, and how many there are.
fn page(bytes: &[u8], number: usize) -> Result<(DynamicImage, usize), Refusal> {
    if !ends_hold(bytes, false, b"%%EOF") {
        return Err(cut_off("PDF", "its last line is missing"));
    }
    let locked = |_| {
        Refusal::invalid(
            "This PDF is damaged, or needs a password.",
            "Open it, print it to a new PDF, and open that.",
        )
    };
    let pdf = Pdf::new(bytes.to_vec()).map_err(locked)?;
    let pages = pdf.pages();
    let page = number.checked_sub(1).and_then(|index| pages.get(index)).ok_or_else(|| {
        Refusal::invalid(
            format!("The PDF has {}, and no page {number}.", words::count(pages.len(), "page")),
            "Choose another page.",
        )
    })?;
    let (width, height) = page.render_dimensions();
    let scale = (LONGEST_SIDE - 1) as f32 / width.max(height);
    let settings = hayro::PixmapSettings {
        x_scale: scale,
        y_scale: scale,
        bg_color: hayro::vello_cpu::color::palette::css::WHITE,
    };
    let drawn =
        hayro::render(page, &hayro::RenderCache::new(), &Default::default(), &Default::default(), &settings);
    let picture = image::RgbaImage::from_raw(
        drawn.width().into(),
        drawn.height().into(),
        drawn.data_as_u8_slice().to_vec(),
    );
    Ok((
        picture
            .filter(|picture| !picture.is_empty())
            .ok_or_else(|| cut_off("PDF", "the page has no size"))?
            .into(),
        pages.len(),
    ))
}

/// The decoder paints the rest of such a JPEG grey, and says nothing. A thumbnail in its header has an end of its own.
fn is_a_cut_jpeg(bytes: &[u8]) -> bool {
    let Some(mut rest) = bytes.strip_prefix(b"\xff\xd8") else { return false };
    while let [0xff, 0xe0..=0xef, high, low, ..] = rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == b"\xff\xd9")
}

fn photo(bytes: &[u8]) -> Result<DynamicImage, Refusal> {
    if is_a_cut_jpeg(bytes) {
        return Err(cut_off("picture", "its end is missing"));
    }
    let unreadable = |error: ImageError| match error {
        ImageError::Unsupported(_) => {
            Refusal::invalid("Leeway does not read this sort of picture.", "Save it as PNG, JPEG or WebP.")
        }
        other => cut_off("picture", &other.to_string()),
    };
    let mut decoder =
        ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes).map_err(unreadable)?)
            .into_decoder()
            .map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(too_large(format!(
            "The picture has {width} × {height} pixels, and Leeway reads at most 120 million."
        )));
    }
    let orientation = decoder.orientation().map_err(unreadable)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    picture.apply_orientation(orientation);
    Ok(if width.max(height) > LONGEST_SIDE { picture.thumbnail(LONGEST_SIDE, LONGEST_SIDE) } else { picture })
}

/// A picture or one page of a PDF, and how many pages there are.
pub fn decode(bytes: &[u8], number: Option<usize>) -> Result<(RgbImage, usize), Refusal> {
    let (picture, pages) = if is_pdf(bytes) { page(bytes, number.unwrap_or(1))? } else { (photo(bytes)?, 1) };
    let picture = picture.into_rgba8();
    let on_white = |x, y| {
        let [red, green, blue, alpha] = picture.get_pixel(x, y).0;
        Rgb([red, green, blue].map(|ink| 255 - (u16::from(255 - ink) * u16::from(alpha) / 255) as u8))
    };
    Ok((RgbImage::from_fn(picture.width(), picture.height(), on_white), pages))
}

pub fn of_url(url: &str) -> Result<RgbImage, Refusal> {
    let bytes = BASE64_STANDARD
        .decode(url.split_once(',').unwrap_or_default().1)
        .map_err(|error| cut_off("picture", &error.to_string()))?;
    Ok(decode(&bytes, None)?.0)
}

/// How much wider than high a rectangle is that a camera at the picture's middle sees with these corners.
fn true_shape(corners: [Vec2; 4], size: Vec2) -> f64 {
    let [a, b, c, d] = corners.map(|corner| (corner - size / 2.0).extend(1.0));
    let depth = |next: glam::DVec3, other: glam::DVec3| a.cross(c).dot(other) / next.cross(c).dot(other);
    let [across, down] = [b * depth(b, d) - a, d * depth(d, b) - a];
    // Where two sides are parallel the lens cannot be told, and a phone's usual one is taken.
    let told = (-across.truncate().dot(down.truncate()) / (across.z * down.z)).sqrt() / size.max_element();
    let focus = size.max_element() * if (0.5..3.0).contains(&told) { told } else { 0.8 };
    let length = |side: glam::DVec3| side.with_z(side.z * focus).length();
    length(across) / length(down)
}

/// `corners` are those of a true rectangle, as fractions of the picture, clockwise from its top left.
pub fn straightened(picture: &RgbImage, corners: [[f64; 2]; 4]) -> Result<RgbImage, Refusal> {
    let size = Vec2::new(picture.width().into(), picture.height().into());
    let seen = corners.map(|corner| Vec2::from(corner) * size);
    let is_convex = (0..4).all(|first| {
        (seen[(first + 1) % 4] - seen[first]).perp_dot(seen[(first + 2) % 4] - seen[first]) > 400.0
    });
    let crossed = || {
        Refusal::invalid(
            "Those are not the four corners of a sheet.",
            "Give them clockwise from the top left, as fractions from 0 to 1.",
        )
    };
    if !is_convex || corners.as_flattened().iter().any(|share| !(0.0..=1.0).contains(share)) {
        return Err(crossed());
    }
    // A margin is kept, since the rectangle is often the building itself.
    let shape = Vec2::new(true_shape(seen, size), 1.0);
    let inner = shape / shape.max_element() * seen[0].distance(seen[2]).min(f64::from(LONGEST_SIDE) / 1.25);
    let margin = inner.max_element() / 10.0;
    let flat = [Vec2::ZERO, inner.with_y(0.0), inner, inner.with_x(0.0)].map(|corner| corner + margin);
    let [from, to] = [seen, flat].map(|corners| corners.map(|corner| (corner.x as f32, corner.y as f32)));
    let mut sheet = RgbImage::new((inner.x + 2.0 * margin) as u32, (inner.y + 2.0 * margin) as u32);
    warp_into(
        picture,
        Projection::from_control_points(from, to).ok_or_else(crossed)?,
        Interpolation::Bilinear,
        Border::Constant(Rgb([255; 3])),
        &mut sheet,
    );
    Ok(sheet)
}

/// Encoded afresh, which also drops a photo's metadata, such as where it was taken.
fn as_url(picture: &DynamicImage) -> Result<String, Refusal> {
    let encoded = |format: ImageFormat| {
        let mut bytes = Cursor::new(Vec::new());
        picture.write_to(&mut bytes, format).map_err(|error| cut_off("picture", &error.to_string()))?;
        Ok(format!("data:{};base64,{}", format.to_mime_type(), BASE64_STANDARD.encode(bytes.into_inner())))
    };
    encoded(ImageFormat::Png)
        .and_then(|png| if png.len() <= LARGEST_PNG * 4 / 3 { Ok(png) } else { encoded(ImageFormat::Jpeg) })
}

pub(super) fn underlay(
    name: &str,
    picture: &DynamicImage,
    mm_per_pixel: Option<f64>,
) -> Result<Underlay, Refusal> {
    Ok(Underlay {
        name: words::shortened(name, 100),
        level: Plan::default().entrance_level(),
        picture: as_url(picture)?.into(),
        pixels: [picture.width(), picture.height()],
        at: [0, 0],
        width: mm_per_pixel
            .map_or(Underlay::GUESSED_WIDTH.into(), |scale| scale * f64::from(picture.width()))
            .round() as i32,
        calibrated: mm_per_pixel.is_some(),
        snaps: Default::default(),
    })
}
