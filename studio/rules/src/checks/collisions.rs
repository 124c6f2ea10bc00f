//! Items against items, walls and door swings.

use super::Level;
use crate::{Finding, Severity};
use leeway_measure::contact::{Against, Contact, contacts};
use leeway_plan::geometry::{point, vec};
use leeway_plan::{Climb, Id, Item};
use serde_json::{Value, json};
use std::collections::HashSet;

pub fn items(level: &Level, findings: &mut Vec<Finding>) {
    let mut reported = HashSet::new();
    // Newest first: of two items that overlap, the newer is the one to move.
    for &(id, item) in level.obstacles.items.iter().rev() {
        let found = contacts(&level.obstacles, Some(id), item);
        let comes_up = item.level != level.floor.level;
        // A wall may cross the low end of a stairwell.
        for contact in found.iter().filter(|contact| {
            !(comes_up && contact.against == Against::Wall && item.climb().is_some_and(Climb::is_stair))
        }) {
            if !reported.insert((id.min(contact.other), id.max(contact.other))) {
                continue;
            }
            let (name, other, depth) =
                (&item.name, level.name(contact.other), contact.overlap.depth.round() as i32);
            let (rule, message) = match contact.against {
                Against::Item => ("item_overlap", format!("{name} overlaps {other} by {depth} mm.")),
                Against::Wall => ("item_in_wall", format!("{name} cuts {depth} mm into {other}.")),
                Against::DoorSwing
                    if level
                        .floor
                        .aperture(contact.other)
                        .is_some_and(|door| door.opening.style.slides()) =>
                {
                    ("door_swing_blocked", format!("{name} stands {depth} mm into the track of {other}."))
                }
                Against::DoorSwing => {
                    ("door_swing_blocked", format!("{name} stands {depth} mm into the swing of {other}."))
                }
            };
            let finding =
                Finding::new(rule, Severity::Error, message, vec![id, contact.other]).overlapping(depth);
            // No one short move frees an item from a heap, and looking for one there is dear.
            let fix = (found.len() <= 2 && item.to.is_none())
                .then(|| move_clear(level, id, item, contact))
                .flatten();
            findings.push(finding.fixed_by("edit_item", fix));
        }
    }
}

pub fn ceiling(level: &Level, findings: &mut Vec<Finding>) {
    let ceiling = level.home.plan().ceiling(level.floor.level);
    for &(id, item) in &level.obstacles.items {
        if item.top() > ceiling && item.climb().is_none() && level.floor.room_at(vec(item.at)).is_some() {
            let (name, by) = (&item.name, item.top() - ceiling);
            let message = format!("{name} is {by} mm too tall for the ceiling, which is at {ceiling} mm.");
            findings.push(Finding::new("item_too_tall", Severity::Error, message, vec![id]).overlapping(by));
        }
    }
}

/// The shortest move out of the contact, if it runs into nothing else and stays in the room.
fn move_clear(level: &Level, id: Id, item: &Item, contact: &Contact) -> Option<Value> {
    let at = point(vec(item.at) + contact.overlap.way_out * contact.overlap.depth);
    let room = |at| level.floor.room_position(vec(at));
    let same_room = room(item.at).is_none() || room(item.at) == room(at);
    (same_room && contacts(&level.obstacles, Some(id), &Item { at, ..item.clone() }).is_empty())
        .then(|| json!({"item": id, "at": at}))
}
