//! What a hall is seated with: a round table, a banquet table or one chair of a row, each about its own middle.

use leeway_plan::geometry::{direction, point, tidy_degrees, vec};
use leeway_plan::{Item, Rect, Vec2};
use leeway_rules::venue::PLACE;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(description = "")]
pub enum Style {
    #[default]
    Rounds,
    Banquet,
    Theatre,
}

/// Along a table's edge, for each person.
const ELBOWS: f64 = 588.0;

#[derive(Clone)]
pub struct Unit {
    pub style: Style,
    pub table: Option<Item>,
    pub chair: Item,
    pub frame: Rect,
}

impl Style {
    pub fn tables(self) -> &'static [&'static str] {
        match self {
            Self::Rounds => &["banquet_round", "round_table"],
            Self::Banquet => &["trestle_table", "dining_table"],
            Self::Theatre => &[],
        }
    }
}

impl Unit {
    fn placed(&self, item: &Item, at: Vec2, rotation: f64) -> Item {
        let rotation = tidy_degrees(rotation + self.frame.axis.to_angle().to_degrees());
        Item { at: point(self.frame.plan_from_local(at)), rotation, ..item.clone() }
    }

    /// Half of what it covers, chairs and all.
    pub fn half(&self) -> Vec2 {
        let deep = f64::from(self.chair.depth);
        match (&self.table, self.style) {
            (Some(table), Style::Rounds) => Vec2::splat(table.rect().half.x + deep),
            (Some(table), _) => table.rect().half + Vec2::Y * deep,
            (None, _) => self.chair.rect().half,
        }
    }

    pub fn seats(&self) -> usize {
        match (&self.table, self.style) {
            (Some(table), Style::Rounds) => {
                (f64::from(table.width) * std::f64::consts::PI / ELBOWS).max(2.0) as usize
            }
            (Some(table), _) => 2 * (f64::from(table.width) / ELBOWS).max(1.0) as usize,
            (None, _) => 1,
        }
    }

    /// At a round table, facing it.
    fn round(&self, item: &Item, radius: f64, degrees: f64) -> Item {
        self.placed(item, direction(degrees) * (radius + item.rect().half.y), degrees - 90.0)
    }

    /// The table comes first.
    pub fn pieces(&self) -> Vec<Item> {
        let Some(table) = &self.table else { return vec![self.placed(&self.chair, Vec2::ZERO, 0.0)] };
        let (half, seats) = (table.rect().half, self.seats() as f64);
        let chair = |seat: usize| match self.style {
            Style::Rounds => self.round(&self.chair, half.x, 360.0 * (seat as f64 + 0.5) / seats),
            _ => {
                let (x, side) = (half.x * ((4 * (seat / 2) + 2) as f64 / seats - 1.0), (seat % 2) as f64);
                self.placed(
                    &self.chair,
                    Vec2::new(x, (1.0 - 2.0 * side) * (half.y + self.chair.rect().half.y)),
                    180.0 * side,
                )
            }
        };
        [self.placed(table, Vec2::ZERO, 0.0)].into_iter().chain((0..self.seats()).map(chair)).collect()
    }

    /// The ways to have it with a wheelchair place as well, which comes last. No seat is lost.
    pub fn with_a_place(&self) -> Vec<Vec<Item>> {
        let (place, pieces) = (Item::usual(PLACE, self.chair.level), self.pieces());
        let Some(table) = self.table.as_ref().filter(|_| self.style == Style::Rounds) else {
            let beside = |chair: &Item, way: f64| {
                let (own, its) = (chair.rect().half, place.rect().half);
                let at = chair.rect().plan_from_local(Vec2::new(way * (own.x + its.x + 30.0), its.y - own.y));
                Item { at: point(at), rotation: chair.rotation, ..place.clone() }
            };
            let places = pieces
                .iter()
                .skip(self.table.iter().len())
                .flat_map(|chair| [1.0, -1.0].map(|way| beside(chair, way)));
            let is_free =
                |place: &Item| pieces.iter().all(|piece| !piece.rect().touches(&place.rect().grown(-2.0)));
            return places.filter(is_free).map(|place| [&pieces[..], &[place]].concat()).collect();
        };
        // The chairs close up to leave a gap.
        let (radius, seats) = (table.rect().half.x, self.seats() as f64);
        let gap = ((place.rect().half.x + 20.0).atan2(radius) + self.chair.rect().half.x.atan2(radius))
            .to_degrees();
        let facing = |degrees: f64| {
            let chairs = (0..self.seats()).map(|seat| {
                self.round(
                    &self.chair,
                    radius,
                    degrees + gap + (360.0 - 2.0 * gap) * seat as f64 / (seats - 1.0),
                )
            });
            [pieces[0].clone()]
                .into_iter()
                .chain(chairs)
                .chain([self.round(&place, radius, degrees)])
                .collect()
        };
        (0..8).map(|eighth| facing(45.0 * f64::from(eighth))).collect()
    }

    pub fn at(&self, centre: Vec2, axis: Vec2) -> Self {
        Self { frame: Rect { centre: vec(point(centre)), axis, half: self.half() }, ..self.clone() }
    }
}
