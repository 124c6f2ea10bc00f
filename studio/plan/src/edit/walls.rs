//! Moves walls, taking their openings and their neighbours along.

use crate::Order;
use crate::geometry::{crossing, point, vec};
use crate::{Class, Code, Draft, Id, Opening, Point, Refusal, Vec2, Wall, invariants};

pub const DEFAULT_THICKNESS: i32 = 100;
const STUB: f64 = 500.0;

pub fn openings_of(draft: &Draft, wall: Id) -> Vec<(Id, Opening)> {
    draft
        .plan()
        .all::<Opening>()
        .filter(|(_, opening)| opening.wall == wall)
        .map(|(id, opening)| (id, opening.clone()))
        .collect()
}

/// Replaces a wall. Its openings travel with it when it slides, and stay put when it stretches.
pub fn reshape(draft: &mut Draft, id: Id, new: Wall) -> Result<(), Refusal> {
    let Some(old) = draft.plan().get::<Wall>(id).cloned() else { return Ok(()) };
    draft.put(id, new.clone())?;
    if (old.from, old.to, old.bulge) == (new.from, new.to, new.bulge) {
        return Ok(());
    }
    let slid = (vec(new.from) - vec(old.from)).abs_diff_eq(vec(new.to) - vec(old.to), 0.5);
    let reversed = old.rect().axis.dot(new.rect().axis) < -0.999;
    let carry = |opening: &Opening| {
        let along = old.along(vec(opening.at));
        let along = match (old.from == new.from, old.to == new.to) {
            _ if slid => along * new.length() / old.length(),
            (true, _) => along,
            (_, true) => along - old.length() + new.length(),
            _ => new.along(vec(opening.at)),
        };
        // A wall that shrinks past an opening pushes it along, so that none is left standing in the air.
        let half = (f64::from(opening.width) / 2.0).min(new.length() / 2.0);
        let was_inside = (half..=old.length() - half).contains(&old.along(vec(opening.at)));
        let along = if was_inside { along.clamp(half, new.length() - half) } else { along };
        let swing = if reversed { opening.swing.other() } else { opening.swing };
        Opening { at: point(new.section(along).centre), swing, ..opening.clone() }
    };
    let carried: Vec<(Id, Opening)> =
        openings_of(draft, id).into_iter().map(|(id, opening)| (id, carry(&opening))).collect();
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
        if old.bulge != 0 || before.distance(vec(end)) > 20.0 || along.perp_dot(after.axis).abs() < 0.2 {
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

/// Cuts a wall in two at the point nearest `at`, and gives the second half's id.
pub fn split(draft: &mut Draft, id: Id, wall: &Wall, at: Vec2) -> Result<Id, Refusal> {
    let (length, along) = (wall.length(), wall.along(at).clamp(0.0, wall.length()));
    let openings = openings_of(draft, id);
    let off = |opening: &Opening| wall.along(vec(opening.at)) - along;
    if let Some((_, opening)) =
        openings.iter().find(|(_, opening)| off(opening).abs() + 0.5 < f64::from(opening.width) / 2.0)
    {
        return Err(Refusal::new(
            Code::DoesNotFit,
            format!("That would cut through {}.", opening.name),
            "Split the wall to one side of it.",
        ));
    }
    let part = |from: Point, to: Point, middle: f64| {
        let straight = Wall { from, to, ..wall.clone() };
        let bulge = straight.rect().local_from_plan(wall.section(middle).centre).y.round() as i32;
        Wall { bulge: if wall.bulge == 0 { 0 } else { bulge }, ..straight }
    };
    let cut = point(wall.section(along).centre);
    draft.put(id, part(wall.from, cut, along / 2.0))?;
    let name = draft.name(None, &crate::words::title(&crate::words::word(wall.kind)), Class::Wall);
    let second = draft.add(Wall { name, ..part(cut, wall.to, f64::midpoint(along, length)) })?;
    for (id, opening) in openings.into_iter().filter(|(_, opening)| off(opening) > 0.0) {
        draft.put(id, Opening { wall: second, ..opening })?;
    }
    Ok(second)
}

/// Makes one wall of two that lie in line, or carries two that do not on to their corner.
/// Says whether they became one.
pub fn join(draft: &mut Draft, [(id, one), (other_id, other)]: [(Id, Wall); 2]) -> Result<bool, Refusal> {
    let refuse = |why: &str| {
        Err(Refusal::invalid(
            format!("{} and {} {why}.", one.name, other.name),
            "Move their ends with edit_wall.",
        ))
    };
    if id == other_id || one.level != other.level || (one.bulge, other.bulge) != (0, 0) {
        return refuse("are not two straight walls of one level");
    }
    let (frame, ends) = (one.rect(), [one.from, one.to, other.from, other.to]);
    if ends.iter().all(|end| frame.local_from_plan(vec(*end)).y.abs() <= 1.5) {
        if (one.kind, one.thickness, one.height) != (other.kind, other.thickness, other.height) {
            return refuse("differ in thickness or height");
        }
        let mut ends = ends;
        ends.order_by_key(|end| one.along(vec(*end)) as i64);
        let source =
            if draft.plan().doubt(other_id) > draft.plan().doubt(id) { other.source } else { one.source };
        draft.put(id, Wall { from: ends[0], to: ends[3], source, ..one })?;
        for (each, opening) in openings_of(draft, other_id) {
            let swing =
                if other.rect().axis.dot(frame.axis) < 0.0 { opening.swing.other() } else { opening.swing };
            draft.put(each, Opening { wall: id, swing, ..opening })?;
        }
        super::trash::put_in(draft, &[other_id]);
        return Ok(true);
    }
    let Some(corner) =
        crossing((frame.centre, frame.axis), (other.rect().centre, other.rect().axis)).map(point)
    else {
        return refuse("run side by side, and never meet");
    };
    for (id, wall) in [(id, one), (other_id, other)] {
        let along = wall.along(vec(corner));
        // Only a stub is trimmed off. A wall that runs well past the corner makes a T.
        if along.min(wall.length() - along) > STUB {
            continue;
        }
        let is_nearer_from = along < wall.length() / 2.0;
        reshape(
            draft,
            id,
            if is_nearer_from { Wall { from: corner, ..wall } } else { Wall { to: corner, ..wall } },
        )?;
    }
    Ok(false)
}
