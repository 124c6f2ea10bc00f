//! Tools that build and name rooms.

use super::{Compass, trimmed};
use crate::Tool;
use crate::call::Reply;
use crate::edit::Edit;
use leeway_plan::edit::arrange::stretch;
use leeway_plan::edit::rooms::{enclose, inside_at, inside_beside, wall_within};
use leeway_plan::edit::walls::DEFAULT_THICKNESS;
use leeway_plan::geometry::{edges, point, signed_area, vec};
use leeway_plan::invariants::{WALL_THICKNESS, check_point, within};
use leeway_plan::lookup::Place;
use leeway_plan::{
    Anchor, Bounds, Class, Finishes, Floor, FloorFinish, Id, Point, Polygon, Refusal, Room, RoomKind, Source,
    Vec2, Wall, WallFinish, WallKind, words,
};
use schemars::JsonSchema;
use serde::Deserialize;
use std::ops::RangeInclusive;

const ROOM_SIZE: RangeInclusive<i32> = 300..=199_000;
const MOST_CORNERS: usize = 100;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct AddRoom {
    /// Inside size, west to east.
    width: Option<i32>,
    /// Inside size, south to north.
    depth: Option<i32>,
    /// The room's centre.
    at: Option<Point>,
    /// The room to build it against, instead of at.
    beside: Option<Place>,
    /// Which side of that room.
    side: Option<Compass>,
    /// Instead of sizes and a place: its inside corners, in order.
    corners: Option<Vec<Point>>,
    name: Option<String>,
    kind: Option<RoomKind>,
    /// Of the new walls. Default: 100.
    thickness: Option<i32>,
    level: Option<String>,
}

/// Finds a room from the walls near it where that is enough, so that a long batch stays quick.
pub(super) fn find(edit: &mut Edit, room: &Place, level: Option<&str>) -> Result<Room, Refusal> {
    let plan = edit.draft.plan();
    let inside = match room {
        Place::Point(at) => Some((plan.find_level(level)?, *at)),
        Place::Name(name) => {
            let anchor =
                edit.draft.find::<Anchor>(name).ok().filter(|(_, anchor)| level.is_none() && !anchor.asleep);
            anchor.map(|(_, anchor)| (anchor.level, anchor.at))
        }
    };
    match inside.and_then(|(level, at)| Floor::room_around(plan, level, vec(at))) {
        Some(room) => Ok(room),
        None => edit.draft.home()?.find_room(room, level).cloned(),
    }
}

fn stem(kind: Option<RoomKind>) -> String {
    match kind {
        Some(RoomKind::Living) => "Living room".to_owned(),
        Some(RoomKind::Dining) => "Dining room".to_owned(),
        Some(RoomKind::Assembly) => "Assembly hall".to_owned(),
        Some(RoomKind::Wc) => "WC".to_owned(),
        Some(RoomKind::Other) | None => "New room".to_owned(),
        Some(kind) => words::title(&words::word(kind)),
    }
}

fn outline(corners: &[Point]) -> Result<Vec<Vec2>, Refusal> {
    let refusal = || {
        Refusal::invalid(
            "Those corners do not go once round a room.",
            format!("Give 3 to {MOST_CORNERS} in order, with no side that crosses another."),
        )
    };
    if corners.len() > MOST_CORNERS {
        let message = format!("There are {} corners, and a room has at most {MOST_CORNERS}.", corners.len());
        return Err(Refusal::new(leeway_plan::Code::TooLarge, message, "Draw it with add_wall instead."));
    }
    corners.iter().try_for_each(|corner| check_point(*corner))?;
    let mut ring: Vec<Vec2> = corners.iter().copied().map(vec).collect();
    within("The room's span", Bounds::of(ring.iter().copied()).size().max_element() as i32, ROOM_SIZE)?;
    if signed_area(&ring) < 0.0 {
        ring.reverse();
    }
    // Clipping drops the corners that lie along a side, and shows up sides that cross.
    match &Polygon::combine([&ring[..]], [])[..] {
        [shape]
            if shape.rings.len() == 1
                && (shape.area() - signed_area(&ring)).abs() < 1.0
                && edges(shape.outer()).all(|(a, b)| a.distance(b) >= 50.0) =>
        {
            Ok(shape.outer().to_vec())
        }
        _ => Err(refusal()),
    }
}

/// The level, and the inside corners anticlockwise.
fn inside(edit: &mut Edit, args: &AddRoom) -> Result<(Id, Vec<Vec2>), Refusal> {
    let level = edit.draft.plan().find_level(args.level.as_deref())?;
    let size = || {
        let lacks = |name| {
            Refusal::invalid(
                format!("add_room needs the argument {name}."),
                "Give its inside width and depth, or its corners.",
            )
        };
        let size = [args.width.ok_or_else(|| lacks("width"))?, args.depth.ok_or_else(|| lacks("depth"))?];
        within("The room's width", size[0], ROOM_SIZE)?;
        within("The room's depth", size[1], ROOM_SIZE).map(|()| vec(size))
    };
    match (args.at, &args.beside, args.side, &args.corners) {
        (Some(at), None, None, None) => {
            check_point(at)?;
            Ok((level, inside_at(edit.draft.plan(), level, vec(at), size()?).corners().to_vec()))
        }
        (None, Some(neighbour), Some(side), None) => {
            let Room { level, shape, .. } = find(edit, neighbour, args.level.as_deref())?;
            Ok((
                level,
                inside_beside(edit.draft.plan(), level, &shape, side.direction(), size()?)?
                    .corners()
                    .to_vec(),
            ))
        }
        (None, None, None, Some(corners)) if args.width.or(args.depth).is_none() => {
            Ok((level, outline(corners)?))
        }
        _ => {
            size()?;
            let next_step = "Give at (its centre), or beside (a room) with side (north, east, south or west), or only corners.";
            Err(Refusal::invalid("add_room needs one place for the room.", next_step))
        }
    }
}

pub fn add_room() -> Tool {
    let description = "Add a room by its inside sizes, either centred on at, or against one side of \
        another room (beside and side), flush with that side's south or west end. For another shape, give its corners. It shares the walls that are \
        already there, moving up to 150 mm from at to do so, and adds the rest. It has no door yet: use add_opening.";
    Tool::edit("add_room", description, |edit, args: AddRoom| {
        let thickness = args.thickness.unwrap_or(DEFAULT_THICKNESS);
        within("The wall thickness", thickness, WALL_THICKNESS)?;
        let (level, corners) = inside(edit, &args)?;
        let (shape, size) = (Polygon { rings: vec![corners] }, args.width.zip(args.depth));
        let at = if size.is_some() { point(shape.bounds().centre()) } else { Room::middle(&shape) };
        let (height, kind, source) = (edit.draft.plan().ceiling(level), WallKind::Wall, Source::Typed);
        let pattern =
            Wall { name: String::new(), level, kind, from: at, to: at, thickness, height, source, bulge: 0 };
        let walls = words::count(enclose(&mut edit.draft, shape.outer(), &pattern)?, "new wall");
        let name = edit.draft.name(args.name, &stem(args.kind), Class::Room);
        let frame =
            Some(shape.frame().half * 2.0).filter(|size| (size.element_product() - shape.area()).abs() < 1.0);
        let size = size
            .or(frame.map(|size| point(size).into()))
            .map_or(format!("{:.2} m² inside", shape.area() / 1e6), |(width, depth)| {
                format!("{width} × {depth} mm inside")
            });
        let reply = Reply::new(match wall_within(edit.draft.plan(), level, &shape) {
            Some(wall) => {
                format!("Added {name} with {walls}, but not at {size}, because {wall} runs through it.")
            }
            None => format!("Added {name}, {size}, with {walls}."),
        });
        Ok(reply.about(edit.draft.add(Anchor {
            name,
            level,
            kind: args.kind,
            at,
            asleep: false,
            finishes: Finishes::default(),
        })?))
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct EditRoom {
    /// Its name or id, or a point inside it.
    room: Place,
    name: Option<String>,
    kind: Option<RoomKind>,
    /// Inside size, west to east. What lies to the east moves over.
    width: Option<i32>,
    /// Inside size, south to north. What lies to the north moves over.
    depth: Option<i32>,
    floor_finish: Option<FloorFinish>,
    wall_finish: Option<WallFinish>,
    level: Option<String>,
}

pub fn edit_room() -> Tool {
    let description = "Name a room, say what kind it is, resize it or choose its finishes. Any space that walls enclose is a room already; \
        point to it with [x, y] if it has no name yet.";
    Tool::edit("edit_room", description, |edit, args: EditRoom| {
        let room = find(edit, &args.room, args.level.as_deref())?;
        let kind = args.kind.or(room.kind);
        let name = match room.id.class {
            Class::UnnamedRoom => edit.draft.name(args.name, &stem(kind), Class::Room),
            // A name that nobody chose gives way to the kind's.
            _ if room.kind.is_none()
                && kind.is_some()
                && room.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim()
                    == stem(None)
                && stem(kind) != stem(None) =>
            {
                edit.draft.name(args.name, &stem(kind), Class::Room)
            }
            _ => trimmed(args.name, room.name.clone()),
        };
        let reply = Reply::new(match name == room.name {
            _ if room.id.class == Class::UnnamedRoom => format!("Named a room {name}."),
            true => format!("Changed {name}."),
            false => format!("Changed the name of {} to {name}.", room.name),
        });
        let (frame, mut at) = (room.shape.frame(), vec(room.at));
        for (size, axis, half) in
            [(args.width, frame.axis, frame.half.x), (args.depth, frame.axis.perp(), frame.half.y)]
        {
            let Some(size) = size else { continue };
            within("The room's size", size, ROOM_SIZE)?;
            let by = f64::from(size) - 2.0 * half;
            stretch(&mut edit.draft, room.level, frame.centre + axis * half, axis, by)?;
            // Its name must stay inside it as it shrinks.
            at += axis * by.min(0.0) * ((at - frame.centre).dot(axis) / half + 1.0) / 2.0;
        }
        if args.width.or(args.depth).is_some() {
            let now = point(
                find(edit, &Place::Point(point(at)), Some(&room.level.to_string()))?.shape.frame().half * 2.0,
            );
            if [args.width, args.depth]
                .into_iter()
                .flatten()
                .any(|wanted| now.iter().all(|size| size.abs_diff(wanted) > 2))
            {
                let message = format!("{} has a shape that cannot be stretched to that size.", room.name);
                return Err(Refusal::new(
                    leeway_plan::Code::DoesNotFit,
                    message,
                    "Move its walls one by one.",
                )
                .into());
            }
        }
        let finishes = Finishes {
            floor: args.floor_finish.or(room.finishes.floor),
            walls: args.wall_finish.or(room.finishes.walls),
        };
        let anchor = Anchor { name, level: room.level, kind, at: point(at), asleep: false, finishes };
        if room.id.class == Class::UnnamedRoom {
            return Ok(reply.about(edit.draft.add(anchor)?));
        }
        edit.draft.put(room.id, anchor)?;
        Ok(reply.about(room.id))
    })
}
