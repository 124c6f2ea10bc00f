//! The tools. Each is one place: its argument type, whose comments become the schema, its
//! description and its handler.

pub mod arranging;
pub mod batch;
pub mod checking;
pub mod explaining;
pub mod history;
pub mod items;
pub mod laying_out;
pub mod levels;
pub mod marking;
pub mod measuring;
pub mod openings;
pub mod pointing;
pub mod profile;
pub mod reading;
pub mod record;
pub mod repairing;
pub mod riding;
pub mod rooms;
pub mod rulebook;
pub mod selection;
pub mod sharing;
pub mod shop;
pub mod source;
pub mod templates;
pub mod tracing;
pub mod trash;
pub mod walls;

/// Replaces each field for which the arguments give a value.
macro_rules! update {
    ($entity:ident from $args:ident: $($field:ident),+) => {
        $(if let Some(value) = $args.$field {
            $entity.$field = value;
        })+
    };
}
use update;

fn trimmed(name: Option<String>, otherwise: String) -> String {
    name.map_or(otherwise, |name| name.trim().to_owned())
}

#[derive(Clone, Copy, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Compass {
    North,
    East,
    South,
    West,
}

impl Compass {
    fn direction(self) -> leeway_plan::Vec2 {
        use leeway_plan::Vec2;
        [Vec2::Y, Vec2::X, Vec2::NEG_Y, Vec2::NEG_X][self as usize]
    }
}
