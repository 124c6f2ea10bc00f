//! The widest disc that can make a trip, from the true outlines: the path across a triangulation of
//! the floor whose shortest crossed side is longest.

mod mesh;
mod space;

use crate::Obstacles;
use leeway_plan::{Aperture, Bounds, Id, LEAF_LOSS, Vec2};
use space::{Space, Spread};
use std::collections::BTreeSet;

/// Setting the doors for one trip means triangulating again. A search may do that for about this
/// many obstacles in all, and at least four times. Past that, widths stay understated.
const EFFORT: usize = 40_000;

/// Where a route is narrowest.
#[derive(Clone, Debug, PartialEq)]
pub struct Pinch {
    pub ends: [Vec2; 2],
    /// The one or two things at those ends.
    pub between: Vec<Id>,
    /// It is the goal itself that has least room.
    pub at_goal: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// 0 if there is no way at all.
    pub width: f64,
    pub pinch: Option<Pinch>,
}

/// The widths that routes from the entrances are judged by.
#[derive(Clone, Copy)]
pub struct Widths {
    /// A route that is this wide or more may be wider than it says.
    pub route: f64,
    /// A doorway under this width has a finding of its own.
    pub door: f64,
}

/// One end of a trip: any of these points will do.
pub type End = Vec<Vec2>;

struct Search<'a> {
    obstacles: &'a Obstacles<'a>,
    /// `None` is outside, with every way in but the entrances shut.
    start: Option<&'a End>,
    goals: &'a [End],
    widths: Widths,
}

impl Search<'_> {
    fn space(&self, is_open: impl Fn(Id) -> bool) -> Option<Space> {
        let ends = Bounds::of(self.goals.iter().chain(self.start).flatten().copied());
        Space::new(self.obstacles, self.start.is_none(), is_open, ends)
    }

    fn starts(&self, space: &Space) -> End {
        let in_doorway = |way: &Aperture| {
            way.rect.centre + way.leaf().map_or(Vec2::ZERO, |leaf| leaf.shut * f64::from(LEAF_LOSS) / 2.0)
        };
        let from_outside =
            || entrances_indoors(self.obstacles).map(in_doorway).chain([space.outside]).collect();
        self.start.cloned().unwrap_or_else(from_outside)
    }

    fn spread<'a>(&self, space: &'a Space) -> Spread<'a> {
        space.spread(&self.starts(space), self.start.is_none().then_some(self.widths.door))
    }

    /// A door that a route passes stands open, and the others are shut. With all of them open a width
    /// can only be understated, and with no leaves at all only overstated. Where that leaves doubt, the
    /// trip is measured again with just its own doors open. `seen` gets each setting that is real.
    fn run(&self, mut seen: impl FnMut(&Space)) -> Option<Vec<Route>> {
        let all_open = self.space(|_| true)?;
        seen(&all_open);
        let cautious = self.spread(&all_open);
        let mut routes: Vec<Route> = self.goals.iter().map(|goal| cautious.best(goal).1).collect();
        let has_leaves = self.obstacles.floor.apertures.iter().any(|aperture| aperture.leaf().is_some());
        if !has_leaves || routes.iter().all(|route| route.width >= self.widths.route) {
            return Some(routes);
        }
        let leafless = self.space(|_| false)?;
        let hopeful = self.spread(&leafless);
        let mut tries = 0..(EFFORT / (self.obstacles.floor.pieces.len() + self.obstacles.items.len())).max(4);
        for (goal, route) in self.goals.iter().zip(&mut routes) {
            let (to, most) = hopeful.best(goal);
            if route.width + 0.05 >= most.width.min(self.widths.route) {
                continue;
            }
            let mut open: BTreeSet<Id> = hopeful.doorways(to);
            while let Some(space) = tries.next().and_then(|_| self.space(|door| open.contains(&door))) {
                let spread = self.spread(&space);
                let (to, found) = spread.best(goal);
                let passed = spread.doorways(to);
                if passed.is_subset(&open) {
                    seen(&space);
                    if found.width > route.width {
                        *route = found;
                    }
                    break;
                }
                open.extend(passed);
            }
        }
        Some(routes)
    }
}

/// Entrances with a room on both sides, such as a flat's door onto a shared landing. Trips start in
/// their doorways.
pub fn entrances_indoors<'a>(obstacles: &Obstacles<'a>) -> impl Iterator<Item = &'a Aperture> + use<'a> {
    let floor = obstacles.floor;
    floor.apertures.iter().filter(move |way| way.opening.entrance && !floor.rooms_beside(way).contains(&None))
}

/// The widest disc that can go from one place to another, both included.
pub fn widest(obstacles: &Obstacles, from: &End, to: End) -> Route {
    let search = Search {
        obstacles,
        start: Some(from),
        goals: &[to],
        widths: Widths { route: f64::INFINITY, door: 0.0 },
    };
    search.run(|_| {}).and_then(|mut routes| routes.pop()).unwrap_or_default()
}

/// From outside, in through an entrance, leaving out the doorways' own widths, which are measured as doors.
pub fn from_entrances(obstacles: &Obstacles, goals: &[End], widths: Widths) -> Vec<Route> {
    Search { obstacles, start: None, goals, widths }
        .run(|_| {})
        .unwrap_or_else(|| vec![Route::default(); goals.len()])
}

/// Triangles that cover wherever the centre of a disc of the route width goes from the entrances, with
/// the doors set for trips to `goals`.
pub fn reached(obstacles: &Obstacles, goals: &[End], widths: Widths) -> Vec<Vec<Vec2>> {
    let (search, mut reached) = (Search { obstacles, start: None, goals, widths }, Vec::new());
    search.run(|space| reached.extend(space.spread(&search.starts(space), None).triangles(widths.route)));
    reached
}
