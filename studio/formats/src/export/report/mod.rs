//! The assessment report: what a therapist signs, and a builder, a landlord or a funder acts on.

mod blocks;
mod findings;
mod html;
mod pages;
mod repairs;
mod sources;
mod tasks;

pub use html::as_html;
pub use pages::as_pages;

use super::Options;
use super::figure::{self, Figure};
use crate::Progress;
use blocks::{Block, Document, Picture, Tone};
use leeway_plan::profile::TransferSide;
use leeway_plan::{Bounds, Home, Id, Units, Vec2, words};
use leeway_rules::trial::Status;
use leeway_rules::{Pack, Report, Severity, Trial, Verdict};

pub const TITLE: &str = "Home access assessment";
/// The most paper that a plan takes.
const FULL: Vec2 = Vec2::new(174.0, 205.0);

/// A plan, and all that was found of it.
struct Case<'a> {
    home: &'a Home,
    pack: &'a Pack,
    report: Report,
    trial: Trial,
    units: Units,
}

impl Case<'_> {
    fn say(&self, sentence: impl AsRef<str>) -> String {
        self.units.reword(sentence.as_ref())
    }

    fn length(&self, millimetres: impl Into<f64>) -> String {
        format!("{}\u{a0}{}", self.units.figure(millimetres.into()), self.units.suffix()).trim().to_owned()
    }

    /// At the largest scale that fits some paper.
    fn figure(&self, bounds: Bounds, paper: Vec2) -> Figure {
        Figure::new(bounds, figure::largest_scale(bounds, paper), self.units)
    }

    fn picture(&self, figure: Figure, level: Id, caption: &str) -> Picture {
        let storey = self
            .home
            .name(level)
            .filter(|_| self.home.floors().count() > 1)
            .map_or_default(|name| format!("{name}. "));
        Picture {
            scale_bar: figure::scale_bar(figure.scale as u32, self.units),
            page: figure.page(),
            caption: storey + caption,
        }
    }

    fn verdict(&self) -> Vec<Block> {
        let (verdict, missing) = self.report.verdict_with(Some(&self.trial));
        let needed = || self.trial.answers.iter().filter(|answer| answer.needed);
        let with = |status| needed().filter(|answer| answer.status == status).count();
        let (tone, headline) = match verdict {
            Verdict::Works => {
                (Tone::Good, "This plan works for the aid, and meets the rules that were checked.")
            }
            Verdict::Fails if self.trial.fails() => {
                (Tone::Bad, "This plan does not work for the aid as it stands.")
            }
            Verdict::Fails => (Tone::Bad, "This plan does not meet the standard as it stands."),
            Verdict::Incomplete => (Tone::Doubtful, "It is not yet known whether this plan works."),
        };
        let others = [
            (Status::Tight, "tight"),
            (Status::NoneFound, "no way found"),
            (Status::NotFinished, "not finished"),
        ];
        let others: String = others
            .iter()
            .filter(|(status, _)| with(*status) > 0)
            .map(|(status, words)| format!("; {words}: {}", with(*status)))
            .collect();
        let detail = format!(
            "Daily tasks that pass: {} of {}{others}. Under {}: {} and {}.",
            with(Status::Passes),
            needed().count(),
            self.pack.title,
            words::count(self.report.count(Severity::Error), "error"),
            words::count(self.report.count(Severity::Warning), "warning")
        );
        let to_do = (!missing.is_empty()).then(|| {
            [
                Block::Subheading("Still to find out".to_owned()),
                Block::List(missing.iter().map(|each| self.say(&each.message)).collect()),
            ]
        });
        [Block::Verdict(tone, headline.to_owned(), detail)]
            .into_iter()
            .chain(to_do.into_iter().flatten())
            .collect()
    }

    fn aid(&self) -> Vec<Block> {
        let (profile, aid) = (self.home.plan().profile(), &self.trial.aid);
        let how = if aid.measured { "measured" } else { "typical of its type, and not measured" };
        let turning = if aid.steering_radius == 0 {
            "Spins on the spot".to_owned()
        } else {
            format!("Steers on a radius of {}", self.length(aid.steering_radius))
        };
        let side = if profile.transfer_side == TransferSide::Either {
            "To either side".to_owned()
        } else {
            format!("To the person's {}", words::word(profile.transfer_side))
        };
        let facts = vec![
            ("Aid", aid.name.clone()),
            (
                "Size when occupied",
                format!("{} wide and {} long ({how})", self.length(aid.width), self.length(aid.length)),
            ),
            ("Turning", format!("{turning}, about an axle {} from its back", self.length(aid.pivot))),
            ("Highest step", self.length(aid.step)),
            ("Transfers", side),
            ("Margin for a pass", format!("{} on every side", self.length(profile.margin))),
        ];
        vec![Block::Heading("The person's aid".to_owned()), Block::Facts(facts)]
    }

    fn ending(&self) -> Vec<Block> {
        let limits = "This report is worked out from a plan, and is only as true as its sizes. It is not a structural survey or an approval under building law. Try the aid in the home before work is ordered.";
        let to_sign =
            ["Assessor's signature and date", "Client's agreement and date", "Owner's consent and date"];
        vec![
            Block::Heading("What was not checked".to_owned()),
            Block::List(
                self.pack
                    .unchecked()
                    .into_iter()
                    .chain(["how the walls are built, and what runs in them"])
                    .map(|what| self.say(words::title(what) + "."))
                    .collect(),
            ),
            Block::Heading("Agreement".to_owned()),
            Block::Text(limits.to_owned()),
            Block::Facts(to_sign.map(|who| (who, String::new())).to_vec()),
        ]
    }
}

pub fn of(home: &Home, options: &Options, progress: Progress) -> Document {
    let (profile, pack) = (home.plan().profile(), Pack::of(home.plan()));
    let case = Case {
        home,
        pack,
        report: Report::new(home, pack),
        trial: Trial::new(home, profile),
        units: options.units,
    };
    progress(0.1);
    let (client, today) = (&profile.client, words::instant(options.now)[..10].to_owned());
    let footer = [TITLE, &words::shortened(&client.name, 40), &today]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" · ");
    let head = vec![
        ("Client", client.name.clone()),
        ("Address", client.address.clone()),
        ("Assessor", client.assessor.clone()),
        ("Date of visit", client.visited.clone()),
        ("Goals", client.goals.clone()),
        ("Standard", pack.title.clone()),
        ("Prepared", format!("{today}, with Leeway")),
    ];
    let parts = [
        vec![Block::Facts(head)],
        case.verdict(),
        case.aid(),
        tasks::of(&case),
        findings::of(&case),
        repairs::of(&case, &|share| progress(0.3 + 0.6 * share)),
        sources::of(&case),
        case.ending(),
    ];
    Document { footer, blocks: parts.into_iter().flatten().collect() }
}
