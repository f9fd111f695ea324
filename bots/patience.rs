//! When a bot that looks ahead stops doing so.

use cardscript::state::{Fact, Turn};
use cardscript::{Action, Game, QuestionKind};

use super::{Bot, Decision, Random};

/// Cuts short a turn that has gone on too long. A free action that changes nothing would otherwise look best for ever.
#[derive(Clone, Debug, Default)]
pub(super) struct Patience {
    turn: (Turn, i64),
    decisions: u32,
}

impl Patience {
    /// The decision, if this one is not worth thinking about.
    pub fn without_thought(&mut self, game: &Game, random: &mut Random) -> Option<Decision> {
        const DECISIONS_A_TURN: u32 = 100;
        const PASS: Decision = Decision::Answer(Vec::new());
        if game.question().is_some_and(|question| question.is_formality()) {
            return Some(PASS);
        }
        let turn = turn_of(game);
        self.decisions = if std::mem::replace(&mut self.turn, turn) == turn { self.decisions + 1 } else { 0 };
        if self.decisions <= DECISIONS_A_TURN {
            return None;
        }
        match game.question() {
            Some(question) => (question.kind() == QuestionKind::Response).then_some(PASS),
            None if game.can_end_turn().is_ok() => Some(Decision::Act(Action::EndTurn)),
            // What lets the turn end may look worse than what does not, but chance finds it.
            None => random.decide(game),
        }
    }
}

/// It tells an extra turn from the one before.
pub(super) fn turn_of(game: &Game) -> (Turn, i64) {
    (game.state().turn(), game.state().fact(Fact::ExtraTurns))
}
