//! About how far the aid's centre has to go, and which way. It only steers the search.

use super::World;
use leeway_plan::Vec2;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const CELL: f64 = 100.0;
/// Cells are made in square blocks of this many a side.
const BLOCK: i32 = 16;
const MOST_BLOCKS: usize = 4000;

type Place = [i32; 2];

#[derive(Clone, Copy)]
struct Cell {
    /// What crossing it costs for each millimetre; 0 if the aid's centre cannot be in it.
    toll: f32,
    settled: bool,
    distance: f32,
    towards: [f32; 2],
}

/// A search outwards from the goal that goes on only as far as it is asked about.
pub struct Guide<'a> {
    world: &'a World<'a>,
    blocks: FxHashMap<Place, usize>,
    /// The block that was last asked for, and its first cell.
    last: (Place, usize),
    cells: Vec<Cell>,
    open: BinaryHeap<(Reverse<u32>, Place)>,
    /// Where most questions will come from.
    start: Vec2,
}

fn place(position: Vec2) -> Place {
    (position / CELL).round().to_array().map(|value| value as i32)
}

fn position(place: Place) -> Vec2 {
    Vec2::from(place.map(f64::from)) * CELL
}

/// Of a block's cells, row by row.
fn tolls(world: &World, block: Place) -> Vec<f32> {
    let (radius, corner) = (world.body.girth() / 2.0, block.map(|value| value * BLOCK));
    let half = f64::from(BLOCK - 1) * CELL / 2.0;
    let mut squared = [[f64::INFINITY; BLOCK as usize]; BLOCK as usize];
    for face in world.faces_within(position(corner) + half, half * 1.42 + radius + CELL) {
        // A face matters only to the cells that it comes this near to.
        let (middle, reach) = (face.middle - position(corner), face.half.abs() + radius + CELL);
        let [columns, rows] = [0, 1].map(|axis| {
            let [from, to] = [middle[axis] - reach[axis], middle[axis] + reach[axis] + CELL];
            (from / CELL) as usize..((to / CELL) as usize).min(BLOCK as usize)
        });
        for row in rows {
            for column in columns.clone() {
                let at = position([corner[0] + column as i32, corner[1] + row as i32]);
                squared[row][column] = squared[row][column].min(face.nearest(at).distance_squared(at));
            }
        }
    }
    // Somewhere in a cell the centre may have more room than at its middle.
    let toll = |squared: &f64| match squared.sqrt() - radius {
        CELL.. => 1.0,
        0.0.. => 1.2,
        spare if spare >= -CELL * 0.71 => 2.0,
        _ => 0.0,
    };
    squared.as_flattened().iter().map(toll).collect()
}

impl<'a> Guide<'a> {
    pub fn new(world: &'a World<'a>, goals: impl Iterator<Item = Vec2>, start: Vec2) -> Self {
        let mut guide = Self {
            world,
            blocks: FxHashMap::default(),
            last: ([i32::MAX; 2], 0),
            cells: Vec::new(),
            open: BinaryHeap::new(),
            start,
        };
        goals.for_each(|goal| guide.offer(place(goal), 0.0, Vec2::ZERO));
        guide
    }

    fn cell(&mut self, [x, y]: Place) -> &mut Cell {
        let block = [x.div_euclid(BLOCK), y.div_euclid(BLOCK)];
        if self.last.0 != block {
            let first = *self.blocks.entry(block).or_insert_with(|| {
                let mut known = self.world.tolls.borrow_mut();
                let tolls = known.entry(block).or_insert_with(|| tolls(self.world, block));
                let cell = |toll: &f32| Cell {
                    toll: *toll,
                    settled: false,
                    distance: f32::INFINITY,
                    towards: [0.0; 2],
                };
                self.cells.extend(tolls.iter().map(cell));
                self.cells.len() - tolls.len()
            });
            self.last = (block, first);
        }
        &mut self.cells[self.last.1 + (y.rem_euclid(BLOCK) * BLOCK + x.rem_euclid(BLOCK)) as usize]
    }

    fn offer(&mut self, at: Place, distance: f64, towards: Vec2) {
        let cell = self.cell(at);
        if (distance as f32) < cell.distance && !cell.settled {
            (cell.distance, cell.towards) = (distance as f32, towards.to_array().map(|value| value as f32));
            self.open.push((Reverse((distance + 0.9 * position(at).distance(self.start)) as u32), at));
        }
    }

    fn settle_next(&mut self) -> Option<()> {
        let (_, [x, y]) = self.open.pop().filter(|_| self.blocks.len() < MOST_BLOCKS)?;
        let cell = self.cell([x, y]);
        if !std::mem::replace(&mut cell.settled, true) {
            let (distance, towards) = (f64::from(cell.distance), Vec2::from(cell.towards.map(f64::from)));
            for step in [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]] {
                let next = [x + step[0], y + step[1]];
                let Cell { toll: toll @ 0.1.., settled: false, .. } = *self.cell(next) else { continue };
                let back = -position(step);
                let further = distance + back.length() * f64::from(toll);
                self.offer(next, further, towards * 0.8 + back / back.length() * 0.2);
            }
        }
        Some(())
    }

    /// How many cells it has made.
    pub fn size(&self) -> usize {
        self.cells.len()
    }

    /// The distance from a local position, and about the way to go. `None` if no way leads from there.
    pub fn ask(&mut self, at: Vec2) -> Option<(f64, Vec2)> {
        loop {
            match *self.cell(place(at)) {
                Cell { settled: true, distance, towards, .. } => {
                    let towards = Vec2::from(towards.map(f64::from));
                    let nearer = towards.dot(at - position(place(at)));
                    return Some(((f64::from(distance) - nearer).max(0.0), towards));
                }
                Cell { toll: 0.0, .. } => return None,
                _ => self.settle_next()?,
            }
        }
    }
}
