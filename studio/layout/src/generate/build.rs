//! Turns a sketch into the calls that build it: walls, named rooms, doors and windows.

use super::sketch::{INNER_WALL, OUTER_WALL, Sketch};
use crate::search::call;
use fastrand::Rng;
use leeway_plan::{Point, RoomKind, words};
use leeway_rules::Fix;
use serde_json::{Value, json};

/// From a door's hinge to the corner beside it.
const NIB: i32 = 60;
const WINDOW_HEIGHT: f64 = 1200.0;
/// Of a room's floor. It meets the strictest pack.
const GLAZING: f64 = 0.135;

/// How a sketch lies on the plan.
#[derive(Clone, Copy)]
pub struct Lie {
    pub runs_north: bool,
    pub flips: [bool; 2],
}

struct Builder<'a> {
    sketch: &'a Sketch,
    lie: Lie,
    door: i32,
    calls: [Vec<Fix>; 3],
    names: Vec<String>,
}

impl Builder<'_> {
    /// From the inside corner by the entrance and the second row, along the hall and across it.
    fn point(&self, at: [i32; 2]) -> Point {
        let [along, across] = [0, 1].map(|axis| {
            let from_outside = at[axis] + OUTER_WALL;
            if self.lie.flips[axis] { self.sketch.size[axis] - from_outside } else { from_outside }
        });
        if self.lie.runs_north { [across, along] } else { [along, across] }
    }

    fn wall(&mut self, from: [i32; 2], to: [i32; 2], mut args: Value) {
        (args["from"], args["to"]) = (json!(self.point(from)), json!(self.point(to)));
        // It is a design, so its sizes are in no doubt.
        args["source"] = json!("typed");
        self.calls[0].push(call("add_wall", args));
    }

    fn room(&mut self, kind: RoomKind, at: [i32; 2], is_main: bool) -> String {
        let stem = match kind {
            RoomKind::Bedroom if is_main => "Main bedroom".to_owned(),
            RoomKind::Living | RoomKind::Dining => words::title(&words::word(kind)) + " room",
            RoomKind::Wc => "WC".to_owned(),
            RoomKind::Storage => "Store".to_owned(),
            _ => words::title(&words::word(kind)),
        };
        let first = if stem == "Bedroom" { 2 } else { 1 };
        let names =
            (first..).map(|number| if number == 1 { stem.clone() } else { format!("{stem} {number}") });
        let name = names.take(20).find(|name| !self.names.contains(name)).unwrap_or_default();
        self.calls[1].push(call("edit_room", json!({"room": self.point(at), "name": name, "kind": kind})));
        self.names.push(name.clone());
        name
    }

    fn opening(&mut self, name: String, at: [i32; 2], mut args: Value) {
        (args["name"], args["at"]) = (json!(name), json!(self.point(at)));
        self.calls[2].push(call("add_opening", args));
    }

    fn door(&mut self, name: String, at: [i32; 2], [opens_into, hinge]: [[i32; 2]; 2], mut args: Value) {
        (args["kind"], args["width"]) = (json!("door"), json!(self.door));
        (args["opens_into"], args["hinge_near"]) = (json!(self.point(opens_into)), json!(self.point(hinge)));
        self.opening(name, at, args);
    }

    /// `length` is that of the wall's face, and `area` what the window has to light, in mm².
    fn window(&mut self, room: &str, at: [i32; 2], length: i32, area: f64) {
        let width = ((area * GLAZING / WINDOW_HEIGHT / 100.0).ceil() as i32 * 100).max(700).min(length - 400);
        self.opening(format!("{room} window"), at, json!({"kind": "window", "width": width}));
    }

    /// `faces` are where the row meets the hall's wall and the outer one.
    fn row(&mut self, side: usize, [inner, outer]: [i32; 2], main: i64, random: &mut Rng) {
        let (row, way) = (&self.sketch.rows[side], (outer - inner).signum());
        let (hall_wall, outer_wall) = (inner - way * INNER_WALL / 2, outer + way * OUTER_WALL / 2);
        let mut start = 0;
        for (position, &(kind, length)) in row.rooms.iter().enumerate() {
            let (middle, end, area) =
                (start + length / 2, start + length, i64::from(length) * i64::from(row.depth));
            let name = self.room(
                kind,
                [middle, (inner + outer) / 2],
                area == main && !self.names.iter().any(|name| name.starts_with("Main")),
            );
            // The first room's door keeps clear of the front door's swing, and the last one's of the living room's.
            let is_last = position + 1 == row.rooms.len();
            let hangs_far = position == 0 || (!is_last && random.bool());
            let (hinge, to_latch) = if hangs_far { (end - NIB, -1) } else { (start + NIB, 1) };
            let at = hinge + to_latch * self.door / 2;
            if kind == RoomKind::Storage {
                self.opening(format!("{name} door"), [middle, hall_wall], json!({"kind": "door", "width": 900, "opens_into": self.point([middle, inner + way * 100])}));
            } else {
                self.door(
                    format!("{name} door"),
                    [at, hall_wall],
                    [[at, inner + way * 100], [hinge, hall_wall]],
                    json!({}),
                );
                let is_wet = matches!(kind, RoomKind::Bathroom | RoomKind::Wc | RoomKind::Utility);
                self.window(&name, [middle, outer_wall], length, if is_wet { 0.0 } else { area as f64 });
            }
            if !is_last {
                self.wall([end + INNER_WALL / 2, hall_wall], [end + INNER_WALL / 2, outer_wall], json!({}));
            }
            start = end + INNER_WALL;
        }
        self.wall([-OUTER_WALL / 2, hall_wall], [start - INNER_WALL / 2, hall_wall], json!({}));
    }
}

pub fn calls(sketch: &Sketch, lie: Lie, door: i32, random: &mut Rng) -> Vec<Fix> {
    let mut builder = Builder { sketch, lie, door, calls: Default::default(), names: Vec::new() };
    let ([length, breadth], out) = (sketch.size.map(|outer| outer - 2 * OUTER_WALL), OUTER_WALL / 2);
    let corners = [[-out, -out], [length + out, -out], [length + out, breadth + out], [-out, breadth + out]];
    (0..4).for_each(|side| {
        builder.wall(corners[side], corners[(side + 1) % 4], json!({"thickness": OUTER_WALL}))
    });
    let (split, second) = (length - sketch.end - INNER_WALL / 2, sketch.rows[1].depth);
    builder.wall([split, -out], [split, breadth + out], json!({}));

    let near = if second > 0 { second + INNER_WALL } else { 0 };
    let far = near + sketch.hall;
    builder.room(RoomKind::Hall, [split / 2, (near + far) / 2], false);
    let (hinge, to_latch) = if random.bool() { (near + NIB, 1) } else { (far - NIB, -1) };
    let at = hinge + to_latch * door / 2;
    builder.door(
        "Front door".to_owned(),
        [-out, at],
        [[100, at], [-out, hinge]],
        json!({"entrance": true, "step": 0}),
    );
    let archway = json!({"kind": "archway", "width": (sketch.hall - 200).min(1300)});
    builder.opening("Archway".to_owned(), [split, (near + far) / 2], archway);

    let bedrooms = sketch.rows.iter().flat_map(|row| {
        row.rooms.iter().map(|(kind, length)| (*kind, i64::from(*length) * i64::from(row.depth)))
    });
    let main =
        bedrooms.filter(|(kind, _)| *kind == RoomKind::Bedroom).map(|(_, area)| area).max().unwrap_or(0);
    builder.row(0, [far + INNER_WALL, breadth], main, random);
    if second > 0 {
        builder.row(1, [second, 0], main, random);
    }

    let (middle, kitchen) = (length - sketch.end / 2, sketch.open_kitchen);
    let living = builder.room(RoomKind::Living, [middle, (kitchen + breadth) / 2], false);
    let area = |breadth: i32| f64::from(sketch.end) * f64::from(breadth);
    builder.window(
        &living,
        [length + out, (kitchen + breadth) / 2],
        breadth - kitchen,
        area(breadth - kitchen) * 0.7,
    );
    builder.window(
        &format!("{living} side"),
        [middle, breadth + out],
        sketch.end,
        area(breadth - kitchen) * 0.3,
    );
    if kitchen > 0 {
        builder.wall([split, kitchen], [length + out, kitchen], json!({"kind": "divider"}));
        let name = builder.room(RoomKind::Kitchen, [middle, kitchen / 2], false);
        builder.window(&name, [middle, -out], sketch.end, area(kitchen));
    }
    builder.calls.concat()
}
