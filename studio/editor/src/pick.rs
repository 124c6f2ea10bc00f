//! What is under the pointer.

use crate::Scene;
use leeway_plan::geometry::vec;
use leeway_plan::{Bounds, Class, Entity, Id, Item, Vec2, Wall};

/// What a drag takes hold of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    Whole,
    WallFrom,
    WallTo,
    Bulge,
    Turn,
}

/// The handles of the selected entity. `reach` is how near counts as on them, in millimetres.
pub fn handles(scene: &Scene, reach: f64) -> Vec<(Id, Grip, Vec2)> {
    let [id] = *scene.selection else { return Vec::new() };
    match scene.home.plan().entity(id).filter(|_| scene.home.level_of(id) == Some(scene.level)) {
        Some(Entity::Wall(wall)) => {
            let middle = wall.section(wall.length() / 2.0);
            let bulge = wall.is_solid().then(|| {
                (id, Grip::Bulge, middle.plan_from_local(Vec2::NEG_Y * (middle.half.y + 2.5 * reach)))
            });
            [(id, Grip::WallFrom, vec(wall.from)), (id, Grip::WallTo, vec(wall.to))]
                .into_iter()
                .chain(bulge)
                .collect()
        }
        Some(Entity::Item(item)) => {
            let rect = item.rect();
            // Off a corner, because the gaps are written off the middles of the sides.
            vec![(id, Grip::Turn, rect.plan_from_local(-rect.half - 1.5 * reach))]
        }
        _ => Vec::new(),
    }
}

/// Handles first; then what is right under the pointer before what is only near it, small before large.
pub fn pick(scene: &Scene, at: Vec2, reach: f64) -> Option<(Id, Grip)> {
    if let Some((id, grip, _)) =
        handles(scene, reach).into_iter().find(|(.., handle)| handle.distance(at) <= reach)
    {
        return Some((id, grip));
    }
    let (plan, floor) = (scene.home.plan(), scene.floor());
    let opening = |within| {
        floor
            .apertures
            .iter()
            .find(|aperture| aperture.rect.distance(at) <= within)
            .map(|aperture| aperture.id)
    };
    let wall = |within| {
        let distances = plan
            .on_level::<Wall>(floor.level)
            .map(|(id, wall)| (wall.nearest(at).distance(at) - f64::from(wall.thickness) / 2.0, id));
        distances
            .filter(|(distance, _)| *distance <= within)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, id)| id)
    };
    let item = |blocks: bool| {
        let under = |(_, item): &(Id, &Item)| {
            item.blocks() == blocks && item.footprint().any(|rect| rect.distance(at) <= 0.0)
        };
        let size = |(_, item): &(Id, &Item)| i64::from(item.width) * i64::from(item.depth);
        plan.items_at(floor.level).filter(under).min_by_key(size).map(|(id, _)| id)
    };
    let swing = || {
        floor
            .apertures_near(Bounds::at(at).grown(2000.0))
            .find(|door| door.swings().any(|swing| swing.contains(at)))
    };
    let id = (opening(0.0).or_else(|| item(true)).or_else(|| wall(0.0)))
        .or_else(|| opening(reach / 2.0))
        .or_else(|| wall(reach / 2.0))
        .or_else(|| swing().map(|door| door.id))
        .or_else(|| item(false))
        .or_else(|| floor.room_at(at).map(|room| room.id));
    id.map(|id| (id, Grip::Whole))
}

/// What lies wholly in a box. A room does only with all of its walls.
pub fn within(scene: &Scene, bounds: Bounds) -> Vec<Id> {
    let (home, plan) = (scene.home, scene.home.plan());
    let is_in = |id: &Id| match id.class {
        Class::Room => {
            home.room(*id).is_some_and(|room| bounds.encloses(room.shape.bounds()))
                && bounds.encloses(leeway_plan::edit::arrange::bounds(&leeway_plan::edit::arrange::gather(
                    home,
                    &[*id],
                )))
        }
        _ => bounds.encloses(home.bounds_of(*id)),
    };
    plan.design()
        .filter(|(_, entity)| plan.level_of(entity) == Some(scene.level))
        .map(|(id, _)| id)
        .filter(is_in)
        .collect()
}
