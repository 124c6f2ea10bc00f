//! Entities as tool results show them.

use leeway_plan::geometry::{point, round_down};
use leeway_plan::{Class, Entity, Home, Id, Profile, Room, words};
use leeway_rules::trial::Answer;
use serde_json::{Value, json};
use std::collections::HashMap;

pub fn room(room: &Room) -> Value {
    let bounds = room.shape.bounds();
    let mut fields = json!({
        "id": room.id, "name": room.name, "kind": room.kind, "level": room.level, "at": room.at,
        "area_m2": room.area_m2(), "bounds": [point(bounds.min), point(bounds.max)],
    });
    for (field, finish) in
        [("floor_finish", json!(room.finishes.floor)), ("wall_finish", json!(room.finishes.walls))]
    {
        if !finish.is_null() {
            fields[field] = finish;
        }
    }
    if !room.counts {
        fields["counted"] = json!(false);
    }
    fields
}

pub fn entity(home: &Home, id: Id) -> Option<Value> {
    if matches!(id.class, Class::Room | Class::UnnamedRoom) {
        return home.room(id).map(room).map(|fields| with_lock(home, id, fields));
    }
    let entity = home.plan().entity(id)?;
    let mut fields = match entity {
        Entity::Level(level) => {
            return Some(
                json!({"id": id, "name": level.name, "elevation": level.elevation, "height": level.height}),
            );
        }
        Entity::Wall(wall) => json!({
            "id": id, "name": wall.name, "kind": wall.kind, "from": wall.from, "to": wall.to, "thickness": wall.thickness,
            "length": wall.length().round() as i32, "height": wall.height, "source": wall.source,
        }),
        Entity::Opening(_) => opening(home, id)?,
        Entity::Item(item) => {
            let mut fields = json!({
                "id": id, "name": item.name, "kind": item.kind, "at": item.at, "width": item.width, "depth": item.depth,
                "height": item.height, "rotation": number(item.rotation), "elevation": item.elevation, "source": item.source(),
            });
            if item.mirrored {
                fields["mirrored"] = json!(true);
            }
            if item.climb().is_some() {
                (fields["to_level"], fields["clear_width"]) =
                    (json!(item.to), json!(round_down(item.clear_width())));
            }
            if let Some(product) = &item.product {
                fields["sku"] = json!(product.sku);
            }
            fields
        }
        Entity::Underlay(picture) => {
            let bounds = picture.bounds();
            json!({
                "id": id, "name": picture.name, "pixels": picture.pixels, "calibrated": picture.calibrated,
                "left": picture.at[0], "top": point(bounds.max)[1], "width": picture.width, "height": round_down(bounds.size().y + 0.45),
            })
        }
        Entity::Rule(rule) => json!({
            "id": id, "name": rule.name, "says": rule.demand.words(home, rule.level), "demand": rule.demand, "adopted": rule.adopted,
            "enforced": rule.adopted && rule.enforced, "by": rule.by, "made_at": words::instant(rule.made_at), "why": rule.why,
        }),
        Entity::Note(note) if note.unsettled => {
            json!({"id": id, "name": note.name, "text": note.text, "at": note.at, "unsettled": true})
        }
        Entity::Note(note) => {
            json!({"id": id, "name": note.name, "text": note.text, "at": note.at, "by": note.by, "made_at": words::instant(note.made_at)})
        }
        Entity::Kind(kind) => {
            return Some(json!({"id": id, "name": kind.name, "size": kind.parts.model().size}));
        }
        Entity::Profile(own) => return Some(json!({"id": id, "pack": own.pack, "aid": profile(own)})),
        Entity::Room(_) => return None,
    };
    if let Entity::Wall(wall) = entity
        && wall.bulge != 0
    {
        fields["bulge"] = json!(wall.bulge);
    }
    fields["level"] = json!(home.plan().level_of(entity));
    Some(with_lock(home, id, fields))
}

pub fn with_lock(home: &Home, id: Id, mut fields: Value) -> Value {
    if home.plan().is_locked(id) {
        fields["locked"] = json!(true);
    }
    fields
}

fn opening(home: &Home, id: Id) -> Option<Value> {
    let (floor, aperture) = home.floors().find_map(|floor| Some((floor, floor.aperture(id)?)))?;
    let opening = &aperture.opening;
    let mut fields = json!({
        "id": id, "name": opening.name, "kind": opening.kind, "at": opening.at, "width": opening.width,
        "clear_width": opening.clear_width(), "height": opening.height, "wall": opening.wall, "source": opening.source,
        "between": floor.rooms_beside(aperture).map(|side| floor.side_name(side)),
    });
    if aperture.is_way() {
        fields["entrance"] = json!(opening.entrance);
        fields["step"] = json!(opening.step);
    } else {
        fields["sill"] = json!(opening.sill);
    }
    if aperture.is_door() {
        fields["style"] = json!(opening.style);
        fields["opens_into"] = json!(floor.side_name(floor.room_beside(aperture, opening.swing)));
        fields["hinge"] = json!(opening.hinge);
        fields["hinge_at"] = json!(point(
            aperture.rect.centre - aperture.to_latch() * aperture.rect.half.x
                + aperture.opens() * aperture.rect.half.y
        ));
    }
    Some(fields)
}

pub fn profile(profile: &Profile) -> Value {
    let mut fields = json!(profile.aid);
    (fields["margin"], fields["transfer_side"]) = (json!(profile.margin), json!(profile.transfer_side));
    fields
}

/// Each setting that differs, so that none is slipped past the person.
pub fn profile_changed(before: &Profile, after: &Profile) -> Option<String> {
    let [old, new] = [before, after].map(|each| {
        let mut fields = profile(each);
        fields["standard"] = json!(each.pack);
        fields
    });
    let plain = |value: &Value| value.as_str().map_or_else(|| format!("{value} mm"), str::to_owned);
    let differ = new
        .as_object()?
        .iter()
        .filter(|(field, value)| old[field] != **value && !["preset", "measured"].contains(&field.as_str()));
    let prices = (before.prices != after.prices).then(|| "the price table".to_owned());
    let changes = differ.map(|(field, value)| {
        format!("{} from {} to {}", field.replace('_', " "), plain(&old[field]), plain(value))
    });
    Some(words::listed(changes.chain(prices), 12))
        .filter(|changes| !changes.is_empty())
        .map(|changes| format!("Changes {changes}."))
}

/// Without what goes without saying.
pub fn answer(answer: &Answer) -> Value {
    let mut fields = json!(answer);
    if let Some(fields) = fields.as_object_mut() {
        fields.retain(|field, value| {
            !matches!((field.as_str(), &*value), ("needed", Value::Bool(true)) | ("room" | "path", _))
                && *value != ""
        });
    }
    fields
}

/// 90 rather than 90.0.
pub fn number(value: f64) -> Value {
    if value.fract() == 0.0 { json!(value as i64) } else { json!(value) }
}

/// A sentence on the named rooms that an edit resizes or does away with, so that none goes quietly.
pub fn rooms_changed(before: &Home, after: &Home) -> Option<String> {
    let now: HashMap<Id, &Room> = after.rooms().map(|room| (room.id, room)).collect();
    let changes = before.rooms().filter(|old| after.plan().entity(old.id).is_some()).filter_map(|old| {
        match now.get(&old.id) {
            None => Some(format!("{} is no longer a room of its own", old.name)),
            Some(new) if (new.area_m2() - old.area_m2()).abs() < 0.01 => None,
            Some(new) => {
                Some(format!("{} goes from {:.2} to {:.2} m²", old.name, old.area_m2(), new.area_m2()))
            }
        }
    });
    Some(words::listed(changes, 4)).filter(|changes| !changes.is_empty()).map(|changes| changes + ".")
}
