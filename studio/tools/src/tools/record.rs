//! The log, and checkpoints in it.

use crate::arguments::Page;
use crate::call::Reply;
use crate::checkpoints::Checkpoint;
use crate::{Caller, Studio, Tool, describe};
use leeway_plan::diff::Effect;
use leeway_plan::{Class, Code, Diff, Home, Plan, Refusal, invariants, words};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

const EFFECTS: [(&str, Effect); 3] =
    [("created", Effect::Created), ("updated", Effect::Updated), ("deleted", Effect::Deleted)];
const MOST_IDS: usize = 50;

fn checkpoint(checkpoint: &Checkpoint) -> Value {
    let Checkpoint { name, rev, at, automatic, .. } = checkpoint;
    json!({"id": checkpoint.id(), "name": name, "rev": rev, "at": words::instant(*at), "automatic": automatic})
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct GetHistory {
    limit: Option<u32>,
    cursor: Option<String>,
}

pub fn get_history() -> Tool {
    let description = "Read the log of changes by the person and by agents, newest first, and the checkpoints. Give a tx \
        to diff to see what it changed, or to undo to take it back.";
    Tool::query("get_history", description, |studio, _, args: GetHistory| {
        let (mut page, history) = (Page::new(args.limit.or(Some(20)), args.cursor.as_deref())?, &studio.history);
        let changes = page.of(history.after(0).rev(), |entry| {
            let mut fields = json!({
                "tx": entry.tx(), "rev": entry.rev, "at": words::instant(entry.at), "by": entry.by, "name": entry.name, "tool": entry.tool,
                "summary": entry.summary, "undone": entry.undone,
            });
            for (field, effect) in EFFECTS {
                fields[field] = entry.diff.with_effect(effect).take(MOST_IDS).map(|(id, _)| json!(id)).collect();
                if entry.diff.with_effect(effect).nth(MOST_IDS).is_some() {
                    fields["more"] = json!("diff lists every id");
                }
            }
            fields
        });
        let checkpoints = history.checkpoints.all();
        let summary = format!("{} and {} are on record.", words::count(studio.changes_on_record(), "change"), words::count(checkpoints.len(), "checkpoint"));
        Ok(page.finish(Reply::new(summary).with_json("changes", changes).with_json("checkpoints", checkpoints.iter().rev().map(checkpoint).collect())))
    })
    .untrusted()
}

/// Of several with one name, the latest.
fn find_checkpoint<'a>(studio: &'a Studio, wanted: &str) -> Result<&'a Checkpoint, Refusal> {
    let all = studio.history.checkpoints.all();
    let by = |key: fn(&Checkpoint) -> String| {
        all.iter().rfind(|checkpoint| words::same_name(&key(checkpoint), wanted.trim()))
    };
    by(Checkpoint::id).or_else(|| by(|checkpoint| checkpoint.name.clone())).ok_or_else(|| {
        let known = words::listed(
            all.iter().rev().map(|checkpoint| format!("{} ({})", checkpoint.name, checkpoint.id())),
            20,
        );
        let next_step =
            if all.is_empty() { "There are none.".to_owned() } else { format!("There are: {known}.") };
        Refusal::new(Code::NotFound, format!("There is no checkpoint {}.", words::quoted(wanted)), next_step)
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a revision, or a checkpoint's name or id")]
#[schemars(description = "")]
enum Moment {
    Rev(u32),
    Checkpoint(String),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Compare {
    /// One change. Default: the latest.
    tx: Option<String>,
    /// Instead of tx: a revision or a checkpoint.
    from: Option<Moment>,
    /// Default: now.
    to: Option<Moment>,
    limit: Option<u32>,
    cursor: Option<String>,
}

/// An entity that comes or goes is given whole, and one that changes by the fields that differ.
fn differences(homes: &[Home; 2], id: leeway_plan::Id, name: &str) -> Value {
    let [before, after] = homes
        .each_ref()
        .map(|home| describe::entity(home, id).and_then(|fields| fields.as_object().cloned()));
    let only = |ours: &Map<String, Value>, theirs: &Map<String, Value>| -> Map<String, Value> {
        ours.iter()
            .filter(|(field, value)| theirs.get(*field) != Some(value))
            .map(|(field, value)| (field.clone(), value.clone()))
            .collect()
    };
    match (&before, &after) {
        (Some(old), Some(new)) => {
            json!({"id": id, "name": name, "change": "updated", "before": only(old, new), "after": only(new, old)})
        }
        (None, Some(_)) => json!({"id": id, "name": name, "change": "created", "after": after}),
        _ => json!({"id": id, "name": name, "change": "deleted", "before": before}),
    }
}

pub fn diff() -> Tool {
    let description = "See what one change did, or what has changed since a revision or a checkpoint: each entity, with \
        its fields before and after. Use it to catch up with the person's edits.";
    Tool::query("diff", description, |studio, _, args: Compare| {
        let mut page = Page::new(args.limit, args.cursor.as_deref())?;
        let rev = |moment: &Moment| match moment {
            Moment::Rev(rev) => Ok(*rev),
            Moment::Checkpoint(name) => find_checkpoint(studio, name).map(|checkpoint| checkpoint.rev),
        };
        let to = args.to.as_ref().map_or(Ok(studio.rev), rev)?;
        let (from, to) = match (&args.tx, &args.from) {
            (Some(tx), None) if args.to.is_none() => {
                studio.history.entry(tx).map(|entry| (entry.rev - 1, entry.rev))?
            }
            (None, from) => (from.as_ref().map_or(Ok(to.saturating_sub(1)), rev)?, to),
            _ => {
                return Err(Refusal::invalid(
                    "tx and from both say what to compare.",
                    "Give tx, or else from and to.",
                )
                .into());
            }
        };
        let homes = [Home::new(studio.plan_at(from)?), Home::new(studio.plan_at(to)?)];
        let diff = Diff::between(homes[0].plan(), homes[1].plan());
        let tallies = EFFECTS
            .into_iter()
            .map(|(verb, effect)| (verb, diff.tally(effect)))
            .filter(|(_, tally)| !tally.is_empty());
        let summary = match words::listed(tallies.map(|(verb, tally)| format!("{verb} {tally}")), 3) {
            _ if diff.is_empty() => "nothing changed".to_owned(),
            none if none.is_empty() => "changed the aid or the pack".to_owned(),
            tallies => tallies,
        };
        let changes = page.of(&diff.0, |(id, change)| {
            differences(&homes, *id, change.entity().map_or("", |entity| entity.name()))
        });
        Ok(page.finish(
            Reply::new(format!("From revision {from} to {to}: {summary}."))
                .with("from", from)
                .with("to", to)
                .with_json("changes", changes),
        ))
    })
    .untrusted()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Create {
    name: String,
}

pub fn create_checkpoint() -> Tool {
    let description = "Save the plan as it is now under a name, to come back to with restore_checkpoint. A plan keeps 20, \
        for 30 days. One is saved by itself before each batch and each destructive call.";
    Tool::query("create_checkpoint", description, |studio, call, args: Create| {
        invariants::check_name(args.name.trim())?;
        if studio.replica.as_ref().is_some_and(|replica| replica.is_cut_off) {
            let message = "A checkpoint needs the server, which cannot be reached.";
            return Err(Refusal::new(Code::NotSaved, message, "Try again when it is back.").into());
        }
        let (new, dropped) = studio.history.checkpoint(
            args.name.trim().to_owned(),
            studio.rev,
            call.now as u64,
            Some(call.caller),
        );
        if dropped.as_ref() == Some(&new) {
            let message = "The person has saved as many checkpoints as a plan keeps.";
            return Err(Refusal::new(
                Code::TooLarge,
                message,
                "Note the rev instead: diff and undo work from the log.",
            )
            .into());
        }
        let lost = dropped
            .filter(|old| !old.automatic)
            .map(|old| format!(" The oldest, {}, made way for it.", words::quoted(&old.name)));
        Ok(Reply::new(format!(
            "Saved the checkpoint {}.{}",
            words::quoted(&new.name),
            lost.unwrap_or_default()
        ))
        .with_json("checkpoint", checkpoint(&new)))
    })
    .keeps_something()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Restore {
    /// Its name or id, from get_history.
    checkpoint: String,
}

/// An agent cannot change the rulebook or a lock, so for it those stay as they are now.
fn with_todays_rules(mut old: Plan, now: &Plan) -> Plan {
    old.slots.retain(|id, _| id.class != Class::Rule);
    old.slots.extend(
        now.slots.iter().filter(|(id, _)| id.class == Class::Rule).map(|(id, slot)| (*id, slot.clone())),
    );
    old.slots.iter_mut().for_each(|(id, slot)| slot.locked = now.is_locked(*id));
    old
}

pub fn restore_checkpoint() -> Tool {
    let description = "Put the plan back as it was at a checkpoint; the rulebook and locks stay. The person is always asked \
        first, and the plan as it is now is checkpointed.";
    Tool::edit("restore_checkpoint", description, |edit, args: Restore| {
        let checkpoint = find_checkpoint(edit.studio, &args.checkpoint)?;
        let (name, old) = (words::quoted(&checkpoint.name), edit.studio.plan_at(checkpoint.rev)?);
        let plan =
            if edit.call.caller == Caller::Agent { with_todays_rules(old, edit.draft.plan()) } else { old };
        if plan != *edit.draft.plan() {
            edit.destroy(&format!("Go back to the checkpoint {name}"));
        }
        edit.draft.replace(plan, 0);
        Ok(Reply::new(format!("Restored the checkpoint {name}.")))
    })
    .consequential()
    .never_in_a_batch()
}
