//! Keeps plans in IndexedDB, each as the same text that a file holds, with its log beside it.

mod shelf;
mod unsent;

pub use shelf::Shelved;
pub use unsent::LIVE;

use crate::dom;
use crate::page::Page;
use leeway_plan::file::{self, Document};
use leeway_tools::Studio;
use leeway_tools::journal::Unsaved;
use rexie::{KeyRange, ObjectStore, Rexie, Store, TransactionMode};
use wasm_bindgen::JsValue;
use web_sys::BroadcastChannel;

const DATABASE: &str = "leeway";
const STORE: &str = "plans";
/// These follow a plan's key, under which its text lies.
/// The revision is kept apart, so that a save can see cheaply whether another tab got there first.
const REV: &str = "-rev";
const CHECKPOINTS: &str = "-checkpoints";
const NAME: &str = "-name";
const DELETED: &str = "-deleted";

pub struct Storage {
    /// Of the plan that this tab has open.
    pub key: String,
    /// Why that plan could not be read. It is then never written over.
    unreadable: Option<String>,
    database: Result<Rexie, String>,
    /// The revision that was last read or written by this tab.
    rev: u32,
    other_tabs: Option<BroadcastChannel>,
}

pub enum Saved {
    Yes,
    No,
    /// Another tab saved first. This is its plan.
    Overtaken(Stored),
}

pub type Attempt<T> = Result<T, Box<dyn std::error::Error>>;

pub struct Stored {
    pub document: Document,
    /// The lines of its journal that are new to this tab.
    pub journal: Vec<String>,
}

impl Stored {
    pub fn hand_to(self, studio: &mut Studio) {
        studio.adopt(self.document, self.journal.iter().map(String::as_str), dom::today());
    }
}

/// Each change has a record of its own, so that saving one does not write the others again.
fn log_keys(key: &str, revs: [u32; 2]) -> Attempt<KeyRange> {
    let [from, to] = revs.map(|rev| log_key(key, rev));
    Ok(KeyRange::bound(&from, &to, None, None)?)
}

fn log_key(key: &str, rev: u32) -> JsValue {
    part(key, &format!("-log-{rev:010}"))
}

fn part(key: &str, suffix: &str) -> JsValue {
    format!("{key}{suffix}").into()
}

async fn read_journal(store: &Store, key: &str, known: u32) -> Attempt<Vec<String>> {
    let changes = store.get_all(Some(log_keys(key, [known + 1, u32::MAX])?), None).await?;
    Ok(changes
        .into_iter()
        .chain(store.get(part(key, CHECKPOINTS)).await?)
        .filter_map(|line| line.as_string())
        .collect())
}

/// The stored plan, if it is not the revision that is known already.
async fn read_newer(store: &Store, key: &str, known: Option<u32>) -> Attempt<Option<Stored>> {
    let rev = store.get(part(key, REV)).await?.and_then(|rev| rev.as_f64());
    if rev.is_none() || rev == known.map(f64::from) {
        return Ok(None);
    }
    let text = store.get(key.into()).await?.and_then(|text| text.as_string());
    Ok(Some(Stored {
        document: file::read(&text.unwrap_or_default())?,
        journal: read_journal(store, key, known.unwrap_or(0)).await?,
    }))
}

fn to_read(database: &Rexie) -> Attempt<Store> {
    Ok(database.transaction(&[STORE], TransactionMode::ReadOnly)?.store(STORE)?)
}

async fn commit(transaction: rexie::Transaction) -> Attempt<()> {
    if transaction.done().await?.is_committed() {
        Ok(())
    } else {
        Err("the browser's storage is full or refused".into())
    }
}

fn warn(why: &str) {
    dom::set_text(
        "storage-warning",
        &format!("Your changes are not being kept in this browser. Download the plan to keep them. ({why})"),
    );
}

impl Storage {
    pub async fn open(key: String) -> (Self, Option<Stored>) {
        let database = Rexie::builder(DATABASE)
            .version(1)
            .add_object_store(ObjectStore::new(STORE))
            .build()
            .await
            .map_err(|error| error.to_string());
        let mut storage = Self {
            key,
            unreadable: None,
            database,
            rev: 0,
            other_tabs: BroadcastChannel::new(DATABASE).ok(),
        };
        let stored = storage.turn_to(&storage.key.clone()).await.unwrap_or_else(|error| {
            warn(storage.unreadable.insert(error.to_string()));
            None
        });
        (storage, stored)
    }

    fn database(&self) -> Attempt<&Rexie> {
        Ok(self.database.as_ref().map_err(String::as_str)?)
    }

    pub fn is_available(&self) -> bool {
        self.database.is_ok()
    }

    /// Whether a plan at this revision is stored.
    pub fn holds(&self, rev: u32) -> bool {
        self.rev == rev || self.is_live()
    }

    /// Reads a plan, and saves to it from now on. If it cannot be read, nothing changes.
    pub async fn turn_to(&mut self, key: &str) -> Attempt<Option<Stored>> {
        let stored = read_newer(&to_read(self.database()?)?, key, None).await?;
        (self.key, self.unreadable, self.rev) =
            (key.to_owned(), None, stored.as_ref().map_or(0, |stored| stored.document.rev));
        dom::set_text("storage-warning", "");
        Ok(stored)
    }

    /// `rev` follows the revision that the edit was made on.
    pub async fn save(&mut self, text: &str, rev: u32, journal: Unsaved) -> Saved {
        match self.write(text, rev, journal).await {
            Ok(None) => {
                self.rev = rev;
                dom::set_text("storage-warning", "");
                let _ = self.other_tabs.as_ref().map(|channel| channel.post_message(&JsValue::NULL));
                Saved::Yes
            }
            // Earlier edits that could not be stored exist only here, and must not be swept away.
            Ok(Some(_)) if rev > self.rev + 1 => {
                warn("Another tab has changed the stored plan.");
                Saved::No
            }
            Ok(Some(stored)) => {
                self.rev = stored.document.rev;
                Saved::Overtaken(stored)
            }
            Err(error) => {
                warn(&error.to_string());
                Saved::No
            }
        }
    }

    /// Compares and writes in one transaction. Gives the stored plan instead if it has moved on.
    async fn write(&self, text: &str, rev: u32, journal: Unsaved) -> Attempt<Option<Stored>> {
        let transaction = self
            .unreadable
            .as_deref()
            .map_or_else(|| self.database(), |why| Err(why.into()))?
            .transaction(&[STORE], TransactionMode::ReadWrite)?;
        let key = &self.key;
        let store = transaction.store(STORE)?;
        if let Some(newer) = read_newer(&store, key, Some(self.rev)).await? {
            return Ok(Some(newer));
        }
        store.put(&text.into(), Some(&key.into())).await?;
        store.put(&rev.into(), Some(&part(key, REV))).await?;
        for (rev, line) in journal.changes {
            store.put(&line.into(), Some(&log_key(key, rev))).await?;
        }
        store.put(&journal.checkpoints.into(), Some(&part(key, CHECKPOINTS))).await?;
        for key in store.get_all_keys(Some(log_keys(key, [0, journal.start])?), None).await? {
            store.delete(key).await?;
        }
        commit(transaction).await.map(|()| None)
    }
}

/// Keeps this tab on the plan that another tab has just saved.
pub fn watch_other_tabs(page: &'static Page) {
    let Some(channel) = page.storage.try_lock().and_then(|storage| storage.other_tabs.clone()) else {
        return;
    };
    let catch_up = move || async move {
        let mut storage = page.storage.lock().await;
        // Edits that could not be stored exist only here, and must not be swept away.
        let has_unsaved = page.studio.borrow().rev() != storage.rev || storage.is_live();
        let Some(database) =
            storage.database.as_ref().ok().filter(|_| !has_unsaved && storage.unreadable.is_none())
        else {
            return;
        };
        let (Ok(store), known) = (to_read(database), storage.rev) else { return };
        match read_newer(&store, &storage.key, Some(known)).await {
            Ok(Some(stored)) => {
                storage.rev = stored.document.rev;
                stored.hand_to(&mut page.studio.borrow_mut());
            }
            // Only a checkpoint was saved.
            Ok(None) => {
                let lines = read_journal(&store, &storage.key, known).await.unwrap_or_default();
                page.studio.borrow_mut().read_journal(lines.iter().map(String::as_str), dom::today());
            }
            Err(_) => {}
        }
        page.refresh();
    };
    dom::on(&gloo::utils::window(), "beforeunload", move |event: &web_sys::Event| {
        if page.storage.try_lock().is_some_and(|storage| !storage.holds(page.studio.borrow().rev())) {
            event.prevent_default();
        }
    });
    dom::on(&channel, "message", move |_: &JsValue| wasm_bindgen_futures::spawn_local(catch_up()));
}
