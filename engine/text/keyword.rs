//! An alias that has a `Text` reads as that, and its expansion becomes a reminder.

use super::layout::{Clause, Form, Head, Line, Subject};
use super::writer::{Said, Writer};
use super::written::{Written, amount_named, numbered, parameter_slot, split};
use crate::engine::base::name::fold;
use crate::engine::language::{Base, Expr, Sets};
use crate::engine::model::{Act, AliasArgument, AliasUse, AliasValue, Node, Script};
use crate::engine::phrase::{Phrase, Phrases, PieceKind, say};
use crate::engine::syntax::Precedence;

/// How many reminders are looked through for one that is the same.
const COMPARED: usize = 64;

pub(super) struct SaidKeyword {
    pub term: Phrase,
    pub expansion: Option<Phrase>,
}

impl<'a> Writer<'a> {
    /// The keyword that starts at that node, if it can be said apart from what stands around it.
    pub fn keyword_at(&self, script: &'a Script, at: u32, lines: &[Line]) -> Option<&'a AliasUse> {
        let used = &script.keywords[script.keywords.binary_search_by_key(&at, |used| used.nodes.start).ok()?];
        let is_else = |at: u32| match &script.nodes[at as usize..] {
            [Node { act: Act::Open { .. }, .. }, next, ..] => matches!(next.act, Act::Else),
            rest => matches!(rest[0].act, Act::Else),
        };
        let is_option = matches!(lines.last(), Some(Line { form: Form::Options(..), .. }));
        let asks = self.asking.is_some_and(|node| used.nodes.contains(&node));
        // A keyword would hide that its gains end.
        let is_lent = self.scene.until.is_some();
        (!self.in_keyword && !is_lent && !asks && !is_option && !is_else(at) && !is_else(used.nodes.end))
            .then_some(used)
    }

    /// Adds its line, and gives the node that comes next.
    #[inline(never)]
    pub fn keyword(&mut self, script: &'a Script, used: &'a AliasUse, lines: &mut Vec<Line>) -> u32 {
        let (node, mut end) = (used.nodes.start, used.nodes.end);
        while matches!(script.nodes[end as usize].act, Act::Again(start) if used.nodes.contains(&start)) {
            end += 1;
        }
        let shows_target = self.scene.is_aimed && !self.scene.target.is_implied && acts_on(&Base::TARGET, script, used);
        let who = shows_target.then(|| self.scene.target.mention().phrase);
        let shows_cards = self.scene.is_selected && acts_on(&Base::SELECTION, script, used);
        let cards = shows_cards.then(|| self.scene.selection.mention().phrase);
        self.introduce(lines, node);

        let (outer, scene, mut inner) = (self.said.replace(Said::default()), self.scene, Vec::new());
        self.in_keyword = true;
        self.stretch(script, node..end, &mut inner);
        self.introduce(&mut inner, end);
        self.in_keyword = false;
        let said = std::mem::replace(&mut self.said, outer).unwrap_or_default();
        self.said.iter_mut().for_each(|outer| outer.amounts.extend(&said.amounts));

        let goes_on = !script.nodes[end as usize].act.ends();
        if goes_on && matches!(inner.last(), Some(Line { form: Form::Options(..), .. })) {
            lines.append(&mut inner);
            return end;
        }
        let governs = goes_on && inner.iter().any(|line| matches!(line.form, Form::Head(_)));
        if governs {
            inner.push(Line { node, form: Form::Do(Clause::statement(say!(self, "do-what-follows")), 1) });
        }
        let after = std::mem::replace(&mut self.scene, scene);
        let mut deed = self.term(used, &said, &inner);
        self.scene = after;
        deed = who.map_or(deed, |who| say!(self, "keyword-on", deed, who));
        deed = cards.map_or(deed, |note| say!(self, "with-note", deed, note));
        let clause = Clause { subject: Subject::Keyword, ..Clause::statement(deed) };
        self.push(
            lines,
            Line { node, form: if governs { Form::Head(Head::Unsure(deed)) } else { Form::Do(clause, 1) } },
        );
        end
    }

    /// "Venom 3". Whatever the `Text` leaves out, no argument is lost.
    fn term(&mut self, used: &'a AliasUse, said: &Said, expansion: &[Line]) -> Phrase {
        let alias = &self.pack.aliases[used.alias];
        let arguments: Vec<_> = used.arguments.iter().map(|argument| self.alias_argument(argument, said)).collect();
        let named =
            (1..).zip(&alias.parameters).map(|(at, name)| parameter_slot(at, name)).zip(arguments.iter().copied());
        let slots: Vec<(&str, _)> = named.chain(numbered(1).zip(said.amounts.iter().copied())).collect();
        let find = |name: &str| {
            let parameter = alias.parameters.iter().position(|parameter| *parameter == fold(name));
            parameter.or_else(|| Some(arguments.len() + amount_named(name, said.amounts.len())?))
        };
        let parts = split(alias.about.text.as_deref().unwrap_or_default().trim().trim_end_matches('.'), find, true);
        let mut term = self.written(&["alias", alias.about.id(), "text"], &parts, &slots);
        for &note in &arguments {
            if !parts.iter().any(|part| matches!(*part, Written::Slot(at) if slots[at].1 == note)) {
                term = say!(self, "with-note", deed = term, note);
            }
        }
        let expansion = self.paragraph(expansion);
        let is_same = |phrases: &Phrases<'_>, known: &SaidKeyword| {
            phrases.are_same(known.term, term)
                && known.expansion.zip(expansion).is_none_or(|it| phrases.are_same(it.0, it.1))
        };
        let place = self.keywords.iter().take(COMPARED).position(|known| is_same(&self.phrases, known));
        let place = place.unwrap_or_else(|| {
            self.keywords.push(SaidKeyword { term, expansion });
            self.keywords.len() - 1
        });
        let marked = self.phrases.sequence(&[("deed", term)]);
        self.phrases.marked(marked, PieceKind::Keyword(place))
    }

    /// As the statements that it went to have it, which may be live, if they all agree. Else as it is written.
    fn alias_argument(&mut self, argument: &AliasArgument, said: &Said) -> Phrase {
        let mut all = argument.places.iter().filter_map(|place| said.arguments.get(place).copied());
        let said = all.next().filter(|&first| all.all(|other| self.phrases.are_same(first, other)));
        match &argument.value {
            // A formula would run into the keyword's own words.
            AliasValue::Amount(amount @ Expr::Chain(..)) if said.is_none_or(|it| !self.phrases.is_number(it)) => {
                say!(self, "bracketed", inside = self.amount(amount))
            }
            _ if let Some(said) = said => said,
            AliasValue::Amount(amount) => self.operand(amount, Precedence::Comparison, true),
            AliasValue::Things(things) => self.noun(things).phrase,
            AliasValue::Word(word) => match (self.pack.tags.find(word), self.pack.cards.find(word)) {
                (Some(tag), _) => self.any_name(tag),
                (_, Some(card)) => self.card(card),
                _ if let Some(entity) = self.pack.entities.find(word) => self.entity(entity),
                _ => self.word(word),
            },
        }
    }
}

/// Whether an expansion acts on the target, or on the selection, that was set before it.
fn acts_on(base: &Base, script: &Script, used: &AliasUse) -> bool {
    let sets_it = |act: &Act| match act {
        Act::Call(call) => *base == Base::SELECTION && call.sets.is_some_and(Sets::is_selection),
        _ => *base == Base::TARGET && matches!(act, Act::SetTarget(_)),
    };
    let mut acts = script.nodes[used.nodes.start as usize..used.nodes.end as usize].iter().map(|node| &node.act);
    let uses_it = |act: &Act| act.selectors().any(|it| it.base == *base);
    acts.find(|act| uses_it(act) || sets_it(act)).is_some_and(uses_it)
}
