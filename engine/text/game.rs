//! Text that follows a game: live numbers, and its questions.

use super::RulesText;
use super::layout::{self, Form, Head, Line};
use super::noun::Noun;
use super::writer::Writer;
use crate::engine::content::Effect;
use crate::engine::executor::{Choice, Probe, QuestionKind};
use crate::engine::game::Game;
use crate::engine::script::{Act, Base, Place, Script, ScriptRef, Selector};
use crate::engine::state::{CardId, EntityId, Origin};

impl Game {
    /// What one card says now: its own script, grants and counters, with the numbers that playing it would give.
    ///
    /// A number takes in its player's bonuses, and with a `target` that entity's multipliers, but not what it would
    /// absorb. An amount that hangs on a random draw, an answer or a hidden card stays a formula.
    pub fn card_text(&self, card: CardId, target: Option<EntityId>) -> RulesText {
        let (pack, Some(it)) = (&*self.content.pack, self.state().card(card)) else { return RulesText::default() };
        let (definition, own) = (&pack.cards[it.kind()], it.own_script());
        let script = own.map_or(ScriptRef::Content(definition.script), |own| ScriptRef::Host(own.clone()));
        let mut probe = Probe::of_card(&self.content, &self.machine, card, target);
        let mut w = Writer::new(pack, Noun::you());
        w.live = probe.amounts(&script, 0..script.get(pack).nodes.len() as u32);
        w.whole_card(definition, own.map(|own| own.script()));
        for grant in it.grants() {
            let script = grant.script.get(pack);
            let body = grant.node + 1..script.nodes[grant.node as usize].end;
            w.live = probe.amounts(&grant.script, body.clone());
            let lines = w.scope(script, body);
            w.out.add_sentences(&layout::paragraph(&lines));
        }
        w.held(it.counters());
        w.out
    }

    /// What a living entity will do next, with the numbers that it would deal now. See [`Game::card_text`].
    pub fn intent_text(&self, entity: EntityId) -> Option<RulesText> {
        let (pack, it) = (&*self.content.pack, self.state().entity(entity).filter(|it| it.is_alive())?);
        let script = pack.entities[it.kind()].intents.get(it.intent()?)?.script;
        let mut w = Writer::of_entity(pack, it.kind());
        let nodes = 0..pack.scripts[script].nodes.len() as u32;
        w.live = Probe::of_intent(&self.content, &self.machine, entity).amounts(&ScriptRef::Content(script), nodes);
        Some(layout::paragraph(&w.script(&pack.scripts[script])))
    }

    /// The open question, as a prompt: "Choose a foe.", "Discard 2 cards.", "Draw a card?"
    pub fn question_text(&self) -> Option<RulesText> {
        let (kind, (mut w, script, node)) = (self.question()?.kind(), self.asker()?);
        let mut text = RulesText::default();
        if kind == QuestionKind::Entity {
            let act = script.nodes.get(node as usize).map(|node| &node.act);
            let pool = act.and_then(chosen).or(script.opening_question.as_ref()).map(|selector| w.pool(selector));
            text.add_sentence(&w.aside(|w| match &pool {
                Some(pool) => w.put("choose ").one(&pool.kind).whereabouts(pool, "", false),
                None => w.put("choose a target"),
            }));
            return Some(text);
        }
        let lines = w.script(script);
        let asked = match (kind, from_node(&lines, node)) {
            (QuestionKind::YesOrNo, [Line { form: Form::Head(Head::May, _), .. }, rest @ ..]) if !rest.is_empty() => {
                rest
            }
            (_, [line @ Line { form: Form::Do(..), .. }, ..]) => std::slice::from_ref(line),
            (QuestionKind::Option, _) => return Some(RulesText::plain("Choose one.")),
            (QuestionKind::Cards, _) => return Some(RulesText::plain("Choose cards.")),
            _ => return Some(RulesText::plain("Go on?")),
        };
        text = layout::paragraph(asked);
        if kind == QuestionKind::YesOrNo {
            text.truncate(text.as_str().len() - ".".len());
            text.put("?");
        }
        Some(text)
    }

    /// A candidate of the open question: an entity's or a card's name, an option's text, "Yes" or "No".
    pub fn choice_text(&self, choice: Choice) -> RulesText {
        let (state, mut w) = (self.state(), Writer::new(&self.content.pack, Noun::you()));
        match choice {
            Choice::Entity(entity) => {
                state.entity(entity).map(|it| w.aside(|w| w.entity(it.kind()))).unwrap_or_default()
            }
            Choice::Card(card) => state.card(card).map(|it| w.aside(|w| w.card(it.kind()))).unwrap_or_default(),
            Choice::Option(number) => {
                self.option_text(number).unwrap_or_else(|| RulesText::plain(&format!("Option {number}")))
            }
            Choice::Yes => RulesText::plain("Yes"),
            Choice::No => RulesText::plain("No"),
        }
    }

    fn option_text(&self, number: u32) -> Option<RulesText> {
        let (mut w, script, node) = self.asker()?;
        let lines = w.script(script);
        let options = from_node(&lines, node).iter().find_map(|line| match &line.form {
            Form::Options(_, options) if line.node == node => Some(options),
            _ => None,
        });
        let text = layout::paragraph(options?.get(number.checked_sub(1)? as usize)?);
        Some(if text.is_empty() { RulesText::plain("Do nothing.") } else { text })
    }

    /// A writer for the script that asks the open question, and the node that does.
    fn asker(&self) -> Option<(Writer<'_>, &Script, u32)> {
        let (pack, cause) = (&*self.content.pack, self.question()?.cause());
        let script = self.machine.running_script(pack);
        let mut w = Writer::at(pack, script.place);
        if let (Place::Status(_), Origin::Status(status)) = (script.place, cause.origin) {
            w.scene.status = Some(status);
        }
        let runs_it = |effect: &Effect| matches!(effect, Effect::Trigger(trigger) if trigger.script == cause.script);
        if let Some((_, hook)) = pack.hooks.iter().find(|(_, hook)| runs_it(&hook.effect)) {
            w.take_up(hook);
        }
        w.lets = &script.lets;
        Some((w, script, script.statements.get(cause.statement as usize).map_or(u32::MAX, |written| written.node)))
    }
}

/// The selector for which a node asks.
fn chosen(act: &Act) -> Option<&Selector> {
    let selectors = match act {
        Act::Call(call) => [call.things.as_ref(), call.recipients.selector()],
        Act::SetTarget(selector) | Act::ForEach(selector) | Act::By(selector) => [Some(selector), None],
        _ => return None,
    };
    selectors.into_iter().flatten().find(|selector| matches!(selector.base, Base::Chosen(..)))
}

/// The rest of a scope, from the first line that comes from that node or a later one.
fn from_node(lines: &[Line], node: u32) -> &[Line] {
    for (at, line) in lines.iter().enumerate() {
        let inner = match &line.form {
            _ if line.node >= node => return &lines[at..],
            Form::Scope(inner) => std::slice::from_ref(inner),
            Form::Options(_, options) => options,
            _ => continue,
        };
        if let Some(found) = inner.iter().map(|inner| from_node(inner, node)).find(|found| !found.is_empty()) {
            return found;
        }
    }
    &[]
}
