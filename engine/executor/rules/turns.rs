//! The outermost activity of every action: what the action plays, and then rounds and turns until a player is to act.

use super::moves::drop_loose_cards;
use super::play::play;
use super::queue::{has_to_settle, set_outcome, settle};
use super::summon::pick_intent;
use super::{Opening, Payment, Playing};
use crate::engine::base::Id;
use crate::engine::executor::machine::{Agent, Flow, Machine};
use crate::engine::language::Window;
use crate::engine::model::{Content, Pack, ParsedTokenSet};
use crate::engine::state::{EntityId, FieldChange, GameState, Outcome, Turn};

/// The action under way, if one is. The game keeps it, so it needs no parking.
#[derive(Clone, Debug)]
pub(crate) struct Task {
    stage: Stage,
    /// Whether the queue and the outcome have to be seen to before that stage.
    settles: bool,
    /// What `Stage::Play` plays, and what that pays.
    opening: Opening,
    pub payment: Payment,
}

/// Those that are named after a window open it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Idle,
    Start,
    EncounterStart,
    RoundStart,
    NextTurn,
    OwnerStartsTurn(EntityId),
    /// A player acts, or another entity runs its intent.
    Act,
    /// With whether it is the intent of the turn, and not the action's own play.
    Play {
        is_turn: bool,
    },
    PickIntent,
    EndTurn,
    OwnerEndsTurn(EntityId),
    RoundEnd,
    NextRound,
    EncounterEnd,
    /// The action's own play is over.
    Played,
}

impl Default for Task {
    #[inline(always)]
    fn default() -> Self {
        let opening = Opening { what: Playing::Intent, me: EntityId(0), target: None };
        Self { stage: Stage::Idle, settles: false, opening, payment: Payment::default() }
    }
}

impl Task {
    #[inline(always)]
    pub fn is_under_way(&self) -> bool {
        self.stage != Stage::Idle
    }

    pub fn begin_encounter(&mut self) {
        self.stage = Stage::Start;
    }

    #[inline(always)]
    pub fn begin_end_of_turn(&mut self) {
        self.stage = Stage::EndTurn;
    }

    /// Plays what has been [checked](Opening::check), and comes to this task's payment.
    #[inline(always)]
    pub fn begin_play(&mut self, opening: Opening) {
        (self.stage, self.opening) = (Stage::Play { is_turn: false }, opening);
    }

    /// Goes on until a player is to act or the encounter is over. `host` is the script of an action that runs one.
    pub fn advance(&mut self, m: &mut Machine, content: &Content, host: Option<&ParsedTokenSet>) -> Flow {
        loop {
            if let Stage::Play { is_turn } = self.stage {
                play(m, content, &self.opening, &self.payment, host)?;
                (self.stage, self.settles) = (if is_turn { Stage::PickIntent } else { Stage::Played }, true);
            }
            if self.settles {
                settle(m, content)?;
                self.settles = false;
                if m.state().outcome.is_some() || self.stage == Stage::Played && turn_goes_on(m.state()) {
                    break;
                }
            }
            if !self.take_turns(m, content)? {
                break;
            }
        }
        if m.ledger.summary().loose_cards > 0 {
            drop_loose_cards(m, &content.pack);
        }
        self.stage = Stage::Idle;
        Ok(())
    }

    /// Runs stages as far as the next that plays or settles. It says whether there is one, or a player is to act.
    #[inline(never)]
    fn take_turns(&mut self, m: &mut Machine, content: &Content) -> Flow<bool> {
        let (pack, mut game) = (&*content.pack, Agent::GAME);
        loop {
            let Turn { round, entity } = m.state().turn;
            let living = entity.filter(|&entity| m.state()[entity].is_alive());
            self.stage = match (self.stage, living) {
                (Stage::Start, _) => {
                    set_turn(m, pack, 1, None);
                    Stage::EncounterStart
                }
                (Stage::EncounterStart, _) => {
                    open_for_everyone(m, content, Window::EncounterStart).map(|()| Stage::RoundStart)?
                }
                (Stage::RoundStart, _) => {
                    open_for_everyone(m, content, Window::RoundStart).map(|()| Stage::NextTurn)?
                }
                (Stage::OwnerStartsTurn(entity), _) => {
                    m.open_plain(content, &mut game, Window::OwnerStartsTurn, entity).map(|()| Stage::Act)?
                }
                (Stage::Act, Some(entity)) if m.state()[entity].is_player() => return Ok(false),
                (Stage::Act, Some(me)) => {
                    (self.opening, self.payment) =
                        (Opening { what: Playing::Intent, me, target: None }, Payment::default());
                    Stage::Play { is_turn: true }
                }
                (Stage::Play { .. }, _) => return Ok(true),
                (Stage::Idle, _) => return Ok(false),
                (Stage::PickIntent, Some(entity)) => {
                    pick_intent(m, pack, &game.cause, entity);
                    Stage::OwnerEndsTurn(entity)
                }
                (Stage::EndTurn, Some(entity)) => Stage::OwnerEndsTurn(entity),
                (Stage::OwnerEndsTurn(entity), _) => {
                    m.open_plain(content, &mut game, Window::OwnerEndsTurn, entity).map(|()| Stage::NextTurn)?
                }
                // The turn has ended, or its entity has died.
                (Stage::NextTurn | Stage::Played, _) | (Stage::Act | Stage::PickIntent | Stage::EndTurn, None) => {
                    let next = next_turn_taker(m, pack, entity)?;
                    set_turn(m, pack, round, next);
                    next.map_or(Stage::RoundEnd, Stage::OwnerStartsTurn)
                }
                (Stage::RoundEnd, _) => open_for_everyone(m, content, Window::RoundEnd).map(|()| Stage::NextRound)?,
                (Stage::NextRound, _) if round >= pack.settings.round_limit => {
                    set_outcome(m, pack, Outcome::Draw);
                    Stage::EncounterEnd
                }
                (Stage::NextRound, _) => {
                    set_turn(m, pack, round + 1, None);
                    Stage::RoundStart
                }
                (Stage::EncounterEnd, _) => {
                    open_for_everyone(m, content, Window::EncounterEnd).map(|()| Stage::Played)?
                }
            };
            self.settles = self.stage.follows_a_window() && has_to_settle(m);
            if self.settles {
                return Ok(true);
            }
        }
    }
}

impl Stage {
    #[inline(always)]
    fn follows_a_window(self) -> bool {
        matches!(self, Self::RoundStart | Self::NextTurn | Self::Act | Self::NextRound | Self::Played)
    }
}

#[inline(always)]
fn turn_goes_on(state: &GameState) -> bool {
    state.turn.entity.is_none_or(|entity| state[entity].is_alive())
}

#[inline(always)]
fn next_turn_taker(m: &mut Machine, pack: &Pack, after: Option<EntityId>) -> Flow<Option<EntityId>> {
    let first = after.map_or(0, |entity| entity.index() + 1);
    let rest = &m.state().entities[first..];
    let passed = rest.iter().position(|entity| entity.is_alive() && (entity.is_player() || entity.intent.is_some()));
    m.add_work(passed.unwrap_or(rest.len()));
    m.start_turn(pack)?;
    Ok(passed.map(|passed| EntityId::at(first + passed)))
}

#[inline(always)]
fn set_turn(m: &mut Machine, pack: &Pack, round: u32, entity: Option<EntityId>) {
    m.ledger.set_field(pack, &Agent::GAME.cause, FieldChange::turn(m.state(), Turn { round, entity }));
}

/// Each listener takes such a window to be about its own holder, so any entity will do to open it for.
#[inline(always)]
pub(super) fn open_for_everyone(m: &mut Machine, content: &Content, window: Window) -> Flow {
    m.open_plain(content, &mut { Agent::GAME }, window, EntityId(0))
}
