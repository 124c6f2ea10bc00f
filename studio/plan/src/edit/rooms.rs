//! Builds a rectangular room from its inside sizes, sharing the walls that are already there.

use crate::geometry::{point, vec};
use crate::{Bounds, Class, Code, Draft, Id, Plan, Polygon, Rect, Refusal, Vec2, Wall};

/// A room put this near an existing wall moves over to share it.
const SNAP: f64 = 150.0;
/// Faces this close are the same face, given that wall ends are whole millimetres.
const FLUSH: f64 = 1.5;

/// The solid walls near a room that run along one of its axes, as boxes in the room's own frame.
fn aligned_walls(plan: &Plan, level: Id, inside: &Rect) -> Vec<(usize, Bounds)> {
    let near = inside.bounds().grown(1500.0);
    let walls = plan.on_level::<Wall>(level).map(|(_, wall)| wall);
    (walls.filter(|wall| wall.is_solid() && Bounds::of([vec(wall.from), vec(wall.to)]).touches(near)))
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

/// Adds walls like `pattern` wherever `inside` has none, and says how many.
pub fn enclose(draft: &mut Draft, inside: &Rect, pattern: &Wall) -> Result<usize, Refusal> {
    let existing = aligned_walls(draft.plan(), pattern.level, inside);
    let half_wall = f64::from(pattern.thickness) / 2.0;
    let shortest = f64::from(*crate::invariants::WALL_LENGTH.start());
    let mut added = 0;
    for (along, sign) in [(0, -1.0), (1, 1.0), (0, 1.0), (1, -1.0)] {
        let (across, end) = (1 - along, inside.half[along] + half_wall);
        let mut covered: Vec<[f64; 2]> = (existing.iter())
            .filter(|(axis, wall)| *axis == along && face_gap(inside, *wall, across, sign).abs() <= FLUSH)
            .map(|(_, wall)| [wall.min[along], wall.max[along]])
            .chain([[end, end]])
            .collect();
        covered.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let mut reached = -end;
        for [start, stop] in covered {
            let gap = [reached, start.min(end)];
            // A gap that lies wholly in a corner is closed by the wall that turns it.
            if gap[1].min(inside.half[along]) - gap[0].max(-inside.half[along]) > FLUSH {
                let [from, to] = [gap[0].min(gap[1] - shortest - 1.0), gap[1]].map(|distance| {
                    let mut local = Vec2::splat(distance);
                    local[across] = (inside.half[across] + half_wall) * sign;
                    point(inside.plan_from_local(local) + 0.01)
                });
                let name = draft.name(None, "Wall", Class::Wall);
                draft.add(Wall { name, from, to, ..pattern.clone() })?;
                added += 1;
            }
            reached = reached.max(stop);
        }
    }
    Ok(added)
}

/// The name of a wall that takes floor from `inside`.
pub fn wall_within<'a>(plan: &'a Plan, level: Id, inside: &Rect) -> Option<&'a str> {
    let (inside, near) = (inside.grown(-FLUSH), inside.bounds().grown(500.0));
    let walls = plan.on_level::<Wall>(level).map(|(_, wall)| wall);
    let mut walls = walls.filter(|wall| Bounds::of([vec(wall.from), vec(wall.to)]).touches(near));
    walls.find(|wall| wall.rect().touches(&inside)).map(|wall| wall.name.as_str())
}
