//! Sweet Home 3D: a zip with `Home.xml` in it, in centimetres and with y running down.

use super::sketch::{Hole, Masonry, Sketch, Space, Storey, Thing};
use super::vocabulary::{self, Door, Part};
use super::{Account, DEEPEST_NESTING, MOST_RECORDS, cut_off, too_large};
use leeway_plan::geometry::signed_area;
use leeway_plan::{Bounds, DoorStyle, OpeningKind, Polygon, Rect, Refusal, Source, Vec2};
use quick_xml::events::{BytesStart, Event};
use std::collections::HashMap;
use std::io::{Cursor, Read};

const LARGEST_XML: u64 = 50_000_000;
const KEPT: [&str; 9] = [
    "home",
    "level",
    "wall",
    "room",
    "doorOrWindow",
    "pieceOfFurniture",
    "light",
    "shelfUnit",
    "furnitureGroup",
];

/// An element, with its points or sashes.
#[derive(Default)]
struct Element {
    tag: String,
    attributes: HashMap<String, String>,
    parts: Vec<Element>,
}

impl Element {
    fn text(&self, name: &str) -> &str {
        self.attributes.get(name).map_or("", String::as_str)
    }

    fn number(&self, name: &str) -> Option<f64> {
        self.text(name).parse().ok().filter(|number: &f64| number.abs() < 1e5)
    }

    fn length(&self, name: &str) -> Option<f64> {
        self.number(name).map(|centimetres| centimetres * 10.0)
    }

    fn point(&self, x: &str, y: &str) -> Option<Vec2> {
        Some(Vec2::new(self.length(x)?, -self.length(y)?))
    }

    /// A tilted piece also gives the size of what it covers.
    fn size(&self, name: &str) -> Option<f64> {
        self.length(&format!("{name}InPlan")).or(self.length(name))
    }

    fn rect(&self) -> Option<Rect> {
        let half = Vec2::new(self.size("width")?, self.size("depth")?) / 2.0;
        Some(Rect {
            centre: self.point("x", "y")?,
            axis: Vec2::from_angle(-self.number("angle").unwrap_or(0.0)),
            half,
        })
    }

    /// Its name is in its author's language, and its catalogue's in English.
    fn called(&self) -> String {
        let id = self.text("catalogId").rsplit('#').next().unwrap_or_default();
        let spaced =
            id.chars().flat_map(|letter| letter.is_uppercase().then_some(' ').into_iter().chain([letter]));
        format!("{} {}", self.text("name"), spaced.collect::<String>())
    }
}

fn xml(bytes: &[u8]) -> Result<Vec<u8>, Refusal> {
    let damaged = |error: &dyn std::error::Error| cut_off("Sweet Home 3D", &error.to_string());
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    if zip.index_for_name("Home.xml").is_none() {
        return Err(match zip.index_for_name("Home") {
            Some(_) => Refusal::invalid(
                "This Sweet Home 3D file is from before version 5.3, and has no Home.xml.",
                "Open it in a current Sweet Home 3D, save it again, and open the new copy.",
            ),
            None => Refusal::invalid(
                "This is a zip archive, and not a Sweet Home 3D file.",
                "Unpack it, and open the plan that is inside.",
            ),
        });
    }
    let (home, mut xml) = (zip.by_name("Home.xml").map_err(|error| damaged(&error))?, Vec::new());
    let stated = home.size();
    home.take(if stated > LARGEST_XML { 0 } else { LARGEST_XML + 1 })
        .read_to_end(&mut xml)
        .map_err(|error| damaged(&error))?;
    if stated.max(xml.len() as u64) > LARGEST_XML {
        return Err(too_large("Its Home.xml unpacks to more than 50 MB."));
    }
    Ok(xml)
}

/// Every element that matters, in one list. A piece in a group is on the group's level, and hidden with it.
fn elements(xml: &[u8]) -> Result<Vec<Element>, Refusal> {
    let damaged = |error: &dyn std::error::Error| cut_off("Sweet Home 3D", &error.to_string());
    let text = encoding_rs::UTF_8.decode(xml).0;
    let (mut reader, mut open, mut found) =
        (quick_xml::Reader::from_str(&text), Vec::<Element>::new(), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    let element = |start: &BytesStart| {
        let pair = |each: quick_xml::events::attributes::Attribute| {
            Some((
                each.key.0.to_owned(),
                each.normalized_value(quick_xml::XmlVersion::Implicit1_0).ok()?.into_owned(),
            ))
        };
        let attributes = start.attributes().with_checks(false).flatten().take(100).filter_map(pair).collect();
        Element { tag: start.name().0.to_owned(), attributes, parts: Vec::new() }
    };
    let mut parts = 0;
    while parts <= MOST_RECORDS {
        match reader.read_event().map_err(|error| damaged(&error))? {
            Event::Start(_) if open.len() >= DEEPEST_NESTING => {
                return Err(too_large(format!("Its groups are nested more than {DEEPEST_NESTING} deep.")));
            }
            Event::Start(start) => {
                parts += 1;
                let mut element = element(&start);
                for name in ["level", "visible"] {
                    let inherited = open.last().and_then(|group| group.attributes.get_key_value(name));
                    element.attributes.extend(inherited.map(|(name, value)| (name.clone(), value.clone())));
                }
                open.push(element);
            }
            Event::End(_) => match (open.pop(), open.last_mut()) {
                (Some(element), _) if KEPT.contains(&&*element.tag) => found.push(element),
                (Some(element), Some(parent)) if ["point", "sash"].contains(&&*element.tag) => {
                    parent.parts.push(element)
                }
                _ => {}
            },
            Event::Eof if open.is_empty() => return Ok(found),
            Event::Eof => return Err(cut_off("Sweet Home 3D", "Home.xml ends too early")),
            _ => {}
        }
    }
    Err(too_large("Its Home.xml has more than 5 million parts."))
}

fn wall(element: &Element) -> Option<Masonry> {
    let rect = Rect::along(
        element.point("xStart", "yStart")?,
        element.point("xEnd", "yEnd")?,
        element.length("thickness")?,
    );
    let height =
        element.length("height").map(|start| start.max(element.length("heightAtEnd").unwrap_or(0.0)));
    Some(Masonry {
        rect,
        height,
        bulge: rect.half.x * (element.number("arcExtent").unwrap_or(0.0) / 4.0).tan(),
    })
}

fn space(element: &Element) -> Option<Space> {
    let mut ring: Vec<Vec2> = element.parts.iter().filter_map(|corner| corner.point("x", "y")).collect();
    if signed_area(&ring) < 0.0 {
        ring.reverse();
    }
    let outlines = (ring.len() > 2).then(|| Polygon::combine([&ring[..]], []))?;
    Some(Space {
        floor: 0.0,
        name: element.text("name").to_owned(),
        kind: None,
        shape: outlines.into_iter().max_by(|a, b| a.area().total_cmp(&b.area()))?,
    })
}

fn holes(element: &Element) -> Option<Vec<Hole>> {
    let (whole, name) = (element.rect()?, element.called());
    let hand = if element.text("modelMirrored") == "true" { -1.0 } else { 1.0 };
    // Shares count from its back left corner.
    let local = |x: f64, y: f64| Vec2::new((2.0 * x - 1.0) * hand, 1.0 - 2.0 * y) * whole.half;
    let share = |name: &str, usual: f64| element.number(name).unwrap_or(usual);
    let (left, back) = (share("wallLeft", 0.0), share("wallDistance", 0.0));
    let rect = whole.part(Bounds::of([
        local(left, back),
        local(left + share("wallWidth", 1.0), back + share("wallThickness", 1.0)),
    ]));
    let (sill, height, sort) =
        (element.length("elevation").unwrap_or(0.0), element.length("height")?, vocabulary::door(&name));
    let is_fixed = element.parts.is_empty() && sort.is_none() && vocabulary::part(&name) != Some(Part::Door);
    let is_window = sill > 350.0
        || is_fixed
        || (vocabulary::part(&name) == Some(Part::Window)
            && !matches!(sort, Some(Door::French | Door::Sliding)));
    let (kind, style) = match (sort, element.parts.len()) {
        _ if is_window => (OpeningKind::Window, DoorStyle::Hinged),
        (Some(Door::Archway | Door::Garage), 0) => (OpeningKind::Archway, DoorStyle::Hinged),
        (Some(Door::Sliding), _) => (OpeningKind::Door, DoorStyle::Sliding),
        (Some(Door::Folding), _) => (OpeningKind::Door, DoorStyle::Folding),
        (_, leaves) => (OpeningKind::Door, if leaves > 1 { DoorStyle::Double } else { DoorStyle::Hinged }),
    };
    let sash = element.parts.first();
    let hinge = sash
        .and_then(|sash| Some(whole.plan_from_local(local(sash.number("xAxis")?, sash.number("yAxis")?))));
    let opens = sash.and_then(|sash| {
        Some(whole.axis.perp() * sash.number("startAngle")?.midpoint(sash.number("endAngle")?).sin())
    });
    let leaf = |sash: &Element| {
        let (hinge, length) = (local(sash.number("xAxis")?, 0.5), 2.0 * whole.half.x * sash.number("width")?);
        Some([hinge, hinge - Vec2::X * length * hinge.x.signum()].map(|end| whole.plan_from_local(end)))
    };
    let leaves = rect.extent_of(element.parts.iter().filter_map(leaf).flatten());
    let hole =
        Hole { rect, name, kind, style, height: Some(height), sill: Some(sill), opens, hinge, own: None };
    Some(if kind == OpeningKind::Door && !style.slides() && !leaves.is_empty() {
        hole.with_leaves([leaves.min.x, leaves.max.x])
    } else {
        vec![hole]
    })
}

fn thing(element: &Element) -> Option<Thing> {
    let named = vocabulary::item(element.text("name")).or_else(|| vocabulary::item(&element.called()));
    Some(Thing {
        name: element.text("name").to_owned(),
        kind: if element.attributes.contains_key("staircaseCutOutShape") {
            "stairs"
        } else {
            named.unwrap_or("box")
        },
        rect: element.rect()?,
        height: element.size("height"),
        elevation: element.length("elevation").or(Some(0.0)),
        is_oriented: true,
        is_mirrored: element.text("modelMirrored") == "true",
    })
}

pub fn read(bytes: &[u8], account: &mut Account) -> Result<Sketch, Refusal> {
    let (elements, mut storeys, mut levels) = (elements(&xml(bytes)?)?, Vec::<Storey>::new(), HashMap::new());
    for level in elements.iter().filter(|element| element.tag == "level").take(1000) {
        // Levels at one height are layers of one storey.
        let elevation = level.length("elevation").unwrap_or(0.0).round();
        let known = storeys.iter().position(|storey| storey.elevation == elevation);
        levels.insert(level.text("id"), known.unwrap_or(storeys.len()));
        storeys.extend(known.is_none().then(|| Storey {
            name: level.text("name").to_owned(),
            elevation,
            height: level.length("height"),
            ..Storey::default()
        }));
    }
    let height = elements.last().and_then(|home| home.length("wallHeight"));
    storeys.extend(storeys.is_empty().then(|| Storey { height, ..Storey::default() }));
    for element in &elements {
        let (storey, name) =
            (&mut storeys[levels.get(element.text("level")).copied().unwrap_or(0)], element.text("name"));
        let taken = match &*element.tag {
            "home" | "level" | "furnitureGroup" => continue,
            _ if element.text("visible") == "false" => Err("Hidden in the file"),
            "light" if element.text("catalogId").contains("ightSource") => Err("Light sources"),
            "wall" => Ok(wall(element).map(|wall| storey.walls.push(wall))),
            "room" => Ok(space(element).map(|space| storey.spaces.push(space))),
            "doorOrWindow" => Ok(holes(element).map(|holes| storey.holes.extend(holes))),
            _ => Ok(thing(element).map(|thing| storey.things.push(thing))),
        };
        if let Err(why) = taken.and_then(|taken| taken.ok_or("Without a size or a place")) {
            account.drop(why, if name.is_empty() { &element.tag } else { name });
        }
    }
    account.guessed.push(
        "Rooms and furniture get their kinds from their names. Each piece is the box round its model."
            .to_owned(),
    );
    account.left_out.push("Colours, textures, labels, dimension lines and sloping ceilings.".to_owned());
    Sketch::new(storeys, Source::Imported).or_refused("Sweet Home 3D")
}
