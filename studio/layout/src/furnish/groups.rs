//! What goes in each kind of room, and how it stands together.
//!
//! A group's origin is on the wall behind it, or at its middle if it stands free. The room lies towards -y.

use super::stock::Stock;
use leeway_plan::geometry::{point, tidy_degrees, vec};
use leeway_plan::{Bounds, Item, Rect, RoomKind, Vec2};

/// Between a piece and the wall or its neighbour, for the skirting.
const GAP: f64 = 10.0;

#[derive(Clone, Default)]
pub struct Group {
    pub pieces: Vec<Item>,
    /// The floor that it is used from.
    pub uses: Vec<Rect>,
}

/// Where a group likes to be.
#[derive(Clone, Copy, PartialEq)]
pub enum Stand {
    Middle,
    Corner,
    Free,
}

#[derive(Clone, Copy)]
pub enum Recipe {
    /// Side by side with their backs to the wall, each a kind and its width if that is not the usual.
    Row(&'static [(&'static str, i32)]),
    /// With so many bedside tables.
    Bed(&'static str, usize),
    /// A sofa that faces a television, across the room or part of it.
    Lounge(&'static str),
    Seat(&'static str, &'static str),
    /// With so many chairs.
    Table(&'static str, usize),
    Desk,
    Toilet,
}

/// One thing that a room should have, with the ways to have it from best to worst.
pub struct Wish {
    pub called: &'static str,
    pub is_needed: bool,
    /// The room has it already if it has one of these.
    pub met_by: &'static [&'static str],
    /// A room of less than this many m² does without.
    pub least_area: f64,
    pub recipes: &'static [Recipe],
}

const fn need(called: &'static str, met_by: &'static [&'static str], recipes: &'static [Recipe]) -> Wish {
    Wish { called, is_needed: true, met_by, least_area: 0.0, recipes }
}

const fn nice(least_area: f64, met_by: &'static [&'static str], recipes: &'static [Recipe]) -> Wish {
    Wish { called: met_by[0], is_needed: false, met_by, least_area, recipes }
}

use Recipe::{Bed, Desk, Lounge, Row, Seat, Table, Toilet};

const BEDS: &[&str] = &["double_bed", "king_bed", "single_bed", "care_bed", "bunk_bed"];
pub const SOFAS: &[&str] = &["sofa", "loveseat", "corner_sofa"];
const TABLES: &[&str] = &["dining_table", "round_table", "small_table"];
const COUNTER: &str = "kitchen_counter";
const BED: &[Recipe] = &[
    Bed("double_bed", 2),
    Bed("double_bed", 1),
    Bed("single_bed", 1),
    Bed("double_bed", 0),
    Bed("single_bed", 0),
];
const DINING: &[Recipe] = &[Table("dining_table", 4), Table("round_table", 2), Table("small_table", 2)];
const PLANT: Wish = nice(12.0, &["plant"], &[Row(&[("plant", 0)])]);
const BOOKCASE: &[Recipe] = &[Row(&[("bookcase", 0)])];
const TOILET: Wish = need("toilet", &["toilet"], &[Toilet]);
const BASIN: Wish = need("basin", &["basin", "vanity"], &[Row(&[("basin", 0)])]);
const WASHING: &[&str] = &["bath", "shower", "level_shower"];
const WARDROBE: Wish = need("wardrobe", &["wardrobe"], &[Row(&[("wardrobe", 0)]), Row(&[("wardrobe", 800)])]);
const DRAWERS: Wish = nice(13.0, &["chest_of_drawers"], &[Row(&[("chest_of_drawers", 0)])]);

const BEDROOM: &[Wish] = &[need("bed", BEDS, BED), WARDROBE, DRAWERS, nice(17.0, &["desk"], &[Desk]), PLANT];
const SMALL_BEDROOM: &[Wish] = &[
    need("bed", BEDS, &[Bed("single_bed", 1), Bed("single_bed", 0)]),
    WARDROBE,
    nice(8.0, &["desk"], &[Desk]),
];
const LIVING: &[Wish] = &[
    need(
        "sofa",
        SOFAS,
        &[
            Lounge("sofa"),
            Lounge("loveseat"),
            Seat("sofa", "coffee_table"),
            Seat("loveseat", "coffee_table"),
            Seat("loveseat", "side_table"),
        ],
    ),
    nice(17.0, TABLES, DINING),
    nice(12.0, &["bookcase"], BOOKCASE),
    nice(22.0, &["armchair"], &[Row(&[("armchair", 0), ("floor_lamp", 0)])]),
    nice(28.0, &["sideboard"], &[Row(&[("sideboard", 0)])]),
    PLANT,
];
const KITCHEN: &[Wish] = &[
    need(
        "kitchen",
        &["cooker", "kitchen_sink"],
        &[
            Row(&[
                ("fridge", 0),
                (COUNTER, 600),
                ("kitchen_sink", 0),
                (COUNTER, 900),
                ("cooker", 0),
                (COUNTER, 600),
            ]),
            Row(&[("fridge", 0), ("kitchen_sink", 0), (COUNTER, 800), ("cooker", 0), (COUNTER, 400)]),
            Row(&[("fridge", 0), ("kitchen_sink", 800), (COUNTER, 600), ("cooker", 0), (COUNTER, 300)]),
            Row(&[("kitchen_sink", 800), (COUNTER, 600), ("cooker", 0), (COUNTER, 300)]),
            Row(&[("kitchen_sink", 700), (COUNTER, 400), ("cooker", 0)]),
        ],
    ),
    need("fridge", &["fridge"], &[Row(&[("fridge", 0)])]),
    nice(9.0, TABLES, DINING),
    nice(11.0, &["tall_unit"], &[Row(&[("tall_unit", 0), ("washing_machine", 0)])]),
];
const BATHROOM: &[Wish] =
    &[TOILET, need("bath or shower", WASHING, &[Row(&[("bath", 0)]), Row(&[("shower", 0)])]), BASIN];
const WET_ROOM: &[Wish] =
    &[TOILET, need("shower", WASHING, &[Row(&[("level_shower", 0)]), Row(&[("level_shower", 1200)])]), BASIN];
const WC: &[Wish] = &[TOILET, BASIN];
const DINING_ROOM: &[Wish] =
    &[need("table", TABLES, DINING), nice(10.0, &["sideboard"], &[Row(&[("sideboard", 0)])]), PLANT];
const STUDY: &[Wish] =
    &[need("desk", &["desk", "corner_desk"], &[Desk]), nice(0.0, &["bookcase"], BOOKCASE), PLANT];
const SHELVING: Wish = nice(0.0, &["shelving"], &[Row(&[("shelving", 0)])]);
const UTILITY: &[Wish] = &[
    need(
        "washing machine",
        &["washing_machine"],
        &[Row(&[("washing_machine", 0), ("dryer", 0)]), Row(&[("washing_machine", 0)])],
    ),
    SHELVING,
];
const STORE: &[Wish] = &[SHELVING];
const HALL: &[Wish] = &[nice(0.0, &["shoe_cabinet"], &[Row(&[("shoe_cabinet", 0)])])];
const BALCONY: &[Wish] = &[nice(0.0, TABLES, &[Table("small_table", 2)])];

pub fn wishes(kind: RoomKind, area_m2: f64, is_for_a_chair: bool) -> &'static [Wish] {
    match kind {
        RoomKind::Bedroom if area_m2 < 11.5 => SMALL_BEDROOM,
        RoomKind::Bedroom => BEDROOM,
        RoomKind::Living => LIVING,
        RoomKind::Kitchen => KITCHEN,
        RoomKind::Dining => DINING_ROOM,
        RoomKind::Bathroom if is_for_a_chair => WET_ROOM,
        RoomKind::Bathroom => BATHROOM,
        RoomKind::Wc => WC,
        RoomKind::Study => STUDY,
        RoomKind::Utility => UTILITY,
        RoomKind::Storage => STORE,
        RoomKind::Hall => HALL,
        RoomKind::Balcony => BALCONY,
        RoomKind::Assembly | RoomKind::Other => &[],
    }
}

fn zone([left, right]: [f64; 2], [near, far]: [f64; 2]) -> Rect {
    Bounds::of([Vec2::new(left, -near), Vec2::new(right, -far)]).rect()
}

/// How much floor a piece is used from, in front of it.
pub fn floor_before(item: &Item) -> f64 {
    match &*item.kind {
        "plant" | "floor_lamp" | "bedside_table" | "side_table" => 0.0,
        "bookcase" | "shelving" | "sideboard" | "shoe_cabinet" | "tv_unit" => 600.0,
        _ if item.model().group == "Kitchen" => 1100.0,
        _ => 820.0,
    }
}

impl Group {
    /// Adds a piece by its middle, `out` from the wall.
    fn put(&mut self, item: &Item, x: f64, out: f64, rotation: f64) {
        self.pieces.push(Item { at: point(Vec2::new(x, -out)), rotation, ..item.clone() });
    }

    fn back_to_wall(&mut self, item: &Item, x: f64) {
        self.put(item, x, GAP + item.rect().half.y, 0.0);
    }

    pub fn mirrored(&self) -> Self {
        let piece =
            |item: &Item| Item { at: [-item.at[0], item.at[1]], rotation: -item.rotation, ..item.clone() };
        let flip = |rect: &Rect| Rect { centre: rect.centre * Vec2::new(-1.0, 1.0), ..*rect };
        Self { pieces: self.pieces.iter().map(piece).collect(), uses: self.uses.iter().map(flip).collect() }
    }

    /// As it would stand with its origin at a frame's.
    pub fn at(&self, frame: &Rect) -> Self {
        let turn = frame.axis.to_angle().to_degrees();
        let piece = |item: &Item| Item {
            at: point(frame.plan_from_local(vec(item.at))),
            rotation: tidy_degrees(item.rotation + turn),
            ..item.clone()
        };
        let used =
            |rect: &Rect| Rect { centre: frame.plan_from_local(rect.centre), axis: frame.axis, ..*rect };
        Self { pieces: self.pieces.iter().map(piece).collect(), uses: self.uses.iter().map(used).collect() }
    }

    pub fn bounds(&self) -> Bounds {
        self.pieces.iter().map(|item| item.rect().bounds()).fold(Bounds::EMPTY, Bounds::join)
    }
}

impl Recipe {
    pub fn stand(self) -> Stand {
        match self {
            Table(..) => Stand::Free,
            Bed("double_bed", _) | Lounge(_) | Seat(..) => Stand::Middle,
            _ => Stand::Corner,
        }
    }

    /// How much to leave between it and a wall at its side.
    pub fn elbow_room(self) -> f64 {
        // A WC's middle belongs 450 mm from the wall, for the rail.
        if matches!(self, Toilet) { 245.0 } else { GAP }
    }

    pub fn depends_on_depth(self) -> bool {
        matches!(self, Lounge(_))
    }

    /// `across` is how far it is from the wall behind it to the one opposite.
    pub fn group(self, stock: &Stock, across: f64) -> Option<Group> {
        let mut group = Group::default();
        let half = |item: &Item| item.rect().half;
        match self {
            Row(kinds) => {
                let items: Vec<Item> =
                    kinds.iter().map(|(kind, width)| stock.item(kind, *width)).collect::<Option<_>>()?;
                let mut left = -items.iter().map(|item| half(item).x).sum::<f64>();
                for item in &items {
                    let (right, front) = (left + f64::from(item.width), GAP + f64::from(item.depth));
                    group.back_to_wall(item, left.midpoint(right));
                    let before = floor_before(item);
                    group.uses.extend((before > 0.0).then(|| zone([left, right], [front, front + before])));
                    left = right;
                }
            }
            Bed(kind, tables) => {
                let bed = stock.item(kind, 0)?;
                let (side, foot) = (half(&bed).x, GAP + f64::from(bed.depth));
                group.back_to_wall(&bed, 0.0);
                for way in [1.0, -1.0].into_iter().take(tables) {
                    let table = stock.item("bedside_table", 0)?;
                    group.back_to_wall(&table, way * (side + GAP + half(&table).x));
                }
                for way in [1.0, -1.0].into_iter().take(tables.max(1)) {
                    group.uses.push(zone([way * side, way * (side + 820.0)], [550.0, foot]));
                }
                // The far side is reached round the foot.
                group.uses.extend((tables == 2).then(|| zone([-side, side], [foot, foot + 820.0])));
            }
            Lounge(kind) => {
                let (sofa, screen) = (stock.item(kind, 0)?, stock.item("tv_unit", 0)?);
                let table = stock.item("coffee_table", 0)?;
                let back = if across > 4700.0 { 3500.0 } else { across - GAP };
                let front = back - f64::from(sofa.depth);
                let middle = front - 400.0 - half(&table).y;
                let before = GAP + f64::from(screen.depth);
                if middle - half(&table).y - before < 550.0 {
                    return None;
                }
                group.back_to_wall(&screen, 0.0);
                group.put(&sofa, 0.0, back - half(&sofa).y, 180.0);
                group.put(&table, 0.0, middle, 0.0);
                stock.item("rug", 0).iter().for_each(|rug| group.put(rug, 0.0, front - half(rug).y, 0.0));
                group.uses.push(zone([-half(&sofa).x, half(&sofa).x], [before, front]));
            }
            Seat(kind, table) => {
                let (sofa, table) = (stock.item(kind, 0)?, stock.item(table, 0)?);
                let front = GAP + f64::from(sofa.depth);
                group.back_to_wall(&sofa, 0.0);
                match table.kind == "side_table" {
                    true => group.back_to_wall(&table, half(&sofa).x + GAP + half(&table).x),
                    false => group.put(&table, 0.0, front + 400.0 + half(&table).y, 0.0),
                }
                group.uses.push(zone([-half(&sofa).x, half(&sofa).x], [front, front + 820.0]));
            }
            Table(kind, chairs) => {
                let (table, chair) = (stock.item(kind, 0)?, stock.item("chair", 0)?);
                group.put(&table, 0.0, 0.0, 0.0);
                let (out, apart) = (half(&table).y + half(&chair).y - 150.0, half(&table).x * 0.45);
                let along =
                    if chairs == 4 && apart > half(&chair).x { vec![-apart, apart] } else { vec![0.0] };
                for (way, rotation) in [(-1.0, 0.0), (1.0, 180.0)] {
                    along.iter().for_each(|x| group.put(&chair, *x, way * out, rotation));
                    let edge = half(&table).y;
                    group
                        .uses
                        .push(zone([-half(&table).x, half(&table).x], [way * edge, way * (edge + 800.0)]));
                }
            }
            Desk => {
                let desk = stock.item("desk", 0)?;
                let chair = stock.item("office_chair", 0).or_else(|| stock.item("chair", 0))?;
                let front = GAP + f64::from(desk.depth);
                group.back_to_wall(&desk, 0.0);
                group.put(&chair, 0.0, front + half(&chair).y - 150.0, 180.0);
                group.uses.push(zone([-half(&desk).x, half(&desk).x], [front, front + 900.0]));
            }
            Toilet => {
                let toilet = stock.item("toilet", 0)?;
                group.back_to_wall(&toilet, 0.0);
                group.uses.push(zone([-420.0, 1100.0], [GAP, 1460.0]));
            }
        }
        Some(group)
    }
}
