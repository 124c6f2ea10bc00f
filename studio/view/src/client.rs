//! The renderer's copy of the studio.

use crate::Step;
use crate::frames::Frames;
use crate::link::{self, News};
use bevy::{ecs as bevy_ecs, prelude::*};
use bevy_egui::egui::ColorImage;
use leeway_editor::{Action, Editor, Scene, Tool};
use leeway_plan::diff::Effect;
use leeway_plan::{Bounds, Class, Diff, Home, Item, Underlay, catalogue};
use leeway_rules::Report;
use leeway_tools::view::{FromView, Shown, ToView};
use serde_json::Value;
use std::sync::OnceLock;

#[derive(Resource, Default)]
pub struct Client {
    pub home: Home,
    pub report: Report,
    pub shown: Shown,
    pub editor: Editor,
    /// Goes up with each change of the plan; 0 until the plan has arrived.
    pub version: u32,
    /// Goes up when the plan has been replaced, so that the cameras frame it afresh.
    pub framing: u32,
    /// The calls that the page has not answered yet.
    pub unanswered: u32,
    /// Worked out when it is first shown after a change.
    reachable_percent: OnceLock<f64>,
    pub picture: Option<ColorImage>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Client>().add_systems(Update, receive.in_set(Step::Receive));
}

fn receive(mut client: ResMut<Client>, mut frames: ResMut<Frames>) {
    for news in link::take_news() {
        frames.settle();
        match news {
            News::Message(message) => client.hear(*message),
            News::Picture(pixels) => {
                let size = [pixels.width() as usize, pixels.height() as usize];
                client.picture = Some(ColorImage::from_rgba_premultiplied(size, &pixels.data()));
            }
        }
    }
}

impl Client {
    pub fn call(&mut self, tool: &str, args: Value) {
        self.unanswered += 1;
        link::send(&FromView::Call { tool: tool.to_owned(), args });
    }

    /// Lets the editor handle an event, and makes the call that comes of it.
    pub fn gesture(&mut self, exact: bool, handle: impl FnOnce(&mut Editor, &Scene) -> Option<Action>) {
        let scene = Scene { home: &self.home, selection: &self.shown.selection, exact };
        if let Some(Action { tool, args }) = handle(&mut self.editor, &scene) {
            self.call(tool, args);
        }
    }

    pub fn scene(&self, exact: bool) -> Scene<'_> {
        Scene { home: &self.home, selection: &self.shown.selection, exact }
    }

    pub fn underlay(&self) -> Option<&Underlay> {
        self.home.plan().underlay(self.home.plan().entrance_level()).map(|(_, underlay)| underlay)
    }

    pub fn reachable_percent(&self) -> f64 {
        *self
            .reachable_percent
            .get_or_init(|| leeway_rules::reachable_percent(&self.home, leeway_rules::Pack::standard()))
    }

    /// What has been drawn.
    pub fn bounds(&self) -> Bounds {
        self.home.plan().bounds(self.home.plan().entrance_level())
    }

    fn hear(&mut self, message: ToView) {
        match message {
            ToView::Changed { diff, report } => self.change(&diff, report),
            ToView::Shown(shown) => self.shown = shown,
            ToView::Answered => self.unanswered = self.unanswered.saturating_sub(1),
            ToView::Place(product) => {
                let usual =
                    Item::of_kind(catalogue::kind_or_box(&product.kind), self.home.plan().entrance_level());
                self.editor.choose(Tool::Place(Box::new(usual.bought_as(&product))));
            }
        }
    }

    fn change(&mut self, diff: &Diff, report: Report) {
        (self.home, self.report, self.version) = (self.home.after(diff), report, self.version + 1);
        self.reachable_percent.take();
        let new_picture = diff
            .0
            .iter()
            .any(|(id, change)| id.class == Class::Underlay && change.effect() != Effect::Deleted);
        // More walls than one gesture makes are a template, a file or an agent's batch.
        let new_walls = diff.with_effect(Effect::Created).filter(|(id, _)| id.class == Class::Wall).count();
        let out_of_sight = !self.editor.camera.visible().encloses(self.bounds()) && self.unanswered == 0;
        if self.version == 1 || new_picture || new_walls > 4 || (new_walls > 0 && out_of_sight) {
            self.framing += 1;
        }
        match self.underlay().map(|underlay| underlay.calibrated) {
            Some(false) if new_picture => self.editor.choose(Tool::Scale),
            Some(true) if new_picture && *self.editor.tool() == Tool::Scale => {
                let by_hand = self.editor.measured.is_some();
                self.editor.choose(if by_hand { Tool::Wall(default()) } else { Tool::Select });
            }
            None if *self.editor.tool() == Tool::Scale => self.editor.choose(Tool::Select),
            _ => {}
        }
    }
}
