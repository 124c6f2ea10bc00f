//! Tools that give a verdict, and mend what it finds.

use crate::arguments::{Nothing, Page};
use crate::call::Reply;
use crate::job::{Ask, Found, Review};
use crate::tool::Offered;
use crate::{Tool, describe};
use leeway_layout::Fixer;
use leeway_plan::Order;
use leeway_plan::words::{self, count, word};
use leeway_plan::{Aid, Code, Opening, Refusal, lookup};
use leeway_rules::trial::{Hindrance, Status};
use leeway_rules::{Finding, Pack, Report, Severity, Trial, Verdict};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CheckPlan {
    /// ada, part-m4-2, part-m4-3, din-18040-2, iso-21542 or assembly. Default: the plan's own.
    pack: Option<String>,
    limit: Option<u32>,
    cursor: Option<String>,
}

fn how_it_fares(trial: &Trial) -> String {
    let needed =
        |status| trial.answers.iter().filter(|answer| answer.needed && answer.status == status).count();
    let tallies = [
        (Status::Passes, "pass"),
        (Status::Tight, "tight"),
        (Status::NoneFound, "with no way found"),
        (Status::NotFinished, "not finished"),
    ];
    let tallies = tallies
        .into_iter()
        .filter(|(status, _)| needed(*status) > 0)
        .map(|(status, words)| format!("{} {words}", needed(status)));
    let spare =
        trial.answers.iter().filter(|answer| !answer.needed && answer.status != Status::Passes).count();
    let spare = (spare > 0).then(|| format!("{spare} that are not needed do not pass"));
    match words::listed(tallies.chain(spare), 5) {
        none if none.is_empty() => format!("{} was not tried.", trial.aid.name),
        tallies => format!("Tasks for {} ({}): {tallies}.", trial.aid.name, trial.aid.sizes()),
    }
}

pub fn check_plan() -> Tool {
    let description = "Does this home work for this person? findings hold it against a standard, each with what was \
        measured, what is required and often a fix to call. tasks say whether their own aid gets into each room and out, \
        shuts the bathroom door and comes alongside WC and bed. The verdict is works only if nothing fails and missing is \
        empty; score only counts findings. Tell the person what missing and not_checked list. It never certifies compliance.";
    Tool::query("check_plan", description, |studio, call, args: CheckPlan| {
        let mut page = Page::new(args.limit, args.cursor.as_deref())?;
        let pack = args.pack.as_deref().map_or(Ok(Pack::of(studio.home().plan())), Pack::find)?;
        let Review { report, trial, reachable_percent, .. } = match &studio.review {
            Some(review) if review.pack == pack.name => review.clone(),
            known => {
                let trial = known.as_ref().map(|review| review.trial.clone());
                let done = call.work(studio, Ask::Review { pack: pack.name.clone(), trial })?;
                let Found::Review(review) = done.found.clone() else { return Err(call.lost().into()) };
                studio.keep(done.clone());
                review
            }
        };
        let (errors, warnings) = (report.count(Severity::Error), report.count(Severity::Warning));
        let (verdict, missing) = report.verdict_with(Some(&trial));
        let next = missing
            .first()
            .filter(|_| verdict == Verdict::Incomplete)
            .map(|first| format!(" {}", first.message));
        let summary = format!(
            "Verdict: {}, with {} and {}. {}{}",
            word(verdict),
            count(errors, "error"),
            count(warnings, "warning"),
            how_it_fares(&trial),
            next.unwrap_or_default(),
        );
        let reply = Reply::new(summary)
            .with("verdict", verdict)
            .with("pack", &pack.name)
            .with("score", report.score)
            .with("errors", errors)
            .with("reachable_percent", reachable_percent)
            .with("missing", missing)
            .with_json("findings", page.of(&report.findings, |finding| json!(finding)))
            .with_json("aid", describe::profile(studio.home().plan().profile()))
            .with_json("tasks", page.of(&trial.answers, describe::answer))
            .with("not_checked", pack.unchecked());
        Ok(page.finish(reply))
    })
    .untrusted()
}

fn hindrance(hindrance: &Hindrance) -> Value {
    let (first, titles) = (hindrance.first(), hindrance.answers.iter().map(|answer| &answer.title).take(20));
    json!({"tasks": titles.collect::<Vec<_>>(), "why": first.why, "where": first.stop})
}

pub fn compare_standards() -> Tool {
    let description = "Try the home with the person's own aid and with every typical one, from a walking frame to a \
        scooter: which it works for, what each is cut off from or finds tight, and where. Also its score under each \
        standard. Seconds on a flat, longer on a floor.";
    Tool::query("compare_standards", description, |studio, call, _: Nothing| {
        let Found::Compare(comparison) = call.work(studio, Ask::Compare)?.found.clone() else { return Err(call.lost().into()) };
        let describe = |(verdict, trial): &(Verdict, Trial)| {
            let hindrances = trial.hindrances();
            let with = |status| hindrances.iter().filter(|held| held.first().needed && held.first().status == status).take(20).map(hindrance).collect::<Value>();
            json!({
                "aid": trial.aid.preset, "name": trial.aid.name, "sizes": trial.aid.sizes(), "verdict": verdict,
                "cut_off": with(Status::NoneFound), "tight": with(Status::Tight), "not_finished": with(Status::NotFinished),
            })
        };
        let groups = [(Verdict::Works, "Works for"), (Verdict::Incomplete, "Not sure for"), (Verdict::Fails, "Fails for")].map(|(wanted, words)| {
            let names = comparison.aids.iter().filter(|(verdict, _)| *verdict == wanted).map(|(_, trial)| &trial.aid.name);
            Some(words::listed(names, 10)).filter(|names| !names.is_empty()).map(|names| format!("{words}: {names}."))
        });
        let reply = Reply::new(groups.into_iter().flatten().collect::<Vec<_>>().join(" "))
            .with_json("aids", comparison.aids.iter().map(describe).collect())
            .with("packs", &comparison.packs)
            .with("missing", studio.report().missing_facts());
        studio.comparison = Some(comparison.into());
        Ok(reply)
    })
    .untrusted()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct GetStandards {
    /// Whose clauses to list. Default: the plan's own.
    pack: Option<String>,
}

pub fn get_standards() -> Tool {
    let description = "List the rule packs, the clauses that one of them checks and does not check, how well each \
        figure is confirmed (mark: read in the standard, second_hand, recalled or Leeway's own), and the typical aids with their sizes.";
    Tool::query("get_standards", description, |studio, _, args: GetStandards| {
        let pack = args.pack.as_deref().map_or(Ok(Pack::of(studio.home().plan())), Pack::find)?;
        let checks = pack.rules.iter().map(|rule| json!({"rule": rule.rule, "clause" : rule.clause, "mark": rule.mark, "severity": rule.severity}));
        let mut checks: Vec<Value> = checks.collect();
        checks.dedup();
        let summary = format!(
            "{}: {} are checked. Passing them is not compliance.",
            pack.title,
            count(checks.len(), "rule")
        );
        Ok(Reply::new(summary)
            .with("pack", &pack.name)
            .with_json("checks", checks.into())
            .with("not_checked", pack.unchecked())
            .with_json(
                "packs",
                Pack::all().iter().map(|pack| json!({"name": pack.name, "title": pack.title})).collect(),
            )
            .with("aids", Aid::presets()))
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct FixViolation {
    /// The rule of one of the present findings. Default: any.
    rule: Option<String>,
    /// One of its entities, to choose among findings.
    entity: Option<String>,
    /// Default: the plan's own.
    pack: Option<String>,
}

pub fn fix_violation() -> Tool {
    let description = "Apply the fix of one finding: the gravest that matches and has one. A fix widens, moves or \
        rehangs one door, or moves one piece of furniture. A door is made as wide as the route through it needs too. It never deletes anything or moves a wall.";
    Tool::edit("fix_violation", description, |edit, args: FixViolation| {
        let home = edit.draft.home()?;
        let pack = args.pack.as_deref().map_or(Ok(Pack::of(home.plan())), Pack::find)?;
        let report = Report::new(home, pack);
        let mut named: Vec<_> = report
            .findings
            .iter()
            .flat_map(|finding| &finding.entities)
            .filter_map(|id| Some((*id, home.name(*id)?)))
            .collect();
        named.order();
        named.dedup();
        let entity = args
            .entity
            .as_deref()
            .map(|name| lookup::choose("entity with a finding", name, named.into_iter()))
            .transpose()?;
        let matches = |finding: &&Finding| {
            args.rule.as_ref().is_none_or(|rule| words::same_name(rule.trim(), &finding.rule))
                && entity.is_none_or(|id| finding.entities.contains(&id))
        };
        let Some(first) = report.findings.iter().find(matches) else {
            let mut rules: Vec<&str> = report.findings.iter().map(|finding| &*finding.rule).collect();
            rules.dedup();
            let next_step = match rules[..] {
                [] => "The plan has no findings.".to_owned(),
                _ => format!("The rules that are broken: {}.", words::listed(rules, 20)),
            };
            return Err(Refusal::new(Code::NotFound, "No finding matches.", next_step).into());
        };
        let mut fixer = Fixer::new(home, pack, &report);
        let fix = report.findings.iter().filter(matches).find_map(|finding| fixer.fix(finding)).ok_or_else(
            || {
                let next_step = "Change it with the edit tools, and try each change with dry_run first.";
                Refusal::new(
                    Code::DoesNotFit,
                    format!("No one small change was found that resolves this: {}", first.message),
                    next_step,
                )
            },
        )?;
        let steps = if fix.tool == "apply_batch" { fix.args["calls"].clone() } else { json!([fix]) };
        let summaries =
            super::batch::run(edit, leeway_plan::json::convert(&steps).expect("a fix is a list of calls"))?;
        let (before, after) = (edit.studio.home().plan(), edit.draft.plan());
        let needs_builder = before.all::<Opening>().any(|(id, old)| after.get::<Opening>(id) != Some(old));
        Ok(Reply::new(summaries.join(" ")).with("needs_builder", needs_builder).with("fix", fix))
    })
    .offered(Offered::WhileThereAreFindings)
}
