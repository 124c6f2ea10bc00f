//! A level as an SVG picture. Its classes take their colours from a style sheet: the page's, or the paper's.

use crate::sheet::{self, Ink, Mark};
use leeway_plan::{Floor, Plan, Units, Vec2};

/// As text in XML or HTML, which cannot hold every character.
pub fn escaped(text: &str) -> String {
    let is_unfit = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.replace(is_unfit, " ")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// The plan's y runs up, and SVG's down. Counting from `origin` keeps a browser's single precision exact enough.
pub struct Writer {
    pub origin: Vec2,
    pub text_size: f64,
    pub units: Units,
}

impl Writer {
    pub fn at(&self, position: Vec2) -> String {
        format!("{:.0} {:.0}", position.x - self.origin.x, self.origin.y - position.y)
    }

    pub fn run(&self, points: &[Vec2], closed: bool) -> String {
        format!(
            "M{}{}",
            points.iter().map(|point| self.at(*point)).collect::<Vec<_>>().join("L"),
            if closed { "Z" } else { "" }
        )
    }

    pub fn text(&self, at: Vec2, turn: f64, class: &str, text: &str) -> String {
        format!(
            r#"<text class="{class}" transform="translate({}) rotate({turn:.0})">{}</text>"#,
            self.at(at),
            escaped(text)
        )
    }

    pub fn mark(&self, mark: &Mark) -> String {
        let path = |role: &str, ink: &Ink, outline: String| {
            let (class, [red, green, blue]) = match ink {
                Ink::Floor(colour) => ("floor", *colour),
                Ink::Finish(colour) => ("finish", *colour),
                Ink::Wall => ("wall", [0; 3]),
                Ink::Glass => ("glass", [0; 3]),
                Ink::Detail | Ink::Faint => ("detail", [0; 3]),
            };
            format!(
                r##"<path class="{role} {class}" color="#{red:02x}{green:02x}{blue:02x}" d="{outline}"/>"##
            )
        };
        match mark {
            Mark::Area { triangles, ink } => {
                path("area", ink, triangles.iter().map(|corners| self.run(corners, true)).collect())
            }
            Mark::Shape { outline, fill } => path("shape", fill, self.run(outline, true)),
            Mark::Line { points, closed, dashed, ink } => {
                path(if *dashed { "line dashed" } else { "line" }, ink, self.run(points, *closed))
            }
            Mark::Label { at, title, area_m2, .. } => {
                self.text(*at, 0.0, "name", title)
                    + &self.text(
                        *at - Vec2::Y * self.text_size * 1.2,
                        0.0,
                        "figure",
                        &self.units.area(*area_m2),
                    )
            }
            Mark::Dimension { from, to } => {
                let out = (*to - *from).normalize().perp() * self.text_size;
                let line = path(
                    "line",
                    &Ink::Detail,
                    self.run(
                        &[*from + out / 2.0, *from + out * 1.5, *to + out * 1.5, *to + out / 2.0],
                        false,
                    ),
                );
                // It is read from below or from the right.
                let degrees = (*to - *from).to_angle().to_degrees();
                let is_upright = (-89.0..91.0).contains(&degrees);
                let (off, turn) = if is_upright { (1.8, -degrees) } else { (2.5, 180.0 - degrees) };
                line + &self.text(
                    from.midpoint(*to) + out * off,
                    turn,
                    "figure",
                    &self.units.figure(from.distance(*to)),
                )
            }
        }
    }
}

pub fn svg(plan: &Plan, floor: &Floor, units: Units) -> String {
    let bounds = plan.bounds(floor.level);
    let size = bounds.size().max(Vec2::splat(3000.0));
    let writer =
        Writer { origin: bounds.centre(), text_size: (size.max_element() / 55.0).clamp(130.0, 500.0), units };
    let Vec2 { x: width, y: height } = size + 8.0 * writer.text_size;
    let layers = [
        sheet::floors(floor),
        sheet::furniture(plan, floor.level),
        sheet::walls(plan, floor),
        sheet::notes(plan, floor, false),
    ];
    let groups = layers.iter().flatten().map(|group| {
        let id = group.id.map_or_default(|id| format!(r#" data-id="{id}""#));
        format!("<g{id}>{}</g>", group.marks.iter().map(|mark| writer.mark(mark)).collect::<String>())
    });
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="The plan" font-size="{:.0}" viewBox="{:.0} {:.0} {width:.0} {height:.0}">{}</svg>"#,
        writer.text_size,
        -width / 2.0,
        -height / 2.0,
        groups.collect::<String>()
    )
}
