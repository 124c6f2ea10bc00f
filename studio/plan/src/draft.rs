//! A copy of the plan that one call edits. It becomes the plan only if the gate lets its diff through.

use crate::edit::{anchors, climbs, openings};
use crate::plan::Slot;
use crate::{Class, Code, Diff, Entity, Home, Id, Plan, Refusal, Stored, invariants, lookup, words};
use std::cell::OnceCell;
use std::collections::HashMap;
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
    /// Who has had each lower-case name. It is made when first wanted, and spares a long batch a search a step.
    names: OnceCell<HashMap<String, Vec<Id>>>,
    /// The last number that was tried after each stem of a name.
    suffixes: HashMap<String, u32>,
    /// It was set to a plan that has been settled before, which must come back exactly as it was.
    verbatim: bool,
    /// Doors whose swing or hinge is to be chosen once the rooms are known.
    pub(crate) unhung: HashMap<Id, openings::Unhung>,
}

/// What a draft came to.
pub struct Finished {
    pub home: Home,
    pub diff: Diff,
    pub last_id: u32,
    /// It goes back, or over, to a plan as it once was.
    pub verbatim: bool,
}

impl<'a> Draft<'a> {
    pub fn new(base: &'a Home, numbers: Numbers) -> Self {
        Self {
            base,
            plan: base.plan().clone(),
            surveyed: None,
            numbers,
            names: OnceCell::new(),
            suffixes: HashMap::new(),
            verbatim: false,
            unhung: HashMap::new(),
        }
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
        // A plan from elsewhere may have taken a number since it was reserved.
        let mut reserved = self.numbers.reserved.by_ref().map(|number| Id { class: T::CLASS, number });
        let id = reserved.find(|id| !self.plan.slots.contains_key(id)).unwrap_or_else(|| {
            self.numbers.last += 1;
            Id { class: T::CLASS, number: self.numbers.last }
        });
        self.put(id, entity)?;
        Ok(id)
    }

    pub fn put(&mut self, id: Id, entity: impl Into<Entity>) -> Result<(), Refusal> {
        let slot = Slot { locked: self.plan.is_locked(id), ..Slot::new(entity) };
        invariants::check_entity(&slot.entity)?;
        if let Some(holders) =
            self.names.get_mut().map(|names| names.entry(slot.entity.name().to_lowercase()).or_default())
            && holders.last() != Some(&id)
        {
            holders.push(id);
        }
        self.plan.slots.insert(id, slot);
        Ok(())
    }

    /// Removes an entity for good, bypassing the trash.
    pub fn erase(&mut self, id: Id) {
        self.plan.slots.remove(&id);
        self.suffixes.clear();
    }

    pub(crate) fn set_trashed(&mut self, id: Id, with: Option<Id>) {
        if let Some(slot) = self.plan.slots.get_mut(&id) {
            slot.trashed_with = with;
        }
    }

    pub fn set_locked(&mut self, id: Id, locked: bool) {
        if let Some(slot) = self.plan.slots.get_mut(&id) {
            slot.locked = locked;
        }
    }

    pub fn apply(&mut self, diff: &Diff) {
        diff.apply(&mut self.plan);
        self.verbatim = true;
    }

    /// Replaces everything with another plan.
    pub fn replace(&mut self, plan: Plan, last_id: u32) {
        (self.plan, self.verbatim) = (plan, true);
        self.numbers.last = self.numbers.last.max(last_id);
    }

    /// The name that was given or else a free one: "Sofa", "Sofa 2" for items, "Wall 1" for the rest.
    pub fn name(&mut self, given: Option<String>, stem: &str, class: Class) -> String {
        if let Some(given) = given {
            return given.trim().to_owned();
        }
        loop {
            let number = self.suffixes.entry(stem.to_owned()).or_default();
            *number += 1;
            let bare = *number == 1 && matches!(class, Class::Item | Class::Room);
            let name = if bare { stem.to_owned() } else { format!("{stem} {number}") };
            if self.called(&name).all(|id| id.class == Class::Kind || self.plan.entity(id).is_none()) {
                return name;
            }
        }
    }

    /// Whatever has this name, in the trash or out of it.
    fn called<'name>(&'name self, name: &'name str) -> impl Iterator<Item = Id> + 'name {
        let names = self.names.get_or_init(|| {
            let mut names: HashMap<String, Vec<Id>> = HashMap::new();
            self.plan
                .slots
                .iter()
                .for_each(|(id, slot)| names.entry(slot.entity.name().to_lowercase()).or_default().push(*id));
            names
        });
        let still_is =
            |id: &Id| self.plan.slots.get(id).is_some_and(|slot| words::same_name(slot.entity.name(), name));
        names.get(&name.to_lowercase()).into_iter().flatten().copied().filter(still_is)
    }

    /// The one entity that `wanted` names, of those whose class is `fitting`.
    fn find_among(&self, noun: &str, wanted: &str, fitting: impl Fn(Class) -> bool) -> Result<Id, Refusal> {
        let (wanted, fits) = (wanted.trim(), |id: &Id| fitting(id.class) && self.plan.entity(*id).is_some());
        match Id::parse(wanted)
            .filter(fits)
            .map_or_else(|| self.called(wanted).filter(fits).collect(), |id| vec![id])[..]
        {
            [id] => Ok(id),
            _ => lookup::choose(
                noun,
                wanted,
                self.plan.entities().filter(|(id, _)| fits(id)).map(|(id, entity)| (id, entity.name())),
            ),
        }
    }

    /// An entity of one type, by id or name, with a copy to change.
    pub fn find<T: Stored>(&self, wanted: &str) -> Result<(Id, T), Refusal> {
        let id = self.find_among(T::CLASS.noun(), wanted, |class| class == T::CLASS)?;
        Ok((id, self.plan.get::<T>(id).cloned().expect("an id's class is its entity's")))
    }

    /// Anything stored that can be deleted.
    pub fn find_any(&self, wanted: &str) -> Result<Id, Refusal> {
        let is_placed = |class| !matches!(class, Class::Level | Class::Profile | Class::Rule | Class::Kind);
        // An item is named after its kind, and is the likelier of the two to be meant.
        self.find_among("entity", wanted, is_placed).or_else(|refusal| {
            let kind = self.find_among("entity", wanted, |class| matches!(class, Class::Kind | Class::Level));
            kind.ok().filter(|_| refusal.code == Code::NotFound).ok_or(refusal)
        })
    }

    /// Settles what depends on the finished rooms, and checks that the plan is whole.
    pub fn finish(mut self) -> Result<Finished, Refusal> {
        let base = self.base;
        let (unhung, verbatim) = (std::mem::take(&mut self.unhung), self.verbatim);
        let home = self.home()?;
        let mut settled = if verbatim { Vec::new() } else { anchors::settle(base, home) };
        settled.extend(unhung.values().filter_map(|door| openings::hang(home, door)));
        if !verbatim {
            settled.extend(climbs::settle(home.plan()));
        }
        for (id, entity) in settled {
            self.put(id, entity)?;
        }
        self.home()?;
        let diff = Diff::between(base.plan(), &self.plan);
        Ok(Finished {
            home: self.surveyed.unwrap_or_else(|| base.clone()),
            diff,
            last_id: self.numbers.last,
            verbatim,
        })
    }
}
