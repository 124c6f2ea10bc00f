//! Each reader, fed sound files with random damage. It may refuse one, but must not panic or make an unsound plan.
//! `FUZZ_ROUNDS` makes it search longer.
#![cfg(test)]

use leeway_formats::export::{Options, export};
use leeway_formats::import::{Choices, import};
use leeway_plan::file;
use leeway_tools::Studio;
use std::io::{Cursor, Write};

const ODD_NUMBERS: [&str; 12] =
    ["0", "-1", "1", "1e308", "-1e300", "1e-300", "NaN", "inf", "2147483647", "-2147483648", "99999", ""];
const HOME: &str = r#"<home wallHeight='250'>
<level id='a' name='Ground' elevation='0' height='250'/>
<wall level='a' xStart='0' yStart='0' xEnd='400' yEnd='0' thickness='10' arcExtent='1.2'/>
<wall level='a' xStart='400' yStart='0' xEnd='400' yEnd='300' thickness='10' height='250'/>
<wall level='a' xStart='400' yStart='300' xEnd='0' yEnd='0' thickness='20'/>
<room level='a' name='Den'><point x='0' y='0'/><point x='400' y='0'/><point x='400' y='300'/></room>
<doorOrWindow level='a' name='Door' x='400' y='150' angle='1.57' width='90' depth='14' height='208' wallWidth='1' wallThickness='0.5'>
<sash xAxis='0.05' yAxis='0.6' startAngle='0' endAngle='-1.57'/></doorOrWindow>
<furnitureGroup level='a'><pieceOfFurniture name='Bed' x='300' y='90' width='90' depth='200' height='50' elevation='0'/></furnitureGroup>
<pieceOfFurniture level='a' name='Staircase' x='100' y='20' width='90' depth='200' height='250'/>
</home>"#;

/// Drops or repeats a line, or changes a number to an odd one or to another in the file.
fn damaged(text: &str, random: &mut fastrand::Rng) -> String {
    let mut text = text.to_owned();
    let is_figure = |letter: char| letter.is_ascii_digit() || letter == '.';
    for _ in 0..random.usize(1..6) {
        let mut span = |is_in: &dyn Fn(char) -> bool| {
            let at = text.floor_char_boundary(random.usize(..text.len()));
            let at = at + text[at..].find(is_in).unwrap_or(0);
            text[..at].trim_end_matches(is_in).len()..text.len() - text[at..].trim_start_matches(is_in).len()
        };
        let (line, number, other) = (span(&|letter| letter != '\n'), span(&is_figure), span(&is_figure));
        let (range, with) = match random.u8(..10) {
            0 if line.len() < text.len() / 2 => (line, String::new()),
            1 => (line.clone(), format!("{0}\n{0}", &text[line])),
            2..6 => (number, text[other].to_owned()),
            _ => (number, ODD_NUMBERS[random.usize(..ODD_NUMBERS.len())].to_owned()),
        };
        text.replace_range(range, &with);
    }
    text
}

fn fuzz(name: &str, sound: &str, pack: impl Fn(String) -> Vec<u8>) {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(60, |rounds| rounds.parse().unwrap());
    import(name, &pack(sound.to_owned()), &Choices::default(), &drop).unwrap();
    let fails = |seed: &u64| {
        let bytes = pack(damaged(sound, &mut fastrand::Rng::with_seed(*seed)));
        let read = || {
            let Ok(imported) = import(name, &bytes, &Choices::default(), &drop) else { return };
            let document =
                file::read(&file::write(&imported.document.plan, 1, imported.document.last_id)).unwrap();
            Studio::new(document, leeway_tools::Attendance::Token).report();
        };
        std::panic::catch_unwind(read).is_err()
    };
    assert_eq!((0..rounds).filter(fails).collect::<Vec<_>>(), [0; 0], "the seeds that {name} fails on");
}

fn fuzz_own(name: &str) {
    let text = export(Studio::sample(), name, &Options::default(), &drop).unwrap();
    fuzz(name, &String::from_utf8(text).unwrap(), String::into_bytes);
}

#[test]
fn a_plan_file() {
    fuzz_own("plan.json");
}

#[test]
fn a_link() {
    fuzz_own("plan.url");
}

#[test]
fn an_ifc() {
    fuzz_own("plan.ifc");
}

#[test]
fn a_dxf() {
    fuzz_own("plan.dxf");
}

#[test]
fn a_sweet_home() {
    fuzz("plan.sh3d", HOME, |xml| {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file("Home.xml", zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
        zip.finish().unwrap().into_inner()
    });
}
