//! Where fixtures stand, and how high they are.

use super::Level;
use super::clear_floor::{SKIRTING, Tightest, face};
use crate::Finding;
use crate::judge::{Judge, Measure};
use crate::rule::At;
use leeway_measure::contact::{box_with_outline, contacts};
use leeway_measure::zone::{Extent, Zone};
use leeway_plan::catalogue::{Role, with_role};
use leeway_plan::{Id, Item, Rect, Vec2};
use serde_json::json;
use std::collections::BTreeMap;

/// Whether the aisle between two runs of units ends at a wall with no way through it.
fn has_a_dead_end(level: &Level, units: &[(Id, &Item)]) -> bool {
    const WAY_OUT: f64 = 800.0;
    let Some(frame) = units.first().map(|(_, unit)| unit.rect()) else { return false };
    let extent = frame.extent_of(units.iter().flat_map(|(_, unit)| unit.rect().corners()));
    [(extent.min.x, -WAY_OUT), (extent.max.x, WAY_OUT)].into_iter().any(|(end, beyond)| {
        let [from, to] = [end - beyond / 8.0, end + beyond]
            .map(|x| frame.plan_from_local(Vec2::new(x, extent.centre().y)));
        let ahead = Rect::along(from, to, 1.0);
        level
            .floor
            .pieces_near(ahead.bounds())
            .any(|piece| piece.blocks() && box_with_outline(&ahead, &piece.outline).is_some())
    })
}

/// The narrowest aisle of each kitchen: from a unit's front to a wall, an island or a unit that faces it.
pub fn kitchen_aisles(level: &Level, judge: &mut Judge, min: f64, closed: Option<f64>) {
    let mut kitchens: BTreeMap<Id, Vec<(Id, &Item)>> = BTreeMap::new();
    level
        .items(&with_role(Role::KitchenUnit))
        .into_iter()
        .for_each(|(id, item, room)| kitchens.entry(room.id).or_default().push((id, item)));
    for (room, units) in kitchens {
        let mut fronts: Vec<Vec2> = Vec::new();
        for (_, unit) in units.iter().filter(|(_, unit)| unit.model().against_wall) {
            if fronts.iter().all(|front| front.dot(unit.rect().axis) < 0.7) {
                fronts.push(unit.rect().axis);
            }
        }
        let is_closed = fronts.len() > 2
            || matches!(fronts[..], [one, other] if one.dot(other) < -0.7 && has_a_dead_end(level, &units));
        let depth = closed
            .filter(|_| is_closed && units.iter().any(|(_, unit)| unit.kind == "cooker"))
            .unwrap_or(min);
        let aisle = |&(id, unit): &(Id, &Item)| {
            let faces_it = |other: &Item| {
                other.is(Role::KitchenUnit)
                    && (!other.model().against_wall || other.rect().axis.dot(unit.rect().axis) < -0.7)
            };
            let ignores =
                |other: Id| other == id || level.home.plan().get(other).is_some_and(|other| !faces_it(other));
            let front = face(unit, At::Front, 0.0);
            let face = Rect { half: (front.half - 50.0).max(Vec2::ZERO), ..front };
            Some((
                id,
                Tightest::of(
                    level,
                    Zone { face, depth, beyond: [0.0; 2], width: 0.0, proud: SKIRTING },
                    [Some(id), None],
                    ignores,
                )?,
            ))
        };
        let aisles = units.iter().filter(|(_, unit)| unit.model().against_wall).filter_map(aisle);
        if let Some((id, narrowest)) =
            aisles.min_by(|a, b| a.1.measure.standing().total_cmp(&b.1.measure.standing()))
        {
            narrowest.weigh(level, judge, id, Some(room), |_| {
                format!("in front of {} in {}", level.name(id), level.name(room))
            });
        }
    }
}

/// Grab rails need a wall within reach.
pub fn side_wall(level: &Level, judge: &mut Judge, max: f64) {
    const FAR: f64 = 3000.0;
    for (id, toilet, room) in level.items(&["toilet"]) {
        let face = Rect { half: Vec2::ZERO, ..face(toilet, At::Around, 0.0) };
        let zone = Zone { face, depth: toilet.depth.into(), beyond: [FAR; 2], width: 0.0, proud: 200.0 };
        let spans = zone.measure(&level.obstacles, |other| other.class == leeway_plan::Class::Item);
        let sides = spans.into_iter().filter(|span| span.extent != Extent::Depth);
        let Some(nearer) = sides.min_by(|a, b| a.measured.total_cmp(&b.measured)) else { continue };
        judge.weigh(Measure::at_most(nearer.measured.min(FAR), max), |distance| {
            let fix = nearer.between[0].map(|_| {
                let towards = (nearer.ends[1] - nearer.ends[0]).normalize_or_zero();
                toilet.rect().centre + towards * (nearer.measured - max + 10.0)
            });
            let moved = fix.map(|at| Item { at: leeway_plan::geometry::point(at), ..toilet.clone() });
            let free = moved.filter(|moved| contacts(&level.obstacles, Some(id), moved).is_empty());
            Finding::seen(
                format!("The middle of {} is {distance} from the nearer side wall", toilet.name),
                vec![id],
            )
            .across(nearer.ends)
            .within(Some(room.id))
            .fixed_by("edit_item", free.map(|moved| json!({"item": id, "at": moved.at})))
        });
    }
}

pub fn heights(level: &Level, judge: &mut Judge, kinds: &[String], max: f64) {
    for (id, item, room) in level.items(kinds) {
        judge.weigh(Measure::at_most(item.top().into(), max), |top| {
            let height =
                Some(max as i32 - item.elevation).filter(|height| *height > 0 && item.product.is_none());
            Finding::seen(format!("The top of {} is {top} high", item.name), vec![id])
                .within(Some(room.id))
                .fixed_by("edit_item", height.map(|height| json!({"item": id, "height": height})))
        });
    }
}
