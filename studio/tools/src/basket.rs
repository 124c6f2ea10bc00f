//! The basket is not stored: it is the products that stand in the plan.

use leeway_plan::{Item, Plan};
use shared_protocol::{Line, Product, money};
use std::collections::BTreeMap;

pub struct Row<'a> {
    pub product: &'a Product,
    pub quantity: u32,
}

pub struct Basket<'a> {
    /// In order of SKU.
    pub rows: Vec<Row<'a>>,
}

impl<'a> Basket<'a> {
    pub fn of(plan: &'a Plan) -> Self {
        let mut rows: BTreeMap<&str, Row> = BTreeMap::new();
        for product in plan.all::<Item>().filter_map(|(_, item)| item.product.as_ref()) {
            // The newest copy has the shop's latest price.
            let quantity = rows.get(product.sku.as_str()).map_or(0, |row| row.quantity) + 1;
            rows.insert(&product.sku, Row { product, quantity });
        }
        Self { rows: rows.into_values().collect() }
    }

    pub fn lines(&self) -> Vec<Line> {
        self.rows.iter().map(|row| Line { sku: row.product.sku.clone(), quantity: row.quantity }).collect()
    }

    pub fn pieces(&self) -> usize {
        self.rows.iter().map(|row| row.quantity as usize).sum()
    }

    /// In hundredths, for each currency. One shop has one.
    pub fn totals(&self) -> BTreeMap<&'a str, i64> {
        let mut totals = BTreeMap::new();
        for row in &self.rows {
            *totals.entry(row.product.currency.as_str()).or_default() += row.product.cents(row.quantity);
        }
        totals
    }

    /// "3 pieces, £1,249".
    pub fn summary(&self) -> String {
        let totals: Vec<String> =
            self.totals().iter().map(|(currency, cents)| money(*cents, currency)).collect();
        match self.pieces() {
            0 => "nothing yet".to_owned(),
            pieces => format!("{}, {}", leeway_plan::words::count(pieces, "piece"), totals.join(" and ")),
        }
    }
}
