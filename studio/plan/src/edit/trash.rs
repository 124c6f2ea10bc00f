//! The trash. A wall takes its openings there, and brings them back.

use crate::{Draft, Id, Opening};
use std::collections::HashSet;

pub fn put_in(draft: &mut Draft, ids: &[Id]) {
    let chosen: HashSet<Id> = ids.iter().copied().collect();
    let openings = draft.plan().all::<Opening>().filter(|(_, opening)| chosen.contains(&opening.wall));
    let with_walls: Vec<(Id, Id)> = openings.map(|(id, opening)| (id, opening.wall)).collect();
    for (id, with) in ids.iter().map(|id| (*id, *id)).chain(with_walls) {
        draft.set_trashed(id, Some(with));
    }
}

pub fn take_out(draft: &mut Draft, ids: &[Id]) {
    let chosen: HashSet<Id> = ids.iter().copied().collect();
    let returning: Vec<Id> = (draft.plan().trash())
        .filter(|(id, slot)| {
            chosen.contains(id) || slot.trashed_with.is_some_and(|with| chosen.contains(&with))
        })
        .map(|(id, _)| id)
        .collect();
    for id in returning {
        draft.set_trashed(id, None);
    }
}
