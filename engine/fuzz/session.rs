//! Random things for a host to do, sensible or not.

use std::fmt;
use std::iter::repeat_n;

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_oneof};

use super::failure::{Failure, catch_panic, ensure};
use super::referee::Referee;
use super::script::token_text;
use super::seating::{Table, tables};
use crate::engine::base::{CounterId, Data};
use crate::engine::game::{Action, Context, ExecutableTokenSet, Game, PlayError};
use crate::engine::model::{Content, ParsedTokenSet, Place};

/// A game, and the moves to make in it once it has started.
#[derive(Clone, Debug)]
pub struct Session {
    moves: Vec<Move>,
    table: Table,
}

/// An action, which the game may refuse, and what then meets its questions: right answers, wrong ones or a cancel.
#[derive(Clone)]
pub struct Move {
    action: PlannedAction,
    replies: Vec<Reply>,
    /// Whether the action stays undone.
    undo: bool,
}

/// Numbers count round through whatever the game has by then.
#[derive(Clone, Debug)]
enum PlannedAction {
    Legal(usize),
    Run { script: String, who: usize, card: Option<usize> },
    Play { card: usize, target: Option<usize> },
    Activate { holder: usize, status: usize, target: Option<usize> },
    Use { ability: usize, target: Option<usize> },
    EndTurn,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Reply {
    /// The right answer that this seed gives.
    Pick(u32),
    Wrong,
    Cancel,
}

/// Games from [`tables`], with [`moves`]. One in ten is [between fights](crate::Setup::between_fights) instead.
pub fn sessions(content: &Content) -> impl Strategy<Value = Session> + use<> {
    (moves(content), tables(content), proptest::bool::weighted(0.1)).prop_map(|(moves, table, is_between)| Session {
        moves,
        table: if is_between { table.between_fights() } else { table },
    })
}

/// Sequences of legal actions, actions that may not be legal, and [`scripts`](super::scripts) for the host to run.
pub fn moves(content: &Content) -> impl Strategy<Value = Vec<Move>> + use<> {
    let (number, maybe) = (|| 0..24_usize, || proptest::option::of(0..6_usize));
    let run = |place, card: bool| {
        (token_text(content, place), number()).prop_map(move |(script, who)| PlannedAction::Run {
            script,
            who,
            card: card.then_some(who),
        })
    };
    let action = prop_oneof![
        8 => number().prop_map(PlannedAction::Legal),
        4 => run(Place::Host, false),
        2 => run(Place::Card, true),
        1 => (number(), maybe()).prop_map(|(card, target)| PlannedAction::Play { card, target }),
        1 => (number(), number(), maybe())
            .prop_map(|(holder, status, target)| PlannedAction::Activate { holder, status, target }),
        1 => (number(), maybe()).prop_map(|(ability, target)| PlannedAction::Use { ability, target }),
        1 => Just(PlannedAction::EndTurn),
    ];
    let reply = prop_oneof![8 => any::<u32>().prop_map(Reply::Pick), 1 => Just(Reply::Wrong), 1 => Just(Reply::Cancel)];
    let one = (action, vec(reply, 0..6), proptest::bool::weighted(0.1));
    vec(one.prop_map(|(action, replies, undo)| Move { action, replies, undo }), 0..12)
}

impl Session {
    /// These moves in that game.
    pub fn new(table: Table, moves: Vec<Move>) -> Self {
        Self { moves, table }
    }

    pub(super) fn with_data(self, (path, value): &(Data, Data)) -> Self {
        Self { table: self.table.data(path, value), ..self }
    }

    /// Plays it and checks the invariants, and gives the game as it then is.
    pub fn play(&self, content: &Content) -> Result<Game, Failure> {
        // Questions past these are met with a cancel, so that a loop of them ends.
        let first_answers = || repeat_n(Reply::Pick(0), 30);
        catch_panic(|| {
            let mut referee = Referee::new(|| self.table.game(content))?;
            let new = referee.game().clone();
            let _refusal = referee.take(Action::Start, first_answers(), false)?;
            for next in &self.moves {
                let legal = referee.legal_actions()?;
                let Some(action) = next.action.in_game(referee.game(), &legal)? else { continue };
                let is_listed = legal.iter().any(|listed| covers(&action, listed));
                let may_pass = is_listed || matches!(action, Action::Run(_));
                ensure(may_pass || referee.game().clone().begin(&action).is_err(), "an unlisted action is accepted")?;
                let _refusal = referee.take(action, next.replies.iter().copied().chain(first_answers()), next.undo)?;
            }
            super::run::check(&new, referee.game())?;
            Ok(referee.game().clone())
        })
    }

    pub(super) fn check(&self, content: &Content) -> Result<(), Failure> {
        // Modifiers of MAXHEALTH are worked out as a game begins, so even that can pass a limit.
        let is_too_much = || matches!(self.table.game(content), Err(PlayError::Limit { .. }));
        self.play(content)
            .map(drop)
            .or_else(|failure| catch_panic(|| if is_too_much() { Ok(()) } else { Err(failure) }))
    }
}

/// An action without a target stands for those with one.
fn covers(action: &Action, listed: &Action) -> bool {
    let untargeted = match *listed {
        Action::Play { card, .. } => Action::Play { card, target: None },
        Action::Activate { holder, status, .. } => Action::Activate { holder, status, target: None },
        Action::Use { what, .. } => Action::Use { what, target: None },
        _ => listed.clone(),
    };
    action == listed || *action == untargeted
}

impl PlannedAction {
    fn in_game(&self, game: &Game, legal: &[Action]) -> Result<Option<Action>, Failure> {
        let (state, content) = (game.state(), game.content());
        let entity = |number| nth(state.entities(), number).map(|(id, _)| id);
        let card = |number| nth(state.cards(), number).map(|(id, _)| id);
        Ok(match *self {
            Self::Legal(number) => nth(legal.iter(), number).cloned(),
            Self::Play { card: number, target } => {
                card(number).map(|card| Action::Play { card, target: target.and_then(entity) })
            }
            Self::Activate { holder, status, target } => entity(holder)
                .zip(nth(content.all::<CounterId>().into_iter(), status))
                .map(|(holder, status)| Action::Activate { holder, status, target: target.and_then(entity) }),
            Self::Use { ability, target } => nth(game.abilities().into_iter(), ability)
                .map(|what| Action::Use { what, target: target.and_then(entity) }),
            Self::EndTurn => Some(Action::EndTurn),
            Self::Run { ref script, who, card: number } => {
                let place = if number.is_some() { Place::Card } else { Place::Host };
                let script = content.parse_for(place, script)?;
                let again = content.parse_for(place, &script.to_string())?;
                let meaning = |it: &ParsedTokenSet| format!("{:?}", it.script().nodes);
                ensure(again == script && meaning(&again) == meaning(&script), "a printed script parses to another")?;
                let context = entity(who).map(|me| Context { me, target: None, card: number.and_then(card) });
                context.map(|context| Action::Run(ExecutableTokenSet { script, context }))
            }
        })
    }
}

fn nth<T>(mut items: impl ExactSizeIterator<Item = T>, number: usize) -> Option<T> {
    items.nth(number.checked_rem(items.len())?)
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at = |target: &Option<usize>| target.map(|target| format!(" at entity {target}")).unwrap_or_default();
        match &self.action {
            PlannedAction::Legal(number) => write!(f, "take legal action {number}")?,
            PlannedAction::Run { script, who, card: None } => write!(f, "entity {who} runs {script}")?,
            PlannedAction::Run { script, who, card: Some(card) } => {
                write!(f, "entity {who}, with card {card}, runs {script}")?
            }
            PlannedAction::Use { ability, target } => write!(f, "use ability {ability}{}", at(target))?,
            PlannedAction::EndTurn => f.write_str("end the turn")?,
            PlannedAction::Play { card, target } => write!(f, "play card {card}{}", at(target))?,
            PlannedAction::Activate { holder, status, target } => {
                write!(f, "activate counter {status} of entity {holder}{}", at(target))?
            }
        }
        self.replies.iter().try_for_each(|reply| write!(f, ", then {reply:?}"))?;
        f.write_str(if self.undo { ", then undo" } else { "" })
    }
}
