//! Gestures on a real studio, with no window.
#![cfg(test)]

use leeway_editor::{Action, Editor, Scene, Tool};
use leeway_plan::file::Document;
use leeway_plan::geometry::vec;
use leeway_plan::{Draft, Id, Item, Opening, OpeningKind, Point, Stored, Wall, WallKind};
use leeway_tools::{Attendance, Caller, Outcome, Studio};

struct Desk {
    studio: Studio,
    editor: Editor,
    exact: bool,
}

impl Desk {
    fn new(document: Document, tool: Tool) -> Self {
        let mut editor = Editor::default();
        editor.choose(tool);
        Self { studio: Studio::new(document, Attendance::Approved), editor, exact: false }
    }

    fn handle(&mut self, event: impl FnOnce(&mut Editor, &Scene) -> Option<Action>) {
        let scene = Scene { home: self.studio.home(), selection: self.studio.selection(), exact: self.exact };
        if let Some(Action { tool, args }) = event(&mut self.editor, &scene) {
            let mut call = self.studio.call(Caller::Person, tool, args, 0.0);
            let outcome = self.studio.run(&mut call);
            assert!(matches!(&outcome, Outcome::Done(result) if result["ok"] == true), "{outcome:?}");
        }
    }

    fn hold_and_move(&mut self, from: Point, to: Point) {
        let [from, to] = [from, to].map(|at| self.editor.camera.screen_from_plan(vec(at)));
        self.handle(|editor, scene| editor.pressed(scene, from));
        (1..=4).for_each(|step| self.editor.moved(Some(from.lerp(to, f64::from(step) / 4.0))));
    }

    fn drag(&mut self, from: Point, to: Point) {
        self.hold_and_move(from, to);
        self.handle(Editor::released);
    }

    fn click(&mut self, at: Point) {
        self.drag(at, at);
    }

    fn named<T: Stored>(&self, name: &str) -> (Id, T) {
        Draft::new(self.studio.home(), Default::default()).find(name).unwrap()
    }

    fn find<T: Stored>(&self, name: &str) -> T {
        self.named(name).1
    }

    fn areas(&self) -> Vec<f64> {
        self.studio.home().rooms().map(|room| room.area_m2()).collect()
    }
}

#[test]
fn an_unsteady_hand_draws_a_square_room_that_closes() {
    let mut desk = Desk::new(Document::default(), Tool::Wall(WallKind::Wall));
    [[12, -9], [4110, 60], [4060, 3090], [-55, 3140], [70, 40]]
        .into_iter()
        .for_each(|corner| desk.click(corner));
    assert_eq!((desk.areas(), desk.studio.rev(), desk.editor.anchor()), (vec![12.0], 4, None));
    desk.drag([2020, 70], [1960, 3050]);
    assert_eq!((desk.areas(), desk.editor.anchor()), (vec![5.7, 6.0], None));
}

#[test]
fn without_snapping_a_wall_goes_where_it_is_clicked() {
    let mut desk = Desk { exact: true, ..Desk::new(Document::default(), Tool::Wall(WallKind::Wall)) };
    desk.drag([12, -9], [4110, 60]);
    assert_eq!(desk.find::<Wall>("Wall 1").to, [4110, 60]);
}

#[test]
fn a_drag_is_one_step_and_escape_abandons_it() {
    let mut desk = Desk::new(Studio::sample(), Tool::Select);
    desk.hold_and_move([1750, 4900], [2750, 4900]);
    desk.handle(Editor::escape);
    desk.handle(Editor::released);
    assert_eq!(desk.studio.rev(), 0);
    desk.drag([1750, 4900], [2753, 4900]);
    assert_eq!((desk.find::<Item>("Coffee table").at, desk.studio.rev()), ([2750, 4900], 1));
}

#[test]
fn handles_turn_an_item_and_move_a_corner() {
    let mut desk = Desk::new(Studio::sample(), Tool::Select);
    desk.click([1750, 4900]);
    desk.drag([2400, 4900], [2500, 4100]);
    assert_eq!(desk.find::<Item>("Coffee table").rotation, 45.0);
    desk.click([9000, 7400]);
    desk.drag([10_200, 7400], [11_210, 7430]);
    assert_eq!(
        [desk.find::<Wall>("North wall").from, desk.find::<Wall>("East wall").to],
        [[11_200, 7400]; 2]
    );
}

#[test]
fn a_door_slides_along_its_wall_and_no_further() {
    let mut desk = Desk::new(Studio::sample(), Tool::Select);
    desk.drag([7400, 1900], [6000, 9000]);
    assert_eq!(desk.find::<Opening>("Bathroom door").at, [7400, 2500]);
}

#[test]
fn a_door_dragged_from_jamb_to_jamb_takes_that_width_hinge_and_side() {
    let mut desk = Desk::new(Studio::sample(), Tool::Opening(OpeningKind::Door));
    desk.drag([5600, 7000], [5900, 6100]);
    let (id, door) = desk.named::<Opening>("Door 1");
    let leaf = desk.studio.home().aperture(id).unwrap().leaf().unwrap();
    assert_eq!((door.width, leaf.hinge), (900, vec([5650, 7000])));
}

#[test]
fn a_drag_across_the_floor_pans_and_a_click_selects_the_room() {
    let mut desk = Desk::new(Studio::sample(), Tool::Select);
    desk.drag([5450, 1500], [6450, 1500]);
    assert!(desk.editor.camera.centre.distance(vec([-1000, 0])) < 0.01 && desk.studio.selection().is_empty());
    desk.click([5950, 1500]);
    assert_eq!(desk.studio.home().name(desk.studio.selection()[0]), Some("Hall"));
}
