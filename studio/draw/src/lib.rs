//! Turns a plan into a list of 2D marks and into 3D meshes. It knows no renderer.

pub mod marked;
pub mod model;
pub mod ride;
pub mod sheet;
pub mod svg;
pub mod thumbnail;

use leeway_plan::catalogue::{self, Part};
use leeway_plan::{Item, Polygon, Vec2};

/// An sRGB colour.
pub type Colour = [u8; 3];

/// Anticlockwise triangles that cover a region.
pub fn triangles(region: &Polygon) -> Vec<[Vec2; 3]> {
    let corners: Vec<Vec2> = region.rings.concat();
    let ends = region.rings.iter().scan(0, |end, ring| Some(std::mem::replace(end, *end + ring.len())));
    let (islands, mut indices): (Vec<usize>, Vec<usize>) = (ends.skip(1).collect(), Vec::new());
    earcut::Earcut::new().earcut(corners.iter().map(Vec2::to_array), &islands, &mut indices);
    let anticlockwise =
        |[a, b, c]: [Vec2; 3]| if (b - a).perp_dot(c - a) < 0.0 { [a, c, b] } else { [a, b, c] };
    indices
        .as_chunks()
        .0
        .iter()
        .map(|triangle: &[usize; 3]| anticlockwise(triangle.map(|index| corners[index])))
        .collect()
}

fn main_colour(item: &Item) -> Colour {
    let own = item.product.as_ref().and_then(|product| product.colour.as_deref());
    own.or(catalogue::finish(&item.model().main)).and_then(shared_protocol::rgb).unwrap_or([200; 3])
}

fn colour_of(item: &Item, part: &Part) -> Colour {
    shared_protocol::rgb(catalogue::finish(&part.finish).unwrap_or(&part.finish))
        .unwrap_or_else(|| main_colour(item))
}
