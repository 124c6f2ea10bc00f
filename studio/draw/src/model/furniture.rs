//! An item's model is its parts, stretched to its size.

use super::Model;
use super::mesh::{GLASS, Paint};
use crate::colour_of;
use glam::DVec3;
use leeway_plan::Item;
use leeway_plan::catalogue::Form;
use leeway_plan::geometry::edges;

/// The item about its own centre and unturned, so that moving it needs no new model.
pub fn item_model(item: &Item) -> Model {
    let item = Item { at: [0, 0], rotation: 0.0, ..item.clone() };
    if item.climb().is_some() {
        return super::climbs::model(&item);
    }
    let mut model = Model::default();
    for part in item.model().parts() {
        let rect = item.portion(part.x, part.y);
        let rise = part.z.map(|percent| f64::from(item.elevation) + f64::from(item.height) * percent / 100.0);
        let (centre, half) =
            (rect.centre.extend((rise[0] + rise[1]) / 2.0), rect.half.extend((rise[1] - rise[0]) / 2.0));
        let [x, y, z] = DVec3::AXES.map(|axis| axis * half);
        let (mesh, paint) = match part.finish.as_str() {
            "glass" => (&mut model.sheer, GLASS),
            _ => (&mut model.solid, Paint::from(colour_of(&item, &part))),
        };
        match part.form {
            Form::Box => mesh.block(rect, rise, paint),
            Form::Soft => {
                mesh.cushion(centre, half, DVec3::splat((half.min_element() * 0.9).min(55.0)), paint)
            }
            Form::Ball => mesh.cushion(centre, half, half, paint),
            Form::Round => mesh.cylinder(centre, [x, y, z], paint),
            Form::Wheel => mesh.cylinder(centre, [y, z, x], paint),
            Form::Disc => mesh.cylinder(centre, [z, x, y], paint),
        }
    }
    for rect in item.footprint().filter(|_| item.elevation == 0 && item.blocks()) {
        // Above any rug, so that it shows there too.
        let (core, z, opacity) = (rect.grown(-rect.half.min_element().min(300.0) * 0.6).corners(), 16.0, 0.3);
        model.sheer.facing_up(&core, z, Paint { colour: [20, 14, 8], light: 1.0, opacity });
        for ((a, b), (far_a, far_b)) in edges(&core).zip(edges(&rect.grown(70.0).corners())) {
            model.sheer.shade([b, a, far_a, far_b], z, opacity);
        }
    }
    model
}
