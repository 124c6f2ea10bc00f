//! Works out a drawing's unit from its doors and its walls. The header only breaks a tie.

use super::drawing::Drawing;
use crate::import::boxes::{Faces, between};
use crate::import::sketch::{Line, median};
use crate::import::vocabulary::{self, Part};
use leeway_plan::Bounds;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    Mm,
    Cm,
    M,
    In,
    Ft,
    Dm,
}

/// Each with its millimetres and its number in a header.
const UNITS: [(Unit, f64, i16); 6] = [
    (Unit::Mm, 1.0, 4),
    (Unit::Cm, 10.0, 5),
    (Unit::M, 1000.0, 6),
    (Unit::In, 25.4, 1),
    (Unit::Ft, 304.8, 2),
    (Unit::Dm, 100.0, 14),
];
pub const LEAF: std::ops::Range<f64> = 540.0..1250.0;
const USUAL_WALL: f64 = 170.0;

impl Unit {
    pub fn millimetres(self) -> f64 {
        UNITS[self as usize].1
    }

    pub fn name(self) -> &'static str {
        ["millimetres", "centimetres", "metres", "inches", "feet", "decimetres"][self as usize]
    }

    pub fn in_header(drawing: &Drawing) -> Option<Self> {
        UNITS.iter().find(|(.., code)| *code == drawing.header_unit).map(|(unit, ..)| *unit)
    }
}

/// The usual distance from one of the longest lines to the nearest that runs beside it.
fn usual_thickness(mut lines: Vec<Line>) -> Option<f64> {
    lines.sort_by(|a, b| b[0].distance(b[1]).total_cmp(&a[0].distance(a[1])));
    lines.truncate(300);
    // In thousandths of the longest, since the pairing has a least overlap.
    let scale = 10_000.0 / lines.first().map(|[from, to]| from.distance(*to))?;
    let lines: Vec<Line> = lines.into_iter().map(|line| line.map(|end| end * scale)).collect();
    let beside = |line: &Line| {
        lines
            .iter()
            .filter_map(|other| between(*line, *other, 2.0))
            .filter(|strip| strip.half.y > 1.0 && strip.half.x > 2.0 * strip.half.y)
            .map(|strip| 2.0 * strip.half.y / scale)
            .reduce(f64::min)
    };
    median(lines.iter().filter_map(beside))
}

/// The unit, and what tells it.
pub fn work_out(drawing: &Drawing) -> (Unit, &'static str) {
    let mut leaves = Vec::new();
    for layer in drawing.layers.values().filter(|layer| !layer.quarters.is_empty()) {
        let faces = Faces::new(layer.lines.clone());
        let has_a_leaf = |[hinge, a, b]: &&[_; 3]| {
            super::doors::is_drawn(&faces, [*hinge, *a]) || super::doors::is_drawn(&faces, [*hinge, *b])
        };
        leaves.extend(layer.quarters.iter().filter(has_a_leaf).map(|[hinge, end, _]| hinge.distance(*end)));
    }
    let lines = |only_walls: bool| -> Vec<Line> {
        let layers = drawing
            .layers
            .iter()
            .filter(|(name, _)| !only_walls || vocabulary::part(name) == Some(Part::Wall));
        let fills = layers
            .clone()
            .flat_map(|(_, layer)| layer.fills.iter().flatten())
            .flat_map(|ring| leeway_plan::geometry::edges(ring).map(Line::from));
        layers
            .flat_map(|(_, layer)| layer.lines.iter().copied())
            .chain(fills)
            .filter(|[from, to]| from != to)
            .collect()
    };
    let walls = Some(lines(true)).filter(|walls| !walls.is_empty()).unwrap_or_else(|| lines(false));
    let (extent, thickness) = (Bounds::of(walls.concat()).size().max_element(), usual_thickness(walls));
    let doors = |millimetres: f64| leaves.iter().filter(|leaf| LEAF.contains(&(*leaf * millimetres))).count();
    let likelihood = |(unit, millimetres, _): &(Unit, f64, i16)| {
        let oddness = thickness.map_or(0.0, |thickness| (thickness * millimetres / USUAL_WALL).ln().abs());
        let is_a_building = (2000.0..1e6).contains(&(extent * millimetres));
        doors(*millimetres).min(4) as f64 - oddness
            + f64::from(is_a_building)
            + 0.6 * f64::from(Unit::in_header(drawing) == Some(*unit))
    };
    let is_likely =
        |(unit, ..): &(Unit, f64, i16)| *unit != Unit::Dm || Unit::in_header(drawing) == Some(Unit::Dm);
    let (unit, millimetres, _) = UNITS
        .into_iter()
        .filter(is_likely)
        .max_by(|a, b| likelihood(a).total_cmp(&likelihood(b)))
        .unwrap_or(UNITS[0]);
    (
        unit,
        if doors(millimetres) > 0 {
            "the size of its doors"
        } else {
            "the thickness of its walls alone, so check one length"
        },
    )
}
