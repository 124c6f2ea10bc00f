//! What the person can do to a selection in one step. The panel, the context menu and the page's dialog all list these.

use leeway_plan::geometry::point;
use leeway_plan::{Class, Entity, Home, Id, Point, Source};
use serde_json::{Value, json};

#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub label: String,
    /// Its shortcut on the plan, if it has one.
    pub keys: &'static str,
    pub tool: &'static str,
    pub args: Value,
}

/// `at` is where on the plan they asked.
pub fn actions(home: &Home, selection: &[Id], at: Option<Point>) -> Vec<Action> {
    let (plan, mut actions) = (home.plan(), Vec::new());
    let mut offer =
        |label: &str, keys, tool, args| actions.push(Action { label: label.to_owned(), keys, tool, args });
    let all_are = |class: Class| selection.iter().all(|id| id.class == class);
    if let [id] = *selection {
        let is_doubted = plan.source(id) != Source::Typed;
        match (plan.entity(id), home.aperture(id)) {
            (Some(Entity::Wall(_)), _) => {
                if is_doubted {
                    offer(
                        "I have measured it",
                        "",
                        "edit_wall",
                        json!({"wall": id, "source": Source::Typed}),
                    );
                }
                offer(
                    if at.is_some() { "Split here" } else { "Split" },
                    "S",
                    "split_wall",
                    json!({"wall": id, "at": at}),
                );
            }
            (Some(Entity::Item(item)), _) if is_doubted => {
                offer(
                    "I have measured it",
                    "",
                    "edit_item",
                    json!({"item": id, "width": item.width, "depth": item.depth}),
                );
            }
            (_, Some(way)) => {
                if is_doubted {
                    offer(
                        "I have measured it",
                        "",
                        "edit_opening",
                        json!({"opening": id, "source": Source::Typed}),
                    );
                }
                if way.is_door() {
                    let other_side = point(way.rect.centre - way.opens() * (way.rect.half.y + 40.0));
                    offer(
                        "Other jamb",
                        "M",
                        "edit_opening",
                        json!({"opening": id, "hinge": way.opening.hinge.other()}),
                    );
                    offer(
                        "Other side",
                        "R",
                        "edit_opening",
                        json!({"opening": id, "opens_into": other_side}),
                    );
                }
            }
            _ => {}
        }
    }
    if let ([wall, with], true) = (selection, all_are(Class::Wall)) {
        offer("Join", "J", "join_walls", json!({"wall": wall, "with": with}));
    }
    let bounds = selection
        .iter()
        .map(|id| home.bounds_of(*id))
        .fold(leeway_plan::Bounds::EMPTY, leeway_plan::Bounds::join);
    let arrange = |field: &str, value: Value| json!({"entities": selection, field: value});
    if !all_are(Class::Underlay) && !bounds.is_empty() {
        let along = selection
            .first()
            .and_then(|id| home.aperture(*id))
            .filter(|_| all_are(Class::Opening))
            .map(|way| way.rect.axis * (2.0 * way.rect.half.x + 300.0));
        let mut beside = arrange(
            "move_by",
            json!(point(along.unwrap_or(leeway_plan::Vec2::X * (bounds.size().x + 300.0)))),
        );
        beside["copy"] = json!(true);
        offer("Duplicate", "Ctrl+D", "arrange", beside);
        if !all_are(Class::Opening) && !all_are(Class::Note) {
            offer("Turn", "R", "arrange", arrange("rotate_by", json!(90)));
            offer("Mirror", "M", "arrange", arrange("mirror", json!("east_west")));
            offer("Mirror upside down", "Shift+M", "arrange", arrange("mirror", json!("north_south")));
        }
    }
    for edge in
        ["west", "east", "north", "south", "column", "row"].into_iter().filter(|_| selection.len() > 1)
    {
        let label = if matches!(edge, "column" | "row") {
            format!("Align in a {edge}")
        } else {
            format!("Align {edge}")
        };
        offer(&label, "", "arrange", arrange("align", json!(edge)));
    }
    let stored: Vec<Id> = selection.iter().copied().filter(|id| plan.entity(*id).is_some()).collect();
    if !stored.is_empty() {
        let locked = stored.iter().all(|id| plan.is_locked(*id));
        offer(
            if locked { "Unlock" } else { "Lock" },
            "",
            "set_lock",
            json!({"entities": stored, "locked": !locked}),
        );
    }
    // A room alone is only its name, and deleting that would look like nothing.
    if stored.iter().any(|id| id.class != Class::Room) {
        offer("Delete", "Delete", "soft_delete", json!({"entities": stored}));
    }
    actions
}
