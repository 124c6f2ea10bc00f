//! Light that is worked out once and painted on: daylight that fades from the windows, and shade in corners.

use leeway_plan::{Floor, Room, Vec2};

const MOST_WINDOWS: usize = 8;
/// How far shade reaches from a corner.
pub const CORNER: f64 = 420.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Light {
    /// Each window's middle, and its area in m².
    windows: Vec<(Vec2, f64)>,
    corners: Vec<Vec2>,
}

impl Light {
    pub fn of(floor: &Floor, room: &Room) -> Self {
        let windows = floor.apertures_near(room.shape.bounds().grown(50.0)).filter(|window| {
            !window.is_way() && room.shape.depth(window.rect.centre) > -window.rect.half.y - 30.0
        });
        let mut windows: Vec<_> = windows
            .map(|window| {
                (
                    window.id,
                    window.rect.centre,
                    f64::from(window.opening.width) * f64::from(window.opening.height) / 1e6,
                )
            })
            .collect();
        windows.sort_by_key(|window| window.0);
        let ring = room.shape.outer();
        let is_inside = |index: &usize| {
            let [before, corner, after] =
                [ring.len() - 1, 0, 1].map(|step| ring[(index + step) % ring.len()]);
            (corner - before).normalize().perp_dot((after - corner).normalize()) > 0.5
        };
        let corners = (0..ring.len()).filter(is_inside).map(|index| ring[index]).take(40).collect();
        Self {
            windows: windows.into_iter().take(MOST_WINDOWS).map(|(_, at, area)| (at, area)).collect(),
            corners,
        }
    }

    /// A factor near 1.
    pub fn at(&self, position: Vec2) -> f64 {
        let daylight: f64 = self
            .windows
            .iter()
            .map(|(at, area)| area.min(3.5) / (1.0 + at.distance_squared(position) / 5e6))
            .sum();
        0.9 + 0.075 * daylight.min(3.2)
    }

    /// The same on a wall.
    pub fn on_a_wall(&self, position: Vec2) -> f64 {
        let corner = self.corners.iter().map(|corner| corner.distance(position)).fold(CORNER, f64::min);
        self.at(position) * (0.84 + 0.16 * corner / CORNER)
    }
}
