//! The module that reads and writes files in a web worker. It is large, so it is loaded only when one is.
#![cfg(target_arch = "wasm32")]

use leeway_formats::Progress;
use leeway_formats::export::{self, Options};
use leeway_formats::import::{self, Choices, Imported};
use leeway_plan::{Id, Refusal, file};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

/// What to do with some bytes. Except in an import, they are a plan in Leeway's own format.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
enum Order {
    Import { name: String, choices: Choices },
    Export { name: String, options: Options },
    FindWalls { level: Id },
}

fn fill(order: Order, bytes: &[u8], progress: Progress) -> Result<JsValue, Refusal> {
    let own = || file::read(&String::from_utf8_lossy(bytes));
    let answer = match order {
        Order::Export { name, options } => {
            return Ok(
                js_sys::Uint8Array::from(&export::export(own()?, &name, &options, progress)?[..]).into()
            );
        }
        Order::Import { name, choices } => {
            let Imported { document, account } = import::import(&name, bytes, &choices, progress)?;
            json!({"text": file::write(&document.plan, document.rev, document.last_id), "account": account})
        }
        Order::FindWalls { level } => import::propose_walls(&own()?.plan, level)?,
    };
    Ok(answer.to_string().into())
}

/// Asked before a file is read into memory.
#[wasm_bindgen(js_name = refuseSize)]
pub fn refuse_size(bytes: f64) -> Option<String> {
    import::check_size(bytes as u64).err().map(|refusal| refusal.to_json().to_string())
}

/// Gives the bytes of an export, or JSON: an answer or a refusal.
#[wasm_bindgen]
pub fn convert(order: &str, bytes: &[u8], progress: &js_sys::Function) -> JsValue {
    console_error_panic_hook::set_once();
    let order = serde_json::from_str(order)
        .map_err(|error| Refusal::invalid(format!("{error}."), "Check what you entered."));
    order
        .and_then(|order| fill(order, bytes, &|share| drop(progress.call1(&JsValue::NULL, &share.into()))))
        .unwrap_or_else(|refusal| refusal.to_json().to_string().into())
}
