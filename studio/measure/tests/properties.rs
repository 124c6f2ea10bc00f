//! Each measure against a slow, plain way of getting the same answer.
#![cfg(test)]

use leeway_measure::contact::{box_with_box, box_with_outline};
use leeway_measure::fit::FreeFloor;
use leeway_measure::grid::{Grid, squared_distances};
use leeway_measure::{Obstacles, route, walk};
use leeway_plan::draft::Numbers;
use leeway_plan::geometry::{direction, point, round_down};
use leeway_plan::{
    Draft, Home, Item, Opening, OpeningKind, Polygon, Rect, Side, Source, Vec2, Wall, WallKind,
};
use proptest::prelude::*;

fn rect() -> impl Strategy<Value = Rect> {
    let far = Vec2::new(5e8, -3e8);
    ([-900.0..900.0, -900.0..900.0], 0.0..360.0, [5.0..1000.0, 5.0..1000.0]).prop_map(
        move |(centre, degrees, half)| Rect {
            centre: far + Vec2::from(centre),
            axis: direction(degrees),
            half: half.into(),
        },
    )
}

/// The least overlap of the two boxes' shadows on any of their axes.
fn depth_by_projection(a: &Rect, b: &Rect) -> f64 {
    let along_own_axes = |a: &Rect, b: &Rect| {
        let extent = a.extent_of(b.corners());
        (a.half - extent.min).min(extent.max + a.half).min_element()
    };
    along_own_axes(a, b).min(along_own_axes(b, a)).max(0.0)
}

/// A room 6 m by 4 m with thin walls, turned by `degrees`, with an entrance to the west. A partition
/// across it leaves `gap` at its north end.
fn room(degrees: f64, gap: f64, boxes: &[([f64; 2], f64)]) -> Home {
    let (blank, turn) = (Home::default(), |x: f64, y: f64| point(direction(degrees).rotate(Vec2::new(x, y))));
    let (mut draft, level, source) =
        (Draft::new(&blank, Numbers::default()), blank.plan().entrance_level(), Source::Typed);
    let corners =
        [turn(0.0, 4000.0), turn(0.0, 0.0), turn(6000.0, 0.0), turn(6000.0, 4000.0), turn(0.0, 4000.0)];
    let partition = [turn(3000.0, 0.0), turn(3000.0, 3995.0 - gap)];
    let wall = |&[from, to]: &[[i32; 2]; 2]| Wall {
        bulge: 0,
        name: "Wall".into(),
        level,
        kind: WallKind::Wall,
        from,
        to,
        thickness: 10,
        height: 2500,
        source,
    };
    let walls: Vec<_> =
        corners.array_windows().chain([&partition]).map(|ends| draft.add(wall(ends)).unwrap()).collect();
    let (kind, at, swing, hinge) = (OpeningKind::Archway, turn(0.0, 2000.0), Side::Left, Side::Left);
    if boxes.is_empty() {
        draft
            .add(Opening {
                style: Default::default(),
                name: "Way".into(),
                wall: walls[0],
                kind,
                at,
                width: 1500,
                height: 2100,
                sill: 0,
                swing,
                hinge,
                entrance: true,
                step: None,
                source,
            })
            .unwrap();
    }
    for &([x, y], rotation) in boxes {
        draft.add(Item { at: turn(x, y), rotation, ..Item::usual("box", level) }).unwrap();
    }
    draft.finish().unwrap().home
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_distance_transform_is_exact(columns in 1..24_usize, cells in prop::collection::vec(prop::bool::weighted(0.04), 24..400)) {
        let marked = &cells[..cells.len() / columns * columns];
        let squared = |a: usize, b: usize| ((a % columns).abs_diff(b % columns).pow(2) + (a / columns).abs_diff(b / columns).pow(2)) as u32;
        for (cell, found) in squared_distances(marked, columns).into_iter().enumerate() {
            let nearest = (0..marked.len()).filter(|other| marked[*other]).map(|other| squared(cell, other)).min();
            prop_assert!(nearest.map_or(found > squared(0, marked.len() - 1), |nearest| nearest == found));
        }
    }

    #[test]
    fn the_depth_of_an_overlap_is_the_shortest_way_out(a in rect(), b in rect()) {
        for overlap in [box_with_box(&a, &b), box_with_outline(&a, &b.outline())] {
            prop_assert!((overlap.map_or(0.0, |overlap| overlap.depth) - depth_by_projection(&a, &b)).abs() < 0.02);
            let moved = Rect { centre: a.centre + overlap.map_or(Vec2::ZERO, |overlap| overlap.way_out * overlap.depth), ..a };
            prop_assert!(depth_by_projection(&moved, &b) < 0.02);
        }
    }

    #[test]
    fn a_route_is_as_wide_as_its_gap_at_any_angle_and_the_grid_agrees(degrees in 0.0..360.0, gap in 850.0..1000.0) {
        let home = room(degrees, gap, &[]);
        let floor = home.entrance_floor();
        let obstacles = Obstacles::new(home.plan(), &floor);
        let (goal, widths) = ([vec![direction(degrees).rotate(Vec2::new(4500.0, 2000.0))]], route::Widths { door: Some(813.0), ..route::Widths::up_to(1200.0) });
        let width = route::from_entrances(&obstacles, &goal, widths)[0].width;
        // Rounding the walls' ends to whole millimetres moves the gap a little.
        prop_assert!((width - gap).abs() < 1.5);
        let swept = Grid::new(&obstacles).swept(914.0, &route::reached(&obstacles, &goal, 914.0)).iter().filter(|cell| **cell).count() as f64 * 0.0025;
        // The half with the entrance has 12 m².
        prop_assert!(if round_down(width) >= 914 { swept > 22.0 } else { (11.0..13.0).contains(&swept) }, "{} m²", swept);
    }

    #[test]
    fn a_route_has_the_width_at_which_the_grown_obstacles_first_part_its_ends(
        degrees in 0.0..360.0,
        boxes in prop::collection::vec(([0.0..6000.0, 0.0..4000.0], prop_oneof![Just(0.0), 0.0..90.0]), 1..9),
        ends in [[300.0..5700.0, 300.0..3700.0], [300.0..5700.0, 300.0..3700.0]],
    ) {
        let home = room(degrees, 2200.0, &boxes);
        let (floor, [from, to]) = (home.entrance_floor(), ends.map(|end| direction(degrees).rotate(end.into())));
        let obstacles = Obstacles::new(home.plan(), &floor);
        let items = obstacles.items.iter().map(|(_, item)| item.rect().outline());
        let outlines: Vec<_> = floor.pieces.iter().map(|piece| piece.outline.clone()).chain(items).collect();
        let passes = |diameter: f64| {
            let grown: Vec<_> = outlines.iter().map(|outline| outline.grown(diameter / 2.0, 2.0)).collect();
            let free = Polygon::combine([floor.rooms[0].shape.bounds().grown(9000.0).corners().as_slice()], grown.iter().map(|outline| &outline.0[..]));
            free.iter().any(|region| region.contains(from) && region.contains(to))
        };
        let width = route::widest(&obstacles, &vec![from], vec![to], f64::INFINITY).width;
        prop_assert!((width < 1.0 || passes(width - 1.0)) && !passes(width + 1.0), "{}", width);
    }

    #[test]
    fn a_box_is_placed_only_where_it_is_free_and_wherever_a_scan_finds_room(
        degrees in 0.0..360.0,
        boxes in prop::collection::vec(([0.0..6000.0, 0.0..4000.0], 0.0..90.0), 4..12),
        half in [400.0..1200.0, 400.0..1200.0],
    ) {
        let (home, axis, half) = (room(degrees, 2200.0, &boxes), direction(degrees), Vec2::from(half));
        let floor = home.entrance_floor();
        let items: Vec<Rect> = Obstacles::new(home.plan(), &floor).standing().iter().map(|(_, rect)| *rect).collect();
        let shape = &floor.rooms[0].shape;
        let taken: Vec<Rect> = shape.edges().map(|(a, b)| Rect::along(a, b, 0.0)).chain(items.iter().copied()).collect();
        let is_free = |centre: Vec2, half: Vec2| shape.contains(centre) && !taken.iter().any(|other| other.touches(&Rect { centre, axis, half }));
        let free = FreeFloor { shapes: std::slice::from_ref(shape), obstacles: items.iter().map(Rect::outline).collect() };
        let places: Vec<Vec2> = free.places(&[leeway_plan::Bounds { min: -half, max: half }], axis).collect();
        prop_assert!(places.iter().all(|centre| is_free(*centre, half - 0.2)));
        let mut scan = (0..60).flat_map(|x| (0..40).map(move |y| axis.rotate(Vec2::new(x.into(), y.into()) * 100.0)));
        prop_assert!(!places.is_empty() || !scan.any(|centre| is_free(centre, half)));
    }

    #[test]
    fn a_walker_never_leaves_a_closed_room_or_enters_anything_however_long_the_step(
        degrees in 0.0..360.0,
        boxes in prop::collection::vec(([0.0..6000.0, 0.0..4000.0], 0.0..90.0), 1..8),
        steps in prop::collection::vec((0.0..360.0, prop_oneof![1.0..300.0, 300.0..50_000.0]), 1..12),
    ) {
        let home = room(degrees, 390.0, &boxes);
        let (floor, frame) = (home.entrance_floor(), Rect { centre: Vec2::ZERO, axis: direction(degrees), half: Vec2::ZERO });
        let obstacles = Obstacles::new(home.plan(), &floor);
        let mut at = walk::free_spot(&obstacles, frame.plan_from_local(Vec2::new(1200.0, 2000.0))).unwrap();
        let started_west = frame.local_from_plan(at).x < 3000.0;
        for (heading, length) in steps {
            at = walk::walk(&obstacles, at, direction(heading) * length);
            prop_assert!(floor.rooms[0].shape.depth(at) > 199.0);
            prop_assert!(obstacles.items.iter().all(|(_, item)| item.rect().distance(at) > 199.0));
            prop_assert_eq!(frame.local_from_plan(at).x < 3000.0, started_west, "the gap is narrower than the walker");
        }
    }
}
