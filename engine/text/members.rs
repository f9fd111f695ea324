//! Selectors that are made of others: "the first 2 cards of your hand", "its owner", "the foes with the lowest Health".

use std::borrow::Cow;

use super::name::is_plural;
use super::noun::Noun;
use super::quantity::Amount;
use super::writer::Writer;
use crate::engine::base::{Fraction, ZoneId};
use crate::engine::language::template::Bound;
use crate::engine::language::{Base, Expr, Operands, Relation, Selector, SelectorFunction, Sort};
use crate::engine::phrase::{Phrase, say};

const ONE: &Expr = &Expr::Number(Fraction::ONE);

impl Writer<'_> {
    pub fn unpicked(&mut self) -> Noun {
        let members = say!(self, "plural", noun = say!(self, "adjective-remaining", noun = say!(self, "noun-card")));
        let noun = Noun { is_long: false, ..self.the_members(members) };
        self.picked_from.map_or(noun, |all| Noun { is_new: all.is_new, ..noun.owned_like(all) })
    }

    #[inline(never)]
    pub fn related(&mut self, others: &Selector, relation: Relation) -> Noun {
        let others = self.noun(others);
        let in_number = |w: &mut Self, noun| {
            let noun = say!(w, noun);
            if others.is_plural { say!(w, "plural", noun) } else { noun }
        };
        let (phrase, is_plural) = match relation {
            Relation::Owner | Relation::Leader => {
                let noun = in_number(self, if relation == Relation::Owner { "noun-owner" } else { "noun-leader" });
                (self.whose(others, noun), others.is_plural)
            }
            Relation::NextPlayer | Relation::PreviousPlayer => {
                let (is_next, noun) = (relation == Relation::NextPlayer, in_number(self, "noun-player"));
                if others.is_you {
                    let noun = say!(self, if is_next { "adjective-following" } else { "adjective-previous" }, noun);
                    return Noun::one(say!(self, "the", noun));
                }
                let noun =
                    say!(self, if is_next { "in-turn-after" } else { "in-turn-before" }, noun, who = others.phrase);
                (say!(self, "the", noun), others.is_plural)
            }
            Relation::Card => {
                let noun = say!(self, "that-summoned", noun = in_number(self, "noun-card"), who = others.phrase);
                (say!(self, "the", noun), others.is_plural)
            }
            Relation::Owned => {
                let cards = say!(self, "plural", noun = say!(self, "noun-card"));
                (self.whose(others, cards), true)
            }

            Relation::Link(link) => {
                let noun = self.any_name(link);
                (self.whose(others, noun), others.is_plural || is_plural(self.content.about(link)))
            }
        };
        let is_short = others.is_me && !is_plural && matches!(relation, Relation::Link(_) | Relation::Leader);
        Noun { is_plural, is_long: !is_short, ..Noun::one(phrase) }
    }

    #[inline(never)]
    pub fn function_of_selectors(&mut self, function: SelectorFunction, operands: &Operands) -> Noun {
        let (of, value) = (&operands.selectors[0], operands.value.as_ref());
        match function {
            SelectorFunction::Highest => self.with_the("with-highest", of, value.unwrap_or(ONE)),
            SelectorFunction::Lowest => self.with_the("with-lowest", of, value.unwrap_or(ONE)),
            SelectorFunction::Sorted | SelectorFunction::Distinct => self.by_measure(function, of, value),
            SelectorFunction::First | SelectorFunction::Last => {
                self.at_one_end(function == SelectorFunction::First, of, value.unwrap_or(ONE))
            }
            SelectorFunction::Random => self.at_random(of, value.unwrap_or(ONE)),
            SelectorFunction::All => self.all_of(&operands.selectors),
            SelectorFunction::Adjacent => {
                let (middle, noun) = (self.noun(of), say!(self, "plural", noun = say!(self, "noun-neighbour")));
                let noun = Noun { is_long: true, ..Noun::many(self.whose(middle, noun)) };
                if of.sort == Sort::Cards { noun.owned_like(middle) } else { noun }
            }
        }
    }

    /// "the foes with the highest Health". It is plural, because all that tie are meant.
    #[inline(never)]
    fn with_the(&mut self, superlative: &'static str, of: &Selector, value: &Expr) -> Noun {
        let (all, member) = (self.noun(of), say!(self, of.sort.member()));
        let measure = self.measure(value, member);
        let members = match all.pool.filter(|pool| pool.clauses.is_none()) {
            Some(pool) => say!(self, superlative, noun = self.in_pool("plural", pool, true), measure),
            None => {
                let noun = say!(self, superlative, noun = say!(self, "plural", noun = member), measure);
                say!(self, "among", noun, others = all.phrase)
            }
        };
        self.the_members(members).owned_like(all)
    }

    /// What members are compared by: "Health", "cost", "value of (its Health + its Block)".
    pub fn measure(&mut self, value: &Expr, member: Phrase) -> Phrase {
        self.property_of_it(value)
            .unwrap_or_else(|| say!(self, "value-of", amount = self.with_it(member, |w| w.amount(value))))
    }

    /// SORTED and DISTINCT. Without a value, members go by their names.
    #[inline(never)]
    fn by_measure(&mut self, function: SelectorFunction, of: &Selector, value: Option<&Expr>) -> Noun {
        let (all, member) = (self.noun(of), say!(self, of.sort.member()));
        let measure = if let Some(value) = value { self.measure(value, member) } else { say!(self, "noun-name") };
        let is_distinct = function == SelectorFunction::Distinct;
        let note = say!(self, if is_distinct { "first-of-each" } else { "sorted-by" }, measure);
        let phrase = say!(self, "noun-with-note", noun = all.phrase, note);
        // Their number is that of the values.
        let members = is_distinct.then(|| say!(self, "different-values", measure, others = all.phrase));
        Noun { is_plural: all.is_plural, is_long: true, members, ..Noun::one(phrase) }.owned_like(all)
    }

    #[inline(never)]
    fn at_one_end(&mut self, is_first: bool, of: &Selector, count: &Expr) -> Noun {
        let (count, end) = (Amount::written(Cow::Borrowed(count)), usize::from(!is_first));
        let sorted = match (&of.base, &of.filter) {
            (Base::Function(SelectorFunction::Sorted, it), None) => it.value.as_ref().zip(it.selectors.first()),
            _ => None,
        };
        let (all, member) = (self.noun(sorted.map_or(of, |(_, of)| of)), say!(self, of.sort.member()));
        let phrase = match (sorted, all.pool) {
            (Some((value, _)), pool) => {
                let pool = pool.filter(|pool| pool.clauses.is_none());
                let (noun, measure) =
                    (self.so_many(&count, pool.map_or(member, |it| it.kind)), self.measure(value, member));
                let noun = say!(self, ["ranked-lowest", "ranked-highest"][end], noun, measure);
                match pool {
                    Some(pool) => {
                        let some = Noun::one(say!(self, "the", noun));
                        self.whereabouts(some, pool, "in-place")
                    }
                    None => say!(self, "the", noun = say!(self, "among", noun, others = all.phrase)),
                }
            }
            (None, Some(pool)) if pool.place.is_some() => {
                let ends = match pool.zone {
                    Some(ZoneId::DECK) => ["top", "bottom"],
                    Some(ZoneId::DISCARD | ZoneId::EXILE) => ["oldest", "newest"],
                    _ => ["first", "last"],
                };
                let some = self.some(&count, all, of.sort, ends[end], Bound::The);
                self.whole(some)
            }
            (None, Some(pool)) => {
                let noun = say!(self, ["ordinal-first", "ordinal-last"][end], noun = self.so_many(&count, pool.kind));
                let some = Noun { is_plural: !count.is_one(), ..Noun::one(say!(self, "the", noun)) };
                self.whereabouts(some, pool, "in-place")
            }
            (None, None) => {
                let noun = say!(self, ["ordinal-first", "ordinal-last"][end], noun = self.so_many(&count, member));
                say!(self, "the", noun = say!(self, "among", noun, others = all.phrase))
            }
        };
        Noun { is_plural: !count.is_one(), is_long: true, ..Noun::one(phrase) }.owned_like(all)
    }

    #[inline(never)]
    fn at_random(&mut self, of: &Selector, count: &Expr) -> Noun {
        let (count, all) = (Amount::written(Cow::Borrowed(count)), self.noun(of));
        let some = self.some(&count, all, of.sort, "random", Bound::None);
        let phrase = self.whole(some);
        // Its amount would swallow the words after it.
        let phrase = if some.around.is_some() { say!(self, "noun-in-brackets", noun = phrase) } else { phrase };
        let noun = Noun { brief: some.noun.brief, zone: all.zone, ..Noun::one(phrase) };
        Noun { is_plural: !count.is_one(), is_long: true, ..noun }.owned_like(all)
    }

    #[inline(never)]
    fn all_of(&mut self, selectors: &[Selector]) -> Noun {
        let (mut is_mine, mut is_shared) = (true, false);
        let all = selectors.iter().map(|selector| {
            let noun = self.noun(selector);
            (is_mine, is_shared) = (is_mine && noun.is_mine, is_shared || noun.is_shared);
            noun.phrase
        });
        let mut all: Vec<_> = all.collect();
        let (next, first) = (all.pop(), self.phrases.joined("list", all));
        Noun { is_long: true, is_mine, is_shared, ..Noun::many(say!(self, "all-these", first, next)) }
    }
}

impl Noun {
    /// For some of those cards.
    fn owned_like(self, all: Self) -> Self {
        Self { is_mine: all.is_mine, is_shared: all.is_shared, ..self }
    }
}
