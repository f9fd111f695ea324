//! Picks what an entity that is no player will do in its next turn.

use crate::engine::base::EntityKind;
use crate::engine::base::name::fold;
use crate::engine::executor::command::Op;
use crate::engine::executor::machine::{Machine, Pausable, Scene};
use crate::engine::language::Pattern;
use crate::engine::model::{Content, EntityDef, Origin, Pack};
use crate::engine::state::{Cause, EntityId, Fact, FieldChange, Thing};

impl Content {
    /// The place among its definition's intents of the first with that `Name`, in any letter case.
    pub fn intent_named(&self, entity: EntityKind, name: &str) -> Option<usize> {
        self.pack.entities.get(entity)?.intents.iter().position(|intent| fold(&intent.about.name) == fold(name))
    }
}

impl Op {
    /// Makes the intent at that place among its definition's an entity's next, if it has one there. The result is 1.
    pub fn set_intent(who: impl Into<Thing>, place: impl Into<Option<usize>>) -> Self {
        let place = place.into().and_then(|place| place.try_into().ok()).unwrap_or(i64::MAX);
        Self::on_living(who.into(), place, |m, content, run, entity, place| {
            let (pack, cause) = (&*content.pack, &run.agent.cause);
            let defined = &pack.entities[m.state()[entity].kind()];
            m.add_work(defined.intents.len());
            if place >= defined.intents.len() as i64 {
                return Ok(0);
            }
            let is_its_turn = m.state().turn.entity == Some(entity);
            if is_its_turn || m.state()[entity].intent != Some(place as u32) {
                set_intent(m, pack, cause, entity, place as usize);
            }
            m.ledger.set_fact(pack, cause, Fact::IntentSet { entity }, is_its_turn.into());
            Ok(1)
        })
    }
}

#[inline]
pub(crate) fn pick_intent(m: &mut Machine, content: &Content, cause: &Cause, entity: EntityId) -> Pausable {
    let (pack, old) = (&*content.pack, m.state()[entity].intent());
    let defined = &pack.entities[m.state()[entity].kind()];
    let next = match defined.intents.len() {
        0 => return Ok(()),
        1 => 0,
        _ if defined.is_choosy => {
            let allowed = allowed(m, content, cause, entity)?;
            pick(m, cause, entity, defined, old, |place| allowed[place])
        }
        _ => pick(m, cause, entity, defined, old, |_| true),
    };
    set_intent(m, pack, cause, entity, next);
    Ok(())
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn set_intent(m: &mut Machine, pack: &Pack, cause: &Cause, entity: EntityId, place: usize) {
    if pack.entities[m.state()[entity].kind()].is_choosy {
        let before =
            if m.state()[entity].intent() == Some(place) { m.state().facts.get(Fact::InARow { entity }) } else { 0 };
        m.ledger.set_fact(pack, cause, Fact::InARow { entity }, before.saturating_add(1));
    }
    m.ledger.set_field(pack, cause, FieldChange::intent(m.state(), entity, Some(place as u32)));
}

/// For each intent, whether its `If` and its `InARow` let it be picked. If that leaves none, they let all be.
#[cold]
fn allowed(m: &mut Machine, content: &Content, cause: &Cause, entity: EntityId) -> Pausable<Vec<bool>> {
    let (it, running) = (&m.state()[entity], m.state().facts.get(Fact::InARow { entity }));
    let (defined, old) = (&content.pack.entities[it.kind()], it.intent());
    let mut allowed: Vec<_> = m.evaluate(content, cause, |eval| {
        let allowed = defined.intents.iter().enumerate().map(|(place, intent)| {
            (old != Some(place) || intent.in_a_row.is_none_or(|most| running < i64::from(most)))
                && (intent.weight > 0 || defined.pattern == Pattern::Cycle)
                && eval.holds(&Scene::of(entity, None), intent.condition.as_ref())
        });
        allowed.collect()
    })?;
    if !allowed.contains(&true) {
        allowed.fill(true);
    }
    m.work(allowed.len()).map(|()| allowed)
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn pick(
    m: &mut Machine,
    cause: &Cause,
    entity: EntityId,
    defined: &EntityDef,
    old: Option<usize>,
    is_allowed: impl Fn(usize) -> bool,
) -> usize {
    let (intents, after) = (&defined.intents, old.map_or(0, |old| old + 1));
    if defined.pattern == Pattern::Cycle {
        return (after..intents.len()).chain(0..intents.len()).find(|&place| is_allowed(place)).unwrap_or(0);
    }
    m.add_work(intents.len());
    let weights =
        || intents.iter().enumerate().map(|(place, intent)| if is_allowed(place) { intent.weight } else { 0 });
    let is_open = (0..intents.len()).filter(|&place| is_allowed(place)).count() > 1;
    if is_open && m.glances.is_some() {
        return pick_in_preview(m, cause, entity, weights().collect());
    }
    let pick = if is_open { m.ledger.roll(cause, |generator| generator.below(weights().sum())) } else { 0 };
    weights().scan(pick, |left, weight| left.checked_sub(weight).map(|rest| *left = rest)).count()
}

/// A preview tries each intent once, whatever its weight, and only for those whose pick has turned out to matter.
#[cold]
fn pick_in_preview(m: &mut Machine, cause: &Cause, entity: EntityId, weights: Vec<u32>) -> usize {
    let places: Vec<_> = (0..weights.len()).filter(|&place| weights[place] > 0).collect();
    // One that a script has picked in the entity's own turn may be about to run.
    let can_wait = places.len() > 1 && (cause.origin == Origin::Game || m.state().turn.entity != Some(entity));
    let pick = match m.glances.as_deref().filter(|it| can_wait && !it.followed.contains(&entity)) {
        Some(glances) => {
            glances.log().picks.push((entity, m.ledger.written()));
            0
        }
        None => m.ledger.roll(cause, |generator| generator.below(places.len() as u32)),
    };
    places.get(pick as usize).copied().unwrap_or(weights.len())
}
