//! Room to turn round: a circle, a T or a square, anywhere in a pool of rooms.

use super::Level;
use crate::Finding;
use crate::finding::Needs;
use crate::judge::{Judge, Measure};
use crate::rule::Turning;
use leeway_measure::fit::FreeFloor;
use leeway_measure::pools::Pool;
use leeway_plan::Order;
use leeway_plan::doubt::MOST_DOUBT;
use leeway_plan::geometry::{Circle, largest_circle, point};
use leeway_plan::{Bounds, Id, Polygon, Rect, Vec2};
use std::f64::consts::SQRT_2;

/// Of the things that come within `reach` of a point, the two whose sizes are most in doubt.
pub fn most_doubted(level: &Level, at: Vec2, reach: f64, with_items: bool) -> Vec<Id> {
    let bounds = Bounds::at(at).grown(reach);
    let walls = level
        .floor
        .pieces_near(bounds)
        .filter(|piece| piece.outline.distance(at) <= reach)
        .map(|piece| piece.wall);
    let items = level
        .obstacles
        .standing_near(bounds)
        .filter(|(_, rect)| with_items && rect.distance(at) <= reach)
        .map(|(id, _)| id);
    let mut near: Vec<Id> = walls.chain(items).collect();
    near.order_by_key(|id| (-level.home.plan().doubt(*id) as i32, *id));
    near.dedup();
    near.truncate(2);
    near
}

pub fn widest_circle(shapes: &[Polygon], items: &[Rect]) -> Circle {
    let circles = shapes.iter().map(|shape| largest_circle(shape, items, 0.02));
    circles.max_by(|a, b| a.radius.total_cmp(&b.radius)).unwrap_or(Circle { centre: Vec2::ZERO, radius: 0.0 })
}

fn square(side: f64) -> Bounds {
    Bounds::at(Vec2::ZERO).grown(side / 2.0)
}

/// The pool's free floor, and the ways that a figure may lie on it.
struct Free<'a> {
    floor: FreeFloor<'a>,
    grains: Vec<Vec2>,
}

impl<'a> Free<'a> {
    fn new(shapes: &'a [Polygon], items: &[Rect]) -> Self {
        let floor = FreeFloor { shapes, obstacles: items.iter().map(Rect::outline).collect() };
        Self { grains: floor.grains(), floor }
    }

    /// `turns` is how many quarter turns make a difference to it.
    fn place(&self, figure: &[Bounds], turns: usize) -> Option<Rect> {
        let axes = self
            .grains
            .iter()
            .flat_map(|grain| [*grain, grain.perp(), -*grain, -grain.perp()].into_iter().take(turns));
        let mut places = axes.filter_map(|axis| Some((self.floor.places(figure, axis).next()?, axis)));
        places.next().map(|(centre, axis)| Rect { centre, axis, half: Vec2::ZERO })
    }

    /// The largest square whose side lies between two sizes, of which the first fits at `known`.
    fn largest_square(&self, [mut fits, mut too_large]: [f64; 2], mut known: Rect) -> Rect {
        while too_large - fits > 1.0 {
            let side = f64::midpoint(fits, too_large).floor();
            match self.place(&[square(side)], 1) {
                Some(place) => (fits, known) = (side, place),
                None => too_large = side,
            }
        }
        Rect { half: Vec2::splat(fits / 2.0), ..known }
    }
}

fn weigh(level: &Level, judge: &mut Judge, turning: Turning, pool: &Pool, room: &leeway_plan::Room) {
    let shapes = pool.shapes(&level.obstacles);
    let items: Vec<Rect> = leeway_measure::turning::in_the_way(&level.obstacles, pool.bounds(level.floor));
    let Circle { centre, radius } = widest_circle(&shapes, &items);
    let seen = |figure: &str, size: &str| {
        let says = format!("The largest clear {figure} in {} is {size} across", level.pool_name(pool, room));
        Finding::seen(says, vec![room.id]).within(Some(room.id))
    };
    if let Some(side) = turning.square {
        let (free, inner) =
            (Free::new(&shapes, &items), Rect { centre, axis: room.shape.grain(), half: Vec2::ZERO });
        let sides = [(radius * SQRT_2).floor(), (2.0 * radius + 1.5).min(side + MOST_DOUBT + 1.0).floor()];
        let found = free.largest_square(sides, inner);
        let doubted = most_doubted(level, found.centre, found.half.x + MOST_DOUBT, true);
        return judge.weigh(
            Measure::at_least(2.0 * found.half.x, side).between(level.home, doubted),
            |size| {
                let ends = [-found.half.x, found.half.x].map(|x| found.plan_from_local(Vec2::X * x));
                seen("square", size).across(ends).needing(Rect { half: Vec2::splat(side / 2.0), ..found })
            },
        );
    }
    let Some(diameter) = turning.circle else { return };
    let doubted = most_doubted(level, centre, radius + MOST_DOUBT / 2.0, true);
    let measure = Measure::at_least(2.0 * radius, diameter).between(level.home, doubted);
    if let Some(arm) = turning.tee.filter(|arm| !measure.is_clear() && 2.0 * radius + 1.0 >= *arm) {
        let (free, whole) = (Free::new(&shapes, &items), square(diameter));
        let bar = Bounds { min: whole.min.with_y(whole.max.y - arm), ..whole };
        let stem = Bounds { min: whole.min.with_x(-arm / 2.0), max: whole.max.with_x(arm / 2.0) };
        if let Some(place) = free.place(&[bar, stem], 4) {
            let tee = Measure::at_least(diameter, diameter)
                .between(level.home, most_doubted(level, place.centre, diameter * 0.71, true));
            if tee.doubt == 0.0
                || free.place(&[bar, stem].map(|part| part.grown(tee.doubt / 2.0)), 4).is_some()
            {
                judge.passes += 1;
                return;
            }
            if measure.spare() < 0.0 {
                let says = |size: &str| Finding {
                    message: format!("{} just holds a turning T {size} across", room.name),
                    ..seen("", size)
                };
                return judge.weigh(tee, |size| says(size).needing(Rect { half: whole.max, ..place }));
            }
        }
    }
    judge.weigh(measure, |size| {
        let ends = [-radius, radius].map(|by| centre + room.shape.grain() * by);
        let needs = Some(Needs::Circle { at: point(centre), diameter: diameter as i32 });
        let nor = if turning.tee.is_some() && 2.0 * radius < diameter {
            ", with no room for a three-point turn"
        } else {
            ""
        };
        let seen = seen("circle", size).across(ends);
        Finding { message: seen.message.clone() + nor, needs, ..seen }
    });
}

pub fn space(level: &Level, judge: &mut Judge, turning: Turning) {
    let plenty = turning.circle.or(turning.square.map(|side| side * SQRT_2)).unwrap_or(0.0) + MOST_DOUBT;
    for (pool, room) in level.pools_for(judge) {
        match pool.rooms.iter().any(|room| 2.0 * level.heart(*room).1.radius >= plenty) {
            true => judge.passes += 1,
            false => weigh(level, judge, turning, pool, room),
        }
    }
}
