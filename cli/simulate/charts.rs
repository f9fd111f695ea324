//! The page's charts, as SVG.

use cardscript::simulation::{CardRow, Estimate, Ranked, Report, Spread, Swept};

use super::html::text;
use super::tables::{self, change, interval, percent, points};

const WIDTH: f64 = 760.0;
/// The room for cards' names, and the height of a card's row.
const NAMES: f64 = 170.0;
const ROW: f64 = 24.0;

/// Places figures between two coordinates.
#[derive(Clone, Copy)]
struct Scale {
    least: f64,
    most: f64,
    /// From one round figure to the next.
    step: f64,
    from: f64,
    to: f64,
}

impl Scale {
    /// One that just holds all of those.
    fn of(figures: impl IntoIterator<Item = f64>, from: f64, to: f64) -> Self {
        let figures = figures.into_iter().filter(|it| it.is_finite());
        let ends = figures.map(|it| (it, it)).reduce(|one, other| (one.0.min(other.0), one.1.max(other.1)));
        let (least, most) = ends.map_or((0.0, 1.0), |(least, most)| {
            let room = if least < most { (most - least) / 50.0 } else { (least.abs() / 10.0).max(1.0) };
            (least - room, most + room)
        });
        let rough = (most - least) / ((to - from).abs() / 40.0).max(4.0);
        let power = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|it| it * power >= rough).unwrap_or(10.0) * power;
        Self { least, most, step, from, to }
    }

    fn at(self, figure: f64) -> f64 {
        self.from + ((figure - self.least) / (self.most - self.least)).clamp(0.0, 1.0) * (self.to - self.from)
    }

    /// Each round figure with its place and its label.
    fn ticks(self) -> impl Iterator<Item = (f64, String)> {
        let places = (-self.step.log10().floor()).max(0.0) as usize;
        let steps = (self.least / self.step).ceil() as i64..=(self.most / self.step).floor() as i64;
        steps.map(move |it| it as f64 * self.step).map(move |it| (self.at(it), format!("{it:.places$}")))
    }
}

fn chart(label: &str, height: f64, shapes: &str) -> String {
    format!("<svg role=\"img\" aria-label=\"{}\" viewBox=\"0 0 {WIDTH} {height}\">\n{shapes}</svg>\n", text(label))
}

fn label(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{}</text>\n", text(words))
}

fn line(class: &str, (x, y): (f64, f64), (to_x, to_y): (f64, f64)) -> String {
    format!("<path class=\"{class}\" d=\"M{x:.1} {y:.1}L{to_x:.1} {to_y:.1}\"/>")
}

/// A dot on a bar from one end of its interval to the other. `place` gives a figure's point.
fn mark(class: &str, title: &str, it: Estimate, place: impl Fn(f64) -> (f64, f64)) -> String {
    let (bar, (x, y)) = (line("bar", place(it.low), place(it.high)), place(it.value));
    let dot = format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3.5\"/>");
    format!("<g class=\"mark {class}\"><title>{}</title>{bar}{dot}</g>\n", text(title))
}

/// Upright lines at the round figures, labelled below.
fn grid(scale: Scale, top: f64, bottom: f64, unit: &str) -> String {
    let tick = |(x, figure)| {
        line("grid", (x, top), (x, bottom)) + &label(x, bottom + 16.0, "middle", &format!("{figure}{unit}"))
    };
    scale.ticks().map(tick).collect()
}

fn name(y: f64, name: &str, suffix: &str) -> String {
    let cut = if name.chars().count() > 22 { name.chars().take(21).chain(['…']).collect() } else { name.to_owned() };
    label(NAMES - 14.0, y + 4.0, "end", &(cut + suffix))
}

/// One figure of each row of a ranking or a sweep.
struct Panel<T> {
    title: &'static str,
    figure: fn(&T) -> Option<Estimate>,
    /// What it is multiplied by for show.
    factor: f64,
    word: fn(Estimate) -> String,
}

impl<T> Panel<T> {
    fn ends<'a>(&'a self, rows: &'a [T]) -> impl Iterator<Item = f64> + 'a {
        rows.iter().filter_map(self.figure).flat_map(|it| [it.low, it.value, it.high]).map(|it| it * self.factor)
    }
}

pub(super) fn rank(report: &Report) -> String {
    const TOP: f64 = 26.0;
    const FOES: &str = "Foes' health left";
    let rank = report.rank.as_deref().unwrap_or_default();
    let score = if report.lowest_score_wins { "Score (the lowest wins)" } else { "Score" };
    let panels = [
        Panel::<Ranked> { title: "Win rate, points", figure: |it| Some(it.win_rate()), factor: 100.0, word: points },
        Panel { title: score, figure: |it| it.score, factor: 1.0, word: change },
        Panel { title: "Health left", figure: |it| it.health_left, factor: 1.0, word: change },
        Panel { title: FOES, figure: |it| it.foes_health_left, factor: 1.0, word: change },
    ];
    let others = panels[1..].iter().filter(|panel| tables::says_something(rank, panel.figure));
    let panels: Vec<_> = panels.first().filter(|_| tables::wins_differ(report)).into_iter().chain(others).collect();
    // The first is half as wide again as the others.
    let (width, bottom) = ((WIDTH - NAMES) / (panels.len() as f64 + 0.5), TOP + ROW * rank.len() as f64);
    let rows = || rank.iter().enumerate().map(|(row, card)| (TOP + ROW * (row as f64 + 0.5), card));
    let mut shapes: String = rows().map(|(y, card)| name(y, &card.name, "")).collect();
    for (panel, right) in panels.iter().zip((0..).map(|at| NAMES + width * (f64::from(at) + 1.5))) {
        let left = if right < NAMES + 2.0 * width { NAMES } else { right - width };
        let scale = Scale::of(panel.ends(rank).chain([0.0]), left, right - 30.0);
        shapes += &label((scale.from + scale.to) / 2.0, 14.0, "middle", panel.title);
        shapes += &(grid(scale, TOP, bottom, "") + &line("zero", (scale.at(0.0), TOP), (scale.at(0.0), bottom)));
        let less_is_better = report.lowest_score_wins && panel.title == score || panel.title == FOES;
        for (y, card, it) in rows().filter_map(|(y, card)| Some((y, card, (panel.figure)(card)?))) {
            let class = match it.is_beyond_chance() {
                true if (it.value > 0.0) != less_is_better => "better",
                true => "worse",
                false => "unsure",
            };
            let title = format!("{}: {}", card.name, (panel.word)(it));
            shapes += &mark(class, &title, it, |figure| (scale.at(figure * panel.factor), y));
        }
    }
    let legend = "<p><span class=\"better\">●</span> helps &emsp; <span class=\"worse\">●</span> hurts &emsp; \
                  <span class=\"unsure\">○</span> could be chance</p>";
    format!("{legend}{}", chart("What each card adds", bottom + 24.0, &shapes))
}

/// The win rate, and below it the score or the health. One that never moves is left out.
pub(super) fn sweep(report: &Report) -> String {
    const LEFT: f64 = 64.0;
    const BOTTOM: f64 = 210.0;
    let (rows, number) = (&report.sweep[..], report.swept.as_deref().unwrap_or_default());
    let panels = [
        Panel::<Swept> { title: "Win rate, %", figure: |it| it.win_rate, factor: 100.0, word: percent },
        Panel { title: "Score", figure: |it| it.score, factor: 1.0, word: interval },
        Panel { title: "Health left", figure: |it| it.health_left, factor: 1.0, word: interval },
    ];
    let others = panels[1..].iter().filter(|panel| tables::moves(rows, panel.figure));
    let shown = panels.first().filter(|_| tables::wins_move(report)).into_iter().chain(others);
    let (least, most) = (rows.first().map_or(0.0, |it| it.value), rows.last().map_or(0.0, |it| it.value));
    let x = |value: f64| {
        LEFT + 24.0 + (WIDTH - LEFT - 48.0) * if least < most { (value - least) / (most - least) } else { 0.5 }
    };
    let charts = shown.map(|panel| {
        let scale = Scale::of(panel.ends(rows), BOTTOM, 26.0);
        let mut shapes = label(LEFT, 14.0, "start", panel.title) + &label(WIDTH / 2.0, BOTTOM + 36.0, "middle", number);
        for (y, figure) in scale.ticks() {
            shapes += &(line("grid", (LEFT, y), (WIDTH, y)) + &label(LEFT - 8.0, y + 4.0, "end", &figure));
        }
        let (mut before, mut labelled) = (None, f64::MIN);
        for row in rows {
            let (x, value) = (x(row.value), row.value.to_string());
            if x - labelled > 14.0 + 7.0 * value.len() as f64 {
                (labelled, shapes) = (x, shapes + &label(x, BOTTOM + 18.0, "middle", &value));
            }
            if row.present {
                shapes += &(line("zero", (x, 26.0), (x, BOTTOM)) + &label(x + 5.0, 38.0, "start", "now"));
            }
            let Some(it) = (panel.figure)(row) else { continue };
            let place = |figure: f64| (x, scale.at(figure * panel.factor));
            shapes.extend(before.replace(place(it.value)).map(|before| line("trend", before, place(it.value))));
            shapes += &mark("better", &format!("{value}: {}", (panel.word)(it)), it, place);
        }
        chart(&format!("{} against {number}", panel.title), BOTTOM + 48.0, &shapes)
    });
    charts.collect()
}

pub(super) fn wins_if_drawn(report: &Report) -> String {
    let mut cards: Vec<_> = report.cards.iter().filter(|card| tables::draws_tell(report, card)).collect();
    let rate = |card: &CardRow| card.win_rate_drawn.map_or(-1.0, |rate| rate.value);
    cards.sort_by(|one, other| one.side.cmp(&other.side).then(rate(other).total_cmp(&rate(one))));
    let has_sides = cards.iter().any(|card| card.side != cards[0].side);
    let (scale, bottom) = (Scale::of([0.0, 100.0], NAMES, WIDTH - 24.0), ROW * cards.len() as f64);
    let mut shapes = grid(scale, 0.0, bottom, "%");
    for (row, card) in cards.iter().enumerate() {
        let y = ROW * (row as f64 + 0.5);
        shapes += &name(y, &card.name, &if has_sides { format!(" ({})", card.side) } else { String::new() });
        for (class, y, rate) in [("better", y - 4.0, card.win_rate_drawn), ("unsure", y + 4.0, card.win_rate_not_drawn)]
        {
            shapes.extend(rate.map(|it| mark(class, &percent(it), it, |figure| (scale.at(100.0 * figure), y))));
        }
    }
    let legend = "<h2>Win rate by card</h2><p><span class=\"better\">●</span> games in which it was drawn &emsp; \
                  <span class=\"unsure\">○</span> games in which it was not<br>\
                  Long games draw more cards, so this is a correlation, and not a card's effect.</p>";
    format!("{legend}{}", chart("Win rate by card", bottom + 24.0, &shapes))
}

pub(super) fn histogram(heading: &str, spread: &Spread) -> String {
    const BARS: u64 = 40;
    const LEFT: f64 = 56.0;
    const BOTTOM: f64 = 150.0;
    let each = (spread.max - spread.min) / BARS + 1;
    let mut bars = vec![0; ((spread.max - spread.min) / each + 1) as usize];
    spread.counts.iter().for_each(|(value, count)| bars[((value - spread.min) / each) as usize] += count);
    let (tallest, width) = (bars.iter().copied().max().unwrap_or(1), ((WIDTH - LEFT) / bars.len() as f64).min(60.0));
    let mut shapes = [10.0, BOTTOM].map(|y| line("grid", (LEFT, y), (WIDTH, y))).concat();
    shapes += &(label(50.0, 14.0, "end", &tallest.to_string()) + &label(50.0, BOTTOM, "end", "games"));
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
        shapes += &format!("<rect class=\"better\" {size}><title>{range}: {count}</title></rect>\n");
        if index % bars.len().div_ceil(14) == 0 {
            shapes += &label(x + width / 2.0, BOTTOM + 16.0, "middle", &from.to_string());
        }
    }
    format!("<h2>{heading}</h2>{}", chart(heading, BOTTOM + 24.0, &shapes))
}
