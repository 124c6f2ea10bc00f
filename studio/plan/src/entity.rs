//! What a plan stores. Lengths are whole millimetres.

use crate::catalogue::{self, ItemKind};
use crate::geometry::{direction, vec};
use crate::profile::Profile;
use crate::shape::Shape;
use crate::{Bounds, Class, Id, Note, Opening, OwnKind, Point, Rect, Rule, Vec2, Wall};
use schemars::JsonSchema;
use serde::de::{IgnoredAny, MapAccess};
use serde::{Deserialize, Serialize};
use shared_protocol::Product;
use std::sync::Arc;

/// What hangs at or above this height is in nobody's way (80 in).
pub const HEAD_HEIGHT: i32 = 2032;
/// What lies no higher than this can be rolled over.
pub const FLAT_HEIGHT: i32 = 13;
words! {
    /// Where a size came from. A verdict is only as good as that.
    Source: Typed, Traced, Imported, Assumed, Default
}
words!(Side: Left, Right);
words!(RoomKind: Living, Bedroom, Kitchen, Dining, Bathroom, Wc, Hall, Study, Utility, Storage, Balcony, Assembly, Other);

words!(FloorFinish: Oak, Walnut, Ash, Tile, Stone, Slate, Terracotta, Vinyl, Carpet, Concrete);
words!(WallFinish: Linen, White, Sage, Sky, Sand, Clay, Dusk, Tile, Brick);

/// For leaving out of a file what goes without saying.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    /// 1 for the left, -1 for the right.
    pub fn sign(self) -> f64 {
        if self == Self::Left { 1.0 } else { -1.0 }
    }

    pub fn of_sign(value: f64) -> Self {
        if value >= 0.0 { Self::Left } else { Self::Right }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub name: String,
    /// Of its floor, above the entrance level's.
    pub elevation: i32,
    /// From floor to ceiling.
    pub height: i32,
}

/// What is left out follows from the room's kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finishes {
    pub floor: Option<FloorFinish>,
    pub walls: Option<WallFinish>,
}

/// All that is stored of a room: its walls give the rest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Anchor {
    pub name: String,
    pub level: Id,
    pub kind: Option<RoomKind>,
    pub at: Point,
    /// Its room was merged into a larger one, whose name now stands.
    pub asleep: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub finishes: Finishes,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub name: String,
    pub level: Id,
    pub kind: String,
    pub at: Point,
    /// At 0 its width runs along x and its front faces south.
    pub rotation: f64,
    pub width: i32,
    pub depth: i32,
    pub height: i32,
    /// Of its underside, above the floor.
    pub elevation: i32,
    /// Its width and depth were given, even if they are the usual ones.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub measured: bool,
    /// Its size and place were read off a picture or another program's file.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub traced: bool,
    /// A copy of the parts of a kind that the plan defined.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parts: Option<Shape>,
    /// A copy of what the shop said, so that the plan stands without the shop.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub product: Option<Product>,
    /// Its left and right have changed places.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mirrored: bool,
    /// The level that a stair, a ramp or a lift goes up to. Its height is then the rise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to: Option<Id>,
    /// The clear width of a lift's door, if it was given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub door: Option<i32>,
}

impl Item {
    /// An item of a kind's usual size, at the origin.
    pub fn of_kind(kind: &ItemKind, level: Id) -> Self {
        let [width, depth, height] = kind.size;
        let (name, elevation) = (kind.name.clone(), kind.elevation);
        let kind = kind.kind.clone();
        let (measured, parts, product) = (false, None, None);
        Self {
            name,
            level,
            kind,
            at: [0, 0],
            rotation: 0.0,
            width,
            depth,
            height,
            elevation,
            measured,
            traced: false,
            mirrored: false,
            to: None,
            door: None,
            parts,
            product,
        }
    }

    /// The same by the kind's name. An unknown one is a plain box.
    pub fn usual(kind: &str, level: Id) -> Self {
        Self::of_kind(catalogue::kind_or_box(kind), level)
    }

    /// An item of a kind that the plan defined.
    pub fn of_own_kind(kind: &OwnKind, level: Id) -> Self {
        let (name, parts) = (crate::words::title(&kind.name), Some(kind.parts.clone()));
        Self { name, kind: kind.name.clone(), parts, ..Self::of_kind(kind.parts.model(), level) }
    }

    /// This item as a shop's product, which gives it its name and its size.
    pub fn bought_as(self, product: &Product) -> Self {
        let Product { width, depth, height, .. } = *product;
        Self {
            name: product.name.trim().to_owned(),
            width,
            depth,
            height,
            product: Some(product.clone()),
            ..self
        }
    }

    pub fn model(&self) -> &ItemKind {
        self.parts.as_ref().map_or_else(|| catalogue::kind_or_box(&self.kind), Shape::model)
    }

    pub fn rect(&self) -> Rect {
        Rect {
            centre: vec(self.at),
            axis: direction(self.rotation),
            half: vec([self.width, self.depth]) / 2.0,
        }
    }

    pub(crate) fn handedness(&self) -> Vec2 {
        Vec2::new(if self.mirrored { -1.0 } else { 1.0 }, 1.0)
    }

    /// The part of the item between two percentages of its width and of its depth.
    pub fn portion(&self, [left, right]: [f64; 2], [front, back]: [f64; 2]) -> Rect {
        let rect = self.rect();
        let local = |x: f64, y: f64| (Vec2::new(x, y) / 50.0 - 1.0) * rect.half * self.handedness();
        rect.part(Bounds::of([local(left, front), local(right, back)]))
    }

    /// The floor that it covers: one box, or several for an L-shape.
    pub fn footprint(&self) -> impl Iterator<Item = Rect> + '_ {
        let model = self.model();
        let flights = if model.climb == Some(crate::Climb::LStair) { self.flights() } else { Vec::new() };
        let boxes = if flights.is_empty() { &model.footprint[..] } else { &[] };
        boxes
            .iter()
            .map(|&[across, deep]| self.portion(across, deep))
            .chain(flights.into_iter().map(|flight| flight.rect))
    }

    /// In mm².
    pub fn covered_area(&self) -> f64 {
        self.footprint().map(|rect| 4.0 * rect.half.element_product()).sum()
    }

    pub fn top(&self) -> i32 {
        self.elevation + self.height
    }

    /// Whether it is in the way of someone moving about.
    pub fn blocks(&self) -> bool {
        self.top() > FLAT_HEIGHT && self.elevation < HEAD_HEIGHT
    }
}

/// A picture under the plan, to trace over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Underlay {
    pub name: String,
    pub level: Id,
    /// A base64 `data:` URL of a PNG, JPEG or WebP picture.
    pub picture: Arc<str>,
    pub pixels: [u32; 2],
    /// Where its bottom left corner lies.
    pub at: Point,
    /// How wide the whole picture is on the plan.
    pub width: i32,
    pub calibrated: bool,
    /// The ends of a drawing's lines, counted from `at`, for the pointer to snap to.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub snaps: Arc<[Point]>,
}

impl Underlay {
    /// How wide a picture is taken to be until its scale is set.
    pub const GUESSED_WIDTH: i32 = 15_000;

    pub fn bounds(&self) -> Bounds {
        let [across, down] = self.pixels.map(f64::from);
        let min = vec(self.at);
        Bounds { min, max: min + Vec2::new(1.0, down / across) * f64::from(self.width) }
    }

    /// Fractions count from the picture's top left corner.
    pub fn fraction_from_plan(&self, position: Vec2) -> Vec2 {
        let bounds = self.bounds();
        Vec2::new(position.x - bounds.min.x, bounds.max.y - position.y) / bounds.size()
    }
}

/// One of the types that a plan stores.
pub trait Stored: Clone + Into<Entity> + 'static {
    const CLASS: Class;
    fn within(entity: &Entity) -> Option<&Self>;
}

macro_rules! entities {
    ($($class:ident($kind:ident)),*) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Entity { $($class($kind)),* }

        impl Entity {
            pub fn class(&self) -> Class {
                match self { $(Self::$class(_) => Class::$class),* }
            }

            /// Reads the value that follows `key`, if that names a class.
            pub(crate) fn read<'a, A: MapAccess<'a>>(key: &str, from: &mut A) -> Result<Option<Self>, A::Error> {
                $(if key.eq_ignore_ascii_case(stringify!($class)) {
                    return from.next_value().map(Self::$class).map(Some);
                })*
                from.next_value().map(|IgnoredAny| None)
            }
        }

        $(impl From<$kind> for Entity {
            fn from(entity: $kind) -> Self {
                Self::$class(entity)
            }
        }

        impl Stored for $kind {
            const CLASS: Class = Class::$class;

            fn within(entity: &Entity) -> Option<&Self> {
                if let Entity::$class(entity) = entity { Some(entity) } else { None }
            }
        })*
    };
}

entities!(
    Level(Level),
    Wall(Wall),
    Opening(Opening),
    Room(Anchor),
    Item(Item),
    Underlay(Underlay),
    Profile(Profile),
    Rule(Rule),
    Note(Note),
    Kind(OwnKind)
);

impl Entity {
    pub fn name(&self) -> &str {
        match self {
            Self::Level(Level { name, .. })
            | Self::Wall(Wall { name, .. })
            | Self::Opening(Opening { name, .. })
            | Self::Room(Anchor { name, .. })
            | Self::Item(Item { name, .. })
            | Self::Rule(Rule { name, .. })
            | Self::Note(Note { name, .. })
            | Self::Kind(OwnKind { name, .. })
            | Self::Underlay(Underlay { name, .. }) => name,
            Self::Profile(profile) => &profile.aid.name,
        }
    }

    /// What a person would call it: "door" rather than "opening".
    pub fn noun(&self) -> String {
        match self {
            Self::Wall(wall) => crate::words::word(wall.kind),
            Self::Opening(opening) => crate::words::word(opening.kind),
            Self::Room(_) => "room name".to_owned(),
            other => other.class().noun().to_owned(),
        }
    }

    /// The level, or for an opening the wall, that it cannot exist without.
    pub fn parent(&self) -> Option<Id> {
        match self {
            Self::Level(_) | Self::Profile(_) | Self::Kind(_) => None,
            Self::Opening(opening) => Some(opening.wall),
            Self::Wall(Wall { level, .. })
            | Self::Room(Anchor { level, .. })
            | Self::Item(Item { level, .. })
            | Self::Rule(Rule { level, .. })
            | Self::Note(Note { level, .. })
            | Self::Underlay(Underlay { level, .. }) => Some(*level),
        }
    }

    /// The floor that it covers.
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Level(_) | Self::Profile(_) | Self::Rule(_) | Self::Kind(_) => Bounds::EMPTY,
            Self::Wall(wall) => wall.bounds(),
            Self::Opening(Opening { at, .. })
            | Self::Room(Anchor { at, .. })
            | Self::Note(Note { at, .. }) => Bounds::at(vec(*at)),
            Self::Item(item) => item.rect().bounds(),
            Self::Underlay(underlay) => underlay.bounds(),
        }
    }
}
