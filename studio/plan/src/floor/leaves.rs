//! Where a door's leaves go when it opens.

use super::Aperture;
use crate::{Bounds, Convex, DoorStyle, Rect, Vec2};

/// Between an open leaf and its jamb, or a sliding leaf and its wall.
const PLAY: f64 = 11.0;
const THICKNESS: f64 = 40.0;

/// A leaf that swings, or a pair of panels that fold.
#[derive(Clone, Copy, Debug)]
pub struct Leaf {
    /// On the jamb, at the face that it opens from.
    pub hinge: Vec2,
    /// The unit direction from the hinge when shut.
    pub shut: Vec2,
    /// The same when open at 90°.
    pub open: Vec2,
    /// How far it stands out when open.
    pub length: f64,
    pub style: DoorStyle,
}

impl Leaf {
    /// Where its free edge is when it is so many degrees open.
    pub fn edge_at(&self, degrees: f64) -> Vec2 {
        let turn = crate::geometry::direction(degrees);
        self.hinge + (self.shut * turn.x + self.open * turn.y) * self.length
    }

    pub fn standing_at(&self, degrees: f64) -> Rect {
        let (inward, thickness) =
            ((self.edge_at(degrees - 90.0) - self.hinge) / self.length, f64::from(self.style.heel()) - PLAY);
        let offset = inward * (PLAY + thickness / 2.0);
        Rect::along(self.hinge + offset, self.edge_at(degrees) + offset, thickness)
    }

    pub fn standing_open(&self) -> Rect {
        self.standing_at(90.0)
    }

    /// The edge of the floor that it sweeps, within half a millimetre for any usual door.
    pub fn arc(&self) -> impl Iterator<Item = Vec2> + '_ {
        // A second panel stays within the tangent from the far jamb, which meets the arc at 60°.
        let folds = self.style == DoorStyle::Folding;
        let far_jamb = folds.then(|| self.hinge + self.shut * 2.0 * self.length);
        far_jamb
            .into_iter()
            .chain((if folds { 16 } else { 0 }..=24).map(|step| self.edge_at(f64::from(step) * 90.0 / 24.0)))
    }

    /// The box round its swing.
    pub fn sweep(&self) -> Rect {
        let half =
            Vec2::new(if self.style == DoorStyle::Folding { 2.0 } else { 1.0 }, 1.0) * self.length / 2.0;
        Rect { centre: self.hinge + self.shut * half.x + self.open * half.y, axis: self.shut, half }
    }

    /// The floor that it sweeps.
    pub fn swing(&self) -> Option<Convex> {
        Convex::new(self.arc().chain([self.hinge]).collect())
    }
}

impl Aperture {
    pub fn is_door(&self) -> bool {
        self.opening.door().is_some()
    }

    /// The unit direction in which it opens.
    pub fn opens(&self) -> Vec2 {
        self.rect.axis.perp() * self.opening.swing.sign()
    }

    /// The unit direction along the wall from the hinge, or the pocket, to the latch.
    pub fn to_latch(&self) -> Vec2 {
        // Someone on the side that it opens into, facing it, looks against `opens`.
        self.opens().perp() * self.opening.hinge.sign()
    }

    /// The direction across the doorway from each jamb that has a leaf.
    fn hangings(&self) -> impl Iterator<Item = (Vec2, DoorStyle)> + '_ {
        let ways = move |style: DoorStyle| {
            [1.0, -1.0]
                .into_iter()
                .take(style.leaves() as usize)
                .map(move |way| (self.to_latch() * way, style))
        };
        self.opening.door().into_iter().flat_map(ways)
    }

    /// Those that swing or fold, the main one first.
    pub fn leaves(&self) -> impl Iterator<Item = Leaf> + '_ {
        self.hangings().filter(|(_, style)| !style.slides()).map(|(shut, style)| Leaf {
            hinge: self.rect.centre - shut * self.rect.half.x + self.opens() * self.rect.half.y,
            shut,
            open: self.opens(),
            length: self.rect.half.x
                * if matches!(style, DoorStyle::Hinged | DoorStyle::OffsetHinges) { 2.0 } else { 1.0 },
            style,
        })
    }

    pub fn swings(&self) -> impl Iterator<Item = Convex> + '_ {
        self.leaves().filter_map(|leaf| leaf.swing())
    }

    /// How far a sliding leaf must go to be open.
    pub fn travel(&self) -> f64 {
        self.opening.clear_width().into()
    }

    /// A sliding leaf that has gone so far.
    pub fn slid(&self, by: f64) -> Option<Rect> {
        let style = self.opening.door().filter(|style| style.slides())?;
        let off = if style == DoorStyle::Pocket { 0.0 } else { self.rect.half.y + PLAY + THICKNESS / 2.0 };
        let centre = self.rect.centre + self.opens() * off - self.to_latch() * by;
        Some(Rect { centre, axis: self.to_latch(), half: self.rect.half.with_y(THICKNESS / 2.0) })
    }

    /// The parts of a doorway that its leaves take from the width, when they stop `short` of being open.
    pub fn heels(&self, short: f64) -> impl Iterator<Item = Rect> + '_ {
        self.hangings().map(move |(shut, style)| {
            let half = self.rect.half.with_x((f64::from(style.heel()) + short) / 2.0);
            Rect { centre: self.rect.centre - shut * (self.rect.half.x - half.x), half, ..self.rect }
        })
    }

    /// The two ends of its clear width, on its centre line.
    pub fn clear_span(&self) -> [Vec2; 2] {
        let (along, half) = (if self.is_door() { self.to_latch() } else { self.rect.axis }, self.rect.half.x);
        let first = f64::from(self.opening.loss() / self.opening.leaves()) - half;
        [first, first + f64::from(self.opening.clear_width())].map(|by| self.rect.centre + along * by)
    }

    /// The doorway, and wherever its leaves go.
    pub fn reach(&self) -> Bounds {
        let moving = self.leaves().map(|leaf| leaf.sweep()).chain(self.slid(self.travel()));
        moving.fold(self.rect.bounds(), |bounds, rect| bounds.join(rect.bounds()))
    }
}
