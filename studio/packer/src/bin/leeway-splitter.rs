//! `leeway-splitter MODULE SITE FIRST` cuts the page's module in two. The first part goes to the file FIRST, for
//! wasm-bindgen, and the rest to the folder SITE with the script that links them.

use std::path::Path;
use wasm_encoder::Module;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_split_cli_support::{Options, transform};
use wasmparser::{CustomSectionReader, Parser};

/// Writes a module again without its names, and without the padding that the linker leaves in its numbers.
struct Compacter;

impl Reencode for Compacter {
    type Error = !;

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Result<(), Error> {
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, site, first] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: leeway-splitter MODULE SITE FIRST".into());
    };
    let bytes = std::fs::read(module)?;
    let mut options = Options::new(&bytes);
    (options.output_dir, options.main_out_path) = (Path::new(site), Path::new(first));
    (options.main_module, options.link_name) = ("./leeway_page.js", "./leeway_page_link.js");
    for path in transform(options)?.split_modules {
        let mut compact = Module::new();
        Compacter.parse_core_module(&mut compact, Parser::new(0), &std::fs::read(&path)?)?;
        std::fs::write(path, compact.finish())?;
    }
    Ok(())
}
