//! Every edit as a form of real elements, for a keyboard, a screen reader, or a page with no renderer.

use crate::page::Page;
use crate::{dom, preferences};
use gloo::events::EventListener;
use gloo::utils::document;
use leeway_plan::order::map_of;
use leeway_plan::{Id, Units, words};
use leeway_tools::actions::actions;
use leeway_tools::forms::{self, Form, Input};
use leeway_tools::{Caller, Studio, Tool, schema_form, table};
use serde_json::{Value, json};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlDialogElement, HtmlElement, HtmlInputElement, HtmlSelectElement};

#[derive(Clone)]
enum Sheet {
    /// Sends the fields that were changed.
    Change(Form),
    /// Sends all that have a value.
    Add(Form),
    Raw(&'static Tool),
}

#[derive(Default)]
pub struct EditDialog {
    sheet: Option<Sheet>,
    /// What it was filled in from.
    of: Option<(u64, Vec<Id>, Id, Units)>,
    /// Something has been typed, which a change to the plan must not sweep away.
    is_dirty: bool,
    /// It lists the searches, and not the edits.
    is_for_searches: bool,
    options: Vec<EventListener>,
    buttons: Vec<EventListener>,
}

fn dialog() -> HtmlDialogElement {
    dom::typed("edit")
}

/// Each with its key and its words in the list.
fn sheets(studio: &Studio, is_for_searches: bool) -> Vec<(String, String, Sheet)> {
    let (home, units, level) = (studio.home(), preferences::units(), studio.view.level(studio.home()));
    let one = studio.selection().first().copied().filter(|_| studio.selection().len() == 1);
    if is_for_searches {
        let sheet = |form: Form| (form.title.clone(), form.title.clone(), Sheet::Add(form));
        return forms::searching(home, level, one, units).into_iter().map(sheet).collect();
    }
    let selected = one.and_then(|id| {
        Some((
            "selection".to_owned(),
            format!("Change {}", home.name(id)?),
            Sheet::Change(forms::properties(home, id, units)?),
        ))
    });
    let adding = forms::adding(home, level, one, units)
        .into_iter()
        .map(|form| (format!("Add {}", form.title.to_lowercase()), Sheet::Add(form)));
    let settings = forms::aid(home, units)
        .into_iter()
        .chain(forms::level(home, level, units))
        .map(|form| (format!("Change {}", form.title.to_lowercase()), Sheet::Change(form)));
    let raw =
        table::for_forms().map(|tool| (format!("Tool: {}", tool.name.replace('_', " ")), Sheet::Raw(tool)));
    selected
        .into_iter()
        .chain(adding.chain(settings).chain(raw).map(|(words, sheet)| (words.clone(), words, sheet)))
        .collect()
}

fn choices(list: &Element, options: impl IntoIterator<Item = (String, String)>) {
    options
        .into_iter()
        .for_each(|(value, words)| dom::set(&dom::add(list, "option", &words), "value", &value));
}

fn add_field(position: usize, label: &str, input: &Input, value: &str, hint: &str) {
    let (fields, id) = (dom::element("edit-fields"), format!("edit-field-{position}"));
    dom::set(&dom::add(&fields, "label", label), "for", &id);
    let control: Element =
        dom::add(&fields, if matches!(input, Input::Choice(_)) { "select" } else { "input" }, "");
    control.set_id(&id);
    match input {
        Input::Choice(options) => {
            choices(
                &control,
                [(String::new(), "Not set".to_owned())].into_iter().chain(options.iter().cloned()),
            );
            control.unchecked_ref::<HtmlSelectElement>().set_value(value);
        }
        Input::Switch => {
            dom::set(&control, "type", "checkbox");
            control.unchecked_ref::<HtmlInputElement>().set_checked(value == "true");
        }
        _ => [("value", value), ("placeholder", hint), ("autocomplete", "off")]
            .into_iter()
            .for_each(|(name, value)| dom::set(&control, name, value)),
    }
}

fn typed(position: usize) -> String {
    let control = dom::element(&format!("edit-field-{position}"));
    match control.dyn_ref::<HtmlInputElement>() {
        Some(input) if input.type_() == "checkbox" => input.checked().to_string(),
        Some(input) => input.value(),
        None => control.unchecked_ref::<HtmlSelectElement>().value(),
    }
}

impl Sheet {
    fn fill(&self) {
        dom::emptied("edit-fields");
        match self {
            Self::Change(form) | Self::Add(form) => {
                form.fields.iter().enumerate().for_each(|(position, field)| {
                    add_field(position, field.label, &field.input, &field.value, form.unit(field))
                });
                dom::set_text("edit-note", &form.note);
            }
            Self::Raw(tool) => {
                for (position, field) in self.raw_fields().into_iter().enumerate() {
                    let input = if field.choices.is_empty() {
                        Input::Text
                    } else {
                        Input::Choice(field.choices.into_iter().map(|word| (word.clone(), word)).collect())
                    };
                    add_field(position, &words::title(&field.name), &input, "", field.hint);
                }
                dom::set_text("edit-note", tool.description);
            }
        }
    }

    fn is_a_search(&self) -> bool {
        matches!(self, Self::Add(form) if form.is_a_search)
    }

    fn raw_fields(&self) -> Vec<schema_form::Field> {
        let Self::Raw(tool) = self else { return Vec::new() };
        schema_form::fields(&json!({"inputSchema": tool.own_arguments()}))
    }

    /// A refusal is the field at fault and why.
    fn call(&self) -> Result<(&'static str, Value), (usize, String)> {
        match self {
            Self::Change(form) | Self::Add(form) => {
                let texts: Vec<String> = (0..form.fields.len()).map(typed).collect();
                let is_sent = |(position, text): &(usize, &str)| {
                    matches!(self, Self::Add(_)) || form.fields[*position].value != *text
                };
                Ok((form.tool, form.arguments(texts.iter().map(String::as_str).enumerate().filter(is_sent))?))
            }
            Self::Raw(tool) => {
                let texts = map_of(
                    self.raw_fields()
                        .into_iter()
                        .enumerate()
                        .map(|(position, field)| (field.name, typed(position))),
                );
                Ok((tool.name, schema_form::arguments(&tool.descriptor(), &texts)))
            }
        }
    }
}

fn send(page: &'static Page, tool: &'static str, args: Value) {
    wasm_bindgen_futures::spawn_local(async move {
        let result = page.call(Caller::Person, tool, args, None).await;
        let said = ["summary", "message", "next_step"]
            .map(|field| result[field].as_str().unwrap_or_default())
            .join(" ");
        if let Some(options) = result["options"].as_array().filter(|options| !options.is_empty()) {
            page.edit_dialog.borrow_mut().options =
                crate::repairs::list(page, options, result["currency"].as_str().unwrap_or_default());
            return dom::set_text(
                "edit-result",
                &format!("Found {}.", words::count(options.len(), "option")),
            );
        }
        if !dialog().open() && result["ok"] == false && result["code"] != "DECLINED" {
            dom::notify(said.trim());
        }
        if result["ok"] == true {
            page.edit_dialog.borrow_mut().forget();
            page.follow_up(tool, &result).await;
        }
        dom::say("edit-result", said.trim());
    });
}

impl EditDialog {
    fn forget(&mut self) {
        (self.of, self.is_dirty) = (None, false);
    }

    pub fn show(&mut self, page: &'static Page) {
        // What a search found is drawn on the plan, which the dialog would hide.
        if self.is_for_searches
            && dialog().open()
            && page
                .studio
                .borrow()
                .requests
                .waiting()
                .iter()
                .any(|request| request.caller() == Caller::Person)
        {
            dialog().close();
        }
        if !dialog().open() || self.is_dirty {
            return;
        }
        let studio = page.studio.borrow();
        let state = Some((
            studio.edition(),
            studio.selection().to_vec(),
            studio.view.level(studio.home()),
            preferences::units(),
        ));
        if std::mem::replace(&mut self.of, state.clone()) == state {
            return;
        }
        let focus = document()
            .active_element()
            .filter(|focus| dialog().contains(Some(focus)))
            .map(|focus| focus.id());
        let (list, sheets) =
            (dom::typed::<HtmlSelectElement>("edit-what"), sheets(&studio, self.is_for_searches));
        let chosen = sheets.iter().position(|(key, ..)| *key == list.value()).unwrap_or(0);
        choices(
            &dom::emptied("edit-what"),
            sheets.iter().map(|(key, words, _)| (key.clone(), words.clone())),
        );
        list.set_selected_index(chosen as i32);
        self.sheet = sheets.into_iter().nth(chosen).map(|(.., sheet)| sheet);
        self.sheet.iter().for_each(Sheet::fill);
        dom::emptied("edit-options");
        dom::set_text(
            "edit-apply",
            if self.sheet.as_ref().is_some_and(Sheet::is_a_search) { "Search" } else { "Apply" },
        );
        let row = dom::emptied("edit-actions");
        let offered = actions(studio.home(), studio.selection(), None)
            .into_iter()
            .filter(|_| chosen == 0 && !self.is_for_searches);
        self.buttons = offered
            .map(|action| {
                dom::button(&row, &action.label, move || send(page, action.tool, action.args.clone())).1
            })
            .collect();
        if let Some(id) = focus {
            let same = document().get_element_by_id(&id).map(JsCast::unchecked_into::<HtmlElement>);
            let _ = same.unwrap_or(list.into()).focus();
        }
    }
}

pub fn open(page: &'static Page, is_for_searches: bool) {
    page.edit_dialog.borrow_mut().is_for_searches = is_for_searches;
    page.edit_dialog.borrow_mut().forget();
    dom::emptied("edit-what");
    dom::emptied("edit-result");
    dom::show_sheet("edit");
    page.refresh();
    let _ = dom::element("edit-what").focus();
}

pub fn connect(page: &'static Page) {
    dom::on_click("edit-button", move || open(page, false));
    dom::on_click("search-button", move || open(page, true));
    dom::on_click("edit-close", || dialog().close());
    dom::on(&dom::element("edit-fields"), "input", move |_: &Event| {
        page.edit_dialog.borrow_mut().is_dirty = true
    });
    dom::on(&dom::element("edit-what"), "change", move |_: &Event| {
        page.edit_dialog.borrow_mut().forget();
        page.refresh();
    });
    dom::on(&dom::element("edit-form"), "submit", move |event: &Event| {
        event.prevent_default();
        let _ = dialog()
            .query_selector("[aria-invalid]")
            .ok()
            .flatten()
            .map(|field| field.remove_attribute("aria-invalid"));
        let call = page.edit_dialog.borrow().sheet.as_ref().map(Sheet::call);
        match call {
            Some(Ok((tool, args))) => send(page, tool, args),
            Some(Err((position, why))) => {
                let field = dom::element(&format!("edit-field-{position}"));
                dom::set(&field, "aria-invalid", "true");
                let _ = field.focus();
                dom::set_text("edit-result", &why);
            }
            None => {}
        }
    });
}
