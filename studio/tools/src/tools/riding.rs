//! Plays an aid's trip on the screen.

use crate::arguments::Nothing;
use crate::call::Reply;
use crate::job::{Ask, Found};
use crate::tool::Offered;
use crate::view::{Mode, Ride};
use crate::{Tool, describe};
use leeway_plan::lookup::{Place, choose};
use leeway_plan::profile::Preset;
use leeway_plan::{Aid, Code, Home, Id, Item, Profile, Refusal, words};
use leeway_rules::trial::{Status, Task};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ShowRoute {
    /// A room, a WC, a bed, a bath or shower, a lift or a ramp. Default: wherever the aid fares worst.
    #[serde(alias = "room")]
    to: Option<Place>,
    /// Default: enter a room, transfer to a WC or bed, wash.
    task: Option<Task>,
    /// A typical aid, instead of the person's own.
    aid: Option<Preset>,
}

/// The room, and the item in it if one was named.
fn destination(home: &Home, to: &Place) -> Result<(Id, Option<Id>), Refusal> {
    home.find_room(to, None).map(|room| (room.id, None)).or_else(|no_room| {
        let Place::Name(name) = to else { return Err(no_room) };
        let items = home.plan().all::<Item>().map(|(id, item)| (id, item.name.as_str()));
        let id = choose("item", name, items)
            .map_err(|refusal| if refusal.code == Code::NotFound { no_room } else { refusal })?;
        let (_, item) = leeway_plan::Draft::new(home, Default::default()).find::<Item>(&id.to_string())?;
        if item.to.is_some() {
            return Ok((id, None));
        }
        Ok((home.find_room(&Place::Point(item.at), Some(&item.level.to_string()))?.id, Some(id)))
    })
}

pub fn show_route() -> Tool {
    let description = "Play the aid along its real path from outside the entrance, or on another level from the lift, in the plan or in 3D. Where it cannot \
        go on it stops, turns red and shows what there is against what it needs.";
    Tool::query("show_route", description, |studio, call, args: ShowRoute| {
        let home = studio.home();
        let (room, item) = args.to.as_ref().map(|to| destination(home, to)).transpose()?.unzip();
        let own = home.plan().profile();
        let profile = Profile { aid: args.aid.map_or(own.aid.clone(), Aid::typical), ..own.clone() };
        let aid = profile.aid.clone();
        let Found::Visit(answers) = &call.work(studio, Ask::Visit { profile, room })?.found else {
            return Err(call.lost().into());
        };
        let task = args.task.or(item.and_then(|item| item.is_none().then_some(Task::Enter)));
        let wanted = answers.iter().filter(|answer| {
            task.is_none_or(|task| answer.task == task)
                && item.flatten().is_none_or(|item| answer.target == item)
        });
        // What cannot be entered cannot be left either, and the way in shows why.
        let no_way_in = answers.first().filter(|first| first.status > Status::Tight);
        let answer =
            wanted.rev().max_by_key(|answer| answer.status).or(no_way_in).cloned().ok_or_else(|| {
                match answers[..] {
                    [] => Refusal::new(
                        Code::NotFound,
                        "There is no way to show.",
                        "Draw a room, and mark its door as the entrance.",
                    ),
                    _ => {
                        let tasks = answers
                            .iter()
                            .map(|answer| format!("{} ({})", words::word(answer.task), answer.title));
                        Refusal::new(
                            Code::NotFound,
                            "There is no such task there.",
                            format!("There are: {}.", words::listed(tasks, 8)),
                        )
                    }
                }
            })?;
        let status = answer.status.words().to_lowercase();
        let mut reply =
            Reply::new(format!("{}, with {}: {status}. {}", answer.title, aid.name, answer.why).trim_end());
        reply.fields.extend(describe::answer(&answer).as_object().cloned().unwrap_or_default());
        let ends = answer
            .path
            .last()
            .map(|end| leeway_plan::geometry::point(leeway_plan::Vec2::new(end[0], end[1])));
        let reply = reply.with("ends_at", ends).with("path", &answer.path);
        studio.view.rides += 1;
        studio.view.go_to(&studio.home, answer.level);
        let number = studio.view.rides;
        studio.ride = Some(Ride { aid, answer, number }.into());
        if studio.view.mode.is_inside() {
            studio.view.mode = Mode::Orbit;
        }
        Ok(reply)
    })
    .offered(Offered::OnThePage)
    .untrusted()
}

pub fn hide_route() -> Tool {
    Tool::query("hide_route", "Take the aid off the screen.", |studio, _, _: Nothing| {
        studio.ride = None;
        Ok(Reply::new("The route is hidden."))
    })
    .offered(Offered::ToThePerson)
}
