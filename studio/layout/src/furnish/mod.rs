//! Furnishes a room group by group. Geometry offers a few places for each, and the checker chooses.

mod groups;
mod site;
mod stock;

pub(crate) use groups::SOFAS;

use crate::search::{Bench, Harm, Impossible, Proposal, Referee, adding, with_items};
use groups::{Group, Wish};
use leeway_measure::Obstacles;
use leeway_plan::Order;
use leeway_plan::{Home, Id, Item, Rect, Room, words};
use leeway_rules::Pack;
use serde::{Deserialize, Serialize};
use shared_protocol::{Product, money};
use site::Site;
use stock::{Stock, cents};

/// The checks that one pass over a room may spend.
const CHECKS: usize = 60;
/// How many places are put to the checker for one recipe, and how many of a wish's are built on.
const TRIED: usize = 6;
const BUILT_ON: usize = 3;
/// From generous to desperate: how much floor things get to be used from, and whether new errors are borne.
const PASSES: [(f64, bool); 4] = [(1.0, false), (0.6, false), (1.0, true), (0.5, true)];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Furnish {
    pub room: Id,
    /// What to buy from, and the most to spend in cents.
    pub shop: Option<(Vec<Product>, i64)>,
    pub seed: u64,
}

/// A room part of the way there.
#[derive(Clone)]
pub(crate) struct Furnished {
    pub home: Home,
    pub items: Vec<Item>,
    pub harm: Harm,
    /// What it should have, and found no place.
    pub left_out: Vec<&'static str>,
    uses: Vec<Rect>,
}

impl Furnished {
    fn bare(home: &Home) -> Self {
        Self {
            home: home.clone(),
            items: Vec::new(),
            harm: Harm::default(),
            left_out: Vec::new(),
            uses: Vec::new(),
        }
    }
}

pub(crate) struct Furnisher<'a> {
    room: &'a Room,
    referee: Referee<'a>,
    stock: Stock<'a>,
    budget: i64,
    /// The turning circle that must be left.
    circle: f64,
    random: fastrand::Rng,
    checks: usize,
}

impl<'a> Furnisher<'a> {
    pub fn new(home: &Home, room: &'a Room, packs: &[&'a Pack], is_for_a_chair: bool, seed: u64) -> Self {
        Self {
            room,
            referee: Referee::new(home, packs),
            stock: Stock { level: room.level, shop: None, is_for_a_chair, is_cramped: false },
            budget: i64::MAX,
            circle: 0.0,
            random: fastrand::Rng::with_seed(seed),
            checks: 0,
        }
    }

    pub fn leaving(self, circle: f64) -> Self {
        Self { circle, ..self }
    }

    fn is_met(&self, home: &Home, wish: &Wish) -> bool {
        let mut items = home.plan().items_at(self.room.level);
        items.any(|(_, item)| {
            wish.met_by.contains(&&*item.kind) && self.room.shape.contains(item.rect().centre)
        })
    }

    /// The ways to grant a wish by one recipe, the least harmful first.
    fn ways(
        &mut self,
        so_far: &Furnished,
        recipe: groups::Recipe,
        (ease, bears_errors): (f64, bool),
    ) -> Vec<Furnished> {
        let floor = so_far.home.floor_of(self.room.level);
        let obstacles = Obstacles::new(so_far.home.plan(), &floor);
        let site = Site::new(&obstacles, self.room, ease).keeping_free(&so_far.uses);
        let stock = Stock { is_cramped: ease < 1.0, ..self.stock };
        let places = site.places(recipe, &stock, || self.random.f64());
        let (left, circle) = (self.budget - cents(&so_far.items), self.circle);
        let is_worth_a_check = |group: &Group| {
            cents(&group.pieces) <= left && (circle == 0.0 || site.circle_with(group) >= circle)
        };
        let mut ways = Vec::new();
        for group in places.into_iter().filter(is_worth_a_check).take(TRIED.min(self.checks)) {
            self.checks -= 1;
            let home = with_items(&so_far.home, &group.pieces);
            let Some(harm) = self.referee.harm(&home).ok() else { continue };
            let brings = [
                harm.errors.len() > so_far.harm.errors.len(),
                harm.warnings.len() > so_far.harm.warnings.len(),
            ];
            if bears_errors || !brings[0] {
                let (items, uses) =
                    ([&so_far.items[..], &group.pieces].concat(), [&so_far.uses[..], &group.uses].concat());
                ways.push(Furnished { home, items, harm, uses, left_out: so_far.left_out.clone() });
            }
            if brings == [false; 2] && ways.len() >= 2 {
                break;
            }
        }
        ways.order_by_key(|way| (way.harm.errors.len(), way.harm.warnings.len()));
        ways
    }

    /// Grants all of some wishes, going back on an earlier choice where a later one finds no place.
    fn grant(&mut self, so_far: &Furnished, wishes: &[&Wish], pass: (f64, bool)) -> Option<Furnished> {
        let Some((wish, rest)) = wishes.split_first() else { return Some(so_far.clone()) };
        if self.is_met(&so_far.home, wish) {
            return self.grant(so_far, rest, pass);
        }
        wish.recipes.iter().find_map(|recipe| {
            self.ways(so_far, *recipe, pass).iter().take(BUILT_ON).find_map(|way| self.grant(way, rest, pass))
        })
    }

    fn insist(&mut self, so_far: &Furnished, wishes: &[&Wish]) -> Option<Furnished> {
        PASSES.into_iter().find_map(|pass| {
            self.checks = CHECKS;
            self.grant(so_far, wishes, pass)
        })
    }

    fn wishes(&self) -> &'static [Wish] {
        self.room
            .kind
            .map_or(&[], |kind| groups::wishes(kind, self.room.area_m2(), self.stock.is_for_a_chair))
    }

    pub fn run(&mut self, home: &Home) -> Furnished {
        let empty = Furnished::bare(home);
        let (needed, extras): (Vec<&Wish>, Vec<&Wish>) =
            self.wishes().iter().partition(|wish| wish.is_needed);
        let mut done = self.insist(&empty, &needed).unwrap_or_else(|| {
            needed.iter().fold(empty, |mut so_far, wish| {
                self.insist(&so_far, &[wish]).unwrap_or_else(|| {
                    so_far.left_out.push(wish.called);
                    so_far
                })
            })
        });
        for wish in extras.into_iter().filter(|wish| self.room.area_m2() >= wish.least_area) {
            self.checks = TRIED;
            let harmless = self
                .grant(&done, &[wish], PASSES[0])
                .filter(|more| more.harm.warnings.len() <= done.harm.warnings.len());
            done = harmless.unwrap_or(done);
        }
        done
    }
}

impl Furnish {
    pub fn run(&self, home: &Home, bench: Bench) -> Result<Proposal, Impossible> {
        let room = home.room(self.room).ok_or(Impossible::new("That room has gone.", "Call get_plan."))?;
        let furnisher = |budget| {
            let mut furnisher = Furnisher::new(home, room, &[Pack::of(home.plan())], true, self.seed);
            (furnisher.stock.shop, furnisher.budget) =
                (self.shop.as_ref().map(|(products, _)| &products[..]), budget);
            furnisher
        };
        let mut first = furnisher(self.shop.as_ref().map_or(i64::MAX, |(_, budget)| *budget));
        if first.wishes().is_empty() {
            let why = format!("Leeway does not know what belongs in {}.", room.name);
            return Err(Impossible::new(
                why,
                "Give it a kind such as bedroom or living, or seat a hall with optimise_layout.",
            ));
        }
        let done = first.run(home);
        (bench.progress)(0.7);
        let price = |items: &[Item]| {
            Some(money(cents(items), &items.iter().find_map(|item| item.product.as_ref())?.currency))
        };
        if self.shop.is_some() && !done.left_out.is_empty() {
            let needed: Vec<&Wish> = first.wishes().iter().filter(|wish| wish.is_needed).collect();
            let within = |budget| {
                furnisher(budget)
                    .insist(&Furnished::bare(home), &needed)
                    .filter(|done| cents(&done.items) > 0)
            };
            let ever_cheaper =
                std::iter::successors(within(i64::MAX), |dearer| within(cents(&dearer.items) - 1));
            if let Some(enough) = ever_cheaper.take(6).last().and_then(|done| price(&done.items)) {
                let why =
                    format!("The budget leaves {} with no {}.", room.name, words::listed(&done.left_out, 5));
                return Err(Impossible::new(why, format!("With {enough} it gets all that it needs.")));
            }
        }
        let lacks = (!done.left_out.is_empty()).then(|| {
            let nor = if self.shop.is_some() { ", or the shop has none" } else { "" };
            format!(
                "{} has no place for a {} clear of doors, windows and what the rulebook keeps clear{nor}.",
                room.name,
                words::listed(&done.left_out, 5)
            )
        });
        if done.items.is_empty() {
            let why = lacks
                .unwrap_or(format!("{} has all that it needs, and no room to spare for more.", room.name));
            return Err(Impossible::new(
                why,
                "Move or remove something there, or add one smaller piece with add_item.",
            ));
        }
        let carried =
            done.items.iter().filter(|item| item.product.is_some()).map(|item| crate::carry(home, item));
        let mut notes: Vec<String> =
            lacks.into_iter().chain(carried.filter(|way| !way.goes_in).map(|way| way.says)).collect();
        notes.extend(
            done.harm
                .errors
                .first()
                .map(|error| format!("No arrangement was found that meets the standard: {}", error.message)),
        );
        notes.dedup();
        let names = words::listed(done.items.iter().map(|item| &item.name), 4);
        let cost = price(&done.items).map_or_default(|price| format!(", for {price}"));
        let summary = format!("Furnished {} with {names}{cost}.", room.name);
        Ok(Proposal { summary, calls: done.items.iter().map(adding).collect(), notes })
    }
}
