//! Stairs, ramps and lifts, built from their sizes.

use super::Model;
use super::joinery::PAINTED;
use super::mesh::{GLASS, Paint};
use crate::{Colour, main_colour};
use leeway_plan::climb::{Flight, KERB};
use leeway_plan::geometry::edges;
use leeway_plan::{Bounds, Item, Rect, Vec2};

const RAIL: Colour = [70, 78, 84];
const RAIL_HEIGHT: f64 = 900.0;
const CAR_HEIGHT: f64 = 2150.0;

fn flight(model: &mut Model, item: &Item, Flight { rect, rise: [low, high], treads }: Flight) {
    let colour = main_colour(item);
    let step = |model: &mut Model, rect: Rect, top: f64| {
        model.solid.block(rect, [0.0, top - 35.0], PAINTED);
        model.solid.block(rect, [top - 35.0, top], colour);
    };
    for tread in 0..treads {
        let [front, back] =
            [tread, tread + 1].map(|edge| rect.half.x * (2.0 * f64::from(edge) / f64::from(treads) - 1.0));
        let part = rect.part(Bounds::of([Vec2::new(front, -rect.half.y), Vec2::new(back, rect.half.y)]));
        step(model, part, low + (high - low) * f64::from(tread + 1) / f64::from(treads + 1));
    }
    match treads {
        0 if low == high => step(model, rect, high),
        0 => {
            let on_top = |corner: Vec2| {
                corner.extend(if rect.local_from_plan(corner).x > 0.0 { high } else { low + 2.0 })
            };
            let slope = (-rect.axis * (high - low) / (2.0 * rect.half.x)).extend(1.0).normalize();
            model.solid.face(slope, rect.corners().map(|corner| (on_top(corner), colour.into())));
            for (a, b) in edges(&rect.corners()) {
                let corners = [a.extend(0.0), b.extend(0.0), on_top(b), on_top(a)];
                model.solid.face(
                    (a - b).normalize().perp().extend(0.0),
                    corners.map(|corner| (corner, Paint::from(PAINTED))),
                );
            }
        }
        _ => {}
    }
}

fn lift(model: &mut Model, item: &Item) {
    let (rise, colour) = (f64::from(item.height), main_colour(item));
    let top = if item.to.is_some() { rise + CAR_HEIGHT } else { CAR_HEIGHT };
    for side in item.sides() {
        model.sheer.block(side.grown(-15.0_f64.min(side.half.min_element())), [0.0, top], GLASS);
    }
    for corner in item.rect().grown(-KERB / 2.0).corners() {
        model.solid.block(Bounds::at(corner).grown(KERB / 2.0).rect(), [0.0, top], RAIL);
    }
    for z in [0.0].into_iter().chain(item.to.map(|_| rise)) {
        model.solid.block(item.rect(), [z - 40.0, z + 6.0], colour);
        for (side, band) in item.sides().into_iter().flat_map(|side| {
            [[0.0, 120.0], [880.0, 920.0], [CAR_HEIGHT - 80.0, CAR_HEIGHT]].map(|band| (side, band))
        }) {
            model.solid.block(
                side.grown(-1.0_f64.min(side.half.min_element())),
                band.map(|height| z + height),
                colour,
            );
        }
    }
}

pub fn model(item: &Item) -> Model {
    let (mut model, flights) = (Model::default(), item.flights());
    if flights.is_empty() {
        lift(&mut model, item);
        return model;
    }
    flights.into_iter().for_each(|each| flight(&mut model, item, each));
    for side in item.sides() {
        let foot = |share: f64| {
            let at = side.plan_from_local(Vec2::X * (side.half.x - 22.0) * (2.0 * share - 1.0));
            at.extend(item.height_at(at).unwrap_or(0.0))
        };
        // A low ramp has only a kerb.
        let has_rail = item.height > 150;
        let up = glam::DVec3::Z * if has_rail { RAIL_HEIGHT } else { 20.0 };
        model.solid.bar(foot(0.0) + up, foot(1.0) + up, 20.0, RAIL);
        let gaps = (side.half.x / 140.0).ceil().min(60.0);
        for post in (0..=gaps as u32).filter(|_| has_rail).map(|index| foot(f64::from(index) / gaps)) {
            model.solid.block(
                Bounds::at(post.truncate()).grown(9.0).rect(),
                [(post.z - 200.0).max(0.0), post.z + RAIL_HEIGHT],
                RAIL,
            );
        }
    }
    model
}
