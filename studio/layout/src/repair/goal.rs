//! What a repair is for: the errors of a pack, or what holds the person's own aid up.

use leeway_plan::Home;
use leeway_rules::trial::Status;
use leeway_rules::{Finding, Needs, Pack, Report, Severity, Trial};

/// A home with what is wrong with it.
#[derive(Clone)]
pub struct State {
    pub home: Home,
    pub report: Report,
    /// The pack's errors and, if the repair is for the aid, its hindrances.
    pub faults: Vec<Finding>,
}

pub const TASK: &str = "task";

/// Each hindrance in the form of a finding, which stays the same one for as long as its first task is held up.
pub fn hindrances(home: &Home) -> Vec<Finding> {
    let (profile, trial) = (home.plan().profile(), Trial::new(home, home.plan().profile()));
    let held = trial
        .answers
        .iter()
        .filter(|answer| answer.needed && [Status::Tight, Status::NoneFound].contains(&answer.status));
    let fault = |answer: &leeway_rules::trial::Answer| {
        let stop = answer.stop.clone().unwrap_or_default();
        let figures = stop
            .figures
            .map_or([0, 300], |figures| [figures.measured, figures.required + 2 * profile.margin]);
        let doors = home.floor_of(answer.level);
        let near =
            doors.apertures_near(leeway_plan::Bounds::at(leeway_plan::geometry::vec(stop.at)).grown(900.0));
        let near =
            near.filter(|way| way.is_way() && !stop.between.contains(&way.id)).map(|way| way.id).collect();
        Finding {
            rule: TASK.to_owned(),
            about: Some(answer.title.clone()),
            severity: if answer.status == Status::Tight { Severity::Warning } else { Severity::Error },
            message: format!("{}: {}", answer.title, answer.why),
            measured: figures[0].into(),
            required: figures[1].into(),
            unit: "mm".to_owned(),
            entities: [vec![answer.room], stop.between, near].concat(),
            room: Some(answer.room),
            dimension: stop.dimension,
            needs: Some(Needs::Circle { at: stop.at, diameter: profile.aid.length * 3 / 2 }),
            ..Finding::default()
        }
    };
    held.map(fault).collect()
}

impl State {
    pub fn new(home: Home, pack: &Pack) -> Self {
        let report = Report::new(&home, pack);
        let faults =
            report.findings.iter().filter(|finding| finding.severity == Severity::Error).cloned().collect();
        Self { home, report, faults }
    }

    pub fn with_the_aid(mut self) -> Self {
        self.faults.extend(hindrances(&self.home));
        self
    }

    /// What has become of a fault. A task that went from tight to blocked is a new one.
    pub fn same_as(&self, fault: &Finding) -> Option<&Finding> {
        self.faults.iter().find(|other| match fault.rule == TASK {
            true => other.about == fault.about && other.severity <= fault.severity,
            false => other.identity() == fault.identity(),
        })
    }

    pub fn beyond(&self, other: &Self) -> Vec<Finding> {
        self.faults.iter().filter(|fault| other.same_as(fault).is_none()).cloned().collect()
    }
}
