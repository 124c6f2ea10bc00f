//! Tools that search for a layout: a furnished room, a whole home, or a seated hall.

use super::templates::{Keep, clear, leave_venue};
use super::{batch, shop};
use crate::Tool;
use crate::call::{Handled, Reply};
use crate::edit::Edit;
use crate::job::{Ask, Found};
use leeway_layout::{Brief, Furnish, Seating, Style};
use leeway_plan::invariants::within;
use leeway_plan::lookup::Place;
use leeway_plan::{Code, Refusal, words};
use schemars::JsonSchema;
use serde::Deserialize;
use shared_protocol::ShopRequest;

/// Runs a search on the draft, and carries out what it found.
fn propose(edit: &mut Edit, ask: Ask) -> Handled {
    let call = edit.call;
    let Found::Proposal(found) = &call.work_on(edit.studio, edit.draft.plan(), ask)?.found else {
        return Err(call.lost().into());
    };
    let proposal = found.as_ref().map_err(|not| Refusal::new(Code::DoesNotFit, &not.why, &not.instead))?;
    (edit.is_found, edit.is_macro) = (true, true);
    batch::run_found(edit, &proposal.calls)?;
    Ok(Reply::new(&proposal.summary).with("notes", &proposal.notes))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct FurnishRoom {
    room: Place,
    /// Buy the pieces from the shop, for at most this much in its currency.
    budget: Option<f64>,
    seed: Option<u32>,
    level: Option<String>,
}

pub fn furnish_room() -> Tool {
    let description = "Furnish a room by its kind with what it still lacks, as a person would: clear of doors, windows, \
        routes and the standard's clear floor. What is there stays. Another seed may give another arrangement. Tell the person its notes.";
    Tool::edit("furnish_room", description, |edit, args: FurnishRoom| {
        let room = edit.studio.home().find_room(&args.room, args.level.as_deref())?.id;
        let mut shop = None;
        if let Some(budget) = args.budget {
            if !(0.0..=1e9).contains(&budget) {
                return Err(Refusal::invalid(
                    "That budget cannot be right.",
                    "Give one from 0 to 1,000,000,000.",
                )
                .into());
            }
            crate::gate::admit_place(
                edit.studio.attendance,
                edit.call.caller,
                crate::table::find("place_supplier_product")?,
            )?;
            let products =
                shop::products(edit.call.ask_shop(|| ShopRequest::Search { query: String::new() })?.1);
            let alike = products.iter().filter(|product| product.currency == products[0].currency);
            shop = Some((alike.cloned().collect(), (budget * 100.0).round() as i64));
        }
        propose(edit, Ask::Furnish(Furnish { room, shop, seed: args.seed.unwrap_or(0).into() }))
    })
    .places_things()
    .never_in_a_batch()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct GenerateLayout {
    /// 1 to 4.
    bedrooms: i32,
    /// No ada error, and a 1500 mm turning circle in each bedroom.
    wheelchair: Option<bool>,
    /// Outer size, west to east. Default: what the rooms need.
    width: Option<i32>,
    /// Outer size, south to north.
    depth: Option<i32>,
    seed: Option<u32>,
}

pub fn generate_layout() -> Tool {
    let description = "Replace the plan with a new, furnished home on one level. Each seed gives another home. The aid \
        and the rulebook stay. The person is always asked first, unless the plan is empty. It can be undone.";
    Tool::edit("generate_layout", description, |edit, args: GenerateLayout| {
        if !(1..=4).contains(&args.bedrooms) {
            return Err(Refusal::invalid(
                format!("bedrooms is {}.", args.bedrooms),
                "Ask for 1 to 4, and add more with add_room.",
            )
            .into());
        }
        for (side, size) in [("The width", args.width), ("The depth", args.depth)] {
            size.map_or(Ok(()), |size| within(side, size, 1000..=40_000))?;
        }
        let plan = edit.draft.plan();
        if let Some((id, locked)) = plan.entities().find(|(id, _)| plan.is_locked(*id)) {
            let message = format!("{} ({id}) is locked, and a new home would replace it.", locked.name());
            return Err(Refusal::new(
                Code::Locked,
                message,
                "It has to be unlocked first, or a new plan begun.",
            )
            .with("entity", id)
            .into());
        }
        clear(
            edit,
            Keep::Rules,
            &format!(
                "Replace the plan with a new home with {}",
                words::count(args.bedrooms as usize, "bedroom")
            ),
        );
        leave_venue(edit)?;
        let (bedrooms, wheelchair) = (args.bedrooms as u32, args.wheelchair == Some(true));
        propose(
            edit,
            Ask::Generate(Brief {
                bedrooms,
                wheelchair,
                size: [args.width, args.depth],
                seed: args.seed.unwrap_or(0).into(),
            }),
        )
    })
    .consequential()
    .never_in_a_batch()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct OptimiseLayout {
    /// How many to add, up to 2000. Default: as many as fit.
    seats: Option<u32>,
    /// Default: that of the seats that are there.
    style: Option<Style>,
    /// Default: the largest.
    room: Option<Place>,
    seed: Option<u32>,
}

pub fn optimise_layout() -> Tool {
    let description = "Add seats to a hall, as rounds, banquet rows or theatre rows, in step with those that are there and \
        with the wheelchair places that they call for. It brings no error of the assembly pack and obeys the rulebook; \
        if the seats do not fit, it says what binds and how many do. It takes a few seconds.";
    Tool::edit("optimise_layout", description, |edit, args: OptimiseLayout| {
        if args.seats.is_some_and(|seats| !(1..=2000).contains(&seats)) {
            return Err(Refusal::invalid(
                "seats must be from 1 to 2000.",
                "Leave it out for as many as fit.",
            )
            .into());
        }
        let home = edit.studio.home();
        let largest = || {
            let room = home.rooms().max_by(|a, b| a.area_m2().total_cmp(&b.area_m2()));
            room.ok_or(Refusal::new(
                Code::NotFound,
                "The plan has no room to seat.",
                "Draw the hall, or apply the hall template.",
            ))
        };
        let room = args.room.as_ref().map_or_else(largest, |room| home.find_room(room, None))?.id;
        let (seats, seed) = (args.seats.map(|seats| seats as usize), args.seed.unwrap_or(0).into());
        propose(edit, Ask::Seat(Seating { room, seats, style: args.style, seed }))
    })
    .places_things()
    .never_in_a_batch()
}
