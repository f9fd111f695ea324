//! The outermost activity of every action: what the action plays, and then rounds and turns until a player is to act.

use super::ends::{by_score, set_outcome};
use super::intents::pick_intent;
use super::moves::drop_loose_cards;
use super::order::{Next, is_at_round_limit, next_turn};
use super::play::play;
use super::queue::{has_to_settle, settle};
use super::resets::start_afresh;
use super::{Opening, Payment, Playing};
use crate::engine::executor::machine::{Agent, Machine, Pausable};
use crate::engine::language::{Period, Topic, Whom, Window};
use crate::engine::model::{Content, Pack, ParsedTokenSet, Signal};
use crate::engine::state::{ChangeKind, EntityId, Fact, FieldChange, GameState, Outcome, Turn};

/// The action under way, if one is. The game keeps it, so it needs no parking.
#[derive(Clone, Debug)]
pub(crate) struct Task {
    stage: Stage,
    /// Whether that stage has done its own part, and is seeing to the queue and the outcome.
    settles: bool,
    /// What `Stage::Play` plays, and what that pays.
    opening: Opening,
    pub payment: Payment,
}

/// Those that are named after a window open it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Idle,
    /// The action's own play.
    Play,
    Start,
    EncounterStart,
    RoundStart,
    NextTurn,
    OwnerStartsTurn,
    Intent,
    EndTurn,
    OwnerEndsTurn,
    RoundEnd,
    EncounterEnd,
}

impl Default for Task {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn default() -> Self {
        let opening = Opening { what: Playing::Intent, me: EntityId(0), target: None };
        Self { stage: Stage::Idle, settles: false, opening, payment: Payment::default() }
    }
}

impl Task {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_under_way(&self) -> bool {
        self.stage != Stage::Idle
    }

    pub fn begin_encounter(&mut self) {
        self.stage = Stage::Start;
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn begin_end_of_turn(&mut self) {
        self.stage = Stage::EndTurn;
    }

    /// Ends as a draw an encounter that cannot go on, and tells the host why. What follows is EncounterEnd, unless
    /// that is what could not be done.
    pub fn give_up(m: &mut Machine, pack: &Pack, why: Signal, opens_window: bool) -> Self {
        m.try_again(pack);
        m.ledger.write(pack, &Agent::GAME.cause, ChangeKind::Signal(why));
        set_outcome(m, pack, Outcome::Draw);
        Self { stage: Stage::EncounterEnd, settles: !opens_window, ..Self::default() }
    }

    /// Plays what has been [checked](Opening::check), and comes to this task's payment.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn begin_play(&mut self, opening: Opening) {
        (self.stage, self.opening) = (Stage::Play, opening);
    }

    /// Goes on until a player is to act or the encounter is over. `host` is the script of an action that runs one.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn advance(&mut self, m: &mut Machine, content: &Content, host: Option<&ParsedTokenSet>) -> Pausable {
        if self.stage == Stage::Play {
            if !self.settles {
                play(m, content, &self.opening, &self.payment, host)?;
            }
            if self.settle(m, content)? && is_turn_over(m.state()) && !m.state().is_between_fights() {
                self.stage = Stage::EndTurn;
            }
        }
        if self.stage != Stage::Play {
            self.take_turns(m, content)?;
        }
        if !m.ledger.loose().is_empty() {
            drop_loose_cards(m, &content.pack);
        }
        self.stage = Stage::Idle;
        Ok(())
    }

    #[inline(never)]
    fn take_turns(&mut self, m: &mut Machine, content: &Content) -> Pausable {
        let pack = &*content.pack;
        if self.stage == Stage::Idle
            || matches!(self.stage, Stage::Start | Stage::EncounterStart) && !self.start(m, content)?
        {
            return Ok(());
        }
        loop {
            if self.stage == Stage::EndTurn {
                self.stage =
                    if living_turn_taker(m.state()).is_some() { Stage::OwnerEndsTurn } else { Stage::NextTurn };
            }
            if self.stage == Stage::OwnerEndsTurn {
                if !self.open(m, content, Window::OwnerEndsTurn)? {
                    return Ok(());
                }
                self.stage = Stage::NextTurn;
            }
            if self.stage == Stage::NextTurn {
                self.stage = take_next_turn(m, content)?;
            }
            if self.stage == Stage::OwnerStartsTurn {
                if !self.open(m, content, Window::OwnerStartsTurn)? {
                    return Ok(());
                }
                self.stage = match living_turn_taker(m.state()) {
                    Some(_) if m.state().facts.holds(Fact::TurnEnds) => Stage::EndTurn,
                    Some(entity) if m.state()[entity].is_player() => return Ok(()),
                    Some(entity) => {
                        m.ledger.take_fact(pack, &Agent::GAME.cause, Fact::IntentSet { entity });
                        Stage::Intent
                    }
                    None => Stage::NextTurn,
                };
            }
            if let (Stage::Intent, Some(me)) = (self.stage, m.state().turn.entity) {
                if !self.settles {
                    play(m, content, &Opening { what: Playing::Intent, me, target: None }, Payment::NOTHING, None)?;
                }
                if !self.settle(m, content)? {
                    return Ok(());
                } else if !m.ledger.take_fact(pack, &Agent::GAME.cause, Fact::IntentSet { entity: me })
                    && m.state()[me].is_alive()
                {
                    pick_intent(m, content, &Agent::GAME.cause, me)?;
                }
                self.stage = Stage::EndTurn;
                continue;
            }
            if self.stage == Stage::RoundEnd {
                if !self.open(m, content, Window::RoundEnd)? {
                    return Ok(());
                }
                self.stage = next_round(m, content)?;
            }
            if self.stage == Stage::RoundStart {
                if !self.open(m, content, Window::RoundStart)? {
                    return Ok(());
                }
                self.stage = Stage::NextTurn;
            } else if self.stage == Stage::EncounterEnd {
                return self.open(m, content, Window::EncounterEnd).map(drop);
            }
        }
    }

    /// Like the next two, it says whether the encounter goes on.
    #[inline(never)]
    fn start(&mut self, m: &mut Machine, content: &Content) -> Pausable<bool> {
        if self.stage == Stage::Start {
            set_turn(m, &content.pack, 1, None);
            self.stage = Stage::EncounterStart;
        }
        let goes_on = self.open(m, content, Window::EncounterStart)?;
        if goes_on {
            start_afresh(m, &content.pack, Period::Round)?;
        }
        self.stage = Stage::RoundStart;
        Ok(goes_on)
    }

    /// Opens a window of the turn, the round or the encounter, and then settles.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn open(&mut self, m: &mut Machine, content: &Content, window: Window) -> Pausable<bool> {
        if !self.settles {
            open_for_turn(m, content, window)?;
        }
        self.settle(m, content)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn settle(&mut self, m: &mut Machine, content: &Content) -> Pausable<bool> {
        if self.settles || has_to_settle(m) {
            self.settles = true;
            settle(m, content)?;
            self.settles = false;
            if m.state().outcome.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn living_turn_taker(state: &GameState) -> Option<EntityId> {
    if let Some(entity) = state.turn.entity
        && state[entity].is_alive()
    {
        Some(entity)
    } else {
        None
    }
}

/// Whether the one whose turn it is has died, or ENDTURN has ended the turn.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn is_turn_over(state: &GameState) -> bool {
    living_turn_taker(state) != state.turn.entity || state.facts.holds(Fact::TurnEnds)
}

/// Starts the next round, or ends the encounter at the round limit.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn next_round(m: &mut Machine, content: &Content) -> Pausable<Stage> {
    if is_at_round_limit(&content.pack, m.state()) {
        return end_at_round_limit(m, content);
    }
    set_turn(m, &content.pack, m.state().turn.round + 1, None);
    start_afresh(m, &content.pack, Period::Round).map(|()| Stage::RoundStart)
}

#[cold]
fn end_at_round_limit(m: &mut Machine, content: &Content) -> Pausable<Stage> {
    let outcome = by_score(m, content)?;
    set_outcome(m, &content.pack, outcome);
    Ok(Stage::EncounterEnd)
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn take_next_turn(m: &mut Machine, content: &Content) -> Pausable<Stage> {
    let (pack, round) = (&*content.pack, m.state().turn.round);
    let next = next_turn(m, pack);
    m.start_turn(pack)?;
    let entity = match next {
        Next::Turn(entity) => Some(entity),
        Next::RoundEnd => None,
        Next::RoundLimit => return end_at_round_limit(m, content),
    };
    // Two turns running of one entity must show as two.
    if entity == m.state().turn.entity {
        std::hint::cold_path();
        set_turn(m, pack, round, None);
    }
    set_turn(m, pack, round, entity);
    if entity.is_none() {
        Ok(Stage::RoundEnd)
    } else {
        start_afresh(m, pack, Period::Turn).map(|()| Stage::OwnerStartsTurn)
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn set_turn(m: &mut Machine, pack: &Pack, round: u32, entity: Option<EntityId>) {
    m.ledger.set_field(pack, &Agent::GAME.cause, FieldChange::turn(m.state(), Turn { round, entity }));
}

/// Each listener takes a window of the round or the encounter to be about its own holder, so any entity will do there.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn open_for_turn(m: &mut Machine, content: &Content, window: Window) -> Pausable {
    // Most of these nobody hears, and then there is no need of an agent.
    if !m.ledger.listeners().may_hear(Topic::Window(window)) {
        return Ok(());
    }
    let entity = m.state().turn.entity.filter(|_| window.row().about == Whom::TurnTaker).unwrap_or(EntityId(0));
    m.open_after(content, &mut { Agent::GAME }, window, entity, |_| {})
}
