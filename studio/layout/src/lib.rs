//! Searches for places that work.

mod place;

pub use place::place_in_room;
