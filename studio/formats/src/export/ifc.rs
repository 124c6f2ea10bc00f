//! The whole plan as IFC4 in millimetres: storeys, walls with their openings, spaces and furniture.

use crate::import::{Caveats, Own};
use leeway_plan::floor::Piece;
use leeway_plan::words::word;
use leeway_plan::{
    Aperture, Bounds, Climb, DoorStyle, Floor, Home, Id, Item, OpeningKind, Polygon, Rect, Vec2,
};
use std::collections::BTreeMap;

/// The number of a record.
#[derive(Clone, Copy)]
struct Ref(usize);

impl std::fmt::Display for Ref {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "#{}", self.0)
    }
}

fn list(members: &[Ref]) -> String {
    format!("({})", members.iter().map(Ref::to_string).collect::<Vec<_>>().join(","))
}

fn string(text: &str) -> String {
    let coded = |letter: char| match letter {
        '\'' | '\\' => format!("{letter}{letter}"),
        ' '..='~' => letter.to_string(),
        '\0'..='\u{ffff}' => format!("\\X2\\{:04X}\\X0\\", u32::from(letter)),
        _ => format!("\\X4\\{:08X}\\X0\\", u32::from(letter)),
    };
    format!("'{}'", text.chars().map(coded).collect::<String>())
}

const PLAN: Rect = Rect { centre: Vec2::ZERO, axis: Vec2::X, half: Vec2::ZERO };

struct Writer {
    records: Vec<String>,
    /// Makes its global ids unlike those of any other plan.
    seed: u128,
    up: Ref,
    context: Ref,
    /// The placement of the storey in hand.
    storey: Option<Ref>,
}

impl Writer {
    fn add(&mut self, class: &str, attributes: impl std::fmt::Display) -> Ref {
        let own = Ref(self.records.len() + 1);
        self.records.push(format!("{own}=IFC{class}({attributes});\n"));
        own
    }

    /// Anything with a global id and a name.
    fn root(&mut self, class: &str, name: &str, rest: impl std::fmt::Display) -> Ref {
        let id = ifc_lite_core::guid::deterministic(&format!("{} {}", self.seed, self.records.len()));
        self.add(
            class,
            format!("'{id}',$,{},$,{rest}", if name.is_empty() { "$".to_owned() } else { string(name) }),
        )
    }

    fn axes(&mut self, Rect { centre, axis, .. }: Rect, z: f64) -> Ref {
        let at = self.add("CARTESIANPOINT", format!("({:.3},{:.3},{z:.1})", centre.x, centre.y));
        let along = self.add("DIRECTION", format!("({:.9},{:.9},0.)", axis.x, axis.y));
        self.add("AXIS2PLACEMENT3D", format!("{at},{},{along}", self.up))
    }

    fn placement(&mut self, frame: Rect, z: f64) -> Ref {
        let axes = self.axes(frame, z);
        self.add(
            "LOCALPLACEMENT",
            format!("{},{axes}", self.storey.map_or("$".to_owned(), |storey| storey.to_string())),
        )
    }

    /// A product whose body is some outlines on the plan, raised between two heights.
    fn product(
        &mut self,
        class: &str,
        name: &str,
        (frame, shapes, [bottom, top]): (Rect, &[Polygon], [i32; 2]),
        rest: &str,
    ) -> Ref {
        let mut solids = Vec::new();
        for shape in shapes {
            let mut curve = |ring: &Vec<Vec2>| {
                let local = ring.iter().map(|corner| frame.local_from_plan(*corner));
                let corners: Vec<Ref> = local
                    .map(|at| self.add("CARTESIANPOINT", format!("({:.3},{:.3})", at.x, at.y)))
                    .collect();
                self.add("POLYLINE", list(&[&corners[..], &corners[..1]].concat()))
            };
            let profile = match &shape.rings.iter().map(&mut curve).collect::<Vec<_>>()[..] {
                [] => continue,
                [outer] => self.add("ARBITRARYCLOSEDPROFILEDEF", format!(".AREA.,$,{outer}")),
                [outer, islands @ ..] => {
                    self.add("ARBITRARYPROFILEDEFWITHVOIDS", format!(".AREA.,$,{outer},{}", list(islands)))
                }
            };
            let axes = self.axes(PLAN, 0.0);
            solids.push(
                self.add("EXTRUDEDAREASOLID", format!("{profile},{axes},{},{}.", self.up, top - bottom)),
            );
        }
        let body = self
            .add("SHAPEREPRESENTATION", format!("{},'Body','SweptSolid',{}", self.context, list(&solids)));
        let (shape, placement) = (
            self.add("PRODUCTDEFINITIONSHAPE", format!("$,$,({body})")),
            self.placement(frame, bottom.into()),
        );
        self.root(class, name, format!("$,{placement},{shape},{rest}"))
    }

    /// What IFC has no place for, so that Leeway reads its own file back as it was.
    fn remember(&mut self, product: Ref, properties: &[(&str, String)]) {
        let values: Vec<Ref> = properties
            .iter()
            .map(|(name, value)| {
                self.add("PROPERTYSINGLEVALUE", format!("'{name}',$,IFCTEXT({}),$", string(value)))
            })
            .collect();
        let set = self.root("PROPERTYSET", "Leeway", list(&values));
        self.root("RELDEFINESBYPROPERTIES", "Leeway", format!("({product}),{set}"));
    }

    /// The door or the window, if it is one.
    fn opening(&mut self, way: &Aperture, walls: &BTreeMap<Id, Ref>) -> Option<Ref> {
        let (opening, frame) = (&way.opening, Rect { axis: -way.opens().perp(), ..way.rect });
        let (heights, own) = (
            [opening.sill, opening.sill + opening.height],
            serde_json::json!(Own::of(way, frame.axis)).to_string(),
        );
        let slab = |depth: f64| {
            [Polygon { rings: vec![Rect { half: frame.half.with_y(depth), ..frame }.corners().to_vec()] }]
        };
        let mut holes = Vec::new();
        for wall in way.walls.iter().filter_map(|wall| walls.get(wall)) {
            holes.push(self.product(
                "OPENINGELEMENT",
                &opening.name,
                (frame, &slab(frame.half.y + 10.0), heights),
                "$,.OPENING.",
            ));
            self.root("RELVOIDSELEMENT", "", format!("{wall},{}", holes[holes.len() - 1]));
        }
        let (hole, layers) = holes.split_first()?;
        layers.iter().for_each(|layer| self.remember(*layer, &[("Layer", way.id.to_string())]));
        let hand = if way.to_latch().dot(frame.axis) > 0.0 { "LEFT" } else { "RIGHT" };
        let operation = match opening.style {
            DoorStyle::Hinged | DoorStyle::OffsetHinges => format!("SINGLE_SWING_{hand}"),
            DoorStyle::Double => "DOUBLE_DOOR_SINGLE_SWING".to_owned(),
            DoorStyle::Sliding | DoorStyle::Pocket => format!("SLIDING_TO_{hand}"),
            DoorStyle::Folding => format!("FOLDING_TO_{hand}"),
        };
        let (class, how) = match opening.kind {
            OpeningKind::Door => ("DOOR", &*operation),
            OpeningKind::Window => ("WINDOW", "SINGLE_PANEL"),
            OpeningKind::Archway => {
                self.remember(*hole, &[("Opening", own)]);
                return None;
            }
        };
        let filling = self.product(
            class,
            &opening.name,
            (frame, &slab(20.0), heights),
            &format!("$,{}.,{}.,.{class}.,.{how}.,$", opening.height, opening.width),
        );
        self.root("RELFILLSELEMENT", "", format!("{hole},{filling}"));
        self.remember(filling, &[("Opening", own)]);
        Some(filling)
    }

    fn item(&mut self, item: &Item) -> Ref {
        let class = match (item.climb(), &*item.kind) {
            (Some(Climb::Lift), _) => "TRANSPORTELEMENT",
            (Some(climb), _) => {
                if climb.is_ramp() {
                    "RAMP"
                } else {
                    "STAIR"
                }
            }
            (
                _,
                "toilet" | "basin" | "vanity" | "bath" | "shower" | "level_shower" | "bidet" | "kitchen_sink",
            ) => "SANITARYTERMINAL",
            (_, "column") => "COLUMN",
            _ => "FURNITURE",
        };
        let shapes = leeway_plan::Polygon::covering(item.footprint());
        let product = self.product(
            class,
            &item.name,
            (item.rect(), &shapes, [item.elevation, item.top()]),
            "$,.NOTDEFINED.",
        );
        let properties = [("Kind", item.model().kind.clone()), ("Mirrored", "true".to_owned())];
        self.remember(product, &properties[..1 + usize::from(item.mirrored)]);
        product
    }

    fn level(&mut self, home: &Home, floor: &Floor, within: Ref) -> Ref {
        let (plan, name) = (home.plan(), |id: Id| home.name(id).unwrap_or_default());
        self.storey = Some(within);
        let placement = self.placement(PLAN, plan.elevation(floor.level).into());
        let storey = self.root(
            "BUILDINGSTOREY",
            name(floor.level),
            format!("$,{placement},$,$,.ELEMENT.,{}.", plan.elevation(floor.level)),
        );
        self.storey = Some(placement);
        let mut pieces: BTreeMap<Id, Vec<Piece>> = BTreeMap::new();
        Floor::uncut(plan, floor.level)
            .into_iter()
            .for_each(|piece| pieces.entry(piece.wall).or_default().push(piece));
        let mut wall = |(id, pieces): (Id, Vec<Piece>)| {
            let shapes = Polygon::combine(pieces.iter().map(|piece| &piece.outline.0[..]), []);
            let frame =
                plan.get::<leeway_plan::Wall>(id).map_or(Bounds::at(Vec2::ZERO).rect(), |wall| wall.rect());
            (id, self.product("WALL", name(id), (frame, &shapes, [0, pieces[0].top]), "$,.STANDARD."))
        };
        let walls: BTreeMap<Id, Ref> = pieces.into_iter().map(&mut wall).collect();
        let mut elements: Vec<Ref> = walls.values().copied().collect();
        elements
            .extend(floor.apertures.iter().filter_map(|way| self.opening(way, &walls)).collect::<Vec<_>>());
        elements
            .extend(plan.on_level::<Item>(floor.level).map(|(_, item)| self.item(item)).collect::<Vec<_>>());
        let mut spaces = Vec::new();
        for room in floor.rooms.iter().filter(|room| room.counts) {
            let shape = std::slice::from_ref(&room.shape);
            let space = self.product(
                "SPACE",
                &room.id.to_string(),
                (PLAN, shape, [0, plan.ceiling(floor.level)]),
                &format!("{},.ELEMENT.,.SPACE.,$", string(&room.name)),
            );
            room.kind.into_iter().for_each(|kind| self.remember(space, &[("Kind", word(kind))]));
            spaces.push(space);
            elements.push(self.product("SLAB", &room.name, (PLAN, shape, [-100, 0]), "$,.FLOOR."));
        }
        if !spaces.is_empty() {
            self.root("RELAGGREGATES", "", format!("{storey},{}", list(&spaces)));
        }
        if !elements.is_empty() {
            self.root("RELCONTAINEDINSPATIALSTRUCTURE", "", format!("{},{storey}", list(&elements)));
        }
        storey
    }
}

pub fn write(home: &Home, now: u64) -> String {
    let seed = ifc_lite_core::guid::hash128(&leeway_plan::file::write(home.plan(), 0, 0));
    let mut writer = Writer { records: Vec::new(), seed, up: Ref(1), context: Ref(0), storey: None };
    writer.add("DIRECTION", "(0.,0.,1.)");
    let world = writer.axes(PLAN, 0.0);
    let model = writer.add("GEOMETRICREPRESENTATIONCONTEXT", format!("$,'Model',3,0.001,{world},$"));
    writer.context = writer
        .add("GEOMETRICREPRESENTATIONSUBCONTEXT", format!("'Body','Model',*,*,*,*,{model},$,.MODEL_VIEW.,$"));
    let units =
        [".LENGTHUNIT.,.MILLI.,.METRE.", ".AREAUNIT.,$,.SQUARE_METRE.", ".PLANEANGLEUNIT.,$,.RADIAN."]
            .map(|unit| writer.add("SIUNIT", format!("*,{unit}")));
    let units = writer.add("UNITASSIGNMENT", list(&units));
    let project = writer.root("PROJECT", "Floor plan", format!("$,$,$,({model}),{units}"));
    let origin = writer.placement(PLAN, 0.0);
    let building = writer.root("BUILDING", "Building", format!("$,{origin},$,$,.ELEMENT.,$,$,$"));
    writer.remember(building, &[("Caveats", serde_json::json!(Caveats::of(home.plan())).to_string())]);
    let storeys: Vec<Ref> = home
        .plan()
        .levels()
        .into_iter()
        .map(|level| writer.level(home, &home.floor_of(level), origin))
        .collect();
    writer.root("RELAGGREGATES", "", format!("{project},({building})"));
    writer.root("RELAGGREGATES", "", format!("{building},{}", list(&storeys)));
    format!(
        "ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION(('ViewDefinition [DesignTransferView]'),'2;1');\nFILE_NAME('','{}',(''),(''),'Leeway','Leeway','');\nFILE_SCHEMA(('IFC4'));\nENDSEC;\nDATA;\n{}ENDSEC;\nEND-ISO-10303-21;\n",
        leeway_plan::words::instant(now),
        writer.records.concat()
    )
}
