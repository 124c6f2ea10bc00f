//! What Birchline sells.

use serde::Deserialize;
use shared_protocol::Product;
use std::sync::LazyLock;

pub const CURRENCY: &str = "GBP";

#[derive(Deserialize)]
pub struct Listing {
    #[serde(flatten)]
    pub product: Product,
    pub department: String,
    pub blurb: String,
}

pub static LISTINGS: LazyLock<Vec<Listing>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../products.json")).expect("the products are well formed")
});

pub fn find(sku: &str) -> Option<&'static Listing> {
    LISTINGS.iter().find(|listing| listing.product.sku.eq_ignore_ascii_case(sku))
}

/// Lower case and singular, so that "Beds" finds a bed.
fn stems(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| word.to_ascii_lowercase().trim_end_matches('s').to_owned())
}

/// The listings that have every word of the query. Whole words are tried before beginnings, so
/// that "bed" finds the beds and not every bedside table in the bedroom department.
pub fn search(query: &str) -> Vec<&'static Listing> {
    let wanted: Vec<String> = stems(query).collect();
    let matching = |is_it: fn(&str, &str) -> bool| {
        let has = |listing: &Listing, word: &str| {
            let Product { name, kind, sku, .. } = &listing.product;
            [name, kind, sku, &listing.department]
                .into_iter()
                .flat_map(|text| stems(text))
                .any(|own| is_it(&own, word))
        };
        LISTINGS.iter().filter(|listing| wanted.iter().all(|word| has(listing, word))).collect::<Vec<_>>()
    };
    Some(matching(|own, word| own == word))
        .filter(|found| !found.is_empty())
        .unwrap_or_else(|| matching(|own, word| own.contains(word)))
}
