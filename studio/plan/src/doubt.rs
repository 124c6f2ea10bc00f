//! How far a size may be from the truth, by where it came from.

use crate::opening::LINING;
use crate::{Entity, Id, Item, Opening, Plan, Source};

/// No gap between two things is in more doubt than this.
pub const MOST_DOUBT: f64 = 150.0;

impl Item {
    /// An item that has its kind's usual size has it by default, unless someone said so.
    pub fn source(&self) -> Source {
        let usual = [self.width, self.depth] == self.model().size[..2];
        if self.traced {
            Source::Traced
        } else if usual && !self.measured && self.product.is_none() && self.parts.is_none() {
            Source::Default
        } else {
            Source::Typed
        }
    }
}

impl Plan {
    pub fn source(&self, id: Id) -> Source {
        match self.entity(id) {
            Some(Entity::Wall(wall)) => wall.source,
            Some(Entity::Opening(opening)) => opening.source,
            Some(Entity::Item(item)) => item.source(),
            _ => Source::Typed,
        }
    }

    /// How far out one face of a wall or an item, or one jamb of an opening, may be.
    pub fn doubt(&self, id: Id) -> f64 {
        match self.source(id) {
            Source::Typed => 0.0,
            Source::Imported => 10.0,
            // Inside doors run from about 700 to 900 mm.
            Source::Default if id.class == crate::Class::Opening => MOST_DOUBT / 2.0,
            // A drawing shows the hole in the wall, and may not show the lining in it.
            Source::Traced if self.get::<Opening>(id).is_some_and(|it| it.door().is_some()) => {
                25.0 + f64::from(LINING)
            }
            Source::Traced | Source::Assumed | Source::Default => 25.0,
        }
    }
}
