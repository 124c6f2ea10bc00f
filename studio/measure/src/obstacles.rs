//! Everything on one level that a body or an item can run into.

use leeway_plan::floor::Link;
use leeway_plan::geometry::Index;
use leeway_plan::{Aperture, Bounds, Floor, Id, Item, Plan, Rect};
use std::cell::OnceCell;

/// A box that overlaps more others than this lies in a heap.
const HEAP: usize = 32;

pub struct Obstacles<'a> {
    pub plan: &'a Plan,
    pub floor: &'a Floor,
    pub items: Vec<(Id, &'a Item)>,
    /// Ways that cannot be used, whatever their width.
    pub barred: Vec<(Id, Rect)>,
    /// Where trips start on a level that is come to by stair, ramp or lift.
    pub arrivals: Vec<leeway_plan::Vec2>,
    /// The stairs and ramps that can be gone on to, and whether their far end is shut.
    channels: Vec<(Id, bool)>,
    doors: Vec<&'a Aperture>,
    item_index: Index,
    door_index: Index,
    standing: OnceCell<(Vec<(Id, Rect)>, Index)>,
}

impl<'a> Obstacles<'a> {
    pub fn new(plan: &'a Plan, floor: &'a Floor) -> Self {
        let items: Vec<(Id, &Item)> = plan.items_at(floor.level).collect();
        let doors: Vec<_> = floor.apertures.iter().filter(|door| door.is_door()).collect();
        Self {
            plan,
            floor,
            item_index: Index::new(items.iter().map(|(_, item)| item.rect().bounds())),
            door_index: Index::new(doors.iter().map(|door| door.reach())),
            items,
            barred: Vec::new(),
            arrivals: Vec::new(),
            channels: Vec::new(),
            doors,
            standing: OnceCell::new(),
        }
    }

    pub fn barring(mut self, is_barred: impl Fn(&Link) -> bool) -> Self {
        let links = self.floor.links.iter().filter(|link| is_barred(link));
        self.barred = links.map(|link| (link.via, link.span.grown(1.0))).collect();
        self
    }

    /// For someone who is moved step by step, and changes level half way up. `body` is where they are now.
    pub fn taking(mut self, body: Option<Rect>, is_taken: impl Fn(&Item) -> bool) -> Self {
        let joining = self
            .items
            .iter()
            .filter(|(_, item)| item.to.is_some() && !item.flights().is_empty() && is_taken(item));
        let is_on = |item: &Item| body.is_some_and(|body| item.footprint().any(|rect| rect.touches(&body)));
        self.channels = joining.map(|(id, item)| (*id, !is_on(item))).collect();
        self
    }

    pub fn on_foot(plan: &'a Plan, floor: &'a Floor) -> Self {
        Self::new(plan, floor).taking(None, |_| true)
    }

    pub fn items_near(&self, bounds: Bounds) -> impl Iterator<Item = (Id, &'a Item)> + '_ {
        self.item_index.pick(&self.items, bounds).copied()
    }

    /// The doors whose doorway or swing comes near.
    pub fn doors_near(&self, bounds: Bounds) -> impl Iterator<Item = &'a Aperture> + '_ {
        self.door_index.pick(&self.doors, bounds).copied()
    }

    /// The boxes of the items that are in a person's way. The outline of a heap costs the square of its
    /// size to find, so heaps stand as one box round them all, which can only understate a width.
    pub fn standing(&self) -> &[(Id, Rect)] {
        &self.indexed_standing().0
    }

    pub fn standing_near(&self, bounds: Bounds) -> impl Iterator<Item = (Id, Rect)> + '_ {
        let (boxes, index) = self.indexed_standing();
        index.pick(boxes, bounds).copied()
    }

    pub fn blocking_boxes(&self, bounds: Bounds) -> impl Iterator<Item = Rect> + '_ {
        self.standing_near(bounds).map(|(_, rect)| rect)
    }

    fn indexed_standing(&self) -> &(Vec<(Id, Rect)>, Index) {
        self.standing.get_or_init(|| {
            let in_heap = |rect: &Rect| {
                let inner = rect.grown(-rect.half.min_element().min(2.0));
                let others = self.items_near(inner.bounds()).filter(|(_, item)| item.blocks());
                others.filter(|(_, item)| item.rect().touches(&inner)).nth(HEAP + 1).is_some()
            };
            let blocking = self.items.iter().filter(|(_, item)| item.blocks());
            let all = blocking.flat_map(|(id, item)| {
                let channel = self.channels.iter().find(|(channel, _)| channel == id);
                let mut sides = if channel.is_some() || crate::climbs::is_entered(self.floor, item) {
                    item.sides()
                } else {
                    Vec::new()
                };
                let far_end =
                    || if item.level == self.floor.level { item.head() } else { item.mouth(item.level) };
                sides.extend(channel.filter(|(_, is_shut)| *is_shut).map(|_| far_end().grown(5.0)));
                let whole = sides.is_empty().then(|| item.footprint()).into_iter().flatten();
                whole.chain(sides).map(|rect| (*id, rect))
            });
            let (heaped, mut boxes): (Vec<_>, Vec<_>) = all.partition(|(_, rect)| in_heap(rect));
            let heap = heaped.iter().map(|(_, rect)| rect.bounds()).fold(Bounds::EMPTY, Bounds::join);
            boxes.extend(heaped.first().map(|(id, _)| (*id, heap.rect())));
            let index = Index::new(boxes.iter().map(|(_, rect)| rect.bounds()));
            (boxes, index)
        })
    }
}
