//! The one binding to WebMCP. Runtimes differ in which methods they have, so each is looked up apart.

use super::{js_from_json, json_from_js};
use js_sys::{Array, Function, Promise, Reflect};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{AbortController, AbortSignal};

/// `document.modelContext`.
#[derive(Clone)]
pub struct ModelContext(JsValue);

/// Keeps a tool registered. Dropping it withdraws the tool, by its abort signal.
pub struct Registration {
    controller: AbortController,
    outcome: Promise,
}

/// Another frame's tool, exactly as `getTools` gave it.
#[derive(Clone)]
pub struct RemoteTool {
    pub name: String,
    entry: JsValue,
}

fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or(JsValue::UNDEFINED)
}

impl Registration {
    /// Whether the runtime took the tool.
    pub fn accepted(&self) -> impl Future<Output = bool> + use<> {
        let outcome = JsFuture::from(self.outcome.clone());
        async { outcome.await.is_ok_and(|accepted| accepted.is_truthy()) }
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        self.controller.abort();
    }
}

impl ModelContext {
    /// `None` in a browser without WebMCP.
    pub fn find() -> Option<Self> {
        let context = Self(field(&gloo::utils::document(), "modelContext"));
        context.method("registerTool").map(|_| context)
    }

    fn method(&self, name: &str) -> Option<Function> {
        field(&self.0, name).dyn_into().ok()
    }

    /// Calls a method that may return a promise, a value or nothing.
    fn invoke(&self, name: &str, arguments: &[&JsValue]) -> JsFuture {
        let result = self.method(name).ok_or(JsValue::UNDEFINED);
        match result.and_then(|method| method.apply(&self.0, &arguments.iter().collect::<Array>())) {
            Ok(value) => Promise::resolve(&value).into(),
            Err(error) => Promise::reject(&error).into(),
        }
    }

    /// Runtimes without events are reported to switch WebMCP off after ten changes of the tool set.
    pub fn has_events(&self) -> bool {
        self.method("addEventListener").is_some()
    }

    pub fn can_call_other_frames(&self) -> bool {
        self.method("getTools").is_some() && self.method("executeTool").is_some()
    }

    /// Registers `descriptor`. `execute` gets the arguments and, where the runtime has one, the
    /// caller's abort signal.
    pub fn register<Answer: Future<Output = Value> + 'static>(
        &self,
        descriptor: &Value,
        exposed_to: Option<&str>,
        execute: impl Fn(Value, Option<AbortSignal>) -> Answer + 'static,
    ) -> Result<Registration, JsValue> {
        let execute =
            Closure::<dyn Fn(JsValue, JsValue) -> Promise>::new(move |input: JsValue, options: JsValue| {
                let arguments = match json_from_js(&input) {
                    Some(json) => {
                        serde_json::from_str(&json).unwrap_or_else(|error| json!(error.to_string()))
                    }
                    None => json!({}),
                };
                let answer = execute(arguments, field(&options, "signal").dyn_into().ok());
                future_to_promise(async { Ok(js_from_json(&answer.await.to_string())) })
            });
        let tool = js_from_json(&descriptor.to_string());
        Reflect::set(&tool, &"execute".into(), &execute.into_js_value())?;
        let options =
            js_from_json(&exposed_to.map_or(json!({}), |origin| json!({"exposedTo": [origin]})).to_string());
        let controller = AbortController::new()?;
        Reflect::set(&options, &"signal".into(), &controller.signal())?;
        let registered = self.invoke("registerTool", &[&tool, &options]);
        Ok(Registration {
            controller,
            outcome: future_to_promise(async { Ok(registered.await.is_ok().into()) }),
        })
    }

    /// The tools that `origin` has exposed to this page.
    pub async fn tools_from(&self, origin: &str) -> Vec<RemoteTool> {
        let options = js_from_json(&json!({"fromOrigins": [origin]}).to_string());
        let entries =
            self.invoke("getTools", &[&options]).await.ok().and_then(|list| list.dyn_into::<Array>().ok());
        (entries.into_iter().flatten())
            .filter(|entry| field(entry, "origin") == origin)
            .filter_map(|entry| Some(RemoteTool { name: field(&entry, "name").as_string()?, entry }))
            .collect()
    }

    /// Runs a tool and gives its result as JSON. A runtime's errors say nothing reliable, so they are `None`.
    pub async fn execute(&self, tool: &RemoteTool, arguments: &Value) -> Option<String> {
        let result =
            self.invoke("executeTool", &[&tool.entry, &js_from_json(&arguments.to_string())]).await.ok()?;
        result.as_string().or_else(|| json_from_js(&result))
    }
}
