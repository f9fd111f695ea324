//! What must hold of a game's state at every step.

use super::failure::{Failure, ensure};
use crate::engine::base::CounterId;
use crate::engine::game::Game;
use crate::engine::state::{Thing, Whereabouts};

pub(super) fn check(game: &Game) -> Result<(), Failure> {
    check_cards(game)?;
    check_counters(game)
}

fn check_cards(game: &Game) -> Result<(), Failure> {
    let state = game.state();
    let mut found = vec![false; state.cards().len()];
    for (owner, entity) in state.entities() {
        for (zone, cards) in entity.zones() {
            for &card in cards {
                let is_there = state[card].owner() == owner && state[card].zone() == Some(zone);
                ensure(is_there && !std::mem::replace(&mut found[card.number()], true), "a card is in two places")?;
            }
        }
    }
    for delay in &state.delays {
        for card in delay.selection.iter().flatten().filter_map(|thing| thing.card()).chain(delay.this) {
            found[card.number()] |= state[card].whereabouts() == Whereabouts::Loose;
        }
    }
    for (id, card) in state.cards() {
        let may_be_nowhere = card.whereabouts() == Whereabouts::Gone || card.zone().is_none() && game.is_busy();
        ensure(found[id.number()] || may_be_nowhere, "a card is lost")?;
    }
    Ok(())
}

fn check_counters(game: &Game) -> Result<(), Failure> {
    let (state, pack) = (game.state(), &game.content().pack);
    let check = |holder: Thing, (counter, value): (CounterId, i32)| match &pack.counters[counter] {
        bounds if (bounds.min..=bounds.max).contains(&value) => Ok(()),
        bounds => Err(Failure::new(format!("{} of {holder:?} is {value}, out of its bounds", bounds.about.id()))),
    };
    for (id, entity) in state.entities() {
        ensure((0..=entity.max_health()).contains(&entity.health()), "HEALTH is not between 0 and MAXHEALTH")?;
        let never_zero = pack.never_zero.iter().map(|&(counter, _)| (counter, entity.stored(counter)));
        entity.counters().chain(never_zero).try_for_each(|held| check(id.into(), held))?;
    }
    state.cards().try_for_each(|(id, card)| card.counters().try_for_each(|held| check(id.into(), held)))
}
