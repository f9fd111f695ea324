//! The results for a terminal and for a spreadsheet.

use std::io;

use cardscript::text::printable;
use ratatui::text::Span;

use super::summary::Summary;
use crate::cli::output::Done;

pub(super) fn text(summary: &Summary) -> String {
    let figure = |(name, text): (&str, String)| format!("{name:<13} {}", printable(&text));
    let mut lines = vec![printable(&summary.title()).into_owned(), String::new()];
    lines.extend(summary.lines().into_iter().map(figure));
    if !summary.cards.is_empty() {
        lines.push(String::new());
        lines.extend(table(summary.table()));
    }
    if let Some(compared) = &summary.compared {
        lines.extend([String::new(), "The other pack, on the same seeds".to_owned()]);
        lines.extend(compared.other.lines().into_iter().map(figure));
        lines.extend([String::new(), "What changed".to_owned()]);
        lines.extend(compared.lines().into_iter().map(figure));
    }
    lines.extend([String::new(), "Figures in parentheses are 95% intervals.".to_owned()]);
    lines.join("\n")
}

fn table(mut rows: Vec<Vec<String>>) -> Vec<String> {
    const WIDEST: usize = 40;
    rows.iter_mut().flatten().for_each(|cell| *cell = printable(cell).chars().take(WIDEST).collect());
    let width = |cell: &String| Span::raw(cell).width();
    let widths: Vec<_> =
        (0..rows[0].len()).map(|column| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0)).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, widest))| {
            let padding = " ".repeat(widest - width(cell));
            if column == 0 { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
        });
        cells.collect::<Vec<_>>().join("  ")
    };
    rows.iter().map(line).collect()
}

pub(super) fn csv(summary: &Summary) -> Done<Vec<u8>> {
    // The mark tells spreadsheets that it is UTF-8.
    let mut file = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    let headings = "id name side drawn played damage games_drawn win_rate_drawn drawn_low drawn_high \
                    win_rate_not_drawn not_drawn_low not_drawn_high";
    file.write_record(headings.split(' ')).map_err(io::Error::from)?;
    for card in &summary.cards {
        let counts =
            [card.side.into(), card.drawn, card.played, card.damage, card.games_drawn].map(|count| count.to_string());
        let rates = [card.win_rate_drawn, card.win_rate_not_drawn].into_iter().flat_map(|rate| {
            rate.map_or_else(Default::default, |rate| {
                [rate.value, rate.low, rate.high].map(|figure| format!("{figure:.4}"))
            })
        });
        file.write_record([as_text(&card.id), as_text(&card.name)].into_iter().chain(counts).chain(rates))
            .map_err(io::Error::from)?;
    }
    Ok(file.into_inner().map_err(|error| error.into_error())?)
}

/// A leading apostrophe stops a spreadsheet from running a name as a formula.
fn as_text(name: &str) -> String {
    format!("{}{}", if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" }, printable(name))
}
