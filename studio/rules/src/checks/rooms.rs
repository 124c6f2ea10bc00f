//! What a plan must have before its routes mean anything.

use super::Level;
use crate::{Finding, Severity};
use std::collections::HashSet;

/// The positions of the rooms that have a way out.
pub fn with_a_door(level: &Level) -> HashSet<usize> {
    let ways_out = level.floor.links.iter().filter(|link| link.sides[0] != link.sides[1]);
    ways_out.flat_map(|link| link.sides).flatten().collect()
}

pub fn doors(level: &Level, findings: &mut Vec<Finding>) {
    let served = with_a_door(level);
    for (_, room) in level.floor.rooms.iter().enumerate().filter(|(position, _)| !served.contains(position)) {
        let (severity, message) = match room.counts {
            true => (Severity::Error, format!("{} has no door or archway.", room.name)),
            false => (
                Severity::Info,
                format!("{} has no opening and no name, so it counts as a shaft.", room.name),
            ),
        };
        findings.push(Finding::new(
            if room.counts { "room_no_door" } else { "closed_space" },
            severity,
            message,
            vec![room.id],
        ));
    }
}

pub fn entrance(level: &Level, findings: &mut Vec<Finding>) {
    let floor = level.floor;
    let has_rooms = floor.rooms.iter().any(|room| room.counts);
    if floor.level == level.home.plan().entrance_level() && has_rooms && !floor.has_entrance() {
        let message = "No door is marked as the entrance, so no route can be followed.".to_owned();
        findings.push(Finding::new("no_entrance", Severity::Warning, message, Vec::new()));
    }
}

pub fn scale(level: &Level, findings: &mut Vec<Finding>) {
    if let Some((id, _)) =
        level.home.plan().underlay(level.floor.level).filter(|(_, picture)| !picture.calibrated)
    {
        let message =
            "The picture's scale is unknown. Set it from one known distance before tracing.".to_owned();
        findings.push(Finding::new("scale_unknown", Severity::Warning, message, vec![id]));
    }
}
