//! Which stairs, ramps and lifts a chair takes, and the levels that they lead to.

use crate::Pack;
use crate::judge::Measure;
use crate::rule::Ramp;
use leeway_measure::Obstacles;
use leeway_measure::climbs::{approach, doorway_of};
use leeway_measure::contact::contacts;
use leeway_measure::route::{self, End, Pinch, Route};
use leeway_plan::order::set_of;
use leeway_plan::{Aperture, Climb, Floor, Home, Id, Item, Vec2};

/// A ramp of no more rise than this may run right up to a door.
const THRESHOLD_RAMP: i32 = 75;

/// What a ramp is held to: words with `{}` for the size, and the size.
pub(crate) fn ramp_sizes(floor: &Floor, ramp: &Item, limits: &Ramp) -> Vec<(String, Measure)> {
    let (flights, name, rise) = (ramp.flights(), &ramp.name, f64::from(ramp.height));
    let [run, landing] =
        [0, 1].map(|index| flights.get(index).map_or(0.0, |flight| 2.0 * flight.rect.half.x));
    let slope = match limits.slopes.iter().find(|[most, _]| rise <= *most) {
        Some([_, ratio]) => (
            format!(
                "{name} rises {rise} mm at 1:{:.1}. Its slope is {{}} long",
                (10.0 * run / rise).floor() / 10.0
            ),
            Measure::at_least(run, (rise * ratio).ceil()),
        ),
        None => (
            format!("{name} rises {{}} with no landing"),
            Measure::at_most(rise, limits.slopes.last().map_or(0.0, |[most, _]| *most)),
        ),
    };
    let at_a_door = doorway_of(floor, ramp).filter(|way| way.is_door() && ramp.height > THRESHOLD_RAMP);
    let top = at_a_door.map(|way| {
        (
            format!("The level top of {name}, before {}, is {{}} long", way.opening.name),
            Measure::at_least(landing, limits.landing),
        )
    });
    let width = (
        format!("{name} is {{}} wide between its kerbs"),
        Measure::at_least(ramp.clear_width(), limits.width),
    );
    [slope, width].into_iter().chain(top).collect()
}

/// Why a chair does not take it from one level to another, as a sentence.
pub fn fault(home: &Home, item: &Item, pack: &Pack) -> Option<String> {
    // The search lines up with a ramp's ends, and does not drive along it.
    let in_the_way = |level: Id| {
        let (plan, floor) = (home.plan(), home.floor_of(level));
        let blocks = |other: &Id| {
            plan.get::<Item>(*other).is_none_or(|other| other.blocks() && !std::ptr::eq(other, item))
        };
        contacts(&Obstacles::new(plan, &floor), None, item)
            .into_iter()
            .map(|contact| contact.other)
            .find(blocks)
    };
    unlawful(&home.floor_of(item.level), item, pack).or_else(|| {
        let other = [item.level, item.to.filter(|_| item.climb().is_some_and(Climb::is_ramp))?]
            .into_iter()
            .find_map(in_the_way)?;
        Some(format!("{} is in the way on {}, so a chair does not take it.", home.name(other)?, item.name))
    })
}

/// Why a chair never takes it, whatever stands round it.
pub fn unlawful(floor: &Floor, item: &Item, pack: &Pack) -> Option<String> {
    match item.climb()? {
        Climb::Lift => None,
        climb if climb.is_stair() => Some(format!("A chair never takes a stair such as {}.", item.name)),
        _ => ramp_sizes(floor, item, pack.ramp()).into_iter().find(|(_, size)| size.spare() < 0.0).map(
            |(words, size)| {
                let verb = if size.at_most { "may be at most" } else { "needs" };
                format!(
                    "{}, and {verb} {} mm, so a chair does not take it.",
                    words.replacen("{}", &format!("{} mm", size.value), 1),
                    size.limit
                )
            },
        ),
    }
}

/// The ramp that leads up to a doorway.
pub fn ramp_at<'a>(obstacles: &Obstacles<'a>, way: &Aperture) -> Option<(Id, &'a Item)> {
    let leads_to_it =
        |(_, item): &(Id, &Item)| doorway_of(obstacles.floor, item).is_some_and(|own| own.id == way.id);
    obstacles.items_near(way.rect.bounds().grown(50.0)).filter(leads_to_it).min_by_key(|(id, _)| *id)
}

/// What is left of a doorway's step beyond any lawful ramp.
pub fn step_at(obstacles: &Obstacles, way: &Aperture, pack: &Pack) -> Option<i32> {
    match ramp_at(obstacles, way) {
        Some((_, ramp)) if unlawful(obstacles.floor, ramp, pack).is_none() => {
            Some((way.opening.step? - ramp.height).abs())
        }
        ramp => way.opening.step.max(ramp.map(|(_, ramp)| ramp.height)),
    }
}

/// What leads to a level from others that can be reached without it: only what a chair takes if `pack` is given.
pub fn ways_to<'a>(home: &'a Home, level: Id, pack: Option<&Pack>) -> Vec<(Id, &'a Item)> {
    let plan = home.plan();
    if level == plan.entrance_level() {
        return Vec::new();
    }
    let is_taken = |item: &Item| pack.is_none_or(|pack| fault(home, item, pack).is_none());
    let mut open: Vec<(Id, &Item)> =
        plan.all::<Item>().filter(|(_, item)| item.to.is_some() && is_taken(item)).collect();
    let entered = home
        .floors()
        .filter(|floor| floor.has_entrance())
        .map(|floor| floor.level)
        .chain([plan.entrance_level()]);
    let (mut levels, mut ways): (Vec<Id>, _) =
        (entered.filter(|other| *other != level).collect(), Vec::new());
    let mut seen = set_of(levels.iter().copied().chain([level]));
    while let Some(here) = levels.pop() {
        for (id, item) in open.extract_if(.., |(_, item)| plan.serves(item, here)) {
            ways.extend(plan.serves(item, level).then_some((id, item)));
            levels.extend(
                plan.levels().into_iter().filter(|other| plan.serves(item, *other) && seen.insert(*other)),
            );
        }
    }
    ways
}

/// A level whose trips start where some stairs, ramps or lifts arrive.
pub fn arriving<'a>(home: &'a Home, floor: &'a Floor, ways: &[(Id, &Item)]) -> Obstacles<'a> {
    let mut obstacles = Obstacles::new(home.plan(), floor);
    obstacles.arrivals = ways.iter().map(|(id, item)| approach(&obstacles, *id, item)).collect();
    obstacles
}

/// A level as a chair comes to it.
pub fn step_free<'a>(home: &'a Home, floor: &'a Floor, pack: &Pack) -> Obstacles<'a> {
    arriving(home, floor, &ways_to(home, floor.level, Some(pack)))
}

/// The widest disc from a place on one level to a place on any, by lifts and lawful ramps that are not `taken` yet.
pub fn widest(home: &Home, (level, from): (Id, End), to: (Id, &End), taken: &[Id]) -> Route {
    const MOST_CHANGES: usize = 3;
    let (plan, floor) = (home.plan(), home.floor_of(level));
    // Away from the ground, a door to the outside leads on to nothing.
    let is_in_the_air = !(taken.is_empty() && level == to.0) && level != plan.entrance_level();
    let obstacles = Obstacles::new(plan, &floor).barring(|link| is_in_the_air && link.sides.contains(&None));
    let aboard = |obstacles: &Obstacles, id, item: &Item| {
        if item.climb() == Some(Climb::Lift) { item.rect().centre } else { approach(obstacles, id, item) }
    };
    if level == to.0 {
        return route::widest(&obstacles, &from, to.1.clone(), f64::INFINITY);
    }
    let by = |&(id, item): &(Id, &Item)| {
        let [one, other] =
            [-0.5, 0.5].map(|side| item.mouth(level).plan_from_local(Vec2::X * side * item.clear_width()));
        let pinch = Pinch { ends: [one, other], between: vec![id], at_goal: false, stretch: [one; 2] };
        let through = Route { width: item.clear_width(), pinch: Some(pinch), ..Route::default() };
        let stops = plan.levels().into_iter().filter(|next| {
            *next != level && plan.serves(item, *next) && (*next == to.0 || !plan.serves(item, to.0))
        });
        let onwards = stops.take(MOST_CHANGES).map(|next| {
            let landing = aboard(&Obstacles::new(plan, &home.floor_of(next)), id, item);
            widest(home, (next, vec![landing]), to, &[taken, &[id]].concat())
        });
        let there = route::widest(&obstacles, &from, vec![aboard(&obstacles, id, item)], f64::INFINITY);
        [through, there, onwards.max_by(|a, b| a.width.total_cmp(&b.width))?]
            .into_iter()
            .min_by(|a, b| a.width.total_cmp(&b.width))
    };
    let is_open = |(id, item): &&(Id, &Item)| {
        item.to.is_some()
            && taken.len() < MOST_CHANGES
            && !taken.contains(id)
            && fault(home, item, Pack::of(plan)).is_none()
    };
    obstacles
        .items
        .iter()
        .filter(is_open)
        .take(MOST_CHANGES + 1)
        .filter_map(by)
        .max_by(|a, b| a.width.total_cmp(&b.width))
        .unwrap_or_default()
}
