//! How far it is on foot, round the furniture, to an exit or an aisle.
//!
//! Each cell knows its exact distance to the nearest obstacle, and a way counts only where its cells have room to
//! spare. So a way is never taken for wider than it is, and may be missed if it has under 60 mm over.

use super::{CELL, Raster};
use leeway_plan::{Bounds, Floor, Rect, Vec2};

/// Steps to a side and to a corner. Their ratio is over √2, so that no walk is understated.
const STEPS: [u32; 2] = [12, 17];
const UNREACHED: u32 = u32::MAX;

pub struct Egress {
    raster: Raster,
    clearance: Vec<f32>,
}

/// For each cell, the walk to where a flood began.
pub struct Walks(Vec<u32>);

impl Egress {
    /// No way wider than `widest` will be asked about.
    pub fn new(floor: &Floor, boxes: &[Rect], widest: f64) -> Self {
        let rooms = floor.rooms.iter().filter(|room| room.counts);
        let raster = Raster::covering(
            rooms.map(|room| room.shape.bounds().grown(600.0)).fold(Bounds::EMPTY, Bounds::join),
        );
        let reach = widest / 2.0 + CELL;
        let mut egress = Self { raster, clearance: vec![0.0; raster.cell_count()] };
        // Only the floor indoors is open, or a flood would go out by one exit and in by the next.
        let mut open =
            |rings: &[Vec<Vec2>]| raster.scan(rings, |run| egress.clearance[run].fill(reach as f32));
        floor.rooms.iter().for_each(|room| open(&room.shape.rings));
        floor.links.iter().for_each(|link| open(&[link.span.grown(CELL).corners().to_vec()]));
        for rect in boxes {
            egress.stamp(rect.grown(reach), |at| rect.distance(at));
        }
        for piece in floor.pieces.iter().filter(|piece| piece.blocks()) {
            let corners = &piece.outline.0;
            let longest = leeway_plan::geometry::edges(corners)
                .map(|(a, b)| b - a)
                .max_by(|a, b| a.length().total_cmp(&b.length()));
            let frame =
                Rect { centre: corners[0], axis: longest.unwrap_or(Vec2::X).normalize(), half: Vec2::ZERO };
            // The box round a piece of wall is larger only at a mitre.
            let rect = frame.part(frame.extent_of(corners.iter().copied()));
            egress.stamp(rect.grown(reach), |at| rect.distance(at));
        }
        // The rim is shut, so that a flood needs no test for the edge.
        let (columns, rows) = (raster.columns, raster.rows);
        let rim = (0..columns)
            .chain(columns * rows.saturating_sub(1)..columns * rows)
            .chain((0..rows).flat_map(|row| [row * columns, (row + 1) * columns - 1]));
        rim.filter(|_| rows > 0).for_each(|cell| egress.clearance[cell] = 0.0);
        egress
    }

    fn centre(raster: &Raster, cell: usize) -> Vec2 {
        raster.origin
            + (Vec2::new((cell % raster.columns) as f64, (cell / raster.columns) as f64) + 0.5) * CELL
    }

    fn stamp(&mut self, within: Rect, distance: impl Fn(Vec2) -> f64) {
        self.raster.scan(&[within.corners()], |run| {
            let first = Self::centre(&self.raster, run.start);
            for (clearance, column) in self.clearance[run].iter_mut().zip(0..) {
                *clearance = clearance.min(distance(first + Vec2::X * CELL * f64::from(column)) as f32);
            }
        });
    }

    pub fn cells(&self, within: &Rect) -> Vec<usize> {
        let mut cells = Vec::new();
        self.raster.scan(&[within.corners()], |run| cells.extend(run));
        cells
    }

    /// The cells on the middle of a way of some width. In a doorway's `zone` the way is the door's own.
    pub fn ways(&self, width: f64, doorways: &[(Rect, f64)]) -> Vec<bool> {
        let least = |width: f64| (width / 2.0).hypot(CELL * 0.71) as f32;
        let mut open: Vec<bool> = self.clearance.iter().map(|clearance| *clearance >= least(width)).collect();
        for (zone, door) in doorways {
            self.cells(zone)
                .into_iter()
                .for_each(|cell| open[cell] |= self.clearance[cell] >= least(door - 1.5 * CELL));
        }
        open
    }

    /// Floods the open cells from some of them, nearest first.
    pub fn flood(&self, open: &[bool], seeds: impl IntoIterator<Item = usize>) -> Walks {
        let (mut walks, columns) = (vec![UNREACHED; open.len()], self.raster.columns as isize);
        let mut buckets: [Vec<usize>; 18] = Default::default();
        buckets[0] = seeds.into_iter().filter(|cell| open[*cell]).collect();
        buckets[0].iter().for_each(|cell| walks[*cell] = 0);
        let (sides, corners) =
            ([1, -1, columns, -columns], [columns + 1, columns - 1, 1 - columns, -1 - columns]);
        let mut walk = 0;
        while buckets.iter().any(|bucket| !bucket.is_empty()) {
            while let Some(cell) = buckets[walk as usize % 18].pop() {
                for (offsets, step) in [sides, corners].into_iter().zip(STEPS) {
                    for next in offsets.map(|offset| cell.wrapping_add_signed(offset)) {
                        if open[next] && walk + step < walks[next] {
                            walks[next] = walk + step;
                            buckets[(walk + step) as usize % 18].push(next);
                        }
                    }
                }
            }
            walk += 1;
        }
        Walks(walks)
    }

    /// The shortest walk from a cell in `zone` whose centre `accepts`.
    pub fn walk_from(&self, walks: &Walks, zone: &Rect, accepts: impl Fn(Vec2) -> bool) -> Option<f64> {
        let mut best = UNREACHED;
        for cell in self.cells(zone) {
            if walks.0[cell] < best && accepts(Self::centre(&self.raster, cell)) {
                best = walks.0[cell];
            }
        }
        (best != UNREACHED).then(|| f64::from(best) * CELL / f64::from(STEPS[0]))
    }
}

impl Walks {
    pub fn reaches(&self, cell: usize) -> bool {
        self.0[cell] != UNREACHED
    }

    pub fn reached(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.0.len()).filter(|cell| self.reaches(*cell))
    }
}
