//! The tools that an agent is shown, which follow the state. The gate holds whether or not one is listed.

use crate::tool::Offered;
use crate::{Caller, Studio, Tool, gate, table};
use leeway_plan::order::set_of;
use leeway_plan::{Class, Id, Rule, words};
use serde_json::{Value, json};

/// What a tool's descriptor says just now, beyond what it always does.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Variant {
    /// A sentence on the rulebook.
    mention: String,
    /// The values that its argument `rule` can take.
    rules: Vec<String>,
}

impl Tool {
    pub fn descriptor_as(&self, variant: &Variant) -> Value {
        let mut descriptor = self.descriptor();
        if !variant.mention.is_empty() {
            descriptor["description"] = json!(format!("{} {}", self.description, variant.mention));
        }
        if !variant.rules.is_empty() {
            descriptor["inputSchema"]["properties"]["rule"]["enum"] = json!(variant.rules);
        }
        descriptor
    }
}

impl Studio {
    pub fn listed(&self) -> impl Iterator<Item = (&'static Tool, Variant)> + '_ {
        let may_edit = self.requests.agents().is_none() && !self.is_only_for_viewing();
        let is_listed = move |tool: &&Tool| {
            let in_state = match tool.offered {
                Offered::WhileOneWallIsSelected => self.is_one_wall_selected(),
                Offered::WhileSomethingIsSelected => !self.selection.is_empty(),
                Offered::WhileThereAreFindings => !self.report().findings.is_empty(),
                _ => true,
            };
            in_state
                && (tool.is_read_only() || may_edit)
                && gate::admit(self.attendance, Caller::Agent, tool).is_ok()
        };
        table::for_agents().filter(is_listed).map(|tool| (tool, self.variant(tool)))
    }

    pub(crate) fn is_only_for_viewing(&self) -> bool {
        self.replica.as_ref().is_some_and(|replica| !replica.may_edit)
    }

    pub fn is_one_wall_selected(&self) -> bool {
        matches!(self.selection[..], [Id { class: Class::Wall, .. }])
    }

    fn variant(&self, tool: &Tool) -> Variant {
        let mut variant = Variant::default();
        if tool.offered == Offered::WhileThereAreFindings {
            let rules = set_of(self.report().findings.iter().map(|finding| &finding.rule));
            variant.rules = rules.into_iter().cloned().collect();
        }
        let mut adopted = self.home.plan().all::<Rule>().filter(|(_, rule)| rule.adopted).peekable();
        if tool.places_things && adopted.peek().is_some() {
            let names = words::listed(
                adopted.map(|(_, rule)| format!("\"{}\"", words::shortened(&rule.name, 32))),
                2,
            );
            variant.mention = format!("The person has rules: {names}.");
        }
        variant
    }
}
