//! Type, colour and spacing. The page's style sheet has the same colours.

use bevy_egui::egui::epaint::text::VariationCoords;
use bevy_egui::egui::{
    self, Color32, CornerRadius, FontData, FontFamily, FontId, FontTweak, Shadow, Stroke, TextStyle, vec2,
};
use damascene_fonts_inter::INTER_VARIABLE;
use leeway_draw::sheet::Ink;
use leeway_rules::trial::Status;
use leeway_rules::{Severity, Verdict};
use leeway_tools::view::Preferences;
use std::cell::Cell;

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

/// Each colour for text has a contrast of at least 4.5 on the panel and the paper, and the edge of 3.
pub struct Palette {
    pub paper: Color32,
    pub panel: Color32,
    pub line: Color32,
    pub edge: Color32,
    pub hover: Color32,
    pub ink: Color32,
    pub soft: Color32,
    pub accent: Color32,
    pub tint: Color32,
    pub selected: Color32,
    pub danger: Color32,
    pub warning: Color32,
    pub proposal: Color32,
}

const LIGHT: Palette = Palette {
    paper: hex(0xf4f2ec),
    panel: hex(0xffffff),
    line: hex(0xe2dfd6),
    edge: hex(0x949187),
    hover: hex(0xefede6),
    ink: hex(0x1e282d),
    soft: hex(0x5d686d),
    accent: hex(0x0f6663),
    tint: hex(0xe0efed),
    selected: hex(0x0d9c94),
    danger: hex(0xb3362a),
    warning: hex(0x8f5c00),
    proposal: hex(0x6941c6),
};
const DARK: Palette = Palette {
    paper: hex(0x14191c),
    panel: hex(0x1d2428),
    line: hex(0x323c42),
    edge: hex(0x66747c),
    hover: hex(0x2a3338),
    ink: hex(0xe8ecee),
    soft: hex(0xa4b0b6),
    accent: hex(0x63d2c9),
    tint: hex(0x1d3d3c),
    selected: hex(0x45d6cb),
    danger: hex(0xff9184),
    warning: hex(0xf0b95a),
    proposal: hex(0xb9a2f8),
};

thread_local!(static PREFERENCES: Cell<Preferences> = Cell::default());

pub fn preferences() -> Preferences {
    PREFERENCES.get()
}

pub fn palette() -> &'static Palette {
    if preferences().is_dark { &DARK } else { &LIGHT }
}

/// A sentence in the person's units.
pub fn worded(sentence: impl AsRef<str>) -> String {
    preferences().units.reword(sentence.as_ref())
}

pub fn is_still() -> bool {
    let query =
        web_sys::window().and_then(|window| window.match_media("(prefers-reduced-motion: reduce)").ok()?);
    query.is_some_and(|query| query.matches())
}

pub const SHADOW: Shadow =
    Shadow { offset: [0, 2], blur: 10, spread: 0, color: Color32::from_black_alpha(26) };

pub fn text(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn strong(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("strong".into()))
}

/// Inter has glyphs of its own where the icons lie, so they have a family apart.
pub fn icon(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

pub fn ink(ink: Ink) -> Color32 {
    let either = |light: u32, dark: u32| hex(if preferences().is_dark { dark } else { light });
    let washed = |[red, green, blue]: [u8; 3], by: f32| {
        Color32::from_rgb(red, green, blue).lerp_to_gamma(either(0xffffff, 0x20282c), by)
    };
    match ink {
        Ink::Wall => either(0x263238, 0xc9d2d6),
        Ink::Detail => either(0x59646a, 0x9eabb1),
        Ink::Faint => either(0x8d9699, 0x75838a),
        Ink::Glass => either(0xc5e2ee, 0x39647a),
        Ink::Floor(colour) => washed(colour, if preferences().is_dark { 0.93 } else { 0.87 }),
        Ink::Finish(colour) => washed(colour, if preferences().is_dark { 0.68 } else { 0.5 }),
    }
}

/// Its colour, and an icon that tells it apart without the colour.
pub fn severity(severity: Severity) -> (Color32, &'static str) {
    match severity {
        Severity::Error => (palette().danger, egui_phosphor::regular::X_CIRCLE),
        Severity::Warning => (palette().warning, egui_phosphor::regular::WARNING),
        Severity::Info => (palette().soft, egui_phosphor::regular::INFO),
    }
}

pub fn verdict(verdict: Verdict) -> (Color32, &'static str) {
    match verdict {
        Verdict::Works => (palette().accent, egui_phosphor::regular::CHECK_CIRCLE),
        Verdict::Fails => severity(Severity::Error),
        Verdict::Incomplete => (palette().warning, egui_phosphor::regular::CIRCLE_DASHED),
    }
}

pub fn status(status: Status) -> (Color32, &'static str) {
    match status {
        Status::Passes => verdict(Verdict::Works),
        Status::Tight => severity(Severity::Warning),
        Status::NotFinished => verdict(Verdict::Incomplete),
        Status::NoneFound => verdict(Verdict::Fails),
    }
}

fn fonts() -> egui::FontDefinitions {
    let inter = |weight| {
        FontData::from_static(INTER_VARIABLE)
            .tweak(FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..Default::default() })
    };
    let mut fonts = egui::FontDefinitions::empty();
    for (name, family, data) in [
        ("text", FontFamily::Proportional, inter(430.0)),
        ("figures", FontFamily::Monospace, inter(430.0)),
        ("strong", strong(1.0).family, inter(620.0)),
        ("icons", icon(1.0).family, egui_phosphor::Variant::Regular.font_data()),
    ] {
        fonts.font_data.insert(name.to_owned(), data.into());
        fonts.families.insert(family, vec![name.to_owned(), "text".to_owned()]);
    }
    fonts
}

/// Lends the typeface to the page's own elements, so that it is downloaded once.
fn share_font() -> Option<()> {
    let weights = web_sys::FontFaceDescriptors::new();
    weights.set_weight("100 900");
    let face =
        web_sys::FontFace::new_with_u8_array_and_descriptors("Inter", INTER_VARIABLE, &weights).ok()?;
    web_sys::window()?.document()?.fonts().add(&face).ok()
}

pub fn set_up(context: &egui::Context) {
    share_font();
    context.set_fonts(fonts());

    context.options_mut(|options| options.zoom_with_keyboard = false);
}

pub fn apply(context: &egui::Context, preferences: Preferences) {
    PREFERENCES.set(preferences);
    context.set_theme(if preferences.is_dark { egui::Theme::Dark } else { egui::Theme::Light });
    context.all_styles_mut(|style| {
        for kind in [TextStyle::Body, TextStyle::Button] {
            style.text_styles.insert(kind, text(13.0));
        }
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(9.0, 5.0);
        style.spacing.interact_size = vec2(28.0, 28.0);
        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.panel_fill, visuals.extreme_bg_color) =
            (palette().panel, palette().panel, palette().panel);
        (visuals.window_stroke, visuals.popup_shadow) = (Stroke::new(1.0, palette().line), SHADOW);
        (visuals.selection.bg_fill, visuals.selection.stroke) =
            (palette().tint, Stroke::new(1.0, palette().accent));
        visuals.text_cursor.blink = false;
        visuals.text_cursor.stroke = Stroke::new(1.5, palette().accent);
        visuals.weak_text_color = Some(palette().soft);
        let widgets = &mut visuals.widgets;
        for (state, fill, edge) in [
            (&mut widgets.noninteractive, palette().panel, palette().line),
            (&mut widgets.inactive, palette().panel, palette().edge),
            (&mut widgets.hovered, palette().hover, palette().edge),
            (&mut widgets.active, palette().tint, palette().accent),
            (&mut widgets.open, palette().hover, palette().edge),
        ] {
            (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, Stroke::new(1.0, edge));
            (state.fg_stroke, state.corner_radius, state.expansion) =
                (Stroke::new(1.2, palette().ink), CornerRadius::same(7), 0.0);
        }
    });
}
