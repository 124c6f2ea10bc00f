use crate::{Finding, Pack, Severity, checks};
use leeway_measure::Obstacles;
use leeway_plan::Home;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

/// What no check covers. While anything is listed here, no plan can be said to work.
pub const NOT_CHECKED: &[&str] = &[
    "how long a pinch is",
    "whether a real chair can make each turn",
    "turning space",
    "room to manoeuvre at doors",
    "clear floor at beds and fixtures",
    "headroom in doorways",
    "steps and thresholds",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Works,
    Fails,
    #[default]
    Incomplete,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub verdict: Verdict,
    /// Errors first.
    pub findings: Vec<Finding>,
    pub score: u32,
}

impl Report {
    pub fn new(home: &Home, pack: &Pack) -> Self {
        let mut findings = Vec::new();
        for floor in home.floors() {
            let obstacles = Obstacles::new(home.plan(), floor);
            let level = checks::Level { home, floor, obstacles: &obstacles, pack };
            checks::CHECKS.iter().for_each(|check| check(&level, &mut findings));
        }
        findings.sort_by(|a, b| (a.severity, a.identity()).cmp(&(b.severity, b.identity())));
        let mut report = Self { findings, ..Self::default() };
        let (errors, warnings) = (report.count(Severity::Error), report.count(Severity::Warning));
        let score = 100_usize.saturating_sub(3 * warnings);
        report.score = if errors > 0 { score.min(59).saturating_sub(5 * (errors - 1)) } else { score } as u32;
        report.verdict = match errors {
            0 if NOT_CHECKED.is_empty() => Verdict::Works,
            0 => Verdict::Incomplete,
            _ => Verdict::Fails,
        };
        report
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    /// The findings that `other` does not have.
    pub fn beyond(&self, other: &Self) -> Vec<&Finding> {
        let known: HashSet<_> = other.findings.iter().map(Finding::identity).collect();
        self.findings.iter().filter(|finding| !known.contains(&finding.identity())).collect()
    }
}
