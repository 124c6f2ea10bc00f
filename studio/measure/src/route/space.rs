//! The floor with its doors set one way, and the widest ways across it.

use super::mesh::Mesh;
use super::{Pinch, Route};
use crate::Obstacles;
use crate::contact::open_leaf;
use leeway_plan::geometry::Index;
use leeway_plan::{Bounds, Convex, Id, Polygon, Rect, Vec2};
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

/// How much open ground surrounds the plan. No route comes out wider than this.
const GROUND: f64 = 20_000.0;

/// A way through a wall, with the leaf that stands open beside it.
struct Doorway {
    id: Id,
    hole: Rect,
    clear_width: f64,
    leaf: Option<Rect>,
}

pub struct Space {
    mesh: Mesh,
    outlines: Vec<(Id, Convex)>,
    outline_index: Index,
    doorways: Vec<Doorway>,
    doorway_index: Index,
    /// A point on the open ground, far from everything.
    pub outside: Vec2,
}

/// The widest way found into a triangle.
#[derive(Clone, Copy, Default)]
struct Arrival {
    width: f64,
    /// The triangle before, and the side that was crossed from it.
    from: Option<(usize, [Vec2; 2])>,
    /// The narrowest side so far; `None` if the start itself is narrower.
    pinch: Option<[Vec2; 2]>,
}

/// The widest way to everywhere from some starts.
pub struct Spread<'a> {
    space: &'a Space,
    starts: Vec<Vec2>,
    arrivals: Vec<Arrival>,
}

impl Space {
    /// Of a door that is not open only the hinge side remains. With `entrances_only`, every other way
    /// in from outside is shut.
    pub fn new(
        obstacles: &Obstacles,
        entrances_only: bool,
        is_open: impl Fn(Id) -> bool,
        ends: Bounds,
    ) -> Option<Self> {
        let floor = obstacles.floor;
        let walls = floor
            .pieces
            .iter()
            .filter(|piece| piece.blocks())
            .map(|piece| (piece.wall, piece.outline.clone()));
        let mut boxes = obstacles.standing().to_vec();
        let mut doorways = Vec::new();
        for link in &floor.links {
            let way = floor.aperture(link.via);
            let leads_out = link.sides.iter().flatten().count() == 1;
            if entrances_only && leads_out && !way.is_some_and(|way| way.opening.entrance) {
                boxes.push((link.via, link.span.grown(1.0)));
                continue;
            }
            let Some(way) = way else { continue };
            let leaf = is_open(way.id).then(|| open_leaf(obstacles, way)).flatten();
            boxes.extend(way.heel().into_iter().chain(leaf).map(|rect| (way.id, rect)));
            doorways.push(Doorway {
                id: way.id,
                hole: way.rect,
                clear_width: way.opening.clear_width().into(),
                leaf,
            });
        }

        let outlines: Vec<(Id, Convex)> =
            walls.chain(boxes.iter().map(|(id, rect)| (*id, rect.outline()))).collect();
        let site = outlines.iter().map(|(_, outline)| outline.bounds()).fold(ends, Bounds::join);
        let free = Polygon::combine(
            [&site.grown(GROUND).corners()[..]],
            outlines.iter().map(|(_, outline)| &outline.0[..]),
        );
        let extent = |doorway: &Doorway| {
            doorway
                .leaf
                .iter()
                .fold(doorway.hole.bounds(), |bounds, leaf| bounds.join(leaf.bounds()))
                .grown(1.0)
        };
        Some(Self {
            mesh: Mesh::new(&free)?,
            outline_index: Index::new(outlines.iter().map(|(_, outline)| outline.bounds())),
            doorway_index: Index::new(doorways.iter().map(extent)),
            outside: site.min - GROUND / 2.0,
            outlines,
            doorways,
        })
    }

    /// The nearest obstacle and its distance, which is negative inside it.
    fn nearest(&self, at: Vec2) -> Option<(f64, Id, &Convex)> {
        [1000.0, 4000.0, GROUND / 2.0].into_iter().find_map(|reach| {
            let near = self.outline_index.pick(&self.outlines, Bounds::at(at).grown(reach));
            let distances = near
                .map(|(id, outline)| (outline.distance(at), *id, outline))
                .filter(|found| found.0 <= reach);
            distances.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
        })
    }

    /// The widest disc that can stand at a point.
    fn width_at(&self, at: Vec2) -> f64 {
        self.nearest(at).map_or(GROUND, |(distance, ..)| 2.0 * distance.max(0.0))
    }

    /// The doorway that a side lies across, from jamb to jamb.
    fn doorway_across(&self, ends: [Vec2; 2]) -> Option<&Doorway> {
        let mut near = self.doorway_index.pick(&self.doorways, Bounds::at(ends[0]));
        near.find(|doorway| ends.iter().all(|end| doorway.hole.distance(*end) < 0.1))
    }

    /// Whether a side is no more than a doorway's own narrowness. Something that stands in the doorway
    /// is more than that. Beside one that is under `least_door`, the doorway is the worse fault.
    fn is_doorways_own(&self, ends: [Vec2; 2], least_door: f64) -> bool {
        let mut near = ends.iter().flat_map(|end| self.doorway_index.pick(&self.doorways, Bounds::at(*end)));
        near.any(|doorway| {
            let on_it = ends.iter().filter(|end| {
                doorway.leaf.iter().chain([&doorway.hole]).any(|part| part.distance(**end) < 0.1)
            });
            let needed = if doorway.clear_width < least_door { 1 } else { 2 };
            on_it.count() >= needed && ends[0].distance(ends[1]) > doorway.clear_width - 0.1
        })
    }

    /// With `least_door`, doorways are judged by that limit instead, and are no pinch.
    pub fn spread(&self, starts: &[Vec2], least_door: Option<f64>) -> Spread<'_> {
        let mut arrivals = vec![Arrival::default(); self.mesh.triangle_count()];
        // Widest first and, of equal ways, the one of fewest triangles. A float's bits sort as it does.
        let mut open = BinaryHeap::new();
        for (triangle, start) in
            starts.iter().filter_map(|start| Some((self.mesh.triangle_at(*start)?, *start)))
        {
            let in_doorway = least_door.is_some() && self.doorway_across([start; 2]).is_some();
            let width = if in_doorway { GROUND } else { self.width_at(start) };
            arrivals[triangle].width = width;
            open.push((width.to_bits(), Reverse(0), triangle));
        }
        while let Some((bits, Reverse(steps), triangle)) = open.pop() {
            let here = arrivals[triangle];
            for crossing in self.mesh.crossings(triangle).filter(|_| bits == here.width.to_bits()) {
                let (ends, length) = (crossing.ends, crossing.ends[0].distance(crossing.ends[1]));
                let narrows =
                    length < here.width && !least_door.is_some_and(|least| self.is_doorways_own(ends, least));
                let (width, pinch) = if narrows { (length, Some(ends)) } else { (here.width, here.pinch) };
                if width > arrivals[crossing.into].width {
                    arrivals[crossing.into] = Arrival { width, pinch, from: Some((triangle, ends)) };
                    open.push((width.to_bits(), Reverse(steps + 1), crossing.into));
                }
            }
        }
        Spread { space: self, starts: starts.to_vec(), arrivals }
    }
}

impl Spread<'_> {
    /// The triangles that a disc gets into.
    pub fn triangles(&self, diameter: f64) -> impl Iterator<Item = Vec<Vec2>> + '_ {
        let reached =
            self.arrivals.iter().enumerate().filter(move |(_, arrival)| arrival.width + 0.05 >= diameter);
        reached.map(|(triangle, _)| self.space.mesh.corners(triangle))
    }

    /// The doorways on the way to a point.
    pub fn doorways(&self, to: Vec2) -> BTreeSet<Id> {
        let last = self.space.mesh.triangle_at(to).and_then(|triangle| self.arrivals[triangle].from);
        let crossed = std::iter::successors(last, |(triangle, _)| self.arrivals[*triangle].from);
        crossed.filter_map(|(_, ends)| self.space.doorway_across(ends)).map(|doorway| doorway.id).collect()
    }

    /// The widest route to any of some points, and that point.
    pub fn best(&self, goals: &[Vec2]) -> (Vec2, Route) {
        let routes = goals.iter().map(|goal| (*goal, self.route(*goal)));
        routes.min_by(|a, b| b.1.width.total_cmp(&a.1.width)).unwrap_or_default()
    }

    fn route(&self, to: Vec2) -> Route {
        let space = self.space;
        let arrival =
            space.mesh.triangle_at(to).map_or(Arrival::default(), |triangle| self.arrivals[triangle]);
        let standing = |at: Vec2| {
            let (_, id, outline) = space.nearest(at)?;
            let touch = outline.nearest_on_edge(at);
            Some(Pinch { ends: [touch, at * 2.0 - touch], between: vec![id], at_goal: at == to })
        };
        let pinch = match arrival.pinch {
            _ if space.width_at(to) <= arrival.width => standing(to),
            Some(ends) => {
                let beside = ends.iter().filter_map(|end| space.nearest(*end)).map(|(_, id, _)| id);
                Some(Pinch {
                    ends,
                    between: BTreeSet::from_iter(beside).into_iter().collect(),
                    at_goal: false,
                })
            }
            None => self
                .starts
                .iter()
                .copied()
                .find(|start| space.width_at(*start) == arrival.width)
                .and_then(standing),
        };
        Route { width: arrival.width.min(space.width_at(to)), pinch }
    }
}
