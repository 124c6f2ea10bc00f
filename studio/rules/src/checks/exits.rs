//! Whether a hall has exits enough, far enough apart, and clear.

use super::Level;
use super::clear_floor::{SKIRTING, Tightest};
use crate::judge::{Judge, Measure};
use crate::venue::{exits, headcount};
use crate::{Finding, Severity};
use leeway_measure::zone::Zone;
use leeway_plan::{Id, Rect, Vec2, words};

/// Everyone in the plan leaves by the entrance level.
fn people(level: &Level) -> usize {
    if level.floor.level == level.home.plan().entrance_level() { headcount(level.home)[0] } else { 0 }
}

fn serving<'a>(level: &'a Level) -> impl Iterator<Item = &'a leeway_plan::Aperture> {
    super::seats::serving_exits(level).iter().filter_map(|id| level.floor.aperture(*id))
}

fn ids(level: &Level) -> Vec<Id> {
    exits(level.floor).map(|(way, _)| way.id).take(20).collect()
}

/// `over` are the numbers of people beyond which one more exit is needed.
pub fn count(level: &Level, judge: &mut Judge, over: &[usize]) {
    let (people, found) = (people(level), serving(level).count());
    let needed = over.iter().filter(|most| people > **most).count();
    if found < needed {
        let message = format!(
            "{} need {}, and can use {found}. One that is too narrow or cut off does not count.",
            words::count(people, "seat"),
            words::count(needed, "exit")
        );
        judge.report(Finding::counting([found, needed], message, ids(level)));
    }
}

pub fn capacity(level: &Level, judge: &mut Judge, per_person: f64) {
    let (people, width): (_, i32) =
        (people(level), serving(level).map(|way| way.opening.clear_width()).sum());
    if people > 0 {
        let measure = Measure::at_least(width.into(), (people as f64 * per_person).ceil())
            .between(level.home, ids(level).repeat(2));
        judge.weigh(measure, |clear| {
            Finding::seen(
                format!("For {} the exits' clear width is {clear} in all", words::count(people, "seat")),
                ids(level),
            )
        });
    }
}

pub fn apart(level: &Level, judge: &mut Judge, over: usize, share: f64) {
    let farthest = |points: &[Vec2]| {
        let pairs = points.iter().flat_map(|a| points.iter().map(move |b| [*a, *b]));
        pairs.max_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1])))
    };
    let doors: Vec<Vec2> = serving(level).map(|way| way.rect.centre).take(100).collect();
    let hall = level.floor.largest_room();
    let (Some(ends), Some(hall)) =
        (farthest(&doors).filter(|_| doors.len() > 1 && people(level) > over), hall)
    else {
        return;
    };
    let diagonal = 2.0 * hall.shape.frame().half.length();
    judge.weigh(Measure::at_least(ends[0].distance(ends[1]), (diagonal * share).ceil()), |apart| {
        Finding::seen(format!("The way between the farthest two exits is {apart}"), ids(level)).across(ends)
    });
}

pub fn clear(level: &Level, judge: &mut Judge, depth: f64) {
    for (way, outward) in exits(level.floor).flat_map(|(way, outward)| [(way, outward), (way, -outward)]) {
        let face = Rect {
            centre: way.rect.centre - outward * way.rect.half.y,
            axis: outward.perp(),
            half: way.rect.half.with_y(0.0),
        };
        let zone = Zone { face, depth, beyond: [0.0; 2], width: 0.0, proud: SKIRTING };
        let tightest = Tightest::of(level, zone, [Some(way.opening.wall), Some(way.id)], |id| {
            id == way.id
                || level.home.plan().get::<leeway_plan::Item>(id).is_some_and(|item| item.climb().is_some())
        });
        tightest.into_iter().for_each(|found| {
            found.weigh(level, judge, way.id, None, |_| format!("before {}", way.opening.name))
        });
    }
}

pub fn swing(level: &Level, judge: &mut Judge, over: usize) {
    for (way, outward) in exits(level.floor).filter(|_| people(level) > over) {
        if way.opening.door().is_some_and(|style| style.slides() || way.opens().dot(outward) < 0.0) {
            let message =
                format!("{} does not open outwards, as it must for over {over} people.", way.opening.name);
            let outside = leeway_plan::geometry::point(way.rect.centre + outward * (way.rect.half.y + 40.0));
            let fix = (!way.opening.style.slides())
                .then(|| serde_json::json!({"opening": way.id, "opens_into": outside}));
            judge.report(
                Finding::new("", Severity::Error, message, vec![way.id]).fixed_by("edit_opening", fix),
            );
        }
    }
}
