use super::{CELL, Raster, squared_distances};
use crate::Obstacles;
use leeway_plan::{Bounds, Convex, Floor, Vec2};

/// How much ground outside the rooms the grid covers: enough for the thickest wall's doorway.
const MARGIN: f64 = 1100.0;

/// One level's floor and obstacles as cells.
pub struct Grid<'a> {
    floor: &'a Floor,
    outlines: Vec<Convex>,
    pub raster: Raster,
    /// The rooms' floor, where nothing stands.
    pub free: Vec<bool>,
}

impl<'a> Grid<'a> {
    /// Doors count at their clear width.
    pub fn new(obstacles: &Obstacles<'a>) -> Self {
        let floor = obstacles.floor;
        let rooms = || floor.rooms.iter().filter(|room| room.counts);
        let bounds = rooms().map(|room| room.shape.bounds().grown(MARGIN)).fold(Bounds::EMPTY, Bounds::join);
        let raster = Raster::covering(bounds);
        let mut outlines: Vec<Convex> = obstacles.standing().iter().map(|(_, rect)| rect.outline()).collect();

        let mut free = vec![false; raster.cell_count()];
        rooms().for_each(|room| raster.paint(&mut free, &room.shape.rings, true));
        outlines.iter().for_each(|item| raster.paint(&mut free, &[&item.0], false));

        outlines
            .extend(floor.pieces.iter().filter(|piece| piece.blocks()).map(|piece| piece.outline.clone()));
        outlines.extend(floor.apertures.iter().flat_map(|way| way.heels(0.0)).map(|heel| heel.outline()));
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

    /// The free floor that a disc passes over, flooding from the entrances. Which gaps it gets through
    /// is not left to the cells: the flood keeps to the triangles that the exact search `reached`.
    pub fn swept(&self, diameter: f64, reached: &[Vec<Vec2>]) -> Vec<bool> {
        // Somewhere in a cell is room for the disc if its centre has this much.
        let (raster, radius) = (self.raster, diameter / 2.0 - CELL * std::f64::consts::FRAC_1_SQRT_2);
        let mut open = vec![false; raster.cell_count()];
        reached.iter().for_each(|triangle| raster.paint(&mut open, &[triangle], true));
        for outline in &self.outlines {
            raster.paint(&mut open, &[outline.grown(radius, 15.0).0], false);
        }
        let mut seeds = Vec::new();
        for entrance in self.floor.apertures.iter().filter(|aperture| aperture.opening.entrance) {
            raster.scan(&[entrance.rect.grown(CELL).corners()], |run| seeds.extend(run));
        }
        let centres = raster.flood(open, seeds);
        let (distances, within) =
            (squared_distances(&centres, raster.columns), (diameter / 2.0 / CELL).powi(2) as u32);
        let mut swept = vec![false; distances.len()];
        for room in &self.floor.rooms {
            // A disc that only pokes in through a doorway has not reached the room.
            let mut entered = false;
            raster.scan(&room.shape.rings, |run| entered = entered || centres[run].contains(&true));
            if entered {
                raster.scan(&room.shape.rings, |run| {
                    run.for_each(|cell| swept[cell] = self.free[cell] && distances[cell] <= within)
                });
            }
        }
        swept
    }
}
