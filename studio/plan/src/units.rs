//! Lengths as people type and read them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const INCH: f64 = 25.4;
const FOOT: f64 = 304.8;
/// Where one word starts another, the longer comes first.
const UNITS: [(&str, f64); 14] = [
    ("mm", 1.0),
    ("cm", 10.0),
    ("metres", 1000.0),
    ("meters", 1000.0),
    ("m", 1000.0),
    ("feet", FOOT),
    ("foot", FOOT),
    ("ft", FOOT),
    ("inches", INCH),
    ("inch", INCH),
    ("in", INCH),
    ("''", INCH),
    ("\"", INCH),
    ("'", FOOT),
];

words! {
    /// What the person reads. Plans and tools always hold millimetres.
    Units: Metric, Imperial
}

/// The number at the start of some text, such as `3,2`, `6 1/2` or `3/4`: its first digits, its value, and the rest.
fn number(text: &str) -> Option<(&str, f64, &str)> {
    let digits_of = |text: &'_ str| {
        text.find(|letter: char| !letter.is_ascii_digit() && !".,".contains(letter)).unwrap_or(text.len())
    };
    let (digits, rest) = text.split_at(digits_of(text));
    let value: f64 = digits.replace(',', ".").parse().ok()?;
    if let Some(below) = rest.strip_prefix('/') {
        let (divisor, rest) = below.split_at(digits_of(below));
        return Some((digits, value / divisor.parse::<f64>().ok().filter(|divisor| *divisor > value)?, rest));
    }
    let next = rest.trim_start_matches([' ', '-']);
    let fraction = next[digits_of(next)..].starts_with('/').then(|| number(next)).flatten();
    Some(fraction.map_or((digits, value, rest), |(_, part, rest)| (digits, value + part, rest)))
}

impl Units {
    /// `3200`, `3.2m`, `3,2 m`, `320cm` or `10' 6 1/2"` in millimetres, or a sentence that says why not.
    pub fn parse(self, text: &str) -> Result<i32, String> {
        let typed = text.trim();
        let unreadable =
            || format!("{} is not a length. Try 3200, 3.2 m or 10' 6\".", crate::words::quoted(typed));
        let plain = |letter: char| match letter {
            '’' | '′' | '‘' => "'".to_owned(),
            '”' | '″' | '“' => "\"".to_owned(),
            '½' => " 1/2".to_owned(),
            '¼' => " 1/4".to_owned(),
            '¾' => " 3/4".to_owned(),
            '−' => "-".to_owned(),
            other if other.is_whitespace() => " ".to_owned(),
            other => other.to_lowercase().collect(),
        };
        let text: String = typed.chars().take(61).map(plain).collect();
        let (sign, mut rest) = text.strip_prefix('-').map_or((1.0, text.trim_start()), |rest| (-1.0, rest));
        let (mut total, mut last_scale) = (0.0, f64::INFINITY);
        while typed.len() <= 60 {
            let (digits, value, after) = number(rest).ok_or_else(unreadable)?;
            let after = after.trim_start();
            // "3,200" is thousands to some and a decimal to others; only metres settle it.
            let decimals = digits.split_once(['.', ',']).map(|(_, decimals)| decimals.len());
            let ambiguous = |ways: String| {
                Err(format!("{digits} could be read in more than one way. Write it as {ways}."))
            };
            let (unit, scale) = match UNITS.into_iter().find(|(unit, _)| after.starts_with(unit)) {
                Some((_, ..=10.0)) if decimals == Some(3) => {
                    return ambiguous(format!("{digits} m, or in whole millimetres"));
                }
                Some((_, ..1000.0)) if decimals == Some(3) && digits.contains(',') => {
                    return ambiguous("a number with no comma".to_owned());
                }
                Some(unit) => unit,
                None if !after.is_empty() => break,
                None if last_scale == FOOT => ("", INCH),
                None if last_scale.is_finite() => break,
                None if self == Self::Imperial && value != 0.0 => {
                    return ambiguous(format!("{digits}' or {digits}\""));
                }
                None if decimals.is_some() || value.fract() != 0.0 => {
                    return ambiguous(format!("{digits} m, or in whole millimetres"));
                }
                None => ("", 1.0),
            };
            let mixes_systems =
                last_scale.is_finite() && (scale.fract() == 0.0) != (last_scale.fract() == 0.0);
            if scale >= last_scale || mixes_systems || total + value * scale > 2e9 {
                break;
            }
            (total, last_scale, rest) =
                (total + value * scale, scale, after[unit.len()..].trim_start_matches([' ', '-']));
            if rest.is_empty() {
                return Ok((sign * total).round() as i32);
            }
        }
        Err(unreadable())
    }

    /// Without "mm". Inches go to a sixteenth, so that what was typed comes back as it was.
    pub fn figure(self, millimetres: f64) -> String {
        if self == Self::Metric {
            return format!("{:.0}", millimetres.round() + 0.0);
        }
        let sixteenths = (millimetres.abs() / INCH * 16.0).round() as u64;
        // Doors and chairs are spoken of in inches.
        let feet = if sixteenths < 48 * 16 { 0 } else { sixteenths / (12 * 16) };
        let (inches, part) = (sixteenths / 16 - 12 * feet, sixteenths % 16);
        let shift = part.trailing_zeros().min(4);
        let part = if part == 0 { String::new() } else { format!(" {}/{}", part >> shift, 16 >> shift) };
        let feet = if feet == 0 { String::new() } else { format!("{feet}' ") };
        format!("{}{feet}{inches}{part}\"", if millimetres < -0.8 { "-" } else { "" })
    }

    /// What follows a [`Self::figure`].
    pub fn suffix(self) -> &'static str {
        if self == Self::Metric { "mm" } else { "" }
    }

    pub fn area(self, square_metres: f64) -> String {
        match self {
            Self::Metric => format!("{square_metres:.1} m²"),
            Self::Imperial => format!("{:.0} ft²", square_metres * 1e6 / FOOT / FOOT),
        }
    }

    /// One of Leeway's sentences, with its lengths and areas in these units.
    pub fn reword(self, sentence: &str) -> String {
        if self == Self::Metric {
            return sentence.to_owned();
        }
        let (mut words, mut reworded): (Vec<&str>, Vec<String>) = (sentence.split(' ').collect(), Vec::new());
        // Backwards, because "760 × 1220 mm" names its unit only at the end.
        let mut unit: Option<(f64, &str)> = None;
        while let Some(word) = words.pop() {
            let digits = word.trim_start_matches('(');
            match (unit.take(), digits.parse::<f64>().ok().filter(|value| value.is_finite())) {
                (Some((scale, tail)), Some(value)) => {
                    let figure = if scale == 0.0 { self.area(value) } else { self.figure(value * scale) };
                    if reworded.last().is_some_and(|last| last != "×") {
                        reworded.pop();
                    }
                    reworded.push(format!("{}{figure}{tail}", &word[..word.len() - digits.len()]));
                    if words.pop_if(|word| *word == "×").is_some() {
                        reworded.push("×".to_owned());
                        unit = Some((scale, ""));
                    }
                }
                _ => {
                    let bare = word.trim_end_matches(['.', ',', ':', ';', ')']);
                    let scale =
                        [("mm", 1.0), ("m", 1000.0), ("m²", 0.0)].into_iter().find(|(name, _)| *name == bare);
                    unit = scale.map(|(_, scale)| (scale, &word[bare.len()..]));
                    reworded.push(word.to_owned());
                }
            }
        }
        reworded.reverse();
        reworded.join(" ")
    }
}

/// Degrees, with or without their sign.
pub fn parse_angle(text: &str) -> Result<f64, String> {
    let number = text.trim().trim_end_matches('°').replace(',', ".").parse::<f64>();
    number
        .ok()
        .filter(|degrees| degrees.is_finite())
        .ok_or("Give the angle in degrees, such as 90.".to_owned())
}
