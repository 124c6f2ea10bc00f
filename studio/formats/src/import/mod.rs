//! Each reader makes a [`Sketch`] of what its file holds, and one assembler makes that a plan.

mod account;
mod assemble;
mod boxes;
mod caveats;
mod dxf;
mod gaps;
mod ifc;
mod picture;
mod sh3d;
mod sketch;
mod trace;
mod vocabulary;

pub use account::{Account, Layer};
pub(crate) use caveats::Caveats;
pub use dxf::Unit;
pub(crate) use sketch::Own;
pub use trace::propose_walls;

use crate::Progress;
use leeway_plan::file::{self, Document};
use leeway_plan::{Code, Refusal};
use serde::Deserialize;
use sketch::Sketch;

pub const LARGEST_FILE: u64 = 200_000_000;
const MOST_RECORDS: usize = 5_000_000;
const DEEPEST_NESTING: usize = 32;

/// What the person has said, where Leeway would otherwise work it out.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Choices {
    pub unit: Option<Unit>,
    pub wall_layers: Option<Vec<String>>,
    pub opening_layers: Option<Vec<String>>,
    /// Of a PDF, from 1.
    pub page: Option<usize>,
    /// Of a picture. With it, its walls are traced.
    pub mm_per_pixel: Option<f64>,
    /// Of a photographed sheet: fractions of the picture, clockwise from the top left.
    pub corners: Option<[[f64; 2]; 4]>,
}

pub struct Imported {
    pub document: Document,
    /// None for Leeway's own format, which comes in whole.
    pub account: Option<Account>,
}

pub fn check_size(bytes: u64) -> Result<(), Refusal> {
    if bytes <= LARGEST_FILE {
        return Ok(());
    }
    Err(too_large(format!("The file has {} MB, and Leeway imports at most 200 MB.", bytes / 1_000_000)))
}

fn too_large(message: impl Into<String>) -> Refusal {
    Refusal::new(Code::TooLarge, message, "Save only the storey or the flat that you need, and open that.")
}

fn cut_off(format: &str, why: &str) -> Refusal {
    Refusal::invalid(
        format!("This {format} file is cut off or damaged: {}.", leeway_plan::words::shortened(why, 200)),
        "Download or save it again, and open the new copy.",
    )
}

/// Whether `wanted` stands in the first or the last few thousand bytes.
fn ends_hold(bytes: &[u8], is_head: bool, wanted: &[u8]) -> bool {
    let part =
        if is_head { &bytes[..bytes.len().min(4096)] } else { &bytes[bytes.len().saturating_sub(4096)..] };
    part.windows(wanted.len()).any(|window| window.eq_ignore_ascii_case(wanted))
}

/// The format is told by what the file holds, since names are changed and lost.
pub fn import(name: &str, bytes: &[u8], choices: &Choices, progress: Progress) -> Result<Imported, Refusal> {
    check_size(bytes.len() as u64)?;
    let text = encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| encoding.decode(bytes).0);
    let bytes = text.as_ref().map_or(bytes, |text| text.as_bytes());
    let mut account = Account::default();
    let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    let sketch = match bytes.trim_ascii_start() {
        [] => return Err(Refusal::invalid("The file is empty.", "Download or save it again.")),
        [b'{', ..] => {
            return Ok(Imported { document: file::read(&String::from_utf8_lossy(bytes))?, account: None });
        }
        text if text.starts_with(b"http") => {
            return Ok(Imported {
                document: leeway_tools::link::read(&String::from_utf8_lossy(text))?,
                account: None,
            });
        }
        [b'A', b'C', b'1', b'0', ..] => {
            return Err(Refusal::invalid(
                "This is a DWG drawing, which Leeway does not read.",
                "In your CAD program choose Save As, DXF, or ask its author for a DXF.",
            ));
        }
        [b'P', b'K', ..] => sh3d::read(bytes, &mut account)?,
        _ if picture::is_one(bytes) => trace::read(name, bytes, choices, &mut account)?,
        _ if ends_hold(bytes, true, b"ISO-10303-21") => ifc::read(bytes, &mut account, progress)?,
        _ if ends_hold(bytes, true, b"SECTION") || extension == "dxf" => {
            dxf::read(bytes, choices, &mut account, progress)?
        }
        _ => {
            return Err(Refusal::invalid(
                "This is not a readable Leeway plan, nor a format that Leeway imports.",
                "It reads its own .json, IFC, DXF, Sweet Home 3D, PDF, PNG, JPEG and WebP.",
            ));
        }
    };
    progress(0.9);
    Ok(Imported { document: assemble::plan(sketch.at_the_origin(), &mut account)?, account: Some(account) })
}

impl Sketch {
    fn or_refused(self, format: &str) -> Result<Self, Refusal> {
        if self.storeys.iter().any(|storey| !storey.walls.is_empty() || !storey.spaces.is_empty()) {
            return Ok(self);
        }
        let message = format!("This {format} file holds no walls and no rooms that can be read.");
        Err(Refusal::invalid(message, "Export the architectural model, with its walls, and open that."))
    }
}
