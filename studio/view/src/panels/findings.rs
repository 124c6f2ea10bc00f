//! What was found, what is still to be said, and what is not checked.

use crate::client::Client;
use crate::theme::palette;
use crate::{theme, widgets};
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icons;
use leeway_plan::words;
use leeway_rules::{Finding, Missing, Pack};
use serde_json::json;

const MOST_LISTED: usize = 50;

fn entry(ui: &mut Ui, client: &mut Client, finding: &Finding, number: usize) {
    let is_open = client.inspected.as_ref().is_some_and(|open| open.identity() == finding.identity());
    let title = format!("{number}. {}", finding.title());
    let clicked = widgets::card(ui, theme::severity(finding.severity), &title, is_open, |ui| {
        ui.label(theme::worded(&finding.message));
        finding.clause.iter().for_each(|clause| widgets::note(ui, clause));
        if let Some((fix, words)) = finding.fix.as_ref().zip(finding.fix_in_words(&client.home)) {
            ui.horizontal(|ui| {
                if ui.button("Fix it").clicked() {
                    client.call(&fix.tool, fix.args.clone());
                }
                ui.vertical(|ui| widgets::note(ui, words + "."));
            });
        }
    });
    if clicked {
        client.inspect(finding);
    }
}

fn to_do(ui: &mut Ui, client: &mut Client, missing: &Missing) {
    let first = missing.entities.first().copied();
    let clicked = widgets::card(ui, (palette().warning, icons::CIRCLE_DASHED), "To add", false, |ui| {
        ui.label(&missing.message);
        if missing.what == "entrance" {
            widgets::note(ui, "Click the door on the plan, and tick Entrance.");
        }
        if missing.what == "note" && ui.button("Done: delete the note").clicked() {
            client.call("soft_delete", json!({"entities": [first]}));
        }
        let step = (missing.what == "step").then(|| {
            widgets::field(ui, "Step", "", client.preferences.units.suffix(), |text| {
                client.preferences.units.parse(text)
            })
        });
        if let Some(step) = step.flatten() {
            client.call("edit_opening", json!({"opening": first, "step": step}));
        }
    });
    if let Some(id) = first.filter(|_| clicked) {
        client.call("select", json!({"entities": [id]}));
    }
}

pub fn list(ui: &mut Ui, client: &mut Client) {
    for (missing, number) in client.report.missing_facts().to_vec().iter().zip(1..) {
        ui.push_id(("missing", number), |ui| to_do(ui, client, missing));
    }
    let total = client.report.findings.len();
    let shown: Vec<Finding> = client.report.findings.iter().take(MOST_LISTED).cloned().collect();
    shown.iter().zip(1..).for_each(|(finding, number)| entry(ui, client, finding, number));
    match total {
        0 => widgets::note(ui, "Nothing wrong was found in what Leeway checks."),
        1..=MOST_LISTED => {}
        _ => widgets::note(ui, format!("And {} more.", total - MOST_LISTED)),
    }
    let fails = client.report.verdict_with(client.trial.as_deref()).0 == leeway_rules::Verdict::Fails;
    if fails && ui.button("Suggest repairs").clicked() {
        crate::link::send(&leeway_tools::view::FromView::Open("repairs".to_owned()));
    }
    let pack = Pack::of(client.home.plan());
    widgets::heading(ui, "What this covers");
    widgets::note(ui, "Leeway checks some of a standard's clauses. Passing them is not compliance.");
    ui.collapsing("What is not checked", |ui| {
        pack.unchecked().into_iter().for_each(|gap| widgets::bullet(ui, words::title(gap)))
    });
    ui.collapsing(format!("The {} rules that are checked", pack.rules.len()), |ui| {
        pack.rules.iter().for_each(|rule| {
            widgets::bullet(ui, format!("{}: {}", leeway_rules::title(&rule.rule), rule.cited()))
        });
    });
}
