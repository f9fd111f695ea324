//! Rules text that follows a game: live numbers, and its questions.

use super::Game;
use crate::engine::executor::{Choice, LiveAmounts, Opening, Playing, Question, Way, live_amounts};
use crate::engine::language::Visible;
use crate::engine::model::Script;
use crate::engine::state::{CardId, EntityId};
use crate::engine::text::{RulesText, in_game};

impl Game {
    /// What one card says now: its own script, grants and counters, with the numbers that playing it would give.
    ///
    /// A number leaves out only what a trigger cancels, or takes away at the expense of its own stacks, as block does.
    /// Where recipients would get different amounts, it is what is sent to them. An amount that hangs on a random
    /// draw, an answer or a hidden card stays as it is written.
    pub fn card_text(&self, card: CardId, target: Option<EntityId>) -> RulesText {
        let (pack, state) = (&*self.content.pack, self.state());
        let Some(it) = state.card(card) else { return RulesText::default() };
        // The text of a card that everyone sees must not tell what only its owner knows.
        let is_open = it.zone().is_some_and(|zone| pack.zones[zone].visible == Visible::Everyone);
        let rival = state.entities().find(|(_, other)| is_open && other.side() != state[it.owner].side());
        let target = target.filter(|&target| state.has(target.into()));
        let opening = Opening { what: Playing::Card(card, Way::FromHand), me: it.owner, target };
        in_game::card(pack, it, self.live_amounts(opening, rival.map_or(it.owner, |(rival, _)| rival)))
    }

    /// What a living entity will do next, with the numbers that it would deal now. See [`Game::card_text`].
    pub fn intent_text(&self, entity: EntityId) -> Option<RulesText> {
        let (pack, it) = (&*self.content.pack, self.state().entity(entity).filter(|it| it.is_alive())?);
        let script = &pack.scripts[pack.entities[it.kind()].intents.get(it.intent()?)?.script];
        let living = || self.state().entities().find(|(_, it)| it.is_player() && it.is_alive()).map(|(id, _)| id);
        let viewer = self.player().or_else(living).unwrap_or(entity);
        let live = self.live_amounts(Opening { what: Playing::Intent, me: entity, target: None }, viewer);
        Some(in_game::intent(pack, it, script, live.into_iter().next().unwrap_or_default()))
    }

    fn live_amounts(&self, opening: Opening, viewer: EntityId) -> Vec<LiveAmounts> {
        live_amounts(&self.content, &self.machine, opening, viewer)
    }

    /// The open question, as a prompt: "Choose a foe.", "Discard 2 cards.", "Draw a card?"
    pub fn question_text(&self) -> Option<RulesText> {
        self.question_and_script().map(|(question, script)| in_game::prompt(&self.content.pack, question, script))
    }

    /// A candidate of the open question: an entity's or a card's name, an option's text, a number, "Yes" or "No".
    pub fn choice_text(&self, choice: Choice) -> RulesText {
        in_game::choice(&self.content.pack, self.state(), self.question_and_script(), choice)
    }

    fn question_and_script(&self) -> Option<(&Question, &Script)> {
        Some((self.question()?, self.machine.asking_script()?.get(&self.content.pack)))
    }
}
