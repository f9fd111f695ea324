//! Plays game after game of one version, and counts them. Ids become names only when it is done.

use cardscript::{AbilityId, Action, Choice, CounterId, Decision, Game, Outcome};

use super::cards::Cards;
use super::matchup::{Bots, Matchup};
use super::results::{Add, Ending, Failed, SideTally, Tally};
use super::statistics::UNIT;

pub(super) struct Series<'a> {
    matchup: &'a Matchup,
    followed_bot: Option<u32>,
    tally: Tally,
    /// By side, from 1, and by the side that a rotating bot has in game 0.
    sides: Vec<Figures>,
    bots: Vec<Figures>,
    /// Only a version whose cards are reported has this.
    cards: Option<Cards>,
    /// Of the game at hand, by side.
    players: Bots,
    uses: Vec<Uses>,
    endings: Vec<Ending>,
}

#[derive(Clone, Default)]
struct Figures {
    tally: SideTally,
    uses: Uses,
}

/// A side has few abilities, so a list is quicker than a map.
#[derive(Clone, Default)]
struct Uses(Vec<(Used, u64)>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Used {
    Ability(AbilityId),
    /// One with an `Activated` trigger.
    Status(CounterId),
}

impl<'a> Series<'a> {
    pub fn new(matchup: &'a Matchup, counts_cards: bool) -> Self {
        let sides = matchup.lineup.len();
        Self {
            matchup,
            followed_bot: matchup.followed_bot(),
            tally: Tally::default(),
            sides: vec![Figures::default(); sides],
            bots: vec![Figures::default(); if matchup.rotates { sides } else { 0 }],
            cards: counts_cards.then(|| Cards::new(&matchup.start)),
            players: Bots::new(),
            uses: vec![Uses::default(); sides],
            endings: vec![Ending::default(); sides],
        }
    }

    /// Plays the game of that number in `game`, and counts it. It gives the ending of whom the experiment follows,
    /// unless the game fails.
    pub fn play(&mut self, number: u64, game: &mut Game) -> Option<Ending> {
        let Self { matchup, tally, cards, players, uses, .. } = self;
        tally.games += 1;
        cards.iter_mut().for_each(Cards::begin);
        let played = matchup.play(number, game, players, |game, decision, side| {
            let mut count = |used| uses[side as usize - 1].note(used, 1);
            match decision {
                Decision::Act(Action::Use { what, .. }) => count(Used::Ability(what.ability)),
                Decision::Act(Action::Activate { status, .. }) => count(Used::Status(*status)),
                Decision::Answer(picks) => responses(game, picks).map(Used::Ability).for_each(count),
                _ => {}
            }
            match cards {
                Some(cards) => cards.decide(game, decision)?,
                None => game.decide(decision).map(drop)?,
            }
            tally.actions += u64::from(matches!(decision, Decision::Act(action) if !matches!(action, Action::Start)));
            Ok(())
        });
        let has_ended = played.is_ok();
        match played {
            Ok(()) => self.end(game),
            Err(error) => {
                tally.failed += 1;
                tally.failures.add(vec![Failed { game: number, seed: matchup.seed_of(number), error }]);
            }
        }
        let mut followed = 0;
        for (side, at) in (1..).zip(0..self.sides.len()) {
            let home = self.matchup.home(side, number);
            let cut_short = self.players[at].as_ref().map_or(0, |bot| bot.turns_cut_short());
            let ending = has_ended.then_some(&self.endings[at]);
            self.sides[at].note(ending, &self.uses[at], cut_short);
            if let Some(bot) = self.bots.get_mut(home as usize - 1) {
                bot.note(ending, &self.uses[at], cut_short);
            }
            self.uses[at].0.clear();
            if self.followed_bot == Some(home) {
                followed = at;
            }
        }
        let foes = self.endings.iter().enumerate().filter(|(at, _)| *at != followed);
        let foes_health = foes.filter_map(|(_, it)| it.health).reduce(i64::saturating_add);
        has_ended.then_some(Ending { foes_health, ..self.endings[followed] })
    }

    fn end(&mut self, game: &Game) {
        let (outcome, rounds) = (game.outcome(), game.state().turn().round);
        for (side, ending) in (1..).zip(&mut self.endings) {
            let won = outcome == Some(Outcome::Won(side));
            *ending = Ending { won, rounds: i64::from(rounds) * UNIT, ..Ending::default() };
        }
        let add = |sum: &mut Option<i64>, more: i64| *sum = Some(sum.unwrap_or(0).saturating_add(more));
        for (id, entity) in game.state().entities().filter(|(_, it)| !it.is_table()) {
            let Some(ending) = self.endings.get_mut(entity.side() as usize - 1) else { continue };
            if !entity.is_minion() && game.content().has_health(entity.kind()) {
                add(&mut ending.health, if entity.is_alive() { i64::from(entity.health().max(0)) * UNIT } else { 0 });
            }
            if let Some((above, below)) = entity.is_player().then(|| game.score(id)).flatten().map(|it| it.parts()) {
                add(&mut ending.score, (above as f64 / below as f64 * UNIT as f64).round() as i64);
            }
        }
        self.tally.draws += u64::from(!matches!(outcome, Some(Outcome::Won(_) | Outcome::Defeat)));
        self.tally.at_round_limit += u64::from(game.is_at_round_limit());
        *self.tally.rounds.entry(rounds.into()).or_default() += 1;
        if let Some(health) = self.endings[0].health {
            *self.tally.health.entry((health / UNIT).unsigned_abs()).or_default() += 1;
        }
        self.cards.iter_mut().for_each(|cards| cards.end(outcome));
    }

    pub fn finish(self) -> Tally {
        let content = self.matchup.start.content();
        let named = |(side, Figures { mut tally, uses })| {
            for (used, count) in uses.0 {
                let about = match used {
                    Used::Ability(ability) => content.about(ability),
                    Used::Status(status) => content.about(status),
                };
                *tally.abilities.entry(about.id().to_owned()).or_default() += count;
            }
            (side, tally)
        };
        let [sides, bots] = [self.sides, self.bots].map(|all| (1..).zip(all).map(named).collect());
        Tally { sides, bots, cards: self.cards.map(|it| it.finish(content)).unwrap_or_default(), ..self.tally }
    }
}

impl Figures {
    fn note(&mut self, ending: Option<&Ending>, uses: &Uses, cut_short: u32) {
        self.tally.turns_cut_short += u64::from(cut_short);
        let Some(ending) = ending else { return };
        self.tally.wins += u64::from(ending.won);
        self.tally.score.note(ending.score);
        self.tally.health.note(ending.health);
        uses.0.iter().for_each(|&(used, count)| self.uses.note(used, count));
    }
}

impl Uses {
    fn note(&mut self, used: Used, count: u64) {
        match self.0.iter_mut().find(|(other, _)| *other == used) {
            Some((_, sum)) => *sum += count,
            None => self.0.push((used, count)),
        }
    }
}

/// The abilities that an answer uses as responses.
fn responses<'a>(game: &'a Game, picks: &'a [Choice]) -> impl Iterator<Item = AbilityId> + 'a {
    picks.iter().filter_map(|pick| {
        let Choice::Ability(number) = *pick else { return None };
        Some(game.question()?.abilities().get(number.checked_sub(1)? as usize)?.ability)
    })
}
