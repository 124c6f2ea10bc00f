//! A 50 mm raster of one level, for pictures, areas and a hall's ways out. No error about a home depends on it.

mod distance;
mod egress;
mod raster;
mod reach;

pub use distance::squared_distances;
pub use egress::Egress;
pub use raster::{CELL, Raster};
pub use reach::Grid;
