//! The rules that a rejected proposal suggests.

use crate::Studio;
use crate::requests::Card;
use leeway_measure::turning::heart;
use leeway_measure::{Obstacles, route};
use leeway_plan::geometry::{point, round_down, tidy_degrees, vec};
use leeway_plan::rulebook::Demand;
use leeway_plan::{Entity, Home, Id, Item, Rect, words};
use leeway_rules::{Pack, Report, Severity, rulebook};
use serde_json::{Value, json};

/// A rule that the person may keep.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub name: String,
    pub words: String,
    /// For `add_rule`, but for its name and reason.
    pub args: Value,
}

fn clear_of(home: &Home, level: Id, rect: Rect) -> (String, Demand) {
    let [width, depth] = point(rect.half * 2.0).map(|size| size.clamp(1, 100_000));
    let floor = home.floor_of(level);
    let name = format!(
        "Keep that spot{} clear",
        floor.room_at(rect.centre).map_or_default(|room| format!(" in {}", room.name))
    );
    let rotation = tidy_degrees(rect.axis.to_angle().to_degrees());
    (name, Demand::KeepClear { at: point(rect.centre), width, depth, rotation, kinds: Vec::new() })
}

/// The way from the entrance that the item would have narrowed most, at the width that it has now.
fn narrowed_route(before: &Home, after: &Home) -> Option<(String, Demand)> {
    const WIDEST: f64 = 1500.0;
    let [old_floor, new_floor] = [before, after].map(Home::entrance_floor);
    let [old, new] =
        [(before, &old_floor), (after, &new_floor)].map(|(home, floor)| Obstacles::new(home.plan(), floor));
    let entrance = old_floor.apertures.iter().find(|way| way.opening.entrance)?;
    let inside = old_floor.rooms_beside(entrance).into_iter().flatten().next()?;
    let middle = |room| heart(&old, room).0.first().map(|at| vec(point(*at)));
    let from = middle(&old_floor.rooms[inside])?;
    let widths = |room| {
        let to = middle(room)?;
        let [was, is] = [&old, &new]
            .map(|obstacles| round_down(route::widest(obstacles, &vec![from], vec![to], WIDEST).width));
        (is < was).then_some((was - is, was, to, room))
    };
    let (_, width, to, room) = old_floor
        .rooms
        .iter()
        .filter(|room| room.counts)
        .take(12)
        .filter_map(widths)
        .max_by_key(|found| found.0)?;
    Some((
        format!("Keep the way to {} open", room.name),
        Demand::KeepRoute { from: point(from), to: point(to), width },
    ))
}

fn about_item(before: &Home, after: &Home, id: Id, item: &Item) -> Vec<(String, Demand)> {
    let (kinds, noun) = (vec![item.kind.clone()], item.kind.replace('_', " "));
    let mut rules = vec![clear_of(before, item.level, item.rect())];
    let others =
        after.plan().on_level::<Item>(item.level).filter(|(other, them)| *other != id && them.blocks());
    let gaps = others
        .map(|(_, other)| (rulebook::gap(item, other), other))
        .map(|([a, b], other)| (round_down(a.distance(b)), other));
    if let Some((gap, other)) = gaps.min_by_key(|(gap, _)| *gap).filter(|(gap, _)| *gap < 3000) {
        let demand = Demand::KeepApart {
            kinds: kinds.clone(),
            from_kinds: vec![other.kind.clone()],
            distance: (gap / 100 + 6) * 100,
        };
        rules.push((format!("No {noun} by the {}", other.kind.replace('_', " ")), demand));
    }
    if before.plan().entity(id).is_none() {
        let count =
            before.plan().on_level::<Item>(item.level).filter(|(_, other)| other.kind == item.kind).count()
                as u32;
        rules.push((format!("No further {noun}"), Demand::AtMost { kinds, count, room: None }));
    }
    rules
}

impl Studio {
    /// Each of them would have refused the proposal.
    pub fn suggest_rules(&self, rejected: &Card) -> Vec<Suggestion> {
        let (before, after, pack) = (&self.home, self.home.after(&rejected.diff), Pack::of(self.home.plan()));
        let arrivals =
            || rejected.diff.0.iter().filter_map(|(id, change)| Some((*id, change.after.as_ref()?.live()?)));
        let level = arrivals()
            .find_map(|(id, _)| after.level_of(id))
            .filter(|level| before.floor(*level).is_some())
            .unwrap_or(before.plan().entrance_level());
        let is_moved = |id: Id, entity: &Entity| {
            before.plan().entity(id).is_none_or(|old| old.bounds() != entity.bounds())
        };
        let mut rules: Vec<(String, Demand)> = Vec::new();
        for (id, entity) in arrivals()
            .filter(|(id, entity)| {
                !rejected.consequential && is_moved(*id, entity) && after.level_of(*id) == Some(level)
            })
            .take(200)
        {
            match entity {
                Entity::Item(item) if item.blocks() && rules.len() < 6 => {
                    rules.extend(about_item(before, &after, id, item))
                }
                Entity::Wall(wall) if wall.is_solid() && rules.len() < 6 => {
                    rules.push(clear_of(before, wall.level, wall.rect()))
                }
                _ => {}
            }
        }
        rules.extend(
            narrowed_route(before, &after)
                .filter(|_| !rejected.consequential && level == before.plan().entrance_level()),
        );
        let report = Report::new(&after, pack);
        let introduced = report
            .beyond(self.report())
            .into_iter()
            .filter(|finding| finding.severity == Severity::Error && !rejected.consequential);
        for finding in introduced.filter(|finding| finding.rulebook.is_none()).take(3) {
            let rule = if finding.rule.starts_with("pinch_") { "route_width" } else { &finding.rule };
            rules.push((
                format!("Never: {}", finding.title().to_lowercase()),
                Demand::Enforce { pack: pack.name.clone(), rule: rule.to_owned() },
            ));
        }
        rules.dedup();
        let suggestion = |(name, demand): (String, Demand)| {
            let (kind, mut args) = json!(demand).as_object()?.clone().into_iter().next()?;
            (args["type"], args["level"]) = (json!(kind), json!(level));
            Some(Suggestion { name: words::shortened(&name, 100), words: demand.words(before, level), args })
        };
        rules.into_iter().filter_map(suggestion).collect()
    }
}
