//! The report as one web page, which needs nothing else and runs nothing.

use super::TITLE;
use super::blocks::{Block, Cell, Document, Picture};
use crate::paper::Page;
use leeway_draw::svg::escaped;
use leeway_plan::Vec2;

fn cell((column, Cell { text, tone }): (usize, &Cell)) -> String {
    let text = tone.map_or(escaped(text), |tone| {
        format!(r#"<strong style="color:{}">{}</strong>"#, tone.colours()[0], escaped(text))
    });
    if column == 0 { format!(r#"<th scope="row">{text}</th>"#) } else { format!("<td>{text}</td>") }
}

/// The bar is in the picture, so that it is true however large that is shown.
fn picture(Picture { page, caption, scale_bar }: &Picture) -> String {
    let mut whole = Page::new(Vec2::new(page.size.x.max(scale_bar.size.x), page.size.y + scale_bar.size.y));
    whole.place(Vec2::ZERO, page);
    whole.place(Vec2::new(0.0, page.size.y), scale_bar);
    format!(
        "<figure>{}<figcaption>{}</figcaption></figure>",
        whole.svg("A floor plan. The tables say in words what it shows."),
        escaped(caption)
    )
}

fn block((number, block): (usize, &Block)) -> String {
    match block {
        Block::Heading(text) => format!("<h2>{}</h2>", escaped(text)),
        Block::Subheading(text) => format!("<h3>{}</h3>", escaped(text)),
        Block::Text(text) => format!("<p>{}</p>", escaped(text)),
        Block::List(lines) => format!(
            "<ul>{}</ul>",
            lines.iter().map(|line| format!("<li>{}</li>", escaped(line))).collect::<String>()
        ),
        Block::Verdict(tone, headline, detail) => {
            let [colour, ground] = tone.colours();
            format!(
                r#"<h2>Verdict</h2><p class="verdict" style="color:{colour};background:{ground}"><strong>{}</strong> <span>{}</span></p>"#,
                escaped(headline),
                escaped(detail)
            )
        }
        Block::Facts(facts) => {
            let lines = |text: &str| text.lines().map(escaped).collect::<Vec<_>>().join("\n");
            format!(
                "<dl>{}</dl>",
                facts
                    .iter()
                    .map(|(name, text)| format!("<dt>{name}</dt><dd>{}</dd>", lines(text)))
                    .collect::<String>()
            )
        }
        Block::Table(_, rows) if rows.is_empty() => String::new(),
        Block::Table(columns, rows) => format!(
            r#"<div class="scroll" role="region" tabindex="0" aria-label="Table {number}: {}"><table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>"#,
            columns.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", "),
            columns
                .iter()
                .map(|(name, share)| format!(r#"<th scope="col" style="width:{share}%">{name}</th>"#))
                .collect::<String>(),
            rows.iter()
                .map(|row| format!("<tr>{}</tr>\n", row.iter().enumerate().map(cell).collect::<String>()))
                .collect::<String>()
        ),
        Block::Pictures(pictures) => {
            format!(r#"<div class="pictures">{}</div>"#, pictures.iter().map(picture).collect::<String>())
        }
    }
}

pub fn as_html(Document { footer, blocks }: &Document) -> String {
    let tables = blocks.iter().scan(0, |count, block| {
        *count += usize::from(matches!(block, Block::Table(..)));
        Some((*count, block))
    });
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{footer}</title>
<style>{}</style>
</head>
<body>
<main>
<h1>{TITLE}</h1>
{}
</main>
<footer>{footer}</footer>
</body>
</html>
"#,
        include_str!("report.css"),
        tables.map(block).collect::<Vec<_>>().join("\n"),
        footer = escaped(footer)
    )
}
