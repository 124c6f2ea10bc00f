//! What the server's owner sees: its plans and their links under Share, and its keys under Agents.

use super::join_and_stay;
use crate::page::Page;
use crate::preferences::By;
use crate::rows::Rows;
use crate::{dom, net};
use gloo::utils::window;
use leeway_plan::words;
use serde_json::{Value, json};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, Event, HtmlDialogElement, HtmlInputElement};

#[derive(Clone)]
enum Wish {
    List,
    Upload,
    Open(String),
    /// Of a route that takes no body.
    Ask(&'static str, String),
    /// A link or a key.
    Issue(&'static str),
}

pub fn secret() -> String {
    By::Browser.recall("owner").unwrap_or_default()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

async fn ask(secret: &str, route: (&str, &str), body: Option<Value>) -> Result<Value, String> {
    match net::fetch(route, secret, body.as_ref(), None).await {
        Ok(answer) if answer.status == 200 => Ok(answer.body),
        Ok(answer) if answer.status == 401 => {
            Err("That sign-in no longer works. For a new link, run: leeway key owner".to_owned())
        }
        Ok(answer) if answer.body["message"].is_string() => Err(text(&answer.body["message"]).to_owned()),
        _ => Err("The server cannot be reached.".to_owned()),
    }
}

fn ticked_plans() -> Vec<String> {
    dom::all("#key-plans :checked").map(|tick| tick.unchecked_into::<HtmlInputElement>().value()).collect()
}

async fn issue(page: &Page, role: &str) -> Result<(), String> {
    let (field, open) = (|part: &str| dom::value(&format!("{role}-{part}")), page.live.plan.borrow().clone());
    let plans = Some(if role == "link" { Vec::from_iter(open.map(|(id, _)| id)) } else { ticked_plans() })
        .filter(|plans| !plans.is_empty());
    let terms = json!({"role": role, "name": field("name"), "grant": field("grant"), "plans": plans, "days": field("days").parse::<u32>().ok()});
    let made = ask(&secret(), ("POST", "api/credentials"), Some(terms)).await?;
    let (start, shown) = (
        if role == "link" { format!("{}#join=", page.studio.borrow().address) } else { String::new() },
        dom::typed::<HtmlInputElement>(&format!("{role}-secret")),
    );
    shown.set_value(&(start + text(&made["secret"])));
    dom::element(&format!("{role}-made")).set_hidden(false);
    dom::typed::<HtmlInputElement>(&format!("{role}-name")).set_value("");
    let _ = shown.focus().map(|()| shown.select());
    Ok(())
}

fn describe(credential: &Value, plans: &[Value]) -> String {
    let day = |field: &str| {
        credential[field]
            .as_u64()
            .map_or("never".to_owned(), |time| words::instant(time)[..16].replace('T', " ") + " UTC")
    };
    let named = |id: &Value| {
        plans.iter().find(|plan| plan["id"] == *id).map_or("an erased plan", |plan| text(&plan["name"]))
    };
    let reach = credential["plans"]
        .as_array()
        .map_or("every plan".to_owned(), |ids| words::listed(ids.iter().map(named), 5));
    let ends = if credential["expires"].as_f64() > Some(dom::today()) { "Expires" } else { "Expired" };
    format!(
        "{} access to {reach}. {ends} {}. Last used {}.",
        words::title(text(&credential["grant"])),
        &day("expires")[..10],
        day("last_used")
    )
}

fn list(page: &'static Page, overview: &Value) {
    let all = |field: &str| overview[field].as_array().map_or(&[][..], Vec::as_slice);
    let open = page.live.plan.borrow().clone();
    let [mut plans, mut links, mut keys, mut ticks] =
        ["server-plans", "link-list", "key-list", "key-plans"].map(Rows::of);
    let row = |list: &mut Rows, (id, name): (&str, &str), note: &str, wishes: Vec<(&str, Wish)>| {
        let row = list.add(&format!("{id} {} {name}", wishes.len()), &|row| {
            dom::add::<Element>(&dom::add(row, "span", name), "small", "");
            let button = |(verb, wanted): (&str, Wish)| {
                let (button, listener) = dom::button(row, verb, move || wish(page, wanted.clone()));
                dom::set(&button, "aria-label", &format!("{verb} {name}"));
                listener
            };
            wishes.iter().cloned().map(button).collect()
        });
        row.query_selector("small")
            .into_iter()
            .flatten()
            .for_each(|small| small.set_text_content(Some(note)));
    };
    for plan in all("plans") {
        let (id, name) = (text(&plan["id"]), text(&plan["name"]));
        if plan["deleted"].is_number() {
            row(
                &mut plans,
                (id, name),
                "Deleted. It can be restored for 30 days.",
                vec![("Restore", Wish::Ask("POST", format!("api/plans/{id}/restore")))],
            );
            continue;
        }
        let note = if open.as_ref().is_some_and(|(own, _)| own == id) { "Open here" } else { "" };
        row(
            &mut plans,
            (id, name),
            note,
            vec![
                ("Open", Wish::Open(id.to_owned())),
                ("Delete", Wish::Ask("DELETE", format!("api/plans/{id}"))),
            ],
        );
        ticks.add(id, &|row| {
            let tick: HtmlInputElement = dom::add(&dom::add(row, "label", name), "input", "");
            tick.set_type("checkbox");
            tick.set_value(id);
            Vec::new()
        });
    }
    for each in all("credentials") {
        let revoke = vec![("Revoke", Wish::Ask("DELETE", format!("api/credentials/{}", text(&each["id"]))))];
        row(
            if each["role"] == "link" { &mut links } else { &mut keys },
            (text(&each["id"]), text(&each["name"])),
            &describe(each, all("plans")),
            revoke,
        );
    }
    dom::element("link-form").set_hidden(open.is_none());
    dom::element("upload-form").set_hidden(open.is_some());
}

async fn grant(page: &'static Page, wish: Wish) -> Result<(), String> {
    match wish {
        Wish::List => {}
        Wish::Open(id) => join_and_stay(page, Some(id), secret()).await,
        Wish::Upload => {
            let plan = json!({"name": dom::value("upload-name"), "text": page.studio.borrow().to_file()});
            let made = ask(&secret(), ("POST", "api/plans"), Some(plan)).await?;
            join_and_stay(page, Some(text(&made["id"]).to_owned()), secret()).await;
        }
        Wish::Ask(method, route) => drop(ask(&secret(), (method, &route), None).await?),
        Wish::Issue(role) => issue(page, role).await?,
    }
    list(page, &ask(&secret(), ("GET", "api/overview"), None).await?);
    Ok(())
}

fn wish(page: &'static Page, wish: Wish) {
    spawn_local(async move {
        let fault = grant(page, wish).await.err().unwrap_or_default();
        ["share-result", "agents-result"].into_iter().for_each(|id| dom::set_text(id, &fault));
    });
}

fn open(page: &'static Page, dialog: &str) {
    dom::typed::<HtmlInputElement>("upload-name")
        .set_value(gloo::utils::document().title().strip_suffix(" · Leeway").unwrap_or("Shared plan"));
    wish(page, Wish::List);
    let _ = dom::typed::<HtmlDialogElement>(dialog).show_modal();
}

pub async fn sign_in(page: &'static Page, secret: String) {
    if let Err(why) = ask(&secret, ("GET", "api/overview"), None).await {
        return dom::set_text("conflict-text", &why);
    }
    By::Browser.remember("owner", &secret);
    dom::element("owner-tools").set_hidden(false);
    open(page, "share");
}

pub fn connect(page: &'static Page) {
    dom::element("owner-tools").set_hidden(secret().is_empty());
    dom::set_text("mcp-address", &format!("{}/mcp", window().location().origin().unwrap_or_default()));
    for (dialog, role) in [("share", "link"), ("agents", "key")] {
        dom::on_click(&format!("{dialog}-button"), move || open(page, dialog));
        dom::on(&dom::element(dialog), "close", move |_: &Event| {
            dom::typed::<HtmlInputElement>(&format!("{role}-secret")).set_value("");
            dom::element(&format!("{role}-made")).set_hidden(true);
        });
    }
    for (form, wanted) in
        [("upload-form", Wish::Upload), ("link-form", Wish::Issue("link")), ("key-form", Wish::Issue("key"))]
    {
        dom::on(&dom::element(form), "submit", move |event: &Event| {
            event.prevent_default();
            wish(page, wanted.clone());
        });
    }
    dom::on(&window(), "storage", |_: &Event| {
        if secret().is_empty() && !dom::element("owner-tools").hidden() {
            let _ = window().location().reload();
        }
    });
    dom::on_click("sign-out", || {
        By::Browser.remember("owner", "");
        let _ = window().location().reload();
    });
}
