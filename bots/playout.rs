//! Plays an imagined game on, to see where a decision leads.

use cardscript::content::StrategyId;
use cardscript::{Decision, EntityId, Game};

use super::Random;
use super::effort::Effort;
use super::lookahead::Trial;
use super::options::{hash, options};
use super::patience::{DECISIONS_A_TURN, turn_of, wind_up};
use super::standing::Standing;

/// The rounds that a playout goes on for, before the lead has to stand in for the outcome. Health tells early who is
/// ahead, but points are often scored last.
const ROUNDS_BY_HEALTH: u32 = 8;
const ROUNDS_BY_SCORE: u32 = 30;
const MOST_DECISIONS: usize = 1000;

#[derive(Clone, Copy)]
pub(super) struct Playout {
    pub me: EntityId,
    /// Every player follows it. What it leaves open is decided at random.
    pub strategy: Option<StrategyId>,
}

impl Playout {
    pub fn play(self, imagined: &Game, first: &Trial, effort: &mut Effort) -> Standing {
        let mut game = effort.copy(imagined);
        let rounds = if game.score(self.me).is_some() { ROUNDS_BY_SCORE } else { ROUNDS_BY_HEALTH };
        let horizon = game.state().turn().round.saturating_add(rounds);
        let (mut random, mut turn, mut in_turn) = (Random::new(imagined.seed()), turn_of(&game), 0);
        let (mut next, mut follow_up) = (Some(first.decision.clone()), first.follow_up);
        for _ in 0..MOST_DECISIONS {
            let Some(decision) = next else { break };
            if !effort.decide(&mut game, &decision) {
                return Standing::FAILED;
            } else if game.outcome().is_some() || game.state().turn().round >= horizon || !effort.is_left() {
                break;
            }
            if std::mem::replace(&mut turn, turn_of(&game)) != turn {
                // So a turn has the same luck after every first decision, however long the one before it was.
                let player = turn.0.entity.map_or(0, |it| it.number() as u64);
                (random, in_turn) = (Random::new(hash((imagined.seed(), turn.0.round, player, turn.1))), 0);
            }
            in_turn += 1;
            let planned = |key| options(&game)?.into_iter().find(|it| it.0 == key).map(|it| it.1);
            let planned = follow_up.take().filter(|_| game.question().is_some()).and_then(planned);
            next = if in_turn > DECISIONS_A_TURN { wind_up(&game, &mut random) } else { None };
            next =
                next.or_else(|| self.follow(&game, &mut random)).or(planned).or_else(|| random.decide_eagerly(&game));
        }
        Standing::of(&game, self.me, self.strategy)
    }

    /// Nothing in an imagined game is a secret.
    pub fn follow(self, imagined: &Game, random: &mut Random) -> Option<Decision> {
        imagined.suggest(self.strategy?, &[], random.seed()).decision
    }
}
