//! Moves walls, taking their openings and their neighbours along.

use crate::geometry::{crossing, point, vec};
use crate::{Draft, Id, Opening, Point, Refusal, Vec2, Wall, invariants};

pub const DEFAULT_THICKNESS: i32 = 100;

/// Replaces a wall. Its openings travel with it when it slides, and stay put when it stretches.
pub fn reshape(draft: &mut Draft, id: Id, new: Wall) -> Result<(), Refusal> {
    let Some(old) = draft.plan().get::<Wall>(id).cloned() else { return Ok(()) };
    draft.put(id, new.clone())?;
    if (old.from, old.to) == (new.from, new.to) {
        return Ok(());
    }
    let (before, after) = (old.rect(), new.rect());
    let slid = (vec(new.from) - vec(old.from)).abs_diff_eq(vec(new.to) - vec(old.to), 0.5);
    let reversed = before.axis.dot(after.axis) < -0.999;
    let carried: Vec<(Id, Opening)> = (draft.plan().all::<Opening>())
        .filter(|(_, opening)| opening.wall == id)
        .map(|(id, opening)| {
            let along = before.local_from_plan(vec(opening.at)).x;
            let along = match (old.from == new.from, old.to == new.to) {
                _ if slid => along,
                (true, _) => along + before.half.x - after.half.x,
                (_, true) => along - before.half.x + after.half.x,
                _ => after.local_from_plan(vec(opening.at)).x,
            };
            let swing = if reversed { opening.swing.other() } else { opening.swing };
            (
                id,
                Opening { at: point(after.plan_from_local(Vec2::new(along, 0.0))), swing, ..opening.clone() },
            )
        })
        .collect();
    carried.into_iter().try_for_each(|(id, opening)| draft.put(id, opening))
}

/// Replaces a wall and keeps it joined: walls that shared one of its ends still do, and walls that
/// ended on its side grow or shrink to meet it.
pub fn reshape_joined(draft: &mut Draft, id: Id, new: Wall) -> Result<(), Refusal> {
    let Some(old) = draft.plan().get::<Wall>(id).cloned() else { return Ok(()) };
    reshape(draft, id, new.clone())?;
    if (old.from, old.to) == (new.from, new.to) || (old.from, old.to) == (new.to, new.from) {
        return Ok(());
    }
    let (before, after) = (old.rect(), new.rect());
    let follow = |end: Point, neighbour: &Wall| {
        let along = neighbour.rect().axis;
        if end == old.from || end == old.to {
            return if end == old.from { new.from } else { new.to };
        }
        if before.distance(vec(end)) > 20.0 || along.perp_dot(after.axis).abs() < 0.2 {
            return end;
        }
        let inset = before.local_from_plan(vec(end)).y;
        let line = (after.plan_from_local(Vec2::new(0.0, inset)), after.axis);
        crossing((vec(end), along), line).map_or(end, point)
    };
    let followers: Vec<(Id, Wall)> = (draft.plan().on_level::<Wall>(old.level))
        .filter(|(other, _)| *other != id)
        .map(|(other, wall)| (other, wall, follow(wall.from, wall), follow(wall.to, wall)))
        .filter(|(_, wall, from, to)| (wall.from, wall.to) != (*from, *to))
        .map(|(other, wall, from, to)| (other, Wall { from, to, ..wall.clone() }))
        .collect();
    for (other, wall) in followers {
        let (name, length) = (format!("The length of {}, which is joined to it,", wall.name), wall.length());
        invariants::within(&name, length.round() as i32, invariants::WALL_LENGTH)?;
        reshape(draft, other, wall)?;
    }
    Ok(())
}
