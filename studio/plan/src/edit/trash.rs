//! The trash. A wall takes its openings there and a level all that is on it or ends at it, and each brings them back.

use crate::{Draft, Id, Item, Stored};
use std::collections::HashSet;

pub fn put_in(draft: &mut Draft, ids: &[Id]) {
    let (chosen, plan): (HashSet<Id>, _) = (ids.iter().copied().collect(), draft.plan());
    let taken_by = |entity| {
        [plan.level_of(entity), entity.parent(), Item::within(entity).and_then(|item| item.to)]
            .into_iter()
            .flatten()
            .find(|parent| chosen.contains(parent))
    };
    let with_parents: Vec<(Id, Id)> =
        plan.entities().filter_map(|(id, entity)| Some((id, taken_by(entity)?))).collect();
    for (id, with) in ids.iter().map(|id| (*id, *id)).chain(with_parents) {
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
