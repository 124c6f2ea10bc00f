//! IFC 2x3 and 4. Everything is placed by its geometry, since what a file says about storeys and sizes is often wrong.

mod model;
mod solid;

use super::sketch::{Hole, Masonry, Sketch, Space, Storey, Thing, median};
use super::vocabulary::{self, Door};
use super::{Account, Own, boxes};
use crate::Progress;
use leeway_plan::geometry::Index;
use leeway_plan::{Bounds, DoorStyle, OpeningKind, Polygon, Rect, Refusal, Vec2};
use model::{Model, Product, Sort};
use solid::Solid;

/// A wall belongs to each storey on which it stands between these heights.
const IN_THE_WAY: [f64; 2] = [150.0, 1900.0];

const TALLEST_RAILING: f64 = 2000.0;

struct Element {
    product: Product,
    solid: Solid,
}

/// The part of an empty opening that lies in its wall. It may be drawn metres deep, to be sure of cutting through.
fn in_its_wall(model: &mut Model, id: u32, whole: Rect) -> Option<Rect> {
    let wall = model.host_of(id)?.footprint();
    let left: Vec<Polygon> = wall.iter().flat_map(|part| boxes::less(part, &[whole.corners()])).collect();
    let [wall, left] =
        [&wall, &left].map(|parts| parts.iter().flat_map(|part| part.rings.iter().map(Vec::as_slice)));
    let cut = Polygon::combine(wall, left).into_iter().max_by(|a, b| a.area().total_cmp(&b.area()))?;
    Some(boxes::lengthways(cut.frame()))
}

/// Whether wall is left standing behind an empty opening.
fn is_a_niche(void: &Solid, cut: &Rect, elements: &[Element], footprints: &[Vec<Polygon>]) -> bool {
    let (whole, height) = (void.rect(), void.z[0].midpoint(void.z[1]));
    let walls = || {
        elements
            .iter()
            .zip(footprints)
            .filter(|(wall, _)| wall.solid.z[0] < height && height < wall.solid.z[1])
            .flat_map(|(_, parts)| parts)
    };
    let behind = [-1.0, 1.0].map(|side| cut.plan_from_local(Vec2::Y * side * (cut.half.y + 4.0)));
    behind.iter().any(|at| whole.distance(*at) > 0.0 && walls().any(|wall| wall.contains(*at)))
}

fn hole(model: &mut Model, Element { product, solid }: &Element) -> Hole {
    let frame = model.frame(product.id);
    let cut = model.opening_of(product.id);
    let (shape, own) = (
        cut.as_ref().unwrap_or(solid),
        model.property(product.id, "Opening").and_then(|text| serde_json::from_str::<Own>(&text).ok()),
    );
    let stated = model.overall_width(product.id);
    // The file's own width tells which way the opening runs, where it is about one side of the shape.
    let fits = |rect: &Rect| stated.is_some_and(|width| (width - 2.0 * rect.half.x).abs() < 0.25 * width);
    let tight = boxes::lengthways(shape.rect());
    let mut rect = frame
        .map(|(axis, _)| shape.rect_along(axis))
        .filter(|rect| {
            (fits(rect) || own.is_some()) && rect.half.element_product() < 1.1 * tight.half.element_product()
        })
        .unwrap_or(tight);
    if let Some(own) = own {
        return Hole::own(rect, &product.name, own);
    }
    if product.sort == Sort::Void {
        rect = in_its_wall(model, product.id, rect).unwrap_or(rect);
    }
    let is_placed = frame.is_some_and(|(axis, _)| axis.dot(rect.axis).abs() > 0.99) && cut.is_some();
    rect.half.x = rect.half.x.min(stated.filter(|_| fits(&rect)).map_or(f64::MAX, |width| width / 2.0));
    let (operation, called) = (model.operation(product.id), vocabulary::door(&product.name));
    let style = match called {
        _ if operation.contains("SLIDING") => DoorStyle::Sliding,
        _ if operation.contains("FOLDING") => DoorStyle::Folding,
        _ if operation.starts_with("DOUBLE_DOOR") => DoorStyle::Double,
        Some(Door::Sliding) => DoorStyle::Sliding,
        Some(Door::Folding) => DoorStyle::Folding,
        _ => DoorStyle::Hinged,
    };
    let kind = match product.sort {
        Sort::Window => OpeningKind::Window,
        Sort::Door => OpeningKind::Door,
        _ if shape.z[1] - shape.z[0] < 1500.0 => OpeningKind::Window,
        _ => OpeningKind::Archway,
    };
    // A leaf opens towards its own y, and left and right are as seen looking that way.
    let frame = frame.filter(|_| is_placed);
    let hand = [("LEFT", -1.0), ("RIGHT", 1.0)].into_iter().find(|(side, _)| operation.ends_with(side));
    let hinge = frame.zip(hand).map(|((axis, _), (_, way))| rect.centre + axis * way);
    let (name, height, sill) = (product.name.clone(), Some(shape.z[1] - shape.z[0]), Some(shape.z[0]));
    Hole { rect, name, kind, style, height, sill, opens: frame.map(|(_, opens)| opens), hinge, own: None }
}

fn thing(model: &mut Model, Element { product, solid }: &Element, floor: f64) -> Thing {
    let own = model.property(product.id, "Kind").and_then(|kind| vocabulary::item(&kind));
    let (placed, tight) = (model.frame(product.id).map(|(axis, _)| solid.rect_along(axis)), solid.rect());
    let rect = placed
        .filter(|rect| own.is_some() || rect.half.element_product() < 1.1 * tight.half.element_product())
        .unwrap_or(tight);
    let kind = own.unwrap_or_else(|| match product.sort {
        Sort::Thing(Some(kind)) => kind,
        _ => vocabulary::item(&format!("{} {}", product.name, product.subtype)).unwrap_or("box"),
    });
    let climbs = own.is_none() && ["stairs", "ramp"].contains(&kind);
    Thing {
        // Revit writes "family:type:number".
        name: product.name.split(':').next().unwrap_or_default().trim_start_matches("M_").to_owned(),
        kind,
        rect: if climbs { solid.rect_along(-solid.uphill(&rect).perp()) } else { rect },
        height: Some(solid.z[1] - solid.z[0]),
        elevation: Some(solid.z[0] - floor),
        is_oriented: climbs || own.is_some(),
        is_mirrored: model.property(product.id, "Mirrored").is_some(),
    }
}

fn walls(elements: &[Element], footprints: &[Vec<Polygon>], floor: f64) -> Vec<Masonry> {
    let stands = |(element, _): &(&Element, &Vec<Polygon>)| {
        element.solid.z[1] > floor + IN_THE_WAY[0] && element.solid.z[0] < floor + IN_THE_WAY[1]
    };
    let standing: Vec<(f64, &Polygon)> = elements
        .iter()
        .zip(footprints)
        .filter(stands)
        .flat_map(|(element, parts)| parts.iter().map(move |part| (element.solid.z[1] - floor, part)))
        .collect();
    let index = Index::new(standing.iter().map(|(_, part)| part.bounds()));
    let wall = |rect: Rect| {
        let there = index
            .pick(&standing, Bounds::at(rect.centre).grown(20.0))
            .filter(|(_, part)| part.depth(rect.centre) > -20.0);
        Masonry { rect, height: there.map(|(top, _)| *top).reduce(f64::max), bulge: 0.0 }
    };
    boxes::walls(&boxes::union(standing.iter().map(|(_, part)| *part), &[]), 2.0)
        .into_iter()
        .map(wall)
        .collect()
}

/// The storeys that are lived on, from the lowest up. One that has only foundations or a roof is none.
fn storeys(model: &mut Model, elements: &[Element], account: &mut Account) -> Vec<Storey> {
    let mut storeys: Vec<Storey> = model
        .storeys()
        .into_iter()
        .map(|(name, elevation)| Storey { name, elevation, ..Storey::default() })
        .collect();
    storeys.sort_by(|a, b| a.elevation.total_cmp(&b.elevation));
    storeys.dedup_by(|upper, lower| upper.elevation - lower.elevation < 100.0);
    let bottoms = |sorts: &'static [Sort]| {
        elements
            .iter()
            .filter(move |element| sorts.contains(&element.product.sort))
            .map(|element| element.solid.z[0])
    };
    let used: Vec<usize> =
        bottoms(&[Sort::Space, Sort::Door, Sort::Window]).map(|z| storey_at(&storeys, z)).collect();
    let mut position = 0..;
    storeys.retain(|storey| {
        let is_used = position.next().is_some_and(|position| used.is_empty() || used.contains(&position));
        if !is_used {
            account.drop("Storeys with no room, door or window", &storey.name);
        }
        is_used
    });
    if storeys.is_empty() {
        account.guessed.push(
            "The file has no storeys, so it is read as one, at the foot of its doors and walls.".to_owned(),
        );
        storeys.push(Storey {
            elevation: median(bottoms(&[Sort::Door])).or(median(bottoms(&[Sort::Wall]))).unwrap_or(0.0),
            ..Storey::default()
        });
    }
    storeys
}

fn storey_at(storeys: &[Storey], z: f64) -> usize {
    storeys.iter().rposition(|storey| storey.elevation <= z + 400.0).unwrap_or(0)
}

pub fn read(bytes: &[u8], account: &mut Account, progress: Progress) -> Result<Sketch, Refusal> {
    // The standard allows only ASCII, but programs write UTF-8 or Windows' Western letters all the same.
    let text =
        std::str::from_utf8(bytes).map_or_else(|_| encoding_rs::WINDOWS_1252.decode(bytes).0, Into::into);
    let (mut model, products) = Model::open(text.as_bytes(), account)?;
    let (count, mut elements) = (products.len() as f64, Vec::new());
    for (done, product) in products.into_iter().enumerate() {
        match model.solid(product.id) {
            _ if product.sort == Sort::Space && product.name.eq_ignore_ascii_case("roof") => {
                account.drop("Spaces that are no room", &product.name)
            }
            Some(solid) if product.sort == Sort::Window && solid.lies_flat() => {
                account.drop("Rooflights", &product.name)
            }
            Some(solid) => elements.push(Element { product, solid }),
            None => {
                account.lose("With no shape that can be read, so look for what is missing", &product.name)
            }
        }
        if done % 64 == 0 {
            progress(0.8 * done as f64 / count);
        }
    }
    let mut storeys = storeys(&mut model, &elements, account);
    let footprints: Vec<Vec<Polygon>> = elements
        .iter()
        .map(
            |element| if element.product.sort == Sort::Wall { element.solid.footprint() } else { Vec::new() },
        )
        .collect();
    // An empty opening comes last, since a door may stand in it that the file does not tie to it.
    let (voids, others): (Vec<&Element>, Vec<_>) =
        elements.iter().partition(|element| element.product.sort == Sort::Void);
    let mut heights = vec![Vec::new(); storeys.len()];
    for element in others.into_iter().chain(voids) {
        let (Element { product, solid }, position) = (element, storey_at(&storeys, element.solid.z[0]));
        let storey = &mut storeys[position];
        let is_overhead = solid.z[0] > storey.elevation + 2400.0;
        match product.sort {
            Sort::Wall => {}
            Sort::Void if model.property(product.id, "Layer").is_some() => {}
            _ if is_overhead || solid.z[1] < storey.elevation => {
                account.drop("Above the ceiling or below the floor", &product.name)
            }
            Sort::Space => {
                heights[position].push(solid.z[1] - solid.z[0]);
                let kind = model
                    .property(product.id, "Kind")
                    .and_then(|kind| serde_json::from_value(kind.into()).ok());
                let shape = solid.footprint().into_iter().max_by(|a, b| a.area().total_cmp(&b.area()));
                let floor = solid.z[0] - storey.elevation;
                storey.spaces.extend(shape.map(|shape| Space {
                    name: product.name.clone(),
                    kind,
                    shape,
                    floor,
                }));
            }
            Sort::Door | Sort::Window | Sort::Void => {
                let hole = hole(&mut model, element);
                let sill =
                    hole.sill.map(|sill| if hole.own.is_some() { sill } else { sill - storey.elevation });
                let kind = if hole.kind == OpeningKind::Archway && sill > Some(350.0) {
                    OpeningKind::Window
                } else {
                    hole.kind
                };
                let (hole, operation) = (Hole { sill, kind, ..hole }, model.operation(product.id));
                let (core, half) =
                    (Rect { half: hole.rect.half * Vec2::new(0.8, 1.0), ..hole.rect }, hole.rect.half);
                match product.sort {
                    _ if hole.own.is_some() => storey.holes.push(hole),
                    Sort::Void if storey.holes.iter().any(|other| other.rect.touches(&core)) => {}
                    Sort::Void if is_a_niche(solid, &hole.rect, &elements, &footprints) => {
                        account.drop("Niches, which do not go through their wall", &product.name)
                    }
                    Sort::Door if operation.contains("REVOLVING") => {
                        account.drop("Revolving doors, which are taken as windows", &product.name);
                        storey.holes.push(Hole { kind: OpeningKind::Window, ..hole });
                    }
                    Sort::Door if operation.contains("FIXED") => {
                        account.drop("Half the width of doors with a fixed panel", &product.name);
                        let is_hung_ahead =
                            hole.hinge.is_some_and(|hinge| hole.rect.local_from_plan(hinge).x > 0.0);
                        storey.holes.extend(hole.with_leaves(if is_hung_ahead {
                            [0.0, half.x]
                        } else {
                            [-half.x, 0.0]
                        }));
                    }
                    _ => storey.holes.push(hole),
                }
            }
            Sort::Railing if solid.z[1] - solid.z[0] > TALLEST_RAILING => {
                account.drop("Railings that climb with a stair", &product.name)
            }
            Sort::Railing => {
                let bars = boxes::walls(&solid.footprint(), 10.0)
                    .into_iter()
                    .filter(|bar| bar.half.x > 150.0)
                    .take(40);
                let railing = Thing {
                    name: "Railing".to_owned(),
                    kind: "box",
                    is_oriented: true,
                    ..thing(&mut model, element, storey.elevation)
                };
                storey.things.extend(bars.map(|rect| Thing {
                    rect: Rect { half: rect.half.max(Vec2::splat(10.0)), ..rect },
                    ..railing.clone()
                }));
            }
            Sort::Thing(_) => storey.things.push(thing(&mut model, element, storey.elevation)),
        }
    }
    for (storey, heights) in storeys.iter_mut().zip(heights) {
        storey.walls = walls(&elements, &footprints, storey.elevation);
        storey.height = median(heights).or(median(storey.walls.iter().filter_map(|wall| wall.height)));
        let ceiling = storey.height.unwrap_or(f64::MAX);
        storey.walls.iter_mut().for_each(|wall| wall.height = wall.height.map(|height| height.min(ceiling)));
    }
    account.guessed.push("Rooms and furniture get their kinds from their names. Each piece, and each stair, is the box round it.".to_owned());
    account
        .left_out
        .push("Holes in a floor, sloping ceilings, and steps that the spaces do not show.".to_owned());
    Sketch::new(storeys, model.caveats().heed(account)).or_refused("IFC")
}
