//! The facts without which a plan cannot be said to work.

use crate::Pack;
use leeway_plan::catalogue::Role;
use leeway_plan::geometry::vec;
use leeway_plan::{Climb, Home, Id, Item, Note, Room, words};
use serde::{Deserialize, Serialize};

/// Something to add, to measure or to try.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Missing {
    pub what: String,
    pub message: String,
    pub entities: Vec<Id>,
}

impl Missing {
    pub(crate) fn new(what: &str, message: impl Into<String>, entities: Vec<Id>) -> Self {
        Self { what: what.to_owned(), message: message.into(), entities }
    }
}

pub fn facts(home: &Home, pack: &Pack) -> Vec<Missing> {
    let (plan, floor, mut missing) = (home.plan(), home.entrance_floor(), Vec::new());
    let mut lacks = |what, message: String, entities| missing.push(Missing::new(what, message, entities));
    if !home.rooms().any(|room| room.counts) {
        return vec![Missing::new(
            "rooms",
            "Draw the rooms: close their walls and give each a door.",
            Vec::new(),
        )];
    }
    if let Some((id, _)) = plan.all::<leeway_plan::Underlay>().find(|(_, picture)| !picture.calibrated) {
        lacks("scale", "Set the picture's scale from one known distance.".to_owned(), vec![id]);
    }
    if !floor.has_entrance() {
        lacks("entrance", "Mark the front door as the entrance.".to_owned(), Vec::new());
    }
    if let Some((_, way)) =
        floor.entrances().next().filter(|_| !floor.entrances().any(|(link, _)| link.leads_out()))
    {
        let message = format!(
            "{} does not lead from outside to a room. Mark the door that does as the entrance.",
            way.opening.name
        );
        lacks("entrance", message, vec![way.id]);
    }
    for (_, way) in floor.entrances().filter(|(_, way)| way.opening.step.is_none()) {
        lacks(
            "step",
            format!("Give the height of the step at {}, or 0 if it is level.", way.opening.name),
            vec![way.id],
        );
    }
    let is_guessed =
        |item: &Item| item.to.is_some() && item.door.is_none() && item.climb() == Some(Climb::Lift);
    for (id, lift) in plan.all::<Item>().filter(|(_, item)| is_guessed(item)) {
        lacks("lift", format!("Give the clear width of the door of {}.", lift.name), vec![id]);
    }
    for (id, note) in plan.all::<Note>().filter(|(_, note)| note.unsettled) {
        lacks("note", note.text.clone(), vec![id]);
    }
    if plan.profile().aid_withheld {
        let message =
            "This copy was shared without the person's own aid. Choose it, or ask for a link that has it.";
        lacks("aid", message.to_owned(), Vec::new());
    }
    let unsorted = || home.rooms().filter(|room| room.counts && room.kind.is_none());
    if unsorted().next().is_some() {
        let names = words::listed(unsorted().map(|room| &room.name), 4);
        lacks(
            "room_kind",
            format!("Say what kind of room each of these is: {names}."),
            unsorted().map(|room| room.id).take(100).collect(),
        );
    }
    let stands = |role: Role| {
        let is_lived_with =
            |item: &Item| home.floor_of(item.level).room_at(vec(item.at)).is_some_and(Room::is_lived_in);
        pack.is_for_venues || plan.all::<Item>().any(|(_, item)| item.is(role) && is_lived_with(item))
    };
    if !stands(Role::Wc) {
        lacks("wc", "Add the WC: a toilet, in a room that is not a store.".to_owned(), Vec::new());
    }
    if !stands(Role::Washing) {
        lacks("washing", "Add the bath or the shower.".to_owned(), Vec::new());
    }
    if !stands(Role::Bed) {
        lacks("bed", "Add the person's bed.".to_owned(), Vec::new());
    }
    if pack.is_for_venues && crate::venue::headcount(home)[0] == 0 {
        lacks("seats", "Add the seats: exits and aisles are checked by them.".to_owned(), Vec::new());
    }
    if Pack::find(&plan.profile().pack).is_err() {
        lacks(
            "pack",
            format!("Choose a standard: this version has no {}.", words::quoted(&plan.profile().pack)),
            Vec::new(),
        );
    }
    missing
}
