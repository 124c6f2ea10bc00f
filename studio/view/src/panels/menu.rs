//! The context menu.

use super::Side;
use crate::canvas::vector;
use crate::client::Client;
use crate::theme::palette;
use crate::{link, widgets};
use bevy_egui::egui::{Align2, Id, Pos2, Ui};
use leeway_editor::{Editor, Tool};
use leeway_plan::geometry::point;
use leeway_tools::actions::actions;
use leeway_tools::view::FromView;
use serde_json::json;

impl Side {
    /// While drawing, the same click steps back instead.
    pub fn open_menu(&mut self, client: &mut Client, at: Pos2) {
        client.editor.abandon();
        if *client.editor.tool() != Tool::Select {
            return client.gesture(Editor::escape);
        }
        client.editor.moved(Some(vector(at)));
        client.gesture(|editor, scene| {
            scene.clicked(Some(editor.hovered(scene).filter(|id| !scene.selection.contains(id))?))
        });
        self.menu = Some(at);
    }

    /// Says whether a press did no more than that.
    pub fn closes_menu(&mut self, ui: &Ui, at: Pos2) -> bool {
        self.menu
            .take_if(|_| ui.ctx().layer_id_at(at).is_none_or(|layer| layer.id != Id::new("menu")))
            .is_some()
    }

    pub(super) fn menu(&mut self, ui: &Ui, client: &mut Client) {
        let Some(corner) = self.menu else { return };
        let at = point(client.editor.camera.plan_from_screen(vector(corner)));
        widgets::floating(ui, "menu", (Align2::LEFT_TOP, corner), |ui| {
            ui.set_width(200.0);
            let mut entry = |label: &str, keys: &str| {
                widgets::line(ui, (palette().soft, ""), label, keys).clicked() && self.menu.take().is_some()
            };
            if !client.shown.selection.is_empty() && entry("Copy", "Ctrl+C") {
                link::send(&FromView::Copy);
            }
            if entry("Paste", "Ctrl+V") {
                link::send(&FromView::Pointed(Some(at)));
                link::send(&FromView::Paste);
            }
            for action in actions(&client.home, &client.shown.selection, Some(at)) {
                if entry(&action.label, action.keys) {
                    client.call(action.tool, action.args);
                }
            }
            if entry("Walk from here", "") {
                client.call("set_view", json!({"mode": "walk", "at": at, "level": client.level()}));
            }
        });
    }
}
