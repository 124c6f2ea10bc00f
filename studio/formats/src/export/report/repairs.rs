//! The ways to put a plan right, the least work first, each drawn before and after.

use super::Case;
use super::blocks::{Block, Cell};
use crate::Progress;
use leeway_layout::{Bench, Remedy, Repair};
use leeway_plan::{Diff, Home, Id, Rect, Vec2, words};

const HALF: Vec2 = Vec2::new(86.0, 150.0);

fn outline(home: &Home, id: Id) -> Option<Rect> {
    let plan = home.plan();
    let item = plan.get::<leeway_plan::Item>(id).map(|item| item.rect());
    item.or(plan.get::<leeway_plan::Wall>(id).map(|wall| wall.rect()))
        .or(home.aperture(id).map(|way| way.rect))
        .map(|rect| rect.grown(70.0))
}

fn option(case: &Case, number: usize, remedy: &Remedy) -> Vec<Block> {
    let prices = &case.home.plan().profile().prices;
    let money = |price: Option<f64>| {
        price.map_or("Not priced".to_owned(), |price| format!("{price:.2} {}", prices.currency))
    };
    let mut steps: Vec<_> = remedy.steps.iter().collect();
    steps.sort_by_key(|step| step.work.effort());
    let row = |step: &&leeway_layout::Step| {
        vec![
            Cell::from(words::title(&words::word(step.work))),
            case.say(format!("{}.", step.says)).into(),
            money(prices.of(step.work)).into(),
        ]
    };
    let total = steps
        .iter()
        .map(|step| prices.of(step.work))
        .sum::<Option<f64>>()
        .map(|total| format!(" It costs {} at the prices entered.", money(Some(total))));
    let builder = steps
        .iter()
        .any(|step| step.work.needs_a_builder())
        .then_some(" A builder must first check the structure, and any pipes and cables.");
    let mut blocks = vec![
        Block::Subheading(format!("Option {number}: {}", words::count(steps.len(), "step"))),
        Block::Text(format!(
            "It resolves {}.{}{}{}",
            words::count(remedy.resolves.len(), "problem"),
            match (remedy.remains.len(), remedy.tasks_left.len()) {
                (0, 0) => " No error is left, and no task is found to be blocked or tight.".to_owned(),
                (errors, tasks) => format!(
                    " It leaves {}, and {} short of a plain pass.",
                    words::count(errors, "error"),
                    words::count(tasks, "task")
                ),
            },
            total.unwrap_or_default(),
            builder.unwrap_or_default()
        )),
        Block::Table(
            vec![("Work", 20.0), ("What to do", 65.0), ("Cost", 15.0)],
            steps.iter().map(row).collect(),
        ),
    ];
    let left: Vec<String> = [
        ("Still an error", &remedy.remains),
        ("Still not a plain pass", &remedy.tasks_left),
        ("A new warning", &remedy.warnings),
    ]
    .iter()
    .flat_map(|(what, lines)| lines.iter().take(6).map(move |line| case.say(format!("{what}: {line}"))))
    .collect();
    blocks.extend((!left.is_empty()).then_some(Block::List(left)));
    let Some(after) = leeway_tools::applied(case.home, &remedy.calls()) else { return blocks };
    let changed: Vec<Id> = Diff::between(case.home.plan(), after.plan()).0.into_keys().collect();
    for level in case.home.plan().levels() {
        let here: Vec<Id> =
            changed.iter().copied().filter(|id| case.home.level_of(*id) == Some(level)).collect();
        let draw = |(home, colour, caption): (&Home, &str, &str)| {
            let mut plan = case.figure(case.home.plan().bounds(level), HALF).plan(home, level, &[]);
            plan.shade(
                &leeway_plan::Polygon::covering(here.iter().filter_map(|id| outline(home, *id))),
                colour,
            );
            case.picture(plan, level, caption)
        };
        let both = [
            (case.home, "#b3261e", "As it is, with what changes in red."),
            (&after, "#17663a", "As proposed, with the changes in green."),
        ];
        blocks.extend((!here.is_empty()).then(|| Block::Pictures(both.map(draw).into())));
    }
    blocks
}

pub fn of(case: &Case, progress: Progress) -> Vec<Block> {
    let repair = Repair { pack: case.pack.name.clone(), is_for_the_aid: None, may_remove: false };
    let found = repair.run(case.home, Bench { apply: &leeway_tools::applied, progress });
    let says = match (&found.faults[..], &found.options[..]) {
        ([], _) => "Nothing that was checked needs repair.",
        (_, []) => {
            "No repair was found that brings no new error. The search adds no ramp or lift, and moves no outside wall."
        }
        _ => {
            "These are alternatives, the least work first. Each was tried on a copy of the plan, and brings no new error."
        }
    };
    let options = (1..).zip(&found.options).flat_map(|(number, remedy)| option(case, number, remedy));
    [Block::Heading("Repairs".to_owned()), Block::Text(says.to_owned())].into_iter().chain(options).collect()
}
