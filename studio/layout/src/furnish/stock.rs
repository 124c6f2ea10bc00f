//! Where pieces come from: the catalogue, or a shop's products.

use leeway_plan::{Id, Item};
use shared_protocol::Product;

/// A worktop that can be used from a chair.
const LOW_WORKTOP: i32 = 850;

#[derive(Clone, Copy)]
pub struct Stock<'a> {
    pub level: Id,
    pub shop: Option<&'a [Product]>,
    pub is_for_a_chair: bool,
    /// Take the smallest product of a kind, and not the cheapest.
    pub is_cramped: bool,
}

impl Stock<'_> {
    /// A `width` of 0 is the usual one. Nothing, if the shop does not sell it and it is no fixture.
    pub fn item(&self, kind: &str, width: i32) -> Option<Item> {
        let usual = Item::usual(kind, self.level);
        let Some(products) = self.shop.filter(|_| !usual.model().fitted) else {
            let is_low = self.is_for_a_chair && ["kitchen_counter", "kitchen_sink"].contains(&kind);
            let height = if is_low { LOW_WORKTOP } else { usual.height };
            return Some(Item { width: if width > 0 { width } else { usual.width }, height, ..usual });
        };
        let rank = |product: &&Product| {
            (
                i64::from(self.is_cramped) * i64::from(product.width) * i64::from(product.depth),
                product.cents(1),
            )
        };
        Some(usual.bought_as(products.iter().filter(|product| product.kind == kind).min_by_key(rank)?))
    }
}

pub fn cents(items: &[Item]) -> i64 {
    items.iter().filter_map(|item| item.product.as_ref()).map(|product| product.cents(1)).sum()
}
