//! The sheet's layers. Each is drawn again only when what it shows has changed, and cut into triangles
//! again only when the view has zoomed or moved far.

use super::Pen;
use crate::client::Client;
use crate::theme;
use bevy_egui::egui::epaint::{TessellationOptions, Tessellator};
use bevy_egui::egui::{Mesh, Shape};
use leeway_draw::sheet::{self, Group};
use leeway_editor::Camera;
use leeway_plan::{Bounds, Class, Diff, Floor, Id};
use std::sync::Arc;

struct Cut {
    camera: Camera,
    covers: Bounds,
    looks: (f32, f32, bool),
    mesh: Arc<Mesh>,
}

#[derive(Default)]
pub struct Layer {
    pub groups: Vec<Group>,
    cut: Option<Cut>,
}

impl Layer {
    fn of(groups: Vec<Group>) -> Self {
        Self { groups, cut: None }
    }

    pub fn show(&mut self, pen: &Pen) {
        let (visible, ratio) =
            (pen.camera.visible().grown(60.0 / pen.camera.scale), pen.painter.pixels_per_point());
        let looks = (ratio, pen.opacity, theme::preferences().is_dark);
        self.cut.take_if(|cut| {
            cut.camera.scale != pen.camera.scale || cut.looks != looks || !cut.covers.encloses(visible)
        });
        let cut = self.cut.get_or_insert_with(|| {
            let (covers, mut mesh) = (visible.grown(visible.size().max_element() / 4.0), Mesh::default());
            let mut cutter = Tessellator::new(
                ratio,
                TessellationOptions { round_line_segments_to_pixels: false, ..Default::default() },
                [1, 1],
                Vec::new(),
            );
            let marks = self
                .groups
                .iter()
                .filter(|group| group.bounds.touches(covers))
                .flat_map(|group| &group.marks);
            marks.for_each(|mark| cutter.tessellate_shape(pen.shape(mark), &mut mesh));
            Cut { camera: pen.camera, covers, looks, mesh: mesh.into() }
        });
        let mut shape = Shape::Mesh(cut.mesh.clone());
        if cut.camera != pen.camera {
            shape.translate(
                pen.at(cut.camera.centre) - Pen { camera: cut.camera, ..pen.clone() }.at(cut.camera.centre),
            );
        }
        pen.painter.add(shape);
    }
}

#[derive(Default)]
pub struct Layers {
    pub floors: Layer,
    pub furniture: Layer,
    pub walls: Layer,
    /// The walls of the level below.
    pub below: Layer,
    pub notes: Vec<Group>,
    /// The items that a gesture is moving, which are in no layer meanwhile.
    pub moving: Vec<Id>,
    floor: Option<Arc<Floor>>,
    /// The plan's edition and version, and the level.
    of: Option<(u32, u32, Id)>,
}

impl Layers {
    pub fn follow(&mut self, client: &Client) {
        let (home, level) = (client.drawn(), client.level());
        let old = self.of.replace((client.edition, client.version, level));
        if old == self.of {
            return;
        }
        let (plan, floor, is_new) = (
            home.plan(),
            home.floor_of(level),
            old.is_none_or(|(_, version, was)| (version, was) != (client.version, level)),
        );
        let is_rebuilt = !self.floor.replace(floor.clone()).is_some_and(|old| Arc::ptr_eq(&old, &floor));
        if is_rebuilt {
            (self.floors, self.walls) =
                (Layer::of(sheet::floors(&floor)), Layer::of(sheet::walls(plan, &floor)));
        }
        if is_rebuilt || is_new {
            self.notes = sheet::notes(plan, &floor, client.preview.is_some() && floor.rooms.len() > 12);
        }
        if is_new {
            self.below = Layer::of(
                plan.next_level(level, -1).map_or_default(|below| sheet::walls(plan, &home.floor_of(below))),
            );
        }
        let moving: Vec<Id> = Diff::between(client.home.plan(), plan)
            .0
            .into_keys()
            .filter(|id| id.class == Class::Item)
            .collect();
        if std::mem::replace(&mut self.moving, moving) != self.moving || is_new {
            let mut groups = sheet::furniture(plan, level);
            groups.retain(|group| group.id.is_none_or(|id| self.moving.binary_search(&id).is_err()));
            self.furniture = Layer::of(groups);
        }
    }
}
