//! Between what a view calls a card, an action or a pick, and what the game does.

use super::sight::Sight;
use super::{Action, Place, Viewer};
use crate::engine::base::{IntoMap, ZoneId};
use crate::engine::executor::{Choice, Use};
use crate::engine::game::{self, Game};
use crate::engine::model::Content;
use crate::engine::state::{CardId, EntityId, GameState};

impl Place {
    /// The card that the host's view of that state lists here. Of a pile, it is the first.
    pub fn card(&self, content: &Content, state: &GameState) -> Option<CardId> {
        let (owner, zone, index) = (EntityId(self.0), content.find(&self.1)?, self.2?);
        state.entity(owner)?;
        let (cards, sight) = (state.zone(owner, zone), Sight::new(content, state, Viewer::Host));
        if sight.stack_of(*cards.first()?).is_none() {
            return cards.get(index as usize).copied();
        }
        let mut place = sight.places();
        cards.iter().copied().find(|&card| place(card).is_some_and(|place| place.2 == Some(index)))
    }
}

impl Action {
    /// `depth` and `index` give the numbers that the viewer has for a card in the hand and for an ability.
    pub(super) fn of(
        sight: Sight<'_>,
        action: &game::Action,
        depth: impl FnOnce(CardId) -> Option<u32>,
        index: impl FnOnce(Use) -> Option<u32>,
    ) -> Option<Self> {
        let number = |target: Option<EntityId>| target.map(|target| target.0);
        Some(match *action {
            game::Action::Start => Self::Start,
            game::Action::EndTurn => Self::EndTurn,
            game::Action::Run(ref ready) if ready.context.card.is_some() => return None,
            game::Action::Run(ref ready) => {
                Self::Run(ready.context.me.0, ready.script.to_string(), number(ready.context.target))
            }
            game::Action::Activate { holder, status, target } => {
                Self::Activate(holder.0, sight.id(status), number(target))
            }
            game::Action::Play { card, target } => Self::Play(depth(card)?, number(target)),
            game::Action::Use { what, target } => Self::Use(index(what)?, number(target)),
        })
    }
}

impl Game {
    /// An action as this viewer names it to [`Game::begin_as`], if it is that viewer's turn and it can name it.
    /// No viewer can name a script that has a card as THIS.
    pub fn view_action(&self, viewer: impl Into<Viewer>, action: &game::Action) -> Option<Action> {
        let (sight, player) = (Sight::of(self, viewer.into()), self.player());
        let is_there = !matches!(*action, game::Action::Activate { status, .. } if !self.content().is_status(status));
        let hand = player.map_or(&[][..], |player| self.state().zone(player, ZoneId::HAND));
        let depth = |card| hand.iter().position(|&it| it == card).map(|depth| depth as u32);
        let index = |what| sight.abilities(self).iter().position(|&it| it == what).map(|index| index as u32);
        (is_there && sight.viewer.speaks_for(player)).then(|| Action::of(sight, action, depth, index))?
    }

    /// Each card that is in a zone, with its place in the host's view. The cards of a pile share one.
    pub fn view_places(&self) -> Vec<(CardId, Place)> {
        let mut place = Sight::of(self, Viewer::Host).places();
        self.state().cards_in_zones().filter_map(|card| Some((card, place(card)?))).collect()
    }

    /// Picks as this viewer gives them to [`Game::answer_as`], if it is asked and they are candidates.
    pub fn view_answer(&self, viewer: impl Into<Viewer>, picks: &[Choice]) -> Option<Vec<u32>> {
        let viewer = viewer.into();
        let question = self.question().filter(|question| viewer.speaks_for(Some(question.asked())))?;
        let candidates = self.candidates(question, viewer, |_| String::new());
        let indexes = candidates.into_iter().map(|(_, choice)| choice).zip(0..).into_map();
        let index = |pick: &Choice| match (pick, question.numbers()) {
            (Choice::Number(number), Some(numbers)) => {
                numbers.contains(number).then(|| number.abs_diff(*numbers.start()))
            }
            _ => indexes.get(pick).copied(),
        };
        picks.iter().map(index).collect()
    }
}
