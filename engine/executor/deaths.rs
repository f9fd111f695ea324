//! Checks who dies.

use super::group::Group;
use super::{Flow, Frame, Machine};
use crate::engine::base::Fraction;
use crate::engine::language::Window;
use crate::engine::model::Content;
use crate::engine::state::{Cause, ChangeKind, EntityId, Life, Thing};

#[derive(Clone, Copy, Debug)]
pub(super) struct Deaths {
    stage: Stage,
    /// Those at 0 health, and later those who died.
    group: Group,
    next: u32,
    /// Those whose death this check has seen cancelled and who are still at 0, in order.
    spared: Group,
    /// Where in [`Machine::gathered`] those whose death was cancelled are listed.
    cancelled: u32,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    Start,
    Look,
    Warn,
    Warned,
    Mourn,
}

impl Deaths {
    pub fn new() -> Self {
        Self { stage: Stage::Start, group: Group::NOBODY, next: 0, spared: Group::NOBODY, cancelled: 0 }
    }
}

impl Machine {
    pub(super) fn check_deaths(&mut self, content: &Content, mut deaths: Deaths) -> Flow {
        let flow = self.death_stages(content, &mut deaths);
        self.park(flow, || Frame::Deaths(deaths))
    }

    fn is_at_zero(&self, entity: Thing) -> bool {
        entity.entity().is_some_and(|entity| self.state[entity].is_alive() && self.state[entity].health == 0)
    }

    fn death_stages(&mut self, content: &Content, deaths: &mut Deaths) -> Flow {
        loop {
            let current = self.member(deaths.group, deaths.next).and_then(Thing::entity);
            match (deaths.stage, current) {
                (Stage::Start, _) => (self.busy, deaths.stage) = (self.busy + 1, Stage::Look),
                (Stage::Look, _) => {
                    deaths.group = self.newly_at_zero(deaths.spared)?;
                    if deaths.group.is_empty() {
                        (self.busy, self.listeners.dying) = (self.busy - 1, !deaths.spared.is_empty());
                        return Ok(());
                    }
                    (deaths.stage, deaths.next, deaths.cancelled) = (Stage::Warn, 0, self.gathered.len() as u32);
                }
                (Stage::Warn, Some(entity)) => {
                    deaths.stage = Stage::Warned;
                    let source = self.killer(entity);
                    self.open_before(content, Window::IncomingDeath, entity, Fraction::ONE, |event| {
                        event.source = source
                    })?;
                }
                (Stage::Warned, entity) => {
                    self.gathered.extend(entity.filter(|_| self.verdict.is_none()).map(Thing::Entity));
                    (deaths.stage, deaths.next) = (Stage::Warn, deaths.next + 1);
                }
                (Stage::Warn, None) => self.die_together(content, deaths),
                (Stage::Mourn, Some(entity)) => {
                    deaths.next += 1;
                    let source = self.killer(entity);
                    self.open(content, Window::Died, entity, |event| event.source = source)?;
                }
                (Stage::Mourn, None) => deaths.stage = Stage::Look,
            }
        }
    }

    fn killer(&self, entity: EntityId) -> EntityId {
        self.state[entity].life.felled_by.unwrap_or(entity)
    }

    fn newly_at_zero(&mut self, spared: Group) -> Flow<Group> {
        self.work(1 + self.state.entities.len() / 4)?;
        let start = self.members.len();
        for (entity, it) in self.state.entities() {
            if it.health == 0 && it.is_alive() && spared.among(&self.members).binary_search(&entity.into()).is_err() {
                self.members.push(entity.into());
            }
        }
        Ok(self.group_from(start))
    }

    fn die_together(&mut self, content: &Content, deaths: &mut Deaths) {
        let (cancelled, start) = (deaths.cancelled as usize, self.members.len());
        // Dying is the game's doing, not that of the statement before it.
        let cause = std::mem::replace(&mut self.run.cause, Cause::of(crate::engine::model::Origin::Game));
        for index in 0..deaths.group.len() {
            let doomed = self
                .member(deaths.group, index)
                .filter(|it| self.is_at_zero(*it) && self.gathered[cancelled..].binary_search(it).is_err());
            if let Some(entity) = doomed.and_then(Thing::entity) {
                let old = self.state[entity].life;
                self.write(&content.pack, ChangeKind::Life { entity, old, new: Life { dead: true, ..old } });
                self.members.push(entity.into());
            }
        }
        self.run.cause = cause;
        (deaths.group, deaths.stage, deaths.next) = (self.group_from(start), Stage::Mourn, 0);

        self.gathered.extend_from_slice(deaths.spared.among(&self.members));
        self.gathered[cancelled..].sort_unstable();
        let mut gathered = std::mem::take(&mut self.gathered);
        gathered.extract_if(cancelled.., |entity| !self.is_at_zero(*entity)).for_each(drop);
        self.gathered = gathered;
        deaths.spared = self.group_gathered(cancelled);
    }
}
