//! Stable sorts that share one compiled body. The standard library compiles its own again for each
//! closure, at about 5 kB a time, so that is kept for the few sorts that a check spends its time in.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

#[inline(never)]
fn arrange(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_unstable_by(|a, b| compare(*a, *b).then(a.cmp(b)));
    sources
}

/// Moves what was at `sources[place]` to `place`, a cycle at a time.
#[inline(never)]
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        while let source = std::mem::replace(&mut sources[place], place)
            && source != start
            && source != place
        {
            swap(place, source);
            place = source;
        }
    }
}

pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    /// The least first.
    fn order_by_number(&mut self, number: impl Fn(&T) -> f64) {
        self.order_by(|a, b| number(a).total_cmp(&number(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() > 1 {
            permute(arrange(self.len(), &|a, b| compare(&self[a], &self[b])), &mut |a, b| self.swap(a, b));
        }
    }
}

/// `collect` would bring a sort of its own.
pub fn map_of<K: Ord, V>(entries: impl IntoIterator<Item = (K, V)>) -> BTreeMap<K, V> {
    let mut map = BTreeMap::new();
    map.extend(entries);
    map
}

pub fn set_of<T: Ord>(members: impl IntoIterator<Item = T>) -> BTreeSet<T> {
    let mut set = BTreeSet::new();
    set.extend(members);
    set
}
