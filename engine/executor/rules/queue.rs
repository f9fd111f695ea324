//! What waits for the end of a card, an ability, an intent or a turn's window: queued triggers and plays, and then the
//! outcome.

use super::ends::{new_outcome, set_outcome};
use super::moves::move_to_play;
use super::play::play;
use super::turns::open_for_turn;
use super::{Opening, Payment, Playing, Way, follow_max_health};
use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Agent, Event, Group, Machine, Pausable, Run};
use crate::engine::language::Window;
use crate::engine::model::{Content, Pack};
use crate::engine::state::{CardId, EntityId, GameState, Listener, Thing};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Queued {
    Trigger(Listener, Event),
    /// It is aimed at the first of the targets that is a candidate.
    Play {
        card: CardId,
        way: Way,
        player: EntityId,
        targets: Group,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct QueuePlay(CardId, Way);

/// Runs the queue until it is empty, and ends the encounter if a side is out. Its stage is what is running.
#[derive(Clone, Debug)]
pub(crate) enum Settling {
    Next,
    Trigger(Listener, Event),
    /// With how many were queued behind it.
    Play(Opening, Payment, usize),
    EncounterEnd,
}

impl QueuePlay {
    pub fn replay(card: CardId) -> Self {
        Self(card, Way::Replay)
    }
}

impl Op {
    /// Moves a card to `play`, and queues a free play of it by SELF.
    pub fn play(card: impl Into<Thing>) -> Self {
        Self::of(card.into().card().map(|card| QueuePlay(card, Way::Free)))
    }

    /// Queues one more run of a card's script and grants, even if the card has left the game.
    pub fn replay(card: impl Into<Thing>) -> Self {
        Self::of(card.into().card().map(QueuePlay::replay))
    }
}

impl Operation for QueuePlay {
    fn is_possible(&self, _: &Pack, state: &GameState) -> bool {
        // A card that has removed itself can still be replayed.
        state.is_present(self.0.into()) || self.1 == Way::Replay && state.has(self.0.into())
    }

    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let Self(card, mut way) = *self;
        if way == Way::Free && !move_to_play(m, &content.pack, &run.agent.cause, card) {
            way = Way::Unplayable;
        }
        m.queue.push_back(Queued::Play { card, way, player: run.scene.me, targets: run.scene.target });
        Ok(0)
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn has_to_settle(m: &Machine) -> bool {
    !m.queue.is_empty() || m.ledger.summary().sides_changed
}

#[inline(never)]
pub(super) fn settle(m: &mut Machine, content: &Content) -> Pausable {
    m.perform(
        |_| Ok(Settling::Next),
        |m, settling| loop {
            match settling {
                Settling::Next => {
                    let Some(next) = next(m, content)? else { return Ok(()) };
                    *settling = next;
                    continue;
                }
                Settling::Trigger(listener, event) => m.run_trigger(content, *listener, event)?,
                Settling::Play(opening, payment, behind) => {
                    m.replaying = if let Playing::Card(card, Way::Replay) = opening.what { Some(card) } else { None };
                    play(m, content, opening, payment, None)?;
                    m.replaying = None;
                    // What a queued play adds to the queue goes to the front.
                    m.queue.rotate_left(*behind);
                }
                Settling::EncounterEnd => open_for_turn(m, content, Window::EncounterEnd)?,
            }
            *settling = Settling::Next;
        },
    )
}

/// What is to run now, if anything is. `Next` stands for something that was queued and has lapsed.
fn next(m: &mut Machine, content: &Content) -> Pausable<Option<Settling>> {
    Ok(match m.queue.pop_front() {
        Some(Queued::Trigger(listener, mut event)) if m.still_listens(&content.pack, listener, &event) => {
            Some(if m.admits(content, listener, &mut event)? {
                Settling::Trigger(listener, event)
            } else {
                Settling::Next
            })
        }
        Some(Queued::Play { card, way, player, targets })
            if m.state().is_present(if way == Way::Replay { player.into() } else { card.into() }) =>
        {
            let (opening, payment) = check_queued(m, content, card, way, player, targets)?;
            Some(Settling::Play(opening, payment, m.queue.len()))
        }
        Some(Queued::Trigger(..) | Queued::Play { .. }) => Some(Settling::Next),
        None => {
            follow_max_health(m, content)?;
            new_outcome(m, content)?.map(|outcome| {
                set_outcome(m, &content.pack, outcome);
                if m.state().is_between_fights() { Settling::Next } else { Settling::EncounterEnd }
            })
        }
    })
}

fn check_queued(
    m: &mut Machine,
    content: &Content,
    card: CardId,
    way: Way,
    player: EntityId,
    targets: Group,
) -> Pausable<(Opening, Payment)> {
    m.step()?;
    let (mut opening, mut payment) =
        (Opening { what: Playing::Card(card, way), me: player, target: None }, Payment::default());
    m.evaluate(content, &Agent::GAME.cause, |eval| {
        let (pack, state) = (eval.pack(), eval.state());
        let terms = opening.terms(pack, state);
        if !state[player].is_alive() || opening.check(eval, terms, &mut payment).is_err() {
            (opening.what, payment) = (Playing::Card(card, Way::Unplayable), Payment::default());
        } else if let Some(question) = &terms.script.opening_question {
            let mut targets = eval.machine().members(&targets).iter().filter_map(|target| target.entity());
            opening.target = targets.find(|&target| opening.is_candidate(eval, question, payment.x, target));
        }
    })?;
    Ok((opening, payment))
}
