//! What is seen through the windows.

use super::flooring::scatter;
use super::{Mesh, Model, Paint};
use glam::DVec3;
use leeway_plan::Vec2;
use leeway_plan::geometry::direction;

/// A lawn and a ring of trees round a home that reaches so far from the origin. They keep clear of the low sun.
pub fn garden(radius: f64) -> Model {
    let (mut model, reach) = (Model::default(), radius + 90_000.0);
    let ring = |step: u32, distance: f64| direction(f64::from(step) * 15.0) * distance;
    for step in 0..24 {
        let corners = [
            (Vec2::ZERO, [128, 156, 96]),
            (ring(step, reach), [176, 196, 158]),
            (ring(step + 1, reach), [176, 196, 158]),
        ];
        model.solid.face(DVec3::Z, corners.map(|(at, colour)| (at.extend(-60.0), colour.into())));
    }
    for tree in 0..44 {
        let [turn, far, size] = [1, 2, 3].map(|salt| scatter(tree, salt));
        let (at, size) = (
            direction((f64::from(tree) + turn) * 360.0 / 44.0) * (radius + 16_000.0 + far * 26_000.0),
            1500.0 + size * 1500.0,
        );
        model.solid.block(
            leeway_plan::Bounds::at(at).grown(size / 14.0).rect(),
            [-60.0, size],
            [112, 92, 72],
        );
        let haze = |near: f64, distant: f64| (near + (distant - near) * far) as u8;
        let leaves = Paint {
            light: 0.8 + 0.3 * turn,
            ..[haze(92.0, 140.0), haze(138.0, 170.0), haze(84.0, 140.0)].into()
        };
        for (off, height, share) in [(0.0, 1.75, 1.0), (0.6, 1.25, 0.7), (-0.55, 1.3, 0.65)] {
            let half = DVec3::splat(size * share);
            model.solid.cushion(
                (at + at.normalize().perp() * size * off).extend(size * height),
                half,
                half,
                leaves,
            );
        }
    }
    model
}

/// A dome of unit radius in metres, to be lit by nothing and seen from within.
pub fn sky() -> Mesh {
    const BANDS: [(f64, crate::Colour); 4] =
        [(-20.0, [232, 240, 244]), (1.0, [232, 240, 244]), (14.0, [188, 216, 240]), (89.0, [120, 170, 226])];
    let mut mesh = Mesh::default();
    for (step, [low, high]) in (0..24).flat_map(|step| BANDS.array_windows().map(move |band| (step, band))) {
        let corner = |step: u32, (up, colour): (f64, crate::Colour)| {
            (
                (direction(f64::from(step) * 15.0) * direction(up).x).extend(direction(up).y) * 1000.0,
                colour.into(),
            )
        };
        mesh.face(
            DVec3::Z,
            [corner(step + 1, *low), corner(step, *low), corner(step, *high), corner(step + 1, *high)],
        );
    }
    mesh
}
