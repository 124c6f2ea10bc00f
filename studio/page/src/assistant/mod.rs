//! The Assistant: the person's own model as one more agent, under the same gate.

mod chat;

use crate::page::Page;
use crate::preferences::By;
use crate::{dom, preferences};
use chat::Model;
use futures::future::FutureExt;
use leeway_plan::{Refusal, words};
use leeway_tools::{Caller, Variant};
use serde_json::{Value, json};
use std::cell::RefCell;
use web_sys::{AbortController, AbortSignal, Element, Event, HtmlDetailsElement, HtmlInputElement};

const MOST_STEPS: usize = 30;
const MOST_CALLS_A_STEP: usize = 20;
const MOST_CHARACTERS: usize = 60_000;
const SETTINGS: [&str; 2] = ["assistant-endpoint", "assistant-model"];

#[derive(Default)]
pub struct Assistant {
    messages: RefCell<Vec<Value>>,
    running: RefCell<Option<AbortController>>,
}

fn say(kind: &str, text: &str) {
    let line: Element = dom::add(&dom::element("assistant-log"), "li", text);
    line.set_class_name(kind);
    line.scroll_into_view_with_bool(false);
}

fn is_ticked(id: &str) -> bool {
    dom::typed::<HtmlInputElement>(id).checked()
}

fn tools(page: &Page) -> Vec<Value> {
    let function = |(tool, variant): (&leeway_tools::Tool, Variant)| {
        let own = tool.descriptor_as(&variant);
        json!({"type": "function", "function": {"name": tool.name, "description": own["description"], "parameters": own["inputSchema"]}})
    };
    page.studio.borrow().listed().map(function).collect()
}

/// A request waits for as long as the person takes, so the model spends no steps on asking after it.
async fn carry_out(page: &'static Page, plan: u32, function: &Value, signal: &AbortSignal) -> Value {
    let args = match &function["arguments"] {
        Value::String(text) if !text.trim().is_empty() => {
            serde_json::from_str(text).map_err(|error| error.to_string())
        }
        Value::Object(_) => Ok(function["arguments"].clone()),
        _ => Ok(json!({})),
    };
    match args {
        Ok(args) => {
            page.see_through(
                Some(plan),
                |studio| {
                    studio.call(
                        Caller::Agent,
                        function["name"].as_str().unwrap_or_default(),
                        args,
                        dom::today(),
                    )
                },
                Some(signal.clone()),
                true,
            )
            .await
        }
        Err(why) => {
            Refusal::invalid(format!("The arguments are not JSON: {why}."), "Send one JSON object.").to_json()
        }
    }
}

/// Answers every call of one turn, as the protocol demands, even after Stop.
async fn step(page: &'static Page, plan: u32, calls: &[Value], signal: &AbortSignal) -> Vec<Value> {
    let (mut answers, mut pictures) = (Vec::new(), Vec::new());
    for (position, call) in calls.iter().enumerate() {
        let mut result = match position {
            ..MOST_CALLS_A_STEP => carry_out(page, plan, &call["function"], signal).await,
            _ => Refusal::invalid(format!("A turn may make {MOST_CALLS_A_STEP} calls."), "Use apply_batch.")
                .to_json(),
        };
        let said = result["summary"].as_str().or(result["message"].as_str()).unwrap_or_default();
        say("tool", &preferences::units().reword(&words::shortened(said, 200)));
        if let Some(image) = result.get_mut("image") {
            let url = format!(
                "data:{};base64,{}",
                image["mimeType"].as_str().unwrap_or_default(),
                image["data"].as_str().unwrap_or_default()
            );
            let is_shown = is_ticked("assistant-picture");
            pictures.extend(is_shown.then(|| json!({"role": "user", "content": [{"type": "text", "text": "The picture to trace."}, {"type": "image_url", "image_url": {"url": url}}]})));
            *image = json!(if is_shown {
                "It follows."
            } else {
                "The person has not allowed it to be sent. Ask them to tick that in the Assistant's settings."
            });
        }
        answers.push(json!({"role": "tool", "tool_call_id": call["id"], "content": words::shortened(&result.to_string(), MOST_CHARACTERS)}));
    }
    answers.extend(pictures);
    answers
}

async fn converse(page: &'static Page, model: Model, signal: AbortSignal) -> Result<(), String> {
    let (messages, plan) = (&page.assistant.messages, page.studio.borrow().plan_number());
    for _ in 0..MOST_STEPS {
        let brief = json!({"role": "system", "content": format!("{} The person sees the plan, and may approve or reject each edit. Answer briefly, in plain text.", leeway_tools::INSTRUCTIONS)});
        let all = [vec![brief], messages.borrow().clone()].concat();
        let turn = futures::select_biased! {
            () = crate::calls::aborted(Some(&signal)).fuse() => return Err("Stopped.".to_owned()),
            turn = model.turn(all, tools(page), &signal, |news| say("tool", news)).fuse() => turn?,
        };
        if page.studio.borrow().plan_number() != plan {
            return Err("Stopped, because another plan was opened.".to_owned());
        }
        let words =
            turn["content"].as_str().or(turn["refusal"].as_str()).filter(|words| !words.trim().is_empty());
        words.into_iter().for_each(|words| say("model", &model.without_the_key(words)));
        let calls = turn["tool_calls"].as_array().cloned().unwrap_or_default();
        if words.is_none() && calls.is_empty() {
            return Err("The model answered with nothing.".to_owned());
        }
        let answers = step(page, plan, &calls, &signal).await;
        messages.borrow_mut().extend([turn].into_iter().chain(answers));
        if calls.is_empty() {
            return Ok(());
        }
    }
    Err(format!("Stopped after {MOST_STEPS} steps. Send another message to go on."))
}

fn show_running(is_running: bool) {
    dom::element("assistant-stop").set_hidden(!is_running);
    ["assistant-send", "assistant-clear"].into_iter().for_each(|id| dom::set_disabled(id, is_running));
}

fn send(page: &'static Page) -> Result<(), String> {
    let settings: HtmlDetailsElement = dom::typed("assistant-settings");
    settings.set_open(true);
    let [endpoint, name] = SETTINGS.map(dom::value);
    let model = Model::new(&endpoint, &name, &dom::value("assistant-key"))?;
    if name.trim().is_empty() || !is_ticked("assistant-agreed") {
        return Err("Give the model's name, and tick that you agree to what is sent.".to_owned());
    }
    let (text, controller) = (
        model.without_the_key(&dom::value("assistant-text")),
        AbortController::new().map_err(|_| "It cannot be started.")?,
    );
    let signal = controller.signal();
    settings.set_open(false);
    say("person", &text);
    dom::typed::<HtmlInputElement>("assistant-text").set_value("");
    page.assistant.messages.borrow_mut().push(json!({"role": "user", "content": text}));
    page.assistant.running.replace(Some(controller));
    show_running(true);
    wasm_bindgen_futures::spawn_local(async move {
        converse(page, model, signal).await.unwrap_or_else(|why| say("fault", &why));
        page.assistant.running.take();
        show_running(false);
    });
    Ok(())
}

/// A yes holds for the place that it named, and so does the key.
fn follow_endpoint() {
    let origin = chat::address(&dom::value(SETTINGS[0])).map(|(_, origin)| origin);
    let place = origin.as_deref().unwrap_or("the endpoint");
    if dom::element("assistant-place").text_content().as_deref() != Some(place) {
        dom::typed::<HtmlInputElement>("assistant-key").set_value("");
    }
    dom::set_text("assistant-place", place);
    dom::typed::<HtmlInputElement>("assistant-agreed")
        .set_checked(origin.is_some() && origin == By::Browser.recall("assistant-agreed"));
}

pub fn connect(page: &'static Page) {
    for id in SETTINGS {
        dom::typed::<HtmlInputElement>(id).set_value(&By::Browser.recall(id).unwrap_or_default());
        dom::on(&dom::element(id), "input", move |_: &Event| {
            By::Browser.remember(id, &dom::value(id));
            follow_endpoint();
        });
    }
    follow_endpoint();
    dom::on(&dom::element("assistant-agreed"), "change", |_: &Event| {
        let origin = chat::address(&dom::value(SETTINGS[0])).filter(|_| is_ticked("assistant-agreed"));
        By::Browser.remember("assistant-agreed", &origin.map_or_default(|(_, origin)| origin));
    });
    dom::on_click("assistant-button", || dom::show_sheet("assistant"));
    dom::on_click("assistant-stop", || {
        page.assistant.running.borrow().clone().iter().for_each(AbortController::abort)
    });
    dom::on_click("assistant-clear", || {
        page.assistant.messages.take();
        dom::emptied("assistant-log");
    });
    dom::on(&dom::element("assistant-form"), "submit", move |event: &Event| {
        event.prevent_default();
        send(page).unwrap_or_else(|why| say("fault", &why));
    });
}
