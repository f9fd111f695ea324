//! The results of a run. `--json` prints just this.

use serde::Serialize;

use super::compare::Comparison;
use super::matchup::{BotName, Matchup};
use super::statistics::{Estimate, Spread};
use super::tally::{Failed, Tally};

/// Rates and spreads are over the games that ended, and from side 1's point of view.
#[derive(Debug, Serialize)]
pub(super) struct Summary {
    pub encounter: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mods: Vec<String>,
    pub bots: Vec<BotName>,
    pub seed: u64,
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    pub failed: u64,
    pub actions: u64,
    pub interrupted: bool,
    pub win_rate: Option<Estimate>,
    pub rounds: Option<Spread>,
    pub health_left: Option<Spread>,
    pub cards: Vec<CardRow>,
    pub never_played: Vec<String>,
    pub failures: Vec<Failed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compared: Option<Box<Comparison>>,
}

/// A card of one side. Its win rates are that side's.
#[derive(Debug, Serialize)]
pub(super) struct CardRow {
    pub side: u32,
    pub id: String,
    pub name: String,
    pub drawn: u64,
    pub played: u64,
    pub damage: u64,
    pub games_drawn: u64,
    pub win_rate_drawn: Option<Estimate>,
    pub win_rate_not_drawn: Option<Estimate>,
}

impl Summary {
    pub fn new(matchup: &Matchup, encounter: &str, tally: &Tally) -> Self {
        let (content, ended) = (matchup.start.content(), tally.games - tally.failed);
        let wins = |side| tally.wins.get(&side).copied().unwrap_or(0);
        let cards = tally.cards.iter().map(|(&(side, kind), card)| CardRow {
            side,
            id: content.about(kind).id().to_owned(),
            name: content.about(kind).name().to_owned(),
            drawn: card.drawn,
            played: card.played,
            damage: card.damage,
            games_drawn: card.games,
            win_rate_drawn: Estimate::rate(card.wins, card.games),
            win_rate_not_drawn: Estimate::rate(wins(side) - card.wins, ended - card.games),
        });
        let mut cards: Vec<_> = cards.collect();
        let played: indexmap::IndexSet<_> = cards.iter().filter(|card| card.played > 0).map(|card| &card.id).collect();
        let never_played: indexmap::IndexSet<_> =
            cards.iter().map(|card| &card.id).filter(|id| !played.contains(id)).cloned().collect();
        // The table is no side, and has no win rate.
        cards.retain(|card| card.side != 0);
        Self {
            encounter: encounter.to_owned(),
            mods: content.mods().to_vec(),
            bots: matchup.bots.clone(),
            seed: matchup.seed,
            games: tally.games,
            wins: wins(1),
            losses: ended - wins(1) - tally.draws,
            draws: tally.draws,
            failed: tally.failed,
            actions: tally.actions,
            interrupted: false,
            win_rate: Estimate::rate(wins(1), ended),
            rounds: Spread::of(&tally.rounds),
            health_left: Spread::of(&tally.health),
            never_played: never_played.into_iter().collect(),
            cards,
            failures: tally.failures.clone(),
            compared: None,
        }
    }

    /// The table of cards, headings first. A game without health has no column for damage.
    pub fn table(&self) -> Vec<Vec<String>> {
        const DAMAGE: usize = 4;
        let has_damage = self.health_left.is_some() || self.cards.iter().any(|card| card.damage > 0);
        let rows = [CardRow::HEADINGS.map(str::to_owned)].into_iter().chain(self.cards.iter().map(CardRow::cells));
        let mut rows: Vec<_> = rows.map(Vec::from).collect();
        if !has_damage && self.rounds.is_some() {
            rows.iter_mut().for_each(|row| drop(row.remove(DAMAGE)));
        }
        rows
    }

    pub fn title(&self) -> String {
        let bots: Vec<_> = self.bots.iter().map(|bot| format!("{bot:?}").to_lowercase()).collect();
        let plural = if self.games == 1 { "" } else { "s" };
        format!("{}: {} game{plural} by {}, seed {}", self.encounter, self.games, bots.join(" against "), self.seed)
    }

    /// In a game whose cards are only ever used by abilities, a list of them all would say less.
    fn never_played(&self) -> String {
        const FEW: usize = 24;
        match self.never_played.len() {
            count if count > FEW && self.cards.iter().all(|card| card.played == 0) => format!("all {count} cards"),
            _ => self.never_played.join(", "),
        }
    }

    /// A name and a text for each headline figure.
    pub fn lines(&self) -> Vec<(&'static str, String)> {
        let counts = format!("{} won, {} lost, {} drawn", self.wins, self.losses, self.draws);
        let mut lines = Vec::from_iter((!self.mods.is_empty()).then(|| ("Mods", self.mods.join(", "))));
        lines.push(("Win rate", format!("{}: {counts}", percent(self.win_rate))));
        lines.extend(self.rounds.as_ref().map(|spread| ("Rounds", spread.to_string())));
        lines.extend(self.health_left.as_ref().map(|spread| ("Health left", spread.to_string())));
        lines.extend((!self.never_played.is_empty()).then(|| ("Never played", self.never_played())));
        lines.extend(
            (self.failed > 0)
                .then(|| ("Failed", format!("{} passed a limit, and count in no other figure", self.failed))),
        );
        lines.extend(self.failures.iter().map(|it| ("", format!("game {} (seed {}): {}", it.game, it.seed, it.error))));
        lines
    }
}

impl CardRow {
    const HEADINGS: [&str; 7] = ["Card", "Side", "Drawn", "Played", "Damage", "Wins if drawn", "Wins if not"];

    fn cells(&self) -> [String; 7] {
        let [side, drawn, played, damage] =
            [self.side.into(), self.drawn, self.played, self.damage].map(|count| count.to_string());
        [self.name.clone(), side, drawn, played, damage, percent(self.win_rate_drawn), percent(self.win_rate_not_drawn)]
    }
}

fn percent(rate: Option<Estimate>) -> String {
    rate.map_or("–".to_owned(), Estimate::percent)
}
