//! Everything on one level that a body or an item can run into.

use leeway_plan::floor::Leaf;
use leeway_plan::geometry::Index;
use leeway_plan::{Aperture, Bounds, Floor, Id, Item, Plan, Rect};

pub struct Obstacles<'a> {
    pub plan: &'a Plan,
    pub floor: &'a Floor,
    pub items: Vec<(Id, &'a Item)>,
    doors: Vec<(&'a Aperture, Leaf)>,
    item_index: Index,
    door_index: Index,
}

impl<'a> Obstacles<'a> {
    pub fn new(plan: &'a Plan, floor: &'a Floor) -> Self {
        let items: Vec<(Id, &Item)> = plan.on_level(floor.level).collect();
        let doors: Vec<_> = floor.apertures.iter().filter_map(|door| Some((door, door.leaf()?))).collect();
        Self {
            plan,
            floor,
            item_index: Index::new(items.iter().map(|(_, item)| item.rect().bounds())),
            door_index: Index::new(
                doors.iter().map(|(door, leaf)| door.rect.bounds().join(leaf.sweep().bounds())),
            ),
            items,
            doors,
        }
    }

    pub fn items_near(&self, bounds: Bounds) -> impl Iterator<Item = (Id, &'a Item)> + '_ {
        self.item_index.pick(&self.items, bounds).copied()
    }

    /// The doors whose doorway or swing comes near.
    pub fn doors_near(&self, bounds: Bounds) -> impl Iterator<Item = (&'a Aperture, Leaf)> + '_ {
        self.door_index.pick(&self.doors, bounds).copied()
    }

    /// The boxes of the items that are in a person's way.
    pub fn blocking_boxes(&self, bounds: Bounds) -> impl Iterator<Item = Rect> + '_ {
        self.items_near(bounds).filter(|(_, item)| item.blocks()).flat_map(|(_, item)| item.footprint())
    }
}
