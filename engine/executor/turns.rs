//! Rounds and turns, the queue, and the outcome.

use super::group::Group;
use super::listeners::Listener;
use super::play::Solo;
use super::window::Event;
use super::{Flow, Frame, Machine};
use crate::engine::base::{Id, ZoneId};
use crate::engine::language::Window;
use crate::engine::model::{Content, Pack};
use crate::engine::state::{CardId, ChangeKind, Entity, EntityId, Outcome, Turn};

/// The outermost activity of every action. It ends when a player is to act, or the encounter is over.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turns {
    stage: Stage,
    /// Whether the queue has been drained and the outcome checked since the last stage.
    settled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    EncounterStart,
    RoundStart,
    NextTurn,
    Act,
    PickIntent,
    EndTurn,
    NextRound,
    /// A player's action has finished.
    Acted,
}

/// Drains the queue, then checks the outcome.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Settle {
    in_trigger: bool,
    /// While a queued play runs: how many were queued behind it.
    behind: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Queued {
    Trigger(Listener, Event),
    Play { card: CardId, player: EntityId, target: Group, replay: bool },
}

impl Turns {
    #[inline]
    pub fn after_action() -> Self {
        Self { stage: Stage::Acted, settled: false }
    }
}

impl Machine {
    pub fn begin_encounter(&mut self, shuffle: bool) {
        for entity in (0..self.state.entities.len()).filter(|_| shuffle) {
            self.write_shuffle(EntityId::at(entity), ZoneId::DECK);
        }
        self.frames.push(Frame::Turns(Turns { stage: Stage::EncounterStart, settled: true }));
    }

    pub fn begin_end_of_turn(&mut self) {
        self.frames.push(Frame::Turns(Turns { stage: Stage::EndTurn, settled: true }));
    }

    #[inline(always)]
    pub(super) fn take_turns(&mut self, content: &Content, mut turns: Turns) -> Flow {
        let is_quiet = self.queue.is_empty() && !self.listeners.sides_changed && self.state.outcome.is_none();
        if !(turns.stage == Stage::Acted && is_quiet && self.turn_goes_on()) {
            let flow = self.turn_stages(content, &mut turns);
            self.park(flow, || Frame::Turns(turns))?;
        }
        if self.listeners.loose_cards > 0 {
            self.drop_loose_cards();
        }
        Ok(())
    }

    #[inline]
    fn turn_goes_on(&self) -> bool {
        self.state.turn.entity.is_none_or(|entity| self.state[entity].is_alive())
    }

    #[inline(never)]
    fn turn_stages(&mut self, content: &Content, turns: &mut Turns) -> Flow {
        let pack = &*content.pack;
        loop {
            if !std::mem::replace(&mut turns.settled, true) && (!self.queue.is_empty() || self.listeners.sides_changed)
            {
                self.settle(content, Settle::default())?;
            }
            if self.state.outcome.is_some() {
                return Ok(());
            }
            let Turn { round, entity } = self.state.turn;
            let living = entity.filter(|&entity| self.state[entity].is_alive());
            let stage = turns.stage;
            let mut then = |stage| *turns = Turns { stage, settled: false };
            match (stage, living) {
                (Stage::EncounterStart, _) => {
                    then(Stage::RoundStart);
                    self.write_turn(1, None);
                    self.open_for_everyone(content, Window::EncounterStart)?;
                }
                (Stage::RoundStart, _) => {
                    then(Stage::NextTurn);
                    self.open_for_everyone(content, Window::RoundStart)?;
                }
                (Stage::Acted, _) if self.turn_goes_on() => return Ok(()),
                (Stage::Act, Some(entity)) if self.state[entity].is_player() => return Ok(()),
                (Stage::Act, Some(entity)) => {
                    then(Stage::PickIntent);
                    self.enter_intent(pack, entity)?;
                    self.solo(content, Solo::default())?;
                }
                (Stage::PickIntent, Some(entity)) => {
                    then(Stage::EndTurn);
                    self.pick_intent(pack, entity);
                }
                (Stage::EndTurn, Some(entity)) => {
                    then(Stage::NextTurn);
                    self.open(content, Window::OwnerEndsTurn, entity, |_| {})?;
                }
                (Stage::NextRound, _) if round >= pack.settings.round_limit => {
                    then(Stage::Acted);
                    self.end_encounter(content, Outcome::Draw)?;
                }
                (Stage::NextRound, _) => {
                    then(Stage::RoundStart);
                    self.write_turn(round + 1, None);
                }
                // The turn has ended, or its entity has died.
                _ => {
                    let next = self.next_turn_taker(pack, entity)?;
                    then(if next.is_some() { Stage::Act } else { Stage::NextRound });
                    self.write_turn(round, next);
                    match next {
                        Some(entity) => self.open(content, Window::OwnerStartsTurn, entity, |_| {})?,
                        None => self.open_for_everyone(content, Window::RoundEnd)?,
                    }
                }
            }
        }
    }

    fn next_turn_taker(&mut self, pack: &Pack, after: Option<EntityId>) -> Flow<Option<EntityId>> {
        let first = after.map_or(0, |entity| entity.index() + 1);
        let takes_turns = |entity: &Entity| entity.is_alive() && (entity.is_player() || entity.intent.is_some());
        let passed = self.state.entities[first..].iter().position(takes_turns);
        self.meter.work(passed.unwrap_or(self.state.entities.len() - first));
        self.start_afresh(pack)?;
        Ok(passed.map(|passed| EntityId::at(first + passed)))
    }

    #[inline]
    pub(crate) fn write_turn(&mut self, round: u32, entity: Option<EntityId>) {
        let new = Turn { round, entity };
        let old = std::mem::replace(&mut self.state.turn, new);
        if old != new {
            self.record(|| ChangeKind::Turn { old, new });
        }
    }

    #[inline]
    fn open_for_everyone(&mut self, content: &Content, window: Window) -> Flow {
        self.open(content, window, EntityId(0), |_| {})
    }

    pub(super) fn settle(&mut self, content: &Content, mut settle: Settle) -> Flow {
        let flow = self.drain_queue(content, &mut settle);
        self.park(flow, || Frame::Settle(settle))
    }

    fn drain_queue(&mut self, content: &Content, settle: &mut Settle) -> Flow {
        loop {
            if std::mem::take(&mut settle.in_trigger) {
                self.leave();
                self.events.pop();
            }
            if let Some(behind) = settle.behind.take() {
                self.queue.rotate_left(behind as usize);
            }
            match self.queue.pop_front() {
                Some(Queued::Trigger(listener, event)) => {
                    if self.still_listens(&content.pack, &listener, &event) {
                        self.events.push(event);
                        settle.in_trigger = true;
                        self.run_trigger(content, listener)?;
                    }
                }
                Some(Queued::Play { card, player, target, replay }) => {
                    settle.behind = Some(self.queue.len() as u32);
                    self.play_queued(content, card, player, target, replay)?;
                }
                None => match self.decide() {
                    Some(outcome) => self.end_encounter(content, outcome)?,
                    None => return Ok(()),
                },
            }
        }
    }

    /// The outcome, if the encounter has only now got one.
    fn decide(&mut self) -> Option<Outcome> {
        if !std::mem::take(&mut self.listeners.sides_changed) || self.state.outcome.is_some() {
            return None;
        }
        self.meter.work(self.state.entities.len());
        let mut standing =
            self.state.entities.iter().filter(|entity| entity.is_alive() && !entity.is_minion()).map(Entity::side);
        match standing.next() {
            None => (!self.state.entities.is_empty()).then_some(Outcome::Draw),
            Some(side) if standing.any(|other| other != side) => None,
            Some(side) => self.state.entities.iter().any(|entity| entity.side() != side).then_some(Outcome::Won(side)),
        }
    }

    fn end_encounter(&mut self, content: &Content, outcome: Outcome) -> Flow {
        self.write(&content.pack, ChangeKind::Outcome { old: None, new: Some(outcome) });
        self.open_for_everyone(content, Window::EncounterEnd)
    }
}
