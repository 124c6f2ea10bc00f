//! What one aid can run into, with the doors set for one trip. It is gathered tile by tile as the
//! search comes near, so a trip costs no more on a large floor than on a small one.

use super::faces::{self, Face, SKIN};
use super::{Body, Move, Path, Pose};
use crate::Obstacles;
use crate::doors::open_leaves;
use leeway_plan::Order;
use leeway_plan::geometry::edges;
use leeway_plan::{Bounds, Convex, Id, Rect, Vec2};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::f64::consts::TAU;
use std::rc::Rc;

const TILE: f64 = 500.0;
/// A tile holds the faces that lie this far beyond the reach of an aid whose axle is on it.
pub(super) const SIGHT: f64 = 420.0;

/// How things stand for a trip.
#[derive(Clone, Default)]
pub struct Setting {
    /// The doors that stand open. The others are shut.
    pub open: Vec<Id>,
    /// Whether everything takes the most room that the doubt in its size allows.
    pub cautious: bool,
}

/// Positions in a world count from its frame, to 1/256 mm. So a search does exactly the same wherever
/// the plan lies.
pub struct World<'a> {
    obstacles: &'a Obstacles<'a>,
    setting: Setting,
    frame: Rect,
    pub body: Body,
    tiles: RefCell<FxHashMap<[i32; 2], Rc<[Face]>>>,
    /// What the lanes and the guide have worked out, by their own tiles, for the next search here.
    pub(super) gaps: RefCell<FxHashMap<[i32; 2], Vec<Pose>>>,
    pub(super) tolls: RefCell<FxHashMap<[i32; 2], Vec<f32>>>,
}

impl<'a> World<'a> {
    pub fn new(obstacles: &'a Obstacles<'a>, setting: Setting, frame: Pose, body: Body) -> Self {
        let frame = Rect { centre: frame.at, axis: frame.facing, half: Vec2::ZERO };
        Self {
            obstacles,
            setting,
            frame,
            body,
            tiles: RefCell::default(),
            gaps: RefCell::default(),
            tolls: RefCell::default(),
        }
    }

    pub fn floor(&self) -> &'a leeway_plan::Floor {
        self.obstacles.floor
    }

    /// Whether the aid can make a move from a pose on the plan.
    pub fn allows(&self, pose: Pose, step: Move) -> bool {
        self.drive(self.local_pose(pose), &[step]).is_some()
    }

    pub(super) fn is_cautious(&self) -> bool {
        self.setting.cautious
    }

    pub(super) fn local(&self, position: Vec2) -> Vec2 {
        (self.frame.local_from_plan(position) * 256.0).round() / 256.0
    }

    pub(super) fn local_pose(&self, pose: Pose) -> Pose {
        let facing = Pose { at: Vec2::ZERO, facing: self.frame.axis }.seen(pose.facing);
        Pose { at: self.local(pose.at), facing: (facing * 1e9).round().normalize() }
    }

    pub(super) fn plan_pose(&self, pose: Pose) -> Pose {
        Pose { at: self.frame.plan_from_local(pose.at), facing: self.frame.axis.rotate(pose.facing) }
    }

    /// The obstacles within some bounds on the plan.
    pub fn outlines(&self, bounds: Bounds) -> Vec<(Id, Convex)> {
        let (obstacles, floor, setting) = (self.obstacles, self.obstacles.floor, &self.setting);
        let doubt = |id| if setting.cautious { obstacles.plan.doubt(id) } else { 0.0 };
        let walls = floor.pieces_near(bounds).filter(|piece| piece.blocks());
        let mut outlines: Vec<(Id, Convex)> = (walls.map(|piece| (piece.wall, piece.outline.clone())))
            .map(|(id, outline)| (id, if doubt(id) > 0.0 { outline.grown(doubt(id), 90.0) } else { outline }))
            .collect();
        let mut boxes: Vec<(Id, Rect)> =
            obstacles.standing_near(bounds).map(|(id, rect)| (id, rect.grown(doubt(id)))).collect();
        let widened = |rect: Rect, by: Vec2| Rect { half: rect.half + by, ..rect };
        for door in obstacles.doors_near(bounds) {
            let by = doubt(door.id);
            match setting.open.contains(&door.id) {
                true => {
                    let parts = door.heels(0.0).chain(open_leaves(obstacles, door));
                    let across = |part: &Rect| {
                        if part.axis.dot(door.rect.axis).abs() > 0.999 { Vec2::X } else { Vec2::Y }
                    };
                    boxes.extend(parts.map(|part| (door.id, widened(part, across(&part) * by))));
                }
                false => {
                    boxes.extend([door.rect].into_iter().chain(door.slid(0.0)).map(|part| (door.id, part)))
                }
            }
        }
        for way in floor.apertures_near(bounds).filter(|way| way.is_way() && doubt(way.id) > 0.0) {
            let [a, b, c, d] = way.rect.corners();
            boxes.extend(
                [(a, d), (b, c)].map(|(from, to)| (way.id, Rect::along(from, to, 2.0 * doubt(way.id)))),
            );
        }
        boxes.extend(obstacles.barred.iter().filter(|(_, span)| span.bounds().touches(bounds)));
        outlines.extend(boxes.into_iter().map(|(id, rect)| (id, rect.outline())));
        outlines
    }

    /// The faces within `reach` of a local position.
    pub(super) fn faces_within(&self, position: Vec2, reach: f64) -> Vec<Face> {
        let outlines = self.outlines(Bounds::at(self.frame.plan_from_local(position)).grown(reach + 100.0));
        let sides = outlines.iter().flat_map(|(_, outline)| edges(&outline.0));
        let faces = sides.map(|(a, b)| (self.local(a), self.local(b))).filter(|(a, b)| a != b);
        (faces.map(|(a, b)| Face { middle: a.midpoint(b), half: (b - a) / 2.0 }))
            .filter(|face| face.nearest(position).distance_squared(position) <= reach * reach)
            .collect()
    }

    /// At least those within sight of an aid whose axle is at a local position.
    pub(super) fn faces(&self, position: Vec2) -> Rc<[Face]> {
        let tile = (position / TILE).round();
        let gather = || {
            let reach = self.body.overhang().hypot(self.body.width / 2.0) + SIGHT + TILE * 0.71;
            self.faces_within(tile * TILE, reach).into()
        };
        self.tiles.borrow_mut().entry([tile.x as i32, tile.y as i32]).or_insert_with(gather).clone()
    }

    /// Whether the aid can stand at a pose on the plan.
    pub fn holds(&self, pose: Pose) -> bool {
        let (local, centre) = (self.local_pose(pose), self.body.rect(pose).centre);
        let half = self.body.half() + SKIN;
        !self.faces(local.at).iter().any(|face| face.seen_from(&self.body, local).touches(half))
            && !self.outlines(Bounds::at(centre)).iter().any(|(_, outline)| outline.contains(centre))
    }

    /// Where a run of moves of any length ends, if the aid can steer them and they are free.
    pub(super) fn drive(&self, mut pose: Pose, moves: &[Move]) -> Option<Pose> {
        if !moves.iter().all(|step| self.body.can_steer(*step) && step.distance.abs() < 20_000.0) {
            return None;
        }
        for &step in moves {
            let pieces = (faces::sweep(&self.body, step).length() * 2.0 / SIGHT).ceil();
            for piece in 0..pieces as u32 {
                let from = pose.after(step.scaled(f64::from(piece) / pieces));
                if !faces::allows(&self.body, &self.faces(from.at), from, step.scaled(1.0 / pieces), 1.0) {
                    return None;
                }
            }
            pose = pose.after(step);
        }
        Some(pose)
    }

    /// A path on the plan, gone on straight ahead until it touches something, if that is within `most`.
    pub fn run_on(&self, mut path: Path, most: f64) -> Path {
        let end = self.local_pose(path.end());
        let is_free = |distance: &f64| self.drive(end, &[Move::straight(*distance)]).is_some();
        let distances = (1..=(most / 5.0) as u32).map(|steps| f64::from(steps) * 5.0);
        path.moves.extend(distances.take_while(is_free).last().map(Move::straight));
        path
    }

    /// Headings on the plan: those of the faces round a point, which suit a tight place, and `count` more.
    pub fn headings(&self, position: Vec2, count: u32) -> Vec<Vec2> {
        let mut found: Vec<Vec2> = (self.faces(self.local(position)).iter())
            .filter(|face| face.half.length() > 100.0)
            .flat_map(|face| [face.half.normalize(), -face.half.normalize()])
            .collect();
        let angle = |direction: &Vec2| (direction.to_angle() + 0.01).rem_euclid(TAU);
        found.order_by_number(|each| angle(each));
        found.dedup_by(|a, b| a.distance(*b) < 1e-3);
        let even = (0..count).map(|step| Vec2::from_angle(TAU * f64::from(step) / f64::from(count)));
        found.into_iter().chain(even).map(|local| self.frame.axis.rotate(local)).collect()
    }

    /// The poses on the plan in which the aid can stand with its axle at a point.
    pub fn stands_at(&self, at: Vec2) -> Vec<Pose> {
        let around = |count: u32| {
            let poses = self.headings(at, count).into_iter().map(|facing| Pose { at, facing });
            Some(poses.filter(|pose| self.holds(*pose)).collect::<Vec<_>>()).filter(|poses| !poses.is_empty())
        };
        around(32).or_else(|| around(1440)).unwrap_or_default()
    }
}
