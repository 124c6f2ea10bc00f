//! Where openings lie, what they cut, and how their leaves swing.

use super::{Piece, Role};
use crate::Order;
use crate::geometry::{Index, vec};
use crate::{Bounds, Id, Opening, OpeningKind, Plan, Rect, Vec2, Wall};
use std::collections::HashMap;

/// Walls within this sine of each other (3°) are layers or lengths of one wall.
const PARALLEL: f64 = 0.052;
/// Layers this close count as touching.
const LAYER_GAP: f64 = 20.0;

/// An opening in place.
#[derive(Clone, Debug, PartialEq)]
pub struct Aperture {
    pub id: Id,
    pub opening: Opening,
    /// The hole: along the wall in x, and through all of its layers in y.
    pub rect: Rect,
    /// Its own wall, and any that continue or line it.
    pub walls: Vec<Id>,
    /// How far those walls run on either side of its centre, along the axis of `rect`.
    pub run: [f64; 2],
    /// Nothing slides along a curved wall.
    pub is_in_a_curve: bool,
}

impl Aperture {
    /// Whether someone can go through it.
    pub fn is_way(&self) -> bool {
        self.opening.kind != OpeningKind::Window
    }

    /// How far it sticks out past the ends of its wall.
    pub fn overhang(&self) -> f64 {
        (self.run[0] + self.rect.half.x).max(0.0) + (self.rect.half.x - self.run[1]).max(0.0)
    }
}

/// A straight hole, deep enough to go through the wall from jamb to jamb.
fn in_a_curve(id: Id, opening: &Opening, wall: &Wall, radius: f64) -> Aperture {
    let along = wall.along(vec(opening.at));
    let (section, half) = (wall.section(along), f64::from(opening.width) / 2.0);
    let inner = radius - ((radius - section.half.y).powi(2) - half * half).max(0.0).sqrt();
    let outward = f64::from(wall.bulge.signum());
    let rect = section.part(Bounds::of([
        Vec2::new(-half, -inner * outward),
        Vec2::new(half, (section.half.y + 1.0) * outward),
    ]));
    Aperture {
        id,
        opening: opening.clone(),
        rect,
        walls: vec![opening.wall],
        run: [-along, wall.length() - along],
        is_in_a_curve: true,
    }
}

pub fn of(plan: &Plan, level: Id, walls: &[(Id, &Wall)]) -> Vec<Aperture> {
    let index = Index::new(walls.iter().map(|(_, wall)| wall.bounds()));
    let place = |(id, opening): (Id, &Opening)| {
        let wall = plan.get::<Wall>(opening.wall)?;
        if let Some(radius) = wall.radius() {
            return Some(in_a_curve(id, opening, wall, radius));
        }
        let host = wall.rect();
        let centre = host.plan_from_local(Vec2::new(host.local_from_plan(vec(opening.at)).x, 0.0));
        let hole = Rect { centre, half: Vec2::new(f64::from(opening.width) / 2.0, host.half.y), ..host };
        let mut layers = vec![opening.wall];
        let mut extent = hole.extent_of(host.corners());
        let mut parallel: Vec<(Id, Rect)> = (index.pick(walls, hole.bounds().grown(1000.0)))
            .filter(|(other, wall)| *other != opening.wall && wall.is_solid() && wall.bulge == 0)
            .map(|(other, wall)| (*other, wall.rect()))
            .filter(|(_, rect)| rect.axis.perp_dot(host.axis).abs() < PARALLEL)
            .collect();
        parallel.order_by_number(|each| each.1.distance(centre));
        for (other, rect) in parallel {
            let inner = hole.half.x - 1.0;
            let Some(within) = rect.outline().slice(centre, hole.axis, [-inner, inner]) else { continue };
            let across = hole.extent_of(within.0);
            if across.min.y <= extent.max.y + LAYER_GAP && across.max.y >= extent.min.y - LAYER_GAP {
                let along = hole.extent_of(rect.corners());
                let covered = [Vec2::new(along.min.x, across.min.y), Vec2::new(along.max.x, across.max.y)];
                extent = extent.join(Bounds::of(covered));
                layers.push(other);
            }
        }
        let through = [Vec2::new(-hole.half.x, extent.min.y), Vec2::new(hole.half.x, extent.max.y)];
        let (rect, run) = (hole.part(Bounds::of(through)), [extent.min.x, extent.max.x]);
        Some(Aperture { id, opening: opening.clone(), rect, walls: layers, run, is_in_a_curve: false })
    };
    plan.on_level(level).filter_map(place).collect()
}

/// Splits the walls at their openings.
pub fn cut(whole: Vec<Piece>, apertures: &[Aperture]) -> Vec<Piece> {
    let mut by_wall: HashMap<Id, Vec<&Aperture>> = HashMap::new();
    // Windows go first, so that a door drawn across one never opens a way through its glass.
    let (windows, ways): (Vec<_>, Vec<_>) = apertures.iter().partition(|aperture| !aperture.is_way());
    for aperture in windows.into_iter().chain(ways) {
        for wall in &aperture.walls {
            by_wall.entry(*wall).or_default().push(aperture);
        }
    }
    let mut pieces = Vec::new();
    for piece in whole {
        let mut solid = vec![piece.outline.clone()];
        for aperture in by_wall.get(&piece.wall).into_iter().flatten() {
            let (Rect { centre, axis, half }, opening) = (aperture.rect, &aperture.opening);
            for outline in std::mem::take(&mut solid) {
                // The far side of a curved wall can lie in line with the hole.
                let is_here = |hole: &crate::Convex| {
                    aperture
                        .rect
                        .extent_of(hole.0.iter().copied())
                        .touches(Bounds { min: -half, max: half }.grown(LAYER_GAP))
                };
                let Some(hole) = outline.slice(centre, axis, [-half.x, half.x]).filter(is_here) else {
                    solid.push(outline);
                    continue;
                };
                solid.extend(
                    [-axis, axis].into_iter().filter_map(|way| outline.behind(centre + way * half.x, -way)),
                );
                if !aperture.is_way() {
                    let top = opening.sill.min(piece.top);
                    pieces.push(Piece { outline: hole.clone(), role: Role::Sill, top, ..piece });
                }
                let head = opening.sill + opening.height;
                if head < piece.top {
                    pieces.push(Piece { outline: hole, role: Role::Lintel, bottom: head, ..piece });
                }
            }
        }
        pieces.extend(solid.into_iter().map(|outline| Piece { outline, ..piece }));
    }
    pieces
}
