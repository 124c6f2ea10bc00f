//! The floor that a disc of the pack's route width gets to. No finding depends on it, so it is worked
//! out only when someone asks.

use crate::Pack;
use leeway_measure::grid::Grid;
use leeway_measure::turning::heart;
use leeway_measure::{Obstacles, route};
use leeway_plan::Home;

/// For each cell of `grid`, whether the disc sweeps it.
pub fn reachable_cells(obstacles: &Obstacles, grid: &Grid, pack: &Pack) -> Vec<bool> {
    if !obstacles.floor.has_entrance() && obstacles.arrivals.is_empty() {
        return vec![false; grid.free.len()];
    }
    let rooms = obstacles.floor.rooms.iter().filter(|room| room.counts);
    let hearts: Vec<_> = rooms.map(|room| heart(obstacles, room).0).collect();
    grid.swept(pack.route_width(), &route::reached(obstacles, &hearts, pack.route_width()))
}

/// Its share of the rooms' free floor, rounded down to a tenth.
pub fn reachable_percent(home: &Home, pack: &Pack) -> f64 {
    if !home.floors().any(|floor| floor.has_entrance()) {
        return 0.0;
    }
    let count = |cells: &[bool]| cells.iter().filter(|cell| **cell).count() as u64;
    let (mut reached, mut free) = (0, 0);
    for floor in home.floors() {
        let obstacles = crate::climbs::step_free(home, floor, pack);
        let grid = Grid::new(&obstacles);
        reached += count(&reachable_cells(&obstacles, &grid, pack));
        free += count(&grid.free);
    }
    (1000 * reached / free.max(1)) as f64 / 10.0
}
