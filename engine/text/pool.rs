//! A team or a zone with its filter: "other allies", "Attack cards in your hand whose cost = 0".

use std::mem;

use super::noun::Noun;
use super::writer::Writer;
use super::{RulesText, english};
use crate::engine::base::{CardKind, EntityKind, Id, ZoneId};
use crate::engine::language::{Base, Expr, Label, Selector, Sort, Team, Test};
use crate::engine::syntax::Operator;

#[derive(Clone, Default)]
pub(super) struct Pool {
    /// What one member is, with its adjectives: "Attack card".
    pub kind: RulesText,
    /// "your hand".
    pub place: Option<RulesText>,
    pub zone: Option<ZoneId>,
    pub is_mine: bool,
    /// The rest of the filter, as conditions on "it". Each says whether it is one simple clause.
    pub clauses: Vec<(RulesText, bool)>,
}

impl Pool {
    pub fn qualify(&mut self, adjective: &str) {
        if !adjective.is_empty() {
            let kind = mem::take(&mut self.kind);
            self.kind.put(adjective).put(" ").add(&kind);
        }
    }
}

impl Writer<'_> {
    pub fn pool(&mut self, selector: &Selector) -> Box<Pool> {
        let mut pool = Box::<Pool>::default();
        let mut head = RulesText::plain(match &selector.base {
            Base::All(team) | Base::Random(team) | Base::Chosen(team, _) => team.member(),
            Base::Known(_) | Base::Function(..) if selector.sort == Sort::Entities => Team::Everyone.member(),
            Base::Known(_) | Base::Function(..) | Base::Zone(..) => "card",
        });
        if let Base::Zone(owners, zone) = &selector.base {
            self.place(&mut pool, owners, *zone);
        }
        let outer = Box::new(mem::replace(&mut self.scene.it, Noun::one("it")));
        for condition in selector.filter.iter().flat_map(|filter| conjuncts(filter)) {
            if !self.adjective(condition, &Base::IT, selector.sort, &mut pool.kind, &mut head) {
                let is_simple = !matches!(condition, Expr::Chain(_, rest) if rest[0].0.is_logical());
                pool.clauses.push((self.aside(|w| w.conjunct(condition)), is_simple));
            }
        }
        self.scene.it = *outer;
        pool.kind.add(&head);
        pool
    }

    fn place(&mut self, pool: &mut Pool, owners: &Selector, zone: ZoneId) {
        let (owners, name) = (self.noun(owners), self.aside(|w| w.zone(zone)));
        let name = if owners.is_plural && !owners.is_you() { english::plural(&name) } else { name };
        (pool.zone, pool.is_mine) = (Some(zone), owners.is_me);
        pool.place = Some(self.aside(|w| match owners.is_long {
            true => w.put("the ").add(&name).put(" of ").add(&owners.text),
            false => w.whose(&owners).put(" ").add(&name),
        }));
    }

    /// Words a simple test of one selector as an adjective, or as the noun itself, if it can.
    pub fn adjective(
        &mut self,
        condition: &Expr,
        of: &Base,
        sort: Sort,
        adjectives: &mut RulesText,
        head: &mut RulesText,
    ) -> bool {
        let (condition, denied) = if let Expr::Not(inner) = condition { (&**inner, true) } else { (condition, false) };
        let Expr::Test(subject, test) = condition else { return false };
        if subject.base != *of || subject.filter.is_some() {
            return false;
        }
        let side = match head.as_str() {
            "foe" => Some("enemy "),
            "ally" => Some("allied "),
            "card" | "character" => Some(""),
            _ => None,
        };
        let word = match &**test {
            Test::Among(Selector { base: Base::ME | Base::THIS, .. }) if denied => {
                let others = mem::replace(adjectives, RulesText::plain("other "));
                adjectives.add(&others);
                return true;
            }
            Test::Named(label) => self.aside(|w| w.label(*label, sort)),
            Test::Minion => RulesText::plain("minion"),
            Test::Player => RulesText::plain("player"),
            Test::Among(_) | Test::Foe | Test::Ally | Test::Dead | Test::In(_) | Test::Intends(_) => return false,
        };
        match side.filter(|_| !denied && !matches!(**test, Test::Named(Label { tag: Some(_), .. }))) {
            Some(side) => *head = self.aside(|w| w.put(side).add(&word)),
            None => _ = adjectives.put(if denied { "non-" } else { "" }).add(&word).put(" "),
        }
        true
    }

    /// A tag's name, or else a card's or an entity's.
    pub fn label(&mut self, label: Label, sort: Sort) -> &mut Self {
        match (label.tag, label.id.unwrap_or_default() as usize, sort) {
            (Some(tag), ..) => self.put(self.pack.tags[tag].name()),
            (None, id, Sort::Cards) => self.card(CardKind::at(id)),
            (None, id, Sort::Entities) => self.entity(EntityKind::at(id)),
        }
    }

    pub fn members(&mut self, pool: &Pool) -> &mut Self {
        self.add(&english::plural(&pool.kind)).whereabouts(pool, " in ", true)
    }

    /// What follows the noun: its place, and its relative clauses.
    pub fn whereabouts(&mut self, pool: &Pool, preposition: &str, is_plural: bool) -> &mut Self {
        if let Some(place) = &pool.place {
            self.put(preposition).add(place);
        }
        let forms = [
            ("its ", " whose ", " whose "),
            ("it is ", " that is ", " that are "),
            ("it has no ", " with no ", " with no "),
            ("it has ", " with ", " with "),
            ("", " where ", " where, for each, "),
        ];
        for (index, (clause, is_simple)) in pool.clauses.iter().enumerate() {
            let fits = |start: &str| start.is_empty() || *is_simple && clause.as_str().starts_with(start);
            if let Some((start, one, many)) = forms.into_iter().find(|(start, ..)| fits(start)) {
                self.put_if(index > 0, " and").put(if is_plural { many } else { one });
                self.out.add_part(clause, start.len()..clause.as_str().len());
            }
        }
        self
    }
}

pub(super) fn conjuncts(condition: &Expr) -> Vec<&Expr> {
    match condition {
        Expr::Chain(first, rest) if rest[0].0 == Operator::And => {
            [&**first].into_iter().chain(rest.iter().map(|(_, operand)| operand)).collect()
        }
        _ => vec![condition],
    }
}
