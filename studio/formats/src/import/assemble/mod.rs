//! Makes a plan of a sketch, under the same invariants as any edit. What they refuse is left out by name.

mod entrances;
mod items;
mod openings;
mod rooms;
mod steps;
mod underlay;

use super::Account;
use super::boxes::THICKEST;
use super::sketch::{Line, Masonry, Sketch, Storey};
use leeway_plan::draft::Numbers;
use leeway_plan::file::Document;
use leeway_plan::geometry::point;
use leeway_plan::invariants::{LONGEST_NAME, MOST_ENTITIES, MOST_LEVELS};
use leeway_plan::plan::DEFAULT_CEILING;
use leeway_plan::{
    Bounds, Class, Draft, Home, Id, Item, Level, Note, Opening, OpeningKind, Point, Refusal, Source, Stored,
    Vec2, Wall, WallKind, words,
};

/// One level in the making.
struct Site<'a, 'draft> {
    draft: &'a mut Draft<'draft>,
    account: &'a mut Account,
    level: Id,
    origin: Vec2,
    source: Source,
}

/// A file's words as a name: on one line, and not in capitals.
fn as_name(text: &str, otherwise: &str) -> String {
    let words: Vec<&str> = text
        .split(|letter: char| letter.is_whitespace() || letter.is_control())
        .filter(|word| !word.is_empty())
        .collect();
    let name: String = words.join(" ").chars().take(LONGEST_NAME - 10).collect();
    match name.trim() {
        "" => otherwise.to_owned(),
        name if name.chars().filter(|letter| letter.is_uppercase()).count() > 3
            && !name.contains(char::is_lowercase) =>
        {
            words::title(&name.to_lowercase())
        }
        name => name.to_owned(),
    }
}

/// A wall that is thicker than a plan's may be, as several side by side.
fn in_layers(wall: &Masonry) -> impl Iterator<Item = Masonry> {
    let (half, count) = (wall.rect.half, (2.0 * wall.rect.half.y / THICKEST).ceil().clamp(1.0, 10.0));
    (0..count as u32).map(move |layer| {
        let [near, far] = [layer, layer + 1].map(|edge| half.y * (2.0 * f64::from(edge) / count - 1.0));
        Masonry {
            rect: wall.rect.part(Bounds::of([Vec2::new(-half.x, near), Vec2::new(half.x, far)])),
            ..*wall
        }
    })
}

impl Site<'_, '_> {
    fn point(&self, at: Vec2) -> Point {
        point(at - self.origin)
    }

    fn add<T: Stored>(&mut self, entity: T) -> Option<Id> {
        let name = entity.clone().into().name().to_owned();
        self.draft
            .add(entity)
            .map_err(|refusal| {
                self.account.lose("Sizes that a plan cannot hold", &format!("{name}: {}", refusal.message))
            })
            .ok()
    }

    fn wall(&mut self, Masonry { rect, height, bulge }: Masonry) -> Option<Id> {
        let [from, to] =
            [-1.0, 1.0].map(|end| self.point(rect.plan_from_local(Vec2::X * end * rect.half.x.max(26.0))));
        let wall = Wall {
            name: self.draft.name(None, "Wall", Class::Wall),
            level: self.level,
            kind: WallKind::Wall,
            from,
            to,
            thickness: ((2.0 * rect.half.y).round() as i32).max(10),
            height: height.map_or(self.draft.plan().ceiling(self.level), |height| {
                (height.round() as i32).clamp(100, 20_000)
            }),
            source: self.source,
            bulge: bulge.round() as i32,
        };
        self.add(wall)
    }

    fn divider(&mut self, line: Line) {
        let ([from, to], name) =
            (line.map(|end| self.point(end)), self.draft.name(None, "Divider", Class::Wall));
        let (level, height) = (self.level, self.draft.plan().ceiling(self.level));
        self.add(Wall {
            name,
            level,
            kind: WallKind::Divider,
            from,
            to,
            thickness: 0,
            height,
            source: self.source,
            bulge: 0,
        });
    }

    fn build(&mut self, storey: Storey, is_entered: bool) -> Result<(), Refusal> {
        storey.walls.iter().flat_map(in_layers).for_each(|wall| _ = self.wall(wall));
        storey.dividers.iter().for_each(|line| self.divider(*line));
        let doors = openings::add(self, &storey.holes);
        rooms::add(self, &storey.spaces, &storey.labels)?;
        steps::add(self, &storey.spaces)?;
        if is_entered && storey.holes.iter().all(|hole| hole.own.is_none()) {
            entrances::choose(self, &doors, &storey.labels)?;
        }
        items::add(self, &storey.things)?;
        underlay::add(self, storey.picture, &storey.strokes);
        Ok(())
    }
}

fn took(home: &Home) -> String {
    let plan = home.plan();
    let openings = |kind| plan.all::<Opening>().filter(|(_, opening)| opening.kind == kind).count();
    let counts = [
        (plan.all::<Level>().count(), "storey"),
        (home.rooms().filter(|room| room.counts).count(), "room"),
        (plan.all::<Wall>().filter(|(_, wall)| wall.is_solid()).count(), "wall"),
        (openings(OpeningKind::Door), "door"),
        (openings(OpeningKind::Archway), "archway"),
        (openings(OpeningKind::Window), "window"),
        (plan.all::<Item>().count(), "item"),
    ];
    words::listed(
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, noun)| words::count(*count, noun)),
        9,
    ) + "."
}

pub fn plan(sketch: Sketch, account: &mut Account) -> Result<Document, Refusal> {
    let Sketch { mut storeys, source, origin } = sketch;
    let size =
        |storey: &Storey| storey.walls.len() + storey.holes.len() + storey.spaces.len() + storey.things.len();
    if storeys.len() > MOST_LEVELS || storeys.iter().map(size).sum::<usize>() > MOST_ENTITIES {
        return Err(super::too_large(format!(
            "A plan holds at most {MOST_LEVELS} levels and {MOST_ENTITIES} walls, openings, rooms and items."
        )));
    }
    let holes = || storeys.iter().flat_map(|storey| &storey.holes);
    account.guessed.extend(openings::guesses(holes()));
    storeys.sort_by(|a, b| a.elevation.abs().total_cmp(&b.elevation.abs()));
    let (blank, ground) = (Home::default(), storeys.first().map_or(0.0, |storey| storey.elevation));
    let mut draft = Draft::new(&blank, Numbers::default());
    for (position, storey) in storeys.into_iter().enumerate() {
        let level = Level {
            name: as_name(
                &storey.name,
                &if position == 0 { "Entrance level".to_owned() } else { format!("Level {position}") },
            ),
            elevation: (storey.elevation - ground).round() as i32,
            height: storey
                .height
                .map_or(DEFAULT_CEILING, |height| (height.round() as i32).clamp(100, 20_000)),
        };
        let first = blank.plan().entrance_level();
        let level =
            if position == 0 { draft.put(first, level).map(|()| first)? } else { draft.add(level)? };
        Site { draft: &mut draft, account, level, origin, source }.build(storey, position == 0)?;
    }
    account.close();
    let level = draft.plan().entrance_level();
    let corner = Some(draft.plan().bounds(level))
        .filter(|drawn| !drawn.is_empty())
        .map_or(Vec2::ZERO, |drawn| drawn.min);
    for (line, row) in account.unsettled.iter().zip(0..) {
        let what = format!("Add whatever is in the way, of what the import left out. {line}");
        draft.add(Note::unsettled(
            "Left out of the import",
            &what,
            level,
            point(corner + Vec2::new(600.0 * f64::from(row), -900.0)),
        ))?;
    }
    let finished = draft.finish()?;
    account.took.insert(0, took(&finished.home));
    Ok(Document { plan: finished.home.plan().clone(), rev: 1, last_id: finished.last_id })
}
