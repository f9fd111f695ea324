//! What a card or an ability costs, and whether its requirements can be met on top of that.

use std::convert::Infallible;

use smallvec::SmallVec;

use super::{Obstacle, Opening, Playing, Way};
use crate::engine::base::{CounterId, Fraction};
use crate::engine::executor::machine::{Eval, Modified, Scene, apart};
use crate::engine::language::{Expr, Topic};
use crate::engine::model::{Cost, Instruction, Lowered, Pack};
use crate::engine::state::{CardId, Entity, EntityId, GameState};

/// What an opening will pay. The check works it out, so that it is worked out only once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Payment {
    pub costs: SmallVec<[(CounterId, i32); 2]>,
    /// For each opening requirement of its script, and then of its `Pay`, what that spends.
    pub spends: SmallVec<[i32; 4]>,
    pub x: i32,
}

impl Payment {
    pub const NOTHING: &Self = &Self { costs: SmallVec::new_const(), spends: SmallVec::new_const(), x: 0 };

    /// What a card or an ability costs now, whether or not that can be afforded.
    pub fn of(eval: &mut Eval<'_>, opening: Opening) -> Self {
        let mut costs = SmallVec::new();
        let Ok(x) = opening.each_cost(eval, opening.terms(eval.pack(), eval.state()).costs, |counter, amount, _| {
            costs.push((counter, Fraction::saturating(amount).narrowed()));
            Ok::<_, Infallible>(())
        });
        Self { costs, spends: SmallVec::new(), x }
    }
}

impl Opening {
    /// Whose counter a cost is taken from.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn payer(self, pack: &Pack, state: &GameState, counter: CounterId) -> EntityId {
        let leader_pays = matches!(self.what, Playing::Use(ability, _) if pack.abilities[ability].leader_pays);
        state.holder_of(pack, if leader_pays { state.keeper(self.me) } else { self.me }, counter)
    }

    /// A card's, or else an ability's.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn topic(self, [of_card, of_ability]: [Topic; 2]) -> Topic {
        if let Playing::Card(..) = self.what { of_card } else { of_ability }
    }

    /// Its value of that [topic](Opening::topic), as modifiers see it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn value(self, state: &GameState, topics: [Topic; 2]) -> Modified {
        let topic = self.topic(topics);
        match self.what {
            Playing::Card(card, _) => Modified::of(topic, state[card].owner, Some(card)),
            Playing::Use(ability, _) => {
                Modified { ability: Some(ability), ..Modified::of(topic, self.me, self.this()) }
            }
            Playing::Ability(..) | Playing::Intent | Playing::Host(_) => Modified::of(topic, self.me, None),
        }
    }

    /// Visits what each resource comes to now, with what its payer has of it. Gives what the X costs take.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn each_cost<E>(
        self,
        eval: &mut Eval<'_>,
        costs: &[(CounterId, Cost)],
        mut visit: impl FnMut(CounterId, i64, i32) -> Result<(), E>,
    ) -> Result<i32, E> {
        let (pack, state, mut x) = (eval.pack(), eval.state(), 0i32);
        for &(counter, ref cost) in costs {
            let has = self.purse(pack, state, counter);
            let needed = if let Some(amount) = self.cost(eval, counter, cost) {
                amount
            } else {
                let all = has.saturating_sub(pack.counters[counter].min.max(0)).max(0);
                x = x.saturating_add(all);
                all.into()
            };
            visit(counter, needed, has)?;
        }
        if !pack.tolls.is_empty() && self.may_cost_otherwise(eval) {
            for (counter, needed) in apart(self).tolls(eval, costs) {
                visit(counter, needed, self.purse(pack, state, counter))?;
            }
        }
        Ok(x)
    }

    /// What its payer has of a resource.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn purse(self, pack: &Pack, state: &GameState, counter: CounterId) -> i32 {
        state[self.payer(pack, state, counter)].counters.get(counter)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn may_cost_otherwise(self, eval: &Eval<'_>) -> bool {
        eval.may_be_modified(self.topic([Topic::Cost, Topic::AbilityCost]))
    }

    /// What each resource comes to, unless it is X: those that it lists, and then its tolls.
    pub fn prices(self, eval: &mut Eval<'_>) -> SmallVec<[(CounterId, Option<i64>); 2]> {
        let costs = self.terms(eval.pack(), eval.state()).costs;
        let mut prices: SmallVec<_> = costs.iter().map(|(it, cost)| (*it, self.cost(eval, *it, cost))).collect();
        if self.may_cost_otherwise(eval) {
            prices.extend(self.tolls(eval, costs).into_iter().map(|(counter, toll)| (counter, Some(toll))));
        }
        prices
    }

    /// What one resource comes to, unless it is X.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn cost(self, eval: &mut Eval<'_>, counter: CounterId, cost: &Cost) -> Option<i64> {
        let Cost::Amount { amount, depth } = cost else { return None };
        let mut value =
            if let Expr::Number(value) = amount { *value } else { apart(self).written_cost(eval, amount, *depth) };
        if self.may_cost_otherwise(eval) {
            value = apart(self).modified_cost(eval, (counter, true), value);
        }
        Some(eval.pack().wide(value).max(0))
    }

    /// The resources that it does not list, and that modifiers make it cost.
    #[cold]
    fn tolls(self, eval: &mut Eval<'_>, listed: &[(CounterId, Cost)]) -> Vec<(CounterId, i64)> {
        let pack = eval.pack();
        eval.add_work(pack.tolls.len() * (1 + listed.len() / 8));
        let unlisted = pack.tolls.iter().filter(|toll| listed.iter().all(|(counter, _)| counter != *toll));
        let tolls = unlisted.map(|&toll| (toll, pack.wide(self.modified_cost(eval, (toll, false), Fraction::ZERO))));
        tolls.filter(|(_, amount)| *amount > 0).collect()
    }

    #[cold]
    #[inline(never)]
    pub(super) fn written_cost(self, eval: &mut Eval<'_>, amount: &Expr, depth: u32) -> Fraction {
        eval.spend(1);
        let scene = match self.what {
            Playing::Card(card, _) => Scene::of(eval.state()[card].owner, Some(card)),
            _ => self.scene(eval.pack(), eval.machine(), 0),
        };
        eval.within(depth, Fraction::ZERO, |eval| eval.value(&scene, amount))
    }

    #[cold]
    #[inline(never)]
    fn modified_cost(self, eval: &mut Eval<'_>, resource: (CounterId, bool), written: Fraction) -> Fraction {
        let cost = self.value(eval.state(), [Topic::Cost, Topic::AbilityCost]);
        eval.modified(&Modified { resource: Some(resource), ..cost }, written)
    }
}

/// Whether a SPEND can take that much. Modifiers do not count, since only what is stored can be paid.
#[inline]
pub(crate) fn can_spend(payer: &Entity, counter: CounterId, amount: i64) -> bool {
    i64::from(payer.stored(counter)) >= amount
}

impl Eval<'_> {
    /// A card's COST.
    pub(crate) fn total_cost(&mut self, card: CardId) -> i64 {
        let (pack, state) = (self.pack(), self.state());
        let opening = Opening { what: Playing::Card(card, Way::Supposed), me: state[card].owner, target: None };
        self.note_read(card.into());
        self.add_work(pack.cards[state[card].kind()].cost.len());
        opening.prices(self).into_iter().filter_map(|(_, amount)| amount).fold(0, i64::saturating_add)
    }

    /// Whether requirements all hold now, with each SPEND affordable on top of what is `owed`. It adds what each
    /// spends to `spends`.
    #[inline(never)]
    pub(crate) fn meets<'r>(
        &mut self,
        scene: &Scene,
        requirements: impl IntoIterator<Item = &'r Lowered>,
        owed: &[(CounterId, i32)],
        spends: &mut SmallVec<[i32; 4]>,
    ) -> Result<(), Obstacle> {
        let (pack, state, mut owed) = (self.pack(), self.state(), SmallVec::<[_; 4]>::from_slice(owed));
        for requirement in requirements {
            let spend = match &requirement.instruction {
                &Instruction::Spend(counter, ref amount) if state[scene.me].is_alive() => {
                    let payer = &state[state.holder_of(pack, scene.me, counter)];
                    let (amount, has) = (pack.wide(self.value(scene, amount)).max(0), payer.stored(counter));
                    self.note_counter(scene.me.into(), counter);
                    let place = owed.iter().position(|(other, _)| *other == counter).unwrap_or(owed.len());
                    owed.extend((place == owed.len()).then_some((counter, 0)));
                    let needed = amount.saturating_add(owed[place].1.into());
                    if !can_spend(payer, counter, needed) {
                        return Err(Obstacle::CannotAfford { counter, needed, has });
                    }
                    owed[place].1 = needed as i32;
                    amount as i32
                }
                Instruction::Require(it) if self.value(scene, it).is_true() => 0,
                // A PROMPT.
                Instruction::Jump => 0,
                _ => return Err(Obstacle::Requirement(requirement.statement)),
            };
            spends.push(spend);
        }
        Ok(())
    }

    /// The same with nothing owed.
    pub(crate) fn would_meet(&mut self, scene: &Scene, requirements: &[Lowered]) -> bool {
        self.meets(scene, requirements, &[], &mut SmallVec::new()).is_ok()
    }
}
