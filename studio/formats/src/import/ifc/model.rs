//! An IFC file's records: its products, how they are related, and their shapes in millimetres.

use super::solid::Solid;
use crate::import::{Account, MOST_RECORDS, cut_off, ends_hold, too_large};
use glam::DVec3;
use ifc_lite_core::{DecodedEntity, EntityDecoder, EntityIndex, EntityScanner};
use ifc_lite_geometry::{GeometryRouter, TessellationQuality};
use leeway_plan::{Refusal, Vec2};
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Wall,
    Door,
    Window,
    /// An opening with nothing in it.
    Void,
    Space,
    Railing,
    /// With its kind, unless its name must tell.
    Thing(Option<&'static str>),
}

pub struct Product {
    pub id: u32,
    pub sort: Sort,
    pub name: String,
    /// Its type's name and its predefined type.
    pub subtype: String,
}

pub struct Model<'a> {
    decoder: EntityDecoder<'a>,
    router: GeometryRouter,
    storeys: Vec<u32>,
    /// Each by the id of the element that has it.
    openings: HashMap<u32, u32>,
    hosts: HashMap<u32, u32>,
    types: HashMap<u32, u32>,
    parts: HashMap<u32, Vec<u32>>,
    own_sets: HashMap<u32, u32>,
}

fn sort_of(class: &str) -> Option<Sort> {
    Some(
        match class.strip_prefix("IFC")?.trim_end_matches("STANDARDCASE").trim_end_matches("ELEMENTEDCASE") {
            "WALL" | "CURTAINWALL" | "CHIMNEY" => Sort::Wall,
            "DOOR" => Sort::Door,
            "WINDOW" => Sort::Window,
            "OPENING" | "OPENINGELEMENT" => Sort::Void,
            "SPACE" => Sort::Space,
            "RAILING" => Sort::Railing,
            "STAIR" | "STAIRFLIGHT" => Sort::Thing(Some("stairs")),
            "RAMP" | "RAMPFLIGHT" => Sort::Thing(Some("ramp")),
            "COLUMN" => Sort::Thing(Some("column")),
            "SPACEHEATER" => Sort::Thing(Some("radiator")),
            "FURNISHINGELEMENT"
            | "FURNITURE"
            | "SYSTEMFURNITUREELEMENT"
            | "SANITARYTERMINAL"
            | "FLOWTERMINAL"
            | "ELECTRICAPPLIANCE"
            | "TRANSPORTELEMENT"
            | "BUILDINGELEMENTPROXY"
            | "BOILER"
            | "ENERGYCONVERSIONDEVICE"
            | "FLOWSTORAGEDEVICE"
            | "TANK" => Sort::Thing(None),
            _ => return None,
        },
    )
}

fn text(entity: &DecodedEntity, position: usize) -> String {
    entity.get_string(position).unwrap_or_default().to_owned()
}

fn enums(entity: &DecodedEntity) -> impl Iterator<Item = &str> {
    entity.attributes.iter().filter_map(|value| value.as_enum())
}

impl<'a> Model<'a> {
    pub fn open(bytes: &'a [u8], account: &mut Account) -> Result<(Self, Vec<Product>), Refusal> {
        if !ends_hold(bytes, false, b"END-ISO-10303-21") {
            return Err(cut_off("IFC", "its last line is missing"));
        }
        let (mut scanner, mut index, mut classes) =
            (EntityScanner::new(bytes), EntityIndex::default(), HashMap::<&str, Vec<u32>>::new());
        while let Some((id, class, start, end)) = scanner.next_entity() {
            index.insert(id, (start, end));
            classes.entry(class).or_default().push(id);
            if index.len() > MOST_RECORDS {
                return Err(too_large("The file has more than 5 million records."));
            }
        }
        let mut records: Vec<(String, Vec<u32>)> =
            classes.into_iter().map(|(class, ids)| (class.to_ascii_uppercase(), ids)).collect();
        records.sort();
        let mut decoder = EntityDecoder::with_index(bytes, index);
        let mut router = GeometryRouter::with_scale_and_local_frame(decoder.length_unit_scale(), true);
        router.set_tessellation_quality(TessellationQuality::Medium);
        let mut model = Self {
            decoder,
            router,
            storeys: Vec::new(),
            openings: HashMap::new(),
            hosts: HashMap::new(),
            types: HashMap::new(),
            parts: HashMap::new(),
            own_sets: HashMap::new(),
        };
        let mut sorts = HashMap::new();
        for (class, id) in records
            .iter()
            .filter(|(class, _)| class.starts_with("IFCREL"))
            .flat_map(|(class, ids)| ids.iter().map(move |id| (class, *id)))
        {
            model.relate(class, id);
        }
        for (class, ids) in &records {
            match (&**class, sort_of(class)) {
                (_, Some(sort)) => sorts.extend(ids.iter().map(|id| (*id, sort))),
                ("IFCBUILDINGSTOREY", _) => model.storeys.clone_from(ids),
                (
                    "IFCSLAB" | "IFCROOF" | "IFCBEAM" | "IFCMEMBER" | "IFCPLATE" | "IFCFOOTING"
                    | "IFCCOVERING" | "IFCFLOWSEGMENT" | "IFCPIPESEGMENT" | "IFCDUCTSEGMENT",
                    _,
                ) => {
                    ids.iter().for_each(|_| {
                        account.drop("Structure, linings and services", &class[3..].to_lowercase())
                    });
                }
                _ => {}
            }
        }
        // A stair takes in its flights, and a curtain wall its panels.
        let is_whole = |id: &u32| matches!(sorts.get(id), Some(Sort::Thing(_) | Sort::Wall));
        let is_apart = |id: &&u32| matches!(sorts.get(id), Some(Sort::Door | Sort::Window | Sort::Railing));
        model.parts.retain(|whole, _| is_whole(whole));
        model.parts.values_mut().for_each(|parts| parts.retain(|part| !is_apart(&part)));
        let taken: HashSet<u32> =
            model.parts.values().flatten().chain(model.openings.values()).copied().collect();
        let is_wanted = |id: &u32, sort: Sort| {
            !taken.contains(id)
                && (sort != Sort::Void
                    || model.hosts.get(id).and_then(|host| sorts.get(host)) == Some(&Sort::Wall))
        };
        let mut wanted: Vec<(u32, Sort)> =
            sorts.iter().map(|(id, sort)| (*id, *sort)).filter(|(id, sort)| is_wanted(id, *sort)).collect();
        wanted.sort_by_key(|(id, _)| *id);
        if wanted.len() > leeway_plan::invariants::MOST_ENTITIES {
            return Err(too_large(format!(
                "The file has {} walls, openings, rooms and items, and a plan holds 50000.",
                wanted.len()
            )));
        }
        let products =
            wanted.into_iter().map(|(id, sort)| model.product(id, sort)).collect::<Option<Vec<_>>>();
        let products = products.ok_or_else(|| cut_off("IFC", "one of its elements cannot be read"))?;
        Ok((model, products.into_iter().filter(|product| !product.subtype.contains("RECESS")).collect()))
    }

    fn entity(&mut self, id: u32) -> Option<DecodedEntity> {
        self.decoder.decode_by_id(id).ok()
    }

    fn relate(&mut self, class: &str, id: u32) -> Option<()> {
        match class {
            "IFCRELVOIDSELEMENT" => self
                .entity(id)
                .and_then(|link| self.hosts.insert(link.get_ref(5)?, link.get_ref(4)?))
                .map(drop),
            "IFCRELFILLSELEMENT" => self
                .entity(id)
                .and_then(|link| self.openings.insert(link.get_ref(5)?, link.get_ref(4)?))
                .map(drop),
            "IFCRELAGGREGATES" => self
                .entity(id)
                .and_then(|link| self.parts.insert(link.get_ref(4)?, link.get_refs(5)?))
                .map(drop),
            "IFCRELDEFINESBYTYPE" => {
                let link = self.entity(id)?;
                let of = link.get_ref(5)?;
                self.types.extend(link.get_refs(4)?.into_iter().map(|element| (element, of)));
                Some(())
            }
            "IFCRELDEFINESBYPROPERTIES" => {
                let link = self.entity(id).filter(|link| link.get_string(2) == Some("Leeway"))?;
                self.own_sets.insert(*link.get_refs(4)?.first()?, link.get_ref(5)?).map(drop)
            }
            _ => None,
        }
    }

    fn product(&mut self, id: u32, sort: Sort) -> Option<Product> {
        let (entity, of) = (self.entity(id)?, self.types.get(&id).copied().and_then(|of| self.entity(of)));
        let name = Some(text(&entity, 7))
            .filter(|long| sort == Sort::Space && !long.is_empty())
            .unwrap_or(text(&entity, 2));
        let words = of
            .iter()
            .map(|of| text(of, 2))
            .chain([&entity].into_iter().chain(&of).flat_map(enums).map(str::to_owned));
        Some(Product { id, sort, name, subtype: words.collect::<Vec<_>>().join(" ") })
    }

    fn placement(&mut self, id: u32) -> Option<[f64; 16]> {
        let entity = self.entity(id)?;
        entity.get_ref(5)?;
        self.router.resolve_scaled_placement(&entity, &mut self.decoder).ok()
    }

    /// Its own x and y on the plan, if it stands upright.
    pub fn frame(&mut self, id: u32) -> Option<(Vec2, Vec2)> {
        let matrix = self.placement(id).filter(|matrix| matrix[10].abs() > 0.99)?;
        Vec2::new(matrix[0], matrix[1]).try_normalize().zip(Vec2::new(matrix[4], matrix[5]).try_normalize())
    }

    pub fn storeys(&mut self) -> Vec<(String, f64)> {
        let ids = self.storeys.clone();
        let storey = |id: u32| {
            let entity = self.entity(id)?;
            // Some programs place every storey at the origin, and give its height only as a figure.
            let placed = self.placement(id).map(|matrix| matrix[14]).filter(|z| z.abs() > 1e-6);
            let metres =
                placed.or(entity.get_float(9).map(|stated| stated * self.router.unit_scale())).unwrap_or(0.0);
            metres.is_finite().then(|| (text(&entity, 2), 1000.0 * metres))
        };
        ids.into_iter().filter_map(storey).collect()
    }

    /// With its parts, and without its openings cut out.
    pub fn solid(&mut self, id: u32) -> Option<Solid> {
        let mut triangles = Vec::new();
        for part in [id].into_iter().chain(self.parts.get(&id).cloned().unwrap_or_default()) {
            let entity = self.entity(part)?;
            for mesh in self.router.process_element_parts(&entity, &mut self.decoder).unwrap_or_default() {
                let corners: &[[f32; 3]] = mesh.positions.as_chunks().0;
                let corner = |index: u32| {
                    Some(
                        (DVec3::from(corners.get(index as usize)?.map(f64::from)) + DVec3::from(mesh.origin))
                            * 1000.0,
                    )
                };
                triangles.extend(
                    mesh.indices
                        .as_chunks()
                        .0
                        .iter()
                        .filter_map(|[a, b, c]| Some([corner(*a)?, corner(*b)?, corner(*c)?])),
                );
            }
        }
        Solid::new(triangles).or_else(|| self.opening_of(id))
    }

    pub fn opening_of(&mut self, id: u32) -> Option<Solid> {
        let opening = *self.openings.get(&id).filter(|opening| !self.openings.contains_key(opening))?;
        self.solid(opening)
    }

    /// The wall that an opening is cut in.
    pub fn host_of(&mut self, id: u32) -> Option<Solid> {
        self.solid(*self.hosts.get(&id)?)
    }

    pub fn overall_width(&mut self, id: u32) -> Option<f64> {
        Some(self.entity(id)?.get_float(9)? * self.router.unit_scale() * 1000.0)
    }

    /// How a door opens, such as `SINGLE_SWING_LEFT`.
    pub fn operation(&mut self, id: u32) -> String {
        let said = |entity: DecodedEntity| {
            enums(&entity)
                .find(|word| {
                    ["SWING", "SLIDING", "FOLDING", "REVOLVING"].iter().any(|part| word.contains(part))
                })
                .map(str::to_owned)
        };
        [Some(id), self.types.get(&id).copied()]
            .into_iter()
            .flatten()
            .find_map(|id| self.entity(id).and_then(said))
            .unwrap_or_default()
    }

    pub fn caveats(&mut self) -> crate::import::Caveats {
        // The building is written before all that is in it.
        let text = self.own_sets.keys().min().copied().and_then(|first| self.property(first, "Caveats"));
        text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    /// One of the properties that Leeway writes into its own files.
    pub fn property(&mut self, id: u32, name: &str) -> Option<String> {
        let set = self.entity(*self.own_sets.get(&id)?)?;
        let found = set
            .get_refs(4)?
            .into_iter()
            .filter_map(|id| self.entity(id))
            .find(|property| property.get_string(0) == Some(name))?;
        Some(found.get(2)?.as_string()?.to_owned())
    }
}
