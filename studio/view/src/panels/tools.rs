//! The tools that are registered, each with a form that runs it as an agent would.

use crate::client::Client;
use crate::theme::palette;
use crate::{link, theme, widgets};
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icons;
use leeway_plan::words;
use leeway_tools::view::FromView;
use leeway_tools::{schema_form, table};
use std::collections::BTreeMap;

/// The most of a result that is shown.
const LONGEST_RESULT: usize = 6000;

#[derive(Default)]
pub struct Form {
    tool: Option<(String, serde_json::Value)>,
    typed: BTreeMap<String, String>,
    is_running: bool,
}

impl Form {
    pub fn is_open(&self) -> bool {
        self.tool.is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, client: &mut Client) {
        let Some((name, descriptor)) = self.tool.clone() else { return self.list(ui, client) };
        if widgets::line(ui, (palette().soft, icons::CARET_LEFT), "All tools", "").clicked() {
            *self = Self::default();
        }
        ui.label(RichText::new(&name).font(theme::strong(15.0)));
        widgets::note(ui, descriptor["description"].as_str().unwrap_or_default());
        for field in schema_form::fields(&descriptor) {
            let (label, text) = (
                format!("{}{}", field.name, if field.is_required { " *" } else { "" }),
                self.typed.entry(field.name.clone()).or_default(),
            );
            if field.choices.is_empty() {
                let edit = egui::TextEdit::singleline(text)
                    .hint_text(field.hint)
                    .margin(egui::vec2(8.0, 6.0))
                    .desired_width(f32::INFINITY);
                let response = widgets::row(ui, &label, |ui| ui.add(edit));
                if !field.description.is_empty() {
                    response.on_hover_text(field.description);
                }
            } else if let Some(choice) = widgets::pick(
                ui,
                &label,
                text,
                [String::new()].into_iter().chain(field.choices).map(|word| (word.clone(), word)),
            ) {
                *text = choice;
            }
        }
        self.is_running &= client.ran.is_none();
        if ui.add_enabled(!self.is_running, egui::Button::new("Run as an agent")).clicked() {
            (client.ran, self.is_running) = (None, true);
            link::send(&FromView::CallAsAgent {
                tool: name,
                args: schema_form::arguments(&descriptor, &self.typed),
            });
        }
        if let Some(result) = &client.ran {
            let said = result["summary"].as_str().or(result["message"].as_str()).unwrap_or_default();
            ui.label(RichText::new(said).color(if result["ok"] == true {
                palette().accent
            } else {
                palette().danger
            }));
            let whole: String = format!("{result:#}").chars().take(LONGEST_RESULT).collect();
            ui.label(RichText::new(whole).size(11.0).color(palette().soft));
        }
    }

    fn list(&mut self, ui: &mut Ui, client: &mut Client) {
        widgets::heading(ui, &format!("{} registered", words::count(client.shown.listed.len(), "tool")));
        widgets::note(ui, "What an agent can call just now. Click one to run it.");
        ui.spacing_mut().item_spacing.y = 0.0;
        for (tool, variant) in
            client.shown.listed.iter().filter_map(|(name, variant)| Some((table::find(name).ok()?, variant)))
        {
            let (icon, aside) =
                if tool.is_read_only() { (icons::EYE, "reads") } else { (icons::PENCIL_SIMPLE, "changes") };
            if widgets::line(ui, (palette().soft, icon), tool.name, aside).clicked() {
                (self.tool, client.ran) = (Some((tool.name.to_owned(), tool.descriptor_as(variant))), None);
            }
        }
    }
}
