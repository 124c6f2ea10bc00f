//! The report set on A4 pages.

use super::TITLE;
use super::blocks::{Block, Cell, Document, Picture};
use crate::paper::{INK, Page, RULE, SOFT, Type};
use leeway_plan::Vec2;

const A4: Vec2 = Vec2::new(210.0, 297.0);
const EDGE: f64 = 18.0;
const WIDTH: f64 = A4.x - 2.0 * EDGE;
const BOTTOM: f64 = A4.y - 22.0;
const BODY: Type = Type::plain(3.3);
const SMALL: Type = Type::plain(2.9);
/// So that a row always goes on one page.
const MOST_LINES: usize = 48;

/// A strip across the page that is never split.
struct Strip {
    page: Page,
    /// It must not be the last on a page.
    leads: bool,
    /// The head of its table, which is repeated on a new page.
    head: Option<usize>,
}

/// Texts side by side, each with where it starts and how wide it may be.
fn columns<'a>(texts: impl IntoIterator<Item = (f64, f64, &'a str, Type)>, above: f64, below: f64) -> Page {
    let mut page = Page::new(Vec2::new(WIDTH, above + SMALL.leading() + below));
    for (left, width, text, style) in texts {
        for (number, line) in style.wrapped(text, width).iter().take(MOST_LINES).enumerate() {
            let top = above + style.leading() * number as f64;
            page.text(Vec2::new(left, top + 1.05 * style.size), line, style);
            page.size.y = page.size.y.max(top + style.leading() + below);
        }
    }
    page
}

fn line(text: &str, style: Type, above: f64, below: f64) -> Page {
    columns([(0.0, WIDTH, text, style)], above, below)
}

fn underlined(mut page: Page, left: f64, colour: &str) -> Page {
    page.rule(Vec2::new(left, page.size.y - 0.2), WIDTH - left, colour);
    page
}

fn row<'a>(shares: &[(&str, f64)], cells: impl Iterator<Item = (&'a str, Type)>, colour: &str) -> Page {
    let spans = shares.iter().scan(0.0, |left, (_, share)| {
        Some((std::mem::replace(left, *left + share * WIDTH / 100.0), share * WIDTH / 100.0 - 2.5))
    });
    underlined(
        columns(spans.zip(cells).map(|((left, width), (text, style))| (left, width, text, style)), 1.2, 1.2),
        0.0,
        colour,
    )
}

fn pictures(pictures: &[Picture]) -> Page {
    let (width, tallest) = (
        WIDTH / pictures.len() as f64,
        pictures.iter().map(|picture| picture.page.size.y).fold(0.0, f64::max),
    );
    let lefts = (0..).map(|position| f64::from(position) * width);
    let captions = lefts
        .clone()
        .zip(pictures)
        .map(|(left, picture)| (left, width - 3.0, &*picture.caption, SMALL.coloured(SOFT)));
    let mut page = columns(captions, tallest + 7.0, 4.0);
    for (left, picture) in lefts.zip(pictures) {
        page.place(Vec2::new(left + (width - picture.page.size.x) / 2.0, 2.0), &picture.page);
        page.place(Vec2::new(left, tallest + 2.0), &picture.scale_bar);
    }
    page
}

fn set(block: &Block, strips: &mut Vec<Strip>) {
    let head = Some(strips.len());
    let mut add = |page, leads, head| strips.push(Strip { page, leads, head });
    match block {
        Block::Heading(text) => {
            let mut page = line(text, Type::plain(4.8).bold(), 9.0, 1.5);
            page.block(Vec2::Y * 6.5, Vec2::new(WIDTH, 0.4), INK);
            add(page, true, None);
        }
        Block::Subheading(text) => add(line(text, Type::plain(3.7).bold(), 3.5, 0.8), true, None),
        Block::Text(text) => add(line(text, BODY, 1.0, 2.0), false, None),
        Block::List(lines) => lines.iter().for_each(|text| {
            add(columns([(1.0, 4.0, "•", BODY), (5.0, WIDTH - 5.0, text, BODY)], 0.7, 0.3), false, None)
        }),
        Block::Verdict(tone, headline, detail) => {
            let ([colour, ground], large) = (tone.colours(), Type::plain(4.5).bold());
            let top = columns([(7.0, WIDTH - 12.0, &**headline, large.coloured(colour))], 9.0, 1.0);
            let rest = columns([(7.0, WIDTH - 12.0, &**detail, BODY)], top.size.y, 4.0);
            let mut page = Page::new(rest.size + Vec2::Y);
            [(WIDTH, ground), (1.6, colour)].iter().for_each(|(width, fill)| {
                page.block(Vec2::Y * 5.0, Vec2::new(*width, rest.size.y - 5.0), fill)
            });
            [top, rest].iter().for_each(|part| page.place(Vec2::ZERO, part));
            add(page, false, None);
        }
        Block::Facts(facts) => {
            let left = facts.iter().map(|(name, _)| BODY.width(name) + 5.0).fold(36.0, f64::max);
            let is_to_sign = facts.iter().all(|(_, text)| text.is_empty());
            for (position, (name, text)) in facts.iter().enumerate() {
                let page = columns(
                    [(0.0, left, *name, BODY.coloured(SOFT)), (left, WIDTH - left, text, BODY)],
                    if is_to_sign { 7.0 } else { 1.4 },
                    0.2,
                );
                add(
                    if text.is_empty() { underlined(page, left, RULE) } else { page },
                    position + 1 < facts.len(),
                    None,
                );
            }
        }
        Block::Table(_, rows) if rows.is_empty() => {}
        Block::Table(shares, rows) => {
            add(
                row(shares, shares.iter().map(|(name, _)| (*name, SMALL.bold().coloured(SOFT))), INK),
                true,
                None,
            );
            let styled =
                |cell: &'_ Cell| cell.tone.map_or(SMALL, |tone| SMALL.bold().coloured(tone.colours()[0]));
            rows.iter().for_each(|cells| {
                add(row(shares, cells.iter().map(|cell| (&*cell.text, styled(cell))), RULE), false, head)
            });
            add(Page::new(Vec2::Y * 3.0), false, None);
        }
        Block::Pictures(all) => add(pictures(all), false, None),
    }
}

pub fn as_pages(Document { footer, blocks }: &Document) -> Vec<Page> {
    let mut strips =
        vec![Strip { page: line(TITLE, Type::plain(8.0).bold(), 0.0, 2.0), leads: true, head: None }];
    blocks.iter().for_each(|block| set(block, &mut strips));
    let (mut pages, mut down) = (vec![Page::new(A4)], EDGE);
    for (position, strip) in strips.iter().enumerate() {
        let together = strips[position..].iter().take_while(|strip| strip.leads).count() + 1;
        let height: f64 = strips[position..].iter().take(together).map(|strip| strip.page.size.y).sum();
        let is_new = down + if height > BOTTOM - EDGE { strip.page.size.y } else { height } > BOTTOM
            && down > EDGE
            && !strip.page.body.is_empty();
        if is_new {
            pages.push(Page::new(A4));
            down = EDGE;
        }
        for part in strip.head.filter(|_| is_new).map(|head| &strips[head]).into_iter().chain([strip]) {
            let last = pages.len() - 1;
            pages[last].place(Vec2::new(EDGE, down), &part.page);
            down += part.page.size.y;
        }
    }
    let (count, style) = (pages.len(), Type::plain(2.6).coloured(SOFT));
    for (page, number) in pages.iter_mut().zip(1..) {
        let place = format!("Page {number} of {count}");
        page.text(Vec2::new(EDGE, A4.y - 12.0), footer, style);
        page.text(Vec2::new(A4.x - EDGE - style.width(&place), A4.y - 12.0), &place, style);
    }
    pages
}
