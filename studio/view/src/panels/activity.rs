//! Edits and notes, newest first, and the checkpoints.

use crate::client::Client;
use crate::theme::palette;
use crate::{theme, widgets};
use bevy_egui::egui::{RichText, Ui};
use egui_phosphor::regular as icons;
use leeway_plan::{Caller, Class, Note};
use leeway_tools::view::Logged;
use serde_json::json;

/// Other people's and agents' changes that the person has not seen listed.
pub fn unread(client: &Client) -> usize {
    client
        .activity
        .changes
        .iter()
        .filter(|change| {
            (change.by == Caller::Agent || change.name.is_some()) && change.rev > client.read_up_to
        })
        .count()
}

fn entry(ui: &mut Ui, client: &mut Client, change: &Logged) {
    let note = match change.entities[..] {
        [id] if id.class == Class::Note => client.home.plan().get::<Note>(id).map(|note| note.text.clone()),
        _ => None,
    };
    let (colour, icon, who) = match change.by {
        Caller::Agent => (palette().proposal, icons::ROBOT, "An agent"),
        Caller::Person => (palette().soft, icons::USER, "You"),
    };
    let title = format!("{}, {}", change.name.as_deref().unwrap_or(who), widgets::when(change.at));
    widgets::card(ui, (colour, if note.is_some() { icons::NOTE } else { icon }), &title, false, |ui| {
        let text = RichText::new(note.clone().unwrap_or_else(|| theme::worded(&change.summary)));
        ui.label(if change.undone { text.strikethrough().color(palette().soft) } else { text });
        ui.horizontal(|ui| {
            let there: Vec<_> =
                change.entities.iter().filter(|id| !client.home.bounds_of(**id).is_empty()).collect();
            if !there.is_empty() && ui.button("Show").clicked() {
                client.call("highlight", json!({"entities": there}));
            }
            if ui.button(if change.undone { "Bring back" } else { "Revert" }).clicked() {
                client.call(
                    if change.undone { "redo" } else { "undo" },
                    json!({"tx": format!("t{}", change.rev)}),
                );
            }
        });
    });
}

pub fn show(ui: &mut Ui, client: &mut Client) {
    let activity = client.activity.clone();
    client.read_up_to = activity.changes.first().map_or(0, |latest| latest.rev);
    widgets::heading(ui, "Checkpoints");
    if let Some(name) = widgets::field(ui, "Save one as", "", "", |name| Ok(name.to_owned())) {
        client.call("create_checkpoint", json!({"name": name}));
    }
    let line = |ui: &mut Ui, checkpoint: &leeway_tools::checkpoints::Checkpoint| {
        let icon = if checkpoint.automatic { icons::CLOCK_COUNTER_CLOCKWISE } else { icons::BOOKMARK_SIMPLE };
        let hint = format!("{}, {}. Click to go back to it.", checkpoint.name, widgets::when(checkpoint.at));
        widgets::line(ui, (palette().soft, icon), &checkpoint.name, "restore").on_hover_text(hint).clicked()
    };
    let (older, latest) = activity.checkpoints.split_at(activity.checkpoints.len().saturating_sub(3));
    let mut chosen = latest.iter().rev().filter(|checkpoint| line(ui, checkpoint)).last();
    if !older.is_empty() {
        ui.collapsing(format!("{} older", older.len()), |ui| {
            chosen = chosen.or(older.iter().rev().filter(|checkpoint| line(ui, checkpoint)).last())
        });
    }
    if let Some(checkpoint) = chosen {
        client.call("restore_checkpoint", json!({"checkpoint": checkpoint.id()}));
    }
    widgets::heading(ui, "Activity");
    if activity.changes.is_empty() {
        widgets::note(ui, "Nothing has been changed yet.");
    }
    for change in &activity.changes {
        ui.push_id(change.rev, |ui| entry(ui, client, change));
    }
}
