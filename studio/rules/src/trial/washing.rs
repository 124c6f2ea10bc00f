//! Where an aid must be for the person to get at a bath or a shower.

use super::places::{Place, TRANSFER_GAP, is_open};
use leeway_measure::chair::{Pose, World};
use leeway_plan::{Bounds, Id, Item, Plan, Rect, Vec2};

/// The width of the way from the aid into the fixture, and how far in it must lead.
const WAY_IN: Vec2 = Vec2::new(500.0, 700.0);
/// Places along a side are tried this far apart.
const STRIDE: f64 = 20.0;

/// Up against any side of it and facing any way, or in a shower that is level.
pub struct AtTheWater<'a> {
    pub id: Id,
    pub plan: &'a Plan,
    pub item: &'a Item,
    pub margin: f64,
}

/// How far from the middle of a side the way in may lie.
fn slack(side: &Rect) -> f64 {
    (side.half.x - WAY_IN.x / 2.0).max(10.0)
}

impl Place for AtTheWater<'_> {
    fn accepts(&self, world: &World, pose: Pose) -> bool {
        let aid = world.body.rect(pose);
        self.item.rect().ways_round().any(|side| {
            let (centre, nearest) = (side.local_from_plan(aid.centre), side.extent_of(aid.corners()).min.y);
            let ends = [(side.half.y - WAY_IN.y).max(50.0 - side.half.y), centre.y.max(side.half.y)];
            let way = Bounds::of([
                Vec2::new(centre.x - WAY_IN.x / 2.0, ends[0]),
                Vec2::new(centre.x + WAY_IN.x / 2.0, ends[1]),
            ]);
            centre.x.abs() <= slack(&side)
                && centre.y > -side.half.y / 2.0
                && nearest - side.half.y <= TRANSFER_GAP + self.margin
                && is_open(world, self.plan, self.id, &side.part(way), &["grab_rail", "shower_seat"])
        })
    }

    fn examples(&self, world: &World) -> Vec<Pose> {
        let mut poses = Vec::new();
        for side in self.item.rect().ways_round() {
            let (out, half) = (side.axis.perp(), world.body.half());
            for (facing, reach) in [(-out, half.x), (side.axis, half.y), (-side.axis, half.y), (out, half.x)]
            {
                let at_gap = |gap: f64| {
                    let strides = (slack(&side) / STRIDE).min(100.0) as i32;
                    let pose = |stride: &i32| {
                        let centre = Vec2::new(f64::from(*stride) * STRIDE, side.half.y + gap + reach);
                        world.body.centred(side.plan_from_local(centre), facing)
                    };
                    let free: Vec<i32> =
                        (-strides..=strides).filter(|stride| world.holds(pose(stride))).collect();
                    // The middle of a free stretch has most room, and its ends may have the only way in.
                    let runs = free.chunk_by(|a, b| a + 1 == *b);
                    let mut tried = runs.flat_map(|run| {
                        [2, 1, 3, 0, 4].map(|quarter| pose(&run[(run.len() - 1) * quarter / 4]))
                    });
                    tried.find(|pose| self.accepts(world, *pose))
                };
                poses.extend([150.0, 60.0, 5.0, -200.0].into_iter().find_map(at_gap));
            }
        }
        poses
    }
}
