//! Plans with their logs, in one SQLite file. A save is on the disk when it returns.

use crate::now;
use leeway_plan::file::{self, Document};
use leeway_plan::{Code, Refusal, invariants, words};
use leeway_tools::journal::Unsaved;
use parking_lot::Mutex;
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};
use serde::Serialize;
use std::path::Path;

const FILE: &str = "leeway.sqlite";
const VERSION: i64 = 1;
pub(crate) const DAY_MS: i64 = 24 * 3_600_000;
const RESTORABLE_MS: i64 = 30 * DAY_MS;
const MOST_PLANS: usize = 1000;

pub struct Store {
    pub(crate) writer: Mutex<Connection>,
    /// So that checking a credential never waits for the disk.
    pub(crate) reader: Mutex<Connection>,
}

#[derive(Clone, Serialize)]
pub struct Listed {
    pub id: String,
    pub name: String,
    pub deleted: Option<i64>,
}

pub(crate) struct Stored {
    pub version: i64,
    pub document: Document,
    pub journal: Vec<String>,
}

pub(crate) fn failed(why: impl std::fmt::Display) -> Refusal {
    Refusal::new(
        Code::NotSaved,
        format!("The store could not be read or written: {why}."),
        "Nothing was changed. Check the disk, and try again.",
    )
}

pub(crate) fn no_such_plan() -> Refusal {
    Refusal::new(
        Code::NotFound,
        "There is no such plan, or it is not yours to see.",
        "List the plans, and choose one of them.",
    )
}

pub(crate) fn random<const BYTES: usize>() -> Result<String, Refusal> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(failed)?;
    Ok(hex::encode(bytes))
}

impl Store {
    /// With `may_create`, a folder with no store in it gets one.
    pub fn open(folder: &Path, may_create: bool) -> Result<Self, Refusal> {
        let path = folder.join(FILE);
        if !path.exists() {
            if !may_create {
                return Err(Refusal::invalid(
                    format!("There is no store in {}.", folder.display()),
                    "Start one with leeway serve --data.",
                ));
            }
            let mut options = std::fs::File::options();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            std::fs::create_dir_all(folder)
                .and_then(|()| options.append(true).create(true).open(&path))
                .map_err(failed)?;
        }
        let mut writer = Connection::open(&path).map_err(failed)?;
        let start = writer.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failed)?;
        match start.pragma_query_value(None, "user_version", |row| row.get(0)).map_err(failed)? {
            0 => start
                .execute_batch(include_str!("schema.sql"))
                .and_then(|()| start.commit())
                .map_err(failed)?,
            VERSION => drop(start),
            newer => {
                return Err(Refusal::invalid(
                    format!("This store has version {newer}, and this Leeway reads up to version {VERSION}."),
                    "Use a newer Leeway.",
                ));
            }
        }
        writer.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON").map_err(failed)?;
        Ok(Self { writer: writer.into(), reader: Connection::open(&path).map_err(failed)?.into() })
    }

    /// Oldest first, with those that can still be restored.
    pub fn plans(&self) -> Result<Vec<Listed>, Refusal> {
        let reader = self.reader.lock();
        let mut query = reader
            .prepare_cached(
                "SELECT id, name, deleted FROM plans WHERE deleted IS NULL OR deleted > ? ORDER BY rowid",
            )
            .map_err(failed)?;
        let rows = query.query_map([now() as i64 - RESTORABLE_MS], |row| {
            Ok(Listed { id: row.get(0)?, name: row.get(1)?, deleted: row.get(2)? })
        });
        rows.and_then(Iterator::collect).map_err(failed)
    }

    /// By id or name, among the undeleted plans that `is_seen`. With no name, the only one.
    pub fn find(&self, wanted: Option<&str>, is_seen: impl Fn(&str) -> bool) -> Result<Listed, Refusal> {
        let mut plans = self.plans()?;
        plans.retain(|plan| plan.deleted.is_none() && is_seen(&plan.id));
        match wanted.map(str::trim) {
            Some(id) if plans.iter().any(|plan| plan.id == id) => plans.retain(|plan| plan.id == id),
            Some(name) => plans.retain(|plan| words::same_name(&plan.name, name)),
            None => {}
        }
        if plans.len() > 1 {
            let names = words::listed(plans.iter().map(|plan| format!("{} ({})", plan.name, plan.id)), 20);
            return Err(Refusal::invalid(
                "That could be any of several plans.",
                format!("Give plan as one of: {names}."),
            ));
        }
        plans.pop().ok_or_else(no_such_plan)
    }

    pub fn create(&self, name: &str, Document { plan, rev, last_id }: &Document) -> Result<Listed, Refusal> {
        invariants::check_name(name.trim())?;
        if self.plans()?.len() >= MOST_PLANS {
            return Err(Refusal::new(
                Code::TooLarge,
                format!("A server keeps at most {MOST_PLANS} plans."),
                "Deleted ones go after 30 days.",
            ));
        }
        let (listed, text) = (
            Listed { id: format!("p{}", random::<4>()?), name: name.trim().to_owned(), deleted: None },
            file::write(plan, *rev, *last_id),
        );
        self.write(|store| {
            store.execute("INSERT INTO plans VALUES (?, ?, NULL)", [&listed.id, &listed.name])?;
            store.execute("INSERT INTO contents VALUES (?, 0, '', ?)", [&listed.id, &text])
        })?;
        Ok(listed)
    }

    pub(crate) fn write<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Refusal> {
        let mut writer = self.writer.lock();
        let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failed)?;
        work(&transaction).and_then(|done| transaction.commit().map(|()| done)).map_err(failed)
    }

    pub(crate) fn set_deleted(&self, id: &str, is_deleted: bool) -> Result<(), Refusal> {
        let now = now() as i64;
        let update = "UPDATE plans SET deleted = ? WHERE id = ? AND (deleted IS NULL OR deleted > ?)";
        let count = self.write(|store| {
            store.execute(update, params![is_deleted.then_some(now), id, now - RESTORABLE_MS])
        })?;
        (count == 1).ok_or_else(no_such_plan)
    }

    pub(crate) fn erase_the_long_deleted(&self) -> Result<usize, Refusal> {
        self.write(|store| {
            store.execute("DELETE FROM plans WHERE deleted <= ?", [now() as i64 - RESTORABLE_MS])
        })
    }

    pub(crate) fn load(&self, id: &str) -> Result<Stored, Refusal> {
        let read = |store: &Connection| {
            let query = "SELECT version, state, text FROM contents JOIN plans ON id = plan WHERE id = ? AND deleted IS NULL";
            let row: Option<(i64, String, String)> =
                store.query_row(query, [id], |row| row.try_into()).optional()?;
            let lines = store
                .prepare("SELECT line FROM changes WHERE plan = ? ORDER BY rev")?
                .query_map([id], |row| row.get(0))?
                .collect::<Result<Vec<String>, _>>()?;
            Ok(row.map(|row| (row, lines)))
        };
        let ((version, state, text), mut journal) = self.write(read)?.ok_or_else(no_such_plan)?;
        journal.push(state);
        Ok(Stored { version, document: file::read(&text)?, journal })
    }

    /// Only if the plan is still at `version`.
    pub(crate) fn save(&self, id: &str, version: i64, text: &str, journal: &Unsaved) -> Result<(), Refusal> {
        file::check_size(text.len() as u64)?;
        let is_saved = self.write(|store| {
            let mut swap = store.prepare_cached("UPDATE contents SET version = version + 1, state = ?, text = ? WHERE plan = ? AND version = ?")?;
            if swap.execute(params![journal.checkpoints, text, id, version])? != 1 {
                return Ok(false);
            }
            for (rev, line) in &journal.changes {
                store.prepare_cached("INSERT OR REPLACE INTO changes VALUES (?, ?, ?)")?.execute(params![id, rev, line])?;
            }
            store.prepare_cached("DELETE FROM changes WHERE plan = ? AND rev <= ?")?.execute(params![id, journal.start])?;
            Ok(true)
        })?;
        is_saved.ok_or_else(|| {
            Refusal::new(
                Code::NotSaved,
                "Another program saved the plan at the same moment, so this edit was not made.",
                "Call get_plan, then try again.",
            )
        })
    }
}
