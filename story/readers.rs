//! Which players may read a line of the log.

use cardscript::state::{Cause, Change, ChangeKind, Fact, Whereabouts};
use cardscript::{CardId, CounterId, EntityId, Game, Thing};

/// A line, with what others read in its place.
#[derive(Clone, PartialEq)]
pub(crate) struct Words {
    text: String,
    /// Who may not read the text, and what they read.
    secret: Option<(Barred, String)>,
    /// Who may not know of it at all.
    unaware: Barred,
}

impl Words {
    pub fn open(text: String) -> Self {
        Self { text, secret: None, unaware: Barred::default() }
    }

    pub fn secret(text: String, barred: Barred, masked: impl FnOnce() -> String) -> Self {
        Self { secret: (!barred.is_nobody()).then(|| (barred, masked())), ..Self::open(text) }
    }

    pub fn unknown_to(self, unaware: Barred) -> Self {
        Self { unaware, ..self }
    }

    pub fn read_by(&self, viewer: Option<EntityId>) -> Option<&str> {
        match &self.secret {
            _ if self.unaware.includes(viewer) => None,
            Some((barred, masked)) if barred.includes(viewer) => Some(masked),
            _ => Some(&self.text),
        }
    }
}

/// The players who may not, which for most lines is nobody.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Barred(Vec<EntityId>);

impl Barred {
    pub fn unless(game: &Game, may_read: impl Fn(EntityId) -> bool) -> Self {
        Self(game.state().entities().filter(|&(id, it)| it.is_player() && !may_read(id)).map(|(id, _)| id).collect())
    }

    pub fn includes(&self, viewer: Option<EntityId>) -> bool {
        viewer.is_some_and(|viewer| self.0.contains(&viewer))
    }

    pub fn is_nobody(&self) -> bool {
        self.0.is_empty()
    }

    pub fn and(mut self, others: Self) -> Self {
        self.0.extend(others.0);
        self.0.sort_unstable();
        self.0.dedup();
        self
    }

    pub fn but(mut self, reader: Option<EntityId>) -> Self {
        self.0.retain(|it| Some(*it) != reader);
        self
    }

    /// Those who see a card neither where it is nor at the other places, where it was or goes.
    pub fn from_card(game: &Game, card: CardId, other_places: &[(EntityId, Whereabouts)]) -> Self {
        Self::unless(game, |viewer| {
            game.can_see(viewer, card)
                || other_places.iter().any(|&(owner, at)| game.could_see(viewer, card, owner, at))
        })
    }

    /// Those from whom the status is hidden whose script it is. A card's is told by [`Barred::from_card`].
    pub fn from_status(game: &Game, cause: &Cause) -> Self {
        Self::unless(game, |viewer| cause.card().is_some() || game.knows_cause(viewer, cause))
    }

    /// Those from whom some counter of that entity is hidden. A number that it picks may be meant for that.
    pub fn from_numbers(game: &Game, entity: EntityId) -> Self {
        let counters = game.content().all::<CounterId>();
        Self::unless(game, |viewer| {
            viewer == entity || counters.iter().all(|&it| game.can_see_counter(viewer, entity, it))
        })
    }

    /// Those who may not even know that there was such a change.
    pub fn from_change(game: &Game, change: &Change) -> Self {
        match *change.kind() {
            ChangeKind::Counter { holder, counter, .. } => {
                // Of a hidden card they learn that it changes, unless the counter is a secret in itself.
                let owner = holder.card().and_then(|card| game.state().card(card)).map(|card| card.owner().into());
                Self::unless(game, |viewer| game.can_see_counter(viewer, owner.unwrap_or(holder), counter))
            }
            ChangeKind::Revealed { to: Some(to), .. } => Self::unless(game, |viewer| viewer == to),
            ChangeKind::Fact { fact: Fact::Linked { holder, member, .. }, .. } => Self::unless(game, |viewer| {
                [holder, member].into_iter().filter_map(Thing::card).all(|card| game.can_see(viewer, card))
            }),
            ChangeKind::Revealed { to: None, .. }
            | ChangeKind::Fact { .. }
            | ChangeKind::Field(_)
            | ChangeKind::Moved { .. }
            | ChangeKind::Shuffled { .. }
            | ChangeKind::Generator { .. }
            | ChangeKind::Entity { .. }
            | ChangeKind::Card { .. }
            | ChangeKind::Script { .. }
            | ChangeKind::Grant { .. }
            | ChangeKind::Delay { .. }
            | ChangeKind::Kept { .. }
            | ChangeKind::Data(_)
            | ChangeKind::Signal(_) => Self::default(),
        }
    }
}
