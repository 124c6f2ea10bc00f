//! What a file holds, in millimetres and in the file's own place, before it has become a plan.

use leeway_plan::{Bounds, DoorStyle, Opening, OpeningKind, Polygon, Rect, RoomKind, Source, Underlay, Vec2};
use serde::{Deserialize, Serialize};

pub type Line = [Vec2; 2];

const NARROWEST_PANE: f64 = 250.0;

pub struct Sketch {
    pub storeys: Vec<Storey>,
    pub source: Source,
    /// The point of the file that becomes the plan's origin.
    pub origin: Vec2,
}

#[derive(Default)]
pub struct Storey {
    pub name: String,
    pub elevation: f64,
    pub height: Option<f64>,
    pub walls: Vec<Masonry>,
    pub dividers: Vec<Line>,
    pub holes: Vec<Hole>,
    pub spaces: Vec<Space>,
    pub labels: Vec<Label>,
    pub things: Vec<Thing>,
    /// What was not understood, to be drawn under the plan.
    pub strokes: Vec<Line>,
    pub picture: Option<Underlay>,
}

#[derive(Clone, Copy)]
pub struct Masonry {
    pub rect: Rect,
    pub height: Option<f64>,
    pub bulge: f64,
}

/// What Leeway writes into its own exports beside an opening's shape. The width of such an opening is a finished one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Own {
    pub kind: OpeningKind,
    pub style: DoorStyle,
    pub entrance: bool,
    pub step: Option<i32>,
    pub source: Source,
    pub height: i32,
    pub sill: i32,
    /// Through its wall.
    pub depth: f64,
    /// To the left of its own direction, and from the jamb that this points to.
    pub opens_left: bool,
    pub hangs_ahead: bool,
}

#[derive(Clone)]
pub struct Hole {
    /// Along its wall, frame and all.
    pub rect: Rect,
    pub name: String,
    pub kind: OpeningKind,
    pub style: DoorStyle,
    pub height: Option<f64>,
    pub sill: Option<f64>,
    /// The direction in which it opens.
    pub opens: Option<Vec2>,
    /// A point nearer to its hinge than to its latch.
    pub hinge: Option<Vec2>,
    pub own: Option<Own>,
}

pub struct Space {
    pub name: String,
    pub kind: Option<RoomKind>,
    pub shape: Polygon,
    /// Its height above the storey's own.
    pub floor: f64,
}

pub struct Label {
    pub text: String,
    pub at: Vec2,
    pub size: f64,
    /// Leeway wrote it, for a room of this kind or of none.
    pub own: Option<Option<RoomKind>>,
}

#[derive(Clone)]
pub struct Thing {
    pub name: String,
    pub kind: &'static str,
    pub rect: Rect,
    pub height: Option<f64>,
    pub elevation: Option<f64>,
    /// Otherwise its front may be any of its four sides.
    pub is_oriented: bool,
    pub is_mirrored: bool,
}

impl From<Rect> for Masonry {
    fn from(rect: Rect) -> Self {
        Self { rect, height: None, bulge: 0.0 }
    }
}

impl Own {
    /// `axis` is the direction along the wall that the file gives it.
    pub fn of(way: &leeway_plan::Aperture, axis: Vec2) -> Self {
        let Opening { kind, style, entrance, step, source, height, sill, .. } = way.opening;
        let (opens_left, hangs_ahead) = (way.opens().dot(axis.perp()) > 0.0, way.to_latch().dot(axis) < 0.0);
        Self {
            kind,
            style,
            entrance,
            step,
            source,
            height,
            sill,
            depth: (2.0 * way.rect.half.y).round(),
            opens_left,
            hangs_ahead,
        }
    }
}

impl Hole {
    pub fn new(rect: Rect, kind: OpeningKind) -> Self {
        let style = DoorStyle::default();
        Self {
            rect,
            name: String::new(),
            kind,
            style,
            height: None,
            sill: None,
            opens: None,
            hinge: None,
            own: None,
        }
    }

    /// The door that leaves spanning `from` to `to` along it can open. What is left of it is fixed, and so a window.
    pub fn with_leaves(self, [from, to]: [f64; 2]) -> Vec<Self> {
        let (half, lining) = (self.rect.half, f64::from(leeway_plan::opening::LINING));
        let width = (to - from + 2.0 * lining).min(2.0 * half.x);
        let start = (from - lining).clamp(-half.x, (half.x - width).max(-half.x));
        let part = |from: f64, to: f64| {
            self.rect.part(Bounds::of([Vec2::new(from, -half.y), Vec2::new(to, half.y)]))
        };
        let fixed = [(-half.x, start - 10.0), (start + width + 10.0, half.x)]
            .into_iter()
            .filter(|(from, to)| to - from >= NARROWEST_PANE);
        let panes: Vec<Self> =
            fixed.map(|(from, to)| Self::new(part(from, to), OpeningKind::Window)).collect();
        [Self { rect: part(start, start + width), kind: OpeningKind::Door, ..self }]
            .into_iter()
            .chain(panes)
            .collect()
    }

    pub fn own(rect: Rect, name: &str, own: Own) -> Self {
        let sign = |is_so: bool| if is_so { 1.0 } else { -1.0 };
        Self {
            rect,
            name: name.to_owned(),
            kind: own.kind,
            style: own.style,
            height: Some(own.height.into()),
            sill: Some(own.sill.into()),
            opens: Some(rect.axis.perp() * sign(own.opens_left)),
            hinge: Some(rect.centre + rect.axis * rect.half.x * sign(own.hangs_ahead)),
            own: Some(own),
        }
    }
}

impl Sketch {
    pub fn new(storeys: Vec<Storey>, source: Source) -> Self {
        Self { storeys, source, origin: Vec2::ZERO }
    }

    pub fn at_the_origin(self) -> Self {
        let bounds = |storey: &Storey| {
            let walls = storey.walls.iter().map(|wall| wall.rect.bounds());
            walls
                .chain(storey.spaces.iter().map(|space| space.shape.bounds()))
                .fold(Bounds::EMPTY, Bounds::join)
        };
        let built = self.storeys.iter().map(bounds).fold(Bounds::EMPTY, Bounds::join);
        let drawn =
            Bounds::of(self.storeys.iter().flat_map(|storey| storey.strokes.iter().flatten().copied()));
        let origin = [built, drawn]
            .into_iter()
            .find(|bounds| !bounds.is_empty())
            .map_or(Vec2::ZERO, |bounds| bounds.min.round());
        Self { origin, ..self }
    }
}

pub fn middle([from, to]: Line) -> Vec2 {
    from.midpoint(to)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}
