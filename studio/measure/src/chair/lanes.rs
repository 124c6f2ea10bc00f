//! Lines that are worth being on exactly, such as the middle of a doorway. Stepping about a room, a
//! search would hardly ever hit one by chance.

use super::faces::Face;
use super::{Move, Pose, World};
use leeway_plan::Order;
use leeway_plan::Vec2;
use rustc_hash::FxHashMap;

const TILE: f64 = 1000.0;
/// A lane is joined no farther than this from the place that it is for.
const LENGTH: f64 = 1700.0;
/// A gap with more to spare than this needs no lane.
const ROOMY: f64 = 300.0;

#[derive(Clone, Copy)]
pub struct Lane {
    /// It runs through this pose, both ways.
    pub line: Pose,
    pub number: u32,
}

pub struct Lanes<'a> {
    world: &'a World<'a>,
    wanted: Vec<Pose>,
    numbers: FxHashMap<[i64; 2], u32>,
    tiles: FxHashMap<[i32; 2], Vec<Lane>>,
}

/// A lane square to each gap between a corner and a face that the aid only just fits through.
fn through_gaps(world: &World, around: Vec2, reach: f64) -> Vec<Pose> {
    let widths = world.body.width..world.body.width + ROOMY;
    let faces = world.faces_within(around, reach + widths.end);
    let mut lines = Vec::new();
    let corners = faces.iter().map(|face| face.ends()[0]);
    for corner in corners.filter(|corner| corner.distance(around) < reach + widths.end / 2.0) {
        let is_near =
            |face: &&Face| ((face.middle - corner).abs() - face.half.abs()).max_element() < widths.end;
        for foot in faces.iter().filter(is_near).map(|face| face.nearest(corner)) {
            let (at, width) = (corner.midpoint(foot), corner.distance(foot));
            let is_clear = || faces.iter().all(|face| face.nearest(at).distance(at) > width / 2.0 - 1.0);
            if widths.contains(&width) && at.distance(around) < reach && is_clear() {
                lines.push(Pose { at, facing: (foot - corner).perp() / width });
            }
        }
    }
    // In an order that does not depend on how the plan was built.
    lines.order_by(|a, b| a.at.x.total_cmp(&b.at.x).then(a.at.y.total_cmp(&b.at.y)));
    lines
}

impl<'a> Lanes<'a> {
    pub fn new(world: &'a World<'a>, wanted: Vec<Pose>) -> Self {
        Self { world, wanted, numbers: FxHashMap::default(), tiles: FxHashMap::default() }
    }

    pub fn near(&mut self, position: Vec2) -> &[Lane] {
        let tile = (position / TILE).round();
        let key = [tile.x as i32, tile.y as i32];
        self.tiles.entry(key).or_insert_with(|| {
            let (around, reach) = (tile * TILE, LENGTH + TILE * 0.71);
            let wanted = self.wanted.iter().copied().filter(|line| line.at.distance(around) < reach);
            let mut lanes: Vec<Lane> = Vec::new();
            let mut known = self.world.gaps.borrow_mut();
            let gaps = known.entry(key).or_insert_with(|| through_gaps(self.world, around, reach));
            for line in wanted.chain(gaps.iter().copied()) {
                let along =
                    if line.facing.x + 0.01 * line.facing.y > 0.0 { line.facing } else { -line.facing };
                let identity = [along.to_angle() * 1000.0, along.perp_dot(line.at) / 2.0];
                let next = self.numbers.len() as u32 + 1;
                let number = *self.numbers.entry(identity.map(|value| value.round() as i64)).or_insert(next);
                if lanes.iter().all(|lane| lane.number != number || lane.line.at.distance(line.at) > TILE) {
                    lanes.push(Lane { line: Pose { facing: along, ..line }, number });
                }
            }
            lanes
        })
    }
}

impl Lane {
    /// Straight on for at most `within`, and then round a circle of `radius` on to the lane.
    pub fn join(&self, from: Pose, way: f64, radius: f64, within: f64) -> Option<[Move; 2]> {
        let along = from.seen(self.line.facing) * from.facing.dot(self.line.facing).signum();
        let meets = from.seen(self.line.at - from.at).perp_dot(along) / along.y;
        let straight = meets * way - radius * along.y.abs() / (1.0 + along.x);
        let is_near = || (from.at + from.facing * meets).distance(self.line.at) < LENGTH;
        ((0.0..within).contains(&straight) && is_near()).then(|| {
            let turn = along.to_angle();
            [Move::straight(way * straight), Move { distance: way * radius * turn.abs(), turn }]
        })
    }
}
