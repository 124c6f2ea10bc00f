//! Writes a plan as a drawing, a model, a schedule, a link or the assessment report.

mod dxf;
mod figure;
mod gltf;
mod ifc;
mod report;
mod sheet;

use crate::{Progress, paper};
use leeway_plan::file::{self, Document};
use leeway_plan::{Home, Refusal, Units, words};
use leeway_tools::link::{self, Private};
use leeway_tools::schedule::Schedule;
use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Options {
    /// A PDF is the report and not the plan.
    pub report: bool,
    /// For what holds one level: the entrance level unless it is said. A PDF then holds them all.
    pub level: Option<String>,
    /// 50 for 1:50.
    pub scale: Option<u32>,
    pub units: Units,
    /// Milliseconds since 1970.
    pub now: u64,
    /// Of a PNG, in pixels, where it is for a screen and not for print.
    pub longest_side: Option<u32>,
    /// For a link.
    pub address: Option<String>,
    pub include: Vec<Private>,
}

const EXTENSIONS: &str = "json, html (the report), pdf, svg, png, dxf, ifc, glb, gltf, csv and url (a link)";

/// By the extension of `name`.
pub fn export(
    Document { plan, rev, last_id }: Document,
    name: &str,
    options: &Options,
    progress: Progress,
) -> Result<Vec<u8>, Refusal> {
    let (level, extension) = (
        plan.find_level(options.level.as_deref())?,
        name.rsplit('.').next().unwrap_or_default().to_lowercase(),
    );
    let home = Home::new(plan);
    let (plan, sheet) = (home.plan(), |level| sheet::of(&home, level, options));
    Ok(match &*extension {
        "html" | "htm" => report::as_html(&report::of(&home, options, progress)).into(),
        "pdf" if options.report => {
            paper::pdf(report::TITLE, &report::as_pages(&report::of(&home, options, progress)))?
        }
        _ if options.report => {
            return Err(Refusal::invalid(
                "The report is a PDF or an HTML file.",
                "End its name with .pdf or .html.",
            ));
        }
        "json" => file::write(plan, rev, last_id).into(),
        "pdf" => {
            let levels = if options.level.is_some() { vec![level] } else { plan.levels() };
            paper::pdf("Floor plan", &levels.into_iter().map(sheet).collect::<Result<Vec<_>, _>>()?)?
        }
        "svg" => sheet(level)?.svg("Floor plan").into(),
        "png" => sheet(level)?.png(options.longest_side)?,
        "dxf" => dxf::write(&home, level, options.units)?,
        "ifc" => ifc::write(&home, options.now).into(),
        "glb" => gltf::binary(&home),
        "gltf" => gltf::text(&home).into(),
        // Without the mark, Excel misreads every letter that is not English.
        "csv" => format!("\u{feff}{}", Schedule::of(&home).csv()).into(),
        "url" => {
            (link::write(options.address.as_deref().unwrap_or(link::USUAL_ADDRESS), plan, &options.include)?
                + "\n")
                .into()
        }
        _ => {
            return Err(Refusal::invalid(
                format!("Leeway cannot write {}.", words::quoted(name)),
                format!("The extensions are {EXTENSIONS}."),
            ));
        }
    })
}
