//! The dimensioned plan of one level, on standard paper at a true scale.

use super::Options;
use super::figure::{self, Figure};
use crate::paper::{INK, Page, SOFT, Type};
use leeway_plan::{Home, Id, Refusal, Units, Vec2, words};

const PAPERS: [(&str, [f64; 2]); 5] = [
    ("A4", [297.0, 210.0]),
    ("A3", [420.0, 297.0]),
    ("A2", [594.0, 420.0]),
    ("A1", [841.0, 594.0]),
    ("A0", [1189.0, 841.0]),
];
/// Each scale with how many of the papers it may take, in the order in which they are tried.
const USUAL: [(u32, usize); 7] = [(50, 2), (100, 2), (100, 4), (200, 5), (500, 5), (1000, 5), (2000, 5)];
const EDGE: f64 = 10.0;
const TITLE_HEIGHT: f64 = 17.0;

pub fn of(home: &Home, level: Id, options: &Options) -> Result<Page, Refusal> {
    let bounds = home.plan().bounds(level);
    let fits = |(scale, count): (u32, usize)| {
        let needed = figure::size(bounds, scale) + Vec2::new(2.0 * EDGE, 2.0 * EDGE + TITLE_HEIGHT);
        let mut papers = PAPERS[..count].iter().flat_map(|(name, [long, short])| {
            [(name, Vec2::new(*long, *short)), (name, Vec2::new(*short, *long))]
        });
        papers
            .find(|(_, size)| needed.cmple(*size).all() && (1..=5000).contains(&scale))
            .map(|paper| (scale, paper))
    };
    let (scale, (paper, size)) = options
        .scale
        .map_or_else(|| USUAL.into_iter().find_map(fits), |scale| fits((scale, PAPERS.len())))
        .ok_or_else(|| {
            Refusal::invalid(
                format!("The plan does not go on A0 at 1:{}.", options.scale.unwrap_or_default()),
                "Give a scale such as 100, up to 5000, or none.",
            )
        })?;
    let (mut page, top) = (Page::new(size), size.y - EDGE - TITLE_HEIGHT);
    let plan = Figure::new(bounds, scale, options.units)
        .plan(home, level, &[])
        .dimensioned(&home.floor_of(level))
        .page();
    page.place((Vec2::new(size.x, top + EDGE) - plan.size) / 2.0, &plan);
    page.block(Vec2::new(EDGE, top), Vec2::new(size.x - 2.0 * EDGE, 0.35), INK);
    page.text(
        Vec2::new(EDGE, top + 7.0),
        &words::shortened(home.name(level).unwrap_or_default(), 36),
        Type::plain(4.6).bold(),
    );
    let unit = if options.units == Units::Metric { "millimetres" } else { "feet and inches" };
    let notes = [
        format!(
            "Sizes are in {unit}, between wall faces. A door shows its clear width; * marks one that was not measured."
        ),
        format!(
            "True to scale on {paper}, printed at 100%. Check sizes on site before building. Drawn with Leeway, {}.",
            &words::instant(options.now)[..10]
        ),
    ];
    for (note, down) in notes.iter().zip([12.0, 16.0]) {
        page.text(Vec2::new(EDGE, top + down), note, Type::plain(2.6).coloured(SOFT));
    }
    let bar = figure::scale_bar(scale, options.units);
    page.place(Vec2::new(size.x - EDGE - bar.size.x + 6.0, top + 3.5), &bar);
    Ok(page)
}
