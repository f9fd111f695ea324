//! Health follows the modifiers of MAXHEALTH.

use crate::engine::base::{CounterId, Id};
use crate::engine::executor::machine::{Agent, Machine, Pausable};
use crate::engine::model::Content;
use crate::engine::state::{Cause, EntityId, Fact};

#[inline]
pub(super) fn read_max_health(m: &mut Machine, content: &Content, cause: &Cause, entity: EntityId) -> Pausable<i32> {
    if !content.pack.modifies_max_health || !content.pack.entities[m.state()[entity].kind()].has_health {
        return Ok(m.state()[entity].max_health);
    }
    m.evaluate(content, cause, |eval| eval.counter(entity.into(), CounterId::MAX_HEALTH))
}

/// For everyone alive.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn follow_max_health(m: &mut Machine, content: &Content) -> Pausable {
    if content.pack.modifies_max_health { follow_for_all(m, content) } else { Ok(()) }
}

#[inline(never)]
fn follow_for_all(m: &mut Machine, content: &Content) -> Pausable {
    // What is read here is no value of the script that has just run.
    let (cause, course) = (&Agent::GAME.cause, m.ledger.secrets.course);
    m.work(m.state().entities.len() / 4)?;
    for entity in (0..m.state().entities.len()).map(EntityId::at) {
        if m.state().has_health(&content.pack, entity) {
            let (risen, health) = (note_share(m, content, cause, entity)?, m.state()[entity].health);
            let health = if health > 0 { health.saturating_add(risen) } else { 0 };
            m.ledger.put_counter(&content.pack, cause, entity.into(), CounterId::HEALTH, health);
        }
    }
    m.ledger.secrets.course = course;
    Ok(())
}

/// Takes the modifiers' share as it is now, and says by how much it has risen.
pub(super) fn note_share(m: &mut Machine, content: &Content, cause: &Cause, entity: EntityId) -> Pausable<i32> {
    let share = i64::from(read_max_health(m, content, cause, entity)?) - i64::from(m.state()[entity].max_health);
    let risen = share.saturating_sub(m.state().facts.get(Fact::Share { entity }));
    m.ledger.set_fact(&content.pack, cause, Fact::Share { entity }, share);
    Ok(risen.clamp(0, i32::MAX.into()) as i32)
}
