//! Which open doors a trip could run into.

use crate::pools::pools;
use leeway_plan::Order;
use leeway_plan::{Floor, Id, Vec2};
use rustc_hash::FxHashSet;

/// How one trip wants the doors set.
pub struct Wish {
    pub trip: usize,
    pub open: Vec<Id>,
    pub shut: Vec<Id>,
}

/// Takes out wishes that one setting of the doors can grant, and gives the doors that it shuts.
pub fn together(waiting: &mut Vec<Wish>) -> (FxHashSet<Id>, Vec<Wish>) {
    let (mut open, mut shut) = (FxHashSet::<Id>::default(), FxHashSet::<Id>::default());
    let agrees = |wish: &mut Wish| {
        let clashes = wish.open.iter().any(|door| shut.contains(door))
            || wish.shut.iter().any(|door| open.contains(door));
        if !clashes {
            open.extend(&wish.open);
            shut.extend(&wish.shut);
        }
        !clashes
    };
    let granted = waiting.extract_if(.., agrees).collect();
    (shut, granted)
}

pub struct Leaves<'a> {
    floor: &'a Floor,
    /// For each room, the number of its pool. Outside is 0.
    pool_of: Vec<usize>,
    /// For each pool, the doors that swing into it.
    swinging: Vec<Vec<Id>>,
}

impl<'a> Leaves<'a> {
    pub fn new(floor: &'a Floor) -> Self {
        let (pools, mut pool_of) = (pools(floor), vec![0; floor.rooms.len()]);
        for (pool, number) in pools.iter().zip(1..) {
            pool.rooms.iter().for_each(|room| pool_of[*room] = number);
        }
        let mut swinging = vec![Vec::new(); pools.len() + 1];
        for door in floor.apertures.iter().filter(|way| way.is_door()) {
            swinging[floor.room_beside(door, door.opening.swing).map_or(0, |room| pool_of[room])]
                .push(door.id);
        }
        Self { floor, pool_of, swinging }
    }

    /// In order, the doors that swing into the spaces that a trip crosses and that it does not pass.
    pub fn in_the_way(&self, ends: &[Vec2], passed: &[Id]) -> Vec<Id> {
        let beside = passed
            .iter()
            .filter_map(|id| self.floor.aperture(*id))
            .flat_map(|way| self.floor.rooms_beside(way));
        let crossed = beside.chain(ends.iter().map(|end| self.floor.room_position(*end)));
        let near = crossed.flat_map(|room| &self.swinging[room.map_or(0, |room| self.pool_of[room])]);
        let mut doors: Vec<Id> = near.copied().filter(|door| !passed.contains(door)).collect();
        doors.order();
        doors.dedup();
        doors
    }
}
