//! The floor that it takes to open a door from a chair, and to shut it again.

use super::Level;
use super::clear_floor::{SKIRTING, Tightest};
use super::doors::{called, ways};
use crate::judge::Judge;
use crate::rule::{DoorSide, DoorSpace, Doors, Floor};
use crate::{Finding, Severity};
use leeway_measure::fit::FreeFloor;
use leeway_measure::zone::{Extent, Zone};
use leeway_plan::{Aperture, Bounds, DoorStyle, Rect, Side, Vec2};

/// One side of a doorway.
struct Approach<'a> {
    way: &'a Aperture,
    side: Side,
    room: Option<usize>,
}

fn approaches<'a>(level: &Level<'a>, doors: Doors) -> impl Iterator<Item = Approach<'a>> + use<'a> {
    let floor = level.floor;
    let on_routes =
        ways(level, doors).filter(|(link, _)| !floor.is_back_way(link) && link.sides != [None; 2]);
    on_routes.flat_map(|(link, way)| {
        [(Side::Left, link.sides[0]), (Side::Right, link.sides[1])].map(|(side, room)| Approach {
            way,
            side,
            room,
        })
    })
}

impl Approach<'_> {
    fn is(&self, wanted: DoorSide) -> bool {
        let door = self.way.opening.door();
        let pulls = door
            .filter(|style| matches!(style, DoorStyle::Hinged | DoorStyle::Double | DoorStyle::OffsetHinges))
            .map(|_| self.way.opening.swing == self.side);
        match wanted {
            DoorSide::Pull => pulls == Some(true),
            DoorSide::Push => pulls == Some(false),
            DoorSide::Open => door.is_none(),
            DoorSide::Sliding => door.is_some() && pulls.is_none(),
            DoorSide::Inside => self.room.is_some(),
            DoorSide::Outside => self.room.is_none(),
        }
    }

    fn weigh(&self, level: &Level, judge: &mut Judge, options: &[Floor], proud: f64) {
        let (way, rect, sign) = (self.way, self.way.rect, self.side.sign());
        let face = Rect {
            centre: rect.plan_from_local(Vec2::Y * rect.half.y * sign),
            axis: rect.axis * sign,
            half: rect.half.with_y(0.0),
        };
        let latch = usize::from(way.is_door() && way.to_latch().dot(face.axis) > 0.0);
        // The latch of a pair is in its middle, so the other leaf counts as floor beside it.
        let other_leaf = if way.opening.leaves() == 2 { rect.half.x } else { 0.0 };
        let options = options.iter().filter_map(|floor| {
            let past = [(floor.beyond[0] - other_leaf).max(0.0), floor.beyond[1]];
            let beyond = [past[latch], past[1 - latch]];
            let zone = Zone { face, depth: floor.depth, beyond, width: floor.width, proud };
            Tightest::of(level, zone, [Some(way.opening.wall), Some(way.id)], |id| id == way.id)
        });
        let Some(best) = Tightest::best(options) else { return };
        best.weigh(level, judge, way.id, self.room.map(|room| level.floor.rooms[room].id), |best| {
            let place = match best.span.extent {
                Extent::Beyond(side) if side == latch => "beside the latch of",
                Extent::Beyond(_) => "beside the hinge of",
                _ => "before",
            };
            let side =
                self.room.map_or("outside".to_owned(), |room| format!("in {}", level.floor.rooms[room].name));
            format!("{side} {place} {}", way.opening.name)
        });
    }
}

pub fn around(level: &Level, judge: &mut Judge, space: &DoorSpace) {
    let is_narrow =
        |approach: &Approach| space.narrower_than.is_none_or(|width| approach.way.opening.width < width);
    for approach in
        approaches(level, space.doors).filter(|approach| approach.is(space.side) && is_narrow(approach))
    {
        approach.weigh(level, judge, &space.options, space.proud.unwrap_or(SKIRTING));
    }
}

/// A door that is come at head-on has a whole hall before it. So this bites only where it is come at from the side.
pub fn before(level: &Level, judge: &mut Judge, depths: &[[f64; 2]]) {
    let is_hall =
        |room: usize| level.floor.rooms[room].kind.is_none_or(|kind| kind == leeway_plan::RoomKind::Hall);
    for approach in approaches(level, Doors::All)
        .filter(|approach| approach.room.is_some_and(is_hall) && !approach.is(DoorSide::Open))
    {
        let clear = f64::from(approach.way.opening.clear_width());
        if let Some(&[_, depth]) = depths.iter().find(|[least, _]| clear >= *least) {
            approach.weigh(level, judge, &[Floor { depth, ..Floor::default() }], SKIRTING);
        }
    }
}

pub fn swing(level: &Level, judge: &mut Judge, clear: Option<[f64; 2]>) {
    for approach in approaches(level, Doors::All).filter(|approach| approach.is(DoorSide::Pull)) {
        let room = approach.room.map(|room| &level.floor.rooms[room]);
        let Some(room) = room.filter(|room| judge.rule.rooms.contains(&room.kind)) else { continue };
        let fits = |size: [f64; 2]| {
            let items = level.obstacles.blocking_boxes(room.shape.bounds()).map(|rect| rect.outline());
            let obstacles = items.chain(approach.way.swings()).collect();
            let (free, half) =
                (FreeFloor { shapes: std::slice::from_ref(&room.shape), obstacles }, Vec2::from(size) / 2.0);
            let mut axes = free.grains().into_iter().flat_map(|grain| [grain, grain.perp()]);
            axes.any(|axis| free.places(&[Bounds { min: -half, max: half }], axis).next().is_some())
        };
        if !clear.is_some_and(fits) {
            let why = clear.map_or("and must open outwards".to_owned(), |[width, length]| {
                format!("and leaves no {width} × {length} mm clear of its swing")
            });
            let message =
                format!("The {} opens into {}, {why}.", called(level.floor, approach.way), room.name);
            judge.report(
                Finding::new("", Severity::Error, message, vec![approach.way.id]).within(Some(room.id)),
            );
        }
    }
}
