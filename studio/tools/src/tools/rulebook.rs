//! The rulebook, and locks. An agent may read and propose; the rest is the person's.

use super::{trimmed, update};
use crate::arguments::{Nothing, check_count};
use crate::call::{Handled, Reply};
use crate::edit::Edit;
use crate::tool::Offered;
use crate::{Tool, describe};
use leeway_measure::Obstacles;
use leeway_measure::turning::heart;
use leeway_plan::geometry::{point, tidy_degrees};
use leeway_plan::lookup::Place;
use leeway_plan::rulebook::Demand;
use leeway_plan::{Class, Id, Point, Refusal, Rule, words};
use leeway_rules::{Pack, SOUNDNESS_RULES};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

pub fn get_rulebook() -> Tool {
    let description = "Read the person's own rules and what they have locked. An edit that breaks an enforced rule, or \
        changes something locked, is refused, so read this before you place or move things.";
    Tool::query("get_rulebook", description, |studio, _, _: Nothing| {
        let (home, plan) = (studio.home(), studio.home().plan());
        let rules: Vec<_> = plan.all::<Rule>().filter_map(|(id, _)| describe::entity(home, id)).collect();
        let locked = || plan.entities().filter(|(id, _)| plan.is_locked(*id));
        let adopted = plan.all::<Rule>().filter(|(_, rule)| rule.adopted).count();
        let summary = format!(
            "{} adopted, {} only proposed, and {} locked.",
            words::count(adopted, "rule"),
            rules.len() - adopted,
            words::count(locked().count(), "thing")
        );
        let locked = locked().take(1000).map(|(id, entity)| json!({"id": id, "name": entity.name()}));
        Ok(Reply::new(summary).with("rules", rules).with_json("locked", locked.collect()))
    })
    .untrusted()
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Type {
    KeepClear,
    KeepApart,
    AtMost,
    KeepRoute,
    Enforce,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewRule {
    name: String,
    /// keep_clear takes at, width, depth; keep_apart kinds, from_kinds, distance; at_most kinds, count; keep_route from, to, width; enforce rule.
    r#type: Type,
    /// The reason, in the person's words if you have them.
    why: Option<String>,
    /// The zone's centre.
    at: Option<Point>,
    width: Option<i32>,
    depth: Option<i32>,
    rotation: Option<f64>,
    /// Kinds of item. Default: anything.
    kinds: Option<Vec<String>>,
    from_kinds: Option<Vec<String>>,
    distance: Option<i32>,
    count: Option<u32>,
    /// Where at_most counts. Default: everywhere.
    room: Option<String>,
    from: Option<Place>,
    to: Option<Place>,
    /// A rule that get_standards lists, or one such as item_overlap.
    rule: Option<String>,
    pack: Option<String>,
    /// The one that it holds on. An enforced rule of a standard holds on all.
    level: Option<String>,
}

fn demand(edit: &mut Edit, args: &NewRule, level: Id) -> Result<Demand, Refusal> {
    fn needs<T>(value: Option<T>, name: &str) -> Result<T, Refusal> {
        value.ok_or_else(|| {
            Refusal::invalid(
                format!("That type of rule needs {name}."),
                "The description of type says what each takes.",
            )
        })
    }
    let home = edit.draft.home()?;
    let kinds = |kinds: &Option<Vec<String>>| {
        kinds
            .iter()
            .flatten()
            .take(100)
            .map(|kind| Ok(home.plan().item_of_kind(kind)?.kind))
            .collect::<Result<Vec<_>, Refusal>>()
    };
    let spot = |place: &Option<Place>, name| match needs(place.as_ref(), name)? {
        Place::Point(at) => Ok::<_, Refusal>(*at),
        room => {
            let (room, floor) = (home.find_room(room, Some(&level.to_string()))?, home.floor_of(level));
            Ok(heart(&Obstacles::new(home.plan(), &floor), room).0.first().map_or(room.at, |at| point(*at)))
        }
    };
    Ok(match args.r#type {
        Type::KeepClear => {
            let (at, width, depth) =
                (needs(args.at, "at")?, needs(args.width, "width")?, needs(args.depth, "depth")?);
            Demand::KeepClear {
                at,
                width,
                depth,
                rotation: tidy_degrees(args.rotation.unwrap_or(0.0)),
                kinds: kinds(&args.kinds)?,
            }
        }
        Type::KeepApart => Demand::KeepApart {
            kinds: kinds(&args.kinds)?,
            from_kinds: kinds(&args.from_kinds)?,
            distance: needs(args.distance, "distance")?,
        },
        Type::AtMost => {
            let room = args
                .room
                .clone()
                .map(|room| home.find_room(&Place::Name(room), Some(&level.to_string())).map(|room| room.id))
                .transpose()?;
            if room.is_some_and(|room| room.class == Class::UnnamedRoom) {
                return Err(Refusal::invalid("That room has no name yet.", "Name it with edit_room first."));
            }
            Demand::AtMost { kinds: kinds(&args.kinds)?, count: needs(args.count, "count")?, room }
        }
        Type::KeepRoute => Demand::KeepRoute {
            from: spot(&args.from, "from")?,
            to: spot(&args.to, "to")?,
            width: needs(args.width, "width")?,
        },
        Type::Enforce => {
            let pack = args.pack.as_deref().map_or(Ok(Pack::of(home.plan())), Pack::find)?;
            let wanted = needs(args.rule.as_deref(), "rule")?.trim();
            let rule = pack
                .rules
                .iter()
                .map(|rule| rule.rule.as_str())
                .chain(SOUNDNESS_RULES)
                .find(|rule| words::same_name(rule, wanted));
            let rule = rule.ok_or_else(|| {
                let hint = words::did_you_mean(
                    wanted,
                    pack.rules.iter().map(|rule| rule.rule.as_str()).chain(SOUNDNESS_RULES),
                );
                Refusal::invalid(
                    format!("{} has no rule {}.", pack.name, words::quoted(wanted)),
                    hint + "get_standards lists them.",
                )
            })?;
            Demand::Enforce { pack: pack.name.clone(), rule: rule.to_owned() }
        }
    })
}

fn add(edit: &mut Edit, args: NewRule, adopted: bool) -> Handled {
    let level = edit.draft.plan().find_level(args.level.as_deref())?;
    let demand = demand(edit, &args, level)?;
    let (name, why) = (args.name.trim().to_owned(), args.why.unwrap_or_default().trim().to_owned());
    let reply = Reply::new(match adopted {
        true => format!("Added the rule {}.", words::quoted(&name)),
        false => {
            format!("Proposed the rule {}. It does nothing until the person adopts it.", words::quoted(&name))
        }
    });
    let (by, made_at) = (edit.call.caller, edit.call.now as u64);
    Ok(reply.about(edit.draft.add(Rule {
        name,
        level,
        demand,
        adopted,
        enforced: true,
        by,
        made_at,
        why,
    })?))
}

pub fn propose_rule() -> Tool {
    let description = "Suggest a rule for the person's rulebook: keep a zone clear, keep kinds of item apart, allow no \
        more than so many, keep a route so wide, or enforce one rule of a standard in every room. Only the person can adopt it; \
        get_rulebook shows whether they have.";
    Tool::edit("propose_rule", description, |edit, args: NewRule| add(edit, args, false))
}

pub fn add_rule() -> Tool {
    Tool::edit("add_rule", "Add a rule to the rulebook.", |edit, args: NewRule| add(edit, args, true))
        .offered(Offered::ToThePerson)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct EditRule {
    rule: String,
    name: Option<String>,
    why: Option<String>,
    adopted: Option<bool>,
    enforced: Option<bool>,
    #[schemars(skip)]
    demand: Option<Demand>,
    #[serde(default)]
    drop: bool,
}

pub fn edit_rule() -> Tool {
    Tool::edit("edit_rule", "Adopt, change or drop a rule.", |edit, args: EditRule| {
        let (id, old) = edit.draft.find::<Rule>(&args.rule)?;
        let mut rule = Rule { name: trimmed(args.name, old.name.clone()), ..old.clone() };
        update!(rule from args: why, adopted, enforced, demand);
        let verb = if args.drop {
            "Dropped"
        } else if rule.adopted && !old.adopted {
            "Adopted"
        } else {
            "Changed"
        };
        let reply = Reply::new(format!("{verb} the rule {}.", words::quoted(&rule.name)));
        match args.drop {
            true => edit.draft.erase(id),
            false => edit.draft.put(id, rule)?,
        }
        Ok(reply)
    })
    .offered(Offered::ToThePerson)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SetLock {
    entities: Vec<String>,
    locked: bool,
}

pub fn set_lock() -> Tool {
    Tool::edit("set_lock", "Lock or unlock walls, openings, rooms or items.", |edit, args: SetLock| {
        check_count("entities", args.entities.len())?;
        let ids =
            args.entities.iter().map(|name| edit.draft.find_any(name)).collect::<Result<Vec<Id>, _>>()?;
        ids.iter().for_each(|id| edit.draft.set_locked(*id, args.locked));
        let names = words::listed(ids.iter().filter_map(|id| Some(edit.draft.plan().entity(*id)?.name())), 4);
        Ok(Reply::new(format!("{} {names}.", if args.locked { "Locked" } else { "Unlocked" })))
    })
    .offered(Offered::ToThePerson)
}
