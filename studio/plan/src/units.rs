//! Lengths as people type them.

const UNITS: [(&str, f64); 8] = [
    ("mm", 1.0),
    ("cm", 10.0),
    ("m", 1000.0),
    ("ft", 304.8),
    ("'", 304.8),
    ("in", 25.4),
    ("\"", 25.4),
    ("", 1.0),
];

/// `3200`, `3.2m`, `3,2 m`, `320cm` or `10' 6"` in millimetres, or a sentence that says why not.
pub fn parse_length(text: &str) -> Result<i32, String> {
    let text = text.trim().to_lowercase().replace(['’', '′'], "'").replace(['”', '″'], "\"");
    let unreadable =
        || format!("{} is not a length. Try 3200, 3.2 m or 10' 6\".", crate::words::quoted(&text));
    let (sign, mut rest) = text.strip_prefix('-').map_or((1.0, text.as_str()), |rest| (-1.0, rest));
    let (mut total, mut last_scale) = (0.0, f64::INFINITY);
    loop {
        let (digits, after) = rest.split_at(
            rest.find(|letter: char| !letter.is_ascii_digit() && !".,".contains(letter))
                .unwrap_or(rest.len()),
        );
        let number: f64 = digits.replace(',', ".").parse().map_err(|_| unreadable())?;
        let (unit, scale) = UNITS
            .into_iter()
            .find(|(unit, _)| after.trim_start().starts_with(unit))
            .ok_or_else(unreadable)?;
        // "3,200" is thousands to some and a decimal to others; only metres settle it.
        let decimals = digits.split_once(['.', ',']).map(|(_, decimals)| decimals.len());
        if (unit.is_empty() && decimals.is_some()) || (decimals == Some(3) && ["mm", "cm"].contains(&unit)) {
            return Err(format!(
                "{digits} could be read in more than one way. Write it as {digits} m, or in whole millimetres."
            ));
        }
        if last_scale.is_finite() && (unit.is_empty() || scale >= last_scale) {
            return Err(unreadable());
        }
        (total, last_scale, rest) =
            (total + number * scale, scale, after.trim_start()[unit.len()..].trim_start());
        if rest.is_empty() {
            return if total < 2e9 { Ok((sign * total).round() as i32) } else { Err(unreadable()) };
        }
    }
}
