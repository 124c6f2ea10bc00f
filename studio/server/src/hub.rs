//! What all requests share: the store, the plans that are in use, and each key's pace.

use crate::desk::Desk;
use crate::store::Store;
use leeway_plan::{Code, Refusal};
use leeway_tools::Pace;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

/// A plan that nobody has used for this long leaves the memory.
const IDLE: Duration = Duration::from_secs(600);

pub struct Hub {
    pub store: Arc<Store>,
    pub origin: String,
    pub paces: Mutex<HashMap<String, Pace>>,
    /// Each with whether it has been used since the last sweep.
    desks: Mutex<HashMap<String, (Arc<Desk>, bool)>>,
}

/// Runs what waits for the disk, or thinks for long, on a thread of its own.
pub async fn apart<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let fault = |_| {
        Refusal::new(
            Code::NotSaved,
            "Leeway failed on this request, and nothing was changed.",
            "Try it another way.",
        )
    };
    tokio::task::spawn_blocking(work).await.map_err(fault)?
}

impl Hub {
    pub fn start(store: Store, origin: String) -> Arc<Self> {
        let hub =
            Arc::new(Self { store: store.into(), origin, paces: Mutex::default(), desks: Mutex::default() });
        let swept = hub.clone();
        std::thread::spawn(move || {
            loop {
                swept
                    .store
                    .erase_the_long_deleted()
                    .map(drop)
                    .unwrap_or_else(|refusal| eprintln!("leeway: {refusal}"));
                std::thread::sleep(IDLE);
                swept
                    .desks
                    .lock()
                    .retain(|_, (desk, is_used)| std::mem::take(is_used) || Arc::strong_count(desk) > 1);
            }
        });
        hub
    }

    pub fn desk(&self, plan: &str) -> Arc<Desk> {
        let mut desks = self.desks.lock();
        let (desk, is_used) = desks
            .entry(plan.to_owned())
            .or_insert_with(|| (Desk::new(plan, self.store.clone(), &self.origin).into(), true));
        *is_used = true;
        desk.clone()
    }

    /// Makes every open connection show its credential again.
    pub fn call_the_roll(&self) {
        self.desks
            .lock()
            .values()
            .for_each(|(desk, _)| desk.members.lock().tell(None, &leeway_tools::live::ToPage::Beat));
    }
}
