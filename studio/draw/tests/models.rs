//! The meshes against the plan that they come from.
#![cfg(test)]

use glam::Vec3;
use leeway_draw::model::{Mesh, building, item_model};
use leeway_plan::{Home, Item, Vec2, catalogue, file};

fn home() -> Home {
    Home::new(file::read(include_str!("../../../tests/samples/format-1.json")).unwrap().plan)
}

fn triangles(mesh: &Mesh) -> impl Iterator<Item = ([Vec3; 3], Vec3)> + '_ {
    let corners = |indices: &[u32; 3]| {
        (indices.map(|index| mesh.positions[index as usize].into()), mesh.normals[indices[0] as usize].into())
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
    let model = building(home.plan(), &home.entrance_floor(), Vec2::ZERO);
    let seen = |x, height| (covers(&model.solid, x, height), covers(&model.sheer, x, height));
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
