//! Keeps a bot from going round in circles.

use cardscript::state::{Fact, Turn};
use cardscript::{Action, Game, QuestionKind};

use super::{Bot, Decision, Random};

const PASS: Decision = Decision::Answer(Vec::new());

/// A free action that does change something may look best for ever.
pub(super) const DECISIONS_A_TURN: u32 = 100;

/// What a bot remembers of the present turn.
#[derive(Clone, Debug, Default)]
pub(super) struct Patience {
    turn: (Turn, i64),
    decisions: u32,
    /// The [positions](Game::position_hash) that it has acted in.
    positions: Vec<u64>,
    pub turns_cut_short: u32,
}

impl Patience {
    /// The decision, if this one is not worth thinking about.
    pub fn without_thought(&mut self, game: &Game, random: &mut Random) -> Option<Decision> {
        if game.question().is_some_and(|question| question.is_formality()) {
            return Some(PASS);
        }
        if std::mem::replace(&mut self.turn, turn_of(game)) != self.turn {
            self.decisions = 0;
            self.positions.clear();
        }
        self.decisions = self.decisions.saturating_add(1);
        if self.decisions <= DECISIONS_A_TURN {
            return None;
        }
        self.turns_cut_short += u32::from(self.decisions == DECISIONS_A_TURN + 1);
        wind_up(game, random)
    }

    /// Whether this is the first decision that it has thought about in the turn.
    pub fn is_fresh(&self) -> bool {
        self.decisions == 1
    }

    /// The positions of the turn, with that of an imagined game unless a question is open.
    pub fn positions(&mut self, imagined: &Game) -> &[u64] {
        if let (None, Some(player)) = (imagined.question(), imagined.player()) {
            // If it has been here before, the host has undone what came after.
            let now = imagined.position_hash(player);
            self.positions.truncate(self.positions.iter().take_while(|it| **it != now).count());
            self.positions.push(now);
        }
        &self.positions
    }
}

/// What brings the turn nearer to its end, if anything does.
pub(super) fn wind_up(game: &Game, random: &mut Random) -> Option<Decision> {
    match game.question() {
        Some(question) if question.kind() == QuestionKind::Response => Some(PASS),
        Some(_) => None,
        None if game.can_end_turn().is_ok() => Some(Decision::Act(Action::EndTurn)),
        // What lets the turn end may look worse than what does not, but chance finds it.
        None => random.decide(game),
    }
}

/// It tells an extra turn from the one before.
pub(super) fn turn_of(game: &Game) -> (Turn, i64) {
    (game.state().turn(), game.state().fact(Fact::ExtraTurns))
}
