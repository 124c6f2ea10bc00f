//! The home in 3D: its models, its light and the camera. It is drawn into a picture, which the interface shows.

mod marks;
mod models;
mod orbit;
mod pointing;
mod quality;
mod rider;
mod walker;

pub use pointing::{point, show, wheel_zoom};
pub use walker::capture_pointer;

use crate::Step;
use crate::client::Client;
use crate::frames::Frames;
use crate::theme::palette;

use bevy::camera::{Exposure, RenderTarget};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::cluster::ClusterConfig;
use bevy::light::{CascadeShadowConfig, CascadeShadowConfigBuilder, ShadowFilteringMethod};
use bevy::render::render_resource::TextureFormat;
use bevy::{ecs as bevy_ecs, prelude::*};
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui};
use leeway_tools::view::Mode;

/// Where the 3D views look from.
#[derive(Resource, Default)]
pub struct Viewpoint {
    /// Where on the canvas 3D is shown, if it is.
    pub pane: Option<egui::Rect>,
    /// The point of the plan at the world's origin, which keeps single precision exact enough.
    origin: leeway_plan::Vec2,
    /// The elevation of the level on screen.
    floor: f64,
    orbit: orbit::Orbit,
    walker: walker::Walking,
    press: Option<pointing::Press>,
    eye: Transform,
    /// In radians, from top to bottom.
    field_of_view: f32,
    picture: (Handle<Image>, egui::TextureId),
}

impl Viewpoint {
    /// `height` is in millimetres too, above the floor of the level on screen.
    fn world_from_plan(&self, position: leeway_plan::Vec2, height: f64) -> Vec3 {
        let offset = position - self.origin;
        Vec3::new(offset.x as f32, (self.floor + height) as f32, -offset.y as f32) / 1000.0
    }

    fn place(&self, position: leeway_plan::Vec2, height: f64, degrees: f64) -> Transform {
        Transform::from_translation(self.world_from_plan(position, height))
            .with_rotation(Quat::from_rotation_y(degrees.to_radians() as f32))
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Viewpoint>()
        .add_systems(Startup, light_the_stage)
        .add_systems(Update, walker::walk.in_set(Step::Move))
        .add_systems(
            Update,
            (
                aim,
                models::follow,
                rider::follow,
                rider::own_aid,
                marks::follow,
                marks::walkers,
                daylight,
                quality::follow,
            )
                .chain()
                .in_set(Step::Build),
        );
}

fn light_the_stage(
    mut commands: Commands,
    mut viewpoint: ResMut<Viewpoint>,
    mut images: ResMut<Assets<Image>>,
    mut textures: ResMut<EguiUserTextures>,
) {
    let mut image = Image::new_target_texture(8, 8, TextureFormat::Rgba8UnormSrgb, None);
    (image.data, image.copy_on_resize) = (None, false);
    let image = images.add(image);
    viewpoint.picture = (image.clone(), textures.add_image(EguiTextureHandle::Strong(image.clone())));
    let look = (
        Tonemapping::None,
        DebandDither::Disabled,
        Exposure { ev100: 0.0 },
        ClusterConfig::None,
        ShadowFilteringMethod::Gaussian,
    );
    commands.spawn((
        Camera3d::default(),
        Camera { order: -1, is_active: false, ..default() },
        RenderTarget::Image(image.into()),
        Msaa::Off,
        look,
    ));
    commands.spawn(DirectionalLight {
        color: Color::srgb(1.0, 0.95, 0.86),
        shadow_maps_enabled: true,
        ..default()
    });
}

fn aim(
    client: Res<Client>,
    mut viewpoint: ResMut<Viewpoint>,
    mut frames: ResMut<Frames>,
    camera: Single<(&mut Transform, &mut Projection), With<Camera3d>>,
) {
    let (Some(pane), (mut transform, mut projection)) = (viewpoint.pane, camera.into_inner()) else { return };
    viewpoint.floor = client.home.plan().elevation(client.level()).into();
    viewpoint.orbit.follow(&client, pane.aspect_ratio());
    viewpoint.origin = (viewpoint.orbit.home / 50_000.0).round() * 50_000.0;
    // WebGL's depth buffer is coarse far from the near plane, so that is kept close to the home.
    let (eye, degrees, near) = match &client.tour {
        Some(tour) => (
            viewpoint.walker.eye(&viewpoint, &client, tour),
            if client.mode() == Mode::Ride { 80.0 } else { 68.0 },
            0.08,
        ),
        None => (viewpoint.orbit.eye(&viewpoint), orbit::FIELD_OF_VIEW, viewpoint.orbit.depths()[0] / 2.0),
    };
    if (eye, f32::to_radians(degrees)) != (viewpoint.eye, viewpoint.field_of_view) {
        (viewpoint.eye, viewpoint.field_of_view, *transform) = (eye, f32::to_radians(degrees), eye);
        *projection = Projection::Perspective(PerspectiveProjection {
            fov: viewpoint.field_of_view,
            near,
            far: 3000.0,
            aspect_ratio: pane.aspect_ratio(),
            ..default()
        });
        frames.restage();
    }
}

fn daylight(
    client: Res<Client>,
    viewpoint: Res<Viewpoint>,
    (mut ambient, mut clear, mut frames): (ResMut<GlobalAmbientLight>, ResMut<ClearColor>, ResMut<Frames>),
    sun: Single<(&mut DirectionalLight, &mut Transform, &mut CascadeShadowConfig)>,
    mut lit_for: Local<Option<Mode>>,
) {
    let (mode, (mut sun, mut transform, mut shadows)) = (client.mode(), sun.into_inner());
    if lit_for.replace(mode) != Some(mode) {
        frames.load();
    }
    let indoors = mode.is_inside();
    // A low sun reaches in through the windows; a high one keeps the rooms out of their walls' shade.
    let towards_sun = if indoors { Vec3::new(-0.55, 0.62, -0.6) } else { Vec3::new(-0.5, 1.0, 0.42) };
    transform.set_if_neq(Transform::default().looking_to(-towards_sun, Vec3::Y));
    (sun.illuminance, ambient.brightness) = if indoors { (2.6, 2.45) } else { (1.35, 2.05) };
    clear.0 = Color::srgb_from_array(
        [palette().paper.r(), palette().paper.g(), palette().paper.b()]
            .map(|channel| f32::from(channel) / 255.0),
    );
    let [near, far] = if indoors { [0.05, 14.0] } else { viewpoint.orbit.depths() };
    *shadows = CascadeShadowConfigBuilder {
        num_cascades: 1,
        minimum_distance: near,
        maximum_distance: far,
        ..default()
    }
    .build();
}
