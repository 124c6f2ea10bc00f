//! Finds the gaps in drawn walls, and tells door from window by what is drawn in each.

use super::boxes::{Faces, THICKEST, between};
use super::sketch::{Hole, median};
use leeway_plan::geometry::direction;
use leeway_plan::{Bounds, DoorStyle, OpeningKind, Polygon, Rect, Vec2};

const NARROWEST: f64 = 380.0;
/// A longer edge that ends in a corner of a room is the face of a wall, and no step of a jamb.
const DEEPEST_REBATE: f64 = 450.0;
const WIDEST: f64 = 6000.0;
/// With nothing drawn in it, a wider gap is just where two walls end.
const WIDEST_ARCHWAY: f64 = 2000.0;

/// Whether a line is drawn at a point, give or take 15 mm.
pub type Ink<'a> = &'a dyn Fn(Vec2) -> bool;

pub struct Gap {
    /// At its narrowest, through the whole wall.
    pub rect: Rect,
    /// What fills it. A jamb with a rebate has a strip for each step.
    pub strips: Vec<Rect>,
    /// It has a jamb at both ends, and not the face of a wall across it.
    pub has_two_jambs: bool,
    /// Both are the square ends of one line of wall.
    is_plain: bool,
}

#[derive(Clone, Copy)]
struct Jamb {
    is_one: bool,
    is_square: bool,
    is_deep: bool,
}

fn jambs(solids: &[Polygon]) -> Vec<Jamb> {
    let of_ring = |ring: &Vec<Vec2>| {
        let run = |position: usize| ring[(position + 1) % ring.len()] - ring[position % ring.len()];
        let jamb = |position: usize| {
            let [before, own, after] = [ring.len() - 1, 0, 1].map(|step| run(position + step));
            let turns = [before.perp_dot(own) / before.length(), own.perp_dot(after) / after.length()]
                .map(|turn| turn > 0.5 * own.length());
            Jamb {
                is_one: turns.contains(&true)
                    && (20.0..=if turns == [true; 2] { THICKEST } else { DEEPEST_REBATE })
                        .contains(&own.length()),
                is_square: turns == [true; 2],
                is_deep: before.length().max(after.length()) >= 0.9 * own.length(),
            }
        };
        (0..ring.len()).map(jamb).collect::<Vec<_>>()
    };
    solids.iter().flat_map(|solid| &solid.rings).flat_map(of_ring).collect()
}

pub fn find(solids: &[Polygon], slack: f64) -> Vec<Gap> {
    let (faces, jambs, mut gaps) = (Faces::of(solids), jambs(solids), Vec::<Gap>::new());
    for (own, &[a, b]) in faces.lines.iter().enumerate().filter(|(own, _)| jambs[*own].is_one) {
        let ahead = -(b - a).normalize().perp();
        let band = Rect::along(
            a.midpoint(b),
            a.midpoint(b) + ahead * WIDEST,
            (a.distance(b) - 2.0 * slack).max(a.distance(b) / 3.0),
        );
        let hits =
            faces.across(band).map(|(line, [from, to])| (line, from + WIDEST / 2.0, to + WIDEST / 2.0));
        let hits = hits.filter(|(line, from, to)| *line != own && *to > slack && *from < WIDEST);
        let is_ahead = |line: usize| {
            (faces.lines[line][1] - faces.lines[line][0]).normalize().dot((a - b).normalize()) > 0.9
        };
        // Of two edges that meet at the nearest corner, the one that faces this.
        let rank = |(line, from, _): &(usize, f64, f64)| from + if is_ahead(*line) { 0.0 } else { slack };
        let Some((other, width, _)) = hits.min_by(|a, b| rank(a).total_cmp(&rank(b))) else { continue };
        if width < NARROWEST
            || !is_ahead(other)
            || between([a, b], faces.lines[other], 20.0 * slack).is_none()
        {
            continue;
        }
        let strip = Rect::along(a.midpoint(b), a.midpoint(b) + ahead * width, a.distance(b));
        let lies_along_a_wall = |side: f64| {
            [-0.4, 0.0, 0.4].iter().all(|along| {
                faces.is_within(strip.plan_from_local(strip.half * Vec2::new(*along, side)), 2.0 * slack)
            })
        };
        if lies_along_a_wall(1.0) || lies_along_a_wall(-1.0) {
            continue;
        }
        let (ends, far) = ([jambs[own], jambs[other]], faces.lines[other][0].distance(faces.lines[other][1]));
        let has_two_jambs = ends[1].is_one && far < 3.0 * a.distance(b) + 200.0;
        let is_plain = has_two_jambs
            && ends.iter().all(|end| end.is_square)
            && ends.iter().any(|end| end.is_deep)
            && (far - a.distance(b)).abs() < 60.0;
        let is_part_of = |gap: &&mut Gap| {
            let extent = gap.rect.extent_of(strip.corners());
            has_two_jambs
                && gap.has_two_jambs
                && gap.rect.axis.dot(ahead).abs() > 0.98
                && gap.rect.grown(slack + 5.0).touches(&strip)
                && (extent.min.x + gap.rect.half.x).abs().max((extent.max.x - gap.rect.half.x).abs()) < 200.0
        };
        let Some(gap) = gaps.iter_mut().find(is_part_of) else {
            gaps.push(Gap { rect: strip, strips: vec![strip], has_two_jambs, is_plain });
            continue;
        };
        let (old, new) = (gap.rect.half, gap.rect.extent_of(strip.corners()));
        let both = [
            Vec2::new(new.min.x.max(-old.x), new.min.y.min(-old.y)),
            Vec2::new(new.max.x.min(old.x), new.max.y.max(old.y)),
        ];
        gap.rect = gap.rect.part(Bounds::of(both));
        gap.strips.push(strip);
    }
    gaps.sort_by_key(|gap| (!gap.has_two_jambs, gap.rect.half.x as i64));
    gaps
}

fn steps(from: f64, to: f64, by: f64) -> impl Iterator<Item = f64> + Clone {
    (0..=((to - from) / by).max(0.0) as u32).map(move |step| from + f64::from(step) * by)
}

/// How far from one corner of a gap a leaf reaches that is drawn swinging from there, if its length is in a range.
fn swing(gap: &Rect, corner: Vec2, [shortest, longest]: [f64; 2], ink: Ink) -> Option<f64> {
    let at = |hinge: Vec2, radius: f64, degrees: f64| {
        gap.plan_from_local((hinge + direction(degrees) * Vec2::new(-radius, radius)) * corner)
    };
    let (shortest, longest) = (shortest.max(270.0), longest.min(1600.0));
    if shortest > longest
        || !steps(0.5 * shortest, 1.15 * longest, 20.0).any(|radius| ink(at(gap.half, radius, 45.0)))
    {
        return None;
    }
    let hinges = steps(-60.0, 90.0, 50.0).flat_map(|inset| {
        steps(0.0, 2.0 * gap.half.y + 30.0, 50.0).map(move |sunk| gap.half - Vec2::new(inset, sunk - 10.0))
    });
    let is_an_arc = |(hinge, radius): &(Vec2, f64)| {
        let angles = [45.0, 75.0, 25.0, 60.0, 35.0, 52.0, 68.0];
        angles.iter().all(|degrees| ink(at(*hinge, *radius, *degrees)))
            && angles.iter().any(|degrees| !ink(at(*hinge, radius + 70.0, *degrees)))
    };
    let arcs = hinges
        .flat_map(|hinge| steps(shortest, longest, 16.0).map(move |radius| (hinge, radius)))
        .filter(is_an_arc);
    median(arcs.map(|(hinge, radius)| gap.half.x - hinge.x + radius))
}

/// How many lines run the whole way along a gap, and whether any runs a good part of it.
fn lines_in(gap: &Rect, ink: Ink) -> (usize, bool) {
    let inked = |across: f64| {
        steps(-0.9, 0.91, 0.12)
            .filter(|share| ink(gap.plan_from_local(Vec2::new(share * gap.half.x, across))))
            .count()
    };
    let counts: Vec<usize> = steps(-gap.half.y - 30.0, gap.half.y + 30.0, 10.0).map(inked).collect();
    let whole = counts.chunk_by(|a, b| (*a >= 12) == (*b >= 12)).filter(|run| run[0] >= 12);
    (
        whole.map(|run| run.len().div_ceil(6)).sum(),
        counts.windows(2).any(|pair| pair.iter().all(|count| (5..12).contains(count))),
    )
}

impl Gap {
    /// With how far along the gap it opens, from and to.
    fn door(&self, ink: Ink) -> Option<(Hole, [f64; 2])> {
        let (rect, corners) =
            (self.rect, [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(Vec2::from));
        let half = rect.half.x;
        let single = |leaves| {
            corners
                .iter()
                .find_map(|corner| Some((corner, DoorStyle::Hinged, swing(&rect, *corner, leaves, ink)?)))
        };
        let is_a_pair = |corner: &&Vec2| {
            [1.0, -1.0]
                .iter()
                .all(|end| swing(&rect, corner.with_x(*end), [0.8 * half, 1.2 * half], ink).is_some())
        };
        let pair = || Some((corners.iter().step_by(2).find(is_a_pair)?, DoorStyle::Double, 2.0 * half));
        let beside_glass = || {
            single([550.0, (1.6 * half).min(1250.0)])
                .filter(|_| self.is_plain && lines_in(&rect, ink) != (0, false))
        };
        let (corner, style, reach) = single([1.6 * half, 2.4 * half]).or_else(pair).or_else(beside_glass)?;
        let (opens, hinge) =
            (Some(rect.axis.perp() * corner.y), Some(rect.plan_from_local(rect.half * *corner)));
        let span = if corner.x > 0.0 { [half - reach, half] } else { [-half, reach - half] };
        Some((Hole { style, opens, hinge, ..Hole::new(rect, OpeningKind::Door) }, span))
    }

    /// In doubt it is a window, since a way that is not there is the worse mistake.
    fn without_a_swing(&self, ink: Ink) -> Option<Hole> {
        let (width, hole) = (2.0 * self.rect.half.x, |kind| Some(Hole::new(self.rect, kind)));
        match lines_in(&self.rect, ink) {
            (2.., _) if self.has_two_jambs || width < 2500.0 => hole(OpeningKind::Window),
            _ if !self.has_two_jambs => None,
            (_, true) if self.is_plain => {
                hole(OpeningKind::Door).map(|door| Hole { style: DoorStyle::Sliding, ..door })
            }
            (1, _) if self.is_plain || self.strips.len() > 2 => hole(OpeningKind::Window),
            _ if self.is_plain && width <= WIDEST_ARCHWAY => hole(OpeningKind::Archway),
            _ => None,
        }
    }
}

/// The openings, and the boxes that close their gaps. `known` are openings that need no finding.
/// `fit` makes the openings of one gap, given the span of any leaves that were seen in it.
pub fn openings(
    gaps: &[Gap],
    known: &[Hole],
    ink: Ink,
    fit: impl Fn(Hole, Option<[f64; 2]>) -> Vec<Hole>,
) -> (Vec<Hole>, Vec<Rect>) {
    let (mut found, mut infill) =
        (known.iter().map(|hole| (hole.clone(), None)).collect::<Vec<_>>(), Vec::new());
    for (wants_a_swing, gap) in
        [true, false].into_iter().flat_map(|pass| gaps.iter().map(move |gap| (pass, gap)))
    {
        let core = Rect { half: gap.rect.half * Vec2::new(0.6, 1.0) + Vec2::Y * 10.0, ..gap.rect };
        let read = match wants_a_swing {
            _ if found.iter().any(|(hole, _)| hole.rect.touches(&core)) => None,
            true => gap.door(ink).map(|(door, span)| (door, Some(span))),
            false => gap.without_a_swing(ink).map(|hole| (hole, None)),
        };
        let Some((hole, span)) = read else { continue };
        // A quarter circle fits the open leaf as well as the shut one.
        let swept = |hole: &Hole, span: Option<[f64; 2]>| {
            let [from, to] = span?;
            Some([
                hole.hinge?,
                hole.rect.centre
                    + hole.rect.axis * from.midpoint(to)
                    + hole.opens? * (hole.rect.half.y + (to - from) / 2.0),
            ])
        };
        let is_the_same = |(other, reach): &(Hole, _)| {
            swept(other, *reach)
                .zip(swept(&hole, span))
                .is_some_and(|([a, b], [c, d])| a.distance(c).max(b.distance(d)) < 300.0)
        };
        if !found.iter().any(is_the_same) {
            infill.extend(gap.strips.iter().map(|strip| Rect { half: strip.half + Vec2::X * 4.0, ..*strip }));
            found.push((hole, span));
        }
    }
    (
        found
            .into_iter()
            .flat_map(|(hole, span)| if hole.own.is_some() { vec![hole] } else { fit(hole, span) })
            .collect(),
        infill,
    )
}
