use serde::{Deserialize, Serialize};

/// Something that a shop sells. Sizes are the assembled outer sizes, in millimetres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Product {
    pub sku: String,
    pub name: String,
    /// The Leeway item kind that it looks like. An unknown one is drawn as a box.
    #[serde(default)]
    pub kind: String,
    pub width: i32,
    pub depth: i32,
    pub height: i32,
    /// In whole units of `currency`, such as 249.5.
    pub price: f64,
    /// An ISO 4217 code.
    pub currency: String,
    /// `#rrggbb`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<String>,
}

/// Text on one line, neither empty nor longer than `most` characters.
pub(crate) fn check_text(field: &str, text: &str, most: usize) -> Result<(), String> {
    let fine = !text.trim().is_empty() && text.chars().count() <= most && !text.contains(char::is_control);
    fine.ok_or_else(|| format!("{field} must be 1 to {most} characters on one line"))
}

fn check_money(field: &str, amount: f64, currency: &str) -> Result<(), String> {
    if !(0.0..=1e9).contains(&amount) {
        return Err(format!("{field} must be from 0 to 1000000000"));
    }
    let is_code = currency.len() == 3 && currency.bytes().all(|letter| letter.is_ascii_uppercase());
    is_code.ok_or_else(|| "currency must be three capital letters".to_owned())
}

impl Product {
    /// Says what is wrong with a product that no real shop would sell.
    pub fn check(&self) -> Result<(), String> {
        check_text("sku", &self.sku, 64)?;
        check_text("name", &self.name, 100)?;
        if !self.kind.is_empty() {
            check_text("kind", &self.kind, 40)?;
        }
        // The least width and depth catch a shop that sends centimetres for small pieces or metres for any.
        for (field, size, least) in
            [("width", self.width, 10), ("depth", self.depth, 10), ("height", self.height, 1)]
        {
            if !(least..=20_000).contains(&size) {
                return Err(format!("{field} must be from {least} to 20000 mm, not {size}"));
            }
        }
        if self.colour.as_deref().is_some_and(|colour| rgb(colour).is_none()) {
            return Err("colour must be written #rrggbb".to_owned());
        }
        check_money("price", self.price, &self.currency)
    }

    /// The price of several, counted in hundredths so that sums are exact.
    pub fn cents(&self, quantity: u32) -> i64 {
        (self.price * 100.0).round() as i64 * i64::from(quantity)
    }
}

/// One row of a basket. It is all that a shop learns of a plan.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub sku: String,
    pub quantity: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub reference: String,
    pub total: f64,
    pub currency: String,
    /// True if no money is taken and nothing is sent.
    pub sample: bool,
}

impl Order {
    pub fn check(&self) -> Result<(), String> {
        check_text("reference", &self.reference, 64)?;
        check_money("total", self.total, &self.currency)
    }
}

/// "£1,249" or "CHF 19.50".
pub fn money(cents: i64, currency: &str) -> String {
    let mut whole = (cents / 100).to_string();
    for position in (1..whole.len()).rev().skip(2).step_by(3) {
        whole.insert(position, ',');
    }
    let fraction = if cents % 100 == 0 { String::new() } else { format!(".{:02}", cents % 100) };
    match currency {
        "GBP" => format!("£{whole}{fraction}"),
        "EUR" => format!("€{whole}{fraction}"),
        other => format!("{other} {whole}{fraction}"),
    }
}

/// The channels of `#rrggbb`.
pub fn rgb(colour: &str) -> Option<[u8; 3]> {
    let digits = colour.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'))?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn money_is_grouped_in_thousands() {
        assert_eq!(money(4900, "GBP"), "£49");
        assert_eq!(money(99_900, "GBP"), "£999");
        assert_eq!(money(124_905, "EUR"), "€1,249.05");
        assert_eq!(money(123_456_700, "CHF"), "CHF 1,234,567");
    }
}
