//! Frames, glass and door leaves. None of it makes an opening look wider or narrower than it is.

use super::Model;
use super::mesh::GLASS;
use crate::Colour;
use leeway_plan::{Aperture, Bounds, OpeningKind, Rect, Vec2};

pub const PAINTED: Colour = [252, 251, 248];
const FRAME: Colour = [70, 78, 84];
const THRESHOLD: Colour = [176, 146, 110];
const FRONT_DOOR: Colour = [28, 104, 102];
const LEAF: Colour = [226, 214, 192];
const HANDLE: Colour = [60, 62, 66];

fn part(rect: &Rect, [left, right]: [f64; 2], depth: f64) -> Rect {
    rect.part(Bounds::of([Vec2::new(left, -depth), Vec2::new(right, depth)]))
}

pub fn fit(model: &mut Model, aperture: &Aperture) {
    let (rect, opening) = (&aperture.rect, &aperture.opening);
    let (half, [sill, head]) = (rect.half, [opening.sill, opening.sill + opening.height].map(f64::from));
    if opening.kind == OpeningKind::Window {
        let (bar, depth) = ((half.x / 4.0).min(45.0), half.y.min(30.0));
        let panes = (half.x / 450.0).round().max(1.0);
        for mullion in
            (0..=panes as u32).map(|index| -half.x + (2.0 * half.x - bar) * f64::from(index) / panes)
        {
            model.solid.block(part(rect, [mullion, mullion + bar], depth), [sill, head], FRAME);
        }
        for rise in [[sill, sill + bar], [head - bar, head]] {
            model.solid.block(part(rect, [-half.x, half.x], depth), rise, FRAME);
        }
        model.solid.block(
            part(rect, [-half.x - 30.0, half.x + 30.0], half.y + 25.0),
            [sill - 25.0, sill + 2.0],
            PAINTED,
        );
        return model.sheer.block(part(rect, [-half.x, half.x], 2.0), [sill, head], GLASS);
    }
    model.solid.block(*rect, [-10.0, 1.0], THRESHOLD);
    let Some(leaf) = aperture.leaf() else { return };
    let (casing, proud) = (60.0, half.y + 14.0);
    for side in [[-half.x - casing, 1.0 - half.x], [half.x - 1.0, half.x + casing]] {
        model.solid.block(part(rect, side, proud), [0.0, head], PAINTED);
    }
    model.solid.block(
        part(rect, [-half.x - casing, half.x + casing], proud),
        [head - 1.0, head + casing],
        PAINTED,
    );

    let (open, colour) = (leaf.standing_open(), if opening.entrance { FRONT_DOOR } else { LEAF });
    let inset = (open.half.x / 3.0).min(120.0);
    model.solid.block(open, [8.0, head - 4.0], colour);
    for rise in [[180.0, 880.0], [1080.0, head - 150.0]] {
        let panel = super::mesh::Paint { light: 0.88, ..colour.into() };
        model.solid.block(
            part(&open, [inset - open.half.x, open.half.x - inset], open.half.y + 2.0),
            rise,
            panel,
        );
    }
    model.solid.block(
        part(&open, [open.half.x - 170.0, open.half.x - 50.0], open.half.y + 40.0),
        [975.0, 995.0],
        HANDLE,
    );
}
