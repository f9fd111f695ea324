//! The triggers, modifiers and responses that a veiled card may bring to where it comes to lie.
//!
//! One run draws just one of the cards that it could. Whatever any of the others would do there must halt it.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::base::{HookId, ZoneId};
use crate::engine::language::{Topic, Visible, Window};
use crate::engine::model::{Hook, Origin, Pack, Reach};
use crate::engine::state::{Card, CardId, EntityId};

/// Each `usize` says since when, as a length of the journal.
pub(super) struct Lurking<'a> {
    pack: &'a Pack,
    /// Whose blanks are known to be among which cards, and with which statuses. Another blank may be any.
    deck_list: Option<(EntityId, &'a [Origin])>,
    has_own_blank: bool,
    has_other_blank: bool,
    cards: BTreeSet<CardId>,
    /// Where those have lain.
    zones: BTreeMap<ZoneId, usize>,
    /// Theirs, by topic.
    hooks: BTreeMap<u32, BTreeMap<HookId, usize>>,
    /// Their moves in the step at hand, each from one zone to another.
    pub moves: Vec<(usize, [Option<ZoneId>; 2])>,
    pub work: i64,
}

impl<'a> Lurking<'a> {
    pub fn new(pack: &'a Pack, deck_list: Option<(EntityId, &'a [Origin])>) -> Self {
        let (has_own_blank, has_other_blank, cards, zones, hooks, moves, work) = Default::default();
        Self { pack, deck_list, has_own_blank, has_other_blank, cards, zones, hooks, moves, work }
    }

    /// Notes where a veiled card lies, and what it may listen for.
    pub fn note(&mut self, id: CardId, card: &Card, since: usize) {
        let pack = self.pack;
        card.zone().into_iter().for_each(|zone| _ = self.zones.entry(zone).or_insert(since));
        if !self.cards.insert(id) {
            return;
        }
        if card.kind() != pack.cards.stand_in() {
            let statuses = card.counters().map(|(status, _)| Origin::Status(status));
            self.add(statuses.chain([Origin::Card(card.kind())]), since);
        } else if let Some((_, list)) = self.deck_list.filter(|(owner, _)| *owner == card.owner) {
            if !std::mem::replace(&mut self.has_own_blank, true) {
                self.add(list.iter().copied(), since);
            }
        } else if !std::mem::replace(&mut self.has_other_blank, true) {
            let kinds = pack.cards.iter().filter(|(_, it)| !it.about.is_abstract).map(|(kind, _)| Origin::Card(kind));
            let statuses =
                pack.counters.iter().filter(|(id, it)| it.visible == Visible::Everyone && pack.puts_on_cards(*id));
            self.add(kinds.chain(statuses.map(|(status, _)| Origin::Status(status))), since);
        }
    }

    fn add(&mut self, origins: impl Iterator<Item = Origin>, since: usize) {
        let pack = self.pack;
        for origin in origins {
            let own = match origin {
                Origin::Card(kind) => &pack.cards[kind].hooks[..],
                Origin::Status(status) => &pack.counters[status].hooks,
                _ => &[],
            };
            let abilities = pack.abilities_of(origin).iter().map(|&ability| &pack.abilities[ability].usage);
            self.work += 1;
            for &hook in abilities.chain(pack.usage_of(origin)).flat_map(|it| &it.response).chain(own) {
                self.work += 1;
                self.hooks.entry(pack.hooks[hook].topic.key()).or_default().entry(hook).or_insert(since);
            }
        }
    }

    /// From when on a modifier of the topic with that key may be in force, if ever.
    pub fn modifies_since(&mut self, topic: u32) -> Option<usize> {
        let hooks = self.hooks.get(&topic)?.iter().map(|(&hook, &since)| (&self.pack.hooks[hook], since));
        self.work += hooks.len() as i64;
        // A modifier of its own card counts only where that is read.
        let of_others = hooks.filter(|(hook, _)| hook.filing.on_card != Reach::Holder);
        of_others.filter_map(|(hook, since)| self.in_force_since(hook, since)).min()
    }

    /// From when on a trigger or a response may have heard one of the windows with those bits, if any may.
    pub fn hears_since(&mut self, opened: u64) -> Option<usize> {
        let (pack, mut first, mut work) = (self.pack, None::<usize>, self.hooks.len());
        let is_opened = |hook: &Hook| matches!(hook.topic, Topic::Window(_)) && hook.filing.bit & opened != 0;
        for of_topic in self.hooks.values() {
            let hooks = of_topic.iter().map(|(&hook, &since)| (&pack.hooks[hook], since));
            for (hook, since) in hooks.take_while(|(hook, _)| is_opened(hook)) {
                work += 1 + self.moves.len();
                let since = self.concerned_since(hook, since).and_then(|since| self.in_force_since(hook, since));
                first = first.into_iter().chain(since).min();
            }
        }
        self.work += work as i64;
        first
    }

    /// A trigger about its own card hears of a veiled one only as that is moved, or if it was veiled in its own play.
    fn concerned_since(&self, hook: &Hook, since: usize) -> Option<usize> {
        let fits = |wanted: Option<ZoneId>, zone| wanted.is_none_or(|it| Some(it) == zone);
        let is_heard = |[from, to]: [_; 2]| hook.trigger().is_some_and(|it| fits(it.from, from) && fits(it.to, to));
        match (hook.filing.on_card, hook.topic) {
            (Reach::TurnTaker | Reach::Anyone, _) | (Reach::Holder, Topic::Window(Window::IncomingMove)) => Some(since),
            (Reach::Holder, Topic::Window(Window::CardDrawn | Window::CardMoved)) => {
                self.moves.iter().find(|(at, zones)| *at >= since && is_heard(*zones)).map(|(at, _)| *at)
            }
            // It is the same card in every run, though not in the same zone.
            (Reach::Holder, _) => (!hook.within.is_empty()).then_some(since),
        }
    }

    fn in_force_since(&self, hook: &Hook, since: usize) -> Option<usize> {
        let lain = hook.within.iter().filter_map(|zone| self.zones.get(zone).copied()).min();
        Some(if hook.within.is_empty() { since } else { since.max(lain?) })
    }
}
