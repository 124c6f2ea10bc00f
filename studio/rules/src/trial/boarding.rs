//! Getting into a lift or on to a ramp, so as to go on from another level.

use super::attempt::Outcome;
use super::places::Place;
use super::reasons::figures;
use super::visit::Visit;
use super::{Answer, Status, Stop, Task};
use leeway_measure::chair::{Effort, Pose, World};
use leeway_plan::climb::KERB;
use leeway_plan::geometry::point;
use leeway_plan::{Climb, Id, Item, Rect, Vec2};

/// In a lift's car, or lined up with one end of a ramp.
#[derive(Clone, Copy)]
pub struct Aboard<'a> {
    pub id: Id,
    pub item: &'a Item,
    pub mouth: Rect,
    /// 1 to face the level and -1 to face away from it; `None` if either will do.
    pub facing: Option<f64>,
}

impl Aboard<'_> {
    fn is_lift(&self) -> bool {
        self.item.climb() == Some(Climb::Lift)
    }

    fn facings(&self) -> impl Iterator<Item = Vec2> + '_ {
        [-1.0, 1.0]
            .into_iter()
            .filter(|way| self.facing.is_none_or(|only| only == *way))
            .map(|way| self.mouth.axis.perp() * way)
    }

    /// The same, for the way back: a ramp is gone down forwards, and a car is left as it was entered.
    pub fn returning(self) -> Self {
        if self.is_lift() { self } else { Self { facing: self.facing.map(|way| -way), ..self } }
    }
}

impl Place for Aboard<'_> {
    fn accepts(&self, world: &World, pose: Pose) -> bool {
        let (rect, slack) = (world.body.rect(pose), (self.item.clear_width() - world.body.width) / 2.0);
        let extent = self.mouth.extent_of(rect.corners());
        let is_there = match self.is_lift() {
            true => extent.max.y <= -KERB && self.item.rect().distance(rect.centre) < 0.0,
            false => extent.min.y.abs() <= 150.0 && extent.centre().x.abs() <= slack,
        };
        is_there && self.facings().any(|facing| facing.dot(pose.facing) > 0.999)
    }

    fn examples(&self, world: &World) -> Vec<Pose> {
        let out =
            if self.is_lift() { -f64::from(self.item.depth) / 2.0 } else { world.body.length / 2.0 + 30.0 };
        let poses = self
            .facings()
            .map(|facing| world.body.centred(self.mouth.plan_from_local(Vec2::Y * out), facing));
        poses.filter(|pose| self.accepts(world, *pose) && world.holds(*pose)).collect()
    }
}

impl Visit<'_> {
    /// Why the aid does not fit it at all.
    fn misfit(&self, aboard: &Aboard) -> Option<Outcome> {
        let (aid, item) = (&self.profile.aid, aboard.item);
        let car =
            aboard.is_lift().then(|| ("length", "deep inside", item.depth - 2 * KERB as i32, aid.length));
        let (of, words, has, needs) = [("width", "clear", item.clear_width() as i32, aid.width)]
            .into_iter()
            .chain(car)
            .find(|(.., has, needs)| has <= needs)?;
        let why = format!("{} is {has} mm {words}, and the aid's {of} is {needs} mm.", item.name);
        let stop = Stop {
            at: point(aboard.mouth.centre),
            between: vec![aboard.id],
            figures: figures(of, has, needs),
            dimension: None,
        };
        Some(Outcome::stopped((why, Some(stop)), None))
    }

    /// The tasks of getting aboard and of coming back, and the way that the aid then faces on the other level.
    pub(super) fn board(&self, aboard: Aboard) -> (Vec<Answer>, f64) {
        let (name, worlds) = (&aboard.item.name, self.worlds(self.doors_on_the_way()));
        let [into, from] = if aboard.is_lift() { ["into", "out of"] } else { ["on to", "off"] };
        let boarded = self.misfit(&aboard).unwrap_or_else(|| self.enter(&worlds, &aboard));
        let mut answers =
            vec![self.answer(Task::Enter, aboard.id, format!("Get {into} {name}"), boarded.clone())];
        let Some(path) = boarded.path.as_ref().filter(|_| boarded.status <= Status::Tight) else {
            return (answers, 1.0);
        };
        let arrived =
            Aboard { facing: Some(path.end().facing.dot(aboard.mouth.axis.perp()).signum()), ..aboard }
                .returning();
        let way_back = |world: &World| {
            self.trip(world, &|world| arrived.examples(world), &worlds.outside, Effort::Forwards)
        };
        let found = (!aboard.is_lift())
            .then(|| self.attempt(&worlds, way_back, None))
            .flatten()
            .filter(|back| back.status <= Status::Tight);
        let back = found.unwrap_or_else(|| self.leave(&worlds, &boarded, path));
        answers.push(self.answer(Task::Leave, aboard.id, format!("Get {from} {name} and back"), back));
        (answers, arrived.facing.unwrap_or(1.0))
    }
}
