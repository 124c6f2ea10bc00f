//! What the pointer is over in 3D.

use crate::Scene;
use glam::DVec3;
use leeway_draw::marked::blocks;
use leeway_plan::{Class, Id, Rect, Vec2};

/// In millimetres, with z up from the floor of the level on screen.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub from: DVec3,
    pub along: DVec3,
}

impl Ray {
    /// Where it comes down, or up, to a height.
    pub fn at_height(&self, height: f64) -> Option<Vec2> {
        let distance = (height - self.from.z) / self.along.z;
        (0.0..2e6).contains(&distance).then(|| (self.from + self.along * distance).truncate())
    }

    fn enters(&self, rect: &Rect, [bottom, top]: [f64; 2]) -> Option<f64> {
        let from = rect.local_from_plan(self.from.truncate()).extend(self.from.z);
        let along = rect.local_from_plan(rect.centre + self.along.truncate()).extend(self.along.z);
        let [a, b] =
            [(-rect.half).extend(bottom), rect.half.extend(top)].map(|corner| (corner - from) / along);
        Some(a.min(b).max_element()).filter(|near| (0.0..=a.max(b).min_element()).contains(near))
    }

    /// The first thing that it meets, and where. `top` says how high a wall or a door is shown.
    pub fn pick(&self, scene: &Scene, top: impl Fn(Id) -> f64) -> Option<(Id, DVec3)> {
        let (home, plan) = (scene.home, scene.home.plan());
        let here = plan.design().filter(|(_, entity)| plan.level_of(entity) == Some(scene.level));
        let hits = here
            .flat_map(|(id, _)| blocks(home, id).into_iter().map(move |block| (id, block)))
            .filter_map(|(id, (rect, [low, high]))| {
                // An opening stands a little proud, so that it is met before its wall.
                let rect = rect.grown(if id.class == Class::Opening { 20.0 } else { 0.0 });
                Some((
                    id,
                    self.enters(
                        &rect,
                        [low, high.min(top(id) + 5.0 * f64::from(id.class == Class::Opening))],
                    )
                    .filter(|_| low < top(id))?,
                ))
            });
        let floor = self
            .at_height(0.0)
            .and_then(|at| Some((scene.floor().room_at(at)?.id, -self.from.z / self.along.z)));
        hits.chain(floor)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(id, distance)| (id, self.from + self.along * distance))
    }
}
