//! Works out selectors, and the tests on their members.

use std::borrow::Borrow;

use smallvec::SmallVec;

use super::{Eval, Group, Machine, Pausable, Run, Scene};
use crate::engine::base::{Fraction, ZoneId};
use crate::engine::language::{Base, Expr, Known, Selector, Team, Test, Topic};
use crate::engine::model::Content;
use crate::engine::state::{Entity, EntityId, GameState, Thing};

/// Members that have to be looked at together. Few selectors have more than fit without an allocation.
pub(super) type Members = SmallVec<[Thing; 16]>;

impl Team {
    /// Whether it has that entity, seen from that side. It has only the living, and never the table.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn includes(self, side: u32, other: &Entity) -> bool {
        other.is_alive() && self != if other.side() == side { Self::Foes } else { Self::Allies } && !other.is_table()
    }
}

impl Scene {
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn known(&self, state: &GameState, known: Known, [it, outer]: [Thing; 2]) -> Group {
        match known {
            Known::Me => Group::one(self.me),
            Known::Target => self.target,
            Known::Original => self.original,
            Known::Source => Group::of(self.event.as_ref().map(|event| event.source)),
            Known::Leader => Group::one(state[self.me].leader),
            Known::Summoned => self.summoned,
            Known::It => Group::one(it),
            Known::This => Group::of(self.this),
            Known::Card => self.card,
            Known::Selection => self.selection,
            Known::Drawn => self.drawn,
            Known::Outer => Group::one(outer),
            Known::Active => Group::of(state.turn.entity),
            Known::Table => Group::of(state.table()),
        }
    }
}

impl Machine {
    /// The members of a statement's whole argument, which alone can ask.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn select(&mut self, content: &Content, run: &Run, selector: &Selector) -> Pausable<Group> {
        if let (Base::Known(known), None) = (&selector.base, &selector.filter) {
            Ok(run.scene.known(self.state(), *known, [run.scene.me.into(); 2]))
        } else if selector.question().is_some() {
            Ok(Group::of(self.choose(content, run, selector)?))
        } else {
            let from = self.gathered_so_far();
            self.search(content, run, selector)?;
            Ok(self.group_gathered(from))
        }
    }

    /// Gathers the members.
    #[inline(never)]
    fn search(&mut self, content: &Content, run: &Run, selector: &Selector) -> Pausable {
        self.with_gathered(|m, found| {
            m.evaluate(content, &run.agent.cause, |eval| {
                eval.each(&run.scene, selector, |_, member| found.push(member))
            })
        })
    }
}

impl Eval<'_> {
    /// Visits each member, in order. For a chosen selector, those are its candidates.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn each(&mut self, scene: &Scene, selector: &Selector, mut visit: impl FnMut(&mut Self, Thing)) {
        let machine = self.machine;
        // A random selector applies its filter before it picks.
        let filter = selector.filter.as_deref().filter(|_| !matches!(selector.base, Base::Random(_)));
        self.filtering(
            filter,
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            |eval, filter| {
                let mut offer = |eval: &mut Self, member: Thing| {
                    if eval.passes(scene, filter, member) {
                        visit(eval, member);
                    }
                };
                match &selector.base {
                    Base::Known(known) => {
                        let group = eval.known(scene, *known);
                        eval.offer_all(machine.members(&group).iter().copied(), &mut offer);
                    }
                    Base::All(team) | Base::Chosen(team, _) => {
                        eval.offer_team(scene.me, *team, |eval, member| offer(eval, member.into()))
                    }
                    Base::Random(team) => {
                        let pick = eval.one_at_random(scene, *team, selector.filter.as_deref());
                        eval.offer_all(pick.into_iter(), &mut offer);
                    }
                    Base::Zone(owners, zone) => eval.offer_zone(scene, owners, *zone, &mut offer),
                    Base::Found(_) | Base::Related(..) | Base::Function(..) | Base::Game(..) => {
                        eval.offer_found(scene, &selector.base, &mut offer);
                    }
                }
            },
        );
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn offer_zone(&mut self, scene: &Scene, owners: &Selector, zone: ZoneId, offer: &mut impl FnMut(&mut Self, Thing)) {
        let (state, mut keepers) = (self.state(), SmallVec::new());
        match self.only_at_hand(scene, owners) {
            Some(owner) => keepers.push(state.keeper(state.owner(owner))),
            None => self.find_keepers(scene, owners, &mut keepers),
        }
        for &keeper in &keepers {
            self.offer_all(state.piles.get(keeper, zone).iter().map(|&card| card.into()), offer);
        }
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn offer_found(&mut self, scene: &Scene, base: &Base, offer: &mut impl FnMut(&mut Self, Thing)) {
        let members = self.find(scene, base);
        self.offer_all(members.iter().copied(), offer);
    }

    /// Most selectors within others and within expressions are one member that needs no search.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn only_at_hand(&mut self, scene: &Scene, selector: &Selector) -> Option<Thing> {
        let (Base::Known(known), None) = (&selector.base, &selector.filter) else { return None };
        self.known(scene, *known).only()
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn known(&mut self, scene: &Scene, known: Known) -> Group {
        if matches!(known, Known::Card | Known::Target | Known::Source) {
            self.vary();
        }
        scene.known(self.state(), known, [self.it, self.outer])
    }

    /// Counts the work of looking at them beforehand, so that past a limit it looks at none.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn offer_all(&mut self, members: impl ExactSizeIterator<Item = Thing>, offer: &mut impl FnMut(&mut Self, Thing)) {
        self.work -= members.len() as i64;
        if self.is_within_limits() {
            members.for_each(|member| offer(self, member));
        }
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn offer_team(&mut self, me: EntityId, team: Team, mut offer: impl FnMut(&mut Self, EntityId)) {
        let state = self.state();
        let side = state[me].side();
        self.work -= state.entities.len() as i64;
        if self.is_within_limits() {
            for (id, entity) in state.entities() {
                if team.includes(side, entity) {
                    offer(self, id);
                }
            }
        }
    }

    /// Like [`Eval::each`], for a chosen selector. Only a filter or a modifier needs the scene.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn each_candidate<S: Borrow<Scene>>(
        &mut self,
        me: EntityId,
        question: &Selector,
        scene: impl FnOnce() -> S,
        mut visit: impl FnMut(EntityId),
    ) {
        match (question.question(), &question.filter) {
            (Some((team, _)), None) if !self.may_be_modified(Topic::Targetable) => self.offer_team(
                me,
                team,
                #[cfg_attr(not(target_family = "wasm"), inline(always))]
                |_, candidate| visit(candidate),
            ),
            (Some((team, _)), filter) => {
                std::hint::cold_path();
                self.each_that_passes(scene().borrow(), team, filter.as_deref(), true, &mut { visit })
            }
            (None, _) => {}
        }
    }

    #[inline(never)]
    fn each_that_passes(
        &mut self,
        scene: &Scene,
        team: Team,
        filter: Option<&Expr>,
        is_chosen: bool,
        visit: &mut dyn FnMut(EntityId),
    ) {
        self.filtering(filter, |eval, filter| {
            eval.offer_team(scene.me, team, |eval, member| {
                if eval.passes(scene, filter, member.into()) && (!is_chosen || eval.is_targetable(scene, member)) {
                    visit(member);
                }
            });
        });
    }

    /// Whether one entity is a candidate of a chosen selector.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_candidate(
        &mut self,
        me: EntityId,
        question: &Selector,
        scene: impl FnOnce() -> Scene,
        entity: EntityId,
    ) -> bool {
        let (state, Some((team, _))) = (self.state(), question.question()) else { return false };
        state.has(entity.into())
            && team.includes(state[me].side(), &state[entity])
            && (question.filter.is_none() && !self.may_be_modified(Topic::Targetable) || {
                std::hint::cold_path();
                let scene = scene();
                self.passes(&scene, question.filter.as_deref(), entity.into()) && self.is_targetable(&scene, entity)
            })
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn passes(&mut self, scene: &Scene, filter: Option<&Expr>, member: Thing) -> bool {
        filter.is_none_or(|filter| self.value_of_member(scene, filter, member).is_true())
    }

    /// A filter's test, or a function's value, which is a step.
    #[inline(never)]
    pub(super) fn value_of_member(&mut self, scene: &Scene, expr: &Expr, member: Thing) -> Fraction {
        let around = (self.it, self.outer);
        (self.it, self.outer) = (member, self.it);
        let value = if self.spend(1) { self.value(scene, expr) } else { Fraction::ZERO };
        (self.it, self.outer) = around;
        value
    }

    /// While `look` tests members against a filter, the parts of it that do not vary with IT are worked out once.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn filtering<'f>(&mut self, filter: Option<&'f Expr>, look: impl FnOnce(&mut Self, Option<&'f Expr>)) {
        let outer = filter.map(|_| self.enter_filter());
        look(self, filter);
        if let Some(outer) = outer {
            self.leave_filter(outer);
        }
    }

    #[inline(never)]
    pub(super) fn members(&mut self, scene: &Scene, selector: &Selector) -> Members {
        let mut members = Members::new();
        self.each(scene, selector, |_, member| members.push(member));
        members
    }

    #[inline(never)]
    fn one_at_random(&mut self, scene: &Scene, team: Team, filter: Option<&Expr>) -> Option<Thing> {
        let mut candidates = Members::new();
        // In a trigger the felled have yet to die, and a blow must not be wasted on them.
        let state = self.state();
        let mut note = |it: EntityId| candidates.extend((state[it].health > 0).then_some(it.into()));
        match filter {
            None => self.offer_team(scene.me, team, |_, candidate| note(candidate)),
            Some(_) => self.each_that_passes(scene, team, filter, false, &mut note),
        }
        let pick = self.roll(|generator| generator.below(candidates.len() as u32));
        candidates.get(pick as usize).copied()
    }

    /// Whose zones those entities use, each once.
    #[inline(never)]
    fn find_keepers(&mut self, scene: &Scene, owners: &Selector, keepers: &mut SmallVec<[EntityId; 8]>) {
        let (state, mut may_repeat) = (self.state(), false);
        self.each(scene, owners, |eval, owner| {
            let keeper = state.keeper(state.owner(owner));
            // No entity comes twice, so until a minion has, no zone can.
            may_repeat |= Thing::Entity(keeper) != owner;
            eval.work -= if may_repeat { keepers.len() as i64 / 8 } else { 0 };
            if !may_repeat || !keepers.contains(&keeper) {
                keepers.push(keeper);
            }
        });
    }

    /// Whether at least one member passes.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn any(&mut self, scene: &Scene, selector: &Selector, test: &Test) -> bool {
        let mut others = if let Test::Among(others) = test { Some(self.members(scene, others)) } else { None };
        others.iter_mut().for_each(|others| others.sort_unstable());
        let (mut found, others) = (false, others.as_deref().unwrap_or_default());
        self.each(scene, selector, |eval, member| found = found || eval.is(scene, member, test, others));
        found
    }

    /// `others` are the sorted members of the selector that the test names, if it names one.
    pub(super) fn is(&mut self, scene: &Scene, member: Thing, test: &Test, others: &[Thing]) -> bool {
        let (pack, state) = (self.pack(), self.state());
        let is_of_owner = !matches!(test, Test::Among(_) | Test::In(_) | Test::Named(_));
        let entity = &state[if is_of_owner { self.owner_of(member) } else { state.owner(member) }];
        match (test, member) {
            (Test::Among(_), _) => {
                self.note_place(member);
                others.binary_search(&member).is_ok()
            }
            (Test::Foe, _) => entity.side() != state[scene.me].side() && !entity.is_table(),
            (Test::Ally, _) => entity.side() == state[scene.me].side() && !entity.is_table(),
            (Test::Playable, _) => member.card().is_some_and(|card| self.could_be_played(card)),
            (Test::Upgradable, _) => {
                self.note_read(member);
                member.card().is_some_and(|card| pack.cards[state[card].kind()].upgrade.is_some())
            }
            (Test::Player, _) => entity.is_player(),
            (Test::Minion, _) => entity.is_minion(),
            (Test::Dead, _) => !entity.is_alive(),
            (Test::In(zone), _) => {
                self.note_place(member);
                member.card().is_some_and(|card| state[card].zone() == Some(*zone))
            }
            (Test::Intends(tag), _) => {
                self.note_intent(state.owner(member));
                let intent = entity.intent().filter(|_| entity.is_alive());
                intent.is_some_and(|intent| {
                    pack.entities[entity.kind()].intents.get(intent).is_some_and(|it| it.about.tags.contains(tag))
                })
            }
            (Test::Named(label), Thing::Entity(_)) => pack.entities[entity.kind()].about.is(entity.kind().0, *label),
            (Test::Named(label), Thing::Card(card)) => {
                self.note_read(member);
                pack.cards[state[card].kind()].about.is(state[card].kind().0, *label)
            }
        }
    }
}
