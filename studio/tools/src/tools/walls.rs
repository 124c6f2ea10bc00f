//! Tools that add and change walls.

use super::{trimmed, update};
use crate::Tool;
use crate::call::Reply;
use crate::tool::Offered;
use leeway_plan::edit::walls::{DEFAULT_THICKNESS, join, reshape, reshape_joined, split};
use leeway_plan::geometry::{point_towards, vec};
use leeway_plan::invariants::{WALL_LENGTH, within};
use leeway_plan::{Class, Code, Point, Refusal, Source, Wall, WallKind, words};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct AddWall {
    from: Point,
    to: Point,
    /// 10 to 1000. Default: 100.
    thickness: Option<i32>,
    height: Option<i32>,
    name: Option<String>,
    /// A divider splits an open space into rooms and blocks nobody.
    kind: Option<WallKind>,
    /// Curves it: how far its middle bows to the left of the line from from to to.
    bulge: Option<i32>,
    source: Option<Source>,
    level: Option<String>,
}

pub fn add_wall() -> Tool {
    let description = "Add one wall by its centre line, at any angle. Walls may touch, cross or overlap, and \
        are mitred where they share an end. Whatever they enclose becomes a room. Run walls straight through \
        doors and windows, then cut those with add_opening. For a rectangular room, add_room is quicker.";
    Tool::edit("add_wall", description, |edit, args: AddWall| {
        let (plan, kind) = (edit.draft.plan(), args.kind.unwrap_or_default());
        let level = plan.find_level(args.level.as_deref())?;
        let wall = Wall {
            level,
            kind,
            from: args.from,
            to: args.to,
            bulge: args.bulge.unwrap_or(0),
            thickness: if kind == WallKind::Divider {
                0
            } else {
                args.thickness.unwrap_or(DEFAULT_THICKNESS)
            },
            height: args.height.unwrap_or(plan.ceiling(level)),
            source: match edit.source(args.source, level) {
                Source::Typed
                    if args.source.is_none() && args.thickness.is_none() && kind == WallKind::Wall =>
                {
                    Source::Default
                }
                source => source,
            },
            name: edit.draft.name(args.name, &words::title(&words::word(kind)), Class::Wall),
        };
        let reply = Reply::new(format!("Added {}, {:.0} mm long.", wall.name, wall.length()));
        Ok(reply.about(edit.draft.add(wall)?))
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct EditWall {
    wall: String,
    from: Option<Point>,
    to: Option<Point>,
    thickness: Option<i32>,
    height: Option<i32>,
    name: Option<String>,
    source: Option<Source>,
    /// Instead of to: moves that end along its line.
    length: Option<i32>,
    /// How far its middle bows to the left; 0 is straight.
    bulge: Option<i32>,
    /// Whether walls joined to it follow. Default: true.
    keep_joined: Option<bool>,
}

/// A curved wall keeps its shape as it grows.
fn with_length(wall: Wall, length: f64, moves_from: bool) -> Wall {
    let (scale, chord) = (length / wall.length().max(1.0), wall.rect());
    let (bulge, apart) = ((f64::from(wall.bulge) * scale).round() as i32, 2.0 * chord.half.x * scale);
    match moves_from {
        true => Wall { from: point_towards(wall.to, -chord.axis, apart), bulge, ..wall },
        false => Wall { to: point_towards(wall.from, chord.axis, apart), bulge, ..wall },
    }
}

pub fn edit_wall() -> Tool {
    let description = "Move, stretch, curve, thicken or rename a wall. Its doors and windows travel with it when it slides \
        and stay put when it stretches. Walls that are joined to it follow.";
    Tool::edit("edit_wall", description, |edit, args: EditWall| {
        let (id, mut wall) = edit.draft.find::<Wall>(&args.wall)?;
        update!(wall from args: from, to, thickness, height, source, bulge);
        if let Some(length) = args.length {
            within("The wall's length", length, WALL_LENGTH)?;
            wall = with_length(wall, length.into(), false);
        }
        if args.thickness.is_some() && args.source.is_none() && wall.source == Source::Default {
            wall.source = Source::Typed;
        }
        wall.name = trimmed(args.name, wall.name);
        let reply = Reply::new(format!("Changed {}.", wall.name)).about(id);
        if args.keep_joined.unwrap_or(true) {
            reshape_joined(&mut edit.draft, id, wall)?;
        } else {
            reshape(&mut edit.draft, id, wall)?;
        }
        Ok(reply)
    })
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum End {
    #[serde(alias = "start")]
    From,
    #[default]
    #[serde(alias = "end")]
    To,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Extend {
    /// Millimetres to add. Negative shortens it.
    by: i32,
    /// The end that moves. Default: to.
    end: Option<End>,
}

pub fn extend_selected_wall() -> Tool {
    let description = "Lengthen or shorten the wall that the person has selected, along its own line. Its openings \
        and all other walls stay where they are. This tool exists only while one wall is selected.";
    Tool::edit("extend_selected_wall", description, |edit, args: Extend| {
        let selected = match edit.call.selection[..] {
            [id] => edit.draft.plan().get::<Wall>(id).map(|wall| (id, wall.clone())),
            _ => None,
        };
        let (id, mut wall) = selected.ok_or_else(|| {
            Refusal::new(
                Code::NotFound,
                "No single wall is selected.",
                "Ask the person to select one, or use edit_wall.",
            )
        })?;
        let length = wall.length() + f64::from(args.by);
        within("The wall's new length", length.round() as i32, WALL_LENGTH)?;
        wall = with_length(wall, length, args.end == Some(End::From));
        let verb = if args.by < 0 { "Shortened" } else { "Extended" };
        let reply =
            Reply::new(format!("{verb} {} by {} mm, to {length:.0} mm.", wall.name, args.by.abs())).about(id);
        reshape(&mut edit.draft, id, wall)?;
        Ok(reply)
    })
    .offered(Offered::WhileOneWallIsSelected)
    .never_in_a_batch()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SplitWall {
    wall: String,
    /// Default: its middle.
    at: Option<Point>,
}

pub fn split_wall() -> Tool {
    Tool::edit(
        "split_wall",
        "Cut a wall in two. Each door and window stays where it is, in its half.",
        |edit, args: SplitWall| {
            let (id, wall) = edit.draft.find::<Wall>(&args.wall)?;
            let second = split(
                &mut edit.draft,
                id,
                &wall,
                args.at.map_or(wall.section(wall.length() / 2.0).centre, vec),
            )?;
            Ok(Reply::new(format!("Split {} in two.", wall.name)).about(second))
        },
    )
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct JoinWalls {
    wall: String,
    with: String,
}

pub fn join_walls() -> Tool {
    let description =
        "Make one wall of two that lie in line, or carry two that do not on to the corner where they meet.";
    Tool::edit("join_walls", description, |edit, args: JoinWalls| {
        let walls = [edit.draft.find::<Wall>(&args.wall)?, edit.draft.find::<Wall>(&args.with)?];
        let (id, names) = (walls[0].0, format!("{} and {}", walls[0].1.name, walls[1].1.name));
        let how = if join(&mut edit.draft, walls)? { "into one wall" } else { "at a corner" };
        Ok(Reply::new(format!("Joined {names} {how}.")).about(id))
    })
}
