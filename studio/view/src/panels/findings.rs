//! The verdict, and what was found.

use crate::client::Client;
use crate::{theme, widgets};
use bevy_egui::egui::{self, Color32, RichText, Sense, Ui, UiBuilder};
use egui_phosphor::regular as icons;
use leeway_plan::words;
use leeway_rules::{Finding, NOT_CHECKED, Severity, Verdict};
use serde_json::json;

const MOST_LISTED: usize = 50;

pub fn verdict(ui: &mut Ui, client: &Client) {
    let report = &client.report;
    let errors = report.count(Severity::Error);
    let (colour, icon, title) = match report.verdict {
        Verdict::Fails => {
            (theme::DANGER, icons::X_CIRCLE, format!("{} to fix", words::count(errors, "problem")))
        }
        Verdict::Incomplete => (theme::WARNING, icons::CIRCLE_DASHED, "Not fully checked".to_owned()),
        Verdict::Works => (theme::ACCENT, icons::CHECK_CIRCLE, "It works".to_owned()),
    };
    egui::Frame::new()
        .fill(colour.lerp_to_gamma(Color32::WHITE, 0.91))
        .corner_radius(10)
        .inner_margin(12)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().interact_size.y = 0.0;
            ui.horizontal(|ui| {
                ui.label(RichText::new(icon).font(theme::icon(22.0)).color(colour));
                ui.label(RichText::new(title).font(theme::strong(16.0)).color(colour));
            });
            let counted = || client.home.rooms().filter(|room| room.counts);
            let (rooms, area) = (
                words::count(counted().count(), "room"),
                counted().map(|room| room.area_m2()).sum::<f64>() + 0.0,
            );
            let (share, width) =
                (client.reachable_percent().floor(), leeway_rules::Pack::standard().route_width.mm);
            widgets::note(
                ui,
                format!("{rooms}, {area:.1} m². A {width} mm disc reaches {share:.0}% of the free floor."),
            );
        });
}

fn entry(ui: &mut Ui, client: &mut Client, finding: &Finding, number: usize) {
    let (colour, icon) = theme::severity(finding.severity);
    let card = ui.scope_builder(UiBuilder::new().id_salt(number).sense(Sense::CLICK), |ui| {
        let fill = if ui.response().hovered() { theme::PAPER } else { theme::PANEL };
        egui::Frame::new().fill(fill).stroke((1.0, theme::LINE)).corner_radius(10).inner_margin(10).show(
            ui,
            |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().interact_size.y = 0.0;
                ui.horizontal(|ui| {
                    ui.label(RichText::new(icon).font(theme::icon(15.0)).color(colour));
                    let title = format!("{number}. {}", finding.title());
                    ui.label(RichText::new(title).font(theme::strong(12.5)).color(colour));
                });
                ui.label(&finding.message);
                ui.horizontal(|ui| {
                    if let Some(fix) = finding.fix.as_ref().filter(|_| ui.button("Fix it").clicked()) {
                        client.call(&fix.tool, fix.args.clone());
                    }
                    finding.clause.iter().for_each(|clause| widgets::note(ui, clause));
                });
            },
        );
    });
    if let Some(&id) = finding.entities.first().filter(|_| card.response.clicked()) {
        let bounds = client.home.bounds_of(id);
        if !client.editor.camera.visible().encloses(bounds) {
            client.editor.camera.centre = bounds.centre();
        }
        client.call("select", json!({"entities": [id]}));
    }
}

pub fn list(ui: &mut Ui, client: &mut Client) {
    widgets::heading(ui, "Findings");
    let total = client.report.findings.len();
    let shown: Vec<Finding> = client.report.findings.iter().take(MOST_LISTED).cloned().collect();
    shown.iter().zip(1..).for_each(|(finding, number)| entry(ui, client, finding, number));
    match total {
        0 => widgets::note(ui, "Nothing wrong was found in what Leeway checks."),
        1..=MOST_LISTED => {}
        _ => widgets::note(ui, format!("And {} more.", total - MOST_LISTED)),
    }
    widgets::heading(ui, "Not checked");
    widgets::note(ui, format!("{}.", words::title(&NOT_CHECKED.join(", "))));
}
