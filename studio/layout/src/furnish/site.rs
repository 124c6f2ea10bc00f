//! The places in one room where a group could stand, by geometry alone.

use super::groups::{Group, Recipe, Stand, floor_before};
use super::stock::Stock;
use crate::place::{self, APPROACH, hits};
use crate::place::{Doorways, is_allowed, is_within, lattice};
use leeway_measure::Obstacles;
use leeway_plan::Order;
use leeway_plan::catalogue::Role;
use leeway_plan::geometry::{crossing, largest_circle, nearest_on_segment};
use leeway_plan::{Bounds, Item, Rect, Room, Vec2};

/// How many really different places are kept for a closer look.
const SHORTLIST: usize = 12;
const MOST_TRIES: f64 = 300.0;
/// A turning circle larger than this is no better.
const AMPLE: f64 = 1750.0;

pub struct Site<'a> {
    obstacles: &'a Obstacles<'a>,
    room: &'a Room,
    ways: Doorways,
    standing: Vec<Rect>,
    in_use: Vec<Rect>,
    /// How much of the floor that things are used from is insisted on.
    ease: f64,
}

fn front_of(item: &Item) -> Rect {
    place::front_of(item.rect(), floor_before(item))
}

impl<'a> Site<'a> {
    pub fn new(obstacles: &'a Obstacles<'a>, room: &'a Room, ease: f64) -> Self {
        let bounds = room.shape.bounds();
        let own = obstacles
            .items_near(bounds)
            .map(|(_, item)| item)
            .filter(|item| room.shape.contains(item.rect().centre));
        let (mut standing, mut in_use): (Vec<Rect>, Vec<Rect>) =
            (obstacles.blocking_boxes(bounds).collect(), Vec::new());
        for item in own.filter(|item| item.model().against_wall && item.elevation == 0) {
            // A level shower is in nobody's way, but nothing else belongs on it.
            standing.extend((!item.blocks()).then(|| item.rect()));
            let is_used_from_the_front = floor_before(item) > 0.0 && !item.is(Role::Bed);
            in_use.extend(is_used_from_the_front.then(|| front_of(item)));
        }
        let ways = Doorways::new(obstacles, room, APPROACH * ease.max(0.8));
        Self { obstacles, room, ways, standing, in_use, ease }
    }

    pub fn keeping_free(mut self, uses: &[Rect]) -> Self {
        self.in_use.extend(uses);
        self
    }

    fn eased(&self, used: &Rect) -> Rect {
        Rect { half: used.half * self.ease, ..*used }
    }

    /// How far it is from a place on a wall to the other side of the room.
    fn across(&self, from: Vec2, inward: Vec2) -> f64 {
        let hit = |(a, b): (Vec2, Vec2)| {
            let at = crossing((from, inward), (a, (b - a).normalize()))?;
            Some((at - from).dot(inward))
                .filter(|by| *by > 1.0 && nearest_on_segment(at, a, b).distance(at) < 1.0)
        };
        self.room.shape.edges().filter_map(hit).fold(f64::INFINITY, f64::min)
    }

    fn is_wall(&self, at: Vec2) -> bool {
        self.obstacles
            .floor
            .pieces_near(Bounds::at(at))
            .any(|piece| piece.blocks() && piece.outline.contains(at))
    }

    /// Each with what its own taste makes of it: less is better.
    fn along_walls(&self, recipe: Recipe, stock: &Stock) -> Vec<(f64, Group)> {
        let perimeter: f64 = self.room.shape.edges().map(|(a, b)| a.distance(b)).sum();
        let Some(usual) = recipe.group(stock, f64::INFINITY) else { return Vec::new() };
        let mut found = Vec::new();
        for (a, b) in self.room.shape.edges().filter(|(a, b)| a.distance(*b) >= 400.0) {
            let (along, length) = ((b - a).normalize(), a.distance(b));
            for is_mirrored in [false, true] {
                let turned = |group: Group| if is_mirrored { group.mirrored() } else { group };
                let group = turned(usual.clone());
                let bounds = group.bounds().grown(recipe.elbow_room());
                // The group's x runs against the edge.
                let (first, slack) = (bounds.max.x, length - bounds.size().x);
                let steps = (slack.abs() / (perimeter / MOST_TRIES).max(100.0) / 2.0).ceil().max(1.0) * 2.0;
                for by in (0..=steps as u32).map(|step| slack * f64::from(step) / steps) {
                    let frame = Rect { centre: a + along * (first + by), axis: -along, half: Vec2::ZERO };
                    if !self.is_wall(frame.plan_from_local(Vec2::Y * 4.0)) {
                        continue;
                    }
                    let placed = match recipe.depends_on_depth() {
                        true => recipe
                            .group(stock, self.across(frame.centre, along.perp()))
                            .map(|group| turned(group).at(&frame)),
                        false => Some(group.at(&frame)),
                    };
                    let taste = match recipe.stand() {
                        Stand::Corner => by.abs().min((slack - by).abs()).min(250.0) * 3.0,
                        _ => (by - slack / 2.0).abs() * 0.3,
                    };
                    found.extend(placed.map(|placed| (taste, placed)));
                }
            }
        }
        found
    }

    fn across_floor(&self, recipe: Recipe, stock: &Stock) -> Vec<(f64, Group)> {
        let Some(group) = recipe.group(stock, 0.0) else { return Vec::new() };
        let (shape, grain) = (&self.room.shape, self.room.shape.grain());
        let middle = largest_circle(shape, &self.standing, 50.0).centre;
        let centres = lattice(self.room, middle, 200.0).filter(|centre| shape.contains(*centre));
        let frames = centres
            .flat_map(|centre| [grain, grain.perp()].map(|axis| Rect { centre, axis, half: Vec2::ZERO }));
        // A table is best by a window.
        let gloom = |at: Vec2| {
            self.ways.windows.iter().map(|(_, window)| window.centre.distance(at)).reduce(f64::min)
        };
        frames
            .map(|frame| {
                (0.2 * gloom(frame.centre).unwrap_or(frame.centre.distance(middle)), group.at(&frame))
            })
            .collect()
    }

    fn has_room_for(&self, group: &Group) -> bool {
        let piece_fits = |item: &Item| {
            let rect = item.rect();
            let is_in_the_way = || {
                hits(&rect, &self.ways.approaches)
                    || self.in_use.iter().any(|used| hits(&rect, &[self.eased(used)]))
            };
            // Nobody should come in through the shower.
            let is_trodden = || item.model().fitted && hits(&rect, &self.ways.approaches);
            let is_barred = || {
                hits(&rect, &self.standing) || (item.blocks() && is_in_the_way()) || self.ways.darkens(item)
            };
            !is_barred() && !is_trodden() && is_within(&self.room.shape, &rect)
        };
        let blocking: Vec<Rect> = self.obstacles.blocking_boxes(group.bounds().grown(1500.0)).collect();
        group.pieces.iter().all(piece_fits)
            && (group.uses.iter().map(|used| self.eased(used)))
                .all(|used| !hits(&used, &blocking) && is_within(&self.room.shape, &used))
    }

    /// The largest clear circle with a group added, as a diameter.
    pub fn circle_with(&self, group: &Group) -> f64 {
        let added = group.pieces.iter().filter(|item| item.blocks()).map(Item::rect);
        let boxes: Vec<Rect> = self.obstacles.blocking_boxes(self.room.shape.bounds()).chain(added).collect();
        2.0 * largest_circle(&self.room.shape, &boxes, 10.0).radius
    }

    /// The best few, best first. `whim` gives numbers from 0 to 1, which part places that are about as good.
    pub fn places(&self, recipe: Recipe, stock: &Stock, mut whim: impl FnMut() -> f64) -> Vec<Group> {
        let mut all = match recipe.stand() {
            Stand::Free => self.across_floor(recipe, stock),
            _ => self.along_walls(recipe, stock),
        };
        all.retain(|(_, group)| self.has_room_for(group));
        for (cost, group) in &mut all {
            let by_a_door =
                group.pieces.iter().any(|item| item.blocks() && hits(&item.rect(), &self.ways.forecourts));
            *cost += 2000.0 * f64::from(by_a_door) + 60.0 * whim();
        }
        all.order_by_number(|each| each.0);
        let mut kept: Vec<(f64, Group)> = Vec::new();
        for (cost, group) in all {
            let is_like = |(_, other): &(f64, Group)| {
                (other.pieces.iter().zip(&group.pieces))
                    .all(|(a, b)| a.rect().centre.distance(b.rect().centre) < 450.0)
                    && other.uses.iter().zip(&group.uses).all(|(a, b)| a.centre.distance(b.centre) < 450.0)
            };
            if !kept.iter().any(is_like) && group.pieces.iter().all(|item| is_allowed(self.obstacles, item)) {
                kept.push((cost + 3.0 * (AMPLE - self.circle_with(&group)).max(0.0), group));
            }
            if kept.len() == SHORTLIST {
                break;
            }
        }
        kept.order_by_number(|each| each.0);
        kept.into_iter().map(|(_, group)| group).collect()
    }
}
