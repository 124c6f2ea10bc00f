//! Several plans: starting one, the list of them, and going from one to another.

use crate::dom;
use crate::page::Page;
use crate::preferences::By;
use crate::rows::Rows;
use crate::storage::{Attempt, Shelved, Storage};
use gloo::events::EventListener;
use gloo::utils::{document, window};
use leeway_plan::{file, invariants};
use leeway_tools::Studio;
use leeway_tools::view::ToView;
use serde_json::json;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement, HtmlInputElement};

const FIRST_KEY: &str = "current";
const SHARED: &str =
    "This browser stores nothing, and the shared plan must not be replaced. Use another tab.";
const TEMPLATES: [(&str, &str); 5] = [
    ("blank", "My home"),
    ("shell", "Outer walls"),
    ("flat", "Sample flat"),
    ("bungalow", "Bungalow"),
    ("hall", "Hall"),
];

#[derive(Clone)]
enum Wish {
    List,
    Start(usize),
    Open(String),
    Rename(String, HtmlInputElement),
    Duplicate(String),
    Delete(String),
    Restore(String),
    Erase(String),
}

/// A tab that is reloaded keeps its own plan, and a new one takes the last that was opened.
pub fn last_key() -> String {
    By::Tab.recall("plan").or_else(|| By::Browser.recall("plan")).unwrap_or(FIRST_KEY.to_owned())
}

pub fn keep_to(key: &str) {
    By::Tab.remember("plan", key);
    By::Browser.remember("plan", key);
}

/// From a server's plan, to the browser's own that was open before it.
pub async fn return_to_own(page: &'static Page) {
    let _ = grant(page, Wish::Open(last_key())).await;
}

async fn open(page: &'static Page, storage: &mut Storage, key: &str) -> Attempt<()> {
    let (document, journal) = storage
        .turn_to(key)
        .await?
        .map_or_else(|| (Studio::sample(), Vec::new()), |stored| (stored.document, stored.journal));
    keep_to(key);
    crate::live::leave(page);
    page.studio.borrow_mut().switch(document, journal.iter().map(String::as_str), dom::today());
    page.offer.take();
    page.renderer.borrow().send(&ToView::Switched);
    page.refresh();
    Ok(())
}

/// `name`, or with the first number that makes it unlike the others.
fn unlike(shelf: &[Shelved], name: &str) -> String {
    let names = (1..).map(|number| if number == 1 { name.to_owned() } else { format!("{name} {number}") });
    names.take(shelf.len() + 1).find(|name| shelf.iter().all(|plan| plan.name != *name)).unwrap_or_default()
}

async fn start(page: &'static Page, storage: &mut Storage, (template, name): (&str, &str)) -> Attempt<()> {
    let key = storage.shelve(&unlike(&storage.shelf().await?, name), &Studio::template(template)).await?;
    open(page, storage, &key).await
}

/// Opens a plan from elsewhere beside the person's own, and gives its key. If `earlier` is open and as it came, it goes.
pub async fn open_new(
    page: &'static Page,
    name: &str,
    document: &file::Document,
    earlier: Option<String>,
) -> Attempt<Option<String>> {
    let (storage, rev) = (&mut *page.storage.lock().await, page.studio.borrow().rev());
    dom::element("welcome").set_hidden(true);
    if storage.is_live() && !storage.is_available() {
        return Err(SHARED.into());
    }
    if !storage.is_available() || !storage.holds(rev) {
        // With nowhere to keep this plan, the new one takes its place, which asks first.
        page.act(
            "open_plan",
            json!({"name": name, "text": file::write(&document.plan, document.rev, document.last_id)}),
        );
        return Ok(None);
    }
    let earlier = earlier.filter(|key| *key == storage.key && rev == document.rev);
    let mut shelf = storage.shelf().await?;
    shelf.retain(|plan| Some(&plan.key) != earlier.as_ref());
    let key = storage.shelve(&unlike(&shelf, name), document).await?;
    open(page, storage, &key).await?;
    if let Some(earlier) = earlier {
        storage.erase(&earlier).await?;
    }
    list(page, &storage.shelf().await?, &key);
    Ok(Some(key))
}

async fn grant(page: &'static Page, wish: Wish) -> Attempt<()> {
    let storage = &mut *page.storage.lock().await;
    let leaves = matches!(&wish, Wish::Start(_) | Wish::Open(_))
        || matches!(&wish, Wish::Delete(key) if *key == storage.key);
    match wish {
        // With nowhere to keep this plan, a new one takes its place, which asks first.
        Wish::Start(_) if storage.is_live() && !storage.is_available() => return Err(SHARED.into()),
        Wish::Start(index) if !storage.is_available() || !storage.holds(page.studio.borrow().rev()) => {
            page.act("apply_template", json!({"name": TEMPLATES[index].0}));
            return Ok(());
        }
        _ if leaves && !storage.holds(page.studio.borrow().rev()) => {
            return Err(
                "This plan has changes that could not be stored. Download it, then reload the page.".into()
            );
        }
        Wish::List => {}
        Wish::Start(index) => start(page, storage, TEMPLATES[index]).await?,
        Wish::Open(key) => {
            open(page, storage, &key).await.map(|()| dom::typed::<HtmlDialogElement>("plans").close())?
        }
        Wish::Rename(key, field) => {
            let name = field.value();
            invariants::check_name(&name).inspect_err(|_| field.set_value(&field.default_value()))?;
            storage.rename(&key, name.trim()).await?;
        }
        Wish::Duplicate(key) => {
            let document = if key == storage.key {
                file::read(&page.studio.borrow().to_file())?
            } else {
                storage.read(&key).await?
            };
            let shelf = storage.shelf().await?;
            let name = shelf.iter().find(|plan| plan.key == key).map_or("", |plan| &plan.name);
            storage.shelve(&unlike(&shelf, &format!("{name} copy")), &document).await?;
        }
        Wish::Delete(key) => {
            storage.set_deleted(&key, true).await?;
            match storage.shelf().await?.into_iter().find(|plan| !plan.is_deleted) {
                Some(other) if leaves => open(page, storage, &other.key).await?,
                None => start(page, storage, TEMPLATES[0]).await?,
                Some(_) => {}
            }
        }
        Wish::Restore(key) => storage.set_deleted(&key, false).await?,
        Wish::Erase(key) => storage.erase(&key).await?,
    }
    list(page, &storage.shelf().await?, &storage.key);
    Ok(())
}

fn wish(page: &'static Page, wish: Wish) {
    wasm_bindgen_futures::spawn_local(async move {
        let is_asked_for = !matches!(wish, Wish::List);
        let fault = grant(page, wish).await.err().map_or_default(|error| error.to_string());
        dom::set_text("plans-result", &fault);
        if is_asked_for && !fault.is_empty() {
            dom::notify(&fault);
        }
    });
}

/// Says which plan a row's field and buttons belong to. What is being typed in the field stays.
fn label(row: &Element, name: &str, is_open: bool) {
    let field: HtmlInputElement =
        row.first_element_child().expect("a row starts with its field").unchecked_into();
    if field.default_value() != name && field.matches(":focus") != Ok(true) {
        field.set_value(name);
    }
    field.set_default_value(name);
    for control in std::iter::successors(row.first_element_child(), Element::next_element_sibling) {
        let words = control.text_content().filter(|words| !words.is_empty()).unwrap_or("Name of".to_owned());
        dom::set(&control, "aria-label", &format!("{words} {name}"));
    }
    dom::set(row, "aria-current", &is_open.to_string());
    if is_open {
        document().set_title(&format!("{name} · Leeway"));
    }
}

fn build(page: &'static Page, row: &Element, plan: &Shelved) -> Vec<EventListener> {
    let (field, key): (HtmlInputElement, _) = (dom::add(row, "input", ""), || plan.key.clone());
    let (own, typed) = (key(), field.clone());
    let renaming =
        EventListener::new(&field, "change", move |_| wish(page, Wish::Rename(own.clone(), typed.clone())));
    let wishes = match plan.is_deleted {
        false => vec![
            ("Open", Wish::Open(key())),
            ("Duplicate", Wish::Duplicate(key())),
            ("Delete", Wish::Delete(key())),
        ],
        true => vec![("Restore", Wish::Restore(key())), ("Erase", Wish::Erase(key()))],
    };
    let button = |(words, wanted): (&'static str, Wish)| {
        let field = field.clone();
        let act = move || {
            let question = format!("Erase {} for good? This cannot be undone.", field.value());
            if words != "Erase" || window().confirm_with_message(&question) == Ok(true) {
                wish(page, wanted.clone());
            }
        };
        dom::button(row, words, act).1
    };
    wishes.into_iter().map(button).chain([renaming]).collect()
}

fn list(page: &'static Page, shelf: &[Shelved], open: &str) {
    let mut lists = ["plan-list", "deleted-list"].map(Rows::of);
    for plan in shelf {
        let row = lists[usize::from(plan.is_deleted)].add(&plan.key, &|row| build(page, row, plan));
        label(&row, &plan.name, plan.key == open);
    }
}

pub fn connect(page: &'static Page) {
    let welcomed = || {
        By::Browser.remember("welcomed", "yes");
        dom::element("welcome").set_hidden(true);
    };
    let is_first = page.studio.borrow().rev() == 0 && last_key() == FIRST_KEY;
    dom::element("welcome").set_hidden(!is_first || By::Browser.recall("welcomed").is_some());
    dom::on_click("welcome-no", welcomed);
    let buttons = TEMPLATES.iter().enumerate().map(|(index, (name, _))| (index, format!("new-{name}")));
    for (index, button) in buttons.chain([(0, "welcome-start".to_owned())]) {
        dom::on_click(&button, move || {
            welcomed();
            wish(page, Wish::Start(index));
            // The first thing to press is a key of the canvas's.
            gloo::timers::callback::Timeout::new(0, || drop(dom::element("view").focus())).forget();
        });
    }
    dom::on_click("plans-button", move || {
        wish(page, Wish::List);
        let _ = dom::typed::<HtmlDialogElement>("plans").show_modal();
    });
    wish(page, Wish::List);
}
