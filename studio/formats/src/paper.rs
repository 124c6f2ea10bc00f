//! Pages, as SVG in millimetres, and those pages as a PDF or a PNG.

use damascene_fonts_inter::INTER_VARIABLE;
use krilla::geom::Size;
use krilla::page::PageSettings;
use krilla_svg::SurfaceExt;
use leeway_draw::svg::escaped;
use leeway_plan::{Refusal, Vec2};
use resvg::{tiny_skia, usvg};
use std::sync::LazyLock;

const FONT: &str = "'Inter Variable', Inter, Helvetica, Arial, sans-serif";
pub const INK: &str = "#1d2529";
pub const SOFT: &str = "#535f66";
pub const RULE: &str = "#c9d0d4";
const PIXELS_A_MILLIMETRE: f64 = 8.0;

static FACE: LazyLock<ttf_parser::Face> =
    LazyLock::new(|| ttf_parser::Face::parse(INTER_VARIABLE, 0).expect("the font is well formed"));

#[derive(Clone, Copy)]
pub struct Type {
    /// In millimetres.
    pub size: f64,
    pub is_bold: bool,
    pub colour: &'static str,
}

impl Type {
    pub const fn plain(size: f64) -> Self {
        Self { size, is_bold: false, colour: INK }
    }

    pub const fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub const fn coloured(self, colour: &'static str) -> Self {
        Self { colour, ..self }
    }

    pub fn leading(self) -> f64 {
        1.42 * self.size
    }

    pub fn width(self, text: &str) -> f64 {
        let advance = |letter| {
            FACE.glyph_index(letter)
                .and_then(|glyph| FACE.glyph_hor_advance(glyph))
                .unwrap_or(FACE.units_per_em())
        };
        let ems = text.chars().map(|letter| f64::from(advance(letter))).sum::<f64>()
            / f64::from(FACE.units_per_em());
        ems * self.size * if self.is_bold { 1.05 } else { 1.0 }
    }

    /// A word that is too long for a line is broken.
    pub fn wrapped(self, text: &str, width: f64) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let mut line = String::new();
            for letter in paragraph.chars() {
                line.push(letter);
                if letter != ' ' && self.width(&line) > width {
                    let rest = line
                        .split_off(line.rfind(' ').map_or(line.len() - letter.len_utf8(), |space| space + 1));
                    lines.push(std::mem::replace(&mut line, rest));
                }
            }
            lines.push(line);
        }
        lines
    }
}

pub struct Page {
    pub size: Vec2,
    pub body: String,
}

impl Page {
    pub fn new(size: Vec2) -> Self {
        Self { size, body: String::new() }
    }

    /// `at` is the left end of its baseline, with y running down.
    pub fn text(&mut self, at: Vec2, text: &str, Type { size, is_bold, colour }: Type) {
        let weight = if is_bold { 600 } else { 400 };
        self.body += &format!(
            r#"<text x="{:.2}" y="{:.2}" font-size="{size}" font-weight="{weight}" fill="{colour}">{}</text>"#,
            at.x,
            at.y,
            escaped(text)
        );
    }

    pub fn block(&mut self, at: Vec2, size: Vec2, colour: &str) {
        self.body += &format!(
            r#"<rect x="{:.2}" y="{:.2}" width="{:.2}" height="{:.2}" fill="{colour}"/>"#,
            at.x, at.y, size.x, size.y
        );
    }

    pub fn rule(&mut self, at: Vec2, length: f64, colour: &str) {
        self.block(at, Vec2::new(length, 0.2), colour);
    }

    pub fn place(&mut self, at: Vec2, other: &Self) {
        self.body += &format!(r#"<g transform="translate({:.2} {:.2})">{}</g>"#, at.x, at.y, other.body);
    }

    /// `label` is what a screen reader says of it.
    pub fn svg(&self, label: &str) -> String {
        let (Vec2 { x, y }, body, label) = ((self.size * 100.0).round() / 100.0, &self.body, escaped(label));
        let style = include_str!("export/plan.css");
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{label}" width="{x}mm" height="{y}mm" viewBox="0 0 {x} {y}" font-family="{FONT}"><style>{style}</style><rect width="{x}" height="{y}" fill="#fff"/>{body}</svg>"##
        )
    }

    fn tree(&self) -> Result<usvg::Tree, Refusal> {
        let mut options = usvg::Options::default();
        options
            .fontdb_mut()
            .load_font_source(usvg::fontdb::Source::Binary(std::sync::Arc::new(INTER_VARIABLE)));
        usvg::Tree::from_str(&self.svg(""), &options).map_err(failed)
    }

    /// It says how large it is, so that it prints to scale.
    pub fn png(&self, longest_side: Option<u32>) -> Result<Vec<u8>, Refusal> {
        let density =
            longest_side.map_or(PIXELS_A_MILLIMETRE, |pixels| f64::from(pixels) / self.size.max_element());
        let (tree, size) = (self.tree()?, (self.size * density).as_uvec2());
        let mut pixels = tiny_skia::Pixmap::new(size.x, size.y).ok_or_else(|| failed("it has no size"))?;
        let scale = size.x as f32 / tree.size().width();
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
        let (mut bytes, a_metre) = (Vec::new(), (1000.0 * density) as u32);
        let mut encoder = png::Encoder::new(&mut bytes, size.x, size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_pixel_dims(Some(png::PixelDimensions {
            xppu: a_metre,
            yppu: a_metre,
            unit: png::Unit::Meter,
        }));
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(pixels.data()))
            .map_err(failed)?;
        Ok(bytes)
    }
}

pub fn failed(why: impl std::fmt::Display) -> Refusal {
    Refusal::invalid(format!("The file could not be made: {why}."), "Try another format.")
}

pub fn pdf(title: &str, pages: &[Page]) -> Result<Vec<u8>, Refusal> {
    let mut document = krilla::Document::new();
    document.set_metadata(
        krilla::metadata::Metadata::new()
            .title(title.to_owned())
            .creator("Leeway".to_owned())
            .language("en".to_owned()),
    );
    for page in pages {
        let points = (page.size * 72.0 / 25.4).as_vec2();
        let size = Size::from_wh(points.x, points.y).ok_or_else(|| failed("a page has no size"))?;
        document.start_page_with(PageSettings::new(size)).surface().draw_svg(
            &page.tree()?,
            size,
            Default::default(),
        );
    }
    document.finish().map_err(|error| failed(format!("{error:?}")))
}
