//! Which part of the plan is on screen.

use leeway_plan::{Bounds, Vec2};

/// Pixels to the millimetre: from a 300 m level in a small window to 2 pixels a millimetre.
const SCALES: [f64; 2] = [0.001, 2.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the plan in the middle of the viewport.
    pub centre: Vec2,
    /// Pixels to the millimetre.
    pub scale: f64,
    /// In pixels, with y down.
    pub viewport: Bounds,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            centre: Vec2::ZERO,
            scale: 0.06,
            viewport: Bounds { min: Vec2::ZERO, max: Vec2::new(800.0, 600.0) },
        }
    }
}

const FLIP: Vec2 = Vec2::new(1.0, -1.0);

impl Camera {
    pub fn screen_from_plan(&self, position: Vec2) -> Vec2 {
        self.viewport.centre() + (position - self.centre) * FLIP * self.scale
    }

    pub fn plan_from_screen(&self, pixel: Vec2) -> Vec2 {
        self.centre + (pixel - self.viewport.centre()) * FLIP / self.scale
    }

    pub fn visible(&self) -> Bounds {
        Bounds::of([self.viewport.min, self.viewport.max].map(|pixel| self.plan_from_screen(pixel)))
    }

    pub fn pan(&mut self, pixels: Vec2) {
        self.centre -= pixels * FLIP / self.scale;
    }

    /// Keeps what is under `pixel` there.
    pub fn zoom(&mut self, factor: f64, pixel: Vec2) {
        let anchor = self.plan_from_screen(pixel);
        self.scale = (self.scale * factor).clamp(SCALES[0], SCALES[1]);
        self.centre += anchor - self.plan_from_screen(pixel);
    }

    /// Shows all of `bounds`, with room round it for dimensions and buttons.
    pub fn fit(&mut self, bounds: Bounds) {
        let bounds = if bounds.is_empty() {
            Bounds { min: Vec2::ZERO, max: Vec2::new(10_000.0, 7_000.0) }
        } else {
            bounds
        };
        let space = (self.viewport.size() - Vec2::new(140.0, 190.0)).max(self.viewport.size() / 2.0);
        self.scale =
            (space / bounds.size().max(Vec2::splat(3000.0))).min_element().clamp(SCALES[0], SCALES[1]);
        self.centre = bounds.centre();
    }
}
