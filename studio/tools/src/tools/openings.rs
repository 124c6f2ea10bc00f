//! Tools that cut doors, windows and archways.

use super::{Compass, trimmed, update};
use crate::Tool;
use crate::call::{Handled, Reply};
use crate::edit::Edit;
use leeway_plan::edit::openings::{Hinge, Swing, Unhung, check_width, host, spot};
use leeway_plan::lookup::Place;
use leeway_plan::{
    Anchor, Class, DoorStyle, Id, Opening, OpeningKind, Point, Refusal, Side, Source, Wall, words,
};
use schemars::JsonSchema;
use serde::Deserialize;

/// The arguments that adding and editing share, after those that differ.
macro_rules! opening_arguments {
    ($name:ident { $($own:tt)* }) => {
        #[derive(Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        struct $name {
            $($own)*
            /// Between finished jambs.
            width: Option<i32>,
            /// Instead of width: what a tape shows with the leaves open.
            clear_width: Option<i32>,
            /// Of a door. What each takes from the width: hinged 51, double 102, sliding and pocket 100, folding 130, offset_hinges 26.
 style: Option<DoorStyle>,
 /// Whether it is a way into the home.
            entrance: Option<bool>,
            /// The height of its step or threshold; 0 if level. An entrance needs it.
            step: Option<i32>,
            /// The room that a door swings into, a point on that side, or "outside".
            opens_into: Option<Place>,
            /// The jamb that it hangs from or slides to, seen from the side that it opens into.
            hinge: Option<Side>,
            /// Instead of hinge: a point near the hinged jamb.
            hinge_near: Option<Point>,
            height: Option<i32>,
            /// A window's height above the floor.
            sill: Option<i32>,
            name: Option<String>,
            source: Option<Source>,
            level: Option<String>,
        }
    };
}

opening_arguments!(AddOpening {
    kind: OpeningKind,
    /// Its centre, on a wall.
    at: Option<Point>,
    /// Instead of at: the room whose wall it goes in, with side or to.
    room: Option<Place>,
    side: Option<Compass>,
    /// The room that it leads to.
    to: Option<Place>,
    /// From that wall's south or west corner to the nearer jamb. Default: in the middle.
    offset: Option<i32>,
});

opening_arguments!(EditOpening {
    opening: String,
    kind: Option<OpeningKind>,
    /// Its centre, on this wall or another.
    at: Option<Point>,
});

fn width_from(width: Option<i32>, clear_width: Option<i32>, loss: i32) -> Result<Option<i32>, Refusal> {
    match (width, clear_width.map(|clear| clear.saturating_add(loss))) {
        (Some(width), Some(implied)) if width != implied => {
            let message =
                format!("width and clear_width disagree: that clear width takes a width of {implied} mm.");
            Err(Refusal::invalid(message, "Give only one of them."))
        }
        (width, implied) => Ok(width.or(implied)),
    }
}

/// The usual sill and height, as far as the wall allows.
fn usual_heights(kind: OpeningKind, wall: Option<&Wall>) -> (i32, i32) {
    let head = wall.map_or(2100, |wall| wall.height.clamp(1500, 2100));
    if kind == OpeningKind::Window { (900, head - 900) } else { (0, head) }
}

fn swing_from(edit: &mut Edit, opens_into: Option<Place>) -> Result<Option<Swing>, Refusal> {
    let Some(place) = opens_into else { return Ok(None) };
    Ok(Some(Swing::Into(match &place {
        Place::Point(at) => Some(*at),
        Place::Name(name) => match edit.draft.find::<Anchor>(name) {
            Ok((_, anchor)) => Some(anchor.at),
            Err(_) if words::same_name(name.trim(), "outside") => None,
            Err(_) => Some(edit.draft.home()?.find_room(&place, None)?.at),
        },
    })))
}

fn hinge_from(hinge: Option<Side>, near: Option<Point>) -> Result<Option<Hinge>, Refusal> {
    if hinge.is_some() && near.is_some() {
        return Err(Refusal::invalid(
            "hinge and hinge_near both say where the hinge is.",
            "Give only one of them.",
        ));
    }
    Ok(hinge.map(Hinge::Side).or(near.map(Hinge::Near)))
}

fn reply(verb: &str, id: Id, opening: &Opening) -> Handled {
    let clear = if opening.kind == OpeningKind::Door {
        format!(" ({} mm clear)", opening.clear_width())
    } else {
        String::new()
    };
    Ok(Reply::new(format!("{verb} {}, {} mm wide{clear}.", opening.name, opening.width)).about(id))
}

fn place(edit: &mut Edit, args: &AddOpening, width: i32) -> Result<(Id, Point), Refusal> {
    let level = args.level.as_deref();
    match (args.at, &args.room, args.side, &args.to) {
        (Some(at), None, None, None) if args.offset.is_none() => {
            Ok((edit.draft.plan().find_level(level)?, at))
        }
        (None, Some(room), side, to) if side.is_some() || to.is_some() => {
            let room = super::rooms::find(edit, room, level)?;
            let other = to
                .as_ref()
                .map(|to| super::rooms::find(edit, to, Some(&room.level.to_string())))
                .transpose()?;
            let offset = args.offset.map(|offset| f64::from(offset) + f64::from(width) / 2.0);
            Ok((room.level, spot(&room, side.map(Compass::direction), other.as_ref(), offset)?))
        }
        _ => Err(Refusal::invalid(
            "add_opening needs the argument at, or another way to place it.",
            "Give at (its centre), or else room with side or with to.",
        )),
    }
}

pub fn add_opening() -> Tool {
    let description = "Cut a door, a window or an archway into the wall at a point, and any lining against it. A door is single and hinged by default; \
        unless told otherwise it swings indoors and out of a hall, hinged by the nearer corner. Mark the front \
        door with entrance: routes are followed from there.";
    Tool::edit("add_opening", description, |edit, args: AddOpening| {
        let (kind, style) = (args.kind, args.style.unwrap_or_default());
        let is_door = kind == OpeningKind::Door;
        if args.style.is_some() && !is_door {
            return Err(Refusal::invalid("Only a door has a style.", "Leave style out.").into());
        }
        let width = width_from(args.width, args.clear_width, if is_door { style.loss() } else { 0 })?;
        let usual = if is_door { style.usual_width() } else { 1200 };
        let (level, at) = place(edit, &args, width.unwrap_or(usual))?;
        let (wall, at) = host(edit.draft.plan(), level, at)?;
        let (sill, height) = usual_heights(kind, edit.draft.plan().get(wall));
        let opening = Opening {
            wall,
            kind,
            at,
            style,
            width: width.unwrap_or(usual),
            height: args.height.unwrap_or((sill + height).saturating_sub(args.sill.unwrap_or(sill)).max(300)),
            sill: args.sill.unwrap_or(sill),
            swing: Side::Left,
            hinge: Side::Left,
            entrance: args.entrance.unwrap_or(false),
            step: args.step,
            source: if width.is_some() { edit.source(args.source, level) } else { Source::Default },
            name: edit.draft.name(args.name, &words::title(&words::word(kind)), Class::Opening),
        };
        let door = edit.draft.add(opening.clone())?;
        check_width(edit.draft.plan(), &opening)?;
        let swing = swing_from(edit, args.opens_into)?.unwrap_or(Swing::Usual);
        let hinge = hinge_from(args.hinge, args.hinge_near)?.unwrap_or(Hinge::Usual);
        edit.draft.hang_later(Unhung { door, swing: Some(swing), hinge: Some(hinge) });
        reply("Added", door, &opening)
    })
}

pub fn edit_opening() -> Tool {
    let description = "Change a door, window or archway: move it, widen it, rehang it (opens_into, hinge), change its style, mark it \
        as the entrance or rename it. It widens about its centre.";
    Tool::edit("edit_opening", description, |edit, args: EditOpening| {
        let plan = edit.draft.plan();
        let (door, old) = edit.draft.find::<Opening>(&args.opening)?;
        let old_wall = plan.get::<Wall>(old.wall);
        let level = match (&args.level, old_wall) {
            (None, Some(wall)) => wall.level,
            (wanted, _) => plan.find_level(wanted.as_deref())?,
        };
        let mut opening = Opening { name: trimmed(args.name, old.name.clone()), ..old };
        if let Some(at) = args.at {
            (opening.wall, opening.at) = host(plan, level, at)?;
        }
        if let Some(kind) =
            args.kind.filter(|kind| (*kind == OpeningKind::Window) != (old.kind == OpeningKind::Window))
        {
            (opening.sill, opening.height) = usual_heights(kind, old_wall);
            (opening.entrance, opening.step) = (false, None);
        }
        opening.step = args.step.or(opening.step);
        update!(opening from args: kind, entrance, height, sill, source, style);
        if let Some(width) = width_from(args.width, args.clear_width, opening.loss())? {
            (opening.width, opening.source) = (width, args.source.unwrap_or_default());
        }
        edit.draft.put(door, opening.clone())?;
        if (opening.wall, opening.width) != (old.wall, old.width) {
            check_width(edit.draft.plan(), &opening)?;
        }
        let swing = swing_from(edit, args.opens_into)?.or((opening.wall != old.wall).then_some(Swing::Usual));
        edit.draft.hang_later(Unhung { door, swing, hinge: hinge_from(args.hinge, args.hinge_near)? });
        reply("Changed", door, &opening)
    })
}
