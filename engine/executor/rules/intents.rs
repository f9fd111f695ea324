//! Picks what an entity that is no player will do in its next turn.

use crate::engine::executor::machine::Machine;
use crate::engine::language::Pattern;
use crate::engine::model::{Intent, Pack};
use crate::engine::state::{Cause, EntityId, FieldChange};

#[inline]
pub(crate) fn pick_intent(m: &mut Machine, pack: &Pack, cause: &Cause, entity: EntityId) {
    let (defined, old) = (&pack.entities[m.state()[entity].kind()], m.state()[entity].intent);
    let next = match (defined.pattern, defined.intents.len()) {
        (_, 0) => return,
        (_, 1) => 0,
        (Pattern::Cycle, count) => old.map(|old| old as usize + 1).filter(|&next| next < count).unwrap_or(0),
        (Pattern::Random, _) => intent_at_random(m, cause, &defined.intents),
    };
    m.ledger.set_field(pack, cause, FieldChange::intent(m.state(), entity, Some(next as u32)));
}

#[inline(never)]
fn intent_at_random(m: &mut Machine, cause: &Cause, intents: &[Intent]) -> usize {
    m.add_work(intents.len());
    let weights = || intents.iter().map(|intent| intent.weight);
    let pick = m.ledger.roll(cause, |generator| generator.below(weights().sum()));
    weights().scan(pick, |left, weight| left.checked_sub(weight).map(|rest| *left = rest)).count()
}
