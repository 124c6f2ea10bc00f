//! What a tool is made of.

use crate::call::Handled;
use crate::edit::Edit;
use crate::{Call, Studio, arguments};
use leeway_plan::{Code, Refusal};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::sync::OnceLock;

type Query = dyn Fn(&mut Studio, &Call, Value) -> Handled + Send + Sync;
type Change = dyn Fn(&mut Edit, Value) -> Handled + Send + Sync;

pub(crate) enum Handler {
    /// Leaves the plan as it is.
    Query(Box<Query>),
    /// Changes a draft, which the gate then judges.
    Edit(Box<Change>),
}

/// When a tool is offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Offered {
    Always,
    /// It needs the view, the shop or a person to ask.
    OnThePage,
    WhileOneWallIsSelected,
    WhileSomethingIsSelected,
    WhileThereAreFindings,
    /// The page calls it for the person. It is never registered.
    ToThePerson,
}

/// The browser is spared the code that makes schemas, and the page lists tools whose code it has yet to load.
/// A test keeps this copy of the table true.
#[cfg(target_arch = "wasm32")]
pub(crate) static COPY: std::sync::LazyLock<Value> = std::sync::LazyLock::new(|| {
    serde_json::from_str(include_str!("table.json")).expect("the copy is well formed")
});

#[cfg_attr(target_arch = "wasm32", derive(serde::Deserialize))]
#[cfg_attr(not(target_arch = "wasm32"), derive(serde::Serialize))]
pub struct Tool {
    #[serde(skip)]
    pub name: &'static str,
    #[serde(skip)]
    pub description: &'static str,
    #[serde(skip)]
    pub(crate) handler: OnceLock<Handler>,
    is_edit: bool,
    pub(crate) offered: Offered,
    /// It can lose work or spend money, so it asks in every mode.
    pub(crate) consequential: bool,
    /// Its result can hold a shop's words.
    untrusted: bool,
    /// It stores something, though not in the plan.
    keeps_something: bool,
    /// Its description mentions the rulebook.
    pub(crate) places_things: bool,
    /// Whether it can be a step of a batch.
    pub(crate) batchable: bool,
    #[cfg(not(target_arch = "wasm32"))]
    #[serde(skip)]
    arguments: fn() -> Value,
}

impl Tool {
    #[cfg_attr(target_arch = "wasm32", expect(clippy::extra_unused_type_parameters))]
    fn new<Args: JsonSchema>(name: &'static str, description: &'static str, handler: Handler) -> Self {
        let is_edit = matches!(handler, Handler::Edit(_));
        Self {
            name,
            description,
            handler: handler.into(),
            is_edit,
            offered: Offered::Always,
            consequential: false,
            untrusted: false,
            keeps_something: false,
            places_things: false,
            batchable: is_edit,
            #[cfg(not(target_arch = "wasm32"))]
            arguments: crate::schema::of::<Args>,
        }
    }

    pub(crate) fn query<Args: DeserializeOwned + JsonSchema + 'static>(
        name: &'static str,
        description: &'static str,
        run: fn(&mut Studio, &Call, Args) -> Handled,
    ) -> Self {
        let handler =
            move |studio: &mut Studio, call: &Call, args| run(studio, call, arguments::parse(name, args)?);
        Self::new::<Args>(name, description, Handler::Query(Box::new(handler)))
    }

    pub(crate) fn edit<Args: DeserializeOwned + JsonSchema + 'static>(
        name: &'static str,
        description: &'static str,
        run: fn(&mut Edit, Args) -> Handled,
    ) -> Self {
        let handler = move |edit: &mut Edit, args| run(edit, arguments::parse(name, args)?);
        Self::new::<Args>(name, description, Handler::Edit(Box::new(handler)))
    }

    pub(crate) fn offered(self, offered: Offered) -> Self {
        Self { offered, ..self }
    }

    pub(crate) fn consequential(self) -> Self {
        Self { consequential: true, ..self }
    }

    pub(crate) fn untrusted(self) -> Self {
        Self { untrusted: true, ..self }
    }

    pub(crate) fn keeps_something(self) -> Self {
        Self { keeps_something: true, ..self }
    }

    pub(crate) fn places_things(self) -> Self {
        Self { places_things: true, ..self }
    }

    pub(crate) fn never_in_a_batch(self) -> Self {
        Self { batchable: false, ..self }
    }

    pub fn is_edit(&self) -> bool {
        self.is_edit
    }

    pub(crate) fn handler(&self) -> Result<&Handler, Refusal> {
        self.handler.get().ok_or_else(|| {
            let message = format!("The page could not load the code for {}.", self.name);
            Refusal::new(
                Code::NotLoaded,
                message,
                "Try again. If it still fails, ask the person to reload the page.",
            )
        })
    }

    pub fn is_read_only(&self) -> bool {
        !self.is_edit() && !self.consequential && !self.keeps_something
    }

    /// Whether an agent can use it where there is no page.
    pub fn works_without_a_page(&self) -> bool {
        crate::gate::admit_place(crate::Attendance::Token, crate::Caller::Agent, self).is_ok()
    }

    /// Whether it comes and goes with the selection even in a runtime that allows few changes.
    pub fn follows_selection(&self) -> bool {
        self.offered == Offered::WhileOneWallIsSelected
    }

    /// The schema of its own arguments, without those that all edits share.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn own_arguments(&self) -> Value {
        (self.arguments)()
    }

    #[cfg(target_arch = "wasm32")]
    pub fn own_arguments(&self) -> Value {
        COPY[self.name]["arguments"].clone()
    }

    /// The tool as WebMCP registers it.
    pub fn descriptor(&self) -> Value {
        let mut input = self.own_arguments();
        if self.is_edit() {
            for (name, kind) in
                [("dry_run", "boolean"), ("expected_rev", "integer"), ("idempotency_key", "string")]
            {
                input["properties"][name] = json!({"type": kind});
            }
        }
        let annotations = json!({
            "readOnlyHint": self.is_read_only(),
            "consequentialHint": self.consequential,
            // Any edit's findings can name a product.
            "untrustedContentHint": self.untrusted || self.is_edit(),
        });
        json!({"name": self.name, "description": self.description, "inputSchema": input, "annotations": annotations})
    }
}
