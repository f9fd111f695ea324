//! Drawing, moving, shuffling and picking cards.

use super::group::Group;
use super::{Flow, Frame, Machine, Position, Stages};
use crate::engine::base::{Fraction, ZoneId};
use crate::engine::language::Window;
use crate::engine::model::{Content, Pack};
use crate::engine::state::{CardId, ChangeKind, EntityId, Spot, Thing, Whereabouts};

#[derive(Clone, Copy, Debug)]
pub(super) struct Draw {
    who: EntityId,
    left: u32,
    drawn: i32,
    /// Those of the card at hand.
    stages: Stages,
}

impl Draw {
    pub fn new(who: EntityId, count: u32) -> Self {
        Self { who, left: count, drawn: 0, stages: Stages::default() }
    }
}

impl Machine {
    pub(super) fn draw(&mut self, content: &Content, mut draw: Draw) -> Flow {
        let flow = self.draw_cards(content, &mut draw);
        self.park(flow, || Frame::Draw(draw))?;
        self.achieved(draw.drawn)
    }

    #[inline(always)]
    fn draw_cards(&mut self, content: &Content, draw: &mut Draw) -> Flow {
        let (pack, keeper) = (&*content.pack, self.state[draw.who].keeper);
        while draw.left > 0 {
            if draw.stages.reach(0) {
                if self.is_full(pack, keeper, ZoneId::HAND, None) {
                    break;
                }
                self.step()?;
                self.open_before(content, Window::IncomingDraw, draw.who, Fraction::ONE, |_| {})?;
            }
            if draw.stages.reach(1) {
                if self.verdict.is_none() {
                    (draw.left, draw.stages) = (draw.left - 1, Stages::default());
                    continue;
                } else if self.state[keeper].pile(ZoneId::DECK).is_empty() && self.refill(pack, keeper)? {
                    self.write_shuffle(keeper, ZoneId::DECK);
                    self.open(content, Window::Shuffled, keeper, |_| {})?;
                }
            }
            // A trigger may have filled the hand since the first stage looked.
            let top = self.state[keeper]
                .pile(ZoneId::DECK)
                .first()
                .filter(|_| !self.is_full(pack, keeper, ZoneId::HAND, None));
            let Some(&card) = top else { break };
            self.touch(pack, card.into());
            let spot = |zone, depth| Spot { owner: keeper, whereabouts: Whereabouts::In(zone), depth };
            self.write_move(
                card,
                spot(ZoneId::DECK, 0),
                spot(ZoneId::HAND, self.state[keeper].pile(ZoneId::HAND).len() as u32),
            );
            self.gathered.push(card.into());
            (draw.left, draw.drawn, draw.stages) = (draw.left - 1, draw.drawn + 1, Stages::default());
            self.open(content, Window::CardDrawn, keeper, |event| {
                (event.card, event.from, event.to) = (Group::One(card.into()), Some(ZoneId::DECK), Some(ZoneId::HAND));
            })?;
        }
        Ok(())
    }

    /// Puts the discard under the deck, and says whether there was any.
    fn refill(&mut self, pack: &Pack, keeper: EntityId) -> Flow<bool> {
        let mut moved = 0;
        while let Some(&card) =
            self.state[keeper].pile(ZoneId::DISCARD).first().filter(|_| !self.is_full(pack, keeper, ZoneId::DECK, None))
        {
            self.step()?;
            let spot = |zone, depth| Spot { owner: keeper, whereabouts: Whereabouts::In(zone), depth };
            self.write_move(card, spot(ZoneId::DISCARD, 0), spot(ZoneId::DECK, moved));
            moved += 1;
        }
        Ok(moved > 0)
    }

    /// A card that is in the zone already takes no more room by being moved to it.
    #[inline]
    fn is_full(&self, pack: &Pack, owner: EntityId, zone: ZoneId, moving: Option<Spot>) -> bool {
        pack.zones[zone].limit.is_some_and(|limit| self.others_in(owner, zone, moving) >= limit)
    }

    #[inline]
    fn others_in(&self, owner: EntityId, zone: ZoneId, moving: Option<Spot>) -> u32 {
        let is_there = moving.is_some_and(|spot| spot.owner == owner && spot.whereabouts == Whereabouts::In(zone));
        self.state[owner].pile(zone).len() as u32 - u32::from(is_there)
    }

    /// Moves a card to a zone, or to the first that has room of those it overflows to. Gives the zone that it reached.
    #[inline(always)]
    pub(crate) fn place(
        &mut self,
        pack: &Pack,
        card: CardId,
        owner: EntityId,
        zone: ZoneId,
        position: Position,
    ) -> Option<ZoneId> {
        let is_usual = position == Position::Usual && zone != ZoneId::DECK && pack.zones[zone].limit.is_none();
        if is_usual && self.state[card].owner == owner && self.state[card].zone() != Some(zone) {
            self.deal(card, zone);
            return Some(zone);
        }
        self.find_room(pack, card, owner, zone, position)
    }

    #[inline(never)]
    fn find_room(
        &mut self,
        pack: &Pack,
        card: CardId,
        owner: EntityId,
        mut zone: ZoneId,
        mut position: Position,
    ) -> Option<ZoneId> {
        let (old, owner) = (self.state.spot(card), self.state[owner].keeper);
        let mut tries = pack.zones.len();
        while self.is_full(pack, owner, zone, Some(old)) {
            (zone, position, tries) = (pack.zones[zone].overflow?, Position::Usual, tries.checked_sub(1)?);
            self.meter.work(1);
        }
        let others = self.others_in(owner, zone, Some(old));
        // Finding a card and shifting the others along is much quicker than running anything.
        self.meter.work((old.depth + others) as usize / 64);
        let depth = match position {
            Position::Top => 0,
            Position::Usual if zone != ZoneId::DECK => others,
            Position::Bottom => others,
            Position::Usual | Position::Random => self.roll(|generator| generator.below(others + 1)),
        };
        self.write_move(card, old, Spot { owner, whereabouts: Whereabouts::In(zone), depth });
        Some(zone)
    }

    /// A move that opens CardMoved.
    pub(super) fn move_card(
        &mut self,
        content: &Content,
        card: CardId,
        owner: EntityId,
        zone: ZoneId,
        position: Position,
    ) -> Flow {
        let from = self.state[card].zone();
        let Some(to) = self.place(&content.pack, card, owner, zone, position) else { return self.achieved(0) };
        let flow = self.open(content, Window::CardMoved, self.state[card].owner, |event| {
            (event.card, event.from, event.to) = (Group::One(card.into()), from, Some(to));
        });
        self.achieved_after(1, flow)
    }

    pub(super) fn shuffle(&mut self, content: &Content, who: EntityId, zone: ZoneId) -> Flow {
        let keeper = self.state[who].keeper;
        self.write_shuffle(keeper, zone);
        self.work(0)?;
        let flow = self.open(content, Window::Shuffled, keeper, |_| {});
        self.achieved_after(0, flow)
    }

    pub(crate) fn destroy(&mut self, card: CardId) {
        let old = self.state.spot(card);
        self.meter.work(old.depth as usize / 64);
        self.write_move(card, old, Spot { whereabouts: Whereabouts::Gone, depth: 0, ..old });
    }

    #[inline]
    pub(super) fn destine(&mut self, pack: &Pack, card: CardId, new: Option<ZoneId>) {
        let old = self.state[card].destination;
        if old != new {
            self.write(pack, ChangeKind::Destination { card, old, new });
        }
    }

    /// Gathers those of a group that are in the game, and gives how many.
    pub(super) fn gather_present(&mut self, group: Group, most: u32) -> Flow<usize> {
        let before = self.gathered.len();
        let present = group.among(&self.members).iter().filter(|&&member| self.state.is_present(member));
        self.gathered.extend(present.take(most as usize));
        self.work(group.len().min(most) as usize).map(|()| self.gathered.len() - before)
    }

    pub(super) fn gather_things(&mut self, most: u32) -> Flow {
        let count = self.gather_present(self.run.token.things, most)?;
        self.achieved(count as i32)
    }

    pub(super) fn pick_at_random(&mut self, count: u32) -> Flow {
        let first = self.gathered.len();
        let among = self.gather_present(self.run.env.selection, u32::MAX)?;
        let count = among.min(count as usize);
        self.work(count * (1 + among / 64))?;
        let mut gathered = std::mem::take(&mut self.gathered);
        self.roll(|generator| generator.pick(&mut gathered[first..], count));
        gathered.truncate(first + count);
        self.gathered = gathered;
        self.achieved(count as i32)
    }

    /// Drops the cards that are in no zone, unless a DELAY holds them. No statement is gathering by now.
    pub(super) fn drop_loose_cards(&mut self) {
        let loose = self.state.cards().rev().filter(|(_, card)| card.whereabouts == Whereabouts::Loose);
        self.gathered.extend(loose.take(self.listeners.loose_cards as usize).map(|(card, _)| Thing::Card(card)));
        let selected = self.state.delays.iter().flat_map(|delay| delay.selection.iter().flatten().copied());
        let mut held: Vec<_> =
            selected.chain(self.state.delays.iter().filter_map(|delay| delay.this.map(Thing::Card))).collect();
        held.sort_unstable();
        while let Some(card) = self.gathered.pop() {
            if let (Thing::Card(id), Err(_)) = (card, held.binary_search(&card)) {
                self.destroy(id);
            }
        }
    }
}
