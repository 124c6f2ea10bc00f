//! Pulls the pointer to where the person most likely means.

use crate::Scene;
use leeway_plan::geometry::{crossing, direction, nearest_on_segment, point, tidy_degrees, vec};
use leeway_plan::{Id, Item, Vec2, Wall};

/// A snapped position, and the lines that explain it.
#[derive(Clone, Debug, Default)]
pub struct Snapped {
    pub at: Vec2,
    pub guides: Vec<[Vec2; 2]>,
}

/// A round step of about a pixel or more, so that drawn lengths come out as round numbers.
pub fn step(scene: &Scene, reach: f64) -> f64 {
    let tracing = scene.home.plan().underlay(scene.home.plan().entrance_level()).is_some();
    match reach {
        _ if scene.exact => 1.0,
        _ if tracing || reach < 60.0 => 10.0,
        ..250.0 => 50.0,
        _ => 100.0,
    }
}

pub fn rounded(value: f64, step: f64) -> f64 {
    (value / step).round() * step
}

/// A wall's end: onto another end, else onto whichever lines are near, of those that run at 45° from
/// `from`, along a wall, or level with an end. `moving` is a corner being dragged, which attracts nothing.
pub fn wall_end(scene: &Scene, at: Vec2, from: Option<Vec2>, moving: Option<Vec2>, reach: f64) -> Snapped {
    let (plan, step) = (scene.home.plan(), step(scene, reach));
    let on_grid = at.map(|value| rounded(value, step));
    if scene.exact {
        return Snapped { at: on_grid, guides: Vec::new() };
    }
    let walls: Vec<[Vec2; 2]> = plan
        .on_level::<Wall>(plan.entrance_level())
        .map(|(_, wall)| [vec(wall.from), vec(wall.to)])
        .collect();
    let ends = || walls.iter().flatten().copied().filter(|end| Some(*end) != moving);
    let nearest = |candidates: &mut dyn Iterator<Item = (f64, (Vec2, Vec2))>, within: f64| {
        candidates
            .filter(|(distance, _)| *distance <= within)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, line)| line)
    };
    if let Some((end, _)) = nearest(&mut ends().map(|end| (end.distance(at), (end, end))), reach) {
        return Snapped { at: end, guides: Vec::new() };
    }
    let off = |line: (Vec2, Vec2)| (line.1.perp_dot(at - line.0).abs(), line);
    let fixed = walls.iter().filter(|wall| !moving.is_some_and(|corner| wall.contains(&corner)));
    let along_walls =
        &mut fixed.map(|&[a, b]| (nearest_on_segment(at, a, b).distance(at), (a, (b - a).normalize())));
    let rays = &mut from
        .into_iter()
        .flat_map(|from| [0.0, 45.0, 90.0, 135.0].map(|degrees| off((from, direction(degrees)))));
    let level_with = |axis: Vec2| nearest(&mut ends().map(|end| off((end, axis))), reach * 0.6);
    let lines =
        [nearest(along_walls, reach), nearest(rays, reach * 0.8), level_with(Vec2::X), level_with(Vec2::Y)];
    let mut lines = lines.into_iter().flatten();
    let Some(first) = lines.next() else { return Snapped { at: on_grid, guides: Vec::new() } };
    let met = lines.find_map(|second| {
        crossing(first, second).filter(|meet| meet.distance(at) <= 2.0 * reach).map(|meet| (meet, second.0))
    });
    let snapped = met.map_or(first.0 + first.1 * rounded(first.1.dot(at - first.0), step), |(meet, _)| meet);
    Snapped {
        at: snapped,
        guides: [first.0]
            .into_iter()
            .chain(met.map(|(_, start)| start))
            .map(|start| [start, snapped])
            .collect(),
    }
}

/// An item moved to `at`, then set flush against the wall faces and items that it nearly touches.
/// With `turn`, one that belongs against a wall turns its back to the nearest.
pub fn item(scene: &Scene, id: Option<Id>, item: &Item, at: Vec2, turn: bool, reach: f64) -> Item {
    let mut item =
        Item { at: point(at.map(|value| rounded(value, step(scene, reach).min(10.0)))), ..item.clone() };
    let floor = scene.home.entrance_floor();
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
