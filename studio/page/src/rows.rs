//! Lists that keep the rows that stay, so that an update takes no typing, focus or half-made click from the person.

use crate::dom;
use gloo::events::EventListener;
use std::cell::RefCell;
use std::collections::VecDeque;
use web_sys::Element;

struct Row {
    key: String,
    element: Element,
    _listeners: Vec<EventListener>,
}

impl Drop for Row {
    fn drop(&mut self) {
        self.element.remove();
    }
}

thread_local!(static SHOWN: RefCell<Vec<(&'static str, VecDeque<Row>)>> = RefCell::default());

/// One update of a list. The rows that it has not named go when it is dropped.
pub struct Rows {
    id: &'static str,
    before: VecDeque<Row>,
    after: VecDeque<Row>,
}

impl Rows {
    pub fn of(id: &'static str) -> Self {
        let before = SHOWN.with_borrow_mut(|shown| {
            shown.iter().position(|(own, _)| *own == id).map(|place| shown.swap_remove(place).1)
        });
        Self { id, before: before.unwrap_or_default(), after: VecDeque::new() }
    }

    /// The next row. It is built only if the list has none with this key.
    pub fn add(&mut self, key: &str, build: &dyn Fn(&Element) -> Vec<EventListener>) -> Element {
        let place = self.before.iter().position(|row| row.key == key);
        let row = place.and_then(|place| self.before.drain(..=place).next_back()).unwrap_or_else(|| {
            let element: Element = dom::create("li");
            let _ =
                dom::element(self.id).insert_before(&element, self.before.front().map(|row| &*row.element));
            Row { key: key.to_owned(), _listeners: build(&element), element }
        });
        self.after.push_back(row);
        self.after[self.after.len() - 1].element.clone()
    }

    pub fn is_empty(&self) -> bool {
        self.after.is_empty()
    }
}

impl Drop for Rows {
    fn drop(&mut self) {
        SHOWN.with_borrow_mut(|shown| shown.push((self.id, std::mem::take(&mut self.after))));
    }
}
