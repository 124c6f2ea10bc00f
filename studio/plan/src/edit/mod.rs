//! The edits that take more than setting a field.

pub mod anchors;
pub mod arrange;
pub mod climbs;
pub mod openings;
pub mod rooms;
pub mod trash;
pub mod walls;
