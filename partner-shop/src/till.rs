//! The basket, the sample checkout, and the answers to the protocol's requests.

use crate::catalogue::{self, CURRENCY, Listing};
use serde_json::{Value, json};
use shared_protocol::{Line, Order, ShopRequest, money};

const MOST_OF_ONE: u32 = 10_000;

#[derive(Default)]
pub struct Till {
    basket: Vec<(&'static Listing, u32)>,
    orders: Vec<Order>,
}

fn priced(lines: &[Line]) -> Result<Vec<(&'static Listing, u32)>, String> {
    let price = |line: &Line| match catalogue::find(&line.sku) {
        Some(listing) if (1..=MOST_OF_ONE).contains(&line.quantity) => Ok((listing, line.quantity)),
        Some(_) => Err(format!("A quantity is from 1 to {MOST_OF_ONE}.")),
        None => Err(format!("Birchline does not sell {}.", line.sku)),
    };
    lines.iter().map(price).collect()
}

fn cents(rows: &[(&Listing, u32)]) -> i64 {
    rows.iter().map(|(listing, quantity)| listing.product.cents(*quantity)).sum()
}

impl Till {
    pub fn basket(&self) -> &[(&'static Listing, u32)] {
        &self.basket
    }

    pub fn lines(&self) -> Vec<Line> {
        self.basket
            .iter()
            .map(|(listing, quantity)| Line { sku: listing.product.sku.clone(), quantity: *quantity })
            .collect()
    }

    pub fn total_cents(&self) -> i64 {
        cents(&self.basket)
    }

    pub fn last_order(&self) -> Option<&Order> {
        self.orders.last()
    }

    /// Lines that Birchline does not sell are left out: a plan may hold another shop's pieces too.
    pub fn set_basket(&mut self, lines: &[Line]) {
        self.basket = lines.chunks(1).filter_map(|line| priced(line).ok()).flatten().collect();
    }

    pub fn add(&mut self, sku: &str, change: i32) {
        let mut lines = self.lines();
        match lines.iter_mut().find(|line| line.sku == sku) {
            Some(line) => line.quantity = line.quantity.saturating_add_signed(change).min(MOST_OF_ONE),
            None => lines.push(Line { sku: sku.to_owned(), quantity: 1 }),
        }
        self.set_basket(&lines);
    }

    pub fn order(&mut self, lines: &[Line], total: f64, currency: &str) -> Result<Order, String> {
        let due = cents(&priced(lines)?);
        if lines.is_empty() {
            return Err("The basket is empty.".to_owned());
        }
        if (due, CURRENCY) != ((total * 100.0).round() as i64, currency) {
            return Err(format!(
                "These pieces now cost {}. Place them again to take the new prices.",
                money(due, CURRENCY)
            ));
        }
        let reference = format!("SAMPLE-{:04}", self.orders.len() + 1);
        let order = Order { reference, total, currency: CURRENCY.to_owned(), sample: true };
        self.orders.push(order.clone());
        Ok(order)
    }

    /// Answers `{"tool": …, "args": …}`, whichever way it came.
    pub fn answer(&mut self, call: Value) -> Value {
        let products = |listings: Vec<&Listing>| json!({"ok": true, "products": listings.iter().map(|listing| &listing.product).collect::<Vec<_>>()});
        let answer =
            serde_json::from_value(call).map_err(|error| error.to_string()).and_then(
                |request| match request {
                    ShopRequest::Search { query } => Ok(products(catalogue::search(&query))),
                    ShopRequest::Lookup { skus } => {
                        let asked = |listing: &&Listing| {
                            skus.iter().any(|sku| sku.eq_ignore_ascii_case(&listing.product.sku))
                        };
                        Ok(products(catalogue::LISTINGS.iter().filter(asked).collect()))
                    }
                    ShopRequest::SetBasket { lines } => {
                        self.set_basket(&lines);
                        Ok(json!({"ok": true}))
                    }
                    ShopRequest::PlaceOrder { lines, total, currency } => {
                        self.order(&lines, total, &currency).map(|order| json!({"ok": true, "order": order}))
                    }
                },
            );
        answer.unwrap_or_else(|message| json!({"ok": false, "isError": true, "message": message}))
    }
}
