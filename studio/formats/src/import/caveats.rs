//! What Leeway writes into its own exports about the whole plan, so that a trip through one makes it no surer.

use super::Account;
use leeway_plan::{Item, Note, Plan, Source, Underlay, Wall};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Caveats {
    is_traced: bool,
    has_no_scale: bool,
    /// Their words are private, and stay behind.
    has_unsettled_notes: bool,
}

impl Caveats {
    pub fn of(plan: &Plan) -> Self {
        Self {
            is_traced: plan.all::<Wall>().any(|(_, wall)| wall.source == Source::Traced)
                || plan.all::<Item>().any(|(_, item)| item.traced),
            has_no_scale: plan.all::<Underlay>().any(|(_, picture)| !picture.calibrated),
            has_unsettled_notes: plan.all::<Note>().any(|(_, note)| note.unsettled),
        }
    }

    /// Tells the account, and gives the source of the file's sizes.
    pub(super) fn heed(self, account: &mut Account) -> Source {
        for (holds, what) in
            [(self.has_no_scale, "an unknown scale"), (self.has_unsettled_notes, "an unsettled note")]
        {
            account
                .doubt(holds.then(|| format!("The Leeway plan that this file was written from had {what}.")));
        }
        if self.is_traced { Source::Traced } else { Source::Imported }
    }
}
