//! Floors, walls, doors and windows, as cut a little above the sills.

use super::{Group, Ink, Mark};
use crate::triangles;
use leeway_plan::floor::Role;
use leeway_plan::geometry::vec;
use leeway_plan::{Aperture, Bounds, Floor, OpeningKind, Plan, Polygon, Side, Vec2, Wall};

pub fn floors(floor: &Floor) -> Vec<Group> {
    let area = |shape: &Polygon, kind| Group {
        bounds: shape.bounds(),
        marks: vec![Mark::Area { triangles: triangles(shape), ink: Ink::Floor(kind) }],
    };
    let thresholds = floor
        .apertures
        .iter()
        .map(|aperture| area(&Polygon { rings: vec![aperture.rect.corners().to_vec()] }, None));
    floor.rooms.iter().map(|room| area(&room.shape, room.kind)).chain(thresholds).collect()
}

pub fn walls(plan: &Plan, floor: &Floor) -> Vec<Group> {
    let solid = floor.pieces.iter().filter(|piece| piece.role == Role::Solid);
    let masses = Polygon::combine(solid.map(|piece| &piece.outline.0[..]), []).into_iter().map(|mass| {
        let edges = mass.rings.iter().map(|ring| Mark::Line {
            points: ring.clone(),
            closed: true,
            dashed: false,
            ink: Ink::Wall,
        });
        let marks =
            [Mark::Area { triangles: triangles(&mass), ink: Ink::Wall }].into_iter().chain(edges).collect();
        Group { bounds: mass.bounds(), marks }
    });
    let dividers =
        plan.on_level::<Wall>(floor.level).filter(|(_, wall)| !wall.is_solid()).map(|(_, divider)| Group {
            bounds: divider.rect().bounds(),
            marks: vec![Mark::dashes([vec(divider.from), vec(divider.to)], false)],
        });
    let openings = floor.apertures.iter().map(|aperture| Group {
        bounds: aperture.rect.bounds().grown(aperture.rect.half.x * 2.0),
        marks: opening_marks(floor, aperture),
    });
    dividers.chain(openings).chain(masses).collect()
}

pub fn opening_marks(floor: &Floor, aperture: &Aperture) -> Vec<Mark> {
    let rect = aperture.rect;
    let along = |across: f64| [-rect.half.x, rect.half.x].map(|x| rect.plan_from_local(Vec2::new(x, across)));
    let faces = [-rect.half.y, rect.half.y].map(along);
    let mut marks = match (aperture.opening.kind, aperture.leaf()) {
        (_, Some(leaf)) => {
            let outline = leaf.standing_open().corners().to_vec();
            vec![
                Mark::line(leaf.arc(), Ink::Faint),
                Mark::Line { points: outline, closed: true, dashed: false, ink: Ink::Wall },
            ]
        }
        (OpeningKind::Window, _) => {
            let pane = (rect.half.y / 3.0).min(30.0);
            let outline = rect
                .part(Bounds::of([Vec2::new(-rect.half.x, -pane), Vec2::new(rect.half.x, pane)]))
                .corners()
                .to_vec();
            faces
                .map(|face| Mark::line(face, Ink::Detail))
                .into_iter()
                .chain([Mark::Shape { outline, fill: Ink::Glass }])
                .collect()
        }
        _ => faces.map(|face| Mark::dashes(face, false)).to_vec(),
    };
    if aperture.opening.entrance {
        let is_outside = |side: &Side| floor.room_beside(aperture, *side).is_none();
        let shut_side = aperture.opening.swing.other();
        let outside = [shut_side, shut_side.other()].into_iter().find(is_outside).unwrap_or(shut_side).sign();
        let arrow = [(0.0, 90.0), (-130.0 * outside, 290.0), (130.0 * outside, 290.0)]
            .map(|(x, y)| rect.plan_from_local(Vec2::new(-x, (rect.half.y + y) * outside)));
        marks.push(Mark::Shape { outline: arrow.to_vec(), fill: Ink::Wall });
    }
    marks
}
