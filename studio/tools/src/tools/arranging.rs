//! Tools that work on several things at once.

use crate::arguments::check_count;
use crate::call::Reply;
use crate::edit::Edit;
use crate::tool::Offered;
use crate::{Studio, Tool};
use leeway_plan::edit::arrange::{self, Motion, Things};
use leeway_plan::geometry::{edges, nearest_on_segment, point, vec};
use leeway_plan::lookup::Place;
use leeway_plan::{Entity, Id, Point, Refusal, Vec2, invariants, words};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Mirror {
    EastWest,
    NorthSouth,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Align {
    West,
    East,
    South,
    North,
    Column,
    Row,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Arrange {
    /// Names or ids. A room brings its walls and what stands in it.
    entities: Vec<String>,
    /// [east, north].
    move_by: Option<Point>,
    /// Degrees anticlockwise, about their middle.
    rotate_by: Option<f64>,
    /// The two sides that change places.
    mirror: Option<Mirror>,
    /// Lines up their edges on one side, or their middles in a column or a row.
    align: Option<Align>,
    /// Do it to copies.
    copy: Option<bool>,
    /// Where copies go. Default: their own.
    level: Option<String>,
}

fn find(edit: &mut Edit, name: &str) -> Result<Id, Refusal> {
    edit.draft.find_any(name).or_else(|refusal| {
        Ok(edit.draft.home()?.find_room(&Place::Name(name.to_owned()), None).map_err(|_| refusal)?.id)
    })
}

fn align(edit: &mut Edit, ids: &[Id], how: Align) -> Result<(), Refusal> {
    let (axis, share) =
        [(Vec2::X, 0.0), (Vec2::X, 1.0), (Vec2::Y, 0.0), (Vec2::Y, 1.0), (Vec2::X, 0.5), (Vec2::Y, 0.5)]
            [how as usize];
    let home = edit.draft.home()?;
    let line = |bounds: leeway_plan::Bounds| bounds.min.lerp(bounds.max, share) * axis;
    let each: Vec<Things> =
        ids.iter().map(|id| arrange::gather(home, &[*id])).filter(|things| !things.is_empty()).collect();
    let target = line(arrange::bounds(&arrange::gather(home, ids)));
    each.iter().try_for_each(|things| {
        arrange::shift(
            &mut edit.draft,
            things,
            Motion::from_translation(target - line(arrange::bounds(things))),
        )
    })
}

pub fn arrange() -> Tool {
    let description = "Move, turn, mirror, align or copy several walls, items or whole rooms as one. A wall takes its doors and windows along. Mind get_rulebook.";
    Tool::edit("arrange", description, |edit, args: Arrange| {
        check_count("entities", args.entities.len())?;
        let ids = args.entities.iter().map(|name| find(edit, name)).collect::<Result<Vec<_>, _>>()?;
        let home = edit.draft.home()?;
        let (things, names) =
            (arrange::gather(home, &ids), words::listed(ids.iter().filter_map(|id| home.name(*id)), 3));
        let own = ids.iter().find_map(|id| home.level_of(*id)).filter(|_| !things.is_empty());
        let own = own.ok_or_else(|| {
            Refusal::invalid(
                "None of those has a place on the plan.",
                "Name walls, openings, rooms or items.",
            )
        })?;
        let level = if args.level.is_some() { home.plan().find_level(args.level.as_deref())? } else { own };
        let (middle, by) = (vec(point(arrange::bounds(&things).centre())), args.move_by.unwrap_or_default());
        invariants::check_point(by)?;
        let scale = args
            .mirror
            .map_or(Vec2::ONE, |mirror| [Vec2::new(-1.0, 1.0), Vec2::new(1.0, -1.0)][mirror as usize]);
        let turn = args.rotate_by.unwrap_or(0.0).to_radians();
        let motion = Motion::from_scale_angle_translation(scale, turn, middle + vec(by))
            * Motion::from_translation(-middle);
        let (is_copy, stays) = (args.copy == Some(true), motion == Motion::IDENTITY);
        match args.align {
            Some(how) if stays && !is_copy => {
                align(edit, &ids, how).map(|()| Reply::new(format!("Aligned {names}.")))
            }
            Some(_) => {
                Err(Refusal::invalid("align goes with nothing else.", "Align them in a call of its own."))
            }
            None if is_copy => Ok(Reply::new(format!("Copied {names}."))
                .with("copies", arrange::copy(&mut edit.draft, &things, motion, level)?)),
            None if level != own => Err(Refusal::invalid(
                "Only copies go to another level.",
                "Give copy, then delete the originals.",
            )),
            None => arrange::shift(&mut edit.draft, &things, motion).map(|()| {
                let verb = if args.mirror.is_some() {
                    "Mirrored"
                } else if turn != 0.0 {
                    "Turned"
                } else {
                    "Moved"
                };
                Reply::new(format!("{verb} {names}."))
            }),
        }
        .map_err(Into::into)
    })
    .places_things()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Stretch {
    /// On the face that stays.
    from: Point,
    /// On the face that moves.
    to: Point,
    /// What the distance between them should be.
    length: i32,
    level: Option<String>,
}

/// A point this near a wall's face is taken to be on it.
const NEAR_A_FACE: f64 = 100.0;

pub fn stretch_plan() -> Tool {
    let description = "Set a distance between two wall faces to what a tape shows. All of the level from to onwards moves \
        over, so the rooms beyond keep their sizes; those that lie across that line grow or shrink too.";
    Tool::edit("stretch_plan", description, |edit, args: Stretch| {
        let (level, run) =
            (edit.draft.plan().find_level(args.level.as_deref())?, vec(args.to) - vec(args.from));
        invariants::within(
            "The distance between from and to",
            run.length().round() as i32,
            invariants::WALL_LENGTH,
        )?;
        invariants::within("The length", args.length, invariants::WALL_LENGTH)?;
        let floor = edit.draft.home()?.floor_of(level);
        let face_at = |at: Point| {
            let faces = floor
                .pieces_near(leeway_plan::Bounds::at(vec(at)).grown(NEAR_A_FACE))
                .flat_map(|piece| edges(&piece.outline.0));
            // The faces that look back along the run, or along it at its start.
            let facing = faces.filter(|(a, b)| {
                (*b - *a).normalize().perp().dot(run.normalize()) * if at == args.to { 1.0 } else { -1.0 }
                    > 0.5
            });
            let feet = facing.map(|(a, b)| (nearest_on_segment(vec(at), a, b), (b - a).normalize().perp()));
            feet.filter(|(foot, _)| foot.distance(vec(at)) <= NEAR_A_FACE)
                .min_by(|a, b| a.0.distance(vec(at)).total_cmp(&b.0.distance(vec(at))))
        };
        let (to, square) = face_at(args.to).unwrap_or((vec(args.to), run.normalize()));
        let outward = if square.dot(run.normalize()) > 0.985 { square } else { run.normalize() };
        let was = (to - face_at(args.from).map_or(vec(args.from), |(foot, _)| foot)).dot(outward);
        arrange::stretch(&mut edit.draft, level, to, outward, f64::from(args.length) - was)?;
        Ok(Reply::new(format!("Changed a distance from {was:.0} to {} mm.", args.length)))
    })
}

/// What the clipboard holds.
#[derive(Serialize, Deserialize)]
struct Clip {
    leeway: Things,
}

impl Studio {
    /// The selection as text for the clipboard.
    pub fn clip(&self) -> Option<String> {
        let leeway =
            Some(arrange::gather(self.home(), self.selection())).filter(|things| !things.is_empty())?;
        serde_json::to_string(&Clip { leeway }).ok()
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Paste {
    text: String,
    at: Option<Point>,
    level: Option<String>,
}

pub fn paste() -> Tool {
    Tool::edit(
        "paste",
        "Add what was copied: at a point, or else beside where it was.",
        |edit, args: Paste| {
            leeway_plan::file::check_size(args.text.len() as u64)?;
            let Clip { leeway: things } = leeway_plan::json::read(&args.text).map_err(|_| {
                Refusal::invalid(
                    "The clipboard holds no part of a plan.",
                    "Select something and copy it first.",
                )
            })?;
            check_count("The clipboard", things.len())?;
            things.values().try_for_each(invariants::check_entity)?;
            let (plan, bounds) = (edit.draft.plan(), arrange::bounds(&things));
            let level = plan.find_level(args.level.as_deref())?;
            // On another level, or after a cut, it goes just where it was.
            let is_taken = things
                .keys()
                .any(|id| plan.entity(*id).and_then(|entity: &Entity| plan.level_of(entity)) == Some(level));
            let by = args.at.map_or(Vec2::X * (bounds.size().x + 200.0), |at| {
                ((vec(at) - bounds.centre()) / 10.0).round() * 10.0
            });
            let copies = arrange::copy(
                &mut edit.draft,
                &things,
                Motion::from_translation(if is_taken { by.round() } else { Vec2::ZERO }),
                level,
            )?;
            Ok(Reply::new(format!("Pasted {}.", words::count(copies.len(), "thing"))).with("copies", copies))
        },
    )
    .offered(Offered::ToThePerson)
}
