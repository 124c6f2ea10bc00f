//! Works out which layers hold the walls, and which the doors and windows. Names are only hints.

use super::drawing::{Drawing, FURNITURE, Layer};
use super::{Swing, masonry};
use crate::import::boxes::Faces;
use crate::import::gaps::Gap;
use crate::import::sketch::middle;
use crate::import::vocabulary::{self, Part};
use leeway_plan::{Polygon, Refusal, words};

/// A layer of more lines is a pattern or a map, unless its name says otherwise.
const MOST_LINES: usize = 20_000;

pub fn chosen(drawing: &Drawing, names: &[String]) -> Result<Vec<String>, Refusal> {
    let all = || drawing.layers.keys().map(String::as_str);
    let find = |name: &String| {
        all().find(|known| words::same_name(known, name.trim())).map(str::to_owned).ok_or_else(|| {
            let next_step = format!(
                "{}The layers are: {}.",
                words::did_you_mean(name, all()),
                words::shortened(&words::listed(all(), 60), 3000)
            );
            Refusal::invalid(format!("The drawing has no layer {}.", words::quoted(name)), next_step)
        })
    };
    names.iter().map(find).collect()
}

/// Walls stand at both jambs of the doors, and not across them.
fn stands_at_doors(layer: &Layer, swings: &[Swing]) -> bool {
    let outline =
        layer.fills.iter().flatten().flat_map(|ring| leeway_plan::geometry::edges(ring).map(Into::into));
    let frames = |faces: &Faces, swing: &&Swing| swing.shut.iter().all(|jamb| faces.is_within(*jamb, 130.0));
    let drawn = Faces::new(layer.lines.iter().copied().chain(outline).collect());
    if !swings.iter().any(|swing| frames(&drawn, &swing)) {
        return false;
    }
    let faces = Faces::of(&masonry::solids(&layer.lines, &layer.fills));
    let (across, framed): (Vec<&Swing>, Vec<_>) = swings
        .iter()
        .filter(|swing| frames(&faces, swing))
        .partition(|swing| faces.is_within(middle(swing.shut), 130.0));
    framed.len() > 2 * across.len() && 10 * framed.len() >= swings.len()
}

pub fn of_walls(drawing: &Drawing, swings: &[Swing]) -> Vec<String> {
    let may_be = |(name, layer): &(&String, &Layer)| {
        *name != FURNITURE
            && matches!(vocabulary::part(name), None | Some(Part::Wall))
            && (vocabulary::part(name).is_some()
                || (layer.lines.len() < MOST_LINES && !masonry::is_tangled(&layer.lines)))
    };
    let is_one = |(name, layer): &(&String, &Layer)| {
        vocabulary::part(name).is_some() || stands_at_doors(layer, swings)
    };
    let found: Vec<String> =
        drawing.layers.iter().filter(may_be).filter(is_one).map(|(name, _)| name.clone()).collect();
    if !found.is_empty() {
        return found;
    }
    // With no door to go by, the layer with the most length of anything like a wall.
    let length = |layer: &Layer| {
        masonry::solids(&layer.lines, &layer.fills)
            .iter()
            .flat_map(Polygon::edges)
            .map(|(a, b)| a.distance(b))
            .filter(|side| *side > 1000.0)
            .sum::<f64>() as i64
    };
    let lengths = drawing.layers.iter().filter(may_be).map(|(name, layer)| (length(layer), name.clone()));
    lengths.max().filter(|(length, _)| *length > 10_000).map(|(_, name)| name).into_iter().collect()
}

/// Those with door swings on them, and those that lie mostly in the gaps of the walls.
pub fn of_openings(drawing: &Drawing, swings: &[Swing], gaps: &[Gap]) -> Vec<String> {
    let gaps: Vec<_> = gaps.iter().filter(|gap| gap.has_two_jambs).map(|gap| gap.rect.grown(60.0)).collect();
    let index = leeway_plan::geometry::Index::new(gaps.iter().map(leeway_plan::Rect::bounds));
    let lies_in_gaps = |layer: &Layer| {
        let is_in_one = |line: &&[_; 2]| {
            index
                .pick(&gaps, leeway_plan::Bounds::of(**line))
                .any(|gap| line.iter().all(|end| gap.distance(*end) < 0.0))
        };
        2 * layer.lines.iter().filter(is_in_one).count() > layer.lines.len()
    };
    let is_one = |(name, layer): &(&String, &Layer)| match vocabulary::part(name) {
        Some(Part::Door | Part::Window | Part::Glass) => true,
        Some(Part::Other | Part::Furniture | Part::Divider) => false,
        _ => swings.iter().any(|swing| swing.layer == **name) || lies_in_gaps(layer),
    };
    drawing.layers.iter().filter(is_one).map(|(name, _)| name.clone()).collect()
}
