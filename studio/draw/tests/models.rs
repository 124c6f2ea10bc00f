//! The meshes against the plan that they come from.
#![cfg(test)]

use glam::Vec3;
use leeway_draw::model::{Mesh, Role, building, furniture, item_model};
use leeway_plan::{Draft, Home, Item, Units, Wall, catalogue, file};

fn home() -> Home {
    Home::new(file::read(include_str!("../../../tests/samples/format-1.json")).unwrap().plan)
}

fn triangles(mesh: &Mesh) -> impl Iterator<Item = ([Vec3; 3], Vec3)> + '_ {
    let origin = Vec3::new(mesh.origin.x as f32, 0.0, -mesh.origin.y as f32) / 1000.0;
    let corners = move |indices: &[u32; 3]| {
        (
            indices.map(|index| Vec3::from(mesh.positions[index as usize]) + origin),
            mesh.normals[indices[0] as usize].into(),
        )
    };
    mesh.indices.as_chunks().0.iter().map(corners)
}

/// Whether anything stands in the south wall at `x`, at a height, both in metres.
fn covers(mesh: &Mesh, x: f32, height: f32) -> bool {
    let target = glam::Vec2::new(x, height);
    triangles(mesh).filter(|(corners, _)| corners.iter().all(|corner| (-0.03..0.13).contains(&corner.z))).any(
        |(corners, _)| {
            let [a, b, c] = corners.map(|corner| corner.truncate() - target);
            [a.perp_dot(b), b.perp_dot(c), c.perp_dot(a)].iter().all(|side| *side > 0.0)
        },
    )
}

#[test]
fn doors_and_windows_are_real_holes_and_only_windows_have_glass() {
    let home = home();
    let walls = building(home.plan(), &home.entrance_floor())
        .into_iter()
        .filter(|placed| matches!(placed.role, Role::Wall(_)));
    let models: Vec<_> = walls.map(|placed| placed.part.model(false)).collect();
    let seen = |x, height| {
        (
            models.iter().any(|model| covers(&model.solid, x, height)),
            models.iter().any(|model| covers(&model.sheer, x, height)),
        )
    };
    assert_eq!(
        [seen(1.61, 1.03), seen(1.61, 2.31), seen(2.31, 1.03)],
        [(false, false), (true, false), (true, false)]
    );
    assert_eq!([seen(3.11, 1.53), seen(3.11, 0.53)], [(false, true), (true, false)]);
}

#[test]
fn every_kind_fills_its_stated_size_and_faces_outwards() {
    for kind in catalogue::kinds() {
        let item = Item::of_kind(kind, home().plan().entrance_level());
        let mesh = item_model(&item).solid;
        let reach =
            mesh.positions.iter().fold(Vec3::ZERO, |reach, position| reach.max(Vec3::from(*position).abs()));
        for (found, stated) in [(reach.x, item.width), (reach.z, item.depth)] {
            assert!((0.85..=1.001).contains(&(found * 2000.0 / stated as f32)), "{}: {found} m", kind.kind);
        }
        assert!(
            triangles(&mesh).all(|([a, b, c], normal)| (b - a).cross(c - a).dot(normal) > -1e-8),
            "{}",
            kind.kind
        );
    }
}

#[test]
fn a_floor_is_covered_exactly() {
    for room in home().rooms() {
        let area: f64 =
            leeway_draw::triangles(&room.shape).iter().map(|[a, b, c]| (b - a).perp_dot(c - a) / 2.0).sum();
        assert!((area - room.shape.area()).abs() < 1.0);
    }
}

#[test]
fn an_edit_leaves_the_other_parts_as_they_were() {
    let home = home();
    let parts = |home: &Home| {
        [
            building(home.plan(), &home.entrance_floor()),
            furniture(home.plan(), home.plan().entrance_level()).collect(),
        ]
        .concat()
    };
    let rebuilt = |edit: &dyn Fn(&mut Draft)| {
        let (mut draft, before) = (Draft::new(&home, Default::default()), parts(&home));
        edit(&mut draft);
        let after = parts(&draft.finish().unwrap().home);
        after
            .into_iter()
            .filter(|new| !before.iter().any(|old| (old.key, &old.part) == (new.key, &new.part)))
            .map(|new| new.key.0)
            .collect::<Vec<_>>()
    };
    let ((id, item), (wall_id, wall)) =
        (home.plan().all::<Item>().next().unwrap(), home.plan().all::<Wall>().next().unwrap());
    assert_eq!(
        rebuilt(&|draft| draft
            .put(id, Item { at: [900, 900], rotation: 30.0, name: "Other".into(), ..item.clone() })
            .unwrap()),
        []
    );
    assert_eq!(
        rebuilt(&|draft| draft.put(id, Item { height: 999, product: None, ..item.clone() }).unwrap()),
        [id]
    );
    assert_eq!(
        rebuilt(&|draft| draft.put(wall_id, Wall { height: 2600, ..wall.clone() }).unwrap()),
        [wall_id]
    );
}

#[test]
fn the_catalogue_has_eighty_kinds_each_with_a_picture_and_names_stay_text_in_svg() {
    let level = home().plan().entrance_level();
    let is_drawn = |kind: &&catalogue::ItemKind| {
        leeway_draw::thumbnail::thumbnail(&Item::of_kind(kind, level), 64)
            .iter()
            .filter(|pixel| pixel[3] == 255)
            .count()
            > 30
    };
    assert_eq!(catalogue::kinds().filter(|kind| !is_drawn(kind)).map(|kind| &kind.kind).next(), None);
    assert!(catalogue::kinds().count() >= 80);
    let mut floor = (*home().entrance_floor()).clone();
    floor.rooms[0].name = "<b>&".to_owned();
    assert!(leeway_draw::svg::svg(home().plan(), &floor, Units::Metric).contains(">&lt;b&gt;&amp;</text>"));
}
