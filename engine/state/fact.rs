//! What the rules keep of a game besides its counters, cards and turn. Most games have none of it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{CardId, EntityId, Thing};
use crate::engine::base::{CardKind, CounterId, LinkId, ScriptId, ZoneId};
use crate::engine::language::Window;

/// Hands the table to a macro. The bits of a delta, saves and the lines of a replay are all made from it.
///
/// A row has the fact's number in bits and its names in saves, none of which may ever change. One that is
/// hidden is the executor's bookkeeping, which no host should rely on.
macro_rules! with_facts {
    ($then:ident) => {
        $then! {
            /// A member's place in a link, from 1.
            0 Linked { holder: Thing, link: LinkId, member: Thing };
            /// What is added to a minion's number to find its order in its row.
            1 Row { entity: EntityId };
            /// 1 if it has lost its definition's triggers, modifiers and abilities.
            2 Silenced { holder: Thing };
            /// The modifiers' share of MAXHEALTH, when health last followed it.
            #[doc(hidden)]
            3 Share { entity: EntityId };
            /// 1 while one without health is about to die.
            #[doc(hidden)]
            4 Struck { entity: EntityId };
            /// How often running its intent has been picked, if one of its intents has `If` or `InARow`.
            #[doc(hidden)]
            5 InARow { entity: EntityId };
            /// 1 if it was given its intent in its own turn.
            #[doc(hidden)]
            6 IntentSet { entity: EntityId };
            /// The uses in this turn of what has a `PerTurn`.
            #[doc(hidden)]
            7 UsesInTurn { holder: Thing, card: Option<CardId>, of: Limited };
            /// The uses of what has a `PerGame`.
            #[doc(hidden)]
            8 UsesInGame { holder: Thing, card: Option<CardId>, of: Limited };
            /// How many UNTILs have run.
            #[doc(hidden)]
            9 Untils;
            /// What the UNTIL of that number will take back, when `waiter` hears the window.
            10 Lent { waiter: EntityId, window: Window, until: u32, holder: Thing, counter: CounterId };
            /// 1 if a command has changed a resource that resets on a card.
            #[doc(hidden)]
            11 Touched { card: CardId, counter: CounterId };
            /// 1 if a shared zone started with such a card.
            12 Stocked { zone: ZoneId, kind: CardKind };
            /// 1 while turn order runs backwards.
            13 Reversed;
            /// How many turns it will skip.
            14 Skips { entity: EntityId };
            /// 1 while an extra turn waits, which was given when that many had begun, and has that place among those.
            15 ExtraTurn { during: u32, place: u32, entity: EntityId };
            /// How many extra turns have begun.
            16 ExtraTurns;
            /// 1 during extra turns, with the one after whom the order goes on.
            #[doc(hidden)]
            17 Interrupted { after: Option<EntityId> };
            /// 1 once ENDTURN has ended the present turn.
            18 TurnEnds;
            /// 1 for whom ENDTURN has named, in the turn of `after`.
            19 GoesNext { entity: EntityId, after: Option<EntityId> };
            /// 1 once WIN has named a side.
            20 Won { side: u32 };
            /// 1 once LOSE has put a side out.
            21 Lost { side: u32 };
            /// 1 after ENDGAME.
            22 GameEnds;
            /// 1 in a game that was set up between fights.
            #[doc(hidden)]
            23 BetweenFights;
        }
    };
}
pub(crate) use with_facts;

macro_rules! facts {
    ($($(#[$doc:meta])* $number:literal $name:ident $({ $($field:ident: $type:ty),* })?;)*) => {
        /// A number that a game keeps, and that is 0 until something sets it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "each variant's line says what its fields are")]
        pub enum Fact {
            $($(#[$doc])* $name $({ $($field: $type),* })?,)*
        }

        const KINDS: usize = [$($number),*].len();

        impl Fact {
            /// The number of its row.
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            fn kind(self) -> usize {
                match self {
                    $(Self::$name { .. } => $number,)*
                }
            }
        }
    };
}

with_facts!(facts);

/// A trigger or an ability whose uses are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub struct Limited(pub(crate) ScriptId);

/// What sorts before any other entity or card.
const FIRST: EntityId = EntityId(0);

impl Fact {
    /// Whether it may come about with no change that a view shows, and outlast its action.
    pub(crate) fn may_be_unseen(self) -> bool {
        matches!(self, Self::UsesInTurn { .. } | Self::UsesInGame { .. } | Self::Lent { .. })
    }

    /// The counter that it tells of, with its holder.
    pub(crate) fn counter(self) -> Option<(Thing, CounterId)> {
        match self {
            Self::Lent { holder, counter, .. } => Some((holder, counter)),
            Self::Touched { card, counter } => Some((card.into(), counter)),
            Self::Linked { .. }
            | Self::Row { .. }
            | Self::Silenced { .. }
            | Self::Share { .. }
            | Self::Struck { .. }
            | Self::InARow { .. }
            | Self::IntentSet { .. }
            | Self::UsesInTurn { .. }
            | Self::UsesInGame { .. }
            | Self::Untils
            | Self::Stocked { .. }
            | Self::Reversed
            | Self::Skips { .. }
            | Self::ExtraTurn { .. }
            | Self::ExtraTurns
            | Self::Interrupted { .. }
            | Self::TurnEnds
            | Self::GoesNext { .. }
            | Self::Won { .. }
            | Self::Lost { .. }
            | Self::GameEnds
            | Self::BetweenFights => None,
        }
    }

    /// The entity or the card that it is a fact of, unless it is the game's. Then come any others that it names.
    pub(crate) fn things(self) -> [Option<Thing>; 2] {
        match self {
            Self::Linked { holder, member, .. } => [Some(holder), Some(member)],
            Self::Row { entity }
            | Self::Share { entity }
            | Self::Struck { entity }
            | Self::InARow { entity }
            | Self::IntentSet { entity }
            | Self::Skips { entity }
            | Self::ExtraTurn { entity, .. } => [Some(entity.into()), None],
            Self::Silenced { holder } => [Some(holder), None],
            Self::UsesInTurn { holder, card, .. } | Self::UsesInGame { holder, card, .. } => {
                [Some(holder), card.map(Thing::Card)]
            }
            Self::Lent { holder, waiter, .. } => [Some(holder), Some(waiter.into())],
            Self::Touched { card, .. } => [Some(card.into()), None],
            Self::Interrupted { after } => [None, after.map(Thing::Entity)],
            Self::GoesNext { entity, after } => [Some(entity.into()), after.map(Thing::Entity)],
            Self::Untils | Self::Stocked { .. } | Self::Reversed | Self::ExtraTurns | Self::TurnEnds => [None, None],
            Self::Won { .. } | Self::Lost { .. } | Self::GameEnds | Self::BetweenFights => [None, None],
        }
    }
}

/// Those that are not 0. Copies of a game share them until one writes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Facts(Option<Arc<Rows>>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Rows {
    values: BTreeMap<Fact, i64>,
    /// How many there are of each kind. The rules keep asking for kinds that a game has none of.
    counts: [u32; KINDS],
}

impl Facts {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |rows| rows.values.len())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn get(&self, fact: Fact) -> i64 {
        let Some(rows) = self.0.as_ref().filter(|rows| rows.counts[fact.kind()] > 0) else { return 0 };
        std::hint::cold_path();
        rows.values.get(&fact).copied().unwrap_or(0)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn holds(&self, fact: Fact) -> bool {
        self.get(fact) != 0
    }

    pub fn set(&mut self, fact: Fact, value: i64) {
        let Rows { values, counts } = Arc::make_mut(self.0.get_or_insert_default());
        let old = if value == 0 { values.remove(&fact) } else { values.insert(fact, value) };
        counts[fact.kind()] = counts[fact.kind()] + u32::from(value != 0) - u32::from(old.is_some());
        self.0.take_if(|rows| rows.values.is_empty());
    }

    pub fn iter(&self) -> impl Iterator<Item = (Fact, i64)> {
        self.0.iter().flat_map(|rows| &rows.values).map(|(fact, value)| (*fact, *value))
    }

    /// Those of its kind from `first` on, for as long as `read` makes something of them.
    fn run<T>(&self, first: Fact, mut read: impl FnMut(Fact, i64) -> Option<T>) -> impl Iterator<Item = T> {
        let rows = self.0.iter().filter(move |rows| rows.counts[first.kind()] > 0);
        rows.flat_map(move |rows| rows.values.range(first..)).map_while(move |(fact, value)| read(*fact, *value))
    }

    /// A link's members in their order, with any cards that have left the game.
    pub fn linked(&self, holder: Thing, link: LinkId) -> Vec<Thing> {
        let members = self.run(Fact::Linked { holder, link, member: FIRST.into() }, |fact, place| match fact {
            Fact::Linked { holder: of, link: id, member } if (of, id) == (holder, link) => Some((place, member)),
            _ => None,
        });
        let mut members: Vec<_> = members.collect();
        members.sort_unstable();
        members.into_iter().map(|(_, member)| member).collect()
    }

    /// Every link that has members, with its holder.
    pub fn links(&self) -> BTreeSet<(Thing, LinkId)> {
        let link = |(fact, _)| if let Fact::Linked { holder, link, .. } = fact { Some((holder, link)) } else { None };
        self.iter().map_while(link).collect()
    }

    /// What the UNTILs of that entity, or of those after it, have yet to take back.
    pub fn lent(&self, waiter: EntityId) -> impl Iterator<Item = (Fact, i64)> {
        let (window, holder, counter) = (Window::OutgoingDamage, FIRST.into(), CounterId::HEALTH);
        let first = Fact::Lent { waiter, window, until: 0, holder, counter };
        self.run(first, |fact, sum| matches!(fact, Fact::Lent { .. }).then_some((fact, sum)))
    }

    pub fn uses_in_turn(&self) -> impl Iterator<Item = Fact> {
        let first = Fact::UsesInTurn { holder: FIRST.into(), card: None, of: Limited(ScriptId::EMPTY) };
        self.run(first, |fact, _| matches!(fact, Fact::UsesInTurn { .. }).then_some(fact))
    }

    /// The kinds that a shared zone started with, in order.
    pub fn stocked(&self, zone: ZoneId) -> impl Iterator<Item = CardKind> {
        self.run(Fact::Stocked { zone, kind: CardKind(0) }, move |fact, _| match fact {
            Fact::Stocked { zone: of, kind } if of == zone => Some(kind),
            _ => None,
        })
    }

    /// The cards that are [`Fact::Touched`], in their order.
    pub fn touched(&self) -> impl Iterator<Item = CardId> {
        let first = Fact::Touched { card: CardId(0), counter: CounterId(0) };
        self.run(first, |fact, _| if let Fact::Touched { card, .. } = fact { Some(card) } else { None })
    }

    /// The extra turns that were given last, when that many had begun: the first of them and the last.
    pub fn latest_extra_turns(&self) -> Option<[Fact; 2]> {
        let (&last @ Fact::ExtraTurn { during, .. }, _) =
            self.0.as_ref()?.values.range(..Fact::ExtraTurns).next_back()?
        else {
            return None;
        };
        Some([self.run(Fact::ExtraTurn { during, place: 0, entity: FIRST }, |fact, _| Some(fact)).next()?, last])
    }

    /// Whose extra turns wait, from the next.
    pub fn extra_turns(&self) -> Vec<EntityId> {
        let waiting = self.run(Fact::ExtraTurn { during: 0, place: 0, entity: FIRST }, |fact, _| match fact {
            Fact::ExtraTurn { during, entity, .. } => Some((during, entity)),
            _ => None,
        });
        let mut waiting: Vec<_> = waiting.collect();
        waiting.sort_by_key(|(during, _)| std::cmp::Reverse(*during));
        waiting.into_iter().map(|(_, entity)| entity).collect()
    }

    /// During extra turns, the one after whom the order goes on.
    pub fn interrupted(&self) -> Option<Option<EntityId>> {
        let after = |fact, _| if let Fact::Interrupted { after } = fact { Some(after) } else { None };
        self.run(Fact::Interrupted { after: None }, after).next()
    }

    /// Whom ENDTURN has named, and in whose turn.
    pub fn goes_next(&self) -> Option<(EntityId, Option<EntityId>)> {
        let both = |fact, _| if let Fact::GoesNext { entity, after } = fact { Some((entity, after)) } else { None };
        self.run(Fact::GoesNext { entity: FIRST, after: None }, both).next()
    }

    pub fn winners(&self) -> impl Iterator<Item = u32> {
        self.run(Fact::Won { side: 0 }, |fact, _| if let Fact::Won { side } = fact { Some(side) } else { None })
    }
}
