//! Keeps the meshes in step with the plan, rebuilding only those that an edit changed.

use super::Viewpoint;
use crate::client::Client;
use crate::frames::Frames;
use crate::theme;
use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::light::NotShadowCaster;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::{ecs as bevy_ecs, prelude::*};
use leeway_draw::model::{self, Part, Placed, Role, leaf_poses};
use leeway_plan::{Floor, Id};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// The share of its way that a door opens in a second.
const DOOR_SPEED: f64 = 2.2;

/// A model's solid and sheer meshes.
type Meshes = [Option<Handle<Mesh>>; 2];

struct Shown {
    placed: Placed,
    /// Whole and cut down, each made when it is first seen.
    models: [Option<(Entity, Meshes)>; 2],
    /// Which of those is showing, and where.
    state: Option<(usize, Transform)>,
    /// Of a door.
    open: f64,
}

#[derive(Default)]
struct Storey {
    floor: Option<Arc<Floor>>,
    wells: Vec<leeway_plan::Item>,
    edition: Option<u32>,
    parts: HashMap<(Id, usize), Shown>,
}

#[derive(Default)]
pub struct Built {
    /// For solid and sheer meshes, and the sky.
    looks: Option<([Handle<StandardMaterial>; 2], Entity)>,
    storeys: BTreeMap<Id, Storey>,
}

#[derive(SystemParam)]
pub struct Workshop<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub meshes: ResMut<'w, Assets<Mesh>>,
    pub materials: ResMut<'w, Assets<StandardMaterial>>,
}

pub fn mesh_of(part: model::Mesh) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, part.positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, part.normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, part.colours)
        .with_inserted_indices(Indices::U32(part.indices))
}

impl Workshop<'_, '_> {
    pub fn matt(&mut self) -> Handle<StandardMaterial> {
        self.materials.add(StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..default() })
    }

    pub fn sheer(&mut self) -> Handle<StandardMaterial> {
        self.materials.add(StandardMaterial { unlit: true, alpha_mode: AlphaMode::Blend, ..default() })
    }

    fn sky(&mut self) -> Entity {
        let looks = (
            Mesh3d(self.meshes.add(mesh_of(model::sky()))),
            MeshMaterial3d(self.materials.add(StandardMaterial {
                unlit: true,
                base_color: Color::linear_rgb(1.02, 1.02, 1.02),
                ..default()
            })),
        );
        self.commands.spawn((looks, NotShadowCaster)).id()
    }

    fn spawn(&mut self, meshes: &Meshes, materials: &[Handle<StandardMaterial>; 2]) -> Entity {
        let [solid, sheer] = [0, 1].map(|index| {
            meshes[index].clone().map(|mesh| (Mesh3d(mesh), MeshMaterial3d(materials[index].clone())))
        });
        let mut entity = self.commands.spawn((Transform::default(), Visibility::Hidden));
        solid.into_iter().for_each(|looks| _ = entity.insert(looks));
        sheer.into_iter().for_each(|looks| _ = entity.with_child((looks, NotShadowCaster)));
        entity.id()
    }

    fn discard(&mut self, shown: Shown) {
        shown.models.into_iter().flatten().for_each(|(entity, _)| self.commands.entity(entity).despawn());
    }
}

impl Storey {
    /// Keeps each part that is still the same. Says whether any went.
    fn follow(&mut self, client: &Client, level: Id, workshop: &mut Workshop) -> bool {
        if self.edition.replace(client.edition) == Some(client.edition) {
            return false;
        }
        let (plan, floor) = (client.drawn().plan(), client.drawn().floor_of(level));
        let same_floor = self.floor.replace(floor.clone()).is_some_and(|old| Arc::ptr_eq(&old, &floor));
        // Only a stairwell lets furniture change the building.
        let wells: Vec<_> = plan
            .items_at(level)
            .filter(|(_, item)| item.to.is_some())
            .map(|(_, item)| item.clone())
            .collect();
        let keeps_building = (std::mem::replace(&mut self.wells, wells) == self.wells) && same_floor;
        let mut old: HashMap<_, _> = self
            .parts
            .extract_if(|_, shown| !keeps_building || matches!(shown.placed.part, Part::Item(_)))
            .collect();
        let building = if keeps_building { Vec::new() } else { model::building(plan, &floor) };
        for placed in building.into_iter().chain(model::furniture(plan, level)) {
            let kept = old
                .get(&placed.key)
                .is_some_and(|old| old.placed.part == placed.part)
                .then(|| old.remove(&placed.key))
                .flatten();
            let (models, state, open) =
                kept.map_or((default(), None, 1.0), |kept| (kept.models, kept.state, kept.open));
            self.parts.insert(placed.key, Shown { placed, models, state, open });
        }
        let any_went = !old.is_empty();
        old.into_values().for_each(|shown| workshop.discard(shown));
        any_went
    }

    /// Like items and like doors share their meshes.
    fn meshes(&self, part: &Part, variant: usize, workshop: &mut Workshop) -> Meshes {
        let like = self.parts.values().filter(|_| matches!(part, Part::Item(_) | Part::Leaf(_)));
        let known =
            like.filter(|other| other.placed.part == *part).find_map(|other| other.models[variant].as_ref());
        known.map(|(_, meshes)| meshes.clone()).unwrap_or_else(|| {
            let model = part.model(variant == 1);
            [model.solid, model.sheer]
                .map(|mesh| (!mesh.indices.is_empty()).then(|| workshop.meshes.add(mesh_of(mesh))))
        })
    }
}

impl Viewpoint {
    /// How high a wall or a door of the level on screen is shown.
    pub(super) fn top_of(&self, id: Id) -> f64 {
        if self.orbit.cut.contains(&id) { model::CUT_HEIGHT } else { f64::MAX }
    }
}

pub fn follow(
    client: Res<Client>,
    mut viewpoint: ResMut<Viewpoint>,
    (mut frames, time): (ResMut<Frames>, Res<Time<Real>>),
    mut workshop: Workshop,
    mut built: Local<Built>,
) {
    let (plan, here, built) = (client.home.plan(), client.level(), &mut *built);
    let is_seen = |level: &Id| {
        viewpoint.pane.is_some()
            && client.home.floor(*level).is_some()
            && (client.tour.is_some() || plan.elevation(*level) <= plan.elevation(here))
    };
    let gone = built
        .storeys
        .extract_if(.., |level, _| !is_seen(level))
        .flat_map(|(_, storey)| storey.parts.into_values());
    if gone.map(|shown| workshop.discard(shown)).count() > 0 {
        frames.restage();
    }
    let levels: Vec<Id> = plan.levels().into_iter().filter(is_seen).collect();
    if levels.is_empty() {
        return;
    }
    let (materials, sky) =
        built.looks.get_or_insert_with(|| ([workshop.matt(), workshop.sheer()], workshop.sky())).clone();
    let dome = Transform::from_translation(viewpoint.eye.translation).with_scale(Vec3::splat(400.0));
    workshop
        .commands
        .entity(sky)
        .insert((dome, if client.tour.is_some() { Visibility::Inherited } else { Visibility::Hidden }));
    let (ahead, mut swing) = (viewpoint.orbit.ahead(), None);
    viewpoint.orbit.cut.clear();
    for level in levels {
        let (storey, height) =
            (built.storeys.entry(level).or_default(), f64::from(plan.elevation(level)) - viewpoint.floor);
        if storey.follow(&client, level, &mut workshop) {
            frames.restage();
        }
        let mut changes = Vec::new();
        for (key, shown) in &mut storey.parts {
            let is_cut = client.tour.is_none() && level == here && shown.placed.role.hides_a_room(ahead);
            viewpoint.orbit.cut.extend(is_cut.then_some(key.0));
            let place = match &shown.placed.role {
                Role::FromInside if client.tour.is_none() => None,
                Role::Leaf(_, door, panel) => {
                    let wanted =
                        f64::from(client.tour.as_ref().is_none_or(|tour| tour.open.contains(&door.id)));
                    if shown.open != wanted {
                        let most = *swing.get_or_insert_with(|| {
                            if theme::is_still() || !viewpoint.walker.is_moving {
                                1.0
                            } else {
                                time.delta_secs_f64() * DOOR_SPEED
                            }
                        });
                        shown.open += (wanted - shown.open).clamp(-most, most);
                    }
                    leaf_poses(door, shown.open)
                        .get(*panel)
                        .map(|pose| viewpoint.place(pose.centre, height, pose.axis.to_angle().to_degrees()))
                }
                _ => Some(viewpoint.place(shown.placed.at, height, shown.placed.rotation)),
            };
            let state = place.map(|place| (usize::from(is_cut), place));
            changes.extend((std::mem::replace(&mut shown.state, state) != state).then_some(*key));
        }
        for key in changes {
            let shown = &storey.parts[&key];
            let lacking =
                shown.state.map(|(variant, _)| variant).filter(|variant| shown.models[*variant].is_none());
            let made =
                lacking.map(|variant| (variant, storey.meshes(&shown.placed.part, variant, &mut workshop)));
            let Some(shown) = storey.parts.get_mut(&key) else { continue };
            if let Some((variant, meshes)) = made {
                shown.models[variant] = Some((workshop.spawn(&meshes, &materials), meshes));
            }
            for (variant, entity) in shown
                .models
                .iter()
                .enumerate()
                .filter_map(|(variant, model)| Some((variant, model.as_ref()?.0)))
            {
                match shown.state.filter(|(showing, _)| *showing == variant) {
                    Some((_, place)) => {
                        workshop.commands.entity(entity).insert((place, Visibility::Inherited))
                    }
                    None => workshop.commands.entity(entity).insert(Visibility::Hidden),
                };
            }
            frames.restage();
        }
    }
}
