//! What a hall is made of, for its checks and for the search that seats it: seats, exits and the stage.

use crate::Pack;
use crate::rule::{Test, Venue};
use leeway_measure::Obstacles;
use leeway_plan::catalogue::Tuck;
use leeway_plan::{Aperture, Bounds, Floor, Home, Id, Item, Rect, Vec2};

pub const PLACE: &str = "wheelchair_place";
/// Of someone seated.
const EYE_HEIGHT: i32 = 1200;

pub fn pack() -> &'static Pack {
    Pack::all().iter().find(|pack| pack.is_for_venues).expect("one pack is for venues")
}

/// How many people an item seats. A bench takes one to each 457 mm.
pub fn seats(item: &Item) -> usize {
    match &*item.kind {
        PLACE | "armchair" | "recliner" => 1,
        "bench" => (item.width / 457).max(1) as usize,
        "sofa" | "loveseat" | "corner_sofa" => (item.width / 610).max(1) as usize,
        _ => usize::from(item.model().tuck == Some(Tuck::Seat)),
    }
}

/// All who are seated indoors, and how many of them in wheelchair places.
pub fn headcount(home: &Home) -> [usize; 2] {
    let is_indoors = |item: &&Item| home.floor_of(item.level).room_at(item.rect().centre).is_some();
    let items = || home.plan().all::<Item>().map(|(_, item)| item).filter(is_indoors);
    [items().map(seats).sum(), items().filter(|item| item.kind == PLACE).count()]
}

/// The wheelchair places that so many seats call for.
pub fn places_for(seats: usize) -> usize {
    let table = pack().rules.iter().find_map(|rule| match &rule.test {
        Test::Venue(Venue::Places { up_to, then_one_in }) => Some((up_to, *then_one_in)),
        _ => None,
    });
    let Some((up_to, then_one_in)) = table else { return 0 };
    let beyond = || up_to.last().map_or(0, |[most, places]| places + (seats - most).div_ceil(then_one_in));
    up_to.iter().find(|[most, _]| seats <= *most).map_or_else(beyond, |[_, places]| *places)
}

/// The doors and archways that lead outdoors, each with the direction in which that is.
pub fn exits(floor: &Floor) -> impl Iterator<Item = (&Aperture, Vec2)> {
    floor.links.iter().filter(|link| link.leads_out()).filter_map(|link| {
        let way = floor.aperture(link.via)?;
        Some((way, way.rect.axis.perp() * if link.sides[0].is_none() { 1.0 } else { -1.0 }))
    })
}

/// What stands between a seat and the middle of the stage's front, if anything does.
pub fn in_sight(obstacles: &Obstacles, seat: Vec2, stage: &Rect) -> Option<Id> {
    let target = stage.plan_from_local(Vec2::NEG_Y * (stage.half.y - 500.0).max(0.0));
    let (line, bounds) = (Rect::along(seat, target, 1.0), Bounds::of([seat, target]));
    let (along, length) = (line.axis, seat.distance(target));
    let mut walls = obstacles
        .floor
        .pieces_near(bounds)
        .filter(|piece| piece.bottom < EYE_HEIGHT && piece.top > EYE_HEIGHT);
    let wall = walls.find(|piece| {
        piece.outline.chord(seat, along).is_some_and(|[enters, leaves]| enters < length && leaves > 0.0)
    });
    let is_tall =
        |item: &Item| item.elevation < EYE_HEIGHT && item.top() > EYE_HEIGHT && item.kind != "stage";
    let item = || {
        obstacles
            .items_near(bounds)
            .filter(|(_, item)| is_tall(item) && item.rect().touches(&line))
            .map(|(id, _)| id)
            .min()
    };
    wall.map(|piece| piece.wall).or_else(item)
}
