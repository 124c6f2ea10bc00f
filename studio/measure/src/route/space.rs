//! The floor with its doors set one way.

use super::Pinch;
use super::mesh::Mesh;
use crate::Obstacles;
use crate::doors::open_leaves;
use leeway_plan::geometry::{Index, nearest_on_segment};
use leeway_plan::order::set_of;
use leeway_plan::{Bounds, Convex, Id, Polygon, Rect, Vec2};

/// How much open ground surrounds the plan. No route comes out wider than this.
const GROUND: f64 = 20_000.0;

/// A way through a wall, with the leaves that stand open beside it.
struct Doorway {
    id: Id,
    hole: Rect,
    /// The same with the door shut, when a sliding leaf stands proud of it.
    shut: Rect,
    clear_width: f64,
    is_door: bool,
    leaves: Vec<Rect>,
}

pub struct Space {
    pub mesh: Mesh,
    outlines: Vec<(Id, Convex)>,
    outline_index: Index,
    doorways: Vec<Doorway>,
    doorway_index: Index,
    /// A point on the open ground, far from everything.
    pub outside: Vec2,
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
        let mut boxes = [obstacles.standing(), &obstacles.barred].concat();
        let mut doorways = Vec::new();
        for link in &floor.links {
            let way = floor.aperture(link.via);
            if entrances_only && floor.is_back_way(link) {
                boxes.push((link.via, link.span.grown(1.0)));
                continue;
            }
            let Some(way) = way else { continue };
            // A sliding leaf that is stopped short narrows its own doorway, as its hinge side does.
            let leaves = if is_open(way.id) || way.opening.style.slides() {
                open_leaves(obstacles, way)
            } else {
                Vec::new()
            };
            boxes.extend(way.heels(0.0).chain(leaves.iter().copied()).map(|rect| (way.id, rect)));
            doorways.push(Doorway {
                id: way.id,
                hole: way.rect,
                shut: way.rect.part(
                    way.rect.extent_of(
                        [way.rect].into_iter().chain(way.slid(0.0)).flat_map(|part| part.corners()),
                    ),
                ),
                clear_width: way.opening.clear_width().into(),
                is_door: way.is_door(),
                leaves,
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
                .leaves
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
    pub fn nearest(&self, at: Vec2) -> Option<(f64, Id, &Convex)> {
        [1000.0, 4000.0, GROUND / 2.0].into_iter().find_map(|reach| self.nearest_within(at, reach))
    }

    fn nearest_within(&self, at: Vec2, reach: f64) -> Option<(f64, Id, &Convex)> {
        let near = self.outline_index.pick(&self.outlines, Bounds::at(at).grown(reach));
        let distances =
            near.map(|(id, outline)| (outline.distance(at), *id, outline)).filter(|found| found.0 <= reach);
        distances.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
    }

    /// The widest disc that can stand at a point, up to `enough`.
    pub fn width_at(&self, at: Vec2, enough: f64) -> f64 {
        let nearest = if enough < GROUND { self.nearest_within(at, enough / 2.0) } else { self.nearest(at) };
        nearest.map_or(GROUND, |(distance, ..)| 2.0 * distance.max(0.0)).min(enough)
    }

    /// The doorway that a side lies across, from jamb to jamb.
    pub fn doorway_across(&self, ends: [Vec2; 2]) -> Option<Id> {
        let mut near = self.doorway_index.pick(&self.doorways, Bounds::at(ends[0]));
        near.find(|doorway| ends.iter().all(|end| doorway.hole.distance(*end) < 0.1))
            .map(|doorway| doorway.id)
    }

    /// Whether a side is no more than a doorway's own narrowness. Something that stands in the doorway
    /// is more than that. Beside one that is under `least_door`, the doorway is the worse fault.
    pub fn is_doorways_own(&self, ends: [Vec2; 2], least_door: f64) -> bool {
        let mut near = ends.iter().flat_map(|end| self.doorway_index.pick(&self.doorways, Bounds::at(*end)));
        near.any(|doorway| {
            let on_it = ends.iter().filter(|end| {
                doorway.leaves.iter().chain([&doorway.hole]).any(|part| part.distance(**end) < 0.1)
            });
            let needed = if doorway.clear_width < least_door { 1 } else { 2 };
            on_it.count() >= needed && ends[0].distance(ends[1]) > doorway.clear_width - 0.1
        })
    }

    /// A doorway is a hole here, but a door that is only gone past is shut. This is the gap between it and
    /// the corner that a way turns round, from one side of a triangle to the next, if that is under `reach`.
    pub fn past_a_shut_door(&self, entry: [Vec2; 2], exit: [Vec2; 2], reach: f64) -> Option<[Vec2; 2]> {
        let corner = entry.into_iter().find(|end| exit.contains(end))?;
        let third = [entry, exit].map(|[a, b]| if a == corner { b } else { a });
        let foot = nearest_on_segment(corner, third[0], third[1]);
        if foot.distance(corner) > reach + 300.0 || third.iter().any(|end| end.distance(foot) < 1.0) {
            return None;
        }
        let mut near = self.doorway_index.pick(&self.doorways, Bounds::at(foot));
        let door = near.find(|way| way.is_door && third.iter().all(|end| way.hole.distance(*end) < 0.1))?;
        let is_own = door.leaves.iter().chain([&door.hole]).any(|part| part.distance(corner) < 0.1);
        let touch = door.shut.outline().nearest_on_edge(corner);
        (!is_own && touch.distance(corner) < exit[0].distance(exit[1])).then_some([corner, touch])
    }

    /// The disc at a point, if a door that is not `passed` holds it to less than `width`.
    pub fn by_a_shut_door(&self, at: Vec2, width: f64, passed: &[Id]) -> Option<Pinch> {
        let near = self.doorway_index.pick(&self.doorways, Bounds::at(at).grown(width / 2.0));
        let shut = near.filter(|way| {
            way.is_door
                && !passed.contains(&way.id)
                && (0.0..width / 2.0 - 0.05).contains(&way.shut.distance(at))
        });
        let door = shut.min_by(|a, b| a.hole.distance(at).total_cmp(&b.hole.distance(at)))?;
        let touch = door.shut.outline().nearest_on_edge(at);
        Some(Pinch {
            ends: [touch, at * 2.0 - touch],
            between: vec![door.id],
            at_goal: true,
            stretch: [at; 2],
        })
    }

    pub fn pinch(&self, ends: [Vec2; 2]) -> Pinch {
        let at = |end: &Vec2| {
            self.nearest_within(*end, 1.0).map(|(_, id, _)| id).or_else(|| self.doorway_across([*end; 2]))
        };
        let beside = ends.iter().filter_map(at);
        let between = set_of(beside).into_iter().collect();
        Pinch { ends, between, at_goal: false, stretch: [ends[0].midpoint(ends[1]); 2] }
    }

    /// How far the way stays narrower than `full` on either side of a gap, measured square to it.
    pub fn stretch(&self, ends: [Vec2; 2], full: f64) -> [Vec2; 2] {
        const STRIDE: f64 = 200.0;
        const MOST_STRIDES: usize = 60;
        let across = (ends[1] - ends[0]).normalize_or(Vec2::X);
        let middle_if_narrow = |at: Vec2| {
            let near = self
                .outline_index
                .pick(&self.outlines, Rect::along(at - across * full, at + across * full, 0.0).bounds());
            let (mut before, mut after) = (-full, full);
            for [enters, leaves] in near.filter_map(|(_, outline)| outline.chord(at, across)) {
                match (enters, leaves) {
                    (0.0.., _) => after = after.min(enters),
                    (_, ..=0.0) => before = before.max(leaves),
                    _ => return None,
                }
            }
            (after - before < full - 0.05).then(|| at + across * (before + after) / 2.0)
        };
        [-1.0, 1.0].map(|way: f64| {
            let (mut at, mut stride) = (ends[0].midpoint(ends[1]), STRIDE);
            for _ in 0..MOST_STRIDES {
                match middle_if_narrow(at + across.perp() * way * stride) {
                    Some(next) => at = next,
                    None if stride < 0.2 => break,
                    None => stride /= 2.0,
                }
            }
            at
        })
    }
}
