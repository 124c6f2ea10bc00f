//! What can be reached from the entrance.

use super::Level;
use crate::{Finding, Severity};
use leeway_measure::grid::{CELL, Grid};
use leeway_plan::floor::Link;

/// Counts of grid cells.
#[derive(Default)]
pub struct Cells {
    pub reached: u64,
    pub free: u64,
}

/// For each room, whether links that `passes` accepts join it to an entrance, indoors all the way.
fn joined_to_entrance(level: &Level, passes: impl Fn(&Link) -> bool) -> Vec<bool> {
    let floor = level.floor;
    let mut neighbours = vec![Vec::new(); floor.rooms.len()];
    let mut open = Vec::new();
    for link in floor.links.iter().filter(|link| passes(link)) {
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

pub fn check(level: &Level, findings: &mut Vec<Finding>) -> Cells {
    let (floor, pack) = (level.floor, level.pack);
    let count = |cells: &[bool]| cells.iter().filter(|cell| **cell).count() as u64;
    if !floor.apertures.iter().any(|aperture| aperture.opening.entrance) {
        let area: f64 = floor.rooms.iter().filter(|room| room.counts).map(|room| room.shape.area()).sum();
        return Cells { reached: 0, free: (area / CELL / CELL) as u64 };
    }
    let grid = Grid::new(level.obstacles);
    let route = grid.reach(pack.route_width.mm.into());
    // The grid can make a gap look narrower by a cell's diagonal. If even a disc that much smaller
    // than the pinch finds no way, then there is none.
    let least = std::cell::LazyCell::new(|| grid.reach(f64::from(pack.route_pinch.mm) - CELL * 1.5));
    let joined = joined_to_entrance(level, |_| true);
    let is_wide = |link: &Link| {
        floor.aperture(link.via).is_none_or(|way| way.opening.clear_width() >= pack.door_clear_width.mm)
    };
    let joined_widely = joined_to_entrance(level, is_wide);
    let doorless: std::collections::HashSet<_> = findings
        .iter()
        .filter(|finding| finding.rule == "room_no_door")
        .flat_map(|finding| finding.entities.clone())
        .collect();

    for (position, room) in
        floor.rooms.iter().enumerate().filter(|(_, room)| room.counts && !doorless.contains(&room.id))
    {
        if !joined[position] {
            let message = format!("No door leads from the entrance to {}.", room.name);
            findings.push(Finding::new("room_cut_off", Severity::Error, message, vec![room.id]));
        // A door that is too narrow has its own finding, which names the cause.
        } else if joined_widely[position] && !route.enters(room) && !least.enters(room) {
            let message = format!(
                "No route {} mm wide leads from the entrance into {}.",
                pack.route_pinch.mm, room.name
            );
            let finding = Finding::new("room_unreachable", Severity::Warning, message, vec![room.id]);
            findings.push(Finding { clause: Some(pack.route_pinch.clause.clone()), ..finding });
        }
    }
    Cells { reached: count(&route.swept(&grid)), free: count(&grid.free) }
}
