//! The plan in three dimensions.

mod climbs;
mod flooring;
mod furniture;
mod joinery;
mod light;
mod mesh;
mod outdoors;
mod parts;
mod walls;

pub use flooring::{finish as floor_finish, floor_colour};
pub use furniture::item_model;
pub use joinery::leaf_poses;
pub use mesh::{Mesh, Paint};
pub use outdoors::sky;
pub use parts::{CUT_HEIGHT, Part, Placed, Role, building, furniture};
pub use walls::finish as wall_finish;

/// Meshes by how they are lit.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub solid: Mesh,
    /// Unlit and see-through: glass, and the soft shade where things meet the floor.
    pub sheer: Mesh,
}

impl Model {
    fn at(origin: leeway_plan::Vec2, cut: Option<f64>) -> Self {
        let mesh = Mesh { cut, ..Mesh::at(origin) };
        Self { solid: mesh.clone(), sheer: mesh }
    }
}
