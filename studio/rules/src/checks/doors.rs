//! The doorways themselves: their width, height and step, and how near they follow one another.

use super::Level;
use super::openings::nearest_fit;
use super::rooms::joined_to_entrance;
use crate::Finding;
use crate::climbs::step_at;
use crate::judge::{Judge, Measure};
use crate::rule::{Doors, Test};
use leeway_plan::Order;
use leeway_plan::floor::Link;
use leeway_plan::{Aperture, Floor, RoomKind, Vec2, words};
use serde_json::json;

/// A step no higher than this is a threshold strip, which can be changed for a flat one.
const STRIP: i32 = 50;

/// The doors and archways that a person goes through: not those of cupboards.
pub fn ways<'a>(level: &Level<'a>, doors: Doors) -> impl Iterator<Item = (&'a Link, &'a Aperture)> + use<'a> {
    let floor = level.floor;
    let is_cupboard = |link: &Link| {
        link.sides.iter().flatten().any(|room| floor.rooms[*room].kind == Some(RoomKind::Storage))
    };
    let all = floor.links.iter().filter_map(|link| Some((link, floor.aperture(link.via)?)));
    all.filter(move |(link, way)| {
        (way.opening.entrance || !is_cupboard(link))
            && (doors == Doors::All || (doors == Doors::Entrance) == way.opening.entrance)
    })
}

/// "door between Bathroom and Hall".
pub fn called(floor: &Floor, way: &Aperture) -> String {
    let mut sides = floor.rooms_beside(way);
    sides.order_by_key(|side| (side.is_none(), floor.side_name(*side)));
    let [one, other] = sides.map(|side| floor.side_name(side));
    format!("{} between {one} and {other}", words::word(way.opening.kind))
}

/// The least clear width for a door, which may be more where its wall is deep. Also gives that depth.
fn least_width(way: &Aperture, min: f64, deep: Option<[f64; 2]>) -> (f64, Option<f64>) {
    let deep = deep.filter(|[depth, _]| 2.0 * way.rect.half.y > depth + 0.5);
    deep.map_or((min, None), |[depth, wider]| (wider, Some(depth)))
}

/// Whether an entrance is both wide enough and level enough.
fn serves(level: &Level, way: &Aperture) -> bool {
    level.pack.rules.iter().all(|rule| match rule.test {
        Test::DoorWidth { doors: Doors::All | Doors::Entrance, min, deep } => {
            f64::from(way.opening.clear_width() / way.opening.leaves()) >= least_width(way, min, deep).0
        }
        Test::Step { max } => {
            step_at(&level.obstacles, way, level.pack).is_none_or(|step| f64::from(step) <= max)
        }
        _ => true,
    })
}

/// Tells the ways out that the home can do without: back doors, and any entrance once another serves.
fn spare<'a>(level: &Level<'a>) -> impl Fn(&Link) -> bool + 'a {
    let floor = level.floor;
    let one =
        floor.entrances().find(|(link, way)| link.leads_out() && serves(level, way)).map(|(_, way)| way.id);
    move |link| floor.is_back_way(link) || (link.leads_out() && one.is_some_and(|one| one != link.via))
}

pub fn widths(level: &Level, judge: &mut Judge, doors: Doors, min: f64, deep: Option<[f64; 2]>) {
    let is_spare = spare(level);
    for (link, way) in ways(level, doors) {
        judge.only_warns = is_spare(link);
        let ((limit, deep), leaves) = (least_width(way, min, deep), way.opening.leaves());
        let measure = Measure::at_least((way.opening.clear_width() / leaves).into(), limit)
            .between(level.home, [way.id; 2]);
        judge.weigh(measure, |clear| {
            let why = deep.map_or_default(|depth| format!(" and over {depth} mm deep"));
            let why = why + if leaves == 2 { " through one leaf" } else { "" };
            let at = nearest_fit(level, way, limit as i32 * leaves + way.opening.loss());
            let fix = at.map(|at| json!({"opening": way.id, "clear_width": limit as i32 * leaves, "at": at}));
            Finding::seen(format!("The {} is {clear} clear{why}", called(level.floor, way)), vec![way.id])
                .across(way.clear_span())
                .fixed_by("edit_opening", fix)
        });
    }
}

pub fn heights(level: &Level, judge: &mut Judge, min: f64) {
    for (_, way) in ways(level, Doors::All) {
        judge.weigh(Measure::at_least(way.opening.height.into(), min), |height| {
            let wall = level.home.plan().get::<leeway_plan::Wall>(way.opening.wall);
            let fix = wall
                .filter(|wall| f64::from(wall.height) >= min)
                .map(|_| json!({"opening": way.id, "height": min as i32}));
            Finding::seen(format!("The {} is {height} high", called(level.floor, way)), vec![way.id])
                .fixed_by("edit_opening", fix)
        });
    }
}

pub fn steps(level: &Level, judge: &mut Judge, max: f64) {
    let is_spare = spare(level);
    for (link, way, step) in ways(level, Doors::All)
        .filter_map(|(link, way)| Some((link, way, step_at(&level.obstacles, way, level.pack)?)))
    {
        judge.only_warns = is_spare(link);
        judge.weigh(Measure::at_most(step.into(), max), |height| {
            let fix = (step <= STRIP && way.opening.step == Some(step))
                .then(|| json!({"opening": way.id, "step": 0}));
            Finding::seen(
                format!("The step at the {} is {height} high", called(level.floor, way)),
                vec![way.id],
            )
            .fixed_by("edit_opening", fix)
        });
    }
}

/// Two doors that face one another across a room, of which one leads in from the entrance and the other on.
pub fn in_series(level: &Level, judge: &mut Judge, doors: Doors, min: f64) {
    let steps = joined_to_entrance(level, |_| true, |_| true);
    let (mut ways_in, mut ways_on) = (Vec::new(), vec![Vec::new(); level.floor.rooms.len()]);
    for (link, door) in ways(level, Doors::All).filter(|(link, _)| !level.floor.is_back_way(link)) {
        let mut sides = link.sides.map(|side| (side.map_or(Some(0), |room| steps[room]), side));
        sides.order();
        ways_in.extend(sides[1].1.filter(|_| sides[0].0 < sides[1].0).map(|room| (room, door)));
        sides[0].1.into_iter().for_each(|room| ways_on[room].push(door));
    }
    let pairs = ways_in.into_iter().flat_map(|(room, one)| {
        ways_on[room].iter().map(move |other| (&level.floor.rooms[room], one, *other))
    });
    for (room, one, other) in pairs {
        let (offset, applies) = (
            one.rect.local_from_plan(other.rect.centre),
            doors == Doors::All || one.opening.entrance || other.opening.entrance,
        );
        let faces = one.rect.axis.dot(other.rect.axis).abs() > 0.85
            && offset.x.abs() < one.rect.half.x + other.rect.half.x;
        if !(one.is_door() && other.is_door() && applies && faces) {
            continue;
        }
        let towards = one.rect.axis.perp() * offset.y.signum();
        let swung_in = [(one, towards), (other, -towards)].map(|(door, inward)| {
            door.leaves().find(|leaf| leaf.open.dot(inward) > 0.0).map_or(0.0, |leaf| leaf.length)
        });
        let ends = [one.rect.half.y, offset.y.abs() - other.rect.half.y]
            .map(|by| one.rect.plan_from_local(Vec2::X * offset.x / 2.0) + towards * by);
        let measure = Measure::at_least(ends[0].distance(ends[1]), min + swung_in[0] + swung_in[1]);
        judge.weigh(measure.between(level.home, [one.opening.wall, other.opening.wall]), |apart| {
            let says =
                format!("{} is {apart} long from {} to {}", room.name, one.opening.name, other.opening.name);
            Finding::seen(says, vec![one.id.max(other.id), one.id.min(other.id)])
                .across(ends)
                .within(Some(room.id))
        });
    }
}
