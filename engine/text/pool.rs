//! A team or a zone with its filter: "other allies", "Attack cards in your hand whose cost = 0".

use super::noun::Noun;
use super::writer::Writer;
use crate::engine::base::{CardKind, Id, ZoneId};
use crate::engine::language::{Base, Expr, Found, Label, Relation, Selector, Sort, Team, Test};
use crate::engine::phrase::{Phrase, say};
use crate::engine::syntax::Operator;

/// More would be hard to read, so they become clauses.
const MOST_ADJECTIVES: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Pool {
    /// What one member is, with its adjectives: "Attack card".
    pub kind: Phrase,
    /// It does not end in a plain noun, so an apostrophe cannot follow.
    pub is_long: bool,
    /// "your hand".
    pub place: Option<Phrase>,
    pub zone: Option<ZoneId>,
    pub is_mine: bool,
    /// It may be the zones of several owners.
    pub is_spread: bool,
    /// It is a pile of a stacked zone, whose cards are all alike.
    pub is_alike: bool,
    /// The rest of the filter, as relative clauses.
    pub clauses: Option<Phrase>,
}

impl Pool {
    pub fn of(kind: Phrase) -> Self {
        Self {
            kind,
            is_long: false,
            place: None,
            zone: None,
            is_mine: false,
            is_spread: false,
            is_alike: false,
            clauses: None,
        }
    }
}

impl Selector {
    /// Whether it reads as all of some kind, so that "each" can stand before that.
    pub(super) fn is_a_pool(&self) -> bool {
        match self.base {
            Base::All(_) | Base::Zone(..) => true,
            Base::Found(found) => matches!(found, Found::AllPlayers | Found::Fallen),
            Base::Related(_, Relation::Link(_)) => self.sort == Sort::Cards && self.filter.is_some(),
            Base::Related(_, relation) => relation == Relation::Owned,
            Base::Known(_) | Base::Random(_) | Base::Chosen(..) | Base::Function(..) | Base::Game(..) => false,
        }
    }
}

impl Writer<'_> {
    pub fn pool(&mut self, selector: &Selector) -> Pool {
        let team = match &selector.base {
            Base::All(team) | Base::Random(team) | Base::Chosen(team, _) => Some(self.team(*team)),
            Base::Known(_)
            | Base::Found(_)
            | Base::Related(..)
            | Base::Function(..)
            | Base::Zone(..)
            | Base::Game(..) => None,
        };
        let mut conditions = selector.filter.as_deref().map(conjuncts).unwrap_or_default();
        let mut pool = match selector.base {
            Base::Found(found @ (Found::AllPlayers | Found::Fallen)) => self.found_kind(found, &mut conditions),
            _ => self.kind(team, selector.sort, &Base::IT, &mut conditions),
        };
        let mut clauses = Vec::new();
        if let Base::Zone(owners, zone) = &selector.base {
            self.place(&mut pool, owners, *zone);
            let named = selector.filter.as_deref().and_then(|filter| test_of(filter, &Base::IT));
            pool.is_alike = match named {
                Some((&Test::Named(Label { id: Some(id), tag: None }), true)) => {
                    self.content.is_stacked(*zone) && self.pack.can_make(CardKind::at(id as usize))
                }
                _ => false,
            };
        } else if let (Base::Related(holders, link @ Relation::Link(_)), true) = (&selector.base, selector.is_a_pool())
        {
            pool.place = Some(self.related(holders, *link).phrase);
        } else if let Base::Related(owners, Relation::Owned) = &selector.base {
            let owners = self.noun(owners);
            pool.is_mine = owners.is_me;
            clauses.push(say!(self, "owned-by", owner = owners.phrase));
        }
        if !conditions.is_empty() {
            self.with_it(pool.kind, |w| clauses.extend(conditions.iter().map(|it| w.relative(it))));
        }
        Pool { clauses: self.phrases.joined("both-clauses", clauses), ..pool }
    }

    /// A card of a shared zone is as good as SELF's, unless that is the table.
    fn place(&mut self, pool: &mut Pool, owners: &Selector, zone: ZoneId) {
        let owners = self.noun(owners);
        let is_mine = if self.content.is_shared_zone(zone) { !self.scene.is_table } else { owners.is_me };
        (pool.zone, pool.is_mine, pool.is_spread) = (Some(zone), is_mine, owners.is_plural);
        pool.place = Some(self.zone_of(owners, zone));
    }

    /// "enemy player", "fallen ally".
    #[inline(never)]
    fn found_kind(&mut self, found: Found, conditions: &mut Vec<&Expr>) -> Pool {
        let side = conditions.iter().enumerate().find_map(|(at, it)| match test_of(it, &Base::IT)? {
            (Test::Foe, true) => Some((at, Team::Foes)),
            (Test::Ally, true) => Some((at, Team::Allies)),
            _ => None,
        });
        let team = side.map(|(at, team)| (conditions.remove(at), self.team(team)).1);
        let name = (found == Found::AllPlayers).then(|| say!(self, "noun-player"));
        let pool = self.kind_of(name, team, Sort::Entities, &Base::IT, conditions);
        if name.is_some() { pool } else { Pool { kind: say!(self, "adjective-fallen", noun = pool.kind), ..pool } }
    }

    /// What one member is. It takes the conditions on `of` that it can say as adjectives, or as the noun itself.
    pub fn kind(&mut self, team: Option<Team>, sort: Sort, of: &Base, conditions: &mut Vec<&Expr>) -> Pool {
        self.kind_of(None, team, sort, of, conditions)
    }

    fn kind_of(
        &mut self,
        mut name: Option<Phrase>,
        team: Option<Team>,
        sort: Sort,
        of: &Base,
        conditions: &mut Vec<&Expr>,
    ) -> Pool {
        let (mut adjectives, mut qualities, mut is_other, mut is_long) = (Vec::new(), Vec::new(), false, false);
        conditions.retain(|&condition| {
            let Some((test, holds)) = test_of(condition, of) else { return true };
            let word = match test {
                Test::Among(it) if !holds && (it.is_just(&Base::ME) || it.is_just(&Base::THIS)) => {
                    is_other = true;
                    return false;
                }
                _ if adjectives.len() + qualities.len() == MOST_ADJECTIVES => return true,
                Test::Playable | Test::Upgradable if holds => {
                    qualities.push(if *test == Test::Playable { "adjective-playable" } else { "adjective-upgradable" });
                    return false;
                }
                Test::Named(label) => self.label(*label, sort),
                Test::Minion => say!(self, "noun-minion"),
                Test::Player => say!(self, "noun-player"),
                Test::Among(_) | Test::Foe | Test::Ally | Test::Dead | Test::In(_) | Test::Intends(_) => return true,
                Test::Playable | Test::Upgradable => return true,
            };
            match (holds, test) {
                (false, _) => adjectives.push(("non", word)),
                (true, Test::Named(Label { tag: Some(_), .. })) => adjectives.push(("tagged", word)),
                (true, _) if name.is_some() => return true,
                (true, _) => (name, is_long) = (Some(word), matches!(test, Test::Named(_))),
            }
            false
        });
        let noun = match (name, team) {
            (Some(noun), Some(Team::Foes)) => say!(self, "adjective-enemy", noun),
            (Some(noun), Some(Team::Allies)) => say!(self, "adjective-allied", noun),
            (Some(noun), Some(Team::Everyone) | None) => noun,
            (None, _) => say!(self, team.map_or(sort.member(), Team::member)),
        };
        let noun = adjectives.into_iter().rev().fold(noun, |noun, (id, tag)| say!(self, id, tag, noun));
        let noun = qualities.into_iter().rev().fold(noun, |noun, id| say!(self, id, noun));
        let noun = if is_other { say!(self, "adjective-other", noun) } else { noun };
        let noun = if matches!(team, Some(Team::Foes | Team::Allies)) { self.sided(noun) } else { noun };
        Pool { is_long: is_long || self.scene.by_another, ..Pool::of(noun) }
    }

    /// After a BY, foes and allies are those of who acts, and not the reader's.
    pub fn sided(&mut self, noun: Phrase) -> Phrase {
        if self.scene.by_another { say!(self, "its-own", noun) } else { noun }
    }

    /// Its kind with a determiner such as "all", then its place and its clauses.
    pub fn in_pool(&mut self, determiner: &'static str, pool: Pool, is_plural: bool) -> Phrase {
        let phrase = say!(self, determiner, noun = pool.kind);
        self.whereabouts(Noun { is_plural, ..Noun::one(phrase) }, pool, "in-place")
    }

    /// Adds a pool's place, by that message, and its relative clauses.
    pub fn whereabouts(&mut self, some: Noun, pool: Pool, placed: &'static str) -> Phrase {
        let phrase = pool.place.map_or(some.phrase, |place| say!(self, placed, noun = some.phrase, place));
        let Some(clause) = pool.clauses else { return phrase };
        say!(self, "narrowed", noun = self.subject(Noun { phrase, ..some }), clause)
    }
}

/// The test that a condition makes of just that selector, and whether it must pass.
pub(super) fn test_of<'e>(condition: &'e Expr, of: &Base) -> Option<(&'e Test, bool)> {
    let (condition, holds) = if let Expr::Not(inner) = condition { (&**inner, false) } else { (condition, true) };
    let Expr::Test(subject, test) = condition else { return None };
    subject.is_just(of).then_some((test, holds))
}

pub(super) fn conjuncts(condition: &Expr) -> Vec<&Expr> {
    match condition {
        Expr::Chain(first, rest) if rest[0].0 == Operator::And => {
            [&**first].into_iter().chain(rest.iter().map(|(_, operand)| operand)).collect()
        }
        _ => vec![condition],
    }
}
