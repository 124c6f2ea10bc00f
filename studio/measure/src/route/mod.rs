//! The widest disc that can make a trip, from the true outlines: the path across a triangulation of
//! the floor whose shortest crossed side is longest.

mod leaves;
mod mesh;
mod space;
mod spread;

use crate::Obstacles;
use leaves::{Leaves, Wish};
use leeway_plan::{Aperture, Bounds, Floor, Id, Vec2};
use space::Space;
use spread::Spread;

/// Setting the doors for one trip means triangulating again. A search may do that for about this
/// many obstacles in all, and at least four times. Past that, widths stay understated.
const EFFORT: usize = 40_000;

/// Where a route is narrow.
#[derive(Clone, Debug, PartialEq)]
pub struct Pinch {
    pub ends: [Vec2; 2],
    /// The one or two things at those ends.
    pub between: Vec<Id>,
    /// It is the goal itself that has least room.
    pub at_goal: bool,
    /// Where the way becomes narrower than a [`Grading`]'s full width, and where it is that wide again.
    pub stretch: [Vec2; 2],
}

impl Pinch {
    pub fn width(&self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }

    pub fn length(&self) -> f64 {
        self.stretch[0].distance(self.stretch[1])
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// 0 if there is no way at all.
    pub width: f64,
    pub pinch: Option<Pinch>,
    /// With a [`Grading`], each gap on the way that it marked down, from the goal back.
    pub gaps: Vec<Pinch>,
    /// Unless doorways are judged apart, those on the way, from the goal back.
    pub doorways: Vec<Id>,
}

/// Lets a standard say what a gap of doubtful width counts as, so that the best route is best by its lights.
pub struct Grading<'a> {
    /// The widths that are in question. A narrower gap counts as what it is.
    pub widths: std::ops::Range<f64>,
    pub full: f64,
    pub grade: &'a dyn Fn(&Pinch) -> f64,
}

/// What is asked of routes.
#[derive(Clone, Copy)]
pub struct Widths<'a> {
    /// No route counts as wider. Of those that reach it, the most direct is taken.
    pub enough: f64,
    /// Doorways are judged apart, by this limit, and are no pinch.
    pub door: Option<f64>,
    pub grading: Option<&'a Grading<'a>>,
}

impl Widths<'_> {
    pub fn up_to(enough: f64) -> Self {
        Self { enough, door: None, grading: None }
    }
}

/// One end of a trip: any of these points will do.
pub type End = Vec<Vec2>;

struct Search<'a> {
    obstacles: &'a Obstacles<'a>,
    /// `None` is outside, with every way in but the entrances shut.
    start: Option<&'a End>,
    goals: &'a [End],
    widths: Widths<'a>,
}

impl<'a> Search<'a> {
    fn space(&self, is_open: impl Fn(Id) -> bool) -> Option<Space> {
        let ends = Bounds::of(self.goals.iter().chain(self.start).flatten().copied());
        Space::new(self.obstacles, self.start.is_none(), is_open, ends)
    }

    fn spread(&self, space: &'a Space, widths: Widths<'a>) -> Spread<'a> {
        let in_doorway = |way: &Aperture| way.clear_span().into_iter().sum::<Vec2>() / 2.0;
        let (arrivals, floor) = (&self.obstacles.arrivals, self.obstacles.floor);
        let outside = (arrivals.is_empty() || floor.has_entrance()).then_some(space.outside);
        let from_outside = || {
            entrances_indoors(floor)
                .into_iter()
                .map(in_doorway)
                .chain(arrivals.iter().copied())
                .chain(outside)
                .collect()
        };
        Spread::new(space, self.start.cloned().unwrap_or_else(from_outside), widths)
    }

    /// A door that a route passes stands open, and the others are shut. With all of them open a width
    /// can only be understated, and with no leaves at all only overstated. Where that leaves doubt, the
    /// trip is measured again with the other doors along it shut. `seen` gets each setting that is real.
    fn run(&self, mut seen: impl FnMut(&Space)) -> Option<Vec<Route>> {
        let all_open = self.space(|_| true)?;
        seen(&all_open);
        let cautious = self.spread(&all_open, self.widths);
        let mut routes: Vec<Route> = self.goals.iter().map(|goal| cautious.best(goal).1).collect();
        let has_leaves = self.obstacles.floor.apertures.iter().any(|aperture| aperture.is_door());
        if !has_leaves || routes.iter().all(|route| route.width >= self.widths.enough) {
            return Some(routes);
        }
        let leafless = self.space(|_| false)?;
        let hopeful = self.spread(&leafless, self.widths);
        let mut tries = 0..(EFFORT / (self.obstacles.floor.pieces.len() + self.obstacles.items.len())).max(4);
        let (leaves, mut waiting) = (Leaves::new(self.obstacles.floor), Vec::new());
        let ends = |to: Vec2| self.start.into_iter().flatten().copied().chain([to]).collect::<Vec<_>>();
        for (trip, (goal, route)) in self
            .goals
            .iter()
            .zip(&routes)
            .enumerate()
            .filter(|(_, (_, route))| route.width < self.widths.enough)
        {
            let (to, most) = hopeful.best(goal);
            if route.width + 0.05 < most.width {
                let open = hopeful.doorways(to);
                waiting.push(Wish { trip, shut: leaves.in_the_way(&ends(to), &open), open });
            }
        }
        // With none shut, a trip has been measured already.
        waiting.retain(|wish| !wish.shut.is_empty());
        while !waiting.is_empty() && tries.next().is_some() {
            let (shut, wishes) = leaves::together(&mut waiting);
            let space = self.space(|door| !shut.contains(&door))?;
            let (spread, mut is_real) = (self.spread(&space, self.widths), false);
            for mut wish in wishes {
                let (to, found) = spread.best(&self.goals[wish.trip]);
                let passed = spread.doorways(to);
                if passed.iter().any(|door| shut.contains(door)) {
                    wish.shut.retain(|door| !passed.contains(door));
                    wish.open.extend(passed);
                    waiting.extend((!wish.shut.is_empty()).then_some(wish));
                } else if found.width > routes[wish.trip].width {
                    (routes[wish.trip], is_real) = (found, true);
                }
            }
            if is_real {
                seen(&space);
            }
        }
        Some(routes)
    }
}

/// Entrances with a room on both sides that no front door leads to, such as a flat's door onto a shared landing.
/// Trips start in their doorways. A start at any other would spare a trip the way from the front door.
pub fn entrances_indoors(floor: &Floor) -> Vec<&Aperture> {
    let mut indoors: Vec<_> = floor.entrances().filter(|(link, _)| !link.sides.contains(&None)).collect();
    if !indoors.is_empty() {
        let mut neighbours = vec![Vec::new(); floor.rooms.len()];
        for link in &floor.links {
            if let [Some(a), Some(b)] = link.sides {
                neighbours[a].push(b);
                neighbours[b].push(a);
            }
        }
        let front_doors = floor.entrances().filter(|(link, _)| link.leads_out());
        let mut open: Vec<usize> = front_doors.flat_map(|(link, _)| link.sides).flatten().collect();
        while let Some(room) = open.pop() {
            open.append(&mut neighbours[room]);
        }
        // A room that was come to has given up its neighbours.
        indoors.retain(|(link, _)| link.sides.iter().flatten().all(|room| !neighbours[*room].is_empty()));
    }
    indoors.into_iter().map(|(_, way)| way).collect()
}

/// The widest disc that can go from one place to another, both included.
pub fn widest(obstacles: &Obstacles, from: &End, to: End, enough: f64) -> Route {
    let search = Search { obstacles, start: Some(from), goals: &[to], widths: Widths::up_to(enough) };
    search.run(|_| {}).and_then(|mut routes| routes.pop()).unwrap_or_default()
}

/// From outside, in through an entrance.
pub fn from_entrances(obstacles: &Obstacles, goals: &[End], widths: Widths) -> Vec<Route> {
    Search { obstacles, start: None, goals, widths }
        .run(|_| {})
        .unwrap_or_else(|| vec![Route::default(); goals.len()])
}

/// Triangles that cover wherever the centre of a disc goes from the entrances, with the doors set for
/// trips to `goals`.
pub fn reached(obstacles: &Obstacles, goals: &[End], diameter: f64) -> Vec<Vec<Vec2>> {
    let (widths, mut reached) = (Widths::up_to(diameter), Vec::new());
    let search = Search { obstacles, start: None, goals, widths };
    search.run(|space| reached.extend(search.spread(space, widths).triangles()));
    reached
}
