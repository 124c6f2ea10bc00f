//! The editor's tools. A gesture ends in one tool call, and so is one step to undo, or in nothing.

use crate::Camera;
use crate::pick::{Grip, pick};
use crate::snap::{self, Snapped};
use leeway_plan::edit::openings::host;
use leeway_plan::edit::walls::DEFAULT_THICKNESS;
use leeway_plan::geometry::{point, tidy_degrees, vec};
use leeway_plan::{Bounds, Class, Entity, Home, Id, Item, OpeningKind, Vec2, Wall, WallKind};
use serde_json::{Value, json};

/// How near the pointer must be to a thing, in pixels.
const REACH: f64 = 9.0;
/// How far it must move before a press is a drag.
const DRAG: f64 = 4.0;

/// What the pointer is over.
pub struct Scene<'a> {
    pub home: &'a Home,
    pub selection: &'a [Id],
    /// Snapping is off.
    pub exact: bool,
}

/// A tool call to make.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub tool: &'static str,
    pub args: Value,
}

fn action(tool: &'static str, args: Value) -> Option<Action> {
    Some(Action { tool, args })
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    Wall(WallKind),
    Room,
    Opening(OpeningKind),
    /// Places this item, or the product that it holds.
    Place(Box<Item>),
    /// Marks a known distance on the picture.
    Scale,
}

/// A press that has not been released.
#[derive(Clone, Copy, Debug)]
struct Press {
    pixel: Vec2,
    at: Vec2,
    held: Option<(Id, Grip)>,
    dragging: bool,
    /// It set `anchor`, so only a drag lets its release finish the shape.
    anchored: bool,
}

#[derive(Clone, Debug)]
pub struct Editor {
    pub camera: Camera,
    /// Of the walls that it draws.
    pub thickness: i32,
    /// The two points that the scale tool has marked, waiting for their true distance.
    pub measured: Option<[Vec2; 2]>,
    tool: Tool,
    pointer: Option<Vec2>,
    press: Option<Press>,
    /// Where the shape being drawn starts, and where its chain of walls began.
    anchor: Option<(Vec2, Vec2)>,
}

impl Default for Editor {
    fn default() -> Self {
        let (camera, tool) = Default::default();
        Self {
            camera,
            thickness: DEFAULT_THICKNESS,
            measured: None,
            tool,
            pointer: None,
            press: None,
            anchor: None,
        }
    }
}

impl Editor {
    pub fn tool(&self) -> &Tool {
        &self.tool
    }

    pub fn choose(&mut self, tool: Tool) {
        (self.tool, self.press, self.anchor, self.measured) = (tool, None, None, None);
    }

    /// In millimetres on the plan.
    pub fn reach(&self) -> f64 {
        REACH / self.camera.scale
    }

    /// Where the shape being drawn starts.
    pub fn anchor(&self) -> Option<Vec2> {
        self.anchor.map(|(anchor, _)| anchor)
    }

    pub fn is_pressed(&self) -> bool {
        self.press.is_some()
    }

    /// What a click would select.
    pub fn hovered(&self, scene: &Scene) -> Option<Id> {
        let at = self
            .camera
            .plan_from_screen(self.pointer.filter(|_| self.tool == Tool::Select && self.press.is_none())?);
        pick(scene, at, self.reach()).map(|(id, _)| id)
    }

    /// Steps back once: out of the gesture, then the tool, then the selection.
    pub fn escape(&mut self, scene: &Scene) -> Option<Action> {
        if self.press.take().is_some() | self.anchor.take().is_some() | self.measured.take().is_some() {
            return None;
        }
        let deselects = std::mem::take(&mut self.tool) == Tool::Select && !scene.selection.is_empty();
        action("select", json!({"entities": []})).filter(|_| deselects)
    }

    /// Turns what is being placed, or else the selected item.
    pub fn turn(&mut self, scene: &Scene, degrees: f64) -> Option<Action> {
        if let Tool::Place(item) = &mut self.tool {
            item.rotation = tidy_degrees(item.rotation + degrees);
            return None;
        }
        let [id] = *scene.selection else { return None };
        action(
            "edit_item",
            json!({"item": id, "rotation": scene.home.plan().get::<Item>(id)?.rotation + degrees}),
        )
    }

    /// `None` when the pointer has left the plan.
    pub fn moved(&mut self, pixel: Option<Vec2>) {
        let last = std::mem::replace(&mut self.pointer, pixel);
        let (Some(press), Some(pixel)) = (&mut self.press, pixel) else { return };
        let last = if press.dragging { last.unwrap_or(pixel) } else { press.pixel };
        press.dragging |= press.pixel.distance(pixel) > DRAG;
        let on_floor = press.held.is_none_or(|(id, _)| matches!(id.class, Class::Room | Class::UnnamedRoom));
        if press.dragging && on_floor && self.tool == Tool::Select {
            self.camera.pan(pixel - last);
        }
    }

    pub fn pressed(&mut self, scene: &Scene, pixel: Vec2) -> Option<Action> {
        self.pointer = Some(pixel);
        let at = self.camera.plan_from_screen(pixel);
        let anchored = self.anchor.is_none() && matches!(self.tool, Tool::Wall(_) | Tool::Room | Tool::Scale);
        if anchored {
            (self.anchor, self.measured) = (self.target(scene).map(|target| (target.at, target.at)), None);
        }
        let held = pick(scene, at, self.reach()).filter(|_| self.tool == Tool::Select);
        self.press = Some(Press { pixel, at, held, dragging: false, anchored });
        // A room is selected on release, since a drag across its floor pans.
        let (id, _) = held.filter(|(id, _)| {
            !matches!(id.class, Class::Room | Class::UnnamedRoom) && scene.selection != [*id]
        })?;
        action("select", json!({"entities": [id]}))
    }

    pub fn released(&mut self, scene: &Scene) -> Option<Action> {
        let (pending, end) = (self.pending(scene), self.target(scene).map(|target| target.at));
        let press = self.press.take()?;
        if press.anchored && !press.dragging {
            return None;
        }
        match self.tool {
            Tool::Select if !press.dragging => {
                let chosen: Vec<Id> = press.held.map(|(id, _)| id).into_iter().collect();
                return action("select", json!({"entities": chosen})).filter(|_| chosen != scene.selection);
            }
            Tool::Wall(_) => {
                // A chain goes on until it closes or the same point is clicked twice. A drag draws one wall.
                let goes_on = |(end, (_, first)): &(Vec2, (Vec2, Vec2))| {
                    pending.is_some() && !press.anchored && end.distance(*first) > 1.0
                };
                self.anchor = end.zip(self.anchor).filter(goes_on).map(|(end, (_, first))| (end, first));
            }
            Tool::Scale => self.measured = self.anchor.take().zip(end).map(|((from, _), to)| [from, to]),
            Tool::Room => self.anchor = None,
            Tool::Place(_) => self.tool = Tool::Select,
            Tool::Select | Tool::Opening(_) => {}
        }
        pending
    }

    /// Where the pointer would put a corner, with the guides that say why.
    pub fn target(&self, scene: &Scene) -> Option<Snapped> {
        let (at, reach) = (self.camera.plan_from_screen(self.pointer?), self.reach());
        match (&self.tool, self.press) {
            (Tool::Wall(_), _) => Some(snap::wall_end(scene, at, self.anchor(), None, reach)),
            (Tool::Room, _) => Some(snap::wall_end(scene, at, None, None, reach)),
            (Tool::Scale, _) => Some(Snapped { at, guides: Vec::new() }),
            (
                Tool::Select,
                Some(Press {
                    held: Some((id, grip @ (Grip::WallFrom | Grip::WallTo))), dragging: true, ..
                }),
            ) => {
                let wall = scene.home.plan().get::<Wall>(id)?;
                let [moving, fixed] =
                    if grip == Grip::WallFrom { [wall.from, wall.to] } else { [wall.to, wall.from] };
                Some(snap::wall_end(scene, at, Some(vec(fixed)), Some(vec(moving)), reach))
            }
            _ => None,
        }
    }

    /// The call that finishing the gesture now would make. The view previews it.
    pub fn pending(&self, scene: &Scene) -> Option<Action> {
        let (at, reach) = (self.camera.plan_from_screen(self.pointer?), self.reach());
        match &self.tool {
            Tool::Select => self.dragged(scene, at),
            Tool::Scale => None,
            Tool::Wall(kind) => {
                let (from, to) = (self.anchor()?, self.target(scene)?.at);
                let args =
                    json!({"from": point(from), "to": point(to), "thickness": self.thickness, "kind": kind});
                action("add_wall", args).filter(|_| from.distance(to) >= reach.max(50.0))
            }
            Tool::Room => {
                // The corners are those of the walls' centre lines, so that they snap to other walls.
                let inside = Bounds::of([self.anchor()?, self.target(scene)?.at])
                    .grown(-f64::from(self.thickness) / 2.0);
                let [width, depth] = point(inside.size());
                let args = json!({"at": point(inside.centre()), "width": width, "depth": depth, "thickness": self.thickness});
                action("add_room", args).filter(|_| width.min(depth) >= 300)
            }
            Tool::Opening(kind) => {
                let (plan, press) = (scene.home.plan(), self.press.filter(|press| press.dragging));
                let start = press.map_or(at, |press| press.at);
                let rect = plan.get::<Wall>(host(plan, plan.entrance_level(), point(start)).ok()?.0)?.rect();
                let [from, to] = [start, at].map(|end| {
                    snap::rounded(rect.local_from_plan(end).x, snap::step(scene, reach).min(10.0))
                });
                let mut args = json!({"kind": kind, "at": point(rect.plan_from_local(Vec2::new((from + to) / 2.0, 0.0)))});
                // Dragged from jamb to jamb, it takes that width, with its hinge where the drag began.
                if (to - from).abs() >= 300.0 {
                    (args["width"], args["hinge_near"]) =
                        (json!((to - from).abs() as i32), json!(point(start)));
                }
                if *kind == OpeningKind::Door && rect.local_from_plan(at).y.abs() > rect.half.y {
                    args["opens_into"] = json!(point(at));
                }
                action("add_opening", args)
            }
            Tool::Place(item) => {
                let Item { at, rotation, kind, product, .. } = snap::item(scene, None, item, at, true, reach);
                match product {
                    Some(product) => action(
                        "place_supplier_product",
                        json!({"sku": product.sku, "at": at, "rotation": rotation}),
                    ),
                    None => action("add_item", json!({"kind": kind, "at": at, "rotation": rotation})),
                }
            }
        }
    }

    /// The item that is about to be placed, where it would go.
    pub fn carried(&self, scene: &Scene) -> Option<Item> {
        let Tool::Place(item) = &self.tool else { return None };
        Some(snap::item(scene, None, item, self.camera.plan_from_screen(self.pointer?), true, self.reach()))
    }

    fn dragged(&self, scene: &Scene, at: Vec2) -> Option<Action> {
        let press = self.press.filter(|press| press.dragging)?;
        let ((id, grip), moved, reach) = (press.held?, at - press.at, self.reach());
        let step = snap::step(scene, reach);
        match (scene.home.plan().entity(id)?, grip) {
            (Entity::Item(item), Grip::Turn) => {
                let facing = (at - vec(item.at)).to_angle().to_degrees() + 90.0;
                action(
                    "edit_item",
                    json!({"item": id, "rotation": tidy_degrees(snap::rounded(facing, if scene.exact { 1.0 } else { 15.0 }))}),
                )
            }
            (Entity::Item(item), _) => action(
                "edit_item",
                json!({"item": id, "at": snap::item(scene, Some(id), item, vec(item.at) + moved, false, reach).at}),
            ),
            (Entity::Wall(_), Grip::WallFrom) => {
                action("edit_wall", json!({"wall": id, "from": point(self.target(scene)?.at)}))
            }
            (Entity::Wall(_), Grip::WallTo) => {
                action("edit_wall", json!({"wall": id, "to": point(self.target(scene)?.at)}))
            }
            (Entity::Wall(wall), _) => {
                let across = wall.rect().axis.perp();
                let shift = vec(point(across * snap::rounded(moved.dot(across), step)));
                action(
                    "edit_wall",
                    json!({"wall": id, "from": point(vec(wall.from) + shift), "to": point(vec(wall.to) + shift)}),
                )
            }
            (Entity::Opening(opening), _) => {
                let rect = scene.home.plan().get::<Wall>(opening.wall)?.rect();
                let along = rect.local_from_plan(vec(opening.at)).x
                    + snap::rounded(moved.dot(rect.axis), step.min(10.0));
                let slack = (rect.half.x - f64::from(opening.width) / 2.0).max(0.0);
                action(
                    "edit_opening",
                    json!({"opening": id, "at": point(rect.plan_from_local(Vec2::new(along.clamp(-slack, slack), 0.0)))}),
                )
            }
            _ => None,
        }
    }

    /// Sets the picture's scale from the marked points.
    pub fn calibrate(&mut self, scene: &Scene, length: i32) -> Option<Action> {
        let plan = scene.home.plan();
        let (_, picture) = plan.underlay(plan.entrance_level())?;
        let [from, to] = self.measured?.map(|end| picture.fraction_from_plan(end).to_array());
        action("calibrate_underlay", json!({"from": from, "to": to, "length": length}))
    }
}
