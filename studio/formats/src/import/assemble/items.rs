//! Stands a sketch's furniture, fixtures and stairs on the floor.

use super::{Site, as_name};
use crate::import::sketch::Thing;
use leeway_plan::geometry::{Index, point, tidy_degrees};
use leeway_plan::{Bounds, Class, Floor, Item, Rect, Refusal, Vec2};

/// Anything larger, unless it is a stair or stands within one room, is a roof, a slab or a garden.
const LARGEST_AREA: f64 = 12e6;

const DEEPEST_SUNK: u32 = 200;

/// Of a box's four ways round, the one with its kind's proportions and its back nearest a wall.
fn facing(floor: &Floor, rect: Rect, usual: &Item) -> Rect {
    let unlikeness = |rect: &Rect| {
        let back = rect.plan_from_local(Vec2::Y * rect.half.y);
        let gap = floor
            .pieces_near(Bounds::at(back).grown(400.0))
            .map(|piece| piece.outline.distance(back))
            .fold(400.0, f64::min);
        gap + 300.0
            * (rect.half.x / rect.half.y * f64::from(usual.depth) / f64::from(usual.width))
                .ln()
                .abs()
                .min(1.0)
    };
    rect.ways_round().min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b))).unwrap_or(rect)
}

/// Cuts off each side that is sunk in a wall, as the box round a model often is. No free floor is gained by that.
fn trimmed(floor: &Floor, rect: Rect) -> Rect {
    let is_in_a_wall =
        |at: Vec2| floor.pieces_near(Bounds::at(at)).any(|piece| piece.outline.distance(at) <= 0.0);
    let reach = |way: Vec2| {
        let (edge, along) = (rect.half.dot(way.abs()), rect.half * way.perp() * 0.6);
        let is_sunk = |depth: &f64| {
            [along, -along]
                .iter()
                .all(|off| is_in_a_wall(rect.plan_from_local(way * (edge - depth - 0.5) + *off)))
        };
        edge - (0..DEEPEST_SUNK.min(edge as u32)).map(f64::from).take_while(is_sunk).count() as f64
    };
    rect.part(Bounds::of([
        -Vec2::new(reach(-Vec2::X), reach(-Vec2::Y)),
        Vec2::new(reach(Vec2::X), reach(Vec2::Y)),
    ]))
}

/// Whether it is a small thing on a sill, on a worktop or on other furniture, and so in nobody's way.
fn is_an_ornament<'a>(
    thing: &Thing,
    mut below: impl Iterator<Item = &'a Thing>,
    floor: &Floor,
    at: Vec2,
) -> bool {
    let up = thing.elevation.unwrap_or(0.0);
    let is_small =
        ["box", "plant"].contains(&thing.kind) && thing.rect.half.max_element() < 350.0 && up >= 300.0;
    let bears_it = |other: &Thing| {
        other.elevation.unwrap_or(0.0) < up
            && other.height >= Some(300.0)
            && other.rect.distance(thing.rect.centre) <= 0.0
    };
    is_small && (floor.room_at(at).is_none() || below.any(bears_it))
}

pub fn add(site: &mut Site, things: &[Thing]) -> Result<(), Refusal> {
    let floor = site.draft.home()?.floor_of(site.level);
    let index = Index::new(things.iter().map(|thing| thing.rect.bounds()));
    for thing in things {
        let (usual, rect) = (
            Item::usual(thing.kind, site.level),
            Rect { centre: thing.rect.centre - site.origin, ..thing.rect },
        );
        let stands_in_a_room = || {
            let room =
                floor.room_at(rect.centre).filter(|_| thing.height.is_none_or(|height| height > 100.0));
            room.is_some_and(|room| {
                rect.corners().iter().all(|corner| room.shape.depth(*corner) > -f64::from(DEEPEST_SUNK))
            })
        };
        if thing.kind == "box" && 4.0 * rect.half.element_product() > LARGEST_AREA && !stands_in_a_room() {
            site.account.drop("Too large to be furniture", &thing.name);
            continue;
        }
        if is_an_ornament(thing, index.pick(things, Bounds::at(thing.rect.centre)), &floor, rect.centre) {
            site.account.drop("Small things on sills and on furniture", &thing.name);
            continue;
        }
        let rect = trimmed(&floor, if thing.is_oriented { rect } else { facing(&floor, rect, &usual) });
        let [width, depth] = (2.0 * rect.half).to_array().map(|size| (size.round() as i32).max(1));
        let kind = if thing.kind == "double_bed" && width < 1200 { "single_bed" } else { thing.kind };
        let item = Item {
            name: site.draft.name(None, &as_name(&thing.name, &usual.name), Class::Item),
            kind: kind.to_owned(),
            at: point(rect.centre),
            rotation: tidy_degrees(rect.axis.to_angle().to_degrees()),
            width,
            depth,
            height: thing.height.map_or(usual.height, |height| (height.round() as i32).max(1)),
            elevation: thing
                .elevation
                .filter(|_| usual.climb().is_none())
                .map_or(usual.elevation, |up| up.max(0.0).round() as i32),
            measured: true,
            traced: true,
            mirrored: thing.is_mirrored,
            ..usual
        };
        site.add(item);
    }
    Ok(())
}
