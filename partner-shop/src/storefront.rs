//! The pages that a person sees. Only Birchline's own catalogue is ever written as HTML.

use crate::catalogue::{self, CURRENCY, LISTINGS, Listing};
use crate::studio_link::{self, Studio};
use crate::{picture, till::Till};
use gloo::events::EventListener;
use gloo::storage::{LocalStorage, Storage};
use gloo::utils::{body, document, window};
use shared_protocol::{Line, money};
use std::cell::{OnceCell, RefCell};
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlDialogElement, HtmlElement, HtmlInputElement};

const BASKET_KEY: &str = "birchline-basket-1";

pub struct Storefront {
    pub till: RefCell<Till>,
    pub studio: OnceCell<Studio>,
    /// In a frame the basket follows the studio's plan; alone, it is the visitor's own.
    pub framed: bool,
    department: RefCell<String>,
}

fn element<T: JsCast>(id: &str) -> T {
    document()
        .get_element_by_id(id)
        .and_then(|found| found.dyn_into().ok())
        .expect("index.html has the element")
}

fn set_html(id: &str, html: &str) {
    element::<Element>(id).set_inner_html(html);
}

fn set_text(id: &str, text: &str) {
    element::<Element>(id).set_text_content(Some(text));
}

#[wasm_bindgen(start)]
fn start() {
    let framed = window().parent().ok().flatten().is_some_and(|parent| parent != window());
    let (till, studio, department) = Default::default();
    let shop: &'static Storefront = Box::leak(Box::new(Storefront { till, studio, framed, department }));
    body().set_class_name(if framed { "framed" } else { "alone" });
    if !framed {
        shop.till.borrow_mut().set_basket(&LocalStorage::get::<Vec<Line>>(BASKET_KEY).unwrap_or_default());
    }
    EventListener::new(&element("search"), "input", |_| shop.show_products()).forget();
    EventListener::new(&body(), "click", |event| {
        let button =
            event.target().and_then(|target| target.dyn_into::<Element>().ok()?.closest("[data-do]").ok()?);
        if let Some(button) = button {
            let [action, subject] =
                ["data-do", "data-to"].map(|name| button.get_attribute(name).unwrap_or_default());
            shop.act(&action, &subject);
            // The list may have been written again, and the keyboard must keep its place in it.
            if !button.is_connected() {
                let twin = document().query_selector(&format!("[data-do='{action}'][data-to='{subject}']"));
                let _ = twin.ok().flatten().map(|twin| twin.unchecked_into::<HtmlElement>().focus());
            }
        }
    })
    .forget();
    shop.show_departments();
    shop.show_products();
    shop.show_basket();
    wasm_bindgen_futures::spawn_local(studio_link::open(shop));
}

impl Storefront {
    fn act(&self, action: &str, subject: &str) {
        let dialog: HtmlDialogElement = element("basket");
        match action {
            "department" => {
                subject.clone_into(&mut self.department.borrow_mut());
                self.show_departments();
                return self.show_products();
            }
            "place" => return self.studio.get().into_iter().for_each(|studio| studio.pick(subject)),
            "add" => self.till.borrow_mut().add(subject, 1),
            "remove" => self.till.borrow_mut().add(subject, -1),
            "open" => drop(dialog.show_modal()),
            "close" => dialog.close(),
            "order" => {
                let mut till = self.till.borrow_mut();
                let (lines, total) = (till.lines(), till.total_cents() as f64 / 100.0);
                if till.order(&lines, total, CURRENCY).is_ok() {
                    till.set_basket(&[]);
                }
            }
            _ => {}
        }
        self.show_basket();
    }

    fn show_departments(&self) {
        let mut departments: Vec<&str> =
            [""].into_iter().chain(LISTINGS.iter().map(|listing| &*listing.department)).collect();
        departments.dedup();
        let button = |name: &&str| {
            let (chosen, label) =
                (*self.department.borrow() == *name, if name.is_empty() { "Everything" } else { name });
            format!(
                r#"<button data-do="department" data-to="{name}" aria-pressed="{chosen}">{label}</button>"#
            )
        };
        set_html("departments", &departments.iter().map(button).collect::<String>());
    }

    fn show_products(&self) {
        let (query, department) = (element::<HtmlInputElement>("search").value(), self.department.borrow());
        let mut found = catalogue::search(&query);
        found.retain(|listing| department.is_empty() || listing.department == *department);
        set_html("products", &found.iter().map(|listing| self.card(listing)).collect::<String>());
        set_text(
            "count",
            &match found.len() {
                0 => format!("Nothing here matches “{query}”. Try fewer words."),
                1 => "1 piece".to_owned(),
                count => format!("{count} pieces"),
            },
        );
    }

    fn card(&self, Listing { product, blurb, .. }: &Listing) -> String {
        let (name, sku, price) = (&product.name, &product.sku, money(product.cents(1), CURRENCY));
        let size = format!("W {} · D {} · H {} mm", product.width, product.depth, product.height);
        let (action, label) = if self.framed { ("place", "Place in plan") } else { ("add", "Add to basket") };
        format!(
            r#"<li>{}<h2>{name}</h2><p class="blurb">{blurb}</p><p class="size">{size}</p>
            <p class="buy"><b>{price}</b><button data-do="{action}" data-to="{sku}" aria-label="{label}: {name}">{label}</button></p></li>"#,
            picture::svg(product)
        )
    }

    pub fn show_basket(&self) {
        let till = self.till.borrow();
        let row = |(Listing { product, .. }, quantity): &(&Listing, u32)| {
            let (name, sku, price) = (&product.name, &product.sku, money(product.cents(*quantity), CURRENCY));
            let step = |action, sign, words| {
                format!(
                    r#"<button data-do="{action}" data-to="{sku}" aria-label="{words} {name}">{sign}</button>"#
                )
            };
            let (fewer, more) = (step("remove", "−", "One fewer"), step("add", "+", "One more"));
            format!(
                r#"<li>{}<span>{name}</span><span class="steps">{fewer}{quantity}{more}</span><b>{price}</b></li>"#,
                picture::svg(product)
            )
        };
        set_html("lines", &till.basket().iter().map(row).collect::<String>());
        set_text("pieces", &till.basket().iter().map(|(_, quantity)| quantity).sum::<u32>().to_string());
        set_text("total", &money(till.total_cents(), CURRENCY));
        let receipt = till
            .last_order()
            .map(|order| format!("Sample order {} is placed. No money was taken.", order.reference));
        set_text("receipt", &receipt.unwrap_or_default());
        let _ = element::<Element>("order").toggle_attribute_with_force("disabled", till.basket().is_empty());
        if !self.framed {
            // A basket that cannot be kept still works for this visit.
            let _ = LocalStorage::set(BASKET_KEY, till.lines());
        }
    }
}
