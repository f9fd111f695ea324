//! Keeps each player's [sightings](Sighting): the hidden cards that it has been shown, for as long as it can tell that
//! they are still there.
//!
//! Whether a sighting lasts must hang only on what its player sees. So a card that leaves a pile unseen ends them all,
//! and one that is seen ends that of a card like it, even if it was another copy.

use std::sync::Arc;

use super::Ledger;
use super::recognise::Glimpse;
use crate::engine::base::ZoneId;
use crate::engine::language::Visible;
use crate::engine::model::Pack;
use crate::engine::state::{Audience, CardId, Cause, Change, ChangeKind, EntityId, Look, Pile, Sighting, Spot};

/// What one player can tell of a card that it does not see, and that leaves its place.
struct Departure {
    /// It knows which place that is.
    is_by_place: bool,
    /// It knows what the script does with the cards that are held up.
    follows_showing: bool,
    /// It sees the card where that arrives.
    glimpse: Option<Glimpse>,
    stays_in_pile: bool,
}

impl Ledger {
    /// A player's, in every pile.
    pub fn sightings(&self, player: EntityId) -> impl Iterator<Item = &Sighting> {
        let all = self.memory.iter().flat_map(|memory| &memory.sightings);
        all.filter(move |((_, of), _)| *of == player).flat_map(|(_, own)| own.iter())
    }

    fn sightings_in(&self, pile: Pile, player: EntityId) -> &[Sighting] {
        self.memory.as_ref().and_then(|memory| memory.sightings.get(&(pile, player))).map_or(&[], |own| own)
    }

    fn has_sightings(&self) -> bool {
        self.memory.as_ref().is_some_and(|memory| !memory.sightings.is_empty())
    }

    fn edit_sightings<T>(&mut self, pile: Pile, player: EntityId, edit: impl FnOnce(&mut Vec<Sighting>) -> T) -> T {
        self.work += 1;
        self.remember(|memory| {
            let own = Arc::make_mut(memory.sightings.entry((pile, player)).or_default());
            let edited = edit(own);
            own.truncate(Sighting::MOST);
            if own.is_empty() {
                memory.sightings.remove(&(pile, player));
            }
            edited
        })
    }

    fn players_among(&mut self, audience: Audience) -> Vec<EntityId> {
        self.work += self.state.entities.len() as i64 / 16;
        let players = self.state.entities().filter(|(id, it)| it.is_player() && audience.includes(&self.state, *id));
        players.map(|(id, _)| id).collect()
    }

    pub(super) fn pile_at(&self, spot: Spot) -> Option<Pile> {
        spot.whereabouts.zone().map(|zone| (self.state.piles.holder(spot.owner, zone), zone))
    }

    pub(super) fn pile_of(&self, card: CardId) -> Option<Pile> {
        self.state[card].zone().map(|zone| (self.state.piles.holder(self.state[card].owner, zone), zone))
    }

    /// Who may know where in a pile a card is. Nobody keeps track of the order of another's hand.
    pub(super) fn who_can_place(&self, pack: &Pack, (holder, zone): Pile, is_told: bool) -> Audience {
        if is_told && pack.zones[zone].visible == Visible::Nobody {
            Audience::Everyone
        } else {
            self.state.pile_audience(pack, holder, zone)
        }
    }

    fn can_place(&self, pack: &Pack, pile: Pile, player: EntityId, is_told: bool) -> bool {
        self.who_can_place(pack, pile, is_told).includes(&self.state, player)
    }

    /// Whether everyone knows from which places the running script has selected its cards.
    pub(super) fn selects_by_place(&self, pack: &Pack, cause: &Cause) -> bool {
        self.follows(pack, cause).and(self.secrets.course.values) == Audience::Everyone
    }

    /// Comes before a card is shown to those.
    pub(super) fn remember_reveal(&mut self, pack: &Pack, cause: &Cause, card: CardId, to: Audience) {
        // The cards of one statement are shown together.
        self.secrets.is_showing &= matches!(self.journal().last().map(Change::kind), Some(ChangeKind::Revealed { .. }));
        if to == Audience::Everyone
            || self.state[card].zone().is_none() && self.audience(pack, card) == Audience::Nobody
        {
            self.show_in_place(pack, card, to);
        }
        let is_by_place = self.selects_by_place(pack, cause);
        self.players_among(to).into_iter().for_each(|player| self.hold_up(pack, card, player, is_by_place));
    }

    /// A player has picked among cards. The others cannot tell which.
    pub fn remember_picks(&mut self, pack: &Pack, player: EntityId, shown: &[CardId], picks: &[CardId]) {
        for &card in shown.iter().take(Sighting::MOST) {
            if self.state[player].is_player() && !self.audience(pack, card).includes(&self.state, player) {
                self.hold_up(pack, card, player, false);
            }
        }
        let picks = &picks[..picks.len().min(Sighting::MOST)];
        self.put_down(|of, card| of != player || !picks.contains(&card));
    }

    fn put_down(&mut self, is_meant: impl Fn(EntityId, CardId) -> bool) {
        let Some(memory) = self.memory.clone() else { return };
        self.work += memory.sightings.len() as i64;
        let is_up = |own: &[Sighting], player| own.iter().any(|it| it.is_held_up && is_meant(player, it.card));
        let lists: Vec<_> = memory.sightings.iter().filter(|(key, own)| is_up(own, key.1)).map(|it| *it.0).collect();
        drop(memory);
        for (pile, player) in lists {
            self.edit_sightings(pile, player, |own| {
                own.iter_mut().for_each(|it| it.is_held_up &= !is_meant(player, it.card))
            });
        }
    }

    fn hold_up(&mut self, pack: &Pack, card: CardId, player: EntityId, is_by_place: bool) {
        if !std::mem::replace(&mut self.secrets.is_showing, true) {
            self.put_down(|_, _| true);
        }
        let Some(pile) = self.pile_of(card) else { return };
        let (glimpse, is_placed) = (self.glimpse(card, pile), self.can_place(pack, pile, player, is_by_place));
        self.edit_sightings(pile, player, |own| {
            let followed = own.iter().position(|it| it.card == card && (it.is_held_up || it.is_placed && is_placed));
            let was_placed = followed.map(|at| own.remove(at).is_placed);
            if was_placed.is_none() {
                own.iter_mut().for_each(|it| it.is_placed &= is_placed || it.is_held_up);
                glimpse.recognise(pack, own, |it| !it.is_held_up);
            }
            let (is_placed, is_anyones) = (is_placed || was_placed == Some(true), pack.pools(pile.1));
            own.push(Sighting { card, look: Arc::new(glimpse.look), is_placed, is_held_up: true, is_anyones });
        });
    }

    /// Comes before a shuffle.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn lose_sight_of(&mut self, pile: Pile) {
        if self.has_sightings() {
            std::hint::cold_path();
            self.work += self.memory.as_ref().map_or(0, |memory| memory.sightings.len() as i64 / 8);
            self.remember(|memory| memory.sightings.retain(|(of, _), _| *of != pile));
        }
    }

    /// Comes before a move. In a game with a table, a player also keeps sight of a card that it sees go out of sight.
    pub(super) fn keep_in_sight(&mut self, pack: &Pack, cause: &Cause, card: CardId, old: Spot, new: Spot) {
        let zones = [old, new].map(|it| it.whereabouts.zone());
        let after =
            zones[1].map_or(Audience::Nobody, |_| self.state.audience_at(pack, card, new.owner, new.whereabouts));
        let mut before = self.audience(pack, card);
        if zones[0].is_none() {
            before = before.and(self.follows(pack, cause)).and(self.secrets.course.values);
        }
        let is_at_random = self.secrets.is_at_random;
        // A deck that is refilled is about to be shuffled. A depth that chance has picked is a secret.
        let goes_under = zones == [Some(ZoneId::DISCARD), Some(ZoneId::DECK)] && new.depth > 0 && !is_at_random;
        let refills = goes_under || self.secrets.is_refilling;
        let is_watched = self.state.table().is_some() && !refills && before.and(after) != before;
        if !is_watched && !self.has_sightings() {
            return;
        }
        let (from, to, follows) = (self.pile_at(old), self.pile_at(new), self.follows(pack, cause));
        let (is_by_place, mut look) = (self.selects_by_place(pack, cause), None);
        for player in self.players_among(Audience::Everyone) {
            let [sees, arrives_in_sight, follows] = [before, after, follows].map(|it| it.includes(&self.state, player));
            let was_shown = from.filter(|&from| !self.sightings_in(from, player).is_empty()).and_then(|from| {
                let departure = Departure {
                    is_by_place: is_by_place || self.can_place(pack, from, player, false),
                    follows_showing: follows && self.secrets.is_showing,
                    glimpse: (arrives_in_sight && !sees).then(|| self.glimpse(card, from)),
                    stays_in_pile: Some(from) == to,
                };
                self.edit_sightings(from, player, |own| leave(pack, own, card, (!sees).then_some(departure)))
            });
            let Some(to) = to.filter(|_| !arrives_in_sight) else { continue };
            let is_placed = self.can_place(pack, to, player, follows && !is_at_random);
            if !is_placed && self.sightings_in(to, player).iter().any(|it| it.is_placed) {
                self.edit_sightings(to, player, |own| unplace(own));
            }
            let is_held_up = was_shown.as_ref().is_some_and(|it| it.is_held_up);
            let is_anyones = pack.pools(to.1) && was_shown.as_ref().is_some_and(|it| it.is_anyones);
            let look = match was_shown {
                Some(shown) if !sees => shown.look,
                None if !sees || !is_watched => continue,
                Some(_) | None => look.get_or_insert_with(|| Arc::new(Look::of(&self.state[card]))).clone(),
            };
            self.edit_sightings(to, player, |own| own.push(Sighting { card, look, is_placed, is_held_up, is_anyones }));
        }
    }
}

/// Gives the card's own sighting, if the player can follow it. With no `departure`, the player sees the card.
fn leave(pack: &Pack, own: &mut Vec<Sighting>, card: CardId, departure: Option<Departure>) -> Option<Sighting> {
    let at = own.iter().position(|it| it.card == card);
    let Some(Departure { is_by_place, follows_showing, glimpse, stays_in_pile }) = departure else {
        return at.map(|at| own.remove(at));
    };
    if let Some(at) = at.filter(|&at| own[at].is_held_up && follows_showing || own[at].is_placed && is_by_place) {
        return Some(own.remove(at));
    } else if !is_by_place {
        unplace(own);
    }
    if let Some(glimpse) = glimpse {
        glimpse.recognise(pack, own, |_| true);
    } else if !stays_in_pile {
        own.retain(|it| it.is_placed);
    }
    None
}

fn unplace(own: &mut [Sighting]) {
    own.iter_mut().for_each(|it| it.is_placed = false);
}
