//! Lays a picture, or the lines that were not understood, under a level.

use super::Site;
use crate::import::picture;
use crate::import::sketch::Line;
use leeway_plan::geometry::vec;
use leeway_plan::invariants::MOST_SNAPS;
use leeway_plan::{Bounds, Point, Underlay, Vec2};
use resvg::tiny_skia::{Color, Paint, PathBuilder, Pixmap, Stroke, Transform};

/// Lines farther than this from the walls belong to the sheet's frame and legend.
const MARGIN: f64 = 4000.0;
const LONGEST_SIDE: f64 = 3000.0;

fn drawn(site: &Site, lines: &[Line]) -> Option<Underlay> {
    let (built, lines) =
        (site.draft.plan().bounds(site.level), lines.iter().map(|line| line.map(|end| end - site.origin)));
    let lines: Vec<Line> =
        lines.filter(|line| built.is_empty() || built.grown(MARGIN).encloses(Bounds::of(*line))).collect();
    let bounds = Some(Bounds::of(lines.concat())).filter(|bounds| !bounds.is_empty())?.grown(100.0);
    let (at, scale) = (bounds.min.floor(), (bounds.size().max_element() / LONGEST_SIDE).ceil().max(4.0));
    let size = (bounds.size() / scale).ceil();
    let (mut sheet, mut path, mut paint) =
        (Pixmap::new(size.x as u32, size.y as u32)?, PathBuilder::new(), Paint::default());
    for line in &lines {
        let [from, to] =
            line.map(|end| (Vec2::new(0.0, size.y) + (end - at) / scale * Vec2::new(1.0, -1.0)).as_vec2());
        path.move_to(from.x, from.y);
        path.line_to(to.x, to.y);
    }
    sheet.fill(Color::WHITE);
    paint.set_color_rgba8(60, 70, 80, 255);
    sheet.stroke_path(
        &path.finish()?,
        &paint,
        &Stroke { width: 0.0, ..Stroke::default() },
        Transform::identity(),
        None,
    );
    let grey = image::GrayImage::from_raw(
        sheet.width(),
        sheet.height(),
        sheet.data().iter().skip(1).step_by(4).copied().collect(),
    )?;
    let mut longest = lines;
    longest.sort_by_key(|[from, to]| -(from.distance(*to) as i64));
    let ends = longest.iter().filter(|[from, to]| from.distance(*to) > 100.0).flatten();
    let mut snaps: Vec<Point> =
        ends.take(MOST_SNAPS).map(|end| leeway_plan::geometry::point(*end - at)).collect();
    snaps.sort_unstable();
    snaps.dedup();
    Some(Underlay {
        at: leeway_plan::geometry::point(at),
        snaps: snaps.into(),
        ..picture::underlay("The rest of the drawing", &grey.into(), Some(scale)).ok()?
    })
}

pub fn add(site: &mut Site, picture: Option<Underlay>, lines: &[Line]) {
    let picture = picture.map(|picture| Underlay { at: site.point(vec(picture.at)), ..picture });
    if let Some(underlay) = picture.or_else(|| drawn(site, lines)) {
        site.add(Underlay { level: site.level, ..underlay });
    }
}
