//! The renderer's end of the line to the page.

use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use leeway_tools::view::{FromView, ToView};
use std::cell::{OnceCell, RefCell};
use wasm_bindgen::prelude::*;
use web_sys::{ImageData, MessageEvent, MessagePort};

pub enum News {
    Message(Box<ToView>),
    /// The pixels of the picture under the plan.
    Picture(ImageData),
}

thread_local! {
    static PORT: OnceCell<MessagePort> = const { OnceCell::new() };
    static INBOX: RefCell<Vec<News>> = const { RefCell::new(Vec::new()) };
}

pub fn open(port: MessagePort, event_loop: &EventLoopProxyWrapper) {
    let event_loop = (**event_loop).clone();
    let hear = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
        let news = match event.data().as_string() {
            Some(json) => leeway_plan::json::read(&json).ok().map(News::Message),
            None => event.data().dyn_into().ok().map(News::Picture),
        };
        INBOX.with_borrow_mut(|inbox| inbox.extend(news));
        let _ = event_loop.send_event(WinitUserEvent::WakeUp);
    });
    port.set_onmessage(Some(hear.into_js_value().unchecked_ref()));
    PORT.with(|slot| drop(slot.set(port)));
    send(&FromView::Started);
}

pub fn send(message: &FromView) {
    let json = serde_json::to_string(message).expect("messages have only string keys");
    PORT.with(|port| port.get().map(|port| port.post_message(&json.into())));
}

pub fn take_news() -> Vec<News> {
    INBOX.take()
}

pub fn canvas() -> Option<web_sys::Element> {
    web_sys::window()?.document()?.get_element_by_id("view")
}
