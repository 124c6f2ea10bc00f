//! Puts openings into walls, and hangs doors.

use crate::geometry::{point, vec};
use crate::{
    Code, Draft, Entity, Home, Id, Opening, Plan, Point, Rect, Refusal, Room, RoomKind, Side, Vec2, Wall,
    words,
};

/// An opening's centre may be given this far from a wall's face.
const REACH: f64 = 150.0;

/// The wall that a point lies on, and the point moved onto its centre line.
pub fn host(plan: &Plan, level: Id, at: Point) -> Result<(Id, Point), Refusal> {
    let position = vec(at);
    let foot = |wall: &Wall| wall.nearest(position);
    let gap = |wall: &Wall| foot(wall).distance(position) - f64::from(wall.thickness) / 2.0;
    // Within several walls, the one whose centre line is nearest.
    let rank = |wall: &Wall| if gap(wall) > 0.0 { 1000.0 + gap(wall) } else { foot(wall).distance(position) };
    let solid = plan.on_level::<Wall>(level).filter(|(_, wall)| wall.is_solid());
    let nearest = solid.map(|(id, wall)| (rank(wall), id, wall)).min_by(|a, b| a.0.total_cmp(&b.0));
    let next_step = match nearest {
        Some((_, id, wall)) if gap(wall) <= REACH => return Ok((id, point(foot(wall)))),
        Some((_, id, wall)) => format!(
            "The nearest point on one is {}, on {} ({id}).",
            words::place(point(foot(wall))),
            wall.name
        ),
        None => "Add a wall first.".to_owned(),
    };
    Err(Refusal::new(Code::NotFound, format!("There is no wall at {}.", words::place(at)), next_step))
}

/// A point on a room's face that looks `towards` somewhere, or that it shares with another room: `offset`
/// from its south or west end, or else in the middle of what they share.
pub fn spot(
    room: &Room,
    towards: Option<Vec2>,
    other: Option<&Room>,
    offset: Option<f64>,
) -> Result<Point, Refusal> {
    let stretch =
        |(a, b): (Vec2, Vec2)| {
            let face = Rect::along(a, b, 0.0);
            let shared = |(c, d): (Vec2, Vec2)| {
                let extent = face.extent_of([c, d]);
                let is_behind =
                    (d - c).normalize().dot(face.axis) < -0.99 && (-1001.0..0.0).contains(&extent.centre().y);
                is_behind.then(|| [extent.min.x.max(-face.half.x), extent.max.x.min(face.half.x)])
            };
            let length = |[from, to]: &[f64; 2]| (to - from) as i64;
            let span = other.map_or(Some([-face.half.x, face.half.x]), |other| {
                other.shape.edges().filter_map(shared).max_by_key(length)
            })?;
            (length(&span) > 0 && towards.is_none_or(|towards| face.axis.perp().dot(towards) < -0.7))
                .then_some((length(&span), face, span))
        };
    let (_, face, [from, to]) =
        room.shape.edges().filter_map(stretch).max_by_key(|found| found.0).ok_or_else(|| {
            let what = other.map_or("that faces that way".to_owned(), |other| {
                format!("that it shares with {}", other.name)
            });
            Refusal::new(
                Code::NotFound,
                format!("{} has no wall {what}.", room.name),
                "Choose another side or room, or give at.",
            )
        })?;
    let along = offset
        .map_or(f64::midpoint(from, to), |offset| (offset - face.half.x) * face.axis.element_sum().signum());
    if !(from..=to).contains(&along) {
        let message =
            format!("That offset is past the {:.0} mm of wall that {} has there.", to - from, room.name);
        return Err(Refusal::new(Code::DoesNotFit, message, "Give a smaller one, or none for the middle."));
    }
    Ok(point(face.plan_from_local(Vec2::new(along, -5.0))))
}

/// Refuses an opening that would fit nowhere on its wall. One that is only badly placed is a finding.
pub fn check_width(plan: &Plan, opening: &Opening) -> Result<(), Refusal> {
    let Some(wall) = plan.get::<Wall>(opening.wall) else { return Ok(()) };
    // In a curve the jambs must stay well within the inner face.
    let across = wall.radius().map_or(f64::MAX, |radius| 1.4 * (radius - f64::from(wall.thickness) / 2.0));
    let length = wall.length().min(across).ceil() as i32;
    if opening.width <= length {
        return Ok(());
    }
    let (kind, name) = (words::word(opening.kind), &wall.name);
    let message =
        format!("A {kind} {} mm wide does not fit {name}, which is {length} mm long.", opening.width);
    let middle = words::place(point(wall.section(wall.length() / 2.0).centre));
    let next_step = format!("The widest that fits is {length} mm, at {middle}. Or choose a longer wall.");
    Err(Refusal::new(Code::DoesNotFit, message, next_step))
}

#[derive(Clone, Debug)]
pub enum Hinge {
    Side(Side),
    /// At the jamb nearest a point.
    Near(Point),
    /// At the jamb nearest a corner, so that the open leaf lies along a wall.
    Usual,
}

#[derive(Clone, Debug)]
pub enum Swing {
    /// Into the room that holds this anchor or point; `None` is outside.
    Into(Option<Point>),
    /// Indoors, and out of a hall rather than into it.
    Usual,
}

#[derive(Clone, Debug)]
pub struct Unhung {
    pub door: Id,
    /// `None` leaves it as it is.
    pub swing: Option<Swing>,
    /// `None` keeps the hinge on the same jamb.
    pub hinge: Option<Hinge>,
}

impl Draft<'_> {
    /// Hangs a door when the draft is finished, so that the order of a batch's steps makes no difference.
    pub fn hang_later(&mut self, door: Unhung) {
        let earlier =
            self.unhung.remove(&door.door).map_or((None, None), |earlier| (earlier.swing, earlier.hinge));
        self.unhung.insert(
            door.door,
            Unhung { swing: door.swing.or(earlier.0), hinge: door.hinge.or(earlier.1), ..door },
        );
    }
}

pub(crate) fn hang(home: &Home, door: &Unhung) -> Option<(Id, Entity)> {
    let (floor, aperture) = home.floors().find_map(|floor| Some((floor, floor.aperture(door.door)?)))?;
    let rect = aperture.rect;
    let room = |side| floor.rooms.get(floor.room_beside(aperture, side)?);
    let better = |score: &dyn Fn(Side) -> f64| Side::of_sign(score(Side::Left) - score(Side::Right));
    let swing = match door.swing {
        None => aperture.opening.swing,
        Some(Swing::Into(target)) => {
            let wanted = target.and_then(|at| floor.room_at(vec(at))).map(|room| room.id);
            let towards =
                |side: Side| target.map_or(0.0, |at| rect.local_from_plan(vec(at)).y.signum() * side.sign());
            better(&|side| towards(side) + if room(side).map(|room| room.id) == wanted { 10.0 } else { 0.0 })
        }
        Some(Swing::Usual) => better(&|side| match room(side) {
            None => 0.0,
            Some(room) if matches!(room.kind, Some(RoomKind::Hall | RoomKind::Balcony)) => 1.0,
            Some(room) => 1.0 + room.area_m2(),
        }),
    };
    let left = -(rect.axis.perp() * swing.sign()).perp();
    let hinge = match door.hinge {
        None if swing == aperture.opening.swing => aperture.opening.hinge,
        None => aperture.opening.hinge.other(),
        Some(Hinge::Side(side)) => side,
        Some(Hinge::Near(at)) => Side::of_sign((vec(at) - rect.centre).dot(left)),
        // A leaf slides to where there is most wall.
        Some(Hinge::Usual) if aperture.opening.style.slides() => {
            let inside = room(swing).map_or(aperture.run, |room| {
                let extent = rect.extent_of(room.shape.outer().iter().copied());
                [extent.min.x, extent.max.x]
            });
            Side::of_sign((inside[0] + inside[1]) * rect.axis.dot(left))
        }
        Some(Hinge::Usual) => {
            let corners = room(swing).into_iter().flat_map(|room| room.shape.outer().iter().copied());
            let ends = aperture.run.map(|along| rect.plan_from_local(Vec2::new(along, 0.0)));
            let nearest = corners.chain(ends).min_by_key(|corner| corner.distance(rect.centre) as i64)?;
            Side::of_sign((nearest - rect.centre).dot(left))
        }
    };
    Some((door.door, Opening { swing, hinge, ..aperture.opening.clone() }.into()))
}
