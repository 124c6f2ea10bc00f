//! Boards and tiles, as plain triangles: they stay sharp at any distance and need no texture.

use super::mesh::{Mesh, Paint};
use crate::{Colour, triangles};
use leeway_plan::{Convex, Rect, Room, RoomKind, Vec2};

/// A larger room gets larger boards, so that a hall costs no more than this.
const MOST_BOARDS: f64 = 4000.0;

struct Pattern {
    colour: Colour,
    size: Vec2,
    /// How far each row is set along from the last, as a share of a board.
    stagger: f64,
    /// How much one board's light differs from the next.
    variety: f64,
}

fn pattern(kind: Option<RoomKind>) -> Pattern {
    let tiles = |colour, side| Pattern { colour, size: Vec2::splat(side), stagger: 0.0, variety: 0.07 };
    match kind {
        Some(RoomKind::Bathroom | RoomKind::Wc | RoomKind::Utility) => tiles([190, 206, 208], 300.0),
        Some(RoomKind::Kitchen) => tiles([216, 209, 196], 450.0),
        Some(RoomKind::Balcony) => tiles([176, 174, 168], 400.0),
        _ => {
            Pattern { colour: [212, 180, 140], size: Vec2::new(1500.0, 160.0), stagger: 0.382, variety: 0.17 }
        }
    }
}

/// From 0 to 1, and the same for the same board.
fn scatter(column: i32, row: i32) -> f64 {
    ((f64::from(column) * 12.9898 + f64::from(row) * 78.233).sin() * 43_758.545).fract().abs()
}

pub fn lay(mesh: &mut Mesh, room: &Room) {
    const JOINT: f64 = 2.0;
    let Pattern { colour, size, stagger, variety } = pattern(room.kind);
    let size = size * (room.shape.area() / size.element_product() / MOST_BOARDS).sqrt().max(1.0);
    let frame = Rect { centre: room.shape.bounds().min, axis: room.shape.grain(), half: Vec2::ZERO };
    // The cells that an outline reaches along one axis, each with the stretch inside its joints.
    let cells = |outline: &Convex, axis: usize, shift: f64| {
        let extent = frame.extent_of(outline.0.iter().copied());
        let [first, last] =
            [extent.min, extent.max].map(|end| ((end[axis] - shift) / size[axis]).floor() as i32);
        (first..=last).map(move |cell| {
            (
                cell,
                [
                    f64::from(cell) * size[axis] + shift + JOINT,
                    f64::from(cell + 1) * size[axis] + shift - JOINT,
                ],
            )
        })
    };
    for triangle in triangles(&room.shape).into_iter().filter_map(|corners| Convex::new(corners.to_vec())) {
        mesh.facing_up(&triangle.0, -4.0, Paint { light: 0.62, ..colour.into() });
        for (row, stretch) in cells(&triangle, 1, 0.0) {
            let Some(strip) = triangle.slice(frame.centre, frame.axis.perp(), stretch) else { continue };
            for (column, stretch) in cells(&strip, 0, (f64::from(row) * stagger).fract() * size.x) {
                if let Some(board) = strip.slice(frame.centre, frame.axis, stretch) {
                    mesh.facing_up(
                        &board.0,
                        0.0,
                        Paint { light: 1.0 - variety * scatter(column, row), ..colour.into() },
                    );
                }
            }
        }
    }
}
