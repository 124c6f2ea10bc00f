//! Forms that start a search, and the prices that repairs are costed by.

use super::{Form, Input};
use leeway_plan::prices::Work;
use leeway_plan::{Home, Id, Units, words};
use serde_json::json;

/// `near` is what is selected, whose room is offered first.
pub fn searching(home: &Home, level: Id, near: Option<Id>, units: Units) -> Vec<Form> {
    let (rooms, here) = super::adding::rooms(home, level, near);
    let form =
        |title, tool| Form { is_a_search: tool != "set_price", ..Form::new(title, tool, json!({}), units) };
    let options = |pairs: &[(&str, &str)]| {
        Input::Choice(pairs.iter().map(|(value, words)| ((*value).to_owned(), (*words).to_owned())).collect())
    };
    let seeded = |form: Form| form.with("Variation", "seed", Input::Number, 1);
    let prices = &home.plan().profile().prices;
    let priced =
        prices.each.iter().map(|(work, price)| format!("{} {price}", words::word(work).replace('_', " ")));
    let priced = Some(words::listed(priced, 12)).filter(|list| !list.is_empty()).unwrap_or("none".to_owned());
    let finishes = leeway_plan::prices::finishes();
    vec![
        form("repair this home", "suggest_repairs")
            .with("For", "for", options(&[("pack", "The standard"), ("aid", "The person's own aid")]), "")
            .with("Furniture may go", "may_remove_furniture", Input::Switch, false)
            .noting("It finds up to three ways, the least work first, and changes nothing until you approve one."),
        seeded(form("furnish a room", "furnish_room").with("Room", "room", rooms, here).with("Shop budget", "budget", Input::Number, ""))
            .noting("With a budget the pieces come from the shop. What is in the room stays."),
        seeded(
            form("generate a home", "generate_layout")
                .with("Bedrooms", "bedrooms", Input::Number, 2)
                .with("For a wheelchair", "wheelchair", Input::Switch, true)
                .length("Outer width", "width", None)
                .length("Outer depth", "depth", None),
        )
        .noting("It takes this plan's place, once you have seen it. Leave the sizes empty to let the rooms decide."),
        seeded(
            form("seat a hall", "optimise_layout")
                .with("Seats to add", "seats", Input::Number, "")
                .choice("As", "style", &["rounds", "banquet", "theatre"], None),
        )
        .noting("With no number, it adds as many as fit."),
        form("enter a price", "set_price")
            .choice("Work", "work", Work::ALL, Some(Work::WidenDoor))
            .with("Price each time", "price", Input::Number, "")
            .with("Currency", "currency", Input::Text, &prices.currency)
            .noting(format!("Your prices so far: {priced}.")),
        form("price a finish", "set_price")
            .choice("Finish", "finish", &finishes.iter().map(String::as_str).collect::<Vec<_>>(), Some("floor_oak"))
            .with("Price for a unit", "price", Input::Number, "")
            .with("Currency", "currency", Input::Text, &prices.currency)
            .noting("A unit is a square metre, or a metre of skirting. The schedule, under Export, adds them up."),
    ]
}
