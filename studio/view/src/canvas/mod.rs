//! The 2D editor's surface: it feeds the pointer to the editor, and paints the sheet.

mod annotations;
mod evidence;
mod gestures;
mod highlights;
mod layers;
mod minimap;
mod overlay;
mod pen;
mod picture;

pub use overlay::legend;
pub use pen::Pen;

use crate::client::Client;
use crate::input::Happening;
use crate::link;
use crate::theme::palette;
use bevy_egui::egui::{self, CursorIcon, PointerButton, Sense, Ui};
use leeway_editor::{Editor, Tool};
use leeway_plan::{Bounds, Class, Point, Vec2};
use leeway_tools::view::{FromView, Screen};

#[derive(Default)]
pub struct Canvas {
    layers: layers::Layers,
    picture: picture::Picture,
    overlay: overlay::Painted,
    framing: u32,
    /// The viewport that the plan was fitted to, until the person pans or zooms.
    fitted: Option<leeway_editor::Camera>,
    focus: Option<(Point, u32)>,
    reported: Option<Screen>,
    pointed: Option<Point>,
}

pub fn vector(position: egui::Pos2) -> Vec2 {
    Vec2::new(position.x.into(), position.y.into())
}

impl Canvas {
    /// Gives the place where the person has asked for the context menu, if they have.
    pub fn show(&mut self, ui: &mut Ui, area: egui::Rect, client: &mut Client) -> Option<egui::Pos2> {
        let response = ui.allocate_rect(area, Sense::CLICK | Sense::DRAG);
        steer(ui, &response, client);
        self.layers.follow(client);
        if let Some(pixels) = client.picture.take() {
            self.picture = picture::Picture::new(ui.ctx(), pixels);
        }
        let (pen, layers) = (
            Pen { painter: ui.painter_at(area), camera: client.editor.camera, opacity: 1.0 },
            &mut self.layers,
        );
        pen.painter.rect_filled(area, 0.0, palette().paper);
        let picture = client.underlay();
        match picture {
            Some(underlay) => self.picture.show(&pen, underlay.bounds()),
            None => pen.grid(),
        }
        // Over a picture, what is traced lets it show through.
        let sheer = |opacity| Pen { opacity: if picture.is_some() { opacity } else { 1.0 }, ..pen.clone() };
        layers.floors.show(&sheer(0.45));
        layers.below.show(&Pen { opacity: 0.13, ..pen.clone() });
        self.overlay.show(&pen, client);
        client
            .playing
            .iter()
            .filter(|playing| playing.ride.answer.level == client.level())
            .for_each(|playing| evidence::swept(&pen, playing));
        layers.furniture.show(&pen);
        layers
            .moving
            .iter()
            .filter_map(|id| client.drawn().plan().get(*id))
            .for_each(|item| pen.marks(&leeway_draw::sheet::item_marks(item)));
        layers.walls.show(&sheer(0.85));
        pen.groups(&layers.notes);
        highlights::show(&pen, client);
        gestures::show(&pen, client);
        let screen =
            Screen { origin: pen.camera.screen_from_plan(Vec2::ZERO).into(), scale: pen.camera.scale };
        if self.reported.replace(screen) != Some(screen) {
            link::send(&FromView::Framed(screen));
        }
        let pointed = client.editor.pointer().map(leeway_plan::geometry::point);
        if !client.editor.is_pressed() && std::mem::replace(&mut self.pointed, pointed) != pointed {
            link::send(&FromView::Pointed(pointed));
        }
        response.interact_pointer_pos().or(response.hover_pos()).filter(|_| response.secondary_clicked())
    }

    /// Points the camera, once the area that it has is known.
    pub fn frame(&mut self, area: egui::Rect, client: &mut Client) {
        let picture = client
            .underlay()
            .filter(|underlay| !underlay.calibrated || client.home.floor_of(underlay.level).rooms.is_empty());
        let picture = picture.map_or(Bounds::EMPTY, |underlay| underlay.bounds());
        let camera = &mut client.editor.camera;
        // The tool rail covers the left edge.
        let viewport = Bounds { min: vector(area.min) + Vec2::new(50.0, 0.0), max: vector(area.max) };
        let resized = self.fitted == Some(*camera) && camera.viewport != viewport;
        camera.viewport = viewport;
        if std::mem::replace(&mut self.framing, client.framing) != client.framing || resized {
            let everything = client.bounds().join(picture);
            client.editor.camera.fit(everything);
            self.fitted = Some(client.editor.camera);
        }
        if let Some((at, _)) =
            client.shown.view.focus.filter(|focus| self.focus.replace(*focus) != Some(*focus))
        {
            client.editor.camera.centre = leeway_plan::geometry::vec(at);
        }
    }
}

pub fn is_over(ui: &Ui, area: egui::Rect, position: egui::Pos2) -> bool {
    area.contains(position) && ui.ctx().layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
}

/// Hands the pointer to the editor, unless it is over a panel.
pub fn point(ui: &Ui, area: egui::Rect, client: &mut Client, happening: Happening, pans: bool) {
    let (on_plan, editor) = (|position| is_over(ui, area, position), &mut client.editor);
    let held = editor.is_pressed();
    match happening {
        Happening::Moved(position) => editor.moved((held || on_plan(position)).then(|| vector(position))),
        Happening::Left if !held && !editor.is_touch => editor.moved(None),
        Happening::Pressed(position) if on_plan(position) && pans => editor.grab_the_sheet(vector(position)),
        Happening::Pressed(position) if on_plan(position) => {
            client.gesture(|editor, scene| editor.pressed(scene, vector(position)))
        }
        Happening::Released => {
            client.gesture(Editor::released);
            gestures::ask_by_touch(ui, client);
        }
        Happening::Lost => editor.abandon(),
        Happening::Pinched(middle, moved, factor) if area.contains(middle) => {
            editor.camera.pan(vector(moved.to_pos2()));
            editor.camera.zoom(factor.into(), vector(middle));
        }
        _ => {}
    }
}

/// The other buttons and the wheel.
fn steer(ui: &Ui, response: &egui::Response, client: &mut Client) {
    let camera = &mut client.editor.camera;
    if response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle) {
        camera.pan(vector(response.drag_delta().to_pos2()));
    }
    if let Some(position) = response.hover_pos() {
        camera.zoom(crate::scene::wheel_zoom(ui).into(), vector(position));
        let (editor, scene) = (&client.editor, client.scene());
        ui.ctx().set_cursor_icon(match editor.tool() {
            Tool::Select | Tool::Pan if editor.is_pressed() && editor.marquee().is_none() => {
                CursorIcon::Grabbing
            }
            _ if editor.dimension_at(&scene, vector(position)).is_some() => CursorIcon::Text,
            Tool::Select
                if editor
                    .hovered(&scene)
                    .is_none_or(|id| matches!(id.class, Class::Room | Class::UnnamedRoom)) =>
            {
                CursorIcon::Default
            }
            Tool::Select | Tool::Pan => CursorIcon::Grab,
            _ => CursorIcon::Crosshair,
        });
    }
}
