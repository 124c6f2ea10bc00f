//! Tries the day's tasks with one aid: getting into each room and out again, shutting the bathroom door,
//! coming alongside the WC and the bed, and getting to the bath or shower.

mod attempt;
mod boarding;
mod entering;
mod levels;
mod places;
mod reasons;
mod visit;
mod washing;
mod way_in;

pub use way_in::without_steps;

use crate::Missing;
use leeway_plan::Order;
use leeway_plan::catalogue::Role;
use leeway_plan::{Aid, Home, Id, Item, Point, Profile, words};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Enter,
    Leave,
    ShutDoor,
    Transfer,
    Wash,
}

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Passes,
    Tight,
    NotFinished,
    NoneFound,
}

impl Status {
    pub fn words(self) -> &'static str {
        match self {
            Self::Passes => "Passes",
            Self::Tight => "Tight: try it on site",
            Self::NotFinished => "Not finished",
            Self::NoneFound => "No way found",
        }
    }
}

/// Where a trip is stopped, or is at its tightest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    pub at: Point,
    pub between: Vec<Id>,
    #[serde(flatten)]
    pub figures: Option<Figures>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dimension: Option<[Point; 2]>,
}

/// What there is, and what the aid takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    /// `width`, `length` or `step`.
    pub of: String,
    pub measured: i32,
    pub required: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub task: Task,
    /// The room, or for a transfer the item.
    pub target: Id,
    pub room: Id,
    /// Where its path and its stop lie, which is the way to the lift if that is what holds it up.
    pub level: Id,
    /// "Get into Bathroom".
    pub title: String,
    pub status: Status,
    /// Tasks that are held up by one thing say the same here.
    pub why: String,
    pub reversals: usize,
    /// False for a spare bed, and where another WC serves better.
    pub needed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stop: Option<Stop>,
    /// `[x, y, heading]` of the axle's centre; only where one room was asked about.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<[f64; 3]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub aid: Aid,
    pub answers: Vec<Answer>,
}

/// Answers that are held up by the same thing.
pub struct Hindrance<'a> {
    pub answers: Vec<&'a Answer>,
}

impl Hindrance<'_> {
    pub fn first(&self) -> &Answer {
        self.answers[0]
    }

    pub fn titles(&self) -> String {
        let mut titles: Vec<String> = self.answers.iter().map(|answer| answer.title.clone()).collect();
        titles.iter_mut().skip(1).for_each(|title| title[..1].make_ascii_lowercase());
        words::listed(titles, 3)
    }
}

/// The person's own bed comes first: a care bed, or else the largest.
fn bed_rank(item: &Item) -> (bool, i64) {
    (item.kind != "care_bed", -i64::from(item.width) * i64::from(item.depth))
}

/// One bed is needed, and one WC and one place to wash, each with the door of its room. Of equals, the one that
/// fares best.
fn spare_the_others(home: &Home, answers: &mut [Answer]) {
    let item = |answer: &Answer| home.plan().get::<Item>(answer.target);
    let shutting = |room: Id| {
        answers
            .iter()
            .find(|answer| (answer.task, answer.room) == (Task::ShutDoor, room))
            .map(|answer| answer.status)
    };
    let at = |role: Role| answers.iter().filter(move |answer| item(answer).is_some_and(|item| item.is(role)));
    let best = [Role::Wc, Role::Washing].map(|role| {
        at(role).min_by_key(|answer| shutting(answer.room).unwrap_or(Status::Passes).max(answer.status))
    });
    let is_spare = |room: &Id| best.iter().flatten().all(|answer| answer.room != *room);
    let spare_rooms: Vec<Id> =
        at(Role::Wc).chain(at(Role::Washing)).map(|answer| answer.room).filter(is_spare).collect();
    let bed = at(Role::Bed).min_by_key(|answer| (item(answer).map(bed_rank), answer.status, answer.target));
    let needed = [best[0], best[1], bed].map(|answer| answer.map(|answer| answer.target));
    for answer in answers {
        answer.needed = match answer.task {
            Task::Transfer | Task::Wash => needed.contains(&Some(answer.target)),
            Task::ShutDoor => !spare_rooms.contains(&answer.room),
            Task::Enter | Task::Leave => true,
        };
    }
}

impl Trial {
    pub fn new(home: &Home, profile: &Profile) -> Self {
        Self::of_rooms(home, profile, None)
    }

    /// With `only`, that room's tasks with their paths.
    pub fn of_rooms(home: &Home, profile: &Profile, only: Option<Id>) -> Self {
        let mut answers = levels::answers(home, profile, only);
        spare_the_others(home, &mut answers);
        Self { aid: profile.aid.clone(), answers }
    }

    /// What is not a plain pass, cause by cause, the gravest first.
    pub fn hindrances(&self) -> Vec<Hindrance<'_>> {
        let mut held: Vec<&Answer> =
            self.answers.iter().filter(|answer| answer.status != Status::Passes).collect();
        held.order_by_key(|answer| (!answer.needed, std::cmp::Reverse(answer.status)));
        let mut hindrances: Vec<Hindrance> = Vec::new();
        for answer in held {
            match hindrances.iter_mut().find(|known| known.first().why == answer.why) {
                Some(known) => known.answers.push(answer),
                None => hindrances.push(Hindrance { answers: vec![answer] }),
            }
        }
        hindrances
    }

    pub fn fails(&self) -> bool {
        self.answers.iter().any(|answer| answer.needed && answer.status == Status::NoneFound)
    }

    pub fn missing(&self) -> Vec<Missing> {
        let open = |hindrance: &Hindrance| {
            let (first, titles) = (hindrance.first(), hindrance.titles());
            let (what, message) = match first.status {
                Status::Tight if first.needed => ("try", format!("Tight: try it on site. {titles}.")),
                Status::NotFinished => ("search", format!("The chair search did not finish. {titles}.")),
                _ => return None,
            };
            Some(Missing::new(
                what,
                message,
                hindrance.answers.iter().map(|answer| answer.target).take(100).collect(),
            ))
        };
        self.hindrances().iter().filter_map(open).collect()
    }
}
