//! The document: what a plan stores, how it changes, and the walls and rooms that follow from it.

pub mod catalogue;
pub mod diff;
pub mod draft;
pub mod edit;
pub mod entity;
pub mod file;
pub mod floor;
pub mod geometry;
pub mod home;
pub mod id;
pub mod invariants;
pub mod lookup;
pub mod plan;
pub mod refusal;
pub mod units;
pub mod words;

pub use diff::Diff;
pub use draft::Draft;
pub use entity::*;
pub use floor::{Aperture, Floor, Room};
pub use geometry::{Bounds, Convex, Point, Polygon, Rect, Vec2};
pub use home::Home;
pub use id::{Class, Id};
pub use plan::Plan;
pub use refusal::{Code, Refusal};
