//! Whether a piece can be carried from the entrance to its place, as the box round it.

use leeway_measure::chair::{self, Body, Spot};
use leeway_measure::{Obstacles, route};
use leeway_plan::geometry::point;
use leeway_plan::{Bounds, Home, Id, Item, Vec2, words};
use serde::Serialize;

/// Kept free round the box, for fingers and paint.
const PLAY: f64 = 10.0;

#[derive(Clone, Debug, Serialize)]
pub struct Carry {
    /// False also where it could not be tried.
    pub goes_in: bool,
    pub says: String,
    /// The door or the walls that stop it.
    pub stopped_by: Vec<Id>,
}

/// Loose furniture is taken to be moved aside. The box is never tilted, which is cautious.
pub fn carry(home: &Home, item: &Item) -> Carry {
    let name = &item.name;
    let untried = |why: &str| Carry {
        goes_in: false,
        says: format!("Whether {name} can be carried in was not tried: {why}."),
        stopped_by: Vec::new(),
    };
    let (floor, mut plan) = (home.entrance_floor(), home.plan().clone());
    if item.level != floor.level {
        return untried("it goes to another level");
    }
    let Some(room) = floor.room_at(item.rect().centre) else { return untried("it is in no room") };
    let loose: Vec<Id> =
        plan.all::<Item>().filter(|(_, item)| !item.model().fitted).map(|(id, _)| id).collect();
    loose.iter().for_each(|id| drop(plan.slots.remove(id)));
    let obstacles = Obstacles::new(&plan, &floor);
    let outside = |way: &leeway_plan::Aperture| {
        let ends =
            [1.0, -1.0].map(|side| way.rect.plan_from_local(Vec2::Y * side * (way.rect.half.y + 40.0)));
        Some((*ends.iter().find(|end| floor.room_at(**end).is_none())? - way.rect.centre).normalize())
            .map(|outward| (way.rect.centre, outward))
    };
    let entrances: Vec<(Vec2, Vec2)> =
        floor.apertures.iter().filter(|way| way.opening.entrance).filter_map(outside).take(3).collect();
    if entrances.is_empty() {
        return untried("no door is marked as the entrance");
    }
    let [width, depth, height] = [item.width, item.depth, item.height].map(f64::from);
    let postures = [
        ("upright", height, [width, depth]),
        ("on its side", depth, [width, height]),
        ("on end", width, [depth, height]),
    ];
    let heart = leeway_measure::turning::heart(&obstacles, room).0;
    let mut stop: Option<(f64, String, Vec<Id>)> = None;
    for ((posture, tall, sides), (door, outward)) in
        postures.into_iter().flat_map(|posture| entrances.iter().map(move |way| (posture, *way)))
    {
        let (thin, long) = (sides[0].min(sides[1]) + 2.0 * PLAY, sides[0].max(sides[1]) + 2.0 * PLAY);
        let start = door + outward * (600.0 + long / 2.0);
        let way = route::widest(&obstacles, &vec![start], heart.clone(), thin + 1.0);
        let lowest =
            way.doorways.iter().filter_map(|id| floor.aperture(*id)).min_by_key(|way| way.opening.height);
        let low = lowest.filter(|way| f64::from(way.opening.height) < tall + PLAY);
        // The posture that comes nearest is the one to tell of.
        let failure = if way.width < thin {
            let between = way.pinch.map_or_default(|pinch| pinch.between);
            let place = if between.is_empty() {
                "on the way".to_owned()
            } else {
                leeway_rules::place_between(home, &between)
            };
            (
                thin - way.width,
                format!("{posture} it takes {thin:.0} mm, and there is {:.0} mm {place}", way.width.floor()),
                between,
            )
        } else if posture != "upright"
            && height.hypot(tall) + PLAY > f64::from(home.plan().ceiling(floor.level))
        {
            (tall, format!("{posture} it could not be stood up under the ceiling"), vec![room.id])
        } else if let Some(low) = low {
            (
                tall,
                format!(
                    "{posture} it is {tall} mm high, and {} is {} mm",
                    low.opening.name, low.opening.height
                ),
                vec![low.id],
            )
        } else {
            let body = Body { width: thin, length: long, pivot: long / 2.0, steering_radius: 0.0 };
            let is_too_low =
                |via| floor.aperture(via).is_some_and(|way| f64::from(way.opening.height) < tall + PLAY);
            let obstacles = Obstacles::new(&plan, &floor).barring(|link| is_too_low(link.via));
            let trip = chair::between(&obstacles, Spot::Point(start), Spot::Room(room), body);
            if trip.as_ref().is_some_and(|trip| trip.arrived) {
                return Carry {
                    goes_in: true,
                    says: format!("{name} can be carried into {} {posture}.", room.name),
                    stopped_by: Vec::new(),
                };
            }
            let end =
                trip.and_then(|trip| trip.path.samples().pop()).map_or(door, |[x, y, _]| Vec2::new(x, y));
            let doors = floor.apertures_near(Bounds::at(end).grown(long)).filter(|way| way.is_way());
            let by = doors.min_by(|a, b| a.rect.distance(end).total_cmp(&b.rect.distance(end)));
            let place = by.map_or(words::place(point(end)), |way| way.opening.name.clone());
            (
                0.0,
                format!("{posture} it does not make the turn at {place}"),
                by.map(|way| way.id).into_iter().collect(),
            )
        };
        stop = stop.filter(|known| known.0 <= failure.0).or(Some(failure));
    }
    let (_, why, stopped_by) = stop.unwrap_or_default();
    Carry {
        goes_in: false,
        says: format!(
            "No way was found to carry {name} in whole: {why}. Ask the shop whether it comes in parts."
        ),
        stopped_by,
    }
}
