//! One level as a DXF in millimetres, on layers with the usual names.

use crate::import::{Caveats, Own};
use crate::paper::failed;
use acadrust::entities::hatch::{BoundaryEdge, BoundaryPath, PolylineEdge};
use acadrust::entities::{Arc, EntityType, Hatch, Insert, Line, LwPolyline, Text};
use acadrust::tables::{AppId, BlockRecord, Layer};
use acadrust::types::{Color, DxfVersion, Handle, Vector2, Vector3};
use acadrust::xdata::{ExtendedDataRecord, XDataValue};
use acadrust::{CadDocument, DxfWriter};
use leeway_draw::sheet::{self, Mark};
use leeway_plan::floor::Role;
use leeway_plan::geometry::vec;
use leeway_plan::{Aperture, Home, Id, Item, Polygon, Refusal, Units, Vec2, Wall};

const WALLS: &str = "A-WALL";
const DOORS: &str = "A-DOOR";
const WINDOWS: &str = "A-GLAZ";
const FURNITURE: &str = "A-FURN";
const DIVIDERS: &str = "A-AREA-DIVIDER";
const NAMES: &str = "A-AREA-TEXT";
const SIZES: &str = "A-ANNO-DIMS";
const LAYERS: [(&str, u8); 7] =
    [(WALLS, 7), (DOORS, 1), (WINDOWS, 4), (FURNITURE, 8), (DIVIDERS, 9), (NAMES, 7), (SIZES, 3)];
const TEXT: f64 = 140.0;

fn spot(at: Vec2) -> Vector3 {
    Vector3::new(at.x, at.y, 0.0)
}

fn corners(ring: &[Vec2]) -> Vec<Vector2> {
    ring.iter().map(|at| Vector2::new(at.x, at.y)).collect()
}

fn run(points: &[Vec2], is_closed: bool) -> EntityType {
    EntityType::LwPolyline(LwPolyline { is_closed, ..LwPolyline::from_points(corners(points)) })
}

/// Centred on a point. CAD reads `%%` and a backslash as the start of a code.
fn text(at: Vec2, words: &str, turn: f64) -> EntityType {
    let mut text = Text::with_value(words.replace('%', "%%%").replace('\\', "/"), spot(at))
        .with_height(TEXT)
        .with_rotation(turn);
    (text.horizontal_alignment, text.alignment_point) =
        (acadrust::entities::TextHorizontalAlignment::Center, Some(spot(at)));
    EntityType::Text(text)
}

fn entities(mark: &Mark, units: Units) -> Vec<EntityType> {
    match mark {
        Mark::Area { .. } => Vec::new(),
        Mark::Shape { outline, .. } => vec![run(outline, true)],
        Mark::Line { points, closed, .. } => vec![run(points, *closed)],
        Mark::Label { at, title, area_m2, .. } => {
            vec![text(*at, title, 0.0), text(*at - Vec2::Y * 1.5 * TEXT, &units.area(*area_m2), 0.0)]
        }
        Mark::Dimension { from, to } => {
            let (along, out) = (*to - *from, (*to - *from).normalize().perp() * TEXT);
            let line = run(&[*from + out / 2.0, *from + out * 1.5, *to + out * 1.5, *to + out / 2.0], false);
            let (off, turn) = if along.x + 0.01 * along.y > 0.0 { (1.8, along) } else { (2.8, -along) };
            vec![line, text(from.midpoint(*to) + out * off, &units.figure(along.length()), turn.to_angle())]
        }
    }
}

/// Adds what no line or letter can say, so that Leeway reads its own file back as it was.
fn remember(entity: &mut EntityType, own: serde_json::Value, name: &str) {
    let mut record = ExtendedDataRecord::new("LEEWAY");
    record.values =
        [own.to_string(), name[..name.floor_char_boundary(250)].to_owned()].map(XDataValue::String).into();
    entity.common_mut().extended_data.add_record(record);
}

/// From jamb to jamb.
fn threshold(way: &Aperture) -> EntityType {
    let [from, to] = [-1.0, 1.0].map(|end| spot(way.rect.plan_from_local(Vec2::X * end * way.rect.half.x)));
    let mut line = EntityType::Line(Line::from_points(from, to));
    remember(&mut line, serde_json::json!(Own::of(way, way.rect.axis)), &way.opening.name);
    line
}

struct Drawing(CadDocument);

impl Drawing {
    fn add(
        &mut self,
        layer: &str,
        owner: Option<Handle>,
        entities: impl IntoIterator<Item = EntityType>,
    ) -> Result<(), Refusal> {
        entities.into_iter().try_for_each(|mut entity| {
            layer.clone_into(&mut entity.common_mut().layer);
            entity.common_mut().owner_handle = owner.unwrap_or(Handle::NULL);
            self.0.add_entity(entity).map(drop).map_err(failed)
        })
    }

    /// A block of its own, whose name gives its kind.
    fn item(&mut self, id: Id, item: &Item, units: Units) -> Result<(), Refusal> {
        let plain = |text: &str| {
            text.chars()
                .map(|letter| if letter.is_alphanumeric() || letter == '_' { letter } else { ' ' })
                .collect::<String>()
        };
        let name = format!("{}--{}--{id}", item.model().kind, plain(&item.name));
        let mut block = BlockRecord::new(&name);
        [block.handle, block.block_entity_handle, block.block_end_handle] =
            [(); 3].map(|()| self.0.allocate_handle());
        let (owner, unplaced) = (block.handle, Item { at: [0, 0], rotation: 0.0, ..item.clone() });
        self.0.block_records.add(block).map_err(failed)?;
        let outlines = unplaced.footprint().map(|rect| run(&rect.corners(), true));
        self.add(
            "0",
            Some(owner),
            sheet::item_marks(&unplaced).iter().flat_map(|mark| entities(mark, units)).chain(outlines),
        )?;
        let mut insert = EntityType::Insert(
            Insert::new(name, spot(vec(item.at))).with_rotation(item.rotation.to_radians()),
        );
        remember(&mut insert, serde_json::json!([item.elevation, item.height]), &item.name);
        self.add(FURNITURE, None, [insert])
    }
}

pub fn write(home: &Home, level: Id, units: Units) -> Result<Vec<u8>, Refusal> {
    let (plan, floor, mut drawing) =
        (home.plan(), home.floor_of(level), Drawing(CadDocument::with_version(DxfVersion::AC1027)));
    drawing.0.header.insertion_units = 4;
    let application = AppId { handle: drawing.0.allocate_handle(), ..AppId::new("LEEWAY") };
    drawing.0.app_ids.add(application).map_err(failed)?;
    for (name, colour) in LAYERS {
        let layer =
            Layer { handle: drawing.0.allocate_handle(), ..Layer::with_color(name, Color::Index(colour)) };
        drawing.0.layers.add(layer).map_err(failed)?;
    }
    let solid = floor.pieces.iter().filter(|piece| piece.role == Role::Solid);
    let caveats = serde_json::json!(Caveats::of(plan)).to_string();
    let outline = |ring: &Vec<Vec2>| {
        let mut outline = run(ring, true);
        remember(&mut outline, plan.ceiling(level).into(), &caveats);
        outline
    };
    for mass in Polygon::combine(solid.map(|piece| &piece.outline.0[..]), []) {
        let mut hatch = Hatch::solid();
        for ring in &mass.rings {
            let mut path = BoundaryPath::new();
            path.flags.set_polyline(true);
            path.add_edge(BoundaryEdge::Polyline(PolylineEdge::new(corners(ring), true)));
            hatch.add_path(path);
        }
        drawing.add(WALLS, None, mass.rings.iter().map(outline).chain([EntityType::Hatch(hatch.into())]))?;
    }
    let dividers = plan.on_level::<Wall>(level).filter(|(_, wall)| !wall.is_solid());
    drawing.add(
        DIVIDERS,
        None,
        dividers.map(|(_, divider)| run(&[vec(divider.from), vec(divider.to)], false)),
    )?;
    for (way, group) in
        sheet::walls(plan, &floor).iter().filter_map(|group| Some((floor.aperture(group.id?)?, group)))
    {
        // A swing is a true arc, so that other programs know it for one.
        let is_a_swing = |mark: &&Mark| matches!(mark, Mark::Line { points, .. } if points.len() > 4);
        let swings = way.leaves().map(|leaf| {
            let [from, to] = if leaf.shut.perp_dot(leaf.open) > 0.0 {
                [leaf.shut, leaf.open]
            } else {
                [leaf.open, leaf.shut]
            }
            .map(Vec2::to_angle);
            EntityType::Arc(Arc::from_center_radius_angles(spot(leaf.hinge), leaf.length, from, to))
        });
        let drawn =
            group.marks.iter().filter(|mark| !is_a_swing(mark)).flat_map(|mark| entities(mark, units));
        drawing.add(
            if way.is_way() { DOORS } else { WINDOWS },
            None,
            drawn.chain(swings).chain([threshold(way)]),
        )?;
    }
    plan.items_at(level).try_for_each(|(id, item)| drawing.item(id, item, units))?;
    // A room's name stands where the room is known by, which is always inside it.
    for mark in sheet::notes(plan, &floor, true)
        .into_iter()
        .flat_map(|group| group.marks)
        .chain(super::figure::dimensions(&floor, 50.0))
    {
        let (room, mut drawn) = (
            if let Mark::Label { at, .. } = mark { floor.room_at(at) } else { None },
            entities(&mark, units),
        );
        room.zip(drawn.first_mut())
            .into_iter()
            .for_each(|(room, title)| remember(title, serde_json::json!(room.kind), &room.name));
        drawing.add(if room.is_some() { NAMES } else { SIZES }, None, drawn)?;
    }
    DxfWriter::new(&drawing.0).write_to_vec().map_err(failed)
}
