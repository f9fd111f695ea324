//! Brings cards and entities into the game.

use smallvec::SmallVec;

use super::{Flow, Frame, Limit, Machine, Pause};
use crate::engine::base::{CardKind, CounterId, EntityKind, Id, TagId, ZoneId, limits};
use crate::engine::language::{Pattern, Window};
use crate::engine::model::{Content, Pack, ParsedTokenSet};
use crate::engine::state::{Arrival, CardId, ChangeKind, EntityId, Face, Grant, Granted, Spot, Thing, Whereabouts};

#[derive(Clone, Copy, Debug)]
pub(super) struct Summon {
    kind: EntityKind,
    count: u32,
    made: u32,
}

impl Summon {
    pub fn new(kind: EntityKind, count: u32) -> Self {
        Self { kind, count, made: 0 }
    }
}

impl Machine {
    /// A card in no zone, with these counters.
    pub(crate) fn make_card(
        &mut self,
        pack: &Pack,
        kind: CardKind,
        owner: EntityId,
        counters: &[(CounterId, i32)],
    ) -> Flow<CardId> {
        if self.state.cards.len() >= limits::CARDS {
            return Err(Pause::Passed(Limit::Cards));
        }
        let (card, face) = (CardId::at(self.state.cards.len()), Face { kind, age: self.state.clock });
        self.write(pack, ChangeKind::Card { card, owner: self.state[owner].keeper, old: None, new: Some(face) });
        self.furnish(pack, card.into(), counters).map(|()| card)
    }

    /// Gives a holder its first counters.
    pub(crate) fn furnish(&mut self, pack: &Pack, holder: Thing, counters: &[(CounterId, i32)]) -> Flow {
        for &(counter, value) in pack.never_zero.iter().chain(counters) {
            self.write_counter(pack, holder, counter, |_| value);
        }
        self.work(pack.never_zero.len() + counters.len())
    }

    /// Puts a card at the bottom of another zone of its owner's, whatever its limit.
    pub(crate) fn deal(&mut self, card: CardId, zone: ZoneId) {
        let old = self.state.spot(card);
        let depth = self.state[old.owner].pile(zone).len() as u32;
        self.meter.work(old.depth as usize / 64);
        self.write_move(card, old, Spot { whereabouts: Whereabouts::In(zone), depth, ..old });
    }

    /// Gives a card a script and grants in place of any it has.
    pub(crate) fn reword(
        &mut self,
        pack: &Pack,
        card: CardId,
        script: Option<ParsedTokenSet>,
        grants: &[Grant],
    ) -> Flow {
        self.rewrite(pack, card, script);
        while let Some(grant) = self.state[card].grants().last() {
            self.write(pack, ChangeKind::Grant { card, grant: Granted(grant.clone()), added: false });
        }
        self.keep(grants.len())?;
        grants
            .iter()
            .for_each(|grant| self.write(pack, ChangeKind::Grant { card, grant: Granted(grant.clone()), added: true }));
        Ok(())
    }

    pub(crate) fn rewrite(&mut self, pack: &Pack, card: CardId, new: Option<ParsedTokenSet>) {
        let old = self.state[card].own_script().cloned();
        if old != new {
            self.write(pack, ChangeKind::Script { card, old, new });
        }
    }

    pub(super) fn create(&mut self, pack: &Pack, kind: CardKind, count: u32) -> Flow {
        self.steps(count.into())?;
        for _ in 0..count {
            let card = self.make_card(pack, kind, self.run.env.me, &pack.cards[kind].counters)?;
            self.gathered.push(card.into());
        }
        self.achieved(count as i32)
    }

    pub(super) fn create_at_random(&mut self, pack: &Pack, tags: &[TagId], most: u32) -> Flow {
        let rarest =
            tags.iter().map(|&tag| &pack.tagged_cards[tag][..]).min_by_key(|cards| cards.len()).unwrap_or_default();
        let has_all = |kind: &CardKind| tags.iter().all(|tag| pack.cards[*kind].about.tags.contains(tag));
        self.work(rarest.len() * tags.len())?;
        let mut kinds: SmallVec<[_; 128]> = rarest.iter().copied().filter(has_all).collect();
        let count = kinds.len().min(most as usize);
        self.work(count * kinds.len() / 64)?;
        self.roll(|generator| generator.pick(&mut kinds, count));
        kinds[..count].iter().try_for_each(|&kind| self.create(pack, kind, 1))?;
        self.achieved(count as i32)
    }

    pub(super) fn copy(&mut self, pack: &Pack, original: CardId, count: u32) -> Flow {
        let card = &self.state[original];
        let (kind, counters, script, grants) =
            (card.kind(), card.counters.by_age(), card.own_script().cloned(), card.grants().to_vec());
        self.steps(i64::from(count) * (1 + grants.len() as i64))?;
        for _ in 0..count {
            let copy = self.make_card(pack, kind, self.run.env.me, &counters)?;
            self.reword(pack, copy, script.clone(), &grants)?;
            self.gathered.push(copy.into());
        }
        self.achieved(count as i32)
    }

    pub(super) fn transform(&mut self, pack: &Pack, card: CardId, kind: CardKind) -> Flow {
        for (counter, _) in self.state[card].counters.by_age() {
            self.write_counter(pack, card.into(), counter, |_| 0);
        }
        self.reword(pack, card, None, &[])?;
        self.destine(pack, card, None);
        self.write_x(pack, card, 0);
        let (owner, old, new) = (self.state[card].owner, self.state[card].face, Face { kind, age: self.state.clock });
        self.write(pack, ChangeKind::Card { card, owner, old: Some(old), new: Some(new) });
        self.furnish(pack, card.into(), &pack.cards[kind].counters)?;
        self.achieved(1)
    }

    #[inline]
    pub(super) fn write_x(&mut self, pack: &Pack, card: CardId, new: i32) {
        let old = self.state[card].x;
        if old != new {
            self.write(pack, ChangeKind::X { card, old, new });
        }
    }

    /// An entity with its health, but no counter, card or intent yet.
    pub(crate) fn admit(
        &mut self,
        pack: &Pack,
        kind: EntityKind,
        side: u32,
        health: i32,
        max_health: i32,
    ) -> Flow<EntityId> {
        if self.state.entities.len() >= limits::ENTITIES {
            return Err(Pause::Passed(Limit::Entities));
        }
        let (entity, defined) = (EntityId::at(self.state.entities.len()), &pack.entities[kind]);
        let arrival = Arrival { kind, side, player: defined.player, minion: defined.minion, age: self.state.clock };
        self.write(pack, ChangeKind::Entity { entity, old: None, new: Some(arrival) });
        self.write_counter(pack, entity.into(), CounterId::MAX_HEALTH, |_| max_health);
        self.write_counter(pack, entity.into(), CounterId::HEALTH, |_| health);
        self.work(pack.rules.len()).map(|()| entity)
    }

    pub(super) fn summon(&mut self, content: &Content, mut summon: Summon) -> Flow {
        let (pack, side) = (&*content.pack, self.state[self.run.env.me].side());
        let defined = &pack.entities[summon.kind];
        while summon.made < summon.count {
            self.steps(1 + defined.zones.iter().map(|(_, cards)| cards.len() as i64).sum::<i64>())?;
            let entity =
                self.admit(pack, summon.kind, side, defined.health, defined.max_health.unwrap_or(defined.health))?;
            self.furnish(pack, entity.into(), &defined.counters)?;
            for (zone, kind) in
                defined.zones.iter().flat_map(|(zone, cards)| cards.iter().map(move |kind| (*zone, *kind)))
            {
                let card = self.make_card(pack, kind, entity, &pack.cards[kind].counters)?;
                self.place(pack, card, entity, zone, super::Position::Bottom);
            }
            self.pick_intent(pack, entity);
            self.gathered.push(entity.into());
            summon.made += 1;
            let flow = self.open(content, Window::Summoned, entity, |_| {});
            self.park(flow, || Frame::Summon(summon))?;
        }
        self.achieved(summon.count as i32)
    }

    pub(crate) fn pick_intent(&mut self, pack: &Pack, entity: EntityId) {
        let (defined, old) = (&pack.entities[self.state[entity].kind()], self.state[entity].intent);
        let next = match (defined.pattern, defined.intents.len()) {
            (_, 0) => return,
            (_, 1) => 0,
            (Pattern::Cycle, count) => old.map_or(0, |old| (old as usize + 1) % count),
            (Pattern::Random, count) => {
                self.meter.work(count);
                let weights = || defined.intents.iter().map(|intent| intent.weight);
                let pick = self.roll(|generator| generator.below(weights().sum()));
                weights().scan(pick, |left, weight| left.checked_sub(weight).map(|rest| *left = rest)).count()
            }
        };
        if old != Some(next as u32) {
            self.write(pack, ChangeKind::Intent { entity, old, new: Some(next as u32) });
        }
    }
}
