//! The editor and the walkthrough without a window: pointer and keys go in, tool calls and positions come out.

mod camera;
mod dimensions;
mod dragging;
mod drawing;
mod entry;
mod gesture;
mod pick;
mod ray;
mod snap;
pub mod tour;

pub use camera::Camera;
pub use dimensions::Dimension;
pub use entry::Entry;
pub use gesture::{Action, Editor, Scene, Tool};
pub use pick::{Grip, handles};
pub use ray::Ray;
pub use snap::Snapped;
