//! A designer's words for a question or a refusal, and the prompt for a response.

use std::collections::BTreeSet;

use super::family::words_id;
use super::moment::Moment;
use super::noun::Noun;
use super::source::escaped;
use super::writer::Writer;
use crate::engine::executor::Occasion;
use crate::engine::language::{Whom, Window};
use crate::engine::model::{Act, Node, Script};
use crate::engine::phrase::{Phrase, say};
use crate::engine::state::{EntityId, GameState};

impl Writer<'_> {
    /// A text that is known by its own words, so that all its uses are translated at once.
    pub fn quotation(&mut self, kind: &str, text: &str) -> Phrase {
        let (id, english) = ([kind, &words_id(text)], self.phrases.verbatim(text));
        self.want(&id, || escaped(text));
        self.phrases.own(&id, &[], english)
    }

    /// Rules text leaves it out, but a translator must not.
    pub fn want_prompt(&mut self, text: &str) {
        _ = self.wanted.is_some().then(|| self.quotation("prompt", text));
    }

    pub fn want_why(&mut self, text: &str) {
        _ = self.wanted.is_some().then(|| self.quotation("why", text));
    }

    /// "You would take 7 damage (source: Ogre)." The occasion has no card or counter that `asked` cannot see.
    pub fn occasion(&mut self, state: &GameState, asked: EntityId, occasion: &Occasion, has_amount: bool) -> Phrase {
        use Window::{DamageDealt, DamageTaken, IncomingDamage, OutgoingDamage};
        let Occasion { window, source, target, card, counter, amount: intensity } = *occasion;
        let (subject, other) = match window.row().about {
            Whom::Source => (source, target),
            Whom::Target => (target.unwrap_or(source), Some(source)),
            Whom::TurnTaker | Whom::Everyone => (target.unwrap_or(source), None),
        };
        let other = other.filter(|&it| it != subject && state.entity(it).is_some_and(|it| !it.is_table()));
        let [subject, other] = [Some(subject), other].map(|it| match state.entity(it?)? {
            _ if it == Some(asked) => Some(Noun::you(&mut self.phrases)),
            table if table.is_table() => Some(self.the("noun-table")),
            entity => Some(Noun::one(self.entity(entity.kind()))),
        });
        let object = if let OutgoingDamage | IncomingDamage | DamageDealt | DamageTaken = window {
            let amount = self.phrases.number(self.pack.whole(intensity));
            has_amount.then(|| say!(self, "counted", amount, noun = say!(self, "noun-damage")))
        } else if window.is_about_a_card() {
            card.and_then(|card| state.card(card)).map(|card| self.card(card.kind()))
        } else {
            counter.map(|it| self.counter(it))
        };
        let subject = subject.unwrap_or_else(|| Noun::one(say!(self, "anyone")));
        let moment = self.moment(Moment { object, ..Moment::of(window, subject, false) });
        let id = if window.row().about == Whom::Source { "with-target" } else { "with-source" };
        let note = other.map(|who| say!(self, id, who = who.phrase));
        say!(self, "occasion", moment, note)
    }
}

impl Script {
    /// The PROMPT that words the question of a node. That of the opening question need not be known.
    pub(super) fn prompt_for(&self, node: u32) -> Option<&str> {
        let (mut waiting, mut answered, mut labels) = (Vec::<(&str, u32)>::new(), BTreeSet::new(), BTreeSet::new());
        let opening = self.opening_question.as_ref().and_then(|it| it.question()).map(|(_, key)| key.0);
        for (at, Node { act, end, .. }) in (0..).zip(&self.nodes) {
            while waiting.pop_if(|(_, end)| *end < at).is_some() {}
            let key = act.selectors().find_map(|it| it.question()).map(|(_, key)| key.0);
            if at == node || node as usize >= self.nodes.len() && key.is_some() && key == opening {
                return waiting.last().map(|(text, _)| *text);
            }
            match act {
                Act::Prompt(text) if !labels.contains(&at) => waiting.push((text, *end)),
                // A chosen selector keeps its answer.
                _ if key.is_some_and(|key| answered.contains(&key)) => {}
                _ if act.asks() => waiting.clear(),
                _ => {}
            }
            answered.extend(key);
            if let Act::ChooseOne | Act::ChooseSome(..) = act {
                labels.extend(self.labels(at).flatten().map(|(at, _)| at));
            }
        }
        None
    }

    /// For each option of the CHOOSEONE at that node, its PROMPT and the node of that.
    pub(super) fn labels(&self, node: u32) -> impl Iterator<Item = Option<(u32, &str)>> {
        let opens = |at: u32| {
            Some(at).filter(|at| matches!(self.nodes.get(*at as usize), Some(Node { act: Act::Open { .. }, .. })))
        };
        let options =
            std::iter::successors(opens(node.saturating_add(1)), move |at| opens(self.nodes[*at as usize].end + 1));
        options.map(|option| {
            let mut nodes = (option + 1..).zip(&self.nodes[option as usize + 1..]);
            let (at, first) = nodes.find(|(_, it)| !matches!(it.act, Act::Open { written: false, .. }))?;
            if let Act::Prompt(text) = &first.act { Some((at, &**text)) } else { None }
        })
    }
}
