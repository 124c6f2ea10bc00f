//! One level on paper at a scale, with its dimensions or with what the report marks on it.

use crate::paper::{INK, Page, SOFT, Type};
use leeway_draw::sheet::{self, Group, Mark};
use leeway_draw::svg::Writer;
use leeway_plan::geometry::{Index, vec};
use leeway_plan::{Bounds, Floor, Home, Id, Point, Polygon, Source, Units, Vec2};

pub const SCALES: [u32; 13] = [20, 25, 50, 75, 100, 125, 150, 175, 200, 250, 500, 1000, 5000];
/// On the paper, in millimetres.
const TEXT: f64 = 2.3;
const MARGIN: f64 = 9.0;

pub struct Figure {
    pub scale: f64,
    size: Vec2,
    writer: Writer,
    body: String,
    /// Where numbers stand already.
    numbers: Vec<Vec2>,
}

/// How much paper some floor takes.
pub fn size(bounds: Bounds, scale: u32) -> Vec2 {
    bounds.size() / f64::from(scale) + 2.0 * MARGIN
}

pub fn largest_scale(bounds: Bounds, paper: Vec2) -> u32 {
    SCALES
        .into_iter()
        .find(|scale| size(bounds, *scale).cmple(paper).all())
        .unwrap_or(SCALES[SCALES.len() - 1])
}

/// The inside sizes of each room: its long sides, and of two that face each other and are equal only one.
pub fn dimensions(floor: &Floor, scale: f64) -> Vec<Mark> {
    let mut marks = Vec::new();
    for room in
        floor.rooms.iter().filter(|room| room.counts && room.shape.frame().half.min_element() > 9.0 * scale)
    {
        let doors: Vec<Bounds> = floor
            .apertures_near(room.shape.bounds().grown(50.0))
            .filter(|way| way.is_way())
            .map(|way| way.rect.bounds())
            .collect();
        let mut sides: Vec<(Vec2, Vec2)> =
            room.shape.edges().filter(|(from, to)| from.distance(*to) > 16.0 * scale).collect();
        sides.sort_by_key(|(from, to)| {
            doors.iter().any(|door| door.touches(Bounds::of([*from, *to]).grown(50.0)))
        });
        let mut runs: Vec<Vec2> = Vec::new();
        for (from, to) in sides {
            if runs.len() < 6 && runs.iter().all(|run| (*run + to - from).length() > 2.0) {
                runs.push(to - from);
                marks.push(Mark::Dimension { from, to });
            }
        }
    }
    marks
}

impl Figure {
    pub fn new(bounds: Bounds, scale: u32, units: Units) -> Self {
        let writer = Writer { origin: bounds.centre(), text_size: TEXT * f64::from(scale), units };
        Self {
            scale: scale.into(),
            size: size(bounds, scale),
            writer,
            body: String::new(),
            numbers: Vec::new(),
        }
    }

    fn draw(&mut self, groups: Vec<Group>) {
        self.body.extend(groups.iter().flat_map(|group| &group.marks).map(|mark| self.writer.mark(mark)));
    }

    /// `between` lies on the floor, under all that stands on it.
    pub fn plan(mut self, home: &Home, level: Id, between: &[Polygon]) -> Self {
        let (plan, floor) = (home.plan(), home.floor_of(level));
        self.draw(sheet::floors(&floor));
        self.shade(between, "#0b6b66");
        self.draw(sheet::furniture(plan, level));
        self.draw(sheet::walls(plan, &floor));
        for mark in sheet::notes(plan, &floor, false).into_iter().flat_map(|group| group.marks) {
            // A name is made smaller to fit its room, and left out where it could not be read.
            let shrunk = match &mark {
                Mark::Label { title, space, .. } => (0.9 * space
                    / Type::plain(self.writer.text_size)
                        .bold()
                        .width(title)
                        .max(3.5 * self.writer.text_size))
                .min(1.0),
                _ => 1.0,
            };
            let writer = Writer { text_size: shrunk * self.writer.text_size, ..self.writer };
            self.body
                .extend((shrunk > 0.5).then(|| {
                    format!(r#"<g font-size="{:.0}">{}</g>"#, writer.text_size, writer.mark(&mark))
                }));
        }
        self
    }

    /// With each room's sizes, and each door's clear width.
    pub fn dimensioned(mut self, floor: &Floor) -> Self {
        let small = Writer { text_size: 0.8 * self.writer.text_size, ..self.writer };
        let mut marks: String = dimensions(floor, self.scale).iter().map(|mark| small.mark(mark)).collect();
        for way in floor.apertures.iter().filter(|way| way.is_way()) {
            let along =
                if way.rect.axis.x + 0.01 * way.rect.axis.y < 0.0 { -way.rect.axis } else { way.rect.axis };
            let sure = if way.opening.source == Source::Typed { "" } else { "*" };
            let at = way.rect.centre - along.perp() * 0.35 * small.text_size;
            marks += &small.text(
                at,
                -along.to_angle().to_degrees(),
                "tag",
                &format!("{}{sure}", small.units.figure(way.opening.clear_width().into())),
            );
        }
        self.body += &format!(r#"<g font-size="{:.0}">{marks}</g>"#, small.text_size);
        self
    }

    pub fn shade(&mut self, shapes: &[Polygon], colour: &str) {
        let outline: String =
            shapes.iter().flat_map(|shape| &shape.rings).map(|ring| self.writer.run(ring, true)).collect();
        self.body.extend((!outline.is_empty()).then(|| {
            format!(r#"<path d="{outline}" fill="{colour}" fill-opacity="0.17" stroke="{colour}"/>"#)
        }));
    }

    pub fn measure(&mut self, ends: [Point; 2], colour: &str) {
        let line = self.writer.run(&ends.map(vec), false);
        self.body += &format!(
            r#"<path d="{line}" stroke="{colour}" stroke-width="{:.0}" stroke-linecap="round"/>"#,
            0.55 * self.scale
        );
    }

    /// A numbered disc at a place or, if others are there, beside it with a line to it.
    pub fn number(&mut self, place: Vec2, number: usize, colour: &str) {
        let (radius, index) = (2.1 * self.scale, Index::new(self.numbers.iter().copied().map(Bounds::at)));
        let around = (0..60).map(|step| {
            place + Vec2::from_angle(2.4 * f64::from(step)) * radius * 1.4 * f64::from(step + 1).sqrt()
        });
        let at = around
            .into_iter()
            .find(|at| index.touching(Bounds::at(*at).grown(2.0 * radius)).next().is_none())
            .unwrap_or(place);
        self.numbers.push(at);
        self.body += &format!(
            r##"<path d="{}" stroke="{colour}"/><circle transform="translate({})" r="{radius:.0}" fill="{colour}" stroke="#fff"/>{}"##,
            self.writer.run(&[place, at], false),
            self.writer.at(at),
            self.writer.text(at - Vec2::Y * 0.36 * self.writer.text_size, 0.0, "number", &number.to_string())
        );
    }

    pub fn page(self) -> Page {
        let (Vec2 { x, y }, Self { scale, body, size, .. }) = (self.size / 2.0, self);
        let body = format!(
            r#"<g transform="translate({x:.2} {y:.2}) scale({})" font-size="{:.0}" stroke-width="{:.1}" stroke-linejoin="round">{body}</g>"#,
            1.0 / scale,
            TEXT * scale,
            0.15 * scale
        );
        Page { size, body }
    }
}

/// A bar that stays true when the page is printed at another size.
pub fn scale_bar(scale: u32, units: Units) -> Page {
    let (unit, name) = if units == Units::Metric { (1000.0, "m") } else { (304.8, "ft") };
    let lengths = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0];
    let count = lengths.into_iter().rfind(|count| count * unit / f64::from(scale) <= 55.0).unwrap_or(1.0);
    let length = count * unit / f64::from(scale);
    let mut bar = Page::new(Vec2::new(length + 32.0, 4.0));
    bar.text(Vec2::new(0.0, 3.0), &format!("1:{scale}"), Type::plain(2.8).bold());
    bar.block(Vec2::new(14.0, 1.6), Vec2::new(length, 1.0), INK);
    bar.block(Vec2::new(14.0 + length / 2.0, 1.8), Vec2::new(length / 2.0 - 0.2, 0.6), "#fff");
    bar.text(Vec2::new(16.0 + length, 3.0), &format!("{count} {name}"), Type::plain(2.6).coloured(SOFT));
    bar
}
