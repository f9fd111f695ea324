//! Makes changes last for the run: a host's edits, and what FORTHERUN governs. Both are read from the journal.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Ledger;
use crate::engine::base::ZoneId;
use crate::engine::model::Pack;
use crate::engine::state::keeping::add_to;
use crate::engine::state::{
    Brought, CardId, Cause, ChangeKind, GameState, Keeping, Kept, KeptCard, Owed, Record, Spot, Thing, Whereabouts,
    key_number,
};

/// Whose changes are to last.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keeper {
    /// All those of an edit.
    Host,
    /// Those of one statement, without those of the triggers that it set off.
    Statement,
    /// Those of a MOVE, which says outright where its cards belong.
    Move,
}

/// What a card is to be, by the changes so far.
struct Draft {
    kept: Option<KeptCard>,
    /// It is to be just what the card in the game is at the end.
    is_afresh: bool,
}

impl Ledger {
    /// For a game that has just been set up. No change can say that.
    pub fn start_keeping(&mut self, brought: Brought) {
        self.state.keeping = Keeping::starting_with(brought);
    }

    pub fn set_kept(&mut self, pack: &Pack, cause: &Cause, holder: Thing, new: Record) {
        let keeping = &self.state.keeping;
        let is_so = matches!((&new, holder), (Record::Card(new), Thing::Card(card)) if keeping.card(card) == Some(new));
        if !is_so && !keeping.is_off {
            let (old, new) = (keeping.change_of(holder).cloned(), Some(Kept(Arc::new(new))));
            self.write(pack, cause, ChangeKind::Kept { holder, old, new });
        }
    }

    /// Comes before a card is transformed, which wipes what it has gained.
    pub fn set_aside(&mut self, pack: &Pack, cause: &Cause, card: CardId) {
        let grows = |kept: &&KeptCard| pack.has_lasting && kept.zone.is_some() && !kept.is_set_aside;
        let Some(kept) = self.state.keeping.card(card).filter(grows) else { return };
        let counters = self.state.kept_counters(pack, card, kept, &Owed::by(&self.state, Some(card.into())));
        let kept = KeptCard { counters, is_set_aside: true, ..kept.clone() };
        self.set_kept(pack, cause, card.into(), Record::Card(kept));
    }

    /// Makes what has been done to cards last, from that place in the journal on.
    pub fn keep_changes(&mut self, pack: &Pack, cause: &Cause, from: usize, by: Keeper) {
        let (state, mut drafts) = (&self.state, BTreeMap::new());
        let changes = self.journal.changes().get(from..).unwrap_or_default();
        for change in changes.iter().filter(|change| by == Keeper::Host || change.cause == *cause) {
            if let Some(Thing::Card(card)) = change.kind.subject() {
                let first = || Draft { kept: state.keeping.card(card).cloned(), is_afresh: false };
                drafts.entry(card).or_insert_with(first).take(pack, state, &change.kind, by);
            }
        }
        self.work += changes.len() as i64 / 4;
        for (card, Draft { kept, is_afresh }) in drafts {
            let Some(mut kept) = kept else { continue };
            if is_afresh {
                kept = KeptCard { zone: kept.zone, key: kept.key, ..KeptCard::of(&self.state[card], kept.owner) };
            }
            // It has changed hands, and its key may be one of the new owner's.
            if let Some(old) = self.state.keeping.card(card).filter(|old| old.owner != kept.owner) {
                let is_free = |key: &Arc<str>| self.state.card_with_key(kept.owner, key).is_none_or(|it| it == card);
                kept.key = old.key.clone().filter(|key| key_number(key).is_none() && is_free(key));
            }
            self.set_kept(pack, cause, card.into(), Record::Card(kept));
        }
    }
}

impl Draft {
    fn take(&mut self, pack: &Pack, state: &GameState, change: &ChangeKind, by: Keeper) {
        if let ChangeKind::Moved { card, old, new } = *change {
            return self.moved(pack, state, card, [old, new], by);
        }
        // A card that is only in this fight stays so, whatever is done to it.
        let Some(kept) = self.kept.as_mut().filter(|kept| kept.zone.is_some()) else { return };
        match *change {
            ChangeKind::Card { old: Some(old), new: Some(new), .. } if old.age == new.age => upgrade(pack, kept),
            ChangeKind::Card { .. } => self.is_afresh = true,
            ChangeKind::Script { ref new, .. } => kept.script.clone_from(new),
            ChangeKind::Grant { ref grant, added: true, .. } => kept.grants.push(grant.0.clone()),
            ChangeKind::Grant { ref grant, .. } => kept
                .grants
                .iter()
                .rposition(|it| *it == grant.0)
                .into_iter()
                .for_each(|at| drop(kept.grants.remove(at))),
            // What a script does to a counter lasts if the counter is `Lasting`.
            ChangeKind::Counter { counter, new, .. } if by == Keeper::Host => kept.set_counter(counter, new),
            ChangeKind::Counter { .. }
            | ChangeKind::Moved { .. }
            | ChangeKind::Field(_)
            | ChangeKind::Shuffled { .. }
            | ChangeKind::Entity { .. }
            | ChangeKind::Delay { .. }
            | ChangeKind::Generator { .. }
            | ChangeKind::Signal(_)
            | ChangeKind::Fact { .. }
            | ChangeKind::Revealed { .. }
            | ChangeKind::Data(_)
            | ChangeKind::Kept { .. } => {}
        }
    }

    fn moved(&mut self, pack: &Pack, state: &GameState, card: CardId, [old, new]: [Spot; 2], by: Keeper) {
        let is_the_tables = state.table() == Some(new.owner);
        let Some(zone) = new.whereabouts.zone().filter(|_| !is_the_tables) else {
            let leaves = is_the_tables || new.whereabouts == Whereabouts::Gone;
            return self.kept.iter_mut().filter(|_| leaves).for_each(|kept| kept.zone = None);
        };
        // The built-in zones are those that a card goes round in a fight.
        let home = Some(if by != Keeper::Host && zone.is_built_in() { ZoneId::DECK } else { zone });
        let is_sent_home = by == Keeper::Move && home == Some(zone);
        let can_keep = |zone: Option<ZoneId>| zone.is_some_and(|zone| pack.can_keep_in(zone));
        let joins = old.owner != new.owner || !can_keep(old.whereabouts.zone()) || is_sent_home;
        match &mut self.kept {
            Some(kept) if kept.zone.is_some() && joins && state.keeper(kept.owner) != new.owner => {
                (kept.owner, kept.zone) = (new.owner, home);
            }
            Some(kept) if kept.zone.is_some() && (by == Keeper::Move || !can_keep(kept.zone)) => kept.zone = home,
            Some(kept) if kept.zone.is_some() => {}
            kept if joins => {
                let key = kept.take().and_then(|it| it.key);
                *kept = Some(KeptCard { zone: home, key, ..KeptCard::of(&state[card], new.owner) });
                self.is_afresh = true;
            }
            Some(_) | None => {}
        }
    }
}

/// The card in the game may be another by now, so it goes by the kept one's own `Upgrade`.
fn upgrade(pack: &Pack, kept: &mut KeptCard) {
    let Some(kind) = pack.cards[kept.kind].upgrade else { return };
    for (counter, more) in pack.upgrade_of_counters(kept.kind, kind) {
        add_to(pack, &mut kept.counters, counter, more);
    }
    (kept.kind, kept.script) = (kind, None);
}
