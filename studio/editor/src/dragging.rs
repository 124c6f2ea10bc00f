//! Moving what is there, by the pointer or the arrow keys.

use crate::gesture::{action, is_room};
use crate::{Action, Editor, Grip, Scene, snap};
use leeway_plan::geometry::{point, tidy_degrees, vec};
use leeway_plan::{Entity, Id, Opening, Vec2, Wall};
use serde_json::json;

fn slide_wall(id: Id, wall: &Wall, by: Vec2) -> Option<Action> {
    let [from, to] = [wall.from, wall.to].map(|end| point(vec(end) + vec(point(by))));
    action("edit_wall", json!({"wall": id, "from": from, "to": to}))
}

fn slide_opening(scene: &Scene, id: Id, opening: &Opening, towards: Vec2, step: f64) -> Option<Action> {
    let wall = scene.home.plan().get::<Wall>(opening.wall)?;
    let (now, half) =
        (wall.along(vec(opening.at)), (f64::from(opening.width) / 2.0).min(wall.length() / 2.0));
    let along = (now + snap::rounded(wall.along(towards) - now, step)).clamp(half, wall.length() - half);
    action("edit_opening", json!({"opening": id, "at": point(wall.section(along).centre)}))
}

/// Moves the selection by an exact amount.
pub(crate) fn nudge(scene: &Scene, by: Vec2) -> Option<Action> {
    match (scene.selection, scene.home.plan().entity(*scene.selection.first()?)) {
        (&[id], Some(Entity::Wall(wall))) => slide_wall(id, wall, by),
        (&[id], Some(Entity::Opening(opening))) => {
            slide_opening(scene, id, opening, vec(opening.at) + by, 1.0)
        }
        _ => action("arrange", json!({"entities": scene.selection, "move_by": point(by)})),
    }
}

impl Editor {
    pub(crate) fn dragged(&self, scene: &Scene) -> Option<Action> {
        let (press, at) = (self.press.filter(|press| press.dragging)?, self.pointer()?);
        let ((id, grip), moved, reach) =
            (press.held.filter(|(id, _)| !is_room(*id))?, at - press.at, self.reach());
        let step = snap::step(scene, reach);
        match (scene.home.plan().entity(id)?, grip) {
            _ if scene.selection.len() > 1 && scene.selection.contains(&id) => {
                nudge(scene, moved.map(|by| snap::rounded(by, step)))
            }
            (Entity::Item(item), Grip::Turn) => {
                let arm = at - vec(item.at);
                let facing = item.rotation + (arm - moved).angle_to(arm).to_degrees();
                action(
                    "edit_item",
                    json!({"item": id, "rotation": tidy_degrees(snap::rounded(facing, if scene.exact { 1.0 } else { 15.0 }))}),
                )
            }
            (Entity::Item(item), _) => {
                let placed = snap::item(scene, Some(id), item, vec(item.at) + moved, false, reach);
                action("edit_item", json!({"item": id, "at": placed.at, "rotation": placed.rotation}))
            }
            (Entity::Wall(_), Grip::WallFrom) => {
                action("edit_wall", json!({"wall": id, "from": point(self.target(scene)?.at)}))
            }
            (Entity::Wall(_), Grip::WallTo) => {
                action("edit_wall", json!({"wall": id, "to": point(self.target(scene)?.at)}))
            }
            (Entity::Wall(wall), Grip::Bulge) => {
                let chord = wall.rect();
                let bulge = snap::rounded(f64::from(wall.bulge) + moved.dot(chord.axis.perp()), step)
                    .clamp(-chord.half.x, chord.half.x);
                action(
                    "edit_wall",
                    json!({"wall": id, "bulge": if bulge.abs() < reach && !scene.exact { 0 } else { bulge as i32 }}),
                )
            }
            (Entity::Wall(wall), _) => {
                let across = wall.rect().axis.perp();
                slide_wall(id, wall, across * snap::wall_shift(scene, id, wall, moved.dot(across), reach))
            }
            (Entity::Opening(opening), _) => {
                slide_opening(scene, id, opening, vec(opening.at) + moved, step.min(10.0))
            }
            _ => None,
        }
    }
}
