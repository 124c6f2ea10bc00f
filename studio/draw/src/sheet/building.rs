//! Floors, walls, doors and windows, as cut a little above the sills.

use super::{Group, Ink, Mark};
use crate::triangles;
use leeway_plan::floor::Role;
use leeway_plan::geometry::vec;
use leeway_plan::{Aperture, Bounds, DoorStyle, Floor, OpeningKind, Plan, Polygon, Rect, Side, Vec2, Wall};

pub fn floors(floor: &Floor) -> Vec<Group> {
    let area = |id, shape: &Polygon, colour| Group {
        bounds: shape.bounds(),
        id: Some(id),
        marks: vec![Mark::Area { triangles: triangles(shape), ink: Ink::Floor(colour) }],
    };
    let thresholds = floor.apertures.iter().map(|aperture| {
        area(aperture.id, &Polygon { rings: vec![aperture.rect.corners().to_vec()] }, [255; 3])
    });
    floor
        .rooms
        .iter()
        .map(|room| area(room.id, &room.shape, crate::model::floor_colour(room)))
        .chain(thresholds)
        .collect()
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
        Group { bounds: mass.bounds(), id: None, marks }
    });
    let dividers =
        plan.on_level::<Wall>(floor.level).filter(|(_, wall)| !wall.is_solid()).map(|(id, divider)| Group {
            id: Some(id),
            bounds: divider.rect().bounds(),
            marks: vec![Mark::dashes([vec(divider.from), vec(divider.to)], false)],
        });
    let openings = floor.apertures.iter().map(|aperture| Group {
        bounds: aperture.rect.bounds().grown(aperture.rect.half.x * 2.0),
        id: Some(aperture.id),
        marks: opening_marks(floor, aperture),
    });
    dividers.chain(masses).chain(openings).collect()
}

fn door_marks(door: &Aperture) -> Vec<Mark> {
    let outline = |rect: Rect| Mark::Line {
        points: rect.corners().to_vec(),
        closed: true,
        dashed: false,
        ink: Ink::Wall,
    };
    let mut marks = Vec::new();
    for leaf in door.leaves() {
        let folded = [
            leaf.hinge,
            leaf.edge_at(75.0),
            leaf.hinge + 2.0 * leaf.shut * leaf.length * 75_f64.to_radians().cos(),
        ];
        marks.push(Mark::line(leaf.arc(), Ink::Faint));
        marks.push(if leaf.style == DoorStyle::Folding {
            Mark::line(folded, Ink::Wall)
        } else {
            outline(leaf.standing_open())
        });
    }
    if let Some((open, shut)) = door.slid(door.travel()).zip(door.slid(0.0)) {
        marks.push(Mark::dashes(shut.corners(), true));
        marks.push(Mark::Shape { outline: open.corners().to_vec(), fill: Ink::Floor([255; 3]) });
    }
    marks
}

fn opening_marks(floor: &Floor, aperture: &Aperture) -> Vec<Mark> {
    let rect = aperture.rect;
    let along = |across: f64| [-rect.half.x, rect.half.x].map(|x| rect.plan_from_local(Vec2::new(x, across)));
    let faces = [-rect.half.y, rect.half.y].map(along);
    let mut marks = match aperture.opening.kind {
        OpeningKind::Door => door_marks(aperture),
        OpeningKind::Window => {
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
