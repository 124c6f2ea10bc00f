//! The 3D model as glTF 2.0: a node for each level, and in it one for each part. It has no ceilings, so that one can look in.

use base64::prelude::{BASE64_STANDARD, Engine};
use leeway_draw::model::{self, Mesh, Part, Placed, Role};
use leeway_plan::Home;
use serde_json::{Value, json};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

#[derive(Default)]
struct Scene {
    buffer: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
    /// Like furniture shares one mesh.
    known: std::collections::HashMap<String, Option<usize>>,
}

impl Scene {
    fn accessor(&mut self, words: impl Iterator<Item = [u8; 4]>, target: u32, mut accessor: Value) -> usize {
        let start = self.buffer.len();
        self.buffer.extend(words.flatten());
        accessor["bufferView"] = json!(self.views.len());
        self.views.push(json!({"buffer": 0, "byteOffset": start, "byteLength": self.buffer.len() - start, "target": target}));
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    fn vectors<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        let limit = |pick: fn(f32, f32) -> f32| {
            (0..N)
                .map(|axis| values.iter().map(|value| value[axis]).reduce(pick).map(f64::from))
                .collect::<Vec<_>>()
        };
        let accessor = json!({"componentType": FLOAT, "type": format!("VEC{N}"), "count": values.len(), "min": limit(f32::min), "max": limit(f32::max)});
        self.accessor(values.as_flattened().iter().map(|value| value.to_le_bytes()), VERTICES, accessor)
    }

    fn primitive(&mut self, mesh: &Mesh, material: usize) -> Value {
        let normals: Vec<[f32; 3]> = mesh
            .normals
            .iter()
            .map(|normal| glam::Vec3::from(*normal).normalize_or(glam::Vec3::Y).into())
            .collect();
        let colours: Vec<[f32; 4]> =
            mesh.colours.iter().map(|colour| colour.map(|share| share.clamp(0.0, 1.0))).collect();
        let attributes = json!({"POSITION": self.vectors(&mesh.positions), "NORMAL": self.vectors(&normals), "COLOR_0": self.vectors(&colours)});
        let accessor = json!({"componentType": UNSIGNED_INT, "type": "SCALAR", "count": mesh.indices.len()});
        json!({"attributes": attributes, "material": material, "indices": self.accessor(mesh.indices.iter().map(|index| index.to_le_bytes()), INDICES, accessor)})
    }

    fn mesh(&mut self, part: &Part) -> Option<usize> {
        let key = matches!(part, Part::Item(_) | Part::Leaf(_)).then(|| format!("{part:?}"));
        if let Some(known) = key.as_ref().and_then(|key| self.known.get(key)) {
            return *known;
        }
        let model = part.model(false);
        let meshes =
            [&model.solid, &model.sheer].into_iter().enumerate().filter(|(_, mesh)| !mesh.indices.is_empty());
        let primitives: Vec<Value> = meshes.map(|(material, mesh)| self.primitive(mesh, material)).collect();
        let own = (!primitives.is_empty()).then_some(self.meshes.len());
        self.meshes.extend(own.map(|_| json!({"primitives": primitives})));
        self.known.extend(key.map(|key| (key, own)));
        own
    }

    fn part(&mut self, home: &Home, placed: Placed) -> Option<usize> {
        let turn = match (&placed.part, &placed.role) {
            (Part::Garden(_) | Part::Ceiling(..), _) => return None,
            (_, Role::Leaf(_, door, panel)) => model::leaf_poses(door, 0.0).get(*panel)?.axis.to_angle(),
            _ => placed.rotation.to_radians(),
        };
        let (mesh, at, (sine, cosine)) =
            (self.mesh(&placed.part)?, placed.at / 1000.0, (turn / 2.0).sin_cos());
        self.nodes.push(json!({"name": home.name(placed.key.0).unwrap_or_default(), "mesh": mesh, "translation": [at.x, 0.0, -at.y], "rotation": [0.0, sine, 0.0, cosine]}));
        Some(self.nodes.len() - 1)
    }
}

/// The document, in which nothing may be an empty list, and its one buffer.
fn built(home: &Home) -> (Value, Vec<u8>) {
    let (plan, mut scene, mut levels) = (home.plan(), Scene::default(), Vec::new());
    let tidy = |mut object: Value| {
        object.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| *value != json!([])));
        object
    };
    for level in plan.levels() {
        let parts =
            model::building(plan, &home.floor_of(level)).into_iter().chain(model::furniture(plan, level));
        let children: Vec<usize> = parts.filter_map(|placed| scene.part(home, placed)).collect();
        levels.push(scene.nodes.len());
        scene.nodes.push(tidy(json!({"name": home.name(level), "translation": [0.0, f64::from(plan.elevation(level)) / 1000.0, 0.0], "children": children})));
    }
    let matt = json!({"metallicFactor": 0, "roughnessFactor": 0.9});
    let buffers =
        Vec::from_iter((!scene.buffer.is_empty()).then(|| json!({"byteLength": scene.buffer.len()})));
    let document = json!({
        "asset": {"version": "2.0", "generator": "Leeway"}, "scene": 0, "scenes": [{"nodes": levels}], "nodes": scene.nodes, "meshes": scene.meshes,
        "materials": [{"name": "Solid", "pbrMetallicRoughness": matt}, {"name": "Sheer", "pbrMetallicRoughness": matt, "alphaMode": "BLEND"}],
        "accessors": scene.accessors, "bufferViews": scene.views, "buffers": buffers,
    });
    (tidy(document), scene.buffer)
}

pub fn text(home: &Home) -> String {
    let (mut document, buffer) = built(home);
    if !buffer.is_empty() {
        document["buffers"][0]["uri"] =
            json!(format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(buffer)));
    }
    document.to_string()
}

pub fn binary(home: &Home) -> Vec<u8> {
    let (document, buffer) = built(home);
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let chunks = [(b"JSON", text), (b"BIN\0", buffer)].into_iter().filter(|(_, data)| !data.is_empty());
    let body = chunks
        .map(|(tag, data)| [&(data.len() as u32).to_le_bytes(), tag, &data[..]].concat())
        .collect::<Vec<_>>()
        .concat();
    [b"glTF", &2_u32.to_le_bytes(), &(12 + body.len() as u32).to_le_bytes(), &body[..]].concat()
}
