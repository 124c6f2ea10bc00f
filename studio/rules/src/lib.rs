//! Turns measurements into findings, and findings into a verdict.

mod checks;
mod finding;
mod pack;
mod reachable;
mod report;

pub use finding::{Finding, Fix, Severity};
pub use pack::Pack;
pub use reachable::{reachable_cells, reachable_percent};
pub use report::{NOT_CHECKED, Report, Verdict};
