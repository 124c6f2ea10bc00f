//! One stored plan while it is in use. Changes take turns, and each is saved before anyone hears of it.

use crate::live::Members;
use crate::now;
use crate::store::Store;
use leeway_plan::Refusal;
use leeway_tools::live::ToPage;
use leeway_tools::{Attendance, Studio};
use parking_lot::Mutex;
use std::sync::Arc;

pub struct Desk {
    id: String,
    store: Arc<Store>,
    /// With the stored version that it is. With none, it must be read afresh.
    studio: Mutex<(Studio, Option<i64>)>,
    pub members: Mutex<Members>,
    /// A plan's long searches take turns, so that one plan cannot take every core.
    pub searching: Mutex<()>,
}

impl Desk {
    pub fn new(id: &str, store: Arc<Store>, origin: &str) -> Self {
        let mut studio = Studio::new(Default::default(), Attendance::Token);
        studio.address = format!("{origin}/");
        Self {
            id: id.to_owned(),
            store,
            studio: Mutex::new((studio, None)),
            members: Mutex::default(),
            searching: Mutex::default(),
        }
    }

    fn announce(&self, studio: &Studio, since: Option<u32>) {
        let mut members = self.members.lock();
        if !members.is_empty() {
            members.tell(None, &ToPage::News(studio.news(since)));
        }
    }

    /// Runs `work`, saves what it changed, and tells everyone. `then` runs before any other change is made.
    pub fn with_then<T, U>(
        &self,
        work: impl FnOnce(&mut Studio) -> T,
        then: impl FnOnce(&Studio, T) -> U,
    ) -> Result<U, Refusal> {
        let (studio, known) = &mut *self.studio.lock();
        // It stays unknown if anything below fails, so what was not saved is dropped.
        let mut version = match known.take() {
            Some(version) => version,
            None => {
                let stored = self.store.load(&self.id)?;
                studio.switch(stored.document, stored.journal.iter().map(String::as_str), now());
                self.announce(studio, None);
                stored.version
            }
        };
        let (rev, done) = (studio.rev(), work(studio));
        if let Some(journal) = studio.unsaved() {
            self.store.save(&self.id, version, &studio.to_file(), &journal)?;
            studio.mark_saved(studio.rev());
            version += 1;
            self.announce(studio, Some(rev));
        }
        *known = Some(version);
        Ok(then(studio, done))
    }

    pub fn with<T>(&self, work: impl FnOnce(&mut Studio) -> T) -> Result<T, Refusal> {
        self.with_then(work, |_, done| done)
    }

    pub fn delete(&self) -> Result<(), Refusal> {
        let (_, known) = &mut *self.studio.lock();
        self.store.set_deleted(&self.id, true)?;
        *known = None;
        self.members.lock().dismiss();
        Ok(())
    }
}
