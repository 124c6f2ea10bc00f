//! A proposed change, and what an agent points at, in 3D.

use super::Viewpoint;
use super::models::{Workshop, mesh_of};
use crate::client::Client;
use crate::frames::Frames;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use leeway_draw::marked::{AMBER, blocks, glow};
use leeway_draw::model::item_model;
use leeway_plan::geometry::vec;

#[derive(Default)]
pub struct Shown {
    /// The plan, the proposal and the highlight that the marks were made for.
    of: Option<[u32; 4]>,
    entities: Vec<Entity>,
}

pub fn follow(
    client: Res<Client>,
    viewpoint: Res<Viewpoint>,
    mut frames: ResMut<Frames>,
    mut workshop: Workshop,
    mut shown: Local<Shown>,
) {
    let highlight = &client.shown.view.highlight;
    let wanted =
        viewpoint.pane.map(|_| [client.version, client.proposals, highlight.number, client.level().number]);
    if std::mem::replace(&mut shown.of, wanted) == wanted {
        return;
    }
    if !shown.entities.is_empty() {
        frames.restage();
    }
    shown.entities.drain(..).for_each(|entity| workshop.commands.entity(entity).despawn());
    if wanted.is_none() {
        return;
    }
    let mut mesh = client
        .proposal
        .as_ref()
        .map(|proposal| proposal.marked.clone())
        .unwrap_or_default()
        .mesh(viewpoint.origin);
    for id in highlight.entities.iter().filter(|id| client.is_here(**id)) {
        glow(&mut mesh, &blocks(&client.home, *id), AMBER);
        let floor = client.home.room(*id).into_iter().flat_map(|room| leeway_draw::triangles(&room.shape));
        floor.for_each(|triangle| {
            mesh.facing_up(
                &triangle,
                22.0,
                leeway_draw::model::Paint { colour: AMBER, light: 1.0, opacity: 0.4 },
            )
        });
    }
    if mesh.indices.is_empty() {
        return;
    }
    frames.load();
    let sheer = workshop.sheer();
    let looks = (
        Mesh3d(workshop.meshes.add(mesh_of(mesh))),
        MeshMaterial3d(sheer),
        NotShadowCaster,
        viewpoint.place(viewpoint.origin, 0.0, 0.0),
    );
    shown.entities.push(workshop.commands.spawn(looks).id());
    // Inside its violet box, each piece shows as what it is.
    let matt = workshop.matt();
    for item in client.proposal.iter().flat_map(|proposal| &proposal.items).take(300) {
        let place = viewpoint.place(vec(item.at), 0.0, item.rotation);
        let looks = (
            Mesh3d(workshop.meshes.add(mesh_of(item_model(item).solid))),
            MeshMaterial3d(matt.clone()),
            NotShadowCaster,
            place,
        );
        shown.entities.push(workshop.commands.spawn(looks).id());
    }
}
