//! Kills, and checks who dies.

use std::collections::BTreeSet;

use super::{Loans, follow_max_health};
use crate::engine::base::{CounterId, Fraction};
use crate::engine::executor::command::Op;
use crate::engine::executor::live::Fork;
use crate::engine::executor::machine::{Agent, Group, Machine, Pausable};
use crate::engine::language::Window;
use crate::engine::model::{Content, Pack};
use crate::engine::state::{Cause, ChangeKind, EntityId, Fact, GameState, Thing};

impl Op {
    /// Sets an entity's health to 0, with no damage or loss, and makes SELF the cause of its death. IncomingDeath can
    /// still save it. The result is 1.
    pub fn kill(who: impl Into<Thing>) -> Self {
        Self::on_living(who.into(), 0, |m, content, run, entity, _| {
            let (pack, agent) = (&*content.pack, &run.agent);
            m.ledger.take_health(pack, &agent.cause, entity, i64::MAX);
            // It may have had no health left to take.
            m.ledger.set_felled_by(pack, &agent.cause, entity);
            m.ledger.set_fact(
                pack,
                &agent.cause,
                Fact::Struck { entity },
                (!m.state().has_health(pack, entity)).into(),
            );
            m.note_blow(agent, entity);
            Ok(1)
        })
    }
}

/// One check, which goes round again for as long as others reach 0 health meanwhile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deaths {
    stage: Stage,
    /// Those at 0 health, and later those who died, with the place of the next whose window is to open.
    group: Group,
    next: u32,
    /// Those whose death this check has seen cancelled and who are still at 0, in order.
    spared: Group,
    /// How long the journal was when that was last so.
    spared_at: usize,
    /// The mark from which what is gathered are those whose death was cancelled in this round.
    cancelled: u32,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    Look,
    IncomingDeath,
    Died,
}

pub(crate) fn check_deaths(m: &mut Machine, content: &Content, agent: &mut Agent) -> Pausable {
    let fresh = |m: &mut Machine| {
        m.hold_deaths(true);
        let (group, spared) = (Group::NOBODY, Group::NOBODY);
        Ok(Deaths { stage: Stage::Look, group, next: 0, spared, spared_at: 0, cancelled: 0 })
    };
    m.perform(fresh, |m, deaths| deaths.advance(m, content, agent))
}

/// One without health is only once KILL has struck it.
fn is_at_zero(pack: &Pack, state: &GameState, entity: Thing) -> bool {
    let Some(entity) = entity.entity().filter(|&it| state[it].is_alive() && state[it].health == 0) else {
        return false;
    };
    state.has_health(pack, entity) || state.facts.holds(Fact::Struck { entity })
}

/// Those die at once, with no health and no window. Their UNTILs end.
pub(super) fn end_lives(m: &mut Machine, pack: &Pack, cause: &Cause, doomed: Group) -> Pausable {
    for index in 0..doomed.len() {
        if let Thing::Entity(entity) = m.member(&doomed, index) {
            m.ledger.take_health(pack, cause, entity, i64::MAX);
            m.ledger.set_dead(pack, cause, entity, true);
            m.ledger.take_fact(pack, cause, Fact::Struck { entity });
        }
    }
    if m.state().facts.is_empty() { Ok(()) } else { Loans::of_the_dead(m).take_back(m, pack) }
}

impl Deaths {
    fn advance(&mut self, m: &mut Machine, content: &Content, agent: &mut Agent) -> Pausable {
        loop {
            match (self.stage, m.members(&self.group).get(self.next as usize).and_then(|it| it.entity())) {
                (Stage::Look, _) => {
                    follow_max_health(m, content)?;
                    self.group = self.newly_at_zero(m, &content.pack)?;
                    if self.group.is_empty() || !m.suppose(Fork::Deaths, true) {
                        m.hold_deaths(false);
                        m.ledger.checked_deaths(!self.spared.is_empty() || content.pack.modifies_max_health);
                        return Ok(());
                    }
                    (self.stage, self.next, self.cancelled) = (Stage::IncomingDeath, 0, m.gathered_so_far());
                }
                (Stage::IncomingDeath, Some(entity)) => {
                    if open(m, content, agent, Window::IncomingDeath, entity)?.is_none() {
                        m.gather(entity);
                        m.keep_blow(&content.pack, entity);
                        m.ledger.take_fact(&content.pack, &Agent::GAME.cause, Fact::Struck { entity });
                    }
                    self.next += 1;
                }
                (Stage::IncomingDeath, None) => self.die_together(m, &content.pack)?,
                (Stage::Died, Some(entity)) => {
                    open(m, content, agent, Window::Died, entity)?;
                    m.ledger.set_blow(entity, None);
                    self.next += 1;
                }
                (Stage::Died, None) => {
                    self.forget_the_healed(m);
                    self.stage = Stage::Look;
                }
            }
        }
    }

    fn newly_at_zero(&self, m: &mut Machine, pack: &Pack) -> Pausable<Group> {
        m.work(1 + m.state().entities.len() / 4)?;
        let from = m.gathered_so_far();
        m.with_gathered(|m, found| {
            let at_zero =
                m.state().entities().map(|(id, _)| Thing::Entity(id)).filter(|&it| is_at_zero(pack, m.state(), it));
            found.extend(at_zero.filter(|entity| m.members(&self.spared).binary_search(entity).is_err()));
        });
        Ok(m.group_gathered(from))
    }

    /// Those die whose death was not cancelled, and who are still at 0.
    fn die_together(&mut self, m: &mut Machine, pack: &Pack) -> Pausable {
        let (cancelled, dead) = (self.cancelled as usize, m.gathered_so_far());
        for index in 0..self.group.len() {
            let was_cancelled =
                |it: &Thing| m.gathered(self.cancelled)[..dead as usize - cancelled].binary_search(it).is_ok();
            let doomed =
                Some(m.member(&self.group, index)).filter(|it| is_at_zero(pack, m.state(), *it) && !was_cancelled(it));
            doomed.into_iter().for_each(|entity| m.gather(entity));
        }
        (self.group, self.stage, self.next) = (m.group_gathered(dead), Stage::Died, 0);
        // Dying is the game's doing, not that of the statement before it.
        end_lives(m, pack, &Agent::GAME.cause, self.group)?;

        m.with_gathered(|m, spared| {
            spared.extend_from_slice(m.members(&self.spared));
            spared[cancelled..].sort_unstable();
            spared.extract_if(cancelled.., |entity| !is_at_zero(pack, m.state(), *entity)).for_each(drop);
        });
        (self.spared, self.spared_at) = (m.group_gathered(self.cancelled), m.ledger.written());
        Ok(())
    }

    /// Whoever has been spared and has had health since is at 0 anew, if at all.
    fn forget_the_healed(&mut self, m: &mut Machine) {
        if self.spared.is_empty() {
            return;
        }
        let mut healed = BTreeSet::new();
        for change in &m.ledger.journal()[self.spared_at..] {
            if let ChangeKind::Counter { holder, counter: CounterId::HEALTH, .. } = change.kind {
                healed.insert(holder);
            }
        }
        let spared: Vec<_> = m.members(&self.spared).iter().copied().filter(|it| !healed.contains(it)).collect();
        self.spared = m.group(spared);
    }
}

/// A death has the source, the tags and the card of the script that took the entity's last health.
fn open(
    m: &mut Machine,
    content: &Content,
    agent: &mut Agent,
    window: Window,
    dying: EntityId,
) -> Pausable<Option<Fraction>> {
    let killer = m.state()[dying].life.felled_by.unwrap_or(dying);
    let blow = m.last_blow(dying);
    m.open(content, agent, window, dying, Fraction::ONE, |event| {
        (event.source, event.tags, event.card) = (killer, blow.tags, Group::of(blow.cause.card));
    })
}
