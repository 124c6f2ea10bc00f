//! Where a figure made of boxes, such as a square or a T, fits on a floor.

use leeway_plan::Order;
use leeway_plan::geometry::edges;
use leeway_plan::{Bounds, Convex, Polygon, Vec2};

/// A figure is this much smaller than it says, so that an exact fit leaves a sliver to find.
const EASE: f64 = 0.1;
const MOST_GRAINS: usize = 3;

/// Some floor, and what stands on it.
pub struct FreeFloor<'a> {
    pub shapes: &'a [Polygon],
    pub obstacles: Vec<Convex>,
}

/// The places of a figure's origin at which a box of it would cross a side.
fn crossing(a: Vec2, b: Vec2, part: Bounds) -> [Vec2; 6] {
    let (a, b) = if a.x <= b.x { (a, b) } else { (b, a) };
    let [south_west, south_east, north_east, north_west] =
        Bounds { min: -part.max, max: -part.min }.corners();
    match a.y <= b.y {
        true => {
            [a + south_west, a + south_east, b + south_east, b + north_east, b + north_west, a + north_west]
        }
        false => {
            [a + north_west, a + south_west, b + south_west, b + south_east, b + north_east, a + north_east]
        }
    }
}

/// Each side of an anticlockwise outline as a point and its outward direction.
fn sides(outline: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
    edges(outline).filter_map(|(a, b)| Some((a, -(b - a).try_normalize()?.perp())))
}

impl FreeFloor<'_> {
    fn sides(&self) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
        self.shapes
            .iter()
            .flat_map(Polygon::edges)
            .chain(self.obstacles.iter().flat_map(|outline| edges(&outline.0)))
    }

    /// The directions of its longest sides, leaving out those that are square to an earlier one.
    pub fn grains(&self) -> Vec<Vec2> {
        let mut sides: Vec<Vec2> =
            self.sides().map(|(a, b)| b - a).filter(|side| side.length() > 700.0).collect();
        sides.order_by_number(|each| -each.length_squared());
        let mut grains: Vec<Vec2> = Vec::new();
        for along in sides.into_iter().map(Vec2::normalize) {
            if grains.len() < MOST_GRAINS
                && grains.iter().all(|known| (known.dot(along) * known.perp_dot(along)).abs() > 0.003)
            {
                grains.push(along);
            }
        }
        grains
    }

    /// Places for a figure's origin, which must lie within it, with its x along `axis`. What each side rules
    /// out is cut from the floor's box, and each piece that is left gives one place.
    pub fn places(&self, figure: &[Bounds], axis: Vec2) -> impl Iterator<Item = Vec2> + use<'_> {
        let origin = self.shapes.iter().map(Polygon::bounds).fold(Bounds::EMPTY, Bounds::join).centre();
        let local = |at: Vec2| Vec2::new((at - origin).dot(axis), axis.perp_dot(at - origin));
        let floor = Bounds::of(self.shapes.iter().flat_map(Polygon::outer).copied().map(local));
        let whole = figure.iter().copied().fold(Bounds::EMPTY, Bounds::join).grown(-EASE);
        let within = Bounds { min: floor.min - whole.min, max: floor.max - whole.max };
        let ruled_out = self.sides().flat_map(|(a, b)| {
            figure.iter().map(move |part| crossing(local(a), local(b), part.grown(-EASE)))
        });
        let mut cuts: Vec<(Bounds, [Vec2; 6])> = ruled_out
            .map(|cut| (Bounds::of(cut), cut))
            .filter(|(bounds, _)| bounds.touches(within))
            .collect();
        let taken =
            |bounds: &Bounds| (bounds.max.min(within.max) - bounds.min.max(within.min)).element_product();
        cuts.order_by_number(|each| -taken(&each.0));

        let first = within.min.cmplt(within.max).all().then(|| (Convex(within.corners().to_vec()), 0));
        let mut open: Vec<(Convex, usize)> = first.into_iter().collect();
        let pieces = std::iter::from_fn(move || {
            loop {
                let (piece, done) = open.pop()?;
                let bounds = piece.bounds();
                let misses = |(at, outward): (Vec2, Vec2)| {
                    piece.0.iter().all(|corner| (*corner - at).dot(outward) >= -1e-6)
                };
                let Some(next) = (done..cuts.len())
                    .find(|next| cuts[*next].0.touches(bounds) && !sides(&cuts[*next].1).any(misses))
                else {
                    return Some(piece);
                };
                sides(&cuts[next].1).try_fold(piece, |rest, (at, outward)| {
                    open.extend(rest.behind(at, -outward).map(|outside| (outside, next + 1)));
                    rest.behind(at, outward)
                });
            }
        });
        let middles = pieces
            .map(move |piece| origin + axis.rotate(piece.0.iter().sum::<Vec2>() / piece.0.len() as f64));
        middles.filter(|at| {
            self.shapes.iter().any(|shape| shape.contains(*at))
                && !self.obstacles.iter().any(|outline| outline.contains(*at))
        })
    }
}
