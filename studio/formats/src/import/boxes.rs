//! Turns the floor that masonry covers into straight walls. What they miss is covered, so no gap comes out wider.

use super::sketch::Line;
use leeway_plan::geometry::{Index, crossing};
use leeway_plan::{Bounds, Polygon, Rect, Vec2};

pub const THICKEST: f64 = 1000.0;

/// The edges of some solids, each with its solid on the left.
pub struct Faces {
    pub lines: Vec<Line>,
    index: Index,
}

impl Faces {
    pub fn new(lines: Vec<Line>) -> Self {
        Self { index: Index::new(lines.iter().map(|line| Bounds::of(*line))), lines }
    }

    pub fn of(solids: &[Polygon]) -> Self {
        Self::new(solids.iter().flat_map(Polygon::edges).map(Line::from).collect())
    }

    pub fn near(&self, bounds: Bounds) -> impl Iterator<Item = usize> + '_ {
        self.index.touching(bounds)
    }

    pub fn is_within(&self, at: Vec2, reach: f64) -> bool {
        let is_near =
            |[a, b]: Line| leeway_plan::geometry::nearest_on_segment(at, a, b).distance(at) <= reach;
        self.near(Bounds::at(at).grown(reach)).any(|line| is_near(self.lines[line]))
    }

    /// Each edge that enters a band, with how far along the band it is there, from and to.
    pub fn across(&self, band: Rect) -> impl Iterator<Item = (usize, [f64; 2])> + '_ {
        self.near(band.bounds()).filter_map(move |line| {
            let [a, b] = self.lines[line].map(|end| band.local_from_plan(end));
            let (low, high) = (a.y.min(b.y).max(-band.half.y), a.y.max(b.y).min(band.half.y));
            let at = |y: f64| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
            let [from, to] = if (b.y - a.y).abs() < 1e-6 { [a.x, b.x] } else { [at(low), at(high)] };
            (low <= high).then_some((line, [from.min(to), from.max(to)]))
        })
    }
}

/// The box between two lines that run side by side, where they do.
pub fn between([a, b]: Line, other: Line, slack: f64) -> Option<Rect> {
    let frame = Rect::along(a, b, 0.0);
    let [c, d] = other.map(|end| frame.local_from_plan(end));
    let (from, to) = (c.x.min(d.x).max(-frame.half.x), c.x.max(d.x).min(frame.half.x));
    let slope = (d.y - c.y) / (d.x - c.x);
    let depth = c.y + slope * (from.midpoint(to) - c.x);
    (to - from > 15.0 && slope.abs() < 0.2 && slope.abs() * (to - from) <= 2.0 * slack)
        .then(|| frame.part(Bounds::of([Vec2::new(from, 0.0), Vec2::new(to, depth)])))
}

/// Boxes between facing edges, the longest first, each drawn out for as far as the solid goes.
fn strips(solid: &Polygon, slack: f64) -> Vec<Rect> {
    let faces = Faces::of(std::slice::from_ref(solid));
    let mut pairs: Vec<Rect> = Vec::new();
    for &[a, b] in &faces.lines {
        let is_behind = |rect: &Rect| {
            (b - a).perp_dot(rect.centre - a) > 0.0 && (5.0..=THICKEST / 2.0).contains(&rect.half.y)
        };
        let facing = faces.near(Bounds::of([a, b]).grown(THICKEST)).map(|line| faces.lines[line]);
        let facing =
            facing.filter(|[c, d]| (*d - *c).dot(b - a) < 0.0 && c.distance(*d) <= a.distance(b) + 1e-6);
        pairs.extend(facing.filter_map(|other| between([a, b], other, slack)).filter(is_behind));
    }
    pairs.sort_by(|a, b| (b.half.x - b.half.y).total_cmp(&(a.half.x - a.half.y)));
    let (reach, mut strips) = (solid.bounds().size().length(), Vec::<Rect>::new());
    for pair in pairs {
        let near: Vec<&Rect> =
            strips.iter().filter(|strip| strip.distance(pair.centre) <= pair.half.length()).collect();
        let is_covered = |at: Vec2| near.iter().any(|strip| strip.distance(at) <= slack);
        if pair.corners().into_iter().chain([pair.centre]).all(is_covered) {
            continue;
        }
        let band = Rect { half: Vec2::new(reach, (pair.half.y - slack).max(1.0)), ..pair };
        let mut run = [-reach, reach];
        for (_, [from, to]) in faces.across(band) {
            run = if from > 0.0 { [run[0], run[1].min(from)] } else { [run[0].max(to), run[1]] };
        }
        if run[0] < 0.0 && run[1] - run[0] < reach + 1.0 && solid.contains(pair.centre) {
            let strip =
                pair.part(Bounds::of([Vec2::new(run[0], -pair.half.y), Vec2::new(run[1], pair.half.y)]));
            strips.retain(|old| old.corners().iter().any(|corner| strip.distance(*corner) > slack));
            strips.push(strip);
        }
    }
    strips
}

/// The same box, with its own x along its longer side.
pub fn lengthways(rect: Rect) -> Rect {
    if rect.half.x >= rect.half.y { rect } else { rect.turned() }
}

pub fn less(solid: &Polygon, boxes: &[[Vec2; 4]]) -> Vec<Polygon> {
    Polygon::combine(solid.rings.iter().map(Vec::as_slice), boxes.iter().map(|corners| &corners[..]))
}

/// Boxes round an odd shape, halved until they fit it closely.
fn cover(piece: &Polygon, slack: f64, halvings: u32, boxes: &mut Vec<Rect>) {
    let frame = lengthways(piece.frame());
    if frame.half.y < slack / 2.0 || piece.area() < 300.0 {
        return;
    }
    let spare = 4.0 * frame.half.element_product() - piece.area();
    if halvings == 0 || (spare < (30.0 * frame.half.x).max(3000.0) && frame.half.y + slack <= THICKEST / 2.0)
    {
        return boxes.push(frame.grown(slack));
    }
    if frame.half.y > 150.0 && piece.edges().count() <= 12 {
        // A broad one needs only its faces. Nothing can get into the hollow.
        let face = |(from, to): (Vec2, Vec2)| {
            let inward = (to - from).normalize().perp() * 10.0;
            Rect::along(from + inward, to + inward, 20.0).grown(slack)
        };
        return boxes.extend(piece.edges().filter(|(from, to)| from != to).map(face));
    }
    for side in [-1.0, 1.0] {
        let half = frame.part(Bounds::of([
            Vec2::new(0.0, -frame.half.y - 9.0),
            Vec2::new(side * (frame.half.x + 9.0), frame.half.y + 9.0),
        ]));
        less(piece, &[half.corners()]).iter().for_each(|part| cover(part, slack, halvings - 1, boxes));
    }
}

/// Takes each end that is buried in a wall across it back to that wall's centre line, as a person would draw it.
fn joined(boxes: &[Rect], slack: f64) -> Vec<Rect> {
    let index = Index::new(boxes.iter().map(Rect::bounds));
    let is_buried = |wall: &Rect, way: f64, other: &Rect| {
        [-1.0, 1.0].iter().all(|side| {
            other.distance(wall.plan_from_local(wall.half * Vec2::new(way, *side))) <= slack.min(3.0)
        })
    };
    let is_long = |wall: &Rect| wall.half.x > wall.half.y + 300.0;
    let end = |wall: &Rect, way: f64| {
        let tip = wall.plan_from_local(Vec2::X * wall.half.x * way);
        let joint = |other: &Rect| {
            let at = crossing((wall.centre, wall.axis), (other.centre, other.axis))?;
            let along = other.local_from_plan(at).x;
            let runs_on = other.half.x - along.abs() > wall.half.y + 50.0;
            let is_flush = other.distance(tip) > -3.0 && is_buried(other, along.signum(), wall);
            (wall.axis.dot(other.axis).abs() < 0.05
                && is_long(other)
                && is_buried(wall, way, other)
                && (runs_on || is_flush))
                .then_some(at)
        };
        index
            .pick(boxes, Bounds::at(tip).grown(slack))
            .filter(|_| is_long(wall))
            .find_map(joint)
            .unwrap_or(tip)
    };
    boxes.iter().map(|wall| Rect::along(end(wall, -1.0), end(wall, 1.0), 2.0 * wall.half.y)).collect()
}

/// `slack` is how far the solids' edges may be from straight.
pub fn walls(solids: &[Polygon], slack: f64) -> Vec<Rect> {
    let of_one = |solid: &Polygon| {
        let mut boxes: Vec<Rect> = strips(solid, slack)
            .into_iter()
            .map(|strip| if strip.half.x <= THICKEST / 2.0 { lengthways(strip) } else { strip })
            .collect();
        let taken: Vec<[Vec2; 4]> = boxes.iter().map(|strip| strip.grown(slack).corners()).collect();
        less(solid, &taken).iter().for_each(|piece| cover(piece, slack, 6, &mut boxes));
        joined(&boxes, slack)
    };
    solids.iter().flat_map(of_one).collect()
}

pub fn union<'a>(solids: impl IntoIterator<Item = &'a Polygon>, boxes: &[Rect]) -> Vec<Polygon> {
    let corners: Vec<[Vec2; 4]> = boxes.iter().map(Rect::corners).collect();
    let rings: Vec<&[Vec2]> =
        solids.into_iter().flat_map(|solid| solid.rings.iter().map(Vec::as_slice)).collect();
    let rings: Vec<&[Vec2]> = rings.into_iter().chain(corners.iter().map(|corners| &corners[..])).collect();
    if rings.is_empty() {
        Vec::new()
    } else {
        Polygon::combine(rings, [])
            .into_iter()
            .map(smoothed)
            .filter(|solid| !solid.rings.is_empty())
            .collect()
    }
}

/// Without the hairline steps and holes that are left where two outlines nearly agree.
fn smoothed(solid: Polygon) -> Polygon {
    let smooth = |mut ring: Vec<Vec2>| {
        loop {
            let (count, mut kept) = (ring.len(), Vec::<Vec2>::new());
            for (position, corner) in ring.iter().enumerate() {
                let (before, after) = (
                    *kept.last().unwrap_or(&ring[count - 1]),
                    *ring.get(position + 1).or(kept.first()).unwrap_or(corner),
                );
                if (after - before).perp_dot(*corner - before).abs()
                    > 1.2 * before.distance(after).max(before.distance(*corner))
                {
                    kept.push(*corner);
                }
            }
            if kept.len() == count || kept.len() < 3 {
                return kept;
            }
            ring = kept;
        }
    };
    let is_real = |ring: &Vec<Vec2>| leeway_plan::geometry::signed_area(ring).abs() > 200.0;
    Polygon { rings: solid.rings.into_iter().map(smooth).filter(is_real).collect() }
}
