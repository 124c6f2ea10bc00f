//! A wall, straight or curved, and places along it.

use crate::entity::is_default;
use crate::geometry::vec;
use crate::{Bounds, Convex, Id, Point, Rect, Source, Vec2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How far a curved face may stand proud of its true arc, in millimetres.
const FACET_ERROR: f64 = 0.5;
const MOST_FACETS: f64 = 120.0;

words! {
    /// A divider splits an open space into rooms, has no thickness and blocks nobody.
    WallKind: Wall, Divider
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wall {
    pub name: String,
    pub level: Id,
    pub kind: WallKind,
    pub from: Point,
    pub to: Point,
    pub thickness: i32,
    pub height: i32,
    pub source: Source,
    /// How far its middle bows out to the left of the line from `from` to `to`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bulge: i32,
}

struct Curve {
    centre: Vec2,
    radius: f64,
    /// In radians, anticlockwise.
    sweep: f64,
}

impl Wall {
    /// The straight wall between its ends, cut square.
    pub fn rect(&self) -> Rect {
        Rect::along(vec(self.from), vec(self.to), self.thickness.into())
    }

    fn curve(&self) -> Option<Curve> {
        (self.bulge != 0).then(|| {
            let (chord, bulge) = (self.rect(), f64::from(self.bulge));
            let radius = (chord.half.x.powi(2) + bulge.powi(2)) / (2.0 * bulge);
            let centre = chord.plan_from_local(Vec2::Y * (bulge - radius));
            Curve { centre, radius: radius.abs(), sweep: -4.0 * (bulge / chord.half.x).atan() }
        })
    }

    /// Of its centre line, if it is curved.
    pub fn radius(&self) -> Option<f64> {
        self.curve().map(|curve| curve.radius)
    }

    /// Along its centre line.
    pub fn length(&self) -> f64 {
        self.curve()
            .map_or_else(|| vec(self.from).distance(vec(self.to)), |curve| curve.radius * curve.sweep.abs())
    }

    pub fn is_solid(&self) -> bool {
        self.kind == WallKind::Wall
    }

    /// The wall's cross-section, as a box of no length, so far along it from `from`.
    pub fn section(&self, along: f64) -> Rect {
        let chord = self.rect();
        let (centre, axis) =
            self.curve().map_or((vec(self.from) + chord.axis * along, chord.axis), |curve| {
                let spoke = Vec2::from_angle(along / curve.radius * curve.sweep.signum())
                    .rotate(vec(self.from) - curve.centre);
                (curve.centre + spoke, spoke.perp() / curve.radius * curve.sweep.signum())
            });
        Rect { centre, axis, half: chord.half.with_x(0.0) }
    }

    /// How far along it a position lies. That may be past either end.
    pub fn along(&self, position: Vec2) -> f64 {
        let chord = self.rect();
        self.curve().map_or_else(
            || chord.local_from_plan(position).x + chord.half.x,
            |curve| {
                let middle = chord.axis.perp() * -curve.sweep.signum();
                let turn =
                    middle.perp_dot(position - curve.centre).atan2(middle.dot(position - curve.centre));
                (turn * curve.sweep.signum() + curve.sweep.abs() / 2.0) * curve.radius
            },
        )
    }

    /// The nearest point of its centre line.
    pub fn nearest(&self, position: Vec2) -> Vec2 {
        self.section(self.along(position).clamp(0.0, self.length())).centre
    }

    /// Convex pieces that cover it, in order. Facets err towards a thicker wall, never a wider room.
    pub fn outlines(&self) -> Vec<Convex> {
        let Some(curve) = self.curve() else { return vec![self.rect().outline()] };
        let half = f64::from(self.thickness) / 2.0;
        let widest = 2.0 * (1.0 - FACET_ERROR / (curve.radius + half)).acos();
        let facets = (curve.sweep.abs() / widest).ceil().clamp(1.0, MOST_FACETS);
        let radii = [curve.radius - half, (curve.radius + half) / (curve.sweep / facets / 2.0).cos()];
        let joint = |index: u32| {
            let spoke = (self.section(self.length() * f64::from(index) / facets).centre - curve.centre)
                / curve.radius;
            radii.map(|radius| curve.centre + spoke * radius)
        };
        let facet = |index: u32| {
            let [[a, b], [d, c]] = [joint(index), joint(index + 1)];
            Convex::new(vec![a, b, c, d])
        };
        (0..facets as u32).filter_map(facet).collect()
    }

    /// A few boxes that follow it closely enough to point at.
    pub fn boxes(&self) -> Vec<Rect> {
        let count = self.curve().map_or(1.0, |curve| (curve.sweep.abs() * 8.0).ceil());
        let at = |index: u32| self.section(self.length() * f64::from(index) / count).centre;
        (0..count as u32).map(|index| Rect::along(at(index), at(index + 1), self.thickness.into())).collect()
    }

    pub fn bounds(&self) -> Bounds {
        match self.bulge {
            0 => self.rect().bounds(),
            _ => self.outlines().iter().map(Convex::bounds).fold(Bounds::EMPTY, Bounds::join),
        }
    }
}
