//! Finds what a caller means by an id, a name or a point.

use crate::geometry::vec;
use crate::{Class, Code, Home, Id, Plan, Point, Refusal, Room, words};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A room's id or name, or a point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a room's name or id, or a point [x, y] in whole millimetres")]
#[schemars(description = "")]
pub enum Place {
    Name(String),
    Point(Point),
}

/// The one candidate that `wanted` names. An id wins over a name.
pub fn choose<'a>(
    noun: &str,
    wanted: &str,
    candidates: impl Iterator<Item = (Id, &'a str)>,
) -> Result<Id, Refusal> {
    let (wanted, candidates) = (wanted.trim(), candidates.collect::<Vec<_>>());
    if let Some(id) = Id::parse(wanted).filter(|id| candidates.iter().any(|(candidate, _)| candidate == id)) {
        return Ok(id);
    }
    let describe = |(id, name): &(Id, &str)| format!("{name} ({id})");
    let matches: Vec<_> =
        candidates.iter().copied().filter(|(_, name)| words::same_name(name, wanted)).collect();
    match matches[..] {
        [(id, _)] => Ok(id),
        [] => {
            let hint = words::did_you_mean(wanted, candidates.iter().map(|(_, name)| *name));
            let known = match candidates.len() {
                0 => "There is none to choose from.".to_owned(),
                _ => format!("Choose from: {}.", words::listed(candidates.iter().map(describe), 12)),
            };
            Err(Refusal::new(
                Code::NotFound,
                format!("No {noun} is called {}.", words::quoted(wanted)),
                hint + &known,
            ))
        }
        _ => {
            let all = words::listed(matches.iter().map(describe), 12);
            let message = format!("{} is ambiguous. It could mean: {all}.", words::quoted(wanted));
            let ids: Vec<Id> = matches.iter().map(|(id, _)| *id).take(100).collect();
            Err(Refusal::invalid(message, "Name it by its id.").with("candidates", ids))
        }
    }
}

impl Plan {
    /// The named level, or the entrance level.
    pub fn find_level(&self, wanted: Option<&str>) -> Result<Id, Refusal> {
        match wanted {
            Some(wanted) => {
                choose("level", wanted, self.of_class(Class::Level).map(|(id, level)| (id, level.name())))
            }
            None => Ok(self.entrance_level()),
        }
    }
}

impl Home {
    pub fn find_room(&self, wanted: &Place, level: Option<&str>) -> Result<&Room, Refusal> {
        let on = self.plan().find_level(level)?;
        let here = || self.rooms().filter(move |room| room.level == on);
        let (found, at) = match wanted {
            Place::Name(name) => {
                let rooms = self.rooms().filter(|room| level.is_none() || room.level == on);
                (self.room(choose("room", name, rooms.map(|room| (room.id, room.name.as_str())))?), [0, 0])
            }
            Place::Point(at) => (self.floor(on).and_then(|floor| floor.room_at(vec(*at))), *at),
        };
        found.ok_or_else(|| {
            let nearest = here().max_by(|a, b| a.shape.depth(vec(at)).total_cmp(&b.shape.depth(vec(at))));
            let hint = nearest.map_or("This level has no room yet. ".to_owned(), |room| {
                format!("The nearest is {}, around {}. ", room.name, words::place(room.at))
            });
            let next_step = hint + "Walls make a room once they enclose it with no gap over 20 mm.";
            Refusal::new(Code::NotFound, format!("{} is in no room.", words::place(at)), next_step)
        })
    }
}
