use super::{js_from_json, json_from_js};
use crate::{Envelope, LARGEST_MESSAGE, Message};
use gloo::events::EventListener;
use gloo::utils::window;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageEvent, Response, Url, Window};

/// The other site: the shop for the studio, the studio for the shop.
#[derive(Clone, Debug)]
pub struct Partner {
    pub url: String,
    pub origin: String,
}

#[derive(serde::Deserialize)]
struct PartnerFile {
    url: String,
}

impl Partner {
    /// Reads `partner.json` beside the page. That file is the only place the address comes from.
    pub async fn load() -> Result<Self, String> {
        let fetch = async {
            let response: Response =
                JsFuture::from(window().fetch_with_str("partner.json")).await?.dyn_into()?;
            JsFuture::from(response.text()?).await
        };
        let text = fetch.await.ok().and_then(|text: JsValue| text.as_string()).unwrap_or_default();
        let file: PartnerFile =
            serde_json::from_str(&text).map_err(|_| "partner.json beside the page gives no \"url\"")?;
        let url =
            Url::new(&file.url).ok().filter(|url| ["http:", "https:"].contains(&url.protocol().as_str()));
        let url = url.ok_or("the url in partner.json is not an http or https address")?;
        if url.origin() == window().origin() {
            return Err("the url in partner.json must be on another origin".to_owned());
        }
        Ok(Self { url: url.href(), origin: url.origin() })
    }

    /// The browser delivers the message only if `to` still shows the partner's origin.
    pub fn post(&self, to: &Window, message: Message) -> Result<(), JsValue> {
        to.post_message(&js_from_json(&Envelope::seal(message)), &self.origin)
    }

    /// Hears messages that come from the partner's origin and from the window that `source` gives.
    /// What that window sends outside the protocol arrives as `None`.
    pub fn listen(
        &self,
        source: impl Fn() -> Option<Window> + 'static,
        mut hear: impl FnMut(Option<Message>) + 'static,
    ) -> EventListener {
        let origin = self.origin.clone();
        EventListener::new(&window(), "message", move |event| {
            let Some(event) = event.dyn_ref::<MessageEvent>() else { return };
            let same_window = event.source().zip(source()).is_some_and(|(a, b)| js_sys::Object::is(&a, &b));
            if event.origin() == origin && same_window {
                let json = json_from_js(&event.data()).filter(|json| json.len() <= LARGEST_MESSAGE);
                hear(json.and_then(|json| Envelope::open(&json)));
            }
        })
    }
}
