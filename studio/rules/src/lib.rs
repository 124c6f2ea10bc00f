//! Turns measurements into findings, an aid's trips into answers, and both into a verdict.

mod breach;
mod checks;
pub mod climbs;
mod finding;
mod judge;
mod missing;
mod pack;
mod reachable;
mod report;
pub mod rule;
pub mod trial;
pub mod venue;

pub use breach::Breach;
pub use checks::{SOUNDNESS_RULES, lifted, place_between, rulebook};
pub use finding::{Finding, Fix, Needs, Severity, TOO_CLOSE};
pub use missing::Missing;
pub use pack::{Pack, title};
pub use reachable::{reachable_cells, reachable_percent};
pub use report::{Report, Verdict};
pub use trial::Trial;
