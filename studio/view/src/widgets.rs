//! The few controls that the panels are made of.

use crate::theme;
use crate::theme::palette;
use bevy_egui::egui::{self, Align2, Color32, Pos2, Response, RichText, Sense, Ui, Vec2, vec2};

/// A white card that floats over the view.
pub fn floating(ui: &Ui, name: &str, (pivot, at): (Align2, Pos2), add: impl FnOnce(&mut Ui)) {
    let frame =
        egui::Frame::new().fill(palette().panel).corner_radius(11).inner_margin(4).shadow(theme::SHADOW);
    egui::Area::new(egui::Id::new(name)).pivot(pivot).fixed_pos(at).fade_in(false).show(ui.ctx(), |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        frame.show(ui, add);
    });
}

/// A button with an icon and, unless it is empty, a label.
pub fn icon_button(ui: &mut Ui, icon: &str, label: &str, chosen: bool) -> Response {
    let colour = match (ui.is_enabled(), chosen) {
        (true, true) => palette().panel,
        _ => palette().ink,
    };
    let words = ui.painter().layout_no_wrap(label.to_owned(), theme::text(13.0), colour);
    let width = if label.is_empty() { 34.0 } else { words.size().x + 44.0 };
    let (rect, response) = ui.allocate_exact_size(vec2(width, 34.0), Sense::CLICK);
    if chosen || response.hovered() {
        ui.painter().rect_filled(rect, 8.0, if chosen { palette().accent } else { palette().hover });
    }
    ui.painter().text(
        rect.left_center() + vec2(17.0, 0.0),
        Align2::CENTER_CENTER,
        icon,
        theme::icon(19.0),
        colour,
    );
    ui.painter().galley(rect.left_center() + vec2(32.0, -words.size().y / 2.0), words, colour);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

pub fn gap(ui: &mut Ui, size: Vec2) {
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let line = if size.x > size.y { vec2(size.x - 10.0, 1.0) } else { vec2(1.0, size.y - 10.0) };
    ui.painter().rect_filled(egui::Rect::from_center_size(rect.center(), line), 0.0, palette().line);
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(
        RichText::new(text.to_uppercase())
            .font(theme::strong(10.5))
            .extra_letter_spacing(0.6)
            .color(palette().soft),
    );
}

pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(theme::worded(text.into())).size(12.0).color(palette().soft));
}

/// A label with a control to its right.
pub fn row<Answer>(ui: &mut Ui, label: &str, add: impl FnOnce(&mut Ui) -> Answer) -> Answer {
    let line = |ui: &mut Ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(96.0, 28.0), Sense::hover());
        ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, label, theme::text(12.5), palette().soft);
        add(ui)
    };
    ui.horizontal(line).inner
}

/// Shows `value`, and gives what was typed in its place once the person leaves the field.
/// What `parse` refuses stays in the field, with the reason under it.
pub fn field<Value>(
    ui: &mut Ui,
    label: &str,
    value: &str,
    unit: &str,
    parse: impl Fn(&str) -> Result<Value, String>,
) -> Option<Value> {
    let id = ui.id().with(label);
    let mut text = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| value.to_owned());
    let response = row(ui, label, |ui| {
        let output = egui::TextEdit::singleline(&mut text)
            .id(id)
            .margin(vec2(8.0, 6.0))
            .desired_width(f32::INFINITY)
            .show(ui);
        let (mut state, response) = (output.state, output.response.response);
        ui.painter().text(
            response.rect.right_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            unit,
            theme::text(11.5),
            palette().soft,
        );
        if response.gained_focus() {
            let ends = [0, text.chars().count()].map(egui::text::CCursor::new);
            state.cursor.set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
            state.store(ui.ctx(), id);
        }
        response
    });
    let answer = response.gained_focus().then(|| ask_by_touch(ui, label, &text)).flatten();
    let is_over = response.lost_focus() || answer.is_some();
    if let Some(answer) = answer {
        text = answer;
        response.surrender_focus();
    }
    let abandoned =
        text == value || (response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape)));
    let parsed = (!abandoned && !ui.memory(|memory| memory.has_focus(id))).then(|| parse(&text));
    if abandoned || matches!(parsed, Some(Ok(_))) {
        ui.data_mut(|data| data.remove::<String>(id));
    } else {
        ui.data_mut(|data| data.insert_temp(id, text));
    }
    let typed = parsed?.map_err(|why| ui.label(RichText::new(why).size(12.0).color(palette().danger))).ok();
    // Text that was left behind when the selection changed must not take effect on its return.
    typed.filter(|_| is_over)
}

pub fn length(ui: &mut Ui, label: &str, value: i32) -> Option<i32> {
    let units = theme::preferences().units;
    field(ui, label, &units.figure(value.into()), units.suffix(), |text| units.parse(text))
}

/// A drop-down of values, each with its words.
pub fn pick<Value>(
    ui: &mut Ui,
    label: &str,
    current: &str,
    options: impl Iterator<Item = (Value, String)>,
) -> Option<Value> {
    row(ui, label, |ui| {
        let menu = egui::ComboBox::from_id_salt(label).width(ui.available_width()).height(420.0).truncate();
        let list = |ui: &mut Ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            options.filter(|(_, words)| ui.selectable_label(words == current, words).clicked()).last()
        };
        menu.selected_text(current).show_ui(ui, list).inner.flatten().map(|(value, _)| value)
    })
}

pub fn set_touch(context: &egui::Context, is_touch: bool) {
    context.data_mut(|data| data.insert_temp("touch".into(), is_touch));
}

/// A tablet shows its keys only for the browser's own fields, so there the browser asks. `None` for a mouse.
pub fn ask_by_touch(ui: &Ui, label: &str, value: &str) -> Option<String> {
    let window = web_sys::window().filter(|_| ui.data(|data| data.get_temp("touch".into())) == Some(true))?;
    Some(
        window
            .prompt_with_message_and_default(label, value)
            .ok()
            .flatten()
            .unwrap_or_else(|| value.to_owned()),
    )
}

/// A star, which marks a touch by its shape as well as its colour.
pub fn burst(painter: &egui::Painter, at: Pos2, radius: f32) {
    let spikes: Vec<Vec2> =
        (0..8_u8).map(|step| Vec2::angled(f32::from(step) * std::f32::consts::FRAC_PI_4) * radius).collect();
    for (colour, more) in [(palette().panel, 2.5), (palette().danger, 0.0)] {
        spikes.iter().for_each(|spike| {
            _ = painter.line_segment([at + *spike * 0.6, at + *spike], (radius / 7.0 + more, colour))
        });
        painter.circle_filled(at, radius * 0.36 + more / 2.0, colour);
    }
}

/// Milliseconds since 1970 in the person's own time: "14:05" today, and with its date before.
pub fn when(at: u64) -> String {
    let (then, now) = (js_sys::Date::new(&(at as f64).into()), js_sys::Date::new_0());
    let time = format!("{}:{:02}", then.get_hours(), then.get_minutes());
    if then.to_date_string() == now.to_date_string() {
        time
    } else {
        format!("{} {time}", String::from(then.to_date_string()))
    }
}

pub fn bullet(ui: &mut Ui, text: String) {
    ui.horizontal_top(|ui| {
        note(ui, "·");
        ui.add(egui::Label::new(RichText::new(text).size(12.0).color(palette().soft)).wrap());
    });
}

/// A framed entry under a coloured title, and whether it was clicked.
pub fn card(
    ui: &mut Ui,
    (colour, icon): (Color32, &str),
    title: &str,
    is_open: bool,
    add: impl FnOnce(&mut Ui),
) -> bool {
    let card = ui.scope_builder(egui::UiBuilder::new().id_salt(title).sense(Sense::CLICK), |ui| {
        let fill = if ui.response().hovered() { palette().paper } else { palette().panel };
        let edge = if is_open { colour } else { palette().line };
        egui::Frame::new().fill(fill).stroke((1.0, edge)).corner_radius(10).inner_margin(10).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().interact_size.y = 0.0;
            ui.horizontal(|ui| {
                ui.label(RichText::new(icon).font(theme::icon(15.0)).color(colour));
                ui.add(egui::Label::new(RichText::new(title).font(theme::strong(12.5)).color(colour)).wrap());
            });
            add(ui);
        });
    });
    card.response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

/// One line of a list, with a few words at its right.
pub fn line(ui: &mut Ui, (colour, icon): (Color32, &str), text: &str, aside: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::CLICK);
    let painter = ui.painter();
    if response.hovered() {
        painter.rect_filled(rect, 6.0, palette().hover);
    }
    painter.text(
        rect.left_center() + vec2(11.0, 0.0),
        Align2::CENTER_CENTER,
        icon,
        theme::icon(15.0),
        colour,
    );
    let aside = painter.text(
        rect.right_center() - vec2(4.0, 0.0),
        Align2::RIGHT_CENTER,
        aside,
        theme::text(11.5),
        palette().soft,
    );
    let mut words =
        egui::text::LayoutJob::simple_singleline(text.to_owned(), theme::text(12.5), palette().ink);
    words.wrap = egui::text::TextWrapping::truncate_at_width(aside.min.x - rect.min.x - 29.0);
    let words = painter.layout_job(words);
    painter.galley(rect.left_center() + vec2(25.0, -words.size().y / 2.0), words, palette().ink);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

/// A row of tabs, each with a dot if it holds something that needs looking at.
pub fn tabs<Tab: Copy + PartialEq>(ui: &mut Ui, chosen: &mut Tab, tabs: &[(Tab, &str, Option<Color32>)]) {
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::hover());
    ui.painter().rect_filled(whole, 8.0, palette().paper);
    let size = vec2(whole.width() / tabs.len() as f32, whole.height());
    for (position, &(tab, label, dot)) in tabs.iter().enumerate() {
        let rect =
            egui::Rect::from_min_size(whole.min + vec2(size.x * position as f32, 0.0), size).shrink(2.0);
        if ui
            .interact(rect, ui.id().with(label), Sense::CLICK)
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .clicked()
        {
            *chosen = tab;
        }
        if *chosen == tab {
            ui.painter().rect(rect, 6.0, palette().panel, (1.0, palette().edge), egui::StrokeKind::Inside);
        }
        let (font, colour) = if *chosen == tab {
            (theme::strong(12.0), palette().ink)
        } else {
            (theme::text(12.0), palette().soft)
        };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, label, font, colour);
        dot.into_iter().for_each(|colour| {
            _ = ui.painter().circle_filled(rect.right_top() + vec2(-6.0, 6.0), 3.0, colour)
        });
    }
}
