//! The standard commands. They use only what a game's own commands can.

mod counters;
mod ends;
mod entities;
mod events;
mod health;
mod making;
mod playing;
mod selecting;
mod zones;

use cardscript::Registry;

/// Adds every standard command, in the order of the reference.
pub(crate) fn add_to(registry: Registry) -> Registry {
    let families = [
        health::add,
        counters::add,
        zones::add,
        selecting::add,
        making::add,
        entities::add,
        playing::add,
        events::add,
        ends::add,
    ];
    families.into_iter().fold(registry, |registry, add| add(registry))
}
