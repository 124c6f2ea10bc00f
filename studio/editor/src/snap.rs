//! Pulls the pointer to where the person most likely means.

use crate::Scene;
use leeway_plan::geometry::{crossing, direction, nearest_on_segment, point, tidy_degrees, vec};
use leeway_plan::{Bounds, Id, Item, Vec2, Wall};

/// A snapped position, and the lines and the word that explain it.
#[derive(Clone, Debug, Default)]
pub struct Snapped {
    pub at: Vec2,
    pub guides: Vec<[Vec2; 2]>,
    pub name: &'static str,
}

impl Snapped {
    pub(crate) fn at(at: Vec2) -> Self {
        Self::named(at, "")
    }

    pub(crate) fn named(at: Vec2, name: &'static str) -> Self {
        Self { at, guides: Vec::new(), name }
    }
}

/// What of the walls attracts a corner.
#[derive(Clone, Copy)]
pub enum Lines {
    /// With a corner that is being dragged, which attracts nothing. Seen close to, faces attract too.
    Centres(Option<Vec2>),
    /// What a tape would touch.
    Faces,
}

/// A round step of about a pixel or more, so that drawn lengths come out as round numbers.
pub fn step(scene: &Scene, reach: f64) -> f64 {
    let tracing = scene.home.plan().underlay(scene.level).is_some();
    match reach {
        _ if scene.exact => 1.0,
        // Whole inches, or quarters seen close to.
        _ if scene.units == leeway_plan::Units::Imperial => {
            if tracing || reach < 60.0 {
                6.35
            } else {
                25.4
            }
        }
        _ if tracing || reach < 60.0 => 10.0,
        ..250.0 => 50.0,
        _ => 100.0,
    }
}

pub fn rounded(value: f64, step: f64) -> f64 {
    (value / step).round() * step
}

type Line = (Vec2, Vec2);

fn nearest<T>(candidates: impl Iterator<Item = (f64, T)>, within: f64) -> Option<T> {
    candidates
        .filter(|(distance, _)| *distance <= within)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, found)| found)
}

/// The points and the stretches that attract.
fn attractions(scene: &Scene, at: Vec2, lines: Lines, reach: f64) -> (Vec<Vec2>, Vec<Line>) {
    let (plan, floor, near) = (scene.home.plan(), scene.floor(), Bounds::at(at).grown(2.0 * reach));
    let sides_of = |outline: &[Vec2]| leeway_plan::geometry::edges(outline).collect::<Vec<_>>();
    let faces =
        floor.pieces_near(near).filter(|piece| piece.blocks()).flat_map(|piece| sides_of(&piece.outline.0));
    let Lines::Centres(moving) = lines else {
        let items = plan
            .items_at(scene.level)
            .map(|(_, item)| item.rect())
            .filter(|rect| rect.bounds().touches(near));
        let corners = floor
            .rooms
            .iter()
            .flat_map(|room| room.shape.outer().iter().copied())
            .chain(floor.apertures_near(near).flat_map(|way| way.clear_span()));
        let is_bare = |(a, b): &Line| {
            floor.pieces_near(near).all(|piece| {
                !piece.blocks()
                    || piece.outline.distance(nearest_on_segment(at, *a, *b) - (*b - *a).normalize().perp())
                        > 0.0
            })
        };
        return (
            corners.collect(),
            faces.filter(is_bare).chain(items.flat_map(|rect| sides_of(&rect.corners()))).collect(),
        );
    };
    // The level below attracts too, so that one storey can be drawn over another.
    let levels = [Some(scene.level), plan.next_level(scene.level, -1)];
    let walls: Vec<&Wall> =
        plan.all::<Wall>().map(|(_, wall)| wall).filter(|wall| levels.contains(&Some(wall.level))).collect();
    let ends = walls
        .iter()
        .flat_map(|wall| [wall.from, wall.to].map(vec))
        .filter(|end| Some(*end) != moving)
        .collect();
    let fixed = walls
        .iter()
        .filter(|wall| !moving.is_some_and(|corner| [wall.from, wall.to].map(vec).contains(&corner)));
    let centre_line = |wall: &&Wall| match wall.section(wall.along(at).clamp(0.0, wall.length())) {
        _ if wall.bulge == 0 => (vec(wall.from), vec(wall.to)),
        tangent => (tangent.centre, tangent.centre + tangent.axis),
    };
    (ends, fixed.map(centre_line).chain(faces.filter(|_| moving.is_none() && reach < 45.0)).collect())
}

/// A corner: onto an end or a middle, else onto whichever lines are near, of those that run at 45° from
/// the last of `chain`, along a wall, or level with an end.
pub fn corner(scene: &Scene, at: Vec2, chain: &[Vec2], lines: Lines, reach: f64) -> Snapped {
    let (step, is_faces) = (step(scene, reach), matches!(lines, Lines::Faces));
    let on_grid = Snapped::at(at.map(|value| rounded(value, step)));
    if scene.exact {
        return on_grid;
    }
    let (ends, stretches) = attractions(scene, at, lines, reach);
    let middles = stretches
        .iter()
        .filter(|(a, b)| a.distance(*b) > 8.0 * reach)
        .map(|(a, b)| (a.midpoint(*b), "Middle", 1.4));
    let points = ends.iter().map(|end| (*end, if is_faces { "Corner" } else { "End" }, 1.0)).chain(middles);
    let drawn = scene.home.plan().underlay(scene.level).into_iter().flat_map(|(_, underlay)| {
        underlay.snaps.iter().map(|snap| (vec(underlay.at) + vec(*snap), "Drawing", 1.2))
    });
    let points = points.chain(drawn.filter(|(point, ..)| point.distance_squared(at) < reach * reach));
    if let Some(found) = nearest(
        points.map(|(point, name, shyness)| (point.distance(at) * shyness, Snapped::named(point, name))),
        reach,
    ) {
        return found;
    }
    let off = |line: Line| (line.1.perp_dot(at - line.0).abs(), line);
    let along_a_wall = nearest(
        stretches.iter().map(|&(a, b)| (nearest_on_segment(at, a, b).distance(at), (a, (b - a).normalize()))),
        reach,
    );
    let rays = chain
        .last()
        .into_iter()
        .flat_map(|from| [0.0, 45.0, 90.0, 135.0].map(|degrees| off((*from, direction(degrees)))));
    let level_with = |axis: Vec2| nearest(ends.iter().chain(chain).map(|end| off((*end, axis))), reach * 0.6);
    let mut lines = [along_a_wall, nearest(rays, reach * 0.8), level_with(Vec2::X), level_with(Vec2::Y)]
        .into_iter()
        .flatten();
    let Some(first) = lines.next() else { return on_grid };
    let met = lines.find_map(|second| {
        crossing(first, second).filter(|meet| meet.distance(at) <= 2.0 * reach).map(|meet| (meet, second.0))
    });
    let snapped = met.map_or(first.0 + first.1 * rounded(first.1.dot(at - first.0), step), |(meet, _)| meet);
    let guides =
        [first.0].into_iter().chain(met.map(|(_, start)| start)).map(|start| [start, snapped]).collect();
    Snapped { at: snapped, guides, name: along_a_wall.map_or("", |_| if is_faces { "Face" } else { "Wall" }) }
}

/// Where one side of a room goes along an axis, with the room `inward` of it: on the face of a wall that
/// is there or in line with it, or else a round distance from `base`.
pub fn room_side(scene: &Scene, at: Vec2, axis: usize, inward: f64, base: f64, reach: f64) -> f64 {
    let plan = scene.home.plan();
    let levels = [Some(scene.level), plan.next_level(scene.level, -1)];
    let square = plan.all::<Wall>().map(|(_, wall)| wall).filter(|wall| {
        !scene.exact
            && levels.contains(&Some(wall.level))
            && wall.bulge == 0
            && wall.from[axis] == wall.to[axis]
    });
    let faces = square.map(|wall| {
        let (line, half) = (f64::from(wall.from[axis]), f64::from(wall.thickness) / 2.0);
        let (gap, away) = (((at[axis] - line).abs() - half).max(0.0), wall.nearest(at).distance(at));
        // A wall that is right there pulls from farther than one that is only in line.
        (if away < half + 300.0 { gap / 1.5 } else { gap + reach * 0.4 } + away / 1e6, line + half * inward)
    });
    nearest(faces, reach.max(100.0)).unwrap_or(base + rounded(at[axis] - base, step(scene, reach))).round()
}

/// How far across a wall slides: into line with another, or else a round distance.
pub fn wall_shift(scene: &Scene, id: Id, wall: &Wall, by: f64, reach: f64) -> f64 {
    let frame = wall.rect();
    let parallel = scene.home.plan().on_level::<Wall>(scene.level).filter(|(other, them)| {
        !scene.exact && *other != id && them.rect().axis.perp_dot(frame.axis).abs() < 1e-6
    });
    let offsets = parallel.map(|(_, other)| frame.local_from_plan(vec(other.from)).y);
    nearest(offsets.map(|offset| ((offset - by).abs(), offset)), reach * 0.6)
        .unwrap_or(rounded(by, step(scene, reach)))
}

/// A ramp with its top across the doorway that it is near, and as high as the step there.
fn ramp_to_a_doorway(scene: &Scene, ramp: &Item, at: Vec2) -> Option<Item> {
    let (floor, half) = (scene.floor(), f64::from(ramp.depth) / 2.0);
    let placed = |way: &leeway_plan::Aperture| {
        let outward = way.rect.axis.perp() * way.rect.local_from_plan(at).y.signum();
        let (centre, step) =
            (way.rect.centre + outward * (way.rect.half.y + half), way.opening.step.filter(|step| *step > 0));
        let rotation = tidy_degrees(outward.to_angle().to_degrees() + 90.0);
        (
            centre.distance(at),
            Item {
                at: point(centre + outward * 0.5),
                rotation,
                height: step.unwrap_or(ramp.height),
                ..ramp.clone()
            },
        )
    };
    nearest(
        floor.apertures_near(Bounds::at(at).grown(half + 1500.0)).filter(|way| way.is_way()).map(placed),
        700.0,
    )
}

/// An item moved to `at`, then set flush against the wall faces and items that it nearly touches.
/// With `turn`, one that belongs against a wall turns its back to the nearest.
pub fn item(scene: &Scene, id: Option<Id>, item: &Item, at: Vec2, turn: bool, reach: f64) -> Item {
    let mut item =
        Item { at: point(at.map(|value| rounded(value, step(scene, reach).min(10.0)))), ..item.clone() };
    let is_a_ramp = item.to.is_none() && item.climb().is_some_and(leeway_plan::Climb::is_ramp);
    if let Some(ramp) = (is_a_ramp && !scene.exact).then(|| ramp_to_a_doorway(scene, &item, at)).flatten() {
        return ramp;
    }
    let floor = scene.floor();
    let Some(room) = floor.room_at(at).filter(|_| !scene.exact) else { return item };
    let distance = |&(a, b): &(Vec2, Vec2)| nearest_on_segment(at, a, b).distance(at);
    let behind = room
        .shape
        .edges()
        .filter(|(a, b)| a.distance(*b) > 300.0)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let mut pull = reach * 1.5;
    if let Some((a, b)) = behind.filter(|face| {
        turn && item.model().against_wall && distance(face) < f64::from(item.depth) / 2.0 + pull
    }) {
        item.rotation = tidy_degrees((a - b).to_angle().to_degrees());
        pull = pull.max(f64::from(item.depth) / 2.0);
    }
    let rect = item.rect();
    let others = scene
        .home
        .plan()
        .on_level::<Item>(floor.level)
        .filter(|(other, them)| Some(*other) != id && them.blocks() && item.blocks());
    let near: Vec<[Vec2; 4]> = others
        .map(|(_, other)| other.rect())
        .filter(|other| other.bounds().touches(rect.bounds().grown(reach)))
        .map(|other| other.corners())
        .collect();
    let item_faces =
        near.iter().flat_map(|corners| leeway_plan::geometry::edges(corners)).map(|(a, b)| (b, a, reach));
    let faces: Vec<_> = room.shape.edges().map(|(a, b)| (a, b, pull)).chain(item_faces).collect();
    let shift = [0, 1].map(|across| {
        let gaps = faces.iter().filter_map(|&(a, b, pull)| {
            let (face, along) = (rect.extent_of([a, b]), 1 - across);
            let inward = rect.local_from_plan(rect.centre + (b - a).normalize().perp())[across];
            let beside = face.min[along] < rect.half[along] && face.max[along] > -rect.half[along];
            let gap = face.centre()[across] + inward * rect.half[across];
            (inward.abs() > 0.9999 && beside && gap.abs() <= pull).then_some(gap)
        });
        gaps.min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0)
    });
    Item { at: point(rect.plan_from_local(shift.into())), ..item }
}
