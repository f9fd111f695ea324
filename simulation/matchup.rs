//! One version of an encounter with its bots, and playing one game of it.

use std::time::Duration;

use cardscript::bots::Recipe;
use cardscript::save::Replay;
use cardscript::{Action, Bot, CardSetup, Content, Decision, EntitySetup, Game, PlayError, Setup, ZoneId};

use super::plan::{Error, Plan};

/// `RoundLimit` cannot end a game whose player never runs out of things to do.
const DECISIONS: u64 = 200_000;

/// An encounter that has not started, and who will play it.
#[derive(Clone, Debug)]
pub(super) struct Matchup {
    pub start: Game,
    seed: u64,
    /// The bot of each side in game 0, from side 1.
    pub lineup: Vec<Recipe>,
    /// The sides that have a player.
    pub seats: Vec<u32>,
    pub rotates: bool,
}

/// The bots of one game by side, each made when it is first needed.
pub(super) type Bots = Vec<Option<Box<dyn Bot + Send + Sync>>>;

/// One of a run's many independent seeds, by SplitMix64's steps.
pub(super) fn derive(seed: u64, index: u64) -> u64 {
    let mixed = seed.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

impl Matchup {
    pub fn new(plan: &Plan, content: &Content, encounter: &str) -> Result<Self, Error> {
        let mut setup = Setup::encounter(encounter);
        let sides = content.find(encounter).map_or(&[][..], |encounter| content.sides(encounter));
        if let Some(&leader) = sides.first().and_then(|side| side.first()) {
            setup = setup.led_by(1, with_deck(plan, content, EntitySetup::new(content, leader)?)?);
        }
        let start = Game::new(content, setup, 0)?;
        let recipes = plan.bots.iter().map(|name| {
            let recipe = Recipe::named(content, name).map_err(|unknown| Error::Plan(unknown.to_string()))?;
            let recipe = plan.iterations.into_iter().fold(recipe, Recipe::iterations);
            Ok(plan.time.map(Duration::from_millis).into_iter().fold(recipe, Recipe::time))
        });
        let mut lineup = recipes.collect::<Result<Vec<_>, Error>>()?;
        let players = start.state().entities().filter(|(_, it)| it.is_player());
        let mut seats: Vec<_> = players.map(|(_, it)| it.side()).collect();
        seats.dedup();
        if plan.rotate && seats.len() < lineup.len().max(2) {
            let (seats, wanted) = (seats.len(), lineup.len().max(2));
            let fault = format!("--rotate needs {wanted} sides that have a player, and `{encounter}` has {seats}");
            return Err(Error::Setup(fault));
        }
        lineup.resize(sides.len().max(1), lineup[lineup.len() - 1].clone());
        Ok(Self { start, seed: derive(plan.seed, 0), lineup, seats, rotates: plan.rotate })
    }

    /// It has 53 bits, so that readers of JSON keep it exactly.
    pub fn seed_of(&self, number: u64) -> u64 {
        derive(self.seed, number) >> 11
    }

    /// The side that the bot of that side, in the game of that number, has in game 0.
    pub fn home(&self, side: u32, number: u64) -> u32 {
        let Some(seat) = self.rotates.then(|| self.seats.iter().position(|&it| it == side)).flatten() else {
            return side;
        };
        let count = self.seats.len();
        self.seats[(seat + count - (number % count as u64) as usize) % count]
    }

    pub fn bot_of(&self, side: u32) -> &Recipe {
        &self.lineup[side as usize - 1]
    }

    /// Whether there are seats whose bots differ.
    pub fn has_rivals(&self) -> bool {
        self.seats.windows(2).any(|pair| self.bot_of(pair[0]).to_string() != self.bot_of(pair[1]).to_string())
    }

    /// Where rivals rotate, an experiment follows the first of them, known by its side in game 0. Any other follows
    /// side 1.
    pub fn followed_bot(&self) -> Option<u32> {
        self.seats.first().copied().filter(|_| self.rotates && self.has_rivals())
    }

    /// The game of that number, as far as it got.
    pub fn record(&self, number: u64) -> Result<Replay, PlayError> {
        let mut game = self.start.clone();
        game.reseed(self.seed_of(number))?;
        let mut replay = Replay::new(&game);
        // A game that fails has been reported already.
        let _ = self.play(number, &mut game, &mut Bots::new(), |game, decision, _| {
            game.decide(decision).map(|_| replay.record(game))
        });
        Ok(replay)
    }

    /// Plays to the end in `game`, whose memory it reuses. `take` carries out each decision, and is told whose it is.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn play(
        &self,
        number: u64,
        game: &mut Game,
        bots: &mut Bots,
        mut take: impl FnMut(&mut Game, &Decision, u32) -> Result<(), PlayError>,
    ) -> Result<(), String> {
        let (seed, sides) = (self.seed_of(number), self.lineup.len() as u32);
        bots.clear();
        bots.resize_with(self.lineup.len(), || None);
        game.clone_from(&self.start);
        game.reseed(seed).map_err(|error| error.to_string())?;
        let (mut next, mut side) = (Some(Decision::Act(Action::Start)), 1);
        for _ in 0..=DECISIONS {
            let Some(decision) = &next else {
                // Such a draw is a fault of the pack's, which its win rate must not hide.
                return game.stuck().map_or(Ok(()), |why| Err(format!("the game was stuck, and so a draw: {why}")));
            };
            take(game, decision, side).map_err(|error| error.to_string())?;
            side = game.decider().map_or(side, |player| game.state()[player].side().min(sides).max(1));
            let new_bot = || self.bot_of(self.home(side, number)).bot(derive(seed, u64::from(side) - 1));
            next = bots[side as usize - 1].get_or_insert_with(new_bot).decide(game);
        }
        Err(format!("the game was not over after {DECISIONS} decisions"))
    }
}

fn with_deck(plan: &Plan, content: &Content, mut leader: EntitySetup) -> Result<EntitySetup, Error> {
    if !plan.deck.is_empty() {
        leader.cards_mut().retain(|(zone, _)| *zone != ZoneId::DECK);
    }
    for card in plan.deck.iter().chain(&plan.add) {
        leader = leader.card(ZoneId::DECK, CardSetup::named(content, card.trim())?);
    }
    for card in &plan.remove {
        let kind = CardSetup::named(content, card.trim())?.kind();
        let place = leader.cards().iter().position(|(zone, card)| *zone == ZoneId::DECK && card.kind() == kind);
        let place = place.ok_or_else(|| Error::Setup(format!("the deck has no `{card}` left to remove")))?;
        leader.cards_mut().remove(place);
    }
    Ok(leader)
}
