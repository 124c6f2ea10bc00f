//! The sizes that are shown round the selection. A click on one lets the person type its true value.

use crate::gesture::action;
use crate::{Action, Camera, Editor, Entry, Scene, Tool};
use leeway_measure::Obstacles;
use leeway_measure::zone::Zone;
use leeway_plan::geometry::{edges, point, round_down, vec};
use leeway_plan::{Aperture, Entity, Id, Item, Rect, Side, Vec2, Wall};
use serde_json::json;

/// Gaps are looked for this far from an item.
const FARTHEST_GAP: f64 = 3000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Of {
    Wall(Id),
    ClearWidth(Id),
    /// Between two faces.
    Span,
    /// From a thing, at its first end, to whatever is next.
    Gap(Id),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Dimension {
    pub ends: [Vec2; 2],
    pub length: i32,
    of: Of,
}

impl Dimension {
    fn new(ends: [Vec2; 2], of: Of) -> Self {
        Self { ends, length: round_down(ends[0].distance(ends[1])), of }
    }

    /// It is drawn a little way off on the left of its ends, and not right between them.
    pub fn is_beside(&self) -> bool {
        !matches!(self.of, Of::Gap(_))
    }

    /// Where its figure is on the screen.
    pub fn label(&self, camera: &Camera) -> Vec2 {
        let [from, to] = self.ends.map(|end| camera.screen_from_plan(end));
        from.midpoint(to) - (to - from).normalize_or_zero().perp() * if self.is_beside() { 20.0 } else { 0.0 }
    }

    pub(crate) fn set(&self, scene: &Scene, length: f64) -> Option<Action> {
        let [from, to] = self.ends;
        match self.of {
            Of::Wall(id) => action("edit_wall", json!({"wall": id, "length": length as i32})),
            Of::ClearWidth(id) => {
                action("edit_opening", json!({"opening": id, "clear_width": length as i32}))
            }
            Of::Span => {
                // The south or west face stays.
                let [from, to] =
                    if (to - from).element_sum() < 0.0 { [to, from] } else { [from, to] }.map(point);
                action(
                    "stretch_plan",
                    json!({"from": from, "to": to, "length": length as i32, "level": scene.level}),
                )
            }
            Of::Gap(id) => {
                let by = (to - from).normalize() * (from.distance(to) - length);
                match scene.home.plan().entity(id)? {
                    Entity::Opening(opening) => {
                        action("edit_opening", json!({"opening": id, "at": point(vec(opening.at) + by)}))
                    }
                    Entity::Item(item) => {
                        action("edit_item", json!({"item": id, "at": point(vec(item.at) + by)}))
                    }
                    _ => None,
                }
            }
        }
    }
}

/// From each side of an item to the nearest thing that way.
fn gaps(obstacles: &Obstacles, id: Id, item: &Item) -> Vec<Dimension> {
    let gap = |(a, b): (Vec2, Vec2)| {
        let zone = Zone {
            face: Rect::along(b, a, 0.0),
            depth: FARTHEST_GAP,
            beyond: [0.0; 2],
            width: 0.0,
            proud: 0.5,
        };
        let span = *zone.measure(obstacles, |other| other == id).first()?;
        (span.between[0].is_some() && span.measured >= 1.0).then(|| Dimension::new(span.ends, Of::Gap(id)))
    };
    edges(&item.rect().corners()).filter_map(gap).collect()
}

/// Its clear width, and the wall that is left to each corner of the room.
fn of_opening(scene: &Scene, way: &Aperture) -> Vec<Dimension> {
    let (floor, shut) = (scene.floor(), way.opening.swing.other());
    let mut ends = way.clear_span().map(|end| end - way.opens() * way.rect.half.y);
    if (ends[1] - ends[0]).perp().dot(way.opens()) > 0.0 {
        ends.reverse();
    }
    let corners = [shut, shut.other()].into_iter().find_map(|side: Side| {
        let out = way.rect.axis.perp() * side.sign();
        let middle = way.rect.centre + out * way.rect.half.y;
        let is_its = |&(a, b): &(Vec2, Vec2)| {
            leeway_plan::geometry::nearest_on_segment(middle, a, b).distance(middle) < 2.0
        };
        let (a, b) = floor.rooms[floor.room_beside(way, side)?].shape.edges().find(is_its)?;
        Some([a, b].map(|corner| {
            [middle.move_towards(corner, way.rect.half.x), corner].map(|end| end + out * 150.0)
        }))
    });
    let to_corners = corners
        .into_iter()
        .flatten()
        .map(|ends| Dimension::new(ends, Of::Gap(way.id)))
        .filter(|gap| gap.length > 0);
    [Dimension::new(ends, Of::ClearWidth(way.id))].into_iter().chain(to_corners).collect()
}

impl Editor {
    /// An item in hand has no id yet, and goes by the level's.
    pub fn gaps_round(&self, obstacles: &Obstacles, id: Id, item: &Item) -> Vec<Dimension> {
        gaps(obstacles, id, item)
            .into_iter()
            .filter(|gap| f64::from(gap.length) * self.camera.scale > 4.0)
            .collect()
    }

    pub fn dimensions_of(&self, scene: &Scene, id: Id) -> Vec<Dimension> {
        let (home, floor) = (scene.home, scene.floor());
        if let Some(wall) = home.plan().get::<Wall>(id) {
            let off = wall.rect().axis.perp() * f64::from(wall.thickness / 2 + wall.bulge.max(0));
            vec![Dimension {
                ends: [wall.from, wall.to].map(|end| vec(end) + off),
                length: wall.length().round() as i32,
                of: Of::Wall(id),
            }]
        } else if let Some(item) = home.plan().get(id) {
            self.gaps_round(&Obstacles::new(home.plan(), &floor), id, item)
        } else if let Some(way) = floor.aperture(id) {
            of_opening(scene, way)
        } else {
            let sides = home.room(id).into_iter().flat_map(|room| room.shape.edges());
            sides
                .filter(|(a, b)| a.distance(*b) * self.camera.scale > 50.0)
                .take(40)
                .map(|(a, b)| Dimension::new([a, b], Of::Span))
                .collect()
        }
    }

    /// Those of the tape, or of the one thing that is selected.
    pub fn dimensions(&self, scene: &Scene) -> Vec<Dimension> {
        match (&self.tool, scene.selection) {
            (Tool::Tape, _) => {
                let running = self.anchor().and_then(|from| Some([from, self.target(scene)?.at]));
                running
                    .or(self.measured)
                    .filter(|ends| ends[0] != ends[1])
                    .map(|ends| Dimension::new(ends, Of::Span))
                    .into_iter()
                    .collect()
            }
            (Tool::Select, &[id]) if scene.home.level_of(id) == Some(scene.level) => {
                self.dimensions_of(scene, id)
            }
            _ => Vec::new(),
        }
    }

    pub fn dimension_at(&self, scene: &Scene, pixel: Vec2) -> Option<Dimension> {
        let is_hit = |dimension: &Dimension| {
            ((dimension.label(&self.camera) - pixel).abs() - Vec2::new(24.0, 11.0)).max_element() <= 0.0
        };
        self.dimensions(scene).into_iter().filter(|_| self.chain.is_empty()).find(is_hit)
    }

    /// Says whether there was one under the pointer.
    pub(crate) fn open_dimension(&mut self, scene: &Scene, pixel: Vec2) -> bool {
        let Some(dimension) = self.dimension_at(scene, pixel) else { return false };
        self.entry = Some(Entry { dimension: Some(dimension), ..Entry::default() });
        true
    }
}
