//! The cards' handles, as a save holds them. Those that no longer fit are given anew.

use super::stored::records;
use crate::engine::base::IntoMap;
use crate::engine::state::{self, CardId, EntityId, Held};

records! {
    Handles {
        ;
        /// How many have been given out before everyone.
        open: u32,
        /// And before each entity alone.
        own: Vec<(u32, u32)>,
        cards: Vec<Handled>,
    }
    Handled {
        id: u32;
        open: Option<u32>,
        /// An entity, and its handle.
        own: Option<(u32, u32)>,
    }
}

impl From<&state::Handles> for Handles {
    fn from(handles: &state::Handles) -> Self {
        let own = handles.counts.iter().filter(|(_, count)| **count > 0);
        let cards = handles.held.iter().map(|(card, held)| Handled {
            id: card.0,
            open: held.open,
            own: held.own.map(|(owner, handle)| (owner.0, handle)),
        });
        Self {
            open: handles.counts.get(&None).copied().unwrap_or(0),
            own: own.filter_map(|(owner, &count)| Some((owner.as_ref()?.0, count))).collect(),
            cards: cards.collect(),
        }
    }
}

impl From<&Handles> for state::Handles {
    fn from(stored: &Handles) -> Self {
        let own = stored.own.iter().map(|&(owner, count)| (Some(EntityId(owner)), count));
        let held = stored.cards.iter().map(|it| {
            (CardId(it.id), Held { open: it.open, own: it.own.map(|(owner, handle)| (EntityId(owner), handle)) })
        });
        Self::new(held.into_map(), own.chain([(None, stored.open)]).into_map())
    }
}
