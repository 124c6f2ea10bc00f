//! The renderer's copy of the studio.

use crate::Step;
use crate::frames::Frames;
use crate::link::{self, News};
use crate::ride::Playing;
use bevy::{ecs as bevy_ecs, prelude::*};
use bevy_egui::egui::{ColorImage, Modifiers};
use leeway_draw::marked::Marked;
use leeway_editor::tour::Tour;
use leeway_editor::{Action, Editor, Scene, Tool};
use leeway_plan::diff::Effect;
use leeway_plan::geometry::vec;
use leeway_plan::{Bounds, Class, Diff, Home, Id, Item, Underlay};
use leeway_rules::{Finding, Needs, Report, Trial};
use leeway_tools::view::{Activity, FromView, Mode, Preferences, Shown, ToView};
use serde_json::{Value, json};
use std::sync::Arc;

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
    /// These two are `None` until the chair search has finished.
    pub trial: Option<Arc<Trial>>,
    pub reachable_percent: Option<f64>,
    /// The finding whose dimension is drawn.
    pub inspected: Option<Finding>,
    pub playing: Option<Playing>,
    pub proposal: Option<Proposal>,
    /// Goes up each time that the proposal changes.
    pub proposals: u32,
    pub activity: Arc<Activity>,
    pub others: Vec<leeway_tools::live::Other>,
    /// The last revision that the person has seen in the Activity panel.
    pub read_up_to: u32,
    /// The result of the Tools panel's last call.
    pub ran: Option<Value>,
    pub wants_findings: bool,
    pub picture: Option<ColorImage>,
    pub preferences: Preferences,
    /// The plan as the gesture under way would leave it.
    pub preview: Option<Home>,
    is_switching: bool,
    previewed: (u32, Option<Action>),
    /// Goes up whenever the plan or its preview changes.
    pub edition: u32,
    /// While walking or riding.
    pub tour: Option<Tour>,
    /// As they were at the event that is being handled.
    pub modifiers: Modifiers,
}

/// The change that the request bar asks about, ready to draw.
pub struct Proposal {
    pub marked: Marked,
    /// These are all as they would be.
    pub items: Vec<Item>,
    pub swings: Vec<Vec<leeway_plan::Vec2>>,
    pub names: Vec<(leeway_plan::Vec2, String)>,
}

impl Proposal {
    fn new(home: &Home, diff: &Diff, level: Id) -> Self {
        let after = home.after(diff);
        let ids = || diff.0.keys().copied().filter(|id| after.level_of(*id) == Some(level));
        Self {
            marked: Marked::new(home, &after, diff, level),
            items: ids().filter_map(|id| after.plan().get(id).cloned()).collect(),
            swings: ids()
                .filter_map(|id| after.aperture(id))
                .flat_map(|door| door.swings())
                .map(|swing| swing.0)
                .collect(),
            names: ids()
                .filter(|id| id.class == Class::Room)
                .filter_map(|id| after.room(id))
                .map(|room| (vec(room.at), room.name.clone()))
                .collect(),
        }
    }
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
    pub fn gesture(&mut self, handle: impl FnOnce(&mut Editor, &Scene) -> Option<Action>) {
        let mut editor = std::mem::take(&mut self.editor);
        let action = handle(&mut editor, &self.scene());
        self.editor = editor;
        if let Some(Action { tool, args }) = action {
            self.call(tool, args);
        }
    }

    pub fn scene(&self) -> Scene<'_> {
        let Modifiers { alt, shift, command, .. } = self.modifiers;
        Scene {
            home: &self.home,
            level: self.level(),
            selection: &self.shown.selection,
            units: self.preferences.units,
            exact: alt,
            adding: shift || command,
        }
    }

    pub fn mode(&self) -> Mode {
        self.shown.view.mode
    }

    /// The one on screen.
    pub fn level(&self) -> Id {
        self.tour
            .as_ref()
            .map(|tour| tour.level)
            .filter(|level| self.home.floor(*level).is_some())
            .unwrap_or_else(|| self.shown.view.level(&self.home))
    }

    pub fn is_here(&self, id: Id) -> bool {
        let (plan, level) = (self.home.plan(), self.level());
        self.home.level_of(id) == Some(level) || plan.get(id).is_some_and(|item| plan.serves(item, level))
    }

    /// The plan as it is drawn.
    pub fn drawn(&self) -> &Home {
        self.preview.as_ref().unwrap_or(&self.home)
    }

    /// Previews the gesture under way. Says whether that changed anything.
    pub fn follow_gesture(&mut self) -> bool {
        // An item being placed is drawn on top instead.
        let pending =
            self.editor.pending(&self.scene()).filter(|_| !matches!(self.editor.tool(), Tool::Place(_)));
        // Keeping the preview until the page has answered stops a dropped thing from jumping back.
        let is_landing = self.unanswered > 0 && pending.is_none() && self.previewed.0 == self.version;
        let wanted = (self.version, pending);
        if is_landing || self.previewed == wanted {
            return false;
        }
        self.preview =
            wanted.1.clone().and_then(|Action { tool, args }| leeway_tools::preview(&self.home, tool, args));
        (self.previewed, self.edition) = (wanted, self.edition + 1);
        true
    }

    pub fn say(&self, text: impl Into<String>) {
        link::send(&FromView::Say(text.into()));
    }

    pub fn underlay(&self) -> Option<&Underlay> {
        self.home.plan().underlay(self.level()).map(|(_, underlay)| underlay)
    }

    /// Frames a finding, or lets go of the one that is framed.
    pub fn inspect(&mut self, finding: &Finding) {
        if self.inspected.take().is_some_and(|old| old.identity() == finding.identity()) {
            self.framing += 1;
            return;
        }
        let needs = match finding.needs {
            Some(Needs::Zone(corners)) => Bounds::of(corners.map(vec)),
            Some(Needs::Circle { at, diameter }) => Bounds::at(vec(at)).grown(f64::from(diameter) / 2.0),
            None => Bounds::EMPTY,
        };
        let measured = Bounds::of(finding.dimension.into_iter().flatten().map(vec)).join(needs);
        let at_fault = finding.entities.first().map_or(Bounds::EMPTY, |id| self.home.bounds_of(*id));
        let bounds = if measured.is_empty() { at_fault } else { measured };
        if !bounds.is_empty() {
            let level = finding.level(&self.home);
            self.call("set_view", json!({"mode": if self.mode().shows_plan() { self.mode() } else { Mode::Plan }, "level": level}));
            self.editor.camera.fit(bounds.grown(1600.0));
        }
        if self.playing.is_some() {
            self.call("hide_route", json!({}));
        }
        self.inspected = Some(finding.clone());
    }

    /// What has been drawn.
    pub fn bounds(&self) -> Bounds {
        let (plan, level) = (self.home.plan(), self.level());
        plan.bounds(level).join(plan.next_level(level, -1).map_or(Bounds::EMPTY, |below| plan.bounds(below)))
    }

    fn hear(&mut self, message: ToView) {
        match message {
            ToView::Changed { diff, report } => self.change(&diff, report),
            ToView::Reviewed(review) => {
                self.report = review.report;
                (self.trial, self.reachable_percent) =
                    (Some(review.trial.into()), Some(review.reachable_percent));
            }
            ToView::Shown(shown) => self.show(*shown),
            ToView::Activity(activity) => {
                // What was there when the page opened is not news.
                self.read_up_to = if self.version <= 1 || self.read_up_to == u32::MAX {
                    activity.changes.first().map_or(0, |latest| latest.rev)
                } else {
                    self.read_up_to
                };
                self.activity = activity.into();
            }
            ToView::Others(others) => self.others = others,
            ToView::Preferences(preferences) => self.preferences = preferences,
            ToView::Switched => {
                (self.is_switching, self.read_up_to, self.tour) = (true, u32::MAX, None);
                self.editor.choose(Tool::Select);
            }
            ToView::Ran(result) => self.ran = Some(result),
            ToView::OpenFindings => self.wants_findings = true,
            ToView::Answered => self.unanswered = self.unanswered.saturating_sub(1),
            ToView::Place(product) => {
                let usual = Item::usual(&product.kind, self.level());
                self.editor.choose(Tool::Place(Box::new(usual.bought_as(&product))));
            }
        }
    }

    /// Brings into sight what is newly proposed or pointed at.
    fn show(&mut self, shown: Shown) {
        let old = std::mem::replace(&mut self.shown, shown);
        let mut wanted = Bounds::EMPTY;
        if old.view.mode != self.mode() || old.view.placings != self.shown.view.placings {
            self.tour = None;
        }
        if old.view.level(&self.home) != self.level() {
            self.editor.choose(self.editor.tool().clone());
            self.propose();
        }
        if old.proposed != self.shown.proposed {
            // The person must see what they are asked about.
            let after = self
                .shown
                .proposed
                .iter()
                .flat_map(|diff| diff.0.values())
                .filter_map(|change| self.home.plan().level_of(change.entity()?));
            let levels: Vec<Id> = after.filter(|level| self.home.floor(*level).is_some()).collect();
            if let Some(level) =
                levels.first().filter(|_| !levels.contains(&self.level()) && !self.mode().is_inside())
            {
                self.call("set_view", json!({"level": level}));
            }
            self.propose();
            let blocks = self
                .proposal
                .iter()
                .flat_map(|proposal| proposal.marked.coming.iter().chain(&proposal.marked.going));
            wanted = blocks.map(|(rect, _)| rect.bounds()).fold(wanted, Bounds::join);
        }
        if old.view.highlight.number != self.shown.view.highlight.number {
            wanted = self
                .shown
                .view
                .highlight
                .entities
                .iter()
                .map(|id| self.home.bounds_of(*id))
                .fold(wanted, Bounds::join);
        }
        if !wanted.is_empty() && !self.editor.is_pressed() && !self.editor.camera.visible().encloses(wanted) {
            self.editor.camera.fit(wanted.join(self.bounds()));
        }
    }

    fn propose(&mut self) {
        let current = self.shown.proposed.as_ref().filter(|diff| diff.stale(self.home.plan()).is_empty());
        (self.proposal, self.proposals) =
            (current.map(|diff| Proposal::new(&self.home, diff, self.level())), self.proposals + 1);
    }

    fn change(&mut self, diff: &Diff, report: Report) {
        (self.home, self.report, self.version) = (self.home.after(diff), report, self.version + 1);
        (self.trial, self.reachable_percent, self.preview, self.edition) =
            (None, None, None, self.edition + 1);
        self.propose();
        let same =
            |old: Finding| self.report.findings.iter().find(|new| new.identity() == old.identity()).cloned();
        self.inspected = self.inspected.take().and_then(same);
        let new_picture = diff
            .0
            .iter()
            .any(|(id, change)| id.class == Class::Underlay && change.effect() != Effect::Deleted);
        // More walls than one gesture makes are a template, a file or an agent's batch.
        let new_walls = diff.with_effect(Effect::Created).filter(|(id, _)| id.class == Class::Wall).count();
        let out_of_sight = !self.editor.camera.visible().encloses(self.bounds())
            && (self.unanswered == 0 || self.editor.chain().is_empty());
        if std::mem::take(&mut self.is_switching)
            || self.version == 1
            || new_picture
            || (new_walls > 4 && self.unanswered == 0)
            || (new_walls > 0 && out_of_sight)
        {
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
