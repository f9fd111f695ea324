//! Names, resolved once to small numbers. An id means something only with the content that gave it.

pub(crate) trait Id: Copy {
    /// Whether its namespace ends with a stand-in, which the others need not take time to tell from a definition.
    const HAS_STAND_IN: bool = false;

    fn at(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $visibility:vis $name:ident $(with $stand_in:ident)?;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $name(pub(crate) u32);

        impl $crate::engine::base::Id for $name {
            $(const $stand_in: bool = true;)?
            #[inline]
            fn at(index: usize) -> Self {
                Self(index as u32)
            }
            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}
pub(crate) use ids;

ids! {
    /// A resource or a status.
    pub CounterId;
    /// A zone, such as the hand.
    pub ZoneId;
    /// A card's definition, of which a game has instances.
    pub CardKind with HAS_STAND_IN;
    /// An entity's definition, of which a game has instances.
    pub EntityKind with HAS_STAND_IN;
    /// A tag.
    pub TagId;
    /// An event that the content declares.
    pub EventId;
    /// A rule.
    pub RuleId;
    /// An encounter.
    pub EncounterId;
    /// A strategy.
    pub StrategyId;
    /// A link.
    pub LinkId;
    /// An ability of one definition. Those of others may be called the same.
    pub AbilityId;
    /// A name in a resource's `Values`.
    pub NamedValueId;
    /// An alias.
    pub AliasId;
    pub(crate) ScriptId;
    pub(crate) HookId;
    pub(crate) CommandId;
    pub(crate) ValueId;
    pub(crate) SelectorId;
}

impl CounterId {
    /// An entity's health.
    pub const HEALTH: Self = Self(0);
    /// The most health that an entity can have.
    pub const MAX_HEALTH: Self = Self(1);

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn is_health(self) -> bool {
        self <= Self::MAX_HEALTH
    }
}

impl ScriptId {
    /// The content's first script, which does nothing.
    pub const EMPTY: Self = Self(0);
}

impl CardKind {
    /// Its place among the pack's cards, from 0.
    pub fn number(self) -> usize {
        self.index()
    }
}

impl ZoneId {
    /// Where cards are drawn from.
    pub const DECK: Self = Self(0);
    /// Where cards are played from.
    pub const HAND: Self = Self(1);
    /// Where played cards go by default.
    pub const DISCARD: Self = Self(2);
    /// Where cards go that are out of the fight.
    pub const EXILE: Self = Self(3);
    /// Where a card is while it is played.
    pub const PLAY: Self = Self(4);

    pub(crate) fn is_built_in(self) -> bool {
        self.0 <= Self::PLAY.0
    }
}
