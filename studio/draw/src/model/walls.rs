//! One wall with its openings, each face in the finish of the room that it looks into.

use super::light::{CORNER, Light};
use super::mesh::Paint;
use super::{Model, flooring, joinery};
use crate::Colour;
use leeway_plan::floor::{Piece, Role};
use leeway_plan::geometry::edges;
use leeway_plan::{Aperture, Bounds, Floor, Rect, Room, RoomKind, Vec2, WallFinish};
use std::sync::Arc;

pub const RENDER: Colour = [240, 236, 228];
const WALL_TOP: Colour = [58, 66, 72];
const SKIRTING_HEIGHT: f64 = 90.0;
/// Light falls off towards the floor and, less so, towards the ceiling.
const SHADING: [(f64, f64); 4] = [(0.0, 0.84), (0.22, 1.0), (0.84, 1.0), (1.0, 0.84)];
const MOST_TILES: f64 = 1500.0;

/// A stretch of one side of a piece, with the outside on its right.
#[derive(Clone, Debug, PartialEq)]
struct Face {
    ends: [Vec2; 2],
    rise: [f64; 2],
    room: Option<(WallFinish, Arc<Light>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WallPart {
    pieces: Vec<Piece>,
    faces: Vec<Face>,
    apertures: Vec<Aperture>,
    ceiling: f64,
    /// How far it goes on down, past the floor's thickness.
    footing: f64,
}

pub fn finish(room: &Room) -> WallFinish {
    room.finishes.walls.unwrap_or(match room.kind {
        Some(RoomKind::Bathroom | RoomKind::Wc) => WallFinish::Tile,
        Some(RoomKind::Kitchen) => WallFinish::White,
        _ => WallFinish::Linen,
    })
}

/// Its colour and, if it is laid in courses, their unit's size and stagger.
fn looks(finish: WallFinish) -> (Colour, Option<(Vec2, f64)>) {
    match finish {
        WallFinish::Linen => ([244, 238, 226], None),
        WallFinish::White => ([250, 249, 246], None),
        WallFinish::Sage => ([184, 200, 180], None),
        WallFinish::Sky => ([190, 210, 222], None),
        WallFinish::Sand => ([232, 212, 176], None),
        WallFinish::Clay => ([214, 160, 134], None),
        WallFinish::Dusk => ([96, 116, 130], None),
        WallFinish::Tile => ([228, 238, 238], Some((Vec2::new(500.0, 250.0), 0.0))),
        WallFinish::Brick => ([182, 112, 86], Some((Vec2::new(225.0, 75.0), 0.5))),
    }
}

impl WallPart {
    /// `lights` has one for each of the floor's rooms.
    pub fn new(
        floor: &Floor,
        lights: &[Arc<Light>],
        pieces: Vec<Piece>,
        apertures: Vec<Aperture>,
        [footing, ceiling]: [f64; 2],
    ) -> Self {
        let mut faces = Vec::new();
        for (piece, (a, b)) in
            pieces.iter().flat_map(|piece| edges(&piece.outline.0).map(move |side| (piece, side)))
        {
            let side = Rect::along(a, b, 0.0);
            let corners = floor
                .rooms_near(Bounds::of([a, b]).grown(5.0))
                .flat_map(|room| room.shape.rings.iter().flatten());
            let on_it = corners
                .map(|corner| side.local_from_plan(*corner))
                .filter(|corner| corner.y.abs() < 2.0 && corner.x.abs() < side.half.x - 2.0);
            let mut stops: Vec<f64> =
                on_it.map(|corner| corner.x).chain([-side.half.x, side.half.x]).collect();
            stops.sort_by(f64::total_cmp);
            stops.dedup_by(|a, b| *a - *b < 0.5);
            for &[from, to] in stops.array_windows() {
                let room =
                    floor.room_position(side.plan_from_local(Vec2::new(f64::midpoint(from, to), -4.0)));
                faces.push(Face {
                    ends: [from, to].map(|along| side.plan_from_local(Vec2::X * along)),
                    rise: [piece.bottom, piece.top].map(f64::from),
                    room: room.map(|room| (finish(&floor.rooms[room]), lights[room].clone())),
                });
            }
        }
        Self { pieces, faces, apertures, ceiling, footing }
    }

    /// The directions in which it has a room.
    pub fn rooms_towards(&self) -> Vec<Vec2> {
        let long = self
            .faces
            .iter()
            .filter(|face| face.room.is_some() && face.ends[0].distance(face.ends[1]) > 60.0);
        let mut ways: Vec<Vec2> = long.map(|face| (face.ends[0] - face.ends[1]).normalize().perp()).collect();
        ways.sort_by(|a, b| a.to_angle().total_cmp(&b.to_angle()));
        ways.dedup_by(|a, b| a.dot(*b) > 0.99);
        ways
    }

    fn face(&self, model: &mut Model, face: &Face) {
        let ([a, b], [bottom, top]) = (face.ends, face.rise);
        let (top, length) = (model.solid.cut.map_or(top, |cut| top.min(cut)), a.distance(b));
        let (along, (colour, courses)) =
            ((b - a) / length, face.room.as_ref().map_or((RENDER, None), |(finish, _)| looks(*finish)));
        let shading = |z: f64| {
            let share = (z / self.ceiling).clamp(0.0, 1.0);
            let between = |&[(from, low), (to, high)]: &[(f64, f64); 2]| {
                (share <= to).then(|| low + (high - low) * (share - from) / (to - from))
            };
            SHADING.array_windows().find_map(between).unwrap_or(1.0)
        };
        let quad =
            |model: &mut Model, [left, right]: [f64; 2], [low, high]: [f64; 2], proud: f64, light: f64| {
                let corner = |(x, z): (f64, f64)| {
                    let lit = face
                        .room
                        .as_ref()
                        .map_or(1.0, |(_, light)| light.on_a_wall(a + along * x) * shading(z));
                    (
                        (a + along * x - along.perp() * proud).extend(z),
                        Paint { light: light * lit, ..colour.into() },
                    )
                };
                if right > left && high > low {
                    model.solid.face(
                        (-along.perp()).extend(0.0),
                        [(left, low), (right, low), (right, high), (left, high)].map(corner),
                    );
                }
            };
        let Some(_) = face.room else {
            return quad(
                model,
                [0.0, length],
                [if bottom == 0.0 { -self.footing } else { bottom }, top],
                0.0,
                1.0,
            );
        };
        let bands = SHADING.iter().map(|(share, _)| share * self.ceiling).filter(|z| *z > bottom && *z < top);
        let rows: Vec<f64> = [bottom].into_iter().chain(bands).chain([top]).collect();
        let (edge, inner) = (CORNER.min(length / 2.0), (length / 900.0).ceil().min(30.0));
        let columns: Vec<f64> = [0.0]
            .into_iter()
            .chain((0..=inner as u32).map(|step| edge + (length - 2.0 * edge) * f64::from(step) / inner))
            .chain([length])
            .collect();
        let courses =
            courses.filter(|(size, _)| length * (top - bottom) / size.element_product() < MOST_TILES);
        for (column, row) in
            columns.array_windows().flat_map(|column| rows.array_windows().map(move |row| (column, row)))
        {
            quad(model, *column, *row, 0.0, if courses.is_some() { 0.78 } else { 1.0 });
        }
        for (size, stagger, row) in courses.into_iter().flat_map(|(size, stagger)| {
            ((bottom / size.y) as i32..=(top / size.y) as i32).map(move |row| (size, stagger, row))
        }) {
            // Joints count from the plan's origin, so that they carry on from piece to piece.
            let (start, z) =
                (a.dot(along) + (f64::from(row) * stagger).fract() * size.x, f64::from(row) * size.y);
            for column in (start / size.x).floor() as i32..=((start + length) / size.x).floor() as i32 {
                let left = f64::from(column) * size.x - start;
                let light = 1.0 - (0.04 + stagger / 3.0) * flooring::scatter(column, row);
                quad(
                    model,
                    [(left + 2.5).max(0.0), (left + size.x - 2.5).min(length)],
                    [(z + 2.5).max(bottom), (z + size.y - 2.5).min(top)],
                    3.0,
                    light,
                );
            }
        }
        if bottom == 0.0 && top > SKIRTING_HEIGHT {
            let out = -along.perp();
            model.solid.block(
                Rect::along(a + out * 6.0, b + out * 6.0, 12.0),
                [0.0, SKIRTING_HEIGHT],
                joinery::PAINTED,
            );
            model.sheer.shade([b, a, a + out * 260.0, b + out * 260.0], 2.0, 0.2);
        }
    }

    pub fn model(&self, origin: Vec2, cut: Option<f64>) -> Model {
        let mut model = Model::at(origin, cut);
        let below_the_cut = |bottom: f64| cut.is_none_or(|cut| bottom < cut);
        self.faces
            .iter()
            .filter(|face| below_the_cut(face.rise[0]))
            .for_each(|face| self.face(&mut model, face));
        for piece in self.pieces.iter().filter(|piece| below_the_cut(piece.bottom.into())) {
            let top = cut.map_or(piece.top.into(), |cut| cut.min(piece.top.into()));
            // A little over the sides, or their edges would sparkle through where pieces meet.
            model.solid.facing_up(
                &piece.outline.grown(1.0, 90.0).0,
                top + 1.0,
                if piece.role == Role::Sill { joinery::PAINTED } else { WALL_TOP }.into(),
            );
            if piece.bottom > 0 {
                model.solid.facing_down(&piece.outline.0, piece.bottom.into(), RENDER.into());
            }
        }
        self.apertures.iter().for_each(|aperture| joinery::fit(&mut model, aperture, self.footing));
        model
    }
}
