//! The shapes that stand for a proposed change or a highlight, for the plan and for 3D alike.

use crate::Colour;
use crate::model::{Mesh, Paint};
use leeway_plan::diff::Effect;
use leeway_plan::{Diff, Entity, Home, Id, Rect, Vec2};

const VIOLET: Colour = [0x69, 0x41, 0xc6];
/// Seen through, on a wooden floor, a darker red would pass for wood.
const RED: Colour = [0xe8, 0x0a, 0x28];
pub const AMBER: Colour = [0xe0, 0x8a, 0x00];

/// A box, and the heights between which it stands.
pub type Block = (Rect, [f64; 2]);

pub fn blocks(home: &Home, id: Id) -> Vec<Block> {
    let between = |bottom: i32, height: i32| [bottom, bottom + height].map(f64::from);
    match (home.plan().entity(id), home.aperture(id)) {
        (Some(Entity::Wall(wall)), _) => {
            wall.boxes().iter().map(|rect| (rect.grown(1.0), between(0, wall.height))).collect()
        }
        (Some(Entity::Item(item)), _) => {
            item.footprint().map(|rect| (rect, between(item.elevation, item.height))).collect()
        }
        (_, Some(way)) => vec![(way.rect, between(way.opening.sill, way.opening.height))],
        _ => Vec::new(),
    }
}

#[derive(Clone, Default)]
pub struct Marked {
    /// What comes or changes, where it will be.
    pub coming: Vec<Block>,
    pub going: Vec<Block>,
    /// From where each thing that moves is, to where it will be.
    pub travel: Vec<[Vec2; 2]>,
}

impl Marked {
    pub fn new(before: &Home, after: &Home, diff: &Diff, level: Id) -> Self {
        let mut marked = Self::default();
        for (id, change) in &diff.0 {
            let [old, new] = [before, after]
                .map(|home| if home.level_of(*id) == Some(level) { blocks(home, *id) } else { Vec::new() });
            let ends = [before, after].map(|home| home.bounds_of(*id).centre());
            if !old.is_empty() && !new.is_empty() && ends[0].distance(ends[1]) > 20.0 {
                marked.travel.push(ends);
            }
            marked.coming.extend(new);
            marked.going.extend(old.into_iter().filter(|_| change.effect() == Effect::Deleted));
        }
        marked
    }

    pub fn mesh(&self, origin: Vec2) -> Mesh {
        let mut mesh = Mesh::at(origin);
        glow(&mut mesh, &self.coming, VIOLET);
        glow(&mut mesh, &self.going, RED);
        // Arrows run above the furniture, so that they show.
        for &[from, to] in &self.travel {
            let (along, paint) = ((to - from).normalize(), Paint::from(VIOLET));
            let neck = to - along * from.distance(to).min(320.0);
            mesh.facing_up(&Rect::along(from, neck, 70.0).corners(), 1350.0, paint);
            mesh.facing_up(&[to, neck + along.perp() * 150.0, neck - along.perp() * 150.0], 1350.0, paint);
        }
        mesh
    }
}

/// See-through boxes that stand a little proud of what they mark.
pub fn glow(mesh: &mut Mesh, blocks: &[Block], colour: Colour) {
    for (rect, [bottom, top]) in blocks {
        mesh.block(rect.grown(25.0), [*bottom, top + 25.0], Paint { colour, light: 1.0, opacity: 0.62 });
    }
}
