use super::{CELL, Raster, squared_distances};
use crate::Obstacles;
use leeway_plan::{Aperture, Bounds, Convex, Floor, Rect, Room, Side, Vec2};

/// How much ground outside the walls the grid covers: enough to line up with an entrance.
const MARGIN: f64 = 1500.0;

/// One level's floor and obstacles as cells.
pub struct Grid<'a> {
    floor: &'a Floor,
    outlines: Vec<Convex>,
    pub raster: Raster,
    /// The rooms' floor, where nothing stands.
    pub free: Vec<bool>,
}

/// What a disc can get to from the entrances.
pub struct Reach {
    raster: Raster,
    diameter: f64,
    /// Where its centre can go.
    centres: Vec<bool>,
}

impl<'a> Grid<'a> {
    /// Doors count at their clear width.
    pub fn new(obstacles: &Obstacles<'a>) -> Self {
        let floor = obstacles.floor;
        let rooms = || floor.rooms.iter().filter(|room| room.counts);
        let bounds = rooms().map(|room| room.shape.bounds().grown(MARGIN)).fold(Bounds::EMPTY, Bounds::join);
        let raster = Raster::covering(bounds);
        let boxes =
            obstacles.items.iter().filter(|(_, item)| item.blocks()).flat_map(|(_, item)| item.footprint());
        let mut outlines: Vec<Convex> = boxes.map(|rect| rect.outline()).collect();

        let mut free = vec![false; raster.cell_count()];
        rooms().for_each(|room| raster.paint(&mut free, &room.shape.rings, true));
        outlines.iter().for_each(|item| raster.paint(&mut free, &[&item.0], false));

        outlines
            .extend(floor.pieces.iter().filter(|piece| piece.blocks()).map(|piece| piece.outline.clone()));
        outlines.extend(floor.apertures.iter().filter_map(Aperture::heel).map(|heel| heel.outline()));
        Self { floor, outlines, raster, free }
    }

    /// For each cell, about how far it is to the nearest wall or item, in millimetres: the heatmap.
    pub fn clearance(&self) -> Vec<f32> {
        let mut solid = vec![false; self.raster.cell_count()];
        for outline in &self.outlines {
            // Grown by half a cell, so that a thin wall cannot fall between two rows.
            self.raster.paint(&mut solid, &[outline.grown(CELL / 2.0, 90.0).0], true);
        }
        let distances = squared_distances(&solid, self.raster.columns);
        distances.into_iter().map(|squared| (squared as f32).sqrt() * CELL as f32).collect()
    }

    /// Floods from the entrances. Each cell is tested against the true outlines, so a gap can come
    /// out up to one cell's diagonal too narrow, but never too wide.
    pub fn reach(&self, diameter: f64) -> Reach {
        let (raster, radius) = (self.raster, diameter / 2.0);
        let mut open = vec![false; raster.cell_count()];
        for room in &self.floor.rooms {
            // Rooms that a divider parts share an edge, which rounding must not turn into a seam.
            room.shape
                .grown_rings(1.0)
                .iter()
                .skip(room.shape.rings.len())
                .for_each(|ring| raster.paint(&mut open, &[ring], true));
            raster.paint(&mut open, &room.shape.rings, true);
        }
        let mut seeds = Vec::new();
        for way in self.floor.apertures.iter().filter(|aperture| aperture.is_way()) {
            raster.paint(&mut open, &[way.rect.grown(CELL / 2.0).corners()], true);
            if way.opening.entrance {
                let (path, start) = self.approach(way, radius);
                raster.paint(&mut open, &[path.corners()], true);
                raster.scan(&[start.corners()], |run| seeds.extend(run));
            }
        }
        // The disc is tested at cell centres. This much more keeps it clear between two of them too.
        let safe_radius = radius.hypot(CELL / 2.0);
        for outline in &self.outlines {
            raster.paint(&mut open, &[outline.grown(safe_radius, 15.0).0], false);
        }
        Reach { raster, diameter, centres: raster.flood(open, seeds) }
    }

    /// The ground in front of an entrance, and its far end, where a trip starts. An entrance between
    /// two rooms has no outside, so there the trip starts in the doorway.
    fn approach(&self, entrance: &Aperture, radius: f64) -> (Rect, Rect) {
        let rect = entrance.rect;
        let outside = Side::ALL.iter().find(|side| self.floor.room_beside(entrance, **side).is_none());
        let far = outside.map_or(0.0, |side| side.sign() * (rect.half.y + radius));
        let strip =
            |from: f64| rect.part(Bounds::of([Vec2::new(-rect.half.x, from), Vec2::new(rect.half.x, far)]));
        (strip(0.0).grown(CELL * 0.75), strip(far).grown(CELL * 0.75))
    }
}

impl Reach {
    /// Whether the disc's centre gets into the room.
    pub fn enters(&self, room: &Room) -> bool {
        let mut entered = false;
        self.raster.scan(&room.shape.rings, |run| entered = entered || self.centres[run].contains(&true));
        entered
    }

    /// The free floor that the disc passes over, in the rooms that it gets into.
    pub fn swept(&self, grid: &Grid) -> Vec<bool> {
        // A centre's cell stands for any centre within half a cell of it.
        let within = (self.diameter / 2.0 / CELL + 0.5).powi(2) as u32;
        let distances = squared_distances(&self.centres, self.raster.columns);
        let mut swept = vec![false; distances.len()];
        for room in grid.floor.rooms.iter().filter(|room| self.enters(room)) {
            self.raster.scan(&room.shape.rings, |run| {
                run.for_each(|cell| swept[cell] = grid.free[cell] && distances[cell] <= within)
            });
        }
        swept
    }
}
