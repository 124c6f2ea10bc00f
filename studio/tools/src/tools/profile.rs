//! Tools that say whom the plan is checked for.

use super::{trimmed, update};
use crate::call::{Handled, Reply};
use crate::edit::Edit;
use crate::{Tool, describe};
use leeway_plan::prices::{Work, finishes};
use leeway_plan::profile::{PROFILE, Preset, TransferSide};
use leeway_plan::{Aid, Profile, Refusal, words};
use leeway_rules::Pack;
use schemars::JsonSchema;
use serde::Deserialize;

fn save(edit: &mut Edit, profile: Profile, summary: String) -> Handled {
    let reply = Reply::new(summary).with("pack", &profile.pack).with_json("aid", describe::profile(&profile));
    if profile != *edit.draft.plan().profile() {
        edit.draft.put(PROFILE, profile)?;
    }
    Ok(reply)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SetAid {
    /// Start again from this typical aid.
    preset: Option<Preset>,
    /// At its widest when occupied: hands on the rims, bags and all.
    width: Option<i32>,
    /// With feet and bags.
    length: Option<i32>,
    /// From its back to the axle that it turns about.
    pivot: Option<i32>,
    /// The tightest that the axle's centre can follow. 0 if it can spin.
    steering_radius: Option<i32>,
    /// The highest step that it takes.
    step: Option<i32>,
    /// Kept free on every side for a plain pass. Default: 50.
    margin: Option<i32>,
    /// The person's side that a WC or bed must be on.
    transfer_side: Option<TransferSide>,
    name: Option<String>,
}

pub fn set_aid() -> Tool {
    let description = "Choose the person's wheelchair, scooter or walking aid, which is saved with the plan. A preset is \
        typical, not measured: ask for their own width and length. The person is always asked first.";
    Tool::edit("set_aid", description, |edit, args: SetAid| {
        let mut profile = edit.draft.plan().profile().clone();
        let mut aid = args.preset.map_or(profile.aid.clone(), Aid::typical);
        let typical = Aid::typical(aid.preset);
        aid.measured |= (args.width.is_some() || aid.width != typical.width)
            && (args.length.is_some() || aid.length != typical.length);
        update!(aid from args: width, length, pivot, steering_radius, step);
        update!(profile from args: margin, transfer_side);
        profile.aid_withheld = false;
        profile.aid = Aid { name: trimmed(args.name, aid.name), ..aid };
        let summary = format!("Changed the aid to {} ({}).", profile.aid.name, profile.aid.sizes());
        save(edit, profile, summary)
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SetPack {
    /// ada, part-m4-2, part-m4-3, din-18040-2, iso-21542 or, for a hall, assembly.
    pack: String,
}

pub fn set_pack() -> Tool {
    let description = "Choose the standard that the plan is held to from now on. The person is always asked first. To \
        try another one just once, give check_plan a pack.";
    Tool::edit("set_pack", description, |edit, args: SetPack| {
        let pack = Pack::find(&args.pack)?;
        let profile = Profile { pack: pack.name.clone(), ..edit.draft.plan().profile().clone() };
        save(edit, profile, format!("Changed the standard to {}.", pack.title))
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SetPrice {
    work: Option<Work>,
    /// Instead of work, as get_schedule names it.
    finish: Option<String>,
    /// For doing it once, or for one unit. Leave it out to make it blank again.
    price: Option<f64>,
    /// Of the whole table, such as GBP.
    currency: Option<String>,
}

pub fn set_price() -> Tool {
    let description = "Enter what the person has been quoted for one sort of work or one finish, so that suggest_repairs \
        and get_schedule can add up costs. Never guess a price. The person is always asked first.";
    Tool::edit("set_price", description, |edit, args: SetPrice| {
        let mut profile = edit.draft.plan().profile().clone();
        let what = match (args.work, args.finish) {
            (Some(work), None) => {
                profile.prices.set(work, args.price);
                words::word(work)
            }
            (None, Some(finish)) if finishes().contains(&finish) => {
                profile.prices.finishes.remove(&finish);
                profile.prices.finishes.extend(args.price.map(|price| (finish.clone(), price)));
                finish
            }
            _ => {
                return Err(Refusal::invalid(
                    "Give one work, or one known finish.",
                    format!("The finishes are: {}.", finishes().join(", ")),
                )
                .into());
            }
        };
        profile.prices.currency = trimmed(args.currency, profile.prices.currency).to_uppercase();
        let price =
            args.price.map_or("blank".to_owned(), |price| format!("{price} {}", profile.prices.currency));
        save(edit, profile, format!("Changed the price for {} to {}.", what.replace('_', " "), price.trim()))
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SetClient {
    name: Option<String>,
    address: Option<String>,
    assessor: Option<String>,
    /// The date of the visit.
    visited: Option<String>,
    goals: Option<String>,
}

pub fn set_client() -> Tool {
    Tool::edit("set_client", "Fill in the head of the report.", |edit, args: SetClient| {
        let mut profile = edit.draft.plan().profile().clone();
        let client = &mut profile.client;
        update!(client from args: name, address, assessor, visited, goals);
        save(edit, profile, "Changed the client's details.".to_owned())
    })
    .offered(crate::tool::Offered::ToThePerson)
}
