//! Boards and tiles, as plain triangles: they stay sharp at any distance and need no texture.

use super::Model;
use super::joinery::PAINTED;
use super::light::Light;
use super::mesh::{Mesh, Paint};
use crate::{Colour, triangles};
use leeway_plan::{Convex, FloorFinish, Polygon, Rect, Room, RoomKind, Vec2};
use std::sync::Arc;

/// A larger room gets larger boards, so that a hall costs no more than this.
const MOST_BOARDS: f64 = 4000.0;

struct Pattern {
    colour: Colour,
    size: Vec2,
    /// How far each row is set along from the last, as a share of a board.
    stagger: f64,
    /// How much one board's light differs from the next.
    variety: f64,
    joint: f64,
}

pub fn finish(room: &Room) -> FloorFinish {
    room.finishes.floor.unwrap_or(match room.kind {
        Some(RoomKind::Bathroom | RoomKind::Wc | RoomKind::Utility) => FloorFinish::Tile,
        Some(RoomKind::Kitchen) => FloorFinish::Stone,
        Some(RoomKind::Balcony) => FloorFinish::Concrete,
        _ => FloorFinish::Oak,
    })
}

pub fn floor_colour(room: &Room) -> Colour {
    pattern(finish(room)).colour
}

fn pattern(finish: FloorFinish) -> Pattern {
    let tiles = |colour, side, variety| Pattern {
        colour,
        size: Vec2::splat(side),
        stagger: 0.0,
        variety,
        joint: 2.0,
    };
    let boards =
        |colour| Pattern { size: Vec2::new(1500.0, 160.0), stagger: 0.382, ..tiles(colour, 0.0, 0.17) };
    match finish {
        FloorFinish::Oak => boards([212, 180, 140]),
        FloorFinish::Walnut => boards([140, 102, 74]),
        FloorFinish::Ash => boards([230, 216, 192]),
        FloorFinish::Tile => tiles([176, 198, 202], 300.0, 0.07),
        FloorFinish::Stone => tiles([216, 209, 196], 450.0, 0.07),
        FloorFinish::Slate => tiles([104, 112, 118], 400.0, 0.2),
        FloorFinish::Terracotta => tiles([198, 128, 94], 250.0, 0.2),
        FloorFinish::Concrete => tiles([182, 180, 174], 900.0, 0.05),
        FloorFinish::Vinyl => Pattern { joint: 0.0, ..tiles([178, 192, 180], 400.0, 0.0) },
        FloorFinish::Carpet => Pattern { joint: 0.0, ..tiles([196, 186, 174], 90.0, 0.045) },
    }
}

/// From 0 to 1, and the same for the same board.
pub fn scatter(column: i32, row: i32) -> f64 {
    ((f64::from(column) * 12.9898 + f64::from(row) * 78.233).sin() * 43_758.545).fract().abs()
}

fn lay(mesh: &mut Mesh, shape: &Polygon, finish: FloorFinish, light: &Light) {
    let Pattern { colour, size, stagger, variety, joint } = pattern(finish);
    let size = size * (shape.area() / size.element_product() / MOST_BOARDS).sqrt().max(1.0);
    let frame = Rect { centre: shape.bounds().min, axis: shape.grain(), half: Vec2::ZERO };
    // The cells that an outline reaches along one axis, each with the stretch inside its joints.
    let cells = |outline: &Convex, axis: usize, shift: f64| {
        let extent = frame.extent_of(outline.0.iter().copied());
        let [first, last] =
            [extent.min, extent.max].map(|end| ((end[axis] - shift) / size[axis]).floor() as i32);
        (first..=last).map(move |cell| {
            (
                cell,
                [
                    f64::from(cell) * size[axis] + shift + joint,
                    f64::from(cell + 1) * size[axis] + shift - joint,
                ],
            )
        })
    };
    for triangle in triangles(shape).into_iter().filter_map(|corners| Convex::new(corners.to_vec())) {
        mesh.facing_up(&triangle.0, -4.0, Paint { light: 0.62, ..colour.into() });
        for (row, stretch) in cells(&triangle, 1, 0.0) {
            let Some(strip) = triangle.slice(frame.centre, frame.axis.perp(), stretch) else { continue };
            for (column, stretch) in cells(&strip, 0, (f64::from(row) * stagger).fract() * size.x) {
                if let Some(board) = strip.slice(frame.centre, frame.axis, stretch) {
                    let own = 1.0 - variety * scatter(column, row);
                    mesh.face(
                        glam::DVec3::Z,
                        board.0.iter().map(|corner| {
                            (corner.extend(0.0), Paint { light: own * light.at(*corner), ..colour.into() })
                        }),
                    );
                }
            }
        }
    }
}

/// A room's floor, less any stairwell.
#[derive(Clone, Debug, PartialEq)]
pub struct FloorPart {
    pub shapes: Vec<Polygon>,
    pub finish: FloorFinish,
    pub light: Arc<Light>,
    pub thickness: f64,
}

impl FloorPart {
    pub fn model(&self, origin: Vec2) -> Model {
        let mut model = Model::at(origin, None);
        for shape in &self.shapes {
            lay(&mut model.solid, shape, self.finish, &self.light);
            shape.rings.iter().for_each(|ring| {
                model.solid.sides(ring, [-self.thickness, 0.0].map(|z| (z, PAINTED.into())))
            });
        }
        model
    }
}

/// Seen only from inside, where it also keeps the sun to the windows.
pub fn ceiling(shapes: &[Polygon], height: f64, origin: Vec2) -> Model {
    let (mut model, paint) = (Model::at(origin, None), Paint { light: 1.5, ..PAINTED.into() });
    for shape in shapes {
        for triangle in triangles(shape).into_iter().filter_map(|corners| Convex::new(corners.to_vec())) {
            model.solid.facing_down(&triangle.0, height, paint);
            // The sun sees only faces that look at it. This roof stands clear, so that it shades the walls' tops too.
            model.solid.facing_up(&triangle.grown(45.0, 45.0).0, height + 40.0, paint);
        }
        let (lamp, axes) = (leeway_plan::geometry::vec(Room::middle(shape)), glam::DVec3::AXES);
        if shape.depth(lamp) > 500.0 {
            let glow = Paint { light: 2.2, ..[255, 246, 224].into() };
            model.solid.cylinder(
                lamp.extend(height - 30.0),
                [axes[0] * 170.0, axes[1] * 170.0, axes[2] * 30.0],
                glow,
            );
        }
    }
    model
}
