//! What is on screen and what is selected. None of this changes the plan.

use crate::arguments::Nothing;
use crate::call::Reply;
use crate::tool::Offered;
use crate::view::{Mode, Overlay, Walker};
use crate::{Studio, Tool, describe};
use leeway_plan::geometry::tidy_degrees;
use leeway_plan::{Code, Id, Point, Refusal, invariants, words};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

fn view_reply(studio: &Studio) -> Reply {
    let (view, home) = (&studio.view, studio.home());
    let Walker { at, heading } = view.walker_in(home);
    let floor = home.floor_of(view.level(home));
    let room = floor.room_at(leeway_plan::geometry::vec(at)).map(|room| &room.name);
    let summary = match view.mode {
        Mode::Walk | Mode::Ride => format!(
            "{} at {}, {}.",
            if view.mode == Mode::Walk { "Walking" } else { "Riding" },
            words::place(at),
            room.map_or("outside".to_owned(), |room| format!("in {room}"))
        ),
        mode => format!("Showing the {} view.", words::word(mode)),
    };
    Reply::new(summary)
        .with("mode", view.mode)
        .with("overlay", view.overlay)
        .with("level", floor.level)
        .with_json("walker", json!({"at": at, "heading": describe::number(heading), "room": room}))
        .with("screen", view.screen)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SetView {
    mode: Option<Mode>,
    /// Where the walker stands, or what the plan or the orbit centres on.
    at: Option<Point>,
    /// Where the walker looks: 0 is east, 90 north.
    heading: Option<f64>,
    /// On the plan: the distance to the nearest obstacle, or the floor that can be reached from the entrance.
    overlay: Option<Overlay>,
    level: Option<String>,
}

pub fn set_view() -> Tool {
    let description = "Show the person the 2D plan, the home in 3D from above (orbit), both side by side (split), or the inside on foot (walk) or from their own chair (ride). level chooses the storey. A \
        walker who is put inside a wall or furniture steps to the nearest free spot.";
    Tool::query("set_view", description, |studio, _, args: SetView| {
        let level = studio.home.plan().find_level(args.level.as_deref())?;
        let mut view = studio.view.clone();
        if args.level.is_some() || args.at.is_some() {
            view.go_to(&studio.home, level);
        }
        args.at.map_or(Ok(()), invariants::check_point)?;
        let mode = args.mode.unwrap_or(view.mode);
        if mode.is_inside() {
            let old = view.walker_in(&studio.home);
            let wanted = args.at.unwrap_or(old.at);
            let at = view.free_spot(&studio.home, wanted).ok_or_else(|| {
                Refusal::new(
                    Code::DoesNotFit,
                    format!("There is nowhere to stand near {}.", words::place(wanted)),
                    "Choose a point on free floor.",
                )
            })?;
            view.place(Some(Walker { at, heading: args.heading.map_or(old.heading, tidy_degrees) }));
        } else if let Some(at) = args.at {
            view.focus = Some((at, view.focus.map_or(0, |(_, times)| times + 1)));
        }
        (view.mode, view.overlay) = (mode, args.overlay.unwrap_or(view.overlay));
        studio.view = view;
        Ok(view_reply(studio))
    })
    .offered(Offered::OnThePage)
}

pub fn get_view() -> Tool {
    let description = "Learn which view the person sees, and where the walker stands and looks.";
    Tool::query("get_view", description, |studio, _, _: Nothing| Ok(view_reply(studio)))
        .offered(Offered::OnThePage)
}

fn selection_reply(studio: &Studio) -> Reply {
    let (home, selection) = (studio.home(), studio.selection());
    let summary = match selection {
        [] => "Nothing is selected.".to_owned(),
        _ => format!("Selected {}.", words::listed(selection.iter().filter_map(|id| home.name(*id)), 4)),
    };
    Reply::new(summary)
        .with("selection", selection.iter().filter_map(|id| describe::entity(home, *id)).collect::<Vec<_>>())
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Select {
    #[schemars(with = "Vec<String>")]
    entities: Vec<Id>,
}

pub fn select() -> Tool {
    Tool::query("select", "Select entities by id, or none.", |studio, _, args: Select| {
        studio.selection = args.entities.into_iter().filter(|id| studio.home.name(*id).is_some()).collect();
        studio.view.show_level_of(&studio.home, &studio.selection);
        Ok(selection_reply(studio))
    })
    .offered(Offered::ToThePerson)
}

pub fn get_selection() -> Tool {
    let description = "Learn what the person has selected: what they mean by \"this\".";
    Tool::query("get_selection", description, |studio, _, _: Nothing| Ok(selection_reply(studio)))
        .offered(Offered::OnThePage)
        .untrusted()
}
