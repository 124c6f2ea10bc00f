//! Turns measurements into findings, and findings into a verdict.

mod checks;
mod finding;
mod pack;
mod report;

pub use finding::{Finding, Fix, Severity};
pub use pack::Pack;
pub use report::{NOT_CHECKED, Report, Verdict};
