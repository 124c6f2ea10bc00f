//! The aid in 3D: on its trip with the floor that it sweeps, or under the person who is riding it.

use super::Viewpoint;
use super::models::{Workshop, mesh_of};
use crate::client::Client;
use crate::frames::Frames;
use crate::theme::palette;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use leeway_draw::model::item_model;
use leeway_plan::geometry::{edges, vec};
use leeway_plan::{Aid, Rect};
use leeway_tools::view::Mode;

pub struct Rider {
    number: u32,
    /// The figure, then the floor.
    entities: [Entity; 2],
    paint: Handle<StandardMaterial>,
    tinted: bool,
    second: f64,
}

pub fn follow(
    client: Res<Client>,
    viewpoint: Res<Viewpoint>,
    (mut frames, mut workshop): (ResMut<Frames>, Workshop),

    mut shown: Local<Option<Rider>>,
) {
    let playing = client
        .playing
        .as_ref()
        .filter(|playing| viewpoint.pane.is_some() && playing.ride.answer.level == client.level());
    if let Some(old) = shown.take_if(|old| playing.is_none_or(|playing| playing.ride.number != old.number)) {
        old.entities.into_iter().for_each(|entity| workshop.commands.entity(entity).despawn());
        frames.restage();
    }
    let Some((playing, playback)) = playing.and_then(|playing| Some((playing, playing.playback.as_ref()?)))
    else {
        return;
    };
    let figure = playback.figure_at(playing.second);
    let rider = shown.get_or_insert_with(|| {
        frames.load();
        let (paint, sheer) = (workshop.matt(), workshop.sheer());
        let [body, floor] =
            [item_model(&figure).solid, playback.swept_mesh(viewpoint.origin, [13, 156, 148])]
                .map(|mesh| Mesh3d(workshop.meshes.add(mesh_of(mesh))));
        let entities = [
            workshop.commands.spawn((body, MeshMaterial3d(paint.clone()))).id(),
            workshop
                .commands
                .spawn((
                    floor,
                    MeshMaterial3d(sheer),
                    NotShadowCaster,
                    viewpoint.place(viewpoint.origin, 0.0, 0.0),
                ))
                .id(),
        ];
        Rider { number: playing.ride.number, entities, paint, tinted: false, second: 0.0 }
    });
    workshop.commands.entity(rider.entities[0]).insert(viewpoint.place(vec(figure.at), 0.0, figure.rotation));
    if std::mem::replace(&mut rider.second, playing.second) != playing.second {
        frames.restage();
    }
    if playing.colour() != palette().accent
        && !std::mem::replace(&mut rider.tinted, true)
        && let Some(mut paint) = workshop.materials.get_mut(&rider.paint)
    {
        let [red, green, blue, _] = playing.colour().to_array();
        let glow = Color::srgb_u8(red, green, blue);
        (paint.base_color, paint.emissive) = (glow.mix(&Color::WHITE, 0.15), glow.to_linear() * 0.7);
        frames.load();
    }
}

/// The rider's own knees and wheels, and the aid's true outline on the floor.
pub fn own_aid(
    client: Res<Client>,
    viewpoint: Res<Viewpoint>,
    (mut frames, mut workshop): (ResMut<Frames>, Workshop),
    mut shown: Local<Option<(Aid, Entity)>>,
) {
    const CHEST: f32 = 0.8;
    let (aid, tour) =
        (&client.home.plan().profile().aid, client.tour.as_ref().filter(|_| client.mode() == Mode::Ride));
    if let Some((_, entity)) = shown.take_if(|(old, _)| tour.is_none() || old != aid) {
        workshop.commands.entity(entity).despawn();
    }
    let Some(tour) = tour else { return };
    let (_, entity) = shown.get_or_insert_with(|| {
        let figure = leeway_draw::ride::figure(aid);
        let mut mesh = item_model(&figure).solid;
        let is_low =
            |triangle: &&[u32; 3]| triangle.iter().all(|corner| mesh.positions[*corner as usize][1] < CHEST);
        mesh.indices = mesh.indices.as_chunks().0.iter().filter(is_low).flatten().copied().collect();
        edges(&figure.rect().grown(-8.0).corners())
            .for_each(|(a, b)| mesh.block(Rect::along(a, b, 16.0), [16.0, 24.0], [13, 156, 148]));
        frames.load();
        let looks = (Mesh3d(workshop.meshes.add(mesh_of(mesh))), MeshMaterial3d(workshop.matt()));
        (aid.clone(), workshop.commands.spawn(looks).id())
    });
    workshop.commands.entity(*entity).insert(viewpoint.place(
        tour.rect(&client.home).centre,
        tour.elevation(&client.home) - viewpoint.floor,
        tour.heading + 90.0,
    ));
}
