//! The findings, numbered on the plan and in a table.

use super::blocks::{Block, Cell, Tone};
use super::{Case, FULL};
use leeway_plan::geometry::vec;
use leeway_plan::words;
use leeway_rules::rule::Mark;
use leeway_rules::{Finding, Severity};

const MOST_LISTED: usize = 300;

fn tone(finding: &Finding) -> Tone {
    match finding.severity {
        Severity::Error => Tone::Bad,
        Severity::Warning => Tone::Doubtful,
        Severity::Info => Tone::Plain,
    }
}

fn row(case: &Case, number: usize, finding: &Finding) -> Vec<Cell> {
    let figure = |value: f64| match &*finding.unit {
        _ if finding.required == 0.0 && finding.unit != "mm" => String::new(),
        "mm" => case.length(value),
        "m2" | "m²" => case.say(format!("{value} m²")),
        "count" | "" => value.to_string(),
        unit => format!("{value} {unit}"),
    };
    let doubt = match finding.mark {
        Some(Mark::SecondHand | Mark::Recalled) => " †",
        _ => "",
    };
    vec![
        Cell {
            text: format!("{number} {}", words::title(&words::word(finding.severity))),
            tone: Some(tone(finding)),
        },
        case.say(&finding.message).into(),
        figure(finding.required).into(),
        figure(finding.measured).into(),
        finding
            .clause
            .as_ref()
            .map_or("Leeway's own check".to_owned(), |clause| format!("{clause}{doubt}"))
            .into(),
    ]
}

pub fn of(case: &Case) -> Vec<Block> {
    let (home, all) = (case.home, &case.report.findings);
    let numbered = || (1..).zip(all).take(MOST_LISTED);
    let mut blocks = vec![Block::Heading("The plan, and what was found".to_owned())];
    for level in home.plan().levels().into_iter().filter(|level| !home.plan().bounds(*level).is_empty()) {
        let mut plan = case
            .figure(home.plan().bounds(level), FULL)
            .plan(home, level, &[])
            .dimensioned(&home.floor_of(level));
        for (number, finding) in numbered() {
            let Some(first) = finding.level(home) else {
                continue;
            };
            let subject = finding
                .entities
                .iter()
                .map(|id| home.bounds_of(*id))
                .find(|bounds| !bounds.is_empty())
                .map(|bounds| bounds.centre());
            let (place, colour) = (
                finding.dimension.map(|[from, to]| vec(from).midpoint(vec(to))).or(subject),
                tone(finding).colours()[0],
            );
            if let Some(place) = place.filter(|_| first == level) {
                finding.dimension.into_iter().for_each(|ends| plan.measure(ends, colour));
                plan.number(place, number, colour);
            }
        }
        blocks.push(Block::Pictures(vec![case.picture(plan, level, "The plan as it is now, with the findings by number. A door shows its clear width; * marks one that was not measured.")]));
    }
    if all.is_empty() {
        blocks.push(Block::Text(format!("Nothing was found under {}.", case.pack.title)));
        return blocks;
    }
    let columns = vec![("No.", 12.0), ("Finding", 47.0), ("Needed", 11.0), ("Found", 11.0), ("Clause", 19.0)];
    blocks.push(Block::Table(
        columns,
        numbered().map(|(number, finding)| row(case, number, finding)).collect(),
    ));
    let is_doubted = all.iter().any(|finding| {
        finding.clause.is_some() && matches!(finding.mark, Some(Mark::SecondHand | Mark::Recalled))
    });
    blocks.extend(is_doubted.then(|| {
        Block::Text(
            "† This figure was not read in the standard's own text. Confirm it before you rely on it."
                .to_owned(),
        )
    }));
    blocks.extend(
        (all.len() > MOST_LISTED).then(|| {
            Block::Text(format!("There are {} more, which are not listed.", all.len() - MOST_LISTED))
        }),
    );
    blocks
}
