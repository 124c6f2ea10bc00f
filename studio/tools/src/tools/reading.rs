//! Tools that read the plan, and what became of a request.

use crate::arguments::Page;
use crate::call::Reply;
use crate::requests::Requests;
use crate::tool::Offered;
use crate::{Tool, describe};
use leeway_plan::words::{count, quoted};
use leeway_plan::{Class, Code, Refusal};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct GetPlan {
    limit: Option<u32>,
    cursor: Option<String>,
}

pub fn get_plan() -> Tool {
    let description = "Read the floor plan: its walls, openings, rooms and items. Start here. Lengths are whole \
        millimetres, a point is [x, y] with x east and y north, and angles are degrees anticlockwise from east. \
        Other tools name things by id or by name. Every edit also takes dry_run (try it and save nothing), \
        expected_rev and idempotency_key.";
    Tool::query("get_plan", description, |studio, _, args: GetPlan| {
        let (home, mut page) = (studio.home(), Page::new(args.limit, args.cursor.as_deref())?);
        let ids = |class| home.plan().of_class(class).map(|(id, _)| id);
        let counted = || home.rooms().filter(|room| room.counts);
        let area = (counted().map(|room| room.area_m2()).sum::<f64>() * 1000.0).round() / 1000.0 + 0.0;
        let [walls, openings, items] =
            [Class::Wall, Class::Opening, Class::Item].map(|class| count(ids(class).count(), class.noun()));
        let rooms = count(counted().count(), "room");
        let mut reply =
            Reply::new(format!("{rooms} of {area:.2} m² in all, {walls}, {openings} and {items}."))
                .with("area_m2", area)
                .with("pack", &home.plan().profile().pack)
                .with_json("aid", describe::profile(home.plan().profile()));
        let lists = [
            ("levels", Class::Level),
            ("walls", Class::Wall),
            ("openings", Class::Opening),
            ("items", Class::Item),
            ("pictures", Class::Underlay),
            ("notes", Class::Note),
        ];
        for (field, class) in lists {
            reply = reply
                .with_json(field, page.of(ids(class), |id| describe::entity(home, id).unwrap_or_default()));
        }
        let trash = page.of(home.plan().trash(), |(id, slot)| json!({"id": id, "name": slot.entity.name()}));
        let reply = reply
            .with_json(
                "rooms",
                page.of(home.rooms(), |room| describe::with_lock(home, room.id, describe::room(room))),
            )
            .with_json("trash", trash);
        Ok(page.finish(reply))
    })
    .untrusted()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CheckProposal {
    /// The id that the PENDING answer gave.
    proposal: String,
}

pub fn check_proposal() -> Tool {
    let description = "Learn what became of a call that answered PENDING. Its status is pending, applied, declined \
        or failed, and result is what the call itself would have answered.";
    Tool::query("check_proposal", description, |studio, call, args: CheckProposal| {
        let id = studio.requests.find(&args.proposal, call).ok_or_else(|| {
            let next_step = "Requests do not outlive the page. Call get_plan to see how things stand.";
            Refusal::new(
                Code::NotFound,
                format!("There is no proposal {}.", quoted(&args.proposal)),
                next_step,
            )
        })?;
        let result = studio.requests.result(id).cloned().unwrap_or_else(|| Requests::pending(id).to_json());
        let status = match result["code"].as_str() {
            None => "applied",
            Some("PENDING") => "pending",
            Some("DECLINED") => "declined",
            Some(_) => "failed",
        };
        let said = result["summary"].as_str().or(result["message"].as_str()).unwrap_or_default();
        let reply = Reply::new(format!("{id} is {status}. {said}"))
            .with("proposal", id.to_string())
            .with("status", status);
        Ok(reply.with_json("result", result))
    })
    .offered(Offered::OnThePage)
    .untrusted()
}
