//! Which sizes were measured, and which only assumed.

use super::Case;
use super::blocks::{Block, Cell, Tone};
use leeway_plan::{Class, Source, words};

const MOST_DOORS: usize = 200;

fn how(source: Source) -> &'static str {
    match source {
        Source::Typed => "Entered as measured",
        Source::Traced => "Read off a drawing",
        Source::Imported => "Imported from a file",
        Source::Assumed => "Assumed: a drawn width, less a lining",
        Source::Default => "Assumed: a usual size",
    }
}

pub fn of(case: &Case) -> Vec<Block> {
    let (home, plan) = (case.home, case.home.plan());
    let cell = |source| Cell {
        text: how(source).to_owned(),
        tone: (source != Source::Typed).then_some(Tone::Doubtful),
    };
    let mut summary = Vec::new();
    for (class, source) in [Class::Wall, Class::Opening, Class::Item]
        .into_iter()
        .flat_map(|class| Source::ALL.iter().map(move |source| (class, *source)))
    {
        let names: Vec<&str> = plan
            .of_class(class)
            .filter(|(id, _)| plan.source(*id) == source)
            .map(|(_, entity)| entity.name())
            .collect();
        let which = if class == Class::Wall { String::new() } else { words::listed(&names, 12) };
        summary.extend(
            (!names.is_empty())
                .then(|| vec![words::count(names.len(), class.noun()).into(), cell(source), which.into()]),
        );
    }
    let ways = home
        .floors()
        .flat_map(|floor| floor.apertures.iter().filter(|way| way.is_way()).map(move |way| (floor, way)));
    let doors = ways.take(MOST_DOORS).map(|(floor, way)| {
        let between = floor.rooms_beside(way).map(|side| floor.side_name(side)).join(" and ");
        let step = way.opening.step.map_or("Not given".to_owned(), |step| case.length(step));
        vec![
            way.opening.name.clone().into(),
            between.into(),
            case.length(way.opening.clear_width()).into(),
            step.into(),
            cell(way.opening.source),
        ]
    });
    vec![
        Block::Heading("What was measured, and what assumed".to_owned()),
        Block::Text("Take a tape to whatever was not measured, the doors first. A pass that such a size could overturn is reported as too close to call.".to_owned()),
        Block::Table(vec![("What", 16.0), ("Its size", 32.0), ("Which", 52.0)], summary),
        Block::Table(vec![("Door", 20.0), ("Between", 30.0), ("Clear width", 13.0), ("Step", 11.0), ("Its width", 26.0)], doors.collect()),
    ]
}
