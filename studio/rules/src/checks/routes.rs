//! The way from the entrance to each room.

use super::Level;
use crate::{Finding, Severity};
use leeway_measure::route::{self, Pinch, Route};
use leeway_measure::turning::heart;
use leeway_plan::geometry::round_down;
use leeway_plan::{Id, Room, RoomKind, words};
use std::collections::{BTreeMap, HashSet};

/// For each room, whether doors, archways and dividers join it to an entrance, indoors all the way
/// and through none that is `shut`.
fn joined_to_entrance(level: &Level, shut: &HashSet<Id>) -> Vec<bool> {
    let floor = level.floor;
    let mut neighbours = vec![Vec::new(); floor.rooms.len()];
    let mut open = Vec::new();
    for link in floor.links.iter().filter(|link| !shut.contains(&link.via)) {
        if floor.aperture(link.via).is_some_and(|way| way.opening.entrance) {
            open.extend(link.sides.into_iter().flatten());
        }
        if let [Some(a), Some(b)] = link.sides {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
    }
    let mut joined = vec![false; floor.rooms.len()];
    while let Some(room) = open.pop() {
        joined[room] = true;
        open.append(&mut neighbours[room]);
    }
    joined
}

/// One finding for one pinch, however many rooms lie behind it.
fn too_narrow(level: &Level, route: &Route, rooms: &[&Room]) -> Finding {
    let (pack, width) = (level.pack, round_down(route.width));
    let (limit, severity) = if width < pack.route_pinch.mm {
        (&pack.route_pinch, Severity::Error)
    } else {
        (&pack.route_width, Severity::Warning)
    };
    let names = words::listed(rooms.iter().map(|room| &room.name), 4);
    let (mut message, entities) = match &route.pinch {
        Some(Pinch { between, at_goal: false, .. }) => {
            let place = match between[..] {
                [one, other] => format!("between {} and {}", level.name(one), level.name(other)),
                _ => format!("at {}", words::listed(between.iter().map(|id| level.name(*id)), 2)),
            };
            // Items sort after walls and doors, and are the likelier thing to move.
            (
                format!("The way to {names} narrows to {width} mm {place}"),
                between.iter().rev().copied().collect(),
            )
        }
        Some(_) => (format!("The free floor of {names} is at most {width} mm wide"), vec![rooms[0].id]),
        None => (
            format!("The way from the entrance to {names} is blocked: it is {width} mm wide"),
            vec![rooms[0].id],
        ),
    };
    message += &match severity {
        Severity::Error => format!(", and needs {} mm.", limit.mm),
        _ => format!(". Less than {} mm is allowed only for a short way: check its length.", limit.mm),
    };
    Finding::new("route_width", severity, message, entities).short_of(limit, width)
}

pub fn widths(level: &Level, findings: &mut Vec<Finding>) {
    let (floor, width) = (level.floor, level.pack.route_width.mm);
    if !floor.has_entrance() {
        return;
    }
    for entrance in route::entrances_indoors(level.obstacles) {
        let message = format!(
            "{} is marked as an entrance but does not lead outside. The way to it is not checked.",
            entrance.opening.name
        );
        findings.push(Finding::new("entrance_indoors", Severity::Warning, message, vec![entrance.id]));
    }
    let (joined, served) = (joined_to_entrance(level, &HashSet::new()), super::rooms::with_a_door(level));
    // A door that cannot open has an error of its own, which is the cause for all that lies behind it.
    let stops_a_door = |finding: &&Finding| {
        finding.severity == Severity::Error
            && ["door_swing_blocked", "door_hits_wall"].contains(&&*finding.rule)
    };
    let usable = joined_to_entrance(
        level,
        &findings.iter().filter(stops_a_door).flat_map(|finding| finding.entities.clone()).collect(),
    );
    let mut goals = Vec::new();
    for (position, room) in
        floor.rooms.iter().enumerate().filter(|(position, room)| room.counts && served.contains(position))
    {
        if !joined[position] {
            let message = format!("No door leads from the entrance to {}.", room.name);
            findings.push(Finding::new("room_cut_off", Severity::Error, message, vec![room.id]));
        // A cupboard is reached into, not entered.
        } else if usable[position] && room.kind != Some(RoomKind::Storage) {
            goals.push(room);
        }
    }
    let hearts: Vec<_> = goals.iter().map(|room| heart(level.obstacles, room)).collect();
    let routes = route::from_entrances(level.obstacles, &hearts, level.pack.widths());
    let mut by_cause: BTreeMap<Vec<Id>, (&Route, Vec<&Room>)> = BTreeMap::new();
    for (room, route) in goals.into_iter().zip(&routes).filter(|(_, route)| round_down(route.width) < width) {
        let cause = match &route.pinch {
            Some(pinch) if pinch.at_goal => vec![room.id],
            pinch => pinch.iter().flat_map(|pinch| pinch.between.clone()).collect(),
        };
        let (narrowest, rooms) = by_cause.entry(cause).or_insert((route, Vec::new()));
        if route.width < narrowest.width {
            *narrowest = route;
        }
        rooms.push(room);
    }
    findings.extend(by_cause.values().map(|(route, rooms)| too_narrow(level, route, rooms)));
}
