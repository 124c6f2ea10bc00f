//! Guesses the way in.

use super::Site;
use crate::import::sketch::Label;
use crate::import::vocabulary;
use leeway_plan::{Aperture, Id, Opening, Refusal, RoomKind, words};

/// One for each group of rooms that doors join: the outside door that is most like a front door.
pub fn choose(site: &mut Site, doors: &[(Id, String)], labels: &[Label]) -> Result<(), Refusal> {
    let floor = site.draft.home()?.floor_of(site.level);
    let mut beside = vec![Vec::new(); floor.rooms.len()];
    for link in &floor.links {
        if let [Some(a), Some(b)] = link.sides {
            beside[a].push(b);
            beside[b].push(a);
        }
    }
    let mut groups = vec![None; floor.rooms.len()];
    for first in 0..groups.len() {
        let mut open = vec![first];
        while let Some(room) = open.pop() {
            groups[room].get_or_insert(first);
            open.append(&mut beside[room]);
        }
    }
    let rank = |way: &Aperture, name: &str| {
        let room = floor
            .rooms_beside(way)
            .into_iter()
            .flatten()
            .next()
            .filter(|_| floor.rooms_beside(way).contains(&None))?;
        let is_a_balcony = |label: &Label| {
            let at = label.at - site.origin;
            label.text.to_lowercase().starts_with("bal")
                && floor.room_at(at).is_none()
                && way.rect.distance(at) < 4000.0
        };
        let (kind, called) = (floor.rooms[room].kind, vocabulary::door(name));
        let is_hinged = way.opening.door().is_some_and(|style| !style.slides());
        let likeness = (
            called == Some(vocabulary::Door::Entrance),
            kind != Some(RoomKind::Storage),
            called.is_none(),
            is_hinged,
            kind == Some(RoomKind::Hall),
            way.opening.width.min(1100),
        );
        (kind != Some(RoomKind::Balcony) && !labels.iter().any(is_a_balcony))
            .then_some((groups[room], likeness))
    };
    let mut ways: Vec<_> = doors
        .iter()
        .filter_map(|(id, name)| floor.aperture(*id).and_then(|way| Some((rank(way, name)?, way))))
        .collect();
    ways.sort_by_key(|(rank, _)| std::cmp::Reverse(*rank));
    ways.dedup_by_key(|((group, _), _)| *group);
    for (_, way) in &ways {
        site.draft.put(way.id, Opening { entrance: true, ..way.opening.clone() })?;
    }
    let said = |way: &Aperture| {
        format!(
            "{} into {}",
            way.opening.name,
            floor.side_name(floor.rooms_beside(way).into_iter().flatten().next())
        )
    };
    site.account.guessed.extend((!doors.is_empty()).then(|| match &ways[..] {
        [] => "No door leads outside, so none is the entrance yet.".to_owned(),
        _ => format!(
            "The entrance is taken to be {}.",
            words::listed(ways.iter().map(|(_, way)| said(way)), 6)
        ),
    }));
    Ok(())
}
