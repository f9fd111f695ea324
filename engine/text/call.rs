//! A statement of a registered command, by its template.
//!
//! Each part of the template in braces becomes a slot of the command's message, for translations to place. The words
//! between them are the English.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::layout::{Clause, Subject};
use super::noun::Noun;
use super::pool::Pool;
use super::quantity::{Amount, Counted, Quantity};
use super::result::{Counts, Extent, Telling};
use super::template::{Quantifier, quantified};
use super::wording::wording;
use super::writer::Writer;
use crate::engine::base::{Fraction, TagId, ZoneId};
use crate::engine::language::template::{self, CARDS, DECK, Part, SELECTED, THIS_STATUS};
use crate::engine::language::{ActsOn, Base, Basic, Expr, Meaning, ParamKind, Sets, Sort, Spec, Window, Wording};
use crate::engine::model::{Arg, Call};
use crate::engine::phrase::{Phrase, say};

/// One statement that is being worded.
pub(super) struct Filling<'w, 'a> {
    pub w: &'w mut Writer<'a>,
    pub spec: &'a Spec,
    call: &'w Call,
    /// For each parameter, its amount if it is one.
    amounts: SmallVec<[Option<Amount<'w>>; 4]>,
    wording: Wording,
    who: Option<Noun>,
    /// The parameters that the template has shown, as bits.
    shown: u32,
    /// The cards that the template has named last.
    cards: Option<Noun>,
}

impl Writer<'_> {
    /// Its clause, unless it only names cards for the next statement, and the cards that it selects. `roles` are the
    /// parameters that were written.
    pub fn call(&mut self, call: &Call, node: u32, roles: &[u8]) -> (Option<Clause>, Option<Noun>) {
        let command = &self.pack.registry.commands[call.command];
        let (spec, meaning) = (&command.spec, &command.meaning);
        let amounts = call.arguments.iter().enumerate().map(|(param, arg)| match arg {
            Arg::Constant(number) => Some(self.shown((node, param), Cow::Owned(Expr::Number(*number)))),
            Arg::Amount(at) => Some(self.shown((node, param), Cow::Borrowed(&call.amounts[*at as usize]))),
            _ => None,
        });
        let mut amounts: SmallVec<[_; 4]> = amounts.collect();
        let removes = matches!(meaning, Meaning::Basic(Basic::Remove | Basic::RemoveStacks));
        let is_unsigned = removes || spec.windows.first().is_some_and(|window| !window.is_signed());
        if let Some(first) = amounts.iter_mut().find(|it| it.is_some()).filter(|_| is_unsigned) {
            *first = first.take().map(Amount::at_least_zero);
        }
        let recipients = call.recipients.selector().filter(|_| spec.takes_who());
        let who = recipients.map(|selector| self.noun(selector));
        let wording = wording(self, call, &amounts, who.is_some_and(|who| who.is_me));
        let is_loss = wording.is_negative(0) && spec.windows.contains(&Window::IncomingGain);
        let summons = call.arguments.iter().filter(|_| spec.sets == Some(Sets::Summoned));
        self.summoned.extend(summons.filter_map(|arg| if let Arg::Entity(kind) = arg { Some(*kind) } else { None }));

        // In an amount, IT and TARGET are the one recipient.
        let is_group = who.is_some_and(|who| who.is_plural && !who.is_me);
        match who {
            Some(who) if who.is_me || who.is_implied => self.scene.it = who,
            Some(who) if is_group => {
                self.scene.it = Noun::one(say!(self, "each-one", noun = self.pronoun(who.phrase, false).phrase));
            }
            Some(who) => self.scene.it = self.pronoun(who.phrase, false),
            None => self.scene.it = self.pronoun(self.scene.selection.phrase, false),
        }
        let is_target = is_group && recipients.is_some_and(|it| it.base == Base::TARGET);
        let group = is_target.then(|| std::mem::replace(&mut self.scene.target, self.scene.it));
        if spec.narrows {
            self.picked_from = Some(self.scene.selection);
        }
        let mut filling = Filling { w: self, spec, call, amounts, wording, who, shown: 0, cards: None };
        filling.note_arguments(node, roles);
        let mut worded = filling.statement();
        if let (Some(clause), Some((_, moment)), Meaning::Basic(Basic::Gain)) =
            (&mut worded.0, self.scene.until, meaning)
        {
            (clause.deed, clause.is_repeated) = (say!(self, "deed-until", deed = clause.deed, moment), true);
        }
        if let Some(group) = group {
            self.scene.target = group;
        }
        let extent = if is_group && spec.recipients() != ActsOn::Chooser { Extent::InAll } else { Extent::Whole };
        let counts =
            spec.result_summary().map(|what| if is_loss { Counts::Loss(extent) } else { Counts::Of(what, extent) });
        self.result = counts.unwrap_or(self.result);
        if counts.is_some() {
            let is_one = call
                .arguments
                .iter()
                .all(|it| !matches!(it, Arg::Amount(_)) && it.amount(&[]).is_none_or(|it| it == Fraction::ONE));
            let responds_to = |event| self.pack.responses.iter().any(|(window, _)| *window == Window::Event(event));
            self.result_is = spec.params().iter().zip(&call.arguments).find_map(|(param, argument)| match *argument {
                Arg::Counter(counter) if param.kind() == ParamKind::Values => Some(Telling::Value(counter)),
                Arg::Event(event) if is_one && self.pack.events[event].before && responds_to(event) => {
                    Some(Telling::Event(event))
                }
                _ => None,
            });
        }
        worded
    }
}

impl<'w> Filling<'w, '_> {
    fn note_arguments(&mut self, node: u32, roles: &[u8]) {
        for at in roles.iter().map(|&role| usize::from(role)) {
            if self.w.said.as_ref().is_none_or(|said| said.arguments.contains_key(&(node, at))) {
                continue;
            }
            let (scene, param) = (self.w.scene, &self.spec.params()[at]);
            let phrase = self.argument(param.name());
            (self.w.scene, self.shown, self.cards) = (scene, 0, None);
            let is_amount = param.kind() == ParamKind::Amount;
            self.w.said.iter_mut().zip(phrase).for_each(|(said, phrase)| said.add((node, at), is_amount, phrase));
        }
    }

    fn statement(mut self) -> (Option<Clause>, Option<Noun>) {
        let (spec, template) = (self.spec, self.spec.template(&self.wording));
        self.w.want_template(spec, &template);
        let id = ["command", spec.name(), &template.case, CARDS];
        let sets = spec.sets.filter(|sets| sets.is_selection());
        let Some((before, cards, after)) = template::split_cards(&template.text).filter(|_| sets.is_some()) else {
            let mut clause = self.clause(&id[..3], &template.text, None);
            clause.deed = self.with_leftovers(clause.deed, "with-note", "deed");
            if spec.aims_cards && self.w.scene.is_aimed {
                clause.deed = say!(self.w, "aimed-at", deed = clause.deed, who = self.w.scene.target.mention().phrase);
            }
            if spec.sets == Some(Sets::Target) {
                self.narrow_target();
            }
            let selection = sets.map(|sets| {
                let cards = say!(self.w, "noun-card");
                Noun { is_new: sets == Sets::NewCards, ..self.w.pronoun(cards, true) }
            });
            return (Some(clause), selection);
        };
        let parts = template::parts(cards, spec.params());
        let filled = self.fill_noun(&id, &parts);
        let phrase = self.with_leftovers(filled, "noun-with-note", "noun");
        let mut noun = Noun {
            phrase,
            is_long: true,
            is_pronoun: false,
            points_back: false,
            ..self.cards.unwrap_or(Noun::one(phrase))
        };
        if parts.len() > 1 || phrase != filled {
            (noun.pool, noun.members, noun.brief) = Default::default();
        }

        if sets == Some(Sets::NewCards) {
            (noun.is_new, noun.is_mine, noun.zone) = (true, true, None);
        }
        // "this card" and the like are as short as a pronoun, and need no introduction.
        let things = self.call.things.as_ref().filter(|it| it.filter.is_none() && matches!(parts[..], [Part::Name(_)]));
        if things.is_some_and(|things| matches!(things.base, Base::THIS | Base::CARD | Base::DRAWN)) {
            return (None, Some(Noun { is_long: false, ..noun }));
        }
        let clause = self.clause(&id[..3], before, Some((phrase, after)));
        (None, Some(noun.introduced_by(clause, Some(self.w.pronoun(phrase, noun.is_plural)))))
    }

    /// From here on, the target is those that the statement has picked.
    fn narrow_target(&mut self) {
        let Some(picked) = self.cards else { return };
        let noun = self.w.phrases.innermost(picked.phrase);
        let is_one = self.wording.number(0) == Some(Fraction::ONE) && !self.wording.has(1);
        self.w.scene.target = match is_one {
            true => Noun { points_back: true, ..Noun::one(say!(self.w, "that", noun)) },
            false => self.w.pronoun(noun, true),
        };
    }

    /// `cards` are those between `<` and `>`, with the rest of the template.
    fn clause(&mut self, id: &[&str], template: &str, cards: Option<(Phrase, &str)>) -> Clause {
        let parts = template::parts(template, self.spec.params());
        let (verb, subject, parts) = match parts[..] {
            [Part::Does(name, verb), ..] => (Some((verb, "")), self.noun(name).filter(|who| !who.is_me), &parts[1..]),
            [Part::Words(words), ..] => {
                (Some(words.split_at(words.find(' ').unwrap_or(words.len()))), None, &parts[1..])
            }
            _ => (None, None, &parts[..]),
        };
        let mut filled = self.start(verb);
        self.fill(&mut filled, parts);
        if let Some((cards, after)) = cards {
            filled.add_slot(CARDS, cards);
            self.fill(&mut filled, &template::parts(after, self.spec.params()));
        }
        let deed = self.finish(id, filled);
        let is_repeated = [" times", " twice", " once"].iter().any(|count| template.ends_with(count));
        let subject = match (verb, subject) {
            (None, _) => Subject::None,
            (_, Some(subject)) => Subject::Other(self.w.subject(subject)),
            (_, None) => self.w.order(deed).subject,
        };
        Clause { deed, subject, is_repeated }
    }

    /// Whatever a template leaves out, no amount and no recipient is lost.
    fn with_leftovers(&mut self, mut phrase: Phrase, noted: &'static str, slot: &'static str) -> Phrase {
        for (at, param) in self.spec.params().iter().enumerate() {
            let is_default = self.wording.number(at) == Some(param.default.unwrap_or(0).into());
            let matters = param.kind().is_selector() || self.amounts.get(at).is_some_and(Option::is_some);
            let is_me = param.name() == "who" && self.wording.is_on_me();
            if matters && self.shown & 1 << at == 0 && !is_default && !is_me && !self.goes_without_saying(param.name())
            {
                let note = self.argument(param.name());
                phrase = self.w.message(noted, &[(slot, Some(phrase)), ("note", note)]);
            }
        }
        phrase
    }

    /// What a part in braces comes to, unless it is left out.
    pub fn part(&mut self, part: Part<'_>) -> Option<Quantity> {
        let phrase = match part {
            Part::Words(words) => self.w.phrases.verbatim(words),
            Part::Optional(words, name) if let (_, Some(quantifier)) = quantified(words) => {
                let (all, sort) = (self.noun(name).or_else(|| self.argument(name).map(Noun::one))?, self.sort_of(name));
                match quantifier {
                    Quantifier::Some => {
                        let argument = self.param(name).and_then(|at| self.call.arguments.get(at));
                        self.w.summoned.extend(
                            argument.and_then(|it| if let Arg::Entity(kind) = it { Some(*kind) } else { None }),
                        );
                        say!(self.w, "a", noun = all.phrase)
                    }
                    Quantifier::Each => self.w.each_of(all, sort),
                    Quantifier::First if all.is_plural => {
                        say!(self.w, "first-of", others = all.phrase, noun = say!(self.w, sort.member()))
                    }
                    Quantifier::First => all.phrase,
                }
            }
            Part::Optional(_, name) if self.goes_without_saying(name) => return None,
            Part::Name(name) | Part::Optional(_, name) | Part::Does(name, _) | Part::Whose(name, None) => {
                return self.noun(name).or_else(|| self.argument(name).map(Noun::one)).map(Quantity::of);
            }
            Part::The(name) => say!(self.w, "the", noun = self.argument(name)?),
            Part::Whose(_, Some(owned)) if self.param(owned).is_some_and(|at| self.wording.is_shared(at)) => {
                say!(self.w, "the", noun = self.argument(owned)?)
            }
            Part::Whose(owner, Some(owned)) => {
                let (mut owner, mut noun) = (self.owner(owner), self.argument(owned)?);
                // A card that is moved has one new owner.
                if owner.is_plural
                    && matches!(self.w.pack.registry.commands[self.call.command].meaning, Meaning::Basic(Basic::Move))
                {
                    let first = say!(self.w, "first-of", others = owner.phrase, noun = say!(self.w, "noun-character"));
                    owner = Noun { is_long: true, ..Noun::one(first) };
                }
                let is_zone = owned == DECK || template::kind(owned, self.spec.params()) == Some(ParamKind::Zone);
                if owner.is_plural && self.who.is_some() && is_zone {
                    noun = say!(self.w, "plural", noun);
                }
                self.w.whose(owner, noun)
            }
            Part::Counted { amount, noun, is_countable, bound } => {
                let is_name = noun.starts_with(|first: char| first == '{' || first.is_uppercase());
                let counted = if is_countable {
                    Counted::Things
                } else if is_name {
                    Counted::Name
                } else {
                    Counted::Stuff
                };
                let noun = self.counted_noun(noun, is_countable);
                let Some(amount) = self.amount(amount) else { return Some(Quantity::of(Noun::one(noun))) };
                let amount = if is_countable { amount.at_least_zero() } else { amount };
                let quantity = self.w.quantity(&amount, noun, counted, bound);
                self.name_cards(Noun { is_plural: amount.expr.constant() != Some(Fraction::ONE), ..quantity.noun });
                return Some(quantity);
            }
            Part::Some { amount, adjective, of, bound } => {
                let (all, amount) = (
                    self.noun(of).or_else(|| (of == DECK).then(|| self.deck()))?,
                    self.amount(amount)?.at_least_zero(),
                );
                let quantity = self.w.some(&amount, all, self.sort_of(of), adjective, bound);
                self.cards = Some(quantity.noun);
                return Some(quantity);
            }
            Part::Each(_, name) => self.noun(name).map(|all| self.w.each_of(all, Sort::Cards))?,
            Part::Briefly => self.noun(SELECTED).map(|cards| cards.brief.unwrap_or(cards.phrase))?,
        };
        Some(Quantity::of(Noun::one(phrase)))
    }

    /// With no such recipient, it is the owner of the selected cards.
    pub fn owner(&mut self, name: &str) -> Noun {
        self.noun(name).unwrap_or_else(|| match self.w.scene.selection {
            cards if cards.is_mine => self.w.scene.me,
            cards => {
                let (owner, cards) = (say!(self.w, "noun-owner"), self.w.pronoun(cards.phrase, cards.is_plural));
                Noun::one(self.w.whose(cards, owner))
            }
        })
    }

    /// The cards in the recipient's deck.
    fn deck(&mut self) -> Noun {
        let owner = self.owner("who");
        let (kind, place) = (say!(self.w, "noun-card"), self.w.zone_of(owner, ZoneId::DECK));
        let pool = Pool { place: Some(place), ..Pool::of(kind) };
        Noun { is_mine: owner.is_me, zone: Some(ZoneId::DECK), pool: Some(pool), ..Noun::many(place) }
    }

    fn sort_of(&self, name: &str) -> Sort {
        let selector = match self.param(name).and_then(|at| self.call.arguments.get(at)) {
            Some(Arg::Things) => self.call.things.as_ref(),
            _ if name != SELECTED && name != DECK => self.call.recipients.selector(),
            _ if self.spec.sets == Some(Sets::Target) => return Sort::Entities,
            _ => None,
        };
        selector.map_or(Sort::Cards, |it| it.sort)
    }

    fn goes_without_saying(&self, name: &str) -> bool {
        let is_shared = |at| self.wording.is_shared(at);
        match self.who.as_ref().filter(|_| name == "who") {
            // What is shared is the table's, whoever was named.
            Some(_)
                if self.call.recipients.selector().is_some_and(|it| it.is_just(&Base::TABLE))
                    && (0..self.call.arguments.len()).any(is_shared) =>
            {
                true
            }
            Some(who) if matches!(self.spec.recipients(), ActsOn::Me | ActsOn::Chooser) => who.is_me,
            Some(who) => who.is_implied,
            None => self.param(name).is_some_and(|at| !self.wording.has(at)),
        }
    }

    pub fn param(&self, name: &str) -> Option<usize> {
        self.spec.params().iter().position(|param| param.name() == name.trim_start_matches('-'))
    }

    fn show(&mut self, name: &str) -> Option<usize> {
        self.param(name).inspect(|&at| self.shown |= 1 << at)
    }

    fn noun(&mut self, name: &str) -> Option<Noun> {
        let (call, at) = (self.call, self.show(name));
        let noun = match at.and_then(|at| call.arguments.get(at)) {
            Some(Arg::Things) => self.w.noun(call.things.as_ref()?),
            None if name == SELECTED && self.spec.sets == Some(Sets::Target) => self.w.scene.target.mention(),
            None if name == SELECTED => self.w.scene.selection.mention(),
            None if name == "who" => return self.who,
            _ => return None,
        };
        self.name_cards(noun);
        Some(noun)
    }

    fn name_cards(&mut self, noun: Noun) {
        self.cards = Some(Noun { is_plural: self.cards.is_some_and(|it| it.is_plural) || noun.is_plural, ..noun });
    }

    fn amount(&mut self, name: &str) -> Option<Amount<'w>> {
        let at = self.show(name)?;
        let amount = self.amounts.get(at)?.clone()?;
        Some(if name.starts_with('-') { amount.negated() } else { amount })
    }

    pub fn argument(&mut self, name: &str) -> Option<Phrase> {
        if let Some(noun) = self.noun(name) {
            return Some(noun.phrase);
        }
        match (self.amount(name), self.param(name), self.w.scene.status) {
            (Some(amount), ..) => {
                let sets =
                    matches!(self.w.pack.registry.commands[self.call.command].meaning, Meaning::Basic(Basic::Set));
                let counter = self.call.arguments.iter().find_map(Arg::counter).filter(|_| sets);
                let name = counter.and_then(|counter| self.w.value_name(&amount.expr, counter));
                Some(name.unwrap_or_else(|| self.w.by_itself(&amount)))
            }
            (_, Some(at), _) => self.w.named(self.call.arguments.get(at)?, &self.call.amounts, &self.spec.params()[at]),
            (_, _, Some(status)) if name == THIS_STATUS => Some(self.w.counter(status)),
            _ if name == THIS_STATUS => Some(say!(self.w, "noun-status")),
            _ if name == DECK => Some(self.w.zone(ZoneId::DECK)),
            _ => Some(self.w.phrases.verbatim(name)),
        }
    }

    /// The tags of a parameter that takes them.
    pub fn tags(&mut self, name: &str) -> Option<Box<[TagId]>> {
        if let Arg::Tags(tags) = self.call.arguments.get(self.param(name)?)? { Some(tags.clone()) } else { None }
    }
}
