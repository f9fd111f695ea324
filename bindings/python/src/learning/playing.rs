//! One game from its deal to its rewards, with bots in some of its seats.

use std::sync::Arc;

use cardscript::bots::Recipe;
use cardscript::state::Origin;
use cardscript::{Action, EntityId, Game, Outcome, PlayError, QuestionKind};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::actions::{Actions, DONE};
use super::observation::{Asked, Deciding, Observation};
use super::picking::{Picking, Seat};
use super::slots::Slots;

/// How many decisions the bots may take in a row.
const BOTS_DECISIONS: u32 = 100_000;

/// What all the games of one environment share.
pub struct Setting {
    pub start: Game,
    /// Each player that the encounter starts with, and the bot that plays it, if one does.
    pub seats: Vec<(EntityId, Option<Recipe>)>,
    /// Plays any player that a script brings in.
    pub stand_in: Recipe,
    pub slots: Slots,
    pub actions: Actions,
    pub observation: Observation,
    pub rewards_score: bool,
    pub max_steps: usize,
}

#[derive(Clone)]
pub struct Playing {
    pub setting: Arc<Setting>,
    pub game: Game,
    pub seed: u64,
    /// Every action since the deal, forbidden ones too. With the seed, they give this game again.
    pub history: Vec<u32>,
    /// The seat that is to act, or that acted last.
    pub seat: usize,
    /// Gives the bots their seeds, and then the next game its own.
    seeds: Pcg64Mcg,
    picking: Picking,
    ending: Option<Ending>,
}

#[derive(Clone)]
pub enum Ending {
    Outcome(Outcome),
    OutOfSteps,
    Failed(PlayError),
}

impl Playing {
    pub fn new(setting: Arc<Setting>, seed: u64) -> Self {
        let (game, seeds, (history, seat, picking, ending)) =
            (setting.start.clone(), Pcg64Mcg::new(0), Default::default());
        let mut playing = Self { setting, game, seed, history, seat, seeds, picking, ending };
        playing.reset(Some(seed));
        playing
    }

    pub fn reset(&mut self, seed: Option<u64>) {
        self.seed = seed.unwrap_or_else(|| self.seeds.next_u64());
        self.seeds = Pcg64Mcg::seed_from_u64(self.seed);
        self.seat = self.setting.seats.iter().position(|(_, bot)| bot.is_none()).unwrap_or(0);
        self.history.clear();
        self.game.clone_from(&self.setting.start);
        let started = self.game.reseed(self.seed).and_then(|()| self.game.act(Action::Start));
        self.go_on(started.map(drop));
    }

    /// A game that ends before anyone has acted still takes the action `done`, since no library lets a reset end one.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref().filter(|_| !self.history.is_empty())
    }

    /// The error that has cut the game short, even if that was at the deal.
    pub fn error(&self) -> Option<&PlayError> {
        if let Some(Ending::Failed(error)) = &self.ending { Some(error) } else { None }
    }

    pub fn legal(&self) -> &[u32] {
        match self.ending {
            Some(_) if self.history.is_empty() => &[DONE],
            Some(_) => &[],
            None => &self.picking.legal,
        }
    }

    /// Gives whether the action was legal. One that is not only uses up a step.
    pub fn step(&mut self, action: u32) -> bool {
        let is_legal = self.legal().binary_search(&action).is_ok();
        self.history.push(action);
        if is_legal && self.ending.is_none() {
            let seat = self.setting.seat(&self.game, self.seat);
            if let Some(decision) = self.picking.take(seat, action) {
                let decided = self.game.decide(&decision);
                self.go_on(decided.map(drop));
            }
        }
        if self.history.len() >= self.setting.max_steps {
            self.ending.get_or_insert(Ending::OutOfSteps);
        }
        is_legal
    }

    fn go_on(&mut self, so_far: Result<(), PlayError>) {
        self.ending = so_far.and_then(|()| self.let_bots_play()).unwrap_or_else(|error| Some(Ending::Failed(error)));
    }

    /// Goes on to the next decision that is no bot's, or to the end.
    fn let_bots_play(&mut self) -> Result<Option<Ending>, PlayError> {
        let Self { setting, game, seeds, .. } = self;
        // They are made anew each time, so that a copy of this has all that decides its future.
        let mut bots = std::collections::BTreeMap::new();
        for _ in 0..BOTS_DECISIONS {
            if let Some(outcome) = game.outcome().filter(|_| !game.is_busy()) {
                return Ok(Some(Ending::Outcome(outcome)));
            }
            let decider = game.decider().ok_or(PlayError::NoTurn)?;
            let seat = setting.seats.iter().position(|(player, _)| *player == decider);
            let Some(recipe) = seat.map_or(Some(&setting.stand_in), |seat| setting.seats[seat].1.as_ref()) else {
                self.seat = seat.unwrap_or(0);
                self.picking.start(setting.seat(game, self.seat));
                return if self.picking.legal.is_empty() { Err(PlayError::NoTurn) } else { Ok(None) };
            };
            let bot = bots.entry(decider).or_insert_with(|| recipe.bot(seeds.next_u64()));
            game.decide(&bot.decide(game).ok_or(PlayError::NoTurn)?)?;
        }
        Ok(Some(Ending::OutOfSteps))
    }

    /// By seat. They are 0 until the game has its outcome.
    pub fn rewards(&self) -> Vec<f32> {
        self.setting.seats.iter().map(|(player, _)| self.reward(*player)).collect()
    }

    fn reward(&self, player: EntityId) -> f32 {
        let Some(Ending::Outcome(outcome)) = self.ending() else { return 0.0 };
        if self.setting.rewards_score {
            let (numerator, denominator) = self.game.score(player).unwrap_or_default().parts();
            let sign = if self.game.content().lowest_score_wins() { -1 } else { 1 };
            return (sign * numerator) as f32 / denominator as f32;
        }
        match outcome {
            Outcome::Draw => 0.0,
            Outcome::Won(side) if *side == self.game.state()[player].side() => 1.0,
            _ => -1.0,
        }
    }

    /// Fills a row of zeros in.
    pub fn write_mask(&self, seat: usize, mask: &mut [i8]) {
        self.legal().iter().filter(|_| seat == self.seat).for_each(|&action| mask[action as usize] = 1);
    }

    /// Fills a row of zeros in.
    pub fn write_observation(&self, seat: usize, row: &mut [f32]) {
        let (Self { setting, game, picking, .. }, player) = (self, self.setting.seats[seat].0);
        let view = game.bare_view(player);
        let slots = setting.slots.fill(&view, game.state()[player].side());
        let is_deciding = seat == self.seat && self.ending.is_none();
        let deciding = is_deciding.then(|| Deciding { picking, question: asked(game, player) });
        setting.observation.write(row, &view, player.number() as u32, &slots, deciding);
    }
}

impl Setting {
    fn seat<'a>(&'a self, game: &'a Game, seat: usize) -> Seat<'a> {
        Seat { game, player: self.seats[seat].0, actions: &self.actions, slots: &self.slots }
    }
}

/// Only a response needs the question's whole view, which is slow for its words.
fn asked(game: &Game, player: EntityId) -> Option<Asked> {
    let question = game.question()?;
    let (kind, (fewest, most)) = (question.kind(), question.picks().into_inner());
    let by = match question.cause().origin() {
        Origin::Card(card) if game.knows_cause(player, question.cause()) => {
            Some(game.content().about(card).id().into())
        }
        _ => None,
    };
    let occasion = (kind == QuestionKind::Response).then(|| game.view_question(player)?.occasion).flatten();
    Some(Asked { kind, fewest, most, by, occasion })
}
