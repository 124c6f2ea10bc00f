//! What the drawing tools make of the pointer and of what is typed.

use crate::gesture::action;
use crate::snap::{self, Lines, Snapped};
use crate::{Action, Editor, Grip, Scene, Tool};
use leeway_plan::edit::openings::host;
use leeway_plan::geometry::{direction, point, point_towards, vec};
use leeway_plan::{Bounds, Item, OpeningKind, Polygon, Vec2, Wall};
use serde_json::json;

impl Editor {
    /// Where the pointer would put a corner, with the guides that say why.
    pub fn target(&self, scene: &Scene) -> Option<Snapped> {
        let (at, reach) = (self.pointer()?, self.reach());
        let corner = |lines| {
            let closes =
                self.chain.first().filter(|first| self.chain.len() > 2 && first.distance(at) <= reach);
            let snapped = closes.map_or_else(
                || snap::corner(scene, at, &self.chain, lines, reach),
                |first| Snapped::named(*first, "Close"),
            );
            self.anchor().and_then(|anchor| self.typed_end(scene, anchor, snapped.at)).unwrap_or(snapped)
        };
        match (&self.tool, self.press.filter(|press| press.dragging).and_then(|press| press.held)) {
            (Tool::Wall(_), _) => Some(corner(Lines::Centres(None))),
            (Tool::Outline | Tool::Tape, _) => Some(corner(Lines::Faces)),
            (Tool::Room | Tool::Scale, _) => Some(Snapped::at(at)),
            (Tool::Select, Some((id, grip @ (Grip::WallFrom | Grip::WallTo)))) => {
                let wall = scene.home.plan().get::<Wall>(id)?;
                let [moving, fixed] =
                    if grip == Grip::WallFrom { [wall.from, wall.to] } else { [wall.to, wall.from] }.map(vec);
                Some(snap::corner(scene, at, &[fixed], Lines::Centres(Some(moving)), reach))
            }
            _ => None,
        }
    }

    /// What is not typed comes from the pointer.
    fn typed_end(&self, scene: &Scene, anchor: Vec2, pointed: Vec2) -> Option<Snapped> {
        let [length, angle] = self.typed(scene).ok().filter(|typed| *typed != [None; 2])?;
        let along = angle.map_or((pointed - anchor).normalize_or(Vec2::X), direction);
        Some(Snapped::at(vec(point_towards(
            point(anchor),
            along,
            length.unwrap_or(anchor.distance(pointed)),
        ))))
    }

    /// The inside of the room being drawn. With both sizes typed it needs no first corner.
    fn room(&self, scene: &Scene) -> Option<Bounds> {
        let (at, typed, reach) = (self.pointer()?, self.typed(scene).ok()?, self.reach());
        let anchor = self.anchor().or((!typed.contains(&None)).then_some(at))?;
        let towards = |way: Vec2| {
            let sides = [0, 1].map(|axis| {
                let near = snap::room_side(scene, anchor, axis, way[axis], 0.0, reach);
                [
                    near,
                    typed[axis].map_or_else(
                        || snap::room_side(scene, at, axis, -way[axis], near, reach),
                        |size| near + size * way[axis],
                    ),
                ]
            });
            Bounds::of([0, 1].map(|end| Vec2::new(sides[0][end], sides[1][end])))
        };
        // Where the pointer does not say which way it goes, it goes where there is room.
        let (floor, moved) = (scene.floor(), at - anchor);
        let suits = |way: &Vec2| {
            [0, 1].into_iter().all(|axis| moved[axis].abs() < reach || moved[axis] * way[axis] > 0.0)
        };
        let crossed = |inside: &Bounds| {
            floor.pieces_near(inside.grown(-2.0)).count() * 2
                + usize::from(floor.room_at(inside.centre()).is_some())
        };
        [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]
            .map(Vec2::from)
            .into_iter()
            .filter(suits)
            .map(towards)
            .min_by_key(crossed)
    }

    fn opening(&self, scene: &Scene, kind: OpeningKind, at: Vec2) -> Option<Action> {
        let (plan, start) =
            (scene.home.plan(), self.press.filter(|press| press.dragging).map_or(at, |press| press.at));
        let wall = plan.get::<Wall>(host(plan, scene.level, point(start)).ok()?.0)?;
        let [from, to] =
            [start, at].map(|end| snap::rounded(wall.along(end), snap::step(scene, self.reach()).min(10.0)));
        let section = wall.section(f64::midpoint(from, to));
        let mut args = json!({"kind": kind, "at": point(section.centre), "level": scene.level});
        match self.typed(scene).ok()? {
            [Some(clear), _] => args["clear_width"] = json!(clear as i32),
            // Dragged from jamb to jamb, it takes that width, with its hinge where the drag began.
            _ if (to - from).abs() >= 300.0 => {
                (args["width"], args["hinge_near"]) = (json!((to - from).abs() as i32), json!(point(start)))
            }
            _ => {}
        }
        if kind == OpeningKind::Door {
            args["style"] = json!(self.door_style);
            if section.local_from_plan(at).y.abs() > section.half.y {
                args["opens_into"] = json!(point(at));
            }
        }
        action("add_opening", args)
    }

    fn add_room(&self, scene: &Scene, corners: &[Vec2]) -> Option<Action> {
        let corners: Vec<_> = corners.iter().copied().map(point).collect();
        action("add_room", json!({"corners": corners, "thickness": self.thickness, "level": scene.level}))
    }

    /// The room that the corners so far would make.
    pub(crate) fn closed(&self, scene: &Scene) -> Option<Action> {
        let area = Polygon { rings: vec![self.chain.clone()] }.area().abs();
        self.add_room(scene, &self.chain).filter(|_| self.tool == Tool::Outline && area > 0.0)
    }

    pub(crate) fn drawn(&self, scene: &Scene) -> Option<Action> {
        let at = self.pointer()?;
        match &self.tool {
            Tool::Wall(kind) => {
                let (from, to) = (self.anchor()?, self.target(scene)?.at);
                let args = json!({"from": point(from), "to": point(to), "thickness": self.thickness, "kind": kind, "level": scene.level});
                action("add_wall", args)
                    .filter(|_| self.entry.is_some() || from.distance(to) >= self.reach().max(50.0))
            }
            Tool::Room => self.add_room(
                scene,
                &self
                    .room(scene)
                    .filter(|inside| self.entry.is_some() || inside.size().min_element() >= 300.0)?
                    .corners(),
            ),
            Tool::Outline => self.closed(scene).filter(|_| {
                self.target(scene)
                    .zip(self.chain.first())
                    .is_some_and(|(end, first)| end.at.distance(*first) < 1.0)
            }),
            Tool::Opening(kind) => self.opening(scene, *kind, at),
            Tool::Place(_) => {
                let Item { at, rotation, kind, product, height, .. } = self.carried(scene)?;
                let mut args = json!({"at": at, "rotation": rotation, "level": scene.level});
                match product {
                    Some(product) => args["sku"] = json!(product.sku),
                    None => (args["kind"], args["height"]) = (json!(kind), json!(height)),
                }
                action(if args["sku"].is_null() { "add_item" } else { "place_supplier_product" }, args)
            }
            Tool::Select | Tool::Pan | Tool::Tape | Tool::Scale => None,
        }
    }

    /// A click, or Enter, with a drawing tool. With `goes_on`, a wall's end starts the next.
    pub(crate) fn set_down(&mut self, scene: &Scene, goes_on: bool) -> Option<Action> {
        if let (Err(why), Some(entry)) = (self.typed(scene), &mut self.entry) {
            entry.fault = Some(why);
            return None;
        }
        let (call, end) = (self.drawn(scene), self.target(scene).map(|target| target.at).or(self.pointer())?);
        let is_new = |chain: &[Vec2]| {
            [chain.first(), chain.last()].into_iter().flatten().all(|corner| corner.distance(end) > 1.0)
        };
        match self.tool {
            // A chain goes on until it closes, or the same point is clicked twice.
            Tool::Wall(_) if call.is_some() && goes_on && is_new(&self.chain) => self.chain.push(end),
            Tool::Outline if call.is_none() && is_new(&self.chain) => self.chain.push(end),
            Tool::Outline if call.is_none() => {}
            Tool::Tape | Tool::Scale => self.measured = self.chain.pop().map(|from| [from, end]),
            Tool::Place(_) => self.tool = Tool::Select,
            _ => self.chain.clear(),
        }
        // The next side is aimed from the corner that was typed, wherever the pointer was.
        if self.entry.take().is_some() && !self.chain.is_empty() {
            self.pointer = Some(self.camera.screen_from_plan(end));
        }
        call
    }

    /// The item that is about to be placed, where it would go.
    pub fn carried(&self, scene: &Scene) -> Option<Item> {
        let Tool::Place(item) = &self.tool else { return None };
        Some(snap::item(
            scene,
            None,
            &Item { level: scene.level, ..(**item).clone() },
            self.pointer()?,
            true,
            self.reach(),
        ))
    }

    /// Sets the picture's scale from the marked points.
    pub fn calibrate(&mut self, scene: &Scene, length: i32) -> Option<Action> {
        let (_, picture) = scene.home.plan().underlay(scene.level)?;
        let [from, to] = self.measured?.map(|end| picture.fraction_from_plan(end).to_array());
        action("calibrate_underlay", json!({"from": from, "to": to, "length": length, "level": scene.level}))
    }
}
