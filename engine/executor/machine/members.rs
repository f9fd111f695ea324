//! The selectors and values that look at several members together: functions, relations, places and totals.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::selector::Members;
use super::{Eval, Scene};
use crate::engine::base::{Fraction, ZoneId};
use crate::engine::executor::rules::{Opening, Payment, Playing, Way};
use crate::engine::language::{
    Aggregate, Base, Expr, Found, Operands, PerMember, Relation, Selector, SelectorFunction, Sort,
};
use crate::engine::state::{CardId, EntityId, Thing};

impl Eval<'_> {
    /// The members of a base that [`Eval::each`] does not go through one at a time.
    #[inline(never)]
    pub(super) fn find(&mut self, scene: &Scene, base: &Base) -> Members {
        let found = match base {
            Base::Found(found) => self.look_up(scene, *found),
            Base::Related(from, relation) => self.related(scene, from, *relation),
            Base::Function(function, operands) => self.apply(scene, *function, operands),
            Base::Game(selector, arguments) => self.game_selector(scene, *selector, arguments),
            Base::Known(_) | Base::All(_) | Base::Random(_) | Base::Chosen(..) | Base::Zone(..) => Members::new(),
        };
        if self.is_within_limits() { found } else { Members::new() }
    }

    /// Counts the work of going through the entities, and says whether to.
    fn may_search(&mut self) -> bool {
        self.work -= self.state().entities.len() as i64;
        self.is_within_limits()
    }

    fn look_up(&mut self, scene: &Scene, found: Found) -> Members {
        let state = self.state();
        match found {
            Found::Named(slot) | Found::Unpicked(slot) => self.machine.named(scene, slot).into(),
            Found::Fallen | Found::AllPlayers if !self.may_search() => Members::new(),
            Found::Fallen => state.fallen().into_iter().map(Thing::Entity).collect(),
            Found::AllPlayers => {
                let mut players: Members = state.players_from(Some(scene.me), false).map(Thing::Entity).collect();
                let starts_with_me = players.last() == Some(&scene.me.into());
                players.rotate_right(usize::from(starts_with_me));
                players
            }
        }
    }

    fn related(&mut self, scene: &Scene, from: &Selector, relation: Relation) -> Members {
        let (state, mut related, mut keepers) = (self.state(), Members::new(), BTreeSet::new());
        for member in self.members(scene, from) {
            let (entity, before) = (self.owner_of(member), related.len());
            match relation {
                Relation::Owner => related.push(entity.into()),
                Relation::Card => {
                    let card = state[entity].card.map(Thing::Card).inspect(|&card| self.note_read(card));
                    related.extend(card.filter(|&it| state.is_present(it)))
                }
                Relation::Leader => related.push(state[entity].leader.into()),
                Relation::NextPlayer | Relation::PreviousPlayer if !self.may_search() => break,
                Relation::NextPlayer | Relation::PreviousPlayer => {
                    let next = state.players_from(Some(entity), relation == Relation::PreviousPlayer).next();
                    related.extend(next.map(Thing::Entity));
                }
                Relation::Owned if !keepers.insert(state.keeper(entity)) => {}
                Relation::Owned => {
                    let zones = state.zones(state.keeper(entity)).filter(|(zone, _)| !state.piles.is_shared(*zone));
                    related.extend(zones.flat_map(|(_, cards)| cards).map(|&card| card.into()));
                }
                Relation::Link(link) => {
                    self.note_read(member);
                    self.extras().follows_link |= self.pack().links[link].holds == Sort::Cards;
                    related.extend(state.linked(member, link));
                }
            }
            self.work -= (related.len() - before) as i64;
            if !self.is_within_limits() {
                break;
            }
        }
        without_repeats(related)
    }

    /// A function that compares members must [note](Eval::note_place) that, and one that takes more than a look at
    /// each must [count](Eval::add_work) its work.
    fn apply(&mut self, scene: &Scene, function: SelectorFunction, operands: &Operands) -> Members {
        // The checker has matched the operands to the function's row.
        let (mut members, value) = (self.members(scene, &operands.selectors[0]), operands.value.as_ref());
        let mut how_many =
            |among: usize| value.map_or(1, |it| self.pack().count(self.value(scene, it)) as usize).min(among);
        match function {
            SelectorFunction::Highest => return self.best(scene, members, value, Ordering::Greater),
            SelectorFunction::Lowest => return self.best(scene, members, value, Ordering::Less),
            SelectorFunction::First => members.truncate(how_many(members.len())),
            SelectorFunction::Last => drop(members.drain(..members.len() - how_many(members.len()))),
            SelectorFunction::Random => {
                members = without_repeats(members);
                let count = how_many(members.len());
                self.work -= (count * members.len() / 64) as i64;
                if self.is_within_limits() {
                    self.roll(|generator| generator.pick(&mut members, count));
                }
                members.truncate(count);
            }
            SelectorFunction::Sorted => {
                let mut valued = self.valued(scene, members, value);
                valued.sort_by_key(|(value, _)| *value);
                return valued.into_iter().map(|(_, member)| member).collect();
            }
            SelectorFunction::Distinct => {
                let (valued, mut seen) = (self.valued(scene, members, value), BTreeSet::new());
                return valued.into_iter().filter(|(value, _)| seen.insert(*value)).map(|(_, it)| it).collect();
            }
            SelectorFunction::All => {
                operands.selectors[1..].iter().for_each(|more| members.extend(self.members(scene, more)));
                members.iter().for_each(|&member| self.note_place(member));
                return without_repeats(members);
            }
            SelectorFunction::Adjacent => {
                return without_repeats(members.into_iter().flat_map(|it| self.place_of(it).1).flatten().collect());
            }
        }
        members
    }

    /// Visits each member with its value, which is worked out once. With no value to go by, its definition's number is.
    fn each_value(
        &mut self,
        scene: &Scene,
        members: Members,
        value: Option<&Expr>,
        mut visit: impl FnMut(Fraction, Thing),
    ) {
        self.filtering(value, |eval, value| {
            for member in members {
                let own = value.map(|value| eval.value_of_member(scene, value, member));
                visit(own.unwrap_or_else(|| eval.definition_of(member)), member);
            }
        });
    }

    fn valued(&mut self, scene: &Scene, members: Members, value: Option<&Expr>) -> Vec<(Fraction, Thing)> {
        let mut valued = Vec::with_capacity(members.len());
        self.each_value(scene, members, value, |own, member| valued.push((own, member)));
        valued
    }

    fn definition_of(&mut self, member: Thing) -> Fraction {
        self.note_read(member);
        let number = match member {
            Thing::Entity(entity) => self.state()[entity].kind().0,
            Thing::Card(card) => self.state()[card].kind().0,
        };
        Fraction::saturating(number.into())
    }

    /// The members whose value no other's is `better` than, in their order.
    fn best(&mut self, scene: &Scene, members: Members, value: Option<&Expr>, better: Ordering) -> Members {
        let (mut tied, mut record) = (Members::new(), None);
        self.each_value(scene, members, value, |own, member| {
            if record.is_none_or(|record| own.cmp(&record) == better) {
                record = Some(own);
                tied.clear();
            }
            tied.extend((record == Some(own)).then_some(member));
        });
        tied
    }

    #[inline(never)]
    pub(super) fn aggregate(&mut self, scene: &Scene, aggregate: Aggregate, each: &PerMember) -> Fraction {
        self.once(&each.members, each.members.varies, |eval| {
            let (members, mut total) = (eval.members(scene, &each.members), None);
            eval.each_value(scene, members, Some(&each.value), |own, _| {
                total = Some(total.map_or(own, |total: Fraction| match aggregate {
                    Aggregate::Sum => total + own,
                    Aggregate::Most => total.max(own),
                    Aggregate::Least => total.min(own),
                }));
            });
            total.unwrap_or_default()
        })
    }

    /// A card's place in its zone or a minion's in its row, from 1, with who is before it and after it.
    pub(super) fn place_of(&mut self, member: Thing) -> (i64, [Option<Thing>; 2]) {
        fn among<T: Copy + Into<Thing>>(line: &[T], member: Thing) -> (i64, [Option<Thing>; 2]) {
            let Some(at) = line.iter().position(|&it| it.into() == member) else { return (0, [None, None]) };
            (at as i64 + 1, [at.wrapping_sub(1), at + 1].map(|at| line.get(at).map(|&it| it.into())))
        }
        let state = self.state();
        self.note_read(member);
        match member {
            Thing::Entity(entity) if state[entity].is_minion() && self.may_search() => {
                among(&state.row(state[entity].side()), member)
            }
            Thing::Card(card) if let (Some(zone), true) = (state[card].zone(), self.is_within_limits()) => {
                let place = among(state.piles.get(state[card].owner, zone), member);
                self.work -= place.0 / 16;
                place
            }
            Thing::Entity(_) | Thing::Card(_) => (0, [None, None]),
        }
    }

    #[inline(never)]
    pub(super) fn empty_piles(&mut self, scene: &Scene, zone: ZoneId) -> Fraction {
        let state = self.state();
        let (mut lacking, cards): (BTreeSet<_>, _) =
            (state.facts.stocked(zone).collect(), state.piles.get(scene.me, zone));
        self.work -= (lacking.len() + cards.len()) as i64;
        for pile in cards.chunk_by(|one, next| state[*one].kind() == state[*next].kind()) {
            pile.iter().for_each(|&card| self.note_read(card.into()));
            lacking.remove(&state[pile[0]].kind());
        }
        Fraction::saturating(lacking.len() as i64)
    }

    #[inline(never)]
    pub(super) fn score_of_all(&mut self, scene: &Scene, members: &Selector) -> Fraction {
        let Some(scoring) = &self.pack().settings.scoring else { return Fraction::ZERO };
        self.once(members, members.varies, |eval| {
            let entities = eval.members(scene, members).into_iter().filter_map(Thing::entity);
            entities.fold(Fraction::ZERO, |sum, entity: EntityId| {
                sum + eval.standalone(&Scene::of(entity, None), &scoring.score)
            })
        })
    }

    /// IS PLAYABLE, which within the working out of its own answer is false.
    #[inline(never)]
    pub(super) fn could_be_played(&mut self, card: CardId) -> bool {
        let (pack, state) = (self.pack(), self.state());
        let opening = Opening { what: Playing::Card(card, Way::Supposed), me: state[card].owner, target: None };
        self.note_read(card.into());
        if state[opening.me].is_table() || !state.is_present(card.into()) || self.extras().open.contains(&card.0) {
            return false;
        }
        let terms = opening.terms(pack, state);
        // The check itself takes as much of the stack as a few parentheses do.
        let depth = 4 + terms.script.depth.max(terms.usage.pay.map_or(0, |pay| pack.scripts[pay].depth));
        self.extras().open.push(card.0);
        self.spend(1);
        let holds = self
            .within(depth, Fraction::ZERO, |eval| opening.check(eval, terms, &mut Payment::default()).is_ok().into());
        self.extras().open.pop();
        holds.is_true()
    }
}

/// The first of each.
fn without_repeats(mut members: Members) -> Members {
    if members.len() > 1 {
        let mut seen = BTreeSet::new();
        members.retain(|member| seen.insert(*member));
    }
    members
}
