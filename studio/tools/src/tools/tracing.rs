//! A picture of a plan, to trace over.

use crate::call::Reply;
use crate::tool::Offered;
use crate::{Tool, describe};
use leeway_plan::geometry::point;
use leeway_plan::invariants::{WIDEST_LEVEL, within};
use leeway_plan::{Class, Code, Entity, Id, Note, Plan, Refusal, Source, Underlay, Vec2, words};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

/// Two points nearer than this would give a scale that is wrong by more than one part in twenty.
const FEWEST_PIXELS: f64 = 20.0;

fn picture<'a>(plan: &'a Plan, level: Option<&str>) -> Result<(Id, &'a Underlay), Refusal> {
    plan.underlay(plan.find_level(level)?).ok_or_else(|| {
        Refusal::new(
            Code::NotFound,
            "There is no picture to trace.",
            "Ask the person to drop a picture of the plan on the page. If they just have, it is still loading: call again.",
        )
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SetUnderlay {
    name: String,
    /// A base64 data URL.
    picture: String,
    level: Option<String>,
}

pub fn set_underlay() -> Tool {
    Tool::edit("set_underlay", "Put a picture under the plan.", |edit, args: SetUnderlay| {
        let bytes = data_url::DataUrl::process(&args.picture).ok().and_then(|url| url.decode_to_vec().ok());
        let size = bytes.and_then(|(bytes, _)| imagesize::blob_size(&bytes).ok());
        let size = size.ok_or_else(|| {
            Refusal::invalid("That picture cannot be read.", "Use a PNG, JPEG or WebP file.")
        })?;
        let plan = edit.draft.plan();
        let level = plan.find_level(args.level.as_deref())?;
        // Nobody wants to trace over the sample flat, and at revision 0 it holds none of their work.
        let sample = plan.design().filter(|_| edit.studio.rev == 0).map(|(id, _)| id);
        let replaced: Vec<Id> = sample.chain(plan.underlay(level).map(|(id, _)| id)).collect();
        let instead = if replaced.iter().any(|id| id.class != Class::Underlay) {
            ", in place of the sample flat"
        } else {
            ""
        };
        replaced.into_iter().for_each(|id| edit.draft.erase(id));
        let drawn = edit.draft.plan().bounds(level);
        let at = if drawn.is_empty() { [0, 0] } else { point(drawn.min) };
        let name = words::shortened(&args.name, 100);
        let reply = Reply::new(format!("Added the picture {name}{instead}."));
        let pixels = [size.width as u32, size.height as u32];
        let underlay = Underlay {
            name,
            level,
            picture: args.picture.into(),
            pixels,
            at,
            width: Underlay::GUESSED_WIDTH,
            calibrated: false,
            snaps: Default::default(),
        };
        Ok(reply.about(edit.draft.add(underlay)?))
    })
    .offered(Offered::ToThePerson)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct GetTracingImage {
    level: Option<String>,
}

const MAPPING: &str = "The point [u, v], in fractions of the picture from its top left corner, is at \
    x = left + u × width, y = top − v × height on the plan.";

pub fn get_tracing_image() -> Tool {
    let description = "Get the picture that the person dropped on the page, with where it lies on the plan and the \
        steps for tracing it into walls, doors and windows.";
    Tool::query("get_tracing_image", description, |studio, _, args: GetTracingImage| {
        let (id, underlay) = picture(studio.home().plan(), args.level.as_deref())?;
        let (header, data) = underlay.picture.split_once(',').unwrap_or_default();
        let mime_type = header.trim_start_matches("data:").trim_end_matches(";base64");
        let scale = if underlay.calibrated { "Its scale is set." } else { "Call calibrate_underlay first." };
        let steps = [
            "Find the longest distance whose true length is printed, and pass its ends to calibrate_underlay.",
            "Send one apply_batch: add_wall for each wall's centre line and thickness, running through its doors and windows.",
            "In the same batch, add_opening for each door and window, and edit_room to name each room.",
            "Give the printed areas and lengths to check_against_source, and correct what it says is wrong.",
            "Mark the front door with entrance, give each room its kind, and ask the person to measure what check_plan says is too close to call.",
        ];
        Ok(Reply::new(format!(
            "{}, {} × {} pixels. {scale}",
            underlay.name, underlay.pixels[0], underlay.pixels[1]
        ))
        .with("picture", describe::entity(studio.home(), id))
        .with("mapping", MAPPING)
        .with("steps", steps)
        .with_json("image", json!({"type": "image", "mimeType": mime_type, "data": data})))
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Calibrate {
    /// [u, v] in fractions of the picture, 0 to 1 from its top left corner.
    from: [f64; 2],
    /// The other end, likewise.
    to: [f64; 2],
    /// The true distance between them, in millimetres.
    length: i32,
    level: Option<String>,
}

pub fn calibrate_underlay() -> Tool {
    let description = "Set the picture's scale from two points on it and the true distance between them. Use the \
        longest distance that you know. Do it before tracing: what is traced at another scale keeps its size, and the verdict waits for that to be put right.";
    Tool::edit("calibrate_underlay", description, |edit, args: Calibrate| {
        let (id, old) = picture(edit.draft.plan(), args.level.as_deref())?;
        let pixels = Vec2::from(old.pixels.map(f64::from));
        if let Some(outside) =
            [args.from, args.to].iter().find(|end| end.iter().any(|share| !(0.0..=1.0).contains(share)))
        {
            let [u, v] = (Vec2::from(*outside) / pixels).to_array();
            let next_step =
                format!("Give fractions from 0 to 1. If those were pixels, that is [{u:.4}, {v:.4}].");
            return Err(Refusal::invalid(format!("{outside:?} is off the picture."), next_step).into());
        }
        within("The distance", args.length, 100..=WIDEST_LEVEL)?;
        let apart = ((Vec2::from(args.to) - Vec2::from(args.from)) * pixels).length();
        if apart < FEWEST_PIXELS {
            let message = format!("The two points are only {apart:.0} pixels apart.");
            return Err(Refusal::invalid(message, "Choose the longest distance that you know.").into());
        }
        let mm_per_pixel = f64::from(args.length) / apart;
        let width = (pixels.x * mm_per_pixel).round();
        let snaps = old
            .snaps
            .iter()
            .map(|snap| point(leeway_plan::geometry::vec(*snap) * width / f64::from(old.width)))
            .collect();
        let underlay = Underlay { width: width as i32, calibrated: true, snaps, ..old.clone() };
        let (plan, change) = (edit.draft.plan(), width / f64::from(old.width) - 1.0);
        let is_traced = |(id, entity): (Id, &Entity)| {
            plan.source(id) == Source::Traced && plan.level_of(entity) == Some(old.level)
        };
        // The doubt in a traced size allows for this much.
        let note = (change.abs() > 0.005 && plan.design().any(is_traced)).then(|| {
            let what = format!(
                "The picture's scale changed by {:+.1}% after tracing began, and what was traced kept its size. Trace it again, or correct it from printed sizes.",
                100.0 * change
            );
            Note::unsettled("Traced at another scale", &what, old.level, point(plan.bounds(old.level).centre()),)
        });
        let warning = note.as_ref().map_or_default(|note| format!(" A note says: {}", note.text));
        edit.draft.put(id, underlay)?;
        note.map(|note| edit.draft.add(note)).transpose()?;
        Ok(Reply::new(format!("Scaled the picture to {mm_per_pixel:.2} mm a pixel.{warning}"))
            .with("mapping", MAPPING)
            .about(id))
    })
}
