//! Questions about geometry: what touches what, what can be reached, and how a body moves.

pub mod contact;
pub mod grid;
pub mod obstacles;
pub mod route;
pub mod turning;
pub mod walk;

pub use obstacles::Obstacles;
