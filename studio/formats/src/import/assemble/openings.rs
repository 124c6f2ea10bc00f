//! Puts a sketch's doors and windows into its walls.

use super::Site;
use crate::import::sketch::Hole;
use leeway_plan::edit::openings::{Hinge, Swing, Unhung};
use leeway_plan::geometry::{Index, point};
use leeway_plan::opening::LINING;
use leeway_plan::{Class, DoorStyle, Id, Opening, OpeningKind, Rect, Side, Source, Vec2, Wall, words};

/// A wider sliding door is taken to be two panels, of which one passes behind the other.
const WIDEST_PANEL: f64 = 1300.0;
const LOWEST_DOOR: i32 = 1500;

fn is_two_panels(hole: &Hole) -> bool {
    hole.own.is_none()
        && hole.kind == OpeningKind::Door
        && hole.style.slides()
        && 2.0 * hole.rect.half.x > WIDEST_PANEL
}

pub fn guesses<'a>(holes: impl Iterator<Item = &'a Hole> + Clone) -> Vec<String> {
    let doors = || holes.clone().filter(|hole| hole.kind == OpeningKind::Door && hole.own.is_none());
    let says = [
        (
            doors().count(),
            format!(
                "a lining of {LINING} mm is taken off each side, and the width is marked as assumed. Measure those that matter"
            ),
        ),
        (
            doors()
                .filter(|door| !door.style.slides() && (door.opens.is_none() || door.hinge.is_none()))
                .count(),
            "no hinge or swing is given, so the usual one is taken".to_owned(),
        ),
        (
            doors().filter(|door| is_two_panels(door)).count(),
            "it slides and is wide, so only half of it is taken to open".to_owned(),
        ),
    ];
    says.into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("For {}, {what}.", words::count(count, "door")))
        .collect()
}

/// How far a hole is from lying in a wall, if it is near enough to.
fn misfit(wall: &Wall, hole: &Rect) -> Option<f64> {
    let section = wall.section(wall.along(hole.centre).clamp(0.0, wall.length()));
    let off = section.local_from_plan(hole.centre).abs();
    let is_in = section.axis.dot(hole.axis).abs() > 0.9
        && off.y <= section.half.y + hole.half.y + 30.0
        && off.x <= hole.half.x / 2.0;
    is_in.then(|| {
        off.x
            + (off.y - section.half.y).max(0.0)
            + (2.0 * hole.half.x - wall.length()).max(0.0)
            + off.y / 100.0
    })
}

/// The doors that were added, each with what the file calls it.
pub fn add(site: &mut Site, holes: &[Hole]) -> Vec<(Id, String)> {
    let walls: Vec<(Id, Wall)> = site
        .draft
        .plan()
        .on_level::<Wall>(site.level)
        .filter(|(_, wall)| wall.is_solid())
        .map(|(id, wall)| (id, wall.clone()))
        .collect();
    let index = Index::new(walls.iter().map(|(_, wall)| wall.bounds()));
    let mut place = |hole: &Hole| {
        let mut rect = Rect { centre: hole.rect.centre - site.origin, ..hole.rect };
        let near = index
            .pick(&walls, rect.bounds().grown(50.0))
            .filter_map(|(id, wall)| Some((misfit(wall, &rect)?, *id)));
        // One that stands alone, as in a glass front, gets a wall of its own size.
        let frame =
            Rect { half: (hole.rect.half + Vec2::X * 2.0).min(Vec2::new(f64::MAX, 150.0)), ..hole.rect };
        let host =
            near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id).or_else(|| site.wall(frame.into()))?;
        let wall = site.draft.plan().get::<Wall>(host)?.clone();
        if is_two_panels(hole) {
            rect = Rect {
                centre: rect.plan_from_local(Vec2::X * rect.half.x / 2.0),
                half: rect.half / 2.0,
                ..rect
            };
        }
        let (section, own) = (wall.section(wall.along(rect.centre)), hole.own.as_ref());
        let (is_window, is_lined) =
            (hole.kind == OpeningKind::Window, hole.kind == OpeningKind::Door && own.is_none());
        let height = hole.height.map_or(if is_window { 1200 } else { 2040 }, |height| height.round() as i32);
        if !is_window && height < LOWEST_DOOR {
            site.account.drop("Hatches too low to be a way through", &hole.name);
            return None;
        }
        let swing = Side::of_sign(hole.opens.map_or(1.0, |opens| opens.dot(section.axis.perp())));
        // The open half of two panels slides behind the other.
        let hinge = if is_two_panels(hole) { Some(hole.rect.centre - rect.axis) } else { hole.hinge };
        let to_latch = hinge.map_or(section.axis, |hinge| hole.rect.centre - hinge);
        let stem = words::title(&words::word(hole.kind));
        let name = site.draft.name(own.map(|_| super::as_name(&hole.name, &stem)), &stem, Class::Opening);
        let door = site.add(Opening {
            name,
            wall: host,
            kind: hole.kind,
            at: point(section.centre),
            width: (2.0 * rect.half.x).round() as i32 - if is_lined { 2 * LINING } else { 0 },
            height,
            sill: if is_window { hole.sill.map_or(900, |sill| sill.max(0.0).round() as i32) } else { 0 },
            swing,
            hinge: Side::of_sign(to_latch.dot((section.axis.perp() * swing.sign()).perp())),
            entrance: own.is_some_and(|own| own.entrance),
            step: own.map_or(
                hole.sill
                    .filter(|sill| !is_window && *sill > super::steps::LEVEL)
                    .map(|sill| sill.round() as i32),
                |own| own.step,
            ),
            source: own.map_or(if is_lined { Source::Assumed } else { site.source }, |own| own.source),
            // A sliding leaf is not known to have a wall to run along.
            style: if hole.style == DoorStyle::Sliding && own.is_none() {
                DoorStyle::Pocket
            } else {
                hole.style
            },
        })?;
        if hole.kind == OpeningKind::Door && (hole.opens.is_none() || hinge.is_none()) {
            let (swing, hinge) =
                (hole.opens.is_none().then_some(Swing::Usual), hinge.is_none().then_some(Hinge::Usual));
            site.draft.hang_later(Unhung { door, swing, hinge });
        }
        (!is_window).then(|| (door, hole.name.clone()))
    };
    holes.iter().filter_map(&mut place).collect()
}
