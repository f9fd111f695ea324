//! Who sees which card and counter, and when an action gives away what its player could not have known.

use super::{CardId, Entity, EntityId, GameState, Thing, Whereabouts};
use crate::engine::base::{CardKind, CounterId, ZoneId};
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
    /// The [bits](crate::engine::language::Topic::bit) of the windows that it has opened and anyone may hear.
    pub opened: u64,
    /// The viewer chose the action itself, rather than the host.
    pub chosen: bool,
    /// Another player has answered a question.
    pub overheard: bool,
    /// A hidden card has not only been moved or changed, but read, or a hidden counter has been either.
    pub has_read: bool,
    /// It has read a link of cards, which may have hidden members.
    pub has_followed_link: bool,
    /// Cards have been shown, and nothing has been selected since. So whoever saw them can follow them.
    pub is_showing: bool,
    /// A deck is being refilled, and will then be shuffled. So nobody need follow the cards.
    pub is_refilling: bool,
    /// Chance has picked the depth of the move that is being made.
    pub is_at_random: bool,
    /// Who knows that the `If` of the trigger which is about to run holds.
    pub admitted: Audience,
    /// That of the script that is running.
    pub course: Course,
}

/// Who knows how a run of a script has gone so far. What it leaves behind tells no more than they know.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Course {
    /// All that it has read, rolled and been answered.
    pub values: Audience,
    /// Which way each of its requirements, options and loops went.
    pub way: Audience,
}

/// Who may know something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Audience {
    #[default]
    Everyone,
    /// That entity, and the minions that share its zones.
    Only(EntityId),
    Nobody,
}

impl Audience {
    /// Of something of that owner's.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn of(visible: Visible, owner: EntityId) -> Self {
        match visible {
            Visible::Everyone => Self::Everyone,
            Visible::Owner => Self::Only(owner),
            Visible::Nobody => Self::Nobody,
        }
    }

    /// Of a card of that kind that lay there among that owner's.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn of_card(pack: &Pack, kind: impl FnOnce() -> CardKind, owner: EntityId, whereabouts: Whereabouts) -> Self {
        let visible = match whereabouts {
            Whereabouts::In(ZoneId::PLAY) if pack.cards[kind()].face_down => Visible::Owner,
            Whereabouts::In(zone) => pack.zones[zone].visible,
            Whereabouts::Loose | Whereabouts::Gone => Visible::Owner,
        };
        Self::of(visible, owner)
    }

    /// Those who are in both.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Everyone, both) | (both, Self::Everyone) => both,
            _ if self == other => self,
            _ => Self::Nobody,
        }
    }

    /// Whether all of those are among it.
    pub fn covers(self, those: Self) -> bool {
        self.and(those) == those
    }

    /// A viewer of `None` is an onlooker, who sees what everyone does.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn includes(self, state: &GameState, viewer: impl Into<Option<EntityId>>) -> bool {
        match self {
            Self::Everyone => true,
            Self::Only(owner) => viewer.into().is_some_and(|it| state.has(it.into()) && state.keeper(it) == owner),
            Self::Nobody => false,
        }
    }
}

impl GameState {
    /// Whether an entity can see which card this is.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn shows(&self, pack: &Pack, card: CardId, viewer: EntityId) -> bool {
        self.audience(pack, card).includes(self, viewer)
    }

    /// Who can see which card this is.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn audience(&self, pack: &Pack, card: CardId) -> Audience {
        self.audience_at(pack, card, self[card].owner, self[card].whereabouts)
    }

    /// Who could, if the card lay there among that owner's.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn audience_at(&self, pack: &Pack, card: CardId, owner: EntityId, whereabouts: Whereabouts) -> Audience {
        Audience::of_card(pack, || self[card].kind(), owner, whereabouts)
    }

    /// Who can see a counter, of those who can see its holder.
    pub(crate) fn counter_audience(&self, pack: &Pack, holder: Thing, counter: CounterId) -> Audience {
        let holder = self.holder_of(pack, holder, counter);
        Audience::of(pack.counters[counter].visible, self.keeper(self.owner(holder)))
    }

    /// Who can see where each card of a pile lies, even if it lies face down. In a shared zone that only owners can
    /// see, everyone does, since each has cards of its own there.
    pub(crate) fn pile_audience(&self, pack: &Pack, holder: EntityId, zone: ZoneId) -> Audience {
        match pack.zones[zone].visible {
            Visible::Owner if pack.zones[zone].shared => Audience::Everyone,
            visible => Audience::of(visible, holder),
        }
    }

    /// Among whose hidden cards one of that owner's is, if it lies there. Nobody knows whose each card of a shared deck
    /// is, so those count as the table's.
    pub(crate) fn pool(&self, pack: &Pack, owner: EntityId, whereabouts: Whereabouts) -> EntityId {
        self.table().filter(|_| whereabouts.zone().is_some_and(|zone| pack.pools(zone))).unwrap_or(owner)
    }

    /// Whether an action that has got under way might have met a hidden card's or status's trigger, modifier or DELAY,
    /// a response, or a link to a hidden card.
    ///
    /// It goes by what the pack has and by where hidden cards lie. Which they are, and whether one did answer, must
    /// make no difference.
    pub(crate) fn might_answer_unseen(&self, pack: &Pack, secrets: &Secrets) -> bool {
        let (Some(viewer), ambushes) = (secrets.viewer, pack.ambushes()) else { return false };
        let mut zones = self.entities().flat_map(|(owner, _)| self.zones(owner));
        let has_secrets = |(id, it): (_, &Entity)| id != viewer && (it.is_player() || self.zones(id).next().is_some());
        ambushes.by_status(secrets.opened)
            || ambushes.by_delay(secrets.opened) && self.entities().any(has_secrets)
            || zones.any(|(zone, cards)| {
                (zone == ZoneId::PLAY || secrets.has_followed_link || ambushes.from(zone, secrets.opened))
                    && cards.iter().any(|&card| !self.shows(pack, card, viewer))
            })
    }
}
