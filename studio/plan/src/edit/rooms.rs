//! Builds a room from its inside sizes, sharing the walls that are already there.

use crate::Order;
use crate::geometry::{crossing, point, vec};
use crate::{Bounds, Class, Code, Draft, Id, Plan, Polygon, Rect, Refusal, Vec2, Wall};

/// A room put this near an existing wall moves over to share it.
const SNAP: f64 = 150.0;
/// Faces this close are the same face, given that wall ends are whole millimetres.
const FLUSH: f64 = 1.5;

/// The solid walls near a room that run along one of its axes, as boxes in the room's own frame.
fn aligned_walls(plan: &Plan, level: Id, inside: &Rect) -> Vec<(usize, Bounds)> {
    let near = inside.bounds().grown(1500.0);
    let walls = plan.on_level::<Wall>(level).map(|(_, wall)| wall);
    (walls.filter(|wall| {
        wall.is_solid() && wall.bulge == 0 && Bounds::of([vec(wall.from), vec(wall.to)]).touches(near)
    }))
    .map(Wall::rect)
    .filter_map(|wall| {
        let along = [inside.axis, inside.axis.perp()]
            .iter()
            .position(|axis| axis.perp_dot(wall.axis).abs() < 0.002)?;
        Some((along, inside.extent_of(wall.corners())))
    })
    .collect()
}

/// How far a wall's face lies beyond the room's side that faces `sign` along `across`.
fn face_gap(inside: &Rect, wall: Bounds, across: usize, sign: f64) -> f64 {
    (wall.min[across] * sign).min(wall.max[across] * sign) - inside.half[across]
}

/// The inside of a room centred on `centre`, moved a little if that lets it share a wall.
pub fn inside_at(plan: &Plan, level: Id, centre: Vec2, size: Vec2) -> Rect {
    // Faces fall on whole millimetres, so that an odd size comes out exact.
    let inside = Rect { centre: (centre - size / 2.0).floor() + size / 2.0, axis: Vec2::X, half: size / 2.0 };
    let walls = aligned_walls(plan, level, &inside);
    let shift = [0, 1].map(|across| {
        let along = 1 - across;
        let beside = |wall: &Bounds| {
            wall.min[along] < inside.half[along] - SNAP && wall.max[along] > SNAP - inside.half[along]
        };
        (walls.iter().filter(|(axis, wall)| *axis == along && beside(wall)))
            .flat_map(|(_, wall)| [-1.0, 1.0].map(|sign| face_gap(&inside, *wall, across, sign) * sign))
            .filter(|shift| shift.abs() <= SNAP)
            .min_by(|a, b| a.abs().total_cmp(&b.abs()))
            .unwrap_or(0.0)
    });
    Rect { centre: inside.centre + Vec2::from(shift), ..inside }
}

/// The inside of a room across the wall on one side of `neighbour`, flush with that wall's south or
/// west end.
pub fn inside_beside(
    plan: &Plan,
    level: Id,
    neighbour: &Polygon,
    towards: Vec2,
    size: Vec2,
) -> Result<Rect, Refusal> {
    let outward = |(a, b): (Vec2, Vec2)| -(b - a).normalize().perp();
    let rank =
        |&(a, b): &(Vec2, Vec2)| (a.distance(b) > 500.0, (a + b).dot(towards) as i64, a.distance(b) as i64);
    let facing = crate::geometry::edges(neighbour.outer()).filter(|edge| outward(*edge).dot(towards) > 0.7);
    let (a, b) = facing.max_by_key(rank).ok_or_else(|| {
        Refusal::new(
            Code::DoesNotFit,
            "That room has no wall facing that way.",
            "Choose another side, or use at.",
        )
    })?;
    let out = outward((a, b));
    let axis = if towards.x == 0.0 { -out.perp() * towards.y } else { out * towards.x };
    let along = if towards.x == 0.0 { axis } else { axis.perp() };
    let start = if (b - a).dot(along) > 0.0 { a } else { b };
    let in_wall = (a + b) / 2.0 + out * 5.0;
    let shared = plan.on_level::<Wall>(level).filter(|(_, wall)| wall.rect().distance(in_wall) < 0.0);
    let thickness = shared.map(|(_, wall)| wall.thickness).max().unwrap_or(0);
    let (deep, long) = if towards.x == 0.0 { (size.y, size.x) } else { (size.x, size.y) };
    let centre = start + along * long / 2.0 + out * (f64::from(thickness) + deep / 2.0);
    Ok(Rect { centre, axis, half: size / 2.0 })
}

/// Adds walls like `pattern` wherever an anticlockwise outline has none outside it, and says how many.
pub fn enclose(draft: &mut Draft, inside: &[Vec2], pattern: &Wall) -> Result<usize, Refusal> {
    let half_wall = f64::from(pattern.thickness) / 2.0;
    let shortest = f64::from(*crate::invariants::WALL_LENGTH.start());
    let faces: Vec<Rect> = crate::geometry::edges(inside).map(|(a, b)| Rect::along(a, b, 0.0)).collect();
    let centre_line = |face: &Rect| (face.plan_from_local(Vec2::NEG_Y * half_wall), face.axis);
    let mut missing = Vec::new();
    for (index, face) in faces.iter().enumerate() {
        let [start, end] = [(faces.len() - 1, -face.half.x), (1, face.half.x)].map(|(step, corner)| {
            let met = crossing(centre_line(face), centre_line(&faces[(index + step) % faces.len()]));
            met.map_or(corner, |met| face.local_from_plan(met).x)
        });
        let mut covered: Vec<[f64; 2]> = (aligned_walls(draft.plan(), pattern.level, face).into_iter())
            .filter(|(axis, wall)| *axis == 0 && wall.max.y.abs() <= FLUSH)
            .map(|(_, wall)| [wall.min.x, wall.max.x])
            .chain([[end, end]])
            .collect();
        covered.order_by_number(|each| each[0]);
        let mut reached = start;
        for [from, to] in covered {
            let gap = [reached, from.min(end)];
            // A gap that lies wholly in a corner is closed by the wall that turns it.
            if gap[1].min(face.half.x) - gap[0].max(-face.half.x) > FLUSH {
                let mut ends = [gap[0].min(gap[1] - shortest - 1.0), gap[1]]
                    .map(|along| point(face.plan_from_local(Vec2::new(along, -half_wall)) + 0.01));
                if face.axis.element_sum() < 0.0 {
                    ends.reverse();
                }
                missing.push(ends);
            }
            reached = reached.max(to);
        }
    }
    for &[from, to] in &missing {
        let name = draft.name(None, "Wall", Class::Wall);
        draft.add(Wall { name, from, to, ..pattern.clone() })?;
    }
    Ok(missing.len())
}

/// The name of a wall that takes floor from `inside`.
pub fn wall_within<'a>(plan: &'a Plan, level: Id, inside: &Polygon) -> Option<&'a str> {
    let near = inside.bounds().grown(500.0);
    let cuts = |wall: &Wall| {
        let outlines = wall.outlines();
        let left = Polygon::combine([inside.outer()], outlines.iter().map(|outline| &outline.0[..]));
        let lost = inside.area() - left.iter().map(Polygon::area).sum::<f64>();
        lost > FLUSH * wall.length().min(near.size().max_element())
            || !wall.is_solid() && inside.depth(wall.nearest(near.centre())) > FLUSH
    };
    let is_flush = |wall: &Wall| {
        inside.outer().len() == 4
            && wall.bulge == 0
            && !wall.rect().bounds().touches(inside.bounds().grown(-FLUSH))
    };
    let walls = plan.on_level::<Wall>(level).map(|(_, wall)| wall);
    let mut walls = walls.filter(|wall| {
        Bounds::of([vec(wall.from), vec(wall.to)]).grown(wall.bulge.abs().into()).touches(near)
    });
    walls.find(|wall| !is_flush(wall) && cuts(wall)).map(|wall| wall.name.as_str())
}
