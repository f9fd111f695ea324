//! What a pack's cards and statuses could do from where a player cannot see them.

use std::collections::BTreeMap;

use super::{Act, Arg, Hook, Instruction, Node, Origin, Pack, Reach};
use crate::engine::base::{AbilityId, CounterId, ZoneId};
use crate::engine::language::{Sort, Topic, Visible};

/// Masks of the [bits](Topic::bit) of what some card of the pack listens to, besides what happens to that card itself.
#[derive(Debug, Default)]
pub(crate) struct Ambushes {
    by_zone: BTreeMap<ZoneId, u64>,
    in_any_zone: u64,
    /// A DELAY that was left unseen waits wherever its card has gone since.
    by_delay: u64,
    /// Anything may have a status that is hidden.
    by_status: u64,
    windows: u64,
    /// The counters that not everyone can see.
    pub counters: Vec<CounterId>,
}

impl Ambushes {
    /// Whether a card in that zone could answer one of those windows, or modify anything.
    pub fn from(&self, zone: ZoneId, windows: u64) -> bool {
        (self.in_any_zone | self.by_zone.get(&zone).unwrap_or(&0)) & (windows | Topic::MODIFIER_BITS) != 0
    }

    /// Whether any of them has a modifier.
    pub fn modify(&self) -> bool {
        self.by_zone
            .values()
            .chain([&self.in_any_zone, &self.by_status])
            .any(|topics| topics & Topic::MODIFIER_BITS != 0)
    }

    /// All that any of them listens to.
    pub fn windows(&self) -> u64 {
        self.windows
    }

    pub fn by_delay(&self, windows: u64) -> bool {
        self.by_delay & windows != 0
    }

    pub fn by_status(&self, windows: u64) -> bool {
        self.by_status & (windows | Topic::MODIFIER_BITS) != 0
    }

    fn of(pack: &Pack) -> Self {
        let mut all = Self::default();
        let is_open = |zone: ZoneId| pack.zones[zone].visible == Visible::Everyone;
        let mut code = pack.scripts.iter().flat_map(|(_, script)| &script.code);
        let runs_unseen = !is_open(ZoneId::PLAY) || code.any(|it| matches!(it.instruction, Instruction::Replay(_)));
        for (_, card) in pack.cards.iter().filter(|(_, card)| card.face_down || runs_unseen) {
            all.by_delay |= delays(&pack.scripts[card.script].nodes);
        }
        for (id, ability) in pack.abilities.iter() {
            let scripts = [ability.script].into_iter().chain(ability.usage.pay);
            let windows = scripts.fold(0, |windows, script| windows | delays(&pack.scripts[script].nodes));
            all.by_delay |= if ability.within.is_empty() { 0 } else { windows };
            all.by_status |= if pack.hidden_status(Origin::Ability(id)).is_some() { windows } else { 0 };
        }
        // Whether a script has got past a requirement, an option or a loop may be a secret too.
        for (_, script) in pack.scripts.iter() {
            let turns = |node: &Node| {
                let loops = matches!(
                    node.act,
                    Act::While(_) | Act::ChooseSome(..) | Act::Repeat(_) | Act::ForEach(_) | Act::By(_)
                );
                loops || matches!(node.act, Act::Require(_) | Act::Spend(..) | Act::May { .. } | Act::ChooseOne)
            };
            all.by_delay |= delays(&script.nodes[script.nodes.iter().position(turns).unwrap_or(script.nodes.len())..]);
        }
        for (_, hook) in pack.hooks.iter() {
            let trigger = hook.trigger();
            let left = || trigger.map_or(0, |it| delays(&pack.scripts[it.script].nodes));
            all.by_delay |= if trigger.is_some_and(|it| it.condition.is_some()) { left() } else { 0 };
            all.by_status |= if pack.hidden_status(hook.origin).is_some() { hook.filing.bit | left() } else { 0 };
            let may_lie_face_down = match hook.origin {
                Origin::Card(card) => pack.cards[card].face_down,
                Origin::Status(status) if pack.puts_on_cards(status) => true,
                // Whether it can respond may hang on a hand, wherever the ability itself is.
                Origin::Ability(ability) => {
                    *all.by_zone.entry(ZoneId::HAND).or_default() |= hook.filing.bit;
                    if hook.within.is_empty() && !pack.may_be_a_cards(ability) {
                        continue;
                    }
                    true
                }
                _ => continue,
            };
            let hides = |&zone: &ZoneId| !is_open(zone) || zone == ZoneId::PLAY && may_lie_face_down;
            if hook.within.is_empty() || hook.within.iter().any(hides) {
                all.add(pack, hook);
            }
        }
        let topics =
            all.by_zone.values().fold(all.in_any_zone | all.by_delay | all.by_status, |topics, more| topics | more);
        let counters = pack.counters.iter().filter(|(_, it)| it.visible != Visible::Everyone).map(|(id, _)| id);
        Self { windows: topics & !Topic::MODIFIER_BITS, counters: counters.collect(), ..all }
    }

    fn add(&mut self, pack: &Pack, hook: &Hook) {
        self.by_delay |= hook.trigger().map_or(0, |trigger| delays(&pack.scripts[trigger.script].nodes));
        if hook.filing.on_card != Reach::Holder {
            self.in_any_zone |= if hook.within.is_empty() { hook.filing.bit } else { 0 };
            hook.within.iter().for_each(|&zone| *self.by_zone.entry(zone).or_default() |= hook.filing.bit);
        }
    }
}

/// The windows that the DELAYs among those nodes wait for.
fn delays(nodes: &[Node]) -> u64 {
    let bit = |node: &Node| if let Act::Delay { window, .. } = node.act { Topic::Window(window).bit() } else { 0 };
    nodes.iter().fold(0, |windows, node| windows | bit(node))
}

impl Pack {
    /// Whether a zone is shared and nobody can see it, so that not even its cards' owners are known.
    pub fn pools(&self, zone: ZoneId) -> bool {
        self.zones[zone].shared && self.zones[zone].visible == Visible::Nobody
    }

    /// Whether a card may hold an ability, by its definition or by a status.
    pub fn may_be_a_cards(&self, ability: AbilityId) -> bool {
        let origin = self.abilities[ability].origin;
        matches!(origin, Origin::Card(_)) || matches!(origin, Origin::Status(status) if self.puts_on_cards(status))
    }
    pub fn ambushes(&self) -> &Ambushes {
        self.ambushes.get_or_init(|| Ambushes::of(self))
    }

    /// The status that a script is of, if not everyone can see it. That it runs is then a secret too.
    pub fn hidden_status(&self, origin: Origin) -> Option<CounterId> {
        match origin {
            Origin::Status(status) => Some(status).filter(|&it| self.counters[it].visible != Visible::Everyone),
            Origin::Ability(ability) => self.hidden_status(self.abilities.get(ability)?.origin),
            Origin::Game
            | Origin::Host
            | Origin::Card(_)
            | Origin::Rule(_)
            | Origin::Entity(_)
            | Origin::Intent(..) => None,
        }
    }

    /// Whether any definition gives a card that counter. Nothing declares it.
    pub fn puts_on_cards(&self, counter: CounterId) -> bool {
        let find_all = || {
            let acts = self.scripts.iter().flat_map(|(_, script)| &script.nodes).map(|node| &node.act);
            let calls = acts.filter_map(|act| if let Act::Call(call) = act { Some(call) } else { None });
            let on_cards = calls.filter(|call| call.recipients.selector().is_some_and(|who| who.sort == Sort::Cards));
            let given = on_cards.flat_map(|call| &call.arguments[..]).filter_map(Arg::counter);
            self.cards.iter().flat_map(|(_, card)| &card.counters).map(|(counter, _)| *counter).chain(given).collect()
        };
        self.card_counters.get_or_init(find_all).contains(&counter)
    }
}
