//! The clear floor before a face: a door, a fixture's front, a bed's side.

use crate::Obstacles;
use leeway_plan::doubt::MOST_DOUBT;
use leeway_plan::geometry::edges;
use leeway_plan::{Bounds, Id, Rect, Vec2};

/// Things that are set flush at an angle can overlap by this much.
const FLUSH: f64 = 1.0;

#[derive(Clone, Copy, Debug)]
pub struct Zone {
    /// The stretch that must be covered, as a box of no depth. The floor lies on the side of its y.
    pub face: Rect,
    pub depth: f64,
    /// How far the floor must go on past the face's left and right ends.
    pub beyond: [f64; 2],
    /// How wide it must be in all.
    pub width: f64,
    /// Things beside the face may stand this far proud of it.
    pub proud: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    Depth,
    /// Past the left end (0) or the right (1).
    Beyond(usize),
    Width,
}

/// One size of a zone, as it is and as it should be.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub extent: Extent,
    pub measured: f64,
    pub required: f64,
    pub ends: [Vec2; 2],
    /// What holds it in.
    pub between: [Option<Id>; 2],
}

/// The least and greatest y of the part of a convex outline whose x lies in a range.
fn span(corners: &[Vec2], [from, to]: [f64; 2]) -> Option<[f64; 2]> {
    let within = edges(corners).filter(|(a, b)| a.x.max(b.x) >= from && a.x.min(b.x) <= to);
    let heights = within.flat_map(|(a, b)| match (b.x - a.x).abs() > 1e-9 {
        true => [from, to].map(|x| a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x)).clamp(0.0, 1.0)),
        false => [a.y, b.y],
    });
    heights.map(|y| [y, y]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

impl Zone {
    /// The floor that it asks for, as near the middle as it can lie.
    pub fn rect(&self) -> Rect {
        let [left, right] = self.beyond.map(|by| by + self.face.half.x);
        let more = (self.width - left - right).max(0.0) / 2.0;
        self.face.part(Bounds::of([Vec2::new(-left - more, 0.0), Vec2::new(right + more, self.depth)]))
    }

    /// Its depth and, if that is enough, each width that it asks for. Doors are shut. A size with more
    /// to spare than any doubt may be understated.
    pub fn measure(&self, obstacles: &Obstacles, ignores: impl Fn(Id) -> bool) -> Vec<Span> {
        let (face, half) = (self.face, self.face.half.x);
        let reach = self.beyond.map(|by| (half + by).max(self.width - half) + MOST_DOUBT + 1.0);
        let far = self.depth + MOST_DOUBT + 1.0;
        let bounds =
            face.part(Bounds::of([Vec2::new(-reach[0], self.proud), Vec2::new(reach[1], far)])).bounds();
        let (mut depth, mut sides) = ((far, None), reach.map(|by| (by, None)));
        let mut corners = Vec::with_capacity(8);
        let mut meet = |id: Id, outline: &[Vec2]| {
            corners.clear();
            corners.extend(outline.iter().map(|corner| face.local_from_plan(*corner)));
            let inner = (half - FLUSH).max(0.0);
            let ahead = span(&corners, [-inner, inner]).filter(|[_, high]| *high > self.proud.min(25.0));
            if let Some([low, _]) = ahead.filter(|[low, _]| (low.max(0.0), Some(id)) < depth) {
                depth = (low.max(0.0), Some(id));
            }
            corners.iter_mut().for_each(|corner| *corner = Vec2::new(corner.y, corner.x));
            if let Some([left, right]) = span(&corners, [self.proud, self.depth - 0.05]) {
                let (side, by) = if left + right < 0.0 { (0, -right) } else { (1, left) };
                if (by, Some(id)) < sides[side] {
                    sides[side] = (by, Some(id));
                }
            }
        };
        let walls = obstacles.floor.pieces_near(bounds).filter(|piece| piece.blocks());
        walls.for_each(|piece| meet(piece.wall, &piece.outline.0));
        let doors = obstacles.floor.apertures_near(bounds).filter(|way| way.is_door());
        let boxes = obstacles.standing_near(bounds).chain(doors.map(|door| (door.id, door.rect)));
        boxes.filter(|(id, _)| !ignores(*id)).for_each(|(id, rect)| meet(id, &rect.corners()));

        let at = |x: f64, y: f64| face.plan_from_local(Vec2::new(x, y));
        let (ends, between) = ([at(0.0, 0.0), at(0.0, depth.0)], [depth.1, None]);
        let mut spans =
            vec![Span { extent: Extent::Depth, measured: depth.0, required: self.depth, ends, between }];
        if depth.0 + 0.05 < self.depth {
            return spans;
        }
        let across = |from: f64, to: f64| [from, to].map(|x| at(x, self.depth / 2.0));
        for (side, sign) in [(0, -1.0), (1, 1.0)].into_iter().filter(|(side, _)| self.beyond[*side] > 0.0) {
            let ((by, id), required) = (sides[side], self.beyond[side]);
            let (measured, ends) = ((by - half).max(0.0), across(sign * half, sign * by));
            spans.push(Span { extent: Extent::Beyond(side), measured, required, ends, between: [id, None] });
        }
        if self.width > 2.0 * half + self.beyond[0] + self.beyond[1] {
            let [(left, one), (right, other)] = sides;
            let (measured, ends) = (left + right, across(-left, right));
            spans.push(Span {
                extent: Extent::Width,
                measured,
                required: self.width,
                ends,
                between: [one, other],
            });
        }
        spans
    }
}
