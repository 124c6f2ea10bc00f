//! A plan together with the floors that follow from it.

use crate::order::map_of;
use crate::{Aperture, Bounds, Class, Diff, Floor, Id, Level, Plan, Room};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Home {
    plan: Plan,
    floors: BTreeMap<Id, Arc<Floor>>,
}

impl Default for Home {
    fn default() -> Self {
        Self::new(Plan::default())
    }
}

impl Home {
    pub fn new(plan: Plan) -> Self {
        let floors = map_of(plan.all::<Level>().map(|(id, _)| (id, Arc::new(Floor::new(&plan, id)))));
        Self { plan, floors }
    }

    /// This home after a change. Moving furniture leaves the floors as they are.
    pub fn after(&self, diff: &Diff) -> Self {
        let mut plan = self.plan.clone();
        diff.apply(&mut plan);
        let touches = |level: Id, classes: &[Class]| {
            let is_on_it = |plan: &Plan, id: &Id| {
                plan.slots.get(id).is_some_and(|slot| plan.level_of(&slot.entity) == Some(level))
            };
            diff.0
                .keys()
                .any(|id| classes.contains(&id.class) && (is_on_it(&self.plan, id) || is_on_it(&plan, id)))
        };
        if diff.0.keys().any(|id| id.class == Class::Level) {
            return Self::new(plan);
        }
        let mut floors = self.floors.clone();
        for (level, floor) in &mut floors {
            if touches(*level, &[Class::Wall]) {
                *floor = Arc::new(Floor::new(&plan, *level));
            } else if touches(*level, &[Class::Opening, Class::Room]) {
                *floor = Arc::new(floor.refitted(&plan));
            }
        }
        Self { plan, floors }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn floors(&self) -> impl Iterator<Item = &Arc<Floor>> {
        self.floors.values()
    }

    pub fn floor(&self, level: Id) -> Option<&Arc<Floor>> {
        self.floors.get(&level)
    }

    /// An empty floor if there is no such level.
    pub fn floor_of(&self, level: Id) -> Arc<Floor> {
        self.floor(level).cloned().unwrap_or_else(|| Arc::new(Floor::new(&self.plan, level)))
    }

    pub fn entrance_floor(&self) -> Arc<Floor> {
        self.floor_of(self.plan.entrance_level())
    }

    pub fn rooms(&self) -> impl Iterator<Item = &Room> {
        self.floors().flat_map(|floor| &floor.rooms)
    }

    pub fn room(&self, id: Id) -> Option<&Room> {
        self.rooms().find(|room| room.id == id)
    }

    /// The room that stands here where a room of another state of the plan does.
    pub fn room_in_place_of(&self, room: &Room) -> Option<&Room> {
        self.floor(room.level)?.room_at(crate::geometry::vec(room.at))
    }

    pub fn aperture(&self, id: Id) -> Option<&Aperture> {
        self.floors().find_map(|floor| floor.aperture(id))
    }

    /// The name of anything that can be selected.
    pub fn name(&self, id: Id) -> Option<&str> {
        match id.class {
            Class::Room | Class::UnnamedRoom => self.room(id).map(|room| room.name.as_str()),
            _ => self.plan.entity(id).map(|entity| entity.name()),
        }
    }

    /// The level of anything that can be selected.
    pub fn level_of(&self, id: Id) -> Option<Id> {
        match id.class {
            Class::UnnamedRoom => self.room(id).map(|room| room.level),
            _ => self.plan.level_of(self.plan.entity(id)?),
        }
    }

    pub fn bounds_of(&self, id: Id) -> Bounds {
        match id.class {
            Class::Room | Class::UnnamedRoom => self.room(id).map(|room| room.shape.bounds()),
            Class::Opening => self.aperture(id).map(|aperture| aperture.rect.bounds()),
            _ => self.plan.entity(id).map(|entity| entity.bounds()),
        }
        .unwrap_or(Bounds::EMPTY)
    }
}
