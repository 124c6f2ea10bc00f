#![cfg(test)]

use partner_shop::catalogue::search;
use partner_shop::till::Till;
use serde_json::json;
use shared_protocol::{Line, ShopError, ShopReply, ShopRequest};

fn ask(till: &mut Till, request: &ShopRequest) -> Result<ShopReply, ShopError> {
    request.read_reply(&till.answer(json!(request)).to_string())
}

#[test]
fn every_product_passes_the_studios_checks() {
    let reply = ask(&mut Till::default(), &ShopRequest::Search { query: String::new() });
    std::assert_matches!(reply, Ok(ShopReply::Products(products)) if products.len() >= 40);
}

#[test]
fn a_search_prefers_whole_words() {
    assert!(search("Beds").iter().all(|listing| listing.product.kind.ends_with("_bed")));
    assert_eq!(
        [search("beds").len(), search("ward").len(), search("bl-101").len(), search("zebra").len()],
        [5, 2, 1, 0]
    );
}

#[test]
fn an_order_is_refused_unless_its_total_is_the_shops_own() {
    let order = |total| ShopRequest::PlaceOrder {
        lines: vec![Line { sku: "BL-101".into(), quantity: 2 }],
        total,
        currency: "GBP".into(),
    };
    let mut till = Till::default();
    std::assert_matches!(ask(&mut till, &order(1700.0)), Err(ShopError::Refused(why)) if why.contains("£1,798"));
    std::assert_matches!(ask(&mut till, &order(1798.0)), Ok(ShopReply::Ordered(order)) if order.sample);
}
