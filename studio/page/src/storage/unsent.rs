//! What the browser keeps of a server's plan: its unsent edits, each with the plan as it then was, and its orders.

use super::{Attempt, CHECKPOINTS, NAME, REV, STORE, Storage, commit, part, to_read};
use leeway_plan::file;
use leeway_tools::live::Change;
use rexie::{KeyRange, TransactionMode};

/// Starts the key of such a plan.
pub const LIVE: &str = "live-";
const UNSENT: &str = "-unsent-";
const VERSION: &str = "-version-";

impl Storage {
    pub fn is_live(&self) -> bool {
        self.key.starts_with(LIVE)
    }

    /// Gives its last `state` record and its unsent edits.
    pub async fn turn_to_live(&mut self, key: String) -> (Option<String>, Vec<Change>) {
        (self.key, self.unreadable) = (key, None);
        let state = async || -> Attempt<_> {
            Ok(to_read(self.database()?)?.get(part(&self.key, CHECKPOINTS)).await?)
        };
        (
            state().await.ok().flatten().and_then(|line| line.as_string()),
            self.unsent(&self.key).await.unwrap_or_default(),
        )
    }

    /// Oldest first.
    pub async fn unsent(&self, key: &str) -> Attempt<Vec<Change>> {
        let all = KeyRange::bound(&part(key, UNSENT), &part(key, &format!("{UNSENT}~")), None, None)?;
        let texts = to_read(self.database()?)?.get_all(Some(all), None).await?;
        Ok(texts.into_iter().filter_map(|text| leeway_plan::json::read(&text.as_string()?).ok()).collect())
    }

    pub async fn keep_state(&self, line: String) -> Attempt<()> {
        self.put(&self.key, &[(CHECKPOINTS, line.into())]).await
    }

    pub async fn post(&self, change: &Change, plan: String) -> Attempt<()> {
        let [unsent, version] = [UNSENT, VERSION].map(|kind| format!("{kind}{}", change.origin));
        self.put(&self.key, &[(&unsent, serde_json::to_string(change)?.into()), (&version, plan.into())])
            .await
    }

    pub async fn unpost(&self, key: &str, origin: &str) -> Attempt<()> {
        let transaction = self.database()?.transaction(&[STORE], TransactionMode::ReadWrite)?;
        for kind in [UNSENT, VERSION] {
            transaction.store(STORE)?.delete(part(key, &format!("{kind}{origin}"))).await?;
        }
        commit(transaction).await
    }

    /// Shelves the plan as it was after an edit that will never be applied. A run of edits that one page made on one
    /// revision shares a copy, since each version holds those before it.
    pub async fn keep_version(&self, key: &str, change: &Change, name: &str) -> Attempt<()> {
        let text = to_read(self.database()?)?.get(part(key, &format!("{VERSION}{}", change.origin))).await?;
        let text = text.and_then(|text| text.as_string()).ok_or("it was not stored")?;
        let (page, rev) = (change.origin.split('-').next().unwrap_or_default(), file::read(&text)?.rev);
        self.put(
            &format!("plan-{page}{:010}", change.base),
            &[("", text.into()), (REV, rev.into()), (NAME, name.into())],
        )
        .await?;
        self.unpost(key, &change.origin).await
    }
}
