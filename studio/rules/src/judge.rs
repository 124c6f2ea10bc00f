//! Holds a measurement against a rule's figure: clear, too close to call, or short.

use crate::finding::TOO_CLOSE;
use crate::rule::Rule;
use crate::{Finding, Severity};
use leeway_plan::Order;
use leeway_plan::geometry::round_down;
use leeway_plan::{Class, Home, Id, Source, words};

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Millimetres,
    SquareMetres,
}

#[derive(Clone)]
pub struct Measure {
    pub value: f64,
    pub limit: f64,
    /// The limit is a maximum.
    pub at_most: bool,
    pub unit: Unit,
    /// How far out the value may be, and what it rests on.
    pub doubt: f64,
    pub rests_on: Vec<Id>,
}

impl Measure {
    pub fn at_least(value: f64, limit: f64) -> Self {
        let value = round_down(value).into();
        Self { value, limit, at_most: false, unit: Unit::Millimetres, doubt: 0.0, rests_on: Vec::new() }
    }

    pub fn at_most(value: f64, limit: f64) -> Self {
        Self { at_most: true, ..Self::at_least((value - 0.5).ceil(), limit) }
    }

    pub fn area(square_metres: f64, limit: f64) -> Self {
        let (value, limit) =
            ((square_metres * 100.0 + 1e-6).floor() / 100.0, (limit * 100.0 - 1e-6).ceil() / 100.0);
        Self { value, unit: Unit::SquareMetres, ..Self::at_least(0.0, limit) }
    }

    /// It runs between these faces, one for each time that an id is given.
    pub fn between(mut self, home: &Home, faces: impl IntoIterator<Item = Id>) -> Self {
        for (id, doubt) in
            faces.into_iter().map(|id| (id, home.plan().doubt(id))).filter(|(_, doubt)| *doubt > 0.0)
        {
            self.doubt += doubt;
            self.rests_on.push(id);
        }
        self
    }

    /// Negative if it misses.
    pub fn spare(&self) -> f64 {
        if self.at_most { self.limit - self.value } else { self.value - self.limit }
    }

    pub fn is_clear(&self) -> bool {
        self.spare() >= self.doubt
    }

    /// Lower is worse: any miss is below any close call, and that below any clear pass.
    pub fn standing(&self) -> f64 {
        if self.spare() < 0.0 { self.spare() - 1e6 } else { self.spare() - self.doubt }
    }

    fn written(&self, value: f64) -> String {
        match self.unit {
            Unit::Millimetres => format!("{value:.0} mm"),
            Unit::SquareMetres => format!("{value:.2} m²"),
        }
    }
}

/// "Door 1 (traced), Sofa (a usual size)".
pub fn doubted(home: &Home, ids: &[Id]) -> String {
    let mut ids = ids.to_vec();
    ids.order();
    ids.dedup();
    let named = ids.iter().map(|id| {
        let source = match home.plan().source(*id) {
            Source::Default if id.class == Class::Item => "a usual size".to_owned(),
            Source::Default => "a default size".to_owned(),
            source => words::word(source),
        };
        format!("{} ({source})", home.name(*id).unwrap_or_default())
    });
    words::listed(named, 4)
}

/// What one rule makes of the things that it is about.
pub struct Judge<'a> {
    home: &'a Home,
    pub rule: &'a Rule,
    pub findings: Vec<Finding>,
    pub passes: usize,
    /// What is being weighed is something that the home can do without.
    pub only_warns: bool,
}

impl<'a> Judge<'a> {
    pub fn new(home: &'a Home, rule: &'a Rule) -> Self {
        Self { home, rule, findings: Vec::new(), passes: 0, only_warns: false }
    }

    /// `describe` gets the value with its unit, and is called only if there is something to say.
    pub fn weigh(&mut self, measure: Measure, describe: impl FnOnce(&str) -> Finding) {
        let is_short = measure.spare() < 0.0;
        // Advice is not worth a trip with the tape.
        if measure.is_clear() || (!is_short && (self.only_warns || self.rule.severity != Severity::Error)) {
            self.passes += 1;
            return;
        }
        let seen = describe(&measure.written(measure.value));
        let (verb, limit) =
            (if measure.at_most { "may be at most" } else { "needs" }, measure.written(measure.limit));
        let unit = if measure.unit == Unit::Millimetres { "mm" } else { "m2" }.to_owned();
        let message = format!("{}, and {verb} {limit}.", seen.message);
        self.report(Finding { message, measured: measure.value, required: measure.limit, unit, ..seen });
        let Some(finding) = self.findings.last_mut().filter(|_| -measure.spare() <= measure.doubt) else {
            return;
        };
        let (doubt, what) = (measure.written(measure.doubt), doubted(self.home, &measure.rests_on));
        if is_short {
            finding.message += &format!(" It may be {doubt} out: measure {what} before you change anything.");
        } else {
            finding.message = format!(
                "Too close to call. {} It may be {doubt} out: measure {what} with a tape.",
                finding.message
            );
            finding.about = Some(std::mem::replace(&mut finding.rule, TOO_CLOSE.to_owned()));
            (finding.severity, finding.fix) = (Severity::Warning, None);
        }
    }

    /// A breach. It takes the rule's name unless it has one.
    pub fn report(&mut self, finding: Finding) {
        let rule = self.rule;
        let may_not_apply = || {
            rule.rooms.contains(&None)
                && finding.room.and_then(|room| self.home.room(room)).is_some_and(|room| room.kind.is_none())
        };
        let severity = if self.only_warns || may_not_apply() { Severity::Warning } else { rule.severity };
        let name = if finding.rule.is_empty() { rule.rule.clone() } else { finding.rule.clone() };
        self.findings.push(Finding {
            rule: name,
            severity,
            clause: Some(rule.cited()),
            mark: Some(rule.mark),
            ..finding
        });
    }
}
