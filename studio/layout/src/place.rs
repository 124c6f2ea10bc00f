//! Finds a place in a room for one item.

use crate::companions::{askance, places_by, watch_together};
use crate::search::{Referee, with_items};
use leeway_measure::Obstacles;
use leeway_measure::contact::contacts;
use leeway_plan::Order;
use leeway_plan::geometry::{largest_circle, point, tidy_degrees};
use leeway_plan::{Aperture, Bounds, Home, Item, Polygon, Rect, Room, Rule, Vec2};
use leeway_rules::Pack;
use leeway_rules::rulebook::forbids;

/// The floor kept free on each side of a doorway, and in front of the item.
pub(crate) const APPROACH: f64 = 914.0;
/// The most places tried along all the walls, or across the floor, so that a hall costs no more than a room.
const MOST_TRIES: f64 = 1500.0;

/// The checker is asked about this many places, in a plan of up to this many entities.
const MOST_CHECKED: (usize, usize) = (8, 400);

/// What a room's doors and windows ask to have kept free.
pub(crate) struct Doorways {
    pub approaches: Vec<Rect>,
    /// What a chair takes to open a door, which is better left free too.
    pub forecourts: Vec<Rect>,
    /// Each with the height of its sill.
    pub windows: Vec<(i32, Rect)>,
}

impl Doorways {
    pub fn new(obstacles: &Obstacles, room: &Room, approach: f64) -> Self {
        let near = obstacles.floor.apertures_near(room.shape.bounds().grown(50.0));
        let (ways, windows): (Vec<_>, Vec<_>) = near.partition(|aperture| aperture.is_way());
        let stretched = |way: &Aperture, by: f64| Rect { half: way.rect.half + Vec2::Y * by, ..way.rect };
        let forecourt = |way: &&Aperture| {
            let (rect, latch) = (stretched(way, 1560.0), if way.is_door() { 250.0 } else { 0.0 });
            Rect { centre: rect.centre + way.to_latch() * latch, half: rect.half + Vec2::X * latch, ..rect }
        };
        Self {
            approaches: ways.iter().map(|way| stretched(way, approach)).collect(),
            forecourts: ways.iter().map(forecourt).collect(),
            windows: windows.iter().map(|window| (window.opening.sill, stretched(window, 400.0))).collect(),
        }
    }

    pub fn darkens(&self, item: &Item) -> bool {
        self.windows
            .iter()
            .any(|(sill, window)| item.top() > *sill && window.touches(&item.rect().grown(-1.0)))
    }
}

pub(crate) fn is_within(shape: &Polygon, rect: &Rect) -> bool {
    let inner = rect.grown(-2.0);
    inner.corners().iter().all(|corner| shape.contains(*corner))
        && shape
            .rings
            .iter()
            .flatten()
            .all(|corner| inner.local_from_plan(*corner).abs().cmpge(inner.half).any())
}

/// It touches nothing, and breaks no rule about zones or distances.
pub(crate) fn is_allowed(obstacles: &Obstacles, item: &Item) -> bool {
    let mut rules = obstacles.plan.on_level::<Rule>(item.level).filter(|(_, rule)| rule.adopted);
    contacts(obstacles, None, item).is_empty()
        && !rules.any(|(_, rule)| {
            forbids(&rule.demand, item, |bounds| obstacles.items_near(bounds).map(|(_, item)| item))
        })
}

/// Leaves out each place that is much like an earlier one.
pub(crate) fn distinct(places: impl Iterator<Item = Item>) -> impl Iterator<Item = Item> {
    let mut seen: Vec<Rect> = Vec::new();
    places.filter(move |item| {
        let rect = item.rect();
        let is_new = seen
            .iter()
            .all(|other| other.centre.distance(rect.centre) > 400.0 || other.axis.dot(rect.axis) < 0.5);
        seen.extend(is_new.then_some(rect));
        is_new
    })
}

/// The best of [`places`] that brings no error or, failing that, the best.
pub fn place_in_room(home: &Home, room: &Room, item: &Item, keep_rotation: bool) -> Option<Item> {
    let floor = home.floor_of(room.level);
    let obstacles = Obstacles::new(home.plan(), &floor);
    let checked = if home.plan().slots.len() <= MOST_CHECKED.1 && item.blocks() && item.climb().is_none() {
        MOST_CHECKED.0
    } else {
        1
    };
    let best: Vec<Item> = distinct(places(&obstacles, room, item, keep_rotation)).take(checked).collect();
    let harmless =
        (best.len() > 1).then(|| Referee::new(home, &[Pack::of(home.plan())])).and_then(|referee| {
            best.iter().find(|item| {
                referee
                    .harm(&with_items(home, std::slice::from_ref(item)))
                    .is_ok_and(|harm| harm.errors.is_empty())
            })
        });
    harmless.or(best.first()).cloned()
}

/// `item` in each place in `room` where it touches nothing and leaves free the doorways and what the
/// rulebook keeps clear, the best first. It keeps its rotation if `keep_rotation` is set.
pub fn places<'a>(
    obstacles: &'a Obstacles<'a>,
    room: &'a Room,
    item: &Item,
    keep_rotation: bool,
) -> impl Iterator<Item = Item> + use<'a> {
    let (bounds, ways) = (room.shape.bounds(), Doorways::new(obstacles, room, APPROACH));
    let mut others: Vec<_> =
        obstacles.items_near(bounds).filter(|(_, other)| room.shape.contains(other.rect().centre)).collect();
    others.order_by_key(|(id, _)| *id);
    let watched = others.iter().find(|(_, other)| watch_together(item, other)).map(|(_, other)| other.rect());
    let standing: Vec<Rect> = obstacles.blocking_boxes(bounds).collect();
    let in_use: Vec<Rect> = (obstacles.items_near(bounds).map(|(_, other)| other))
        .filter(|other| other.blocks() && other.model().against_wall)
        .map(|other| front_of(other.rect(), APPROACH))
        .collect();
    let middle = largest_circle(&room.shape, &standing, 20.0).centre;

    let cost = |candidate: &Item, backed: bool| {
        let rect = candidate.rect();
        let front = front_of(rect, APPROACH);
        let cramped =
            hits(&front, &standing) || room.shape.depth(front.centre) < front.half.min_element() - 1.0;
        // Whatever stands near something else may be taking the floor that it is used from.
        let crowds = hits(&rect.grown(APPROACH), &standing);
        let faults = [
            (item.model().against_wall != backed, 8.0),
            (hits(&rect, &in_use), 6.0),
            (cramped, 4.0),
            (watched.is_some_and(|other| askance(&rect, &other) > 250.0), 5.0),
            (ways.darkens(candidate), 7.0),
            (crowds, 1.0),
        ];
        faults.iter().filter(|(fault, _)| *fault).map(|(_, weight)| weight * 1e6).sum::<f64>()
            + watched.map_or(rect.centre.distance(middle), |other| askance(&rect, &other).min(1e5))
    };
    let mut candidates: Vec<(f64, Item)> = (along_walls(room, item).into_iter().map(|pose| (pose, true)))
        .chain(across_floor(room, item, middle, keep_rotation).into_iter().map(|pose| (pose, false)))
        .filter(|((centre, _), _)| room.shape.contains(*centre))
        .map(|((centre, rotation), backed)| (Item { at: point(centre), rotation, ..item.clone() }, backed))
        .map(|(candidate, backed)| (cost(&candidate, backed), candidate))
        .collect();
    let by_a_companion = others.iter().flat_map(|(_, other)| places_by(item, other)).take(500);
    let by_a_companion =
        by_a_companion.map(|(centre, rotation)| Item { at: point(centre), rotation, ..item.clone() });
    candidates.extend(
        by_a_companion.filter(|candidate| !ways.darkens(candidate)).map(|candidate| (-1.0, candidate)),
    );
    candidates.retain(|(_, candidate)| !keep_rotation || (candidate.rotation - item.rotation).abs() < 0.01);
    candidates.order_by_number(|each| each.0);
    candidates.into_iter().map(|(_, candidate)| candidate).filter(move |candidate| {
        let rect = candidate.rect();
        rect.corners().iter().all(|corner| room.shape.depth(*corner) > -1.0)
            && !(candidate.blocks() && hits(&rect, &ways.approaches))
            && is_allowed(obstacles, candidate)
    })
}

/// By more than rounding would explain.
pub(crate) fn hits(rect: &Rect, others: &[Rect]) -> bool {
    let rect = rect.grown(-2.0);
    others.iter().any(|other| other.touches(&rect))
}

/// The floor that an item is used from.
pub(crate) fn front_of(rect: Rect, depth: f64) -> Rect {
    rect.part(Bounds::of([-rect.half, Vec2::new(rect.half.x, -rect.half.y - depth)]))
}

/// Centres and rotations with the item's back to a wall.
fn along_walls(room: &Room, item: &Item) -> Vec<(Vec2, f64)> {
    let perimeter: f64 = room.shape.edges().map(|(a, b)| a.distance(b)).sum();
    let (half, step) = (item.rect().half, (perimeter / MOST_TRIES).max(50.0));
    let mut poses = Vec::new();
    for (a, b) in room.shape.edges() {
        let (along, slack) = ((b - a).normalize(), a.distance(b) - 2.0 * half.x);
        let steps = (slack / step / 2.0).ceil().max(1.0) * 2.0;
        let first = a + along * half.x + along.perp() * half.y;
        let rotation = tidy_degrees((-along).to_angle().to_degrees());
        if slack >= -0.5 {
            poses.extend(
                (0..=steps as u32).map(|index| (first + along * slack * f64::from(index) / steps, rotation)),
            );
        }
    }
    poses
}

/// Points through `middle`, square to the room, `least` apart or more.
pub(crate) fn lattice(room: &Room, middle: Vec2, least: f64) -> impl Iterator<Item = Vec2> {
    let (grain, reach) = (room.shape.grain(), room.shape.bounds().size().max_element());
    let step = (reach / MOST_TRIES.sqrt()).max(least);
    let steps = (reach / step).ceil() as i32;
    let offsets =
        (-steps..=steps).flat_map(move |x| (-steps..=steps).map(move |y| Vec2::new(x.into(), y.into())));
    offsets.map(move |offset| middle + grain.rotate(offset * step))
}

fn across_floor(room: &Room, item: &Item, middle: Vec2, keep_rotation: bool) -> Vec<(Vec2, f64)> {
    let square = [0.0, 90.0].map(|turn| tidy_degrees(room.shape.grain().to_angle().to_degrees() + turn));
    let rotations = if keep_rotation { vec![item.rotation] } else { square.to_vec() };
    lattice(room, middle, 100.0)
        .flat_map(|centre| rotations.iter().map(move |rotation| (centre, *rotation)))
        .collect()
}
