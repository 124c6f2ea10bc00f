//! Keeps the plan in IndexedDB, as the same text that a file holds.

use crate::dom;
use crate::page::Page;
use leeway_plan::file::{self, Document};
use rexie::{ObjectStore, Rexie, Store, TransactionMode};
use wasm_bindgen::JsValue;
use web_sys::BroadcastChannel;

const DATABASE: &str = "leeway";
const STORE: &str = "plans";
const TEXT_KEY: &str = "current";
/// Kept apart from the text, so that a save can see cheaply whether another tab got there first.
const REV_KEY: &str = "current-rev";

pub struct Storage {
    /// An error here means that nothing may be written: what is there is somebody's plan.
    database: Result<Rexie, String>,
    /// The revision that was last read or written by this tab.
    rev: u32,
    other_tabs: Option<BroadcastChannel>,
}

pub enum Saved {
    Yes,
    No,
    /// Another tab saved first. This is its plan.
    Overtaken(Document),
}

type Attempt<T> = Result<T, Box<dyn std::error::Error>>;

/// The stored plan, if it is not the revision that is known already.
async fn read_newer(store: &Store, known: u32) -> Attempt<Option<Document>> {
    let rev = store.get(REV_KEY.into()).await?.and_then(|rev| rev.as_f64());
    if rev.is_none_or(|rev| rev == f64::from(known)) {
        return Ok(None);
    }
    let text = store.get(TEXT_KEY.into()).await?.and_then(|text| text.as_string());
    Ok(Some(file::read(&text.unwrap_or_default())?))
}

async fn read(database: &Rexie, known: u32) -> Attempt<Option<Document>> {
    read_newer(&database.transaction(&[STORE], TransactionMode::ReadOnly)?.store(STORE)?, known).await
}

fn warn(why: &str) {
    dom::set_text(
        "storage-warning",
        &format!("Your changes are not being kept in this browser. Use Save to keep them in a file. ({why})"),
    );
}

impl Storage {
    pub async fn open() -> (Self, Option<Document>) {
        let open = async {
            let database =
                Rexie::builder(DATABASE).version(1).add_object_store(ObjectStore::new(STORE)).build().await?;
            let stored = read(&database, 0).await?;
            Attempt::Ok((database, stored))
        };
        let (database, stored) = match open.await {
            Ok((database, stored)) => (Ok(database), stored),
            Err(error) => (Err(error.to_string()), None),
        };
        database.as_ref().err().into_iter().for_each(|why| warn(why));
        let rev = stored.as_ref().map_or(0, |document| document.rev);
        (Self { database, rev, other_tabs: BroadcastChannel::new(DATABASE).ok() }, stored)
    }

    /// `rev` follows the revision that the edit was made on.
    pub async fn save(&mut self, text: &str, rev: u32) -> Saved {
        match self.write(text, rev).await {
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
            Ok(Some(document)) => {
                self.rev = document.rev;
                Saved::Overtaken(document)
            }
            Err(error) => {
                warn(&error.to_string());
                Saved::No
            }
        }
    }

    /// Compares and writes in one transaction. Gives the stored plan instead if it has moved on.
    async fn write(&self, text: &str, rev: u32) -> Attempt<Option<Document>> {
        let transaction = self
            .database
            .as_ref()
            .map_err(String::as_str)?
            .transaction(&[STORE], TransactionMode::ReadWrite)?;
        let store = transaction.store(STORE)?;
        if let Some(newer) = read_newer(&store, self.rev).await? {
            return Ok(Some(newer));
        }
        store.put(&text.into(), Some(&TEXT_KEY.into())).await?;
        store.put(&rev.into(), Some(&REV_KEY.into())).await?;
        if transaction.done().await?.is_committed() {
            Ok(None)
        } else {
            Err("the browser's storage is full or refused".into())
        }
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
        let has_unsaved = page.studio.borrow().rev() != storage.rev;
        let Some(database) = storage.database.as_ref().ok().filter(|_| !has_unsaved) else { return };
        if let Ok(Some(document)) = read(database, storage.rev).await {
            storage.rev = document.rev;
            page.studio.borrow_mut().adopt(document);
            page.refresh();
        }
    };
    dom::on(&channel, "message", move |_: &JsValue| wasm_bindgen_futures::spawn_local(catch_up()));
}
