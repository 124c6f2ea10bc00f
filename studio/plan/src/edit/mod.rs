//! The edits that take more than setting a field.

pub mod anchors;
pub mod openings;
pub mod rooms;
pub mod trash;
pub mod walls;
