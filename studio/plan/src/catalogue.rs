//! The kinds of item, read from `assets/catalogue.json`.

use crate::{Refusal, words};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// `soft` is a box with rounded edges. `round` is a cylinder that stands, `disc` one that faces the front
/// and `wheel` one that faces sideways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(description = "")]
pub enum Form {
    #[default]
    Box,
    Soft,
    Round,
    Disc,
    Wheel,
    Ball,
}

/// Whether a part is repeated, mirrored about the item's middle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Mirror {
    #[default]
    None,
    X,
    Y,
    Xy,
}

/// One solid of an item. It gives both the plan symbol and the 3D model.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Row")]
pub struct Part {
    pub form: Form,
    /// A key of the catalogue's finishes, or `#rrggbb`. `main` stands for the item's own colour.
    pub finish: String,
    /// Percentages of the item's width from its left, depth from its front, and height.
    pub x: [f64; 2],
    pub y: [f64; 2],
    pub z: [f64; 2],
    mirror: Mirror,
}

/// A part as the catalogue writes it.
#[derive(Deserialize)]
struct Row(Form, String, [f64; 2], [f64; 2], [f64; 2], #[serde(default)] Mirror);

impl From<Row> for Part {
    fn from(Row(form, finish, x, y, z, mirror): Row) -> Self {
        Self { form, finish, x, y, z, mirror }
    }
}

impl Part {
    pub(crate) fn new(form: Form, finish: &str, [x, y]: [[f64; 2]; 2], z: [f64; 2]) -> Self {
        Self { form, finish: finish.to_owned(), x, y, z, mirror: Mirror::None }
    }
}

/// What a kind is to the verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Wc,
    Washing,
    /// One that the person could sleep in, which a bunk is not.
    Bed,
    KitchenUnit,
}

/// The names of the kinds that have a role.
pub fn with_role(role: Role) -> Vec<&'static str> {
    kinds().filter(|kind| kind.role == Some(role)).map(|kind| kind.kind.as_str()).collect()
}

impl crate::Item {
    pub fn is(&self, role: Role) -> bool {
        self.model().role == Some(role)
    }
}

/// How a kind shares its floor: a seat may be pushed under a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tuck {
    Seat,
    Table,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemKind {
    pub kind: String,
    pub name: String,
    pub group: String,
    pub role: Option<Role>,
    /// Usual width, depth and height.
    pub size: [i32; 3],
    #[serde(default)]
    pub elevation: i32,
    /// The finish that `main` parts have, unless a product brings its own colour.
    pub main: String,
    /// Whether it belongs with its back to a wall.
    #[serde(default)]
    pub against_wall: bool,
    /// Whether it is plumbed, wired or built in, so that moving it is a trade's job.
    #[serde(default)]
    pub fitted: bool,
    pub tuck: Option<Tuck>,
    /// A stair, a ramp or a lift is drawn from its sizes, and has no parts.
    pub climb: Option<crate::Climb>,
    /// Other words that it is searched for by.
    #[serde(default)]
    pub also: String,
    /// The boxes that it covers, as percentages of its width and depth.
    #[serde(default = "whole_footprint")]
    pub footprint: Vec<[[f64; 2]; 2]>,
    #[serde(default)]
    pub(crate) parts: Vec<Part>,
}

fn whole_footprint() -> Vec<[[f64; 2]; 2]> {
    vec![[[0.0, 100.0]; 2]]
}

impl ItemKind {
    /// Its parts, with the mirrored ones written out.
    pub fn parts(&self) -> impl Iterator<Item = Part> + '_ {
        let flip =
            |[near, far]: [f64; 2], flipped| if flipped { [100.0 - far, 100.0 - near] } else { [near, far] };
        self.parts.iter().flat_map(move |part| {
            let copies: &[(bool, bool)] = match part.mirror {
                Mirror::None => &[(false, false)],
                Mirror::X => &[(false, false), (true, false)],
                Mirror::Y => &[(false, false), (false, true)],
                Mirror::Xy => &[(false, false), (true, false), (false, true), (true, true)],
            };
            copies.iter().map(move |&(x, y)| Part { x: flip(part.x, x), y: flip(part.y, y), ..part.clone() })
        })
    }
}

#[derive(Deserialize)]
struct Catalogue {
    finishes: BTreeMap<String, String>,
    /// The plain box, which also stands in for kinds that this version does not know.
    fallback: ItemKind,
    kinds: Vec<ItemKind>,
    /// People with their aids, which are drawn but cannot be added to a plan.
    figures: Vec<ItemKind>,
}

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    crate::json::read(include_str!("../../../assets/catalogue.json")).expect("the catalogue is well formed")
});

pub fn kinds() -> impl Iterator<Item = &'static ItemKind> {
    CATALOGUE.kinds.iter().chain([&CATALOGUE.fallback])
}

/// A finish's colour, as `#rrggbb`.
pub fn finish(name: &str) -> Option<&'static str> {
    CATALOGUE.finishes.get(name).map(String::as_str)
}

pub fn kind_or_box(kind: &str) -> &'static ItemKind {
    static BY_KEY: LazyLock<FxHashMap<&str, &ItemKind>> = LazyLock::new(|| {
        kinds().chain(&CATALOGUE.figures).map(|entry| (entry.kind.as_str(), entry)).collect()
    });
    BY_KEY.get(kind).copied().unwrap_or(&CATALOGUE.fallback)
}

/// "L-shaped sofa" as `l_shaped_sofa`.
pub fn key(kind: &str) -> String {
    kind.trim().replace([' ', '-'], "_").to_lowercase()
}

/// A kind by its key or by its name.
pub fn find(kind: &str) -> Result<&'static ItemKind, Refusal> {
    let key = key(kind);
    let is_it =
        |entry: &&ItemKind| words::same_name(&entry.kind, &key) || words::same_name(&entry.name, kind);
    kinds().find(is_it).ok_or_else(|| {
        let keys = || kinds().map(|entry| entry.kind.as_str());
        let next_step =
            format!("{}The kinds are: {}.", words::did_you_mean(kind, keys()), words::listed(keys(), 200));
        Refusal::invalid(format!("There is no item kind {}.", words::quoted(kind)), next_step)
    })
}
