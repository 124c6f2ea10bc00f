//! Reads other programs' plans, and writes drawings, models and the report. It does no input or output.

pub mod export;
pub mod import;
mod paper;

/// Hears how much of a job is done, from 0 to 1.
pub type Progress<'a> = &'a dyn Fn(f64);
