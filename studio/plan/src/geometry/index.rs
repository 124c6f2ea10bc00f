use super::{Bounds, Vec2};
use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

/// Finds the members of a list that lie near a place.
#[derive(Clone, Debug, Default)]
pub struct Index(Option<StaticAABB2DIndex<f64>>);

impl Index {
    pub fn new(members: impl IntoIterator<Item = Bounds>) -> Self {
        Self::of(&Vec::from_iter(members))
    }

    fn of(members: &[Bounds]) -> Self {
        let mut builder = StaticAABB2DIndexBuilder::new_with_node_size(members.len(), 8);
        for Bounds { min, max } in members {
            // The library wants finite corners, in order.
            let [min, max] =
                [min.min(*max), min.max(*max)].map(|at| at.max(Vec2::splat(-1e15)).min(Vec2::splat(1e15)));
            builder.add(min.x, min.y, max.x, max.y);
        }
        Self(Some(builder.build().expect("as many boxes were added as were announced")))
    }

    /// Positions in the list, in no particular order.
    pub fn touching(&self, Bounds { min, max }: Bounds) -> impl Iterator<Item = usize> + '_ {
        let [min, max] = [min.min(max), min.max(max)];
        self.0.iter().flat_map(move |index| index.query_iter(min.x, min.y, max.x, max.y))
    }

    /// The members themselves, given the list that the index was made from.
    pub fn pick<'a, T>(&'a self, list: &'a [T], bounds: Bounds) -> impl Iterator<Item = &'a T> {
        self.touching(bounds).filter_map(|position| list.get(position))
    }
}
