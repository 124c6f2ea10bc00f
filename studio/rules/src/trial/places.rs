//! Where an aid must be for each task.

use super::boarding::Aboard;
use super::way_in::Origin;
use leeway_measure::Obstacles;
use leeway_measure::chair::{Body, Inside, Pose, World};
use leeway_measure::contact::box_with_outline;
use leeway_measure::fit::FreeFloor;
use leeway_plan::catalogue::Role;
use leeway_plan::profile::TransferSide;
use leeway_plan::{Bounds, Convex, Id, Item, Plan, Rect, Room, Side, Vec2};

/// The widest gap between the aid and a WC or a bed that can be crossed, besides the margin.
pub const TRANSFER_GAP: f64 = 200.0;
/// The cosine of the 10° by which the aid may be askew for a transfer.
const ALONGSIDE: f64 = 0.985;

/// A place that is asked of an aid. The world says how large the aid is taken to be.
pub trait Place {
    fn accepts(&self, world: &World, pose: Pose) -> bool;
    /// Poses that are free and accepted; none if there is no such place.
    fn examples(&self, world: &World) -> Vec<Pose>;
}

impl Place for Inside {
    fn accepts(&self, world: &World, pose: Pose) -> bool {
        self.accepts(&world.body.rect(pose))
    }

    fn examples(&self, world: &World) -> Vec<Pose> {
        self.examples(world)
    }
}

/// Open ground before an entrance, where the aid could have come from any side; or the lift or ramp that
/// it came to this level by.
pub struct Outside<'a> {
    obstacles: &'a Obstacles<'a>,
    /// In the middle of the entrance, facing in.
    pub door: Pose,
    is_indoors: bool,
    aboard: Option<Aboard<'a>>,
}

impl<'a> Outside<'a> {
    pub fn new(obstacles: &'a Obstacles<'a>, origin: Origin<'a>) -> Self {
        let entrance = match origin {
            Origin::Door(entrance) => entrance,
            Origin::Aboard(aboard) => {
                let door = Pose { at: aboard.mouth.centre, facing: aboard.mouth.axis.perp() };
                return Self { obstacles, door, is_indoors: true, aboard: Some(aboard) };
            }
        };
        let [left, right] = obstacles.floor.rooms_beside(entrance);
        let inward = match (left, right) {
            (Some(_), Some(_)) => entrance.opening.swing,
            (Some(_), None) => Side::Left,
            (None, _) => Side::Right,
        };
        let [one, other] = entrance.clear_span();
        let door = Pose { at: one.midpoint(other), facing: entrance.rect.axis.perp() * inward.sign() };
        Self { obstacles, door, is_indoors: left.is_some() && right.is_some(), aboard: None }
    }

    /// Poses facing the entrance. For an entrance that is indoors they are in its doorway.
    pub fn starts(&self, world: &World) -> Vec<Pose> {
        if let Some(aboard) = &self.aboard {
            return aboard.examples(world);
        }
        let Pose { at: door, facing: inward } = self.door;
        if self.is_indoors {
            let astride = |facing: Vec2| {
                [0.0, 0.2, 0.4]
                    .map(|back| world.body.centred(door - facing * back * world.body.length, facing))
            };
            return [inward, -inward].into_iter().flat_map(astride).collect();
        }
        let spin = world.body.half().length() + world.body.offset().abs();
        let is_open = |at: &Vec2| {
            let near = world.outlines(Bounds::at(*at).grown(spin));
            self.obstacles.floor.room_at(*at).is_none()
                && near.iter().all(|(_, outline)| outline.distance(*at) > spin)
        };
        let ring = |step: u32| -> Vec<Pose> {
            let towards = [0.0, 30.0, -30.0, 60.0, -60.0, 90.0, -90.0, 135.0, -135.0, 180.0]
                .map(|degrees| leeway_plan::geometry::direction(degrees).rotate(inward));
            let distance = spin + 600.0 + 40.0 * f64::from(step * step);
            let poses = towards.into_iter().map(|facing| Pose { at: door - facing * distance, facing });
            poses.filter(|pose| is_open(&pose.at)).collect()
        };
        // The nearest may lie behind a fence, so some from farther out come too.
        (0..40).step_by(3).map(ring).filter(|poses| !poses.is_empty()).take(3).flatten().collect()
    }
}

impl Place for Outside<'_> {
    fn accepts(&self, world: &World, pose: Pose) -> bool {
        if let Some(aboard) = self.aboard {
            return aboard.returning().accepts(world, pose);
        }
        let beyond = self.door.seen(self.door.at - world.body.rect(pose).centre);
        let is_out = self.is_indoors
            || (beyond.x > world.body.length / 2.0 && self.obstacles.floor.room_at(pose.at).is_none());
        is_out && beyond.length() < if self.is_indoors { 200.0 } else { 2.0 * world.body.length }
    }

    fn examples(&self, world: &World) -> Vec<Pose> {
        if let Some(aboard) = self.aboard {
            return aboard.returning().examples(world);
        }
        let (body, outward) = (world.body, -self.door.facing);
        let distance = if self.is_indoors { 0.0 } else { body.length / 2.0 + 200.0 };
        vec![body.centred(self.door.at + outward * distance, outward)]
    }
}

/// In a room, and clear of its door's swing.
pub struct BehindTheDoor<'a> {
    pub room: &'a Room,
    pub inside: &'a Inside,
    pub swing: Vec<Convex>,
}

impl Place for BehindTheDoor<'_> {
    fn accepts(&self, world: &World, pose: Pose) -> bool {
        let rect = world.body.rect(pose);
        self.room.shape.contains(rect.centre)
            && self.inside.clears_doorways(&rect)
            && self.swing.iter().all(|swing| box_with_outline(&rect, swing).is_none())
    }

    fn examples(&self, world: &World) -> Vec<Pose> {
        let bounds = self.room.shape.bounds();
        let obstacles = world
            .outlines(bounds)
            .into_iter()
            .map(|(_, outline)| outline)
            .chain(self.swing.clone())
            .collect();
        let (free, half) = (
            FreeFloor { shapes: std::slice::from_ref(&self.room.shape), obstacles },
            world.body.half() + 2.0,
        );
        let at_heading = |facing: Vec2| {
            free.places(&[Bounds { min: -half, max: half }], facing)
                .take(4)
                .map(move |centre| world.body.centred(centre, facing))
        };
        let poses =
            world.headings(leeway_plan::geometry::vec(self.room.at), 24).into_iter().flat_map(at_heading);
        poses.filter(|pose| self.accepts(world, *pose) && world.holds(*pose)).collect()
    }
}

/// Whether nothing stands in `way` but the item that it leads to, and the kinds that `help`.
pub fn is_open(world: &World, plan: &Plan, item: Id, way: &Rect, help: &[&str]) -> bool {
    let is_a_help =
        |id: Id| id == item || plan.get::<Item>(id).is_some_and(|item| help.contains(&&*item.kind));
    world
        .outlines(way.bounds())
        .iter()
        .all(|(id, outline)| is_a_help(*id) || box_with_outline(way, outline).is_none())
}

/// Beside a WC and facing the way that it does, or beside a bed and facing either way, with the seat
/// level with it.
pub struct Alongside<'a> {
    pub id: Id,
    pub plan: &'a Plan,
    pub item: &'a Item,
    /// The aid without its margin.
    pub body: Body,
    pub margin: f64,
    pub side: TransferSide,
}

impl Alongside<'_> {
    /// The item with its x along its sides, towards its front.
    fn frame(&self) -> Rect {
        let rect = self.item.rect();
        Rect { axis: -rect.axis.perp(), half: Vec2::new(rect.half.y, rect.half.x), ..rect }
    }

    /// Where along the item the seat may be.
    fn reach(&self) -> [f64; 2] {
        let half = self.frame().half.x;
        if self.item.is(Role::Wc) { [-half, half] } else { [-0.6 * half, 0.6 * half] }
    }

    /// The pairs of a way to face (1 as the item does) and a side of the item (1 for its own left) that suit.
    pub fn stances(&self) -> impl Iterator<Item = [f64; 2]> + '_ {
        let all = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]];
        all.into_iter().filter(|[facing, side]| {
            let on_their_left = facing * side < 0.0;
            (!self.item.is(Role::Wc) || *facing > 0.0)
                && (self.side == TransferSide::Either || on_their_left == (self.side == TransferSide::Left))
        })
    }

    /// Whether nothing, such as a thin wall, stands between a seat in the item's frame and the item.
    fn is_open_between(&self, world: &World, seat: Vec2) -> bool {
        let frame = self.frame();
        let edge = seat.with_y((frame.half.y + 1.0).copysign(seat.y));
        let between = Rect::along(frame.plan_from_local(seat), frame.plan_from_local(edge), 200.0);
        is_open(world, self.plan, self.id, &between, &["grab_rail"])
    }

    /// How far the seat's edge is from the item, and the person's side that the item is on.
    pub fn gap(&self, pose: Pose) -> (f64, &'static str) {
        let frame = self.frame();
        let across = frame.local_from_plan(pose.at + pose.facing * self.seat()).y.abs()
            - frame.half.y
            - self.body.width / 2.0;
        (across, if pose.seen(frame.centre - pose.at).y > 0.0 { "left" } else { "right" })
    }

    /// How far the seat is ahead of the axle: a third of the way from the back, at most 450 mm.
    fn seat(&self) -> f64 {
        (self.body.length / 3.0).min(450.0) - self.body.pivot
    }
}

impl Place for Alongside<'_> {
    fn accepts(&self, world: &World, pose: Pose) -> bool {
        let (frame, [from, to]) = (self.frame(), self.reach());
        let (seat, along) =
            (frame.local_from_plan(pose.at + pose.facing * self.seat()), pose.facing.dot(frame.axis));
        let (gap, _) = self.gap(pose);
        (from..=to).contains(&seat.x)
            && (-1.0..=TRANSFER_GAP + self.margin).contains(&gap)
            && self.stances().any(|[facing, side]| along * facing >= ALONGSIDE && seat.y * side > 0.0)
            && self.is_open_between(world, seat)
    }

    fn examples(&self, world: &World) -> Vec<Pose> {
        let (frame, [from, to]) = (self.frame(), self.reach());
        let at_gap = |[facing, side]: [f64; 2], gap: f64| {
            let (facing, across) =
                (frame.axis * facing, side * (frame.half.y + world.body.width / 2.0 + gap));
            let seats = (0..=8).map(|step| {
                frame.plan_from_local(Vec2::new(
                    from + 1.0 + (to - from - 2.0) * f64::from(step) / 8.0,
                    across,
                ))
            });
            let poses = seats.map(|seat| Pose { at: seat - facing * self.seat(), facing });
            Some(poses.filter(|pose| self.accepts(world, *pose) && world.holds(*pose)).collect::<Vec<_>>())
                .filter(|poses| !poses.is_empty())
        };
        let beside = |stance| {
            [120.0, 190.0, 70.0, 45.0, 28.0, 12.0, 2.0].into_iter().find_map(|gap| at_gap(stance, gap))
        };
        self.stances().filter_map(beside).flatten().collect()
    }
}
