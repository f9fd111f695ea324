//! The results as one page, with no script and nothing to fetch.

use cardscript::text::printable;
use quick_xml::escape::escape;

use super::statistics::{Estimate, Spread};
use super::summary::{CardRow, Summary};

const STYLE: &str = include_str!("report.css");
const WIDTH: f64 = 760.0;

fn text(text: &str) -> String {
    escape(printable(text)).into_owned()
}

pub(super) fn page(summary: &Summary) -> String {
    let title = text(&summary.title());
    let mut body = figures(summary.lines());
    if let Some(compared) = &summary.compared {
        body += &format!("<h2>The other pack, on the same seeds</h2>{}", figures(compared.other.lines()));
        body += &format!("<h2>What changed</h2>{}", figures(compared.lines()));
    }
    if !summary.cards.is_empty() {
        body += &format!("<h2>Win rate by card</h2>{}", win_rates(&summary.cards));
    }
    for (heading, spread) in [("Rounds", &summary.rounds), ("Health left on side 1", &summary.health_left)] {
        body.extend(spread.as_ref().map(|spread| format!("<h2>{heading}</h2>{}", histogram(heading, spread))));
    }
    format!(
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
         <title>{title}</title>\n<style>\n{STYLE}</style></head>\n\
         <body><h1>{title}</h1>\n{body}\n<h2>Cards</h2>{}\
         <p>Bars and figures in parentheses are 95% intervals.</p></body></html>\n",
        table(&summary.table()),
    )
}

fn figures(lines: Vec<(&str, String)>) -> String {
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
    format!("<div class=\"wide\"><table>{}</table></div>", rows.collect::<String>())
}

fn chart(label: &str, height: f64, shapes: &str) -> String {
    format!("<svg role=\"img\" aria-label=\"{label}\" viewBox=\"0 0 {WIDTH} {height}\">\n{shapes}</svg>\n")
}

fn win_rates(cards: &[CardRow]) -> String {
    const LEFT: f64 = 200.0;
    const ROW: f64 = 26.0;
    let mut cards: Vec<_> = cards.iter().collect();
    let rate = |card: &CardRow| card.win_rate_drawn.map_or(-1.0, |rate| rate.value);
    cards.sort_by(|one, other| one.side.cmp(&other.side).then(rate(other).total_cmp(&rate(one))));
    let two_sides = cards.iter().any(|card| card.side != cards[0].side);
    let (x, bottom) = (|rate: f64| LEFT + rate * (WIDTH - LEFT - 24.0), ROW * cards.len() as f64);
    let mut shapes = String::new();
    for percent in (0..=100).step_by(25) {
        let x = x(f64::from(percent) / 100.0);
        shapes += &format!(
            "<path class=\"grid\" d=\"M{x} 0V{bottom}\"/>\
             <text x=\"{x}\" y=\"{}\" text-anchor=\"middle\">{percent}%</text>\n",
            bottom + 16.0
        );
    }
    for (row, card) in cards.iter().enumerate() {
        let y = ROW * (row as f64 + 0.5);
        let name: String = card.name.chars().take(22).collect();
        let side = if two_sides { format!(" ({})", card.side) } else { String::new() };
        shapes += &format!(
            "<text x=\"{}\" y=\"{}\" text-anchor=\"end\">{}{side}</text>\n",
            LEFT - 10.0,
            y + 4.0,
            text(&name)
        );
        let marks = [("drawn", y - 4.0, card.win_rate_drawn), ("undrawn", y + 4.0, card.win_rate_not_drawn)];
        for (class, y, rate @ Estimate { value, low, high }) in
            marks.into_iter().filter_map(|(class, y, rate)| Some((class, y, rate?)))
        {
            let bar = format!(
                "<path d=\"M{:.1} {y}H{:.1}\"/><circle cx=\"{:.1}\" cy=\"{y}\" r=\"3.5\"/>",
                x(low),
                x(high),
                x(value)
            );
            shapes += &format!("<g class=\"{class}\"><title>{}</title>{bar}</g>\n", rate.percent());
        }
    }
    let legend = "<p><span class=\"drawn\">●</span> games in which it was drawn &emsp; \
                  <span class=\"undrawn\">○</span> games in which it was not</p>";
    format!("{legend}{}", chart("Win rate by card", bottom + 24.0, &shapes))
}

fn histogram(label: &str, spread: &Spread) -> String {
    const BARS: u64 = 40;
    const LEFT: f64 = 56.0;
    const BOTTOM: f64 = 150.0;
    let each = (spread.max - spread.min) / BARS + 1;
    let mut bars = vec![0; ((spread.max - spread.min) / each + 1) as usize];
    spread.counts.iter().for_each(|(value, count)| bars[((value - spread.min) / each) as usize] += count);
    let (tallest, width) = (bars.iter().copied().max().unwrap_or(1), ((WIDTH - LEFT) / bars.len() as f64).min(60.0));
    let mut shapes = format!(
        "<path class=\"grid\" d=\"M{LEFT} 10H{WIDTH}M{LEFT} {BOTTOM}H{WIDTH}\"/>\
         <text x=\"50\" y=\"14\" text-anchor=\"end\">{tallest}</text>\
         <text x=\"50\" y=\"{BOTTOM}\" text-anchor=\"end\">games</text>\n"
    );
    for (index, count) in bars.iter().enumerate() {
        let (from, x) = (spread.min + index as u64 * each, LEFT + index as f64 * width);
        let height = (BOTTOM - 10.0) * *count as f64 / tallest as f64;
        let range = if each == 1 { from.to_string() } else { format!("{from} to {}", from + each - 1) };
        let size = format!(
            "x=\"{:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{height:.1}\"",
            x + 1.0,
            BOTTOM - height,
            width - 2.0
        );
        shapes += &format!("<rect class=\"drawn\" {size}><title>{range}: {count}</title></rect>\n");
        if index % bars.len().div_ceil(14) == 0 {
            shapes += &format!(
                "<text x=\"{:.1}\" y=\"{}\" text-anchor=\"middle\">{from}</text>\n",
                x + width / 2.0,
                BOTTOM + 16.0
            );
        }
    }
    chart(label, BOTTOM + 24.0, &shapes)
}
