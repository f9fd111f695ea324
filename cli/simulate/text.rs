//! The results for a terminal and for a spreadsheet.

use std::io;

use cardscript::simulation::{CardRow, Estimate, Ranked, Report};
use cardscript::text::printable;
use indexmap::IndexMap;
use ratatui::text::Span;

use super::outline::{self, Part};
use super::tables::Table;
use crate::cli::output::Done;

pub(super) fn page(report: &Report) -> String {
    let (mut lines, mut is_headed) = (vec![printable(&outline::title(report)).into_owned()], false);
    for part in outline::parts(report) {
        let is_heading = matches!(part, Part::Heading(_));
        let more = match part {
            Part::Heading(text) | Part::Sentence(text) => vec![printable(&text).into_owned()],
            Part::Figures(all) => all.iter().map(|(name, text)| format!("{name:<13} {}", printable(text))).collect(),
            Part::Table(rows) => table(rows),
            Part::Chart(_) => continue,
        };
        lines.extend((!is_headed).then(String::new).into_iter().chain(more));
        is_headed = is_heading;
    }
    lines.join("\n")
}

fn table(mut rows: Table) -> Vec<String> {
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

/// A ranking adds its columns, and a row for each card that side 1 never had.
pub(super) fn csv(report: &Report) -> Done<Vec<u8>> {
    // The mark tells spreadsheets that it is UTF-8.
    let mut file = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    let headings = "id name side drawn played damage games_drawn win_rate_drawn drawn_low drawn_high \
                    win_rate_not_drawn not_drawn_low not_drawn_high gained";
    let of_rank = "effect effect_low effect_high score score_low score_high health health_low health_high";
    let of_rank = of_rank.split(' ').filter(|_| report.rank.is_some());
    file.write_record(headings.split(' ').chain(of_rank)).map_err(io::Error::from)?;
    let mut write = |id: &str, name: &str, card: Option<&CardRow>, ranked: Option<&Ranked>| {
        let counts =
            card.map_or([1, 0, 0, 0, 0], |it| [it.side.into(), it.drawn, it.played, it.damage, it.games_drawn]);
        let mut cells = Vec::from([id, name].map(as_text));
        cells.extend(counts.map(|count| count.to_string()));
        cells
            .extend(card.map_or([None; 2], |it| [it.win_rate_drawn, it.win_rate_not_drawn]).into_iter().flat_map(ends));
        cells.push(card.map_or(0, |it| it.gained).to_string());
        let changes = ranked.map_or([None; 3], |it| [Some(it.win_rate()), it.score, it.health_left]);
        cells.extend(changes.into_iter().filter(|_| report.rank.is_some()).flat_map(ends));
        file.write_record(cells).map_err(io::Error::from)
    };
    let mut rank: IndexMap<_, _> = report.rank.iter().flatten().map(|it| (&it.card, it)).collect();
    for card in &report.cards {
        write(&card.id, &card.name, Some(card), (card.side == 1).then(|| rank.shift_remove(&card.id)).flatten())?;
    }
    rank.into_values().try_for_each(|it| write(&it.card, &it.name, None, Some(it)))?;
    Ok(file.into_inner().map_err(|error| error.into_error())?)
}

fn ends(estimate: Option<Estimate>) -> [String; 3] {
    let cell = |figure: f64| if figure.is_finite() { format!("{figure:.4}") } else { String::new() };
    estimate.map_or_else(Default::default, |it| [it.value, it.low, it.high].map(cell))
}

/// A leading apostrophe stops a spreadsheet from running a name as a formula.
fn as_text(name: &str) -> String {
    format!("{}{}", if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" }, printable(name))
}
