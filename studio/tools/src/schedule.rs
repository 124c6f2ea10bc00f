//! What a plan holds, as tables with quantities and costs.

use crate::basket::Basket;
use leeway_draw::model::{floor_finish, wall_finish};
use leeway_plan::words::word;
use leeway_plan::{Floor, Home, Id, Item, OpeningKind, Room, RoomKind};
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub struct Schedule {
    /// Each by its name. The rows of one table have the same fields.
    pub tables: [(&'static str, Vec<Value>); 6],
    /// None while any finish has no price.
    pub finishes_cost: Option<f64>,
}

fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

/// In square metres, and skirting in metres.
#[derive(Clone, Copy)]
struct Quantities {
    floor: f64,
    ceiling: f64,
    walls: f64,
    skirting: f64,
}

/// For each room, net of its doors, windows, open sides and stairwells.
fn quantities(home: &Home, floor: &Floor) -> Vec<Quantities> {
    let height = f64::from(home.plan().ceiling(floor.level)) / 1000.0;
    let gross = |room: &Room| {
        let (round, area) =
            (room.shape.edges().map(|(a, b)| a.distance(b)).sum::<f64>() / 1000.0, room.shape.area() / 1e6);
        Quantities { floor: area, ceiling: area, walls: round * height, skirting: round }
    };
    let mut all: Vec<Quantities> = floor.rooms.iter().map(gross).collect();
    let mut cut = |sides: [Option<usize>; 2], [width, sill, top]: [f64; 3]| {
        for room in sides.into_iter().flatten() {
            all[room].walls -= width * (top.min(height) - sill).max(0.0);
            all[room].skirting -= if sill < 0.1 { width } else { 0.0 };
        }
    };
    for way in &floor.apertures {
        let opening = &way.opening;
        cut(
            floor.rooms_beside(way),
            [opening.width, opening.sill, opening.sill + opening.height].map(|size| f64::from(size) / 1000.0),
        );
    }
    for open in floor.links.iter().filter(|link| floor.aperture(link.via).is_none()) {
        cut(open.sides, [open.span.half.x / 500.0, 0.0, height]);
    }
    for (_, climb) in home.plan().items_at(floor.level).filter(|(_, item)| item.to.is_some()) {
        if let Some(room) = floor.room_position(climb.rect().centre).map(|room| &mut all[room]) {
            *(if climb.level == floor.level { &mut room.ceiling } else { &mut room.floor }) -=
                climb.covered_area() / 1e6;
        }
    }
    all
}

/// A spreadsheet would run it as a formula. In some countries a semicolon starts a cell too.
fn disarmed(text: &str) -> String {
    let is_a_formula = text
        .trim_start_matches([' ', '"'])
        .trim_start()
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_a_formula { format!("'{text}") } else { text.to_owned() }
}

impl Schedule {
    pub fn of(home: &Home) -> Self {
        let (plan, mut totals) = (home.plan(), BTreeMap::<String, f64>::new());
        let level = |id: Id| home.name(id).unwrap_or_default();
        let [mut rooms, mut doors, mut windows, mut furniture] = [(); 4].map(|()| Vec::new());
        for floor in plan.levels().into_iter().map(|id| home.floor_of(id)) {
            for (room, net) in
                floor.rooms.iter().zip(quantities(home, &floor)).filter(|(room, _)| room.counts)
            {
                let indoors = f64::from(room.kind != Some(RoomKind::Balcony));
                let [ground, walls, ceiling, skirting] =
                    [net.floor, net.walls * indoors, net.ceiling * indoors, net.skirting * indoors]
                        .map(|quantity| hundredths(quantity.max(0.0)));
                let (underfoot, on_walls) = (word(floor_finish(room)), word(wall_finish(room)));
                for (finish, quantity) in [
                    (format!("floor_{underfoot}"), ground),
                    (format!("wall_{on_walls}"), walls),
                    ("ceiling".to_owned(), ceiling),
                    ("skirting".to_owned(), skirting),
                ] {
                    *totals.entry(finish).or_default() += quantity;
                }
                rooms.push(json!({
                    "id": room.id, "name": room.name, "level": level(floor.level), "kind": room.kind, "area_m2": hundredths(room.area_m2()),
                    "floor": underfoot, "floor_m2": ground, "walls": on_walls, "walls_m2": walls, "ceiling_m2": ceiling, "skirting_m": skirting,
                }));
            }
            for way in &floor.apertures {
                let (opening, [from, to]) =
                    (&way.opening, floor.rooms_beside(way).map(|side| floor.side_name(side)));
                let mut row = json!({"id": way.id, "name": opening.name, "level": level(floor.level), "from": from, "to": to, "width": opening.width, "height": opening.height, "source": opening.source});
                if opening.kind == OpeningKind::Window {
                    row["sill"] = json!(opening.sill);
                    windows.push(row);
                } else {
                    (row["clear_width"], row["style"]) = (
                        json!(opening.clear_width()),
                        json!(opening.door().map_or("archway".to_owned(), word)),
                    );
                    (row["step"], row["entrance"]) = (json!(opening.step), json!(opening.entrance));
                    doors.push(row);
                }
            }
            furniture.extend(plan.on_level::<Item>(floor.level).map(|(id, item)| json!({
                "id": id, "name": item.name, "level": level(floor.level), "room": floor.side_name(floor.room_position(item.rect().centre)),
                "kind": item.kind, "width": item.width, "depth": item.depth, "height": item.height,
            })));
        }
        let bought = Basket::of(plan).rows.into_iter().map(|row| json!({
            "sku": row.product.sku, "name": row.product.name, "quantity": row.quantity, "price": row.product.price,
            "cost": row.product.cents(row.quantity) as f64 / 100.0, "currency": row.product.currency,
        }));
        let prices = &plan.profile().prices;
        let priced = |(finish, quantity): (&String, &f64)| {
            let (price, unit) = (prices.finishes.get(finish), if finish == "skirting" { "m" } else { "m2" });
            json!({"finish": finish, "quantity": hundredths(*quantity), "unit": unit, "price": price, "cost": price.map(|price| hundredths(price * quantity)), "currency": prices.currency})
        };
        let finishes: Vec<Value> =
            totals.iter().filter(|(_, quantity)| **quantity > 0.0).map(priced).collect();
        let finishes_cost =
            finishes.iter().map(|row| row["cost"].as_f64()).sum::<Option<f64>>().map(hundredths);
        let tables = [
            ("rooms", rooms),
            ("doors", doors),
            ("windows", windows),
            ("furniture", furniture),
            ("shopping", bought.collect()),
            ("finishes", finishes),
        ];
        Self { tables, finishes_cost }
    }

    /// One table under another, each with its header, and with its name in the first column.
    pub fn csv(&self) -> String {
        let cell = |value: &Value| match value {
            Value::Null => String::new(),
            Value::String(text) => text.split(';').map(disarmed).collect::<Vec<_>>().join(";"),
            other => other.to_string(),
        };
        let mut writer = csv::WriterBuilder::new()
            .flexible(true)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::new());
        for (table, rows) in &self.tables {
            let rows = || rows.iter().filter_map(Value::as_object);
            let header = rows().take(1).map(|row| ("table", row.keys().cloned().collect::<Vec<_>>()));
            for (first, cells) in header.chain(rows().map(|row| (*table, row.values().map(cell).collect()))) {
                writer
                    .write_record([first.to_owned()].into_iter().chain(cells))
                    .expect("memory can be written to");
            }
        }
        String::from_utf8_lossy_owned(writer.into_inner().unwrap_or_default())
    }
}
