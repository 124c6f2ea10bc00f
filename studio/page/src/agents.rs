//! Keeps the tools that WebMCP lists in step with the studio.

use crate::dom;
use crate::page::Page;
use leeway_tools::{Caller, Tool, table};
use shared_protocol::web::{ModelContext, Registration, within};
use std::collections::BTreeMap;

/// How often the tool set may change in a runtime that gives up on a page after ten changes.
const CAREFUL_CHANGES: u32 = 8;

#[derive(Default)]
pub struct Registered {
    context: Option<ModelContext>,
    tools: BTreeMap<&'static str, Registration>,
    selection_changes: u32,
}

pub async fn register_all(page: &'static Page) {
    page.agents.borrow_mut().context = ModelContext::find();
    follow_state(page);
    let outcomes: Vec<_> = page.agents.borrow().tools.values().map(Registration::accepted).collect();
    let accepted =
        within(1000, futures::future::join_all(outcomes)).await.is_none_or(|all| all.contains(&true));
    dom::set_text("agent-state", if accepted { "Agents can connect" } else { "No WebMCP in this browser" });
    dom::set(&dom::element("agent-state"), "data-live", &accepted.to_string());
}

/// Registers and withdraws only the difference.
pub fn follow_state(page: &'static Page) {
    let mut registered = page.agents.borrow_mut();
    let Some(context) = registered.context.clone() else { return };
    let listed: Vec<&Tool> = page.studio.borrow().listed().collect();
    for tool in table::for_agents() {
        let is_listed = listed.iter().any(|listed| listed.name == tool.name);
        let wanted = is_listed
            || (!context.has_events()
                && (!tool.follows_selection() || registered.selection_changes >= CAREFUL_CHANGES));
        if wanted == registered.tools.contains_key(tool.name) {
            continue;
        }
        registered.selection_changes += u32::from(tool.follows_selection());
        let execute = move |args, signal| page.call(Caller::Agent, tool.name, args, signal);
        match wanted.then(|| context.register(&tool.descriptor(), None, execute).ok()).flatten() {
            Some(registration) => registered.tools.insert(tool.name, registration),
            None => registered.tools.remove(tool.name),
        };
    }
}
