//! What the gate holds a diff to, whichever tool made it: locks first, then the rulebook.

use crate::edit::Drafted;
use crate::{Caller, Studio};
use leeway_plan::locks::first_disturbed;
use leeway_plan::plan::Slot;
use leeway_plan::{Class, Code, Entity, Home, Refusal, Rule, words};
use leeway_rules::{Breach, Report};

fn is_adopted(slot: &Option<Slot>) -> bool {
    slot.as_ref().is_some_and(|slot| matches!(&*slot.entity, Entity::Rule(rule) if rule.adopted))
}

/// The person is held by their own locks too, except when they undo or replace the whole plan.
pub fn check_locks(caller: Caller, before: &Home, drafted: &Drafted) -> Result<(), Refusal> {
    let (after, diff) = (&drafted.finished.home, &drafted.finished.diff);
    if caller == Caller::Person && (drafted.finished.verbatim || drafted.destroys.is_some()) {
        return Ok(());
    }
    let name = |id| before.plan().entity(id).or(after.plan().entity(id)).map_or("", Entity::name);
    let next_step = match caller {
        Caller::Agent => "Leave it as it is and work round it, or ask the person to unlock it.",
        Caller::Person => "Select it and unlock it first.",
    };
    if let Some(disturbed) = first_disturbed(before, after, diff) {
        let (id, locked) = (disturbed.locked, name(disturbed.locked));
        let how = disturbed.by.map_or_default(|by| format!(", and changing {} would change it", name(by)));
        return Err(Refusal::new(Code::Locked, format!("{locked} ({id}) is locked{how}."), next_step)
            .with("entity", id));
    }
    for (id, change) in diff
        .0
        .iter()
        .filter(|(_, change)| caller == Caller::Agent && !(drafted.is_ready_made && change.before.is_none()))
    {
        let [was, is] =
            [&change.before, &change.after].map(|slot| slot.as_ref().is_some_and(|slot| slot.locked));
        let what = match is_adopted(&change.before) || is_adopted(&change.after) {
            true => "adopts, changes or drops a rule",
            false if was != is => "locks or unlocks anything",
            false => continue,
        };
        let message = format!("Only the person {what}, and this would do that to {} ({id}).", name(*id));
        return Err(Refusal::new(Code::Locked, message, "Ask them to do it.").with("entity", id));
    }
    Ok(())
}

/// A breach as the refusal that an agent gets. The person gets its message as a warning.
pub fn refusal(breach: &Breach, drafted: &Drafted) -> Refusal {
    let (home, finding) = (&drafted.finished.home, &breach.finding);
    let rule = home.plan().get::<Rule>(breach.rule);
    // Of two things that are too close, the one that was just moved is the offender.
    let offender = finding
        .entities
        .iter()
        .find(|id| drafted.finished.diff.0.contains_key(id))
        .or(finding.entities.first());
    let (by, name) = (breach.shortfall(), rule.map_or("", |rule| &rule.name));
    let why = rule
        .filter(|rule| !rule.why.is_empty())
        .map(|rule| format!(" The reason for it: {}", words::shortened(&rule.why, 200)));
    let message = format!(
        "That breaks the rule {}. {}{}",
        words::quoted(name),
        finding.message,
        why.unwrap_or_default()
    );
    let next_step = match (
        finding.unit.as_str(),
        offender.filter(|id| id.class == Class::Item).and_then(|id| home.name(*id)),
    ) {
        ("mm", None) => format!(
            "It is {by} mm out. Make up that much in the same apply_batch, or ask the person to change the rule."
        ),
        ("mm", Some(offender)) if finding.measured == 0.0 && !finding.behind.is_empty() => {
            format!("Put {offender} elsewhere; explain_placement finds the nearest allowed spot.")
        }
        ("mm", Some(offender)) => format!(
            "{offender} is {by} mm out. Move or resize it by that much; explain_placement finds the nearest allowed spot."
        ),
        _ => "Leave it out, or ask the person to change the rule. get_rulebook lists the rules.".to_owned(),
    };
    Refusal::new(Code::RuleViolation, message, next_step)
        .with("rule", serde_json::json!({"id": breach.rule, "name": name}))
        .with("offender", offender)
        .with("shortfall", crate::describe::number(by))
        .with("unit", &finding.unit)
        .with("finding", finding)
}

/// A room must not slip out from under an enforced rule by being called something else.
fn check_kinds(before: &Home, drafted: &Drafted) -> Result<(), Refusal> {
    let after = &drafted.finished.home;
    for room in drafted.finished.diff.0.keys().filter_map(|id| before.room(*id)) {
        let now = after.room_in_place_of(room);
        let lifted =
            room.kind.zip(now).and_then(|(was, now)| leeway_rules::lifted(after.plan(), was, now.kind));
        if let Some((id, rule)) = lifted.and_then(|id| Some((id, after.plan().get::<Rule>(id)?))) {
            let message = format!(
                "As another kind of room, {} would escape the rule {}.",
                room.name,
                words::quoted(&rule.name)
            );
            return Err(Refusal::new(Code::RuleViolation, message, "Ask the person to change its kind.")
                .with("rule", serde_json::json!({"id": id, "name": rule.name}))
                .with("offender", room.id));
        }
    }
    Ok(())
}

pub fn check_rules(studio: &Studio, after: &Report, drafted: &Drafted) -> Result<(), Refusal> {
    let (before, diff) = (studio.home(), &drafted.finished.diff);
    if drafted.destroys.is_none() {
        check_kinds(before, drafted)?;
    }
    // To say what a room is for can bring a breach to light, but makes none.
    if diff.0.keys().all(|id| id.class == Class::Room) {
        return Ok(());
    }
    // Nor was a rule that has only now been adopted or tightened broken by that.
    let is_old = |breach: &&Breach| !diff.0.contains_key(&breach.rule);
    let worse = after.worsened(studio.report(), [before, &drafted.finished.home]);
    worse.into_iter().find(is_old).map_or(Ok(()), |breach| Err(refusal(breach, drafted)))
}
