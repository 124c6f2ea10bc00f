//! DXF: a drawing knows nothing of walls or doors, so they are worked out from its lines.

mod doors;
mod drawing;
mod layers;
mod masonry;
mod units;

pub use units::Unit;

use super::boxes::{self, Faces};
use super::sketch::{Hole, Label, Line, Sketch, Storey, median, middle};
use super::vocabulary::{self, Part};
use super::{Account, Choices, Layer, gaps};
use crate::Progress;
use doors::{Swing, fitted, other_doors, swings};
use drawing::{Drawing, FURNITURE};
use leeway_plan::invariants::WIDEST_LEVEL;
use leeway_plan::{Bounds, OpeningKind, Rect, Refusal, Vec2, words};

const SLACK: f64 = 4.0;
/// Of the walls' layers together. A block of flats has a few thousand.
const MOST_WALL_LINES: usize = 100_000;

/// Scales a drawing to millimetres about its middle, and drops what lies too far off to be on one level with it.
fn in_millimetres(drawing: &mut Drawing, scale: f64, account: &mut Account) {
    let corners = || {
        drawing
            .layers
            .values()
            .flat_map(|layer| layer.lines.iter().flatten().chain(layer.fills.iter().flatten().flatten()))
    };
    let centre = Vec2::from(
        [0, 1].map(|axis| (median(corners().map(|corner| corner[axis])).unwrap_or(0.0) * scale).round()),
    );
    let place = |at: &mut Vec2| {
        *at = *at * scale - centre;
        at.abs().max_element() <= f64::from(WIDEST_LEVEL)
    };
    for (name, layer) in &mut drawing.layers {
        let before = layer.lines.len() + layer.fills.len();
        layer.lines.retain_mut(|line| line.iter_mut().all(place));
        layer.fills.retain_mut(|rings| rings.iter_mut().flatten().all(place));
        layer.quarters.retain_mut(|points| points.iter_mut().all(place));
        if layer.lines.len() + layer.fills.len() < before {
            account.drop("More than 300 m from the rest", name);
        }
    }
    drawing.labels.retain_mut(|label| place(&mut label.at));
    drawing.labels.iter_mut().for_each(|label| label.size *= scale);
    drawing.own.retain_mut(|(line, ..)| line.iter_mut().all(place));
    drawing.blocks.retain_mut(|block| place(&mut block.rect.centre));
    drawing.blocks.iter_mut().for_each(|block| block.rect.half *= scale);
}

/// Joins a name that is written on two lines.
fn joined(labels: &[Label]) -> Vec<Label> {
    let index = leeway_plan::geometry::Index::new(labels.iter().map(|label| Bounds::at(label.at)));
    let whole = |lower: &Label| {
        let is_above = |upper: &&Label| {
            (upper.size - lower.size).abs() < 1.0
                && upper.at.y > lower.at.y + lower.size
                && upper.text.chars().all(char::is_alphabetic)
                && lower.text.starts_with(char::is_alphabetic)
        };
        let upper = index.pick(labels, Bounds::at(lower.at).grown(2.0 * lower.size)).take(20).find(is_above);
        let text = upper.map_or(lower.text.clone(), |upper| format!("{} {}", upper.text, lower.text));
        Label { text, at: lower.at, size: lower.size + f64::from(upper.is_some()), own: lower.own }
    };
    labels.iter().map(whole).collect()
}

pub fn read(
    bytes: &[u8],
    choices: &Choices,
    account: &mut Account,
    progress: Progress,
) -> Result<Sketch, Refusal> {
    let mut drawing = Drawing::read(bytes, account)?;
    progress(0.4);
    let (unit, why) = choices.unit.map_or_else(|| units::work_out(&drawing), |unit| (unit, "your choice"));
    let header = Unit::in_header(&drawing)
        .filter(|said| *said != unit)
        .map(|said| format!(" Its header says {}.", said.name()));
    account.guessed.push(format!(
        "The drawing is in {}, by {why}.{}",
        unit.name(),
        header.unwrap_or_default()
    ));
    in_millimetres(&mut drawing, unit.millimetres(), account);
    let mut swings = swings(&drawing);
    let of_walls = choices
        .wall_layers
        .as_ref()
        .map_or_else(|| Ok(layers::of_walls(&drawing, &swings)), |names| layers::chosen(&drawing, names))?;
    let lines = |is_one: &dyn Fn(&String) -> bool| -> Vec<Line> {
        drawing
            .layers
            .iter()
            .filter(|(name, _)| is_one(name))
            .flat_map(|(_, layer)| layer.lines.clone())
            .collect()
    };
    let (drawn, fills): (_, Vec<_>) = (
        lines(&|name| of_walls.contains(name)),
        of_walls.iter().flat_map(|name| drawing.layers[name].fills.clone()).collect(),
    );
    if drawn.len() + fills.len() > MOST_WALL_LINES {
        return Err(super::too_large(format!("The walls' layers have more than {MOST_WALL_LINES} lines.")));
    }
    if masonry::is_tangled(&drawn) {
        return Err(super::too_large("The lines on the walls' layers cross more than 100000 times."));
    }
    let solids = masonry::solids(&drawn, &fills);
    progress(0.6);
    let gaps = gaps::find(&solids, SLACK);
    let of_openings = choices.opening_layers.as_ref().map_or_else(
        || Ok(layers::of_openings(&drawing, &swings, &gaps)),
        |names| layers::chosen(&drawing, names),
    )?;
    swings.retain(|swing| of_openings.contains(&swing.layer));
    let ink = Faces::new(lines(&|name| of_openings.contains(name)));
    let own: Vec<Hole> = drawing
        .own
        .iter()
        .map(|([from, to], name, own)| {
            Hole::own(Rect::along(*from, *to, own.depth.clamp(10.0, boxes::THICKEST)), name, own.clone())
        })
        .collect();
    let (mut holes, mut infill) =
        gaps::openings(&gaps, &own, &|at| ink.is_within(at, 15.0), |hole, span| fitted(hole, span, &swings));
    infill.extend(own.iter().map(|hole| Rect { half: hole.rect.half + Vec2::X * SLACK, ..hole.rect }));
    let walled = boxes::union(&solids, &infill);
    // Glass that stands in no wall is in the way all the same.
    let (faces, glass) = (
        Faces::of(&walled),
        lines(&|name| {
            of_openings.contains(name) && matches!(vocabulary::part(name), Some(Part::Glass | Part::Window))
        }),
    );
    let stands_free =
        |line: &Line| line[0].distance(line[1]) > 300.0 && !faces.is_within(middle(*line), 250.0);
    let panes: Vec<Rect> = masonry::loose(&glass, &walled)
        .into_iter()
        .filter(stands_free)
        .map(|[from, to]| Rect::along(from, to, 0.0).grown(15.0))
        .collect();
    if own.is_empty() {
        other_doors(&swings, &Faces::of(&boxes::union(&solids, &panes)), &mut holes);
    }
    let walled = boxes::union(&walled, &panes);

    let named = |names: &[String]| words::listed(names.iter().map(|name| words::shortened(name, 60)), 8);
    account.guessed.push(match &walled[..] {
        [] => "No walls were found. Choose their layers, or draw them over the underlay.".to_owned(),
        _ => format!("The walls are on {}.", named(&of_walls)),
    });
    account.guessed.extend((!of_openings.is_empty()).then(|| format!("Doors and windows are on {}. A gap with an arc is a door, one with lines along it a window, and an empty one an archway.", named(&of_openings))));
    account.guessed.push("All heights, and that the drawing shows one storey. Rooms and blocks get their kinds from their names.".to_owned());
    let single =
        masonry::loose(&drawn, &walled).iter().map(|[from, to]| from.distance(*to)).sum::<f64>() / 1000.0;
    account.doubt(
        (single >= 1.0).then(|| {
            format!("{single:.0} m of single lines on the walls' layers. If one is a wall, draw it.")
        }),
    );
    account.left_out.push(
        "Stairs, fixtures and furniture that are drawn as loose lines. They are on the underlay, to snap to."
            .to_owned(),
    );
    let site = walled.iter().map(leeway_plan::Polygon::bounds).fold(Bounds::EMPTY, Bounds::join);
    let is_unread = |name: &String| {
        !of_walls.contains(name)
            && !of_openings.contains(name)
            && name != FURNITURE
            && !matches!(vocabulary::part(name), Some(Part::Other | Part::Divider))
    };
    let unread = drawing.layers.iter().filter(|(name, layer)| {
        is_unread(name) && layer.lines.iter().any(|line| site.encloses(Bounds::of(*line)))
    });
    let unread = words::listed(unread.map(|(name, _)| words::shortened(name, 60)), 30);
    account.doubt((!unread.is_empty()).then(|| format!("These layers have lines among the walls, and nothing on them is taken to be in the way: {unread}.")));
    let is_astray = |swing: &&Swing| {
        site.encloses(Bounds::of(swing.shut))
            && holes
                .iter()
                .all(|hole| hole.kind != OpeningKind::Door || hole.rect.distance(swing.shut[0]) > 250.0)
    };
    let astray = swings.iter().filter(is_astray).count();
    account.doubt(
        (astray > 0)
            .then(|| format!("{} like a door's, in no wall that was found.", words::count(astray, "arc"))),
    );
    account.unit = Some(unit);
    let listed = drawing.layers.iter().map(|(name, layer)| Layer {
        name: name.clone(),
        lines: layer.lines.len() + layer.fills.len(),
        is_walls: of_walls.contains(name),
        is_openings: of_openings.contains(name),
    });
    account.layers = listed.filter(|layer| layer.lines > 0).collect();
    if account.layers.is_empty() {
        return Err(Refusal::invalid(
            "This DXF has no lines in its model space.",
            "Save the floor plan as a flat drawing, with its references bound.",
        ));
    }

    let is_understood = |name: &String| {
        name == FURNITURE
            || vocabulary::part(name) == Some(Part::Divider)
            || !own.is_empty() && of_openings.contains(name)
    };
    let storey = Storey {
        walls: boxes::walls(&walled, SLACK).into_iter().map(Into::into).collect(),
        dividers: lines(&|name| vocabulary::part(name) == Some(Part::Divider)),
        holes,
        labels: joined(&drawing.labels),
        things: drawing.blocks.clone(),
        height: drawing.ceiling,
        strokes: masonry::loose(&lines(&|name| !is_understood(name)), &walled),
        ..Storey::default()
    };
    Ok(Sketch::new(vec![storey], drawing.caveats.heed(account)))
}
