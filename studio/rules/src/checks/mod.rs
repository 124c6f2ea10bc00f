//! The one evaluator: first whether the plan is sound, then each rule of the pack and of the rulebook.

mod causes;
mod clear_floor;
mod climbs;
mod collisions;
mod door_space;
mod doors;
mod enforcing;
mod exits;
mod fixtures;
mod habitable;
mod openings;
mod rooms;
mod routes;
pub mod rulebook;
mod seats;
mod turning;

pub use clear_floor::face as item_face;
pub use doors::called as doorway_called;
pub use enforcing::lifted;
pub use routes::place as place_between;

use crate::judge::Judge;
use crate::rule::{Rule, Test, Venue};
use crate::{Breach, Finding, Pack};
use leeway_measure::Obstacles;
use leeway_measure::pools::{Pool, pools};
use leeway_measure::route::End;
use leeway_measure::turning::heart;
use leeway_plan::geometry::{Circle, vec};
use leeway_plan::{Floor, Home, Id, Item, Room};
use std::cell::OnceCell;
use std::collections::BTreeMap;

/// What a check looks at.
pub struct Level<'a> {
    home: &'a Home,
    floor: &'a Floor,
    obstacles: Obstacles<'a>,
    pack: &'a Pack,
    pools: Vec<Pool>,
    hearts: Vec<OnceCell<(End, Circle)>>,
    exits: OnceCell<Vec<Id>>,
    egress: OnceCell<leeway_measure::grid::Egress>,
    by_kind: BTreeMap<&'a str, Vec<(Id, &'a Item)>>,
    /// The stairs, ramps and lifts that its routes start from.
    ways_here: Vec<(Id, &'a Item)>,
    /// What is wrong whatever the standard.
    unsound: Vec<Finding>,
}

/// Those of the rules that hold under every pack that can be enforced.
pub const SOUNDNESS_RULES: [&str; 10] = [
    "item_overlap",
    "item_in_wall",
    "door_swing_blocked",
    "item_too_tall",
    "opening_does_not_fit",
    "openings_overlap",
    "door_hits_wall",
    "room_no_door",
    "room_cut_off",
    "level_cut_off",
];

const SOUNDNESS: &[fn(&Level, &mut Vec<Finding>)] = &[
    collisions::items,
    collisions::ceiling,
    openings::fit,
    openings::swings,
    openings::overlaps,
    rooms::doors,
    rooms::entrance,
    rooms::cut_off,
    rooms::scale,
    climbs::lead_somewhere,
];

impl<'a> Level<'a> {
    fn new(home: &'a Home, floor: &'a Floor, pack: &'a Pack) -> Self {
        let mut by_chair_or_on_foot =
            [Some(pack), None].into_iter().map(|pack| crate::climbs::ways_to(home, floor.level, pack));
        let ways_here = by_chair_or_on_foot.find(|ways| !ways.is_empty()).unwrap_or_default();
        let obstacles = crate::climbs::arriving(home, floor, &ways_here);
        let mut by_kind: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        obstacles
            .items
            .iter()
            .for_each(|&(id, item)| by_kind.entry(&item.kind).or_default().push((id, item)));
        let (pools, hearts) = (pools(floor), vec![OnceCell::new(); floor.rooms.len()]);
        Self {
            home,
            floor,
            obstacles,
            pack,
            pools,
            hearts,
            exits: OnceCell::new(),
            egress: OnceCell::new(),
            by_kind,
            ways_here,
            unsound: Vec::new(),
        }
    }

    fn name(&self, id: Id) -> &str {
        self.home.name(id).unwrap_or_default()
    }

    fn heart(&self, room: usize) -> &(End, Circle) {
        self.hearts[room].get_or_init(|| heart(&self.obstacles, &self.floor.rooms[room]))
    }

    /// The items of some kinds that stand in a room, each with that room.
    fn items(&self, kinds: &[impl AsRef<str>]) -> Vec<(Id, &'a Item, &'a Room)> {
        let items = kinds.iter().filter_map(|kind| self.by_kind.get(kind.as_ref())).flatten();
        items.filter_map(|&(id, item)| Some((id, item, self.floor.room_at(vec(item.at))?))).collect()
    }

    /// The pools with a room of a kind that a rule is about, each with the first such room.
    fn pools_for(&self, judge: &Judge) -> Vec<(&Pool, &'a Room)> {
        let first = |pool: &Pool| {
            let rooms = pool.rooms.iter().map(|room| &self.floor.rooms[*room]);
            rooms.filter(|room| judge.rule.rooms.contains(&room.kind)).min_by_key(|room| room.kind.is_none())
        };
        self.pools.iter().filter_map(|pool| Some((pool, first(pool)?))).collect()
    }

    /// "Kitchen", or "Kitchen with Hall".
    fn pool_name(&self, pool: &Pool, first: &Room) -> String {
        let others =
            pool.rooms.iter().map(|room| &self.floor.rooms[*room]).filter(|room| room.id != first.id);
        match leeway_plan::words::listed(others.map(|room| &room.name), 3) {
            others if others.is_empty() => first.name.clone(),
            others => format!("{} with {others}", first.name),
        }
    }

    fn judge<'rule>(&self, rules: impl Iterator<Item = &'rule Rule>) -> Vec<Judge<'rule>>
    where
        'a: 'rule,
    {
        let mut judges: Vec<Judge> = rules.map(|rule| Judge::new(self.home, rule)).collect();
        judges.iter_mut().for_each(|judge| self.apply(judge));
        causes::spare_the_others(self, &mut judges);
        judges
    }

    fn apply(&self, judge: &mut Judge) {
        match &judge.rule.test {
            Test::DoorWidth { doors, min, deep } => doors::widths(self, judge, *doors, *min, *deep),
            Test::DoorHeight { min } => doors::heights(self, judge, *min),
            Test::Step { max } => doors::steps(self, judge, *max),
            Test::DoorsInSeries { doors, min } => doors::in_series(self, judge, *doors, *min),
            Test::DoorSpace(space) => door_space::around(self, judge, space),
            Test::HallAtDoor { depths } => door_space::before(self, judge, depths),
            Test::DoorSwing { clear } => door_space::swing(self, judge, *clear),
            Test::Route { min, pinch } => routes::widths(self, judge, *min, *pinch),
            Test::NotThrough { rooms_on_the_way } => routes::not_through(self, judge, rooms_on_the_way),
            Test::Turning(turning) => turning::space(self, judge, *turning),
            Test::ClearFloor(floor) => clear_floor::at_items(self, judge, floor),
            Test::KitchenAisle { min, closed } => fixtures::kitchen_aisles(self, judge, *min, *closed),
            Test::SideWall { max } => fixtures::side_wall(self, judge, *max),
            Test::Height { kinds, max } => fixtures::heights(self, judge, kinds, *max),
            Test::Area { holding, min_m2 } => habitable::areas(self, judge, holding, *min_m2),
            Test::RoomWidth { holding, min } => habitable::widths(self, judge, holding, *min),
            Test::Daylight { min_percent } => habitable::daylight(self, judge, *min_percent),
            Test::StepFree {} => climbs::step_free(self, judge),
            Test::Ramp(limits) => climbs::ramps(self, judge, limits),
            Test::Stair { width, tread } => climbs::stairs(self, judge, *width, *tread),
            Test::Lift { car, door, landing } => climbs::lifts(self, judge, *car, *door, *landing),
            Test::Venue(test) => match *test {
                Venue::ExitCount { ref over } => exits::count(self, judge, over),
                Venue::ExitCapacity { per_person } => exits::capacity(self, judge, per_person),
                Venue::ExitsApart { over, share } => exits::apart(self, judge, over, share),
                Venue::ExitSwing { over } => exits::swing(self, judge, over),
                Venue::ExitClear { depth } => exits::clear(self, judge, depth),
                Venue::WalkOut { way, max } => seats::walk_out(self, judge, way, max),
                Venue::Aisles { min, small, way, within } => {
                    seats::aisles(self, judge, min, small, [way, within])
                }
                Venue::FreeFloor { min_percent } => seats::free_floor(self, judge, min_percent),
                Venue::Sight {} => seats::sight(self, judge),
                Venue::Places { .. } => seats::places(self, judge),
                Venue::EachPlace { size, beside, route } => {
                    seats::each_place(self, judge, size, beside, route)
                }
            },
            Test::Own(demand) => rulebook::apply(self, judge, demand),
            Test::Ceiling { min } => habitable::ceiling(self, judge, *min),
        }
    }
}

/// Before causes are told apart, and leaving out what is only too close to call.
pub fn breaches(home: &Home, floor: &Floor, pack: &Pack, clause: &str) -> Vec<Finding> {
    let level = Level::new(home, floor, pack);
    let found = |rule| {
        let mut judge = Judge::new(home, rule);
        level.apply(&mut judge);
        judge.findings.into_iter().filter(|finding| finding.about.is_none())
    };
    let own: Vec<Rule> = enforcing::own_rules(&level).map(|(_, rule)| rule).collect();
    pack.rules.iter().chain(&own).filter(|rule| rule.cited() == clause).flat_map(found).collect()
}

pub fn findings(home: &Home, floor: &Floor, pack: &Pack, breaches: &mut Vec<Breach>) -> Vec<Finding> {
    let mut level = Level::new(home, floor, pack);
    let mut unsound = Vec::new();
    SOUNDNESS.iter().for_each(|check| check(&level, &mut unsound));
    level.unsound = unsound;
    let judges = level.judge(pack.rules.iter());
    let own = enforcing::rulebook(&level, &judges, breaches);
    let standard = causes::distinct(&level, judges);
    [level.unsound, standard, own].concat()
}
