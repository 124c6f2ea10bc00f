//! The side panel and the floating toolbars.

mod activity;
mod catalogue;
mod comparing;
mod findings;
mod keys;
mod menu;
mod person;
mod properties;
mod rulebook;
mod toolbars;
mod tools;
mod trips;
mod verdict;

pub use keys::shortcut;
pub use toolbars::toolbars;

use crate::client::Client;
use crate::theme::palette;
use crate::{theme, widgets};
use bevy_egui::egui::{self, Ui};
use leeway_editor::Tool;
use leeway_plan::{DoorStyle, OpeningKind, WallKind, words};
use leeway_rules::trial::Status;

const WIDTH: f32 = 300.0;
/// In a narrower view the panel is shut until it is asked for.
const ROOMY: f32 = 760.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Findings,
    Trips,
    Person,
    Compare,
}

/// What the side panel shows.
#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Check,
    Rulebook,
    Activity,
    Tools,
}

#[derive(Default)]
pub struct Side {
    page: Page,
    form: tools::Form,
    tab: Tab,
    /// The person's own choice, if they have made one.
    open: Option<bool>,
    is_open: bool,
    browsing: bool,
    catalogue: catalogue::Catalogue,
    /// Where the context menu is open.
    menu: Option<egui::Pos2>,
}

impl Side {
    pub fn show(&mut self, ui: &mut Ui, client: &mut Client) {
        if std::mem::take(&mut client.wants_findings) {
            (self.open, self.page, self.browsing) = (Some(true), Page::Check, false);
        }
        self.browsing &= client.mode().shows_plan();
        let needed = self.browsing || *client.editor.tool() == Tool::Scale;
        self.is_open = needed || self.open.unwrap_or(ui.available_width() >= ROOMY);
        if !self.is_open {
            return;
        }
        let frame = egui::Frame::new().fill(palette().panel);
        // On an upright tablet it goes underneath, where there is room to spare.
        let room = ui.available_size();
        let panel = match room.x < ROOMY && room.y > room.x {
            true => egui::Panel::bottom("below").exact_size(room.y * 0.4),
            false => egui::Panel::right("side").exact_size(WIDTH),
        };
        panel.resizable(false).frame(frame).show(ui, |ui| {
            egui::ScrollArea::vertical()
                .id_salt((self.browsing, self.page as u8, self.form.is_open()))
                .auto_shrink(false)
                .show(ui, |ui| {
                    egui::Frame::new().inner_margin(14).show(ui, |ui| self.contents(ui, client));
                });
        });
    }

    fn contents(&mut self, ui: &mut Ui, client: &mut Client) {
        if self.browsing {
            return self.catalogue.show(ui, client);
        }
        match self.page {
            _ if *client.editor.tool() == Tool::Scale => {}
            Page::Check => {}
            Page::Rulebook => return rulebook::show(ui, client),
            Page::Activity => return activity::show(ui, client),
            Page::Tools => return self.form.show(ui, client),
        }
        verdict::show(ui, client);
        match *client.editor.tool() {
            _ if !client.mode().shows_plan() => properties::show(ui, client),
            Tool::Scale => scale(ui, client),
            Tool::Opening(OpeningKind::Door) => {
                let name = |style: DoorStyle| words::title(&words::word(style));
                widgets::heading(ui, "New doors");
                let now = client.editor.door_style;
                client.editor.door_style = widgets::pick(
                    ui,
                    "Style",
                    &name(now),
                    DoorStyle::ALL.iter().map(|style| (*style, name(*style))),
                )
                .unwrap_or(now);
                properties::show(ui, client);
            }
            Tool::Wall(WallKind::Wall) | Tool::Room | Tool::Outline => {
                widgets::heading(ui, "New walls");
                if let Some(thickness) = widgets::length(ui, "Thickness", client.editor.thickness) {
                    let range = leeway_plan::invariants::WALL_THICKNESS;
                    client.editor.thickness = thickness.clamp(*range.start(), *range.end());
                }
                properties::show(ui, client);
            }
            _ => properties::show(ui, client),
        }
        let gravest = client.report.findings.first().map(|first| theme::severity(first.severity).0);
        let to_add = (!client.report.missing_facts().is_empty()).then_some(palette().warning);
        let worst = client
            .trial
            .iter()
            .flat_map(|trial| &trial.answers)
            .filter(|answer| answer.needed)
            .map(|answer| answer.status)
            .max();
        let held_up = worst.filter(|status| *status != Status::Passes).map(|status| theme::status(status).0);
        let tabs = [
            (Tab::Findings, "Findings", gravest.or(to_add)),
            (Tab::Trips, "Trips", held_up),
            (Tab::Person, "Person", None),
            (Tab::Compare, "Compare", None),
        ];
        ui.add_space(2.0);
        widgets::tabs(ui, &mut self.tab, &tabs);
        ui.push_id("tab", |ui| match self.tab {
            Tab::Findings => findings::list(ui, client),
            Tab::Trips => trips::list(ui, client),
            Tab::Person => person::show(ui, client),
            Tab::Compare => comparing::show(ui, client),
        });
    }
}

fn scale(ui: &mut Ui, client: &mut Client) {
    widgets::heading(ui, "Set the picture's scale");
    let Some(ends) = client.editor.measured else {
        return widgets::note(
            ui,
            "Click both ends of a distance that you know, such as a printed dimension. The longer, the truer.",
        );
    };
    widgets::note(ui, "How long is that really? Type it, such as 12 m, and press Enter.");
    ui.push_id(leeway_plan::geometry::point(ends[1]), |ui| {
        let field = ui.id().with("True length");
        if !ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(field.with("focused")), true)) {
            ui.memory_mut(|memory| memory.request_focus(field));
        }
        if let Some(length) =
            widgets::field(ui, "True length", "", "", |text| client.preferences.units.parse(text))
        {
            client.gesture(|editor, scene| editor.calibrate(scene, length));
        }
    });
}
