//! The tools as an MCP server, whatever keeps the plan and whatever carries the messages.

use crate::now;
use base64::prelude::{BASE64_STANDARD, Engine};
use leeway_formats::export::{Options, export};
use leeway_plan::{Code, Refusal, words};
use leeway_tools::{Caller, INSTRUCTIONS, Key, Outcome, Studio, Tool, table};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::Arc;

pub(crate) const PLAN_IMAGE: &str = "get_plan_image";

/// Keeps one plan.
pub trait Keeper {
    /// Runs `work` on the latest plan, and saves what it changed.
    fn with<T>(&self, work: impl FnOnce(&mut Studio) -> T) -> Result<T, Refusal>;

    /// Runs a long search, which holds up no edit.
    fn search<T>(&self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

pub(crate) trait Toolbox: Send + Sync + 'static {
    fn descriptors(&self) -> Vec<Value>;
    fn call(&self, tool: String, args: Value) -> impl Future<Output = Result<Value, Refusal>> + Send;
}

pub(crate) fn describe(
    name: &str,
    description: &str,
    properties: Value,
    [is_read_only, is_destructive]: [bool; 2],
) -> Value {
    let annotations = json!({"title": words::title(name), "readOnlyHint": is_read_only, "destructiveHint": is_destructive, "openWorldHint": false});
    json!({"name": name, "description": description, "inputSchema": {"type": "object", "properties": properties, "additionalProperties": false}, "annotations": annotations})
}

/// Of the tools that `is_offered`, and of the picture of the plan.
pub(crate) fn descriptors(is_offered: impl Fn(&Tool) -> bool) -> Vec<Value> {
    let of_tool = |tool: &Tool| {
        let own = tool.descriptor();
        let mut descriptor = describe(
            tool.name,
            tool.description,
            Value::Null,
            [tool.is_read_only(), own["annotations"]["consequentialHint"] == true],
        );
        descriptor["inputSchema"] = own["inputSchema"].clone();
        if tool.is_edit() {
            descriptor["inputSchema"]["properties"]["confirm"] = json!({"type": "string", "description": "From CONFIRMATION_REQUIRED, once the person agrees."});
        }
        descriptor
    };
    let picture = describe(
        PLAN_IMAGE,
        "See one level as a dimensioned drawing, with north at the top.",
        json!({"level": {"type": "string"}}),
        [true, false],
    );
    table::for_agents().filter(|tool| is_offered(tool)).map(of_tool).chain([picture]).collect()
}

pub(crate) fn parse<T: serde::de::DeserializeOwned>(args: Value) -> Result<T, Refusal> {
    leeway_plan::json::convert(&args).map_err(|error| {
        Refusal::invalid(
            format!("The arguments are wrong: {}.", words::shortened(&error.to_string(), 200)),
            "Correct them, and try again.",
        )
    })
}

fn plan_image(keeper: &impl Keeper, args: Value) -> Result<Value, Refusal> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Args {
        level: Option<String>,
    }
    let options = Options {
        level: parse::<Args>(args)?.level,
        longest_side: Some(1560),
        now: now() as u64,
        ..Options::default()
    };
    let document = keeper.with(|studio| studio.document())?;
    let (rev, png) = (document.rev, keeper.search(|| export(document, "png", &options, &drop))?);
    Ok(
        json!({"ok": true, "summary": "The plan, to scale.", "rev": rev, "image": {"mimeType": "image/png", "data": BASE64_STANDARD.encode(png)}}),
    )
}

/// Runs an agent's call to its end. With no page, the gate never sends one to the shop or to a person.
pub fn answer(keeper: &impl Keeper, key: Option<Key>, tool: &str, args: Value) -> Result<Value, Refusal> {
    if tool == PLAN_IMAGE {
        return plan_image(keeper, args);
    }
    let mut call = keeper.with(|studio| studio.call(Caller::Agent, tool, args, now()).with_key(key))?;
    loop {
        match keeper.with(|studio| studio.run(&mut call))? {
            Outcome::Done(result) => return Ok(result),
            Outcome::Work(job) => call.worked = Some(Some(keeper.search(|| job.run(&drop)))),
            _ => {
                return Err(Refusal::new(
                    Code::Forbidden,
                    format!("{tool} needs the studio's page."),
                    "Ask the person to do it there.",
                ));
            }
        }
    }
}

pub(crate) struct Mcp<T>(pub T);

impl<T: Toolbox> ServerHandler for Mcp<T> {
    fn get_info(&self) -> ServerConfig {
        let about = Implementation::new("leeway", env!("CARGO_PKG_VERSION"));
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(about)
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let tools = serde_json::from_value(self.0.descriptors().into());
        tools
            .map(ListToolsResult::with_all_items)
            .map_err(|error| ErrorData::internal_error(error.to_string(), None))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let called = self.0.call(request.name.into(), request.arguments.unwrap_or_default().into());
        let mut result = called.await.unwrap_or_else(|refusal| refusal.to_json());
        // A model must see a picture, and not read its bytes.
        let image = result.get_mut("image").and_then(Value::as_object_mut).and_then(|image| {
            Some(ContentBlock::image(image.remove("data")?.as_str()?, image.get("mimeType")?.as_str()?))
        });
        let mut answer = if result["ok"] == true {
            CallToolResult::structured(result)
        } else {
            CallToolResult::structured_error(result)
        };
        answer.content.extend(image);
        Ok(answer.into())
    }
}

/// One plan and one agent, whose calls take turns.
struct Alone<K>(Arc<tokio::sync::Mutex<K>>);

impl<K: Keeper + Send + 'static> Toolbox for Alone<K> {
    fn descriptors(&self) -> Vec<Value> {
        descriptors(Tool::works_without_a_page)
    }

    async fn call(&self, tool: String, args: Value) -> Result<Value, Refusal> {
        let keeper = self.0.clone().lock_owned().await;
        crate::hub::apart(move || answer(&*keeper, None, &tool, args)).await
    }
}

/// Serves on standard input and output, until the input ends.
pub fn serve_stdio(keeper: impl Keeper + Send + 'static) -> std::io::Result<()> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let service = Mcp(Alone(Arc::new(keeper.into())))
            .serve(rmcp::transport::stdio())
            .await
            .map_err(std::io::Error::other)?;
        service.waiting().await.map(drop).map_err(std::io::Error::other)
    })
}
