use crate::finding::TOO_CLOSE;
use crate::missing::{self, Missing};
use crate::{Breach, Finding, Pack, Severity, Trial, checks};
use leeway_plan::Home;
use leeway_plan::Order;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

/// What no pack and no search covers.
const NEVER_CHECKED: [&str; 3] = [
    "the way from the street or the car to the entrance",
    "castors swivelling, and room for a carer or a hoist",
    "what no plan shows: strength, balance, lighting and slippery floors",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Works,
    Fails,
    #[default]
    Incomplete,
}

/// A plan held against one pack.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// Errors first.
    pub findings: Vec<Finding>,
    missing: Vec<Missing>,
    /// Only the gate needs these, so they are not sent anywhere.
    #[serde(skip)]
    pub(crate) breaches: Vec<Breach>,
    pub score: u32,
}

impl Pack {
    /// Its own gaps, and those of every pack.
    pub fn unchecked(&self) -> Vec<&str> {
        self.not_checked.iter().map(String::as_str).chain(NEVER_CHECKED).collect()
    }
}

impl Report {
    pub fn new(home: &Home, pack: &Pack) -> Self {
        let mut breaches = Vec::new();
        let mut findings: Vec<Finding> =
            home.floors().flat_map(|floor| checks::findings(home, floor, pack, &mut breaches)).collect();
        findings.order_by(|a, b| (a.severity, a.identity()).cmp(&(b.severity, b.identity())));
        let mut report = Self { findings, missing: missing::facts(home, pack), breaches, score: 0 };
        let (errors, warnings) = (report.count(Severity::Error), report.count(Severity::Warning));
        let score = 100_usize.saturating_sub(3 * warnings);
        report.score = if errors > 0 { score.min(59).saturating_sub(5 * (errors - 1)) } else { score } as u32;
        report
    }

    /// How often one clause is broken and by how much in all, which is much quicker to learn than the whole report.
    pub fn breaches(home: &Home, pack: &Pack, clause: &str) -> (usize, i64) {
        let found: Vec<Finding> =
            home.floors().flat_map(|floor| checks::breaches(home, floor, pack, clause)).collect();
        (found.len(), found.iter().map(|finding| (finding.shortfall() * 50.0) as i64).sum())
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    /// The findings that `other` does not have.
    pub fn beyond(&self, other: &Self) -> Vec<&Finding> {
        let known: HashSet<_> = other.findings.iter().map(Finding::identity).collect();
        self.findings.iter().filter(|finding| !known.contains(&finding.identity())).collect()
    }

    /// What the plan must tell before any verdict can be `works`.
    pub fn missing_facts(&self) -> &[Missing] {
        &self.missing
    }

    /// Those facts, and the sizes to take with a tape.
    pub fn missing(&self) -> Vec<Missing> {
        let close = || self.findings.iter().filter(|finding| finding.rule == TOO_CLOSE);
        let tape = (close().count() > 0).then(|| {
            let message = format!(
                "Measure with a tape what is too close to call ({}).",
                leeway_plan::words::count(close().count(), "finding")
            );
            Missing::new(
                "tape",
                message,
                close().filter_map(|finding| finding.entities.first().copied()).take(100).collect(),
            )
        });
        self.missing.iter().cloned().chain(tape).collect()
    }

    /// By the pack alone.
    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.count(Severity::Error) > 0, &self.missing())
    }

    /// By the pack and the person's own aid, with all that stands between the plan and `works`.
    pub fn verdict_with(&self, trial: Option<&Trial>) -> (Verdict, Vec<Missing>) {
        let waiting =
            || vec![Missing::new("search", "Wait for the chair search, which has not finished.", Vec::new())];
        let missing = [self.missing(), trial.map_or_else(waiting, Trial::missing)].concat();
        (Verdict::of(self.count(Severity::Error) > 0 || trial.is_some_and(Trial::fails), &missing), missing)
    }

    /// The verdict in a few words.
    pub fn headline(&self, trial: Option<&Trial>) -> String {
        let (verdict, missing) = self.verdict_with(trial);
        let what = |wanted: &str| missing.iter().all(|missing| missing.what == wanted);
        match (verdict, self.count(Severity::Error)) {
            (Verdict::Works, _) => match self.count(Severity::Warning) {
                0 => "It works".to_owned(),
                warnings => format!("It works, with {}", leeway_plan::words::count(warnings, "warning")),
            },
            (Verdict::Fails, 0) => "It fails for this aid".to_owned(),
            (Verdict::Fails, errors) => format!("It fails: {}", leeway_plan::words::count(errors, "problem")),
            _ if trial.is_none() && what("search") => "Searching…".to_owned(),
            _ if what("try") => "Tight: try it on site".to_owned(),
            _ if self.missing.is_empty() && missing.iter().any(|missing| missing.what == "tape") => {
                "Too close to call".to_owned()
            }
            _ => "Incomplete".to_owned(),
        }
    }
}

impl Verdict {
    pub fn of(fails: bool, missing: &[Missing]) -> Self {
        match (fails, missing) {
            (true, _) => Self::Fails,
            (false, []) => Self::Works,
            (false, _) => Self::Incomplete,
        }
    }
}
