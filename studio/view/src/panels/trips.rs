//! How the person's aid fares in each task, and the card of the trip that is being played.

use crate::client::Client;
use crate::theme::palette;
use crate::{theme, widgets};
use bevy_egui::egui::{Align2, Rect, RichText, Ui, vec2};
use egui_phosphor::regular as icons;
use leeway_plan::profile::Preset;
use leeway_plan::words;
use leeway_rules::trial::{Answer, Hindrance, Status};
use serde_json::json;

const MOST_LISTED: usize = 60;

pub fn play(client: &mut Client, answer: &Answer, aid: Option<Preset>) {
    client.call("show_route", json!({"to": answer.target, "task": answer.task, "aid": aid}));
}

/// Whether it was clicked.
pub fn hindrance(ui: &mut Ui, hindrance: &Hindrance) -> bool {
    let first = hindrance.first();
    let looks = if first.needed { theme::status(first.status) } else { (palette().soft, icons::INFO) };
    let mut wants_it = false;
    let clicked = ui.push_id(&first.why, |ui| {
        widgets::card(ui, looks, first.status.words(), false, |ui| {
            ui.label(RichText::new(hindrance.titles()).font(theme::strong(12.5)));
            ui.label(theme::worded(&first.why));
            if !first.needed {
                widgets::note(ui, "Not needed: another bed or WC is theirs.");
            }
            wants_it = ui.button("Show me").clicked();
        })
    });
    clicked.inner || wants_it
}

pub fn list(ui: &mut Ui, client: &mut Client) {
    let Some(trial) = client.trial.clone() else {
        return widgets::note(ui, "The chair search has not finished yet.");
    };
    if trial.answers.is_empty() {
        return widgets::note(
            ui,
            "Trips start at the entrance. Draw a room, and mark its door as the entrance.",
        );
    }
    for held in trial.hindrances().iter().take(MOST_LISTED) {
        if hindrance(ui, held) {
            play(client, held.first(), None);
        }
    }
    widgets::heading(ui, "Click a trip to watch it");
    ui.spacing_mut().item_spacing.y = 0.0;
    for answer in trial.answers.iter().take(4 * MOST_LISTED) {
        let reversals =
            if answer.reversals == 0 { String::new() } else { words::count(answer.reversals, "reversal") };
        let line = widgets::line(ui, theme::status(answer.status), &answer.title, &reversals);
        if line.on_hover_text(format!("{}. {}", answer.status.words(), theme::worded(&answer.why))).clicked()
        {
            play(client, answer, None);
        }
    }
}

pub fn playing(ui: &Ui, area: Rect, client: &mut Client) {
    let Some(playing) = &client.playing else { return };
    let (ride, is_over, colour) = (playing.ride.clone(), playing.is_over(), playing.colour());
    widgets::floating(ui, "ride", (Align2::CENTER_TOP, area.center_top() + vec2(0.0, 62.0)), |ui| {
        ui.horizontal(|ui| {
            ui.add_space(8.0);
            let how = match ride.answer.status {
                _ if !is_over => ride.aid.name.clone(),
                Status::Passes => format!("Passes, with {}", words::count(ride.answer.reversals, "reversal")),
                status => status.words().to_owned(),
            };
            ui.label(RichText::new(words::shortened(&ride.answer.title, 40)).font(theme::strong(13.0)));
            ui.add_space(6.0);
            ui.label(RichText::new(words::shortened(&how, 40)).color(colour));
            ui.add_space(6.0);
            if widgets::icon_button(ui, icons::ARROW_COUNTER_CLOCKWISE, "", false)
                .on_hover_text("Play it again")
                .clicked()
            {
                play(
                    client,
                    &ride.answer,
                    (ride.aid != client.home.plan().profile().aid).then_some(ride.aid.preset),
                );
            }
            if widgets::icon_button(ui, icons::X, "", false).on_hover_text("Close (Esc)").clicked() {
                client.call("hide_route", json!({}));
            }
        });
    });
}
