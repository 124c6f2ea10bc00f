//! The floor that drawn walls cover: fills, the narrow spaces that lines enclose, and what lies between open pairs.

use crate::import::boxes::{self, Faces, between};
use crate::import::sketch::Line;
use leeway_plan::geometry::{Index, largest_circle, signed_area};
use leeway_plan::{Bounds, Polygon, Rect, Vec2};

/// Lines are drawn this far out to each side, which closes the joints that a draughtsperson just missed.
const PEN: f64 = 3.0;
/// The widest circle in a wall, as at a crossing. A hatch says for itself that it is solid, and may be wider.
const WIDEST_OUTLINED: f64 = 760.0;
const WIDEST_FILLED: f64 = 2200.0;
const MOST_CROSSINGS: usize = 100_000;
/// Of lines that come near one another.
const MOST_PAIRS: usize = 20_000_000;
const LARGEST_PIER: f64 = 4e6;
const FARTHEST_PAIR: f64 = 600.0;
/// How far a wall runs on where one face is broken for another that branches off.
const BRANCH: f64 = 180.0;

fn is_narrow(shape: &Polygon, widest: f64) -> bool {
    shape.bounds().size().min_element() <= widest || 2.0 * largest_circle(shape, &[], 25.0).radius <= widest
}

fn enclosed(lines: &[Line]) -> Vec<Polygon> {
    let strokes: Vec<[Vec2; 4]> =
        lines.iter().map(|[from, to]| Rect::along(*from, *to, 0.0).grown(PEN).corners()).collect();
    let site = Bounds::of(lines.concat());
    let spaces = (!lines.is_empty())
        .then(|| boxes::less(&Polygon { rings: vec![site.grown(100.0).corners().to_vec()] }, &strokes));
    let narrow = spaces
        .into_iter()
        .flatten()
        .filter(|space| site.encloses(space.bounds()) && is_narrow(space, WIDEST_FILLED));
    // A hair more than the pen took, so that neighbours fuse.
    narrow
        .flat_map(|space| boxes::union([&space], &[]))
        .map(|space| Polygon { rings: space.grown_rings(PEN + 0.2) })
        .collect()
}

/// A ring inside an odd number of others is an island.
fn filled(rings: &[Vec<Vec2>]) -> Vec<Polygon> {
    let rings: Vec<Polygon> = rings
        .iter()
        .filter(|ring| ring.len() > 2)
        .take(500)
        .map(|ring| Polygon { rings: vec![ring.clone()] })
        .collect();
    let wound = |own: &Polygon| {
        let is_round_it =
            |other: &&Polygon| other.area().abs() > own.area().abs() && other.depth(own.outer()[0]) > 0.0;
        let (mut ring, is_an_island) =
            (own.outer().to_vec(), rings.iter().filter(is_round_it).count() % 2 == 1);
        if (signed_area(&ring) < 0.0) != is_an_island {
            ring.reverse();
        }
        ring
    };
    let mut solids = boxes::union([&Polygon { rings: rings.iter().map(wound).collect() }], &[]);
    solids.retain(|solid| is_narrow(solid, WIDEST_FILLED));
    solids
}

/// Boxes between lines that run side by side, the nearest first. Two lines that each have a partner face a room.
fn paired(lines: Vec<Line>) -> Vec<Rect> {
    let (faces, mut pairs) = (Faces::new(lines), Vec::new());
    for (own, line) in faces.lines.iter().enumerate() {
        let others =
            faces.near(Bounds::of(*line).grown(FARTHEST_PAIR)).filter(|other| *other > own).take(400);
        let strips =
            others.filter_map(|other| Some((between(*line, faces.lines[other], 8.0)?, [own, other])));
        pairs.extend(strips.filter(|(strip, _)| {
            (20.0..=FARTHEST_PAIR / 2.0).contains(&strip.half.y) && strip.half.x > 0.6 * strip.half.y
        }));
    }
    pairs.sort_by(|a, b| a.0.half.y.total_cmp(&b.0.half.y));
    let (mut taken, mut strips) = (vec![Vec::<Rect>::new(); faces.lines.len()], Vec::new());
    for (strip, both) in pairs {
        let is_taken = |line: &usize| {
            taken[*line].iter().any(|known| known.local_from_plan(strip.centre).x.abs() < known.half.x)
        };
        if both.iter().all(is_taken) {
            continue;
        }
        both.iter().for_each(|line| taken[*line].push(strip));
        // At a corner or a branch one face runs on past the other, and the wall with it.
        let whole = strip.extent_of(both.iter().flat_map(|line| faces.lines[*line]));
        let end = |reach: f64| {
            strip.half.x + if reach - strip.half.x <= FARTHEST_PAIR { reach - strip.half.x } else { BRANCH }
        };
        let ends = [Vec2::new(-end(-whole.min.x), -strip.half.y), Vec2::new(end(whole.max.x), strip.half.y)];
        strips.push(strip.part(Bounds::of(ends)).grown(0.2));
    }
    strips
}

/// Whether lines cross far more often than those of walls do, as in a grid of tiles. Each crossing would take memory.
pub fn is_tangled(lines: &[Line]) -> bool {
    let faces = Faces::new(lines.to_vec());
    let parts = |[a, b]: Line, [c, d]: Line| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
    let mut pairs = lines.iter().enumerate().flat_map(|(own, line)| {
        faces
            .near(Bounds::of(*line))
            .filter(move |other| *other > own)
            .map(move |other| (*line, lines[other]))
    });
    let crossings = pairs
        .by_ref()
        .take(MOST_PAIRS)
        .filter(|(a, b)| parts(*a, *b) && parts(*b, *a))
        .take(MOST_CROSSINGS)
        .count();
    crossings == MOST_CROSSINGS || pairs.next().is_some()
}

pub fn solids(lines: &[Line], fills: &[Vec<Vec<Vec2>>]) -> Vec<Polygon> {
    let (narrow, wide): (Vec<_>, Vec<_>) =
        enclosed(lines).into_iter().partition(|space| is_narrow(space, WIDEST_OUTLINED));
    let closed = boxes::union(
        &narrow.into_iter().chain(fills.iter().flat_map(|rings| filled(rings))).collect::<Vec<_>>(),
        &[],
    );
    // A small room has walls round it. A pier or a chimney has mostly its own lines.
    let faces = Faces::of(&closed);
    let is_a_pier = |space: &&Polygon| {
        let side = |(from, to): (Vec2, Vec2)| {
            from.distance(to) * if faces.is_within(from.midpoint(to), 8.0) { -1.2 } else { 1.0 }
        };
        space.area() < LARGEST_PIER
            && space.edges().map(side).sum::<f64>() > -0.2 * space.bounds().size().length()
    };
    let piers: Vec<&Polygon> = wide.iter().filter(is_a_pier).collect();
    let closed = if piers.is_empty() { closed } else { boxes::union(closed.iter().chain(piers), &[]) };
    let open = loose(lines, &closed);
    if open.len() < 2 { closed } else { boxes::union(&closed, &paired(open)) }
}

/// The lines that do not lie in or along some solids.
pub fn loose(lines: &[Line], solids: &[Polygon]) -> Vec<Line> {
    let (index, faces) = (Index::new(solids.iter().map(Polygon::bounds)), Faces::of(solids));
    let is_taken = |at: Vec2| {
        faces.is_within(at, 8.0) || index.pick(solids, Bounds::at(at)).any(|solid| solid.contains(at))
    };
    lines
        .iter()
        .copied()
        .filter(|[from, to]| ![0.15, 0.5, 0.85].iter().all(|share| is_taken(from.lerp(*to, *share))))
        .collect()
}
