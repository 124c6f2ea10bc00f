//! The module that a web worker runs: a job comes in as JSON, and what it found goes back.
#![cfg(target_arch = "wasm32")]

use leeway_tools::job::Job;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn work(job: &str, progress: &js_sys::Function) -> Option<String> {
    console_error_panic_hook::set_once();
    serde_json::to_string(
        &leeway_plan::json::read::<Job>(job)
            .ok()?
            .run(&|share| drop(progress.call1(&JsValue::NULL, &share.into()))),
    )
    .ok()
}
