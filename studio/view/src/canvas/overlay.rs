//! The grid's pictures: clearance as a heatmap, and the floor that can be reached.

use super::Pen;
use crate::client::Client;
use bevy_egui::egui::{Color32, ColorImage, TextureHandle, TextureOptions};

use leeway_measure::grid::Grid;
use leeway_plan::Bounds;
use leeway_rules::Pack;
use leeway_tools::view::Overlay;

const REACHED: Color32 = Color32::from_rgb(0x9f, 0xd9, 0xc4);
const MISSED: Color32 = Color32::from_rgb(0xf2, 0xb3, 0xa6);
/// The free width at a cell, which is twice its clearance, and its colour.
const HEAT: [(f32, Color32); 4] = [
    (0.0, Color32::from_rgb(0xe8, 0x8d, 0x7c)),
    (600.0, Color32::from_rgb(0xf7, 0xd2, 0x8f)),
    (914.0, Color32::from_rgb(0xc9, 0xe6, 0xb4)),
    (1524.0, Color32::from_rgb(0x5f, 0xbd, 0xb4)),
];
/// The longest side of a texture that any graphics chip takes.
const LONGEST_SIDE: usize = 2048;

/// The colours of an overlay, and what they mean.
pub fn legend(client: &Client) -> Vec<(Color32, String)> {
    match client.shown.view.overlay {
        Overlay::None => Vec::new(),
        Overlay::Heatmap => {
            HEAT[1..].iter().map(|(width, colour)| (*colour, format!("{width} mm free"))).collect()
        }
        Overlay::Reachable => {
            let share = client.reachable_percent.map_or_default(|share| format!("{:.0}% ", share.floor()));
            let width = Pack::of(client.home.plan()).route_width();
            vec![(REACHED, format!("{share}open to a {width} mm disc")), (MISSED, "not".to_owned())]
        }
    }
}

fn heat(width: f32) -> Color32 {
    let within = |&[(from, low), (to, high)]: &[(f32, Color32); 2]| {
        (width < to).then(|| low.lerp_to_gamma(high, (width - from) / (to - from)))
    };
    HEAT.array_windows().find_map(within).unwrap_or(HEAT[3].1)
}

#[derive(Default)]
pub struct Painted {
    of: Option<(u32, Overlay, leeway_plan::Id)>,
    picture: Option<(TextureHandle, Bounds)>,
}

impl Painted {
    pub fn show(&mut self, pen: &Pen, client: &Client) {
        let wanted = Some((client.version, client.shown.view.overlay, client.level()));
        if std::mem::replace(&mut self.of, wanted) != wanted {
            self.picture = paint(client).map(|(image, bounds)| {
                (pen.painter.ctx().load_texture("overlay", image, TextureOptions::LINEAR), bounds)
            });
        }
        if let Some((texture, bounds)) = &self.picture {
            pen.image(
                texture.id(),
                *bounds,
                Color32::from_white_alpha(if crate::theme::preferences().is_dark { 110 } else { 255 }),
            );
        }
    }
}

fn paint(client: &Client) -> Option<(ColorImage, Bounds)> {
    let floor = (client.shown.view.overlay != Overlay::None).then(|| client.home.floor_of(client.level()))?;
    let obstacles = leeway_rules::climbs::step_free(&client.home, &floor, Pack::of(client.home.plan()));
    let grid = Grid::new(&obstacles);
    let colours: Vec<Color32> = match client.shown.view.overlay {
        Overlay::Heatmap => grid.clearance().into_iter().map(|clearance| heat(2.0 * clearance)).collect(),
        _ => {
            let swept = leeway_rules::reachable_cells(&obstacles, &grid, Pack::of(client.home.plan()));
            swept.into_iter().map(|reached| if reached { REACHED } else { MISSED }).collect()
        }
    };
    let (columns, rows) = (grid.raster.columns, grid.raster.rows);
    let stride = Some(columns.max(rows).div_ceil(LONGEST_SIDE)).filter(|stride| *stride > 0)?;
    let cells = (0..rows)
        .rev()
        .step_by(stride)
        .flat_map(|row| (0..columns).step_by(stride).map(move |column| row * columns + column));
    let pixels =
        cells.map(|cell| if grid.free[cell] { colours[cell] } else { Color32::TRANSPARENT }).collect();
    Some((ColorImage::new([columns.div_ceil(stride), rows.div_ceil(stride)], pixels), grid.raster.bounds()))
}
