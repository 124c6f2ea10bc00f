//! The 2D editor without a window: pointer events go in, tool calls come out.

mod camera;
mod gesture;
mod pick;
mod snap;

pub use camera::Camera;
pub use gesture::{Action, Editor, Scene, Tool};
pub use pick::{Grip, handles};
pub use snap::Snapped;
