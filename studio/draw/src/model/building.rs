//! Walls with their openings, standing on their floors.

use super::mesh::{Mesh, Paint};
use super::{Model, flooring, joinery};
use crate::{Colour, triangles};
use leeway_plan::floor::Piece;
use leeway_plan::{Floor, Plan, Vec2};

const PLASTER: Colour = [243, 238, 228];
const WALL_TOP: Colour = [58, 66, 72];
const SKIRTING_HEIGHT: f64 = 90.0;

/// Light falls off towards the floor and, less so, towards the ceiling.
const SHADING: [(f64, f64); 4] = [(0.0, 0.8), (0.25, 1.0), (0.85, 1.0), (1.0, 0.84)];

fn wall(mesh: &mut Mesh, piece: &Piece, ceiling: f64) {
    let (outline, [bottom, top]) = (&piece.outline.0, [piece.bottom, piece.top].map(f64::from));
    let paint_at = |z: f64| {
        let share = (z / ceiling).min(1.0);
        let between = |&[(from, low), (to, high)]: &[(f64, f64); 2]| {
            (share <= to).then(|| low + (high - low) * (share - from) / (to - from))
        };
        (z, Paint { light: SHADING.array_windows().find_map(between).unwrap_or(1.0), ..PLASTER.into() })
    };
    let bands = SHADING.iter().map(|(share, _)| share * ceiling).filter(|z| *z > bottom && *z < top);
    let stops: Vec<f64> = [bottom].into_iter().chain(bands).chain([top]).collect();
    stops.array_windows().for_each(|band: &[f64; 2]| mesh.sides(outline, band.map(paint_at)));
    let is_sill = piece.role == leeway_plan::floor::Role::Sill;
    // A little over the sides, or their edges would sparkle through where pieces meet.
    mesh.facing_up(
        &piece.outline.grown(1.0, 90.0).0,
        top + 1.0,
        if is_sill { joinery::PAINTED } else { WALL_TOP }.into(),
    );
    if piece.bottom > 0 {
        mesh.facing_down(outline, bottom, PLASTER.into());
    } else if top > SKIRTING_HEIGHT {
        mesh.prism(&piece.outline.grown(10.0, 90.0).0, [0.0, SKIRTING_HEIGHT], joinery::PAINTED.into());
    }
}

/// Everything of one level but its items and its ceiling.
pub fn building(plan: &Plan, floor: &Floor, origin: Vec2) -> Model {
    let mut model = Model { solid: Mesh::at(origin), sheer: Mesh::at(origin) };
    for room in &floor.rooms {
        flooring::lay(&mut model.solid, room);
    }
    for piece in floor.pieces.iter().filter(|piece| piece.top > piece.bottom) {
        wall(&mut model.solid, piece, plan.ceiling(floor.level).into());
    }
    for aperture in &floor.apertures {
        joinery::fit(&mut model, aperture);
    }
    model
}

/// Shown only from inside. Balconies are open to the sky.
pub fn ceiling(plan: &Plan, floor: &Floor, origin: Vec2) -> Mesh {
    let (mut mesh, height) = (Mesh::at(origin), f64::from(plan.ceiling(floor.level)));
    let covered = floor.rooms.iter().filter(|room| room.kind != Some(leeway_plan::RoomKind::Balcony));
    let paint = Paint { light: 1.3, ..joinery::PAINTED.into() };
    for triangle in covered.flat_map(|room| triangles(&room.shape)) {
        mesh.facing_down(&triangle, height, paint);
        // The sun sees only faces that look at it. This roof stands clear, so that it shades the walls' tops too.
        let Some(roof) = leeway_plan::Convex::new(triangle.to_vec()) else { continue };
        mesh.facing_up(&roof.grown(60.0, 45.0).0, height + 40.0, paint);
    }
    mesh
}
