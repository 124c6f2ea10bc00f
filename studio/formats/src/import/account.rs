//! What an import took, what it guessed and what it left out.

use super::Unit;
use leeway_plan::words;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Serialize)]
pub struct Layer {
    pub name: String,
    pub lines: usize,
    pub is_walls: bool,
    pub is_openings: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Account {
    pub took: Vec<String>,
    pub guessed: Vec<String>,
    pub left_out: Vec<String>,
    /// Of a DXF, for the person to confirm or change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<Unit>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub layers: Vec<Layer>,
    /// Of a picture or a PDF.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pages: Option<usize>,
    /// The names of what was left out, by the reason.
    #[serde(skip)]
    dropped: BTreeMap<(String, bool), Vec<String>>,
    /// Those of `left_out` that may be in the way. They stay with the plan, as notes.
    #[serde(skip)]
    pub(super) unsettled: Vec<String>,
}

impl Account {
    pub(super) fn drop(&mut self, why: &str, name: &str) {
        self.dropped.entry((why.to_owned(), false)).or_default().push(words::shortened(name, 100));
    }

    /// The same, for what may be in the way.
    pub(super) fn lose(&mut self, why: &str, name: &str) {
        self.dropped.entry((why.to_owned(), true)).or_default().push(words::shortened(name, 100));
    }

    pub(super) fn doubt(&mut self, line: Option<String>) {
        self.left_out.extend(line.clone());
        self.unsettled.extend(line);
    }

    /// Puts what was dropped into words.
    pub(super) fn close(&mut self) {
        for ((why, may_be_in_the_way), names) in std::mem::take(&mut self.dropped) {
            let mut counts: BTreeMap<String, usize> = BTreeMap::new();
            names.into_iter().for_each(|name| *counts.entry(name).or_default() += 1);
            let named = counts.into_iter().map(|(name, count)| match count {
                1 => name,
                _ => format!("{name} ({count})"),
            });
            let line = format!("{why}: {}.", words::listed(named, 8));
            self.unsettled.extend(may_be_in_the_way.then(|| line.clone()));
            self.left_out.push(line);
        }
    }
}

impl std::fmt::Display for Account {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let parts = [("took", &self.took), ("guessed", &self.guessed), ("left out", &self.left_out)];
        parts.iter().try_for_each(|(verb, lines)| {
            lines.iter().try_for_each(|line| writeln!(out, "  {verb:<12} {line}"))
        })
    }
}
