//! What starts afresh with a turn or a round: resources that reset, and the uses of a turn.

use smallvec::SmallVec;

use crate::engine::executor::machine::{Agent, Machine, Pausable};
use crate::engine::language::Period;
use crate::engine::model::{Pack, Reset};
use crate::engine::state::{Fact, GameState, Thing};

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn start_afresh(m: &mut Machine, pack: &Pack, period: Period) -> Pausable {
    if pack.resets.is_empty() && m.state().facts.is_empty() { Ok(()) } else { reset_all(m, pack, period) }
}

#[inline(never)]
fn reset_all(m: &mut Machine, pack: &Pack, period: Period) -> Pausable {
    let cause = &Agent::GAME.cause;
    let used: Vec<_> = m.state().facts.uses_in_turn().take_while(|_| period == Period::Turn).collect();
    used.into_iter().for_each(|uses| m.ledger.set_fact(pack, cause, uses, 0));
    let mut holders = None;
    for reset in pack.resets.iter().filter(|reset| reset.period == period) {
        let (entities, cards) = (m.state().entities.len(), m.state().cards.len());
        m.work(1 + (entities + cards) / 8)?;
        for &holder in &*holders.get_or_insert_with(|| possible_holders(pack, m.state())) {
            if m.state().stored(holder, reset.counter) != reset.to && has_it(pack, m.state(), holder, reset) {
                m.ledger.put_counter(pack, cause, holder, reset.counter, reset.to);
            }
        }
    }
    Ok(())
}

/// Every entity, and the few cards that have anything to do with a resource that resets.
fn possible_holders(pack: &Pack, state: &GameState) -> SmallVec<[Thing; 16]> {
    let touched: Vec<_> = state.facts.touched().collect();
    let is_listed = pack.resets.iter().any(|reset| pack.puts_on_cards(reset.counter));
    let resets = |counter| pack.counters[counter].resets;
    let cards = state.cards().filter(|(id, card)| {
        card.counters.held().any(|held| resets(held.counter))
            || is_listed && pack.cards[card.kind()].counters.iter().any(|(listed, _)| resets(*listed))
            || touched.binary_search(id).is_ok()
    });
    state.entities().map(|(id, _)| id.into()).chain(cards.map(|(id, _)| id.into())).collect()
}

/// A card has a resource that its definition lists, or that has been changed on it.
fn has_it(pack: &Pack, state: &GameState, holder: Thing, &Reset { counter, .. }: &Reset) -> bool {
    let Thing::Card(card) = holder else { return state.holder_of(pack, holder, counter) == holder };
    state.is_present(holder)
        && !pack.counters[counter].shared
        && (state.stored(holder, counter) != pack.counters[counter].bound(0)
            || pack.cards[state[card].kind()].counters.iter().any(|(listed, _)| *listed == counter)
            || state.facts.holds(Fact::Touched { card, counter }))
}
