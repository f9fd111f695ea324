//! The results as one page, with no script and nothing to fetch.

use cardscript::simulation::Report;
use cardscript::text::printable;
use quick_xml::escape::escape;

use super::charts;
use super::outline::{self, Chart, Part};

const STYLE: &str = include_str!("report.css");

pub(super) fn text(text: &str) -> String {
    escape(printable(text)).into_owned()
}

pub(super) fn page(report: &Report) -> String {
    let parts = outline::parts(report).into_iter().map(|part| match part {
        Part::Heading(heading) => format!("<h2>{}</h2>\n", text(&heading)),
        Part::Sentence(sentence) => format!("<p>{}</p>\n", text(&sentence)),
        Part::Figures(lines) => figures(&lines),
        Part::Table(rows) => table(&rows),
        Part::Chart(Chart::Rank) => charts::rank(report),
        Part::Chart(Chart::Sweep) => charts::sweep(report),
        Part::Chart(Chart::WinsIfDrawn) => charts::wins_if_drawn(report),
        Part::Chart(Chart::Histogram(label, spread)) => charts::histogram(label, spread),
    });
    let (title, body) = (text(&outline::title(report)), parts.collect::<String>());
    format!(
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
         <title>{title}</title>\n<style>\n{STYLE}</style></head>\n\
         <body><h1>{title}</h1>\n{body}</body></html>\n",
    )
}

fn figures(lines: &[(&str, String)]) -> String {
    format!(
        "<dl>{}</dl>\n",
        lines.iter().map(|(name, line)| format!("<dt>{name}</dt><dd>{}</dd>", text(line))).collect::<String>()
    )
}

fn table(rows: &[Vec<String>]) -> String {
    let rows = rows.iter().enumerate().map(|(number, row)| {
        let tag = if number == 0 { "th" } else { "td" };
        format!("<tr>{}</tr>\n", row.iter().map(|cell| format!("<{tag}>{}</{tag}>", text(cell))).collect::<String>())
    });
    format!("<div class=\"wide\"><table>{}</table></div>\n", rows.collect::<String>())
}
