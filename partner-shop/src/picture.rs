//! Draws a product from the front, or a bed from the side, in its true proportions.

use shared_protocol::Product;
use std::fmt::Write;

const WOOD: &str = "#6b4c33";
const METAL: &str = "#3a3f44";
const LINEN: &str = "#fbf8f1";
const SHADOW: &str = "#0000001f";
const LIGHT: &str = "#ffffff30";

/// Shapes are given in percentages of the width from the left, and of the height from the floor.
struct Sketch {
    size: [f64; 2],
    svg: String,
}

impl Sketch {
    fn block(&mut self, fill: &str, [left, right]: [f64; 2], [bottom, top]: [f64; 2], radius: u32) {
        let [across, up] = self.size.map(|size| size / 100.0);
        let [x, y, width, height] = [left * across, -top * up, (right - left) * across, (top - bottom) * up]
            .map(|value| value as i32);
        let _ = write!(
            self.svg,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}"/>"#
        );
    }

    /// A block and its mirror image.
    fn pair(&mut self, fill: &str, [left, right]: [f64; 2], rise: [f64; 2], radius: u32) {
        self.block(fill, [left, right], rise, radius);
        self.block(fill, [100.0 - right, 100.0 - left], rise, radius);
    }

    /// The share of the width that so many millimetres take.
    fn wide(&self, millimetres: f64) -> f64 {
        millimetres * 100.0 / self.size[0]
    }

    fn seat(&mut self, colour: &str, places: u32) {
        let arm = self.wide(150.0);
        self.pair(WOOD, [arm * 0.5, arm * 0.8], [0.0, 16.0], 8);
        let each = (100.0 - 2.0 * arm) / f64::from(places);
        for place in (0..places).map(|place| arm + each * f64::from(place)) {
            let span = [place + 0.3, place + each - 0.3];
            self.block(colour, span, [45.0, 100.0], 70);
            self.block(SHADOW, span, [45.0, 100.0], 70);
            self.block(colour, span, [35.0, 56.0], 50);
            self.block(LIGHT, span, [35.0, 56.0], 50);
        }
        self.block(colour, [2.0, 98.0], [14.0, 35.0], 30);
        self.pair(colour, [0.0, arm], [14.0, 72.0], 60);
    }

    fn cabinet(&mut self, colour: &str, [columns, rows]: [u32; 2], [base, top]: [f64; 2]) {
        self.pair(WOOD, [self.wide(40.0), self.wide(80.0)], [0.0, base + 1.0], 6);
        self.block(colour, [0.0, 100.0], [base, top], 14);
        let (gap, rise) = (self.wide(12.0), (top - base - 2.0) / f64::from(rows));
        let each = (100.0 - 2.0 * gap) / f64::from(columns);
        for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
            let (left, bottom) = (gap + each * f64::from(column), base + 1.0 + rise * f64::from(row));
            self.block(SHADOW, [left + gap, left + each - gap], [bottom + 1.0, bottom + rise - 1.0], 8);
            let (middle, level, handle) = (left + each / 2.0, bottom + rise * 0.62, self.wide(45.0));
            self.block(METAL, [middle - handle, middle + handle], [level, level + 1600.0 / self.size[1]], 8);
        }
    }

    fn table(&mut self, colour: &str, top: f64) {
        let edge = top - 3500.0 / self.size[1];
        for fill in [colour, SHADOW] {
            self.pair(fill, [self.wide(40.0), self.wide(90.0)], [0.0, edge], 8);
            self.block(fill, [self.wide(90.0), 100.0 - self.wide(90.0)], [edge - 7.0, edge], 0);
        }
        self.block(colour, [0.0, 100.0], [edge, top], 12);
    }

    fn stem(&mut self, fill: &str, top: f64) {
        self.block(fill, [25.0, 75.0], [0.0, 2500.0 / self.size[1]], 12);
        self.block(fill, [46.5, 53.5], [0.0, top], 0);
    }

    fn draw(&mut self, kind: &str, colour: &str) {
        match kind {
            "sofa" | "corner_sofa" => self.seat(colour, 3),
            "loveseat" => self.seat(colour, 2),
            "armchair" | "recliner" => self.seat(colour, 1),
            "sideboard" => self.cabinet(colour, [4, 1], [18.0, 100.0]),
            "wardrobe" => self.cabinet(colour, [(self.size[0] / 450.0) as u32, 1], [3.0, 100.0]),
            "chest_of_drawers" => self.cabinet(colour, [1, 4], [10.0, 100.0]),
            "bedside_table" | "filing_cabinet" | "shoe_cabinet" | "vanity" => {
                self.cabinet(colour, [1, 2], [14.0, 100.0])
            }
            "tv_unit" => {
                self.block(METAL, [46.0, 54.0], [39.0, 50.0], 0);
                self.cabinet(colour, [3, 1], [9.0, 40.0]);
                self.block("#1c2024", [12.0, 88.0], [45.0, 100.0], 14);
            }
            "double_bed" | "king_bed" | "single_bed" | "care_bed" => {
                self.block(LINEN, [3.0, 99.0], [30.0, 55.0], 60);
                self.block("#fff", [4.0, 24.0], [54.0, 68.0], 70);
                self.block(
                    if kind == "care_bed" { "#60748a" } else { "#8fa58e" },
                    [32.0, 99.5],
                    [30.0, 59.0],
                    60,
                );
                self.block(colour, [0.0, 100.0], [17.0, 33.0], 12);
                self.block(colour, [0.0, 3.5], [0.0, 100.0], 20);
                self.block(colour, [96.5, 100.0], [0.0, if kind == "care_bed" { 85.0 } else { 33.0 }], 20);
            }
            "cot" => {
                self.block("#8fa58e", [3.0, 97.0], [28.0, 40.0], 30);
                (0..6).for_each(|bar| {
                    self.pair(
                        colour,
                        [f64::from(bar) * 9.0, f64::from(bar) * 9.0 + 2.5],
                        [if bar == 0 { 0.0 } else { 24.0 }, 98.0],
                        8,
                    )
                });
                [[22.0, 28.0], [94.0, 100.0]]
                    .into_iter()
                    .for_each(|rail| self.block(colour, [0.0, 100.0], rail, 12));
            }
            "bookcase" => {
                self.block(colour, [0.0, 100.0], [0.0, 100.0], 10);
                let shelves = (self.size[1] / 360.0) as u32;
                let rise = 96.0 / f64::from(shelves);
                for (shelf, books) in
                    (0..shelves).zip(["#c47b5a", "#60748a", LINEN, "#5f7a6b"].into_iter().cycle())
                {
                    let (bottom, left) =
                        (3.0 + rise * f64::from(shelf), if shelf % 2 == 0 { 8.0 } else { 58.0 });
                    self.block("#00000038", [4.0, 96.0], [bottom, bottom + rise - 2.0], 4);
                    (0..5).map(f64::from).for_each(|book| {
                        self.block(
                            books,
                            [left + book * 7.0, left + book * 7.0 + 6.0],
                            [bottom, bottom + rise * (0.55 + book % 2.0 * 0.12)],
                            4,
                        )
                    });
                }
            }
            "chair" => {
                self.pair(colour, [6.0, 14.0], [50.0, 96.0], 8);
                self.block(colour, [2.0, 98.0], [76.0, 100.0], 40);
                self.table(colour, 55.0);
            }
            "office_chair" => {
                self.stem(METAL, 60.0);
                self.pair(METAL, [2.0, 10.0], [44.0, 66.0], 20);
                self.block(colour, [8.0, 92.0], [40.0, 50.0], 50);
                self.block(colour, [18.0, 82.0], [56.0, 100.0], 90);
            }
            "round_table" | "side_table" => {
                self.stem(METAL, 96.0);
                self.block(colour, [0.0, 100.0], [94.0, 100.0], 16);
            }
            "floor_lamp" => {
                self.stem(METAL, 82.0);
                self.block(colour, [0.0, 100.0], [79.0, 100.0], 50);
            }
            "plant" => {
                self.block(WOOD, [48.0, 52.0], [20.0, 70.0], 0);
                self.block(colour, [22.0, 78.0], [0.0, 27.0], 40);
                self.pair("#4f8150", [0.0, 58.0], [48.0, 74.0], 300);
                self.block("#65966a", [18.0, 82.0], [66.0, 100.0], 300);
            }
            "footstool" => {
                self.pair(WOOD, [12.0, 20.0], [0.0, 35.0], 8);
                self.block(colour, [0.0, 100.0], [28.0, 100.0], 80);
            }
            "rug" => [(colour, 0.0), (LINEN, 6.0), (colour, 9.0)].into_iter().for_each(|(fill, inset)| {
                self.block(fill, [inset * 0.7, 100.0 - inset * 0.7], [inset, 100.0 - inset], 10);
            }),
            _ => self.table(colour, 100.0),
        }
    }
}

pub fn svg(product: &Product) -> String {
    let size = match product.kind.as_str() {
        "rug" => [product.width, product.depth],
        kind if kind.ends_with("_bed") || kind == "cot" => [product.depth, product.height],
        _ => [product.width, product.height],
    };
    let mut sketch = Sketch { size: size.map(f64::from), svg: String::new() };
    sketch.draw(&product.kind, product.colour.as_deref().unwrap_or(WOOD));
    // Small pieces are drawn smaller, but not so small that they vanish.
    let across = (size[0] * 5 / 4).max(size[1] * 9 / 5) + 500;
    let (left, up) = ((size[0] - across) / 2, across * 3 / 4);
    let floor = format!(r##"<rect x="{left}" width="{across}" height="{up}" fill="#00000010"/>"##);
    format!(
        r#"<svg viewBox="{left} {} {across} {up}" aria-hidden="true">{floor}{}</svg>"#,
        -up * 84 / 100,
        sketch.svg
    )
}
