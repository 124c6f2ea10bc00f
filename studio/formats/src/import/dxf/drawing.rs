//! A DXF's model space as plain lines, fills and texts by layer, with its blocks drawn out.

use crate::import::sketch::{Label, Line, Thing};
use crate::import::vocabulary::{self, Part};
use crate::import::{Account, Caveats, DEEPEST_NESTING, MOST_RECORDS, Own, cut_off, ends_hold, too_large};
use acadrust::entities::hatch::BoundaryEdge;
use acadrust::entities::mtext_format::parse_mtext;
use acadrust::entities::{EntityType, Insert};
use acadrust::types::Vector3;
use acadrust::xdata::XDataValue;
use acadrust::{CadDocument, DxfReader};
use glam::DAffine2;
use leeway_plan::{Bounds, Rect, Refusal, Vec2};
use std::collections::BTreeMap;
use std::f64::consts::TAU;

#[derive(Default)]
pub struct Layer {
    pub lines: Vec<Line>,
    /// Each with its islands.
    pub fills: Vec<Vec<Vec<Vec2>>>,
    /// The centre and the ends of each arc of about a quarter turn.
    pub quarters: Vec<[Vec2; 3]>,
}

#[derive(Default)]
pub struct Drawing {
    pub layers: BTreeMap<String, Layer>,
    pub labels: Vec<Label>,
    /// Blocks with the name of a kind of item, and the box round each.
    pub blocks: Vec<Thing>,
    /// As Leeway writes it.
    pub ceiling: Option<f64>,
    pub caveats: Caveats,
    /// Openings as Leeway writes them: from jamb to jamb, with a name.
    pub own: Vec<(Line, String, Own)>,
    pub header_unit: i16,
}

/// Where a block's entities go.
#[derive(Clone, Copy)]
struct Place<'a> {
    frame: DAffine2,
    /// Takes what is on layer 0, or with `is_forced` everything.
    layer: &'a str,
    is_forced: bool,
    depth: usize,
}

struct Reader<'a> {
    document: &'a CadDocument,
    drawing: Drawing,
    account: &'a mut Account,
    spent: usize,
}

pub const FURNITURE: &str = "Furniture blocks";

/// What Leeway wrote beside an entity: some JSON, and its name or, for a wall, the caveats.
fn remembered(common: &acadrust::entities::EntityCommon) -> Option<(&String, &String)> {
    match &common.extended_data.get_record("LEEWAY")?.values[..] {
        [XDataValue::String(own), XDataValue::String(name)] => Some((own, name)),
        _ => None,
    }
}

fn flat(point: Vector3) -> Vec2 {
    Vec2::new(point.x, point.y)
}

fn arc(centre: Vec2, [major, minor]: [Vec2; 2], from: f64, sweep: f64) -> Vec<Vec2> {
    let steps = (sweep.abs() / 0.1).ceil().clamp(1.0, 64.0);
    let at = |turn: Vec2| centre + major * turn.x + minor * turn.y;
    (0..=steps as u32).map(|step| at(Vec2::from_angle(from + sweep * f64::from(step) / steps))).collect()
}

fn round(radius: f64) -> [Vec2; 2] {
    [Vec2::X * radius, Vec2::Y * radius]
}

fn sweep(from: f64, to: f64) -> f64 {
    TAU - (from - to).rem_euclid(TAU)
}

/// A run of points, and its centre if it is an arc.
type Run = (Vec<Vec2>, Option<Vec2>);

/// Each corner comes with the bulge of the side that leaves it.
fn polyline(corners: Vec<(Vec2, f64)>, is_closed: bool) -> Vec<Run> {
    let ends = corners.iter().skip(1).chain(corners.first().filter(|_| is_closed));
    let side = |(&(from, bulge), &(to, _)): (&(Vec2, f64), &(Vec2, f64))| {
        if bulge.abs() < 1e-4 {
            return (vec![from, to], None);
        }
        let centre = from.midpoint(to) + (to - from).perp() * (1.0 - bulge * bulge) / (4.0 * bulge);
        (
            arc(centre, round(from.distance(centre)), (from - centre).to_angle(), 4.0 * bulge.atan()),
            Some(centre),
        )
    };
    corners.iter().zip(ends).map(side).collect()
}

fn boundary(edge: &BoundaryEdge) -> Vec<Vec2> {
    let point = |point: acadrust::types::Vector2| Vec2::new(point.x, point.y);
    match edge {
        BoundaryEdge::Line(line) => vec![point(line.start), point(line.end)],
        BoundaryEdge::CircularArc(edge) => {
            let way = if edge.counter_clockwise { 1.0 } else { -1.0 };
            arc(
                point(edge.center),
                round(edge.radius),
                way * edge.start_angle,
                way * sweep(edge.start_angle, edge.end_angle),
            )
        }
        BoundaryEdge::Polyline(line) => {
            polyline(line.vertices.iter().map(|corner| (flat(*corner), corner.z)).collect(), true)
                .into_iter()
                .flat_map(|(run, _)| run)
                .collect()
        }
        BoundaryEdge::Spline(spline) => spline.control_points.iter().copied().map(flat).collect(),
        BoundaryEdge::EllipticArc(_) => Vec::new(),
    }
}

/// Arcs and polylines whose normal points down are drawn as seen from below.
fn seen(normal: Vector3) -> DAffine2 {
    DAffine2::from_scale(Vec2::new(if normal.z < 0.0 { -1.0 } else { 1.0 }, 1.0))
}

impl Reader<'_> {
    fn spend(&mut self, more: usize) -> Result<(), Refusal> {
        self.spent += more;
        if self.spent > MOST_RECORDS {
            Err(too_large("The drawing has more than 5 million lines, with its blocks drawn out."))
        } else {
            Ok(())
        }
    }

    fn layer(&mut self, name: &str) -> &mut Layer {
        self.drawing.layers.entry(name.to_owned()).or_default()
    }

    fn draw(&mut self, layer: &str, frame: DAffine2, runs: Vec<Run>, width: f64) -> Result<(), Refusal> {
        // The first line of each was counted with its entity.
        self.spend(
            runs.iter().map(|(run, _)| run.len().saturating_sub(2)).sum::<usize>()
                + runs.len().saturating_sub(1),
        )?;
        let layer = self.layer(layer);
        let tips =
            [runs.first().and_then(|(run, _)| run.first()), runs.last().and_then(|(run, _)| run.last())]
                .map(Option::<&Vec2>::copied);
        // A band runs on to fill a corner, and stops short at a free end.
        let overrun =
            |end: Vec2| if tips[0] != tips[1] && tips.contains(&Some(end)) { 0.0 } else { width / 2.0 };
        for (run, centre) in runs {
            let bands =
                run.array_windows().filter(|[from, to]| width > 0.0 && from != to).map(|&[from, to]| {
                    let along = (to - from).normalize();
                    let band = Rect::along(from - along * overrun(from), to + along * overrun(to), width);
                    vec![band.corners().map(|corner| frame.transform_point2(corner)).to_vec()]
                });
            layer.fills.extend(bands);
            let run: Vec<Vec2> = run.into_iter().map(|point| frame.transform_point2(point)).collect();
            layer
                .lines
                .extend(run.array_windows().filter(|[from, to]| from != to && (*from + *to).is_finite()));
            let is_a_quarter = (13..=21).contains(&run.len());
            layer.quarters.extend(
                centre
                    .filter(|_| is_a_quarter)
                    .map(|centre| [frame.transform_point2(centre), run[0], run[run.len() - 1]]),
            );
        }
        Ok(())
    }

    fn write(&mut self, place: Place, text: &str, at: Vec2, size: f64) {
        let (at, size) = (place.frame.transform_point2(at), size * place.frame.matrix2.y_axis.length());
        let text = parse_mtext(&text.replace("%%u", "").replace("%%U", ""), true).to_plain_text();
        self.drawing.labels.push(Label {
            text: text
                .lines()
                .take(2)
                .filter(|line| {
                    !line.trim_start().starts_with(|first: char| first.is_ascii_digit())
                        || text.lines().count() == 1
                })
                .collect::<Vec<_>>()
                .join(" "),
            at,
            size,
            own: None,
        });
    }

    fn insert(&mut self, insert: &Insert, layer: &str, place: Place) -> Result<(), Refusal> {
        if place.depth >= DEEPEST_NESTING {
            return Err(too_large(format!(
                "Its blocks are nested more than {DEEPEST_NESTING} deep, or one holds itself."
            )));
        }
        let (document, name) = (self.document, &insert.block_name);
        let base = document.block_records.get(name).map_or(Vec2::ZERO, |block| flat(block.base_point));
        let kind = vocabulary::item(name.split("--").next().unwrap_or(name))
            .or((vocabulary::part(layer) == Some(Part::Furniture)).then_some("box"))
            .filter(|_| {
                !place.is_forced
                    && vocabulary::part(name).is_none_or(|part| matches!(part, Part::Other | Part::Furniture))
            });
        let forced = match vocabulary::part(name).filter(|_| !place.is_forced) {
            Some(Part::Door) => Some("Door blocks"),
            Some(Part::Window) => Some("Window blocks"),
            _ => kind.map(|_| FURNITURE),
        };
        for (row, column) in (0..insert.row_count.max(1))
            .flat_map(|row| (0..insert.column_count.max(1)).map(move |column| (row, column)))
        {
            self.spend(1)?;
            let cell =
                Vec2::new(f64::from(column) * insert.column_spacing, f64::from(row) * insert.row_spacing);
            let frame = place.frame
                * seen(insert.normal)
                * DAffine2::from_angle_translation(insert.rotation, flat(insert.insert_point))
                * DAffine2::from_scale_angle_translation(
                    Vec2::new(insert.x_scale(), insert.y_scale()),
                    0.0,
                    cell,
                )
                * DAffine2::from_translation(-base);
            let inner = Place {
                frame,
                layer: forced.unwrap_or(layer),
                is_forced: place.is_forced || forced.is_some(),
                depth: place.depth + 1,
            };
            let before = self.drawing.layers.get(FURNITURE).map_or(0, |layer| layer.lines.len());
            document.entities_in_block(name).try_for_each(|entity| self.entity(entity, inner))?;
            if let Some(kind) = kind {
                let axes = Rect {
                    centre: frame.translation,
                    axis: frame.matrix2.x_axis.normalize_or(Vec2::X),
                    half: Vec2::ZERO,
                };
                let extent: Bounds = axes.extent_of(self.layer(FURNITURE).lines[before..].concat());
                let own = name
                    .split_once("--")
                    .map(|(_, rest)| rest.rsplit_once("--").map_or(rest, |(name, _)| name));
                let heights: Option<[f64; 2]> =
                    remembered(&insert.common).and_then(|(own, _)| serde_json::from_str(own).ok());
                self.drawing.blocks.extend((!extent.is_empty()).then(|| Thing {
                    name: own.unwrap_or_default().to_owned(),
                    kind,
                    rect: axes.part(extent),
                    elevation: heights.map(|[elevation, _]| elevation),
                    height: heights.map(|[_, height]| height),
                    is_oriented: own.is_some(),
                    is_mirrored: false,
                }));
            }
        }
        insert
            .attributes
            .iter()
            .filter(|tag| !tag.flags.invisible)
            .for_each(|tag| self.write(place, &tag.value, flat(tag.insertion_point), tag.height));
        Ok(())
    }

    fn entity(&mut self, entity: &EntityType, place: Place) -> Result<(), Refusal> {
        self.spend(1)?;
        let (common, frame) = (entity.common(), place.frame);
        let layer = if place.is_forced || common.layer == "0" { place.layer } else { &common.layer };
        if common.invisible
            || self.document.layers.get(layer).is_some_and(|layer| layer.flags.off || layer.flags.frozen)
        {
            self.account.drop("On layers that are switched off", layer);
            return Ok(());
        }
        let remembered = remembered(common);
        if let (EntityType::LwPolyline(_), Some((ceiling, caveats))) = (entity, remembered) {
            self.drawing.ceiling = ceiling.parse().ok();
            self.drawing.caveats = serde_json::from_str(caveats).unwrap_or_default();
        }
        if let (EntityType::Text(it), Some((kind, name))) = (entity, remembered) {
            let (at, own) =
                (frame.transform_point2(flat(it.insertion_point)), serde_json::from_str(kind).ok());
            self.drawing.labels.push(Label { text: name.clone(), at, size: 0.0, own });
            return Ok(());
        }
        let (normal, runs, width) = match entity {
            EntityType::Line(line) => {
                let ends = [line.start, line.end].map(flat);
                if let Some((own, name)) = remembered {
                    self.drawing.own.extend(
                        serde_json::from_str(own)
                            .ok()
                            .map(|own| (ends.map(|end| frame.transform_point2(end)), name.clone(), own)),
                    );
                }
                (Vector3::UNIT_Z, vec![(ends.to_vec(), None)], 0.0)
            }
            EntityType::Arc(it) => (
                it.normal,
                vec![(
                    arc(
                        flat(it.center),
                        round(it.radius),
                        it.start_angle,
                        sweep(it.start_angle, it.end_angle),
                    ),
                    Some(flat(it.center)),
                )],
                0.0,
            ),
            EntityType::Circle(it) => {
                (it.normal, vec![(arc(flat(it.center), round(it.radius), 0.0, TAU), None)], 0.0)
            }
            EntityType::Ellipse(it) => {
                let axes = [
                    flat(it.major_axis),
                    flat(it.major_axis).perp() * it.minor_axis_ratio * it.normal.z.signum(),
                ];
                (
                    Vector3::UNIT_Z,
                    vec![(
                        arc(
                            flat(it.center),
                            axes,
                            it.start_parameter,
                            sweep(it.start_parameter, it.end_parameter),
                        ),
                        Some(flat(it.center)),
                    )],
                    0.0,
                )
            }
            EntityType::LwPolyline(it) => {
                let corners = it
                    .vertices
                    .iter()
                    .map(|corner| (Vec2::new(corner.location.x, corner.location.y), corner.bulge));
                (
                    it.normal,
                    polyline(corners.collect(), it.is_closed),
                    it.vertices
                        .iter()
                        .map(|corner| corner.start_width.min(corner.end_width))
                        .fold(it.constant_width, f64::max),
                )
            }
            EntityType::Polyline2D(it) => (
                it.normal,
                polyline(
                    it.vertices.iter().map(|corner| (flat(corner.location), corner.bulge)).collect(),
                    it.flags.is_closed(),
                ),
                it.start_width,
            ),
            EntityType::Polyline(it) => (
                Vector3::UNIT_Z,
                polyline(
                    it.vertices.iter().map(|corner| (flat(corner.location), 0.0)).collect(),
                    it.flags.is_closed(),
                ),
                0.0,
            ),
            EntityType::Spline(it) => {
                let points = if it.fit_points.is_empty() { &it.control_points } else { &it.fit_points };
                (Vector3::UNIT_Z, vec![(points.iter().copied().map(flat).collect(), None)], 0.0)
            }
            EntityType::MLine(it) => {
                let side = |line: usize| {
                    let off = |corner: &acadrust::entities::MLineVertex| {
                        Some(
                            flat(corner.position)
                                + flat(corner.miter) * *corner.segments.get(line)?.parameters.first()?,
                        )
                    };
                    polyline(it.vertices.iter().filter_map(off).map(|at| (at, 0.0)).collect(), it.is_closed())
                };
                (
                    Vector3::UNIT_Z,
                    (0..it.vertices.first().map_or(0, |first| first.segments.len().min(16)))
                        .flat_map(side)
                        .collect(),
                    0.0,
                )
            }
            EntityType::Hatch(it) => {
                return self.fill(
                    layer,
                    frame * seen(it.normal),
                    it.paths.iter().map(|path| path.edges.iter().flat_map(boundary).collect()).collect(),
                );
            }
            EntityType::Solid(it) => {
                return self.fill(
                    layer,
                    frame * seen(it.normal),
                    vec![
                        [it.first_corner, it.second_corner, it.fourth_corner, it.third_corner]
                            .map(flat)
                            .to_vec(),
                    ],
                );
            }
            EntityType::Insert(insert) => return self.insert(insert, layer, place),
            other => {
                match other {
                    EntityType::Text(it) => self.write(
                        place,
                        &it.value,
                        flat(
                            it.alignment_point
                                .filter(|at| flat(*at) != Vec2::ZERO)
                                .unwrap_or(it.insertion_point),
                        ),
                        it.height,
                    ),
                    EntityType::MText(it) => {
                        self.write(place, &it.value, flat(it.insertion_point), it.height)
                    }
                    EntityType::Point(_)
                    | EntityType::Block(_)
                    | EntityType::BlockEnd(_)
                    | EntityType::AttributeDefinition(_)
                    | EntityType::Viewport(_) => {}
                    _ => self
                        .account
                        .drop("Not drawn", &other.as_entity().entity_type().to_lowercase().replace('_', " ")),
                }
                return Ok(());
            }
        };
        self.draw(layer, frame * seen(normal), runs, width)
    }

    fn fill(&mut self, layer: &str, frame: DAffine2, mut rings: Vec<Vec<Vec2>>) -> Result<(), Refusal> {
        self.spend(rings.iter().map(Vec::len).sum())?;
        rings.iter_mut().flatten().for_each(|corner| *corner = frame.transform_point2(*corner));
        self.layer(layer).fills.push(rings);
        Ok(())
    }
}

impl Drawing {
    pub fn read(bytes: &[u8], account: &mut Account) -> Result<Self, Refusal> {
        if !ends_hold(&bytes[bytes.len().saturating_sub(200)..], false, b"EOF") {
            return Err(cut_off("DXF", "its last line is missing"));
        }
        // The parser takes neither lines that are padded nor an old Mac's line ends.
        let end = if ends_hold(bytes, true, b"\n") { b'\n' } else { b'\r' };
        let lines =
            || bytes.split(|byte| *byte == end).map(<[u8]>::trim_ascii_end).collect::<Vec<_>>().join(&b'\n');
        let bytes = if bytes.starts_with(b"AutoCAD Binary") { bytes.to_vec() } else { lines() };
        let document = DxfReader::from_reader(std::io::Cursor::new(bytes))
            .and_then(DxfReader::read)
            .map_err(|error| cut_off("DXF", &error.to_string()))?;
        let drawing = Self { header_unit: document.header.insertion_units, ..Self::default() };
        let mut reader = Reader { document: &document, drawing, account, spent: 0 };
        let place = Place { frame: DAffine2::IDENTITY, layer: "0", is_forced: false, depth: 0 };
        document.model_space_entities().try_for_each(|entity| reader.entity(entity, place))?;
        Ok(reader.drawing)
    }
}
