//! Frames, glass and door leaves. None of it makes an opening look wider or narrower than it is.

use super::Model;
use super::mesh::GLASS;
use crate::Colour;
use leeway_plan::floor::Leaf;
use leeway_plan::{Aperture, Bounds, DoorStyle, OpeningKind, Rect, Vec2};

pub const PAINTED: Colour = [252, 251, 248];
const FRAME: Colour = [70, 78, 84];
const THRESHOLD: Colour = [176, 146, 110];
const FRONT_DOOR: Colour = [28, 104, 102];
const LEAF: Colour = [226, 214, 192];
const HANDLE: Colour = [60, 62, 66];

fn part(rect: &Rect, [left, right]: [f64; 2], depth: f64) -> Rect {
    rect.part(Bounds::of([Vec2::new(left, -depth), Vec2::new(right, depth)]))
}

pub fn fit(model: &mut Model, aperture: &Aperture, footing: f64) {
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
    model.solid.block(*rect, [-footing, -10.0], super::walls::RENDER);
    if !aperture.is_door() {
        return;
    }
    let (casing, proud) = (60.0, half.y + 14.0);
    for side in [[-half.x - casing, 1.0 - half.x], [half.x - 1.0, half.x + casing]] {
        model.solid.block(part(rect, side, proud), [0.0, head], PAINTED);
    }
    model.solid.block(
        part(rect, [-half.x - casing, half.x + casing], proud),
        [head - 1.0, head + casing],
        PAINTED,
    );

    if let Some(open) = aperture.slid(aperture.travel()).filter(|_| opening.style == DoorStyle::Sliding) {
        model.solid.block(
            part(&open, [-half.x, half.x + aperture.travel()], 12.0),
            [head + 5.0, head + 45.0],
            HANDLE,
        );
    }
}

/// Where each panel of a door stands when it is some share of the way open. Each runs from its hinge to its handle.
pub fn leaf_poses(door: &Aperture, share: f64) -> Vec<Rect> {
    let panels = |leaf: Leaf| {
        if leaf.style != DoorStyle::Folding {
            return vec![leaf.standing_at(90.0 * share)];
        }
        let (knee, start) =
            (leaf.edge_at(84.0 * share) + leaf.shut * 20.0 * share, leaf.hinge + leaf.shut * 20.0 * share);
        vec![
            Rect::along(start, knee, 40.0),
            Rect::along(knee, start + leaf.shut * 2.0 * (knee - start).dot(leaf.shut), 40.0),
        ]
    };
    door.leaves().flat_map(panels).chain(door.slid(door.travel() * share)).collect()
}

/// One panel about its own centre, with its handle towards x.
#[derive(Clone, Debug, PartialEq)]
pub struct LeafPart {
    pub width: i32,
    pub height: i32,
    pub is_entrance: bool,
}

impl LeafPart {
    pub fn model(&self, cut: Option<f64>) -> Model {
        let (mut model, head) = (Model::at(Vec2::ZERO, cut), f64::from(self.height));
        let (leaf, colour) = (
            Rect::along(Vec2::X * f64::from(-self.width) / 2.0, Vec2::X * f64::from(self.width) / 2.0, 38.0),
            if self.is_entrance { FRONT_DOOR } else { LEAF },
        );
        let (half, inset) = (leaf.half, (leaf.half.x / 3.0).min(120.0));
        model.solid.block(leaf, [8.0, head - 4.0], colour);
        for rise in [[180.0, 880.0], [1120.0, head - 150.0]] {
            model.solid.block(
                part(&leaf, [inset - half.x, half.x - inset], half.y + 2.0),
                rise,
                super::Paint { light: 0.88, ..colour.into() },
            );
        }
        model.solid.block(
            part(&leaf, [half.x - inset - 40.0, half.x - 45.0], half.y + 32.0),
            [975.0, 995.0],
            HANDLE,
        );
        model
    }
}
