//! Text that follows a game: live numbers, and its questions.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::language::InLanguage;
use super::layout::{Form, Head, Line};
use super::own::SAYING;
use super::writer::Writer;
use crate::engine::base::{AbilityId, CounterId, EntityKind, Fraction, HookId, ScriptId};
use crate::engine::executor::{Choice, LiveAmounts, Occasion, Question, QuestionKind, Words};
use crate::engine::language::{Base, Selector, Sets};
use crate::engine::model::{Act, Arg, Content, Origin, Place, Script, Trigger};
use crate::engine::phrase::{Phrase, RulesText, say};
use crate::engine::state::{Card, EntityId, GameState, Thing};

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
    /// `live` has the numbers of the card's script, and then of each of its grants. It has only those counters that
    /// `may_show`.
    pub(crate) fn live_card(
        self,
        card: &'a Card,
        live: Vec<LiveAmounts>,
        hooks: LiveHooks,
        may_show: impl Fn(CounterId) -> bool,
    ) -> RulesText {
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
            parts.push(w.held(card.counters().filter(|(counter, _)| may_show(*counter))));
            if definition.about.text.is_none() || card.own_script().is_some() {
                parts.extend([w.abilities(&definition.abilities), w.summons()]);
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

    pub(crate) fn live_ability(self, ability: AbilityId, live: LiveAmounts) -> RulesText {
        self.word(|w| {
            w.live = live;
            w.ability(ability, None)
        })
    }

    pub(crate) fn response_prompt(self, state: &GameState, asked: EntityId, occasion: &Occasion) -> RulesText {
        self.word(|w| Some(say!(w, "ask-response", occasion = w.occasion(state, asked, occasion, true))))
    }

    pub(crate) fn occasion(
        self,
        state: &GameState,
        asked: EntityId,
        occasion: &Occasion,
        has_amount: bool,
    ) -> RulesText {
        self.word(|w| Some(w.occasion(state, asked, occasion, has_amount)))
    }

    /// A modifier's `Why`.
    pub(crate) fn why(self, text: &str) -> String {
        self.word(|w| Some(w.quotation("why", text))).into_string()
    }

    /// The message of a handler's error.
    pub(crate) fn saying(self, text: &str) -> String {
        self.word(|w| Some(w.quotation(SAYING, text))).into_string()
    }

    /// A handler's prompt or option, for a reader who can see only some cards.
    pub(crate) fn handlers_words(self, state: &GameState, words: &Words, sees: impl Fn(Thing) -> bool) -> RulesText {
        let name = |w: &mut Writer<'_>, thing: Thing| match thing {
            Thing::Entity(entity) => state.entity(entity).map(|it| match it.is_table() {
                true => w.the("noun-table").phrase,
                false => w.entity(it.kind()),
            }),
            Thing::Card(card) => state.card(card).filter(|_| sees(thing)).map(|it| w.card(it.kind())),
        };
        self.word(|w| Some(w.handlers_words(words, &name)))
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

    pub(crate) fn name_of_intent(self, kind: EntityKind, intent: usize) -> String {
        self.word(|w| w.intent_name(kind, intent)).into_string()
    }

    pub(crate) fn prompt(self, asked: Asked<'a>) -> RulesText {
        let (question, script, node, mut w) = (asked.question, asked.script, asked.node, self.asker(asked));
        let prompt = match question.kind() {
            _ if let Some(text) = script.prompt_for(node) => w.quotation("prompt", text),
            QuestionKind::Entity if narrows_target(script, node) => {
                w.picks_prompt(question, script, node).unwrap_or_else(|| say!(w, "ask-targets"))
            }
            QuestionKind::Entity => w.entity_prompt(script, node),
            // It has the ends as they were worked out, where the statement's own text may have formulas.
            QuestionKind::Number => {
                let (low, high) = question.numbers().map(|numbers| numbers.into_inner()).unwrap_or_default();
                say!(w, "ask-number", low = w.phrases.number(low), high = w.phrases.number(high))
            }
            QuestionKind::Option => match i32::try_from(*question.picks().end()) {
                _ if question.picks().start() < question.picks().end() && !is_choice(script, node) => {
                    say!(w, "ask-some-options")
                }
                Ok(count @ 2..) => say!(w, "ask-options", n = w.phrases.number(count)),
                _ => say!(w, "ask-option"),
            },
            QuestionKind::Cards => w.picks_prompt(question, script, node).unwrap_or_else(|| say!(w, "ask-cards")),
            QuestionKind::YesOrNo => w.may_prompt(script, node).unwrap_or_else(|| say!(w, "ask-to-go-on")),
            QuestionKind::Order => say!(w, "ask-order"),
            QuestionKind::Value => {
                let noun =
                    if let Some(counter) = question.counter() { w.counter(counter) } else { say!(w, "noun-value") };
                let deed = say!(w, "choose", who = say!(w, "a-value", noun));
                say!(w, "sentence", body = say!(w, "order", deed))
            }
            QuestionKind::Response => say!(w, "ask-to-respond"),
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
        let mut labels = script.labels(node);
        let options = options.into_iter().flatten().map(|option| {
            let label = labels.next().flatten().map(|(_, label)| w.quotation("prompt", label));
            let text = label
                .or_else(|| w.paragraph(option))
                .unwrap_or_else(|| say!(w, "sentence", body = w.do_nothing().phrase));
            w.finish_part(self.catalogue, Some(text))
        });
        options.collect()
    }

    /// An option reads only as its number.
    pub(crate) fn choice(self, state: &GameState, question: Option<&Question>, choice: Choice) -> RulesText {
        self.word(|w| match choice {
            Choice::Entity(entity) => state.entity(entity).map(|it| w.entity(it.kind())),
            Choice::Card(card) => state.card(card).map(|it| w.card(it.kind())),
            Choice::Option(n) => Some(say!(w, "answer-option", n = w.phrases.verbatim(&n.to_string()))),
            Choice::Number(number) => Some(match question.and_then(Question::counter) {
                Some(counter) => w.value_or_number(counter, number),
                None => w.phrases.number(number),
            }),
            Choice::Yes => Some(say!(w, "answer-yes")),
            Choice::No => Some(say!(w, "answer-no")),
            Choice::Ability(number) => {
                let question = question?;
                let it = question.abilities().get((number as usize).checked_sub(1)?)?;
                // The same ability may be offered for several holders or cards.
                let is_seen = |card: &_| state.audience(w.pack, *card).includes(state, question.asked());
                let holder = it.holder.entity().filter(|&it| it != question.asked() && !state[it].is_table());
                let note = match it.card.filter(is_seen) {
                    Some(card) => Some(w.card(state[card].kind())),
                    None => holder.map(|holder| w.entity(state[holder].kind())),
                };
                let noun = w.any_name(it.ability);
                Some(note.map_or(noun, |note| say!(w, "noun-with-note", noun, note)))
            }
        })
    }

    /// A writer for the script that asks a question.
    fn asker(self, asked: Asked<'a>) -> Writer<'a> {
        let (cause, mut w) = (asked.question.cause(), Writer::at(self.of, asked.script.place));
        if let (Place::Status(_), Origin::Status(status)) = (asked.script.place, cause.origin) {
            w.scene.status = Some(status);
        }
        let runs_it = |it: &Trigger| it.script == cause.script && cause.script != ScriptId::EMPTY;
        let hooks = self.of.pack.hooks.iter().filter(|(_, hook)| hook.trigger().is_some_and(runs_it));
        if let hooks @ [_, ..] = &hooks.map(|(id, _)| id).collect::<Vec<_>>()[..] {
            w.take_up_all(hooks);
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

    fn picks_prompt(&mut self, question: &Question, script: &'a Script, node: u32) -> Option<Phrase> {
        let [fewest, most] = [question.picks().start(), question.picks().end()].map(|it| i32::try_from(*it).ok());
        // A command whose only arguments are amounts says by those how many to pick.
        if let Act::Call(call) = &script.nodes.get(node as usize)?.act {
            let counts = match call.arguments[..] {
                [Arg::Amount(_)] | [Arg::Amount(_), Arg::Missing] => vec![most?],
                [Arg::Amount(_), Arg::Amount(_) | Arg::Constant(_)] | [Arg::Constant(_), Arg::Amount(_)] => {
                    vec![fewest?, most?]
                }
                _ => Vec::new(),
            };
            self.live.extend(counts.into_iter().enumerate().map(|(at, count)| ((node, at), (count, Ordering::Equal))));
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

fn is_choice(script: &Script, node: u32) -> bool {
    script.nodes.get(node as usize).is_some_and(|it| matches!(it.act, Act::ChooseOne | Act::ChooseSome(..)))
}

fn narrows_target(script: &Script, node: u32) -> bool {
    script
        .nodes
        .get(node as usize)
        .is_some_and(|it| matches!(&it.act, Act::Call(call) if call.sets == Some(Sets::Target)))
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
