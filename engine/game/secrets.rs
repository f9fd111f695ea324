//! What a player may know of an action, before it and after.
//!
//! Whatever a player is sent depends only on what that player may know, but for which actions are legal and what they
//! cost. So it is worked out in a copy of the game in which the cards and counters hidden from the player are blank.

use std::cell::OnceCell;

use super::{Action, Game, PlayError};
use crate::engine::base::Fraction;
use crate::engine::executor::{Opening, Scene};
use crate::engine::state::{Change, ChangeKind, EntityId, Fact, Secrets};

impl Game {
    /// Whether the latest action has made a random draw, has touched a card or a counter that was hidden from its
    /// player, or might have been answered by one. Cancelling or undoing it after that would let the player peek.
    pub fn has_revealed(&self) -> bool {
        let secrets = &self.machine.ledger.secrets;
        // Whether setting a link changes it may hang on its hidden members.
        let is_link = |it: &Change| matches!(it.kind, ChangeKind::Fact { fact: Fact::Linked { .. }, .. });
        let has_changed = !self.journal().iter().all(is_link);
        let is_under_way = secrets.opened & self.content.pack.ambushes().windows() != 0 || has_changed;
        if is_under_way { self.reveals(secrets) } else { secrets.first.is_some() }
    }

    /// The same for any action that has got under way. One that has touched no hidden card has left them as they were.
    pub(crate) fn reveals(&self, secrets: &Secrets) -> bool {
        secrets.first.is_some() || self.state().might_answer_unseen(&self.content.pack, secrets)
    }

    /// An idle copy, with blanks for what is hidden from that player.
    pub(super) fn blanked(&self, player: Option<EntityId>) -> Self {
        let blanked = |player| self.machine.ledger.blanked(&self.content.pack, Some(player), None);
        player.map_or_else(|| self.without_history(), |player| Self::of(&self.content, blanked(player)))
    }

    /// Each player's `Score`, unless it reads what is hidden from the viewer. With none, nothing is.
    pub(crate) fn known_scores(&self, viewer: Option<EntityId>) -> Vec<(EntityId, Fraction)> {
        let Some(scoring) = &self.content.pack.settings.scoring else { return Vec::new() };
        let game = self.blanked(viewer);
        let eval = &mut game.machine.query(&self.content);
        let known = self.state().entities().filter(|(_, it)| it.is_player()).filter_map(|(player, _)| {
            eval.start_afresh();
            let score = eval.standalone(&Scene::of(player, None), &scoring.score);
            let is_known = viewer.is_none() || eval.read().includes(self.state(), viewer);
            (is_known && eval.exceeded_limit().is_none()).then_some((player, score))
        });
        known.collect()
    }

    /// What the current player may be told of why its action is refused.
    pub(crate) fn refusal_for_player(&self, action: &Action, error: PlayError) -> PlayError {
        let opening = match *action {
            Action::Play { card, target } => self.play_of(card, target),
            Action::Activate { holder, status, target } => self.activation_of(holder, status, target),
            Action::Use { what, target } => self.use_of(what, target),
            Action::EndTurn if let (Ok(()), Some(player)) = (self.check_idle(), self.player()) => {
                let (read, refusal) = self.blanked(Some(player)).judge_end_of_turn(player);
                return refusal.filter(|_| read.includes(self.state(), player)).unwrap_or(PlayError::Hidden);
            }
            Action::Start | Action::EndTurn | Action::Run(_) => return error,
        };
        let (Ok(()), Ok(opening), Some(player)) = (self.check_idle(), opening, self.player()) else { return error };
        self.refusals_for(player)(opening)
    }

    /// Whether a refusal says how much there is of a counter that is hidden from the player.
    pub(super) fn tells_of_a_counter(&self, player: EntityId, opening: Opening, error: &PlayError) -> bool {
        matches!(*error, PlayError::CannotAfford { counter, .. } if !self.can_see_counter(player, opening.me, counter))
    }

    /// The same for any number of openings that are refused.
    pub(crate) fn refusals_for(&self, player: EntityId) -> impl Fn(Opening) -> PlayError {
        let blanked = OnceCell::new();
        move |opening| {
            let blanked = blanked.get_or_init(|| self.blanked(Some(player)));
            let is_open = |it: &PlayError| {
                blanked.price(opening) == self.price(opening) && !self.tells_of_a_counter(player, opening, it)
            };

            blanked.open_refusal(player, opening).filter(is_open).unwrap_or(PlayError::Hidden)
        }
    }
}
