//! The table as the page has it: every tool is listed from the start, and most handlers come with a second download.

use crate::Tool;
use crate::tools::{
    batch, history, items, measuring, openings, pointing, reading, rooms, templates, trash, walls,
};

/// Enough to read a plan and draw one. The sample flat is made with these.
fn first() -> Vec<Tool> {
    vec![
        reading::get_plan(),
        reading::check_proposal(),
        measuring::measure_room(),
        walls::add_wall(),
        walls::edit_wall(),
        rooms::add_room(),
        rooms::edit_room(),
        openings::add_opening(),
        openings::edit_opening(),
        items::add_item(),
        items::edit_item(),
        batch::apply_batch(),
        history::undo(),
        history::redo(),
        trash::soft_delete(),
        templates::apply_template(),
        pointing::select(),
    ]
}

pub fn listed() -> Vec<Tool> {
    let entries = crate::tool::COPY.as_object().into_iter().flatten();
    let unequipped = |(name, entry): (&'static String, &'static serde_json::Value)| {
        let mut tool: Tool =
            leeway_plan::json::read(&entry["traits"].to_string()).expect("the copy is well formed");
        (tool.name, tool.description) = (name, entry["description"].as_str().unwrap_or_default());
        tool
    };
    let tools: Vec<Tool> = entries.map(unequipped).collect();
    equip(&tools, first());
    tools
}

pub fn equip(tools: &[Tool], whole: Vec<Tool>) {
    for Tool { name, handler, .. } in whole {
        if let Some((tool, handler)) = tools.iter().find(|tool| tool.name == name).zip(handler.into_inner()) {
            let _ = tool.handler.set(handler);
        }
    }
}
