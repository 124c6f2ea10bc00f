//! Rooms as rectangles: a hall that runs in from the entrance, a row of rooms on one or both sides of it, and
//! the living room across its far end. Lengths run along the hall, and breadths across it.

use fastrand::Rng;
use leeway_plan::RoomKind;

pub const OUTER_WALL: i32 = 300;
pub const INNER_WALL: i32 = 100;

/// A room that a brief asks for.
#[derive(Clone, Copy, PartialEq)]
pub struct Space {
    pub kind: RoomKind,
    /// The least that its shorter side may be, and its area in m².
    least: (i32, f64),
    /// In m².
    usual: f64,
}

#[derive(Clone)]
pub struct Row {
    pub depth: i32,
    /// From the entrance on, each with its length along the hall.
    pub rooms: Vec<(RoomKind, i32)>,
}

/// All sizes are inside ones, but for `size`.
#[derive(Clone)]
pub struct Sketch {
    /// The outer length and breadth.
    pub size: [i32; 2],
    pub hall: i32,
    /// The second has no depth if the hall runs along an outer wall.
    pub rows: [Row; 2],
    /// The living room's length.
    pub end: i32,
    /// How much of the living room's breadth is an open kitchen, on the second row's side.
    pub open_kitchen: i32,
    /// How far it is from what people like: 0 is perfect.
    pub flaws: f64,
}

#[derive(Clone, Copy)]
pub struct Programme {
    pub bedrooms: u32,
    /// Every room has the floor that a wheelchair takes.
    pub is_roomy: bool,
}

impl Programme {
    fn space(self, kind: RoomKind, roomy: (i32, f64), tight: (i32, f64), usual: f64) -> Space {
        let least = if self.is_roomy { roomy } else { tight };
        Space { kind, least, usual: usual.max(least.1 * 1.08) }
    }

    fn living(self) -> Space {
        self.space(RoomKind::Living, (3500, 16.0), (3000, 12.5), 21.0 + 2.5 * f64::from(self.bedrooms))
    }

    fn kitchen(self) -> Space {
        self.space(RoomKind::Kitchen, (2450, 8.0), (2000, 5.5), 9.0 + f64::from(self.bedrooms))
    }

    fn rooms(self) -> Vec<Space> {
        let main = self.space(RoomKind::Bedroom, (3400, 14.0), (2750, 10.0), 15.5);
        let other = self.space(RoomKind::Bedroom, (2800, 10.0), (2200, 7.0), 11.0);
        let bathroom = self.space(RoomKind::Bathroom, (2350, 6.3), (1800, 4.0), 6.5);
        [main, bathroom].into_iter().chain((1..self.bedrooms).map(|_| other)).collect()
    }

    /// What a row's spare length can become.
    fn spares(self) -> [Space; 6] {
        [
            self.space(RoomKind::Storage, (1200, 1.5), (1100, 1.2), 3.0),
            self.space(RoomKind::Wc, (2000, 4.6), (1200, 2.0), 4.5),
            self.space(RoomKind::Utility, (2100, 5.0), (1600, 3.0), 6.0),
            self.space(RoomKind::Study, (2500, 7.5), (2200, 6.6), 10.0),
            self.space(RoomKind::Bathroom, (2350, 6.3), (1800, 4.0), 6.5),
            self.space(RoomKind::Dining, (3300, 12.0), (2800, 9.0), 14.0),
        ]
    }

    /// The floor that the rooms take at their least, in m².
    pub fn least_area(self) -> f64 {
        self.rooms().iter().chain(&[self.living(), self.kitchen()]).map(|space| space.least.1).sum()
    }
}

impl Space {
    fn length_for(&self, area: f64, depth: i32) -> i32 {
        rounded((area * 1e6 / f64::from(depth)) as i32 + 49).max(self.least.0)
    }

    /// Nothing, if it is too small.
    fn flaws(&self, [a, b]: [i32; 2]) -> Option<f64> {
        let (area, stretch) =
            (f64::from(a) * f64::from(b) / 1e6, f64::from(a.max(b)) / f64::from(a.min(b).max(1)));
        let is_a_cupboard = self.kind == RoomKind::Storage;
        (a.min(b) >= self.least.0 && area >= self.least.1).then(|| {
            4.0 * (area / self.usual).ln().powi(2)
                + (stretch - 1.5).max(0.0).powi(2) * if is_a_cupboard { 0.1 } else { 1.0 }
        })
    }
}

fn rounded(millimetres: i32) -> i32 {
    millimetres / 50 * 50
}

fn taken(row: &[Space], depth: i32, area: impl Fn(&Space) -> f64) -> i32 {
    row.iter().map(|space| space.length_for(area(space), depth) + INNER_WALL).sum::<i32>() - INNER_WALL
}

/// Gives each room its least, and shares out the rest by what each would like.
fn share(row: &[Space], depth: i32, length: i32) -> Option<Vec<i32>> {
    let mut lengths: Vec<i32> = row.iter().map(|space| space.length_for(space.least.1, depth)).collect();
    let spare = Some(length - taken(row, depth, |space| space.least.1)).filter(|spare| *spare >= 0)?;
    let mut left = spare;
    while left > 0 {
        let need = |room: &usize| row[*room].usual / f64::from(lengths[*room]);
        let neediest = (0..row.len()).max_by(|a, b| need(a).total_cmp(&need(b)))?;
        let more = left.min(rounded(spare / 12).max(50));
        (lengths[neediest], left) = (lengths[neediest] + more, left - more);
    }
    Some(lengths)
}

impl Sketch {
    /// One drawn by lot, if its rooms come out large enough. A size that is not given follows from the rooms.
    pub fn draw(programme: Programme, [length, breadth]: [Option<i32>; 2], random: &mut Rng) -> Option<Self> {
        let hall = rounded(if programme.is_roomy {
            random.i32(1550..1750)
        } else {
            random.i32(1150..1650).min(1450)
        });
        let has_two_rows = random.u8(..6) > 0;
        let walls = 2 * OUTER_WALL + INNER_WALL * (1 + i32::from(has_two_rows));
        let second = |random: &mut Rng, most: i32| {
            if has_two_rows { rounded(random.i32(1800..most.max(1801))) } else { 0 }
        };
        let depths = match breadth {
            None => [rounded(random.i32(3000..4600)), second(random, 4300)],
            Some(breadth) => {
                let second = second(random, (breadth - walls - hall) / 2 + 100);
                [breadth - walls - hall - second, second]
            }
        };
        if depths[0] < 2200 {
            return None;
        }
        let (mut rooms, is_open) = (programme.rooms(), random.u8(..4) > 0);
        rooms.extend((!is_open).then(|| programme.kitchen()));
        let mut rows: [Vec<Space>; 2] = Default::default();
        for room in rooms {
            let row = &mut rows[usize::from(depths[1] >= room.least.0 && random.bool())];
            // A kitchen belongs next to the living room.
            row.insert(
                if room.kind == RoomKind::Kitchen {
                    row.len()
                } else {
                    random.u32(..=row.len() as u32) as usize
                },
                room,
            );
        }
        let (living, kitchen) = (programme.living(), programme.kitchen());
        let across = depths[0] + depths[1] + hall + walls - 2 * OUTER_WALL;
        let liked = Space { usual: living.usual + f64::from(is_open) * kitchen.usual, ..living };
        let end =
            rounded((f64::from(liked.length_for(liked.usual, across)) * (0.8 + 0.5 * random.f64())) as i32);
        let longest = |area: &dyn Fn(&Space) -> f64| {
            (0..1 + usize::from(has_two_rows)).map(|row| taken(&rows[row], depths[row], area)).max()
        };
        let (run, end) = match length.map(|length| length - 2 * OUTER_WALL - INNER_WALL) {
            None => (longest(&|space| space.usual)?, end),
            Some(inside) => {
                Some(longest(&|space| space.least.1)?.max(inside - end)).map(|run| (run, inside - run))?
            }
        };
        // The hall's door must come out in the living room, and not in the kitchen's part.
        let open_kitchen = if is_open {
            kitchen.length_for(kitchen.usual * (0.8 + 0.4 * random.f64()), end.max(1))
        } else {
            0
        };
        let mut flaws = living.flaws([end, across - open_kitchen])? + f64::from(run) / 9000.0;
        // A narrower hall leaves no room beside the front door's latch.
        flaws += 4.0 * f64::from(hall < 1450);
        if is_open {
            flaws += kitchen.flaws([end, open_kitchen])?;
            let cuts_the_hall = has_two_rows
                && open_kitchen > depths[1] + INNER_WALL
                && open_kitchen < depths[1] + hall + 2 * INNER_WALL;
            if cuts_the_hall || (!has_two_rows && open_kitchen < hall + INNER_WALL) {
                return None;
            }
        }
        let mut spares = programme.spares().to_vec();
        spares.retain(|spare| spare.kind != RoomKind::Bathroom || programme.bedrooms > 1);
        let mut filled = |side: usize| {
            let (row, depth) = (&mut rows[side], depths[side]);
            while depth > 0 && !spares.is_empty() && run - taken(row, depth, |space| space.usual) > 1100 {
                let spare = spares.remove(random.u32(..spares.len() as u32) as usize);
                let mut more = row.clone();
                more.insert(if spare.kind == RoomKind::Dining { row.len() } else { 0 }, spare);
                if depth >= spare.least.0 && taken(&more, depth, |space| space.least.1) <= run {
                    (*row, flaws) = (more, flaws + 0.15);
                }
            }
            let lengths = if depth > 0 { share(row, depth, run)? } else { Vec::new() };
            flaws += row
                .iter()
                .zip(&lengths)
                .map(|(space, length)| space.flaws([*length, depth]))
                .sum::<Option<f64>>()?;
            Some(Row { depth, rooms: row.iter().map(|space| space.kind).zip(lengths).collect() })
        };
        let rows = [filled(0)?, filled(1)?];
        let size = [run + INNER_WALL + end + 2 * OUTER_WALL, across + 2 * OUTER_WALL];
        Some(Self { size, hall, rows, end, open_kitchen, flaws })
    }
}
