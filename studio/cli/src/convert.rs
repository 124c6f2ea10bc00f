//! Reading any format that Leeway imports, and `leeway export`.

use crate::plan_file;
use anyhow::{Context, Result, ensure};
use clap::Args;
use leeway_formats::export::{self, Options};
use leeway_formats::import::{self, Choices, Imported, Unit};
use leeway_plan::Units;
use leeway_tools::link::Private;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub fn word<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, serde_json::Error> {
    serde_json::from_value(text.to_lowercase().into())
}

#[derive(Args)]
pub struct Source {
    /// A Leeway plan or link, or an IFC, DXF, Sweet Home 3D, PDF or picture file
    file: PathBuf,
    /// A DXF's unit: mm, cm, dm, m, in or ft
    #[arg(long, help_heading = "Reading", value_parser = word::<Unit>)]
    unit: Option<Unit>,
    /// A DXF's layers of walls
    #[arg(long, help_heading = "Reading", value_name = "A,B", value_delimiter = ',')]
    wall_layers: Option<Vec<String>>,
    /// A DXF's layers of doors and windows
    #[arg(long, help_heading = "Reading", value_name = "A,B", value_delimiter = ',')]
    opening_layers: Option<Vec<String>>,
    /// A PDF's page, from 1
    #[arg(long, help_heading = "Reading")]
    page: Option<usize>,
    /// A picture's scale; with it, solid walls are traced
    #[arg(long, help_heading = "Reading", value_name = "MM")]
    mm_per_pixel: Option<f64>,
    /// Straighten a photo by a rectangle in it: x,y of each corner, clockwise from the top left, from 0 to 1
    #[arg(long, help_heading = "Reading", value_name = "X,Y,…", value_delimiter = ',')]
    corners: Option<Vec<f64>>,
}

#[derive(Args)]
pub struct Target {
    /// Its extension gives the format: json, html (the report), pdf, svg, png, dxf, ifc, glb, gltf, csv or url (a link)
    out: PathBuf,
    /// Make a PDF of the assessment report, and not of the plan
    #[arg(long)]
    report: bool,
    /// The level to draw; an SVG, a PNG and a DXF hold only one
    #[arg(long)]
    level: Option<String>,
    /// 50 for 1:50
    #[arg(long, value_name = "N")]
    scale: Option<u32>,
    /// Write feet and inches
    #[arg(long)]
    imperial: bool,
    /// Where a link opens the studio
    #[arg(long, value_name = "URL")]
    address: Option<String>,
    /// What a link also carries: client, aid, notes, reasons
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = word::<Private>)]
    include: Vec<Private>,
}

impl Source {
    fn import(&self, path: &Path) -> Result<Imported> {
        let corners = self
            .corners
            .as_deref()
            .map(|shares| {
                shares
                    .as_chunks()
                    .0
                    .try_into()
                    .ok()
                    .filter(|_| shares.len() == 8)
                    .context("--corners takes eight numbers")
            })
            .transpose()?;
        let Self { unit, page, mm_per_pixel, .. } = *self;
        let choices = Choices {
            unit,
            wall_layers: self.wall_layers.clone(),
            opening_layers: self.opening_layers.clone(),
            page,
            mm_per_pixel,
            corners,
        };
        import::check_size(fs::metadata(path)?.len())?;
        Ok(import::import(
            &path.file_name().unwrap_or_default().to_string_lossy(),
            &fs::read(path)?,
            &choices,
            &drop,
        )?)
    }

    /// What it took, guessed and left out goes to standard error.
    pub fn read(&self) -> Result<Imported> {
        let imported =
            self.import(&self.file).with_context(|| format!("cannot read {}", self.file.display()))?;
        imported.account.iter().for_each(|account| eprint!("Imported {}\n{account}", self.file.display()));
        Ok(imported)
    }
}

pub fn run(source: &Source, target: Target) -> Result<ExitCode> {
    let Target { out, report, level, scale, imperial, address, include } = target;
    let document = source.read()?.document;
    ensure!(
        !out.exists() || fs::canonicalize(&out)? != fs::canonicalize(&source.file)?,
        "{} is the file that is being read: give another name",
        out.display()
    );
    let (name, levels) = (out.to_string_lossy().to_lowercase(), document.plan.levels().len());
    if level.is_none()
        && levels > 1
        && [".svg", ".png", ".dxf"].iter().any(|extension| name.ends_with(extension))
    {
        eprintln!("This is the entrance level, of {levels}. Choose another with --level.");
    }
    let units = if imperial { Units::Imperial } else { Units::Metric };
    let options = Options {
        report,
        level,
        scale,
        units,
        now: leeway_server::now() as u64,
        address,
        include,
        longest_side: None,
    };
    let bytes = export::export(document, &name, &options, &drop)?;
    let out = std::path::absolute(out)?;
    plan_file::write_over(&out, &bytes).with_context(|| format!("cannot write {}", out.display()))?;
    Ok(ExitCode::SUCCESS)
}
