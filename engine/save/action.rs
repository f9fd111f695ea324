//! Actions and answers, as they are stored.

use serde::{Deserialize, Serialize};

use super::error::{At, Loaded};
use super::reader::SaveReader;
use super::stored::{self, Script, records};
use super::writer::SaveWriter;
use crate::engine::executor::{self, Choice};
use crate::engine::game::{Action, Context, ExecutableTokenSet, Game};
use crate::engine::state::{CardId, EntityId};

/// The last value of a play or an activation is its target. As with a change, none is cut down to one value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Action")]
pub(super) enum StoredAction {
    Start,
    Play(u32, #[serde(default)] Option<u32>),
    Activate(u32, String, #[serde(default, skip_serializing_if = "Option::is_none")] Option<u32>),
    EndTurn,
    Run(Run),
    Use(Use),
}

records! {
    Run {
        script: Script,
        actor: u32;
        target: Option<u32>,
        card: Option<u32>,
    }
    Use {
        /// The definition that has it.
        of: stored::Origin,
        ability: String,
        holder: stored::Thing;
        card: Option<u32>,
        target: Option<u32>,
    }
}

impl SaveWriter<'_> {
    pub fn action(self, action: &Action) -> StoredAction {
        let number = |entity: Option<EntityId>| entity.map(|entity| entity.0);
        match *action {
            Action::Start => StoredAction::Start,
            Action::Play { card, target } => StoredAction::Play(card.0, number(target)),
            Action::Activate { holder, status, target } => {
                StoredAction::Activate(holder.0, self.id(status), number(target))
            }
            Action::Use { what: executor::Use { ability, holder, card }, target } => StoredAction::Use(Use {
                of: self.origin(self.0.pack.abilities[ability].origin),
                ability: self.id(ability),
                holder: holder.into(),
                card: card.map(|card| card.0),
                target: number(target),
            }),
            Action::EndTurn => StoredAction::EndTurn,
            Action::Run(ExecutableTokenSet { ref script, context: Context { me, target, card } }) => {
                let (script, card) = (self.script(script), card.map(|card| card.0));
                StoredAction::Run(Run { script, actor: me.0, target: number(target), card })
            }
        }
    }
}

impl SaveReader {
    /// Its entities and cards are checked when it begins.
    pub fn action(&mut self, action: &StoredAction) -> Loaded<Action> {
        Ok(match action {
            StoredAction::Start => Action::Start,
            StoredAction::Play(card, target) => Action::Play { card: CardId(*card), target: target.map(EntityId) },
            StoredAction::Activate(holder, status, target) => Action::Activate {
                holder: EntityId(*holder),
                status: self.counter(status)?,
                target: target.map(EntityId),
            },
            StoredAction::Use(it) => {
                let (ability, holder, card) =
                    (self.ability(&it.of, &it.ability)?, it.holder.into(), it.card.map(CardId));
                Action::Use { what: executor::Use { ability, holder, card }, target: it.target.map(EntityId) }
            }
            StoredAction::EndTurn => Action::EndTurn,
            StoredAction::Run(run) => Action::Run(ExecutableTokenSet {
                script: self.script(&run.script).at("Script")?,
                context: Context {
                    me: EntityId(run.actor),
                    target: run.target.map(EntityId),
                    card: run.card.map(CardId),
                },
            }),
        })
    }
}

/// The answers of the latest action, each with how often the host stepped before it.
pub(super) fn answers(game: &Game) -> impl Iterator<Item = (u32, Vec<Choice>)> {
    let transcript = &game.transcript;
    transcript.answers.iter().map(|(steps, picks)| (*steps, transcript.picks[picks.clone()].to_vec()))
}
