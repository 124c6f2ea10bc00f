//! The page's own elements. Text is set as text.

use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use std::cell::RefCell;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    Element, Event, EventTarget, HtmlDialogElement, HtmlElement, KeyboardEvent, MessageEvent, NodeList,
};

pub fn typed<T: JsCast>(id: &str) -> T {
    document()
        .get_element_by_id(id)
        .and_then(|found| found.dyn_into().ok())
        .expect("index.html has the element")
}

pub fn element(id: &str) -> HtmlElement {
    typed(id)
}

pub fn all(selector: &str) -> impl Iterator<Item = Element> + use<> {
    let each = |found: NodeList| (0..found.length()).filter_map(move |index| found.item(index));
    document().query_selector_all(selector).into_iter().flat_map(each).map(JsCast::unchecked_into)
}

pub fn create<T: JsCast>(tag: &str) -> T {
    document().create_element(tag).expect("the tag name is valid").unchecked_into()
}

pub fn set_text(id: &str, text: &str) {
    let element = element(id);
    // Writing the same text again would make a screen reader say it again.
    if element.text_content().as_deref() != Some(text) {
        element.set_text_content(Some(text));
    }
}

pub fn set(element: &Element, attribute: &str, value: &str) {
    element.set_attribute(attribute, value).expect("the attribute name is valid");
}

/// A new last child, with its text.
pub fn add<T: JsCast>(parent: &Element, tag: &str, text: &str) -> T {
    let child: Element = create(tag);
    child.set_text_content(Some(text));
    let _ = parent.append_child(&child);
    child.unchecked_into()
}

/// A button that acts for as long as the listener is kept.
pub fn button(parent: &Element, text: &str, act: impl Fn() + 'static) -> (Element, EventListener) {
    let button: Element = add(parent, "button", text);
    set(&button, "type", "button");
    button.set_class_name("framed");
    let listener = EventListener::new(&button, "click", move |_| act());
    (button, listener)
}

/// An element with its children taken away.
pub fn emptied(id: &str) -> HtmlElement {
    let element = element(id);
    element.set_text_content(None);
    element
}

/// One of Leeway's sentences, in the person's units.
pub fn say(id: &str, sentence: &str) {
    set_text(id, &crate::preferences::units().reword(sentence));
}

/// Of an input or a select.
pub fn value(id: &str) -> String {
    js_sys::Reflect::get(&element(id), &"value".into())
        .ok()
        .and_then(|value| value.as_string())
        .unwrap_or_default()
}

/// The page's address, without what follows `#`.
pub fn address() -> String {
    window().location().href().unwrap_or_default().split('#').next().unwrap_or_default().to_owned()
}

/// What follows the address, with its `#`.
pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

pub fn forget_fragment() {
    let _ = window()
        .history()
        .map(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&address())));
}

pub fn set_disabled(id: &str, disabled: bool) {
    let _ = element(id).toggle_attribute_with_force("disabled", disabled);
}

/// Listens for as long as the page lives.
pub fn on<E: JsCast>(target: &EventTarget, event: &'static str, handle: impl Fn(&E) + 'static) {
    listen(target, event, Box::new(move |event| handle(event.unchecked_ref())));
}

fn listen(target: &EventTarget, event: &'static str, handle: Box<dyn Fn(&Event)>) {
    EventListener::new_with_options(target, event, EventListenerOptions::enable_prevent_default(), handle)
        .forget();
}

/// What a worker or a socket sends while the listeners are kept, and `None` at its `last` event.
pub fn messages(
    from: &EventTarget,
    last: &'static str,
) -> (UnboundedReceiver<Option<JsValue>>, [EventListener; 2]) {
    let (sender, heard) = unbounded();
    let listen = |event| {
        let sender = sender.clone();
        EventListener::new(from, event, move |event| {
            drop(sender.unbounded_send(event.dyn_ref::<MessageEvent>().map(MessageEvent::data)));
        })
    };
    (heard, ["message", last].map(listen))
}

pub fn on_click(id: &str, handle: impl Fn() + 'static) {
    on(&element(id), "click", move |_: &Event| handle());
}

/// Milliseconds since the page began to load.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

/// Milliseconds since 1970.
pub fn today() -> f64 {
    js_sys::Date::now()
}

/// Sorts by time, and is unlike any other tab's.
pub fn fresh_tag() -> String {
    format!("{:013}{:06}", today() as u64, (js_sys::Math::random() * 1e6) as u32)
}

pub fn mark(name: &str) {
    let _ = window().performance().map(|performance| performance.mark(name));
}

/// Tells the person something for a while.
pub fn notify(text: &str) {
    thread_local!(static FADE: RefCell<Option<Timeout>> = RefCell::default());
    say("notice", text);
    FADE.set(Some(Timeout::new(4000 + 40 * text.len() as u32, || set_text("notice", ""))));
}

/// The dialogs that lie over the plan's corner and leave it usable. One shows at a time.
const SHEETS: [&str; 4] = ["assistant", "edit", "import", "export"];

pub fn show_sheet(id: &str) {
    SHEETS.iter().filter(|other| **other != id).for_each(|other| typed::<HtmlDialogElement>(other).close());
    typed::<HtmlDialogElement>(id).show();
}

/// Only a modal dialog closes on Escape by itself.
pub fn connect_sheets() {
    for id in SHEETS {
        on(&element(id), "keydown", move |event: &KeyboardEvent| {
            if event.key() == "Escape" {
                typed::<HtmlDialogElement>(id).close();
            }
        });
    }
}
