//! The one entrance that all of a level's trips start from. A room that is reached only by going out
//! and in again is not reached.

use super::boarding::Aboard;
use crate::{Pack, climbs};
use leeway_measure::Obstacles;
use leeway_measure::chair::{Body, Inside, SPARE};
use leeway_measure::route::{self, Route};
use leeway_plan::Order;
use leeway_plan::floor::Link;
use leeway_plan::{Aperture, Floor, Home, Id, Profile};

const MOST_ENTRANCES: usize = 6;

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Door(&'a Aperture),
    Aboard(Aboard<'a>),
}

impl<'a> Origin<'a> {
    /// A floor's entrances, the likeliest first.
    pub fn entrances(floor: &'a Floor) -> Vec<Self> {
        // One that is indoors would spare the aid the front door.
        let has_front_door = floor.entrances().any(|(link, _)| link.leads_out());
        let ways_in = floor.entrances().filter(|(link, _)| link.leads_out() || !has_front_door);
        let mut entrances: Vec<&Aperture> = ways_in.map(|(_, way)| way).collect();
        entrances
            .order_by_key(|way| (way.opening.step.unwrap_or(0), -way.opening.clear_width(), way.opening.at));
        entrances.into_iter().take(MOST_ENTRANCES).map(Self::Door).collect()
    }

    pub fn id(&self) -> Id {
        match self {
            Self::Door(way) => way.id,
            Self::Aboard(aboard) => aboard.id,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Door(way) => &way.opening.name,
            Self::Aboard(aboard) => &aboard.item.name,
        }
    }
}

pub fn is_too_high(obstacles: &Obstacles, way: &Aperture, profile: &Profile) -> bool {
    climbs::step_at(obstacles, way, Pack::of(obstacles.plan)).is_some_and(|step| step > profile.aid.step)
}

/// A level as an aid meets it: with the steps that it cannot take barred.
pub fn without_steps<'a>(
    obstacles: Obstacles<'a>,
    profile: &Profile,
    is_barred: impl Fn(&Link) -> bool,
) -> Obstacles<'a> {
    let steps: Vec<Id> = obstacles
        .floor
        .apertures
        .iter()
        .filter(|way| is_too_high(&obstacles, way, profile))
        .map(|way| way.id)
        .collect();
    obstacles.barring(|link| is_barred(link) || steps.contains(&link.via))
}

pub struct WayIn<'a> {
    pub origin: Origin<'a>,
    /// With the other ways out barred, and the steps that the aid cannot take.
    pub obstacles: Obstacles<'a>,
    /// The widest disc's to each room. Where only a step stops the aid, it is the route over that step.
    pub routes: Vec<Route>,
}

impl<'a> WayIn<'a> {
    /// The entrance from which the aid has room to reach most.
    pub fn best(
        home: &'a Home,
        floor: &'a Floor,
        profile: &Profile,
        rooms: &[Inside],
        origins: Vec<Origin<'a>>,
    ) -> Option<Self> {
        let hearts: Vec<_> = rooms.iter().map(|inside| inside.hearts().clone()).collect();
        let (body, margin) = (Body::from(&profile.aid), f64::from(profile.margin));
        let widths = route::Widths::up_to(body.width + 2.0 * margin + SPARE);
        let is_another = |link: &Link, origin: Origin| link.via != origin.id() && link.leads_out();
        let from = |origin: Origin| match origin {
            Origin::Door(_) => Obstacles::new(home.plan(), floor),
            Origin::Aboard(aboard) => climbs::arriving(home, floor, &[(aboard.id, aboard.item)]),
        };
        let by = |origin: Origin<'a>| {
            let obstacles = without_steps(from(origin), profile, |link| is_another(link, origin));
            Self { origin, routes: route::from_entrances(&obstacles, &hearts, widths), obstacles }
        };
        let out_of_reach = |way: &Self| {
            [0.0, margin].map(|margin| {
                way.routes.iter().filter(|route| route.width < body.girth() + 2.0 * margin + 1.0).count()
            })
        };
        let mut best = origins.into_iter().map(by).min_by_key(out_of_reach)?;
        if floor.apertures.iter().any(|way| is_too_high(&best.obstacles, way, profile)) {
            let with_steps = from(best.origin).barring(|link| is_another(link, best.origin));
            let pairs = best.routes.iter_mut().zip(route::from_entrances(&with_steps, &hearts, widths));
            pairs
                .filter(|(level, over)| level.width < body.girth().min(over.width))
                .for_each(|(level, over)| *level = over);
        }
        Some(best)
    }
}
