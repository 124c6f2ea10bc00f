//! The difference between two plans: what every edit, preview and undo comes down to.

use crate::order::map_of;
use crate::plan::Slot;
use crate::profile::PROFILE;
use crate::{Entity, Id, Plan, words};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub before: Option<Slot>,
    pub after: Option<Slot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Created,
    Updated,
    Deleted,
}

impl Change {
    /// Going to the trash counts as deleted, and coming back as created.
    pub fn effect(&self) -> Effect {
        let live = |slot: &Option<Slot>| slot.as_ref().is_some_and(|slot| slot.live().is_some());
        match (live(&self.before), live(&self.after)) {
            (false, true) => Effect::Created,
            (true, true) => Effect::Updated,
            (_, false) => Effect::Deleted,
        }
    }

    /// The entity as it ends up or, if it goes, as it was.
    pub fn entity(&self) -> Option<&Entity> {
        self.after.as_ref().or(self.before.as_ref()).map(|slot| &*slot.entity)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Diff(pub BTreeMap<Id, Change>);

impl Diff {
    pub fn between(before: &Plan, after: &Plan) -> Self {
        let same = |a: &Slot, b: &Slot| {
            (a.trashed_with, a.locked) == (b.trashed_with, b.locked)
                && (Arc::ptr_eq(&a.entity, &b.entity) || a.entity == b.entity)
        };
        let changed = after.slots.iter().filter_map(|(id, new)| {
            let old = before.slots.get(id);
            let change = || (*id, Change { before: old.cloned(), after: Some(new.clone()) });
            (!old.is_some_and(|old| same(old, new))).then(change)
        });
        let gone = before.slots.iter().filter(|(id, _)| !after.slots.contains_key(id));
        let gone = gone.map(|(id, old)| (*id, Change { before: Some(old.clone()), after: None }));
        Self(map_of(changed.chain(gone)))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn reversed(&self) -> Self {
        let swap = |change: &Change| Change { before: change.after.clone(), after: change.before.clone() };
        Self(map_of(self.0.iter().map(|(id, change)| (*id, swap(change)))))
    }

    pub fn apply(&self, plan: &mut Plan) {
        for (id, change) in &self.0 {
            match &change.after {
                Some(slot) => plan.slots.insert(*id, slot.clone()),
                None => plan.slots.remove(id),
            };
        }
    }

    /// The entities that are no longer as this diff expects to find them.
    pub fn stale(&self, plan: &Plan) -> Vec<Id> {
        let moved_on = self.0.iter().filter(|(id, change)| plan.slots.get(id) != change.before.as_ref());
        moved_on.map(|(id, _)| *id).collect()
    }

    pub fn with_effect(&self, effect: Effect) -> impl Iterator<Item = (Id, &Change)> {
        self.0.iter().filter(move |(_, change)| change.effect() == effect).map(|(id, change)| (*id, change))
    }

    /// "3 walls, 2 doors", or an empty string. The profile is not a thing to count.
    pub fn tally(&self, effect: Effect) -> String {
        let mut counts: Vec<(String, usize)> = Vec::new();
        for noun in self
            .with_effect(effect)
            .filter(|(id, _)| *id != PROFILE)
            .filter_map(|(_, change)| change.entity())
            .map(Entity::noun)
        {
            match counts.iter_mut().find(|(counted, _)| *counted == noun) {
                Some((_, count)) => *count += 1,
                None => counts.push((noun, 1)),
            }
        }
        words::listed(counts.iter().map(|(noun, count)| words::count(*count, noun)), usize::MAX)
    }
}
