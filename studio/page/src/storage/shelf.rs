//! The stored plans as a list. Each has records of its own, so that two tabs never write the same list.

use super::{Attempt, DELETED, NAME, REV, STORE, Storage, commit, part, to_read};
use leeway_plan::file::{self, Document};
use rexie::{KeyRange, TransactionMode};
use wasm_bindgen::JsValue;

#[derive(Clone)]
pub struct Shelved {
    pub key: String,
    pub name: String,
    pub is_deleted: bool,
}

impl Storage {
    /// Oldest first. The last that was opened here is among them even before its first edit has stored it.
    pub async fn shelf(&self) -> Attempt<Vec<Shelved>> {
        let store = to_read(self.database()?)?;
        let stored = store
            .get_all_keys(None, None)
            .await?
            .into_iter()
            .filter_map(|key| Some(key.as_string()?.strip_suffix(REV)?.to_owned()));
        let (mut shelf, own) =
            (Vec::new(), if self.is_live() { crate::plans::last_key() } else { self.key.clone() });
        for key in leeway_plan::order::set_of(stored.chain([own])) {
            let name = store
                .get(part(&key, NAME))
                .await?
                .and_then(|name| name.as_string())
                .unwrap_or("First plan".to_owned());
            shelf.push(Shelved {
                is_deleted: store.get(part(&key, DELETED)).await?.is_some_and(|flag| flag.is_truthy()),
                name,
                key,
            });
        }
        Ok(shelf)
    }

    pub(super) async fn put(&self, key: &str, records: &[(&str, JsValue)]) -> Attempt<()> {
        let transaction = self.database()?.transaction(&[STORE], TransactionMode::ReadWrite)?;
        for (suffix, value) in records {
            transaction.store(STORE)?.put(value, Some(&part(key, suffix))).await?;
        }
        commit(transaction).await
    }

    /// Gives the new plan's key.
    pub async fn shelve(&self, name: &str, document: &Document) -> Attempt<String> {
        let key = format!("plan-{}", crate::dom::fresh_tag());
        let text = file::write(&document.plan, document.rev, document.last_id);
        self.put(&key, &[("", text.into()), (REV, document.rev.into()), (NAME, name.into())])
            .await
            .map(|()| key)
    }

    pub async fn read(&self, key: &str) -> Attempt<Document> {
        let text = to_read(self.database()?)?.get(key.into()).await?.and_then(|text| text.as_string());
        Ok(file::read(&text.unwrap_or_default())?)
    }

    pub async fn rename(&self, key: &str, name: &str) -> Attempt<()> {
        self.put(key, &[(NAME, name.into())]).await
    }

    pub async fn set_deleted(&self, key: &str, is_deleted: bool) -> Attempt<()> {
        self.put(key, &[(DELETED, is_deleted.into())]).await
    }

    pub async fn erase(&self, key: &str) -> Attempt<()> {
        let transaction = self.database()?.transaction(&[STORE], TransactionMode::ReadWrite)?;
        let store = transaction.store(STORE)?;
        for record in store
            .get_all_keys(Some(KeyRange::bound(&key.into(), &part(key, "-~"), None, None)?), None)
            .await?
        {
            store.delete(record).await?;
        }
        commit(transaction).await
    }
}
