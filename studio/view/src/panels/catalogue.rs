//! The kinds of item, each with a picture of its model.

use crate::client::Client;
use crate::theme::palette;
use crate::{link, theme, widgets};
use bevy_egui::egui::{
    self, Align2, Color32, ColorImage, Sense, TextureHandle, TextureOptions, Ui, pos2, vec2,
};
use leeway_editor::Tool;
use leeway_plan::{Item, OwnKind, catalogue};
use leeway_tools::view::FromView;
use std::collections::HashMap;

const PICTURE: f32 = 56.0;

#[derive(Default)]
pub struct Catalogue {
    search: String,
    pictures: HashMap<String, TextureHandle>,
}

impl Catalogue {
    fn tile(&mut self, ui: &mut Ui, client: &mut Client, item: Item) {
        let (rect, response) = ui.allocate_exact_size(vec2(82.0, 96.0), Sense::CLICK);
        if !ui.is_rect_visible(rect) {
            return;
        }
        let chosen = matches!(client.editor.tool(), Tool::Place(held) if held.kind == item.kind && held.product.is_none());
        let fill = [(chosen, palette().tint), (response.hovered(), palette().line)]
            .into_iter()
            .find(|(applies, _)| *applies);
        ui.painter().rect(
            rect,
            8.0,
            fill.map_or(palette().hover, |(_, fill)| fill),
            (if chosen { 2.0 } else { 0.0 }, palette().accent),
            egui::StrokeKind::Inside,
        );
        // At twice the size, so that showing it smooths its edges.
        let side = (2.0 * PICTURE * ui.pixels_per_point()) as usize;
        let picture = self
            .pictures
            .entry(format!("{} {} {}", item.kind, item.width, item.depth))
            .or_insert_with(|| {
                ui.ctx().load_texture(
                    "kind",
                    ColorImage::from_rgba_premultiplied(
                        [side; 2],
                        leeway_draw::thumbnail::thumbnail(&item, side).as_flattened(),
                    ),
                    TextureOptions::LINEAR,
                )
            });
        let place = egui::Rect::from_min_size(rect.min + vec2(13.0, 6.0), egui::Vec2::splat(PICTURE));
        ui.painter().image(
            picture.id(),
            place,
            egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::from_gray(255),
        );
        let mut name =
            egui::text::LayoutJob::simple(item.name.clone(), theme::text(11.0), palette().ink, 78.0);
        name.halign = egui::Align::Center;
        let name = ui.painter().layout_job(name);
        let top = Align2::CENTER_CENTER
            .anchor_size(rect.center_bottom() - vec2(0.0, 17.0), name.size())
            .center_top();
        ui.painter().galley(top, name, palette().ink);
        if response.on_hover_text(theme::worded(format!("{} × {} mm", item.width, item.depth))).clicked() {
            client.editor.choose(Tool::Place(Box::new(item)));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, client: &mut Client) {
        let search = ui
            .horizontal(|ui| {
                let search = ui.add(
                    egui::TextEdit::singleline(&mut self.search)
                        .hint_text("Search furniture")
                        .margin(vec2(8.0, 7.0))
                        .desired_width(196.0),
                );
                if ui.button("Shop").on_hover_text("Real pieces, at their true sizes").clicked() {
                    link::send(&FromView::Open("shop".to_owned()));
                }
                search
            })
            .inner;
        if let Some(answer) = search
            .gained_focus()
            .then(|| widgets::ask_by_touch(ui, "Search furniture", &self.search))
            .flatten()
        {
            self.search = answer;
            search.surrender_focus();
        }
        let (plan, level, wanted) = (client.home.plan(), client.level(), self.search.to_lowercase());
        let own = plan.all::<OwnKind>().map(|(_, kind)| ("This plan's own", Item::of_own_kind(kind, level)));
        let all = own.chain(catalogue::kinds().map(|kind| (kind.group.as_str(), Item::of_kind(kind, level))));
        let matches = |(group, item): &(&str, Item)| {
            let words = format!("{} {} {group}", item.name, item.model().also).to_lowercase();
            wanted.split_whitespace().all(|word| words.contains(word.trim_end_matches('s')))
        };
        let found: Vec<(&str, Item)> = all.filter(matches).collect();
        if found.is_empty() {
            widgets::note(ui, "Nothing has that name. A box can stand in for anything.");
        }
        if let Some((_, first)) = found
            .first()
            .filter(|_| search.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)))
        {
            client.editor.choose(Tool::Place(Box::new(first.clone())));
        }
        for group in found.chunk_by(|a, b| a.0 == b.0) {
            widgets::heading(ui, group[0].0);
            for kinds in group.chunks(3) {
                ui.horizontal(|ui| kinds.iter().for_each(|(_, item)| self.tile(ui, client, item.clone())));
            }
        }
    }
}
