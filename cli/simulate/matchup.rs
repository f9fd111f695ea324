//! Plays one game.

use cardscript::save::Replay;
use cardscript::{Action, Bot, Decision, Game, Outcome, PlayError, bots};

use super::tally::{Failed, Tally};

/// An encounter that has not started, and who will play it.
pub(super) struct Matchup {
    pub start: Game,
    pub seed: u64,
    pub bots: Vec<BotName>,
    pub iterations: u32,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::cli) enum BotName {
    /// Any legal action
    Random,
    /// One action ahead
    Greedy,
    /// Monte Carlo tree search
    Search,
}

/// How a game went for side 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ending {
    pub won: bool,
    pub rounds: u32,
    /// Unless it is a side without health.
    pub health: Option<u64>,
}

/// `RoundLimit` cannot end a game whose player never runs out of things to do.
const DECISIONS: u64 = 200_000;

/// One of a run's many independent seeds, by SplitMix64's steps.
fn derive(seed: u64, index: u64) -> u64 {
    let mixed = seed.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

impl Matchup {
    /// It has 53 bits, so that readers of JSON keep it exactly.
    fn seed_of(&self, number: u64) -> u64 {
        derive(derive(self.seed, 0), number) >> 11
    }

    /// Plays the game of that number and counts it. One that fails has no ending.
    pub fn play(&self, number: u64, game: &mut Game, tally: &mut Tally) -> Option<Ending> {
        tally.begin(&self.start);
        let played = self.play_watched(number, game, |game, decision| tally.note(game, decision));
        match played {
            Ok(()) => {
                let ours = game.state().entities().map(|(_, it)| it).filter(|it| it.side() == 1 && !it.is_minion());
                let health = ours
                    .filter(|it| game.content().has_health(it.kind()))
                    .map(|it| if it.is_alive() { u64::from(it.health().unsigned_abs()) } else { 0 })
                    .reduce(|sum, health| sum + health);
                let ending =
                    Ending { won: game.outcome() == Some(Outcome::Won(1)), rounds: game.state().turn().round, health };
                tally.end(game.outcome(), ending);
                Some(ending)
            }
            Err(error) => {
                tally.fail(Failed { game: number, seed: self.seed_of(number), error });
                None
            }
        }
    }

    /// The game of that number, as far as it got.
    pub fn record(&self, number: u64) -> Result<Replay, PlayError> {
        let mut game = self.start.clone();
        game.reseed(self.seed_of(number))?;
        let mut replay = Replay::new(&game);
        // A game that fails has been reported already.
        let _ = self.play_watched(number, &mut game, |game, _| replay.record(game));
        Ok(replay)
    }

    /// Plays to the end in `game`, whose memory it reuses, and shows `watch` each decision with the game just after it.
    fn play_watched(
        &self,
        number: u64,
        game: &mut Game,
        mut watch: impl FnMut(&Game, &Decision),
    ) -> Result<(), String> {
        let seed = self.seed_of(number);
        game.clone_from(&self.start);
        game.reseed(seed).map_err(|error| error.to_string())?;
        let mut bots: Vec<_> = (0..).zip(&self.bots).map(|(side, &name)| self.bot(name, derive(seed, side))).collect();
        let mut next = Some(Decision::Act(Action::Start));
        for _ in 0..=DECISIONS {
            let Some(decision) = &next else {
                // Such a draw is a fault of the pack's, which its win rate must not hide.
                return game.stuck().map_or(Ok(()), |why| Err(format!("the game was stuck, and so a draw: {why}")));
            };
            game.decide(decision).map_err(|error| error.to_string())?;
            watch(game, decision);
            let side = game.decider().map_or(1, |player| game.state()[player].side() as usize);
            next = bots[side.min(self.bots.len()) - 1].decide(game);
        }
        Err(format!("the game was not over after {DECISIONS} decisions"))
    }

    fn bot(&self, name: BotName, seed: u64) -> Box<dyn Bot> {
        match name {
            BotName::Random => Box::new(bots::Random::new(seed)),
            BotName::Greedy => Box::new(bots::Greedy::new(seed)),
            BotName::Search => Box::new(bots::Search::new(seed).iterations(self.iterations)),
        }
    }
}
