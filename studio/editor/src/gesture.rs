//! The editor's tools. A gesture ends in one tool call, and so is one step to undo, or in nothing.

use crate::pick::{self, Grip, pick};
use crate::{Camera, Entry};
use leeway_plan::edit::walls::DEFAULT_THICKNESS;
use leeway_plan::geometry::tidy_degrees;
use leeway_plan::{Bounds, Class, DoorStyle, Floor, Home, Id, Item, OpeningKind, Units, Vec2, WallKind};
use serde_json::{Value, json};
use std::sync::Arc;

/// How near the pointer must be to a thing, in pixels.
const REACH: f64 = 9.0;
/// How far it must move before a press is a drag.
const DRAG: f64 = 4.0;

/// What the pointer is over, and the keys that are down.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub home: &'a Home,
    pub level: Id,
    pub selection: &'a [Id],
    pub units: Units,
    /// Snapping is off.
    pub exact: bool,
    /// What is picked joins the selection, or leaves it.
    pub adding: bool,
}

impl Scene<'_> {
    /// Selects what was clicked, or nothing.
    pub fn clicked(&self, on: Option<Id>) -> Option<Action> {
        let kept = || self.selection.iter().copied().filter(|_| self.adding);
        select(
            self,
            kept().filter(|id| Some(*id) != on).chain(on.filter(|on| !kept().any(|id| id == *on))).collect(),
        )
    }

    pub fn floor(&self) -> Arc<Floor> {
        self.home.floor_of(self.level)
    }
}

/// A tool call to make.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub tool: &'static str,
    pub args: Value,
}

pub(crate) fn action(tool: &'static str, args: Value) -> Option<Action> {
    Some(Action { tool, args })
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    Pan,
    Wall(WallKind),
    Room,
    /// A room of any shape, by its inside corners.
    Outline,
    Opening(OpeningKind),
    /// Places this item, or the product that it holds.
    Place(Box<Item>),
    Tape,
    /// Marks a known distance on the picture.
    Scale,
}

/// A press that has not been released.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Press {
    pixel: Vec2,
    pub at: Vec2,
    pub held: Option<(Id, Grip)>,
    pub dragging: bool,
    /// It began the shape, so only a drag lets its release finish it.
    anchored: bool,
    pans: bool,
}

#[derive(Clone, Debug)]
pub struct Editor {
    pub camera: Camera,
    /// Of the walls and doors that it draws.
    pub thickness: i32,
    pub door_style: DoorStyle,
    /// The two points that the tape or the scale tool has marked.
    pub measured: Option<[Vec2; 2]>,
    /// The pointer is a finger: it covers more, and a drag across the floor pans.
    pub is_touch: bool,
    pub(crate) entry: Option<Entry>,
    pub(crate) tool: Tool,
    pub(crate) pointer: Option<Vec2>,
    pub(crate) press: Option<Press>,
    /// The corners of the shape being drawn.
    pub(crate) chain: Vec<Vec2>,
}

impl Default for Editor {
    fn default() -> Self {
        let (camera, tool, door_style, chain) = Default::default();
        Self {
            camera,
            thickness: DEFAULT_THICKNESS,
            door_style,
            measured: None,
            is_touch: false,
            entry: None,
            tool,
            pointer: None,
            press: None,
            chain,
        }
    }
}

pub(crate) fn is_room(id: Id) -> bool {
    matches!(id.class, Class::Room | Class::UnnamedRoom)
}

fn select(scene: &Scene, chosen: Vec<Id>) -> Option<Action> {
    (chosen != scene.selection).then(|| Action { tool: "select", args: json!({"entities": chosen}) })
}

impl Editor {
    pub fn tool(&self) -> &Tool {
        &self.tool
    }

    pub fn choose(&mut self, tool: Tool) {
        (self.tool, self.press, self.measured, self.entry) = (tool, None, None, None);
        self.chain.clear();
    }

    /// In millimetres on the plan.
    pub fn reach(&self) -> f64 {
        REACH * if self.is_touch { 2.0 } else { 1.0 } / self.camera.scale
    }

    pub fn chain(&self) -> &[Vec2] {
        &self.chain
    }

    /// Where the side being drawn starts.
    pub fn anchor(&self) -> Option<Vec2> {
        self.chain.last().copied()
    }

    /// On the plan.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer.map(|pixel| self.camera.plan_from_screen(pixel))
    }

    pub fn is_pressed(&self) -> bool {
        self.press.is_some()
    }

    pub fn is_dragging(&self) -> bool {
        self.press.is_some_and(|press| press.dragging)
    }

    /// What a click would select.
    pub fn hovered(&self, scene: &Scene) -> Option<Id> {
        let at = self.pointer().filter(|_| self.tool == Tool::Select && self.press.is_none())?;
        pick(scene, at, self.reach()).map(|(id, _)| id)
    }

    /// The box that is being drawn round things.
    pub fn marquee(&self) -> Option<Bounds> {
        let is_one = |press: &Press| {
            press.dragging
                && !press.pans
                && self.tool == Tool::Select
                && press.held.is_none_or(|(id, _)| is_room(id))
        };
        Some(Bounds::of([self.press.filter(is_one)?.at, self.pointer()?]))
    }

    /// Lets go of a press without doing anything, as when the window loses the pointer.
    pub fn abandon(&mut self) {
        if self.press.take().is_some_and(|press| press.anchored) {
            self.chain.clear();
        }
    }

    /// Steps back once: out of what is typed, the gesture, the tool, and then the selection.
    pub fn escape(&mut self, scene: &Scene) -> Option<Action> {
        if self.entry.take().is_some()
            || self.press.take().is_some()
                | !std::mem::take(&mut self.chain).is_empty()
                | self.measured.take().is_some()
        {
            return None;
        }
        let was_selecting = std::mem::take(&mut self.tool) == Tool::Select;
        select(scene, Vec::new()).filter(|_| was_selecting)
    }

    /// Turns what is being placed, or else the selection.
    pub fn turn(&mut self, scene: &Scene, degrees: f64) -> Option<Action> {
        if let Tool::Place(item) = &mut self.tool {
            item.rotation = tidy_degrees(item.rotation + degrees);
            return None;
        }
        match *scene.selection {
            [id] if id.class == Class::Item => action(
                "edit_item",
                json!({"item": id, "rotation": scene.home.plan().get::<Item>(id)?.rotation + degrees}),
            ),
            [] => None,
            _ => action("arrange", json!({"entities": scene.selection, "rotate_by": degrees})),
        }
    }

    /// `None` when the pointer has left the plan.
    pub fn moved(&mut self, pixel: Option<Vec2>) {
        let last = std::mem::replace(&mut self.pointer, pixel);
        let (Some(press), Some(pixel)) = (&mut self.press, pixel) else { return };
        let last = if press.dragging { last.unwrap_or(pixel) } else { press.pixel };
        press.dragging |= press.pixel.distance(pixel) > DRAG * if self.is_touch { 2.0 } else { 1.0 };
        if press.dragging && press.pans {
            self.camera.pan(pixel - last);
        }
    }

    /// A press that only pans, whatever the tool.
    pub fn grab_the_sheet(&mut self, pixel: Vec2) {
        self.pointer = Some(pixel);
        self.press = Some(Press {
            pixel,
            at: self.camera.plan_from_screen(pixel),
            held: None,
            dragging: false,
            anchored: false,
            pans: true,
        });
    }

    pub fn pressed(&mut self, scene: &Scene, pixel: Vec2) -> Option<Action> {
        self.pointer = Some(pixel);
        let held = pick(scene, self.camera.plan_from_screen(pixel), self.reach())
            .filter(|_| self.tool == Tool::Select);
        if held.is_none_or(|(_, grip)| grip == Grip::Whole) && self.open_dimension(scene, pixel) {
            return None;
        }
        self.take_hold(scene, pixel, held)
    }

    /// The same, with what is under the pointer known already, as it is in 3D.
    pub fn take_hold(&mut self, scene: &Scene, pixel: Vec2, held: Option<(Id, Grip)>) -> Option<Action> {
        (self.pointer, self.entry) =
            (Some(pixel), self.entry.take().filter(|entry| entry.dimension.is_none()));
        let anchored = self.chain.is_empty()
            && matches!(self.tool, Tool::Wall(_) | Tool::Room | Tool::Outline | Tool::Tape | Tool::Scale)
            && self.entry.is_none();
        if anchored {
            (self.chain, self.measured) =
                (self.target(scene).map(|target| target.at).into_iter().collect(), None);
        }
        let on_floor = held.is_none_or(|(id, _)| is_room(id));
        let pans = self.tool == Tool::Pan
            || (self.is_touch && on_floor && self.tool == Tool::Select && !scene.adding);
        self.press = Some(Press {
            pixel,
            at: self.camera.plan_from_screen(pixel),
            held,
            dragging: false,
            anchored,
            pans,
        });
        // A room is selected on release, since a drag across its floor draws a box.
        let (id, _) = held.filter(|(id, _)| !on_floor && !scene.adding && !scene.selection.contains(id))?;
        select(scene, vec![id])
    }

    pub fn released(&mut self, scene: &Scene) -> Option<Action> {
        let (press, marquee) = (self.press?, self.marquee());
        let kept = || scene.selection.iter().copied().filter(|_| scene.adding);
        let call = match (&self.tool, marquee) {
            _ if press.pans && (press.dragging || self.tool != Tool::Select) => None,
            (_, Some(bounds)) => select(
                scene,
                kept()
                    .chain(pick::within(scene, bounds).into_iter().filter(|id| !kept().any(|old| old == *id)))
                    .collect(),
            ),
            (Tool::Select, _) if press.dragging => self.pending(scene),
            (Tool::Select, _) => scene.clicked(press.held.map(|(id, _)| id)),
            _ if press.anchored && !press.dragging => None,
            // A drag draws one wall, where clicks draw a chain.
            _ => self.set_down(scene, !press.anchored),
        };
        self.press = None;
        call
    }

    /// The call that finishing the gesture now would make. The view previews it.
    pub fn pending(&self, scene: &Scene) -> Option<Action> {
        match self.tool {
            _ if self.press.is_some_and(|press| press.pans) => None,
            Tool::Select => self.dragged(scene),
            _ => self.drawn(scene),
        }
    }
}
