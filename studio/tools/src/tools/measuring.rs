//! Tools that measure. Lengths round down.

use crate::call::Reply;
use crate::job::{Ask, End, Found, Trip};
use crate::{Tool, describe};
use leeway_measure::Obstacles;
use leeway_measure::chair::{Body, MOST_REVERSALS};
use leeway_measure::turning::{heart, turning_circle};
use leeway_plan::geometry::{point, round_down, vec};
use leeway_plan::lookup::Place;
use leeway_plan::profile::check_body;
use leeway_plan::{Code, Refusal, invariants, words};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct MeasureRoom {
    /// Its name or id, or a point inside it.
    room: Place,
    level: Option<String>,
}

pub fn measure_room() -> Tool {
    let description = "Measure a room: its area inside the wall faces, its outline, and the diameter of the \
        largest circle that is clear of walls and furniture. With a smaller circle, check_plan may still pass it for a three-point turn.";
    Tool::query("measure_room", description, |studio, _, args: MeasureRoom| {
        let home = studio.home();
        let room = home.find_room(&args.room, args.level.as_deref())?;
        let floor = home.floor_of(room.level);
        let circle = turning_circle(&Obstacles::new(home.plan(), &floor), room);
        let (area, turning) = (room.area_m2(), round_down(2.0 * circle.radius));
        Ok(Reply::new(format!("{} has {area:.2} m², and room for a circle {turning} mm across.", room.name))
            .with_json("room", describe::room(room))
            .with("area_m2", area)
            .with("turning_mm", turning)
            .with("turning_at", point(circle.centre))
            .with("outline", room.shape.outer().iter().copied().map(point).collect::<Vec<_>>()))
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct MeasureRoute {
    /// A point, or a room, which stands for the middle of its widest free floor.
    from: Place,
    to: Place,
    /// An aid to drive, from and to being where its axle's centre is.
    body: Option<Size>,
    level: Option<String>,
    /// If to is on another one. Only a lift or a lawful ramp leads there.
    to_level: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Size {
    width: i32,
    length: i32,
    /// From its back to the axle.
    pivot: i32,
    /// Default: 0, for one that can spin.
    steering_radius: Option<i32>,
}

fn how_it_went(trip: &Trip) -> String {
    match (trip.passes, trip.short_by) {
        (true, _) if trip.most_at_one_turn > MOST_REVERSALS => {
            format!(
                "The body gets through only with {} reversals at one turn, which is no way to live.",
                trip.most_at_one_turn
            )
        }
        (true, _) => {
            format!("The body passes, with {} and no margin.", words::count(trip.reversals, "reversal"))
        }
        (false, Some(left)) => {
            format!("No path was found for the body. The nearest ends about {left} mm short.")
        }
        (false, None) => {
            "No path was found for the body: it does not fit at one end, or through some gap on the way."
                .to_owned()
        }
    }
}

pub fn measure_route() -> Tool {
    let description = "Measure the widest disc that can go from one place to another, both ends included, and \
        where the way is narrowest. Doors on the way stand open and take up room. A disc is not a chair: \
        give body to search for a real one's path, with no margin added. path is [x, y, heading] of its axle; if it does \
        not pass, path goes as near as the search came.";
    Tool::query("measure_route", description, |studio, call, args: MeasureRoute| {
        let home = studio.home();
        let locate = |place: &Place, level: Option<&str>| match place {
            Place::Name(_) => home.find_room(place, level).map(|room| (room.level, End::Room(room.id), heart(&Obstacles::new(home.plan(), &home.floor_of(room.level)), room).0)),
            Place::Point(at) => {
                let level = home.plan().find_level(level)?;
                if home.plan().bounds(level).grown(invariants::WIDEST_LEVEL.into()).encloses(leeway_plan::Bounds::at(vec(*at))) {
                    return Ok((level, End::Point(*at), vec![vec(*at)]));
                }
                let message = format!("{} is over 300 m from anything on the plan.", words::place(*at));
                Err(Refusal::new(Code::TooLarge, message, "Choose a nearer point. Lengths are in millimetres."))
            }
        };
        let (level, from, starts) = locate(&args.from, args.level.as_deref())?;
        let (to_level, to, goals) = locate(&args.to, args.to_level.as_deref().or(args.level.as_deref()))?;
        if level != to_level && args.body.is_some() {
            return Err(Refusal::invalid("A body is driven on one level.", "check_plan and show_route take the person's aid from level to level.").into());
        }
        let mut trip = None;
        if let Some(Size { width, length, pivot, steering_radius }) = args.body {
            check_body(width, length, pivot, steering_radius.unwrap_or(0))?;
            let [width, length, pivot, steering_radius] = [width, length, pivot, steering_radius.unwrap_or(0)].map(f64::from);
            let ask = Ask::Trip { level, ends: [from, to], body: Body { width, length, pivot, steering_radius } };
            let Found::Trip(found) = &call.work(studio, ask)?.found else { return Err(call.lost().into()) };
            trip = Some(found);
        }
        let route = leeway_rules::climbs::widest(home, (level, starts), (to_level, &goals), &[]);
        let width = round_down(route.width);
        let pinch = route.pinch.map(|pinch| (pinch.ends, pinch.between.iter().filter_map(|id| home.name(*id)).collect::<Vec<_>>(), pinch.between));
        let summary = match &pinch {
            Some((_, names, _)) => format!("The widest disc that can make the trip is {width} mm. It is held by {}.", names.join(" and ")),
            None if width == 0 => "There is no way between those places.".to_owned(),
            None => format!("Nothing is in the way of a disc of {width} mm."),
        };
        let pinch = pinch.map(|([a, b], _, between)| json!({"at": point((a + b) / 2.0), "between": between, "ends": [point(a), point(b)]}));
        let stepped = route.doorways.iter().filter_map(|id| home.aperture(*id)).filter(|way| way.opening.step > Some(leeway_plan::FLAT_HEIGHT));
        let summary = match words::listed(stepped.map(|way| &way.opening.name), 3) {
            none if none.is_empty() => summary,
            names => format!("{summary} The step at {names} is not taken into account here; check_plan does that."),
        };
        let mut reply = Reply::new(summary).with("width_mm", width).with("pinch", pinch);
        if let Some(trip) = trip {
            reply.summary = format!("{} {}", how_it_went(trip), reply.summary);
            reply.fields.extend(json!(trip).as_object().cloned().unwrap_or_default());
        }
        Ok(reply)
    })
    .untrusted()
}
