//! Keeps room names with their rooms while walls move.

use crate::Order;
use crate::geometry::vec;
use crate::{Anchor, Class, Entity, Floor, Home, Id, Room};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// The anchors that must move, sleep or wake now that `before` has become `after`.
pub fn settle(before: &Home, after: &Home) -> Vec<(Id, Entity)> {
    let mut changed = Vec::new();
    for floor in after.floors() {
        let Some(old_floor) = before.floor(floor.level).filter(|old| !Arc::ptr_eq(old, floor)) else {
            continue;
        };
        let was: HashMap<Id, &Room> = old_floor.rooms.iter().map(|room| (room.id, room)).collect();
        let mut homes: BTreeMap<Option<usize>, Vec<(Id, Anchor)>> = BTreeMap::new();
        for (id, anchor) in after.plan().on_level::<Anchor>(floor.level) {
            homes.entry(floor.room_position(vec(anchor.at))).or_default().push((id, anchor.clone()));
        }
        let mut taken: Vec<Id> = Vec::new();
        for (room, mut anchors) in homes {
            let crowded = room.is_none() || anchors.len() > 1;
            anchors.retain(|(id, anchor)| {
                let untouched = before.plan().get(*id) == Some(anchor);
                let old_room = was.get(id).filter(|_| crowded && untouched);
                let refuge = old_room.and_then(|old| what_is_left(old, floor, old_floor));
                let Some(refuge) = refuge.filter(|refuge| !taken.contains(&refuge.id)) else { return true };
                taken.push(refuge.id);
                changed.push((*id, Anchor { at: refuge.at, asleep: false, ..anchor.clone() }.into()));
                false
            });
            if room.is_none() {
                continue;
            }
            // A name that was just given beats the old ones; otherwise the larger room's stands.
            let area = |id: &Id| was.get(id).map_or(f64::INFINITY, |room| room.shape.area());
            anchors.order_by(|a, b| a.1.asleep.cmp(&b.1.asleep).then(area(&b.0).total_cmp(&area(&a.0))));
            for (rank, (id, anchor)) in anchors.into_iter().enumerate() {
                if anchor.asleep != (rank > 0) {
                    changed.push((id, Anchor { asleep: rank > 0, ..anchor }.into()));
                }
            }
        }
    }
    changed
}

/// The largest nameless room that lies where `old` was: a wall has passed over its anchor.
fn what_is_left<'a>(old: &Room, floor: &'a Floor, old_floor: &Floor) -> Option<&'a Room> {
    let was_there = |room: &&Room| old_floor.room_at(vec(room.at)).is_some_and(|there| there.id == old.id);
    let nameless = floor.rooms.iter().filter(|room| room.id.class == Class::UnnamedRoom);
    nameless.filter(was_there).max_by(|a, b| a.shape.area().total_cmp(&b.shape.area()))
}
