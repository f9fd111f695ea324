//! Text that follows a game: live numbers, and its questions.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::language::InLanguage;
use super::layout::{Form, Head, Line};
use super::writer::Writer;
use crate::engine::base::{CounterId, EntityKind, Fraction, HookId};
use crate::engine::executor::{Choice, LiveAmounts, Question, QuestionKind};
use crate::engine::language::{Base, Selector};
use crate::engine::model::{Act, Arg, Content, Effect, Origin, Place, Script};
use crate::engine::phrase::{Phrase, RulesText, say};
use crate::engine::state::{Card, GameState};

/// A card can have very many grants, each as long as a script. Past so many phrases the rest are left out.
const MOST_PHRASES: usize = 300_000;

/// The live amounts of some triggers.
pub(crate) type LiveHooks = BTreeMap<HookId, LiveAmounts>;

/// An open question, with the script that asks it.
pub(crate) struct Asked<'a> {
    pub question: &'a Question,
    pub script: &'a Script,
    pub node: u32,
    /// Those of what it governs.
    pub live: LiveAmounts,
    /// The LET values that who is asked may know, by slot.
    pub lets: BTreeMap<u32, Fraction>,
}

impl<'a> InLanguage<'a, Content> {
    /// `live` has the numbers of the card's script, and then of each of its grants.
    pub(crate) fn live_card(self, card: &'a Card, live: Vec<LiveAmounts>, hooks: LiveHooks) -> RulesText {
        self.word(|w| {
            let (definition, mut live) = (&w.pack.cards[card.kind()], live.into_iter());
            (w.live, w.live_hooks) = (live.next().unwrap_or_default(), hooks);
            // `Text` describes the definition's script, so it gives way to a card's own.
            let mut parts = vec![match card.own_script() {
                Some(own) => w.card_rules(definition, own.script()),
                None => w.defined_rules(card.kind()),
            }];
            for grant in card.grants() {
                if w.phrases.size() > MOST_PHRASES {
                    parts.push(Some(w.phrases.verbatim("…")));
                    break;
                }
                let script = grant.script.get(w.pack);
                w.live = live.next().unwrap_or_default();
                let lines = w.scope(script, grant.node + 1..script.nodes[grant.node as usize].end);
                parts.push(w.paragraph(&lines));
            }
            parts.push(w.held(card.counters()));
            if definition.about.text.is_none() || card.own_script().is_some() {
                parts.push(w.summons());
            }
            w.paragraphs(parts)
        })
    }

    pub(crate) fn live_status(self, status: CounterId, stacks: i32, hooks: LiveHooks) -> RulesText {
        self.word(|w| {
            (w.held_stacks, w.live_hooks) = (Some(stacks), hooks);
            w.status(status)
        })
    }

    pub(crate) fn live_entity(self, kind: EntityKind, hooks: LiveHooks) -> RulesText {
        self.word(|w| {
            w.live_hooks = hooks;
            w.entity_hooks(kind)
        })
    }

    pub(crate) fn live_intent(self, kind: EntityKind, intent: usize, live: LiveAmounts) -> RulesText {
        self.word(|w| {
            w.live = live;
            w.intent(kind, intent)
        })
    }

    pub(crate) fn prompt(self, asked: Asked<'a>) -> RulesText {
        let (question, script, node, mut w) = (asked.question, asked.script, asked.node, self.asker(asked));
        let prompt = match question.kind() {
            QuestionKind::Entity => w.entity_prompt(script, node),
            // It has the ends as they were worked out, where the statement's own text may have formulas.
            QuestionKind::Number => {
                let (low, high) = question.numbers().map(|numbers| numbers.into_inner()).unwrap_or_default();
                say!(w, "ask-number", low = w.phrases.number(low), high = w.phrases.number(high))
            }
            QuestionKind::Option => say!(w, "ask-option"),
            QuestionKind::Cards => w.cards_prompt(question, script, node).unwrap_or_else(|| say!(w, "ask-cards")),
            QuestionKind::YesOrNo => w.may_prompt(script, node).unwrap_or_else(|| say!(w, "ask-to-go-on")),
            _ => todo!("TODO13"),
        };
        w.finish_part(self.catalogue, Some(prompt))
    }

    /// The options of an open CHOOSEONE. Each is worded with all of its script, so once for them all.
    pub(crate) fn options(self, asked: Asked<'a>) -> Vec<RulesText> {
        let (script, node, mut w) = (asked.script, asked.node, self.asker(asked));
        let lines = w.script(script);
        let options = from_node(&lines, node).iter().find_map(|line| match &line.form {
            Form::Options(_, options) if line.node == node => Some(options),
            _ => None,
        });
        let options = options.into_iter().flatten().map(|option| {
            let text = w.paragraph(option).unwrap_or_else(|| say!(w, "sentence", body = w.do_nothing().phrase));
            w.finish_part(self.catalogue, Some(text))
        });
        options.collect()
    }

    /// An option reads only as its number.
    pub(crate) fn choice(self, state: &GameState, choice: Choice) -> RulesText {
        self.word(|w| match choice {
            Choice::Entity(entity) => state.entity(entity).map(|it| w.entity(it.kind())),
            Choice::Card(card) => state.card(card).map(|it| w.card(it.kind())),
            Choice::Option(n) => Some(say!(w, "answer-option", n = w.phrases.verbatim(&n.to_string()))),
            Choice::Number(number) => Some(w.phrases.number(number)),
            Choice::Yes => Some(say!(w, "answer-yes")),
            Choice::No => Some(say!(w, "answer-no")),
            _ => todo!("TODO13"),
        })
    }

    /// A writer for the script that asks a question.
    fn asker(self, asked: Asked<'a>) -> Writer<'a> {
        let (cause, mut w) = (asked.question.cause(), Writer::at(self.of, asked.script.place));
        if let (Place::Status(_), Origin::Status(status)) = (asked.script.place, cause.origin) {
            w.scene.status = Some(status);
        }
        let runs_it = |effect: &Effect| matches!(effect, Effect::Trigger(trigger) if trigger.script == cause.script);
        if let Some((_, hook)) = self.of.pack.hooks.iter().find(|(_, hook)| runs_it(&hook.effect)) {
            w.take_up(hook);
        }
        (w.lets, w.asking, w.live, w.let_values) = (&asked.script.lets, Some(asked.node), asked.live, asked.lets);
        w
    }
}

impl<'a> Writer<'a> {
    fn may_prompt(&mut self, script: &'a Script, node: u32) -> Option<Phrase> {
        let lines = self.script(script);
        let lines = from_node(&lines, node);
        // Lines that introduce the selection may come first.
        let rest =
            &lines[1 + lines.iter().position(|it| it.node == node && matches!(it.form, Form::Head(Head::May(_))))?..];
        let body = (!rest.is_empty()).then(|| self.one_sentence(rest))?;
        Some(say!(self, if body.only_orders { "ask-whether" } else { "ask-whether-mixed" }, body = body.phrase))
    }

    fn cards_prompt(&mut self, question: &Question, script: &'a Script, node: u32) -> Option<Phrase> {
        let most = i32::try_from(*question.picks().end()).ok()?;
        // A command whose only argument is an amount says by that how many to pick.
        if let Act::Call(call) = &script.nodes.get(node as usize)?.act
            && let [Arg::Amount(_)] = call.arguments[..]
        {
            self.live.insert((node, 0), (most, Ordering::Equal));
        }
        let lines = self.script(script);
        let line @ Line { form: Form::Do(..), .. } = from_node(&lines, node).first()? else { return None };
        self.paragraph(std::slice::from_ref(line))
    }

    fn entity_prompt(&mut self, script: &Script, node: u32) -> Phrase {
        let act = script.nodes.get(node as usize).map(|node| &node.act);
        let Some(selector) = act.and_then(chosen).or(script.opening_question.as_ref()) else {
            return say!(self, "ask-target");
        };
        let pool = self.pool(selector);
        let deed = say!(self, "choose", who = self.in_pool("a", pool, false));
        say!(self, "sentence", body = say!(self, "order", deed))
    }
}

/// The selector for which a node asks.
fn chosen(act: &Act) -> Option<&Selector> {
    act.selectors().find(|selector| matches!(selector.base, Base::Chosen(..)))
}

/// The rest of a scope, from the first line that comes from that node or a later one.
fn from_node(lines: &[Line], node: u32) -> &[Line] {
    for (at, line) in lines.iter().enumerate() {
        let inner = match &line.form {
            _ if line.node >= node => return &lines[at..],
            Form::Scope(inner) => std::slice::from_ref(inner),
            Form::Options(_, options) => options,
            Form::Do(..) | Form::Head(_) => continue,
        };
        if let Some(found) = inner.iter().map(|inner| from_node(inner, node)).find(|found| !found.is_empty()) {
            return found;
        }
    }
    &[]
}
