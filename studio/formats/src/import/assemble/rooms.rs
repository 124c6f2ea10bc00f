//! Names the rooms, and draws dividers where the file has two rooms and no wall between them.

use super::{Site, as_name};
use crate::import::sketch::{Label, Space};
use crate::import::vocabulary;
use leeway_plan::geometry::{point, vec};
use leeway_plan::{Anchor, Bounds, Class, Floor, Point, Polygon, Rect, Refusal, Room, RoomKind, Vec2, words};
use std::collections::BTreeMap;

/// A room's outline may be drawn this far off the face of its wall.
const LOOSE: f64 = 60.0;
const STEP: f64 = 20.0;

/// Draws dividers along the stretches of a space's outline that no wall and no other divider follows.
fn divide(site: &mut Site, floor: &Floor, space: &Space, drawn: &mut Vec<Rect>) {
    for (from, to) in
        space.shape.edges().filter(|(from, to)| (100.0..200_000.0).contains(&from.distance(*to)))
    {
        let (along, steps) = ((to - from).normalize(), (from.distance(to) / STEP).ceil() as usize);
        let at = |step: usize| from.lerp(to, step as f64 / steps as f64);
        let is_open = |step: usize| {
            let here = at(step) - site.origin;
            let mut walls =
                floor.pieces_near(Bounds::at(here).grown(LOOSE)).map(|piece| piece.outline.distance(here));
            let mut ways =
                floor.apertures_near(Bounds::at(here).grown(LOOSE)).map(|way| way.rect.distance(here));
            !walls.any(|gap| gap < LOOSE)
                && !ways.any(|gap| gap < LOOSE)
                && drawn.iter().all(|line| line.distance(at(step)) > STEP)
        };
        let open: Vec<usize> = (0..=steps).filter(|step| is_open(*step)).collect();
        for run in open.chunk_by(|a, b| a + 1 == *b).filter(|run| run.len() > 1) {
            let [first, last] = [run[0], run[run.len() - 1]];
            let past = |is_at_a_corner: bool| along * if is_at_a_corner { 0.0 } else { LOOSE + STEP };
            let line = [at(first) - past(first == 0), at(last) + past(last == steps)];
            drawn.push(Rect::along(line[0], line[1], 0.0));
            site.divider(line);
        }
    }
}

/// A point of the plan well inside a space, and in no wall that stands in it.
fn middle(floor: &Floor, space: &Space, origin: Vec2) -> Vec2 {
    let shape = Polygon {
        rings: space
            .shape
            .rings
            .iter()
            .map(|ring| ring.iter().map(|corner| *corner - origin).collect())
            .collect(),
    };
    let middle = vec(Room::middle(&shape));
    let around =
        (0..60).map(|step| middle + Vec2::from_angle(2.4 * f64::from(step)) * 30.0 * f64::from(step));
    let is_free = |at: &Vec2| {
        shape.depth(*at) > 50.0
            && floor.pieces_near(Bounds::at(*at).grown(50.0)).all(|piece| piece.outline.distance(*at) > 50.0)
    };
    around.into_iter().find(is_free).unwrap_or(middle)
}

fn name(site: &mut Site, at: Point, text: &str, kind: Option<RoomKind>) {
    let name = site.draft.name(None, &as_name(text, "Room"), Class::Room);
    site.add(Anchor { name, level: site.level, kind, at, asleep: false, finishes: Default::default() });
}

/// Whether a text could be a room's name, and not a note, a size or a code.
fn is_a_name(text: &str) -> bool {
    let (words, count) =
        (text.split_whitespace().count(), |is: fn(&char) -> bool| text.chars().filter(is).count());
    let (letters, digits) = (count(|letter| letter.is_alphabetic()), count(char::is_ascii_digit));
    let is_known = words <= 3 && digits <= 4 && vocabulary::room(text).is_some();
    !text.contains(':')
        && (is_known || (letters >= 2 && words <= 4 && digits <= 2 && 2 * letters > count(|_| true)))
}

pub fn add(site: &mut Site, spaces: &[Space], labels: &[Label]) -> Result<(), Refusal> {
    let (walled, origin, mut drawn) = (site.draft.home()?.floor_of(site.level), site.origin, Vec::new());
    let middles: Vec<Vec2> = spaces.iter().map(|space| middle(&walled, space, origin)).collect();
    let is_true = |room: &Room, space: &Space| (room.shape.area() / space.shape.area() - 1.0).abs() <= 0.025;
    for (space, middle) in spaces.iter().zip(&middles) {
        if !walled.room_at(*middle).is_some_and(|room| is_true(room, space)) {
            divide(site, &walled, space, &mut drawn);
        }
    }
    let (floor, mut named) = (site.draft.home()?.floor_of(site.level), BTreeMap::new());
    let mut differing = Vec::new();
    for (space, middle) in spaces.iter().zip(middles) {
        let Some(room) = floor.room_at(middle).filter(|room| !named.contains_key(&room.id)) else {
            site.account.drop("Spaces that lie in a wall or in another space", &as_name(&space.name, "Room"));
            continue;
        };
        if !is_true(room, space) && (room.shape.area() - space.shape.area()).abs() > 1e5 {
            differing.push(format!(
                "{} has {:.1} m² between its walls and {:.1} in the file",
                as_name(&space.name, "Room"),
                room.area_m2(),
                space.shape.area() / 1e6
            ));
        }
        named.insert(
            room.id,
            (point(middle), &space.name, space.kind.or_else(|| vocabulary::room(&space.name))),
        );
    }
    site.account.guessed.extend(
        (!differing.is_empty())
            .then(|| format!("The walls are believed over the outline: {}.", words::listed(differing, 6))),
    );
    let mut labels: Vec<_> = labels
        .iter()
        .filter(|label| label.own.is_some() || is_a_name(&label.text))
        .map(|label| (label.own.unwrap_or_else(|| vocabulary::room(&label.text)), label))
        .collect();
    // In an open plan the living room gives its name to the whole.
    labels.sort_by_key(|(kind, label)| {
        (
            label.own.is_none(),
            kind.is_none(),
            *kind != Some(RoomKind::Living),
            -(label.size as i64),
            label.text.len(),
        )
    });
    let site_bounds = site.draft.plan().bounds(site.level);
    for (kind, label) in labels {
        let at = label.at - origin;
        if kind.is_some_and(|kind| kind != RoomKind::Balcony)
            && site_bounds.encloses(Bounds::at(at))
            && floor.room_at(at).is_none()
        {
            site.account.drop("Rooms that no walls close, so look for a missing wall or window", &label.text);
        }
        floor
            .room_at(label.at - origin)
            .map(|room| named.entry(room.id).or_insert((room.at, &label.text, kind)));
    }
    named.into_values().for_each(|(at, text, kind)| name(site, at, text, kind));
    Ok(())
}
