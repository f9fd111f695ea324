//! Plays an imagined game on, to see where a decision leads.

use cardscript::content::StrategyId;
use cardscript::{Decision, EntityId, Game};

use super::Random;
use super::effort::Effort;
use super::lookahead::Trial;
use super::options::{Key, hash, options};
use super::patience::{DECISIONS_A_TURN, turn_of, wind_up};
use super::standing::Standing;

/// The rounds that a playout goes on for, before the lead has to stand in for the outcome. A `Judge` is written to tell
/// who is ahead, and health soon shows it, but points are often scored last.
const ROUNDS_BY_JUDGE: u32 = 3;
const ROUNDS_BY_HEALTH: u32 = 8;
const ROUNDS_BY_SCORE: u32 = 32;
const MOST_DECISIONS: usize = 1000;

#[derive(Clone, Copy)]
pub(super) struct Playout {
    pub me: EntityId,
    /// Every player follows it. What it leaves open is decided at random.
    strategy: Option<StrategyId>,
    rounds: u32,
}

impl Playout {
    pub fn new(imagined: &Game, me: EntityId, strategy: Option<StrategyId>) -> Self {
        let rounds = match (strategy.and_then(|it| imagined.judge(it, me)), imagined.score(me)) {
            (Some(_), _) => ROUNDS_BY_JUDGE,
            (None, Some(_)) => ROUNDS_BY_SCORE,
            (None, None) => ROUNDS_BY_HEALTH,
        };
        Self { me, strategy, rounds }
    }

    pub fn play(self, imagined: &Game, first: &Trial, effort: &mut Effort) -> Standing {
        let mut game = effort.copy(imagined);
        let (start, mut turn, mut in_turn) = (game.state().turn().round, turn_of(&game), 0);
        let (mut random, mut leads) = (Random::new(imagined.seed()), Vec::new());
        let (mut next, mut follow_up) = (Some(first.decision.clone()), first.follow_up);
        for _ in 0..MOST_DECISIONS {
            let Some(decision) = next else { break };
            if !effort.decide(&mut game, &decision) {
                return Standing::FAILED;
            }
            let rounds = game.state().turn().round - start;
            if game.outcome().is_some() || rounds >= self.rounds || !effort.is_left() {
                break;
            } else if self.strategy.is_none() && rounds >= 1 << leads.len() {
                leads.push(Standing::of(&game, self.me, None).lead);
            }
            if std::mem::replace(&mut turn, turn_of(&game)) != turn {
                // So a turn has the same luck after every first decision, however long the one before it was.
                let player = turn.0.entity.map_or(0, |it| it.number() as u64);
                (random, in_turn) = (Random::new(hash((imagined.seed(), turn.0.round, player, turn.1))), 0);
            }
            in_turn += 1;
            next = (in_turn > DECISIONS_A_TURN).then(|| wind_up(&game, &mut random)).flatten();
            next = next.or_else(|| self.next(&game, follow_up.take(), &mut random));
        }
        // Where random play has not ended, its lead is mostly luck. So those after 1, 2, 4 … rounds count as much.
        let last = Standing::of(&game, self.me, self.strategy);
        if self.strategy.is_some() || game.outcome().is_some() {
            return last;
        }
        leads.push(last.lead);
        Standing { lead: leads.iter().sum::<f64>() / leads.len() as f64, ..last }
    }

    fn next(self, game: &Game, follow_up: Option<Key>, random: &mut Random) -> Option<Decision> {
        let planned = || {
            let key = follow_up.filter(|_| game.question().is_some())?;
            options(game)?.into_iter().find_map(|(its, answer)| (its == key).then_some(answer))
        };
        self.follow(game, random).or_else(planned).or_else(|| random.decide_eagerly(game))
    }

    /// Nothing in an imagined game is a secret.
    pub fn follow(self, imagined: &Game, random: &mut Random) -> Option<Decision> {
        imagined.suggest(self.strategy?, &[], random.seed()).decision
    }
}
