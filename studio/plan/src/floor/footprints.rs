//! The floor that walls cover: a box each, and a mitre where they share an end.

use crate::Order;
use crate::geometry::{crossing, vec};
use crate::{Convex, Id, Point, Vec2, Wall};
use std::collections::BTreeMap;

/// A mitre reaches at most this many half thicknesses from its corner.
const MITRE_LIMIT: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Wall from floor to top.
    Solid,
    /// Under a window. It blocks the way even where the glass reaches the floor.
    Sill,
    /// Over an opening.
    Lintel,
}

/// A convex part of a wall.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub wall: Id,
    pub outline: Convex,
    pub role: Role,
    pub bottom: i32,
    pub top: i32,
}

impl Piece {
    pub fn blocks(&self) -> bool {
        self.role != Role::Lintel
    }
}

/// A wall as it leaves a corner.
#[derive(Clone, Copy)]
struct Arm {
    piece: usize,
    along: Vec2,
    half: f64,
    length: f64,
}

/// The walls before any opening is cut.
pub fn of(walls: &[(Id, &Wall)]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut corners: BTreeMap<Point, Vec<Arm>> = BTreeMap::new();
    for &(id, wall) in walls.iter().filter(|(_, wall)| wall.is_solid()) {
        let (first, length, half) = (pieces.len(), wall.length(), f64::from(wall.thickness) / 2.0);
        let piece = |outline| Piece { wall: id, outline, role: Role::Solid, bottom: 0, top: wall.height };
        pieces.extend(wall.outlines().into_iter().map(piece));
        let ends = [
            (wall.from, wall.section(0.0).axis, first),
            (wall.to, -wall.section(length).axis, pieces.len().saturating_sub(1)),
        ];
        for (end, along, piece) in ends.into_iter().filter(|_| pieces.len() > first) {
            // A facet is too short to lose an ear.
            corners.entry(end).or_default().push(Arm {
                piece,
                along,
                half,
                length: if wall.bulge == 0 { length } else { 0.0 },
            });
        }
    }
    for (corner, mut arms) in corners.into_iter().filter(|(_, arms)| arms.len() > 1) {
        // Adding zero turns -0 into 0, so that all westward arms sort together.
        let angle = |arm: &Arm| (arm.along + 0.0).to_angle();
        arms.order_by(|a, b| angle(a).total_cmp(&angle(b)).then(b.half.total_cmp(&a.half)));
        arms.dedup_by(|a, b| a.along.abs_diff_eq(b.along, 1e-9));
        // Boxes overlap on the inside of a bend. They leave a notch only where no wall leaves the
        // corner for more than half a turn.
        let mut neighbours = arms.iter().zip(arms.iter().cycle().skip(1));
        if let Some((&first, &second)) = neighbours.find(|(a, b)| a.along.perp_dot(b.along) < -1e-6) {
            join(&mut pieces, vec(corner), first, second);
        }
    }
    pieces
}

/// Fills the notch between the left face of `first` and the right face of `second`.
fn join(pieces: &mut Vec<Piece>, corner: Vec2, first: Arm, second: Arm) {
    let (out_first, out_second) = (first.along.perp(), -second.along.perp());
    let (face_first, face_second) = (corner + out_first * first.half, corner + out_second * second.half);
    if first.along.dot(second.along) > 0.0 {
        // At a sharp corner the square end of a thick wall would poke through a thin one. Only a small
        // ear is cut off: walls that nearly coincide keep all of their thickness.
        let reach = (first.half.max(second.half) * MITRE_LIMIT).min(first.length).min(second.length);
        for (arm, face, outward) in [(first, face_second, out_second), (second, face_first, out_first)] {
            let outline = &mut pieces[arm.piece].outline;
            let ear = outline.behind(face, -outward);
            let is_small =
                ear.is_some_and(|ear| ear.0.iter().all(|tip| (*tip - corner).dot(arm.along) <= reach));
            if let Some(trimmed) = outline.behind(face, outward).filter(|_| is_small) {
                *outline = trimmed;
            }
        }
    }
    let tip = crossing((face_first, first.along), (face_second, second.along))
        .filter(|tip| (*tip - corner).dot(first.along) <= 0.0 && (*tip - corner).dot(second.along) <= 0.0);
    let notch =
        Convex::new([Some(corner), Some(face_first), tip, Some(face_second)].into_iter().flatten().collect());
    let away = -(first.along + second.along).normalize();
    let limit = corner + away * first.half.max(second.half) * MITRE_LIMIT;
    if let Some(outline) = notch.and_then(|notch| notch.behind(limit, away)) {
        let top = pieces[first.piece].top.min(pieces[second.piece].top);
        pieces.push(Piece { outline, top, ..pieces[first.piece].clone() });
    }
}
