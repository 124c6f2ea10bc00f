//! The person's rules, and what they have locked.

use crate::client::Client;
use crate::theme;
use crate::theme::palette;
use crate::widgets::{self, field, length, pick};
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icons;
use leeway_plan::geometry::point;
use leeway_plan::rulebook::Demand;
use leeway_plan::{Caller, Id, Item, Point, Rule, words};
use leeway_rules::{Pack, SOUNDNESS_RULES};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// A list of kinds, one of which can be added or taken away at a time.
fn kinds(ui: &mut Ui, client: &Client, label: &str, list: &mut Vec<String>) {
    let known: BTreeSet<&String> =
        client.home.plan().all::<Item>().map(|(_, item)| &item.kind).chain(list.iter()).collect();
    let words =
        |kind: &String| format!("{} {}", if list.contains(kind) { "−" } else { "+" }, words::title(kind));
    let shown = if list.is_empty() {
        "Anything".to_owned()
    } else {
        words::listed(list.iter().map(|kind| words::title(kind)), 2)
    };
    if let Some(kind) = pick(ui, label, &shown, known.into_iter().map(|kind| (kind.clone(), words(kind)))) {
        match list.iter().position(|each| *each == kind) {
            Some(position) => drop(list.remove(position)),
            None => list.push(kind),
        }
    }
}

fn size(ui: &mut Ui, label: &str, value: &mut i32) {
    *value = length(ui, label, *value).unwrap_or(*value);
}

fn room(ui: &mut Ui, client: &Client, label: &str, at: &mut Point) {
    let floor = client.home.floor_of(client.level());
    let now = floor.room_at(leeway_plan::geometry::vec(*at)).map_or("Outside", |room| &room.name);
    if let Some(room) = pick(
        ui,
        label,
        now,
        floor.rooms.iter().filter(|room| room.counts).map(|room| (room, room.name.clone())),
    ) {
        let obstacles = leeway_measure::Obstacles::new(client.home.plan(), &floor);
        *at =
            leeway_measure::turning::heart(&obstacles, room).0.first().map_or(room.at, |heart| point(*heart));
    }
}

fn figures(ui: &mut Ui, client: &Client, demand: &mut Demand) {
    match demand {
        Demand::KeepClear { at: [east, north], width, depth, kinds: list, .. } => {
            for (label, value) in [("Width", width), ("Depth", depth), ("East", east), ("North", north)] {
                size(ui, label, value);
            }
            kinds(ui, client, "Clear of", list);
        }
        Demand::KeepApart { kinds: these, from_kinds, distance } => {
            kinds(ui, client, "Keep", these);
            kinds(ui, client, "Away from", from_kinds);
            size(ui, "By", distance);
        }
        Demand::AtMost { kinds: list, count, room } => {
            kinds(ui, client, "Of", list);
            let whole = |text: &str| text.trim().parse().map_err(|_| "Give a whole number.".to_owned());
            *count = field(ui, "At most", &count.to_string(), "", whole).unwrap_or(*count);
            let named = client
                .home
                .rooms()
                .filter(|each| each.id.class == leeway_plan::Class::Room)
                .map(|each| (Some(each.id), each.name.clone()));
            let now = room.and_then(|id| client.home.name(id)).unwrap_or("Anywhere");
            *room = pick(ui, "In", now, [(None, "Anywhere".to_owned())].into_iter().chain(named))
                .unwrap_or(*room);
        }
        Demand::KeepRoute { from, to, width } => {
            room(ui, client, "From", from);
            room(ui, client, "To", to);
            size(ui, "Width", width);
        }
        Demand::Enforce { .. } => {}
    }
}

fn entry(ui: &mut Ui, client: &mut Client, id: Id, rule: &Rule) {
    let key = ui.id().with("opened");
    let is_open = ui.data(|data| data.get_temp(key)) == Some(Some(id));
    let looks = match (rule.adopted, rule.enforced) {
        (false, _) => (palette().proposal, icons::LIGHTBULB),
        (true, true) => (palette().accent, icons::SHIELD_CHECK),
        (true, false) => (palette().soft, icons::SHIELD),
    };
    let mut changes: Vec<(&str, Value)> = Vec::new();
    let clicked = ui.push_id(id, |ui| {
        widgets::card(ui, looks, &rule.name, is_open, |ui| {
            ui.label(theme::worded(rule.demand.words(&client.home, rule.level) + "."));
            let who = if rule.by == Caller::Person { "Made by you" } else { "Proposed by an agent" };
            widgets::note(ui, format!("{who}, {}. {}", widgets::when(rule.made_at), rule.why));
            if is_open {
                ui.spacing_mut().interact_size.y = 28.0;
                let (mut demand, mut enforced, text) =
                    (rule.demand.clone(), rule.enforced, |text: &str| Ok(text.to_owned()));
                changes.extend(field(ui, "Name", &rule.name, "", text).map(|name| ("name", json!(name))));
                changes.extend(field(ui, "Why", &rule.why, "", text).map(|why| ("why", json!(why))));
                figures(ui, client, &mut demand);
                changes.extend((demand != rule.demand).then(|| ("demand", json!(demand))));
                changes.extend(
                    ui.checkbox(&mut enforced, "Refuse agents that break it")
                        .changed()
                        .then(|| ("enforced", json!(enforced))),
                );
            }
            ui.horizontal(|ui| {
                changes.extend(
                    (!rule.adopted && ui.button("Adopt").clicked()).then(|| ("adopted", json!(true))),
                );
                changes.extend(
                    ((is_open || !rule.adopted) && ui.button("Drop").clicked())
                        .then(|| ("drop", json!(true))),
                );
            });
        })
    });
    if clicked.inner {
        ui.data_mut(|data| data.insert_temp(key, (!is_open).then_some(id)));
    }
    if !changes.is_empty() {
        client.call("edit_rule", changes.into_iter().chain([("rule", json!(id))]).collect());
    }
}

/// Rules to start from, about what is selected if anything is.
fn starters(client: &Client) -> Vec<(Value, String)> {
    let (home, selected) = (&client.home, client.shown.selection.first().copied());
    let bounds = selected.map(|id| home.bounds_of(id)).filter(|bounds| !bounds.is_empty());
    let at = point(bounds.map_or(client.editor.camera.centre, |bounds| bounds.centre()));
    let kinds: Vec<&String> =
        selected.and_then(|id| home.plan().get::<Item>(id)).map(|item| &item.kind).into_iter().collect();
    let count =
        home.plan().all::<Item>().filter(|(_, item)| kinds.is_empty() || kinds.contains(&&item.kind)).count();
    let rooms: Vec<Id> =
        home.rooms().filter(|room| room.counts && room.level == client.level()).map(|room| room.id).collect();
    let mut starters = vec![
        (json!({"type": "keep_clear", "at": at, "width": 1500, "depth": 1500}), "Keep a zone clear"),
        (
            json!({"type": "keep_apart", "kinds": kinds, "from_kinds": ["radiator"], "distance": 500}),
            "Keep things apart",
        ),
        (json!({"type": "at_most", "kinds": kinds, "count": count}), "No more than so many"),
    ];
    let route = |(from, to)| json!({"type": "keep_route", "from": from, "to": to, "width": Pack::of(home.plan()).route_width() as i32});
    starters.extend(rooms.first().zip(rooms.last()).map(|ends| (route(ends), "Keep a route wide")));
    starters.into_iter().map(|(args, words)| (args, words.to_owned())).collect()
}

pub fn show(ui: &mut Ui, client: &mut Client) {
    widgets::heading(ui, "Rulebook");
    widgets::note(
        ui,
        "An agent cannot break these rules, and you are warned if you do. Click one to change it.",
    );
    let rules: Vec<(Id, Rule)> =
        client.home.plan().all::<Rule>().map(|(id, rule)| (id, rule.clone())).collect();
    rules.iter().for_each(|(id, rule)| entry(ui, client, *id, rule));
    let level = client.level();
    let named = |(mut args, name): (Value, String)| {
        (args["name"], args["level"]) = (json!(name), json!(level));
        (args, name)
    };
    let pack_rules: BTreeSet<&str> =
        Pack::of(client.home.plan()).rules.iter().map(|rule| &*rule.rule).chain(SOUNDNESS_RULES).collect();
    let enforcing = pack_rules.into_iter().map(|rule| {
        (
            json!({"type": "enforce", "rule": rule}),
            format!("Never: {}", leeway_rules::title(rule).to_lowercase()),
        )
    });
    let own = pick(ui, "Add", "A rule of your own", starters(client).into_iter().map(named));
    if let Some(args) = own.or(pick(ui, "Enforce", "One of the standard's", enforcing.map(named))) {
        client.call("add_rule", args);
    }
    widgets::heading(ui, "Locked");
    let plan = client.home.plan();
    let locked: Vec<(Id, String)> = plan
        .entities()
        .filter(|(id, _)| plan.is_locked(*id))
        .take(200)
        .map(|(id, entity)| (id, entity.name().to_owned()))
        .collect();
    if locked.is_empty() {
        widgets::note(ui, "Nothing. Select a wall, a door, a room or an item, and press Lock.");
    }
    for (id, name) in locked {
        if widgets::line(ui, (palette().soft, icons::LOCK_SIMPLE), &name, "unlock").clicked() {
            client.call("set_lock", json!({"entities": [id], "locked": false}));
        }
    }
}
