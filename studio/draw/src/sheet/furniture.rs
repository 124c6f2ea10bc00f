//! An item's plan symbol is its parts, seen from above.

use super::{Group, Ink, Mark};
use crate::colour_of;
use leeway_plan::catalogue::{Form, Part};
use leeway_plan::geometry::direction;
use leeway_plan::{Id, Item, Plan, Rect, Vec2};

/// What hangs above this height is over the plane that the plan is cut at.
const CUT_HEIGHT: i32 = 1200;

/// A box with corners of the given radii. At half its size, that is an ellipse.
fn rounded(rect: Rect, radius: Vec2) -> Vec<Vec2> {
    let steps = if radius.max_element() > 80.0 { 8 } else { 3 };
    let corner = |quarter: u32| {
        let centre = direction(f64::from(quarter) * 90.0 + 45.0).signum() * (rect.half - radius);
        (0..=steps).map(move |step| {
            centre + direction(90.0 * (f64::from(quarter) + f64::from(step) / f64::from(steps))) * radius
        })
    };
    let mut outline: Vec<Vec2> = (0..4).flat_map(corner).map(|local| rect.plan_from_local(local)).collect();
    outline.dedup_by(|a, b| a.distance(*b) < 0.5);
    outline.pop_if(|last| {
        last.distance(rect.plan_from_local(Vec2::new(rect.half.x, rect.half.y - radius.y))) < 0.5
    });
    outline
}

/// Treads and an arrow that points uphill, or a lift's car with its cross.
fn climb_marks(item: &Item) -> Vec<Mark> {
    let (flights, fill) = (item.flights(), Ink::Finish(crate::main_colour(item)));
    let mut marks: Vec<Mark> =
        item.footprint().map(|rect| Mark::Shape { outline: rect.corners().to_vec(), fill }).collect();
    for flight in &flights {
        let across = |tread: u32| {
            let along = flight.rect.half.x * (2.0 * f64::from(tread) / f64::from(flight.treads.max(1)) - 1.0);
            Mark::line(
                [-1.0, 1.0]
                    .map(|side| flight.rect.plan_from_local(Vec2::new(along, side * flight.rect.half.y))),
                Ink::Detail,
            )
        };
        marks.extend((0..=flight.treads).map(across));
    }
    marks.extend(
        item.sides().iter().map(|side| Mark::Shape { outline: side.corners().to_vec(), fill: Ink::Faint }),
    );
    let (Some(first), Some(last)) = (flights.first(), flights.last()) else {
        let [a, b, c, d] = item.rect().grown(-60.0).corners();
        return marks.into_iter().chain([[a, c], [b, d]].map(|ends| Mark::line(ends, Ink::Faint))).collect();
    };
    let (foot, up) = (item.mouth(item.level).centre + first.rect.axis * 40.0, last.rect.axis);
    let tip = item.head().centre - up * 40.0;
    let turns = flights.get(1).filter(|_| flights.len() == 3).into_iter().flat_map(|landing| {
        [first, last].map(|flight| {
            flight.rect.centre
                + flight.rect.axis * (landing.rect.centre - flight.rect.centre).dot(flight.rect.axis)
        })
    });
    marks.push(Mark::line([foot].into_iter().chain(turns).chain([tip]), Ink::Wall));
    let size = last.rect.half.x.min(180.0);
    marks.push(Mark::Shape {
        outline: vec![
            tip,
            tip - up * size + up.perp() * size / 2.0,
            tip - up * size - up.perp() * size / 2.0,
        ],
        fill: Ink::Wall,
    });
    marks
}

/// From the bottom up.
pub fn furniture(plan: &Plan, level: Id) -> Vec<Group> {
    let mut items: Vec<(Id, &Item)> = plan.items_at(level).collect();
    // Rugs go first, and seats before the tables that they are pushed under.
    items.sort_by_key(|(_, item)| {
        (
            item.top() > leeway_plan::FLAT_HEIGHT,
            item.model().tuck != Some(leeway_plan::catalogue::Tuck::Seat),
            item.top(),
        )
    });
    items
        .into_iter()
        .map(|(id, item)| Group { bounds: item.rect().bounds(), id: Some(id), marks: item_marks(item) })
        .collect()
}

pub fn item_marks(item: &Item) -> Vec<Mark> {
    if item.climb().is_some() {
        return climb_marks(item);
    }
    if item.elevation > CUT_HEIGHT {
        return item.footprint().map(|rect| Mark::dashes(rect.corners(), true)).collect();
    }
    let mut parts: Vec<Part> = item.model().parts().collect();
    parts.sort_by(|a, b| a.z[1].total_cmp(&b.z[1]));
    let covers = |over: &Part, under: &Part| {
        over.form == Form::Box
            && over.x[0] <= under.x[0]
            && over.x[1] >= under.x[1]
            && over.y[0] <= under.y[0]
            && over.y[1] >= under.y[1]
    };
    let visible = parts
        .iter()
        .enumerate()
        .filter(|(index, part)| !parts[index + 1..].iter().any(|over| covers(over, part)));
    let mark = |(_, part): (usize, &Part)| {
        let rect = item.portion(part.x, part.y);
        let outline = match part.form {
            Form::Box | Form::Disc | Form::Wheel => rect.corners().to_vec(),
            Form::Soft => rounded(rect, Vec2::splat((rect.half.min_element() * 0.6).min(55.0))),
            Form::Round | Form::Ball => rounded(rect, rect.half),
        };
        Mark::Shape { outline, fill: Ink::Finish(colour_of(item, part)) }
    };
    visible.map(mark).collect()
}
