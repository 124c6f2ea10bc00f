//! Tools for storeys.

use super::trimmed;
use crate::Tool;
use crate::call::Reply;
use leeway_plan::edit::arrange::{self, Motion};
use leeway_plan::order::map_of;
use leeway_plan::{Class, Id, Level, Vec2, Wall};
use schemars::JsonSchema;
use serde::Deserialize;

/// From one level's ceiling to the floor of the next.
const SLAB: i32 = 300;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct AddLevel {
    name: Option<String>,
    /// Of its floor, above the entrance level's. Default: on top of the highest.
    elevation: Option<i32>,
    /// From floor to ceiling.
    height: Option<i32>,
    /// Start it with the outer walls of the nearest level.
    outer_walls: Option<bool>,
}

pub fn add_level() -> Tool {
    let description = "Add a storey, or a part of the home at another height. Other tools then take it as level. Join it \
        with add_item of the kind stairs, l_stairs, u_stairs, ramp or lift: a chair takes only a lift or a lawful ramp. soft_delete removes it.";
    Tool::edit("add_level", description, |edit, args: AddLevel| {
        let home = edit.draft.home()?;
        let (plan, levels) = (home.plan(), home.plan().levels());
        let top = levels.last().map_or(0, |top| plan.elevation(*top) + plan.ceiling(*top) + SLAB);
        let elevation = args.elevation.unwrap_or(top);
        let nearest = levels
            .into_iter()
            .min_by_key(|level| plan.elevation(*level).abs_diff(elevation))
            .unwrap_or(plan.entrance_level());
        let (floor, ceiling) = (home.floor_of(nearest), plan.ceiling(nearest));
        let is_outer = |wall: &Wall| {
            [0.1, 0.3, 0.5, 0.7, 0.9].into_iter().any(|share| {
                let section = wall.section(wall.length() * share);
                let beside =
                    [1.0, -1.0].map(|side| section.plan_from_local(Vec2::Y * side * (section.half.y + 40.0)));
                let is_open_air = |at: Vec2| {
                    floor.room_at(at).is_none()
                        && floor.pieces_near(leeway_plan::Bounds::at(at)).next().is_none()
                };
                beside.into_iter().any(is_open_air)
                    && beside.into_iter().any(|at| floor.room_at(at).is_some())
            })
        };
        let height = args.height.unwrap_or(ceiling);
        let outer = plan
            .on_level::<Wall>(nearest)
            .filter(|(_, wall)| args.outer_walls == Some(true) && is_outer(wall));
        let walls = map_of(outer.map(|(id, wall)| (id, Wall { height, ..wall.clone() }.into())));
        let name = edit.draft.name(
            args.name,
            if elevation < 0 { "Lower level" } else { "Upper level" },
            Class::Room,
        );
        let reply = Reply::new(format!("Added {name}, with its floor at {elevation} mm."));
        let level = edit.draft.add(Level { name, elevation, height })?;
        arrange::copy(&mut edit.draft, &walls, Motion::IDENTITY, level)?;
        Ok(reply.about(level))
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct EditLevel {
    level: Option<String>,
    /// From floor to ceiling.
    height: Option<i32>,
    /// Of its floor. The level nearest 0 is the entrance level.
    elevation: Option<i32>,
    name: Option<String>,
}

pub fn edit_level() -> Tool {
    let description = "Set a level's ceiling height or elevation, or rename it. Walls that reach the ceiling follow it, and so do stairs, ramps and lifts.";
    Tool::edit("edit_level", description, |edit, args: EditLevel| {
        let id = edit.draft.plan().find_level(args.level.as_deref())?;
        let (_, old) = edit.draft.find::<Level>(&id.to_string())?;
        let height = args.height.unwrap_or(old.height);
        let level = Level {
            name: trimmed(args.name, old.name.clone()),
            height,
            elevation: args.elevation.unwrap_or(old.elevation),
        };
        let reply = Reply::new(format!("Changed {}, whose ceiling is at {height} mm.", level.name)).about(id);
        edit.draft.put(id, level)?;
        let full_height =
            edit.draft.plan().on_level::<Wall>(id).filter(|(_, wall)| wall.height == old.height);
        let raised: Vec<(Id, Wall)> =
            full_height.map(|(id, wall)| (id, Wall { height, ..wall.clone() })).collect();
        raised.into_iter().try_for_each(|(id, wall)| edit.draft.put(id, wall))?;
        Ok(reply)
    })
}
