//! The daily tasks: a verdict for each, and the floor that the aid sweeps on its way.

use super::blocks::{Block, Cell, Tone};
use super::{Case, FULL};
use leeway_draw::ride::Playback;
use leeway_plan::Id;
use leeway_plan::geometry::vec;
use leeway_rules::Trial;
use leeway_rules::trial::{Answer, Status, Task};

/// Each room's paths take a search of their own.
const MOST_ROOMS: usize = 16;

fn tone(status: Status) -> Tone {
    match status {
        Status::Passes => Tone::Good,
        Status::Tight | Status::NotFinished => Tone::Doubtful,
        Status::NoneFound => Tone::Bad,
    }
}

fn row(case: &Case, answer: &Answer) -> Vec<Cell> {
    let figures = answer
        .stop
        .as_ref()
        .and_then(|stop| stop.figures.as_ref())
        .filter(|_| answer.status != Status::Passes);
    let [needed, found] = figures.map_or_else(Default::default, |figures| {
        [figures.required, figures.measured].map(|size| case.length(size))
    });
    let title =
        if answer.needed { answer.title.clone() } else { format!("{} (a spare: not counted)", answer.title) };
    let verdict = Cell { text: answer.status.words().to_owned(), tone: Some(tone(answer.status)) };
    vec![title.into(), verdict, needed.into(), found.into(), case.say(&answer.why).into()]
}

pub fn of(case: &Case) -> Vec<Block> {
    let (home, heading) = (case.home, Block::Heading("Daily tasks".to_owned()));
    if case.trial.answers.is_empty() {
        return vec![
            heading,
            Block::Text("No task could be tried. The plan needs rooms and an entrance.".to_owned()),
        ];
    }
    let columns = vec![("Task", 25.0), ("Verdict", 14.0), ("Needed", 10.0), ("Found", 10.0), ("Why", 41.0)];
    let mut blocks = vec![
        heading,
        Block::Text("Each task was tried with the aid's own outline, from the entrance. A pass has a path that was checked to be free. Tight means that it fits only without the margin.".to_owned()),
        Block::Table(columns, case.trial.answers.iter().map(|answer| row(case, answer)).collect()),
    ];
    let mut worst: Vec<&Answer> =
        case.trial.answers.iter().filter(|answer| answer.status != Status::NotFinished).collect();
    worst.sort_by_key(|answer| std::cmp::Reverse(answer.status));
    let mut rooms: Vec<Id> = Vec::new();
    worst.iter().for_each(|answer| {
        rooms.extend((rooms.len() < MOST_ROOMS && !rooms.contains(&answer.room)).then_some(answer.room))
    });
    let visits =
        rooms.iter().flat_map(|room| Trial::of_rooms(home, home.plan().profile(), Some(*room)).answers);
    let trips: Vec<Answer> =
        visits.filter(|answer| matches!(answer.task, Task::Enter | Task::Transfer | Task::Wash)).collect();
    for level in home.plan().levels() {
        let rides: Vec<Playback> = trips
            .iter()
            .filter(|trip| trip.level == level)
            .filter_map(|trip| Playback::new(&case.trial.aid, &trip.path))
            .collect();
        if rides.is_empty() {
            continue;
        }
        let swept = leeway_plan::Polygon::covering(rides.iter().flat_map(|ride| ride.swept(ride.seconds())));
        let bounds = swept
            .iter()
            .map(leeway_plan::Polygon::bounds)
            .fold(home.plan().bounds(level), leeway_plan::Bounds::join);
        let mut plan = case.figure(bounds, FULL).plan(home, level, &swept);
        for (answer, stop) in worst
            .iter()
            .filter(|answer| answer.level == level && answer.status != Status::Passes)
            .filter_map(|answer| Some((answer, answer.stop.as_ref()?)))
        {
            let near = leeway_plan::geometry::point(vec(stop.at) + 1.0);
            plan.measure(stop.dimension.unwrap_or([stop.at, near]), tone(answer.status).colours()[0]);
        }
        let some = if rooms.len() == MOST_ROOMS {
            format!(", for the {MOST_ROOMS} rooms that fare worst")
        } else {
            String::new()
        };
        let caption = format!(
            "The floor that the aid sweeps, in green, as far as it gets{some}. A red line shows where it is stopped, and an amber one where it is tight."
        );
        blocks.push(Block::Pictures(vec![case.picture(plan, level, &caption)]));
    }
    blocks
}
