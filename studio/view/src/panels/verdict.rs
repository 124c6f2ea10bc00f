//! The answer, which the panel leads with.

use crate::client::Client;
use crate::theme::palette;
use crate::{theme, widgets};
use bevy_egui::egui::{self, RichText, Ui};
use leeway_plan::words;
use leeway_rules::trial::Status;
use leeway_rules::{Pack, Severity};

pub fn show(ui: &mut Ui, client: &Client) {
    let (report, trial, plan) = (&client.report, client.trial.as_deref(), client.home.plan());
    let (colour, icon) = theme::verdict(report.verdict_with(trial).0);
    let frame = egui::Frame::new()
        .fill(colour.lerp_to_gamma(palette().panel, 0.91))
        .corner_radius(10)
        .inner_margin(12);
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().interact_size.y = 0.0;
        ui.horizontal(|ui| {
            ui.label(RichText::new(icon).font(theme::icon(22.0)).color(colour));
            ui.add(
                egui::Label::new(
                    RichText::new(report.headline(trial)).font(theme::strong(16.0)).color(colour),
                )
                .wrap(),
            );
        });
        let (aid, errors) = (&plan.profile().aid, words::count(report.count(Severity::Error), "error"));
        let needed = || trial.iter().flat_map(|trial| &trial.answers).filter(|answer| answer.needed);
        let passing = needed().filter(|answer| answer.status == Status::Passes).count();
        let trips = if needed().count() == 0 {
            "not tried yet".to_owned()
        } else {
            format!("{passing} of {} trips pass", needed().count())
        };
        let sizes = if aid.measured {
            format!("{} × {} mm", aid.width, aid.length)
        } else {
            "typical, not measured".to_owned()
        };
        widgets::note(ui, format!("{} ({}): {trips}.", aid.name, sizes));
        if client.home.rooms().any(|room| room.counts) {
            let standard = Pack::of(plan).title.split([',', ':']).next().unwrap_or_default();
            widgets::note(ui, format!("{standard}: {errors}, score {}.", report.score));
        }
    });
}
