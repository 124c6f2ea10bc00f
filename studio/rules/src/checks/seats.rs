//! Whether each seat of a hall has a way out and a view, and whether wheelchair users have their places.

use super::Level;
use crate::judge::{Judge, Measure};
use crate::venue::{self, PLACE};
use crate::{Finding, Severity};
use leeway_measure::grid::Egress;
use leeway_measure::route::{self, Widths};
use leeway_plan::Order;
use leeway_plan::catalogue::Tuck;
use leeway_plan::{Aperture, Bounds, Id, Item, Rect, Room, Vec2, words};

/// The code measures the way behind a seat from this far off the table's edge, however far in the seat is pushed.
const SEATED: f64 = 483.0;
/// The widest way that a pack may ask about.
const WIDEST: f64 = 1250.0;
/// The narrowest door that an aisle may lead through. Its own rule holds it to more.
const DOORWAY: f64 = 760.0;

/// A narrower opening is no exit.
const LEAST_EXIT: i32 = 813;

fn seats<'a>(level: &Level<'a>) -> Vec<(Id, &'a Item, &'a Room)> {
    let seats = level.obstacles.items.iter().filter(|(_, item)| venue::seats(item) > 0);
    seats.filter_map(|&(id, item)| Some((id, item, level.floor.room_at(item.rect().centre)?))).collect()
}

/// A seat with someone in it.
fn occupied(level: &Level, seat: &Item) -> Rect {
    let rect = seat.rect();
    let back = rect.plan_from_local(Vec2::Y * rect.half.y);
    let tables =
        level.obstacles.items_near(rect.bounds()).filter(|(_, item)| item.model().tuck == Some(Tuck::Table));
    let from_edge = |table: &Item| match table.kind.contains("round") {
        true => table.rect().centre.distance(back) - table.rect().half.max_element(),
        false => table.rect().distance(back),
    };
    let off = tables.map(|(_, table)| from_edge(table).max(0.0)).fold(SEATED, f64::min);
    rect.part(Bounds { min: -rect.half, max: rect.half + Vec2::Y * (SEATED - off) })
}

fn egress<'a>(level: &'a Level) -> &'a Egress {
    level.egress.get_or_init(|| {
        let others =
            level.obstacles.standing().iter().filter(|(id, _)| !is_a_seat(level, *id)).map(|(_, rect)| *rect);
        let seats = level
            .obstacles
            .items
            .iter()
            .filter(|(id, _)| is_a_seat(level, *id))
            .map(|(_, seat)| occupied(level, seat));
        Egress::new(level.floor, &others.chain(seats).collect::<Vec<_>>(), WIDEST)
    })
}

fn wide_exits<'a>(level: &Level<'a>) -> impl Iterator<Item = &'a Aperture> {
    venue::exits(level.floor).map(|(way, _)| way).filter(|way| way.opening.clear_width() >= LEAST_EXIT)
}

fn is_a_seat(level: &Level, id: Id) -> bool {
    level.home.plan().get(id).is_some_and(|item| venue::seats(item) > 0)
}

/// Where a level is left: by its exits, or else by the stairs, ramps and lifts that lead to it.
fn ways_out(level: &Level) -> Vec<usize> {
    let arrivals = level.obstacles.arrivals.iter().map(|at| Bounds::at(*at).grown(200.0).rect());
    let exits =
        wide_exits(level).filter(|_| level.obstacles.arrivals.is_empty()).map(|way| way.rect.grown(30.0));
    exits.chain(arrivals).flat_map(|zone| egress(level).cells(&zone)).collect()
}

/// The doorways, in which a way of some width may narrow to the door's own.
fn doorways(level: &Level, width: f64) -> Vec<(Rect, f64)> {
    let doors = level.floor.apertures.iter().filter(|way| way.is_way());
    doors.map(|door| (Rect { half: door.rect.half + Vec2::Y * width / 2.0, ..door.rect }, DOORWAY)).collect()
}

/// The exits that count: wide enough, and joined by a way as wide as a door to the floor that the seats stand on.
pub fn serving_exits<'a>(level: &'a Level) -> &'a [Id] {
    level.exits.get_or_init(|| {
        let mut left: Vec<_> = wide_exits(level).collect();
        let seats = seats(level);
        if seats.is_empty() {
            return left.iter().map(|way| way.id).collect();
        }
        let egress = egress(level);
        let (open, mut best) =
            (egress.ways(LEAST_EXIT.into(), &doorways(level, LEAST_EXIT.into())), (0, Vec::new()));
        while let Some(first) = left.first().map(|way| way.id) {
            let walks = egress.flood(&open, egress.cells(&left[0].rect.grown(30.0)));
            let is_joined = |way: &&Aperture| {
                way.id == first
                    || egress.cells(&way.rect.grown(30.0)).into_iter().any(|cell| walks.reaches(cell))
            };
            let joined: Vec<Id> = left.iter().copied().filter(is_joined).map(|way| way.id).collect();
            left.retain(|way| !joined.contains(&way.id));
            let is_near = |(_, seat, room): &&(Id, &Item, &Room)| {
                egress.walk_from(&walks, &seat.rect().grown(1500.0), |at| room.shape.contains(at)).is_some()
            };
            // With only one group of exits there is nothing to choose.
            let served = if left.is_empty() && best.1.is_empty() {
                1
            } else {
                seats.iter().filter(is_near).count() + 1
            };
            best = if served > best.0 { (served, joined) } else { best };
        }
        best.1
    })
}

/// Whether someone can get from a seat to a place beside it, with nothing but other seats in between.
fn gets_to(level: &Level, seat: &Rect, at: Vec2) -> bool {
    let line = Rect::along(seat.outline().nearest_on_edge(at), at, 0.2);
    let line = Rect { half: line.half - Vec2::X * 2.0, ..line };
    level
        .obstacles
        .standing_near(line.bounds())
        .all(|(id, rect)| is_a_seat(level, id) || !rect.touches(&line))
}

/// Holds each seat's walk by ways of one width to a limit. `to` is what it walks to.
fn hold_walks(level: &Level, judge: &mut Judge, starts: Vec<usize>, [way, most]: [f64; 2], to: &str) {
    let egress = egress(level);
    let walks = egress.flood(&egress.ways(way, &[]), starts);
    let walk = |(id, seat, room): (Id, &Item, &Room)| {
        // Nobody leaves a row over the back of their seat.
        let mut near = level.obstacles.items_near(seat.rect().bounds().grown(400.0));
        let leaves_backwards = seat.kind == PLACE
            || near.any(|(_, item)| item.model().tuck == Some(Tuck::Table) || item.kind == "bar");
        // On a bench it is the worst place that counts.
        let (whole, places) = (occupied(level, seat), venue::seats(seat).min(50) as f64);
        let place = |number: u32| {
            let half = whole.half / Vec2::new(places, 1.0);
            let centre =
                whole.plan_from_local(Vec2::X * ((2.0 * f64::from(number) + 1.0) * half.x - whole.half.x));
            let (own, reach) = (Rect { centre, half, ..whole }, way / 2.0 + 110.0);
            let zone = own.part(Bounds {
                min: -half - reach,
                max: half + Vec2::new(reach, if leaves_backwards { reach } else { 0.0 }),
            });
            egress.walk_from(&walks, &zone, |at| room.shape.contains(at) && gets_to(level, &own, at))
        };
        (id, (0..places as u32).try_fold(0.0, |worst: f64, number| Some(worst.max(place(number)?))))
    };
    let mut all: Vec<(Id, Option<f64>)> = seats(level).into_iter().map(walk).collect();
    let trapped: Vec<Id> = all.iter().rev().filter(|(_, walk)| walk.is_none()).map(|(id, _)| *id).collect();
    if let Some(first) = trapped.first() {
        let others = if trapped.len() > 1 {
            format!(", and nor have {}", words::count(trapped.len() - 1, "other seat"))
        } else {
            String::new()
        };
        let message = format!("{} has no way {way} mm wide to {to}{others}.", level.name(*first));
        return judge.report(Finding::counting(
            [trapped.len(), 0],
            message,
            trapped.into_iter().take(50).collect(),
        ));
    }
    all.order_by_number(|each| -each.1.unwrap_or_default());
    let Some(&(farthest, Some(longest))) = all.first() else { return };
    judge.weigh(Measure::at_most(longest, most), |walk| {
        let far: Vec<Id> = all
            .iter()
            .take_while(|(_, walk)| walk.is_some_and(|walk| walk > most))
            .map(|(id, _)| *id)
            .collect();
        let says = format!("The walk from {} to {to} is {walk}", level.name(farthest));
        Finding { spread: 10.0 * far.len() as f64, ..Finding::seen(says, far.into_iter().take(50).collect()) }
    });
}

pub fn walk_out(level: &Level, judge: &mut Judge, way: f64, max: f64) {
    if !seats(level).is_empty() {
        hold_walks(level, judge, ways_out(level), [way, max], "an exit");
    }
}

/// An aisle is wherever a disc of its width can get from an exit. `small` is a number of seats and the width for fewer.
pub fn aisles(level: &Level, judge: &mut Judge, min: f64, small: (usize, f64), [way, within]: [f64; 2]) {
    if seats(level).is_empty() {
        return;
    }
    let width = if venue::headcount(level.home)[0] < small.0 { small.1 } else { min };
    let aisles = egress(level).flood(&egress(level).ways(width, &doorways(level, width)), ways_out(level));
    // The flood follows an aisle's middle, and the code's walk ends at its edge.
    hold_walks(
        level,
        judge,
        aisles.reached().collect(),
        [way, within + (width / 2.0).floor()],
        &format!("the middle of an aisle {width} mm wide"),
    );
}

pub fn free_floor(level: &Level, judge: &mut Judge, min_percent: f64) {
    let mut covered = vec![0.0; level.floor.rooms.len()];
    let mut is_seated = vec![false; covered.len()];
    for (_, item) in &level.obstacles.items {
        let Some(room) = level.floor.room_position(item.rect().centre) else { continue };
        is_seated[room] |= venue::seats(item) > 0;
        covered[room] += f64::from(item.blocks()) * item.covered_area();
    }
    for (position, room) in level.floor.rooms.iter().enumerate().filter(|(position, _)| is_seated[*position])
    {
        let free = room.area_m2() - covered[position] / 1e6;
        judge.weigh(Measure::area(free, room.area_m2() * min_percent / 100.0), |area| {
            let says = format!(
                "The free floor of {} is {:.1}% and not {min_percent}%: it is {area}",
                room.name,
                (1000.0 * free / room.area_m2()).floor() / 10.0
            );
            Finding::seen(says, vec![room.id]).within(Some(room.id))
        });
    }
}

pub fn sight(level: &Level, judge: &mut Judge) {
    for (id, stage, hall) in level.items(&["stage"]).into_iter().take(1) {
        let mut hidden: std::collections::BTreeMap<Id, Vec<Id>> = Default::default();
        for (seat, item, _) in seats(level).into_iter().filter(|(.., room)| room.id == hall.id) {
            venue::in_sight(&level.obstacles, item.rect().centre, &stage.rect())
                .into_iter()
                .for_each(|by| hidden.entry(by).or_default().push(seat));
        }
        for (by, seats) in hidden {
            let message = format!(
                "{} hides {} from {}.",
                level.name(by),
                level.name(id),
                words::count(seats.len(), "seat")
            );
            judge.report(Finding::counting(
                [seats.len(), 0],
                message,
                [by].into_iter().chain(seats).take(50).collect(),
            ));
        }
    }
}

pub fn places(level: &Level, judge: &mut Judge) {
    let [people, found] = venue::headcount(level.home);
    let needed = venue::places_for(people);
    let hall = level.floor.largest_room();
    if let Some(hall) =
        hall.filter(|_| found < needed && level.floor.level == level.home.plan().entrance_level())
    {
        let message = format!(
            "{} need {}, and there are {found}.",
            words::count(people, "seat"),
            words::count(needed, "wheelchair place")
        );
        judge.report(Finding::counting([found, needed], message, vec![hall.id]));
    }
}

/// Each place is large enough and empty, has a seat within `beside` of it, and is reached from the entrance.
pub fn each_place(level: &Level, judge: &mut Judge, size: [f64; 2], beside: f64, [width, door]: [f64; 2]) {
    let places = level.items(&[PLACE]);
    let goals: Vec<_> = places
        .iter()
        .map(|(_, place, _)| {
            [0.0, 0.5].map(|back| place.rect().plan_from_local(Vec2::Y * place.rect().half.y * back)).to_vec()
        })
        .collect();
    let routes = route::from_entrances(
        &level.obstacles,
        &goals,
        Widths { door: Some(door), ..Widths::up_to(width + 1.0) },
    );
    for ((id, place, _), route) in places.into_iter().zip(routes) {
        let (name, rect) = (&place.name, place.rect());
        let near =
            || level.obstacles.items_near(rect.bounds().grown(beside)).filter(|(other, _)| *other != id);
        let lacks = |rule: &str, message, entities| Finding::new(rule, Severity::Error, message, entities);
        for (found, least, how) in [(place.width, size[0], "wide"), (place.depth, size[1], "deep")] {
            judge.weigh(Measure::at_least(found.into(), least), |found| {
                Finding::seen(format!("{name} is {found} {how}"), vec![id])
            });
        }
        let is_in_it = |item: &Item| {
            (item.blocks() || item.kind == PLACE)
                && item.footprint().any(|part| part.touches(&rect.grown(-2.0)))
        };
        // A table's edge may reach over the knees.
        if let Some(other) = near()
            .filter(|(_, item)| is_in_it(item) && item.model().tuck != Some(Tuck::Table))
            .map(|(other, _)| other)
            .max()
        {
            judge.report(lacks("", format!("{} stands in {name}.", level.name(other)), vec![other, id]));
            continue;
        }
        let sides = Rect { half: rect.half + Vec2::X * beside, ..rect };
        if !near()
            .any(|(_, item)| item.kind != PLACE && venue::seats(item) > 0 && item.rect().touches(&sides))
        {
            judge.report(lacks(
                "companion_seat",
                format!("{name} has no seat beside it for a companion."),
                vec![id],
            ));
        }
        judge.weigh(Measure::at_least(route.width, width), |found| {
            let pinch = route.pinch.as_ref();
            let says = match pinch {
                Some(pinch) => format!(
                    "The way to {name} narrows to {found} {}",
                    super::place_between(level.home, &pinch.between)
                ),
                None => format!("The way from the entrance to {name} is blocked: it is {found} wide"),
            };
            let entities =
                pinch.into_iter().flat_map(|pinch| pinch.between.iter().rev().copied()).chain([id]).collect();
            let seen = Finding {
                rule: "wheelchair_route".to_owned(),
                behind: vec![id],
                ..Finding::seen(says, entities)
            };
            pinch.into_iter().fold(seen, |seen, pinch| seen.across(pinch.ends))
        });
    }
}
