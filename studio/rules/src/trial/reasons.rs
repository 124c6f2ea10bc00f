//! Says what holds an aid up, and where.

use super::{Figures, Stop};
use crate::checks::{doorway_called, place_between};
use crate::judge::doubted;
use crate::{Pack, climbs};
use leeway_measure::Obstacles;
use leeway_measure::chair::{Pose, World};
use leeway_measure::route::Pinch;
use leeway_plan::Order;
use leeway_plan::geometry::{point, round_down};
use leeway_plan::{Aperture, Floor, Home, Id, Profile, Vec2, words};

/// A sentence, and the place that it is about.
pub type Reason = (String, Option<Stop>);

pub fn figures(of: &str, measured: i32, required: i32) -> Option<Figures> {
    Some(Figures { of: of.to_owned(), measured, required })
}

fn across(ends: [Vec2; 2], between: Vec<Id>, figures: Option<Figures>) -> Option<Stop> {
    Some(Stop { at: point(ends[0].midpoint(ends[1])), between, figures, dimension: Some(ends.map(point)) })
}

pub fn step(obstacles: &Obstacles, profile: &Profile, way: &Aperture) -> Reason {
    let (floor, aid, pack) = (obstacles.floor, &profile.aid, Pack::of(obstacles.plan));
    let (step, called) = (climbs::step_at(obstacles, way, pack).unwrap_or(0), doorway_called(floor, way));
    let ramp = climbs::ramp_at(obstacles, way).map(|(_, ramp)| match climbs::unlawful(floor, ramp, pack) {
        Some(fault) => format!(" {fault}"),
        None => format!(" That is what is left beyond {}.", ramp.name),
    });
    let why = format!(
        "The {called} has a step of {step} mm, and the aid takes {} mm.{}",
        aid.step,
        ramp.unwrap_or_default()
    );
    (why, across(way.clear_span(), vec![way.id], figures("step", step, aid.step)))
}

/// A gap that is narrower than the aid, or than the aid and its margin.
pub fn gap(home: &Home, floor: &Floor, profile: &Profile, pinch: &Pinch) -> Reason {
    let (width, aid) = (round_down(pinch.width()), profile.aid.width.min(profile.aid.length));
    let in_it = |way: &&Aperture| way.is_way() && (way.opening.clear_width() - width).abs() <= 1;
    let doorway = floor.apertures_near(leeway_plan::Bounds::of(pinch.ends).grown(1.0)).find(in_it);
    let room = floor.room_at(pinch.ends[0].midpoint(pinch.ends[1])).map_or("that spot", |room| &room.name);
    let (says, ends, between) = match doorway {
        Some(way) => (
            format!("The {} is {width} mm clear", doorway_called(floor, way)),
            way.clear_span(),
            vec![way.id],
        ),
        None if pinch.at_goal => (
            format!("The free floor of {room} is at most {width} mm wide"),
            pinch.ends,
            pinch.between.clone(),
        ),
        None => (
            format!("The way is {width} mm wide {}", place_between(home, &pinch.between)),
            pinch.ends,
            pinch.between.clone(),
        ),
    };
    match width > aid {
        true => {
            let why = format!(
                "{says}. That leaves {} mm a side, and the margin is {} mm.",
                (width - aid) / 2,
                profile.margin
            );
            (why, across(ends, between, figures("width", width, aid + 2 * profile.margin)))
        }
        false => (
            format!("{says}, and the aid is {aid} mm wide."),
            across(ends, between, figures("width", width, aid)),
        ),
    }
}

/// "in Hall, between Sofa and Wall 2", for an aid at a pose, and that place.
pub fn spot(home: &Home, world: &World, pose: Pose) -> (String, Stop) {
    let rect = world.body.rect(pose);
    let gap = |outline: &leeway_plan::Convex| {
        let theirs = outline.0.iter().map(|corner| rect.distance(*corner));
        theirs.chain(rect.corners().map(|corner| outline.distance(corner))).fold(f64::INFINITY, f64::min)
            as i32
    };
    let mut near: Vec<(i32, Id)> =
        world.outlines(rect.bounds().grown(300.0)).iter().map(|(id, outline)| (gap(outline), *id)).collect();
    near.order();
    let mut between: Vec<Id> = Vec::new();
    for (_, id) in near {
        if between.len() < 2 && !between.contains(&id) {
            between.push(id);
        }
    }
    between.order();
    let floor = world.floor();
    let room = floor.room_at(rect.centre).map(|room| format!("in {}", room.name));
    let things = (!between.is_empty()).then(|| place_between(home, &between));
    let words = words::listed(room.into_iter().chain(things), 2);
    (words, Stop { at: point(rect.centre), between, ..Stop::default() })
}

/// It gets by, but not with its margin and the doubt in the sizes round it.
pub fn no_margin(home: &Home, profile: &Profile, world: &World, pose: Pose) -> Reason {
    let (words, stop) = spot(home, world, pose);
    let unsure: Vec<Id> = stop.between.iter().copied().filter(|id| home.plan().doubt(*id) > 0.0).collect();
    let tape = if unsure.is_empty() {
        String::new()
    } else {
        format!(" Measure {} with a tape.", doubted(home, &unsure))
    };
    (
        format!(
            "It gets by {words}, but no way was found that keeps {} mm free all round.{tape}",
            profile.margin
        ),
        Some(stop),
    )
}
