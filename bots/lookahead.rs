//! Tries each decision once, in one imagined game.

use std::cmp::Ordering;

use cardscript::content::StrategyId;
use cardscript::{Action, Decision, EntityId, Game};
use indexmap::IndexMap;

use super::climb::climb;
use super::effort::Effort;
use super::options::{Key, key, options};
use super::patience::{turn_of, wind_up};
use super::standing::Standing;
use super::{Bot, Random};

/// The most answers that it tries for a question which its own decision leads to.
const FOLLOW_UPS: usize = 16;
/// The most decisions that it waits for its next turn.
const DECISIONS_AHEAD: usize = 64;
/// The most work that the trials of one decision take. Past it, the options that are left go untried.
const MOST_WORK: u64 = 20_000_000;

pub(super) struct Lookahead<'a> {
    pub imagined: Game,
    pub me: EntityId,
    pub judge: Option<StrategyId>,
    /// The [positions](Game::position_hash) that this turn has had.
    pub earlier: &'a [u64],
    /// Every decision meets the same luck.
    pub seed: u64,
    pub effort: Effort,
}

/// A decision, and what came of it.
pub(super) struct Trial {
    pub key: Key,
    pub decision: Decision,
    /// The best answer to the question that it led to, if there were few.
    pub follow_up: Option<Key>,
    pub outlook: Outlook,
}

/// The greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Outlook {
    /// It does not lead back to a position of this turn.
    pub is_new: bool,
    pub standing: Standing,
}

impl Lookahead<'_> {
    /// The decisions of the real game that it had the effort to try, best first. It tries `favourite` before any
    /// other. Those that change nothing are left out, unless all do.
    pub fn trials(&mut self, game: &Game, favourite: Option<Decision>, random: &mut Random) -> Vec<Trial> {
        let (mut trials, floor) = (IndexMap::<_, Trial>::new(), self.effort.0.saturating_sub(MOST_WORK));
        let mut try_out = |this: &mut Self, key, decision| {
            if !trials.contains_key(&key) && (this.effort.0 > floor || trials.is_empty()) {
                let (follow_up, outlook) = this.try_out(&decision);
                trials.insert(key, Trial { key, decision, follow_up, outlook });
            }
            trials.get(&key).map(|trial| trial.outlook)
        };
        favourite.map(|it| try_out(self, key(game, &it), it));
        match (options(game), game.question()) {
            (None, Some(question)) => {
                climb(question, random, |answer| {
                    let decision = Decision::Answer(answer.to_vec());
                    self.effort.spend(answer.len() as u64);
                    try_out(self, key(game, &decision), decision).filter(|_| self.effort.0 > floor)
                });
            }
            (options, _) => options.into_iter().flatten().for_each(|(key, it)| _ = try_out(self, key, it)),
        }
        // What does no harm is better than ending the turn: it may pay off later.
        let rank = |it: Trial| ((it.outlook, it.decision != Decision::Act(Action::EndTurn), random.seed()), it);
        let mut trials: Vec<_> = trials.into_values().map(rank).collect();
        trials.sort_by(|(one, _), (other, _)| other.partial_cmp(one).unwrap_or(Ordering::Equal));
        let any_is_new = trials.first().is_some_and(|(_, it)| it.outlook.is_new);
        trials.into_iter().map(|(_, it)| it).filter(|it| it.outlook.is_new == any_is_new).collect()
    }

    fn try_out(&mut self, decision: &Decision) -> (Option<Key>, Outlook) {
        let mut game = self.effort.copy(&self.imagined);
        if !self.effort.decide(&mut game, decision) {
            return (None, Outlook::FAILED);
        }
        let is_mine = game.question().is_some_and(|it| it.asked() == self.me && it.candidates().len() < FOLLOW_UPS);
        let Some(answers) = is_mine.then(|| options(&game)).flatten().filter(|it| it.len() <= FOLLOW_UPS) else {
            return (None, self.outlook(game).unwrap_or(Outlook::FAILED));
        };
        let mut best = (None, Outlook::FAILED);
        for (key, answer) in answers {
            let mut game = self.effort.copy(&game);
            let outlook = self.effort.decide(&mut game, &answer).then(|| self.outlook(game)).flatten();
            if let Some(outlook) = outlook.filter(|it| best.0.is_none() || *it > best.1) {
                best = (Some(key), outlook);
            }
        }
        best
    }

    /// How things stand at its next turn, if until then everyone does as little as they may. So block and poison count,
    /// and so does who takes a trick.
    fn outlook(&mut self, mut game: Game) -> Option<Outlook> {
        let (mut random, turn, mut position) = (Random::new(self.seed), turn_of(&self.imagined), None);
        for _ in 0..DECISIONS_AHEAD {
            let is_idle = game.question().is_none();
            position = position.or_else(|| is_idle.then(|| game.position_hash(self.me)));
            let is_next_turn = turn_of(&game) != turn && game.player() == Some(self.me);
            if is_idle && (is_next_turn || game.state().is_between_fights()) {
                break;
            }
            let decision = wind_up(&game, &mut random).or_else(|| random.decide(&game));
            let Some(decision) = decision.filter(|_| self.effort.is_left()) else { break };
            self.effort.decide(&mut game, &decision).then_some(())?;
        }
        let is_new = position.is_none_or(|it| !self.earlier.contains(&it));
        Some(Outlook { is_new, standing: Standing::of(&game, self.me, self.judge) })
    }
}

impl Outlook {
    const FAILED: Self = Self { is_new: false, standing: Standing::FAILED };
}
