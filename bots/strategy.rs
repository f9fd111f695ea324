//! The bot that plays as a designer has written.

use cardscript::content::StrategyId;
use cardscript::{Action, EntityId, Game};

use super::options::{Key, key};
use super::{Bot, Decision, Greedy};

/// How many actions it passes over in one decision, before it leaves that to its `Judge`.
const MOST_BARRED: usize = 32;

/// Follows the tactics of a pack's `Strategy`. What they leave open it decides as [`Greedy`] does, by the strategy's
/// `Judge`.
#[derive(Clone, Debug)]
pub struct Strategy {
    id: StrategyId,
    greedy: Greedy,
    /// The actions that it has taken in this turn.
    taken: Vec<Key>,
    /// The [positions](Game::position_hash) that it has gone through by taking some of them again.
    path: Vec<u64>,
}

impl Strategy {
    /// The same seed makes the same decisions.
    pub fn new(id: StrategyId, seed: u64) -> Self {
        let mut greedy = Greedy::new(seed);
        greedy.judge = Some(id);
        Self { id, greedy, taken: Vec::new(), path: Vec::new() }
    }

    /// See [`Greedy::effort`].
    #[must_use]
    pub fn effort(self, work: u64) -> Self {
        Self { greedy: self.greedy.effort(work), ..self }
    }

    fn follow(&mut self, game: &Game, me: EntityId) -> Option<Decision> {
        if self.greedy.patience.is_fresh() {
            self.taken.clear();
        }
        let (seed, mut barred) = (self.greedy.random.seed(), Vec::new());
        while barred.len() <= MOST_BARRED {
            let suggestion = game.suggest(self.id, &barred, seed);
            let (decision, is_legal) = if suggestion.has_peeked {
                let decision = game.imagine(me, !seed).suggest(self.id, &barred, seed).decision?;
                (decision.clone(), is_legal(game, &decision))
            } else {
                (suggestion.decision?, true)
            };
            match decision {
                Decision::Act(action) if !is_legal || self.repeats_in_vain(game, me, &action) => barred.push(action),
                decision => return is_legal.then_some(decision),
            }
        }
        None
    }

    /// Whether it has taken that action in this turn already, and would now get by it only to where it has been. Trying
    /// every action first would make a strategy slow.
    fn repeats_in_vain(&mut self, game: &Game, me: EntityId, action: &Action) -> bool {
        let decision = Decision::Act(action.clone());
        let key = key(game, &decision);
        if !self.taken.contains(&key) {
            self.taken.push(key);
            return false;
        }
        let random = &mut self.greedy.random;
        let (mut imagined, mut next) = (game.imagine(me, random.seed()), Some(decision));
        // If the path does not lead here, something else has happened since.
        let before = imagined.position_hash(me);
        self.path.truncate(self.path.iter().position(|it| *it == before).unwrap_or(0));
        self.path.push(before);
        while next.is_some_and(|it| imagined.decide(&it).is_ok()) && imagined.question().is_some() {
            next = imagined.suggest(self.id, &[], random.seed()).decision.or_else(|| random.decide(&imagined));
        }
        let after = imagined.position_hash(me);
        let is_in_vain = self.path.contains(&after);
        self.path.extend((!is_in_vain).then_some(after));
        is_in_vain
    }
}

/// What is hidden can make a decision illegal that is legal in an imagined game.
pub(super) fn is_legal(game: &Game, decision: &Decision) -> bool {
    matches!(decision, Decision::Act(action) if game.legal_actions().contains(action))
        || matches!(decision, Decision::Answer(picks) if game.question().is_some_and(|it| it.accepts(picks)))
}

impl Bot for Strategy {
    fn decide(&mut self, game: &Game) -> Option<Decision> {
        let think = |this: &mut Self, me| this.follow(game, me).or_else(|| this.greedy.best(game, me));
        self.greedy.begin(game).map_or_else(|decision| decision, |me| think(self, me))
    }

    fn turns_cut_short(&self) -> u32 {
        self.greedy.turns_cut_short()
    }
}
