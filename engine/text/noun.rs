//! Selectors as noun phrases.

use super::layout::Clause;
use super::pool::Pool;
use super::writer::{Scene, Writer};
use crate::engine::base::ZoneId;
use crate::engine::language::{Base, Found, Known, Selector, Sort, Team, Window};
use crate::engine::phrase::{Phrase, Phrases, say};

/// Some entities or cards.
#[derive(Clone, Copy)]
pub(super) struct Noun {
    pub phrase: Phrase,
    /// There may be several.
    pub is_plural: bool,
    /// It is SELF.
    pub is_me: bool,
    pub is_you: bool,
    /// "it" or "them".
    pub is_pronoun: bool,
    /// It stands for the latest noun of its kind, as "it" and "that ally" do.
    pub points_back: bool,
    /// It is the chosen foe, which a card need not mention.
    pub is_implied: bool,
    /// It is too long to stand before what it owns.
    pub is_long: bool,
    /// It is cards that SELF owns, and perhaps new ones or those of one zone.
    pub is_mine: bool,
    pub is_new: bool,
    /// It is cards in a shared zone, which SELF gets by moving them out of it.
    pub is_shared: bool,
    pub zone: Option<ZoneId>,
    /// What it is all of, for picking some.
    pub pool: Option<Pool>,
    /// Without its "the", to be counted.
    pub members: Option<Phrase>,
    /// Without its zone, where that goes without saying.
    pub brief: Option<Phrase>,
    /// Set until its first mention, if that must spell it out.
    pub unsaid: Option<Unsaid>,
}

/// A target or a selection that the text has yet to introduce.
#[derive(Clone, Copy)]
pub(super) struct Unsaid {
    /// The clause that does so, if the next one does not mention it.
    pub clause: Clause,
    /// What it is called from then on, and whether that is a pronoun.
    pub later: Option<(Phrase, bool)>,
}

impl Noun {
    pub fn one(phrase: Phrase) -> Self {
        let (is_plural, is_me, is_you, is_pronoun, is_implied, is_long, is_mine, is_new) = Default::default();
        let (is_shared, points_back, zone, pool, members, brief, unsaid) = Default::default();
        Self {
            phrase,
            is_plural,
            is_me,
            is_you,
            is_pronoun,
            points_back,
            is_implied,
            is_long,
            is_mine,
            is_new,
            is_shared,
            zone,
            pool,
            members,
            brief,
            unsaid,
        }
    }

    pub fn many(phrase: Phrase) -> Self {
        Self { is_plural: true, ..Self::one(phrase) }
    }

    pub fn you(phrases: &mut Phrases<'_>) -> Self {
        Self { is_me: true, is_you: true, ..Self::one(say!(phrases, "you")) }
    }

    /// "it" or "them", with the gender of what it stands for.
    pub fn pronoun(phrases: &mut Phrases<'_>, noun: Phrase, is_plural: bool) -> Self {
        let phrase = say!(phrases, if is_plural { "them" } else { "it" }, noun = phrases.innermost(noun));
        Self { is_plural, is_pronoun: true, points_back: true, ..Self::one(phrase) }
    }

    /// Has it spelled out once, and called `later` from then on, if that is given.
    pub fn introduced_by(self, clause: Clause, later: Option<Self>) -> Self {
        Self { unsaid: Some(Unsaid { clause, later: later.map(|it| (it.phrase, it.is_pronoun)) }), ..self }
    }

    /// Its words now. Only the first mention is long, which keeps the text linear.
    pub fn mention(&mut self) -> Self {
        let Some((later, is_pronoun)) = self.unsaid.take().and_then(|unsaid| unsaid.later) else { return *self };
        let Self { is_plural, is_mine, is_new, is_shared, is_me, .. } = *self;
        std::mem::replace(
            self,
            Self { is_plural, is_mine, is_new, is_shared, is_me, is_pronoun, points_back: true, ..Self::one(later) },
        )
    }
}

impl Team {
    pub(super) fn member(self) -> &'static str {
        match self {
            Self::Foes => "noun-foe",
            Self::Allies => "noun-ally",
            Self::Everyone => "noun-character",
        }
    }
}

impl Sort {
    pub(super) fn member(self) -> &'static str {
        if self == Self::Cards { "noun-card" } else { Team::Everyone.member() }
    }
}

impl Writer<'_> {
    pub fn the(&mut self, noun: &'static str) -> Noun {
        Noun::one(say!(self, "the", noun = say!(self, noun)))
    }

    pub fn that(&mut self, noun: &'static str) -> Noun {
        Noun::one(say!(self, "that", noun = say!(self, noun)))
    }

    pub fn this_card(&mut self) -> Noun {
        let phrase = self.scene.this.unwrap_or_else(|| say!(self, "this", noun = say!(self, "noun-card")));
        Noun { is_mine: true, ..Noun::one(phrase) }
    }

    /// To the table, everyone is a foe.
    pub fn team(&self, team: Team) -> Team {
        if self.scene.is_table && team == Team::Foes { Team::Everyone } else { team }
    }

    pub fn pronoun(&mut self, noun: Phrase, is_plural: bool) -> Noun {
        Noun::pronoun(&mut self.phrases, noun, is_plural)
    }

    /// Its phrase, for a verb or a relative clause to agree with.
    pub fn subject(&mut self, noun: Noun) -> Phrase {
        self.phrases.counting(noun.phrase, (!noun.is_plural && !noun.is_you).then_some(1))
    }

    pub fn noun(&mut self, selector: &Selector) -> Noun {
        let all = match (&selector.base, &selector.filter) {
            (Base::Chosen(Team::Foes, _), None) if self.implies_foe() => {
                return Noun { is_implied: true, ..self.the("noun-target") };
            }
            (Base::Chosen(team, key), _) if self.scene.chosen.replace(*key) == Some(*key) => {
                return self.that(self.team(*team).member());
            }
            (Base::All(_) | Base::Random(_) | Base::Chosen(..) | Base::Zone(..), _) => return self.of_pool(selector),
            (Base::Related(..), _) if selector.is_a_pool() => return self.of_pool(selector),
            (Base::Found(Found::AllPlayers | Found::Fallen), _) => return self.of_pool(selector),
            (Base::Known(known), _) => self.known(*known, selector.sort),
            (Base::Found(Found::Named(slot)), _) => self.let_members(*slot),
            (Base::Found(Found::Unpicked(_)), _) => self.unpicked(),
            (Base::Related(others, relation), _) => self.related(others, *relation),
            (Base::Function(function, operands), _) => self.function_of_selectors(*function, operands),
            (Base::Game(selector, arguments), _) => self.game_selector(*selector, arguments),
        };
        if selector.filter.is_some() { self.narrowed(all, selector) } else { all }
    }

    /// The chosen foe goes without saying, unless someone else would be understood. Once it has, it goes on so.
    fn implies_foe(&mut self) -> bool {
        let Scene { by_another, is_aimed, target, chosen, window, .. } = &self.scene;
        let has_rival = *is_aimed && !target.is_implied && !target.is_me || chosen.is_some();
        self.has_implied_foe |= !by_another && !has_rival && matches!(window, None | Some(Window::Activated));
        self.has_implied_foe && !by_another
    }

    /// CARD.
    pub fn event_card(&mut self) -> Noun {
        match self.scene.only_window() {
            _ if let Some(noun) = self.scene.card => Noun { is_long: true, ..self.the(noun) },
            Some(Window::AbilityUsed) => Noun { is_long: true, ..self.the("noun-abilitys-card") },
            Some(window) if !window.is_about_a_card() && !matches!(window, Window::Event(_)) => {
                self.the("noun-causing-card")
            }
            Some(_) | None => self.that("noun-card"),
        }
    }

    /// Once another noun has come between, "it" and "that ally" would be taken for that.
    pub fn set_apart(&mut self, noun: Noun, sort: Sort) -> Noun {
        let adjective = if noun.is_new { "adjective-created" } else { "adjective-selected" };
        let kind = if sort == Sort::Cards { say!(self, "noun-card") } else { self.phrases.innermost(noun.phrase) };
        let kind = say!(self, adjective, noun = kind);
        let phrase = say!(self, "the", noun = if noun.is_plural { say!(self, "plural", noun = kind) } else { kind });
        Noun { phrase, is_pronoun: false, points_back: false, ..noun }
    }

    fn of_pool(&mut self, selector: &Selector) -> Noun {
        let pool = self.pool(selector);
        let (is_long, is_mine) = (pool.clauses.is_some(), pool.is_mine);
        if let Base::Random(_) | Base::Chosen(..) = selector.base {
            let is_random = matches!(selector.base, Base::Random(_));
            let noun = if is_random { say!(self, "adjective-random", noun = pool.kind) } else { pool.kind };
            return Noun { is_long, is_mine, ..Noun::one(self.in_pool("a", Pool { kind: noun, ..pool }, false)) };
        }
        let noun = match selector.base == Base::All(Team::Everyone) && selector.filter.is_none() {
            true => Noun::one(say!(self, "everyone")),
            false => Noun::many(self.in_pool("all", pool, true)),
        };
        let is_long = is_long || pool.place.is_some() || pool.is_long;
        let brief = pool.place.filter(|_| is_mine && selector.filter.is_none());
        let is_shared = is_mine && pool.zone.is_some_and(|zone| self.content.is_shared_zone(zone));
        Noun { is_long, is_mine, is_shared, zone: pool.zone, pool: Some(pool), brief, ..noun }
    }

    /// One that names something already, such as TARGET.
    fn known(&mut self, known: Known, sort: Sort) -> Noun {
        match known {
            Known::Me => self.scene.me,
            Known::Target => self.scene.target.mention(),
            Known::Selection => self.scene.selection.mention(),
            Known::Original => self.the("noun-first-target"),
            Known::Source => self.scene.source,
            Known::Leader => {
                let leader = say!(self, "noun-leader");
                Noun::one(self.whose(self.scene.me, leader))
            }
            Known::Summoned => Noun { is_long: true, ..Noun::many(say!(self, "those-summoned")) },
            Known::This => self.this_card(),
            Known::Card => self.event_card(),
            Known::Drawn => {
                let members =
                    say!(self, "plural", noun = say!(self, "adjective-drawn", noun = say!(self, "noun-card")));
                Noun { is_mine: true, is_long: false, ..self.the_members(members) }
            }
            Known::It => self.scene.it,
            Known::Outer if self.scene.outer_is_me => self.scene.me,
            Known::Outer => {
                let noun = say!(self, "in-question", noun = say!(self, sort.member()));
                Noun { is_long: true, ..Noun::one(say!(self, "the", noun)) }
            }
            Known::Active => {
                Noun::one(say!(self, "the", noun = say!(self, "adjective-active", noun = say!(self, "noun-character"))))
            }
            Known::Table => self.the("noun-table"),
        }
    }

    pub fn the_members(&mut self, members: Phrase) -> Noun {
        Noun { is_long: true, members: Some(members), ..Noun::many(say!(self, "the", noun = members)) }
    }

    /// With IT standing for one such member.
    pub fn with_it<T>(&mut self, member: Phrase, word: impl FnOnce(&mut Self) -> T) -> T {
        let outer = Box::new((self.scene.it, self.scene.outer_is_me));
        (self.scene.outer_is_me, self.scene.it) = (self.scene.it.is_me, self.pronoun(member, false));
        let worded = word(self);
        (self.scene.it, self.scene.outer_is_me) = *outer;
        worded
    }

    /// Those of `all` that pass a selector's filter.
    fn narrowed(&mut self, all: Noun, selector: &Selector) -> Noun {
        let pool = self.pool(selector);
        let noun = if all.is_plural {
            let members = say!(self, "among", noun = self.in_pool("plural", pool, true), others = all.phrase);
            self.the_members(members)
        } else {
            Noun::one(say!(self, "if-it-is", noun = all.phrase, kind = self.in_pool("a", pool, false)))
        };
        Noun { is_long: true, is_mine: all.is_mine, is_shared: all.is_shared, ..noun }
    }

    /// "each foe", "each of them": what follows "for".
    pub fn each(&mut self, selector: &Selector) -> Phrase {
        let all = self.noun(selector);
        self.each_of(all, selector.sort)
    }

    pub fn each_of(&mut self, all: Noun, sort: Sort) -> Phrase {
        match all.pool {
            Some(pool) => self.in_pool("each", pool, false),
            None if all.is_plural => say!(self, "each-of", others = all.phrase, noun = say!(self, sort.member())),
            None => all.phrase,
        }
    }

    /// "foes", "cards in your hand": what follows "the number of".
    pub fn several(&mut self, selector: &Selector) -> Phrase {
        let noun = self.noun(selector);
        noun.pool.map(|pool| self.in_pool("plural", pool, true)).or(noun.members).unwrap_or_else(|| {
            let members = say!(self, "plural", noun = say!(self, selector.sort.member()));
            say!(self, "among", noun = members, others = noun.phrase)
        })
    }

    /// "your hand", "the hand of a foe with Poison".
    pub fn whose(&mut self, owner: Noun, noun: Phrase) -> Phrase {
        say!(self, if owner.is_long { "the-of" } else { "whose" }, owner = self.subject(owner), noun)
    }

    /// "your hand", "all foes' decks", "the market".
    pub fn zone_of(&mut self, owner: Noun, zone: ZoneId) -> Phrase {
        let noun = self.zone(zone);
        if self.content.is_shared_zone(zone) {
            return say!(self, "the", noun);
        }
        let noun = if owner.is_plural { say!(self, "plural", noun) } else { noun };
        self.whose(owner, noun)
    }

    /// "your Block", "the total Poison of all foes".
    pub fn property(&mut self, owner: Noun, noun: Phrase) -> Phrase {
        if owner.is_plural { say!(self, "total", owner = owner.phrase, noun) } else { self.whose(owner, noun) }
    }
}
