//! Questions about geometry: what touches what, what can be reached, and how a body moves.

pub mod chair;
pub mod climbs;
pub mod contact;
pub mod doors;
pub mod fit;
pub mod grid;
pub mod obstacles;
pub mod pools;
pub mod route;
pub mod turning;
pub mod walk;
pub mod zone;

pub use obstacles::Obstacles;
