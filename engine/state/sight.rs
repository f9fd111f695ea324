//! Who sees which card, and when an action gives away what its player could not have known.

use super::{CardId, EntityId, GameState, Whereabouts};
use crate::engine::base::ZoneId;
use crate::engine::language::Visible;
use crate::engine::model::Pack;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Secret {
    RandomDraw,
    HiddenCard,
}

/// What one action has given away. Its player may not take back one that has, and a dry run tells by this that a
/// number is uncertain.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Secrets {
    /// Whose action it is.
    pub viewer: Option<EntityId>,
    /// The first, and the length of the journal before it.
    pub first: Option<(Secret, usize)>,
    /// The viewer chose the action itself, rather than the host.
    pub chosen: bool,
    /// Another player has answered a question.
    pub overheard: bool,
}

impl GameState {
    /// Whether an entity can see something of `owner`'s that has this visibility.
    #[inline]
    pub(crate) fn sees(&self, viewer: EntityId, visible: Visible, owner: EntityId) -> bool {
        match visible {
            Visible::Everyone => true,
            Visible::Owner => self.has(viewer.into()) && self.keeper(viewer) == owner,
            Visible::Nobody => false,
        }
    }

    /// Whether an entity can see which card this is.
    #[inline]
    pub(crate) fn shows(&self, pack: &Pack, card: CardId, viewer: EntityId) -> bool {
        self.would_show(pack, card, (self[card].owner, self[card].whereabouts), viewer)
    }

    /// Whether it could, if the card lay there among that owner's.
    #[inline]
    pub(crate) fn would_show(&self, pack: &Pack, card: CardId, at: (EntityId, Whereabouts), viewer: EntityId) -> bool {
        let (owner, whereabouts) = at;
        let visible = match whereabouts {
            Whereabouts::In(ZoneId::PLAY) if pack.cards[self[card].kind()].face_down => Visible::Owner,
            Whereabouts::In(zone) => pack.zones[zone].visible,
            Whereabouts::Loose | Whereabouts::Gone => Visible::Owner,
        };
        self.sees(viewer, visible, owner)
    }
}
