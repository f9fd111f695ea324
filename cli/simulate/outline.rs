//! What a report says and in which order, for the terminal and the page alike. What can say nothing is left out.

use cardscript::simulation::{Comparison, Estimate, Gap, Report, Spread};
use indexmap::IndexMap;

use super::tables::{self, Table, interval, percent, signed};
use crate::cli::output::count;

pub(super) enum Part<'a> {
    Heading(String),
    Sentence(String),
    /// A name and a text for each.
    Figures(Vec<(&'static str, String)>),
    Table(Table),
    Chart(Chart<'a>),
}

/// Only the page has these.
pub(super) enum Chart<'a> {
    Rank,
    Sweep,
    WinsIfDrawn,
    Histogram(&'static str, &'a Spread),
}

pub(super) fn title(report: &Report) -> String {
    let players = if report.by_bot.is_empty() { &report.sides } else { &report.by_bot };
    let mut bots: Vec<_> = players.iter().filter_map(|it| it.bot.as_deref()).collect();
    bots.dedup();
    let by = if bots.is_empty() { String::new() } else { format!(" by {}", bots.join(" against ")) };
    let rotating = if report.by_bot.is_empty() { "" } else { ", rotating" };
    format!("{}: {}{by}{rotating}, seed {}", report.encounter, count(report.games as usize, "game"), report.seed)
}

pub(super) fn parts(report: &Report) -> Vec<Part<'_>> {
    let mut parts = vec![Part::Figures(figures(report))];
    let whom = report.follows.as_deref().unwrap_or("side 1");
    if let Some(rank) = &report.rank {
        let zones = report.rank_in.join(", ");
        parts.push(Part::Heading(match &report.rank_adding {
            Some(tag) => format!("What each `{tag}` card would add for {whom} (in {zones})"),
            None => format!("What each card adds for {whom} (in {zones})"),
        }));
        if !rank.is_empty() {
            parts.extend([Part::Chart(Chart::Rank), Part::Table(tables::rank(report))]);
        }
        if !rank.is_empty() && !tables::wins_differ(report) {
            parts.push(Part::Sentence("No card changed how often the game was won.".to_owned()));
        }
        parts.extend(remarks("", rank.iter().filter_map(|it| Some((&it.name, it.note.as_ref()?)))));
        parts.extend(remarks(" not ranked", report.unranked.iter().map(|it| (&it.name, &it.why))));
    }
    if let Some(number) = &report.swept {
        let heading = Part::Heading(format!("How {whom} does at each {number}"));
        parts.extend([heading, Part::Chart(Chart::Sweep), Part::Table(tables::sweep(report, number))]);
        if !tables::wins_move(report) {
            parts.push(Part::Sentence("No value changed how often the game was won.".to_owned()));
        }
    }
    if let Some(compared) = &report.compared {
        let heading = Part::Heading("The other pack, on the same seeds".to_owned());
        parts.extend([heading, Part::Figures(figures(&compared.other))]);
        let heading =
            report.follows.as_ref().map_or("What changed".to_owned(), |bot| format!("What changed for {bot}"));
        parts.extend([Part::Heading(heading), Part::Figures(changes(compared))]);
    }
    let mut section = |heading: &str, part| parts.extend([Part::Heading(heading.to_owned()), part]);
    tables::bots(report).into_iter().for_each(|it| section("Bots", Part::Table(it)));
    tables::sides(report).into_iter().for_each(|it| section("Sides", Part::Table(it)));
    tables::abilities(report).into_iter().for_each(|it| section("Uses of abilities", Part::Table(it)));
    tables::cards(report).into_iter().for_each(|it| section("Cards", Part::Table(it)));
    if report.cards.iter().any(|card| tables::draws_tell(report, card)) {
        parts.push(Part::Chart(Chart::WinsIfDrawn));
    }
    for (heading, spread) in [("Rounds", &report.rounds), ("Health left on side 1", &report.health_left)] {
        parts.extend(spread.iter().filter(|it| it.min < it.max).map(|it| Part::Chart(Chart::Histogram(heading, it))));
    }
    let advice =
        if report.rank.is_none() && !report.cards.is_empty() { " `--rank` tells what each card adds." } else { "" };
    parts.push(Part::Sentence(format!("Figures in parentheses are 95% intervals.{advice}")));
    parts
}

/// One sentence for all the cards of which the same is to be said.
fn remarks<'a>(state: &str, all: impl Iterator<Item = (&'a String, &'a String)>) -> Vec<Part<'a>> {
    const NAMED: usize = 6;
    let mut alike = IndexMap::<_, Vec<&str>>::new();
    all.for_each(|(name, remark)| alike.entry(remark).or_default().push(name));
    let sentences = alike.into_iter().map(|(remark, names)| {
        let more = if names.len() > NAMED { format!(" and {} more", names.len() - NAMED) } else { String::new() };
        let verb = if state.is_empty() {
            ""
        } else if names.len() == 1 {
            " is"
        } else {
            " are"
        };
        Part::Sentence(format!("{}{more}{verb}{state}: {remark}.", names[..names.len().min(NAMED)].join(", ")))
    });
    sentences.collect()
}

fn figures(report: &Report) -> Vec<(&'static str, String)> {
    let listed = |name, all: &[String]| (!all.is_empty()).then(|| (name, all.join(", ")));
    let mut lines = Vec::from_iter(listed("Mods", &report.mods).into_iter().chain(listed("Set", &report.set)));
    let counts = format!("{} won, {} lost, {} drawn", report.wins, report.losses, report.draws);
    let whose = if report.follows.is_some() { " by side 1" } else { "" };
    lines.push(("Win rate", format!("{}: {counts}{whose}", report.win_rate.map_or("–".to_owned(), percent))));
    let best = if report.lowest_score_wins { ", and the lowest wins" } else { "" };
    let score = report.sides.first().and_then(|side| side.score);
    lines.extend(score.map(|it| ("Score", format!("mean {}{best}", interval(it)))));
    lines.extend(report.rounds.as_ref().map(|spread| ("Rounds", spread.to_string())));
    lines.extend(report.health_left.as_ref().map(|spread| ("Health left", spread.to_string())));
    // In a game whose cards are only ever used by abilities, a list of them all would say nothing.
    let has_plays = report.cards.iter().any(|card| card.played > 0) || report.never_played.len() <= 24;
    lines.extend(listed("Never played", &report.never_played).filter(|_| has_plays));
    if report.at_round_limit > 0 {
        lines.push(("Round limit", format!("reached in {}", count(report.at_round_limit as usize, "game"))));
    }
    if report.turns_cut_short > 0 {
        let turns = count(report.turns_cut_short as usize, "turn");
        lines.push(("Cut short", format!("{turns}, at the cap on a bot's decisions in one turn")));
    }
    if report.failed > 0 {
        lines.push(("Failed", format!("{} passed a limit, and count in no other figure", report.failed)));
    }
    lines.extend(report.failures.iter().map(|it| ("", format!("game {} (seed {}): {}", it.game, it.seed, it.error))));
    lines.extend(report.notes.iter().map(|note| ("Note", note.clone())));
    lines
}

/// A verdict for each figure that the game has.
fn changes(compared: &Comparison) -> Vec<(&'static str, String)> {
    let has_score = compared.other.sides.first().is_some_and(|side| side.score.is_some());
    let figures = [
        ("Win rate", true, compared.win_rate, 100.0, " points"),
        ("Score", has_score, compared.score, 1.0, ""),
        ("Rounds", true, compared.rounds, 1.0, ""),
        ("Health left", compared.other.health_left.is_some(), compared.health_left, 1.0, ""),
    ];
    let lines = figures.into_iter().filter(|it| it.1).map(|(name, _, difference, scale, unit)| {
        let Some(Gap { change: Estimate { value, low, high, .. }, beyond_chance, .. }) = difference else {
            return (name, "too few games to tell".to_owned());
        };
        let [value, low, high] = [value, low, high].map(|figure| signed(figure * scale, 2));
        let verdict = if beyond_chance { "beyond chance" } else { "could be chance" };
        (name, format!("{value}{unit} ({low} to {high}): {verdict}"))
    });
    lines.collect()
}
