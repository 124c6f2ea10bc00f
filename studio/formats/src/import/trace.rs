//! Finds the walls in a picture that draws them solid: what stays black when the thin lines are rubbed out.

use super::sketch::{Hole, Sketch, Storey};
use super::{Account, Choices, assemble, boxes, gaps, picture};
use image::{GrayImage, Luma, RgbImage};
use imageproc::contours::{BorderType, find_contours};
use imageproc::distance_transform::Norm;
use imageproc::geometry::approximate_polygon_dp;
use leeway_plan::geometry::{crossing, signed_area};
use leeway_plan::{Id, Opening, OpeningKind, Plan, Polygon, Refusal, Source, Vec2, Wall, words};
use serde_json::{Value, json};

/// Anything thinner is a line or a letter.
const THINNEST_WALL: f64 = 56.0;
const MOST_OUTLINES: usize = 5000;

/// A straight stretch of an outline, in pixels.
struct Side {
    start: Vec2,
    middle: Vec2,
    run: Vec2,
}

/// The sides of an outline, anticlockwise round what is solid, without the chamfers that pixels give its corners.
fn sides(points: &[imageproc::point::Point<i32>], is_outer: bool, height: f64) -> Vec<Side> {
    let at = |point: &imageproc::point::Point<i32>| {
        Vec2::new(f64::from(point.x) + 0.5, height - f64::from(point.y) - 0.5)
    };
    let mut points = points.to_vec();
    if (signed_area(&points.iter().map(at).collect::<Vec<_>>()) > 0.0) != is_outer {
        points.reverse();
    }
    // It starts at a corner, and is simplified in two halves.
    let farthest = |points: &[_]| {
        (0..points.len())
            .max_by_key(|index| at(&points[*index]).distance_squared(at(&points[0])) as i64)
            .unwrap_or(0)
    };
    let start = farthest(&points);
    points.rotate_left(start);
    let half = farthest(&points);
    points.push(points[0]);
    let corners =
        [&points[..=half], &points[half..]].map(|part| approximate_polygon_dp(part, 1.3, false)).concat();
    let (mut rest, mut sides) = (&points[..], Vec::new());
    for end in &corners {
        let stretch = &rest[..=rest.iter().position(|point| point == end).unwrap_or(0)];
        rest = &rest[stretch.len() - 1..];
        let (start, run) = (at(&stretch[0]), at(end) - at(&stretch[0]));
        // The outline runs through the middles of the outermost pixels.
        let middle = stretch.iter().map(at).sum::<Vec2>() / stretch.len() as f64
            - run.normalize_or_zero().perp() / 2.0;
        sides.extend((run.length() > 3.0).then_some(Side { start, middle, run }));
    }
    sides
}

/// Sides that pixels cannot tell from the plan's grain are laid along it.
fn ring(sides: &[Side], grain: Vec2) -> Vec<Vec2> {
    let line = |side: &Side| {
        let square = [grain, grain.perp(), -grain, -grain.perp()].into_iter().find(|way| {
            way.dot(side.run) > 0.0 && way.perp_dot(side.run).abs() <= (side.run.length() / 3.0).min(2.2)
        });
        (side.middle, square.unwrap_or(side.run.normalize()))
    };
    let corner = |(before, after): (&Side, &Side)| {
        let foot = |(middle, way): (Vec2, Vec2)| middle + way * way.dot(after.start - middle);
        let met = crossing(line(before), line(after)).filter(|met| met.distance(after.start) < 6.0);
        met.map_or(vec![foot(line(before)), foot(line(after))], |met| vec![met])
    };
    sides.iter().zip(sides.iter().cycle().skip(1)).flat_map(corner).collect()
}

fn solids(dark: &GrayImage, scale: f64) -> Result<Vec<Polygon>, Refusal> {
    let radius = ((THINNEST_WALL / scale - 1.0) / 2.0).round().clamp(1.0, 40.0) as u8;
    let contours = find_contours::<i32>(&imageproc::morphology::open(dark, Norm::LInf, radius));
    if contours.len() > MOST_OUTLINES {
        return Err(Refusal::invalid(
            "The picture is too mottled to find walls in.",
            "Use a cleaner copy, or draw the walls over it.",
        ));
    }
    let outlines: Vec<Vec<Side>> = contours
        .iter()
        .filter(|contour| contour.points.len() > 12)
        .map(|contour| sides(&contour.points, contour.border_type == BorderType::Outer, dark.height().into()))
        .collect();
    let fourfold: Vec2 = outlines
        .iter()
        .flatten()
        .map(|side| Vec2::from_angle(4.0 * side.run.to_angle()) * side.run.length_squared())
        .sum();
    let grain = Vec2::from_angle(fourfold.to_angle() / 4.0);
    let rings = outlines
        .iter()
        .filter(|sides| sides.len() > 2)
        .map(|sides| ring(sides, grain).into_iter().map(|corner| corner * scale).collect());
    Ok(boxes::union([&Polygon { rings: rings.collect() }], &[]))
}

/// With the picture's bottom left corner at the origin.
fn traced(picture: &RgbImage, scale: f64) -> Result<Storey, Refusal> {
    if !(0.5..=60.0).contains(&scale) {
        let message = format!("At {scale:.1} mm a pixel, walls cannot be told from lines.");
        return Err(Refusal::invalid(message, "Check the scale. It must be from 0.5 to 60 mm a pixel."));
    }
    let grey = image::imageops::grayscale(picture);
    let level = imageproc::contrast::otsu_level(&grey);
    let darker = |level: u8| {
        GrayImage::from_fn(grey.width(), grey.height(), |x, y| {
            Luma([if grey.get_pixel(x, y).0[0] <= level { 255 } else { 0 }])
        })
    };
    let (solids, slack) = (solids(&darker(level.min(128)), scale)?, 1.2 * scale);
    let lines = imageproc::morphology::dilate(
        &darker(level.saturating_add(40)),
        Norm::LInf,
        (10.0 / scale).round() as u8,
    );
    let ink = |at: Vec2| {
        at.min_element() >= 0.0
            && lines
                .get_pixel_checked((at.x / scale) as u32, (f64::from(lines.height()) - at.y / scale) as u32)
                .is_some_and(|pixel| pixel.0[0] > 0)
    };
    // A picture is too coarse to tell a sliding leaf from glass, and a way that is not there is the worse mistake.
    let fit = |hole: Hole, span: Option<[f64; 2]>| match span {
        Some(span) => hole.with_leaves(span),
        None if hole.kind == OpeningKind::Door => vec![Hole::new(hole.rect, OpeningKind::Window)],
        None => vec![hole],
    };
    let (mut holes, infill) = gaps::openings(&gaps::find(&solids, slack), &[], &ink, fit);
    let infill: Vec<_> = infill
        .iter()
        .map(|strip| leeway_plan::Rect { half: strip.half + Vec2::X * slack, ..*strip })
        .collect();
    let mut walled = boxes::union(&solids, &infill);
    // A title, a scale bar and a key plan enclose no room, and stand in none.
    let homes: Vec<Polygon> = walled
        .iter()
        .filter(|solid| solid.rings.iter().any(|ring| signed_area(ring) < -2e6))
        .map(|solid| Polygon { rings: vec![solid.outer().to_vec()] })
        .collect();
    let is_at_home = |at: Vec2| homes.iter().any(|home| home.depth(at) > -3.0 * slack);
    walled.retain(|solid| solid.area() > 30_000.0 && solid.outer().iter().any(|corner| is_at_home(*corner)));
    holes.retain(|hole| is_at_home(hole.rect.centre));
    if walled.is_empty() {
        return Err(Refusal::invalid(
            "No room with solid walls was found in the picture.",
            "Check its scale, or draw the walls over it.",
        ));
    }
    Ok(Storey {
        walls: boxes::walls(&walled, slack).into_iter().map(Into::into).collect(),
        holes,
        ..Storey::default()
    })
}

pub(super) fn read(
    name: &str,
    bytes: &[u8],
    choices: &Choices,
    account: &mut Account,
) -> Result<Sketch, Refusal> {
    let (mut sheet, pages) = picture::decode(bytes, choices.page)?;
    if let Some(corners) = choices.corners {
        sheet = picture::straightened(&sheet, corners)?;
    }
    let storey = choices.mm_per_pixel.map(|scale| traced(&sheet, scale)).transpose()?;
    account.took.push(format!("The picture as an underlay, {} × {} pixels.", sheet.width(), sheet.height()));
    account.pages = Some(pages);
    account
        .left_out
        .extend((pages > 1).then(|| format!("All but page {} of {pages}.", choices.page.unwrap_or(1))));
    match storey {
        Some(_) => account
            .guessed
            .push("Walls, doors and windows are traced. A thin or hollow wall can be missed, so compare them with the picture. Names and furniture are not read.".to_owned()),
        None => account.left_out.push("Its walls, which are traced only once its scale is given.".to_owned()),
    }
    let picture = Some(picture::underlay(name, &sheet.into(), choices.mm_per_pixel)?);
    Ok(Sketch::new(vec![Storey { picture, ..storey.unwrap_or_default() }], Source::Traced))
}

/// The arguments of a preview that draws an underlay's walls and openings over it.
pub fn propose_walls(plan: &Plan, level: Id) -> Result<Value, Refusal> {
    let Some((_, underlay)) = plan.underlay(level).filter(|(_, underlay)| underlay.calibrated) else {
        return Err(Refusal::invalid(
            "The picture has no scale yet.",
            "Click both ends of a length that you know, and type it.",
        ));
    };
    let storey = traced(
        &picture::of_url(&underlay.picture)?,
        f64::from(underlay.width) / f64::from(underlay.pixels[0]),
    )?;
    let (sketch, mut account) = (
        Sketch { origin: -underlay.bounds().min, ..Sketch::new(vec![storey], Source::Traced) },
        Account::default(),
    );
    let home = leeway_plan::Home::new(assemble::plan(sketch, &mut account)?.plan);
    let walls = home.plan().all::<Wall>().map(|(_, wall)| json!({"tool": "add_wall", "args": {"from": wall.from, "to": wall.to, "thickness": wall.thickness, "source": wall.source, "level": level}}));
    let opening = |way: &leeway_plan::Aperture| {
        let Opening { kind, at, width, source, entrance, .. } = way.opening;
        let mut args = json!({"kind": kind, "at": at, "width": width, "source": source, "level": level});
        if let Some(style) = way.opening.door() {
            let point = leeway_plan::geometry::point;
            args["style"] = json!(style);
            args["entrance"] = json!(entrance);
            args["opens_into"] = json!(point(way.rect.centre + way.opens() * (way.rect.half.y + 40.0)));
            args["hinge"] = json!(way.opening.hinge);
        }
        json!({"tool": "add_opening", "args": args})
    };
    let floor = home.entrance_floor();
    let summary = format!(
        "Traced {}, with {}. Correct what is wrong afterwards.",
        words::count(floor.rooms.iter().filter(|room| room.counts).count(), "room"),
        words::count(floor.apertures.len(), "opening")
    );
    Ok(
        json!({"summary": summary, "builder": account.guessed.join(" "), "calls": walls.chain(floor.apertures.iter().map(opening)).collect::<Value>()}),
    )
}
