//! A copy of the plan that one call edits. It becomes the plan only if the gate lets its diff through.

use crate::edit::{anchors, openings};
use crate::plan::Slot;
use crate::{Class, Diff, Entity, Home, Id, Plan, Refusal, Stored, invariants};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// Where a draft takes its id numbers from.
#[derive(Clone, Debug, Default)]
pub struct Numbers {
    /// Set aside when the edit was proposed, so that it gets the ids that its preview had.
    pub reserved: Range<u32>,
    /// The highest that has been given out.
    pub last: u32,
}

pub struct Draft<'a> {
    base: &'a Home,
    plan: Plan,
    /// The floors, as of the last time that someone asked for them.
    surveyed: Option<Home>,
    numbers: Numbers,
    /// The lower-case names in use, and the last number tried for each stem.
    names: Option<(HashSet<String>, HashMap<String, u32>)>,
    /// Doors whose swing or hinge is to be chosen once the rooms are known.
    pub(crate) unhung: HashMap<Id, openings::Unhung>,
}

/// What a draft came to.
pub struct Finished {
    pub home: Home,
    pub diff: Diff,
    pub last_id: u32,
}

impl<'a> Draft<'a> {
    pub fn new(base: &'a Home, numbers: Numbers) -> Self {
        Self { base, plan: base.plan().clone(), surveyed: None, numbers, names: None, unhung: HashMap::new() }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The draft with its rooms. This costs as much as the walls that changed since it was last asked.
    pub fn home(&mut self) -> Result<&Home, Refusal> {
        let known = self.surveyed.as_ref().unwrap_or(self.base);
        let diff = Diff::between(known.plan(), &self.plan);
        if !diff.is_empty() {
            invariants::check_whole(&self.plan)?;
            self.surveyed = Some(known.after(&diff));
        }
        Ok(self.surveyed.as_ref().unwrap_or(self.base))
    }

    pub fn add<T: Stored>(&mut self, entity: T) -> Result<Id, Refusal> {
        let number = self.numbers.reserved.next().unwrap_or_else(|| {
            self.numbers.last += 1;
            self.numbers.last
        });
        let id = Id { class: T::CLASS, number };
        self.put(id, entity)?;
        Ok(id)
    }

    pub fn put(&mut self, id: Id, entity: impl Into<Entity>) -> Result<(), Refusal> {
        let slot = Slot::new(entity);
        invariants::check_entity(&slot.entity)?;
        if let Some((taken, _)) = &mut self.names {
            taken.insert(slot.entity.name().to_lowercase());
        }
        self.plan.slots.insert(id, slot);
        Ok(())
    }

    /// Removes an entity for good, bypassing the trash.
    pub fn erase(&mut self, id: Id) {
        self.plan.slots.remove(&id);
        self.names = None;
    }

    pub(crate) fn set_trashed(&mut self, id: Id, with: Option<Id>) {
        if let Some(slot) = self.plan.slots.get_mut(&id) {
            slot.trashed_with = with;
        }
    }

    pub fn apply(&mut self, diff: &Diff) {
        diff.apply(&mut self.plan);
        self.names = None;
    }

    /// Replaces everything with another plan.
    pub fn replace(&mut self, plan: Plan, last_id: u32) {
        (self.plan, self.names) = (plan, None);
        self.numbers.last = self.numbers.last.max(last_id);
    }

    /// The name that was given or else a free one: "Sofa", "Sofa 2" for items, "Wall 1" for the rest.
    pub fn name(&mut self, given: Option<String>, stem: &str, class: Class) -> String {
        if let Some(given) = given {
            return given.trim().to_owned();
        }
        let in_use = || self.plan.slots.values().map(|slot| slot.entity.name().to_lowercase()).collect();
        let (taken, tried) = self.names.get_or_insert_with(|| (in_use(), HashMap::new()));
        let number = tried.entry(stem.to_owned()).or_default();
        loop {
            *number += 1;
            let bare = *number == 1 && matches!(class, Class::Item | Class::Room);
            let name = if bare { stem.to_owned() } else { format!("{stem} {number}") };
            if !taken.contains(&name.to_lowercase()) {
                return name;
            }
        }
    }

    /// Settles what depends on the finished rooms, and checks that the plan is whole.
    pub fn finish(mut self) -> Result<Finished, Refusal> {
        let base = self.base;
        let unhung = std::mem::take(&mut self.unhung);
        let home = self.home()?;
        let mut settled = anchors::settle(base, home);
        settled.extend(unhung.values().filter_map(|door| openings::hang(home, door)));
        for (id, entity) in settled {
            self.put(id, entity)?;
        }
        self.home()?;
        let diff = Diff::between(base.plan(), &self.plan);
        Ok(Finished { home: self.surveyed.unwrap_or_else(|| base.clone()), diff, last_id: self.numbers.last })
    }
}
