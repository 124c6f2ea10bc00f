//! What follows from one level's walls and openings: their true outlines, and the rooms between them.

mod apertures;
mod footprints;
mod leaves;
mod rooms;

pub use apertures::Aperture;
pub use footprints::{Piece, Role};
pub use leaves::Leaf;
pub use rooms::Room;

use crate::geometry::{Index, vec};
use crate::{Bounds, Id, Plan, Polygon, Rect, Side, Vec2, Wall};

/// How far past a wall face to look for the room there: past any gap that counts as closed.
const PROBE: f64 = 30.0;

/// A way between two spaces: a door, an archway or a divider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub via: Id,
    /// The hole, or the stretch of the divider.
    pub span: Rect,
    /// Positions in [`Floor::rooms`]; `None` is outside.
    pub sides: [Option<usize>; 2],
}

impl Link {
    /// Whether it has a room on one side and none on the other.
    pub fn leads_out(&self) -> bool {
        self.sides.iter().flatten().count() == 1
    }
}

#[derive(Clone, Debug)]
pub struct Floor {
    pub level: Id,
    /// The walls as convex pieces, with their openings cut out.
    pub pieces: Vec<Piece>,
    /// In order of id.
    pub apertures: Vec<Aperture>,
    /// From north to south.
    pub rooms: Vec<Room>,
    pub links: Vec<Link>,
    piece_index: Index,
    aperture_index: Index,
    room_index: Index,
}

impl Floor {
    pub fn new(plan: &Plan, level: Id) -> Self {
        Self::build(plan, level, None)
    }

    /// This floor after a change that left its walls, and so the shapes of its rooms, as they were.
    pub(crate) fn refitted(&self, plan: &Plan) -> Self {
        Self::build(plan, self.level, Some(self.rooms.iter().map(|room| room.shape.clone()).collect()))
    }

    fn build(plan: &Plan, level: Id, shapes: Option<Vec<Polygon>>) -> Self {
        let walls: Vec<(Id, &Wall)> = plan.on_level(level).collect();
        let whole = footprints::of(&walls);
        let rooms = rooms::named(plan, level, shapes.unwrap_or_else(|| rooms::shapes(&walls, &whole)));
        let apertures = apertures::of(plan, level, &walls);
        let pieces = apertures::cut(whole, &apertures);
        let mut floor = Self {
            level,
            piece_index: Index::new(pieces.iter().map(|piece| piece.outline.bounds())),
            aperture_index: Index::new(apertures.iter().map(|aperture| aperture.rect.bounds())),
            room_index: Index::new(rooms.iter().map(|room| room.shape.bounds())),
            pieces,
            apertures,
            rooms,
            links: Vec::new(),
        };
        floor.links = floor.find_links(&walls);
        let windows = floor.apertures.iter().map(|aperture| floor.rooms_beside(aperture));
        let opened: Vec<usize> =
            floor.links.iter().map(|link| link.sides).chain(windows).flatten().flatten().collect();
        for position in opened {
            floor.rooms[position].counts = true;
        }
        floor
    }

    /// The room at a point, if the walls  within 12 m enclose it. A long batch asks this between edits,
    /// when the whole floor would be too dear. An unnamed room's name is not to be relied on.
    pub fn room_around(plan: &Plan, level: Id, position: Vec2) -> Option<Room> {
        [6_000.0, 12_000.0].into_iter().find_map(|reach| {
            let window = Bounds::at(position).grown(reach);
            let near = |(_, wall): &(Id, &Wall)| {
                Bounds::of([vec(wall.from), vec(wall.to)]).grown(wall.bulge.abs().into()).touches(window)
            };
            let walls: Vec<(Id, &Wall)> = plan.on_level(level).filter(near).take(100).collect();
            // A mitre reaches 2 m at most, so no wall outside the window can shape such a room.
            let is_it =
                |shape: &Polygon| shape.contains(position) && window.encloses(shape.bounds().grown(2500.0));
            let shapes = (walls.len() < 100).then(|| rooms::shapes(&walls, &footprints::of(&walls)))?;
            rooms::named(plan, level, vec![shapes.into_iter().find(is_it)?]).pop()
        })
    }

    /// A level's walls before their openings are cut.
    pub fn uncut(plan: &Plan, level: Id) -> Vec<Piece> {
        footprints::of(&plan.on_level(level).collect::<Vec<_>>())
    }

    pub fn pieces_near(&self, bounds: Bounds) -> impl Iterator<Item = &Piece> {
        self.piece_index.pick(&self.pieces, bounds)
    }

    pub fn rooms_near(&self, bounds: Bounds) -> impl Iterator<Item = &Room> {
        self.room_index.pick(&self.rooms, bounds)
    }

    pub fn apertures_near(&self, bounds: Bounds) -> impl Iterator<Item = &Aperture> {
        self.aperture_index.pick(&self.apertures, bounds)
    }

    pub fn has_entrance(&self) -> bool {
        self.apertures.iter().any(|aperture| aperture.opening.entrance)
    }

    /// Each with its link.
    pub fn entrances(&self) -> impl Iterator<Item = (&Link, &Aperture)> {
        let ways = self.links.iter().filter_map(|link| Some((link, self.aperture(link.via)?)));
        ways.filter(|(_, way)| way.opening.entrance)
    }

    /// Whether a link leads outside and is no entrance.
    pub fn is_back_way(&self, link: &Link) -> bool {
        link.leads_out() && !self.aperture(link.via).is_some_and(|way| way.opening.entrance)
    }

    pub fn aperture(&self, id: Id) -> Option<&Aperture> {
        self.apertures.get(self.apertures.binary_search_by_key(&id, |aperture| aperture.id).ok()?)
    }

    /// The position in [`Self::rooms`] of the room that holds a point.
    pub fn room_position(&self, position: Vec2) -> Option<usize> {
        let near = self.room_index.touching(Bounds::at(position));
        near.filter(|&room| self.rooms[room].shape.contains(position)).min()
    }

    pub fn room_at(&self, position: Vec2) -> Option<&Room> {
        self.rooms.get(self.room_position(position)?)
    }

    pub fn largest_room(&self) -> Option<&Room> {
        self.rooms.iter().max_by(|a, b| a.area_m2().total_cmp(&b.area_m2()))
    }

    /// The room on one side of an opening.
    pub fn room_beside(&self, aperture: &Aperture, side: Side) -> Option<usize> {
        let (rect, across) = (aperture.rect, (aperture.rect.half.y + PROBE) * side.sign());
        // Off centre too, in case a partition ends in front of the opening.
        let probes =
            [0.0, -0.6, 0.6].map(|share| rect.plan_from_local(Vec2::new(rect.half.x * share, across)));
        probes.into_iter().find_map(|probe| self.room_position(probe))
    }

    pub fn rooms_beside(&self, aperture: &Aperture) -> [Option<usize>; 2] {
        [Side::Left, Side::Right].map(|side| self.room_beside(aperture, side))
    }

    /// A room's name, or "outside".
    pub fn side_name(&self, side: Option<usize>) -> &str {
        side.and_then(|room| self.rooms.get(room)).map_or("outside", |room| &room.name)
    }

    fn find_links(&self, walls: &[(Id, &Wall)]) -> Vec<Link> {
        let ways = self.apertures.iter().filter(|aperture| aperture.is_way());
        let mut links: Vec<Link> =
            ways.map(|way| Link { via: way.id, span: way.rect, sides: self.rooms_beside(way) }).collect();
        for (via, divider) in walls.iter().filter(|(_, wall)| !wall.is_solid()) {
            let (rect, samples) = (divider.rect(), (divider.length() / 200.0).ceil());
            for sample in 0..samples as usize {
                let along = rect.half.x * ((sample as f64 + 0.5) / samples * 2.0 - 1.0);
                let probes = [PROBE, -PROBE].map(|across| rect.plan_from_local(Vec2::new(along, across)));
                let between = Bounds::of(probes);
                let walled =
                    self.pieces_near(between).any(|piece| piece.outline.distance(between.centre()) < PROBE);
                if walled {
                    continue;
                }
                let sides = probes.map(|probe| self.room_position(probe));
                let [from, to] =
                    [-1.0, 1.0].map(|end| between.centre() + rect.axis * rect.half.x / samples * end);
                let goes_on = |last: &mut Link| {
                    (last.via, last.sides) == (*via, sides) && last.span.distance(from) < 1.0
                };
                let from = links
                    .pop_if(goes_on)
                    .map_or(from, |last| last.span.centre - rect.axis * last.span.half.x);
                links.push(Link { via: *via, span: Rect::along(from, to, 0.0), sides });
            }
        }
        links
    }
}
