//! Rooms that are joined by a divider or a wide archway are one space.

use crate::Obstacles;
use leeway_plan::Order;
use leeway_plan::floor::Link;
use leeway_plan::{Aperture, Bounds, Floor, OpeningKind, Polygon, Rect, Vec2};

pub const WIDE_ARCHWAY: i32 = 1400;

pub fn is_wide(way: &Aperture) -> bool {
    way.opening.kind == OpeningKind::Archway && way.opening.width >= WIDE_ARCHWAY
}

#[derive(Clone, Default)]
pub struct Pool {
    /// Positions in [`Floor::rooms`], in order.
    pub rooms: Vec<usize>,
    joins: Vec<Rect>,
}

/// Each room that counts is in one of them.
pub fn pools(floor: &Floor) -> Vec<Pool> {
    let mut neighbours = vec![Vec::new(); floor.rooms.len()];
    for link in floor.links.iter().filter(|link| floor.aperture(link.via).is_none_or(is_wide)) {
        if let Link { sides: [Some(a), Some(b)], span, .. } = *link {
            neighbours[a].push((b, span));
            neighbours[b].push((a, span));
        }
    }
    let mut taken: Vec<bool> = floor.rooms.iter().map(|room| !room.counts).collect();
    let gather = |first: usize| {
        let (mut pool, mut open) = (Pool::default(), vec![first]);
        while let Some(room) = open.pop() {
            if !std::mem::replace(&mut taken[room], true) {
                pool.rooms.push(room);
                pool.joins.extend(neighbours[room].iter().map(|(_, span)| span));
                open.extend(neighbours[room].iter().map(|(other, _)| other));
            }
        }
        pool.rooms.order();
        pool
    };
    (0..floor.rooms.len()).map(gather).filter(|pool| !pool.rooms.is_empty()).collect()
}

impl Pool {
    pub fn bounds(&self, floor: &Floor) -> Bounds {
        self.rooms.iter().map(|room| floor.rooms[*room].shape.bounds()).fold(Bounds::EMPTY, Bounds::join)
    }

    /// The floor of its rooms and of the archways between them.
    pub fn shapes(&self, obstacles: &Obstacles) -> Vec<Polygon> {
        let floor = obstacles.floor;
        if let [only] = self.rooms[..] {
            return vec![floor.rooms[only].shape.clone()];
        }
        let joins: Vec<_> = self
            .joins
            .iter()
            .map(|span| Rect { half: span.half + Vec2::Y * 2.0, ..*span }.corners())
            .collect();
        let rings = self.rooms.iter().flat_map(|room| &floor.rooms[*room].shape.rings).map(Vec::as_slice);
        let walls = floor.pieces_near(self.bounds(floor)).filter(|piece| piece.blocks());
        Polygon::combine(
            rings.chain(joins.iter().map(|join| &join[..])),
            walls.map(|piece| &piece.outline.0[..]),
        )
    }
}
