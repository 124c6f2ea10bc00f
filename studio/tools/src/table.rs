//! Every tool. The page, the command line and the reference in the docs all read this list.

use crate::Tool;
use crate::tools::{
    arranging, batch, checking, explaining, history, items, laying_out, levels, marking, measuring, openings,
    pointing, profile, reading, record, repairing, riding, rooms, rulebook, selection, sharing, shop, source,
    templates, tracing, trash, walls,
};
use leeway_plan::{Code, Refusal, words};
use std::sync::LazyLock;

#[cfg(not(all(feature = "staged", target_arch = "wasm32")))]
static TOOLS: LazyLock<Vec<Tool>> = LazyLock::new(whole);
#[cfg(all(feature = "staged", target_arch = "wasm32"))]
static TOOLS: LazyLock<Vec<Tool>> = LazyLock::new(crate::staged::listed);

/// Gives every tool its handler.
#[cfg(all(feature = "staged", target_arch = "wasm32"))]
pub fn complete() {
    crate::staged::equip(&TOOLS, whole());
}

fn whole() -> Vec<Tool> {
    vec![
        reading::get_plan(),
        checking::check_plan(),
        checking::compare_standards(),
        checking::get_standards(),
        checking::fix_violation(),
        profile::set_aid(),
        profile::set_pack(),
        measuring::measure_room(),
        measuring::measure_route(),
        reading::check_proposal(),
        walls::add_wall(),
        walls::edit_wall(),
        walls::extend_selected_wall(),
        walls::split_wall(),
        walls::join_walls(),
        rooms::add_room(),
        rooms::edit_room(),
        levels::add_level(),
        levels::edit_level(),
        openings::add_opening(),
        openings::edit_opening(),
        items::get_item_kinds(),
        items::add_item(),
        items::edit_item(),
        items::define_item_kind(),
        selection::edit_selection(),
        arranging::arrange(),
        arranging::stretch_plan(),
        arranging::paste(),
        batch::apply_batch(),
        repairing::suggest_repairs(),
        repairing::preview_repair(),
        profile::set_price(),
        profile::set_client(),
        laying_out::furnish_room(),
        laying_out::generate_layout(),
        laying_out::optimise_layout(),
        rulebook::get_rulebook(),
        rulebook::propose_rule(),
        rulebook::add_rule(),
        rulebook::edit_rule(),
        rulebook::set_lock(),
        explaining::explain_placement(),
        record::get_history(),
        record::diff(),
        record::create_checkpoint(),
        record::restore_checkpoint(),
        history::undo(),
        history::redo(),
        trash::soft_delete(),
        trash::restore_trash(),
        trash::empty_trash(),
        templates::clear_design(),
        templates::apply_template(),
        templates::open_plan(),
        tracing::set_underlay(),
        tracing::get_tracing_image(),
        tracing::calibrate_underlay(),
        source::check_against_source(),
        marking::highlight(),
        marking::leave_note(),
        pointing::set_view(),
        pointing::get_view(),
        riding::show_route(),
        riding::hide_route(),
        pointing::select(),
        pointing::get_selection(),
        sharing::get_schedule(),
        sharing::export_plan(),
        shop::get_supplier_catalog(),
        shop::place_supplier_product(),
        shop::get_basket(),
        shop::checkout(),
    ]
}

pub fn all() -> &'static [Tool] {
    &TOOLS
}

/// Those that the person can fill in by hand: every edit but the ones that take a file or the clipboard.
pub fn for_forms() -> impl Iterator<Item = &'static Tool> {
    TOOLS.iter().filter(|tool| {
        (tool.is_edit() || tool.name == "create_checkpoint")
            && !["open_plan", "set_underlay", "paste", "preview_repair"].contains(&tool.name)
    })
}

/// The tools that an agent can ever be offered.
pub fn for_agents() -> impl Iterator<Item = &'static Tool> {
    TOOLS.iter().filter(|tool| tool.offered != crate::tool::Offered::ToThePerson)
}

pub fn find(name: &str) -> Result<&'static Tool, Refusal> {
    TOOLS.iter().find(|tool| tool.name == name).ok_or_else(|| {
        let names = || for_agents().map(|tool| tool.name);
        let next_step =
            format!("{}The tools are: {}.", words::did_you_mean(name, names()), words::listed(names(), 100));
        Refusal::new(Code::NotFound, format!("There is no tool {}.", words::quoted(name)), next_step)
    })
}
