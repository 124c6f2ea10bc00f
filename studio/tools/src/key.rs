//! What an agent that comes with a key may do.

use crate::Tool;
use leeway_plan::{Code, Refusal};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grant {
    #[default]
    Read,
    Edit,
    /// What loses work, too.
    Full,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Key {
    pub id: String,
    pub name: String,
    pub grant: Grant,
}

impl Grant {
    pub fn needed_for(tool: &Tool) -> Self {
        match tool.is_read_only() {
            true => Self::Read,
            false if tool.consequential => Self::Full,
            false => Self::Edit,
        }
    }

    pub fn check(self, needed: Self, what: &str) -> Result<(), Refusal> {
        let may = if self == Self::Read { "only read" } else { "edit, but not throw work away" };
        let refusal = || {
            Refusal::new(
                Code::Forbidden,
                format!("This key may {may}, so {what} is not allowed."),
                "Say what you would do, or ask the owner for another key.",
            )
        };
        (self >= needed).ok_or_else(refusal)
    }
}
