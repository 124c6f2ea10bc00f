//! Builds coloured triangles from plan millimetres, with z up.

use crate::Colour;
use glam::DVec3;
use leeway_plan::geometry::{direction, edges};
use leeway_plan::{Rect, Vec2};

/// In metres from `origin`, with y up and north along -z, as renderers and glTF expect.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub origin: Vec2,
    /// The height at which upright blocks are cut off.
    pub cut: Option<f64>,
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    /// Linear RGBA.
    pub colours: Vec<[f32; 4]>,
    pub indices: Vec<u32>,
}

/// A colour, with a factor on its light and an opacity.
#[derive(Clone, Copy, Debug)]
pub struct Paint {
    pub colour: Colour,
    pub light: f64,
    pub opacity: f32,
}

impl From<Colour> for Paint {
    fn from(colour: Colour) -> Self {
        Self { colour, light: 1.0, opacity: 1.0 }
    }
}

pub const GLASS: Paint = Paint { colour: [190, 220, 235], light: 1.0, opacity: 0.2 };

fn y_up(vector: DVec3) -> [f32; 3] {
    [vector.x as f32, vector.z as f32, -vector.y as f32]
}

impl Mesh {
    pub fn at(origin: Vec2) -> Self {
        Self { origin, ..Self::default() }
    }

    fn vertex(&mut self, position: DVec3, normal: DVec3, paint: Paint) {
        // Even light would flatten whatever the sun misses, so each face is shaded by where it looks.
        let light = paint.light * (0.82 + normal.dot(DVec3::new(0.12, -0.05, 0.16)));
        let [red, green, blue] =
            paint.colour.map(|channel| ((f64::from(channel) / 255.0).powf(2.2) * light) as f32);
        self.positions.push(y_up((position - self.origin.extend(0.0)) / 1000.0));
        self.normals.push(y_up(normal));
        self.colours.push([red, green, blue, paint.opacity]);
    }

    /// A flat convex face, anticlockwise from its front.
    pub fn face(&mut self, normal: DVec3, corners: impl IntoIterator<Item = (DVec3, Paint)>) {
        let first = self.positions.len() as u32;
        corners.into_iter().for_each(|(position, paint)| self.vertex(position, normal, paint));
        self.indices
            .extend((first + 2..self.positions.len() as u32).flat_map(|last| [first, last - 1, last]));
    }

    pub fn facing_up(&mut self, outline: &[Vec2], z: f64, paint: Paint) {
        self.face(DVec3::Z, outline.iter().map(|corner| (corner.extend(z), paint)));
    }

    pub fn facing_down(&mut self, outline: &[Vec2], z: f64, paint: Paint) {
        self.face(-DVec3::Z, outline.iter().rev().map(|corner| (corner.extend(z), paint)));
    }

    /// The upright faces round an outline, painted from `low` up to `high`.
    pub fn sides(&mut self, outline: &[Vec2], [(bottom, low), (top, high)]: [(f64, Paint); 2]) {
        for (a, b) in edges(outline) {
            let corners = [
                (a.extend(bottom), low),
                (b.extend(bottom), low),
                (b.extend(top), high),
                (a.extend(top), high),
            ];
            self.face((a - b).normalize().perp().extend(0.0), corners);
        }
    }

    fn prism(&mut self, outline: &[Vec2], [bottom, top]: [f64; 2], paint: Paint) {
        let top = self.cut.map_or(top, |cut| top.min(cut));
        if top <= bottom {
            return;
        }
        self.sides(outline, [(bottom, paint), (top, paint)]);
        self.facing_up(outline, top, paint);
        self.facing_down(outline, bottom, paint);
    }

    /// Shade that fades from the line `a` to `b` out to the line `far_a` to `far_b`, on its left.
    pub fn shade(&mut self, [a, b, far_b, far_a]: [Vec2; 4], z: f64, opacity: f32) {
        let [dark, clear] = [opacity, 0.0].map(|opacity| Paint { colour: [20, 14, 8], light: 1.0, opacity });
        self.face(
            DVec3::Z,
            [(a, dark), (b, dark), (far_b, clear), (far_a, clear)]
                .map(|(corner, paint)| (corner.extend(z), paint)),
        );
    }

    /// A smooth surface from a grid of positions and normals. Its front is where columns turn left to rows.
    fn surface(&mut self, [columns, rows]: [u32; 2], paint: Paint, at: impl Fn(u32, u32) -> (DVec3, DVec3)) {
        let first = self.positions.len() as u32;
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let (position, normal) = at(column, row);
            self.vertex(position, normal, paint);
            if row > 0 && column > 0 {
                let here = first + row * columns + column;
                self.indices.extend([
                    here - columns - 1,
                    here - columns,
                    here,
                    here - columns - 1,
                    here,
                    here - 1,
                ]);
            }
        }
    }

    /// An upright box whose edges are rounded with `radius` along each axis. At `half`, that is a ball.
    pub fn cushion(&mut self, centre: DVec3, half: DVec3, radius: DVec3, paint: Paint) {
        const STOPS: [f64; 6] = [-1.0, -0.45, -0.0, 0.0, 0.45, 1.0];
        for (outward, across) in
            [DVec3::X, DVec3::Y, DVec3::Z].into_iter().zip([DVec3::Y, DVec3::Z, DVec3::X])
        {
            for outward in [outward, -outward] {
                let up = outward.cross(across);
                self.surface([6, 6], paint, |column, row| {
                    let [u, v] = [column, row].map(|stop| STOPS[stop as usize]);
                    let round = (outward + across * u + up * v).normalize();
                    let corner = (outward + across * u.signum() + up * v.signum()) * (half - radius);
                    (centre + corner + round * radius, (round / radius).normalize())
                });
            }
        }
    }

    /// A cylinder whose rim follows `across` and `up`, and whose ends lie at `along` either way.
    pub fn cylinder(&mut self, centre: DVec3, [across, up, along]: [DVec3; 3], paint: Paint) {
        const SIDES: u32 = 24;
        let turn = |step: u32| direction(360.0 * f64::from(step) / f64::from(SIDES));
        let rim = |step: u32| across * turn(step).x + up * turn(step).y;
        self.surface([SIDES + 1, 2], paint, |step, end| {
            let normal =
                across / across.length_squared() * turn(step).x + up / up.length_squared() * turn(step).y;
            (centre + rim(step) + along * (f64::from(end) * 2.0 - 1.0), normal.normalize())
        });
        self.face(along.normalize(), (0..SIDES).map(|step| (centre + along + rim(step), paint)));
        self.face(-along.normalize(), (0..SIDES).rev().map(|step| (centre - along + rim(step), paint)));
    }

    /// A round bar that is not upright.
    pub fn bar(&mut self, from: DVec3, to: DVec3, radius: f64, paint: impl Into<Paint>) {
        let along = (to - from) / 2.0;
        let across = DVec3::Z.cross(along).normalize() * radius;
        self.cylinder(from + along, [across, along.normalize().cross(across), along], paint.into());
    }

    pub fn block(&mut self, rect: Rect, rise: [f64; 2], paint: impl Into<Paint>) {
        self.prism(&rect.corners(), rise, paint.into());
    }
}
