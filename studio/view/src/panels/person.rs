//! Whom the plan is checked for: their aid and the standard, and the storey on screen.

use super::properties::form;
use crate::client::Client;
use bevy_egui::egui::Ui;
use leeway_tools::forms;
use serde_json::json;

pub fn show(ui: &mut Ui, client: &mut Client) {
    let (units, level, aid) =
        (client.preferences.units, client.level(), client.home.plan().profile().aid.clone());
    let [own, standard] = forms::aid(&client.home, units);
    form(ui, client, &own);
    if !aid.measured && ui.button("I have measured these").clicked() {
        client.call("set_aid", json!({"width": aid.width, "length": aid.length}));
    }
    form(ui, client, &standard);
    forms::level(&client.home, level, units).iter().for_each(|fields| form(ui, client, fields));
    if level != client.home.plan().entrance_level() && ui.button("Delete this storey").clicked() {
        client.call("soft_delete", json!({"entities": [level]}));
    }
}
