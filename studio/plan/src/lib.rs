//! The document: what a plan stores, how it changes, and the walls and rooms that follow from it.

#[macro_use]
pub mod words;

pub mod catalogue;
pub mod climb;
pub mod diff;
pub mod doubt;
pub mod draft;
pub mod edit;
pub mod entity;
pub mod file;
pub mod floor;
pub mod geometry;
pub mod home;
pub mod id;
pub mod invariants;
pub mod json;
pub mod locks;
pub mod lookup;
pub mod opening;
pub mod order;
pub mod plan;
pub mod prices;
pub mod profile;
pub mod refusal;
pub mod rulebook;
pub mod shape;
pub mod units;
pub mod wall;

pub use climb::Climb;
pub use diff::Diff;
pub use draft::Draft;
pub use entity::*;
pub use floor::{Aperture, Floor, Room};
pub use geometry::{Bounds, Convex, Point, Polygon, Rect, Vec2};
pub use home::Home;
pub use id::{Class, Id};
pub use opening::{DoorStyle, Opening, OpeningKind};
pub use order::Order;
pub use plan::Plan;
pub use profile::{Aid, Profile};
pub use refusal::{Code, Refusal};
pub use rulebook::{Caller, Note, Rule};
pub use shape::OwnKind;
pub use units::Units;
pub use wall::{Wall, WallKind};
