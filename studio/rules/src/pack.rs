//! The standards, read from `assets/packs`.

use crate::rule::{Rule, Test};
use leeway_plan::{Refusal, words};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    pub name: String,
    pub title: String,
    /// The minimums for habitable rooms that go with it. They follow its own rules.
    habitable: Option<String>,
    /// It is about a hall, which needs no bed and no bath.
    #[serde(default)]
    pub is_for_venues: bool,
    pub rules: Vec<Rule>,
    pub not_checked: Vec<String>,
}

macro_rules! asset {
    ($name:literal) => {
        include_str!(concat!("../../../assets/packs/", $name, ".json"))
    };
}

fn parse<T: serde::de::DeserializeOwned>(text: &str) -> T {
    leeway_plan::json::read(text).expect("the packs are well formed")
}

static PACKS: LazyLock<Vec<Pack>> = LazyLock::new(|| {
    let habitable: BTreeMap<String, Vec<Rule>> = parse(asset!("habitable"));
    let complete = |mut pack: Pack| {
        pack.rules.extend(pack.habitable.iter().flat_map(|name| habitable[name].clone()));
        pack
    };
    let texts = [
        asset!("ada"),
        asset!("part-m4-2"),
        asset!("part-m4-3"),
        asset!("din-18040-2"),
        asset!("iso-21542"),
        asset!("assembly"),
    ];
    texts.into_iter().map(parse).map(complete).collect()
});

/// A few words for what it is to break a rule.
pub fn title(rule: &str) -> String {
    static TITLES: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| parse(asset!("titles")));
    TITLES.get(rule).cloned().unwrap_or_else(|| words::title(rule))
}

impl Pack {
    pub fn all() -> &'static [Self] {
        &PACKS
    }

    /// The plan's own or, if this version does not know that one, the first.
    pub fn of(plan: &leeway_plan::Plan) -> &'static Self {
        Self::find(&plan.profile().pack).unwrap_or(&PACKS[0])
    }

    pub fn find(name: &str) -> Result<&'static Self, Refusal> {
        PACKS.iter().find(|pack| words::same_name(&pack.name, name.trim())).ok_or_else(|| {
            let names = words::listed(PACKS.iter().map(|pack| &pack.name), 20);
            Refusal::invalid(
                format!("There is no rule pack {}.", words::quoted(name)),
                format!("The packs are: {names}."),
            )
        })
    }

    pub fn ramp(&self) -> &crate::rule::Ramp {
        let found = self
            .rules
            .iter()
            .find_map(|rule| if let Test::Ramp(ramp) = &rule.test { Some(ramp) } else { None });
        found.expect("each pack has a ramp")
    }

    pub fn route_width(&self) -> f64 {
        let width = |rule: &Rule| if let Test::Route { min, .. } = rule.test { Some(min) } else { None };
        self.rules.iter().find_map(width).expect("each pack has a route width")
    }
}
