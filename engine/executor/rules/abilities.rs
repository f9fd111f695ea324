//! Which abilities a player has, and how often something has been used.

use super::ask::first_of_each_pile;
use super::{Opening, Playing};
use crate::engine::base::{AbilityId, ScriptId, ZoneId, limits};
use crate::engine::executor::machine::{Machine, Pausable};
use crate::engine::language::Holders;
use crate::engine::model::{Origin, Pack, Quota};
use crate::engine::state::{CardId, Cause, EntityId, Fact, GameState, Limited, Thing};

/// An ability, as one holder has it for one card or for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    /// The ability.
    pub ability: AbilityId,
    /// An entity or a card that has it by its definition, a status or a rule. The table holds a rule for the game.
    pub holder: Thing,
    /// The card that it concerns: the holder itself, or one in the zones of its `In`.
    pub card: Option<CardId>,
}

/// The card of a [`Use`]. With its SELF, this says who its holder is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Concerns {
    Nothing,
    Card(CardId),
    Holder(CardId),
}

impl Use {
    /// Its SELF is its holder or that card's owner, but for the table's it is the player.
    pub(crate) fn opening(self, state: &GameState, player: EntityId, target: Option<EntityId>) -> Opening {
        let me = Some(state.owner(self.holder)).filter(|&me| !state[me].is_table()).unwrap_or(player);
        let concerns = self.holder.card().map(Concerns::Holder).or(self.card.map(Concerns::Card));
        Opening { what: Playing::Use(self.ability, concerns.unwrap_or(Concerns::Nothing)), me, target }
    }
}

impl Opening {
    pub(crate) fn used(self, pack: &Pack, state: &GameState) -> Option<Use> {
        let Playing::Use(ability, concerns) = self.what else { return None };
        let is_the_tables =
            matches!(pack.abilities[ability].origin, Origin::Rule(it) if pack.rules[it].holders == Holders::Game);
        let entity = state.table().filter(|_| is_the_tables).unwrap_or(self.me);
        let holder = if let Concerns::Holder(card) = concerns { card.into() } else { entity.into() };
        Some(Use { ability, holder, card: self.this() })
    }

    /// What counts its uses, if it is an ability of either kind.
    pub(super) fn uses(self, pack: &Pack, state: &GameState) -> Option<Uses> {
        if let Playing::Ability(_, hook) = self.what {
            let trigger = pack.hooks[hook].trigger()?;
            return Some(Uses { quota: trigger.quota, script: trigger.script, holder: self.me.into(), card: None });
        }
        let Use { ability, holder, card } = self.used(pack, state)?;
        Some(Uses { quota: pack.abilities[ability].quota, script: pack.abilities[ability].script, holder, card })
    }
}

/// Visits the abilities that a player has and that are `wanted`, whether or not it can use them now, and says how much
/// work that was. Its own come first, then its allies', and then the table's. Each entity's come before its cards',
/// from the top.
pub(crate) fn each_use(
    pack: &Pack,
    state: &GameState,
    player: EntityId,
    wanted: impl Fn(AbilityId) -> bool,
    mut visit: impl FnMut(Use),
) -> usize {
    if pack.abilities.len() == 0 {
        return 0;
    }
    let is_ours = |entity| serves(state, entity, player);
    let allies = state.entities().map(|(id, _)| id).filter(|&it| it != player && is_ours(it) && !state[it].is_table());
    let mut work = state.entities.len();
    for entity in [player].into_iter().chain(allies).chain(state.table()) {
        let keeper = state.keeper(if state[entity].is_table() { player } else { entity });
        let rules = pack.rules.iter().filter(|(_, rule)| state[entity].holds(rule)).flat_map(|(_, it)| &it.abilities);
        let is_member = !state[entity].is_table();
        for &ability in rules.chain(held_by(pack, state, entity.into()).filter(|_| is_member)).filter(|it| wanted(**it))
        {
            let (within, holder) = (&pack.abilities[ability].within, entity.into());
            if within.is_empty() {
                visit(Use { ability, holder, card: None });
            }
            for &zone in within {
                let cards = state.piles.get(keeper, zone);
                work += 1 + cards.len();
                // Of a pile's cards that lie together, only the first needs a closer look.
                let (is_stacked, kind) = (pack.zones[zone].stacked, |card: &CardId| state[*card].kind());
                let mut is_first = first_of_each_pile(pack, state);
                let mut rest = cards;
                while let [card, after @ ..] = rest {
                    let own = is_stacked.then(|| kind(card));
                    rest = &after[own.map_or(0, |own| after.iter().take_while(|it| kind(it) == own).count())..];
                    if is_first(card) {
                        visit(Use { ability, holder, card: Some(*card) });
                    }
                }
            }
            if work > limits::WORK as usize {
                return work;
            }
        }
        for (zone, cards) in state.zones(entity) {
            let is_there = |it: &&AbilityId| pack.abilities[**it].works_in(zone) && wanted(**it);
            let has_one = |card: &CardId| has_one_in(pack, state, *card, zone, player);
            let searched = if pack.cards_may_hold_abilities { cards } else { &[] };
            for card in searched.iter().copied().filter(has_one).filter(first_of_each_pile(pack, state)) {
                let abilities = held_by(pack, state, card.into()).filter(is_there);
                work += abilities.map(|&ability| visit(Use { ability, holder: card.into(), card: Some(card) })).count();
                if work > limits::WORK as usize {
                    return work;
                }
            }
            work += cards.len();
        }
        work += pack.rules.len();
    }
    work
}

impl Use {
    /// Whether [`each_use`] visits it, in a time that does not grow with the others.
    pub(crate) fn belongs_to(self, pack: &Pack, state: &GameState, player: EntityId) -> bool {
        let (Self { holder, card, .. }, Some(ability)) = (self, pack.abilities.get(self.ability)) else { return false };
        if !state.has(holder) || card.is_some_and(|card| !state.has(card.into())) {
            return false;
        }
        let is_ours = |entity| entity == player || serves(state, entity, player);
        let is_own = |is_its_kind: bool| is_its_kind && !state.unless_silenced(holder, &[()]).is_empty();
        let holds = |holder: Thing| match (ability.origin, holder) {
            (Origin::Rule(rule), Thing::Entity(entity)) => state[entity].holds(&pack.rules[rule]),
            (_, Thing::Entity(entity)) if state[entity].is_table() => false,
            (Origin::Status(status), _) => state.stored(holder, status) != 0,
            // An entity that a card test derives shares the abilities of its base.
            (Origin::Entity(kind), Thing::Entity(entity)) => {
                let own = state[entity].kind();
                is_own(own == kind || pack.entities[own].abilities.contains(&self.ability))
            }
            (Origin::Card(kind), Thing::Card(card)) => is_own(state[card].kind() == kind),
            _ => false,
        };
        let is_first = |card: CardId, zone: ZoneId, counts: &dyn Fn(CardId) -> bool| {
            let mut pile = state.piles.get(state[card].owner, zone).iter().copied();
            !pack.zones[zone].stacked
                || pile.find(|&it| state[it].kind() == state[card].kind() && counts(it)) == Some(card)
        };
        let lies = card.map(|card| (card, state[card].zone()));
        holds(holder)
            && match (holder, lies) {
                (Thing::Entity(entity), None) => is_ours(entity) && ability.within.is_empty(),
                (Thing::Entity(entity), Some((card, Some(zone)))) => {
                    let keeper = state.keeper(if state[entity].is_table() { player } else { entity });
                    let is_there =
                        ability.within.contains(&zone) && (state[card].owner == keeper || state.piles.is_shared(zone));
                    is_ours(entity) && is_there && is_first(card, zone, &|_| true)
                }
                (Thing::Card(own), Some((card, Some(zone)))) => {
                    let has_one = |card| has_one_in(pack, state, card, zone, player);
                    own == card && ability.works_in(zone) && has_one(card) && is_first(card, zone, &has_one)
                }
                (Thing::Card(_), None) | (_, Some((_, None))) => false,
            }
    }
}

/// Whether a player may use what an entity has.
fn serves(state: &GameState, entity: EntityId, player: EntityId) -> bool {
    state[entity].is_table() || state[entity].side() == state[player].side() && state[entity].is_alive()
}

/// Whether a card in that zone has any ability for a player.
fn has_one_in(pack: &Pack, state: &GameState, card: CardId, zone: ZoneId, player: EntityId) -> bool {
    serves(state, state[card].owner, player)
        && held_by(pack, state, card.into()).any(|&it| pack.abilities[it].works_in(zone))
}

/// Those of its definition, and of its statuses.
fn held_by<'a>(pack: &'a Pack, state: &'a GameState, holder: Thing) -> impl Iterator<Item = &'a AbilityId> {
    let own = match holder {
        Thing::Entity(entity) => &pack.entities[state[entity].kind()].abilities,
        Thing::Card(card) => &pack.cards[state[card].kind()].abilities,
    };
    let own = if own.is_empty() { own } else { state.unless_silenced(holder, own) };
    own.iter().chain(state.counters(holder).held().flat_map(|held| &pack.counters[held.counter].abilities))
}

/// The uses of a trigger or an ability, by one holder for one card.
#[derive(Clone, Copy)]
pub(crate) struct Uses {
    pub quota: Quota,
    pub script: ScriptId,
    pub holder: Thing,
    pub card: Option<CardId>,
}

impl Uses {
    /// Each count that is kept, with the most that it may come to.
    fn limits(self) -> impl Iterator<Item = (Fact, u32)> {
        let Self { holder, card, .. } = self;
        let of = Limited(self.script);
        let both = [
            (Fact::UsesInTurn { holder, card, of }, self.quota.per_turn),
            (Fact::UsesInGame { holder, card, of }, self.quota.per_game),
        ];
        both.into_iter().filter_map(|(fact, most)| Some((fact, most?)))
    }

    pub fn has_one_left(self, state: &GameState) -> bool {
        self.limits().all(|(fact, most)| state.facts.get(fact) < i64::from(most))
    }

    pub fn count_one(self, m: &mut Machine, pack: &Pack, cause: &Cause) -> Pausable {
        self.limits().try_for_each(|(fact, _)| {
            m.ledger.add_to_fact(pack, cause, fact, 1);
            m.check_room_to_keep(0)
        })
    }
}
