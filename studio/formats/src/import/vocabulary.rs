//! Tells what a name means, by the words in `assets/vocabulary.json`. The first entry that has one of them wins.

use leeway_plan::{RoomKind, catalogue};
use serde::Deserialize;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Other,
    Furniture,
    Divider,
    Window,
    Door,
    Glass,
    Wall,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Door {
    Entrance,
    Garage,
    French,
    Sliding,
    Folding,
    Archway,
}

/// Each meaning with its words. A `*` at either end of one stands for any letters.
#[derive(Deserialize)]
struct Vocabulary {
    rooms: Vec<(RoomKind, String)>,
    items: Vec<(String, String)>,
    parts: Vec<(Part, String)>,
    doors: Vec<(Door, String)>,
}

static WORDS: LazyLock<Vocabulary> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../../assets/vocabulary.json"))
        .expect("the vocabulary is well formed")
});

fn meaning<'a, T>(table: &'a [(T, String)], name: &str) -> Option<&'a T> {
    let plain = |letter: char| match letter {
        'ä' | 'à' | 'á' | 'â' => 'a',
        'é' | 'è' | 'ê' => 'e',
        'ö' | 'ó' | 'ô' => 'o',
        'ü' | 'ú' => 'u',
        'ñ' => 'n',
        other => other,
    };
    let name: String =
        name.to_lowercase().chars().take(200).filter(|letter| *letter != '.').map(plain).collect();
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let is_said = |known: &str| {
        words.iter().any(|word| match (known.strip_prefix('*'), known.strip_suffix('*')) {
            (Some(end), _) => word.ends_with(end),
            (_, Some(start)) => word.starts_with(start),
            _ => *word == known,
        })
    };
    table.iter().find(|(_, known)| known.split(' ').any(is_said)).map(|(meaning, _)| meaning)
}

pub fn room(name: &str) -> Option<RoomKind> {
    meaning(&WORDS.rooms, name).copied()
}

pub fn item(name: &str) -> Option<&'static str> {
    let key = catalogue::key(name);
    let exact = catalogue::kinds().find(|kind| kind.kind == key || kind.name.eq_ignore_ascii_case(name));
    exact.map(|kind| &kind.kind).or_else(|| meaning(&WORDS.items, name)).map(String::as_str)
}

/// Of a layer or a block. What an external reference puts before its name does not count.
pub fn part(name: &str) -> Option<Part> {
    meaning(&WORDS.parts, name.rsplit(['$', '|']).next().unwrap_or(name)).copied()
}

pub fn door(name: &str) -> Option<Door> {
    meaning(&WORDS.doors, name).copied()
}
