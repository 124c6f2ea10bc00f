//! What can be done with the picture under a plan: straightening it, and finding its walls.

use super::{convert, dialog, importing, own_file};
use crate::page::Page;
use crate::{dom, picture};
use gloo::file::File;
use leeway_plan::{Underlay, Vec2};
use serde_json::json;
use std::cell::Cell;
use wasm_bindgen_futures::spawn_local;
use web_sys::{KeyboardEvent, PointerEvent};

const UNMOVED: [Vec2; 4] =
    [Vec2::new(0.1, 0.1), Vec2::new(0.9, 0.1), Vec2::new(0.9, 0.9), Vec2::new(0.1, 0.9)];

thread_local! {
    /// Fractions of the picture, clockwise from the top left.
    static CORNERS: Cell<[Vec2; 4]> = const { Cell::new(UNMOVED) };
}

fn underlay(page: &Page) -> Option<Underlay> {
    let studio = page.studio.borrow();
    Some(studio.home().plan().underlay(studio.view.level(studio.home()))?.1.clone())
}

pub fn follow_plan(page: &Page) {
    dom::element("picture-tools")
        .set_hidden(underlay(page).is_none_or(|underlay| !underlay.snaps.is_empty()));
}

fn place(corner: usize, at: Vec2) {
    let mut corners = CORNERS.get();
    corners[corner] = at.clamp(Vec2::ZERO, Vec2::ONE);
    CORNERS.set(corners);
    let style = dom::element(&format!("corner-{corner}")).style();
    for (side, share) in [("left", corners[corner].x), ("top", corners[corner].y)] {
        let _ = style.set_property(side, &format!("{}%", 100.0 * share));
    }
    dom::set(
        &dom::typed("sheet-outline"),
        "points",
        &corners.map(|at| format!("{},{}", at.x, at.y)).join(" "),
    );
}

async fn straighten(page: &'static Page) -> Result<(), String> {
    let Some(underlay) = underlay(page) else { return Ok(()) };
    let picture = picture::blob(&underlay.picture).ok_or("The picture cannot be read.")?;
    let choices = json!({"corners": CORNERS.get().map(|corner| corner.to_array())});
    importing::import(page, File::new(&underlay.name, gloo::file::Blob::from(picture)), choices, None).await
}

async fn find_walls(page: &'static Page) -> Result<(), String> {
    let Some(level) = underlay(page).map(|underlay| underlay.level) else { return Ok(()) };
    let (edition, plan) = (page.studio.borrow().edition(), own_file(page));
    let found =
        convert(page, "Finding the walls…", json!({"do": "find_walls", "level": level}), plan.as_ref())
            .await?;
    if page.studio.borrow().edition() != edition {
        return Err("The plan changed meanwhile. Find the walls again.".to_owned());
    }
    page.act("preview_repair", super::json(&found));
    Ok(())
}

fn attempt(work: impl Future<Output = Result<(), String>> + 'static) {
    spawn_local(async { work.await.unwrap_or_else(|why| dom::notify(&why)) });
}

pub fn connect(page: &'static Page) {
    dom::on_click("find-walls", move || attempt(find_walls(page)));
    dom::on_click("straighten-button", move || {
        underlay(page)
            .into_iter()
            .for_each(|underlay| dom::set(&dom::element("photo"), "src", &underlay.picture));
        UNMOVED.into_iter().enumerate().for_each(|(corner, at)| place(corner, at));
        let _ = dialog("straighten").show_modal();
    });
    dom::on_click("straighten-apply", move || {
        dialog("straighten").close();
        attempt(straighten(page));
    });
    for corner in 0..4 {
        let handle = dom::element(&format!("corner-{corner}"));
        let (held, dragged) = (handle.clone(), handle.clone());
        dom::on(&handle, "pointerdown", move |event: &PointerEvent| {
            drop(held.set_pointer_capture(event.pointer_id()))
        });
        dom::on(&handle, "pointermove", move |event: &PointerEvent| {
            if dragged.has_pointer_capture(event.pointer_id()) {
                let frame = dom::element("photo").get_bounding_client_rect();
                let pointer = Vec2::new(event.client_x().into(), event.client_y().into());
                place(
                    corner,
                    (pointer - Vec2::new(frame.x(), frame.y())) / Vec2::new(frame.width(), frame.height()),
                );
            }
        });
        dom::on(&handle, "keydown", move |event: &KeyboardEvent| {
            let ways = [
                ("ArrowLeft", -Vec2::X),
                ("ArrowRight", Vec2::X),
                ("ArrowUp", -Vec2::Y),
                ("ArrowDown", Vec2::Y),
            ];
            if let Some((_, way)) = ways.iter().find(|(key, _)| *key == event.key()) {
                event.prevent_default();
                place(corner, CORNERS.get()[corner] + *way * if event.shift_key() { 0.02 } else { 0.002 });
            }
        });
    }
}
