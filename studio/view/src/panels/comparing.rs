//! The home against every aid and every standard.

use super::trips;
use crate::client::Client;
use crate::{theme, widgets};
use bevy_egui::egui::Ui;
use leeway_plan::words;
use leeway_rules::Verdict;
use serde_json::json;

pub fn show(ui: &mut Ui, client: &mut Client) {
    let Some(comparison) = client.shown.comparison.clone() else {
        widgets::note(ui, "See which aids this home works for, and how it scores under each standard.");
        if client.unanswered > 0 {
            widgets::note(ui, "Trying each aid…");
        } else if ui.button("Compare aids and standards").clicked() {
            client.call("compare_standards", json!({}));
        }
        return;
    };
    widgets::heading(ui, "Aids");
    for (position, (verdict, trial)) in comparison.aids.iter().enumerate() {
        let how = match verdict {
            Verdict::Works => "works",
            Verdict::Fails => "fails",
            Verdict::Incomplete => "not sure",
        };
        let (key, hindrances) = (ui.id().with("opened"), trial.hindrances());
        let name = if position == 0 { format!("Theirs: {}", trial.aid.name) } else { trial.aid.name.clone() };
        let is_open = ui.data(|data| data.get_temp(key)) == Some(position);
        if widgets::line(ui, theme::verdict(*verdict), &name, how)
            .on_hover_text(theme::worded(trial.aid.sizes()))
            .clicked()
        {
            ui.data_mut(|data| data.insert_temp(key, if is_open { usize::MAX } else { position }));
        }
        if !is_open {
            continue;
        }
        widgets::note(ui, format!("{}.", trial.aid.sizes()));
        for held in hindrances.iter().take(8) {
            if trips::hindrance(ui, held) {
                trips::play(client, held.first(), (position > 0).then_some(trial.aid.preset));
            }
        }
    }
    widgets::note(ui, "Click an aid to see what holds it up, and where.");
    widgets::heading(ui, "Standards");
    for standing in &comparison.packs {
        let name = standing.title.split([',', ':']).next().unwrap_or_default();
        let how = format!("{}, score {}", words::count(standing.errors, "error"), standing.score);
        let key = ui.id().with(&standing.pack);
        let clicked = widgets::line(ui, theme::verdict(standing.verdict), name, &how).clicked();
        let is_open = ui.data(|data| data.get_temp(key)).unwrap_or(false) != clicked;
        ui.data_mut(|data| data.insert_temp(key, is_open));
        if is_open {
            widgets::note(
                ui,
                format!("{}. {}", standing.title, standing.first_error.as_deref().unwrap_or_default()),
            );
            if ui.button("Use this standard").clicked() {
                client.call("set_pack", json!({"pack": standing.pack}));
            }
        }
    }
}
