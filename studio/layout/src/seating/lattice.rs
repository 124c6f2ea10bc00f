//! Where units may stand: in step with those that are there, or on lattices with aisles left in them.

use super::units::{Style, Unit};
use leeway_plan::Order;
use leeway_plan::{Bounds, Polygon, Rect, Vec2};

/// The code's aisle, and its way between tables or rows, each with enough over for the flood's cells.
pub const AISLE: f64 = 1150.0;
pub const WAY: f64 = 400.0;

/// Places along one axis: `run` of them `pitch` apart, and then `skip` more before the next run.
#[derive(Clone, Copy)]
struct Rhythm {
    pitch: f64,
    run: u32,
    skip: f64,
}

impl Rhythm {
    fn period(&self) -> f64 {
        self.pitch * f64::from(self.run) + self.skip
    }

    fn places(self, phase: f64, [low, high]: [f64; 2]) -> impl Iterator<Item = f64> + Clone {
        let runs =
            ((low - phase) / self.period()).floor() as i32..=((high - phase) / self.period()).ceil() as i32;
        let all = runs.flat_map(move |run| {
            (0..self.run)
                .map(move |place| phase + f64::from(run) * self.period() + f64::from(place) * self.pitch)
        });
        all.filter(move |place| (low..=high).contains(place))
    }
}

/// Pairs of rhythms, along a unit and across it, that leave no seat far from an aisle.
fn rhythms(unit: &Unit) -> Vec<[Rhythm; 2]> {
    let size = 2.0 * unit.half();
    let even = |pitch| Rhythm { pitch, run: 1, skip: 0.0 };
    let broken = |size: f64, gap: f64, run| Rhythm { pitch: size + gap, run, skip: AISLE - gap };
    match unit.style {
        Style::Rounds => vec![
            [even(size.x + WAY), broken(size.y, WAY, 2)],
            [broken(size.x, WAY, 2), even(size.y + WAY)],
            [broken(size.x, WAY, 3), broken(size.y, WAY, 2)],
        ],
        Style::Banquet => [3, 2].map(|tables| [broken(size.x, 0.0, tables), even(size.y + WAY)]).to_vec(),
        Style::Theatre => {
            [13, 10, 7].map(|chairs| [broken(size.x, 30.0, chairs), even(size.y + WAY)]).to_vec()
        }
    }
}

/// Many lattices over a room, square to `axis`, at random offsets or set off from its walls.
pub fn fresh(
    unit: &Unit,
    shape: &Polygon,
    axis: Vec2,
    count: usize,
    random: &mut fastrand::Rng,
) -> Vec<Vec<Vec2>> {
    let frame = Rect { centre: shape.bounds().centre(), axis, half: Vec2::ZERO };
    let (extent, rhythms) = (frame.extent_of(shape.outer().iter().copied()), rhythms(unit));
    let lattice = |number: usize| {
        let rhythm = rhythms[number % rhythms.len()];
        let [xs, ys] = [0, 1].map(|way| {
            let flush = extent.min[way] + unit.half()[way] + [20.0, WAY, AISLE][usize::from(random.u8(..3))];
            let phase = if random.bool() { flush } else { random.f64() * rhythm[way].period() };
            rhythm[way].places(phase, [extent.min[way], extent.max[way]])
        });
        ys.flat_map(|y| xs.clone().map(move |x| frame.plan_from_local(Vec2::new(x, y)))).collect()
    };
    (0..count).map(lattice).collect()
}

/// Every place on a fine grid, in the order of a scan from one of the four corners.
pub fn scan(shape: &Polygon, axis: Vec2, corner: usize) -> Vec<Vec2> {
    let frame = Rect { centre: shape.bounds().centre(), axis, half: Vec2::ZERO };
    let extent = frame.extent_of(shape.outer().iter().copied());
    let [xs, ys] = [0, 1].map(|way| {
        let mut places: Vec<f64> = Rhythm { pitch: 125.0, run: 1, skip: 0.0 }
            .places(0.0, [extent.min[way], extent.max[way]])
            .collect();
        if corner >> way & 1 == 1 {
            places.reverse();
        }
        places
    });
    ys.iter().flat_map(|y| xs.iter().map(move |x| frame.plan_from_local(Vec2::new(*x, *y)))).collect()
}

/// The lines that things stand on along one axis, carried on at their own pitch to some limits.
fn carried_on(mut known: Vec<f64>, usual: f64, least: f64, [low, high]: [f64; 2]) -> Vec<f64> {
    known.order_by(f64::total_cmp);
    known.dedup_by(|a, b| *a - *b < 60.0);
    let mut gaps: Vec<f64> =
        known.array_windows().map(|[low, high]| high - low).filter(|gap| *gap >= least).collect();
    gaps.order_by(f64::total_cmp);
    let pitch = gaps.get(gaps.len().saturating_sub(1) / 2).copied().unwrap_or(usual);
    let from = |start: f64, step: f64| (1..2000).map(move |times| start + step * f64::from(times));
    let mut lines: Vec<f64> = known
        .first()
        .into_iter()
        .flat_map(|first| from(*first, -pitch).take_while(|line| *line >= low))
        .collect();
    for (position, line) in known.iter().enumerate() {
        let limit = known.get(position + 1).map_or(high, |next| next - pitch + 60.0);
        lines.extend([*line].into_iter().chain(from(*line, pitch).take_while(|line| *line <= limit)));
    }
    lines
}

/// The crossings of the rows and columns that some units stand in.
pub fn in_step(unit: &Unit, shape: &Polygon, axis: Vec2, standing: &[Vec2]) -> Vec<Vec2> {
    let frame = Rect { centre: standing[0], axis, half: Vec2::ZERO };
    let (extent, usual): (Bounds, _) = (frame.extent_of(shape.outer().iter().copied()), rhythms(unit)[0]);
    let [xs, ys] = [0, 1].map(|way| {
        let known = standing.iter().map(|at| frame.local_from_plan(*at)[way]).collect();
        let pitch = usual[way].pitch + if unit.style == Style::Rounds { usual[way].skip } else { 0.0 };
        carried_on(known, pitch, unit.half()[way], [extent.min[way], extent.max[way]])
    });
    ys.iter().flat_map(|y| xs.iter().map(move |x| frame.plan_from_local(Vec2::new(*x, *y)))).collect()
}
