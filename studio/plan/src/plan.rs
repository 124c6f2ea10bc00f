//! The stored entities of one plan.

use crate::{Bounds, Class, Entity, Id, Item, Level, OwnKind, Refusal, Stored, Underlay, catalogue};
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

pub const DEFAULT_CEILING: i32 = 2500;

/// An entity and whether it lies in the trash. Cheap to copy.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Slot {
    #[serde(flatten)]
    pub entity: Arc<Entity>,
    /// The entity whose deletion put it in the trash: itself, or the wall of an opening.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trashed_with: Option<Id>,
    /// Nobody may change it until the person unlocks it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub locked: bool,
}

/// Written out, because `flatten` would buffer each entity and lose the path to a fault in it.
impl<'a> Deserialize<'a> for Slot {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        struct Fields;
        impl<'a> Visitor<'a> for Fields {
            type Value = Slot;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("an entity")
            }

            fn visit_map<A: MapAccess<'a>>(self, mut fields: A) -> Result<Slot, A::Error> {
                let (mut entity, mut trashed_with, mut locked) = (None, None, false);
                while let Some(key) = fields.next_key::<String>()? {
                    match &*key {
                        "trashed_with" => trashed_with = fields.next_value()?,
                        "locked" => locked = fields.next_value()?,
                        class => entity = entity.or(Entity::read(class, &mut fields)?),
                    }
                }
                let entity =
                    entity.ok_or_else(|| A::Error::custom("it is no kind of entity that Leeway knows"))?;
                Ok(Slot { entity: Arc::new(entity), trashed_with, locked })
            }
        }
        from.deserialize_map(Fields)
    }
}

impl Slot {
    pub fn new(entity: impl Into<Entity>) -> Self {
        Self { entity: Arc::new(entity.into()), trashed_with: None, locked: false }
    }

    /// The entity, unless it is in the trash.
    pub fn live(&self) -> Option<&Entity> {
        self.trashed_with.is_none().then_some(&self.entity)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub slots: BTreeMap<Id, Slot>,
}

const FIRST_LEVEL: Id = Id { class: Class::Level, number: 0 };

impl Default for Plan {
    fn default() -> Self {
        let level = Level { name: "Entrance level".to_owned(), elevation: 0, height: DEFAULT_CEILING };
        Self { slots: crate::order::map_of([(FIRST_LEVEL, Slot::new(level))]) }
    }
}

impl Plan {
    pub fn entity(&self, id: Id) -> Option<&Entity> {
        self.slots.get(&id)?.live()
    }

    pub fn get<T: Stored>(&self, id: Id) -> Option<&T> {
        T::within(self.entity(id)?)
    }

    /// Everything outside the trash.
    pub fn entities(&self) -> impl Iterator<Item = (Id, &Entity)> {
        self.slots.iter().filter_map(|(id, slot)| Some((*id, slot.live()?)))
    }

    pub fn trash(&self) -> impl Iterator<Item = (Id, &Slot)> {
        self.slots.iter().filter(|(_, slot)| slot.trashed_with.is_some()).map(|(id, slot)| (*id, slot))
    }

    pub fn of_class(&self, class: Class) -> impl Iterator<Item = (Id, &Entity)> {
        let range = Id { class, number: 0 }..=Id { class, number: u32::MAX };
        self.slots.range(range).filter_map(|(id, slot)| Some((*id, slot.live()?)))
    }

    pub fn all<T: Stored>(&self) -> impl Iterator<Item = (Id, &T)> {
        self.of_class(T::CLASS).filter_map(|(id, entity)| Some((id, T::within(entity)?)))
    }

    pub fn on_level<T: Stored>(&self, level: Id) -> impl Iterator<Item = (Id, &T)> {
        let here = self.of_class(T::CLASS).filter(move |(_, entity)| self.level_of(entity) == Some(level));
        here.filter_map(|(id, entity)| Some((id, T::within(entity)?)))
    }

    pub fn level_of(&self, entity: &Entity) -> Option<Id> {
        match entity.parent()? {
            level if level.class == Class::Level => Some(level),
            wall => self.slots.get(&wall)?.entity.parent(),
        }
    }

    /// The level nearest the ground.
    pub fn entrance_level(&self) -> Id {
        self.all::<Level>().min_by_key(|(_, level)| level.elevation.abs()).map_or(FIRST_LEVEL, |(id, _)| id)
    }

    pub fn ceiling(&self, level: Id) -> i32 {
        self.get::<Level>(level).map_or(DEFAULT_CEILING, |level| level.height)
    }

    pub fn underlay(&self, level: Id) -> Option<(Id, &Underlay)> {
        self.on_level(level).next()
    }

    /// A number that no entity has, in the trash or out of it.
    pub fn next_number(&self) -> u32 {
        self.slots.keys().map(|id| id.number).max().unwrap_or(0) + 1
    }

    pub fn is_locked(&self, id: Id) -> bool {
        self.slots.get(&id).is_some_and(|slot| slot.locked)
    }

    /// A new item of one of its own kinds, or of the catalogue's.
    pub fn item_of_kind(&self, kind: &str) -> Result<Item, Refusal> {
        match self.all::<OwnKind>().find(|(_, own)| own.name == catalogue::key(kind)) {
            Some((_, own)) => Ok(Item::of_own_kind(own, self.entrance_level())),
            None => Ok(Item::of_kind(catalogue::find(kind)?, self.entrance_level())),
        }
    }

    /// Walls, openings, room names and items: what someone has drawn.
    pub fn design(&self) -> impl Iterator<Item = (Id, &Entity)> {
        self.entities()
            .filter(|(id, _)| matches!(id.class, Class::Wall | Class::Opening | Class::Room | Class::Item))
    }

    /// The floor that a level's design covers.
    pub fn bounds(&self, level: Id) -> Bounds {
        let here = self.design().filter(|(_, entity)| entity.parent() == Some(level));
        here.map(|(_, entity)| entity.bounds()).fold(Bounds::EMPTY, Bounds::join)
    }
}
