//! Fills in the template of a registered command.

use std::cmp::Ordering;
use std::mem;

use super::amount::per_member;
use super::layout::Clause;
use super::noun::{Noun, Unsaid};
use super::writer::Writer;
use super::{PieceKind, RulesText, english};
use crate::engine::base::Fraction;
use crate::engine::language::template::{Part, SELECTED};
use crate::engine::language::{ActsOn, Base, Expr, Selector, Sets, Sort, Spec, WordedArgument, Wording, template};
use crate::engine::model::{Arg, Call};

/// One statement that is being worded.
struct Filling<'w, 'a> {
    w: &'w mut Writer<'a>,
    spec: &'a Spec,
    call: &'w Call,
    /// For each parameter, its amount if it is one, and which way triggers have moved it.
    amounts: Vec<Option<(Expr, Ordering)>>,
    wording: Wording,
    who: Option<Noun>,
    /// Which parameters the template has shown.
    shown: Vec<bool>,
    /// "equal to…", which waits for a "to…" that follows its noun.
    trailing: RulesText,
    /// What is known of the cards that the template has named so far.
    cards: Noun,
}

impl Writer<'_> {
    /// Its clause, unless it only names cards for the next statement, and the cards that it selects.
    pub fn call(&mut self, call: &Call, node: u32) -> (Option<Clause>, Option<Noun>) {
        let spec = &self.pack.registry.commands[call.command].spec;
        let amounts = (0..).zip(&call.arguments).map(|(param, arg)| match (self.live.get(&(node, param)), arg) {
            (Some(&(live, shift)), _) => Some((Expr::Number(live.into()), shift)),
            (_, Arg::Constant(number)) => Some((Expr::Number(*number), Ordering::Equal)),
            (_, Arg::Amount(at)) => Some((call.amounts[*at as usize].clone(), Ordering::Equal)),
            _ => None,
        });
        let amounts: Vec<_> = amounts.collect();
        let recipients = call.recipients.selector().filter(|_| spec.takes_who());
        let who = recipients.map(|selector| self.noun(selector));
        let wording = wording(call, &amounts, who.as_ref().is_some_and(|who| who.is_me), &self.scene.selection);
        let template = spec.template(&wording).unwrap_or_else(|| made_up(spec));

        // In an amount, IT and TARGET are the one recipient.
        self.scene.it = match &who {
            Some(who) if who.is_me || who.is_implied => who.clone(),
            Some(who) if who.is_plural => Noun::one("each one"),
            _ => Noun::one("it"),
        };
        let is_group =
            recipients.is_some_and(|it| it.base == Base::TARGET) && self.scene.it.text.as_str() == "each one";
        let group = is_group.then(|| mem::replace(&mut self.scene.target, self.scene.it.clone()));
        let (shown, trailing, cards) = (vec![false; spec.params().len()], RulesText::default(), Noun::default());
        let worded =
            Filling { w: self, spec, call, amounts, wording, who, shown, trailing, cards }.statement(&template);
        if let Some(group) = group {
            self.scene.target = group;
        }
        self.result = spec.result_summary().or(self.result);
        worded
    }
}

fn wording(call: &Call, amounts: &[Option<(Expr, Ordering)>], on_me: bool, selection: &Noun) -> Wording {
    let worded = |(arg, amount): (&Arg, &Option<(Expr, Ordering)>)| {
        let number = amount.as_ref().and_then(|(amount, _)| amount.constant());
        let is_negative = matches!(amount, Some((Expr::Negate(_), _))) || number.is_some_and(|it| it < Fraction::ZERO);
        let plain = WordedArgument { number, is_negative, ..WordedArgument::default() };
        Some(match (arg, &call.things) {
            (Arg::Missing, _) => return None,
            (Arg::Counter(counter), _) => WordedArgument { counter: Some(*counter), ..plain },
            (Arg::Zone(zone), _) | (Arg::Things, Some(Selector { base: Base::Zone(_, zone), .. })) => {
                WordedArgument { zone: Some(*zone), ..plain }
            }
            (Arg::Keyword(place), _) => WordedArgument { keyword: Some(*place), ..plain },
            _ => plain,
        })
    };
    Wording {
        arguments: call.arguments.iter().zip(amounts).map(worded).collect(),
        on_me,
        on_cards: call.recipients.selector().is_some_and(|selector| selector.sort == Sort::Cards),
        new_cards: selection.is_new,
        from: selection.zone.filter(|_| selection.is_mine),
    }
}

/// For a command with no text: its name, then its arguments.
fn made_up(spec: &Spec) -> String {
    let mut template = english::title(spec.name());
    if spec.recipients() == ActsOn::Selection {
        template += " {selected}";
    }
    for param in spec.params() {
        template += &format!(" {{{}{}}}", if param.name() == "who" { "on " } else { "" }, param.name());
    }
    template
}

impl Filling<'_, '_> {
    fn statement(mut self, template: &str) -> (Option<Clause>, Option<Noun>) {
        let sets = self.spec.sets.filter(|sets| sets.is_selection());
        let named = template.split_once('<').and_then(|(before, rest)| Some((before, rest.split_once('>')?)));
        let Some((before, (cards, after))) = named.filter(|_| sets.is_some()) else {
            let selection = sets.map(|sets| Noun { is_new: sets == Sets::NewCards, ..Noun::many("them") });
            return (Some(self.clause(template)), selection);
        };
        let text = self.aside(|it| it.fill(cards).leftovers());
        let mut noun = Noun { text, is_long: true, ..mem::take(&mut self.cards) };
        if !matches!(template::parts(cards, self.spec.params())[..], [Part::Words(""), Part::Name(_), Part::Words("")])
        {
            noun.pool = None;
        }
        if sets == Some(Sets::NewCards) {
            (noun.is_new, noun.is_mine, noun.zone) = (true, true, None);
        }
        // "this card" and the like are as short as a pronoun, and need no introduction.
        let things = self.call.things.as_ref().filter(|it| it.filter.is_none() && !cards.contains(' '));
        if things.is_some_and(|things| matches!(things.base, Base::THIS | Base::CARD | Base::DRAWN)) {
            noun.is_long = false;
        } else {
            let clause = self.aside(|it| {
                it.fill(before).w.add(&noun.text);
                it.fill(after)
            });
            let clause = self.w.order(clause).text;
            noun.unsaid = Some(Box::new(Unsaid { clause, later: if noun.is_plural { "them" } else { "it" } }));
        }
        (None, Some(noun))
    }

    fn clause(&mut self, template: &str) -> Clause {
        let has_subject = match template::parts(template, self.spec.params())[..] {
            [Part::Words(""), Part::Does(subject, _), ..] => subject != "who" || !self.wording.is_on_me(),
            [Part::Words(""), ..] => true,
            _ => false,
        };
        let text = self.aside(|it| it.fill(template).leftovers());
        if has_subject { Clause::statement(text) } else { self.w.order(text) }
    }

    fn aside(&mut self, write: impl FnOnce(&mut Self) -> &mut Self) -> RulesText {
        let outer = mem::take(&mut self.w.out);
        write(self);
        mem::replace(&mut self.w.out, outer)
    }

    fn fill(&mut self, template: &str) -> &mut Self {
        for part in template::parts(template, self.spec.params()) {
            match part {
                Part::Words(" ") | Part::Optional(..) => {}
                _ => self.catch_up(),
            }
            self.part(part);
        }
        self.catch_up();
        self
    }

    fn catch_up(&mut self) {
        if !self.trailing.is_empty() {
            let spaced = self.w.take_back(" ");
            self.w.add(&mem::take(&mut self.trailing)).put_if(spaced, " ");
        }
    }

    /// Whatever a template leaves out, no amount and no recipient is lost.
    fn leftovers(&mut self) -> &mut Self {
        for (at, param) in self.spec.params().iter().enumerate() {
            let is_default = self.wording.number(at) == Some(param.default.unwrap_or(0).into());
            let matters = param.kind().is_selector() || self.amounts.get(at).is_some_and(Option::is_some);
            let is_me = param.name() == "who" && self.wording.is_on_me();
            if matters && !self.shown[at] && !is_default && !is_me && !self.goes_without_saying(param.name()) {
                self.w.put(" (");
                self.argument(param.name());
                self.w.put(")");
            }
        }
        self
    }

    fn part(&mut self, part: Part<'_>) {
        match part {
            Part::Words(words) => _ = self.w.put(words),
            Part::Name(name) | Part::Optional(_, name) if self.is_left_out(part, name) => _ = self.w.take_back(" "),
            Part::Name(name) => self.argument(name),
            Part::Optional(words, name) => {
                self.w.put(words).put(" ");
                self.argument(name);
            }
            Part::Whose(name) => match self.noun(name) {
                Some(owner) => _ = self.w.whose(&owner),
                None if self.w.scene.selection.is_mine => {
                    let me = self.w.scene.me.mention();
                    self.w.whose(&me);
                }
                None => _ = self.w.put(if self.cards.is_plural { "their owner's" } else { "its owner's" }),
            },
            Part::Does(name, verb) => match self.noun(name).filter(|who| !who.is_me || !self.w.out.is_empty()) {
                Some(subject) => _ = self.w.does(&subject, verb),
                None => _ = self.w.put(verb),
            },
            Part::Counted(amount, noun) => {
                let countable = noun.strip_prefix("a ").or(noun.strip_prefix("an "));
                let noun = self.aside(|it| it.fill(countable.unwrap_or(noun)));
                self.count(amount, &noun, countable.is_some());
            }
            Part::Some { amount, adjective, of } => self.some(amount, adjective, of),
            Part::Briefly => {
                let cards = self.noun(SELECTED).unwrap_or_default();
                let Some(zone) = cards.zone else {
                    self.w.add(&cards.text);
                    return;
                };
                let me = self.w.scene.me.clone();
                let place = self.w.aside(|w| w.whose(&me).put(" ").zone(zone));
                if cards.text.as_str() == format!("all cards in {place}") {
                    self.w.add(&place);
                } else {
                    self.w.add(&cards.text).take_back(&format!(" from {place}"));
                }
            }
        }
    }

    fn is_left_out(&self, part: Part<'_>, name: &str) -> bool {
        match (part, self.param(name)) {
            (Part::Optional(..), _) => self.goes_without_saying(name),
            (_, at) => at.is_some_and(|at| !self.wording.has(at) && (name != "who" || self.who.is_none())),
        }
    }

    fn goes_without_saying(&self, name: &str) -> bool {
        match self.who.as_ref().filter(|_| name == "who") {
            Some(who) if matches!(self.spec.recipients(), ActsOn::Me | ActsOn::Chooser) => who.is_me,
            Some(who) => who.is_implied,
            None => self.param(name).is_some_and(|at| !self.wording.has(at)),
        }
    }

    fn param(&self, name: &str) -> Option<usize> {
        self.spec.params().iter().position(|param| param.name() == name.trim_start_matches('-'))
    }

    fn show(&mut self, name: &str) -> Option<usize> {
        self.param(name).inspect(|&at| self.shown[at] = true)
    }

    fn noun(&mut self, name: &str) -> Option<Noun> {
        let (call, at) = (self.call, self.show(name));
        let noun = match at.and_then(|at| call.arguments.get(at)) {
            Some(Arg::Things) => self.w.noun(call.things.as_ref()?),
            None if name == SELECTED => self.w.scene.selection.mention(),
            None if name == "who" => return self.who.clone(),
            _ => return None,
        };
        self.cards = Noun { is_plural: self.cards.is_plural || noun.is_plural, ..noun.clone() };
        Some(noun)
    }

    fn amount(&mut self, name: &str) -> Option<(Expr, Ordering)> {
        let at = self.show(name)?;
        let (amount, shift) = self.amounts.get(at)?.clone()?;
        Some(match amount {
            amount if !name.starts_with('-') => (amount, shift),
            Expr::Number(number) => (Expr::Number(-number), shift.reverse()),
            Expr::Negate(inner) => (*inner, shift),
            amount => (Expr::Negate(Box::new(amount)), shift),
        })
    }

    fn count(&mut self, amount: &str, noun: &RulesText, is_countable: bool) {
        let Some((amount, shift)) = self.amount(amount) else {
            self.w.add(noun);
            return;
        };
        self.cards.is_plural |= amount.constant() != Some(Fraction::ONE);
        self.trailing = self.w.counted(&amount, shift, noun, is_countable);
    }

    /// "a random card from your hand", "the top 3 cards of your deck", "1 of them".
    fn some(&mut self, amount: &str, adjective: &str, of: &str) {
        let (Some(all), Some((count, shift))) = (self.noun(of), self.amount(amount)) else { return };
        let is_one = count.constant() == Some(Fraction::ONE);
        let mut pool = all.pool.clone().unwrap_or_default();
        if all.pool.is_none() {
            (pool.kind, pool.place) = (RulesText::plain("card"), Some(all.text));
        }
        self.cards.is_plural = !is_one;
        if self.w.out.as_str().ends_with("the ") {
            let bracketed = !matches!(count, Expr::Number(_) | Expr::X | Expr::Let(_));
            self.w.put(adjective).put(" ");
            if !is_one {
                self.w.put_if(bracketed, "(").amount(&count).put_if(bracketed, ")").put(" ");
            }
            self.w.add(&if is_one { pool.kind.clone() } else { english::plural(&pool.kind) });
            self.w.whereabouts(&pool, " of ", !is_one);
        } else {
            pool.qualify(adjective);
            let trailing = self.w.counted(&count, shift, &pool.kind, true);
            let is_one = per_member(&count).map_or(is_one, |(each, _)| each.constant() == Some(Fraction::ONE));
            self.w
                .whereabouts(&pool, if all.pool.is_some() { " from " } else { " from among " }, !is_one)
                .add(&trailing);
        }
    }

    fn argument(&mut self, name: &str) {
        if let Some(noun) = self.noun(name) {
            self.w.add(&noun.text);
            return;
        }
        match self.amount(name) {
            Some((Expr::Number(number), shift)) => self.w.mark(&number.to_string(), PieceKind::Amount(shift)),
            Some((amount, _)) => self.w.amount(&amount),
            None => match (self.param(name), self.w.scene.status) {
                (Some(at), _) => self.w.named(self.call, at, self.spec.params()[at].kind()),
                (None, Some(status)) if name == template::THIS_STATUS => self.w.counter(status),
                (None, _) => self.w.put(name),
            },
        };
    }
}
