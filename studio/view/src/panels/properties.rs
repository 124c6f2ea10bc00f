//! A form's fields, and what can be done to the selection. Each change is one tool call.

use crate::client::Client;
use crate::widgets;
use bevy_egui::egui::Ui;
use leeway_editor::Tool;
use leeway_plan::{Class, Note, words};
use leeway_tools::actions::actions;
use leeway_tools::forms::{self, Form, Input};

pub fn form(ui: &mut Ui, client: &mut Client, form: &Form) {
    widgets::heading(ui, &form.title);
    for (position, field) in form.fields.iter().enumerate() {
        let arguments = |text: &str| form.arguments([(position, text)]).map_err(|(_, why)| why);
        let args = match &field.input {
            Input::Choice(options) => {
                let now = options
                    .iter()
                    .find(|(value, _)| *value == field.value)
                    .map_or("Not set", |(_, words)| words);
                widgets::pick(ui, field.label, now, options.iter().cloned())
                    .and_then(|value| arguments(&value).ok())
            }
            Input::Switch => {
                let mut is_on = field.value == "true";
                widgets::row(ui, field.label, |ui| ui.checkbox(&mut is_on, "Yes").changed())
                    .then(|| arguments(&is_on.to_string()).ok())
                    .flatten()
            }
            _ => widgets::field(ui, field.label, &field.value, form.unit(field), arguments),
        };
        args.into_iter().for_each(|args| client.call(form.tool, args));
    }
    if !form.note.is_empty() {
        widgets::note(ui, &form.note);
    }
}

pub fn show(ui: &mut Ui, client: &mut Client) {
    match client.shown.selection[..] {
        [] => return,
        [id] => match forms::properties(&client.home, id, client.preferences.units) {
            Some(fields) => ui.push_id(id, |ui| form(ui, client, &fields)).inner,
            None => {
                widgets::heading(ui, id.class.noun());
                ui.label(
                    client
                        .home
                        .plan()
                        .get::<Note>(id)
                        .map_or(client.home.name(id).unwrap_or_default(), |note| &note.text),
                );
                if id.class == Class::Underlay && ui.button("Set the scale").clicked() {
                    client.editor.choose(Tool::Scale);
                }
            }
        },
        ref several => widgets::heading(ui, &words::count(several.len(), "thing")),
    }
    ui.horizontal_wrapped(|ui| {
        for action in actions(&client.home, &client.shown.selection, None) {
            if ui.button(&action.label).clicked() {
                client.call(action.tool, action.args);
            }
        }
    });
}
