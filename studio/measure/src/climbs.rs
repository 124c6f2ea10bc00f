//! How stairs, ramps and lifts meet the floor.

use crate::Obstacles;
use crate::zone::Zone;
use leeway_plan::{Aperture, Climb, Floor, Id, Item, Vec2};

/// A ramp may stop this far short of a doorway's face, or of either of its jambs.
const NEAR_ENOUGH: Vec2 = Vec2::new(120.0, 30.0);

/// The doorway at the top of a ramp that leads to no other level.
pub fn doorway_of<'a>(floor: &'a Floor, ramp: &Item) -> Option<&'a Aperture> {
    let head = (ramp.to.is_none() && ramp.climb()?.is_ramp()).then(|| ramp.head())?;
    let meets = |way: &&Aperture| {
        let (jambs, hole) = (head.extent_of(way.clear_span()), head.extent_of(way.rect.corners()));
        // The step at a door to the outside leads down from it.
        let is_the_low_side =
            || floor.room_at(ramp.rect().centre).is_none() || !floor.rooms_beside(way).contains(&None);
        way.is_way()
            && is_the_low_side()
            && way.rect.axis.dot(head.axis).abs() > 0.999
            && hole.min.y.abs() <= NEAR_ENOUGH.y
            && jambs.min.x.abs().max(jambs.max.x.abs()) <= head.half.x + NEAR_ENOUGH.x
    };
    floor.apertures_near(head.bounds().grown(100.0)).find(meets)
}

/// Whether its own floor is part of the level's, so that only its sides are in the way.
pub fn is_entered(floor: &Floor, item: &Item) -> bool {
    item.climb().is_some_and(|climb| climb == Climb::Lift || doorway_of(floor, item).is_some())
}

/// The middle of the free floor just before it.
pub fn approach(obstacles: &Obstacles, id: Id, item: &Item) -> Vec2 {
    const FAR: f64 = 1400.0;
    let face = leeway_plan::Rect { half: Vec2::ZERO, ..item.mouth(obstacles.floor.level) };
    let zone = Zone { face, depth: FAR, beyond: [0.0; 2], width: 0.0, proud: 0.0 };
    let free = zone.measure(obstacles, |other| other == id).first().map_or(0.0, |span| span.measured);
    face.plan_from_local(Vec2::Y * free.min(FAR) / 2.0)
}
