//! What follows when an action passes a limit: it is taken back, and if no action can do better, the game is drawn.

use std::collections::{BTreeSet, VecDeque};

use super::{Action, Decision, Game, PlayError, Step};
use crate::engine::base::limits;
use crate::engine::executor::{Choice, Limit, Question, Task};
use crate::engine::model::{Origin, Signal, SignalValue};
use crate::engine::state::{ChangeKind, Generator};

/// How many answers are drawn where they cannot be listed. If there are a few hundred, that finds them all.
const SAMPLES: usize = 4096;
/// What a decision counts as, beside its own work. It bounds the list of those that have yet to be tried.
const WORK_OF_A_DECISION: i64 = 20;

impl Game {
    /// The limit and the looping scripts, if the latest action ended the encounter as a draw because ending the turn
    /// passes a limit or is forbidden, and so does every other legal action. The action's first change is the signal
    /// `stuck`, with this text.
    pub fn stuck(&self) -> Option<&str> {
        let first = self.journal().first().filter(|it| it.cause().origin() == Origin::Game && !it.undoes())?;
        let ChangeKind::Signal(signal) = first.kind() else { return None };
        signal.values().find_map(|value| if let SignalValue::Text(text) = value { Some(text) } else { None })
    }

    /// Rolls back an action that has passed a limit, or that a game's own Rust has failed.
    #[cold]
    pub(super) fn fail(&mut self, limit: Limit) -> PlayError {
        let (scripts, failure) = (self.machine.looping_scripts(&self.content), self.machine.take_failure());
        self.roll_back();
        failure.map_or(PlayError::Limit { limit, scripts }, PlayError::Failed)
    }

    #[cold]
    pub(super) fn fail_or_give_up(&mut self, limit: Limit, stepping: bool) -> Result<Step, PlayError> {
        // If it has given up already, it is EncounterEnd that has passed the limit.
        let (earlier, action) = (self.stuck().map(str::to_owned), self.transcript.action.clone());
        let error = self.fail(limit);
        if let (PlayError::Failed(_), None) = (&error, &earlier) {
            return Err(error);
        }
        let ends_turn = action == Some(Action::EndTurn);
        let is_last_resort =
            ends_turn || self.player_with_a_turn_to_end().is_ok_and(|player| self.check_end_of_turn(player).is_err());
        if earlier.is_none() && (!is_last_resort || self.has_a_way_on(ends_turn && self.transcript.answers.is_empty()))
        {
            return Err(error);
        }
        let opens_window = earlier.is_none();
        let why = Signal::new("stuck", [SignalValue::Text(&earlier.unwrap_or_else(|| error.to_string()))]);
        self.task = Task::give_up(&mut self.machine, &self.content.pack, why, opens_window);
        (self.transcript.action, self.machine.shown) = (action, 0);
        self.go_on(stepping)
    }

    /// Whether some action, with some answers, comes to its end. `last_has_failed` says that the last of the legal
    /// actions has only one way to go, which passes a limit.
    ///
    /// The actions take turns. If there are too many ways to try them all, one that has yet to fail may lead on.
    pub(crate) fn has_a_way_on(&self, last_has_failed: bool) -> bool {
        let mut actions = self.legal_actions();
        actions.pop_if(|_| last_has_failed);
        let mut untried: VecDeque<_> = actions.into_iter().map(|it| (vec![vec![Decision::Act(it)]], false)).collect();
        let (mut game, mut work_left) = (self.without_history(), limits::WORK);
        while work_left > 0
            && let Some((mut ways, has_failed)) = untried.pop_front()
        {
            let Some(way) = ways.pop() else { continue };
            let step = game.follow(&way);
            if step == Some(Step::Idle) {
                return true;
            }
            let answers = game.question().map(answers_to_try).unwrap_or_default();
            let listed: usize = answers.iter().map(|picks| way.len() + 1 + picks.len()).sum();
            work_left -= game.machine.work_done() + WORK_OF_A_DECISION * (way.len() + listed) as i64;
            ways.extend(answers.into_iter().map(|picks| [&way[..], &[Decision::Answer(picks)]].concat()));
            untried.push_back((ways, has_failed || step.is_none()));
            if game.is_busy() {
                game.roll_back();
            }
        }
        untried.iter().any(|(_, has_failed)| !has_failed)
    }

    /// Where those decisions lead, unless that is past a limit.
    fn follow(&mut self, way: &[Decision]) -> Option<Step> {
        way.iter().try_fold(Step::Idle, |_, decision| {
            self.take(decision).ok()?;
            self.run(false).ok()
        })
    }
}

/// They are in no order, so that any that are tried are a fair sample.
fn answers_to_try(question: &Question) -> Vec<Vec<Choice>> {
    let mut generator = Generator::new(0);
    let mut answers = question.answers().unwrap_or_else(|| {
        let samples = (0..SAMPLES * 16 / question.candidates().len().max(16) + 1)
            .map(|_| question.sample(|count| generator.below(count)));
        samples.collect::<BTreeSet<_>>().into_iter().collect()
    });
    generator.shuffle(&mut answers);
    answers
}
