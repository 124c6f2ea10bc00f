//! Keeps the tools that WebMCP lists in step with the studio.

use crate::dom;
use crate::page::Page;
use leeway_plan::order::map_of;
use leeway_tools::{Caller, Variant, table};
use shared_protocol::web::{ModelContext, Registration, within};
use std::collections::BTreeMap;

/// How often the tool set may change in a runtime that gives up on a page after ten changes.
const CAREFUL_CHANGES: u32 = 8;

#[derive(Default)]
pub struct Registered {
    context: Option<ModelContext>,
    tools: BTreeMap<&'static str, (Variant, Registration)>,
    selection_changes: u32,
}

pub async fn register_all(page: &'static Page) {
    page.agents.borrow_mut().context = ModelContext::find();
    follow_state(page);
    let outcomes: Vec<_> =
        page.agents.borrow().tools.values().map(|(_, registration)| registration.accepted()).collect();
    let accepted =
        within(1000, futures::future::join_all(outcomes)).await.is_none_or(|all| all.contains(&true));
    dom::set_text("agent-state", if accepted { "Agents can connect" } else { "No WebMCP in this browser" });
    dom::set(&dom::element("agent-state"), "data-live", &accepted.to_string());
}

/// Registers and withdraws only the difference.
pub fn follow_state(page: &'static Page) {
    let mut registered = page.agents.borrow_mut();
    let Some(context) = registered.context.clone() else { return };
    let listed = map_of(page.studio.borrow().listed().map(|(tool, variant)| (tool.name, variant)));
    for tool in table::for_agents() {
        // A runtime that allows few changes gets each tool once, as it always reads, and the gate refuses by state.
        let wanted = match context.has_events() {
            true => listed.get(tool.name).cloned(),
            false => {
                let stays = !tool.follows_selection() || registered.selection_changes >= CAREFUL_CHANGES;
                (stays || page.studio.borrow().is_one_wall_selected()).then(Variant::default)
            }
        };
        if wanted.as_ref() == registered.tools.get(tool.name).map(|(variant, _)| variant) {
            continue;
        }
        registered.selection_changes += u32::from(tool.follows_selection());
        registered.tools.remove(tool.name);
        let execute = move |args, signal| page.call(Caller::Agent, tool.name, args, signal);
        let Some(variant) = wanted else { continue };
        if let Ok(registration) = context.register(&tool.descriptor_as(&variant), None, execute) {
            registered.tools.insert(tool.name, (variant, registration));
        }
    }
}
