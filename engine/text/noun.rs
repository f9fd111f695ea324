//! Selectors as noun phrases.

use super::writer::Writer;
use super::{RulesText, english};
use crate::engine::base::ZoneId;
use crate::engine::language::{Base, Expr, Known, Operands, Selector, SelectorFunction, Sort, Team};

use super::pool::Pool;

/// Some entities or cards, in words.
#[derive(Clone, Default)]
pub(super) struct Noun {
    pub text: RulesText,
    pub is_plural: bool,
    /// It is SELF.
    pub is_me: bool,
    /// It is the chosen foe, which a card need not mention.
    pub is_implied: bool,
    /// It has a relative clause, so no "'s" can follow it.
    pub is_long: bool,
    /// It is cards that SELF owns, and perhaps new ones or those of one zone.
    pub is_mine: bool,
    pub is_new: bool,
    pub zone: Option<ZoneId>,
    /// What it is all of, for picking some.
    pub pool: Option<Box<Pool>>,
    /// Set until its first mention, if that must spell it out.
    pub unsaid: Option<Box<Unsaid>>,
}

/// A target or a selection that the text has yet to introduce.
#[derive(Clone)]
pub(super) struct Unsaid {
    /// The clause that does so, if the next one does not mention it.
    pub clause: RulesText,
    /// What it is called from then on.
    pub later: &'static str,
}

impl Noun {
    pub fn one(text: &str) -> Self {
        Self { text: RulesText::plain(text), ..Self::default() }
    }

    pub fn many(text: &str) -> Self {
        Self { is_plural: true, ..Self::one(text) }
    }

    pub fn you() -> Self {
        Self { is_me: true, ..Self::many("you") }
    }

    pub fn own_card(text: &str) -> Self {
        Self { is_mine: true, ..Self::one(text) }
    }

    pub fn is_you(&self) -> bool {
        self.text.as_str() == "you"
    }

    /// Its words now. Only the first mention is long, which keeps the text linear.
    pub fn mention(&mut self) -> Self {
        let Some(unsaid) = self.unsaid.take() else { return self.clone() };
        let Self { is_plural, is_mine, is_new, is_me, .. } = *self;
        std::mem::replace(self, Self { is_plural, is_mine, is_new, is_me, ..Self::one(unsaid.later) })
    }
}

impl Team {
    pub(super) fn member(self) -> &'static str {
        match self {
            Self::Foes => "foe",
            Self::Allies => "ally",
            Self::Everyone => "character",
        }
    }

    pub(super) fn that_member(self) -> &'static str {
        match self {
            Self::Foes => "that foe",
            Self::Allies => "that ally",
            Self::Everyone => "that character",
        }
    }
}

impl Writer<'_> {
    pub fn noun(&mut self, selector: &Selector) -> Noun {
        match (&selector.base, &selector.filter) {
            (Base::Chosen(Team::Foes, _), None) => Noun { is_implied: true, ..Noun::one("the target") },
            (Base::Chosen(team, key), _) if self.scene.chosen.replace(*key) == Some(*key) => {
                Noun::one(team.that_member())
            }
            (Base::All(_) | Base::Random(_) | Base::Chosen(..) | Base::Zone(..), _) => {
                let pool = self.pool(selector);
                self.noun_of_pool(selector, pool)
            }
            (Base::Known(known), None) => self.known(*known),
            (Base::Known(known), Some(_)) => {
                let all = self.known(*known);
                self.narrowed(all, selector)
            }
            (Base::Function(function, operands), filter) => {
                let all = self.function_of_selectors(*function, operands);
                if filter.is_some() { self.narrowed(all, selector) } else { all }
            }
        }
    }

    fn noun_of_pool(&mut self, selector: &Selector, mut pool: Box<Pool>) -> Noun {
        let noun = Noun { is_long: !pool.clauses.is_empty(), is_mine: pool.is_mine, ..Noun::default() };
        if let Base::Random(_) | Base::Chosen(..) = selector.base {
            pool.qualify(if let Base::Random(_) = selector.base { "random" } else { "" });
            return Noun { text: self.aside(|w| w.one(&pool.kind).whereabouts(&pool, " in ", false)), ..noun };
        }
        let (text, is_plural) = match selector.base == Base::All(Team::Everyone) && selector.filter.is_none() {
            true => (RulesText::plain("everyone"), false),
            false => (self.aside(|w| w.put("all ").members(&pool)), true),
        };
        Noun {
            text,
            is_plural,
            is_long: noun.is_long || pool.place.is_some(),
            zone: pool.zone,
            pool: Some(pool),
            ..noun
        }
    }

    /// One that names something already, such as TARGET.
    fn known(&mut self, known: Known) -> Noun {
        match known {
            Known::Me => self.scene.me.mention(),
            Known::Target => self.scene.target.mention(),
            Known::Selection => self.scene.selection.mention(),
            Known::Original => Noun::one("the first target"),
            Known::Source => self.scene.source.clone(),
            Known::Leader => {
                let me = self.scene.me.mention();
                Noun { text: self.aside(|w| w.whose(&me).put(" leader")), ..Noun::default() }
            }
            Known::Summoned => Noun::many("those summoned"),
            Known::This => Noun::own_card("this card"),
            Known::Card => Noun::one("that card"),
            Known::Drawn => Noun { is_mine: true, ..Noun::many("the drawn cards") },
            Known::It => self.scene.it.clone(),
        }
    }

    fn function_of_selectors(&mut self, function: SelectorFunction, operands: &Operands) -> Noun {
        match function {
            SelectorFunction::Highest => self.with_the("highest", &operands.selectors[0], &operands.values[0]),
            SelectorFunction::Lowest => self.with_the("lowest", &operands.selectors[0], &operands.values[0]),
        }
    }

    /// "the foes with the highest Health". It is plural, because all that tie are meant.
    fn with_the(&mut self, superlative: &str, members: &Selector, value: &Expr) -> Noun {
        let all = self.noun(members);
        let text = self.aside(|w| match &all.pool {
            Some(pool) if pool.clauses.is_empty() => {
                w.put("the ").members(pool).put(" with the ").put(superlative).put(" ").measure(value)
            }
            _ => {
                w.put(if members.sort == Sort::Cards { "the cards" } else { "the characters" });
                w.put(" with the ").put(superlative).put(" ").measure(value).put(" among ").add(&all.text)
            }
        });
        Noun { text, is_long: true, is_plural: true, is_mine: all.is_mine, ..Noun::default() }
    }

    /// What members are compared by: "Health", "cost", "value of (its Health + its Block)".
    fn measure(&mut self, value: &Expr) -> &mut Self {
        let is_member = |selector: &Selector| selector.base == Base::IT && selector.filter.is_none();
        match value {
            Expr::Counter(of, counter) if is_member(of) => self.counter(*counter),
            Expr::Cost(of) if is_member(of) => self.put("cost"),
            _ => {
                let outer = Box::new(std::mem::replace(&mut self.scene.it, Noun::one("it")));
                self.put("value of (").amount(value).put(")");
                self.scene.it = *outer;
                self
            }
        }
    }

    /// Those of `all` that pass a selector's filter.
    fn narrowed(&mut self, all: Noun, selector: &Selector) -> Noun {
        let pool = self.pool(selector);
        let text = self.aside(|w| match all.is_plural && !all.is_you() {
            true => w.put("the ").members(&pool).put(" among ").add(&all.text),
            false => w.add(&all.text).put(" (if ").one(&pool.kind).whereabouts(&pool, "", false).put(")"),
        });
        Noun { text, is_long: true, is_plural: all.is_plural, is_mine: all.is_mine, ..Noun::default() }
    }

    /// "foe", "card in your hand": what follows "for each".
    pub fn each(&mut self, selector: &Selector) -> &mut Self {
        let noun = self.noun(selector);
        match &noun.pool {
            Some(pool) => self.put("each ").add(&pool.kind).whereabouts(pool, " in ", false),
            None => self.put_if(noun.is_plural && !noun.is_you(), "each of ").add(&noun.text),
        }
    }

    /// "foes", "cards in your hand": what follows "the number of".
    pub fn several(&mut self, selector: &Selector) -> &mut Self {
        let noun = self.noun(selector);
        match (&noun.pool, noun.text.as_str().strip_prefix("the ")) {
            (Some(pool), _) => self.members(pool),
            (None, Some(rest)) if noun.is_plural => {
                self.out.add_part(&noun.text, "the ".len().."the ".len() + rest.len());
                self
            }
            _ if selector.sort == Sort::Cards => self.put("cards among ").add(&noun.text),
            _ => self.put("characters among ").add(&noun.text),
        }
    }

    /// "your", "the target's".
    pub fn whose(&mut self, noun: &Noun) -> &mut Self {
        match noun.text.as_str() {
            "you" => self.put("your"),
            "it" => self.put("its"),
            "them" => self.put("their"),
            _ if noun.is_long => self.put("(").add(&noun.text).put(")'s"),
            text => self.add(&noun.text).put(if noun.is_plural && text.ends_with('s') { "'" } else { "'s" }),
        }
    }

    /// "your Block", "the total Poison of all foes".
    pub fn property(&mut self, owner: &Noun, property: &RulesText) -> &mut Self {
        let is_sum = owner.is_plural && !owner.is_you();
        if is_sum || owner.is_long {
            self.put("the ").put_if(is_sum, "total ").add(property).put(" of ").add(&owner.text)
        } else {
            self.whose(owner).put(" ").add(property)
        }
    }

    /// A subject, and a verb that agrees with it.
    pub fn does(&mut self, subject: &Noun, verb: &str) -> &mut Self {
        self.does_clause(subject, RulesText::plain(verb))
    }

    pub fn does_clause(&mut self, subject: &Noun, mut clause: RulesText) -> &mut Self {
        if !subject.is_plural {
            english::third_person(&mut clause);
        }
        if subject.text.as_str() == "them" { self.put("they") } else { self.add(&subject.text) }.put(" ").add(&clause)
    }
}
