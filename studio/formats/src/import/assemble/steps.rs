//! Puts a step in each doorway between two floors of one storey that are not level.

use super::Site;
use crate::import::sketch::Space;
use leeway_plan::geometry::{Index, vec};
use leeway_plan::{Bounds, Opening, Refusal};

/// No pack minds a step of this height, and floor finishes differ by as much.
pub const LEVEL: f64 = 13.0;

pub fn add(site: &mut Site, spaces: &[Space]) -> Result<(), Refusal> {
    let (floor, origin) = (site.draft.home()?.floor_of(site.level), site.origin);
    let index = Index::new(spaces.iter().map(|space| space.shape.bounds()));
    let height = |room: Option<usize>| {
        let at = vec(floor.rooms[room?].at) + origin;
        index.pick(spaces, Bounds::at(at)).find(|space| space.shape.contains(at)).map(|space| space.floor)
    };
    for link in &floor.links {
        let [Some(one), Some(other)] = link.sides.map(height) else { continue };
        let step = (one - other).abs().round();
        match site.draft.plan().get::<Opening>(link.via) {
            _ if step <= LEVEL => {}
            Some(way) => {
                site.draft.put(link.via, Opening { step: way.step.max(Some(step as i32)), ..way.clone() })?
            }
            None => {
                let [one, other] = link.sides.map(|side| floor.side_name(side));
                site.account.lose(
                    "Steps with no doorway, so draw an archway there",
                    &format!("{step} mm between {one} and {other}"),
                );
            }
        }
    }
    Ok(())
}
