//! The plan as a list that a keyboard and a screen reader can use, and the region that announces changes.

use crate::page::Page;
use crate::{dom, preferences};
use gloo::utils::document;
use leeway_plan::{Class, Entity, Id, Units, words};
use leeway_rules::Report;
use leeway_tools::Studio;
use serde_json::json;
use std::collections::HashMap;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent, ScrollIntoViewOptions, ScrollLogicalPosition};

#[derive(Default)]
pub struct Outline {
    /// Each row with the name and the figure that it shows.
    rows: HashMap<Id, (HtmlElement, String, String)>,
    edition: Option<(u64, Units)>,
    selection: Vec<Id>,
    report: Option<Report>,
    /// The one row that Tab stops at.
    tab_stop: Option<HtmlElement>,
}

fn figure(entity: &Entity, units: Units) -> String {
    match entity {
        Entity::Wall(wall) => units.figure(wall.length()),
        Entity::Opening(opening) => units.figure(opening.clear_width().into()),
        _ => String::new(),
    }
}

/// What is selected, how large it is, and what fails about it.
fn selected(studio: &Studio) -> String {
    let (home, selection) = (studio.home(), studio.selection());
    let size = match (selection, selection.first().and_then(|id| home.plan().entity(*id))) {
        ([], _) => return "Nothing selected.".to_owned(),
        ([_], Some(Entity::Wall(wall))) => format!(" It is {:.0} mm long.", wall.length()),
        ([_], Some(Entity::Opening(opening))) => format!(" It is {} mm clear.", opening.clear_width()),
        ([_], Some(Entity::Item(item))) => format!(" It is {} × {} mm.", item.width, item.depth),
        ([id], _) => home.room(*id).map_or_default(|room| format!(" It has {:.2} m².", room.area_m2())),
        _ => String::new(),
    };
    let fault = studio
        .report()
        .findings
        .iter()
        .find(|finding| finding.entities.iter().any(|id| selection.contains(id)));
    let names = words::listed(selection.iter().filter_map(|id| home.name(*id)), 3);
    format!("Selected {names}.{size}{}", fault.map_or_default(|finding| format!(" {}", finding.message)))
}

impl Outline {
    pub fn show(&mut self, studio: &Studio) {
        let (mut news, is_changed) =
            (Vec::new(), self.edition.replace((studio.edition(), preferences::units())) != self.edition);
        if is_changed {
            self.show_entities(studio);
            let report = studio.report();
            let introduced =
                self.report.replace(report.clone()).map_or_default(|before| report.beyond(&before));
            news.extend(introduced.first().map(|first| {
                format!("{}: {}", words::count(introduced.len(), "new finding"), first.message)
            }));
        }
        if self.selection != studio.selection() {
            self.show_selection(studio.selection());
            news.insert(0, selected(studio));
        }
        if is_changed || !news.is_empty() {
            dom::say("status", &news.join(" "));
        }
    }

    fn show_entities(&mut self, studio: &Studio) {
        let (home, units) = (studio.home(), preferences::units());
        let stored = |class| {
            home.plan()
                .of_class(class)
                .map(|(id, entity)| (id, entity.name(), figure(entity, units)))
                .collect()
        };
        let rooms =
            home.rooms().map(|room| (room.id, room.name.as_str(), units.area(room.area_m2()))).collect();
        let groups: [(&str, Vec<_>); 7] = [
            ("outline-levels", if home.floors().count() > 1 { stored(Class::Level) } else { Vec::new() }),
            ("outline-rooms", rooms),
            ("outline-walls", stored(Class::Wall)),
            ("outline-openings", stored(Class::Opening)),
            ("outline-items", stored(Class::Item)),
            ("outline-notes", stored(Class::Note)),
            ("outline-pictures", stored(Class::Underlay)),
        ];
        let mut old = std::mem::take(&mut self.rows);
        for (group, entries) in groups {
            let group = dom::element(group);
            group.set_hidden(entries.is_empty());
            // Backwards, so that a new row can go before the one that follows it and no other row moves.
            let mut next: Option<HtmlElement> = None;
            for (id, name, figure) in entries.into_iter().rev() {
                let (row, old_name, old_figure) = old.remove(&id).unwrap_or_else(|| {
                    let row: HtmlElement = dom::create("div");
                    for (attribute, value) in [
                        ("role", "treeitem"),
                        ("aria-selected", "false"),
                        ("tabindex", "-1"),
                        ("data-id", &id.to_string()),
                    ] {
                        dom::set(&row, attribute, value);
                    }
                    let _ = group.insert_before(&row, next.as_ref().map(|next| next.as_ref()));
                    (row, String::new(), String::new())
                });
                if (name, &figure) != (&old_name, &old_figure) {
                    row.set_text_content(Some(name));
                    dom::set(&row, "aria-label", name);
                    dom::set(&row, "data-figure", &figure);
                }
                next = Some(row.clone());
                self.rows.insert(id, (row, name.to_owned(), figure));
            }
        }
        old.values().for_each(|(row, ..)| row.remove());
        if !self.tab_stop.as_ref().is_some_and(|row| row.is_connected()) {
            self.stop_at(rows().item(0).map(JsCast::unchecked_into));
        }
    }

    fn show_selection(&mut self, selection: &[Id]) {
        let old = std::mem::replace(&mut self.selection, selection.to_vec());
        for (id, row) in old.iter().chain(selection).filter_map(|id| Some((id, &self.rows.get(id)?.0))) {
            dom::set(row, "aria-selected", &selection.contains(id).to_string());
        }
        if let Some((row, ..)) = selection.first().and_then(|id| self.rows.get(id)) {
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            row.scroll_into_view_with_scroll_into_view_options(&options);
            self.stop_at(Some(row.clone()));
        }
    }

    fn stop_at(&mut self, row: Option<HtmlElement>) {
        self.tab_stop.iter().for_each(|old| old.set_tab_index(-1));
        row.iter().for_each(|new| new.set_tab_index(0));
        self.tab_stop = row;
    }
}

fn rows() -> web_sys::NodeList {
    document().query_selector_all("[role=treeitem]").expect("the selector is valid")
}

fn row_of(event: &Event) -> Option<(Element, String)> {
    let row: Element = event.target()?.dyn_into().ok()?;
    row.get_attribute("data-id").map(|id| (row, id))
}

/// With `adding`, the row joins the selection or leaves it.
fn select(page: &'static Page, id: &str, adding: bool) {
    let mut chosen: Vec<String> =
        page.studio.borrow().selection().iter().filter(|_| adding).map(Id::to_string).collect();
    match chosen.iter().position(|old| old == id) {
        Some(position) => drop(chosen.remove(position)),
        None => chosen.push(id.to_owned()),
    }
    page.act("select", json!({"entities": chosen}));
}

pub fn connect(page: &'static Page) {
    let tree = dom::element("outline");
    dom::on(&tree, "click", move |event: &web_sys::MouseEvent| {
        if let Some((_, id)) = row_of(event) {
            select(page, &id, event.shift_key() || event.ctrl_key() || event.meta_key());
        }
    });
    dom::on(&tree, "keydown", move |event: &KeyboardEvent| {
        let Some((row, id)) = row_of(event) else { return };
        let go = |to: fn(u32, u32) -> u32| {
            let rows = rows();
            let here =
                (0..rows.length()).find(|index| row.is_same_node(rows.item(*index).as_ref())).unwrap_or(0);
            let target: Option<HtmlElement> =
                rows.item(to(here, rows.length() - 1)).map(JsCast::unchecked_into);
            let _ = target.as_ref().map(HtmlElement::focus);
            page.outline.borrow_mut().stop_at(target);
        };
        match event.key().as_str() {
            "Enter" | " " => select(page, &id, event.shift_key() || event.ctrl_key()),
            "Delete" | "Backspace" => {
                go(|here, last| if here == last { here.saturating_sub(1) } else { here + 1 });
                page.act("soft_delete", json!({"entities": [id]}));
            }
            "ArrowDown" => go(|here, last| last.min(here + 1)),
            "ArrowUp" => go(|here, _| here.saturating_sub(1)),
            "Home" => go(|_, _| 0),
            "End" => go(|_, last| last),
            _ => return,
        }
        event.prevent_default();
    });
}
