//! One turn of a model that speaks the OpenAI chat-completions protocol.

use crate::net;
use gloo::timers::future::TimeoutFuture;
use leeway_plan::words;
use serde_json::{Value, json};
use web_sys::{AbortSignal, Url};

const MOST_RETRIES: u32 = 3;
const LONGEST_WAIT_SECONDS: f64 = 60.0;

pub struct Model {
    url: String,
    name: String,
    key: String,
}

/// The address to post to, and its origin. The endpoint may be given with or without its last part.
pub fn address(endpoint: &str) -> Option<(String, String)> {
    let url = Url::new(endpoint.trim()).ok().filter(|url| url.protocol().starts_with("http"))?;
    url.set_pathname(&format!(
        "{}/chat/completions",
        url.pathname().trim_end_matches('/').trim_end_matches("/chat/completions")
    ));
    Some((url.href(), url.origin()))
}

impl Model {
    pub fn new(endpoint: &str, name: &str, key: &str) -> Result<Self, String> {
        let (url, origin) = address(endpoint)
            .ok_or("The endpoint is not a web address, such as https://api.openai.com/v1.")?;
        let is_local = Url::new(&origin)
            .is_ok_and(|url| ["localhost", "127.0.0.1", "[::1]"].contains(&&*url.hostname()));
        if origin.starts_with("http:") && !is_local && !key.trim().is_empty() {
            return Err("Over plain http, others on the network could read your key. Use https.".to_owned());
        }
        Ok(Self { url, name: name.trim().to_owned(), key: key.trim().to_owned() })
    }

    /// Some providers repeat the key in an error.
    pub fn without_the_key(&self, text: &str) -> String {
        if self.key.len() < 8 { text.to_owned() } else { text.replace(&self.key, "[your key]") }
    }

    /// The model's message, just as it came.
    pub async fn turn(
        &self,
        messages: Vec<Value>,
        tools: Vec<Value>,
        signal: &AbortSignal,
        say: impl Fn(&str),
    ) -> Result<Value, String> {
        let request = json!({"model": self.name, "messages": messages, "tools": tools});
        let mut retries = 0;
        loop {
            let unreachable = "The endpoint cannot be reached. Check its address, and that it allows requests from this page (CORS).";
            let mut answer = net::fetch(("POST", &self.url), &self.key, Some(&request), Some(signal))
                .await
                .map_err(|_| unreachable)?;
            if let Some(message) = answer
                .body
                .pointer_mut("/choices/0/message")
                .filter(|message| answer.status == 200 && message.is_object())
            {
                return Ok(message.take());
            }
            let error = answer.body.get(0).unwrap_or(&answer.body).get("error").unwrap_or(&Value::Null);
            let wait = answer.retry_after.unwrap_or(f64::from(2 << retries));
            let may_pass =
                matches!(answer.status, 429 | 500 | 502 | 503 | 504) && error["code"] != "insufficient_quota";
            if !may_pass || retries == MOST_RETRIES || wait > LONGEST_WAIT_SECONDS {
                let why =
                    error["message"].as_str().or(error.as_str()).unwrap_or("It is not a chat completion.");
                return Err(format!(
                    "The endpoint answered {}. {}",
                    answer.status,
                    words::shortened(&self.without_the_key(why), 400)
                ));
            }
            say(&format!("The endpoint is busy ({}). Trying again in {wait:.0} s.", answer.status));
            TimeoutFuture::new((1000.0 * wait) as u32).await;
            retries += 1;
        }
    }
}
