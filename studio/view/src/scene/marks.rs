//! A proposed change, what an agent points at, and the others who walk, in 3D.

use super::Viewpoint;
use super::models::{Workshop, mesh_of};
use crate::client::Client;
use crate::frames::Frames;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use leeway_draw::marked::{AMBER, blocks, glow};
use leeway_draw::model::item_model;
use leeway_plan::geometry::{direction, vec};
use leeway_tools::view::Walker;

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
    let mut mesh =
        client.proposal.as_ref().map_or_default(|proposal| proposal.marked.clone()).mesh(viewpoint.origin);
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

/// Each colour and walker, and the mesh of them all.
type Figures = (Vec<(usize, Walker)>, Option<Entity>);

/// Each as a figure in their own colour, with a nose to show where they look.
pub fn walkers(
    client: Res<Client>,
    viewpoint: Res<Viewpoint>,
    mut frames: ResMut<Frames>,
    mut workshop: Workshop,
    mut shown: Local<Figures>,
) {
    let here = client
        .others
        .iter()
        .filter(|other| viewpoint.pane.is_some() && other.presence.level == client.level());
    let wanted: Vec<(usize, Walker)> =
        here.filter_map(|other| Some((other.colour(), other.presence.walker?))).collect();
    if shown.0 == wanted {
        return;
    }
    frames.restage();
    frames.load();
    shown.1.take().into_iter().for_each(|entity| workshop.commands.entity(entity).despawn());
    let mut mesh = leeway_draw::model::Mesh::at(viewpoint.origin);
    for (colour, walker) in &wanted {
        let (at, axis) = (vec(walker.at), direction(walker.heading));
        let part = |ahead: f64, half: [f64; 2], heights| {
            (leeway_plan::Rect { centre: at + axis * ahead, axis, half: half.into() }, heights)
        };
        let figure = [
            part(0.0, [90.0, 190.0], [0.0, 1380.0]),
            part(0.0, [75.0, 65.0], [1440.0, 1660.0]),
            part(130.0, [30.0, 5.0], [1520.0, 1540.0]),
        ];
        glow(&mut mesh, &figure, leeway_tools::live::COLOURS[*colour]);
    }
    if !wanted.is_empty() {
        let looks = (
            Mesh3d(workshop.meshes.add(mesh_of(mesh))),
            MeshMaterial3d(workshop.sheer()),
            NotShadowCaster,
            viewpoint.place(viewpoint.origin, 0.0, 0.0),
        );
        shown.1 = Some(workshop.commands.spawn(looks).id());
    }
    shown.0 = wanted;
}
