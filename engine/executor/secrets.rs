//! Notes when an action gives away what its player could not have known.

use super::Machine;
use crate::engine::base::ZoneId;
use crate::engine::language::Visible;
use crate::engine::model::Pack;
use crate::engine::state::{CardId, EntityId, GameState, Thing, Whereabouts};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Secret {
    RandomDraw,
    HiddenCard,
}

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

impl From<Option<EntityId>> for Secrets {
    #[inline]
    fn from(viewer: Option<EntityId>) -> Self {
        Self { viewer, ..Self::default() }
    }
}

impl Machine {
    #[inline]
    pub(super) fn reveal(&mut self, secret: Secret) {
        self.secrets.first.get_or_insert((secret, self.journal.len()));
    }

    /// Whether reading or touching this would be the action's first secret.
    #[inline]
    pub(super) fn is_secret(&self, pack: &Pack, thing: Thing) -> bool {
        match (thing, self.secrets) {
            (Thing::Card(card), Secrets { viewer: Some(viewer), first: None, .. }) => {
                !self.state.shows(pack, card, viewer)
            }
            _ => false,
        }
    }

    #[inline]
    pub(super) fn touch(&mut self, pack: &Pack, thing: Thing) {
        if self.is_secret(pack, thing) {
            self.reveal(Secret::HiddenCard);
        }
    }
}

impl GameState {
    /// Whether an entity can see which card this is. A card in no zone is seen by its owner.
    pub(crate) fn shows(&self, pack: &Pack, card: CardId, viewer: EntityId) -> bool {
        let visible = self.visibility(pack, card);
        visible == Visible::Everyone || visible == Visible::Owner && self[card].owner == self[viewer].keeper
    }

    pub(crate) fn visibility(&self, pack: &Pack, card: CardId) -> Visible {
        let card = &self[card];
        match card.whereabouts {
            Whereabouts::In(ZoneId::PLAY) if pack.cards[card.kind()].face_down => Visible::Owner,
            Whereabouts::In(zone) => pack.zones[zone].visible,
            Whereabouts::Loose | Whereabouts::Gone => Visible::Owner,
        }
    }
}
