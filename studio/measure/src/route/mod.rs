//! The widest disc that can make a trip, from the true outlines: the path across a triangulation of
//! the floor whose shortest crossed side is longest.

mod mesh;
mod space;

use crate::Obstacles;
use leeway_plan::{Aperture, Bounds, Class, Id, LEAF_LOSS, Vec2};
use space::Space;
use std::collections::BTreeSet;

/// How often the doors are set again after a leaf has turned out to be in the way for nothing.
const ROUNDS: usize = 4;

/// Where a route is narrowest.
#[derive(Clone, Debug, PartialEq)]
pub struct Pinch {
    pub ends: [Vec2; 2],
    /// The one or two things at those ends.
    pub between: Vec<Id>,
    /// It is the start or the goal itself that has least room.
    pub at_an_end: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// 0 if there is no way at all.
    pub width: f64,
    pub pinch: Option<Pinch>,
}

/// The widths that a survey judges by.
#[derive(Clone, Copy)]
pub struct Widths {
    /// A route that is this wide or more may be wider than it says.
    pub route: f64,
    /// A doorway under this width has a finding of its own.
    pub door: f64,
}

/// A door that a route passes stands open, and the others are shut. All begin open, which can only
/// understate a width. A leaf that pinches a route narrower than wanted without being passed is
/// then taken away, and the new answer kept for the routes that pass no such door.
fn search(
    obstacles: &Obstacles,
    start: Option<Vec2>,
    goals: &[Vec2],
    widths: Widths,
    mut each_round: impl FnMut(&Space, &[Vec2]),
) -> Vec<Route> {
    let (entrances_only, enough) = (start.is_none(), widths.route);
    let ends = Bounds::of(goals.iter().copied().chain(start));
    let mut routes = vec![Route::default(); goals.len()];
    let mut unused = BTreeSet::new();
    for _ in 0..ROUNDS {
        let Some(space) = Space::new(obstacles, entrances_only, &unused, ends) else { break };
        let indoors = entrances_indoors(obstacles).map(|entrance| {
            entrance.rect.centre
                + entrance.leaf().map_or(Vec2::ZERO, |leaf| leaf.shut * f64::from(LEAF_LOSS) / 2.0)
        });
        let starts: Vec<Vec2> =
            start.map_or_else(|| indoors.chain([space.outside]).collect(), |start| vec![start]);
        each_round(&space, &starts);
        let spread = space.spread(&starts, entrances_only.then_some(widths.door));
        let mut in_the_way = BTreeSet::new();
        for (goal, best) in goals.iter().zip(&mut routes).filter(|(_, best)| best.width < enough) {
            let (route, passed) = (spread.route(*goal), std::cell::LazyCell::new(|| spread.doorways(*goal)));
            let doors =
                route.pinch.iter().flat_map(|pinch| &pinch.between).filter(|id| id.class == Class::Opening);
            in_the_way.extend(
                doors
                    .filter(|door| route.width < enough && !passed.contains(door) && !unused.contains(*door))
                    .copied(),
            );
            if unused.is_empty() || (route.width > best.width && passed.is_disjoint(&unused)) {
                *best = route;
            }
        }
        if in_the_way.is_empty() {
            break;
        }
        unused.append(&mut in_the_way);
    }
    routes
}

/// Entrances with a room on both sides, such as a flat's door onto a shared landing. Trips start in
/// their doorways.
pub fn entrances_indoors<'a>(obstacles: &Obstacles<'a>) -> impl Iterator<Item = &'a Aperture> + use<'a> {
    let floor = obstacles.floor;
    floor.apertures.iter().filter(move |way| way.opening.entrance && !floor.rooms_beside(way).contains(&None))
}

/// The widest disc that can go from one point to another, both included.
pub fn widest(obstacles: &Obstacles, from: Vec2, to: Vec2) -> Route {
    search(obstacles, Some(from), &[to], Widths { route: f64::INFINITY, door: 0.0 }, |_, _| {})
        .pop()
        .unwrap_or_default()
}

/// From outside, in through an entrance, leaving out the doorways' own widths, which are measured as doors.
pub fn from_entrances(obstacles: &Obstacles, goals: &[Vec2], widths: Widths) -> Vec<Route> {
    search(obstacles, None, goals, widths, |_, _| {})
}

/// Triangles that cover wherever the centre of a disc of the route width goes from the entrances, with
/// the doors set for trips to `goals`.
pub fn reached(obstacles: &Obstacles, goals: &[Vec2], widths: Widths) -> Vec<Vec<Vec2>> {
    let mut reached = Vec::new();
    search(obstacles, None, goals, widths, |space, starts| {
        reached.extend(space.spread(starts, None).triangles(widths.route))
    });
    reached
}
