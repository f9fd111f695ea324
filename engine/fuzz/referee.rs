//! Takes actions in every way that a host can, and checks that all of them agree.

use std::collections::BTreeSet;

use super::failure::{Failure, ensure};
use super::session::Reply;
use super::soundness;
use crate::engine::base::{HookId, ZoneId};
use crate::engine::executor::record::Event;
use crate::engine::executor::{Choice, Limit, Question};
use crate::engine::game::{Action, Game, PlayError, Step};
use crate::engine::model::Reach;
use crate::engine::state::{CardId, Change, ChangeKind, Fact, GameState, GameStateDelta, Generator, Thing};

/// Each step costs several copies of the game, so after this many the rest is resolved at once.
const MOST_STEPS: usize = 100;

pub(super) struct Referee {
    /// It is stepped, cloned, cancelled and undone.
    game: Game,
    /// It resolves just the actions that stand, so it shows up anything that the others left behind.
    twin: Game,
    /// The state as a host that follows the deltas has it.
    mirror: GameState,
    /// How many events have yet to end. Only every other action keeps events, so that both ways are tried.
    open_events: Option<usize>,
}

impl Referee {
    pub fn new(new_game: impl Fn() -> Result<Game, PlayError>) -> Result<Self, Failure> {
        let (mut game, twin) = (new_game()?, new_game()?);
        ensure(game.state() == twin.state(), "the same seed gives another game")?;
        soundness::check(&game)?;
        game.keep_history(1);
        Ok(Self { mirror: game.state().clone(), game, twin, open_events: None })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn legal_actions(&self) -> Result<Vec<Action>, Failure> {
        let (legal, mut trial) = (self.game.legal_actions(), self.game.without_history());
        ensure(legal == self.twin.legal_actions(), "the same game lists other legal actions")?;
        for action in &legal {
            match trial.begin(action) {
                Ok(()) => trial.cancel()?,
                Err(PlayError::Limit { .. }) => {}
                Err(error) => return Err(Failure::new(format!("the legal action {action:?} is refused: {error}"))),
            }
        }
        Ok(legal)
    }

    /// The inner error is the game's refusal, which breaks no invariant. With no reply left, it cancels.
    pub fn take(
        &mut self,
        action: Action,
        mut replies: impl Iterator<Item = Reply>,
        undo: bool,
    ) -> Result<Result<(), PlayError>, Failure> {
        let (start, preview) = (self.mirror.clone(), self.game.preview(&action));
        let mut answers = Vec::new();
        self.open_events = self.open_events.xor(Some(0));
        self.game.keep_events(self.open_events.is_some());
        let mut progress = self.game.begin(&action).map(|()| Step::Changed);
        let preview = preview.ok().filter(|_| !has_hidden_listeners(&self.game));
        loop {
            progress = match progress {
                Err(refusal) => {
                    ensure(*self.game.state() == start && !self.game.is_busy(), "a refused action changed the game")?;
                    return Ok(Err(refusal));
                }
                Ok(Step::Idle) => break,
                Ok(Step::Asks) => match (replies.next(), self.game.question().cloned()) {
                    (_, None) => return Err(Failure::new("the game asks, but has no question")),
                    (Some(Reply::Pick(seed)), Some(question)) => {
                        let picks = answer(&question, seed);
                        self.game.answer(&picks)?;
                        answers.push(picks);
                        Ok(Step::Changed)
                    }
                    (Some(Reply::Wrong), Some(question)) => self.answer_wrongly(&question).map(|()| Ok(Step::Asks))?,
                    (Some(Reply::Cancel) | None, _) => {
                        self.game.cancel()?;
                        self.follow_delta()?;
                        return ensure(self.mirror == start, "a cancelled action changed the game").map(Ok);
                    }
                },
                Ok(_) => self.advance(&start)?,
            };
        }
        if let Some(fault) = preview.and_then(|it| it.fault(&start, self.game.action_delta().changes())) {
            return Err(Failure::new(format!("the preview is not what happened: {fault}")));
        }
        self.undo_and_redo(&start, undo)?;
        if !undo {
            self.repeat_on_twin(action, &answers)?;
        }
        Ok(Ok(()))
    }

    fn answer_wrongly(&mut self, question: &Question) -> Result<(), Failure> {
        let twice = question.first_answer().repeat(2);
        let refused = (twice.is_empty() || self.game.answer(&twice).is_err())
            && self.game.answer(&[Choice::Option(0)]).is_err()
            && self.game.begin(Action::EndTurn).is_err();
        ensure(refused, "a wrong answer, or another action, is accepted while a question is open")?;
        let unchanged = self.game.question() == Some(question) && *self.game.state() == self.mirror;
        ensure(unchanged, "a wrong answer changed the game")
    }

    /// Steps up to a question or the end, going on with a new clone after each step.
    fn advance(&mut self, start: &GameState) -> Result<Result<Step, PlayError>, Failure> {
        let mut straight = self.game.without_history();
        let resolved = straight.resolve();
        let mut steps = 0;
        let stepped = loop {
            let go = if steps < MOST_STEPS { Game::step } else { Game::resolve };
            let clone = self.game.clone();
            let mut original = std::mem::replace(&mut self.game, clone);
            let step = go(&mut self.game);
            let alike = go(&mut original) == step && original.changes() == self.game.changes();
            ensure(alike, "a clone goes on differently: does a command or a value keep state of its own?")?;
            self.follow_delta()?;
            ensure(original.cancel().is_err() || original.state() == start, "a cancelled action changed the game")?;
            if !matches!(step, Ok(Step::Fired | Step::Changed)) {
                break step;
            }
            steps += 1;
        };
        let agree = stepped.as_ref().map_err(limit_of) == resolved.as_ref().map_err(limit_of)
            && straight.state() == self.game.state()
            && straight.question() == self.game.question()
            && (stepped.is_err() || is_same(&straight.action_delta(), &self.game.action_delta()));
        ensure(agree, &format!("stepping and resolving differ, ending in {stepped:?} and {resolved:?}"))?;
        Ok(stepped)
    }

    fn follow_delta(&mut self) -> Result<(), Failure> {
        let (delta, mut state) = (self.game.delta(), self.game.state().clone());
        ensure(
            delta.revert(&mut state).is_ok() && are_same(&state, &self.mirror),
            "a reverted delta misses the state before",
        )?;
        let applies = delta.apply(&mut self.mirror).is_ok() && are_same(&self.mirror, self.game.state());
        ensure(applies, "an applied delta misses the state after")?;
        self.follow_events()?;
        soundness::check(&self.game)
    }

    fn follow_events(&mut self) -> Result<(), Failure> {
        let (Some(open), mut changes) = (&mut self.open_events, Vec::new()) else { return Ok(()) };
        for event in self.game.events() {
            match event {
                Event::Play(_) | Event::Trigger(_) | Event::Statement(_) => *open += 1,
                Event::End => *open = open.checked_sub(1).ok_or_else(|| Failure::new("an event ends twice"))?,
                Event::Change(change) => changes.push(change),
                Event::Impact(_) | Event::Skipped => {}
            }
        }
        ensure(changes == self.game.changes(), "the events have other changes than the delta")?;
        ensure(*open == 0 || self.game.is_busy(), "an event outlasts its action")
    }

    fn undo_and_redo(&mut self, start: &GameState, stay_undone: bool) -> Result<(), Failure> {
        let end = self.mirror.clone();
        self.game.undo()?;
        self.follow_delta()?;
        ensure(self.mirror == *start, "undo does not restore the state before")?;
        if stay_undone {
            return Ok(());
        }
        self.game.redo()?;
        self.follow_delta()?;
        ensure(self.mirror == end, "redo does not restore the state after")
    }

    fn repeat_on_twin(&mut self, action: Action, answers: &[Vec<Choice>]) -> Result<(), Failure> {
        let twin = &mut self.twin;
        let first = twin.act(action);
        let last = answers.iter().fold(first, |step, picks| step.and(twin.answer(picks)).and_then(|()| twin.resolve()));
        let is_same =
            twin.state() == self.game.state() && twin.machine.ledger.memory() == self.game.machine.ledger.memory();
        ensure(last == Ok(Step::Idle) && is_same, "the same seed gives another game")
    }
}

/// Whether the action that has begun has a listener, a fact or a destination to meet that its preview leaves out.
fn has_hidden_listeners(game: &Game) -> bool {
    let (pack, state, ledger) = (&game.content().pack, game.state(), &game.machine.ledger);
    let viewer = ledger.secrets.viewer;
    let listens = |id: CardId| {
        let card = &state[id];
        // A preview allows for those that would count only once the card has moved, if it knows that they may be there.
        let is_unlisted = ledger.memory().as_ref().is_some_and(|memory| memory.cards.get(id).is_some());
        let counts = |&hook: &HookId| {
            let hook = &pack.hooks[hook];
            let is_there = hook.within.is_empty() || card.zone().is_some_and(|zone| hook.within.contains(&zone));
            is_unlisted || is_there && hook.filing.on_card != Reach::Holder
        };
        let responds = !pack.cards[card.kind()].usage.response.is_empty();
        pack.cards[card.kind()].hooks.iter().any(counts)
            || responds && (is_unlisted || card.zone() == Some(ZoneId::HAND) && pack.settings.ask_only_holders)
            || card.counters().any(|(it, _)| pack.counters[it].hooks.iter().any(counts) || pack.counters[it].resets)
    };
    let hidden: BTreeSet<_> = ledger.hidden_from(pack, viewer).collect();
    let names_one =
        |fact: Fact| fact.things().into_iter().flatten().filter_map(Thing::card).any(|it| hidden.contains(&it));
    hidden.iter().any(|&card| listens(card))
        || state.facts.iter().any(|(fact, _)| names_one(fact))
        || ledger.memory().as_ref().is_some_and(|memory| {
            !memory.facts.is_empty() || memory.destinations.values().any(|it| !it.includes(state, viewer))
        })
        || pack.hides_counters
            && pack.ambushes().counters.iter().any(|&it| pack.counters[it].is_status || pack.counters[it].resets)
        || state.delays.iter().any(|delay| ledger.unseen_delay(delay.age).is_some())
}

/// With what `==` leaves out.
fn are_same(one: &GameState, other: &GameState) -> bool {
    let past = |state: &GameState| state.entities.iter().map(|it| (it.fell, it.card)).collect::<Vec<_>>();
    one == other && past(one) == past(other)
}

/// Which statement a loop is stopped at is no part of the game.
fn limit_of(error: &PlayError) -> Option<Limit> {
    if let PlayError::Limit { limit, .. } = error { Some(*limit) } else { None }
}

fn answer(question: &Question, seed: u32) -> Vec<Choice> {
    let mut luck = Generator::new(seed.into());
    question.sample(|count| luck.below(count))
}

/// Draws from the generator are recorded in runs, which a step cuts short.
fn is_same(one: &GameStateDelta, other: &GameStateDelta) -> bool {
    let matters = |change: &&Change| !matches!(change.kind(), ChangeKind::Generator { .. });
    one.changes().iter().filter(matters).eq(other.changes().iter().filter(matters))
}
