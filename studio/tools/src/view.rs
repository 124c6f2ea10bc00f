//! What is on screen, and the messages between the page and the renderer.

use crate::checkpoints::Checkpoint;
use crate::job::{Comparison, Review};
use crate::{Caller, Studio, Variant};
use leeway_measure::{Obstacles, walk};
use leeway_plan::geometry::{point, tidy_degrees, vec};
use leeway_plan::{Aid, Diff, Home, Id, Point, Side, Units, Vec2};
use leeway_rules::Report;
use leeway_rules::trial::Answer;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use shared_protocol::Product;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    #[default]
    Plan,
    Orbit,
    Walk,
    Split,
    Ride,
}

impl Mode {
    /// Seen from the walker's or the rider's eyes.
    pub fn is_inside(self) -> bool {
        matches!(self, Self::Walk | Self::Ride)
    }

    pub fn shows_plan(self) -> bool {
        matches!(self, Self::Plan | Self::Split)
    }
}

/// How the person likes the page. It is kept by their browser, not with a plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preferences {
    pub units: Units,
    pub is_dark: bool,
    /// `None` leaves it to the speed of the graphics.
    pub is_fine: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Overlay {
    #[default]
    None,
    Heatmap,
    Reachable,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Walker {
    pub at: Point,
    pub heading: f64,
}

/// Where the plan lies on the canvas: a point is at `origin + [x, -y] × scale`, in CSS pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Screen {
    pub origin: [f64; 2],
    pub scale: f64,
}

/// What an agent is pointing at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Highlight {
    pub entities: Vec<Id>,
    pub message: String,
    /// Differs each time.
    pub number: u32,
}

/// A line of the Activity panel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Logged {
    pub rev: u32,
    pub at: u64,
    pub by: Caller,
    /// Of whoever made it, unless that was done here.
    pub name: Option<String>,
    pub summary: String,
    pub entities: Vec<Id>,
    pub undone: bool,
}

/// The latest of the log, newest first, and the checkpoints.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Activity {
    pub changes: Vec<Logged>,
    pub checkpoints: Vec<Checkpoint>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub mode: Mode,
    pub overlay: Overlay,
    /// The one on screen, which the walker is on too. `None` is the entrance level.
    level: Option<Id>,
    /// `None` until someone has walked.
    pub walker: Option<Walker>,
    /// Counts the times that the walker was put somewhere. The renderer's reports from before are stale.
    pub placings: u32,
    pub highlight: Highlight,
    /// Counts the trips that have been played.
    pub rides: u32,
    /// A point that the plan or the orbit was asked to centre on, and how many times one was.
    pub focus: Option<(Point, u32)>,
    /// `None` until the renderer has drawn the plan.
    pub screen: Option<Screen>,
}

impl View {
    pub fn level(&self, home: &Home) -> Id {
        self.level
            .filter(|level| home.floor(*level).is_some())
            .unwrap_or_else(|| home.plan().entrance_level())
    }

    /// Shows a level, and takes the walker along.
    pub(crate) fn go_to(&mut self, home: &Home, level: Id) {
        if self.level(home) != level {
            self.level = Some(level);
            self.place(None);
        }
    }

    /// Brings one of some things on to the screen, unless the person is walking.
    pub(crate) fn show_level_of(&mut self, home: &Home, ids: &[Id]) {
        let (here, plan) = (self.level(home), home.plan());
        let is_here = |id: &Id| {
            home.level_of(*id) == Some(here) || plan.get(*id).is_some_and(|item| plan.serves(item, here))
        };
        let level_of = |id: &Id| home.floor(*id).map(|floor| floor.level).or(home.level_of(*id));
        if let Some(level) = ids
            .iter()
            .find_map(level_of)
            .filter(|level| *level != here && !self.mode.is_inside() && !ids.iter().any(is_here))
        {
            self.go_to(home, level);
        }
    }

    /// The renderer's word on where the walker has got to.
    pub fn walked(&mut self, placings: u32, walker: Walker, level: Id) {
        if self.placings == placings {
            (self.walker, self.level) = (Some(walker), Some(level));
        }
    }

    /// Where the walker is, or would start: inside the entrance or off the stairs, else in the largest room.
    pub fn walker_in(&self, home: &Home) -> Walker {
        self.walker.unwrap_or_else(|| {
            let floor = home.floor_of(self.level(home));
            let inside_entrance = floor.apertures.iter().filter(|way| way.opening.entrance).find_map(|way| {
                let side = [way.opening.swing, way.opening.swing.other()]
                    .into_iter()
                    .find(|side| floor.room_beside(way, *side).is_some())?;
                let inward = way.rect.axis.perp() * Side::sign(side);
                Some((way.rect.centre + inward * (way.rect.half.y + 400.0), inward))
            });
            let largest = floor.rooms.iter().max_by(|a, b| a.shape.area().total_cmp(&b.shape.area()));
            let middle = largest.map_or(home.plan().bounds(floor.level).centre(), |room| vec(room.at));
            let mouth = home
                .plan()
                .items_at(floor.level)
                .find(|(_, item)| item.to.is_some())
                .map(|(_, item)| item.mouth(floor.level));
            let landing = mouth.map(|mouth| (mouth.plan_from_local(Vec2::Y * 400.0), mouth.axis.perp()));
            let (at, facing) = inside_entrance.or(landing).unwrap_or((middle, Vec2::Y));
            Walker {
                at: self.free_spot(home, point(at)).unwrap_or(point(at)),
                heading: tidy_degrees(facing.to_angle().to_degrees()),
            }
        })
    }

    pub(crate) fn place(&mut self, walker: Option<Walker>) {
        (self.walker, self.placings) = (walker, self.placings + 1);
    }

    /// An edit may have put a wall or a wardrobe where the walker stands.
    pub(crate) fn keep_walker_free(&mut self, home: &Home) {
        let Some(walker) = self.walker else { return };
        let floor = home.floor_of(self.level(home));
        let left_behind = !self.mode.is_inside() && floor.room_at(vec(walker.at)).is_none();
        match self.free_spot(home, walker.at).filter(|_| !left_behind) {
            Some(at) if at == walker.at => {}
            spot => self.place(spot.map(|at| Walker { at, ..walker })),
        }
    }

    pub(crate) fn free_spot(&self, home: &Home, wanted: Point) -> Option<Point> {
        walk::free_spot(&Obstacles::on_foot(home.plan(), &home.floor_of(self.level(home))), vec(wanted))
            .map(point)
    }
}

/// An aid's trip, to be played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ride {
    pub aid: Aid,
    pub answer: Answer,
    /// Differs each time that it is asked for, so that it plays again.
    pub number: u32,
}

/// Everything besides the plan that the renderer shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shown {
    pub view: View,
    pub selection: Vec<Id>,
    /// What undo and redo would take back or bring back.
    pub undo: Option<String>,
    pub redo: Option<String>,
    /// The change that the request bar is asking about.
    pub proposed: Option<Diff>,
    /// The tools that an agent is offered.
    pub listed: Vec<(String, Variant)>,
    pub ride: Option<Arc<Ride>>,
    pub comparison: Option<Arc<Comparison>>,
}

impl Studio {
    pub fn activity(&self) -> Activity {
        let changes = self.history.after(0).rev().take(100).map(|entry| {
            let (summary, entities) =
                (entry.summary.clone(), entry.diff.0.keys().copied().take(100).collect());
            let name = entry.name.clone().filter(|name| Some(&**name) != self.own_name());
            Logged {
                name,
                rev: entry.rev,
                at: entry.at,
                by: entry.by,
                summary,
                entities,
                undone: entry.undone,
            }
        });
        Activity { changes: changes.collect(), checkpoints: self.checkpoints().to_vec() }
    }

    pub fn checkpoints(&self) -> &[Checkpoint] {
        self.history.checkpoints.all()
    }

    pub fn shown(&self) -> Shown {
        Shown {
            view: View { screen: None, ..self.view.clone() },
            selection: self.selection.clone(),
            undo: self.history.to_undo(self.rev, self.own_name()).map(|entry| entry.summary.clone()),
            redo: self.history.to_redo(self.own_name()).map(|entry| entry.summary.clone()),
            proposed: self.requests.waiting().first().map(|request| request.card.diff.clone()),
            listed: self.listed().map(|(tool, variant)| (tool.name.to_owned(), variant)).collect(),
            ride: self.ride.clone(),
            comparison: self.comparison.clone(),
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum ToView {
    Changed {
        diff: Diff,
        report: Report,
    },
    /// The chair search on the plan as it was last sent has finished.
    Reviewed(Review),
    Shown(Box<Shown>),
    Activity(Activity),
    Others(Vec<crate::live::Other>),
    /// The plan that is sent next is another one altogether.
    Switched,
    Preferences(Preferences),
    /// The person clicked the verdict.
    OpenFindings,
    /// The result of a [`FromView::CallAsAgent`].
    Ran(Value),
    /// A [`FromView::Call`] is over, and any change that it made has been sent.
    Answered,
    /// The person picked a product in the shop, and will click where it goes.
    Place(Product),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum FromView {
    /// The renderer has loaded, and wants the plan.
    Started,
    /// The person's own call.
    Call {
        tool: String,
        args: Value,
    },
    /// From the Tools panel. It is treated just as an agent's would be.
    CallAsAgent {
        tool: String,
        args: Value,
    },
    Walked {
        placings: u32,
        walker: Walker,
        level: Id,
    },
    /// For the live region.
    Say(String),
    /// Opens one of the page's dialogs, by its id.
    Open(String),
    Framed(Screen),
    /// From the context menu. The page owns the clipboard.
    Copy,
    Paste,
    /// Where on the plan the pointer has come to rest, for pasting.
    Pointed(Option<Point>),
    /// The first frame is on screen.
    Drawn,
}
