use leeway_plan::geometry::edges;
use leeway_plan::{Bounds, Vec2};
use std::ops::Range;

/// The side of a cell, in millimetres.
pub const CELL: f64 = 50.0;

/// Where the cells lie. They are stored row by row, from the south-west.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Raster {
    pub origin: Vec2,
    pub columns: usize,
    pub rows: usize,
}

impl Raster {
    pub fn covering(bounds: Bounds) -> Self {
        let size = (bounds.size() / CELL).ceil();
        let origin = if bounds.is_empty() { Vec2::ZERO } else { bounds.min.round() };
        Self { origin, columns: size.x as usize, rows: size.y as usize }
    }

    pub fn cell_count(&self) -> usize {
        self.columns * self.rows
    }

    pub fn bounds(&self) -> Bounds {
        Bounds {
            min: self.origin,
            max: self.origin + Vec2::new(self.columns as f64, self.rows as f64) * CELL,
        }
    }

    /// Calls `visit` with each run of cells whose centres lie within the rings.
    pub fn scan<Ring: AsRef<[Vec2]>>(&self, rings: &[Ring], mut visit: impl FnMut(Range<usize>)) {
        let cells = |position: Vec2| (position - self.origin) / CELL - 0.5;
        let first_after = |value: f64, limit: usize| (value.ceil().max(0.0) as usize).min(limit);
        let mut crossings: Vec<(usize, usize)> = Vec::new();
        for (a, b) in rings.iter().flat_map(|ring| edges(ring.as_ref())) {
            let (low, high) = if a.y < b.y { (cells(a), cells(b)) } else { (cells(b), cells(a)) };
            let slope = (high.x - low.x) / (high.y - low.y);
            let rows = first_after(low.y, self.rows)..first_after(high.y, self.rows);
            crossings.extend(
                rows.map(|row| (row, first_after(low.x + (row as f64 - low.y) * slope, self.columns))),
            );
        }
        crossings.sort_unstable();
        for [(row, start), (_, end)] in crossings.as_chunks().0 {
            visit(row * self.columns + start..row * self.columns + end);
        }
    }

    pub fn paint<Ring: AsRef<[Vec2]>>(&self, cells: &mut [bool], rings: &[Ring], value: bool) {
        self.scan(rings, |run| cells[run].fill(value));
    }

    /// The open cells that can be walked to from `seeds`, through cell sides.
    pub fn flood(&self, mut open: Vec<bool>, mut seeds: Vec<usize>) -> Vec<bool> {
        let mut filled = vec![false; open.len()];
        while let Some(seed) = seeds.pop() {
            if !open[seed] {
                continue;
            }
            let row = seed - seed % self.columns;
            let start = seed - open[row..seed].iter().rev().take_while(|open| **open).count();
            let end = seed + open[seed..row + self.columns].iter().take_while(|open| **open).count();
            open[start..end].fill(false);
            filled[start..end].fill(true);
            let above = Some(start + self.columns).filter(|cell| *cell < open.len());
            for first in [start.checked_sub(self.columns), above].into_iter().flatten() {
                let run_starts = (first..first + end - start)
                    .filter(|&cell| open[cell] && (cell == first || !open[cell - 1]));
                seeds.extend(run_starts);
            }
        }
        filled
    }
}
