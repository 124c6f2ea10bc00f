//! Triangulates the free floor so that every pinch is an edge.
//!
//! The floor is narrowest between two corners, or between a corner and a face. A constrained Delaunay
//! triangulation has an edge for the first kind. Adding the foot of each corner's perpendicular on
//! the faces that it sees gives one for the second.

use leeway_plan::Order;
use leeway_plan::geometry::{edges, nearest_on_segment};
use leeway_plan::{Polygon, Vec2};
use spade::handles::{DirectedEdgeHandle, FixedFaceHandle, PossiblyOuterTag, VertexHandle};
use spade::{
    CdtEdge, ConstrainedDelaunayTriangulation, HasPosition, Point2, PositionInTriangulation, Triangulation,
};

/// A foot this near to a corner, or to another foot, would add nothing.
const TOO_NEAR: f64 = 0.05;

#[derive(Clone, Copy)]
struct Corner {
    at: Vec2,
    /// The directions of the two faces that meet here, if the corner juts into the floor.
    faces: Option<[Vec2; 2]>,
}

impl HasPosition for Corner {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        Point2::new(self.at.x, self.at.y)
    }
}

fn point2(at: Vec2) -> Point2<f64> {
    spade::mitigate_underflow(Point2::new(at.x, at.y))
}

type Cdt = ConstrainedDelaunayTriangulation<Corner>;
type Edge<'a> = DirectedEdgeHandle<'a, Corner, (), CdtEdge<()>, ()>;

/// A side of a triangle that is no obstacle's face.
pub struct Crossing {
    pub ends: [Vec2; 2],
    /// The triangle beyond it.
    pub into: usize,
}

pub struct Mesh {
    cdt: Cdt,
    triangles: Vec<FixedFaceHandle<PossiblyOuterTag>>,
}

fn triangulate(mut corners: Vec<Corner>, faces: Vec<[usize; 2]>) -> Option<Cdt> {
    for corner in &mut corners {
        let Point2 { x, y } = point2(corner.at);
        corner.at = Vec2::new(x, y);
    }
    // A face that was left out would be a hole in a wall, so then there is no answer at all.
    let mut whole = true;
    Cdt::try_bulk_load_cdt(corners, faces, |_| whole = false).ok().filter(|_| whole)
}

fn ends(edge: Edge) -> [Vec2; 2] {
    edge.vertices().map(|vertex| vertex.data().at)
}

/// Looks out from a corner, triangle by triangle, for faces on which its perpendicular lands with an
/// empty circle round it. Such a foot lies within the circumcircle of the first triangle.
fn find_feet(corner: VertexHandle<Corner, (), CdtEdge<()>, ()>, feet: &mut Vec<(usize, Vec2)>) {
    let Corner { at, faces: Some(faces) } = *corner.data() else { return };
    for spoke in corner.out_edges() {
        let Some(triangle) = spoke.face().as_inner() else { continue };
        let reach = 2.0 * triangle.circumcircle().1.sqrt() + 1.0;
        let mut open = vec![(spoke.next(), ends(spoke.next()).map(|end| end - at))];
        while let Some((edge, [right, left])) = open.pop() {
            let [a, b] = ends(edge);
            let right = if right.perp_dot(a - at) > 0.0 { a - at } else { right };
            let left = if left.perp_dot(b - at) < 0.0 { b - at } else { left };
            let foot = nearest_on_segment(at, a, b);
            // Whatever lies towards one of the corner's own faces is nearer to that face than to the corner.
            let looks_out = faces.iter().all(|face| face.dot(right) < 1e-6 || face.dot(left) < 1e-6);
            if right.perp_dot(left) <= 0.0 || !looks_out || foot.distance(at) > reach {
                continue;
            }
            if edge.is_constraint_edge() {
                if [a, b, at].iter().all(|other| other.distance(foot) > TOO_NEAR) {
                    feet.push((edge.as_undirected().index(), foot));
                }
            } else if !edge.rev().face().is_outer() {
                open.extend([edge.rev().next(), edge.rev().prev()].map(|beyond| (beyond, [right, left])));
            }
        }
    }
}

impl Mesh {
    pub fn new(floor: &[Polygon]) -> Option<Self> {
        let (mut corners, mut faces) = (Vec::new(), Vec::new());
        for ring in floor.iter().flat_map(|region| &region.rings) {
            let (first, along) =
                (corners.len(), edges(ring).map(|(a, b)| (b - a).normalize()).collect::<Vec<_>>());
            for ((_, at), (before, after)) in edges(ring).zip(edges(&along)) {
                faces.push([corners.len(), first + (corners.len() + 1 - first) % ring.len()]);
                corners
                    .push(Corner { at, faces: (before.perp_dot(after) < 0.0).then_some([-before, after]) });
            }
        }
        let plain = triangulate(corners, faces)?;
        let mut feet = Vec::new();
        plain.vertices().for_each(|corner| find_feet(corner, &mut feet));
        feet.sort_unstable_by_key(|(face, _)| *face);

        let (mut corners, mut faces): (Vec<Corner>, _) =
            (plain.vertices().map(|vertex| *vertex.data()).collect(), Vec::new());
        let mut rest = &mut feet[..];
        for face in plain.undirected_edges().filter(|edge| edge.is_constraint_edge()) {
            let [from, to] = face.vertices();
            let (own, later) = rest.split_at_mut(rest.partition_point(|(index, _)| *index == face.index()));
            own.order_by(|a, b| a.1.distance(from.data().at).total_cmp(&b.1.distance(from.data().at)));
            let mut last = from.index();
            for &(_, at) in own.iter() {
                if at.distance(corners[last].at) > TOO_NEAR {
                    faces.push([last, corners.len()]);
                    last = corners.len();
                    corners.push(Corner { at, faces: None });
                }
            }
            faces.push([last, to.index()]);
            rest = later;
        }
        triangulate(corners, faces).map(|cdt| Self { triangles: cdt.fixed_all_faces().collect(), cdt })
    }

    /// Triangles are numbered below this.
    pub fn triangle_count(&self) -> usize {
        self.triangles.len()
    }

    pub fn triangle_at(&self, at: Vec2) -> Option<usize> {
        let face = match self.cdt.locate(point2(at)) {
            PositionInTriangulation::OnFace(face) => return Some(face.index()),
            PositionInTriangulation::OnEdge(edge) => self.cdt.directed_edge(edge).face(),
            _ => return None,
        };
        (!face.is_outer()).then(|| face.index())
    }

    fn sides(&self, triangle: usize) -> impl Iterator<Item = Edge<'_>> {
        self.cdt.face(self.triangles[triangle]).as_inner().into_iter().flat_map(|face| face.adjacent_edges())
    }

    pub fn corners(&self, triangle: usize) -> Vec<Vec2> {
        self.sides(triangle).map(|side| side.from().data().at).collect()
    }

    pub fn crossings(&self, triangle: usize) -> impl Iterator<Item = Crossing> + '_ {
        let open =
            self.sides(triangle).filter(|side| !side.is_constraint_edge() && !side.rev().face().is_outer());
        open.map(|side| Crossing { ends: ends(side), into: side.rev().face().index() })
    }
}
