//! Searches, with the checker as their judge: places, repairs, furnished rooms, whole homes and seated halls.

mod carry;
mod companions;
mod fix;
mod furnish;
mod generate;
mod moves;
mod place;
mod repair;
mod search;
mod seating;

pub use carry::{Carry, carry};
pub use fix::Fixer;
pub use furnish::Furnish;
pub use generate::Brief;
pub use place::{place_in_room, places};
pub use repair::{Remedies, Remedy, Repair, Step};
pub use search::{Bench, Impossible, Proposal};
pub use seating::{Seating, Style, rounds};
