//! Small helpers for the sentences that Leeway says.

use crate::Point;
use serde::Serialize;

/// "1 wall", "3 walls".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Somebody else's text, shortened so that it cannot flood a message, and with nothing that a terminal would obey.
pub fn shortened(text: &str, most: usize) -> String {
    let mut letters = text.chars().map(|letter| if letter.is_control() { '\u{fffd}' } else { letter });
    let kept: String = letters.by_ref().take(most).collect();
    if letters.next().is_some() { kept + "…" } else { kept }
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text, 80))
}

pub fn place([x, y]: Point) -> String {
    format!("[{x}, {y}]")
}

/// Milliseconds since 1970 as "2027-01-02T14:05:09Z".
pub fn instant(milliseconds: u64) -> String {
    let time = i64::try_from(milliseconds / 1000)
        .ok()
        .and_then(|seconds| jiff::Timestamp::from_second(seconds).ok());
    time.unwrap_or_default().to_string()
}

/// Up to `most` entries with commas, then how many were left out.
pub fn listed(entries: impl IntoIterator<Item = impl AsRef<str>>, most: usize) -> String {
    let mut entries = entries.into_iter();
    let shown: Vec<String> = entries.by_ref().take(most).map(|entry| entry.as_ref().to_owned()).collect();
    match entries.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The word that a plain enum value has in files and tool calls.
pub fn word(value: impl Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().to_owned()
}

/// "living_room" as "Living room".
pub fn title(word: &str) -> String {
    let mut letters = word.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn same_name(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

/// "Did you mean …? " for the option that most resembles `wrong`, or nothing.
pub fn did_you_mean<'a>(wrong: &str, options: impl IntoIterator<Item = &'a str>) -> String {
    let wrong = shortened(wrong, 80).to_lowercase();
    let likeness = |option: &str| {
        let option = option.to_lowercase();
        let within = wrong.len() > 2 && (option.contains(&wrong) || wrong.contains(&option));
        strsim::jaro_winkler(&wrong, &option).max(if within { 0.85 } else { 0.0 })
    };
    let scored = options.into_iter().map(|option| (likeness(option), option));
    scored
        .filter(|(likeness, _)| *likeness > 0.8)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map_or_default(|(_, option)| format!("Did you mean {}? ", quoted(option)))
}

/// A closed set of words, as they appear in files and tool calls.
macro_rules! words {
    ($(#[$about:meta])* $name:ident: $first:ident $(, $other:ident)*) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        #[schemars(description = "")]
        pub enum $name { #[default] $first $(, $other)* }

        impl $name {
            pub const ALL: &[Self] = &[Self::$first $(, Self::$other)*];
        }
    };
}
