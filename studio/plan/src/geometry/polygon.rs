use super::{Bounds, Vec2, edges, nearest_on_segment, signed_area};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

/// Clipping works on whole numbers: this many to the millimetre.
const STEPS_PER_MM: f64 = 256.0;
/// A corner sharper than this reach, in multiples of the growth, is cut off.
const MITRE_LIMIT: f64 = 40.0;

/// A region: one anticlockwise outer ring, then a clockwise ring for each island in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Polygon {
    pub rings: Vec<Vec<Vec2>>,
}

impl Polygon {
    /// Everything that the rings of `add` cover and those of `remove` do not.
    pub fn combine<'a>(
        add: impl IntoIterator<Item = &'a [Vec2]>,
        remove: impl IntoIterator<Item = &'a [Vec2]>,
    ) -> Vec<Self> {
        let add: Vec<&[Vec2]> = add.into_iter().collect();
        // Counting from a corner of the shape keeps the result the same wherever the plan lies.
        let origin = Bounds::of(add.iter().flat_map(|ring| ring.iter().copied())).min.round();
        let mut overlay = Overlay::<i32>::new(add.len() * 4);
        let subjects = add.into_iter().map(|ring| (ring, ShapeType::Subject));
        for (ring, role) in subjects.chain(remove.into_iter().map(|ring| (ring, ShapeType::Clip))) {
            let steps = ring.iter().map(|corner| ((*corner - origin) * STEPS_PER_MM).round());
            overlay.add_path_iter(steps.map(|step| IntPoint::new(step.x as i32, step.y as i32)), role);
        }
        let position = |step: &IntPoint| origin + Vec2::new(step.x.into(), step.y.into()) / STEPS_PER_MM;
        overlay
            .overlay(OverlayRule::Difference, FillRule::NonZero)
            .iter()
            .map(|shape| Self {
                rings: shape.iter().map(|ring| ring.iter().map(position).collect()).collect(),
            })
            .collect()
    }

    /// Rings whose union is this region with every edge moved out by `by`, corners kept sharp.
    pub fn grown_rings(&self, by: f64) -> Vec<Vec<Vec2>> {
        let mut rings = self.rings.clone();
        for ring in &self.rings {
            let outward: Vec<Vec2> = edges(ring).map(|(a, b)| -(b - a).normalize().perp()).collect();
            for ((a, b), (before, after)) in edges(ring).zip(edges(&outward)) {
                // The strip starts a little inside, so that rounding cannot leave a crack under it.
                // It has the corners themselves too, so that it shares its ends exactly with the wedges.
                rings.push(vec![a + before * by, b + before * by, b, b - before * 0.1, a - before * 0.1, a]);
                if before.perp_dot(after) > 0.0 {
                    let tip = ((before + after) / (1.0 + before.dot(after))).clamp_length_max(MITRE_LIMIT);
                    rings.push(vec![b, b + before * by, b + tip * by, b + after * by]);
                }
            }
        }
        rings
    }

    pub fn outer(&self) -> &[Vec2] {
        self.rings.first().map_or(&[], Vec::as_slice)
    }

    pub fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
        self.rings.iter().flat_map(|ring| edges(ring))
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.outer().iter().copied())
    }

    /// In square millimetres, islands left out.
    pub fn area(&self) -> f64 {
        self.rings.iter().map(|ring| signed_area(ring)).sum()
    }

    pub fn contains(&self, position: Vec2) -> bool {
        let crosses = |&(a, b): &(Vec2, Vec2)| {
            (a.y > position.y) != (b.y > position.y)
                && position.x < a.x + (position.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        self.edges().filter(crosses).count() % 2 == 1
    }

    /// The floor that some boxes cover.
    pub fn covering(boxes: impl Iterator<Item = super::Rect>) -> Vec<Self> {
        let corners: Vec<[Vec2; 4]> = boxes.map(|rect| rect.corners()).collect();
        if corners.is_empty() {
            Vec::new()
        } else {
            Self::combine(corners.iter().map(|corners| &corners[..]), [])
        }
    }

    /// How far inside `position` lies; negative outside.
    pub fn depth(&self, position: Vec2) -> f64 {
        let distances =
            self.edges().map(|(a, b)| nearest_on_segment(position, a, b).distance_squared(position));
        let distance = distances.fold(f64::INFINITY, f64::min).sqrt();
        if self.contains(position) { distance } else { -distance }
    }

    /// The box round it that lies along its grain.
    pub fn frame(&self) -> super::Rect {
        let axes = super::Rect { centre: self.bounds().min, axis: self.grain(), half: Vec2::ZERO };
        axes.part(axes.extent_of(self.outer().iter().copied()))
    }

    /// The direction of the longest edge, turned to lie within 45° of east.
    pub fn grain(&self) -> Vec2 {
        let longest = self.edges().map(|(a, b)| b - a).max_by(|a, b| a.length().total_cmp(&b.length()));
        let along = longest.map_or(Vec2::X, Vec2::normalize);
        [along, along.perp(), -along, -along.perp()]
            .into_iter()
            .fold(along, |a, b| if b.x > a.x { b } else { a })
    }
}
