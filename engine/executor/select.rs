//! Works out selectors, and the tests on their members.

use smallvec::SmallVec;

use super::eval::Eval;
use super::group::Group;
use super::{Flow, Machine};
use crate::engine::base::ZoneId;
use crate::engine::language::{Base, Expr, Selector, Team, Test};
use crate::engine::model::Content;
use crate::engine::state::{Entity, EntityId, GameState, Thing};

impl Team {
    #[inline]
    pub(crate) fn includes(self, side: u32, other: &Entity) -> bool {
        other.is_alive() && (self == Self::Everyone || (other.side() == side) == (self == Self::Allies))
    }

    /// The living members, seen from `me`, in the order they entered.
    #[inline]
    pub(crate) fn members(self, state: &GameState, me: EntityId) -> impl Iterator<Item = EntityId> {
        let side = state[me].side();
        state.entities().filter(move |(_, other)| self.includes(side, other)).map(|(id, _)| id)
    }
}

impl Machine {
    /// The members of a statement's selector. A chosen one has been asked already.
    #[inline(always)]
    pub(super) fn select(&mut self, content: &Content, selector: &Selector) -> Flow<Group> {
        match self.known(selector) {
            Some(known) => Ok(known),
            None => self.search(content, selector),
        }
    }

    /// The members of a selector that takes no looking and no asking.
    #[inline(always)]
    pub(super) fn known(&self, selector: &Selector) -> Option<Group> {
        let env = &self.run.env;
        match (&selector.base, &selector.filter) {
            (Base::Target, None) => Some(env.target),
            (Base::Chosen(_, key), _) => self.remembered(*key).map(Group::of),
            (Base::Me, None) => Some(Group::One(env.me.into())),
            (Base::Selection, None) => Some(env.selection),
            _ => None,
        }
    }

    fn search(&mut self, content: &Content, selector: &Selector) -> Flow<Group> {
        let (me, start) = (self.run.env.me, self.members.len());
        match (&selector.base, &selector.filter) {
            (Base::All(team), None) => {
                self.work(self.state.entities.len())?;
                team.members(&self.state, me).for_each(|member| self.members.push(member.into()));
            }
            (Base::Zone(owners, zone), None) if owners.base == Base::Me && owners.filter.is_none() => {
                self.work(0)?;
                self.members.extend(self.state.zone(me, *zone).iter().map(|&card| Thing::Card(card)));
            }
            _ => {
                let (from, mut found) = (self.gathered.len(), std::mem::take(&mut self.gathered));
                let flow = self.evaluate(content, |eval| eval.each(selector, &mut |_, member| found.push(member)));
                self.gathered = found;
                return flow.map(|()| self.group_gathered(from));
            }
        }
        Ok(self.group_from(start))
    }
}

impl Eval<'_> {
    /// Visits each member, in order.
    pub(super) fn each(&mut self, selector: &Selector, visit: &mut dyn FnMut(&mut Self, Thing)) {
        let (machine, scene, filter) = (self.machine, &self.scene, selector.filter.as_deref());
        let group = match &selector.base {
            Base::Me => Group::One(scene.me.into()),
            Base::Target => scene.target,
            Base::Original => machine.run.original,
            Base::Source => Group::One(self.event.map_or(scene.me, |event| event.source).into()),
            Base::Leader => Group::One(machine.state[scene.me].leader.into()),
            Base::Summoned => machine.run.summoned,
            Base::It => Group::One(scene.it),
            Base::This => Group::of(scene.this),
            Base::Card => scene.card,
            Base::Selection => scene.selection,
            Base::Drawn => machine.run.drawn,
            Base::All(team) | Base::Chosen(team, _) => return self.each_of_team(*team, filter, visit),
            Base::Random(team) => return self.one_at_random(*team, filter, visit),
            Base::Zone(owners, zone) => return self.each_in_zone(owners, *zone, filter, visit),
        };
        for &member in machine.members(&group) {
            if self.passes(filter, member) {
                visit(self, member);
            }
        }
    }

    fn each_of_team(&mut self, team: Team, filter: Option<&Expr>, visit: &mut dyn FnMut(&mut Self, Thing)) {
        let state = &self.machine.state;
        self.spent.work -= state.entities.len() as i64;
        for member in team.members(state, self.scene.me).take(if self.spend(0) { usize::MAX } else { 0 }) {
            if self.passes(filter, member.into()) {
                visit(self, member.into());
            }
        }
    }

    fn one_at_random(&mut self, team: Team, filter: Option<&Expr>, visit: &mut dyn FnMut(&mut Self, Thing)) {
        let mut candidates = SmallVec::<[Thing; 16]>::new();
        self.each_of_team(team, filter, &mut |_, candidate| candidates.push(candidate));
        let pick = self.roll(|generator| generator.below(candidates.len() as u32));
        if let Some(&pick) = candidates.get(pick as usize) {
            visit(self, pick);
        }
    }

    fn each_in_zone(
        &mut self,
        owners: &Selector,
        zone: ZoneId,
        filter: Option<&Expr>,
        visit: &mut dyn FnMut(&mut Self, Thing),
    ) {
        let state = &self.machine.state;
        let mut keepers = SmallVec::<[EntityId; 8]>::new();
        self.each(owners, &mut |eval, owner| {
            let keeper = state[state.owner(owner)].keeper;
            // Members come in the order they entered, so only a minion can lead back to a zone already seen.
            let may_repeat = Thing::Entity(keeper) != owner;
            eval.spent.work -= if may_repeat { keepers.len() as i64 / 8 } else { 0 };
            if !may_repeat || !keepers.contains(&keeper) {
                keepers.push(keeper);
            }
        });
        for &card in keepers.iter().flat_map(|&keeper| state[keeper].pile(zone)) {
            if !self.spend(0) {
                return;
            } else if self.passes(filter, card.into()) {
                visit(self, card.into());
            }
        }
    }

    #[inline]
    pub(super) fn passes(&mut self, filter: Option<&Expr>, candidate: Thing) -> bool {
        self.spent.work -= 1;
        let Some(filter) = filter else { return self.spent.work >= 0 };
        let outer = std::mem::replace(&mut self.scene.it, candidate);
        let passes = self.spend(1) && self.value(filter).is_true();
        self.scene.it = outer;
        passes
    }

    pub(super) fn any(&mut self, selector: &Selector, test: &Test) -> bool {
        let mut others = SmallVec::<[Thing; 4]>::new();
        let mut found = false;
        if let Test::Among(among) = test {
            self.each(among, &mut |_, other| others.push(other));
            others.sort_unstable();
        }
        self.each(selector, &mut |eval, member| {
            found = found || others.binary_search(&member).is_ok() || eval.is(member, test)
        });
        found
    }

    fn is(&mut self, member: Thing, test: &Test) -> bool {
        let (pack, state) = (self.pack, &self.machine.state);
        let entity = &state[state.owner(member)];
        match (test, member) {
            (Test::Among(_), _) => false,
            (Test::Foe, _) => entity.side() != state[self.scene.me].side(),
            (Test::Ally, _) => entity.side() == state[self.scene.me].side(),
            (Test::Player, _) => entity.is_player(),
            (Test::Minion, _) => entity.is_minion(),
            (Test::Dead, _) => !entity.is_alive(),
            (Test::In(zone), _) => member.card().is_some_and(|card| state[card].zone() == Some(*zone)),
            (Test::Intends(tag), _) => {
                let intent = entity.intent().filter(|_| entity.is_alive());
                intent.is_some_and(|intent| pack.entities[entity.kind()].intents[intent].about.tags.contains(tag))
            }
            (Test::Named(label), Thing::Entity(_)) => {
                let kind = &pack.entities[entity.kind()];
                label.names(kind.base.unwrap_or(entity.kind()).0, &kind.about.tags)
            }
            (Test::Named(label), Thing::Card(card)) => {
                self.peek(member);
                label.names(state[card].kind().0, &pack.cards[state[card].kind()].about.tags)
            }
        }
    }
}
