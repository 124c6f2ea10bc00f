//! The single changes that might help with one fault, from the least work to the most.

use crate::moves;
use crate::search::call;
use leeway_plan::Order;
use leeway_plan::geometry::{point, vec};
use leeway_plan::prices::Work;
use leeway_plan::{
    Aperture, Bounds, DoorStyle, Entity, Floor, Home, Id, Item, Opening, Side, Vec2, Wall, words,
};
use leeway_rules::{Finding, Fix};
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub work: Work,
    pub entity: Id,
    pub says: String,
    pub calls: Vec<Fix>,
}

/// Whether any of it has the outdoors, or a neighbour, on one side.
pub fn is_outside(floor: &Floor, wall: &Wall) -> bool {
    let places = (0..=8).map(|eighth| wall.section(wall.length() * (0.02 + 0.12 * f64::from(eighth))));
    let mut beside = places.flat_map(|section| {
        [1.0, -1.0].map(|way| section.plan_from_local(Vec2::Y * way * (section.half.y + 20.0)))
    });
    beside.any(|at| {
        let is_indoors =
            floor.room_at(at).is_some_and(|room| room.kind != Some(leeway_plan::RoomKind::Balcony));
        !is_indoors && !floor.pieces_near(Bounds::at(at)).any(|piece| piece.outline.contains(at))
    })
}

/// What moving or rehanging things can do, as for a single fix.
fn rearrangements(home: &Home, fault: &Finding) -> Vec<Step> {
    let step = |candidate: moves::Candidate| {
        let (id, entity) = candidate.changes.first()?;
        let calls: Vec<Fix> = candidate
            .changes
            .iter()
            .map(|(id, entity)| moves::call(home, *id, entity))
            .collect::<Option<_>>()?;
        let work = match entity {
            Entity::Item(item) if item.model().fitted => Work::MoveFixture,
            Entity::Item(_) => Work::MoveFurniture,
            Entity::Opening(opening) if home.plan().get::<Opening>(*id)?.at != opening.at => Work::MoveDoor,
            _ => Work::RehangDoor,
        };
        let says = Finding { fix: calls.first().cloned(), ..Finding::default() }.fix_in_words(home)?;
        Some(Step { work, entity: *id, says, calls })
    };
    moves::candidates(home, fault, true).into_iter().filter_map(step).collect()
}

/// `clear` are the clear widths worth trying.
fn door_work(door: &Aperture, clear: &[i32]) -> Vec<Step> {
    let (opening, name) = (&door.opening, &door.opening.name);
    let step = |work, says: String, mut args: serde_json::Value| {
        args["opening"] = json!(door.id);
        Step { work, entity: door.id, says, calls: vec![call("edit_opening", args)] }
    };
    let mut steps = Vec::new();
    if opening.door() == Some(DoorStyle::Hinged) {
        steps.push(step(
            Work::OffsetHinges,
            format!("Fit offset hinges to {name}"),
            json!({"style": DoorStyle::OffsetHinges}),
        ));
    }
    if opening.door().is_some_and(|style| style.leaves() == 1 && !style.slides()) && !opening.entrance {
        for (side, hinge) in
            [1.0, -1.0].into_iter().flat_map(|side| [(side, Side::Left), (side, Side::Right)])
        {
            let face = point(door.rect.plan_from_local(Vec2::Y * side * (door.rect.half.y + 40.0)));
            let args = json!({"style": DoorStyle::Sliding, "opens_into": face, "hinge": hinge});
            steps.push(step(Work::SlidingDoor, format!("Make {name} a sliding door"), args));
        }
    }
    for &clear in clear.iter().filter(|clear| **clear * opening.leaves() > opening.clear_width()) {
        let clear = clear * opening.leaves();
        let gain = f64::from(clear - opening.clear_width()) / 2.0;
        // Keeping one jamb is less work than cutting both.
        let fits = |by: &f64| {
            by - door.rect.half.x - gain >= door.run[0] - 0.5
                && by + door.rect.half.x + gain <= door.run[1] + 0.5
        };
        for by in [gain, -gain, 0.0, gain + 150.0, -gain - 150.0].into_iter().filter(fits) {
            let args = json!({"clear_width": clear, "at": point(vec(opening.at) + door.rect.axis * by)});
            steps.push(step(Work::WidenDoor, format!("Widen {name} to {clear} mm clear"), args));
        }
    }
    steps
}

fn wall_moves(home: &Home, floor: &Floor, fault: &Finding, short: f64) -> Vec<Step> {
    let room = fault.room.and_then(|room| home.room(room));
    let round_the_room = room.into_iter().flat_map(|room| {
        let middles = room.shape.edges().filter(|(a, b)| a.distance(*b) > 600.0).map(|(a, b)| a.midpoint(b));
        middles.flat_map(|at| floor.pieces_near(Bounds::at(at).grown(2.0)).map(|piece| piece.wall))
    });
    let mut walls: Vec<Id> = fault.entities.iter().copied().chain(round_the_room).collect();
    walls.order();
    walls.dedup();
    let middle = fault.dimension.map(|[a, b]| vec(a).midpoint(vec(b))).or(room.map(|room| vec(room.at)));
    let mut steps = Vec::new();
    for by in [1.0, 2.0, 3.5]
        .map(|times| ((short * times + 10.0) / 10.0).ceil() * 10.0)
        .into_iter()
        .filter(|by| *by <= 1500.0)
    {
        for (id, wall) in walls.iter().filter_map(|id| Some((*id, home.plan().get::<Wall>(*id)?))) {
            let Some(middle) = middle.filter(|_| wall.is_solid() && !is_outside(floor, wall)) else {
                continue;
            };
            let away = wall.rect().axis.perp() * -wall.rect().local_from_plan(middle).y.signum() * by;
            let [from, to] = [wall.from, wall.to].map(|end| point(vec(end) + away));
            let calls = vec![call("edit_wall", json!({"wall": id, "from": from, "to": to}))];
            steps.push(Step {
                work: Work::MoveWall,
                entity: id,
                says: format!("Move {} by {by} mm", wall.name),
                calls,
            });
        }
    }
    steps
}

/// `clear` are the clear widths that a door might be given.
pub fn steps(home: &Home, fault: &Finding, clear: &[i32]) -> Vec<Step> {
    let level = fault.room.iter().chain(&fault.entities).find_map(|id| home.level_of(*id));
    let floor = home.floor_of(level.unwrap_or(home.plan().entrance_level()));
    let short = if fault.unit == "mm" { (fault.required - fault.measured).abs() } else { 0.0 };
    let mut steps = rearrangements(home, fault);
    let asked = (fault.rule == "door_clear_width").then_some(fault.required as i32);
    // If a wall is to be cut anyway, the doorway may as well suit the aid and the route too.
    let ample = asked
        .and_then(|asked| clear.iter().copied().filter(|clear| (asked..asked + 150).contains(clear)).max());
    let clear: Vec<i32> = ample.into_iter().chain(asked).chain(clear.iter().copied()).collect();
    for door in fault.entities.iter().filter_map(|id| floor.aperture(*id)).filter(|way| way.is_way()) {
        steps.extend(door_work(door, &clear));
        let own_fix =
            fault.fix.as_ref().filter(|fix| fix.tool == "edit_opening" && fix.args["clear_width"].is_null());
        steps.extend(own_fix.zip(fault.fix_in_words(home)).map(|(fix, says)| {
            let work = match (fix.args.get("step"), fix.args.get("height"), fix.args.get("at")) {
                (Some(_), ..) => Work::LevelThreshold,
                (_, Some(_), _) => Work::WidenDoor,
                (.., Some(_)) => Work::MoveDoor,
                _ => Work::RehangDoor,
            };
            Step { work, entity: door.id, says, calls: vec![fix.clone()] }
        }));
    }
    let loose: Vec<(Id, &Item)> =
        (steps.iter().filter(|step| step.work == Work::MoveFurniture).map(|step| step.entity))
            .chain(fault.entities.iter().copied())
            .filter_map(|id| Some((id, home.plan().get::<Item>(id).filter(|item| !item.model().fitted)?)))
            .collect::<std::collections::BTreeMap<_, _>>()
            .into_iter()
            .collect();
    steps.extend(loose.into_iter().map(|(id, item)| Step {
        work: Work::RemoveFurniture,
        entity: id,
        says: format!("Remove {}", words::shortened(&item.name, 60)),
        calls: vec![call("soft_delete", json!({"entities": [id]}))],
    }));
    if short > 0.0 {
        steps.extend(wall_moves(home, &floor, fault, short));
    }
    steps.order_by_key(|step| step.work.effort());
    steps
}
