use super::Bounds;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// Finds the members of a list that lie near a place.
#[derive(Clone, Debug, Default)]
pub struct Index(RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>);

impl Index {
    pub fn new(members: impl IntoIterator<Item = Bounds>) -> Self {
        let entry = |(position, bounds): (usize, Bounds)| {
            GeomWithData::new(Rectangle::from_corners(bounds.min.into(), bounds.max.into()), position)
        };
        Self(RTree::bulk_load(members.into_iter().enumerate().map(entry).collect()))
    }

    /// Positions in the list, in no particular order.
    pub fn touching(&self, bounds: Bounds) -> impl Iterator<Item = usize> + '_ {
        let envelope = AABB::from_corners(bounds.min.into(), bounds.max.into());
        self.0.locate_in_envelope_intersecting(envelope).map(|entry| entry.data)
    }

    /// The members themselves, given the list that the index was made from.
    pub fn pick<'a, T>(&'a self, list: &'a [T], bounds: Bounds) -> impl Iterator<Item = &'a T> {
        self.touching(bounds).filter_map(|position| list.get(position))
    }
}
