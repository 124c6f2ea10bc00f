//! A 50 mm raster of one level, for pictures and areas. No error about a width depends on it.

mod distance;
mod raster;
mod reach;

pub use distance::squared_distances;
pub use raster::{CELL, Raster};
pub use reach::Grid;
