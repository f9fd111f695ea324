//! Rules text that follows a game: live numbers, and its questions.

use super::Game;
use crate::engine::executor::{Choice, Probe, Question};
use crate::engine::model::{Script, ScriptRef};
use crate::engine::state::{CardId, EntityId};
use crate::engine::text::{RulesText, in_game};

impl Game {
    /// What one card says now: its own script, grants and counters, with the numbers that playing it would give.
    ///
    /// A number takes in its player's bonuses, and with a `target` that entity's multipliers, but not what it would
    /// absorb. An amount that hangs on a random draw, an answer or a hidden card stays a formula.
    pub fn card_text(&self, card: CardId, target: Option<EntityId>) -> RulesText {
        let (pack, Some(it)) = (&*self.content.pack, self.state().card(card)) else { return RulesText::default() };
        let mut probe = Probe::of_card(&self.content, &self.machine, card, target);
        in_game::card(pack, it, |part| match part.checked_sub(1).map(|grant| &it.grants()[grant]) {
            Some(it) => probe.amounts(&it.script, it.node + 1..it.script.get(pack).nodes[it.node as usize].end),
            None => {
                let script = self.machine.script_of(pack, card);
                probe.amounts(&script, 0..script.get(pack).nodes.len() as u32)
            }
        })
    }

    /// What a living entity will do next, with the numbers that it would deal now. See [`Game::card_text`].
    pub fn intent_text(&self, entity: EntityId) -> Option<RulesText> {
        let (pack, it) = (&*self.content.pack, self.state().entity(entity).filter(|it| it.is_alive())?);
        let script = pack.entities[it.kind()].intents.get(it.intent()?)?.script;
        let nodes = 0..pack.scripts[script].nodes.len() as u32;
        let live = Probe::of_intent(&self.content, &self.machine, entity).amounts(&ScriptRef::Content(script), nodes);
        Some(in_game::intent(pack, it, &pack.scripts[script], live))
    }

    /// The open question, as a prompt: "Choose a foe.", "Discard 2 cards.", "Draw a card?"
    pub fn question_text(&self) -> Option<RulesText> {
        self.question_and_script().map(|(question, script)| in_game::prompt(&self.content.pack, question, script))
    }

    /// A candidate of the open question: an entity's or a card's name, an option's text, "Yes" or "No".
    pub fn choice_text(&self, choice: Choice) -> RulesText {
        in_game::choice(&self.content.pack, self.state(), self.question_and_script(), choice)
    }

    fn question_and_script(&self) -> Option<(&Question, &Script)> {
        Some((self.question()?, self.machine.running_script(&self.content.pack)))
    }
}
