//! What is checked before a card or an ability starts: its cost, its opening requirements and its target.

use smallvec::SmallVec;

use super::eval::Eval;
use super::{Limit, Machine, Scene};
use crate::engine::base::CounterId;
use crate::engine::language::{Base, Selector, Topic, Window};
use crate::engine::model::{Act, Content, Node, Origin, Pack, PlainPlay, Script, ScriptRef};
use crate::engine::state::{CardId, EntityId, Thing};

/// Why a card, an ability or a script cannot start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Forbidden,
    CannotAfford {
        counter: CounterId,
        needed: i32,
        has: i32,
    },
    /// That statement.
    Requirement(u32),
    NoCandidate,
    NotACandidate,
    TakesNoTarget,
    Passed(Limit),
}

/// What a play or an activation will pay.
#[derive(Clone, Debug, Default)]
pub(crate) struct Price {
    pub costs: SmallVec<[(CounterId, i32); 2]>,
    /// For each opening requirement, what it spends.
    pub spends: SmallVec<[i32; 4]>,
    pub x: i32,
}

impl Machine {
    #[inline]
    pub fn script_of(&self, pack: &Pack, card: CardId) -> ScriptRef {
        let card = &self.state[card];
        card.own_script().map_or(ScriptRef::Content(pack.cards[card.kind()].script), |own| ScriptRef::Host(own.clone()))
    }

    #[inline]
    pub fn card_script<'a>(&'a self, pack: &'a Pack, card: CardId) -> &'a Script {
        let card = &self.state[card];
        card.own_script().map_or_else(|| &pack.scripts[pack.cards[card.kind()].script], |own| own.script())
    }

    /// Whether SELF exists, and the target is none or is a candidate that no filter could rule out.
    #[inline(always)]
    pub fn is_plainly_aimed(&self, script: &Script, me: EntityId, target: Option<EntityId>) -> bool {
        match (self.state.entity(me), target, &script.opening_question) {
            (Some(_), None, _) => true,
            (Some(me), Some(target), Some(Selector { base: Base::Chosen(team, _), filter: None, .. })) => {
                self.state.entity(target).is_some_and(|target| team.includes(me.side(), target))
            }
            _ => false,
        }
    }

    /// What decides a card's play, if nothing has to be worked out for it.
    #[inline(always)]
    pub fn plain_play<'a>(&self, pack: &'a Pack, card: CardId) -> Option<&'a PlainPlay> {
        let card = &self.state[card];
        let is_as_defined =
            card.rewording.is_none() && !self.listeners.may_hear(Topic::Cost.bit() | Topic::Playable.bit());
        pack.cards[card.kind()].plain.as_ref().filter(|_| is_as_defined)
    }

    /// Whether anyone may hold a status that can be activated.
    #[inline]
    pub fn may_have_abilities(&self) -> bool {
        self.listeners.may_hear(Topic::Window(Window::Activated).bit())
    }

    /// Looks at the game as a status's `Activated` trigger would.
    pub fn query_ability<T>(
        &self,
        content: &Content,
        holder: EntityId,
        status: CounterId,
        look: impl FnOnce(&mut Eval<'_>) -> T,
    ) -> T {
        let event = self.activation(holder, status);
        let mut eval = self.query(content, Scene { status: Some((holder.into(), status)), ..Scene::of(holder, None) });
        eval.event = Some(&event);
        look(&mut eval)
    }

    pub(super) fn activation(&self, holder: EntityId, status: CounterId) -> super::window::Event {
        let tags = super::window::Tags::Of(Origin::Status(status));
        super::window::Event { source: holder, target: None, tags, ..self.event(Window::Activated, holder) }
    }
}

impl Eval<'_> {
    /// Checks all but the target of a play by SELF.
    #[inline]
    pub fn price(&mut self, card: CardId, script: &Script, free: bool) -> Result<Price, Obstacle> {
        let (state, mut price) = (&self.machine.state, Price::default());
        let playable = self.is_playable(card);
        for (counter, cost) in self.pack.cards[state[card].kind()].cost.iter().filter(|_| playable && !free) {
            let has = state[self.scene.me].stored(*counter);
            let needed = self.cost(card, cost).unwrap_or_else(|| {
                let all = has.saturating_sub(self.pack.counters[*counter].min.max(0)).max(0);
                price.x = price.x.saturating_add(all);
                all
            });
            if needed > has.max(0) {
                return Err(self.or_limit(Obstacle::CannotAfford { counter: *counter, needed, has }));
            }
            price.costs.push((*counter, needed));
        }
        if !playable {
            return Err(self.or_limit(Obstacle::Forbidden));
        }
        self.scene.x = price.x;
        self.opening_price(script, price)
    }

    /// Checks a script's opening requirements, and adds them to what is being paid.
    #[inline]
    pub fn opening_price(&mut self, script: &Script, mut price: Price) -> Result<Price, Obstacle> {
        if script.opening_requirements > 0 {
            let Price { costs, spends, .. } = &mut price;
            self.meets(&script.nodes[..script.opening_requirements as usize], costs, &mut |spend| spends.push(spend))?;
        }
        self.passed().map_or(Ok(price), |limit| Err(Obstacle::Passed(limit)))
    }

    fn or_limit(&self, obstacle: Obstacle) -> Obstacle {
        self.passed().map_or(obstacle, Obstacle::Passed)
    }

    /// Whether requirements all hold now, with every SPEND affordable on top of the `costs` and of those before it.
    pub(super) fn meets(
        &mut self,
        requirements: &[Node],
        costs: &[(CounterId, i32)],
        spends: &mut dyn FnMut(i32),
    ) -> Result<(), Obstacle> {
        let me = &self.machine.state[self.scene.me];
        let mut owed = SmallVec::<[_; 4]>::from_slice(costs);
        for node in requirements {
            let spend = match &node.act {
                Act::Spend(amount, counter) if me.is_alive() => {
                    let amount = self.value(amount);
                    let (amount, has) = (self.pack.whole(amount).max(0), me.stored(*counter));
                    let place = owed.iter().position(|(other, _)| other == counter).unwrap_or(owed.len());
                    owed.extend((place == owed.len()).then_some((*counter, 0)));
                    if i64::from(owed[place].1) + i64::from(amount) > has.into() {
                        let needed = owed[place].1.saturating_add(amount);
                        return Err(self.or_limit(Obstacle::CannotAfford { counter: *counter, needed, has }));
                    }
                    owed[place].1 += amount;
                    amount
                }
                Act::Require(condition) if self.value(condition).is_true() => 0,
                _ => return Err(self.or_limit(Obstacle::Requirement(node.statement))),
            };
            spends(spend);
        }
        Ok(())
    }

    /// Visits each candidate for a script's opening question.
    #[inline]
    pub fn candidates(&mut self, question: &Selector, mut visit: impl FnMut(EntityId)) {
        self.each(question, &mut |_, candidate| candidate.entity().into_iter().for_each(&mut visit));
    }

    #[inline]
    pub(super) fn is_candidate(&mut self, question: &Selector, entity: EntityId) -> bool {
        let state = &self.machine.state;
        let Base::Chosen(team, _) = question.base else { return false };
        state.entity(entity).is_some_and(|it| team.includes(state[self.scene.me].side(), it))
            && self.passes(question.filter.as_deref(), Thing::Entity(entity))
    }

    /// Checks the target that an action carries. A card or an ability `needs_candidate` even if it carries none.
    #[inline]
    pub fn check_target(
        &mut self,
        script: &Script,
        target: Option<EntityId>,
        needs_candidate: bool,
    ) -> Result<(), Obstacle> {
        let obstacle = match (&script.opening_question, target) {
            (None, Some(_)) => Some(Obstacle::TakesNoTarget),
            (Some(question), Some(target)) => (!self.is_candidate(question, target)).then_some(Obstacle::NotACandidate),
            (Some(question), None) if needs_candidate => {
                let mut found = false;
                self.candidates(question, |_| found = true);
                (!found).then_some(Obstacle::NoCandidate)
            }
            _ => None,
        };
        self.passed().map(Obstacle::Passed).or(obstacle).map_or(Ok(()), Err)
    }
}
