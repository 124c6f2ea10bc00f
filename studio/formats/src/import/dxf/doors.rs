//! Tells doors by the arcs that they swing through.

use super::drawing::{Drawing, FURNITURE};
use super::units;
use crate::import::boxes::Faces;
use crate::import::sketch::{Hole, Line, middle};
use leeway_plan::{DoorStyle, OpeningKind, Rect, Vec2};

/// A door's arc.
pub struct Swing {
    pub layer: String,
    /// From the hinge to the latch.
    pub shut: Line,
    pub opens: Vec2,
}

/// Whether a line is drawn, give or take the thickness of a leaf.
pub fn is_drawn(faces: &Faces, [from, to]: Line) -> bool {
    [0.3, 0.55, 0.8].iter().all(|share| faces.is_within(from.lerp(to, *share), from.distance(to) / 16.0))
}

pub fn swings(drawing: &Drawing) -> Vec<Swing> {
    let mut swings = Vec::new();
    for (name, layer) in
        drawing.layers.iter().filter(|(name, layer)| !layer.quarters.is_empty() && *name != FURNITURE)
    {
        let faces = Faces::new(layer.lines.clone());
        for &[hinge, a, b] in
            layer.quarters.iter().filter(|[hinge, end, _]| units::LEAF.contains(&hinge.distance(*end)))
        {
            let ways = [[a, b], [b, a]].into_iter().filter(|[_, open]| is_drawn(&faces, [hinge, *open]));
            swings.extend(ways.map(|[latch, open]| Swing {
                layer: name.clone(),
                shut: [hinge, latch],
                opens: open - hinge,
            }));
        }
    }
    swings
}

/// A gap opens only as far as the arcs in it reach.
pub fn fitted(hole: Hole, span: Option<[f64; 2]>, swings: &[Swing]) -> Vec<Hole> {
    let rect = hole.rect;
    let is_in_it = |swing: &&Swing| {
        swing.shut.iter().all(|end| rect.distance(*end) < 130.0)
            && swing.opens.normalize().dot(rect.axis).abs() < 0.4
    };
    let mut own: Vec<&Swing> = swings.iter().filter(is_in_it).collect();
    own.sort_by_key(|swing| -(swing.opens.length() as i64));
    let Some(&first) = own.first() else {
        return span.map_or(vec![hole.clone()], |span| hole.with_leaves(span));
    };
    let meets = |other: &&&Swing| {
        other.shut[1].distance(first.shut[1]) < 150.0 && other.shut[0].distance(first.shut[0]) > 300.0
    };
    let (style, far) = own
        .iter()
        .find(meets)
        .map_or((DoorStyle::Hinged, first.shut[1]), |other| (DoorStyle::Double, other.shut[0]));
    let extent = rect.extent_of([first.shut[0], far]);
    Hole { style, opens: Some(first.opens), hinge: Some(first.shut[0]), ..hole }
        .with_leaves([extent.min.x, extent.max.x])
}

/// Doors whose wall runs through them, or whose jambs make no gap.
pub fn other_doors(swings: &[Swing], walls: &Faces, holes: &mut Vec<Hole>) {
    let mut swings: Vec<&Swing> =
        swings.iter().filter(|swing| swing.shut.iter().any(|jamb| walls.is_within(*jamb, 130.0))).collect();
    swings.sort_by_key(|swing| !walls.is_within(swing.shut[1], 130.0));
    for Swing { shut, opens, .. } in swings {
        let is_its_own = |hole: &Hole| {
            let is_turned = hole.hinge.is_some_and(|hinge| hinge.distance(shut[0]) < 200.0)
                && hole.rect.distance(shut[0] + *opens / 2.0) < 150.0;
            hole.kind == OpeningKind::Door && (hole.rect.distance(middle(*shut)) < 150.0 || is_turned)
        };
        if !holes.iter().any(is_its_own) {
            holes
                .retain(|hole| hole.kind == OpeningKind::Window || hole.rect.distance(middle(*shut)) > 150.0);
            let behind = -opens.normalize() * 40.0;
            let rect = Rect::along(shut[0] + behind, shut[1] + behind, 80.0);
            holes.push(Hole {
                opens: Some(*opens),
                hinge: Some(shut[0]),
                ..Hole::new(rect, OpeningKind::Door)
            });
        }
    }
}
