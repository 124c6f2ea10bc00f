//! What a plan must have before its routes mean anything.

use super::Level;
use crate::{Finding, Severity};
use leeway_measure::route;
use leeway_plan::floor::Link;
use std::collections::{HashSet, VecDeque};

/// The positions of the rooms that have a way out.
fn with_a_door(level: &Level) -> HashSet<usize> {
    let ways_out = level.floor.links.iter().filter(|link| link.sides[0] != link.sides[1]);
    let climbs = level.obstacles.items.iter().filter(|(_, item)| item.to.is_some());
    let landings = climbs.map(|(id, item)| {
        level.floor.room_position(leeway_measure::climbs::approach(&level.obstacles, *id, item))
    });
    ways_out.flat_map(|link| link.sides).chain(landings).flatten().collect()
}

/// For each room, by how many doors, archways and dividers join it to an entrance: indoors all the way, by
/// links that are `usable`, and across rooms that are `passable`.
pub fn joined_to_entrance(
    level: &Level,
    usable: impl Fn(&Link) -> bool,
    passable: impl Fn(usize) -> bool,
) -> Vec<Option<usize>> {
    let floor = level.floor;
    let mut neighbours = vec![Vec::new(); floor.rooms.len()];
    let mut open: VecDeque<_> =
        level.obstacles.arrivals.iter().filter_map(|at| Some((floor.room_position(*at)?, 1))).collect();
    let indoors = route::entrances_indoors(floor);
    for link in floor.links.iter().filter(|link| usable(link)) {
        if (link.leads_out() && !floor.is_back_way(link)) || indoors.iter().any(|way| way.id == link.via) {
            open.extend(link.sides.into_iter().flatten().map(|room| (room, 1)));
        }
        if let [Some(a), Some(b)] = link.sides {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
    }
    let mut joined = vec![None; floor.rooms.len()];
    while let Some((room, steps)) = open.pop_front() {
        joined[room].get_or_insert(steps);
        if passable(room) {
            open.extend(neighbours[room].drain(..).map(|next| (next, steps + 1)));
        }
    }
    joined
}

pub fn cut_off(level: &Level, findings: &mut Vec<Finding>) {
    if !level.is_entered() {
        return;
    }
    let (joined, served) = (joined_to_entrance(level, |_| true, |_| true), with_a_door(level));
    for (position, room) in level.floor.rooms.iter().enumerate() {
        if room.counts && served.contains(&position) && joined[position].is_none() {
            let message = format!("No door leads from the entrance to {}.", room.name);
            findings.push(Finding::new("room_cut_off", Severity::Error, message, vec![room.id]));
        }
    }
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
    let starts = route::entrances_indoors(floor);
    for (_, entrance) in floor.entrances().filter(|(link, _)| !link.sides.contains(&None)) {
        let so = match starts.iter().any(|start| start.id == entrance.id) {
            true => "The way to it is not checked.",
            false => "Routes start at the front door.",
        };
        let message =
            format!("{} is marked as an entrance but does not lead outside. {so}", entrance.opening.name);
        findings.push(Finding::new("entrance_indoors", Severity::Warning, message, vec![entrance.id]));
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
