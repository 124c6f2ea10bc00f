//! A level as parts, each with all that its model is made from. A part that an edit leaves equal needs no new model.

use super::flooring::{self, FloorPart};
use super::joinery::{LeafPart, leaf_poses};
use super::light::Light;
use super::walls::WallPart;
use super::{Model, item_model, outdoors};
use leeway_plan::floor::Piece;
use leeway_plan::geometry::vec;
use leeway_plan::{Aperture, Floor, Id, Item, Plan, Polygon, RoomKind, Vec2};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The height to which walls in the way are cut down.
pub const CUT_HEIGHT: f64 = 700.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// These three lie on the plan, round the point that is given.
    Wall(Arc<WallPart>, Vec2),
    Floor(FloorPart, Vec2),
    Ceiling(Vec<Polygon>, f64, Vec2),
    Leaf(LeafPart),
    /// At the origin, unturned and nameless, so that like items are equal.
    Item(Item),
    Garden(f64),
}

/// When a part is seen.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Always,
    FromInside,
    /// It is cut down while it hides a room, of which it has one in each of these directions.
    Wall(Vec<Vec2>),
    /// The same, for one panel of a door.
    Leaf(Vec<Vec2>, Aperture, usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    /// The entity that it shows, and which of its parts this is.
    pub key: (Id, usize),
    pub part: Part,
    pub role: Role,
    pub at: Vec2,
    /// Degrees anticlockwise.
    pub rotation: f64,
}

impl Part {
    pub fn model(&self, is_cut: bool) -> Model {
        let cut = is_cut.then_some(CUT_HEIGHT);
        match self {
            Self::Wall(wall, origin) => wall.model(*origin, cut),
            Self::Floor(floor, origin) => floor.model(*origin),
            Self::Ceiling(shapes, height, origin) => flooring::ceiling(shapes, *height, *origin),
            Self::Leaf(leaf) => leaf.model(cut),
            Self::Item(item) => item_model(item),
            Self::Garden(radius) => outdoors::garden(*radius),
        }
    }
}

impl Role {
    /// For someone outside who looks along `ahead`.
    pub fn hides_a_room(&self, ahead: Vec2) -> bool {
        matches!(self, Self::Wall(rooms) | Self::Leaf(rooms, ..) if rooms.iter().any(|towards| towards.dot(ahead) > 0.2))
    }
}

/// Walls, doors, floors and ceilings and, round the entrance level, a garden.
pub fn building(plan: &Plan, floor: &Floor) -> Vec<Placed> {
    let (level, mut parts) = (floor.level, Vec::new());
    let mut place = |key, part, role, at| parts.push(Placed { key, part, role, at, rotation: 0.0 });
    let ceiling = f64::from(plan.ceiling(level));
    let footing = plan.next_level(level, -1).map_or(60, |below| {
        let apart = plan.elevation(level) - plan.elevation(below);
        if apart > plan.ceiling(below) { apart - plan.ceiling(below) } else { apart }
    });
    let lights: Vec<Arc<Light>> = floor.rooms.iter().map(|room| Light::of(floor, room).into()).collect();
    let mut walls: BTreeMap<Id, (Vec<Piece>, Vec<Aperture>)> = BTreeMap::new();
    floor
        .pieces
        .iter()
        .filter(|piece| piece.top > piece.bottom)
        .for_each(|piece| walls.entry(piece.wall).or_default().0.push(piece.clone()));
    floor
        .apertures
        .iter()
        .for_each(|aperture| walls.entry(aperture.opening.wall).or_default().1.push(aperture.clone()));
    for (id, (pieces, apertures)) in walls {
        let wall = WallPart::new(floor, &lights, pieces, apertures.clone(), [footing.into(), ceiling]);
        let (rooms, origin) = (
            wall.rooms_towards(),
            plan.get::<leeway_plan::Wall>(id).map_or(Vec2::ZERO, |wall| vec(wall.from)),
        );
        for (door, (index, panel)) in apertures
            .iter()
            .flat_map(|door| leaf_poses(door, 0.0).into_iter().enumerate().map(move |panel| (door, panel)))
        {
            let leaf = LeafPart {
                width: (2.0 * panel.half.x).round() as i32,
                height: door.opening.height,
                is_entrance: door.opening.entrance,
            };
            place(
                (door.id, index),
                Part::Leaf(leaf),
                Role::Leaf(rooms.clone(), door.clone(), index),
                panel.centre,
            );
        }
        place((id, 0), Part::Wall(wall.into(), origin), Role::Wall(rooms), origin);
    }
    let wells = |is_one: &dyn Fn(&Item) -> bool| -> Vec<[Vec2; 4]> {
        plan.items_at(level)
            .filter(|(_, item)| is_one(item))
            .flat_map(|(_, item)| item.footprint())
            .map(|rect| rect.corners())
            .collect()
    };
    let [below, above] = [
        wells(&|item| item.level != level),
        wells(&|item| item.to.is_some_and(|to| to != level) && item.top() > plan.ceiling(level) / 2),
    ];
    for (room, light) in floor.rooms.iter().zip(lights) {
        let less = |wells: &[[Vec2; 4]]| match wells {
            [] => vec![room.shape.clone()],
            _ => Polygon::combine(
                room.shape.rings.iter().map(Vec::as_slice),
                wells.iter().map(|well| &well[..]),
            ),
        };
        let origin = room.shape.bounds().min;
        place(
            (room.id, 0),
            Part::Floor(
                FloorPart {
                    shapes: less(&below),
                    finish: flooring::finish(room),
                    light,
                    thickness: footing.into(),
                },
                origin,
            ),
            Role::Always,
            origin,
        );
        if room.kind != Some(RoomKind::Balcony) {
            place((room.id, 1), Part::Ceiling(less(&above), ceiling, origin), Role::FromInside, origin);
        }
    }
    if plan.next_level(level, -1).is_none() {
        // In whole tens of metres, so that it seldom changes.
        let (bounds, coarse) = (plan.bounds(level), |value: f64| (value / 10_000.0).round() * 10_000.0);
        place(
            (level, 0),
            Part::Garden(coarse(bounds.size().length() / 2.0) + 5000.0),
            Role::FromInside,
            bounds.centre().map(coarse),
        );
    }
    parts
}

pub fn furniture(plan: &Plan, level: Id) -> impl Iterator<Item = Placed> + '_ {
    plan.on_level::<Item>(level).map(|(id, item)| {
        let part = Part::Item(Item {
            at: [0, 0],
            rotation: 0.0,
            name: String::new(),
            measured: false,
            ..item.clone()
        });
        Placed { key: (id, 0), part, role: Role::Always, at: vec(item.at), rotation: item.rotation }
    })
}
