//! Whether openings fit their walls.

use super::Level;
use crate::{Finding, Severity};
use leeway_measure::contact::box_with_outline;
use leeway_measure::doors::{door_stop, slide_stop};
use leeway_plan::geometry::point;
use leeway_plan::{Aperture, Id, Rect, Vec2, Wall};
use serde_json::{Value, json};

/// An opening's centre is rounded to a millimetre, so it may be off by this much.
const ROUNDING: f64 = 1.0;
/// A door in a corner that is not quite square opens at least this many degrees.
const NEARLY_OPEN: i32 = 85;

/// Walls that end in the opening or cross it, with the stretch of it that each takes.
fn intruders(level: &Level, aperture: &Aperture, hole: Rect) -> Vec<(Id, [f64; 2])> {
    // A little more than the hole, to catch a wall that ends against its face.
    let hole = Rect { half: hole.half + Vec2::new(-ROUNDING, 5.0), ..hole };
    let others = level
        .floor
        .pieces_near(hole.bounds())
        .filter(|piece| piece.blocks() && !aperture.walls.contains(&piece.wall));
    let stretch = |outline: &leeway_plan::Convex| {
        let within = outline.slice(hole.centre, hole.axis.perp(), [-hole.half.y, hole.half.y])?;
        let extent = aperture.rect.extent_of(within.0);
        box_with_outline(&hole, outline).map(|_| [extent.min.x, extent.max.x])
    };
    others.filter_map(|piece| Some((piece.wall, stretch(&piece.outline)?))).collect()
}

/// The nearest centre at which the opening, made `width` wide, is on its wall and clear of other
/// walls and openings.
pub fn nearest_fit(level: &Level, aperture: &Aperture, width: i32) -> Option<leeway_plan::Point> {
    let (rect, half) = (aperture.rect, f64::from(width) / 2.0);
    let within_reach = Rect { half: Vec2::new(3.0 * half, rect.half.y), ..rect };
    let neighbours = (level.floor.apertures_near(within_reach.bounds()))
        .filter(|other| other.id != aperture.id && aperture.walls.contains(&other.opening.wall))
        .map(|other| rect.extent_of(other.rect.corners()))
        .map(|extent| [extent.min.x, extent.max.x]);
    let taken: Vec<[f64; 2]> =
        (intruders(level, aperture, within_reach).into_iter().map(|(_, stretch)| stretch))
            .chain(neighbours)
            .chain([[f64::MIN, aperture.run[0]], [aperture.run[1], f64::MAX]])
            .collect();
    let is_free = |centre: &f64| {
        taken.iter().all(|[from, to]| centre + half <= from + 0.01 || centre - half >= to - 0.01)
    };
    let candidates = taken.iter().flat_map(|[from, to]| [from - half, to + half]).chain([0.0]);
    let along = candidates
        .filter(|centre| centre.abs() <= 2.0 * half)
        .filter(is_free)
        .min_by(|a, b| a.abs().total_cmp(&b.abs()))?;
    Some(point(leeway_plan::geometry::vec(aperture.opening.at) + rect.axis * along))
}

fn slide_clear(level: &Level, aperture: &Aperture) -> Option<Value> {
    nearest_fit(level, aperture, aperture.opening.width).map(|at| json!({"opening": aperture.id, "at": at}))
}

pub fn fit(level: &Level, findings: &mut Vec<Finding>) {
    for aperture in &level.floor.apertures {
        let (opening, half) = (&aperture.opening, aperture.rect.half.x);
        let wall_height = level.home.plan().get::<Wall>(opening.wall).map_or(0, |wall| wall.height);
        let too_tall = opening.sill + opening.height - wall_height;
        let intruder = (intruders(level, aperture, aperture.rect).into_iter())
            .map(|(wall, [from, to])| ((half - from).min(to + half).round() as i32, wall))
            .max();
        let (by, wall, how, fix) = match intruder {
            _ if aperture.overhang() > ROUNDING => (
                aperture.overhang().round() as i32,
                opening.wall,
                "past the end of",
                slide_clear(level, aperture),
            ),
            Some((by, wall)) => (by, wall, "into", slide_clear(level, aperture)),
            None if too_tall > 0 => (too_tall, opening.wall, "above the top of", None),
            None => continue,
        };
        let message = format!("{} does not fit: it runs {by} mm {how} {}.", opening.name, level.name(wall));
        let finding = Finding::new("opening_does_not_fit", Severity::Error, message, vec![aperture.id, wall]);
        findings.push(finding.overlapping(by).fixed_by("edit_opening", fix));
    }
}

pub fn swings(level: &Level, findings: &mut Vec<Finding>) {
    for door in &level.floor.apertures {
        if let Some((other, short)) = slide_stop(level.floor, door) {
            let (name, clear) = (&door.opening.name, door.opening.clear_width());
            let by = [(door.is_in_a_curve, "the curve of "), (other == door.opening.wall, "the end of ")]
                .into_iter()
                .find(|(is, _)| *is)
                .map_or("", |(_, by)| by);
            let message = format!(
                "{name} is stopped by {by}{} with {short:.0} mm still to slide, so it gives less than its {clear} mm clear.",
                level.name(other)
            );
            findings.push(
                Finding::new("door_hits_wall", Severity::Error, message, vec![door.id, other])
                    .overlapping(short.round() as i32),
            );
        }
        // A wall that ends in the doorway has been reported as such.
        let stop = door_stop(level.floor, door).filter(|_| intruders(level, door, door.rect).is_empty());
        let Some((wall, measured)) = stop else { continue };
        let severity = if measured < NEARLY_OPEN { Severity::Error } else { Severity::Warning };
        let (name, clear) = (&door.opening.name, door.opening.clear_width());
        let message = format!(
            "{name} hits {} at {measured}°, so it gives less than its {clear} mm clear.",
            level.name(wall)
        );
        let finding = Finding::new("door_hits_wall", severity, message, vec![door.id, wall]);
        findings.push(Finding {
            measured: measured.into(),
            required: 90.0,
            unit: "degrees".to_owned(),
            ..finding
        });
    }
}

pub fn overlaps(level: &Level, findings: &mut Vec<Finding>) {
    for aperture in &level.floor.apertures {
        let (ours, half) = (&aperture.opening, aperture.rect.half.x);
        let shared = |other: &Aperture| {
            let (theirs, extent) = (&other.opening, aperture.rect.extent_of(other.rect.corners()));
            let stacked = ours.sill >= theirs.sill + theirs.height || theirs.sill >= ours.sill + ours.height;
            let by = extent.max.x.min(half) - extent.min.x.max(-half);
            (other.id < aperture.id && aperture.walls.contains(&theirs.wall) && !stacked && by > ROUNDING)
                .then_some((other.id, by.round() as i32))
        };
        if let Some((other, by)) =
            level.floor.apertures_near(aperture.rect.bounds()).filter_map(shared).take(8).min()
        {
            let message = format!("{} overlaps {} by {by} mm.", ours.name, level.name(other));
            findings.push(
                Finding::new("openings_overlap", Severity::Error, message, vec![aperture.id, other])
                    .overlapping(by),
            );
        }
    }
}
