//! Gestures on a real studio, with no window.
#![cfg(test)]

use leeway_editor::{Action, Editor, Scene, Tool};
use leeway_plan::file::Document;
use leeway_plan::geometry::vec;
use leeway_plan::{Draft, Id, Item, Opening, OpeningKind, Point, Stored, Units, Wall, WallKind};
use leeway_tools::{Attendance, Caller, Outcome, Studio};

struct Desk {
    studio: Studio,
    editor: Editor,
    exact: bool,
    adding: bool,
    units: Units,
}

impl Desk {
    fn new(document: Document, tool: Tool) -> Self {
        let mut editor = Editor::default();
        editor.choose(tool);
        Self {
            studio: Studio::new(document, Attendance::Approved),
            editor,
            exact: false,
            adding: false,
            units: Units::Metric,
        }
    }

    fn handle(&mut self, event: impl FnOnce(&mut Editor, &Scene) -> Option<Action>) {
        let (home, selection) = (self.studio.home(), self.studio.selection());
        let scene = Scene {
            home,
            level: home.plan().entrance_level(),
            selection,
            units: self.units,
            exact: self.exact,
            adding: self.adding,
        };
        if let Some(Action { tool, args }) = event(&mut self.editor, &scene) {
            let mut call = self.studio.call(Caller::Person, tool, args, 0.0);
            let outcome = self.studio.run(&mut call);
            std::assert_matches!(&outcome, Outcome::Done(result) if result["ok"] == true);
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

    fn point_at(&mut self, at: Point) {
        self.editor.moved(Some(self.editor.camera.screen_from_plan(vec(at))));
    }

    fn keys(&mut self, keys: &str) {
        for key in keys.chars() {
            self.handle(|editor, scene| match "→↑←↓".chars().position(|arrow| arrow == key) {
                Some(quarters) => {
                    editor.arrow(scene, leeway_plan::geometry::direction(90.0 * quarters as f64), false)
                }
                None if key == '\n' => editor.enter(scene),
                None => editor.type_letter(scene, key).then_some(None).unwrap(),
            });
        }
    }

    fn selected(&self) -> Vec<&str> {
        self.studio.selection().iter().map(|id| self.studio.home().name(*id).unwrap()).collect()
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
    desk.drag([1520, 70], [1460, 3050]);
    assert_eq!((desk.areas(), desk.editor.anchor()), (vec![4.2, 7.5], None));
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
    desk.drag([2250, 4125], [1560, 4000]);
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
    let leaf = desk.studio.home().aperture(id).unwrap().leaves().next().unwrap();
    assert_eq!((door.width, leaf.hinge), (900, vec([5650, 7000])));
}

#[test]
fn a_finger_pans_across_the_floor_and_a_click_selects_the_room() {
    let mut desk = Desk::new(Studio::sample(), Tool::Select);
    desk.editor.is_touch = true;
    desk.drag([5450, 1500], [6450, 1500]);
    assert!(desk.editor.camera.centre.distance(vec([-1000, 0])) < 0.01 && desk.selected().is_empty());
    desk.click([5950, 1500]);
    assert_eq!(desk.selected(), ["Hall"]);
}

#[test]
fn a_box_and_shift_select_several_which_move_as_one_step() {
    let mut desk = Desk::new(Studio::sample(), Tool::Select);
    desk.drag([7600, 3950], [10_200, 7100]);
    assert_eq!(desk.selected().len(), 3, "{:?}", desk.selected());
    desk.adding = true;
    desk.click([1750, 4900]);
    desk.adding = false;
    let before = desk.find::<Item>("Double bed").at;
    desk.drag([1750, 4900], [1450, 4900]);
    assert_eq!(
        (desk.find::<Item>("Double bed").at, desk.find::<Item>("Coffee table").at, desk.studio.rev()),
        ([before[0] - 300, before[1]], [1450, 4900], 1)
    );
}

#[test]
fn rooms_typed_at_a_neighbours_corner_share_its_wall_and_come_out_exact() {
    let mut desk = Desk::new(Document::default(), Tool::Room);
    for (near, size) in
        [([0, 0], "4.2m x 3601\n"), ([4240, -30], "2,5 m\t10' 6\"\n"), ([-40, 3660], "320cm\n2001\n")]
    {
        desk.point_at(near);
        desk.keys(size);
    }
    let areas: Vec<f64> = desk.studio.home().rooms().map(|room| room.shape.area().round()).collect();
    assert_eq!(areas, [3200.0 * 2001.0, 4200.0 * 3601.0, 2500.0 * 3200.0]);
    assert_eq!((desk.studio.home().plan().all::<Wall>().count(), desk.studio.rev()), (10, 3));
}

#[test]
fn an_ambiguous_size_draws_nothing_and_says_why() {
    let mut desk = Desk::new(Document::default(), Tool::Room);
    desk.keys("3.2 x 4\n");
    assert!(
        desk.editor.entry().unwrap().fault.as_ref().unwrap().contains("more than one way")
            && desk.studio.rev() == 0
    );
}

#[test]
fn an_l_shaped_room_is_typed_side_by_side() {
    let mut desk = Desk::new(Document::default(), Tool::Outline);
    desk.keys("5m→2m↑2m←1.5m↑3m←\n");
    assert_eq!((desk.areas(), desk.studio.rev()), (vec![14.5], 1));
}

#[test]
fn a_typed_wall_has_that_length_at_any_angle() {
    for degrees in (0..360).step_by(7) {
        let mut desk = Desk::new(Document::default(), Tool::Wall(WallKind::Wall));
        desk.keys(&format!("3217<{degrees}\n"));
        let wall = desk.find::<Wall>("Wall 1");
        assert_eq!(wall.length().round(), 3217.0);
        assert!(wall.rect().axis.distance(leeway_plan::geometry::direction(degrees.into())) < 0.001);
    }
}

#[test]
fn a_dimension_that_is_clicked_takes_what_is_typed() {
    let mut desk = Desk::new(Studio::sample(), Tool::Select);
    let mut retype = |at: Point, was: i32, now: &str| {
        desk.handle(Editor::escape);
        desk.click(at);
        desk.handle(|editor, scene| {
            let dimension =
                editor.dimensions(scene).into_iter().find(|dimension| dimension.length == was).unwrap();
            editor.pressed(scene, dimension.label(&editor.camera))
        });
        desk.keys(now);
    };
    retype([7400, 1900], 749, "85cm\n");
    retype([3500, 5000], 5400, "5555\n");
    let width = |name: &str| {
        desk.studio.home().rooms().find(|room| room.name == name).unwrap().shape.bounds().size().x.round()
    };
    assert_eq!(
        (desk.find::<Opening>("Bathroom door").clear_width(), width("Living room"), width("Bedroom")),
        (850, 5555.0, 4400.0)
    );
}

#[test]
fn the_tape_snaps_to_faces_and_a_wall_to_a_middle() {
    let mut desk = Desk::new(Studio::sample(), Tool::Tape);
    desk.drag([5690, 3700], [10_020, 3730]);
    assert_eq!(desk.editor.measured.map(|[from, to]| from.distance(to).round()), Some(4400.0));
    desk.editor.choose(Tool::Wall(WallKind::Wall));
    desk.drag([5130, 7440], [5100, 9000]);
    assert_eq!(desk.find::<Wall>("Wall 1").from, [5100, 7400]);
}

#[test]
fn a_press_that_is_lost_changes_nothing() {
    let mut desk = Desk::new(Studio::sample(), Tool::Select);
    desk.hold_and_move([1750, 4900], [2750, 4900]);
    desk.editor.abandon();
    desk.handle(Editor::released);
    assert_eq!((desk.studio.rev(), desk.editor.is_pressed()), (0, false));
}

#[test]
fn a_ray_from_above_picks_the_nearest_thing() {
    let mut desk = Desk::new(Studio::sample(), Tool::Select);
    for (x, wanted) in [(1750.0, "Coffee table"), (3500.0, "Living room")] {
        let ray = leeway_editor::Ray { from: [x, 0.0, 9400.0].into(), along: [0.0, 4900.0, -9000.0].into() };
        desk.handle(|_, scene| scene.clicked(ray.pick(scene, |_| 700.0).map(|(id, _)| id)));
        assert_eq!(desk.selected(), [wanted]);
    }
}
