//! One rule of a pack: what is measured, the figure that it must meet, and where that figure is from.
//! Lengths are millimetres.

use crate::Severity;
use leeway_plan::RoomKind;
use serde::{Deserialize, Serialize};

/// How well a figure is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    /// Seen in the standard's own words.
    Read,
    SecondHand,
    Recalled,
    /// No standard's: Leeway's own.
    Own,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub rule: String,
    pub clause: String,
    pub mark: Mark,
    #[serde(default)]
    pub severity: Severity,
    /// The kinds of room that it is about. `None` is a room of no kind, where it can only warn.
    #[serde(default)]
    pub rooms: Vec<Option<RoomKind>>,
    /// It is enough that one of the things that it is about meets it.
    #[serde(default)]
    pub one: bool,
    /// It is enough that one bathroom meets all the rules that say this.
    #[serde(default)]
    pub one_bathroom: bool,
    /// Rules that name the cause better. It is silent in a room that breaks one of them.
    #[serde(default)]
    pub unless: Vec<String>,
    pub test: Test,
}

impl Rule {
    /// The clause, with a warning if its figure was not seen in the standard itself.
    pub fn cited(&self) -> String {
        match self.mark {
            Mark::Read => self.clause.clone(),
            Mark::Own => format!("{} (Leeway's own figure)", self.clause),
            Mark::SecondHand => format!("{} (second-hand figure)", self.clause),
            Mark::Recalled => format!("{} (recalled figure, not confirmed)", self.clause),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Test {
    DoorWidth {
        #[serde(default)]
        doors: Doors,
        min: f64,
        /// An opening deeper than the first figure needs the second.
        deep: Option<[f64; 2]>,
    },
    DoorHeight {
        min: f64,
    },
    Step {
        max: f64,
    },
    DoorSpace(DoorSpace),
    /// The floor before a door, by its clear width: pairs of a least width and the depth that goes with it.
    HallAtDoor {
        depths: Vec<[f64; 2]>,
    },
    /// Between the two doors of a lobby, besides the leaves that swing into it.
    DoorsInSeries {
        #[serde(default)]
        doors: Doors,
        min: f64,
    },
    /// No door swings into the room, unless a box of this size stays clear of it.
    DoorSwing {
        clear: Option<[f64; 2]>,
    },
    Route {
        min: f64,
        pinch: Option<Allowance>,
    },
    NotThrough {
        rooms_on_the_way: Vec<RoomKind>,
    },
    Turning(Turning),
    /// Between fixed faces; `closed` where the kitchen is shut on three sides.
    KitchenAisle {
        min: f64,
        closed: Option<f64>,
    },
    ClearFloor(ClearFloor),
    /// From a WC's centre to the nearer wall beside it.
    SideWall {
        max: f64,
    },
    Height {
        kinds: Vec<String>,
        max: f64,
    },
    /// `holding` limits it to rooms with an item of one of those kinds.
    Area {
        #[serde(default)]
        holding: Vec<String>,
        min_m2: f64,
    },
    RoomWidth {
        #[serde(default)]
        holding: Vec<String>,
        min: f64,
    },
    Daylight {
        min_percent: f64,
    },
    /// Each level is reached by a lift or a lawful ramp.
    StepFree {},
    Ramp(Ramp),
    Stair {
        width: f64,
        tread: f64,
    },
    /// The car's inside width and depth, its door, and the floor before it.
    Lift {
        car: [f64; 2],
        door: f64,
        landing: f64,
    },
    Venue(Venue),
    /// One of the person's own rules.
    #[serde(skip)]
    Own(leeway_plan::rulebook::Demand),
    Ceiling {
        min: f64,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Doors {
    #[default]
    All,
    Entrance,
    Other,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ramp {
    /// Pairs of a greatest rise and the run that each millimetre of it takes, lowest first.
    pub slopes: Vec<[f64; 2]>,
    pub width: f64,
    pub landing: f64,
}

/// What a route may narrow to, for how long, and how far apart.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Allowance {
    pub min: f64,
    pub longest: f64,
    #[serde(default)]
    pub apart: f64,
}

/// A circle or a square; with `tee`, a T with arms that wide in the circle's square will do too.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turning {
    pub circle: Option<f64>,
    pub tee: Option<f64>,
    pub square: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DoorSide {
    Pull,
    Push,
    /// Either side of an archway.
    Open,
    /// Either side of a sliding, pocket or folding door.
    Sliding,
    Inside,
    Outside,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DoorSpace {
    #[serde(default)]
    pub doors: Doors,
    pub side: DoorSide,
    pub narrower_than: Option<i32>,
    /// How far things beside the door may stand proud of it.
    pub proud: Option<f64>,
    /// Any one will do. `beyond` is past the latch, then past the hinge.
    pub options: Vec<Floor>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClearFloor {
    pub kinds: Vec<String>,
    /// Kinds that belong there, and spoil nothing.
    #[serde(default)]
    pub allow: Vec<String>,
    /// Any one will do, either way round, and each asks for all of its floors.
    pub options: Vec<Vec<Floor>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum At {
    #[default]
    Front,
    Left,
    Right,
    /// From its back, past it and on.
    Around,
}

/// A stretch of clear floor.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Floor {
    pub at: At,
    pub depth: f64,
    pub width: f64,
    /// How far it reaches each way: from the face's ends if it must cover the `whole` face, else from its middle.
    pub beyond: [f64; 2],
    pub whole: bool,
    /// How much of a side, from the back, need not be covered.
    pub skip: f64,
    /// How far it may run under something that is hung high enough for knees.
    pub knee_room: f64,
    pub allow: Vec<String>,
}

/// The tests of a hall. People are counted by their seats, and `over` is the number above which a test holds.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Venue {
    /// One exit for each number that is exceeded.
    ExitCount {
        over: Vec<usize>,
    },
    ExitCapacity {
        per_person: f64,
    },
    /// By a share of the largest room's diagonal.
    ExitsApart {
        over: usize,
        share: f64,
    },
    ExitSwing {
        over: usize,
    },
    ExitClear {
        depth: f64,
    },
    /// By ways at least `way` wide.
    WalkOut {
        way: f64,
        max: f64,
    },
    /// Each seat is `within` an aisle by ways `way` wide. `small` is a number of seats, and the aisle for fewer.
    Aisles {
        min: f64,
        small: (usize, f64),
        way: f64,
        within: f64,
    },
    FreeFloor {
        min_percent: f64,
    },
    Sight {},
    /// Pairs of a number of seats and the wheelchair places for up to that many.
    Places {
        up_to: Vec<[usize; 2]>,
        then_one_in: usize,
    },
    /// `route` is the width of the way to it, and of a door on that way.
    EachPlace {
        size: [f64; 2],
        beside: f64,
        route: [f64; 2],
    },
}
