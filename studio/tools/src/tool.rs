//! What a tool is made of.

use crate::call::Handled;
use crate::edit::Edit;
use crate::{Call, Studio, arguments};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

type Query = dyn Fn(&mut Studio, &Call, Value) -> Handled + Send + Sync;
type Change = dyn Fn(&mut Edit, Value) -> Handled + Send + Sync;

pub(crate) enum Handler {
    /// Leaves the plan as it is.
    Query(Box<Query>),
    /// Changes a draft, which the gate then judges.
    Edit(Box<Change>),
}

/// When a tool is offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

pub struct Tool {
    pub name: &'static str,
    pub description: &'static str,
    pub(crate) handler: Handler,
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
    arguments: fn() -> Value,
}

impl Tool {
    #[cfg_attr(target_arch = "wasm32", expect(clippy::extra_unused_type_parameters))]
    fn new<Args: JsonSchema>(name: &'static str, description: &'static str, handler: Handler) -> Self {
        let batchable = matches!(handler, Handler::Edit(_));
        Self {
            name,
            description,
            handler,
            offered: Offered::Always,
            consequential: false,
            untrusted: false,
            keeps_something: false,
            places_things: false,
            batchable,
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
        matches!(self.handler, Handler::Edit(_))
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

    /// The browser is spared the code that makes schemas. A test keeps this copy of them true.
    #[cfg(target_arch = "wasm32")]
    pub fn own_arguments(&self) -> Value {
        static ALL: std::sync::LazyLock<Value> = std::sync::LazyLock::new(|| {
            serde_json::from_str(include_str!("schemas.json")).expect("the schemas are well formed")
        });
        ALL[self.name].clone()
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
