//! What the long searches have in common: how they try things, and what they give back.

use leeway_plan::diff::Change;
use leeway_plan::order::map_of;
use leeway_plan::plan::Slot;
use leeway_plan::{Class, Diff, Entity, Home, Id, Item};
use leeway_rules::{Finding, Fix, Pack, Report, Severity};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// What a search needs from whoever runs it.
#[derive(Clone, Copy)]
pub struct Bench<'a> {
    /// The home after some tool calls, unless one is refused or disturbs something locked.
    pub apply: &'a dyn Fn(&Home, &[Fix]) -> Option<Home>,
    /// Hears how much is done, from 0 to 1.
    pub progress: &'a dyn Fn(f64),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Proposal {
    pub summary: String,
    pub calls: Vec<Fix>,
    /// What falls short, or needs a look.
    pub notes: Vec<String>,
}

/// The constraint that binds, and the nearest thing that can be done.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Impossible {
    pub why: String,
    pub instead: String,
}

impl Impossible {
    pub(crate) fn new(why: impl Into<String>, instead: impl Into<String>) -> Self {
        Self { why: why.into(), instead: instead.into() }
    }
}

pub(crate) fn call(tool: &str, args: Value) -> Fix {
    Fix { tool: tool.to_owned(), args }
}

/// The call that puts an item where it is. A size is given only where it is not the usual one.
pub(crate) fn adding(item: &Item) -> Fix {
    let mut args = json!({"at": item.at, "rotation": item.rotation, "level": item.level});
    if let Some(product) = &item.product {
        args["sku"] = json!(product.sku);
        return call("place_supplier_product", args);
    }
    args["kind"] = json!(item.kind);
    let sizes = [("width", item.width), ("depth", item.depth), ("height", item.height)];
    for ((field, size), _) in
        sizes.into_iter().zip(item.model().size).filter(|((_, size), usual)| size != usual)
    {
        args[field] = json!(size);
    }
    call("add_item", args)
}

pub(crate) fn changed(home: &Home, changes: impl IntoIterator<Item = (Id, Entity)>) -> Home {
    let change = |(id, entity)| (id, Change { before: None, after: Some(Slot::new(entity)) });
    home.after(&Diff(map_of(changes.into_iter().map(change))))
}

/// The number that [`with_items`] gives its first item.
pub(crate) fn with_items(home: &Home, items: &[Item]) -> Home {
    let ids = (home.plan().next_number()..).map(|number| Id { class: Class::Item, number });
    changed(home, ids.zip(items.iter().cloned().map(Entity::from)))
}

/// The checker's view of a home before a search began.
pub(crate) struct Referee<'a> {
    home: Home,
    reports: Vec<(&'a Pack, Report)>,
}

/// What a change brings with it. An error that gets worse counts as a new one.
#[derive(Clone, Default)]
pub(crate) struct Harm {
    pub errors: Vec<Finding>,
    pub warnings: Vec<Finding>,
}

impl<'a> Referee<'a> {
    pub fn new(home: &Home, packs: &[&'a Pack]) -> Self {
        Self {
            home: home.clone(),
            reports: packs.iter().map(|pack| (*pack, Report::new(home, pack))).collect(),
        }
    }

    pub fn known(&self) -> impl Iterator<Item = &Finding> {
        self.reports.iter().flat_map(|(_, report)| &report.findings)
    }

    /// An `Err` is the breach of a rule that the person enforces.
    pub fn harm(&self, home: &Home) -> Result<Harm, Box<Finding>> {
        let mut harm = Harm::default();
        for (pack, before) in &self.reports {
            let after = Report::new(home, pack);
            if let Some(breach) = after.worsened(before, [&self.home, home]).first() {
                return Err(breach.finding.clone().into());
            }
            let was = |now: &Finding| before.findings.iter().find(|old| old.identity() == now.identity());
            let miss = |finding: &Finding| (finding.required - finding.measured).abs();
            let is_worse = |now: &&Finding| {
                now.severity == Severity::Error && was(now).is_some_and(|old| miss(now) > miss(old))
            };
            for finding in after.beyond(before).into_iter().chain(after.findings.iter().filter(is_worse)) {
                match finding.severity {
                    Severity::Error => harm.errors.push(finding.clone()),
                    Severity::Warning => harm.warnings.push(finding.clone()),
                    Severity::Info => {}
                }
            }
        }
        Ok(harm)
    }
}
