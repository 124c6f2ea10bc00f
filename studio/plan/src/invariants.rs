//! What must hold of every plan, however it was made. A plan may be wrong, but never broken.

use crate::geometry::Index;
use crate::rulebook::{Demand, MOST_ROUTE_RULES, MOST_RULES, Rule, check_text};
use crate::{Code, Entity, Id, Item, Level, Opening, OpeningKind, Plan, Point, Rect, Refusal, Wall, words};
use std::collections::HashMap;
use std::ops::RangeInclusive;

pub const MOST_ENTITIES: usize = 50_000;
pub const MOST_LEVELS: usize = 100;
/// Walls that overlap multiply the work of finding rooms. A level may have this many pairs of them, and
/// four more for each wall.
const SPARE_OVERLAPS: usize = 10_000;
const MOST_CURVES: usize = 200;
const MOST_OPENINGS_IN_A_WALL: usize = 500;
pub const LONGEST_NAME: usize = 120;
pub const WIDEST_LEVEL: i32 = 300_000;
pub const FARTHEST_POINT: i32 = 1_000_000_000;
pub const LARGEST_PICTURE: usize = 16_000_000;
pub const MOST_SNAPS: usize = 20_000;
pub const WALL_LENGTH: RangeInclusive<i32> = 50..=200_000;
pub const WALL_THICKNESS: RangeInclusive<i32> = 10..=1000;
pub const HEIGHT: RangeInclusive<i32> = 100..=20_000;
pub const OPENING_WIDTH: RangeInclusive<i32> = 100..=200_000;
pub const ITEM_SIZE: RangeInclusive<i32> = 1..=100_000;

/// Refuses a length outside its range, naming the nearest that would do.
pub fn within(what: &str, value: i32, range: RangeInclusive<i32>) -> Result<(), Refusal> {
    let (least, most) = range.into_inner();
    if (least..=most).contains(&value) {
        return Ok(());
    }
    let message = format!("{what} is {value} mm, and must be from {least} to {most} mm.");
    let next_step =
        format!("The nearest that works is {}. Lengths are in millimetres.", value.clamp(least, most));
    Err(Refusal::invalid(message, next_step))
}

pub fn check_point(at: Point) -> Result<(), Refusal> {
    if at.iter().all(|value| value.unsigned_abs() <= FARTHEST_POINT.unsigned_abs()) {
        return Ok(());
    }
    let message = format!("{} is more than 1000 km from the origin.", words::place(at));
    Err(Refusal::new(Code::TooLarge, message, "Use a point nearer [0, 0]. Lengths are in millimetres."))
}

pub fn check_name(name: &str) -> Result<(), Refusal> {
    if !name.trim().is_empty() && name.chars().count() <= LONGEST_NAME && !name.contains(char::is_control) {
        return Ok(());
    }
    let next_step = format!("Use 1 to {LONGEST_NAME} characters on one line.");
    Err(Refusal::invalid(format!("{} cannot be a name.", words::quoted(name)), next_step))
}

fn broken(message: String) -> Refusal {
    Refusal::new(Code::InvariantViolation, message, "Nothing was changed. Correct that, then try again.")
}

/// What can be told from one entity alone.
pub fn check_entity(entity: &Entity) -> Result<(), Refusal> {
    check_name(entity.name())?;
    match entity {
        Entity::Level(level) => {
            within("A level's elevation", level.elevation, -1_000_000..=1_000_000)?;
            within("A level's height", level.height, HEIGHT)
        }
        Entity::Wall(wall) => check_wall(wall),
        Entity::Opening(opening) => check_opening(opening),
        Entity::Room(anchor) => check_point(anchor.at),
        Entity::Item(item) => check_item(item),
        Entity::Rule(rule) => check_text("The reason", &rule.why).and_then(|()| rule.demand.check()),
        Entity::Note(note) => check_text("The note", &note.text).and_then(|()| check_point(note.at)),
        Entity::Kind(_) => Ok(()),
        Entity::Profile(profile) => {
            check_name(&profile.pack)?;
            within("The margin", profile.margin, 0..=300)?;
            profile.prices.check()?;
            profile.client.check()?;
            profile.aid.check()
        }
        Entity::Underlay(underlay) => {
            check_point(underlay.at)?;
            within("The picture's width on the plan", underlay.width, 100..=10 * WIDEST_LEVEL)?;
            let is_picture = underlay.picture.starts_with("data:image/")
                && !underlay.pixels.contains(&0)
                && underlay.snaps.len() <= MOST_SNAPS;
            match underlay.picture.len() {
                ..=LARGEST_PICTURE if is_picture => Ok(()),
                ..=LARGEST_PICTURE => Err(broken(format!("{} is not a picture.", underlay.name))),
                _ => Err(Refusal::new(
                    Code::TooLarge,
                    "The picture is over 12 MB.",
                    "Use a smaller copy of it.",
                )),
            }
        }
    }
}

fn check_wall(wall: &Wall) -> Result<(), Refusal> {
    check_point(wall.from)?;
    check_point(wall.to)?;
    within("The wall's bulge", wall.bulge, -100_000..=100_000)?;
    within("The wall's length", wall.length().round() as i32, WALL_LENGTH).map_err(|refusal| {
        let too_long = wall.length() > f64::from(WIDEST_LEVEL);
        Refusal::new(if too_long { Code::TooLarge } else { refusal.code }, refusal.message, refusal.next_step)
    })?;
    match wall.is_solid() {
        true => within("The wall's thickness", wall.thickness, WALL_THICKNESS)?,
        false if wall.thickness != 0 => {
            return Err(Refusal::invalid("A divider has no thickness.", "Add a wall in its place."));
        }
        false => {}
    }
    // At most a half circle, and no tighter than the wall is thick.
    let most = if wall.is_solid() && wall.rect().half.x > wall.thickness.into() {
        wall.rect().half.x.ceil() as i32
    } else {
        0
    };
    within("The wall's bulge", wall.bulge, -most..=most)?;
    within("The wall's height", wall.height, HEIGHT)
}

fn check_opening(opening: &Opening) -> Result<(), Refusal> {
    check_point(opening.at)?;
    within("The opening's width", opening.width, OPENING_WIDTH)?;
    within("The opening's clear width", opening.clear_width(), 1..=*OPENING_WIDTH.end())?;
    if opening.kind != OpeningKind::Window {
        within("The step", opening.step.unwrap_or(0), 0..=5000)?;
        if opening.sill != 0 {
            return Err(Refusal::invalid("Only a window has a sill.", "Leave sill out."));
        }
        return within("The height of a door or archway", opening.height, 1500..=*HEIGHT.end());
    }
    if opening.entrance {
        return Err(Refusal::invalid("A window cannot be an entrance.", "Use the kind door or archway."));
    }
    if opening.step.is_some() {
        return Err(Refusal::invalid("A window has no step.", "Give its sill instead."));
    }
    within("The window's sill", opening.sill, 0..=*HEIGHT.end())?;
    within("The window's height", opening.height, HEIGHT)
}

fn check_item(item: &Item) -> Result<(), Refusal> {
    check_point(item.at)?;
    for (what, size) in [("width", item.width), ("depth", item.depth), ("height", item.height)] {
        within(&format!("The item's {what}"), size, ITEM_SIZE)?;
    }
    within("The item's elevation", item.elevation, 0..=*HEIGHT.end())?;
    if item.climb().is_some() {
        within("The width of a stair, ramp or lift", item.width, 400..=*ITEM_SIZE.end())?;
        within("The depth of a stair, ramp or lift", item.depth, 150..=*ITEM_SIZE.end())?;
        within("The elevation of a stair, ramp or lift", item.elevation, 0..=0)?;
        within("The lift's door", item.door.unwrap_or(300), 300..=*ITEM_SIZE.end())?;
    }
    let Some(product) = &item.product else { return Ok(()) };
    product.check().map_err(|fault| broken(format!("The product of {} is unusable: {fault}.", item.name)))?;
    if [item.width, item.depth, item.height] == [product.width, product.depth, product.height] {
        return Ok(());
    }
    let (name, size) = (&item.name, format!("{} × {} × {} mm", product.width, product.depth, product.height));
    let next_step = "Choose another product, or use add_item for a piece of any size.";
    Err(Refusal::invalid(format!("{name} is a shop's product and keeps its true size, {size}."), next_step))
}

/// What can be told only from the whole plan.
pub fn check_whole(plan: &Plan) -> Result<(), Refusal> {
    if plan.slots.len() > MOST_ENTITIES {
        let message = format!("A plan holds at most {MOST_ENTITIES} entities, its trash included.");
        return Err(Refusal::new(Code::TooLarge, message, "Empty the trash, or split the plan in two."));
    }
    crate::file::check_fits(plan)?;
    // Proposals are counted apart, so that an agent's cannot crowd out the person's own.
    let is_full = |adopted: bool| {
        let rules = || plan.all::<Rule>().filter(|(_, rule)| rule.adopted == adopted);
        let routes = rules().filter(|(_, rule)| matches!(rule.demand, Demand::KeepRoute { .. }));
        rules().count() > MOST_RULES || routes.count() > MOST_ROUTE_RULES
    };
    if is_full(true) || is_full(false) {
        let message =
            format!("A rulebook holds at most {MOST_RULES} rules, {MOST_ROUTE_RULES} of them about routes.");
        return Err(Refusal::new(Code::TooLarge, message, "The person can drop some."));
    }
    let mut openings: HashMap<Id, usize> = HashMap::new();
    plan.all::<Opening>().for_each(|(_, opening)| *openings.entry(opening.wall).or_default() += 1);
    if openings.values().any(|count| *count > MOST_OPENINGS_IN_A_WALL) {
        let message = format!("A wall takes at most {MOST_OPENINGS_IN_A_WALL} openings.");
        return Err(Refusal::new(Code::TooLarge, message, "Use fewer, or build the wall from several."));
    }
    if !(1..=MOST_LEVELS).contains(&plan.all::<Level>().count()) {
        return Err(broken(format!("A plan has from 1 to {MOST_LEVELS} levels.")));
    }
    for (id, entity) in plan.entities() {
        let stands = match (entity, entity.parent()) {
            (Entity::Opening(opening), _) => plan.get::<Wall>(opening.wall).is_some_and(Wall::is_solid),
            (_, Some(level)) => plan.get::<Level>(level).is_some(),
            (_, None) => true,
        };
        if !stands {
            let parent = entity.parent().and_then(|parent| plan.slots.get(&parent));
            let (name, noun) =
                (entity.name(), if matches!(entity, Entity::Opening(_)) { "wall" } else { "level" });
            let next_step = match parent.filter(|parent| parent.live().is_none()) {
                Some(parent) => format!("Restore {} from the trash too.", parent.entity.name()),
                None => format!("Delete {name} first."),
            };
            return Err(Refusal::new(
                Code::InvariantViolation,
                format!("{name} ({id}) would be left without its {noun}."),
                next_step,
            ));
        }
    }
    let levels = plan.levels();
    if let Some([_, upper]) = levels.array_windows().find(|[a, b]| plan.elevation(*a) == plan.elevation(*b)) {
        return Err(broken(format!("Two levels would both lie at {} mm.", plan.elevation(*upper))));
    }
    plan.all::<Level>().try_for_each(|(id, level)| check_level(plan, id, level))
}

fn check_level(plan: &Plan, id: Id, level: &Level) -> Result<(), Refusal> {
    let span = plan.bounds(id).size().max_element();
    // Walls are placed by their centre lines, so their thickness may stick out.
    if span > f64::from(WIDEST_LEVEL + WALL_THICKNESS.end()) {
        let message =
            format!("{} would span {:.0} m, and a level spans at most 300 m.", level.name, span / 1000.0);
        return Err(Refusal::new(
            Code::TooLarge,
            message,
            "Keep it nearer the rest. Lengths are in millimetres.",
        ));
    }
    if plan.on_level::<Wall>(id).filter(|(_, wall)| wall.bulge != 0).nth(MOST_CURVES).is_some() {
        return Err(Refusal::new(
            Code::TooLarge,
            format!("A level has at most {MOST_CURVES} curved walls."),
            "Make some straight.",
        ));
    }
    let walls: Vec<Rect> = plan.on_level::<Wall>(id).map(|(_, wall)| wall.rect()).collect();
    let most = SPARE_OVERLAPS + 4 * walls.len();
    if walls.len().pow(2) / 2 <= most {
        return Ok(());
    }
    let index = Index::new(walls.iter().map(Rect::bounds));
    let mut overlaps = walls
        .iter()
        .flat_map(|wall| index.pick(&walls, wall.bounds()).filter(move |other| wall.touches(other)));
    // Each wall meets itself once, and each pair is met from both sides.
    if overlaps.nth(walls.len() + 2 * most).is_some() {
        let message = format!("The walls of {} would cross or overlap more than {most} times.", level.name);
        return Err(Refusal::new(
            Code::TooLarge,
            message,
            "Draw fewer walls across or on top of one another.",
        ));
    }
    Ok(())
}

/// For what comes from outside with an id of its own.
pub fn check_slot(id: crate::Id, slot: &crate::plan::Slot) -> Result<(), Refusal> {
    let why = match check_entity(&slot.entity) {
        _ if id.class != slot.entity.class() => {
            format!("{id} is not the id of a {}.", slot.entity.class().noun())
        }
        _ if id.class == crate::Class::Profile && id != crate::profile::PROFILE => {
            format!("a profile's id is {}, not {id}.", crate::profile::PROFILE)
        }
        Err(refusal) => format!("{id}: {}", refusal.message),
        Ok(()) => return Ok(()),
    };
    Err(Refusal::new(crate::Code::InvariantViolation, why, "Correct it, and try again."))
}
