//! Moves, turns, mirrors and copies several things as one, and stretches a level.

use super::{openings, walls};
use crate::geometry::{direction, point, tidy_degrees, vec};
use crate::order::{map_of, set_of};
use crate::{
    Anchor, Bounds, Class, Draft, Entity, Home, Id, Item, Note, Opening, Point, Refusal, Vec2, Wall,
};
use glam::DAffine2;
use std::collections::{BTreeMap, BTreeSet};

pub type Motion = DAffine2;
/// Entities by the ids that they have, or had where they were copied.
pub type Things = BTreeMap<Id, Entity>;

/// What a selection stands for. A wall brings its openings, and a room its walls and what stands in it.
pub fn gather(home: &Home, ids: &[Id]) -> Things {
    let (plan, mut chosen): (_, BTreeSet<Id>) = (home.plan(), set_of(ids.iter().copied()));
    for room in ids.iter().filter_map(|id| home.room(*id)) {
        let (floor, near) = (home.floor_of(room.level), room.shape.bounds().grown(5.0));
        let bounds_it = |outline: &crate::Convex| {
            room.shape.edges().any(|(a, b)| {
                let probe = crate::geometry::nearest_on_segment(
                    outline.bounds().centre(),
                    a.lerp(b, 0.02),
                    b.lerp(a, 0.02),
                );
                outline.distance(probe) < 0.6
            })
        };
        chosen.extend(
            floor.pieces_near(near).filter(|piece| bounds_it(&piece.outline)).map(|piece| piece.wall),
        );
        chosen.extend(
            plan.on_level::<Item>(room.level)
                .filter(|(_, item)| room.shape.contains(vec(item.at)))
                .map(|(id, _)| id),
        );
    }
    let in_a_wall =
        |entity: &Entity| matches!(entity, Entity::Opening(opening) if chosen.contains(&opening.wall));
    let placed = plan.design().chain(plan.of_class(Class::Note));
    let mut things = map_of(
        placed
            .filter(|(id, entity)| chosen.contains(id) || in_a_wall(entity))
            .map(|(id, entity)| (id, entity.clone())),
    );
    let corners: Vec<Vec2> =
        ids.iter().filter_map(|id| home.room(*id)).flat_map(|room| room.shape.outer().to_vec()).collect();
    let brought = chosen
        .iter()
        .filter(|id| !ids.contains(id))
        .filter_map(|id| Some((*id, plan.get::<Wall>(*id).filter(|wall| wall.bulge == 0)?)));
    for (id, wall) in brought {
        // A wall that runs on past the rooms comes only as far as they do.
        let (length, extent) =
            (wall.length(), Bounds::of(corners.iter().map(|corner| Vec2::X * wall.along(*corner))));
        let [start, end] = [(extent.min.x, 0.0), (extent.max.x, length)].map(|(face, own)| {
            if (face - own).abs() < 600.0 {
                own
            } else {
                (face + 50.0_f64.copysign(own - face)).clamp(0.0, length)
            }
        });
        things.retain(|_, entity| !matches!(entity, Entity::Opening(opening) if opening.wall == id && (start, end) != (0.0, length) && !(start..=end).contains(&wall.along(vec(opening.at)))));
        things.insert(
            id,
            Wall {
                from: point(wall.section(start).centre),
                to: point(wall.section(end).centre),
                ..wall.clone()
            }
            .into(),
        );
    }
    things
}

pub fn bounds(things: &Things) -> Bounds {
    things.values().map(Entity::bounds).fold(Bounds::EMPTY, Bounds::join)
}

fn moved(entity: &Entity, motion: Motion) -> Entity {
    let (to, flips) =
        (|at: Point| point(motion.transform_point2(vec(at))), motion.matrix2.determinant() < 0.0);
    match entity.clone() {
        Entity::Wall(wall) => Wall {
            from: to(wall.from),
            to: to(wall.to),
            bulge: if flips { -wall.bulge } else { wall.bulge },
            ..wall
        }
        .into(),
        Entity::Opening(opening) => {
            let [swing, hinge] =
                [opening.swing, opening.hinge].map(|side| if flips { side.other() } else { side });
            Opening { at: to(opening.at), swing, hinge, ..opening }.into()
        }
        Entity::Item(item) => {
            let back = motion.transform_vector2(direction(item.rotation).perp());
            // A product is sold one way round.
            let mirrored = item.mirrored != (flips && item.product.is_none());
            Item {
                at: to(item.at),
                rotation: tidy_degrees(back.to_angle().to_degrees() - 90.0),
                mirrored,
                ..item
            }
            .into()
        }
        Entity::Room(anchor) => Anchor { at: to(anchor.at), ..anchor }.into(),
        Entity::Note(note) => Note { at: to(note.at), ..note }.into(),
        other => other,
    }
}

/// Other walls that shared an end with these still do.
pub fn shift(draft: &mut Draft, things: &Things, motion: Motion) -> Result<(), Refusal> {
    let mut corners = BTreeMap::new();
    for (id, entity) in things {
        if matches!(entity, Entity::Wall(part) if draft.plan().get::<Wall>(*id).is_some_and(|whole| (whole.length() - part.length()).abs() > 2.0))
        {
            let message = format!("{} runs on past that room, and other rooms need it.", entity.name());
            return Err(Refusal::new(
                crate::Code::DoesNotFit,
                message,
                "Select those rooms too, or split the wall first, or move single walls.",
            ));
        }
        let mut new = moved(entity, motion);
        match (entity, &mut new) {
            (Entity::Wall(old), Entity::Wall(new)) => {
                corners.extend([((old.level, old.from), new.from), ((old.level, old.to), new.to)])
            }
            // Without its wall, an opening can only slide along it.
            (Entity::Opening(old), Entity::Opening(new)) if !things.contains_key(&old.wall) => {
                new.at = draft
                    .plan()
                    .get::<Wall>(old.wall)
                    .map_or(old.at, |wall| point(wall.nearest(vec(new.at))));
            }
            _ => {}
        }
        draft.put(*id, new)?;
    }
    let follow = |(id, wall): (Id, &Wall)| {
        let [from, to] =
            [wall.from, wall.to].map(|end| corners.get(&(wall.level, end)).copied().unwrap_or(end));
        (!things.contains_key(&id) && (from, to) != (wall.from, wall.to))
            .then(|| (id, Wall { from, to, ..wall.clone() }))
    };
    // A mirror image or a turn would drag them across one another.
    let followers: Vec<(Id, Wall)> = draft
        .plan()
        .all::<Wall>()
        .filter(|_| motion.matrix2 == glam::DMat2::IDENTITY)
        .filter_map(follow)
        .collect();
    followers.into_iter().try_for_each(|(id, wall)| walls::reshape(draft, id, wall))
}

/// Adds copies on a level, and gives their ids.
pub fn copy(draft: &mut Draft, things: &Things, motion: Motion, on: Id) -> Result<Vec<Id>, Refusal> {
    let mut ids: BTreeMap<Id, Id> = BTreeMap::new();
    for (id, entity) in things {
        let stem = entity.name().trim_end_matches(|letter: char| letter.is_ascii_digit()).trim();
        let stem: String = if stem.is_empty() { entity.name() } else { stem }.chars().take(110).collect();
        let (name, level) = (draft.name(None, &stem, entity.class()), on);
        let new = match moved(entity, motion) {
            Entity::Wall(wall) => draft.add(Wall { name, level, ..wall }),
            Entity::Opening(opening) => {
                let own = ids.get(&opening.wall).map(|wall| (*wall, opening.at));
                let (wall, at) = own.map_or_else(|| openings::host(draft.plan(), on, opening.at), Ok)?;
                draft.add(Opening { name, wall, at, entrance: false, ..opening })
            }
            Entity::Item(item) => {
                draft.add(Item { name, level, to: item.to.filter(|_| item.level == on), ..item })
            }
            Entity::Room(anchor) => draft.add(Anchor { name, level, asleep: false, ..anchor }),
            Entity::Note(note) => draft.add(Note { level, ..note }),
            _ => continue,
        };
        ids.insert(*id, new?);
    }
    Ok(ids.into_values().collect())
}

/// Moves all of a level that lies beyond the line through `face` by `by` along `outward`. What crosses the
/// line grows or shrinks, so that the rooms beyond keep their sizes.
pub fn stretch(draft: &mut Draft, level: Id, face: Vec2, outward: Vec2, by: f64) -> Result<(), Refusal> {
    const AGAINST: f64 = 30.0;
    let (plan, past) = (draft.plan(), |at: Vec2| (at - face).dot(outward));
    let to = |at: Point| if past(vec(at)) > -1.0 { point(vec(at) + outward * by) } else { at };
    let stretched = |(id, entity): (Id, &Entity)| {
        let new: Entity = match entity.clone() {
            Entity::Wall(wall) => Wall { from: to(wall.from), to: to(wall.to), ..wall }.into(),
            Entity::Opening(opening) => {
                let old = plan.get::<Wall>(opening.wall)?;
                let wall = Wall { from: to(old.from), to: to(old.to), ..old.clone() };
                let half = (f64::from(opening.width) / 2.0).min(wall.length() / 2.0);
                let along = wall.along(vec(to(opening.at))).clamp(half, wall.length() - half);
                Opening {
                    at: if wall == *old { opening.at } else { point(wall.section(along).centre) },
                    ..opening
                }
                .into()
            }
            // What stands against the wall goes with it.
            Entity::Item(item)
                if past(vec(item.at)) > 0.0
                    || item
                        .rect()
                        .corners()
                        .iter()
                        .map(|corner| past(*corner))
                        .fold(f64::MIN, f64::max)
                        .abs()
                        < AGAINST =>
            {
                moved(entity, Motion::from_translation(outward * by))
            }
            // A name stays inside a room that shrinks past it.
            Entity::Room(anchor) if (by - 150.0..=-1.0).contains(&past(vec(anchor.at))) && by < 0.0 => {
                Anchor { at: point(vec(anchor.at) + outward * (by - 150.0 - past(vec(anchor.at)))), ..anchor }
                    .into()
            }
            Entity::Room(anchor) => Anchor { at: to(anchor.at), ..anchor }.into(),
            _ => return None,
        };
        (new != *entity).then_some((id, new))
    };
    let changed: Vec<(Id, Entity)> = plan
        .design()
        .filter(|(_, entity)| plan.level_of(entity) == Some(level))
        .filter_map(stretched)
        .collect();
    let is_taken_out = |end: Point| by < 0.0 && (by - 1.0..=-1.0).contains(&past(vec(end)));
    if let Some((_, wall)) =
        plan.on_level::<Wall>(level).find(|(_, wall)| is_taken_out(wall.from) || is_taken_out(wall.to))
    {
        let message = format!("{} is in the way of taking {:.0} mm out there.", wall.name, -by);
        return Err(Refusal::new(crate::Code::DoesNotFit, message, "Move the one wall instead."));
    }
    changed.into_iter().try_for_each(|(id, entity)| draft.put(id, entity))
}
