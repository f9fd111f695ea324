//! Whether a card, an ability or a script can start: its cost, its opening requirements and its target.
//!
//! Listing the legal actions, beginning one and starting a queued play all ask here.

use smallvec::SmallVec;

use super::moves::has_room_to_play;
use super::{Opening, Payment, Playing, Terms, Way};
use crate::engine::base::{CounterId, HookId, ScriptId};
use crate::engine::executor::machine::{Eval, Limit, apart};
use crate::engine::language::{Selector, Topic};
use crate::engine::model::{Pack, Script, Usage};
use crate::engine::state::{EntityId, GameState};

/// Why a card, an ability or a script cannot start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Forbidden,
    OnlyResponds,
    UsedUp,
    NoRoom,
    CannotAfford {
        counter: CounterId,
        needed: i64,
        has: i32,
    },
    /// That statement.
    Requirement(u32),
    /// That statement of that `Pay`.
    RequirementOfPay(ScriptId, u32),
    NoCandidate,
    NotACandidate,
    TakesNoTarget,
    OverLimit(Limit),
}

impl Opening {
    /// Checks all of it, and works out what it will pay into a payment that is empty.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn check(self, eval: &mut Eval<'_>, terms: Terms<'_>, payment: &mut Payment) -> Result<(), Obstacle> {
        let mut checked = self.check_payment(eval, terms, payment);
        if checked.is_ok() {
            checked = self.check_target(eval, terms.script, payment.x);
        }
        if let Some(limit) = eval.exceeded_limit() { Err(Obstacle::OverLimit(limit)) } else { checked }
    }

    #[cold]
    pub fn can_start(self, eval: &mut Eval<'_>) -> bool {
        self.check(eval, self.terms(eval.pack(), eval.state()), &mut Payment::default()).is_ok()
    }

    /// Visits each target that it could start with, which for a script with no opening question is `None`.
    /// It says whether the limits let it see them all.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn each_target(self, eval: &mut Eval<'_>, mut visit: impl FnMut(Option<EntityId>)) -> bool {
        let terms @ Terms { script, .. } = self.terms(eval.pack(), eval.state());
        // Only requirements need to know what the price leaves.
        let x = if script.opening_requirements > 0 || terms.usage.pay.is_some() {
            apart(self).x_if_met(eval, apart(terms))
        } else {
            self.check_price(eval, terms, |_, _| {}).ok()
        };
        match (x, &script.opening_question) {
            (None, _) => {}
            (Some(_), None) => visit(None),
            (Some(x), Some(question)) => self.each_candidate(
                eval,
                question,
                x,
                #[cfg_attr(not(target_family = "wasm"), inline(always))]
                move |target| visit(Some(target)),
            ),
        }
        eval.exceeded_limit().is_none()
    }

    #[cold]
    #[inline(never)]
    fn x_if_met(self, eval: &mut Eval<'_>, terms: Terms<'_>) -> Option<i32> {
        let mut payment = Payment::default();
        self.check_payment(eval, terms, &mut payment).ok().map(|()| payment.x)
    }

    /// Shows `pay` each cost, and gives what the X costs among them take.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn check_price(
        self,
        eval: &mut Eval<'_>,
        terms: Terms<'_>,
        mut pay: impl FnMut(CounterId, i32),
    ) -> Result<i32, Obstacle> {
        self.check_allowed(eval, terms.usage)?;
        if !self.pays() {
            return Ok(0);
        }
        self.each_cost(
            eval,
            terms.costs,
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            |counter, needed, has| {
                if needed > i64::from(has.max(0)) {
                    return Err(Obstacle::CannotAfford { counter, needed, has });
                }
                pay(counter, needed as i32);
                Ok(())
            },
        )
    }

    /// All that does not hang on its price or its script.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn check_allowed(self, eval: &mut Eval<'_>, usage: &Usage) -> Result<(), Obstacle> {
        let (pack, state) = (eval.pack(), eval.state());
        let responds = match self.what {
            Playing::Card(_, Way::Unplayable | Way::Replay) | Playing::Intent | Playing::Host(_) => return Ok(()),
            Playing::Ability(_, hook) => return apart(self).check_activation(eval, hook),
            Playing::Card(_, way) => way == Way::Response,
            Playing::Use(..) => eval.machine().responded_to().is_some(),
        };
        if usage.only_responds && !responds {
            return Err(Obstacle::OnlyResponds);
        }
        let topics = [Topic::Playable, Topic::Usable];
        if eval.may_be_modified(self.topic(topics)) && !eval.allows(self.value(state, topics)) {
            return Err(Obstacle::Forbidden);
        }
        match self.what {
            Playing::Card(card, Way::FromHand | Way::Response) if !has_room_to_play(state, pack, card) => {
                Err(Obstacle::NoRoom)
            }
            Playing::Use(..) => apart(self).check_uses(pack, state),
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn check_activation(self, eval: &mut Eval<'_>, hook: HookId) -> Result<(), Obstacle> {
        let pack = eval.pack();
        let Some(trigger) = pack.hooks[hook].trigger().filter(|trigger| !trigger.is_plain) else { return Ok(()) };
        self.check_uses(pack, eval.state())?;
        let holds = eval.holds(&self.scene(pack, eval.machine(), 0), trigger.condition.as_ref());
        if holds { Ok(()) } else { Err(Obstacle::Forbidden) }
    }

    fn check_uses(self, pack: &Pack, state: &GameState) -> Result<(), Obstacle> {
        if self.uses(pack, state).is_none_or(|uses| uses.has_one_left(state)) { Ok(()) } else { Err(Obstacle::UsedUp) }
    }

    /// Its price, and then its opening requirements on top of that.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn check_payment(self, eval: &mut Eval<'_>, terms: Terms<'_>, payment: &mut Payment) -> Result<(), Obstacle> {
        payment.x = self.check_price(eval, terms, |counter, amount| payment.costs.push((counter, amount)))?;
        if self.needs_check() && (terms.script.opening_requirements > 0 || terms.usage.pay.is_some()) {
            apart(self).check_requirements(eval, terms.script, terms.usage.pay.filter(|_| self.pays()), payment)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn check_requirements(
        self,
        eval: &mut Eval<'_>,
        script: &Script,
        pay: Option<ScriptId>,
        payment: &mut Payment,
    ) -> Result<(), Obstacle> {
        let (pack, state) = (eval.pack(), eval.state());
        let [own, of_pay] = [script, &pack.scripts[pay.unwrap_or(ScriptId::EMPTY)]]
            .map(|it| &it.code[..it.opening_requirements as usize]);
        // What a leader pays leaves its minion as much to SPEND.
        let is_mine =
            |(counter, _): &(_, i32)| self.payer(pack, state, *counter) == state.holder_of(pack, self.me, *counter);
        let owed: SmallVec<[_; 2]> = payment.costs.iter().copied().filter(is_mine).collect();
        let met = eval.meets(
            &self.scene(pack, eval.machine(), payment.x),
            own.iter().chain(of_pay),
            &owed,
            &mut payment.spends,
        );
        met.map_err(|obstacle| match (obstacle, pay.filter(|_| payment.spends.len() >= own.len())) {
            (Obstacle::Requirement(statement), Some(pay)) => Obstacle::RequirementOfPay(pay, statement),
            _ => obstacle,
        })
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn check_target(self, eval: &mut Eval<'_>, script: &Script, x: i32) -> Result<(), Obstacle> {
        match (&script.opening_question, self.target) {
            (None, Some(_)) => Err(Obstacle::TakesNoTarget),
            (Some(question), Some(target)) if !self.is_candidate(eval, question, x, target) => {
                Err(Obstacle::NotACandidate)
            }
            (Some(question), None) if self.needs_check() && !apart(self).has_candidate(eval, question, x) => {
                Err(Obstacle::NoCandidate)
            }
            (None, None) | (Some(_), _) => Ok(()),
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn each_candidate(self, eval: &mut Eval<'_>, question: &Selector, x: i32, visit: impl FnMut(EntityId)) {
        let (pack, m) = (eval.pack(), eval.machine());
        eval.each_candidate(
            self.me,
            question,
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            move || apart(self).scene(pack, m, x),
            visit,
        );
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_candidate(self, eval: &mut Eval<'_>, question: &Selector, x: i32, entity: EntityId) -> bool {
        let (pack, m) = (eval.pack(), eval.machine());
        eval.is_candidate(
            self.me,
            question,
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            move || apart(self).scene(pack, m, x),
            entity,
        )
    }

    #[inline(never)]
    fn has_candidate(self, eval: &mut Eval<'_>, question: &Selector, x: i32) -> bool {
        if question.filter.is_none() {
            return eval.state().entities().any(|(entity, _)| self.is_candidate(eval, question, x, entity));
        }
        let mut found = false;
        self.each_candidate(eval, question, x, |_| found = true);
        found
    }
}
