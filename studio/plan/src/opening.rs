//! A door, a window or an archway, and what each style of door takes from its width.

use crate::entity::is_default;
use crate::{Id, Point, Side, Source};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Taken off each side of a door whose width includes its frame.
pub const LINING: i32 = 35;

words!(OpeningKind: Door, Window, Archway);
words!(DoorStyle: Hinged, Double, Sliding, Pocket, Folding, OffsetHinges);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    pub name: String,
    pub wall: Id,
    pub kind: OpeningKind,
    /// Its centre, on the wall's centre line.
    pub at: Point,
    /// Between finished jambs.
    pub width: i32,
    pub height: i32,
    pub sill: i32,
    /// The side of the wall that a door opens into or slides along, looking from the wall's `from` to its `to`.
    pub swing: Side,
    /// The jamb that it hangs from or slides towards, seen from that side.
    pub hinge: Side,
    pub entrance: bool,
    /// The height of the step or threshold in it, if that is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub step: Option<i32>,
    pub source: Source,
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: DoorStyle,
}

impl DoorStyle {
    /// What one open leaf takes from the width at its jamb: its thickness and the stop, the edge that must
    /// stay out for the handle, or two folded panels and their hinges.
    pub fn heel(self) -> i32 {
        match self {
            Self::Hinged | Self::Double => 51,
            Self::Sliding | Self::Pocket => 100,
            Self::Folding => 130,
            // They gain from 25 to 50 mm, and this takes the least.
            Self::OffsetHinges => 26,
        }
    }

    pub fn leaves(self) -> i32 {
        if self == Self::Double { 2 } else { 1 }
    }

    pub fn loss(self) -> i32 {
        self.heel() * self.leaves()
    }

    pub fn usual_width(self) -> i32 {
        match self {
            Self::Hinged | Self::OffsetHinges => 900,
            Self::Double => 1800,
            _ => 1000,
        }
    }

    pub fn slides(self) -> bool {
        matches!(self, Self::Sliding | Self::Pocket)
    }
}

impl Opening {
    /// Its style, if it is a door.
    pub fn door(&self) -> Option<DoorStyle> {
        (self.kind == OpeningKind::Door).then_some(self.style)
    }

    /// What a tape across the open opening shows less than its width.
    pub fn loss(&self) -> i32 {
        self.door().map_or(0, DoorStyle::loss)
    }

    pub fn clear_width(&self) -> i32 {
        self.width - self.loss()
    }

    /// The standards hold a pair of doors to what one of its leaves gives.
    pub fn leaves(&self) -> i32 {
        self.door().map_or(1, DoorStyle::leaves)
    }
}
